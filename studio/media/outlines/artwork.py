"""A drawing or some letters as a shape: what it fills, and the lines that a pen can follow."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from studio.foundation.geometry import IDENTITY, Affine
from studio.media.outlines import regions
from studio.media.outlines.outline import Outline
from studio.media.outlines.trimming import Trim, trimmed


class Stroke(NamedTuple):
    """How a drawing itself strokes some lines."""

    pen: regions.Pen
    space: Affine = IDENTITY  # from where the pen is round
    clip: Outline | None = None

    def along(self, lines: Outline) -> Outline:
        region = regions.stroked(lines.mapped(self.space.inverse()), self.pen).mapped(self.space)
        return region if self.clip is None else regions.intersected(region, self.clip)

    def mapped(self, matrix: Affine) -> "Stroke":
        return Stroke(self.pen, matrix @ self.space, self.clip and self.clip.mapped(matrix))


class Mark(NamedTuple):
    """Lines that are stroked, or else the edge of an area."""

    lines: Outline
    stroke: Stroke | None = None


@dataclass(frozen=True, eq=False)
class Artwork:
    area: Outline  # the region of its fills
    marks: tuple[Mark, ...]  # in the order in which they are drawn
    whole: Outline  # the region of its fills and its strokes
    colours: tuple[str, ...] = ()  # each as #rrggbbaa, or the address of a gradient

    @classmethod
    def of(cls, area: Outline, marks: Iterable[Mark], colours: Iterable[str] = ()) -> "Artwork":
        marks = tuple(marks)
        whole, is_stroked = _with_strokes(area, marks), any(mark.stroke for mark in marks)
        if area and is_stroked and _with_strokes(Outline(), marks).area > 0.9999 * whole.area:
            area = Outline()  # a line icon fills its dots, though its strokes hide that
        return cls(area, marks, whole, tuple(dict.fromkeys(colours)))

    @property
    def is_many_coloured(self) -> bool:
        return len(self.colours) > 1 or any(not one.startswith("#") for one in self.colours)

    @cached_property
    def depth(self) -> float:
        """About how far its inside lies from its edge: its area over its perimeter."""
        return self.whole.area / (self.whole.length or 1)

    @cached_property
    def outlined(self) -> "Artwork":
        """With its strokes as areas, whose edges a pen follows."""
        marks = (
            edge_of(mark.stroke.along(mark.lines)) if mark.stroke and mark.lines else mark
            for mark in self.marks
        )
        return replace(self, area=self.whole, marks=tuple(Mark(mark.lines) for mark in marks))

    def mapped(self, matrix: Affine) -> "Artwork":
        marks = tuple(
            Mark(lines.mapped(matrix), stroke and stroke.mapped(matrix))
            for lines, stroke in self.marks
        )
        area, whole = self.area.mapped(matrix), self.whole.mapped(matrix)
        return replace(self, area=area, marks=marks, whole=whole)


def edge_of(region: Outline) -> Mark:
    """A region's contours as a hand would draw them: from the left, each from its top left."""
    turned = (np.roll(one, -(one[:, 0].real + one[:, 0].imag).argmin(), axis=0) for one in region)
    return Mark(Outline(tuple(sorted(turned, key=lambda contour: contour.real.min()))))


def _with_strokes(area: Outline, marks: Iterable[Mark]) -> Outline:
    return regions.united([area, *(one.along(lines) for lines, one in marks if one and lines)])


@lru_cache(maxsize=64)
def drawn_so_far(artwork: Artwork, trim: Trim) -> tuple[Outline, Outline]:
    """The region with its own strokes trimmed, and all of its lines trimmed."""
    lines = trimmed([mark.lines for mark in artwork.marks], trim)
    if trim.is_whole or not any(mark.stroke for mark in artwork.marks):
        return artwork.whole, Outline.of(lines)
    marks = (Mark(one, mark.stroke) for one, mark in zip(lines, artwork.marks, strict=True))
    return _with_strokes(artwork.area, marks), Outline.of(lines)
