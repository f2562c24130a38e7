"""Motion blur: the instants over which a frame is exposed, and how far a layer moves meanwhile."""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import takewhile

from studio.document.layer import Layer
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation.geometry import Box, Point, Size, frame_box
from studio.scene.bounds import mask_box
from studio.scene.groups import ever_meet_below
from studio.scene.resolved import Grouped, Resolved

_FEWEST_SAMPLES, _MOST_SAMPLES, _PIXELS_A_SAMPLE = 8, 48, 1.5


def instants(project: Project, time: float, degrees: float, count: int) -> list[float]:
    """Evenly about `time`. 360 degrees is the whole of a frame's time."""
    reach = degrees / 360 * project.frame_step / 2
    if not project.loop:  # its first and last frames are exactly its first and last states
        reach = min(reach, time, project.duration - time)
    if reach <= 1e-9:
        return [time]
    return [time + reach * (2 * i + 1 - count) / count for i in range(count)]


def _hands_down(layer: Layer) -> bool:
    """Whether a group cannot be drawn apart, so that its layers must each be blurred alone."""
    return ever_meet_below(layer.children)


def angle_of(project: Project, layer: Layer, time: float) -> float:
    """The shutter angle with which a layer is drawn as a whole."""
    groups = project.tree.groups_of(layer)

    def widest(layers: Iterable[Layer]) -> float:
        angle = 0.0
        for one in layers:
            if "motion_blur" in one.values:
                own = project.value_at(one, "motion_blur", project.local_time(one, time))
                angle = max(angle, own)
        return angle

    if not widest([layer, *groups]) or _hands_down(layer):
        return 0.0
    angle = widest([layer, *takewhile(_hands_down, groups)])
    return angle and max(angle, widest(with_descendants(layer.children)))


def samples_needed(ends: Sequence[Resolved], size: Size) -> int:
    """How many samples lie close together, given a layer at two that are half a shutter apart."""
    first, last = (dict(_landmarks(end, frame_box(size))) for end in ends)
    moved = max((math.dist(first[key], last[key]) for key in first.keys() & last), default=0)
    count = math.ceil(2 * moved * size[1] / _PIXELS_A_SAMPLE)
    return min(max(count, _FEWEST_SAMPLES), _MOST_SAMPLES)


def _landmarks(layer: Resolved, frame: Box) -> Iterator[tuple[Hashable, Point]]:
    """Named corners of what a layer shows, in frame space."""
    boxes = {layer.id: layer.box}
    boxes |= {mask.id: mask_box(mask, frame) for mask in layer.masks}
    for name, box in boxes.items():
        yield from (((name, i), layer.matrix(corner)) for i, corner in enumerate(box.corners))
    if layer.cutter and layer.cutter.layer:
        matte = layer.cutter.layer
        yield from (((matte.id, i), matte.matrix(at)) for i, at in enumerate(matte.box.corners))
    for child in layer.content.own_layers if isinstance(layer.content, Grouped) else ():
        yield from _landmarks(child, frame)
