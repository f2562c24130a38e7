"""The Help menu."""

from PySide6.QtWidgets import QMainWindow

from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    return [
        Item("keys", "Keyboard shortcuts", "F1"),
        Item("about", "About Smoothstep Studio", ""),
    ]
