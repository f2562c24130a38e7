"""Find and replace in the file on show."""

import re

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QToolButton

from studio.language.edits import Edit
from studio.ui.widgets import theme
from studio.ui.widgets.code_edit import CodeEdit, Command
from studio.ui.widgets.controls import Box, column, describe, label, row, tool
from studio.ui.widgets.keys import ENTER, SHIFT

_MOST_MARKS = 300


def _switch(text: str, hint: str) -> QToolButton:
    button = tool("", hint, text=text)
    button.setCheckable(True)
    return button


class FindBar(Box):
    def __init__(self, code: CodeEdit) -> None:
        super().__init__()
        self._code = code
        self.words = QLineEdit(placeholderText="Find")
        self.replacement = QLineEdit(placeholderText="Replace with")
        describe(self.words, "Find", "Enter finds the next, and Shift+Enter the one before.")
        describe(self.replacement, "Replace with", "Enter replaces one, and finds the next.")
        self.count = label(name="dim")
        self.exact_case = _switch("Aa", "Match capitals")
        self.whole_words = _switch("Word", "Match whole names only")
        self.one = tool("", "Replace this one, and find the next", self._replace, "Replace")
        self.all = tool("", "Replace them all, as one step of undo", self._replace_all, "All")
        back = tool("left", "The one before (Shift+Enter)", lambda: self._find(-1))
        on = tool("right", "The next (Enter)", lambda: self._find(1))
        close = tool("close", "Close (Esc)", self._close)
        finding = row(self.words, self.count, self.exact_case, self.whole_words, back, on, close)
        replacing = row(self.replacement, self.one, self.all)
        self.setLayout(column(finding, replacing, margins=(10, 2, 6, 6), gap=4))
        self.setTabOrder(self.words, self.replacement)
        for signal in (self.words.textEdited, self.exact_case.toggled, self.whole_words.toggled):
            signal.connect(lambda: self._find(0))
        for box in (self.words, self.replacement):
            box.installEventFilter(self)
        code.textChanged.connect(self._show_matches)
        code.commands += [
            Command("Find", "Ctrl+F", self.open),
            Command("Replace", "Ctrl+R", lambda: self.open(replacing=True)),
        ]
        self.hide()

    def open(self, replacing: bool = False) -> None:
        selected = self._code.source[slice(*self._code.span)]
        if selected and "\n" not in selected:
            self.words.setText(selected)
        self.show()
        box = self.replacement if replacing and self.words.text() else self.words
        box.setFocus()
        box.selectAll()
        self._show_matches()

    def _close(self) -> None:
        self._code.setFocus()
        self.hide()
        self._show_matches()

    def _matches(self) -> list[tuple[int, int]]:
        if self.isHidden() or not self.words.text():
            return []
        pattern = re.escape(self.words.text())
        pattern = rf"(?<!\w){pattern}(?!\w)" if self.whole_words.isChecked() else pattern
        flags = re.NOFLAG if self.exact_case.isChecked() else re.IGNORECASE
        return [found.span() for found in re.finditer(pattern, self._code.source, flags)]

    def _show_matches(self) -> None:
        code, matches = self._code, self._matches()
        marks = [code.cursor_over(*span) for span in matches[:_MOST_MARKS]]
        code.highlight("found", marks, theme.faded(theme.KEY, 0.25))
        place = f"{matches.index(code.span) + 1} of " if matches and code.span in matches else ""
        self.count.setText(f"{place}{len(matches) or 'None'}" if self.words.text() else "")
        for button in (self.one, self.all):
            button.setEnabled(bool(matches) and not code.isReadOnly())

    def _find(self, direction: int) -> None:
        """With no direction, a match that starts at the selection will do."""
        start, end = self._code.span
        if matches := self._matches():
            passed = sum(first < (end if direction > 0 else start) for first, _ in matches)
            found = matches[(passed - (direction < 0)) % len(matches)]
            self._code.setTextCursor(self._code.cursor_over(*found))
        self._show_matches()

    def _replace(self) -> None:
        code = self._code
        if code.span in self._matches() and not code.isReadOnly():
            code.textCursor().insertText(self.replacement.text())
        self._find(1)

    def _replace_all(self) -> None:
        self._code.edit(Edit(*span, self.replacement.text()) for span in self._matches())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.matches(QKeySequence.StandardKey.Find):
            event.accept()  # which takes the shortcut from the window
            self.open()
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self._close()
        elif event.key() not in ENTER:
            return False
        elif watched is self.replacement:
            self._replace()
        else:
            self._find(-1 if event.modifiers() & SHIFT else 1)
        return True
