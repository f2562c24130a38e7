"""Frames of a project as arrays."""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from studio.media import pictures
from studio.model import colour, library
from studio.model.project import Layer, Project
from studio.model.values import File
from studio.render.headless import headless_renderer
from studio.render.plan import plan_frame, shown_layers
from studio.render.renderer import Pixels


def render_frames(project: Project, times: Iterable[float]) -> Iterator[Pixels]:
    for time in times:
        plan = plan_frame(project, time, project.size)
        with headless_renderer() as renderer:
            pixels = renderer.pixels(plan, project.size)
        yield pixels


def check_inputs(project: Project) -> None:
    """Fail now on a missing picture or effect that a later frame would need."""
    for layer in shown_layers(project):
        uses = [use for use in layer.uses if use.enabled]
        for use in uses:
            project.effect(use.effect)
        alone = replace(layer, modifiers=tuple(uses[1:]), transition_in=None, transition_out=None)
        for path in replace(project, layers=(alone,)).files():
            pictures.facts(pictures.Picture.at(path))


def on_black(project: Project) -> Project:
    """For formats with no transparency."""
    rgb = colour.to_srgb(colour.premultiplied(project.background)[:3])
    return replace(project, background="#" + bytes(round(v * 255) for v in rgb).hex())


def is_opaque(project: Project) -> bool:
    """Whether no frame can have transparency. In doubt it says no."""
    layers = shown_layers(project)
    if not all(library.is_bundled(use.effect) for layer in layers for use in layer.uses):
        return False
    if colour.channels(project.background)[3] == 255:
        return True
    covered = 0.0
    for layer in sorted(filter(_fills_frame, layers), key=lambda layer: layer.start):
        start = layer.start + (layer.transition_in.duration if layer.transition_in else 0)
        if start <= covered:
            leaving = layer.transition_out.duration if layer.transition_out else 0
            covered = max(covered, layer.end - leaving)
    return covered >= project.duration


def _fills_frame(layer: Layer) -> bool:
    file = layer.content.values.get("file")
    return (
        layer.content.effect == "picture"
        and isinstance(file, File)
        and not (layer.values or layer.modifiers)
        and layer.content.values.get("fit", "cover") in ("cover", "stretch")
        and pictures.facts(pictures.Picture.at(file.path)).opaque
    )
