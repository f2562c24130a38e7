"""Rewriting layers' values for a frame of another shape, so that each makes one exact move.

Points are fractions of the frame, and pictures and fills take their size from it, so a new shape
alone would pull a design apart.
"""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from studio.animation.values import Driven, Value
from studio.document import edits
from studio.document.edits.layers import SomeOwner
from studio.document.layer import Group, Layer, Mask, Owner, Repeater, Transition
from studio.document.project import Project
from studio.foundation.geometry import IDENTITY, Affine, Box, fractions_in, frame_box, point_in
from studio.library.parameters import Param


def tidied(number: float) -> float:
    """Rounded only where that mends an error of arithmetic, so that a way back is exact."""
    return round(number, 6) if abs(round(number, 6) - number) < 1e-9 else number


def _changed(param: Param, value: Value, change: Callable[[Any], Any]) -> Value:
    """A value put through a change that scales it and adds to it, with its driver's amount."""

    def in_range(constant: Any) -> Any:
        new = change(constant)
        if isinstance(new, tuple):
            return tuple(param.clamp(tidied(part)) for part in new)
        return param.clamp(tidied(new))

    changed = edits.mapped(value, in_range)
    if not isinstance(changed, Driven):
        return changed
    amount: Any = changed.amount
    if not isinstance(param.default, tuple):
        return replace(changed, amount=tidied(change(amount) - change(0.0)))
    ends = change(amount if isinstance(amount, tuple) else (amount, amount)), change((0.0, 0.0))
    return replace(changed, amount=tuple(tidied(a - b) for a, b in zip(*ends, strict=True)))


class Respacing:
    """Matrices here only scale and shift. Each takes a space of the old frame to the new one's."""

    def __init__(self, project: Project, new: Box, spaces: Mapping[str, Affine]) -> None:
        """`spaces` has the change of each moved layer's own space, by its id."""
        self._project, self._spaces = project, spaces
        self._old, self._new = frame_box(project.size), new

    def moved(self, layer: Layer, move: Affine, group_space: Affine | None) -> Layer:
        """A layer, but not its children. `group_space` is None if its group stays as it is."""
        own = self._spaces[layer.id]
        carrier = self._spaces.get(layer.parent, move) if layer.parent else move

        def change(owner: Owner) -> Owner:
            if isinstance(owner, Transition):  # which lies in the group's space
                return self._with(owner, self._measures(owner, group_space) if group_space else {})
            if isinstance(owner, Repeater):  # which lies where the layer's position does
                return self._with(owner, self._measures(owner, carrier))
            if isinstance(owner, Layer):
                return self._with(owner, self._transform(owner, own, carrier))
            stays = (
                owner.id == layer.content.id and own != IDENTITY and not isinstance(owner, Group)
            )
            return owner if stays else self._with(owner, self._measures(owner, own))

        changed = edits.with_owners(layer, change)
        if layer.offset:
            return replace(
                changed, offset=(*(carrier @ Affine(*layer.offset) @ carrier.inverse()),)
            )
        return changed

    def remasked(self, layer: Layer) -> Layer:
        """A backdrop, whose holes and whose modifiers' masks stay on what they cover of it."""
        own = self._spaces[layer.id]

        def change(owner: Owner) -> Owner:
            if isinstance(owner, Mask) and (owner not in layer.masks or owner.values.get("invert")):
                return self._with(owner, self._measures(owner, own))
            return owner

        return edits.with_owners(layer, change)

    def _point(self, matrix: Affine) -> Callable[[Any], Any]:
        return lambda at: fractions_in(self._new, matrix(point_in(self._old, at)))

    def _transform(self, layer: Layer, own: Affine, carrier: Affine) -> dict[str, Any]:
        return {
            "position": self._point(carrier),
            "anchor": self._point(own),
            "scale": lambda scale: (scale[0] * carrier.a / own.a, scale[1] * carrier.d / own.d),
        }

    def _measures(self, owner: Owner, matrix: Affine) -> dict[str, Any]:
        """The changes of an owner's points and lengths."""
        if not self._project.knows(owner.effect):
            return {}
        changes: dict[str, Any] = {}
        for param in self._project.effect(owner.effect).params.values():
            if param.type == "point":
                changes[param.name] = self._point(matrix)
            elif param.unit == "height" and param.type == "float":
                factor = matrix.a if param.handle == "width" else matrix.d
                changes[param.name] = factor.__mul__
        return changes

    def recropped(self, layer: Layer) -> Layer:
        """For a layer whose crop is measured against the frame."""
        old, new, own = self._old, self._new, self._spaces[layer.id]

        def side(index: int) -> Callable[[float], float]:
            scale, shift = (own.d, own.y) if index % 2 else (own.a, own.x)

            def change(share: float) -> float:
                at = scale * (old[index] + share * (old[index - 2] - old[index])) + shift
                return (at - new[index]) / (new[index - 2] - new[index]) if share else 0.0

            return change

        names = [f"crop_{name}" for name in Box._fields]
        return self._with(layer, {n: side(i) for i, n in enumerate(names) if n in layer.values})

    def _with(self, owner: SomeOwner, changes: Mapping[str, Any]) -> SomeOwner:
        values = dict(owner.values)
        for name, change in changes.items():
            param = self._project.effect(owner.effect).params[name]
            old = values.get(name, param.default)
            if (new := _changed(param, old, change)) != old:
                values[name] = new
                if new == param.default:
                    del values[name]
        return replace(owner, values=values)
