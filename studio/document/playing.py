"""When a sound layer or a clip plays, and what of its file it plays then."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from msgspec.structs import replace

from studio.animation.values import SAME_TIME, File, base_of, is_animated
from studio.document import clip_time
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.colour import Floats

_TIMING = ("clip_start", "clip_speed", "clip_reverse")
_NODES_A_SECOND, _MOST_NODES = 50, 2000


def sound_layers(project: Project) -> list[Layer]:
    """Those that are switched on, in groups that are too."""
    tree = project.tree
    return [
        layer
        for layer in tree.layers
        if layer.is_sound
        and all(one.visible and one.content.enabled for one in (layer, *tree.groups_of(layer)))
    ]


def is_in_time(project: Project, layer: Layer, time: float) -> bool:
    for one in (layer, *project.tree.groups_of(layer)):
        start, end = project.tree.span(one)
        if not start <= time + project.lap(one, time) <= end + SAME_TIME:
            return False
    return True


def stretches(project: Project, layer: Layer) -> list[tuple[float, float]]:
    """When a layer plays, as its groups cut it. In a loop, a part may come round at the start."""
    laps = (0, project.duration, -project.duration) if project.loop else (0,)
    spans = map(project.tree.span, (layer, *project.tree.groups_of(layer)))
    edges = sorted({edge + lap for span in spans for edge in span for lap in laps})
    return [(a, b) for a, b in pairwise(edges) if is_in_time(project, layer, (a + b) / 2)]


class Passage(NamedTuple):
    """A stretch of a layer, and the places in its file that it passes in straight lines."""

    layer: Layer
    file: File
    values: Mapping[str, Any]  # at its start
    times: Floats  # the project's
    local: Floats  # the layer's
    positions: Floats  # the file's


def passages(project: Project, layer: Layer) -> Iterator[Passage]:
    """What a layer plays within the project. Its own drivers are left out: they may follow this."""
    bases = {name: base_of(value) for name, value in layer.content.values.items()}
    steady = replace(layer, content=replace(layer.content, values=bases))
    is_keyed = any(is_animated(bases.get(name)) for name in _TIMING)
    for start, end in stretches(project, layer):
        start, end = max(start, 0), min(end, project.duration)
        if start >= end:
            continue
        count = min(int((end - start) * _NODES_A_SECOND), _MOST_NODES) if is_keyed else 0
        times = np.linspace(start, end, count + 2)
        zero, speed = project.tree.clock(layer)
        local = (times + project.lap(layer, (start + end) / 2) - zero) * speed
        values = project.values_at(steady.content, float(local[0]))
        if isinstance(file := values["file"], File):
            positions = [clip_time.position(project, steady, time) for time in local.tolist()]
            yield Passage(layer, file, values, times, local, np.array(positions))
