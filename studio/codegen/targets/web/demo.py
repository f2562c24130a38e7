"""The pictures that the page plays its effect on. They hold only what the design shows."""

import io
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from studio.codegen.design import Design
from studio.codegen.embedding import as_image, data_url, png_of
from studio.document import edits
from studio.document.edits.applying import SAMPLE_PAIR
from studio.document.layer import Adjustment
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.foundation.paths import SAMPLES
from studio.media.opening import open_media
from studio.render.plan.nodes import NOTHING, Node, Upload, covering, uploads_of
from studio.render.plan.planner import plan_frame

_DEMO_SIDE = 960
_SMALL = 640 * 360


@dataclass(frozen=True)
class Embedded:
    url: str
    origin: str  # in words


def _files_in(plan: Node) -> list[Path]:
    return list(dict.fromkeys(p for one in uploads_of(plan) if one.media for p in one.files))


def _embedded(plan: Node, size: Size, origin: str) -> Embedded:
    if isinstance(plan, Upload):
        image = as_image(plan.load())
    else:
        from studio.render.gl.headless import headless_renderer  # GL takes a while to start

        with headless_renderer() as renderer:
            image = Image.fromarray(renderer.pixels(plan, size))
    if names := ", ".join(path.name for path in _files_in(plan)):
        origin = f"{origin} ({names})"
    if size[0] * size[1] <= _SMALL or np.asarray(image)[..., 3].min() < 255:
        return Embedded(data_url(png_of(image)), origin)
    image.convert("RGB").save(buffer := io.BytesIO(), "jpeg", quality=90, subsampling=0)
    return Embedded(data_url(buffer.getvalue(), "jpeg"), origin)


def _transition_ends(design: Design, size: Size) -> dict[str, Embedded]:
    """The frames of the project itself, just before and just after."""
    project, layer = design.project, design.layer
    start, end = project.tree.span(layer, design.transition)
    if design.side == "in" and not project.runs_to_end(layer):
        end = min(end, project.tree.span(layer)[1] - 1e-4)
    found = {}
    for name, instant in (("from", start), ("to", end)):
        time = min(max(instant, 0), project.duration)
        if (plan := plan_frame(project, time, size)).key != NOTHING.key:
            found[name] = _embedded(plan, size, f"the frame at {time:.3g} s")
    return found


def _filter_source(design: Design, size: Size) -> dict[str, Embedded]:
    """The layer without its modifiers when it first shows, still under whatever covers it."""
    project, layer = design.project, design.layer
    bare = edits.update(project, layer.id, modifiers=(), transition_in=None, transition_out=None)
    if not isinstance(layer.content, Adjustment):
        index = edits.index_of(project, [layer, *project.tree.groups_of(layer)][-1])
        bare = replace(bare, layers=bare.layers[index:], background="#00000000")
    start, end = project.tree.span(layer)
    hidden = edits.update(project, layer.id, visible=False)
    for share in (0, 0.1, 0.3, 0.5, 0.7, 0.9):
        time = min(max(start + share * (end - start), 0), project.duration)
        if _key_at(project, time, size) != _key_at(hidden, time, size):
            plan = plan_frame(bare, time, size)
            origin = f"layer '{layer.name}' at {time:.3g} s, without its modifiers"
            return {"source": _embedded(plan, size, origin)}
    return {}


def _key_at(project: Project, time: float, size: Size) -> bytes:
    return plan_frame(project, time, size).key


def demo_pictures(design: Design) -> dict[str, Embedded]:
    """What the page plays the effect on. Samples stand in where the design shows nothing."""
    if design.role == "generator":
        return {}
    scale = min(1, _DEMO_SIDE / max(design.project.size))
    width, height = (max(round(side * scale), 1) for side in design.project.size)
    size = width, height
    try:
        found = (_transition_ends if design.transition else _filter_source)(design, size)
    except StudioError:  # the code does not depend on them
        found = {}
    samples = dict(zip(("from", "to"), SAMPLE_PAIR, strict=True))
    if not design.transition:
        samples = {"source": SAMPLES / design.stages[0].effect.sample}
    return found or {
        name: _embedded(covering(open_media(path), size), size, "a sample")
        for name, path in samples.items()
    }
