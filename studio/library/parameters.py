"""An effect's parameter: what it accepts, and its value at a time."""

import re
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, structs

from studio.animation.easing import parse_easing
from studio.animation.integrals import integral
from studio.animation.values import (
    SAME_TIME,
    Constant,
    Driven,
    File,
    Key,
    Link,
    Track,
    Value,
    key_time,
)
from studio.foundation import colour, limits, typed
from studio.foundation.errors import suggest
from studio.foundation.files import named_path

ParamType = Literal[
    "float", "int", "angle", "bool", "choice", "color", "point", "vector", "scale", "curve",
    "image", "text", "font", "sound",
]  # fmt: skip
NUMBERS = ("float", "int", "angle")
FILES = ("image", "font", "sound")
SEVERAL = ("point", "vector", "scale")  # each is a tuple of numbers
LETTERING = ("text", "font", "sound")  # the shader gets none of these
_Plain = float | bool | str | tuple[float, ...]
_TRUTHS = {"true": True, "on": True, "yes": True, "1": True} | dict.fromkeys(
    ("false", "off", "no", "0"), False
)


class Param(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    type: ParamType
    default: _Plain
    help: str
    label: str = ""
    group: str = ""
    min: float = -limits.NUMBER
    max: float = limits.NUMBER
    unit: str = ""
    choices: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()  # of the choices, if not their names
    numbers: tuple[int, ...] = ()  # that the shader gets for the choices, if not constants
    straight: bool = False  # the shader gets a colour's sRGB values, not multiplied by alpha
    when: Mapping[str, bool | tuple[str, ...]] = {}  # it matters only while these hold
    animate: tuple[_Plain, ...] = ()  # the effect's opening animation, evenly spaced
    easing: str = "smoothstep"
    accumulate: bool = False  # a speed: the shader also gets its integral over time
    optional: bool = False  # at zero it is compiled out
    fixed: bool = False
    slider: tuple[float, float] | None = None  # its reach, where that is less than the range
    whole: bool = False  # a vector of integers
    symbol: str = ""  # its name in the GLSL, where that differs
    # Its default is for 1920×1080, and a new use scales that by this of the project's.
    follows: Literal["", "size", "width", "height"] = ""
    prepare: Literal["", "evened", "logo", "lut", "outline"] = (
        ""  # a picture that is read as numbers
    )
    handle: Literal["", "radius", "width", "height"] = ""

    @property
    def title(self) -> str:
        return self.label or self.name.replace("_", " ").capitalize()

    @property
    def glsl(self) -> str:
        return self.symbol or self.name

    @property
    def full_title(self) -> str:
        """The title with its group's, for where that heading is not in sight."""
        return (
            f"{self.group} {self.title.lower()}" if self.group not in ("", "Edge") else self.title
        )

    @property
    def is_whole(self) -> bool:
        return self.whole or self.type == "int"

    @property
    def is_numeric(self) -> bool:
        """Whether it is a number or several, and so can be driven and followed."""
        return self.type in (*NUMBERS, *SEVERAL)

    @property
    def choice_titles(self) -> tuple[str, ...]:
        spelt = {"srgb": "sRGB", "center": "Centre"}
        titles = (spelt.get(one, one.replace("-", " ").capitalize()) for one in self.choices)
        return self.labels or tuple(titles)

    def described(self) -> dict[str, object]:
        fields = ["name", "type", "default", "help"]
        if self.type in NUMBERS:
            fields += ["min", "max", "unit"]
        if self.choices:
            fields.append("choices")
        described = {name: getattr(self, name) for name in fields}
        if isinstance(self.default, File):
            described["default"] = str(self.default.path)
        if self.type == "int":
            described |= {name: int(described[name]) for name in ("default", "min", "max")}
        return described

    def check(self, value: object) -> Constant:
        """`value` in this parameter's own form. Text is parsed. Raises ValueError."""
        match self.type, value:
            case (("float" | "int" | "angle"), _):
                return self._number(value)
            case "bool", bool():
                return bool(value)
            case "bool", str() | int() if (word := str(value).strip().lower()) in _TRUTHS:
                return _TRUTHS[word]
            case "choice", str():
                return self._choice(value)
            case "choice", int() if value in self.numbers:
                return self.choices[self.numbers.index(value)]
            case "color", str() if re.fullmatch(
                r"[\s(\[]*[\d.]+([\s,]+[\d.]+){2,3}[\s)\]]*", value
            ):
                return self.check(typed.parts(value))
            case "color", tuple() | list() if len(value) in (3, 4):
                levels = list(map(typed.number, value))
                if all(0 <= level <= 1 for level in levels):
                    return colour.from_levels(levels)
            case "color", str():
                return colour.as_hex(colour.channels(value))
            case "vector", str() if value.startswith("#") and isinstance(self.default, tuple):
                return self.check(
                    [level / 255 for level in colour.channels(value)][: len(self.default)]
                )
            case "vector", tuple() | list() if isinstance(self.default, tuple):
                if not 2 <= len(value) == len(self.default) <= 4:
                    raise ValueError(f"expected {len(self.default)} numbers, parted by commas")
                return tuple(map(self._number, value))
            case (("point" | "curve" | "vector" | "scale"), str()):
                return self.check(typed.parts(value))
            case "scale", (float() | int() as both) | [both]:
                return (self._number(both),) * 2
            case (("point" | "scale"), tuple() | list()) if len(value) == 2:
                return tuple(map(self._number, value))
            case "curve", tuple() | list():
                return _checked_curve(tuple(map(self._number, value)))
            case (("image" | "font" | "sound"), File() | ""):
                return value if isinstance(value, File) else ""
            case (("image" | "font" | "sound"), str() | Path()):
                return File(named_path(value).absolute())
            case "text", str() if len(value) <= limits.TEXT_LENGTH:
                return value
        raise ValueError(f"expected {_FORMS[self.type]}")

    def _choice(self, value: str) -> str:
        """By its name, its label or its number."""
        name = "-".join(value.lower().split())
        for known in (self.choices, self.labels, tuple(map(str, self.numbers))):
            if found := {name, value}.intersection(known):
                return self.choices[known.index(found.pop())]
        raise ValueError(f"'{value[:40]}' is no choice. {suggest(name, self.choices)}")

    def _number(self, value: object) -> float:
        number = typed.number(value, self.unit)
        if not self.min <= number <= self.max:
            meant = self.min <= typed.as_share(number) <= self.max <= 1
            advice = f". For {number / 100:g}, write {number:g}%" if meant else ""
            raise ValueError(
                f"{number:g} is outside its range, {self.min:g} to {self.max:g}{advice}"
            )
        if self.is_whole and not number.is_integer():
            raise ValueError(f"{number:g} is not a whole number")
        return number

    def check_value(self, value: object) -> Value:
        """Check a constant as `check` does, each key of a track, or a driver."""
        return self._driven(value) if isinstance(value, Driven) else self._undriven(value)

    def _driven(self, value: Driven) -> Driven:
        if not self.is_numeric:
            raise ValueError(
                f"only numbers, points and angles can be driven, and not a {self.type}"
            )
        source = value.source
        if isinstance(source, Link):
            source = structs.replace(source, shape=parse_easing(source.shape).text)
        amount = value.amount
        if isinstance(self.default, tuple) and not isinstance(amount, tuple):
            amount = (amount,) * len(self.default)
        try:
            checked: Any = self.difference.check(amount)
        except ValueError as error:
            raise ValueError(f"amount: {error}") from None
        return Driven(self._undriven(value.base), source, checked)

    @property
    def difference(self) -> "Param":
        """A parameter for the difference between two values of this one."""
        span = min(self.max - self.min, limits.NUMBER)
        return structs.replace(self, min=-span, max=span, when={}, group="")

    def _undriven(self, value: object) -> Constant | Track:
        if not isinstance(value, Track):
            return self.check(value)
        keys = [
            structs.replace(key, value=self.check(key.value), easing=parse_easing(key.easing).text)
            for key in sorted(value.keys, key=key_time)
        ]
        for key, following in pairwise(keys):
            if following.time - key.time < SAME_TIME:
                raise ValueError(f"it has two keyframes at {key.time:g} s")
        if value.is_curved and self.type != "point":
            raise ValueError("only the keyframes of a point have tangents")
        return Track(tuple(keys), value.after)

    def clamp(self, number: float) -> float:
        return float(min(max(round(number) if self.is_whole else number, self.min), self.max))

    def nearest(self, value: object) -> object:
        """A number, or several, tidied and brought within range. Anything else as it is."""
        if self.type in NUMBERS and isinstance(value, float):
            return self.clamp(round(value, 6))
        if self.type in SEVERAL and isinstance(value, tuple):
            return tuple(self.clamp(round(part, 6)) for part in value)
        return value

    def at(self, value: Constant | Track, time: float) -> Constant:
        """The value, with straight moves between keys. `Motion` adds paths and drivers."""
        if not isinstance(value, Track):
            return value
        before, after, amount = value.segment(time)
        match before.value, after.value:
            case float(a), float(b):
                return self.clamp(a + (b - a) * amount)
            case str(first), str(second) if self.type == "color" and amount:
                return colour.blend(first, second, amount)
            case tuple(start), tuple(end) if amount:
                if self.type == "curve":
                    start, end, amount = padded(start), padded(end), min(max(amount, 0), 1)
                return tuple(
                    self.clamp(a + (b - a) * amount) for a, b in zip(start, end, strict=True)
                )
        return before.value

    def total(self, value: Constant | Track, time: float) -> float:
        """The integral of a number from 0 to `time`, so that a changing speed never jerks."""
        if isinstance(value, Track):
            return integral(value, self.min, self.max, time)
        assert isinstance(value, float)
        return value * time

    def opening_track(self, duration: float) -> Track:
        step = duration / (len(self.animate) - 1)
        return Track(
            tuple(Key(i * step, self.check(v), self.easing) for i, v in enumerate(self.animate))
        )

    def applies(self, values: Mapping[str, Constant]) -> bool:
        return holds(self.when, values)


def holds(when: Mapping[str, bool | tuple[str, ...]], values: Mapping[str, Constant]) -> bool:
    return all(
        values[name] in wanted if isinstance(wanted, tuple) else bool(values[name]) == wanted
        for name, wanted in when.items()
        if name in values
    )


def padded(curve: tuple[float, ...]) -> tuple[float, ...]:
    """A drawn curve with its last point repeated up to the most that it can have."""
    return curve + curve[-2:] * (limits.CURVE_POINTS - len(curve) // 2)


def _checked_curve(numbers: tuple[float, ...]) -> tuple[float, ...]:
    xs = numbers[::2]
    if (
        len(numbers) % 2
        or not 2 <= len(xs) <= limits.CURVE_POINTS
        or list(xs) != sorted(xs)
        or not all(0 <= number <= 1 for number in numbers)
    ):
        raise ValueError(f"expected {_FORMS['curve']}")
    return numbers


_FORMS = {
    "bool": "true or false",
    "choice": "the name of a choice",
    "color": "a colour, as #rrggbb, #rrggbbaa, a name, or r,g,b from 0 to 1",
    "point": "a point as x,y",
    "scale": "one number, or two as x,y",
    "vector": "2 to 4 numbers, parted by commas",
    "curve": f"2 to {limits.CURVE_POINTS} points as x,y,x,y…, from 0 to 1 and left to right",
    "image": "a picture file",
    "font": "a font file",
    "sound": "a sound file",
    "text": f"text of at most {limits.TEXT_LENGTH} characters",
}
