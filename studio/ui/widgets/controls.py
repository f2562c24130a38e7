"""Small pieces that several panels use."""

import html
import math
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QStatusTipEvent,
    QValidator,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
    QDoubleSpinBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from studio.foundation import typed
from studio.library.parameters import Param
from studio.ui.widgets import theme
from studio.ui.widgets.keys import spelt

_Widget = TypeVar("_Widget", bound=QWidget)
Part = QWidget | QLayout | None  # None stretches
Margins = tuple[int, int, int, int]
_SUFFIXES = {"degrees": "°", "seconds": " s"}
ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Home, Qt.Key.Key_End)


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margins: Margins, gap: int) -> QBoxLayout:
    layout.setContentsMargins(*margins)
    layout.setSpacing(gap)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, margins: Margins = (0, 0, 0, 0), gap: int = 4) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, margins, gap)


def column(*parts: Part, margins: Margins = (0, 0, 0, 0), gap: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, margins, gap)


class Box(QWidget):
    """A widget that the style sheet paints by its name."""

    def __init__(self, name: str = "panel", layout: QLayout | None = None) -> None:
        super().__init__()
        self.setObjectName(name)
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        if layout is not None:
            self.setLayout(layout)


def finish_typing() -> None:
    """Commit a half-typed entry, before a command acts on the document without it."""
    if isinstance(
        focused := QApplication.focusWidget(), QAbstractSpinBox | QLineEdit | QPlainTextEdit
    ):
        focused.clearFocus()


class _PressWatcher(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            finish_typing()
        return False


class _ExportKey(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return QKeySequence(event.keyCombination()).toString() == "Ctrl+E"


def leaves_export_key(entry: QWidget) -> None:
    """Keep Ctrl+E for the window. On X11 a text box would take it."""
    entry.installEventFilter(_ExportKey(entry))


def finishes_typing(widget: QWidget) -> None:
    widget.installEventFilter(_PressWatcher(widget))


def tab_only(widget: _Widget, name: str = "") -> _Widget:
    """A click leaves the focus alone, so that Space still plays rather than pressing again."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setObjectName(name)
    finishes_typing(widget)
    return widget


def label(text: str = "", name: str = "", wrap: bool = False) -> QLabel:
    """Users' text stays text: Qt would otherwise guess that some of it is HTML."""
    result = QLabel(text)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setObjectName(name)
    result.setWordWrap(wrap)
    return result


def describe(widget: QWidget, name: str, hint: str = "") -> None:
    """Name a widget for screen readers and tooltips, unless it has a name."""
    widget.setAccessibleName(widget.accessibleName() or name)
    widget.setToolTip(widget.toolTip() or tip(spelt(hint or name)))


def tip(text: str) -> str:
    return f"<p>{html.escape(text)}</p>" if text else ""


class ElidedLabel(QLabel):
    def __init__(self, text: str = "", name: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setObjectName(name)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment() | Qt.TextFlag.TextSingleLine, text)


def tool(
    icon: str, hint: str, on_click: Callable[[], object] | QMenu | None = None, text: str = ""
) -> QToolButton:
    button = tab_only(QToolButton())
    if icon:
        button.setIcon(theme.icon(icon))
    button.setIconSize(QSize(16, 16))
    button.setText(text)
    button.setToolTip(spelt(hint))
    button.setAccessibleName(text or spelt(hint))
    if icon and text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    if isinstance(on_click, QMenu):
        button.setMenu(on_click)
        button.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    elif on_click:
        button.clicked.connect(lambda: on_click())
    return button


def action_button(action: QAction) -> QToolButton:
    button = tab_only(QToolButton())
    button.setDefaultAction(action)
    describe(button, action.text())
    return button


def menu_item(
    menu: QMenu, text: str, run: Callable[[], object], checked: bool | None = None
) -> QAction:
    action = menu.addAction(text.replace("&", "&&"))
    action.setMenuRole(QAction.MenuRole.NoRole)  # or a Mac would take "Exit left" for Quit
    action.setCheckable(checked is not None)
    action.setChecked(bool(checked))
    action.triggered.connect(finish_typing)
    action.triggered.connect(lambda: run())
    return action


def live_menu(parent: QWidget, fill: Callable[[QMenu], None], title: str = "") -> QMenu:
    """A menu that is filled anew each time that it opens."""
    menu = QMenu(title, parent)

    def refill() -> None:
        for child in menu.findChildren(QMenu, options=Qt.FindChildOption.FindDirectChildrenOnly):
            child.deleteLater()
        menu.clear()
        fill(menu)

    menu.aboutToShow.connect(refill)
    return menu


def claims_keys(event: QEvent, keys: tuple[Qt.Key, ...]) -> bool:
    """Let a focused widget have keys that the window uses as shortcuts."""
    if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
        return False
    event.setAccepted(event.key() in keys)
    return event.isAccepted()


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
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.clearFocus()  # so that Space plays and Ctrl+Z undoes the edit
            event.accept()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()


class ComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        tab_only(self)
        self.setMaxVisibleItems(24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer
