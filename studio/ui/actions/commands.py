"""Things that the user does to the document, from a menu, a key or a drop."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtWidgets import QInputDialog, QMenu, QWidget

from studio import library
from studio.animation.values import File
from studio.document import edits, presets, storylines
from studio.document.edits import (
    applying,
    footage,
    keyframes,
    linking,
    naming,
    storyline,
    timing,
    transitions,
)
from studio.document.layer import Layer, Mask, Matte, Modifier, Text, Transition
from studio.document.presets import Preset
from studio.document.project import Project
from studio.export import collecting
from studio.foundation.errors import StudioError
from studio.foundation.paths import SAMPLES
from studio.library.listing import listings
from studio.library.parts import Role
from studio.media.opening import check_readable
from studio.render.metal_defaults import with_metal_defaults
from studio.ui.actions import graphics, media_import, repeating, structure
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import menu_item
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
    editor.attempt("Vary transitions", lambda project: transitions.varied(project, random.Random()))


def fill_effects(menu: QMenu, editor: Editor, role: Role, leaving: bool = False) -> None:
    """A submenu for each family."""

    def add(effect_id: str) -> None:
        add_preset(editor, presets.as_preset(library.bundled(effect_id)), None, leaving)

    fitting = (effect for effect in listings() if effect.role == role)
    for family, effects in groupby(fitting, lambda effect: effect.family):
        submenu = menu.addMenu(library.FAMILIES[family])
        for effect in effects:
            menu_item(submenu, effect.title, partial(add, effect.id))


def fill_add_menu(menu: QMenu, editor: Editor, parent: QWidget) -> None:
    def pick() -> None:
        media_import.add(
            editor,
            media_import.ask_for_files(parent, "Add pictures, clips or sound", several=True),
            parent,
        )

    def pick_sound() -> None:
        paths = media_import.ask_for_files(parent, "Add sound", True, media_import.SOUNDS)
        media_import.add(editor, paths, parent)

    menu_item(menu, "Pictures or clips…", pick)
    menu_item(menu, "Sound…", pick_sound)
    menu_item(menu, "Image sequence…", partial(media_import.add_sequence, editor, parent))
    for name in ("text", "color", "adjustment"):
        preset = presets.as_preset(library.bundled(name))
        menu_item(menu, preset.title, partial(add_preset, editor, preset))
    graphics.fill_graphics(menu, editor)
    fill_effects(menu, editor, "generator")
    menu.addSeparator()
    fill_layer_effects(menu, editor)


def fill_layer_effects(menu: QMenu, editor: Editor) -> None:
    kinds: list[tuple[str, Role, bool]] = [
        ("Modifier", "filter", False),
        ("Transition in", "transition", False),
        ("Transition out", "transition", True),
    ]
    for title, role, leaving in kinds:
        submenu = menu.addMenu(title)
        submenu.setEnabled(bool(editor.layer and not editor.layer.is_sound))
        fill_effects(submenu, editor, role, leaving)
    if (layer := editor.layer) and not layer.is_sound:
        repeating.fill_layouts(menu.addMenu("Repeat"), editor)
        menu.addSeparator()
        structure.fill_limits(menu, editor, layer.id)


def duplicate_layer(editor: Editor) -> None:
    layers, before = editor.layers, editor.committed.tree
    if layers and editor.attempt("Duplicate", lambda project: storyline.duplicate(project, layers)):
        added = [layer for layer in editor.project.tree.layers if layer.id not in before]
        copies = linking.outermost(editor.project, added)
        editor.select_layer(copies[-1], copies)


def rename_layer(editor: Editor, parent: QWidget) -> None:
    if layer := editor.layer:
        name, accepted = QInputDialog.getText(parent, "Rename layer", "Name", text=layer.name)
        if accepted:
            editor.commit("Rename layer", naming.rename(editor.committed, layer.id, name))


def toggle_layer(editor: Editor, field: str, layers: Sequence[Layer] = ()) -> None:
    """Switch `visible`, `solo` or `locked` on layers, all alike: by default the selected ones."""
    layers, project = layers or editor.layers, editor.committed
    states = [getattr(layer, field) for layer in layers]
    on = not (all(states) if field == "locked" else any(states))
    for layer in layers:
        project = edits.update(project, layer.id, **{field: on})
    editor.commit({"solo": "Solo", "locked": "Lock or unlock"}.get(field, "Show or hide"), project)


def move_modifier(editor: Editor, owner_id: str, places: int) -> None:
    layer, _ = edits.find(editor.committed, owner_id)
    index = [use.id for use in layer.modifiers].index(owner_id)
    editor.commit("Reorder", edits.reorder(editor.committed, owner_id, index + places))


def restack(editor: Editor, places: int) -> None:
    ids = {layer.id for layer in editor.layers}
    editor.commit("Reorder layers", edits.restack(editor.committed, ids, places))


def delete_layer(editor: Editor) -> None:
    layers = editor.layers
    if locked := next(filter(editor.committed.tree.is_locked, layers), None):
        editor.message.emit(f"{locked.name} is locked. Unlock it first.")
        return
    editor.select(None)  # or a second Delete would take a layer that the user never chose
    editor.attempt("Delete layer", lambda project: storyline.remove(project, layers, editor.time))


def delete(editor: Editor) -> None:
    """The selected keyframes, or without any the selected effect or layers."""
    if editor.keys:
        editor.commit("Delete keyframes", keyframes.delete_keys(editor.committed, editor.keys))
        editor.select(editor.selected, editor.focus or next(iter(editor.keys)))
    elif editor.focus:
        return
    elif part := editor.selected_part:
        remove_part(editor, part.id)
    else:
        delete_layer(editor)


def remove_part(editor: Editor, part_id: str) -> None:
    layer, part = edits.find(editor.committed, part_id)
    editor.select(layer.content.id)
    if isinstance(part, Matte):
        holder = next(one for one in layer.maskable if one.matte is part)
        editor.commit("Remove matte", linking.set_matte(editor.committed, holder.id, None))
    else:
        label = "Remove mask" if isinstance(part, Mask) else "Remove effect"
        without = edits.remove(editor.committed, part_id)
        editor.commit(label, storyline.recentred(editor.committed, without, layer.id))


def nudge(editor: Editor, frames: int) -> None:
    later = frames * editor.project.frame_step
    moved = keyframes.retime_keys(editor.committed, editor.keys, lambda time: time + later)
    editor.commit("Move keyframes", moved, merge="nudge")


def set_range_end(editor: Editor, which: int) -> None:
    ends = list(editor.committed.play_range or (0.0, editor.committed.duration))
    ends[which] = editor.time
    if ends[0] >= ends[1]:
        ends[1 - which] = (editor.committed.duration, 0.0)[which]
    editor.commit("Set loop range", replace(editor.committed, play_range=tuple(ends)))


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
