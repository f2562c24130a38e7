"""The box round the selection: its handles scale and turn the layers, and place an anchor."""

import cmath
import math
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPen

from studio.canvas import moving
from studio.canvas.holding import CORNERS, SIDES, Grip, Hold, hold_of
from studio.canvas.picking import own_box
from studio.document.edits import Address, keyframes
from studio.foundation.geometry import Affine, Box
from studio.ui.panels.preview.stage import Stage
from studio.ui.panels.preview.tools import cursors, drawing
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_place
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, SHIFT, Modifiers

_ARM = 20  # pixels from the box to the knob that turns it
_TURNING = 22  # pixels round a corner in which a drag from outside the box turns it
_SHORTEST_SIDE = 28  # pixels; a shorter one has no room for a handle in its middle
_EDGE = 3  # pixels from a side within which a press takes it
_STEP, _SQUARE = 15, 1.5  # degrees: of a turn with Shift, and from which one snaps to upright


def outwards(stage: Stage, hold: Hold, grip: Grip) -> complex:
    """The direction on the screen that a grip faces. A corner of any box faces a diagonal."""
    a, b, c, d, _, _ = stage.matrix @ hold.matrix
    across, down = complex(a, b), complex(c, d)
    return grip[0] * across / abs(across) + grip[1] * down / abs(down)


def grips(stage: Stage, hold: Hold, sides: bool = True) -> dict[Grip, complex]:
    """The places of the handles that a box has room for."""
    corners = stage.corners(hold.box, hold.matrix)
    found = dict(zip(CORNERS, corners, strict=True))
    for index, side in enumerate(SIDES if sides else []):
        if abs(corners[index] - corners[index - 1]) >= _SHORTEST_SIDE:
            found[side] = (corners[index] + corners[index - 1]) / 2
    return found


def grip_at(stage: Stage, hold: Hold, place: complex, sides: bool = True) -> Grip | None:
    """A handle, or any part of a side. A small box leaves its inside for moving it."""
    corners, places = stage.corners(hold.box, hold.matrix), grips(stage, hold, sides)
    thickness = min(abs(corners[1] - corners[0]), abs(corners[3] - corners[0]))
    inward = thickness / 4 if hold.holds(stage.point(place)) else math.inf
    nearest = min(places, key=lambda grip: abs(places[grip] - place))
    if abs(places[nearest] - place) <= min(GRAB, inward):
        return nearest
    for index, side in enumerate(SIDES if sides else []):
        run = corners[index] - corners[index - 1]
        along = (place - corners[index - 1]) / run
        if 0 <= along.real <= 1 and abs(along.imag * run) <= min(_EDGE, inward):
            return side
    return None


class Transforming(Tool):
    @property
    def _hold(self) -> Hold | None:
        hold = self.stage.hold
        return hold if hold and hold.has_box and not self.editor.canvas.cropping else None

    def knob(self, hold: Hold) -> complex:
        return self.stage.place(hold.grip((0, -1))) + _ARM * outwards(self.stage, hold, (0, -1))

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        stage, hold = self.stage, self._hold
        if not hold:
            return None
        if grip := grip_at(stage, hold, place, hold.can_stretch):
            cursor = cursors.resizing(outwards(stage, hold, grip))
            at, hint = (
                stage.place(hold.grip(grip)),
                "Scale · Shift keeps the proportions, Alt the middle. Ctrl crops",
            )
            return Target(cursor, partial(self._scale, hold, grip, place), at, hint)
        turn, knob = partial(self._turn, hold, place), self.knob(hold)
        if abs(knob - place) <= GRAB:
            curved = cursors.turning(outwards(stage, hold, (0, -1)))
            return Target(curved, turn, knob, f"Turn · Shift turns by {_STEP}°")
        for corner, at in grips(stage, hold, sides=False).items():
            if abs(at - place) <= _TURNING and not hold.holds(stage.point(place)):
                return Target(cursors.turning(outwards(stage, hold, corner)), turn)
        return None

    def _scale(self, hold: Hold, grip: Grip, start: complex) -> Gesture:
        editor, stage = self.editor, self.stage
        snapper, slack = stage.snapper(hold.layers), stage.place(hold.grip(grip)) - start

        def move(point: QPointF, keys: Modifiers) -> None:
            project, reach = editor.committed, stage.reach(keys)
            fixed = moving.fixed_point(project, hold, grip, bool(keys & ALT))
            scaling = moving.Scaling(hold, grip, fixed, bool(keys & SHIFT))
            line = scaling.origin, scaling.end
            factor = moving.share_along(*line, stage.point(as_place(point) + slack))
            matrix = scaling.matrix(snapper.along(*line, factor, reach))
            changes = moving.carried(project, hold.layers, matrix, editor.time)
            stage.show_guides(snapper, Box.around(matrix(scaling.end), 0, 0), keys)
            stage.report_size(hold.box, matrix @ hold.matrix)
            editor.preview(editor.with_values(changes))

        return Gesture(move, "Scale")

    def _turn(self, hold: Hold, start: complex) -> Gesture:
        editor, stage = self.editor, self.stage
        project = moving.with_natural_anchor(editor.committed, hold, editor.time)
        layers = [project.tree.layer(one.id) for one in hold.layers]
        hold = hold_of(project, layers, editor.time) or hold
        pivot, turn = stage.place(hold.anchor), 0.0
        # One layer's own angle comes in steps. Several turn by steps from where they are.
        own: Any = keyframes.value_at(project, Address(layers[0].id, "rotation"), editor.time)
        way = math.copysign(1, hold.layers[0].carrier.determinant)
        first = way * own if hold.only and not hold.has_copies else 0.0

        def move(point: QPointF, keys: Modifiers) -> None:
            nonlocal turn
            swept = math.degrees(cmath.phase(as_place(point) - pivot) - cmath.phase(start - pivot))
            turn += math.remainder(swept - turn, 360)  # so that it can wind past a whole turn
            angle = first + turn
            if keys & SHIFT:
                angle = round(angle / _STEP) * _STEP
            elif stage.reach(keys) and abs(math.remainder(angle, 90)) < _SQUARE:
                angle = round(angle / 90) * 90
            angle = round(angle, 1)
            matrix = moving.about(hold.anchor, Affine.rotation(angle - first))
            changes = moving.carried(project, hold.layers, matrix, editor.time, angle - first)
            stage.readout = f"{angle + 0:g}°"
            editor.preview(editor.with_values(changes, project))

        return Gesture(move, "Turn")

    def paint(self, painter: QPainter) -> None:
        stage, hold = self.stage, self._hold
        if not hold:
            return
        for one in hold.layers if hold.layers[1:] else ():
            if not (box := own_box(one)).is_empty:
                drawing.outline(painter, stage.corners(box, one.matrix), theme.CHANNELS[0])
        drawing.outline(painter, stage.corners(hold.box, hold.matrix), theme.ACCENT, 1.2)
        knob = self.knob(hold)
        for _ in drawing.pens(painter, theme.ACCENT):
            painter.drawLine(drawing.crisp(stage.place(hold.grip((0, -1)))), drawing.crisp(knob))
        drawing.dot(painter, as_place(drawing.crisp(knob)), 4, drawing.WHITE, theme.ACCENT)
        painter.setPen(QPen(theme.ACCENT, 1))
        slant = math.degrees(cmath.phase(outwards(stage, hold, (1, 0))))
        for place in grips(stage, hold, hold.can_stretch).values():
            painter.save()
            painter.translate(drawing.crisp(place))
            painter.rotate(slant)
            painter.drawRect(QRectF(-4, -4, 8, 8))
            painter.restore()
