"""The marks that tools draw. Each is light over dark, to show on any picture."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from studio.ui.panels.preview.tools.base import as_point
from studio.ui.widgets import theme

WHITE = QColor("white")


def pens(
    painter: QPainter, colour: QColor, width: float = 1, dashed: bool = False
) -> Iterator[None]:
    """Sets a dark pen and then a coloured one. Draw the same lines with each."""
    painter.setBrush(Qt.BrushStyle.NoBrush)
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    for pen in (QPen(theme.faded(theme.GROUND, 0.3), width + 2), QPen(colour, width, style)):
        pen.setJoinStyle(Qt.PenJoinStyle.MiterJoin)
        painter.setPen(pen)
        yield


def crisp(place: complex) -> QPointF:
    """The middle of the pixel that a place is in, so that a thin upright line is sharp."""
    return QPointF(place.real // 1 + 0.5, place.imag // 1 + 0.5)


def outline(
    painter: QPainter,
    places: Sequence[complex],
    colour: QColor,
    width: float = 1,
    dashed: bool = False,
) -> None:
    for _ in pens(painter, colour, width, dashed):
        painter.drawPolygon([crisp(place) for place in places])


def dot(painter: QPainter, place: complex, radius: float, fill: QColor, rim: QColor) -> None:
    painter.setPen(QPen(rim, 1.5))
    painter.setBrush(fill)
    painter.drawEllipse(as_point(place), radius, radius)


def tag(painter: QPainter, middle: QPointF, text: str) -> None:
    """A label, kept within the widget."""
    box = QRectF(0, 0, painter.fontMetrics().horizontalAdvance(text) + 14, 20)
    room = QRectF(painter.window()).adjusted(box.width() / 2, 10, -box.width() / 2, -10)
    box.moveCenter(
        QPointF(
            min(max(middle.x(), room.left()), room.right()),
            min(max(middle.y(), room.top()), room.bottom()),
        )
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.faded(theme.GROUND, 0.85))
    painter.drawRoundedRect(box, 4, 4)
    painter.setPen(theme.TEXT)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
