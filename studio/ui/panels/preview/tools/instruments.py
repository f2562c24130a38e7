"""What the inspector draws over the preview: the loupe, the probe line and the A/B divider."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from studio.ui.panels.preview.stage import Stage
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_point
from studio.ui.panels.preview.tools.drawing import tag
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import SHIFT, Modifiers

_CELLS, _CELL = 11, 13  # the loupe's pixels along a side, and how large each is drawn


class Instruments(Tool):
    shows_in_playback = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._screen, self._asked = stage.screen, stage.editor.inspection

    def pixel_at(self, point: QPointF) -> complex:
        rect, (width, height) = self._screen.frame_rect(), self.editor.project.size
        return complex(
            (point.x() - rect.x()) / rect.width() * width,
            (point.y() - rect.y()) / rect.height() * height,
        )

    def _point_of(self, pixel: complex) -> QPointF:
        rect, (width, height) = self._screen.frame_rect(), self.editor.project.size
        return rect.topLeft() + QPointF(
            pixel.real / width * rect.width(), pixel.imag / height * rect.height()
        )

    def _divider(self) -> float | None:
        rect = self._screen.frame_rect()
        return (
            rect.x() + self._asked.split * rect.width()
            if self._asked.view in ("input", "snapshot")
            else None
        )

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        at = as_point(place)
        asked, rect, divider = self._asked, self._screen.frame_rect(), self._divider()

        def slide(point: QPointF, _: Modifiers) -> None:
            asked.split = min(max((point.x() - rect.x()) / rect.width(), 0), 1)
            asked.changed.emit()

        def draw_line(point: QPointF, modifiers: Modifiers) -> None:
            start, run = self.pixel_at(at), self.pixel_at(point) - self.pixel_at(at)
            if modifiers & SHIFT:
                run = (
                    complex(run.real, 0) if abs(run.real) > abs(run.imag) else complex(0, run.imag)
                )
            asked.line = start, start + run
            asked.measured.emit()

        if divider is not None and abs(at.x() - divider) <= GRAB:
            return Target(Qt.CursorShape.SplitHCursor, lambda: Gesture(slide), place)
        gesture = Gesture(draw_line) if asked.tool == "probe" else None
        return Target(Qt.CursorShape.CrossCursor, lambda: gesture, place) if asked.tool else None

    def paint(self, painter: QPainter) -> None:
        rect = self._screen.frame_rect()
        pointer = None if self.stage.pointer is None else as_point(self.stage.pointer)
        if (x := self._divider()) is not None:
            painter.fillRect(QRectF(x - 1, rect.top(), 2, rect.height()), theme.TEXT)
            for title, side in ((self._asked.view.capitalize(), -1), ("Now", 1)):
                tag(painter, QPointF(x + side * 42, max(rect.top(), 0) + 18), title)
        if self._asked.line:
            start, end = map(self._point_of, self._asked.line)
            for pen in (QPen(theme.GROUND, 3.5), QPen(theme.KEY, 1.5)):
                painter.setPen(pen)
                painter.drawLine(start, end)
            painter.setBrush(theme.KEY)
            painter.drawEllipse(start, 3, 3)
        if self._asked.tool == "loupe" and pointer is not None and rect.contains(pointer):
            self._paint_loupe(painter, pointer)

    def _paint_loupe(self, painter: QPainter, pointer: QPointF) -> None:
        if (pixels := self._asked.pixels) is None:
            return
        place, side, (height, width, _) = self.pixel_at(pointer), _CELLS * _CELL, pixels.shape
        x, y = min(math.floor(place.real), width - 1), min(math.floor(place.imag), height - 1)
        box = QRectF(pointer.x() + 18, pointer.y() + 18, side + 7, side + 43)
        if box.right() > self._screen.width():
            box.translate(-box.width() - 36, 0)
        box.moveBottom(min(box.bottom(), self._screen.height() - 2))
        painter.setPen(theme.FAINT)
        painter.setBrush(theme.GROUND)
        painter.drawRoundedRect(box, 5, 5)
        left, top = round(box.x()) + 4, round(box.y()) + 4
        for row in range(_CELLS):
            for column in range(_CELLS):
                px, py = x + column - _CELLS // 2, y + row - _CELLS // 2
                if 0 <= px < width and 0 <= py < height:
                    cell = QRectF(left + column * _CELL, top + row * _CELL, _CELL - 1, _CELL - 1)
                    painter.fillRect(cell, theme.RAISED)
                    painter.fillRect(cell, QColor(*pixels[py, px].tolist()))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.PLAYHEAD, 2))
        painter.drawRect(
            left + _CELLS // 2 * _CELL, top + _CELLS // 2 * _CELL, _CELL - 1, _CELL - 1
        )
        painter.setFont(theme.font(11))
        painter.setPen(theme.TEXT)
        levels = "  ".join(f"{c} {v}" for c, v in zip("RGBA", pixels[y, x], strict=True))
        watched = self._asked.readings
        self.reading = f"x {x}  y {y}\n{watched.at(x, y) if watched else levels}"
        painter.drawText(
            box.adjusted(0, side + 5, 0, -3), Qt.AlignmentFlag.AlignCenter, self.reading
        )
