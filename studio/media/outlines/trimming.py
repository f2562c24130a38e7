"""The part of some contours that a pen has drawn so far."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from studio.media.outlines.outline import Curves, Outline, is_closed, lengths_along, parts_of

_WHOLE = 1 - 1e-9


class Trim(NamedTuple):
    """Shares of a length. What the offset pushes past the end comes round to the start."""

    start: float = 0.0
    end: float = 1.0
    offset: float = 0.0
    together: bool = False  # each contour is measured alone, rather than all in turn

    @property
    def is_whole(self) -> bool:
        return abs(self.end - self.start) > _WHOLE

    def spans(self) -> list[tuple[float, float]]:
        first = (min(self.start, self.end) + self.offset) % 1
        last = first + abs(self.end - self.start)
        return [(first, min(last, 1)), (0, last - 1)]


def trimmed(outlines: Sequence[Outline], trim: Trim) -> list[Outline]:
    """What is left of each outline. In turn, they count as one line."""
    if trim.is_whole:
        return list(outlines)
    total = sum(outline.length for outline in outlines)
    found, before = [], 0.0
    for outline in outlines:
        kept: list[Curves] = []
        for contour in outline:
            along = lengths_along(contour)
            length = along[:, -1].sum()
            scale, origin = (length, 0.0) if trim.together else (total, before)
            spans = [(a * scale - origin, b * scale - origin) for a, b in trim.spans()]
            # A line of no length is a dot, which is drawn once the pen has passed it.
            parts = [
                _between(contour, along, a, b) for a, b in spans if b > max(a, 0) and a < length
            ]
            if not length and trim.end != trim.start and trim.together:
                parts = [contour]
            kept += [np.concatenate(parts)] if len(parts) == 2 and is_closed(contour) else parts
            before += length
        found.append(Outline(tuple(kept)))
    return found


def _between(contour: Curves, along: np.ndarray, first: float, last: float) -> Curves:
    """A contour between two lengths from its start."""
    runs = along[:, -1]
    if first <= 0 and last >= runs.sum():
        return contour
    lengths = (along + (np.cumsum(runs) - runs)[:, None]).ravel()
    shares = (np.linspace(0, 1, along.shape[1]) + np.arange(len(contour))[:, None]).ravel()
    start, end = np.interp([first, last], lengths, shares)
    index = np.arange(min(int(start), len(contour) - 1), max(np.ceil(end), 1), dtype=int)
    return parts_of(contour[index], np.clip(start - index, 0, 1), np.clip(end - index, 0, 1))
