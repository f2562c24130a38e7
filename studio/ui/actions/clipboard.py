"""Copying and pasting keyframes, effects and layers."""

import json
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from studio.animation.values import Record, bounded
from studio.document import edits, presets, storage, storylines
from studio.document.edits import keyframes, linking, shader_edits, storyline, timing
from studio.document.edits.keyframes import Copied
from studio.document.layer import Layer
from studio.document.presets import Preset
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.shaders.sources import ShaderSource
from studio.ui.actions import layer_commands
from studio.ui.state.editor import Editor

PRESET_MIME = "application/x-smoothstep-preset"
KEYS_MIME = "application/x-smoothstep-keys"
LAYERS_MIME = "application/x-smoothstep-layers"


class _CopiedLayers(Record, frozen=True):
    layers: tuple[Layer, ...]
    shaders: Mapping[str, ShaderSource]
    links: tuple[linking.Link, ...]  # from other layers, for when these are cut and put back
    are_slides: bool = False


def _mime(kind: str, record: object) -> QMimeData:
    data = QMimeData()
    data.setData(kind, json.dumps(storage.to_plain(record)).encode())
    return data


def _record(data: QMimeData, kind: str, form: Any) -> Any:
    return storage.from_plain(json.loads(bytes(data.data(kind).data())), form)


def preset_mime(preset: Preset) -> QMimeData:
    return _mime(PRESET_MIME, preset)


def preset_in(data: QMimeData) -> Preset | None:
    return _record(data, PRESET_MIME, Preset) if data.hasFormat(PRESET_MIME) else None


def copy(editor: Editor, cut: bool = False) -> None:
    """What Delete would remove: the selected keyframes, or else the effect or the layers."""
    project = editor.committed
    if keys := keyframes.copy_keys(project, editor.keys):
        data = _mime(KEYS_MIME, keys)
    elif editor.layer and (part := editor.selected_part):
        if not presets.can_hold(project, part):
            editor.message.emit("That is copied with its layer or its modifier.")
            return
        data = preset_mime(presets.made_of(project, editor.layer, (part,)))
    elif chosen := linking.outermost(project, editor.layers):
        layers = tuple(timing.in_time_of(project, chosen, None))
        parts = [part for layer in with_descendants(layers) for part in layer.effects]
        links = tuple(linking.links_to(project, chosen))
        runs = storylines.runs(project.tree.siblings(chosen[0]))
        slides = {a.id for run in runs if storylines.is_storyline(run) for a in run}
        are_slides = all(layer.id in slides for layer in chosen)
        copied = _CopiedLayers(layers, shader_edits.sources_of(project, parts), links, are_slides)
        data = _mime(LAYERS_MIME, copied)
    else:
        return
    QGuiApplication.clipboard().setMimeData(data)
    if cut:
        layer_commands.delete(editor)


def paste_keys(editor: Editor, data: QMimeData) -> None:
    copied = _record(data, KEYS_MIME, list[Copied])
    project, keys = keyframes.paste_keys(
        editor.committed, copied, editor.time, editor.layer, editor.focus
    )
    editor.commit("Paste keyframes", project)
    if focus := next(iter(keys), None):
        editor.select(focus.owner, focus, keys)
    else:
        editor.message.emit("Select a parameter that can hold these keyframes.")


def paste_layers(editor: Editor, data: QMimeData, at_playhead: bool = False) -> None:
    """Above the selected layer, at the times that they had. Slides go in at the nearest cut."""
    copied: _CopiedLayers = _record(data, LAYERS_MIME, _CopiedLayers)
    below = next(reversed(editor.layers), None)

    def paste(project: Project) -> Project:
        project, ids = shader_edits.with_shaders(project, copied.shaders)
        loose = edits.with_each_owner(
            Project(layers=fresh),
            lambda one: replace(one, effect=ids[one.effect]) if one.effect in ids else one,
        )
        run = _run_for_slides(project, below) if copied.are_slides else None
        neighbour = run[0] if run else below
        inside = project.tree.clock_inside(neighbour and project.tree.group_of(neighbour))
        layers = timing.on_clock(loose, loose.layers, inside)
        if at_playhead:
            later = inside.local(editor.time) - min(layer.start for layer in layers)
            layers = [replace(layer, start=bounded(layer.start + later)) for layer in layers]
        if run:
            place = storyline.place_at(project, run, editor.time)
            project = storyline.insert(project, layers, run[0], place)
        else:
            project = edits.without_broken_links(edits.add_above(project, layers, below))
        return linking.relinked(project, copied.links if were_cut else (), editor.time)

    owners = (owner for layer in with_descendants(copied.layers) for owner in layer.owners)
    were_cut = not any(owner.id in editor.committed.tree for owner in owners)
    fresh = copied.layers if were_cut else edits.renewed(copied.layers)
    if editor.attempt("Paste layers", paste):
        editor.select_layer(fresh[-1], fresh)


def _run_for_slides(project: Project, selected: Layer | None) -> list[Layer] | None:
    """The selected layer's storyline, the main one, or the one picture that is left of it."""
    lone = next(([layer] for layer in project.layers if layer.file), None)
    own = selected and storylines.storyline_of(project, selected)
    return own or storylines.main_storyline(project) or lone
