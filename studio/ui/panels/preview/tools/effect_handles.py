"""The selected effect's own handles, and moving and drawing a mask."""

import math
from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor, QPainter, QPolygonF

from studio.animation.values import is_animated
from studio.canvas.handles import Handle, Rig, Space, rig_of
from studio.canvas.moving import Changes, share_along
from studio.canvas.picking import is_backdrop
from studio.canvas.snapping import Snapper
from studio.document.edits import Address, keyframes
from studio.document.layer import Mask, Modifier, Owner, Text, Transition
from studio.foundation.geometry import Box, fractions_in
from studio.ui.panels.preview.stage import Latest, Stage
from studio.ui.panels.preview.tools import cursors, drawing
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_place, as_point
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, SHIFT, Modifiers

_RADII = {"point": 6.5, "side": 4.0}


def _cursor(handle: Handle) -> Qt.CursorShape | QCursor:
    if handle.kind == "point":
        return Qt.CursorShape.SizeAllCursor
    return (cursors.turning if handle.kind == "angle" else cursors.resizing)(
        handle.place - handle.pivot
    )


def _adds_to_box(handle: Handle, owner: Owner) -> bool:
    """A layer's box moves and turns its shape, which needs no handles for that unless keyed."""
    is_placing = handle.kind == "angle" or handle.address == handle.middle
    return not is_placing or is_animated(owner.values.get(handle.param.name))


