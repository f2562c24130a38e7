"""A text editor for GLSL and Metal: colours, line numbers, and a mark on the line at fault."""

import re

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import (
    QColor,
    QFontDatabase,
    QKeyEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCursor,
    QTextFormat,
)
from PySide6.QtWidgets import QPlainTextEdit, QTextEdit, QWidget

from studio.ui.widgets import theme

_KEYWORDS = "if|else|for|while|do|switch|case|default|return|break|continue|const|struct"
_COLOURS = {
    "comment": QColor("#7f8aa3"),
    "directive": QColor("#e58bf0"),
    "keyword": QColor("#e58bf0"),
    "type": QColor("#5ccdf5"),
    "number": QColor("#f5b841"),
    "call": QColor("#9fabff"),
}
_FAULT = QColor("#5a2730")


def _parts(directives: str, keywords: str, types: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<comment>//.*|/\*.*?(?:\*/|(?P<open>$)))|(?P<directive>{directives})"
        rf"|\b(?:(?P<keyword>{_KEYWORDS}|{keywords})|(?P<type>void|{types})"
        r"|(?P<number>true|false|M_\w+_[FH]|\d[\w.]*)|(?P<call>\w+(?=\()))\b"
    )


_GLSL = _parts(
    r"#\s*\w+",
    "discard|uniform|in|out|inout|varying",
    "float|u?int|bool|[biu]?vec[234]|mat[234]|sampler2D",
)
_METAL = _parts(
    r"""#\s*\w+(?:\s*<[\w./]+>|\s*"[^"]*")?|\[\[[^\[\]]*\]\]""",
    "constant|constexpr|device|thread|static|inline|extern|using|namespace|typedef|template"
    "|typename|class|enum|auto|static_cast|operator",
    "(?:float|half|u?int|u?short|u?char|bool)(?:[234](?:x[234])?)?"
    "|SwiftUI::Layer|texture2d|sampler",
)


class _Highlighter(QSyntaxHighlighter):
    parts = _GLSL

    def highlightBlock(self, text: str) -> None:
        lead = "/*" if self.previousBlockState() == 1 else ""
        self.setCurrentBlockState(0)
        for match in self.parts.finditer(lead + text[:5000]):
            start = max(match.start() - len(lead), 0)
            self.setFormat(start, match.end() - len(lead) - start, _COLOURS[str(match.lastgroup)])
            self.setCurrentBlockState(int(match["open"] is not None))


class _Gutter(QWidget):
    def __init__(self, edit: "CodeEdit") -> None:
        super().__init__(edit)
        self._edit = edit

    def paintEvent(self, event: QPaintEvent) -> None:
        edit, block = self._edit, self._edit.firstVisibleBlock()
        with QPainter(self) as painter:
            painter.setFont(edit.font())
            while block.isValid():
                box = edit.blockBoundingGeometry(block).translated(edit.contentOffset()).toRect()
                if box.top() > self.height():
                    break
                number = block.blockNumber() + 1
                painter.setPen(theme.PLAYHEAD if number == edit.faulty_line else theme.FAINT)
                place = QRect(0, box.top(), self.width() - 8, box.height())
                painter.drawText(place, Qt.AlignmentFlag.AlignRight, str(number))
                block = block.next()


class CodeEdit(QPlainTextEdit):
    def __init__(self) -> None:
        super().__init__()
        self.faulty_line = 0
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPixelSize(12)
        self.setFont(font)
        self.setObjectName("code")
        self.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self._highlighter = _Highlighter(self.document())
        self._gutter = _Gutter(self)
        self.setViewportMargins(40, 0, 0, 0)
        self.updateRequest.connect(lambda: self._gutter.update())

    def show_source(self, text: str, is_metal: bool) -> None:
        self._highlighter.parts = _METAL if is_metal else _GLSL
        self.setPlainText(text)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._gutter.setGeometry(0, self.viewport().y(), 40, self.viewport().height())

    def mark(self, line: int) -> None:
        """0 clears the mark."""
        self.faulty_line = line
        mark = QTextEdit.ExtraSelection()
        mark.format.setBackground(_FAULT)
        mark.format.setProperty(QTextFormat.Property.FullWidthSelection, True)
        mark.cursor = QTextCursor(self.document().findBlockByNumber(line - 1))
        self.setExtraSelections([mark] if 0 < line <= self.blockCount() else [])
        self._gutter.update()

    def go_to(self, line: int) -> None:
        self.setTextCursor(
            QTextCursor(self.document().findBlockByNumber(min(line, self.blockCount()) - 1))
        )
        self.centerCursor()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        before = cursor.block().text()[: cursor.positionInBlock()]
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.isReadOnly():
            indent = before[: len(before) - len(before.lstrip())]
            deeper = "    " if before.endswith("{") else ""
            cursor.insertText(f"\n{indent}{deeper}")
            self.ensureCursorVisible()
        elif event.key() == Qt.Key.Key_Escape:  # Tab indents here, so this is the way out
            self.clearFocus()
        elif self.isReadOnly() or event.key() not in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Tab and not cursor.hasSelection():
            cursor.insertText(" " * (4 - len(before) % 4))
        else:
            self._indent(outwards=event.key() == Qt.Key.Key_Backtab)

    def _indent(self, outwards: bool) -> None:
        """Move the selected lines by one level, as one step of undo."""
        selection, document = self.textCursor(), self.document()
        block = document.findBlock(selection.selectionStart())
        last = document.findBlock(max(selection.selectionEnd() - 1, selection.selectionStart()))
        selection.beginEditBlock()
        for number in range(block.blockNumber(), last.blockNumber() + 1):
            block = document.findBlockByNumber(number)
            cursor = QTextCursor(block)
            if outwards and (level := re.match(r"\t| {1,4}", block.text())):
                cursor.setPosition(block.position() + level.end(), QTextCursor.MoveMode.KeepAnchor)
                cursor.removeSelectedText()
            elif not outwards and block.text():
                cursor.insertText("\t" if block.text().startswith("\t") else "    ")
        selection.endEditBlock()
