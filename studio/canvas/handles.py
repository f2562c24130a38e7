"""The handles on the canvas: what each shows, and what dragging it sets."""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from PySide6.QtCore import QRectF

from studio.animation.values import Constant
from studio.document.edits import Address
from studio.document.layer import Footage, Group, Layer, Mask, Matte, Modifier, Owner, Transition
from studio.document.project import Project
from studio.foundation.geometry import (
    Affine,
    Box,
    Point,
    fractions_in,
    frame_box,
    point_in,
)
from studio.library.parameters import Param
from studio.scene import Evaluator, Resolved
from studio.scene.bounds import shape_space

_ARM = 64  # pixels from a centre to the handle of its angle
_SHORTEST_LEVER = 12  # pixels; a handle nearer to the anchor would scale too wildly
_ELLIPSE = [cmath.rect(0.5, math.tau * i / 96) for i in range(96)]
_RECTANGLE = [-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j]


@dataclass(frozen=True)
class Handle:
    """Places are complex numbers, in pixels of the widget."""

    address: Address
    param: Param
    kind: Literal["point", "radius", "angle", "corner", "side"]
    place: complex
    pivot: complex
    value_at: Callable[[complex, Any], Constant]  # from a place, and the value a moment ago


class Space(NamedTuple):
    """Where some parameters' points and lengths lie in the widget."""

    matrix: Affine
    frame: Box

    def place(self, point: Point) -> complex:
        return complex(*self.matrix(point))

    def point(self, place: complex) -> Point:
        return self.matrix.inverse()((place.real, place.imag))

    def fractions(self, place: complex) -> Point:
        return fractions_in(self.frame, self.point(place))


class Rig(NamedTuple):
    """All that is drawn over the picture for the selection."""

    handles: list[Handle]
    outline: list[complex]
    space: Space  # of its content: for a layer, where its anchor is measured


def rig_of(project: Project, layer: Layer, owner: Owner, time: float, rect: QRectF) -> Rig | None:
    """Content that has nothing of its own to drag shows its layer's handles."""
    if isinstance(owner, Matte) or not project.knows(owner.effect):
        return None
    resolved = Evaluator(project, time, problems=[], on_frames=False).resolve(layer)
    middle, frame = rect.center(), frame_box(project.size)
    screen = Affine(rect.width() / frame.width, 0, 0, rect.height(), middle.x(), middle.y())
    local_time = project.tree.clock(layer).local(time)
    if not isinstance(owner, Layer | Footage | Group):
        space = _space_of(owner, resolved, screen, frame)
        if space.matrix.is_flat:
            return None
        values = project.values_at(owner, local_time)
        found = list(_handles(project, owner, values, space))
        if found or owner is not layer.content:
            outline = _mask_outline(values, space) if isinstance(owner, Mask) else []
            return Rig(sorted(found, key=lambda handle: handle.kind != "point"), outline, space)
    carrier, own = Space(screen @ resolved.carrier, frame), Space(screen @ resolved.matrix, frame)
    if carrier.matrix.is_flat:
        return None
    values = project.values_at(layer, local_time)
    found = [h for h in _handles(project, layer, values, carrier) if h.param.name != "anchor"]
    if own.matrix.is_flat or resolved.box.is_empty:
        return Rig(found, [], own)
    corners = [own.place(corner) for corner in resolved.box.corners]
    scaling = _scale_handles(
        project.effect(layer.effect).params["scale"], layer, values, resolved.box, own
    )
    return Rig([*found, *scaling], corners, own)


def _space_of(owner: Owner, layer: Resolved, screen: Affine, frame: Box) -> Space:
    adjusts = isinstance(owner, Modifier) and layer.passes_through
    if adjusts or isinstance(owner, Transition):
        return Space(screen @ layer.outer, frame)
    if not isinstance(owner, Modifier):
        return Space(screen @ layer.matrix, frame)
    height = layer.modifier_frame.height
    measured = layer.modifier_frame.mapped(Affine.scaling(1 / height, 1 / height))
    return Space(screen @ layer.matrix @ Affine.scaling(height, height), measured)


