"""The pictures that a header asks to have made before its effect is drawn."""

import math
import re
from collections.abc import Collection, Mapping
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from studio.animation.values import Constant
from studio.foundation import formulas, limits
from studio.foundation.geometry import Size
from studio.library.parameters import Param, holds

Need = Literal["blurred", "brightness", "outline"]


class PassSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture that is drawn by a function or taken from another, and then perhaps blurred."""

    draw: str = ""
    of: str = "source"
    shrink: Annotated[int, Meta(ge=1, le=16)] = 1  # times larger pixels
    size: tuple[str, str] | None = None  # in pixels, as sums over $WIDTH, $HEIGHT and parameters
    precise: bool = False  # kept in 32-bit floats
    bytes: bool = False  # kept in 8 bits, from 0 to 1
    grey: bool = False  # its four channels are the same
    feedback: bool = False  # until it is drawn, it is as the last frame left it
    blur: Mapping[str, Annotated[float, Meta(ge=0, le=1000)]] = {}  # lengths, with their weights
    swells: bool = False  # the blur is none at the ends of a transition, and whole in the middle
    outline: bool = False  # the distance to where its alpha is one half
    when: Mapping[str, bool | tuple[str, ...]] = {}

    def applies(self, values: Mapping[str, Constant]) -> bool:
        return holds(self.when, values)

    def deviation(self, values: Mapping[str, Any], progress: float) -> float:
        """Of its blur, in frame heights."""
        length: float = sum(weight * values[name] for name, weight in self.blur.items())
        return length * math.sin(math.pi * progress) ** 2 if self.swells else length

    @property
    def deviation_in_glsl(self) -> str:
        """The same, for exported code to work out as it runs."""
        length = " + ".join(f"{float(weight)} * {name}" for name, weight in self.blur.items())
        return f"({length}) * sin(PI * progress) * sin(PI * progress)" if self.swells else length


def passes_for(needs: Mapping[Need, str]) -> dict[str, PassSpec]:
    """`needs` is short for three common passes."""
    return {
        name: PassSpec(outline=True)
        if name == "outline"
        else PassSpec(draw="lumaOnWhite", grey=True, blur={length: 1})
        if name == "brightness"
        else PassSpec(blur={length: 1})
        for name, length in needs.items()
    }


def check_count(passes: Collection[object]) -> None:
    if len(passes) > limits.PASSES:
        raise ValueError(f"it has {len(passes)} passes, and the limit is {limits.PASSES}.")


def check_passes(
    passes: Mapping[str, PassSpec], inputs: Collection[str], params: Mapping[str, Param]
) -> None:
    """Those of a header of ours. Raises ValueError with the cause."""
    made = set(inputs)
    for name, spec in passes.items():
        lengths = [params.get(length) for length in spec.blur]
        if name in made | params.keys() or not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII):
            fault = "needs a GLSL name of its own"
        elif spec.draw and not re.fullmatch(r"[A-Za-z]\w*", spec.draw, re.ASCII):
            fault = "must be drawn by the name of a function"
        elif not spec.draw and (spec.of not in made or spec.shrink > 2):
            fault = (
                "must be drawn by a function, or be `of` an earlier picture, at its size or half"
            )
        elif not spec.draw and (spec.feedback or spec.size or passes.get(spec.of, spec).size):
            fault = "must be drawn by a function, to have feedback or to do with a size"
        elif not all(param and param.type == "float" for param in lengths):
            fault = "must be blurred by the name of a number"
        elif spec.when.keys() - params.keys():
            fault = "has a `when` that names no parameter"
        else:
            made.add(name)
            continue
        raise ValueError(f"the picture '{name[:60]}' {fault}.")


def own_sizes(
    passes: Mapping[str, PassSpec],
    whole: Size,
    params: Mapping[str, Param],
    values: Mapping[str, Constant],
) -> dict[str, Size]:
    """Those of the passes that state a size. Raises ValueError with the cause."""
    known = {name: value for name, value in values.items() if isinstance(value, float | bool)}
    for name, value in values.items():
        if name in params and params[name].numbers:
            known[name] = params[name].numbers[params[name].choices.index(str(value))]
    known |= {"WIDTH": whole[0], "HEIGHT": whole[1]}

    def side(name: str, formula: str, otherwise: int) -> int:
        try:
            number = formulas.evaluated(formula, known)
            pixels = otherwise if number is None else max(int(number + 1e-9), 1)
            if pixels > max(limits.FRAME_SIDE, *whole):
                raise ValueError(f"is over the limit of {limits.FRAME_SIDE} pixels")
        except ValueError as error:
            raise ValueError(f"the size '{formula[:60]}' of '{name[:60]}' {error}.") from None
        return pixels

    stated = {name: spec.size for name, spec in passes.items() if spec.size}
    sizes = {
        name: (side(name, across, whole[0]), side(name, down, whole[1]))
        for name, (across, down) in stated.items()
    }
    if sum(map(math.prod, sizes.values())) > limits.BUFFER_PIXELS:
        raise ValueError(
            f"its passes are over the limit of {limits.BUFFER_PIXELS // 10**6} megapixels in all."
        )
    return sizes


def has_own_grid(passes: Mapping[str, PassSpec], name: str) -> bool:
    """Whether a picture's pixels are not the effect's own."""
    if name not in passes:
        return False
    return bool(passes[name].size) or shrink_of(passes, name) > 1


def shrink_of(passes: Mapping[str, PassSpec], name: str) -> int:
    """How many times coarser than the effect's own pixels a picture's are."""
    if name not in passes:
        return 1
    spec = passes[name]
    return spec.shrink * (1 if spec.draw else shrink_of(passes, spec.of))
