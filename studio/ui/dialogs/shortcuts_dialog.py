"""The list of keyboard shortcuts, from the table of menus."""

from PySide6.QtCore import QMargins, Qt
from PySide6.QtWidgets import QDialog, QFormLayout, QScrollArea, QWidget

from studio.ui.widgets.controls import Box, label, row
from studio.ui.widgets.keys import spelt

_COLUMNS = 3


class ShortcutsDialog(QDialog):
    def __init__(self, shortcuts: dict[str, list[tuple[str, str]]], parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keyboard shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        forms = [QFormLayout(horizontalSpacing=16, verticalSpacing=4) for _ in range(_COLUMNS)]
        for title, entries in shortcuts.items():
            form = min(forms, key=QFormLayout.rowCount)
            form.addRow(label(title.upper(), "group"))
            for text, keys in entries:
                form.addRow(label(text), label(spelt(keys), "dim"))
        page = Box("panel", row(*forms, margins=(20, 12, 20, 20), gap=28))
        scroller = QScrollArea(widgetResizable=True)
        scroller.setWidget(page)
        self.setLayout(row(scroller))
        wanted = page.sizeHint().grownBy(QMargins(0, 0, 12, 0))  # for the scroll bar
        self.resize(wanted.boundedTo(parent.size() * 0.94))
