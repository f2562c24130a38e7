"""The paths that keyed points draw on the canvas, with their keys and Bézier handles."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from studio.animation import paths
from studio.animation.values import Track, key_time
from studio.canvas.handles import Space, rig_of
from studio.document.edits import Address, keyframes
from studio.document.layer import Layer, Owner
from studio.document.project import Project
from studio.document.transform import Transforms
from studio.foundation.colour import Floats
from studio.foundation.geometry import Affine, frame_box, point_in

_MOST_KEYS, _MOST_DOTS = 60, 400  # about the playhead; more would only be a tangle
_IDLE_REACH = 0.25  # of the way to its neighbour, at which a handle that is not yet used lies


@dataclass(frozen=True)
class Trail:
    """Places are complex numbers, in pixels of the widget."""

    address: Address
    track: Track
    shown: range  # of its keys
    space: Space
    frame_step: float  # in its layer's time

    def _places(self, points: Floats) -> list[complex]:
        return [self.space.place(point_in(self.space.frame, at)) for at in points.tolist()]

    @cached_property
    def keys(self) -> dict[int, complex]:
        points = np.array([self.track.keys[index].value for index in self.shown])
        return dict(zip(self.shown, self._places(points), strict=True))

    @cached_property
    def curves(self) -> list[list[complex]]:
        """The four control points of each move."""
        moves = pairwise(self.track.keys[index] for index in self.shown)
        return [self._places(paths.control_points(*move)) for move in moves]

    @cached_property
    def dots(self) -> list[complex]:
        """One for each frame, so that their spacing shows the speed."""
        first, last = (self.track.keys[self.shown[end]].time for end in (0, -1))
        step = self.frame_step * np.ceil((last - first) / self.frame_step / _MOST_DOTS)
        aspect = self.space.frame.width / self.space.frame.height
        return self._places(paths.points(self.track, np.arange(first, last, step), aspect))

    def handles(self, index: int) -> dict[int, complex]:
        """Those before (0) and after (1) a key, where there is a move on that side."""
        found = {}
        for side, move in enumerate((index - 1, index)):
            if move in self.shown[:-1]:
                controls = self.curves[move - self.shown.start]
                key, handle, _, far = controls if side else controls[::-1]
                found[side] = (
                    handle if abs(handle - key) > 1e-6 else key + _IDLE_REACH * (far - key)
                )
        return found


def trails_of(
    project: Project, layer: Layer, owner: Owner, time: float, screen: Affine
) -> Iterator[Trail]:
    """Those of a layer's position, and of the points of one of its parts."""

    def trail(holder: Owner, name: str, space: Space) -> Iterator[Trail]:
        track = keyframes.track_of(layer, holder, name)
        if track and track.keys[1:] and not space.matrix.is_flat:
            now = bisect_right(track.keys, project.local_time(layer, time), key=key_time)
            first = max(min(now - _MOST_KEYS // 2, len(track.keys) - _MOST_KEYS), 0)
            shown = range(len(track.keys))[first : first + _MOST_KEYS]
            step = project.frame_step * project.tree.clock(layer).speed
            yield Trail(Address(holder.id, name), track, shown, space, step)

    outer = screen @ Transforms(project, time).outer(layer)
    yield from trail(layer, "position", Space(outer, frame_box(project.size)))
    is_keyed = any(one is owner for one, _, _ in keyframes.tracks(layer))
    if is_keyed and (rig := rig_of(project, layer, owner, time, screen)):
        for handle in rig.handles:
            if handle.kind == "point":
                yield from trail(owner, handle.param.name, rig.space)
