"""What a shape's effect reads besides its parameters. The planner makes a picture of each."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from studio.foundation.geometry import Box
from studio.media.outlines.outline import Outline

if TYPE_CHECKING:
    from studio.media.svg.drawing import Drawing
    from studio.scene.resolved import Applied


class Distances(NamedTuple):
    """The distance field of an outline."""

    outline: Outline
    unit: float  # how long one of its units is in the effect's space
    files: Mapping[Path, str] = {}  # that it comes from, fingerprinted
    notes: tuple[str, ...] = ()  # what of those it cannot show
    is_kept: bool = True  # or else the next frame will have another


class Colours(NamedTuple):
    """A drawing's own colours, over the square from -1 to 1 of its outline's units."""

    drawing: "Drawing"
    unit: float


class Flow(NamedTuple):
    """The distance field of a morph, part of the way."""

    survey: "Applied"  # draws the distances of its two shapes, over the square from 0 to 1
    boxes: tuple[Box, ...]  # that this square stands for, for each of them
    amount: float


Table = Distances | Colours | Flow | None  # None for one that is not read
