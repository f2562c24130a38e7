"""The list of keyboard shortcuts, from the table of menus."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from studio.ui.widgets.controls import label, row

_ROWS_IN_A_COLUMN = 26


class ShortcutsDialog(QDialog):
    def __init__(self, shortcuts: dict[str, list[tuple[str, str]]], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        columns: list[QFormLayout] = []
        for title, entries in shortcuts.items():
            if not columns or columns[-1].rowCount() + len(entries) > _ROWS_IN_A_COLUMN:
                columns.append(QFormLayout(horizontalSpacing=16, verticalSpacing=4))
            columns[-1].addRow(label(title.upper(), "group"))
            for text, keys in entries:
                columns[-1].addRow(label(text), label(keys, "dim"))
        self.setLayout(row(*columns, margins=(20, 12, 20, 20), gap=28))
