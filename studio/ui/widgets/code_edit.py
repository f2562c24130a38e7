"""A text editor for GLSL and Metal: colours, line numbers, indenting, brackets and marks."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QFont,
    QFontDatabase,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from studio.language import layout
from studio.language.edits import Edit, without_comments
from studio.language.words import GLSL, METAL
from studio.ui.widgets import theme
from studio.ui.widgets.code_colours import Highlighter
from studio.ui.widgets.keys import ENTER
from studio.ui.widgets.utf16 import python_index, qt_position

_FAULT = QColor("#5a2730")
_GUTTER = 44
_Key = Qt.Key
_TO_LINE_START = (
    QKeySequence.StandardKey.MoveToStartOfLine,
    QKeySequence.StandardKey.SelectStartOfLine,
)


class Command(NamedTuple):
    """It is in the editor's menu, and has its keys before the window does."""

    title: str
    keys: str  # alternatives are parted by spaces
    run: Callable[[], object]


def code_font(pixels: int = 12) -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    font.setPixelSize(pixels)
    return font


class _Gutter(QWidget):
    def __init__(self, edit: "CodeEdit") -> None:
        super().__init__(edit)
        self._edit = edit

    def paintEvent(self, event: QPaintEvent) -> None:
        edit = self._edit
        with QPainter(self) as painter:
            painter.setFont(edit.font())
            for block, box in edit.lines_in_view():
                number = block.blockNumber() + 1
                plain = theme.DIM if block == edit.textCursor().block() else theme.FAINT
                painter.setPen(theme.PLAYHEAD if number == edit.faulty_line else plain)
                place = QRect(0, box.top(), self.width() - 12, box.height())
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(number))


