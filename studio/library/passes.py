"""The pictures that a header asks to have made before its effect is drawn."""

import re
from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from msgspec import Meta, Struct

from studio.animation.values import Constant
from studio.foundation import limits
from studio.library.parameters import Param, holds

Need = Literal["blurred", "brightness", "outline"]


class PassSpec(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture that is drawn by a function or taken from another, and then perhaps blurred."""

    draw: str = ""
    of: str = "source"
    shrink: Annotated[int, Meta(ge=1, le=16)] = 1  # times larger pixels
    precise: bool = False  # kept in 32-bit floats
    blur: Mapping[str, Annotated[float, Meta(ge=0, le=1000)]] = {}  # lengths, with their weights
    swells: bool = False  # the blur is none at the ends of a transition, and whole in the middle
    outline: bool = False  # the distance to where its alpha is one half
    when: Mapping[str, bool | tuple[str, ...]] = {}

    def applies(self, values: Mapping[str, Constant]) -> bool:
        return holds(self.when, values)


def passes_for(needs: Mapping[Need, str]) -> dict[str, PassSpec]:
    """`needs` is short for three common passes."""
    return {
        name: PassSpec(outline=True)
        if name == "outline"
        else PassSpec(draw="lumaOnWhite" if name == "brightness" else "", blur={length: 1})
        for name, length in needs.items()
    }


def check_passes(
    passes: Mapping[str, PassSpec], inputs: Collection[str], params: Mapping[str, Param]
) -> None:
    """Raises ValueError with the cause."""
    if len(passes) > limits.PASSES:
        raise ValueError(f"it has {len(passes)} passes, and the limit is {limits.PASSES}.")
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
        elif not all(param and param.type == "float" for param in lengths):
            fault = "must be blurred by the name of a number"
        elif spec.when.keys() - params.keys():
            fault = "has a `when` that names no parameter"
        else:
            made.add(name)
            continue
        raise ValueError(f"the picture '{name[:60]}' {fault}.")


def shrink_of(passes: Mapping[str, PassSpec], name: str) -> int:
    """How many times coarser than the effect's own pixels a picture's are."""
    if name not in passes:
        return 1
    spec = passes[name]
    return spec.shrink * (1 if spec.draw else shrink_of(passes, spec.of))
