"""Snapping to the sides and middles of other boxes, and the guides that show it."""

import math
from collections.abc import Sequence

import numpy as np

from studio.foundation.geometry import Box, Point

Guide = tuple[Point, Point]
_MET = 2e-5  # frame heights; a transform's values are rounded
# The shares of the frame that no screen cuts off, and in which titles are safe (EBU R 95).
SAFE_AREAS = {"Action safe": 0.93, "Title safe": 0.9}


def safe_areas(frame: Box) -> list[Box]:
    shares = SAFE_AREAS.values()
    return [Box.around((0, 0), frame.right * share, frame.bottom * share) for share in shares]


def _lines(box: Box, axis: int) -> list[float]:
    return [box.middle[axis], box[axis], box[axis + 2]]


class Snapper:
    """Boxes and points are in frame space. Axis 0 is across, and 1 is down."""

    def __init__(self, boxes: Sequence[Box]) -> None:
        self._boxes = np.array([box for box in boxes if box.is_finite], float).reshape(-1, 4)
        low, high = self._boxes[:, :2].T, self._boxes[:, 2:].T
        self._lines = np.stack([(low + high) / 2, low, high], -1)  # by axis, box and line

    def _pull(self, axis: int, own: Sequence[float]) -> float:
        """The shortest way from one of these lines to another box's."""
        gaps = np.subtract.outer(self._lines[axis].ravel(), own).ravel()
        return float(gaps[np.abs(gaps).argmin()]) if gaps.size else math.inf

    def shift(self, box: Box, reach: float) -> Point:
        """How far to move a box so that it lines up, in each axis in which that is in reach."""
        across, down = (self._pull(axis, _lines(box, axis)) for axis in (0, 1))
        return across if abs(across) <= reach else 0.0, down if abs(down) <= reach else 0.0

    def along(self, origin: Point, end: Point, share: float, reach: float) -> float:
        """For a point that slides along a line, the nearest share of it where it lines up."""
        runs = [(axis, end[axis] - origin[axis]) for axis in (0, 1)]
        pulls = [
            self._pull(axis, [origin[axis] + share * run]) / run
            for axis, run in runs
            if abs(run) > 1e-9
        ]
        pull = min(pulls, key=abs, default=math.inf)
        return share + pull if abs(pull) * math.dist(origin, end) <= reach else share

    def guides(self, box: Box) -> list[Guide]:
        """For each line that a box shares with others, a guide that runs across all of them."""
        found: list[Guide] = []
        for axis, other in ((0, 1), (1, 0)):
            for line in dict.fromkeys(_lines(box, axis)):
                met = self._boxes[(np.abs(self._lines[axis] - line) < _MET).any(-1)]
                if len(met):
                    low = min(float(met[:, other].min()), box[other])
                    high = max(float(met[:, other + 2].max()), box[other + 2])
                    found.append(
                        ((low, line), (high, line)) if axis else ((line, low), (line, high))
                    )
        return found
