"""Commands that make shapes of layers, draw them on, morph them and combine them."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from studio import library
from studio.animation.values import Value
from studio.document import edits, presets
from studio.document.edits import Address, applying, timing
from studio.document.layer import Generator, Group, Layer, Text
from studio.document.project import Project
from studio.document.shapes import MORPH, OUTLINE, morphs_from
from studio.foundation.errors import StudioError
from studio.foundation.geometry import frame_box
from studio.scene import Evaluator
from studio.scene.letters import moves_letters
from studio.scene.shapes import outlines
from studio.scene.shapes.combining import whole_shape_of
from studio.ui.actions import structure
from studio.ui.state.editor import Editor
from studio.ui.widgets.questions import confirm
from studio.ui.widgets.waiting import when_ready

MELT = 0.06  # frame heights, for shapes that are first melted


def _outline_values(project: Project, layer: Layer, time: float) -> dict[str, Value]:
    if isinstance(layer.content, Text):
        defaults = project.effect(Text.effect).defaults
        return outlines.values_for_text({**defaults, **layer.content.values})
    if not (layer.file and outlines.is_drawing(layer.file)):
        raise StudioError(f"{layer.name} has no outline. Select a text or an SVG.")
    page = Evaluator(project, time).resolve(layer).content_bounds
    return outlines.values_for_drawing(layer.file, page, frame_box(project.size))


def _as_outline(project: Project, layer: Layer, time: float) -> Project:
    effect = library.bundled(OUTLINE)
    given = when_ready(partial(_outline_values, project, layer, time))
    values = {n: effect.params[n].check_value(effect.params[n].nearest(given[n])) for n in given}
    unlike = {name: value for name, value in values.items() if value != effect.defaults[name]}
    content = Generator(OUTLINE, unlike, layer.content.enabled, layer.content.id)
    return edits.with_layer(project, replace(layer, content=content))


def _lost_as_a_shape(layer: Layer) -> list[str]:
    parts = {
        "box": layer.content.values.get("box"),
        "moving letters": any(moves_letters(layer, one) for one in layer.transitions),
    }
    return [name for name, has in parts.items() if has]


def turn_into_shapes(editor: Editor, parent: QWidget) -> None:
    layers = editor.layers
    for layer in layers:
        if lost := _lost_as_a_shape(layer):
            text = f"As a shape, {layer.name} cannot keep its {' or its '.join(lost)}."
            if not confirm(parent, "Turn into a shape", text, "Turn it"):
                return

    def turn(project: Project) -> Project:
        for layer in layers:
            project = _as_outline(project, project.tree.layer(layer.id), editor.time)
        return project

    if layers and editor.attempt("Turn into a shape", turn):
        editor.select(layers[-1].content.id)


def _is_shape(project: Project, layer: Layer, time: float) -> bool:
    def look() -> bool:
        resolved = Evaluator(project, time).resolve(layer)
        return whole_shape_of(resolved, frame_box(project.size)) is not None

    return when_ready(look)


def morph_from_below(editor: Editor) -> None:
    """A layer that starts no later than the one below is first cut to start at the playhead."""
    if not (layer := editor.layer):
        return

    def morph(project: Project) -> Project:
        preset = presets.as_preset(library.bundled(MORPH))
        trial = applying.apply(project, preset, layer.id)[0]
        below = morphs_from(trial.tree, trial.tree.layer(layer.id))
        if not (below and all(_is_shape(project, one, editor.time) for one in (layer, below))):
            raise StudioError("A morph needs two shapes, texts or SVGs, one just above the other.")
        (start, end), arrival = project.tree.span(layer), project.tree.span(below)[0]
        if start <= arrival:
            arrived = project.tree.span(below, below.transition_in)[1] if below.transition_in else 0
            start = min(max(editor.time, arrived, start), end - library.bundled(MORPH).duration / 2)
            project = timing.trim(project, layer.id, max(start, arrival), end)
        project = edits.update(project, layer.id, transition_in=None)
        return applying.apply(project, preset, layer.id)[0]

    if editor.attempt("Morph", morph):
        morphed = editor.project.tree.layer(layer.id)
        assert morphed.transition_in
        editor.select(morphed.transition_in.id)
        editor.playback.seek(sum(editor.project.tree.span(morphed, morphed.transition_in)) / 2)


def combine(editor: Editor, label: str, values: Mapping[str, Value]) -> None:
    """Group the selected shapes, unless they are a group, and set how it combines them."""
    layers = editor.layers
    is_grouped = len(layers) == 1 and isinstance(layers[0].content, Group)
    group_id = ""

    def gather(project: Project) -> Project:
        nonlocal group_id
        if not is_grouped:
            if other := next((a for a in layers if not _is_shape(project, a, editor.time)), None):
                raise StudioError(f"{other.name} is no shape. Select shapes, texts or SVGs.")
            project, group = structure.grouped(project, layers, editor.time)
        group_id = (layers[0] if is_grouped else group).content.id
        for name, value in values.items():
            project = edits.put(project, Address(group_id, name), value)
        return project

    if layers and editor.attempt(label, gather):
        editor.select(group_id)
