"""What the forms share: a column of rows that follow the project."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from studio.document.edits import timing
from studio.document.project import Project
from studio.foundation import limits
from studio.library.parameters import Param
from studio.ui.panels.parameters.rows import Row, SettingRow
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import column


def seconds_param(name: str, help: str) -> Param:
    return Param(name, "float", 1.0, help, min=timing.SHORTEST, max=limits.DURATION, unit="seconds")


class Form(QWidget):
    hovered = Signal(str)

    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(parent)
        self._editor = editor
        self._layout = column(margins=(4, 2, 0, 8), gap=1)
        self.setLayout(self._layout)
        self.rows: dict[str, SettingRow] = {}
        self._readers: dict[str, Callable[[Project], object]] = {}

    def _add(self, row: Row) -> None:
        row.hovered.connect(self.hovered)
        self._layout.addWidget(row)

    def _setting(
        self,
        param: Param,
        read: Callable[[Project], object],
        write: Callable[[Project, Any], Project],
    ) -> None:
        editor = self._editor
        self.rows[param.name] = SettingRow(editor, param, lambda new: write(editor.committed, new))
        self._readers[param.name] = read
        self._add(self.rows[param.name])

    def refresh(self) -> None:
        for name, read in self._readers.items():
            self.rows[name].show_value(read(self._editor.project))
