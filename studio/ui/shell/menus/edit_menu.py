"""The Edit menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from studio.ui.actions import clipboard, key_menu, layer_commands, selecting
from studio.ui.shell import drops
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    history = editor.history

    def paste() -> None:
        drops.receive(editor, QGuiApplication.clipboard().mimeData(), window, documents.open)

    def toggle_auto_key() -> None:
        editor.auto_key = not editor.auto_key

    return [
        Item("undo", "Undo", "Ctrl+Z", history.undo),
        Item("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", history.redo),
        None,
        Item("cut", "Cut", "Ctrl+X", lambda: clipboard.copy(editor, cut=True)),
        Item("copy", "Copy", "Ctrl+C", lambda: clipboard.copy(editor)),
        Item("paste", "Paste", "Ctrl+V", paste),
        Item("delete", "Delete", "Del Backspace", lambda: layer_commands.delete(editor)),
        Item(
            "earlier",
            "Move keyframes a frame earlier",
            ",",
            partial(key_menu.nudge, editor, -1),
        ),
        Item("later", "Move keyframes a frame later", ".", partial(key_menu.nudge, editor, 1)),
        Item(
            "here",
            "Select keyframes at the playhead",
            "Ctrl+Shift+A",
            partial(selecting.select_keys_here, editor),
        ),
        Item("all", "Select all keyframes", "Ctrl+A", lambda: selecting.select_all_keys(editor)),
        None,
        Item("auto-key", "Auto-key", "A", toggle_auto_key, "record", checked=False),
        Item(
            "snap", "Snap", "N", partial(editor.canvas.toggle, "snapping"), "magnet", checked=True
        ),
    ]
