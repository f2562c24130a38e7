"""Cropping: by the box's handles with Ctrl held, or by all of them while Crop is on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QKeyEvent, QPainter

from studio.canvas.cropping import cropped, uncropped
from studio.canvas.holding import Grip, Hold, grip_of
from studio.document.layer import Footage
from studio.ui.panels.preview.stage import Latest, Stage
from studio.ui.panels.preview.tools import cursors, drawing
from studio.ui.panels.preview.tools.base import Target, Tool, as_place, as_point
from studio.ui.panels.preview.tools.transforming import grip_at, grips, outwards
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, CTRL, ENTER, Modifiers

_BRACKET = 11  # pixels
_LEAVING = (Qt.Key.Key_Escape, *ENTER)


class Cropping(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        editor = self.editor
        self._whole = Latest(
            lambda: stage.hold and uncropped(editor.project, stage.hold, editor.time)
        )
        editor.selection_changed.connect(self._leave)

    def _leave(self) -> None:
        self.editor.canvas.set(cropping=False)

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        stage = self.stage
        if not (self.editor.canvas.cropping or keys & CTRL):
            return None
        hold = stage.hold
        if not (hold and hold.has_box and (grip := grip_at(stage, hold, place))):
            return None
        cursor, at = cursors.resizing(outwards(stage, hold, grip)), stage.place(hold.grip(grip))
        return Target(
            cursor, partial(self._drag, hold, grip, at - place), at, "Crop · Alt crops both sides"
        )

    def _drag(self, hold: Hold, grip: Grip, slack: complex) -> Gesture:
        editor, stage = self.editor, self.stage
        layers, snapper = uncropped(editor.committed, hold, editor.time), stage.snapper(hold.layers)
        (across, down), middle = grip_of(hold.box, grip), hold.grip((0, 0))

        def move(point: QPointF, keys: Modifiers) -> None:
            x, y = hold.matrix.inverse()(stage.point(as_place(point) + slack))
            wanted = hold.matrix((x if grip[0] else across, y if grip[1] else down))
            at = stage.snapped(snapper, wanted, keys)
            changes = cropped(hold, layers, grip, at)
            if keys & ALT:
                opposite = 2 * middle[0] - at[0], 2 * middle[1] - at[1]
                changes |= cropped(hold, layers, (-grip[0], -grip[1]), opposite)
            editor.preview(editor.with_values(changes))
            if (now := stage.hold) and now.has_box:
                stage.show_guides(snapper, now.upright, keys)
                stage.report_size(now.box, now.matrix)

        return Gesture(move, "Crop")

    def double_click(self, place: complex) -> bool:
        """A double-click on the selected picture turns Crop on or off."""
        layer, canvas = self.stage.layer_at(place), self.editor.canvas
        if not (layer and [layer] == self.editor.layers and isinstance(layer.content, Footage)):
            return False
        canvas.set(cropping=not canvas.cropping)
        return True

    def key_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        return self._leave if self.editor.canvas.cropping and event.key() in _LEAVING else None

    def paint(self, painter: QPainter) -> None:
        stage, hold = self.stage, self.stage.hold
        if not (self.editor.canvas.cropping and hold and hold.has_box):
            return
        for one in self._whole.of(hold) or ():
            drawing.outline(painter, stage.corners(one.box, one.matrix), theme.DIM, dashed=True)
        drawing.outline(painter, stage.corners(hold.box, hold.matrix), drawing.WHITE)
        across, down = (_BRACKET * outwards(stage, hold, way) for way in ((1, 0), (0, 1)))
        for _ in drawing.pens(painter, drawing.WHITE, 3):
            for (x, y), at in grips(stage, hold).items():
                if x and y:
                    bracket = [at - x * across, at, at - y * down]
                else:
                    bracket = [at + way * (down if x else across) for way in (-0.8, 0.8)]
                painter.drawPolyline([as_point(place) for place in bracket])
