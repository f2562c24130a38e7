"""Frames of a project as arrays."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import chain
from typing import Any

from msgspec.structs import replace
from numpy.typing import NDArray

from studio import library
from studio.animation.values import constants_of
from studio.document.edits.footage import picture_of
from studio.document.project import Layer, Project
from studio.export.inputs import Inputs
from studio.foundation import colour
from studio.media.opening import open_media
from studio.render import analysis
from studio.render.gl.headless import headless_renderer, held_keys
from studio.render.plan.nodes import Node, Upload, uploads_of
from studio.render.plan.planner import shown_layers
from studio.render.plan.sampling import Sampling, plan_sampled

_AHEAD = 2


def render_frames(
    project: Project,
    times: Iterable[float],
    sampling: Sampling | None = None,
    depth: int = 8,
    inputs: Inputs | None = None,
) -> Iterator[NDArray[Any]]:
    """Pictures and clips are read on other threads, a little ahead of the frame being drawn.

    Whoever gives `inputs` also closes its playheads.
    """
    plans = (plan_sampled(project, time, sampling or Sampling()) for time in times)
    queue: deque[tuple[Node, list[Upload]]] = deque()
    held = held_keys()
    # A clip always goes to the same thread, so that its frames are asked for in order.
    lanes: dict[object, int] = {}
    with ExitStack() as stack:
        if inputs is None:
            inputs = Inputs()
            stack.callback(inputs.playheads.close)
        threads = [stack.enter_context(ThreadPoolExecutor(1)) for _ in range(2)]
        for plan in chain(plans, [None] * _AHEAD):
            if plan:
                inputs.read_by(uploads := uploads_of(plan))
                for upload in uploads:
                    if upload.key not in held:
                        lane = lanes.setdefault(upload.use or upload.key, len(lanes) % 2)
                        upload.load_on(threads[lane], inputs.playheads)
                held = {upload.key for upload in uploads}
                queue.append((plan, uploads))
            if queue and (len(queue) > _AHEAD or not plan):
                inputs.playheads.keep_only({one.use for _, uploads in queue for one in uploads})
                with headless_renderer() as renderer:
                    pixels = renderer.pixels(queue.popleft()[0], project.size, depth)
                if not queue:
                    inputs.check_unchanged()
                yield pixels


def loop_seam(project: Project) -> NDArray[Any] | None:
    """The pixels in which the end of a loop differs from its start, if they would show."""
    scale = min(320 / max(project.size), 1)
    small = replace(project, size=tuple(max(round(side * scale), 1) for side in project.size))
    errors = analysis.differences(*render_frames(small, [0, project.duration]))
    return errors > 4 if (errors > 24).mean() > 0.002 else None


def is_opaque(project: Project) -> bool:
    """Whether no frame can have transparency. In doubt it says no."""
    layers = shown_layers(project)
    filling = {layer.id for layer in layers if fills_frame(layer)}
    transitions = (use for layer in layers for use in (layer.transition_in, layer.transition_out))
    if not all(library.is_bundled(use.effect) for use in transitions if use):
        return False
    if colour.channels(project.background)[3] == 255:
        return True
    if any(a.id in project.replacements() for a in layers if a.modifiers or a.id not in filling):
        return False
    covered = 0.0
    for layer in sorted((a for a in layers if a.id in filling), key=lambda layer: layer.start):
        start = layer.start + (layer.transition_in.duration if layer.transition_in else 0)
        if start <= covered + 1e-9 and not layer.modifiers:
            leaving = layer.transition_out.duration if layer.transition_out else 0
            # It also fades away under a later entrance, unless that one fills the frame too.
            gaps = (a for a in layers if a.transition_in and (a.modifiers or a.id not in filling))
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
        and open_media(path).is_always_opaque()
    )
