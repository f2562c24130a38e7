"""An effect's own handles: where each lies, and what dragging it sets."""

import cmath
import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from studio.animation.values import Constant
from studio.canvas.holding import is_there
from studio.document.edits import Address
from studio.document.layer import Layer, Mask, Matte, Modifier, Owner, Repeater, Transition
from studio.document.project import Project
from studio.foundation.geometry import Affine, Box, Point, fractions_in, frame_box, point_in
from studio.library.parameters import Param
from studio.scene import Evaluator, Resolved, letters
from studio.scene.bounds import shape_space

_ARM = 64  # pixels from a centre to the handle of its angle
_ELLIPSE = [cmath.rect(0.5, math.tau * i / 96) for i in range(96)]
_RECTANGLE = [-0.5 - 0.5j, 0.5 - 0.5j, 0.5 + 0.5j, -0.5 + 0.5j]


@dataclass(frozen=True)
class Handle:
    """Places are complex numbers, in pixels of the widget."""

    address: Address
    param: Param
    kind: Literal["point", "radius", "angle", "side"]
    place: complex
    pivot: complex
    value_at: Callable[[complex, Any], Constant]  # from a place, and the value a moment ago
    middle: Address | None = None  # the point that it is measured from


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
    """What is drawn over the picture for one part of a layer."""

    handles: list[Handle]  # its points first
    outline: list[complex]  # of a mask
    space: Space


def rig_of(project: Project, layer: Layer, owner: Owner, time: float, screen: Affine) -> Rig | None:
    """`screen` takes frame space to the widget."""
    if isinstance(owner, Layer | Matte) or not project.knows(owner.effect):
        return None
    moves_letters = isinstance(owner, Transition) and letters.moves_letters(layer, owner)
    if moves_letters or not is_there(project, layer, time):
        return None
    resolved = Evaluator(project, time, problems=[], on_frames=False).resolve(layer)
    space = _space_of(owner, resolved, screen, frame_box(project.size))
    if space.matrix.is_flat:
        return None
    values = project.values_at(owner, project.local_time(layer, time))
    found = sorted(_handles(project, owner, values, space), key=lambda one: one.kind != "point")
    return Rig(found, _mask_outline(values, space) if isinstance(owner, Mask) else [], space)


def _space_of(owner: Owner, layer: Resolved, screen: Affine, frame: Box) -> Space:
    adjusts = isinstance(owner, Modifier) and layer.passes_through
    if adjusts or isinstance(owner, Transition):
        return Space(screen @ layer.outer, frame)
    if isinstance(owner, Repeater) and not layer.carrier.is_flat:  # about the middle of its copies
        middle = (layer.carrier.inverse() @ layer.matrix)(layer.box.middle)
        return Space(screen @ layer.carrier @ Affine.translation(*middle), frame)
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
    middle = next((Address(owner.id, p.name) for p in params if p.type == "point"), None)
    center = point_in(space.frame, values[middle.name]) if middle else (0.0, 0.0)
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
        value, handle = (
            values[param.name],
            partial(Handle, Address(owner.id, param.name), param, middle=middle),
        )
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
