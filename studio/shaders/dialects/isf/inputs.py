"""An ISF file's inputs as the parameters of a header."""

import math
import re

from studio.foundation import colour, limits
from studio.shaders.dialects import uniforms
from studio.shaders.dialects.isf.header import Input, is_on
from studio.shaders.dialects.uniforms import Fields


def numbers_in(value: object) -> list[float]:
    """Files give numbers as text and as truths too. Raises ValueError."""
    if value is None or value == "":
        return []
    try:
        numbers = [float(one) for one in (value if isinstance(value, list) else [value])]  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        raise ValueError(f"'{str(value)[:40]}' is not a number") from None
    if not all(map(math.isfinite, numbers)):
        raise ValueError("its numbers must be finite")
    return numbers


def _ranged(one: Input, default: list[float], is_whole: bool = False) -> Fields:
    """The file's range, widened to hold the default. Without one, any number can be typed."""
    low, high = numbers_in(one.min), numbers_in(one.max)
    ends = [*low, *high, *default]
    if low and high and min(ends) < max(ends):
        return {"min": min(ends), "max": max(ends)}
    guess = [*ends, *uniforms.slider(max(default, key=abs), is_whole)]
    return {
        "min": min(-limits.NUMBER, *ends),
        "max": max(limits.NUMBER, *ends),
        "slider": (min(guess), max(guess)),
    }


def _number(one: Input) -> Fields:
    given = numbers_in(one.default)
    if not given:  # hosts start in the middle of the range
        ends = numbers_in(one.min)[:1] + numbers_in(one.max)[:1]
        given = [sum(ends) / 2 if len(ends) == 2 else 0.5]
    return {"type": "float", "default": given[0], **_ranged(one, given[:1])}


def _whole_number(one: Input) -> Fields:
    numbers = [int(number) for number in numbers_in(one.values)]
    default = int((numbers_in(one.default) or numbers or numbers_in(one.min) or [0])[0])
    if not numbers:
        return {"type": "int", "default": default, **_ranged(one, [default], is_whole=True)}
    numbers += [default] * (default not in numbers)
    labels = [*map(str, one.labels[: len(one.values)]), *map(str, numbers[len(one.labels) :])]
    labels += map(str, numbers[len(labels) :])
    choices: list[str] = []
    for label, number in zip(labels, numbers, strict=True):
        name = "-".join(re.findall(r"[a-z0-9]+", label.lower())) or str(abs(number))
        choices.append(f"{name}-{len(choices) + 1}" if name in choices else name)
    return {
        "type": "choice",
        "default": choices[numbers.index(default)],
        "choices": choices,
        "labels": labels,
        "numbers": numbers,
    }


def _colour(one: Input) -> Fields:
    given = numbers_in(one.default)[:4]
    levels = [min(max(level, 0), 1) for level in [*given, *(0, 0, 0, 1)[len(given) :]]]
    return {"type": "color", "default": colour.from_levels(levels), "straight": True}


def _point(one: Input, counts_pixels: bool) -> Fields:
    """One with no range is a place in the picture, and the shader gets it in pixels."""
    given = numbers_in(one.default)[:2]
    is_place = one.min is None and one.max is None and all(0 <= share <= 1 for share in given)
    if is_place and counts_pixels:
        across, up = (given * 2 or [0.5, 0.5])[:2]
        return {"type": "point", "default": [across, 1 - up]}
    default = (given * 2 or numbers_in(one.min) * 2 or [0.0, 0.0])[:2]
    return {"type": "vector", "default": default, **_ranged(one, default)}


def parameter(one: Input, counts_pixels: bool) -> Fields:
    """`counts_pixels` says that the shader knows the picture's size. Raises ValueError."""
    match one.type:
        case "float":
            fields = _number(one)
        case "long" | "int":
            fields = _whole_number(one)
        case "bool":
            fields = {"type": "bool", "default": is_on(one.default)}
        case "event":
            about = "It happens on each frame for which this is on, so keyframe it."
            fields = {"type": "bool", "default": False, "help": about}
        case "color":
            fields = _colour(one)
        case "point2D":
            fields = _point(one, counts_pixels)
        case "image":
            fields = dict(uniforms.TEXTURE)
        case _:
            raise ValueError(f"the type '{one.type[:40]}' is not supported")
    label = " ".join((one.label or "").split()) or uniforms.label_for(one.name)
    about = one.description or fields.get("help") or f"The shader's input {one.name}."
    return fields | {"label": label[:1].upper() + label[1:], "help": about}
