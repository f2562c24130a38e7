"""How a layer of footage or sound plays its file: where in it, and how loudly."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from studio.document.layer import Footage, Layer, Sound
from studio.document.project import Project
from studio.foundation.colour import Floats

# Going backwards, the frame that ends at a place shows, and not the one that begins there.
_JUST_BEFORE = 1.3e-3  # seconds; more than containers round their times by


def plays_a_file(layer: Layer) -> bool:
    return isinstance(layer.content, Footage | Sound)


def _value(project: Project, layer: Layer, name: str, layer_time: float) -> Any:
    return project.value_at(layer.content, name, max(layer_time, 0.0))


def played_between(project: Project, layer: Layer, first: float, last: float) -> float:
    """How many seconds of the file pass between two of the layer's times."""
    param = project.effect(layer.content.effect).params["clip_speed"]
    before, after = (project.motion.total(layer.content, param, time) for time in (first, last))
    return after - before


def position(
    project: Project, layer: Layer, layer_time: float, keyed_at: float | None = None
) -> float:
    """The seconds into the file. Reversed, a layer plays the same part of it from its end.

    Keys of the start and of the direction are read at `keyed_at`, where that is another time.
    """
    when, (first, last) = layer_time if keyed_at is None else keyed_at, layer.span_of(layer)
    start: float = _value(project, layer, "clip_start", when)
    if _value(project, layer, "clip_reverse", when):
        return start + played_between(project, layer, layer_time, last)
    return start + played_between(project, layer, first, layer_time)


def frame_position(
    project: Project, layer: Layer, layer_time: float, keyed_at: float | None = None
) -> float:
    """As `position`, for choosing a frame."""
    backwards = _value(project, layer, "clip_reverse", layer_time if keyed_at is None else keyed_at)
    return position(project, layer, layer_time, keyed_at) - (_JUST_BEFORE if backwards else 0.0)


def unused(project: Project, layer: Layer, file_length: float) -> tuple[float, float]:
    """For how long its file could play on before its start, and after its end."""
    first, last = (position(project, layer, time) for time in layer.span_of(layer))
    start, end = project.tree.span(layer)
    if not (speed := abs(last - first) / (end - start)):
        return math.inf, math.inf
    before, after = max(min(first, last), 0), max(file_length - max(first, last), 0)
    return (before / speed, after / speed) if first < last else (after / speed, before / speed)


def own_gain(project: Project, layer: Layer, layer_time: float) -> float:
    """Its volume, and a sound's fades."""
    values: Any = project.values_at(layer.content, max(layer_time, 0.0))
    return float(values["volume"] * faded(layer, values, layer_time))


def faded(layer: Layer, values: Mapping[str, Any], local: float | Floats) -> float | Floats:
    """The gain of a sound's fades, at one of the layer's times or at many.

    Each is a quarter of a sine, so that a fade out and a fade in together keep the same power.
    """
    gain: float | Floats = 1.0
    if isinstance(layer.content, Sound):
        (first, last), (before, after) = layer.span_of(layer), layer.content.outside
        for name, seconds in (
            ("fade_in", local - first + before),
            ("fade_out", last - local + after),
        ):
            if values[name]:
                gain = gain * np.sin(math.pi / 2 * np.clip(seconds / values[name], 0, 1))
    return gain
