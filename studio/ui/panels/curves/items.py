"""Lines and dots for pyqtgraph that are cheap to change, as a drag does at every step."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from studio.foundation.colour import Floats
from studio.ui.widgets import theme


class Line(pg.PlotCurveItem):  # type: ignore[misc]
    def __init__(self, colour: QColor, width: float, dashed: bool) -> None:
        style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
        super().__init__(pen=pg.mkPen(colour, width=width, style=style), antialias=True)
        self._shown: tuple[object, ...] = ()

    def set_curve(
        self, x: Floats, y: Floats, colour: QColor | None = None, width: float = 1
    ) -> None:
        """NaN breaks the line."""
        if (state := (x.tobytes(), y.tobytes(), colour, width)) != self._shown:
            self._shown = state
            pen = pg.mkPen(colour, width=width) if colour else self.opts["pen"]
            self.setData(x, y, pen=pen, connect="finite", antialias=True)

    def set_pieces(self, pieces: Sequence[Floats]) -> None:
        """Separate lines, each a row of x and a row of y."""
        gap = np.full((2, 1), np.nan)
        joined = np.hstack([np.empty((2, 0)), *(part for piece in pieces for part in (gap, piece))])
        self.set_curve(*joined[:, 1:])

    def erase(self) -> None:
        self.set_pieces([])


@cache
def _stamp(diamond: bool, size: int, fill: int, rim: int, ratio: float) -> QPixmap:
    picture = theme.clear_pixmap(size + 4, size + 4, ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(size / 2 + 2, size / 2 + 2)
        painter.setPen(QPen(QColor(rim), 1.3))
        painter.setBrush(QColor(fill))
        r = size / 2
        if diamond:
            painter.drawPolygon([QPointF(0, -r), QPointF(r, 0), QPointF(0, r), QPointF(-r, 0)])
        else:
            painter.drawEllipse(QPointF(), r, r)
    return picture


class Dots(pg.GraphicsObject):  # type: ignore[misc]
    """ScatterPlotItem styles each point anew whenever any of them moves."""

    def __init__(self, diamond: bool, size: int, fill: QColor, rim: QColor) -> None:
        super().__init__()
        self._look = diamond, size, fill.rgb(), rim.rgb()
        self._x: Floats = np.empty(0)
        self._y: Floats = np.empty(0)

    def set_points(self, xs: Sequence[Floats], ys: Sequence[Floats]) -> None:
        self._x, self._y = (np.concatenate([np.empty(0), *parts]) for parts in (xs, ys))
        self.update()

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def paint(self, painter: QPainter, *_: object) -> None:
        to, reach = painter.transform(), self._look[1] / 2 + 2
        x, y = self._x * to.m11() + to.dx() - reach, self._y * to.m22() + to.dy() - reach
        seen = (np.abs(x) < 1e4) & (np.abs(y) < 1e4)
        stamp = _stamp(*self._look, painter.device().devicePixelRatioF())
        painter.resetTransform()
        for left, top in zip(x[seen].tolist(), y[seen].tolist(), strict=True):
            painter.drawPixmap(round(left), round(top), stamp)
