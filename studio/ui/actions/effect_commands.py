"""Commands that try, add, remove and save effects."""

from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace
from PySide6.QtWidgets import QInputDialog, QWidget

from studio.animation.values import File
from studio.document import edits, presets, storylines
from studio.document.edits import (
    applying,
    footage,
    linking,
    storyline,
    timing,
    transitions,
)
from studio.document.layer import Mask, Matte, Modifier, Text, Transition
from studio.document.presets import Preset
from studio.document.project import Project
from studio.export import collecting
from studio.foundation.errors import StudioError
from studio.foundation.paths import SAMPLES
from studio.media.opening import check_readable
from studio.render.metal_defaults import with_metal_defaults
from studio.ui.state.editor import Editor
from studio.ui.widgets.questions import confirm, tell
from studio.ui.widgets.waiting import in_background, when_ready

_CAPTION_SECONDS = 3.0


def try_preset(editor: Editor, preset: Preset) -> None:
    """Show a preset alone, with the user's own pictures and canvas."""
    old, was_clean = editor.committed, editor.history.isClean() and editor.is_untouched
    paths = [path for layer in footage.slots(old) if (path := layer.file)]
    if any(path.parent != SAMPLES for path in paths):
        editor.pictures = [*paths, *(editor.pictures or applying.SAMPLE_PAIR)[len(paths) :]]
    first, second = editor.pictures or (None, None)
    if first and second and first.parent == SAMPLES and applying.role_of(preset) == "filter":
        first = second
    if applying.has_sample_layers(preset):
        first = second = None
    project = applying.project_for(preset, first, second, old.duration)
    canvas = {name: getattr(old, name) for name in ("size", "fps", "background")}
    project = replace(project, **canvas)
    editor.trial = when_ready(lambda: with_metal_defaults(project)) if preset.opening else project
    editor.commit(f"Try {preset.title}", editor.trial)
    if was_clean:
        editor.history.setClean()  # browsing is not work to be asked about
    editor.show_afresh()
    editor.playback.play()
    editor.preset_used.emit(preset.title, True)


def _applied(
    project: Project, preset: Preset, layer_id: str | None, leaving: bool
) -> tuple[Project, str]:
    before = project
    project, new = applying.apply(project, preset, layer_id, leaving)
    project = transitions.with_own_length(before, project, new)
    project = storyline.recentred(before, project, project.tree.layer(new).id)
    if preset.opening:
        project = when_ready(partial(with_metal_defaults, project, new))
    return project, new


def _as_a_caption(editor: Editor, project: Project, new: str) -> Project:
    """Words that are added to a show start at the playhead, and do not last all through it."""
    layer, part = edits.find(project, new)
    if not (isinstance(part, Text) and storylines.main_storyline(project)):
        return project
    start = max(min(editor.time, project.duration - _CAPTION_SECONDS / 3), 0)
    end = min(start + _CAPTION_SECONDS, project.duration)
    return timing.trim(timing.move(project, layer.id, start), layer.id, start, end)


def add_preset(
    editor: Editor, preset: Preset, layer_id: str | None = None, leaving: bool = False
) -> None:
    preset = presets.as_added(preset)
    target, project = layer_id or editor.selected, editor.committed
    main = edits.find(project, target)[0] if target else None
    held = editor.held_with(main) if main and applying.role_of(preset) != "generator" else []
    try:
        for other in held:
            if other.id != (main and main.id):
                project = _applied(project, preset, other.id, leaving)[0]
        project, new = _applied(project, preset, target, leaving)
    except StudioError as error:
        editor.message.emit(str(error))
        return
    editor.commit(f"Add {preset.title}", _as_a_caption(editor, project, new))
    editor.select(new, also=held)
    layer, part = edits.find(project, new)
    if isinstance(part, Transition) and not editor.playback.speed:  # or nothing seems to change
        editor.playback.seek(sum(project.tree.span(layer, part)) / 2)
    editor.message.emit(f"Added {preset.title}.")
    editor.preset_used.emit(preset.title, False)
    if isinstance(part, Text):
        editor.text_wanted.emit()


def use_lut(editor: Editor, path: Path) -> None:
    """Give a .cube file to the LUT that is selected, or else to a new one."""
    try:
        in_background(lambda: check_readable(path))
    except StudioError as error:
        editor.message.emit(str(error))
        return
    project, file = editor.committed, File(path.absolute())
    part = edits.find(project, editor.selected)[1] if editor.selected else None
    if isinstance(part, Modifier) and part.effect == "lut":
        editor.commit("Change LUT", edits.put(project, edits.Address(part.id, "file"), file))
    else:
        add_preset(editor, Preset(path.stem, (Modifier("lut", {"file": file}),)))


def spread_transition(editor: Editor) -> None:
    """Give every layer that has a transition in the selected one's."""
    project, chosen = editor.committed, editor.layer and editor.layer.transition_in
    if not chosen:
        editor.message.emit("Select a layer that has a transition in.")
        return
    preset = Preset(
        "", (Modifier(chosen.effect, chosen.values),), "", chosen.duration, chosen.easing
    )
    for layer in project.tree.layers:
        if layer.transition_in:
            project = applying.apply(project, preset, layer.id)[0]
    editor.commit("Change transitions", project)


def vary_transitions(editor: Editor) -> None:
    editor.attempt("Vary transitions", lambda project: transitions.varied(project, Random()))


def move_modifier(editor: Editor, owner_id: str, places: int) -> None:
    layer, _ = edits.find(editor.committed, owner_id)
    index = [use.id for use in layer.modifiers].index(owner_id)
    editor.commit("Reorder", edits.reorder(editor.committed, owner_id, index + places))


def remove_part(editor: Editor, part_id: str) -> None:
    layer, part = edits.find(editor.committed, part_id)
    editor.select(layer.content.id)
    kind = "matte" if isinstance(part, Matte) else "mask" if isinstance(part, Mask) else "effect"
    without = linking.with_mattes_hidden(editor.committed, edits.remove(editor.committed, part_id))
    editor.commit(f"Remove {kind}", storyline.recentred(editor.committed, without, layer.id))


def save_preset(editor: Editor, parent: QWidget, chain: bool = False) -> None:
    """Save the selected effect, or all of its layer's modifiers, to the library."""
    if not (selection := editor.selection):
        return
    (layer, owner), project = selection, editor.committed
    one = owner if isinstance(owner, Modifier | Transition) else layer.content
    uses = layer.modifiers if chain else (one,)
    if not uses or not all(presets.can_hold(project, use) for use in uses):
        editor.message.emit("This layer has nothing of that kind to save.")
        return
    title, accepted = QInputDialog.getText(parent, "Save as preset", "Name")
    if not (accepted and title.strip()):
        return
    preset = presets.made_of(project, layer, uses, title.strip())
    if presets.preset_path(preset).exists() and not confirm(
        parent, "Replace preset", f"A preset named {preset.title} exists.", "Replace"
    ):
        return
    try:
        in_background(lambda: collecting.save_preset(preset))
    except StudioError as error:
        tell(parent, "Cannot save the preset", str(error)).exec()
    else:
        editor.message.emit(f"Saved {preset.title} in the library, under My presets.")
    editor.presets_changed.emit()
