"""Motion blur: the instants over which a frame is exposed, and how far a layer moves meanwhile."""

from collections.abc import Hashable, Iterable, Iterator
from itertools import takewhile
from typing import Any

from studio.document.layer import Adjustment, Layer
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation.geometry import Box, Point
from studio.scene.bounds import mask_box
from studio.scene.resolved import Grouped, Resolved


def instants(project: Project, time: float, degrees: float, count: int) -> list[float]:
    """Evenly about `time`. 360 degrees is the whole of a frame's time."""
    reach = degrees / 360 * project.frame_step / 2
    if not project.loop:  # its first and last frames are exactly its first and last states
        reach = min(reach, time, project.duration - time)
    if reach <= 1e-9:
        return [time]
    return [time + reach * (2 * i + 1 - count) / count for i in range(count)]


def _hands_down(layer: Layer) -> bool:
    """Whether a group's layers may meet what is below it, and so must each be blurred alone."""
    return any(
        one.transitions or "blend" in one.values or isinstance(one.content, Adjustment)
        for one in with_descendants(layer.children)
    )


def angle_of(project: Project, layer: Layer, time: float) -> float:
    """The shutter angle with which a layer is drawn as a whole."""
    tree = project.tree

    def widest(layers: Iterable[Layer]) -> float:
        blurred = (one for one in layers if "motion_blur" in one.values)
        angles: Any = (
            project.values_at(a, project.local_time(a, time))["motion_blur"] for a in blurred
        )
        return float(max(angles, default=0))

    if not widest([layer, *tree.groups_of(layer)]) or _hands_down(layer):
        return 0.0
    angle = widest([layer, *takewhile(_hands_down, tree.groups_of(layer))])
    return angle and max(angle, widest(with_descendants(layer.children)))


def landmarks(layer: Resolved, frame: Box) -> Iterator[tuple[Hashable, Point]]:
    """Named corners of what a layer shows, in frame space."""
    boxes = {layer.id: layer.box}
    boxes |= {mask.id: mask_box(mask, frame) for mask in layer.masks}
    for name, box in boxes.items():
        yield from (((name, i), layer.matrix(corner)) for i, corner in enumerate(box.corners))
    if layer.cutter and layer.cutter.layer:
        matte = layer.cutter.layer
        yield from (((matte.id, i), matte.matrix(at)) for i, at in enumerate(matte.box.corners))
    for child in layer.content.own_layers if isinstance(layer.content, Grouped) else ():
        yield from landmarks(child, frame)
