"""Cursors that point the way that a handle moves."""

import cmath
import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QCursor, QGuiApplication, QPainter, QPainterPath, QPen

from studio.ui.widgets import theme

_Shape = Qt.CursorShape
_RESIZING = [
    _Shape.SizeHorCursor,
    _Shape.SizeFDiagCursor,
    _Shape.SizeVerCursor,
    _Shape.SizeBDiagCursor,
]
_SIDE = 24


def _eighths(direction: complex) -> int:
    return round(cmath.phase(direction) / (math.tau / 8)) % 8


def resizing(outwards: complex) -> Qt.CursorShape:
    return _RESIZING[_eighths(outwards) % 4]


def turning(outwards: complex) -> QCursor:
    return _curved_arrow(_eighths(outwards))


@cache
def _curved_arrow(eighths: int) -> QCursor:
    circle, arrow = QRectF(-15, -9, 18, 18), QPainterPath()
    arrow.arcMoveTo(circle, -60)
    arrow.arcTo(circle, -60, 120)
    for way in (-1, 1):
        tip = QPointF(-1.5, way * 7.8)
        arrow.moveTo(tip + QPointF(4.8, way * 0.6))
        arrow.lineTo(tip)
        arrow.lineTo(tip + QPointF(1, way * -4.7))
    ratio = QGuiApplication.primaryScreen().devicePixelRatio()
    picture = theme.clear_pixmap(_SIDE, _SIDE, ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(_SIDE / 2, _SIDE / 2)
        painter.rotate(45 * eighths)
        for colour, width in ((Qt.GlobalColor.white, 4), (Qt.GlobalColor.black, 1.6)):
            pen = QPen(colour, width, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(arrow, pen)
    return QCursor(picture)
