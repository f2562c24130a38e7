"""Copying and pasting keyframes, effects and layers."""

import json
from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from studio.animation.values import Record
from studio.document import edits, presets, storage
from studio.document.edits import keyframes, shader_edits
from studio.document.edits.keyframes import Copied
from studio.document.presets import Preset
from studio.document.project import EffectInstance, Layer, Project
from studio.ui.actions import commands
from studio.ui.state.editor import Editor

PRESET_MIME = "application/x-smoothstep-preset"
KEYS_MIME = "application/x-smoothstep-keys"
LAYERS_MIME = "application/x-smoothstep-layers"


class _CopiedLayers(Record, frozen=True):
    layers: tuple[Layer, ...]
    shaders: Mapping[str, str]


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
    elif editor.layer and (use := editor.selected_effect) and project.knows(use.effect):
        data = preset_mime(presets.made_of(project, editor.layer, (use,)))
    elif layers := tuple(editor.layers):
        uses: list[EffectInstance] = [use for layer in layers for use in layer.uses]
        data = _mime(LAYERS_MIME, _CopiedLayers(layers, shader_edits.sources_of(project, uses)))
    else:
        return
    QGuiApplication.clipboard().setMimeData(data)
    if cut:
        commands.delete(editor)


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


def paste_layers(editor: Editor, data: QMimeData) -> None:
    """Above the selected layer, at the times that they had."""
    copied: _CopiedLayers = _record(data, LAYERS_MIME, _CopiedLayers)
    pasted = []

    def paste(project: Project) -> Project:
        top = project.layers.index(editor.layers[-1]) if editor.layers else len(project.layers) - 1
        project, ids = shader_edits.with_shaders(project, copied.shaders)
        for index, layer in enumerate(copied.layers, top + 1):
            layer = edits.with_owners(
                edits.renewed(layer),
                lambda one: replace(one, effect=ids[one.effect]) if one.effect in ids else one,
            )
            project = edits.add_layer(project, layer, index)
            pasted.append(layer)
        return project

    if editor.attempt("Paste layers", paste):
        editor.select_layer(pasted[-1], pasted)
