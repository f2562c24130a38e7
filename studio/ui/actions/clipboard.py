"""Copying and pasting keyframes, effects and layers."""

import json
from typing import Any

from PySide6.QtCore import QMimeData
from PySide6.QtGui import QGuiApplication

from studio.canvas import pasting
from studio.document import presets, storage
from studio.document.edits import keyframes, linking
from studio.document.edits.keyframes import Copied
from studio.document.presets import Preset
from studio.document.project import Project
from studio.ui.actions import layer_commands
from studio.ui.actions.selecting import added_layers
from studio.ui.state.editor import Editor
from studio.ui.widgets.waiting import when_ready

PRESET_MIME = "application/x-smoothstep-preset"
KEYS_MIME = "application/x-smoothstep-keys"
LAYERS_MIME = "application/x-smoothstep-layers"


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
        data = _mime(LAYERS_MIME, pasting.copied(project, chosen, editor.time))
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
    copied: pasting.CopiedLayers = _record(data, LAYERS_MIME, pasting.CopiedLayers)
    before, below, time = editor.committed, next(reversed(editor.layers), None), editor.time

    def paste(project: Project) -> Project:
        return when_ready(lambda: pasting.pasted(project, copied, below, time, at_playhead))

    if editor.attempt("Paste layers", paste):
        added = linking.outermost(editor.project, added_layers(before, editor.project))
        chosen = added[: len(copied.layers)]  # their mattes lie above them
        editor.select_layer(chosen[-1], chosen)
