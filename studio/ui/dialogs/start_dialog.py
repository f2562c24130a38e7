"""The start: templates beside recent files, each with a picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSettings, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QPainterPath, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QDialog,
    QGridLayout,
    QLayout,
    QPushButton,
    QWidget,
)

from studio.document import storage
from studio.export import posters
from studio.foundation.paths import TEMPLATES
from studio.ui.state.workers import Worker
from studio.ui.widgets import theme
from studio.ui.widgets.controls import column, describe, label, row
from studio.ui.widgets.keys import ENTER
from studio.ui.widgets.menus import literal

SHOWN_AT_LAUNCH = "start/shown"  # a setting
_COLUMNS, _MOST_RECENT = 3, 6
_LARGE, _SMALL, _LINE = QSize(208, 117), QSize(80, 45), 18


class Card(QAbstractButton):
    """A picture, a title and a line about it. A small one has its words beside its picture."""

    def __init__(self, title: str, about: str, poster: Path, large: bool) -> None:
        super().__init__()
        self.setText(literal(title))
        self._title, self._about, self._large = title, about, large
        self.poster, self.picture = poster, QPixmap(str(poster))
        self.setFixedSize(
            QSize(_LARGE.width() + 12, _LARGE.height() + 56) if large else QSize(260, 55)
        )
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(6, 6, *_LARGE.toTuple()) if self._large else QRectF(5, 5, *_SMALL.toTuple())
        left, top = (box.left(), box.bottom() + 7) if self._large else (box.right() + 10, 10)
        shape = QPainterPath()
        shape.addRoundedRect(box, 5, 5)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.underMouse() or self.hasFocus():
                painter.setPen(theme.ACCENT if self.hasFocus() else theme.RAISED)
                painter.setBrush(theme.RAISED)
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
            painter.fillPath(shape, theme.GROUND)
            if not self.picture.isNull():
                self._paint_picture(painter, shape)
            painter.strokePath(shape, QPen(theme.LINE))
            lines = (
                (self._title, theme.font(12, True), theme.TEXT),
                (self._about, theme.font(11), theme.DIM),
            )
            for number, (text, font, colour) in enumerate(lines):
                painter.setFont(font)
                painter.setPen(colour)
                line = QRectF(left, top + number * _LINE, self.width() - left - 4, _LINE)
                fitted = painter.fontMetrics().elidedText(
                    text, Qt.TextElideMode.ElideMiddle, int(line.width())
                )
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, fitted)

    def _paint_picture(self, painter: QPainter, shape: QPainterPath) -> None:
        box, ratio = shape.boundingRect(), self.devicePixelRatioF()
        smooth = Qt.TransformationMode.SmoothTransformation
        picture = self.picture.scaledToWidth(round(box.width() * ratio), smooth)
        painter.setClipPath(shape)
        painter.drawPixmap(box, picture, QRectF(picture.rect()))
        painter.setClipping(False)


class StartDialog(QDialog):
    template_chosen = Signal(Path)
    file_chosen = Signal(Path)

    def __init__(self, recent: Sequence[Path], settings: QSettings, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Start")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.templates = [self._template_card(path) for path in sorted(TEMPLATES.glob("*.smooth"))]
        there = [path for path in recent if path.is_file()][:_MOST_RECENT]
        self.recent = [self._recent_card(path) for path in there]
        self.empty, self.browse = QPushButton("Empty project"), QPushButton("Open…")
        self.at_launch = QCheckBox("Show this when the studio starts")
        self.at_launch.setChecked(bool(settings.value(SHOWN_AT_LAUNCH, True, bool)))
        self.at_launch.toggled.connect(partial(settings.setValue, SHOWN_AT_LAUNCH))
        close = QPushButton("Browse effects")
        self.learn = QPushButton("Learn shaders")
        buttons = self.learn, close, self.empty, self.browse
        for button in buttons:
            button.setAutoDefault(False)
            button.clicked.connect(self.accept)
        grid = QGridLayout()
        grid.setSpacing(4)
        for index, card in enumerate(self.templates):
            grid.addWidget(card, *divmod(index, _COLUMNS))
        nothing = label("Projects that you open or save will be listed here.", "dim", wrap=True)
        nothing.setFixedWidth(200)
        nothing.setIndent(6)
        sides = (
            column(_heading("Start from a template"), grid, None, gap=8),
            column(
                _heading("Recent"), column(*self.recent, gap=3) if there else nothing, None, gap=8
            ),
        )
        footer = row(self.at_launch, None, *buttons, margins=(6, 0, 6, 0), gap=8)
        whole = column(row(*sides, gap=22), footer, margins=(18, 18, 18, 16), gap=14)
        whole.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(whole)
        self._draw_posters(
            [a for a, card in zip(there, self.recent, strict=True) if card.picture.isNull()]
        )

    def _template_card(self, path: Path) -> Card:
        title, about, *_ = *storage.load(path).notes.split("\n"), ""
        card = Card(title, about, path.with_suffix(".jpg"), large=True)
        card.setAccessibleName(title)
        card.clicked.connect(self.accept)
        card.clicked.connect(lambda: self.template_chosen.emit(path))
        return card

    def _recent_card(self, path: Path) -> Card:
        card = Card(
            path.stem,
            f"In {path.parent.name or path.parent}",
            posters.cached_path(path),
            large=False,
        )
        describe(card, path.stem, str(path))
        card.clicked.connect(self.accept)
        card.clicked.connect(lambda: self.file_chosen.emit(path))
        return card

    def _draw_posters(self, paths: Sequence[Path]) -> None:
        if paths:
            worker = Worker(posters.__name__, self)
            worker.reported.connect(self._show_posters)
            self.finished.connect(worker.discard)
            for path in paths:
                worker.send(str(path))

    def _show_posters(self) -> None:
        for card in (card for card in self.recent if card.picture.isNull()):
            card.picture = QPixmap(str(card.poster))
            card.update()


def _heading(text: str) -> QWidget:
    heading = label(text, "heading")
    heading.setFont(theme.font(14, strong=True))
    heading.setIndent(6)
    return heading
