"""What a drop or a paste does, by what it holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QWidget

from studio.model import own_effects, storage
from studio.ui import clipboard, commands, importing, own_shaders
from studio.ui.editor import Editor


def can_receive(data: QMimeData) -> bool:
    return importing.has_files(data) or data.hasFormat(clipboard.PRESET_MIME)


def receive(
    editor: Editor, data: QMimeData | None, window: QWidget, open_project: Callable[[Path], None]
) -> None:
    if data is None:
        return
    if preset := clipboard.preset_in(data):
        commands.add_preset(editor, preset)
    elif data.hasFormat(clipboard.KEYS_MIME):
        clipboard.paste_keys(editor, data)
    elif data.hasFormat(clipboard.LAYERS_MIME):
        clipboard.paste_layers(editor, data)
    elif not importing.has_files(data):
        own_shaders.use_text(editor, data.text())
    else:
        files = importing.files_in(data, editor)
        media = [path for path in files if importing.is_media(path)]
        importing.place(editor, media, window)
        for path in (path for path in files if path not in media):
            if path.suffix.lower() == storage.SUFFIX:
                # Later, so that a question about unsaved work does not hold up the drag's source.
                QTimer.singleShot(0, window, partial(open_project, path))
                return
            if path.suffix.lower() in own_effects.SUFFIXES:
                own_shaders.use_file(editor, path)
            else:
                own_shaders.add_collection(editor, path)
