"""The path that a track of points draws: a Bézier curve from each key to the next."""

from functools import lru_cache

import numpy as np

from studio.animation.values import Key, Track
from studio.foundation.colour import Floats

_STEPS = np.linspace(0, 1, 257)
_NO_TANGENTS = (0.0, 0.0, 0.0, 0.0)


def control_points(start: Key, end: Key) -> Floats:
    first, last = np.array(start.value), np.array(end.value)
    leaving, arriving = (start.tangents or _NO_TANGENTS)[2:], (end.tangents or _NO_TANGENTS)[:2]
    return np.array([first, first + leaving, last + arriving, last])


def _bezier(controls: Floats, steps: Floats) -> Floats:
    t, rest = steps[:, None], 1 - steps[:, None]
    a, b, c, d = controls
    return np.asarray(rest**3 * a + 3 * rest * t * (rest * b + t * c) + t**3 * d)


class Arc:
    """The path between two keys, measured along its length in a frame of some aspect ratio."""

    def __init__(self, start: Key, end: Key, aspect: float) -> None:
        self._controls, self._to_heights = control_points(start, end), np.array([aspect, 1.0])
        self.outline = _bezier(self._controls, _STEPS)
        pieces = np.hypot(*(np.diff(self.outline, axis=0) * self._to_heights).T)
        self._distances = np.append(0, np.cumsum(pieces))
        self.length = float(self._distances[-1])

    def _steps(self, shares: Floats) -> Floats:
        return np.asarray(np.interp(shares * self.length, self._distances, _STEPS))

    def points(self, shares: Floats) -> Floats:
        """The points at shares of the length. An overshoot goes straight on past either end."""
        beyond = (shares - np.clip(shares, 0, 1))[:, None] * self.length
        onward = beyond * self.directions(shares) / self._to_heights if beyond.any() else 0
        return _bezier(self._controls, self._steps(shares)) + onward

    def directions(self, shares: Floats) -> Floats:
        """Unit vectors along the path, as they look on screen."""
        steps = self._steps(shares)
        ahead, behind = (_bezier(self._controls, np.clip(steps + d, 0, 1)) for d in (1e-4, -1e-4))
        chords = (ahead - behind) * self._to_heights
        return np.asarray(chords / np.maximum(np.hypot(*chords.T), 1e-30)[:, None])


@lru_cache(maxsize=1024)
def arc(start: Key, end: Key, aspect: float) -> Arc:
    return Arc(start, end, aspect)


def points(track: Track, times: Floats, aspect: float) -> Floats:
    """Where a track is. A key's easing gives the share of the distance, so linear is even."""
    found = np.tile(np.array(track.keys[0].value, float), (len(times), 1))
    for index, here, shares in track.moves(times):
        found[here] = arc(track.keys[index], track.keys[index + 1], aspect).points(shares)
    return found


def headings(track: Track, times: Floats, aspect: float) -> Floats:
    """Which way the path points, in degrees clockwise from the right. At rest it stays turned."""
    keys, found = track.keys, np.zeros(len(times))

    def nearest_move(index: int) -> tuple[Arc, int] | None:
        for other in (*range(index, -1, -1), *range(index + 1, len(keys) - 1)):
            if (path := arc(keys[other], keys[other + 1], aspect)).length > 1e-9:
                return path, other
        return None

    for index, here, shares in track.moves(times):
        if move := nearest_move(index):
            path, other = move
            across, down = path.directions(shares if other == index else shares + index - other).T
            found[here] = np.degrees(np.arctan2(down, across))
    return found