def _mask_outline(values: Mapping[str, Any], space: Space) -> list[complex]:
    turned = Space(space.matrix @ shape_space(values, space.frame), space.frame)
    corners = _ELLIPSE if values["shape"] == "ellipse" else _RECTANGLE
    return [turned.place((at.real * values["width"], at.imag * values["height"])) for at in corners]


def _handles(
    project: Project, owner: Owner, values: Mapping[str, Any], space: Space
) -> Iterator[Handle]:
    """Angles and lengths are measured from the first point."""
    params = [p for p in project.effect(owner.effect).params.values() if p.applies(values)]
    points = (point_in(space.frame, values[p.name]) for p in params if p.type == "point")
    center = next(points, (0.0, 0.0))
    pivot, arms = space.place(center), 0
    about = Space(space.matrix @ Affine.translation(*center), space.frame)
    turn = values.get("rotation")
    turned = Space(
        about.matrix @ Affine.rotation(turn if isinstance(turn, float) else 0), space.frame
    )

    def angle_at(place: complex, before: float) -> float:
        angle = math.degrees(cmath.phase(complex(*about.point(place))))
        return before + math.remainder(angle - before, 360)  # so that it can wind past a turn

    for param in params:
        value, handle = values[param.name], partial(Handle, Address(owner.id, param.name), param)
        if param.type == "point":
            place = space.place(point_in(space.frame, value))
            yield handle("point", place, pivot, lambda at, _: space.fractions(at))
        elif param.type == "angle":
            arm = about.place(Affine.rotation(value)((1, 0))) - pivot
            yield handle("angle", pivot + arm / abs(arm) * (_ARM + 24 * arms), pivot, angle_at)
            arms += 1
        elif param.handle == "radius":
            place = about.place(Affine.rotation(-45)((value, 0)))
            yield handle("radius", place, pivot, lambda at, _: math.hypot(*about.point(at)))
        elif param.handle == "width":
            for side in (-0.5, 0.5):
                place = turned.place((side * value, 0))
                yield handle("side", place, pivot, lambda at, _: 2 * abs(turned.point(at)[0]))
        elif param.handle == "height":
            for side in (-0.5, 0.5):
                place = turned.place((0, side * value))
                yield handle("side", place, pivot, lambda at, _: 2 * abs(turned.point(at)[1]))


def _scale_handles(
    param: Param, layer: Layer, values: Mapping[str, Any], box: Box, own: Space
) -> Iterator[Handle]:
    """A corner keeps the proportions, and the middle of a side scales one way alone."""
    anchor, (across, down) = point_in(own.frame, values["anchor"]), values["scale"]
    pivot, handle = own.place(anchor), partial(Handle, Address(layer.id, param.name), param)

    def both_ways(corner: complex, place: complex, _: object) -> Point:
        factor = ((place - pivot) / (corner - pivot)).real
        return across * factor, down * factor

    def one_way(axis: int, side: Point, place: complex, _: object) -> Point:
        factor = (own.point(place)[axis] - anchor[axis]) / (side[axis] - anchor[axis])
        return (across, down * factor) if axis else (across * factor, down)

    for corner in map(own.place, box.corners):
        if abs(corner - pivot) > _SHORTEST_LEVER:
            yield handle("corner", corner, pivot, partial(both_ways, corner))
    x, y = box.middle
    sides = (0, (box.left, y)), (0, (box.right, y)), (1, (x, box.top)), (1, (x, box.bottom))
    for axis, side in sides:
        level = (anchor[0], side[1]) if axis else (side[0], anchor[1])
        if abs(own.place(level) - pivot) > _SHORTEST_LEVER:
            yield handle("side", own.place(side), pivot, partial(one_way, axis, side))
