"""An unseen text box, which gives typing on the canvas its keys, clipboard and input methods."""

from typing import Any

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QKeySequence,
    QPaintEvent,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit, QWidget

from studio.ui.widgets.keys import CTRL, ENTER, leaves_export_key
from studio.ui.widgets.utf16 import python_index, qt_position

_Keys = QKeySequence.StandardKey
# Moves that depend on where the lines break: by lines up or down, or to an end of the line.
_BY_LINE = {
    "up": (_Keys.MoveToPreviousLine, _Keys.SelectPreviousLine),
    "down": (_Keys.MoveToNextLine, _Keys.SelectNextLine),
    "start": (_Keys.MoveToStartOfLine, _Keys.SelectStartOfLine),
    "end": (_Keys.MoveToEndOfLine, _Keys.SelectEndOfLine),
}


class TextEntry(QPlainTextEdit):
    """Its indices are Python's, where Qt counts an emoji as two."""

    finished = Signal()
    composed = Signal()  # what an input method has not yet settled has changed
    line_move_wanted = Signal(str, bool)  # which, and whether it selects

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, tabChangesFocus=True)
        self.composing = ""
        self.setAccessibleName("Text on the canvas")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setStyleSheet("background: transparent; border: none; padding: 0")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        leaves_export_key(self)

    @property
    def text(self) -> str:
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    @property
    def ends(self) -> tuple[int, int]:
        """Where the selection began, and the caret."""
        text, cursor = self.text, self.textCursor()
        return python_index(text, cursor.anchor()), python_index(text, cursor.position())

    def move_caret(self, index: int, selecting: bool = False) -> None:
        cursor, modes = self.textCursor(), QTextCursor.MoveMode
        at = qt_position(self.text, index)
        cursor.setPosition(at, modes.KeepAnchor if selecting else modes.MoveAnchor)
        self.setTextCursor(cursor)

    def select_word(self) -> None:
        cursor = self.textCursor()
        cursor.select(QTextCursor.SelectionType.WordUnderCursor)
        self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_return = event.key() in ENTER
        if event.key() == Qt.Key.Key_Escape or (is_return and event.modifiers() & CTRL):
            self.finished.emit()
            return
        for name, (moving, selecting) in _BY_LINE.items():
            if event.matches(moving) or event.matches(selecting):
                self.line_move_wanted.emit(name, event.matches(selecting))
                return
        super().keyPressEvent(event)
        event.accept()  # or the canvas would nudge the layer

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self.composing = ""
        super().inputMethodEvent(event)
        self.composing = event.preeditString()
        self.composed.emit()

    def inputMethodQuery(self, query: Qt.InputMethodQuery, *argument: Any) -> Any:
        """It lies on the caret, so that the list of candidates opens there."""
        if query == Qt.InputMethodQuery.ImCursorRectangle:
            return QRect(0, 0, 1, self.height())
        return super().inputMethodQuery(query, *argument)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.ActiveWindowFocusReason:
            self.finished.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        """The layer itself shows the text."""
