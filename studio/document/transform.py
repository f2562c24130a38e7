"""A layer's transform as a matrix. Everything that needs to know where a layer is asks here."""

import math
from collections.abc import Mapping
from typing import Any

from studio.animation.values import constants_of, is_animated
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.geometry import IDENTITY, Affine, Box, cos_and_sin, frame_box, point_in

TRANSFORM = ("position", "anchor", "scale", "rotation", "flip_x", "flip_y")
PLACING = (*TRANSFORM, "pin", "fit_width")  # the values that change nothing but where it lies
_OVERSHOOT = 1.5  # by which an easing may pass its keys before that counts


def has_transform(layer: Layer) -> bool:
    return not layer.values.keys().isdisjoint(TRANSFORM)


def has_keyed_transform(layer: Layer) -> bool:
    return any(name in TRANSFORM and is_animated(value) for name, value in layer.values.items())


def local_matrix(values: Mapping[str, Any], frame: Box) -> Affine:
    """Flips, scales and turns a layer about its anchor, and puts the anchor at its position."""
    across, down = values["scale"]
    across, down = -across if values["flip_x"] else across, -down if values["flip_y"] else down
    cos, sin = cos_and_sin(values["rotation"])
    a, b, c, d = cos * across, sin * across, -sin * down, cos * down
    (x, y), (u, v) = point_in(frame, values["position"]), point_in(frame, values["anchor"])
    return Affine(a, b, c, d, x - (a * u + c * v), y - (b * u + d * v))


def _stretch(matrix: Affine) -> float:
    return max(math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d))


class Transforms:
    """The matrices of a project's layers at one time. Each takes a space to frame space."""

    def __init__(self, project: Project, time: float, frame: Box | None = None) -> None:
        self._project, self._time, self._frame = project, time, frame or frame_box(project.size)
        self._world: dict[str, Affine] = {}
        self._motion: dict[str, tuple[bool, float]] = {}

    def world(self, layer: Layer | None) -> Affine:
        """The matrix of a layer's own space, in which its content, masks and modifiers lie."""
        if layer is None:
            return IDENTITY
        if layer.id not in self._world:
            matrix = self.outer(layer)
            if has_transform(layer):
                time = self._project.local_time(layer, self._time)
                own = local_matrix(self._project.values_at(layer, time), self._frame)
                matrix = own if matrix is IDENTITY else matrix @ own
            self._world[layer.id] = matrix
        return self._world[layer.id]

    def place(self, layer: Layer, matrix: Affine) -> None:
        """Give a layer another matrix than its own, as a repeater does to each copy."""
        self._world[layer.id] = matrix

    def outer(self, layer: Layer) -> Affine:
        """The matrix of the space that a layer's position is in: its group's and parent's."""
        carrier = self.carrier(layer)
        return carrier @ Affine(*layer.offset) if layer.offset else carrier

    def carrier(self, layer: Layer) -> Affine:
        """The same, without the layer's fixed offset."""
        tree = self._project.tree
        group = self.world(tree.group_of(layer))
        if layer.parent is None:
            return group
        parent = tree.layer(layer.parent)
        # A group that holds them both must move the child once, and not twice.
        above_parent = {parent.id, *(one.id for one in tree.groups_of(parent))}
        shared = self.world(next((g for g in tree.groups_of(layer) if g.id in above_parent), None))
        return shared if shared.is_flat else group @ shared.inverse() @ self.world(parent)

    def motion(self, layer: Layer | None) -> tuple[bool, float]:
        """Whether its place is keyed, by itself or by what carries it, and its largest scale."""
        if layer is None:
            return False, 1.0
        if layer.id not in self._motion:
            tree = self._project.tree
            group_moves, group_scale = self.motion(tree.group_of(layer))
            moves, scale = (
                self.motion(tree.layer(layer.parent)) if layer.parent else (False, group_scale)
            )
            if layer.offset:
                scale *= _stretch(Affine(*layer.offset))
            if "scale" in layer.values:
                scales: Any = constants_of(layer.values["scale"])
                scale *= max(map(max, scales))
            peak = max(scale, _stretch(self.world(layer)) / _OVERSHOOT)
            self._motion[layer.id] = has_keyed_transform(layer) or moves or group_moves, peak
        return self._motion[layer.id]
