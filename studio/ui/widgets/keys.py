"""Who gets a key, and its name. Keys are written as "Ctrl+E", which a Mac spells "⌘E"."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QKeySequence,
)
from PySide6.QtWidgets import (
    QWidget,
)

Modifiers = Qt.KeyboardModifier
SHIFT, CTRL, ALT = Modifiers.ShiftModifier, Modifiers.ControlModifier, Modifiers.AltModifier
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)

_KEYS = re.compile(
    r"\b(?:(?:Ctrl|Alt|Shift)\+)+(?:[A-Z]\w*|[^\w\s]|\d)|\b(?P<lone>Ctrl|Alt)\b(?!\.\w|[/\\])"
)


def _native(keys: str) -> str:
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def _spelt(found: re.Match[str]) -> str:
    if lone := found["lone"]:  # as in "Alt-drag"
        return _native(f"{lone}+A").removesuffix("A").removesuffix("+")
    return _native(found[0]) or found[0]


def spelt(text: str) -> str:
    """A text with its keys as this system spells them."""
    return _KEYS.sub(_spelt, text)


def claims_keys(event: QEvent, keys: tuple[Qt.Key, ...]) -> bool:
    """Let a focused widget have keys that the window uses as shortcuts."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    event.setAccepted(event.key() in keys)
    return event.isAccepted()


class _ExportKey(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return QKeySequence(event.keyCombination()).toString() == "Ctrl+E"


def leaves_export_key(entry: QWidget) -> None:
    """Keep Ctrl+E for the window. On X11 a text box would take it."""
    entry.installEventFilter(_ExportKey(entry))