class EffectHandles(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._rig = Latest(self._new_rig)

    @property
    def rig(self) -> Rig | None:
        editor = self.editor
        chosen = editor.selected, editor.also_selected, editor.whole_layer, editor.canvas.cropping
        return self._rig.of(editor.project, editor.time, self.stage.matrix, *chosen)

    def _new_rig(self) -> Rig | None:
        editor = self.editor
        if not editor.selection or editor.layers[1:] or editor.canvas.cropping:
            return None
        layer, owner = editor.selection
        if editor.project.tree.is_locked(layer):
            return None
        rig = rig_of(editor.project, layer, owner, editor.time, self.stage.matrix)
        is_whole = editor.whole_layer and not isinstance(owner, Modifier)
        hold = self.stage.hold if is_whole or isinstance(owner, Text) else None
        if rig and hold and not is_backdrop(hold.box, self.stage.frame):
            kept = [one for one in rig.handles if _adds_to_box(one, owner)]
            return rig._replace(handles=[] if isinstance(owner, Transition) else kept)
        return rig

    @property
    def handles(self) -> list[Handle]:
        return rig.handles if (rig := self.rig) else []

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        if not (rig := self.rig):
            return None
        nearest = min(rig.handles, key=lambda one: abs(one.place - place), default=None)
        if nearest and abs(nearest.place - place) <= GRAB + 1:
            drag = partial(self._drag_side, rig) if nearest.kind == "side" else self._drag
            return Target(
                _cursor(nearest), partial(drag, nearest, place), nearest.place, nearest.param.title
            )
        if not isinstance(mask := self.editor.selected_part, Mask):
            return None
        outline = QPolygonF([as_point(corner) for corner in rig.outline])
        if outline.containsPoint(as_point(place), Qt.FillRule.OddEvenFill):
            return Target(Qt.CursorShape.SizeAllCursor, partial(self._drag, rig.handles[0], place))
        return Target(Qt.CursorShape.CrossCursor, partial(self._draw_mask, mask, rig.space, place))

    def _snapper(self, handle: Handle) -> Snapper:
        """A mask or a modifier snaps to its own layer too."""
        own = self.editor.project.tree.layer(handle.address.owner)
        return self.stage.snapper([own] if handle.address.owner == own.content.id else [])

    def _drag_side(self, rig: Rig, handle: Handle, start: complex) -> Gesture:
        """The opposite side stays. With Alt, or if only the length is keyed, the middle does."""
        editor, stage, param, middle = self.editor, self.stage, handle.param, handle.middle
        length: Any = keyframes.value_at(editor.committed, handle.address, editor.time)
        if not (middle and length):
            return self._drag(handle, start)
        values, snapper = editor.project.tree.find(middle.owner)[1].values, self._snapper(handle)
        stays = is_animated(values.get(param.name)) and not is_animated(values.get(middle.name))

        def move(point: QPointF, keys: Modifiers) -> None:
            both = stays or keys & ALT
            fixed = handle.pivot if both else 2 * handle.pivot - handle.place
            line = stage.point(fixed), stage.point(handle.place)
            share = share_along(*line, stage.point(handle.place + as_place(point) - start))
            share = snapper.along(*line, share, stage.reach(keys))
            new = param.clamp(round(abs(share) * length, 6))
            side = fixed + (handle.place - fixed) * math.copysign(new / length, share)
            changes: Changes = {handle.address: new}
            if not both:
                x, y = rig.space.fractions((fixed + side) / 2)
                changes[middle] = round(x, 6), round(y, 6)
            spot = Box.around(stage.point(side), 0, 0)
            stage.show_guides(snapper, spot, keys)
            editor.preview(editor.with_values(changes))

        return Gesture(move, f"Change {param.title.lower()}")

    def _drag(self, handle: Handle, start: complex) -> Gesture:
        editor, stage, param = self.editor, self.stage, handle.param
        value: Any = keyframes.value_at(editor.committed, handle.address, editor.time)
        snapper = self._snapper(handle)

        def move(point: QPointF, keys: Modifiers) -> None:
            nonlocal value
            place, stepped = handle.place + as_place(point) - start, keys & SHIFT
            if handle.kind == "point" and not stepped:
                place = stage.place(stage.snapped(snapper, stage.point(place), keys))
            value = handle.value_at(place, value)
            step = (15 if stepped else 0.1) if handle.kind == "angle" else 0.05 if stepped else 1e-4
            parts = value if isinstance(value, tuple) else (value,)
            tidy = tuple(param.clamp(round(round(part / step) * step, 4)) for part in parts)
            editor.preview(editor.with_value(handle.address, tidy if len(tidy) > 1 else tidy[0]))

        return Gesture(move, f"Change {param.title.lower()}")

    def _draw_mask(self, mask: Mask, space: Space, start: complex) -> Gesture:
        """From corner to corner. Shift makes it as high as it is wide."""
        editor, params = self.editor, self.editor.project.effect(mask.effect).params
        first = complex(*space.point(start))

        def move(point: QPointF, keys: Modifiers) -> None:
            run = complex(*space.point(as_place(point))) - first
            if keys & SHIFT:
                run = complex(run.real, math.copysign(run.real, run.imag))
            middle = first + run / 2
            placing = {
                "center": fractions_in(space.frame, (middle.real, middle.imag)),
                "width": abs(run.real),
                "height": abs(run.imag),
                "rotation": 0.0,
            }
            tidy = {
                name: params[name].check(params[name].nearest(v)) for name, v in placing.items()
            }
            editor.preview(editor.with_values({Address(mask.id, n): v for n, v in tidy.items()}))

        return Gesture(move, "Draw mask")

    def paint(self, painter: QPainter) -> None:
        if not (rig := self.rig):
            return
        for _ in drawing.pens(painter, theme.faded(theme.TEXT, 0.9)):
            painter.drawPolygon([as_point(place) for place in rig.outline])
            for handle in rig.handles:
                radius = abs(handle.place - handle.pivot)
                if handle.kind == "angle":
                    painter.drawLine(as_point(handle.pivot), as_point(handle.place))
                elif handle.kind == "radius":
                    painter.drawEllipse(as_point(handle.pivot), radius, radius)
        for handle in rig.handles:
            fill = theme.ACCENT if handle.kind == "point" else theme.GROUND
            drawing.dot(painter, handle.place, _RADII.get(handle.kind, 4.5), fill, theme.TEXT)
