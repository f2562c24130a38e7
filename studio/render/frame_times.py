"""Measured frame times, for the notes of lessons."""

import re
from time import perf_counter

from msgspec.structs import replace

from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame

_MARKER = re.compile(r"\{time:([^{}]+)\}")
_SIZE, _ROUNDS, _MOST_LAYERS = (1920, 1080), 9, 4


def frame_times(project: Project, layers: list[Layer]) -> list[float]:
    """The least seconds for a 1080p frame of each layer alone, taken in turns."""
    alone = [
        replace(project, background="#00000000", layers=(replace(layer, values={}, visible=True),))
        for layer in layers
    ]
    best = [float("inf")] * len(layers)
    with headless_renderer() as renderer:
        for _ in range(_ROUNDS):
            for index, (layer, one) in enumerate(zip(layers, alone, strict=True)):
                plan = plan_frame(one, layer.start + layer.duration / 2, _SIZE)
                renderer.forget_frame()
                start = perf_counter()
                renderer.pixels(plan, _SIZE)
                best[index] = min(best[index], perf_counter() - start)
    return best


def with_frame_times(project: Project) -> str:
    """The project's notes, with each {time:LAYER} replaced by that layer's frame time."""
    names = _MARKER.findall(project.notes)
    layers = [layer for layer in project.layers if layer.name in names][:_MOST_LAYERS]
    try:
        seconds = frame_times(project, layers) if layers else []
    except StudioError:
        return project.notes
    found = {layer.name: f"{1000 * s:.1f} ms" for layer, s in zip(layers, seconds, strict=True)}
    return _MARKER.sub(lambda marker: found.get(marker[1], marker[0]), project.notes)
