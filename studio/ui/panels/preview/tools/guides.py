"""The safe areas, and the guides and the figures of a drag."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from studio.canvas.snapping import safe_areas
from studio.foundation.geometry import IDENTITY
from studio.ui.panels.preview.tools import drawing
from studio.ui.panels.preview.tools.base import GRAB, Tool, as_point
from studio.ui.widgets import theme
from studio.ui.widgets.keys import spelt

GUIDE = QColor("#ff4fa3")


class SafeAreas(Tool):
    shows_in_playback = True

    def paint(self, painter: QPainter) -> None:
        stage, colour = self.stage, theme.faded(drawing.WHITE, 0.6)
        if not self.editor.canvas.safe_areas:
            return
        for index, box in enumerate(safe_areas(stage.frame)):
            drawing.outline(painter, stage.corners(box, IDENTITY), colour, dashed=bool(index))
        middle = stage.place((0, 0))
        for _ in drawing.pens(painter, colour):
            for way in (10, 10j):
                painter.drawLine(drawing.crisp(middle - way), drawing.crisp(middle + way))


class Guides(Tool):
    def paint(self, painter: QPainter) -> None:
        stage = self.stage
        painter.setPen(QPen(GUIDE, 1))
        for ends in stage.guides:
            painter.drawLine(*(drawing.crisp(stage.place(end)) for end in ends))
        if stage.readout and stage.pointer is not None:
            drawing.tag(painter, as_point(stage.pointer + 30 + 34j), stage.readout)
        elif not stage.dragging and (target := stage.target) and target.hint and target.handle:
            name, _, help = spelt(target.hint).partition(" · ")
            is_low = stage.hold and target.handle.imag > stage.place(stage.hold.anchor).imag + GRAB
            drawing.tag(painter, as_point(target.handle + (24j if is_low else -24j)), name)
            if help:
                drawing.tag(painter, QRectF(painter.window()).bottomLeft(), help)
