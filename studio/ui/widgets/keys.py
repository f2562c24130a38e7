"""Keys in the window's words. They are written as "Ctrl+E", which a Mac spells "⌘E"."""

import re

from PySide6.QtGui import QKeySequence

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
