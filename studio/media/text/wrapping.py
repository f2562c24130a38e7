"""Choosing among a paragraph's line breaks, so that its lines fit a width."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise

from studio.media.text.shaping import Shaper

_SLACK = 1e-9
_HALVINGS = 16


class Wrapper:
    """Measures a paragraph once, and wraps it to any width."""

    def __init__(self, shaper: Shaper, tracking: float) -> None:
        self._paragraph, self._tracking = shaper.paragraph, tracking
        advances = [0.0] * len(self._paragraph.text)
        for cluster in shaper.line(0, len(advances)):
            advances[cluster.start] = cluster.advance
        self._pen = list(accumulate(advances, initial=0.0))

    def _width(self, start: int, end: int) -> float:
        """Spaces at the end of a line hang past it."""
        end = start + len(self._paragraph.text[start:end].rstrip())
        return self._pen[end] - self._pen[start] - self._tracking

    @property
    def width(self) -> float:
        return self._pen[-1] - self._tracking

    @property
    def longest_word(self) -> float:
        return max((self._width(*word) for word in pairwise(self._paragraph.breaks)), default=0)

    def lines(self, width: float) -> list[tuple[int, int]]:
        """The start and end of each. A word that is too long for any line is cut."""
        ends, length = [0], len(self._paragraph.text)
        while ends[-1] < length:
            start, letters = ends[-1], self._paragraph.letters
            ends.append(
                self._last_that_fits(self._paragraph.breaks, start, width)
                or self._last_that_fits(letters, start, width)
                or letters[bisect_right(letters, start)]
            )
        return list(pairwise(ends)) or [(0, 0)]

    def _last_that_fits(self, ends: Sequence[int], start: int, width: float) -> int:
        found = 0
        for index in range(bisect_right(ends, start), len(ends)):
            if self._width(start, ends[index]) > width + _SLACK:
                break
            found = ends[index]
        return found


def scale_that_fits(wrappers: Sequence[Wrapper], width: float, lines: float) -> float:
    """The largest scale, up to 1, at which wrapped text cuts no word and fits in a box.

    The box is as high as so many `lines` of the full size.
    """

    def fits(scale: float) -> bool:
        return scale * sum(len(one.lines(width / scale)) for one in wrappers) <= lines + _SLACK

    low, high = 0.0, width / max(width, *(one.longest_word for one in wrappers))
    if fits(high):
        return high
    for _ in range(_HALVINGS):
        middle = (low + high) / 2
        low, high = (middle, high) if fits(middle) else (low, middle)
    return low or high
