"""Keeping layers where they are on the canvas, through edits that change what carries them."""

import math
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from studio.animation.values import Driven, Value, constants_of
from studio.document import edits
from studio.document.edits import keyframes
from studio.document.layer import Layer
from studio.document.project import Project
from studio.document.transform import TRANSFORM, Transforms, local_matrix
from studio.foundation.geometry import Affine, Point, fractions_in, frame_box, point_in

_SAME = 1e-5  # values are rounded to a millionth


def alike(first: Affine, second: Affine) -> bool:
    return all(abs(a - b) < _SAME for a, b in zip(first, second, strict=True))


def kept_in_place(before: Project, after: Project, time: float) -> Project:
    """`after`, with each layer put back where it was at `time`."""
    old = Transforms(before, time)
    kept = (layer for layer in before.tree.layers if layer.id in after.tree)
    return put_in_places(after, {layer.id: old.outer(layer) for layer in kept}, time)


def put_in_places(project: Project, places: Mapping[str, Affine], time: float) -> Project:
    """Make layers lie as if these matrices carried them at `time`, parents before children."""
    tree = project.tree

    def depth(layer: Layer) -> int:
        if layer.id not in depths:
            above = (tree.group_of(layer), tree.layer(layer.parent) if layer.parent else None)
            depths[layer.id] = 1 + max((depth(one) for one in above if one), default=0)
        return depths[layer.id]

    depths: dict[str, int] = {}
    new = Transforms(project, time)
    for layer_id in [layer.id for layer in sorted(tree.layers, key=depth) if layer.id in places]:
        layer, was = project.tree.layer(layer_id), places[layer_id]
        carrier = new.carrier(layer)
        if not (carrier.is_flat or was.is_flat or alike(new.outer(layer), was)):
            project = edits.with_layer(project, _moved_by(project, layer, carrier.inverse() @ was))
            new = Transforms(project, time)
    return project


def _moved_by(project: Project, layer: Layer, matrix: Affine) -> Layer:
    """The layer with a matrix in its values and keys, or where that is inexact, as its offset."""
    fixed = replace(layer, offset=(*matrix,))
    across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    is_skewed = abs(across - down) + abs(matrix.a * matrix.c + matrix.b * matrix.d) > 1e-9
    if is_skewed or any(isinstance(layer.values.get(name), Driven) for name in TRANSFORM):
        return fixed
    frame, params = frame_box(project.size), project.effect(layer.effect).params
    mirrored, turn = matrix.determinant < 0, math.degrees(math.atan2(matrix.b, matrix.a))
    changes = {
        "position": lambda at: fractions_in(frame, matrix(point_in(frame, at))),
        "scale": lambda scale: (scale[0] * across, scale[1] * across),
        "rotation": lambda angle: turn + (-angle if mirrored else angle),
        "flip_y": lambda flipped: flipped != mirrored,
    }
    values: dict[str, Value] = dict(layer.values)
    for name, change in changes.items():
        param = params[name]
        value = edits.mapped(values.pop(name, param.default), change)
        try:
            for constant in constants_of(value):
                param.check(constant)
        except ValueError:  # out of its range
            return fixed
        if (value := edits.mapped(value, param.nearest)) != param.default:
            values[name] = value
    return replace(layer, values=values, offset=None)


def set_anchor(project: Project, layer_id: str, anchor: Point, time: float) -> Project:
    """Move the anchor, and the position with it, so that the layer stays put at `time`."""
    layer, frame = project.tree.layer(layer_id), frame_box(project.size)
    params, local = project.effect(layer.effect).params, project.local_time(layer, time)
    x, y = (params["anchor"].clamp(round(part, 4)) for part in anchor)
    values: Any = project.values_at(layer, local)
    across, down = fractions_in(frame, local_matrix(values, frame)(point_in(frame, (x, y))))
    across, down = across - values["position"][0], down - values["position"][1]
    position = edits.mapped(
        layer.values.get("position", values["position"]),
        lambda at: params["position"].nearest((at[0] + across, at[1] + down)),
    )
    kept = None if position == params["position"].default else position
    project = edits.put(project, edits.Address(layer_id, "position"), kept)
    return keyframes.set_value(project, edits.Address(layer_id, "anchor"), (x, y), time)
