"""The handles on the canvas: what each shows, and what dragging it sets."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from PySide6.QtCore import QRectF

from studio.animation.values import Constant
from studio.document.edits import Address
from studio.document.project import Layer, Owner, Project, Transition
from studio.library.parameters import Param
from studio.render.plan.extent import extent_of

_ARM = 64  # pixels from a centre to the handle of its angle


@dataclass(frozen=True)
class Handle:
    """Places are complex numbers, in pixels of the widget."""

    address: Address
    param: Param
    kind: Literal["point", "radius", "angle", "corner"]
    place: complex
    pivot: complex
    value_at: Callable[[complex, Any], Constant]  # from a place, and the value a moment ago


@dataclass(frozen=True)
class _Space:
    """Where a frame lies on the screen, once its layer has been moved, scaled and turned."""

    middle: complex
    size: complex
    turn: complex = 1

    def place(self, point: tuple[float, ...]) -> complex:
        offset = complex((point[0] - 0.5) * self.size.real, (point[1] - 0.5) * self.size.imag)
        return self.middle + offset * self.turn

    def point(self, place: complex) -> tuple[float, float]:
        offset = (place - self.middle) / self.turn
        return offset.real / self.size.real + 0.5, offset.imag / self.size.imag + 0.5


def _spaces(project: Project, layer: Layer, time: float, rect: QRectF) -> tuple[_Space, _Space]:
    frame = _Space(
        complex(rect.center().x(), rect.center().y()), complex(rect.width(), rect.height())
    )
    own: Any = project.values_at(layer, time - layer.start)
    turn = cmath.rect(max(own["scale"], 1e-3), math.radians(own["rotation"]))
    across, down = extent_of(project, layer, time - layer.start)
    size = complex(rect.width() * across, rect.height() * down)
    return frame, _Space(frame.place(own["position"]), size, turn)


def layer_corners(project: Project, layer: Layer, time: float, rect: QRectF) -> list[complex]:
    space = _spaces(project, layer, time, rect)[1]
    return [space.place(corner) for corner in ((0, 0), (1, 0), (1, 1), (0, 1))]


def handles(
    project: Project, layer: Layer, owner: Owner, time: float, rect: QRectF
) -> list[Handle]:
    """A picture or a colour has nothing of its own to drag, so it shows its layer's handles."""
    if owner.effect in ("picture", "color"):
        owner = layer
    if not project.knows(owner.effect):
        return []
    frame, placed = _spaces(project, layer, time, rect)
    space = frame if isinstance(owner, Layer | Transition) else placed
    if owner.effect == "text":  # its anchor is in the frame, however far the words reach
        space = _Space(placed.middle, frame.size, placed.turn)
    values: dict[str, Any] = project.values_at(owner, time - layer.start)
    params = [p for p in project.effect(owner.effect).params.values() if p.applies(values)]
    points = [param for param in params if param.type == "point"]
    pivot = space.place(values[points[0].name]) if points else space.middle
    found: list[Handle] = []

    def add(param: Param, kind: Any, place: complex, value_at: Any) -> None:
        found.append(Handle(Address(owner.id, param.name), param, kind, place, pivot, value_at))

    def turned(place: complex, before: float) -> float:
        angle = math.degrees(cmath.phase((place - pivot) / space.turn))
        return before + math.remainder(angle - before, 360)  # so that it can wind past a turn

    for param in params:
        value = values[param.name]
        if param.type == "point":
            add(param, "point", space.place(value), lambda place, _: space.point(place))
        elif param.type == "angle":
            reach = _ARM + 24 * sum(handle.kind == "angle" for handle in found)
            arm = cmath.rect(reach, math.radians(value) + cmath.phase(space.turn))
            add(param, "angle", pivot + arm, turned)
        elif param.handle == "radius":
            unit = space.size.imag * abs(space.turn)
            place = pivot + cmath.rect(value * unit, -math.pi / 4)
            add(param, "radius", place, lambda place, _, unit=unit: abs(place - pivot) / unit)
        elif owner is layer and param.name == "scale":
            for corner in layer_corners(project, layer, time, rect):
                add(param, "corner", corner, lambda at, _: abs(at - pivot) / abs(placed.size / 2))
    return sorted(found, key=lambda handle: handle.kind != "point")