class CodeEdit(QPlainTextEdit):
    """Its own methods count places in characters, as Python does. Qt counts in UTF-16."""

    def __init__(self) -> None:
        super().__init__()
        self.faulty_line = 0
        self.commands = [
            Command("Comment or uncomment", "Ctrl+/", partial(self._on_lines, layout.commented)),
            Command("Go to the matching bracket", "Ctrl+B", self._go_to_partner),
        ]
        self._marks: dict[str, list[QTextEdit.ExtraSelection]] = {}
        self.setFont(code_font())
        self.setObjectName("code")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(self.fontMetrics().horizontalAdvance(layout.INDENT))
        self._highlighter = Highlighter(self.document())
        self.gutter = _Gutter(self)
        self.setViewportMargins(_GUTTER, 0, 0, 0)
        self.updateRequest.connect(lambda: self.gutter.update())
        self.cursorPositionChanged.connect(self._mark_brackets)

    def show_source(self, text: str, is_metal: bool) -> None:
        self._highlighter.language = METAL if is_metal else GLSL
        self._marks.clear()
        self.setPlainText(text)

    @property
    def source(self) -> str:
        """Unlike `toPlainText`, it keeps non-breaking spaces."""
        return self.document().toRawText().replace("\u2029", "\n")

    def offset_of(self, position: int) -> int:
        return python_index(self.source, position)

    @property
    def caret(self) -> int:
        return self.offset_of(self.textCursor().position())

    @property
    def span(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self.offset_of(cursor.selectionStart()), self.offset_of(cursor.selectionEnd())

    def offset_under(self, point: QPoint) -> int | None:
        """The place in the text at a point of the viewport. None past the end of a line."""
        cursor = self.cursorForPosition(point)
        box = self.cursorRect(cursor).adjusted(-6, 0, 6, 0)
        return self.offset_of(cursor.position()) if box.contains(point) else None

    def cursor_over(self, start: int, end: int | None = None) -> QTextCursor:
        cursor, text = QTextCursor(self.document()), self.source
        cursor.setPosition(qt_position(text, start))
        if end is not None:
            cursor.setPosition(qt_position(text, end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def edit(self, edits: Iterable[Edit], joins_last: bool = False) -> None:
        """As one step of undo."""
        changes = [(self.cursor_over(start, end), text) for start, end, text in sorted(edits)]
        whole = QTextCursor(self.document())
        if joins_last:
            whole.joinPreviousEditBlock()
        else:
            whole.beginEditBlock()
        for cursor, text in reversed(changes):
            cursor.insertText(text)
        whole.endEditBlock()

    def lines_in_view(self) -> Iterator[tuple[QTextBlock, QRect]]:
        block = self.firstVisibleBlock()
        while block.isValid():
            box = self.blockBoundingGeometry(block).translated(self.contentOffset()).toRect()
            if box.top() > self.viewport().height():
                return
            yield block, box
            block = block.next()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.gutter.setGeometry(0, self.viewport().y(), _GUTTER, self.viewport().height())
        if (
            self.hasFocus()
            and self.viewport().height() < self.cursorRect().bottom() < event.oldSize().height()
        ):
            self.ensureCursorVisible()  # a message has opened over the line that is being typed

    def highlight(self, name: str, cursors: Iterable[QTextCursor], colour: QColor) -> None:
        """Replace the marks of this name. A cursor that selects nothing marks its whole line."""
        self._marks[name] = []
        for cursor in cursors:
            mark = QTextEdit.ExtraSelection()
            mark.format.setBackground(colour)
            whole_line = not cursor.hasSelection()
            mark.format.setProperty(QTextFormat.Property.FullWidthSelection, whole_line)
            mark.cursor = cursor
            self._marks[name].append(mark)
        marks = (mark for group in self._marks.values() for mark in group)
        self.setExtraSelections(sorted(marks, key=lambda mark: mark.cursor.hasSelection()))

    def mark(self, line: int) -> None:
        """Mark the line at fault. 0 clears the mark."""
        self.faulty_line = line
        block = self.document().findBlockByNumber(line - 1)
        self.highlight("fault", [QTextCursor(block)] if block.isValid() else [], _FAULT)
        self.gutter.update()

    def go_to(self, line: int) -> None:
        self.setTextCursor(
            QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
        )
        self.centerCursor()

    def _brackets(self) -> list[int]:
        """The one beside the caret, and then its partner."""
        code = without_comments(self.source)
        own = layout.bracket_beside(code, self.caret)
        partner = None if own is None else layout.partner_of(code, own)
        return [at for at in (own, partner) if at is not None]

    def _mark_brackets(self) -> None:
        found = self._brackets()
        colour = theme.faded(theme.ACCENT, 0.45) if found[1:] else theme.faded(theme.PLAYHEAD, 0.4)
        self.highlight("brackets", [self.cursor_over(at, at + 1) for at in found], colour)

    def _go_to_partner(self) -> None:
        if partner := self._brackets()[1:]:
            self.setTextCursor(self.cursor_over(partner[0] + 1))

    def _on_lines(self, change: Callable[[str, int, int], list[Edit]]) -> None:
        if not self.isReadOnly():
            self.edit(change(self.source, *self.span))

    def _command_for(self, event: QKeyEvent) -> Command | None:
        pressed = QKeySequence(event.keyCombination())
        found = (one for one in self.commands if pressed in map(QKeySequence, one.keys.split()))
        return next(found, None)

    def event(self, event: QEvent) -> bool:
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and self._command_for(event):
            event.accept()
            return True
        return super().event(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self.textCursor().hasSelection() and event.reason() == event.Reason.Mouse:
            self.setTextCursor(self.cursorForPosition(event.pos()))
        menu = self.createStandardContextMenu()
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addSeparator()
        for title, keys, run in self.commands:
            shown = QKeySequence(keys.split()[0]).toString(QKeySequence.SequenceFormat.NativeText)
            menu.addAction(f"{title}\t{shown}", run)
        menu.popup(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor, key = self.textCursor(), event.key()
        before = cursor.block().text()[: cursor.positionInBlock()]
        in_indent = bool(before) and not before.strip(" ") and not cursor.hasSelection()
        if command := self._command_for(event):
            command.run()
        elif key == _Key.Key_Escape:  # Tab indents here, so this is the way out
            self.clearFocus()
        elif any(map(event.matches, _TO_LINE_START)):
            self._go_to_line_start(selects=event.matches(_TO_LINE_START[1]))
        elif self.isReadOnly():
            super().keyPressEvent(event)
        elif key in ENTER:
            self._break_line(before)
        elif key == _Key.Key_Tab and not cursor.hasSelection():
            cursor.insertText(layout.INDENT[len(before) % len(layout.INDENT) :])
        elif key in (_Key.Key_Tab, _Key.Key_Backtab):
            self._on_lines(layout.indented if key == _Key.Key_Tab else layout.outdented)
        elif in_indent and (event.text() == "}" or key == _Key.Key_Backspace):
            level = (len(before) - 1) % len(layout.INDENT) + 1
            self.edit([Edit(self.caret - level, self.caret, "}" if event.text() == "}" else "")])
        else:
            super().keyPressEvent(event)

    def _go_to_line_start(self, selects: bool) -> None:
        """To where its code starts, and from there to the margin."""
        cursor, mode = self.textCursor(), QTextCursor.MoveMode
        indent = len(layout.indent_of(cursor.block().text()))
        column = 0 if cursor.positionInBlock() == indent else indent
        cursor.setPosition(
            cursor.block().position() + column, mode.KeepAnchor if selects else mode.MoveAnchor
        )
        self.setTextCursor(cursor)

    def _break_line(self, before: str) -> None:
        """The new line is indented as this one, and deeper after an opening brace."""
        cursor, indent = self.textCursor(), "\n" + layout.indent_of(before)
        opens = before.rstrip().endswith("{")
        cursor.insertText(indent + layout.INDENT if opens else indent)
        if opens and self.source.startswith("}", at := self.caret):
            self.edit([Edit(at, at, indent)], joins_last=True)
            self.setTextCursor(self.cursor_over(at))
        self.ensureCursorVisible()
