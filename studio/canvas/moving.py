"""Moving, scaling and turning layers in frame space, by setting the values of their transforms."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

from studio.animation.values import Constant, is_animated
from studio.canvas.holding import Grip, Hold, carriers_of, grip_of, is_repeated
from studio.canvas.picking import own_box
from studio.document.edits import Address, carrying
from studio.document.layer import Owner
from studio.document.project import Project
from studio.foundation.geometry import Affine, Point, fractions_in, frame_box, point_in
from studio.scene import Evaluator, Resolved

Changes = dict[Address, Constant]
_Values = Iterator[tuple[str, Constant]]
_LEAST_FACTOR = 1e-3  # a layer of no size could not be taken hold of again


def about(point: Point, linear: Affine) -> Affine:
    """A scaling or a turn that leaves a point where it is."""
    return linear.shifted(*point) @ Affine.translation(-point[0], -point[1])


def leaders(project: Project, layers: Sequence[Resolved]) -> list[Resolved]:
    """Those that none of the others carries. Moving them moves all, and each only once."""
    ids, tree = {one.id for one in layers}, project.tree
    return [
        one
        for one in layers
        if ids.isdisjoint(carrier.id for carrier in carriers_of(project, tree.layer(one.id)))
    ]


def carried(
    project: Project, layers: Sequence[Resolved], matrix: Affine, time: float, turn: float = 0.0
) -> Changes:
    """The values that put layers through a matrix of frame space. Only those that differ.

    `turn` is the matrix's angle in degrees, which may be more than a whole turn.
    """
    changes: Changes = {}
    for one in leaders(project, layers):
        layer = project.tree.layer(one.id)
        local, within = (
            project.local_time(layer, time),
            one.carrier.inverse() @ matrix @ one.carrier,
        )
        own_turn = math.copysign(1, one.carrier.determinant) * turn
        if layer.repeater and is_repeated(layer):
            pattern: Any = project.values_at(layer.repeater, local)
            changes |= _differing(
                project, layer.repeater, pattern, _spread(within, pattern, own_turn)
            )
            if own_turn and not pattern["upright"]:  # the pattern's angle turns each copy too
                own = Evaluator(project, time, problems=[]).resolve(layer)
                middle = (within @ one.carrier.inverse() @ own.matrix)(own.box.middle)
                within, own_turn = about(middle, Affine.rotation(-own_turn)) @ within, 0.0
        old = project.values_at(layer, local)
        changes |= _differing(project, layer, old, _through(within, old, own_turn, project))
    return changes


def _differing(project: Project, owner: Owner, old: Any, new: _Values) -> Changes:
    params = project.effect(owner.effect).params
    tidy = {name: params[name].nearest(value) for name, value in new}
    return {
        Address(owner.id, name): params[name].check(value)
        for name, value in tidy.items()
        if value != params[name].nearest(old[name])
    }


def _spread(matrix: Affine, pattern: Any, turn: float) -> _Values:
    """A repeater's pattern lies outside its layer's transform, and so is changed beside it."""
    zoom = math.sqrt(abs(matrix.determinant))
    yield from ((name, pattern[name] * zoom) for name in ("spacing", "row_spacing", "radius"))
    yield "angle", pattern["angle"] + turn


def _through(matrix: Affine, old: Any, turn: float, project: Project) -> _Values:
    """A transform after a matrix of the space that its position is in. A skew is dropped."""
    frame = frame_box(project.size)
    yield "position", fractions_in(frame, matrix(point_in(frame, old["position"])))
    axes = matrix @ Affine.rotation(old["rotation"])
    if axes.is_flat:
        return
    # Of the two angles that fit, the one that is nearer to what is expected; the other flips.
    expected = old["rotation"] + turn
    heading = math.degrees(math.atan2(axes.b, axes.a))
    angle = expected + math.remainder(heading - expected, 180)
    across = (Affine.rotation(-angle) @ axes).a
    down = axes.determinant / across
    yield "rotation", angle
    yield "scale", (old["scale"][0] * abs(across), old["scale"][1] * abs(down))
    yield "flip_x", old["flip_x"] != (across < 0)
    yield "flip_y", old["flip_y"] != (down < 0)


class Scaling:
    """A drag of a corner or a side. The grip slides along a line: 0 at `origin`, 1 where it was."""

    def __init__(self, hold: Hold, grip: Grip, fixed: Point, evenly: bool) -> None:
        """`fixed` is the point of frame space that stays. A corner always scales `evenly`."""
        self._hold, self._grip, self._evenly = hold, grip, evenly or all(grip)
        self._fixed = x, y = hold.matrix.inverse()(fixed)
        held = grip_of(hold.box, grip)
        self.origin = hold.matrix((x if grip[0] else held[0], y if grip[1] else held[1]))
        self.end = hold.matrix(held)

    def matrix(self, factor: float) -> Affine:
        """Past the origin, the layers flip."""
        factor = math.copysign(max(abs(factor), _LEAST_FACTOR), factor)
        other = abs(factor) if self._evenly else 1.0
        own = Affine.scaling(*(factor if way else other for way in self._grip))
        return self._hold.matrix @ about(self._fixed, own) @ self._hold.matrix.inverse()


def share_along(origin: Point, end: Point, point: Point) -> float:
    """Where a point lies along a line: 0 at its origin, and 1 at its end."""
    run = complex(*end) - complex(*origin)
    return ((complex(*point) - complex(*origin)) / run).real if abs(run) > 1e-9 else 1.0


def fixed_point(project: Project, hold: Hold, grip: Grip, centred: bool) -> Point:
    """What stays put while a grip is dragged: the opposite one, or the middle.

    A layer whose scale alone is animated keeps its anchor, since a new position would also hold
    at all other times.
    """
    values = project.tree.layer(hold.layers[0].id).values
    if hold.only and is_animated(values.get("scale")) and not is_animated(values.get("position")):
        return hold.anchor
    return hold.grip((0, 0) if centred else (-grip[0], -grip[1]))


def with_natural_anchor(project: Project, hold: Hold, time: float) -> Project:
    """A layer whose anchor was never placed gets it in its middle, so that it turns on the spot."""
    layer = project.tree.layer(hold.layers[0].id)
    is_in_use = any(is_animated(layer.values.get(name)) for name in ("scale", "rotation"))
    if not hold.only or "anchor" in layer.values or is_in_use or not hold.has_box:
        return project
    middle = fractions_in(frame_box(project.size), own_box(hold.only).middle)
    return carrying.set_anchor(project, layer.id, middle, time)
