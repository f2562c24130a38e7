"""Frames of a project as arrays."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from msgspec.structs import replace
from numpy.typing import NDArray

from studio.media.opening import check_readable, open_media
from studio.model import colour, library
from studio.model.placing import picture_of
from studio.model.project import Layer, Project
from studio.model.values import constants_of
from studio.render import analysis
from studio.render.headless import headless_renderer, held_keys
from studio.render.nodes import Node, Upload, inputs_first
from studio.render.plan import shown_layers
from studio.render.sampling import Sampling, plan_sampled

_AHEAD = 2


def render_frames(
    project: Project, times: Iterable[float], sampling: Sampling | None = None, depth: int = 8
) -> Iterator[NDArray[Any]]:
    """Pictures and clips are read on other threads, a little ahead of the frame being drawn."""
    plans = (plan_sampled(project, time, sampling or Sampling()) for time in times)
    queue: deque[Node] = deque()
    held = held_keys()
    # A file always goes to the same thread, so that a clip's frames are asked for in order.
    lanes: dict[object, int] = {}
    with ThreadPoolExecutor(1) as first, ThreadPoolExecutor(1) as second:
        for plan in chain(plans, [None] * _AHEAD):
            if plan:
                uploads = {n.key: n for n in inputs_first(plan) if isinstance(n, Upload)}
                for key in uploads.keys() - held:
                    lane = lanes.setdefault(uploads[key].origin, len(lanes) % 2)
                    uploads[key].load_on((first, second)[lane])
                held = set(uploads)
                queue.append(plan)
            if queue and (len(queue) > _AHEAD or not plan):
                with headless_renderer() as renderer:
                    pixels = renderer.pixels(queue.popleft(), project.size, depth)
                yield pixels


def loop_seam(project: Project) -> NDArray[Any] | None:
    """The pixels in which the end of a loop differs from its start, if they would show."""
    scale = min(320 / max(project.size), 1)
    small = replace(project, size=tuple(max(round(side * scale), 1) for side in project.size))
    errors = analysis.differences(*render_frames(small, [0, project.duration]))
    return errors > 4 if (errors > 24).mean() > 0.002 else None


def check_inputs(project: Project) -> None:
    """Fail now on a missing file or effect that a later frame would need."""
    for layer in shown_layers(project):
        uses = [use for use in layer.uses if use.enabled]
        for use in uses:
            project.effect(use.effect)
        alone = replace(layer, modifiers=tuple(uses[1:]), transition_in=None, transition_out=None)
        for path in replace(project, layers=(alone,)).files():
            check_readable(path)


def is_opaque(project: Project) -> bool:
    """Whether no frame can have transparency. In doubt it says no."""
    layers = shown_layers(project)
    transitions = (use for layer in layers for use in (layer.transition_in, layer.transition_out))
    if not all(library.is_bundled(use.effect) for use in transitions if use):
        return False
    if colour.channels(project.background)[3] == 255:
        return True
    if any(a.id in project.replacements() for a in layers if a.modifiers or not fills_frame(a)):
        return False
    covered = 0.0
    for layer in sorted(filter(fills_frame, layers), key=lambda layer: layer.start):
        start = layer.start + (layer.transition_in.duration if layer.transition_in else 0)
        if start <= covered + 1e-9 and not layer.modifiers:
            leaving = layer.transition_out.duration if layer.transition_out else 0
            # It also fades away under a later entrance, unless that one fills the frame too.
            gaps = (a for a in layers if a.transition_in and (a.modifiers or not fills_frame(a)))
            if layer.end < project.duration - 1e-4 and any(
                a.start < layer.end < a.end for a in gaps
            ):
                return False
            covered = max(covered, layer.end - leaving)
    return covered >= project.duration - 1e-9


def fills_frame(layer: Layer) -> bool:
    """Whether a layer is a picture or a clip that, modifiers aside, hides all below it."""
    scales: Any = constants_of(layer.values.get("scale", 1.0))
    path = picture_of(layer)
    return (
        path is not None
        and set(layer.values) <= {"scale"}
        and min(scales) >= 1
        and layer.content.values.get("fit", "cover") in ("cover", "stretch")
        and open_media(path).opaque
    )
