"""Buttons that align and space layers. They take the figures' place while several are selected."""

from collections.abc import Sequence

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import action_button, row


class AlignBar(QStackedWidget):
    def __init__(self, editor: Editor, actions: Sequence[QAction], otherwise: QWidget) -> None:
        super().__init__()
        self._editor, self._actions = editor, actions
        self.addWidget(otherwise)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        editor.selection_changed.connect(self._refresh)

    def _refresh(self) -> None:
        is_wanted = len(self._editor.layers) > 1
        if is_wanted and self.count() == 1:
            buttons = QWidget()
            buttons.setLayout(row(*map(action_button, self._actions), None, gap=0))
            self.addWidget(buttons)
        self.setCurrentIndex(int(is_wanted))
