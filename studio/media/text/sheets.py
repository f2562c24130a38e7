"""The pieces of a text laid apart on one sheet, from which each can be drawn alone."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from studio.foundation import matrices
from studio.foundation.colour import Floats
from studio.foundation.geometry import Affine, Size
from studio.media.text.pieces import Pieces
from studio.media.text.shaping import Glyph

_MOST_PIXELS, _LONGEST_SIDE = 8_000_000, 4096


@dataclass(frozen=True, eq=False)
class Sheet:
    """It holds either the plain pieces or those with colours. The arrays have a row for all."""

    pieces: Pieces
    is_colour: bool
    matrix: Affine  # from ems to pixels, before each piece is shifted
    margin: int
    shifts: Floats  # in whole pixels, so that a piece at rest is drawn as it would be in place
    cells: Floats  # in its pixels
    size: Size

    def __repr__(self) -> str:
        return repr((self.pieces, self.is_colour, self.matrix, self.margin))

    @cached_property
    def glyphs(self) -> tuple[Glyph, ...]:
        """Where `matrix` puts them in their cells."""
        in_ems = self.shifts @ np.linalg.inv(matrices.as_array(self.matrix)[:2, :2]).T
        held = np.flatnonzero(self.pieces.is_colour == self.is_colour)
        return tuple(
            glyph.shifted(*in_ems[index].tolist())
            for index in held
            for glyph in self.pieces.glyphs[index]
        )

    @cached_property
    def to_ems(self) -> Floats:
        """For each piece, the matrix from the sheet's pixels to its place in the text."""
        return matrices.as_array(self.matrix.inverse()) @ matrices.placings(-self.shifts)


def _packed(sizes: Floats) -> tuple[Floats, Size]:
    """The corner of each box when they are set in rows, and the size of all."""
    width = max(math.sqrt(sizes.prod(axis=1).sum()), sizes[:, 0].max())
    corners, x, top, bottom = [], 0.0, 0.0, 0.0
    for across, down in sizes.tolist():
        if x + across > width:
            x, top = 0.0, bottom
        corners.append((x, top))
        x, bottom = x + across, max(bottom, top + down)
    return np.array(corners), (math.ceil(width), math.ceil(bottom))


@lru_cache(maxsize=64)
def sheet_of(pieces: Pieces, is_colour: bool, matrix: Affine, margin: int) -> Sheet:
    """With `margin` clear pixels round each piece. One that would be too large is made coarser."""
    boxes = matrices.mapped(pieces.inks, matrices.as_array(matrix))
    boxes = matrices.grown(np.hstack([np.floor(boxes[:, :2]), np.ceil(boxes[:, 2:])]), margin)
    sizes = (boxes[:, 2:] - boxes[:, :2]) * (pieces.is_colour == is_colour)[:, None]
    corners, size = _packed(sizes)
    if max(size) > _LONGEST_SIDE or math.prod(size) > _MOST_PIXELS:
        return sheet_of(pieces, is_colour, Affine.scaling(0.5, 0.5) @ matrix, math.ceil(margin / 2))
    cells = np.hstack([corners, corners + sizes])
    return Sheet(pieces, is_colour, matrix, margin, corners - boxes[:, :2], cells, size)


@lru_cache(maxsize=64)
def specimen_of(pieces: Pieces, margin: float) -> tuple[tuple[Glyph, ...], Floats]:
    """One of each piece, `margin` ems apart, and how far each piece lies from its like."""
    firsts: dict[object, int] = {}
    likes = [firsts.setdefault(_form(own), index) for index, own in enumerate(pieces.glyphs)]
    distinct, like = np.unique(likes, return_inverse=True)
    inks = pieces.inks[distinct]
    corners, _ = _packed(inks[:, 2:] - inks[:, :2] + margin)
    glyphs = tuple(
        glyph.shifted(*shift)
        for index, shift in zip(distinct, (corners - inks[:, :2]).tolist(), strict=True)
        for glyph in pieces.glyphs[index]
    )
    return glyphs, corners[like] - pieces.inks[:, :2]


def _form(piece: tuple[Glyph, ...]) -> object:
    x, y = piece[0].x, piece[0].y
    return tuple((one.font, one.id, round(one.x - x, 6), round(one.y - y, 6)) for one in piece)
