"""Set text cut into the least pieces that can move alone: letters, and words that are joined."""

from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import groupby
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.foundation import matrices
from studio.foundation.colour import Floats
from studio.media.text.layout import Layout, Letter
from studio.media.text.shaping import Glyph

_CLEARANCE = 0.03  # ems, so that a slit takes nothing from the edge of a letter at rest


class Units(NamedTuple):
    """Letters, words or lines. The arrays have a row for each piece."""

    number: NDArray[np.intp]  # of the piece's unit, in reading order
    pivots: Floats  # the middle of that unit


@dataclass(frozen=True, eq=False)
class Pieces:
    name: str
    glyphs: tuple[tuple[Glyph, ...], ...]
    inks: Floats
    is_colour: NDArray[np.bool_]
    slits: Floats  # the top and the bottom of each one's line, with all its ink
    units: dict[str, Units]

    def __repr__(self) -> str:
        return self.name


def _joined(layout: Layout) -> list[list[Letter]]:
    def piece(letter: Letter) -> object:
        return (letter.line, letter.word) if letter.is_joined else letter.start

    groups = (list(letters) for _, letters in groupby(layout.letters, piece))
    return [letters for letters in groups if any(letter.glyphs for letter in letters)]


def _units(keys: list[int], inks: Floats, middles: Floats) -> Units:
    number = np.unique(keys, return_inverse=True)[1]
    firsts = np.flatnonzero(np.diff(number, prepend=-1))
    left, right = np.minimum.reduceat(inks[:, 0], firsts), np.maximum.reduceat(inks[:, 2], firsts)
    return Units(number, np.column_stack([((left + right) / 2)[number], middles]))


@lru_cache(maxsize=64)
def pieces_of(layout: Layout) -> Pieces:
    """The layout must have some glyph."""
    joined = _joined(layout)
    glyphs = tuple(tuple(glyph for one in letters for glyph in one.glyphs) for letters in joined)
    inks = np.array([reduce(or_, (glyph.ink for glyph in own)) for own in glyphs])
    firsts = [letters[0] for letters in joined]
    lines = np.array([letter.line for letter in firsts])
    roomy = matrices.grown(inks, _CLEARANCE)
    bands = {
        n: layout.lines[n].box | matrices.union(roomy[lines == n]) for n in set(lines.tolist())
    }
    middles = np.array([letter.box.middle[1] for letter in firsts])
    keys = {
        "letter": [letter.start for letter in firsts],
        "word": [max(letter.word, layout.lines[letter.line].start) for letter in firsts],
        "line": [letter.line for letter in firsts],
    }
    return Pieces(
        name=layout.name,
        glyphs=glyphs,
        inks=inks,
        is_colour=np.array([own[0].font.is_colour for own in glyphs]),
        slits=np.array([bands[letter.line][1::2] for letter in firsts]),
        units={by: _units(own, inks, middles) for by, own in keys.items()},
    )
