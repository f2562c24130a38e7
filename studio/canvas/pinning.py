"""Where boxes go in a frame of another shape. It knows nothing of layers."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio.canvas.picking import union
from studio.foundation.geometry import Affine, Box

# Lengths are in short sides of the frame.
_NEAR_SIDE = 0.15  # a box that is this near to a side is pinned to it
_NEIGHBOURLY = 0.05  # boxes that are this near to each other move as one
_FLUSH = 2e-3
_NEAR_MIDDLE = 0.1  # a share of the frame; a box that is this near to its middle stays by it
_MARGIN = 0.05  # the share of the frame that shrinking keeps clear at each side
_ENDS = {"left": (0, 0), "right": (0, 1), "top": (1, 0), "bottom": (1, 1)}


class Item(NamedTuple):
    box: Box
    span: tuple[float, float]  # in time
    pin: str = "auto"
    shrinks: bool = True


def short_side(frame: Box) -> float:
    return min(frame.width, frame.height)


class _Axis:
    """A box's place across its frame, or down it."""

    def __init__(self, box: Box, frame: Box, axis: int, pin: str) -> None:
        self._length, self._room = box[axis + 2] - box[axis], frame[axis + 2] - frame[axis]
        self._gaps = box[axis] - frame[axis], frame[axis + 2] - box[axis + 2]
        self._middle = box.middle[axis]
        self.spans = max(self._gaps) < _FLUSH
        near, far = sorted(self._gaps)
        self._end: int | None = None  # the side that it is pinned to
        self._is_centred = pin != "auto" or abs(self._middle) < _NEAR_MIDDLE * self._room
        if pin != "auto":
            ends = (_ENDS[word] for word in pin.split("-") if word in _ENDS)
            self._end = next((end for own, end in ends if own == axis), None)
        elif near < min(_NEAR_SIDE * short_side(frame), far / 2) and not (
            self.spans or self._is_centred
        ):
            self._end = self._gaps.index(near)

    def _margin(self, room: float) -> float:
        """What stays clear on a side that it is not pinned to: no more than it had."""
        gap = min(self._gaps) if self._end is None else self._gaps[1 - self._end]
        return room * min(max(gap / self._room, 0), _MARGIN)

    def most_zoom(self, room: float) -> float:
        if self.spans:
            return math.inf
        if self._end is not None:
            return (room - self._margin(room)) / max(self._length + self._gaps[self._end], 1e-9)
        return (room - 2 * self._margin(room)) / max(self._length, 1e-9)

    def middle(self, room: float, zoom: float) -> float:
        free = (room - zoom * self._length) / 2  # on each side, were it in the centre
        if self._end is not None:
            return (2 * self._end - 1) * (free - zoom * self._gaps[self._end])
        if self.spans:
            return self._middle * zoom
        # Unpinned, it divides the free room as it did.
        share = self._middle / (sum(self._gaps) / 2) if sum(self._gaps) > _FLUSH else 0.0
        wanted = self._middle * zoom if self._is_centred else share * max(free, 0)
        furthest = max(free - self._margin(room), 0)
        return min(max(wanted, -furthest), furthest) if min(self._gaps) >= 0 else wanted


def placed(box: Box, old: Box, new: Box, pin: str = "auto", shrinks: bool = True) -> Affine:
    """The move of one box. It keeps its size against the short side, unless it must shrink."""
    across, down = (_Axis(box, old, axis, pin) for axis in (0, 1))
    zoom = new.width / old.width if across.spans else short_side(new) / short_side(old)
    if shrinks:
        zoom = min(zoom, across.most_zoom(new.width), down.most_zoom(new.height))
    x, y = across.middle(new.width, zoom), down.middle(new.height, zoom)
    return Affine(zoom, 0, 0, zoom, x - zoom * box.middle[0], y - zoom * box.middle[1])


def meeting(items: Sequence[Item], within: float) -> NDArray[np.bool_]:
    """For each two items, whether they are ever on show together and that near to each other."""
    low = np.array([(*one.box[:2], one.span[0]) for one in items]).reshape(-1, 3)
    high = np.array([(*one.box[2:], one.span[1]) for one in items]).reshape(-1, 3)
    starts_before_end = (low[:, None] < high[None] + (within, within, -1e-6)).all(axis=-1)
    return np.asarray(starts_before_end & starts_before_end.T)


def neighbours(items: Sequence[Item], frame: Box) -> NDArray[np.bool_]:
    return meeting(items, _NEIGHBOURLY * short_side(frame))


def laid_out(items: Sequence[Item], old: Box, new: Box) -> list[Affine]:
    """The move of each item. Neighbours move as one, and so do items that would collide."""
    clusters = np.arange(len(items))  # each is named by one of its items
    pins = [one.pin for one in items]  # by cluster

    def join(pairs: NDArray[np.bool_]) -> bool:
        """Returns whether any were joined. Those with different pins of their own never are."""
        before = len(set(clusters))
        for index, row in enumerate(pairs):
            own = clusters[index]
            for other in np.unique(clusters[row & (clusters != own)]):
                if len(chosen := {pins[own], pins[other]} - {"auto"}) < 2:
                    clusters[clusters == other], pins[own] = own, next(iter(chosen), "auto")
        return len(set(clusters)) < before

    def move_of(cluster: int) -> Affine:
        members = [items[index] for index in np.flatnonzero(clusters == cluster).tolist()]
        shrinks = all(one.shrinks for one in members)
        return placed(union(one.box for one in members), old, new, pins[cluster], shrinks)

    join(neighbours(items, old))
    while True:
        by_cluster = {cluster: move_of(cluster) for cluster in set(clusters.tolist())}
        moves = [by_cluster[cluster] for cluster in clusters.tolist()]
        moved = [one._replace(box=one.box.mapped(m)) for one, m in zip(items, moves, strict=True)]
        if not join(meeting(moved, _NEIGHBOURLY * short_side(new) / 4)):
            return moves
