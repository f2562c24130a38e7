"""What a field is, and those of switches, choices, colours, text and curves."""

from typing import Any

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QKeyEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QColorDialog,
    QLineEdit,
    QPlainTextEdit,
    QPushButton,
    QSizePolicy,
    QWidget,
)

from studio.foundation import colour
from studio.library.parameters import Param
from studio.ui.panels.parameters.length_box import LengthBox, is_length
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import ComboBox, row, tab_only
from studio.ui.widgets.number_box import NumberBox


class Field(QWidget):
    """Shows a value, and reports edits without applying them."""

    previewed = Signal(object)  # a step of a drag
    edited = Signal(object)
    nudged = Signal(object)  # one of a run of key presses, which share a step of undo

    def __init__(self, param: Param, editor: Editor) -> None:
        super().__init__()
        self.param, self._editor = param, editor
        self._build()

    def _build(self) -> None:
        raise NotImplementedError

    def _number_box(self, places: int, axis: int = 1) -> NumberBox:
        param = self.param
        if is_length(param):
            return LengthBox(param, self._editor, axis)
        return NumberBox(param.min, param.max, places, param.unit)

    def show_value(self, value: Any) -> None:
        raise NotImplementedError


class BoolField(Field):
    def _build(self) -> None:
        self.box = tab_only(QCheckBox())
        self.box.clicked.connect(lambda: self.edited.emit(self.box.isChecked()))
        self.setLayout(row(self.box, None))

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class ChoiceField(Field):
    def _build(self) -> None:
        self.box = ComboBox()
        for title, choice in zip(self.param.choice_titles, self.param.choices, strict=True):
            self.box.addItem(title, choice)
        self.box.activated.connect(lambda: self.edited.emit(self.box.currentData()))
        self.setLayout(row(self.box))

    def show_value(self, value: str) -> None:
        self.box.setCurrentIndex(self.box.findData(value))


class _Swatch(QAbstractButton):
    colour = QColor()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for x in range(2, self.width() - 2, 6):
                for y in range(2, self.height() - 2, 6):
                    check = QRectF(x, y, 6, 6) & QRectF(self.rect()).adjusted(2, 2, -2, -2)
                    painter.fillRect(check, theme.FAINT if (x + y) // 6 % 2 else theme.LINE)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.ACCENT if self.hasFocus() else theme.LINE)
            painter.setBrush(self.colour)
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)


class ColourField(Field):
    def _build(self) -> None:
        self.swatch = _Swatch()
        self.swatch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.swatch.setFixedHeight(22)
        tab_only(self.swatch)
        self.swatch.setCursor(Qt.CursorShape.PointingHandCursor)
        self.swatch.clicked.connect(self._pick)
        self.entry = QLineEdit()
        self.entry.setFixedWidth(86)
        self.entry.editingFinished.connect(self._typed)
        self.setLayout(row(self.swatch, self.entry, gap=6))

    def show_value(self, value: str) -> None:
        self._value, self.swatch.colour = value, QColor(*colour.channels(value))
        self.swatch.update()
        if not self.entry.isModified():
            self.entry.setText(value)

    def _typed(self) -> None:
        if not self.entry.isModified():
            return
        text = self.entry.text()
        self.entry.setText(self._value)
        self.entry.clearFocus()
        try:
            self.edited.emit(self.param.check(text))
        except ValueError as error:
            self._editor.message.emit(f"{self.param.title}: {error}.")

    def _pick(self) -> None:
        def as_hex(chosen: QColor) -> str:
            return colour.as_hex(
                bytes([chosen.red(), chosen.green(), chosen.blue(), chosen.alpha()])
            )

        start = QColor(self.swatch.colour)
        start.setAlpha(start.alpha() or 255)  # or every colour picked would be invisible
        dialog = QColorDialog(start, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setOption(QColorDialog.ColorDialogOption.ShowAlphaChannel)
        dialog.setCurrentColor(start)
        dialog.currentColorChanged.connect(lambda chosen: self.previewed.emit(as_hex(chosen)))
        dialog.colorSelected.connect(lambda chosen: self.edited.emit(as_hex(chosen)))
        dialog.rejected.connect(self._editor.cancel)
        dialog.open()
        corner = self.window().geometry().bottomLeft()  # clear of the preview, which follows it
        dialog.move(corner.x() + 8, max(corner.y() - dialog.sizeHint().height() - 40, 0))


def field_button() -> QPushButton:
    button = tab_only(QPushButton(), "field")
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    # Without an icon, Qt leaves out the padding of a button that has a menu.
    button.setIcon(theme.clear_pixmap(2, 2))
    return button


class TextField(Field):
    def _build(self) -> None:
        self.entry = QPlainTextEdit(tabChangesFocus=True, undoRedoEnabled=False)
        self.entry.setFixedHeight(48)
        self.entry.textChanged.connect(lambda: self.nudged.emit(self.entry.toPlainText()))
        self.setLayout(row(self.entry))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape gives the keys back to the window."""
        event.setAccepted(event.key() == Qt.Key.Key_Escape)
        if event.isAccepted():
            self.entry.clearFocus()

    def show_value(self, value: str) -> None:
        if value != self.entry.toPlainText():
            self.entry.blockSignals(True)
            self.entry.setPlainText(value)
            self.entry.blockSignals(False)


class CurveField(Field):
    def _build(self) -> None:
        self.button = field_button()
        self.button.clicked.connect(self._editor.profile_wanted)
        self.setLayout(row(self.button))

    def show_value(self, value: tuple[float, ...]) -> None:
        self.button.setText(f"Edit {len(value) // 2} points…")
