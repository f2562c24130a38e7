"""The box round the selected layers, by which they are moved, scaled, turned and cropped."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from studio.animation.values import SAME_TIME
from studio.canvas.picking import box_in_frame, holds_point, own_box, union
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.geometry import IDENTITY, Affine, Box, Point, frame_box, point_in
from studio.scene import Evaluator, Resolved

Grip = tuple[int, int]  # across and down: -1 and 1 are the sides of a box, and 0 its middle
CORNERS: list[Grip] = [(-1, -1), (1, -1), (1, 1), (-1, 1)]
SIDES: list[Grip] = [(-1, 0), (0, -1), (1, 0), (0, 1)]  # in the order of a Box's fields


def grip_of(box: Box, grip: Grip) -> Point:
    x, y = box.middle
    return x + grip[0] * box.width / 2, y + grip[1] * box.height / 2


def is_square_on(matrix: Affine) -> bool:
    """Whether it turns by whole quarters, if at all."""
    a, b, c, d, _, _ = map(abs, matrix)
    return min(a + d, b + c) < 1e-6 * (a + b + c + d)


class Hold(NamedTuple):
    """One layer's box turns with it. That of several is upright."""

    layers: Sequence[Resolved]  # each with the copies of its repeater
    matrix: Affine  # from the box's space to frame space
    box: Box  # empty if there is nothing to see
    anchor: Point  # in frame space; of several layers, their middle
    only: Resolved | None = None  # of one layer: the layer itself, without copies
    has_copies: bool = False

    @property
    def upright(self) -> Box:
        return union(map(box_in_frame, self.layers))

    @property
    def has_box(self) -> bool:
        return self.box.is_finite and not (self.box.is_empty or self.matrix.is_flat)

    @property
    def can_stretch(self) -> bool:
        """Whether it can be scaled one way alone, which would skew a layer that lies aslant."""
        is_square = self.only or all(is_square_on(one.matrix) for one in self.layers)
        return bool(is_square) and not self.has_copies

    def grip(self, grip: Grip) -> Point:
        return self.matrix(grip_of(self.box, grip))

    def holds(self, point: Point) -> bool:
        return holds_point(self.box, self.matrix, point)


def carriers_of(project: Project, layer: Layer) -> Iterator[Layer]:
    """The groups and parents that a layer moves with, near and far."""
    tree, seen, pending = project.tree, set(), [layer]
    while pending:
        one = pending.pop()
        for carrier in (tree.group_of(one), tree.layer(one.parent) if one.parent else None):
            if carrier and carrier.id not in seen:
                seen.add(carrier.id)
                pending.append(carrier)
                yield carrier


def is_repeated(layer: Layer) -> bool:
    return bool(layer.repeater and layer.repeater.enabled)


def is_there(project: Project, layer: Layer, time: float) -> bool:
    return not layer.is_sound and all(
        -SAME_TIME <= project.local_time(one, time) - one.head <= one.duration + SAME_TIME
        for one in (layer, *project.tree.groups_of(layer))
    )


def hold_of(project: Project, layers: Sequence[Layer], time: float) -> Hold | None:
    """Of those layers that are there at this time, and not locked."""
    evaluator = Evaluator(project, time, problems=[], on_frames=False)
    free = (a for a in layers if is_there(project, a, time) and not project.tree.is_locked(a))
    held = [a for a in map(evaluator.with_copies, free) if a.content and not a.carrier.is_flat]
    has_copies = any(is_repeated(project.tree.layer(one.id)) for one in held)
    if len(held) != 1:
        box = union(map(box_in_frame, held))
        return Hold(held, IDENTITY, box, box.middle, None, has_copies) if held else None
    (whole,), layer = held, project.tree.layer(held[0].id)
    values: Any = project.values_at(layer, project.local_time(layer, time))
    anchor = whole.carrier(point_in(frame_box(project.size), values["position"]))
    only = evaluator.resolve(layer) if has_copies else whole
    return Hold(held, whole.matrix, own_box(whole), anchor, only, has_copies)
