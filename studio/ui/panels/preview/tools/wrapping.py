"""The sides of a text's box set the width at which its lines wrap, and stretch no letter."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from studio.animation.values import Constant
from studio.document.edits import Address
from studio.foundation.geometry import Affine, Box, fractions_in
from studio.scene.resolved import Lettered
from studio.ui.panels.preview.tools import cursors, drawing
from studio.ui.panels.preview.tools.base import Target, Tool, as_place
from studio.ui.panels.preview.tools.transforming import grip_at, outwards
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, SHIFT, Modifiers

_PLACES = {"left": 0.0, "center": 0.5, "right": 1.0}  # where a text's place lies across its width


class _Column(NamedTuple):
    text: Lettered
    matrix: Affine
    box: Box  # that its lines may fill, in its layer's space


class Wrapping(Tool):
    @property
    def _column(self) -> _Column | None:
        hold = self.stage.hold
        if (
            not (hold and hold.only and hold.has_box)
            or hold.has_copies
            or self.editor.canvas.cropping
        ):
            return None
        if not isinstance(text := hold.only.content, Lettered):
            return None
        box, values = text.layout.box.mapped(text.matrix), text.applied.values
        if width := values["width"]:
            left = text.matrix.x - _PLACES[values["align"]] * width
            box = box._replace(left=left, right=left + width)
        return _Column(text, hold.matrix, box)

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        stage, column, hold = self.stage, self._column, self.stage.hold
        if not (column and hold) or keys & SHIFT:
            return None
        for held in (hold._replace(box=column.box), hold):
            if (grip := grip_at(stage, held, place)) and not grip[1]:
                drag = partial(self._drag, column, grip[0], place)
                cursor, at = (
                    cursors.resizing(outwards(stage, hold, grip)),
                    stage.place(held.grip(grip)),
                )
                return Target(
                    cursor, drag, at, "Width · The lines wrap at it. Shift scales the text"
                )
            if grip_at(stage, hold, place) not in (None, (-1, 0), (1, 0)):
                break
        return None

    def _drag(self, column: _Column, way: int, start: complex) -> Gesture:
        """The other side stays, or with Alt the middle."""
        editor, stage, (text, matrix, box) = self.editor, self.stage, column
        applied, to_own = text.applied, matrix.inverse()
        first = to_own(stage.point(start))[0]

        def move(point: QPointF, keys: Modifiers) -> None:
            grown = (
                way * (to_own(stage.point(as_place(point)))[0] - first) * (2 if keys & ALT else 1)
            )
            width = applied.effect.params["width"].clamp(
                max(box.width + grown, applied.values["size"])
            )
            middle = box.middle[0] + (0 if keys & ALT else way * (width - box.width) / 2)
            x = middle + (_PLACES[applied.values["align"]] - 0.5) * width
            place = round(fractions_in(stage.frame, (x, 0))[0], 6), applied.values["anchor"][1]
            values: dict[str, Constant] = {"width": round(width, 6), "anchor": place}
            changed = {n: v for n, v in values.items() if v != applied.values[n]}
            stage.report_size(box._replace(left=0, right=width), matrix)
            editor.preview(
                editor.with_values({Address(applied.id, n): v for n, v in changed.items()})
            )

        return Gesture(move, "Change width")

    def paint(self, painter: QPainter) -> None:
        if (column := self._column) and column.text.applied.values["width"]:
            corners = self.stage.corners(column.box, column.matrix)
            for _ in drawing.pens(painter, theme.CHANNELS[0], dashed=True):
                for top, bottom in (corners[::3], corners[1:3]):
                    painter.drawLine(drawing.crisp(top), drawing.crisp(bottom))
