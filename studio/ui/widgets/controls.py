"""Small pieces that several panels use."""

import html
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import (
    QAction,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QApplication,
    QBoxLayout,
    QComboBox,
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

from studio.ui.widgets import theme
from studio.ui.widgets.keys import spelt

_Widget = TypeVar("_Widget", bound=QWidget)
Part = QWidget | QLayout | None  # None stretches
Margins = tuple[int, int, int, int]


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


def focused_entry() -> QWidget | None:
    """The text or number box that has the keys, if one has."""
    focused = QApplication.focusWidget()
    return focused if isinstance(focused, QAbstractSpinBox | QLineEdit | QPlainTextEdit) else None


def finish_typing() -> None:
    """Commit a half-typed entry, before a command acts on the document without it."""
    if entry := focused_entry():
        entry.clearFocus()


class _PressWatcher(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.MouseButtonPress:
            finish_typing()
        return False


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

    @property
    def fitting_text(self) -> str:
        """Of a list such as "a · b · c", whole items go before one is cut short."""
        text, metrics = self.text(), self.fontMetrics()
        while " · " in text and metrics.horizontalAdvance(text) > self.width():
            text = text.rpartition(" · ")[0]
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            flags = self.alignment() | Qt.TextFlag.TextSingleLine
            painter.drawText(self.rect(), flags, self.fitting_text)


def restyle(widget: QWidget, name: str) -> None:
    """Give a widget another name in the style sheet."""
    if widget.objectName() != name:
        widget.setObjectName(name)
        widget.style().polish(widget)


class StatusLabel(QLabel):
    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)

    def say(self, text: str, bad: bool = False) -> None:
        self.setText(text)
        restyle(self, "error" if bad else "dim")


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
        # No event says that the pointer left while the menu was open, so it would stay lit.
        on_click.aboutToHide.connect(
            partial(button.setAttribute, Qt.WidgetAttribute.WA_UnderMouse, False)
        )
    elif on_click:
        button.clicked.connect(lambda: on_click())
    return button


def action_button(action: QAction) -> QToolButton:
    button = tab_only(QToolButton())
    button.setDefaultAction(action)
    describe(button, action.text())
    return button


class ComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        tab_only(self)
        self.setMaxVisibleItems(24)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a panel must not change what passes under the pointer
