"""Where a layer rests: the box that it keeps to, leaving out its ways in and out of the frame."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np

from studio.animation.values import Driven
from studio.canvas.picking import box_in_frame, is_backdrop, union
from studio.document.edits import keyframes
from studio.document.layer import Layer
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation.geometry import NOWHERE, Box, frame_box
from studio.scene import Evaluator, Resolved

_MOST_TIMES = 24
_DRIVEN_TIMES = 13
_INSTANT = 1e-5  # seconds


def resolved_at(project: Project, layer: Layer, time: float) -> Resolved:
    """A file that is missing stands for one that fills the frame."""
    return Evaluator(project, time, problems=[], on_frames=False).resolve(layer)


def box_at(project: Project, layers: Sequence[Layer], time: float) -> Box:
    """The box round layers of one group, in that group's space."""
    found = map(Evaluator(project, time, problems=[], on_frames=False).with_copies, layers)
    return union(box_in_frame(one, one.outer.inverse()) for one in found if not one.outer.is_flat)


def _telling_times(project: Project, layers: Sequence[Layer]) -> list[float]:
    """The keys, and the middle of each layer's time. What is driven is sampled throughout."""
    times: set[float] = set()
    for layer in with_descendants(tuple(layers)):
        start, end = project.tree.span(layer)
        keys = (key for _, _, track in keyframes.tracks(layer) for key in track.keys)
        own = [(start + end) / 2, *(keyframes.time_of(project, layer, key) for key in keys)]
        if any(isinstance(v, Driven) for owner in layer.owners for v in owner.values.values()):
            own += np.linspace(start, end, _DRIVEN_TIMES).tolist()
        times.update(min(max(time, start), end - _INSTANT / 2) for time in own)
    return sorted(times)[:: len(times) // _MOST_TIMES + 1]


def _travels(project: Project, layers: Sequence[Layer]) -> Iterator[tuple[float, float]]:
    """The times between which a layer is on its way from one position to another."""
    for layer in layers:
        track = keyframes.track_of(layer, layer, "position")
        for first, second in pairwise(track.keys if track else ()):
            if first.value != second.value:
                start, end = (keyframes.time_of(project, layer, key) for key in (first, second))
                yield start + _INSTANT, end - _INSTANT


def resting_box(project: Project, layers: Sequence[Layer]) -> Box:
    """Round all the poses of some layers that lie in the frame; or else the most that shows.

    It is the frame itself if they fill that for most of their poses.
    """
    frame = frame_box(project.size)
    boxes = {time: box_at(project, layers, time) for time in _telling_times(project, layers)}
    poses = {time: box for time, box in boxes.items() if not box.is_empty}
    filling = [time for time, box in poses.items() if is_backdrop(box, frame)]
    whole = [time for time, box in poses.items() if frame.holds(box, 2e-3) and time not in filling]
    if len(filling) > len(whole):
        return frame
    travels = list(_travels(project, with_descendants(tuple(layers))))
    still = [time for time in whole if not any(start < time < end for start, end in travels)]
    if whole:
        return union(poses[time] for time in still or whole)

    def share_seen(box: Box) -> float:
        seen = box & frame
        return 0.0 if seen.is_empty else seen.width * seen.height / (box.width * box.height)

    return max(poses.values(), key=share_seen, default=NOWHERE)
