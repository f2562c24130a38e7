"""What a drop or a paste does, by what it holds."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeData, QTimer
from PySide6.QtWidgets import QWidget

from studio.document import storage
from studio.library import user_folder
from studio.media import cube
from studio.shaders.source_files import VERTEX_SUFFIXES
from studio.ui.actions import clipboard, effect_commands, media_import, shader_import
from studio.ui.state.editor import Editor


def can_receive(data: QMimeData) -> bool:
    return media_import.has_files(data) or data.hasFormat(clipboard.PRESET_MIME)


def receive(
    editor: Editor, data: QMimeData | None, window: QWidget, open_project: Callable[[Path], None]
) -> None:
    if data is None:
        return
    if preset := clipboard.preset_in(data):
        effect_commands.add_preset(editor, preset)
    elif data.hasFormat(clipboard.KEYS_MIME):
        clipboard.paste_keys(editor, data)
    elif data.hasFormat(clipboard.LAYERS_MIME):
        clipboard.paste_layers(editor, data)
    elif not media_import.has_files(data):
        shader_import.use_text(editor, data.text())
    else:
        receive_files(editor, media_import.files_in(data, editor), window, open_project)


def receive_files(
    editor: Editor, files: list[Path], window: QWidget, open_project: Callable[[Path], None]
) -> None:
    # A vertex shader is opened by its ISF file.
    own = (one.with_suffix(".fs") if one.suffix in VERTEX_SUFFIXES else one for one in files)
    files = list(dict.fromkeys(own))
    media = [path for path in files if media_import.is_media(path)]
    media_import.place(editor, media, window)
    for path in (path for path in files if path not in media):
        if path.suffix.lower() == storage.SUFFIX:
            # Later, so that a question about unsaved work does not hold up the drag's source.
            QTimer.singleShot(0, window, partial(open_project, path))
            return
        if path.suffix.lower() in user_folder.SUFFIXES:
            shader_import.use_file(editor, path)
        elif path.suffix.lower() == cube.SUFFIX:
            effect_commands.use_lut(editor, path)
        else:
            shader_import.add_collection(editor, path)
