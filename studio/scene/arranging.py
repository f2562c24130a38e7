"""Where a repeater puts each copy of its layer, and what time each copy shows."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from studio.animation.values import SAME_TIME, is_animated
from studio.document.layer import Layer, Owner, Text
from studio.document.project import Project
from studio.foundation import matrices
from studio.foundation.colour import Floats
from studio.foundation.geometry import Box
from studio.scene.stagger import turns

_TOP = -90  # degrees


class Arrangement(NamedTuple):
    """The arrays have a row for each copy."""

    times: Floats  # in the layer's own time
    matrices: Floats  # from the copy's own space to that in which the layer's position lies
    pivots: Floats  # the middle of each, there
    opacities: Floats
    columns: int


def grid_of(values: Mapping[str, Any]) -> tuple[int, int]:
    """A repeater's columns and rows."""
    if values["layout"] == "grid":
        return int(values["columns"]), int(values["rows"])
    return int(values["count"]), 1


def levels_at(project: Project, owner: Owner, name: str, times: Floats) -> Floats:
    """A number or a point at many times, in rows."""
    param = project.effect(owner.effect).params[name]
    if is_animated(value := owner.values.get(name, param.default)):
        return project.motion.levels(owner, param, times)
    return np.tile(np.array(value, float), (len(times), 1))


def _times(project: Project, layer: Layer, time: float, delays: Floats) -> Floats:
    """A copy waits at the layer's start, or comes round if the layer fills a seamless loop."""
    times, loop = time - delays, project.duration * project.tree.clock(layer).speed
    if project.loop and project.wraps and layer.whole_duration > loop - SAME_TIME:
        return np.asarray(np.where(times < 0, times % loop, times))
    return np.asarray(np.maximum(times, 0))


def _pattern(values: Mapping[str, Any]) -> tuple[Floats, Floats]:
    """Each copy's place from the middle of all, and how many degrees it faces round."""
    columns, rows = grid_of(values)
    down, across = np.indices((rows, columns), float).reshape(2, -1)
    if values["layout"] == "ring":
        # The last copy reaches the end of the arc, until that would crowd the first.
        step = min(abs(values["arc"]) / max(columns - 1, 1), 360 / columns)
        facing = values["angle"] + across * np.copysign(step, values["arc"])
        places = values["radius"] * np.exp(1j * np.radians(facing + _TOP))
    else:
        facing = np.full(len(across), values["angle"])
        places = values["spacing"] * (across - across.mean())
        places = places + 1j * values["row_spacing"] * (down - down.mean())
        places *= np.exp(1j * np.radians(facing))
    return np.column_stack([places.real, places.imag]), facing * (not values["upright"])


def _own_middle(project: Project, layer: Layer) -> tuple[Owner, str]:
    """The point that a copy turns about: the place of a shape or a text, or else the anchor."""
    content = layer.content
    params = project.effect(content.effect).params if project.knows(content.effect) else {}
    name = "anchor" if isinstance(content, Text) else "center"
    return (content, name) if name in params and params[name].type == "point" else (layer, "anchor")


def arranged(
    project: Project, layer: Layer, values: Mapping[str, Any], time: float, frame: Box
) -> Arrangement:
    """`values` are the repeater's, and `time` is the layer's own."""
    columns, rows = grid_of(values)
    times = _times(project, layer, time, values["stagger"] * turns(columns, rows, values["order"]))

    def numbers(name: str) -> Floats:
        return levels_at(project, layer, name, times)

    def points(owner: Owner, name: str) -> Floats:
        return (levels_at(project, owner, name, times) - 0.5) * (frame.width, frame.height)

    now = project.values_at(layer, time)
    scales = numbers("scale") * [-1 if now[flip] else 1 for flip in ("flip_x", "flip_y")]
    position, anchor = points(layer, "position"), points(layer, "anchor")
    own = matrices.placings(position, numbers("rotation")[:, 0], scales, anchor)
    middles = matrices.applied(own, points(*_own_middle(project, layer)))
    offsets, facing = _pattern(values)
    along = np.linspace(0, 1, len(times))
    sizes = 1 + (values["last_scale"] - 1) * along[:, None]
    placed = matrices.placings(
        middles + offsets, facing + values["last_turn"] * along, sizes, middles
    )
    opacities = numbers("opacity")[:, 0] * (1 + (values["last_opacity"] - 1) * along)
    return Arrangement(times, placed @ own, middles + offsets, opacities, columns)
