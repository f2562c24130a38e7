"""One layer's anchor. Alt-dragging it leaves the layer where it is."""

import math
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter

from studio.canvas.holding import CORNERS, SIDES, Hold, grip_of
from studio.canvas.picking import own_box
from studio.document.edits import carrying
from studio.foundation.geometry import Box, fractions_in
from studio.scene import Resolved
from studio.ui.panels.preview.tools import drawing
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_place, as_point
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, Modifiers


class Anchor(Tool):
    @property
    def _hold(self) -> Hold | None:
        hold = self.stage.hold
        return hold if hold and hold.only and not self.editor.canvas.cropping else None

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        hold = self._hold
        if not (hold and hold.only and keys & ALT) or hold.only.matrix.is_flat:
            return None
        if abs((at := self.stage.place(hold.anchor)) - place) > GRAB:
            return None
        drag = partial(self._drag, hold.only, at - place)
        return Target(Qt.CursorShape.CrossCursor, drag, at, "Anchor")

    def _drag(self, layer: Resolved, slack: complex) -> Gesture:
        """It snaps to the middle, the corners and the sides of the layer's box."""
        editor, stage = self.editor, self.stage
        stops = [grip_of(own_box(layer), grip) for grip in [(0, 0), *CORNERS, *SIDES]]

        def move(point: QPointF, keys: Modifiers) -> None:
            at, reach = stage.point(as_place(point) + slack), 1.5 * stage.reach(keys)
            near = (one for one in stops if math.dist(layer.matrix(one), at) < reach)
            anchor = fractions_in(stage.frame, next(near, layer.matrix.inverse()(at)))
            editor.preview(carrying.set_anchor(editor.committed, layer.id, anchor, editor.time))

        return Gesture(move, "Move anchor")

    def paint(self, painter: QPainter) -> None:
        if not (hold := self._hold):
            return
        at = as_place(drawing.crisp(self.stage.place(hold.anchor)))
        if hold.has_box and not hold.upright.grown(1e-3, 1e-3).holds(Box.around(hold.anchor, 0, 0)):
            for _ in drawing.pens(painter, theme.faded(theme.CHANNELS[0], 0.7), dashed=True):
                painter.drawLine(as_point(self.stage.place(hold.grip((0, 0)))), as_point(at))
        for _ in drawing.pens(painter, drawing.WHITE):
            painter.drawEllipse(as_point(at), 3.5, 3.5)
            for way in (1, 1j, -1, -1j):
                painter.drawLine(as_point(at + 3.5 * way), as_point(at + 7.5 * way))
