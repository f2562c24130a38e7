"""An entry for a number, which may be typed with a unit."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QKeyEvent,
    QStatusTipEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QApplication,
    QDoubleSpinBox,
)

from studio.foundation import typed
from studio.library.parameters import Param
from studio.ui.widgets.keys import ENTER, leaves_export_key

_SUFFIXES = {"degrees": "°", "seconds": " s"}


class NumberBox(QDoubleSpinBox):
    """Takes any typed number. One that is out of range becomes the nearest end, and says so."""

    def __init__(self, low: float, high: float, places: int = 3, unit: str = "") -> None:
        super().__init__()
        self._unit = unit
        self.setDecimals(places)
        self.setRange(low, high)
        self.setSingleStep(1 if places < 3 else 0.01)
        self.setKeyboardTracking(False)
        self.setButtonSymbols(QDoubleSpinBox.ButtonSymbols.NoButtons)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFixedWidth(58)
        leaves_export_key(self)

    def take_values_of(self, param: Param) -> None:
        self._unit = param.unit
        self.blockSignals(True)
        self.setRange(param.min, param.max)
        self.blockSignals(False)

    def textFromValue(self, value: float) -> str:
        text = super().textFromValue(value)
        point = self.locale().decimalPoint()
        text = text.rstrip("0").rstrip(point) if point in text else text
        return text + _SUFFIXES.get(self._unit, "")

    def _with_point(self, text: str) -> str:
        """Where the comma is the decimal mark, 1,250 is never a thousand and more."""
        return text.replace(",", ".") if self.locale().decimalPoint() == "," else text

    def _typed(self, text: str) -> float:
        number = typed.number(self._with_point(text), self._unit)
        if math.isnan(number):
            raise ValueError(f"'{text}' is not a number")
        return typed.as_share(number) if self.maximum() == 1 and not self._unit else number

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        try:
            fits = self.minimum() <= self._typed(text) <= self.maximum()
        except ValueError:
            fits = False
        states = QValidator.State
        return states.Acceptable if fits else states.Intermediate, text, position

    def valueFromText(self, text: str) -> float:
        return self._typed(text)

    def fixup(self, text: str) -> str:
        """Qt calls this for an entry that `validate` did not accept."""
        try:
            value = min(max(self._typed(text), self.minimum()), self.maximum())
            low, high = self.textFromValue(self.minimum()), self.textFromValue(self.maximum())
            remark = f"{text} is outside {low} to {high}, so it is {self.textFromValue(value)}."
        except ValueError as error:
            value, remark = self.value(), f"{error}."
        if text.strip():
            QApplication.sendEvent(self, QStatusTipEvent(remark))
        return self.textFromValue(value)

    def show_value(self, value: float) -> None:
        stale = value != self.value() or not self.cleanText()
        if stale and not (self.hasFocus() and self.lineEdit().isModified()):
            self.blockSignals(True)
            self.setValue(value)
            self.blockSignals(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self.lineEdit().isModified():
            self.lineEdit().setText(self.textFromValue(self.value()))
            self.clearFocus()
            return
        super().keyPressEvent(event)
        if event.key() in ENTER:
            self.clearFocus()  # so that Space plays and Ctrl+Z undoes the edit
            event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
