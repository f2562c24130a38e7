"""A clear sheet over the preview. It takes the mouse, and draws handles and drop targets."""

import math
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPolygonF,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from studio.document.edits import Address, carrying, footage, keyframes
from studio.document.layer import Layer, Mask, Owner, Transition
from studio.foundation.background import Pending, without_waiting
from studio.foundation.geometry import fractions_in
from studio.ui.actions import media_import
from studio.canvas.handles import Handle, Rig, Space, rig_of
from studio.ui.panels.preview.tools.instruments import Instruments, tag
from studio.ui.panels.preview.screen import Screen
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Drag, Gesture

_GRAB = 10
_RADII = {"point": 6.5, "side": 3.5}


def _point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def _place(point: QPointF) -> complex:
    return complex(point.x(), point.y())


class Overlay(QWidget):
    def __init__(self, editor: Editor, screen: Screen) -> None:
        super().__init__(screen)
        self._editor, self._screen = editor, screen
        self._drag = Drag(editor, self)
        self._hovered: QPointF | None = None
        self._drop_slot: int | None = None
        self.instruments = Instruments(editor, screen)
        self.setAccessibleName("Preview")
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        screen.view_changed.connect(lambda: self.setGeometry(screen.rect()))
        for signal in (
            editor.selection_changed,
            editor.inspection.changed,
            editor.playback.moved,
        ):
            signal.connect(self.update)
        editor.inspection.measured.connect(self._follow_frame)

    def _follow_frame(self) -> None:
        """During playback it is painted with the frame. After it, Qt would compose both again."""
        if self._editor.inspection.needs_true_pixels or not self._editor.playback.speed:
            self.update()

    def rig(self) -> Rig | None:
        selection = self._editor.selection
        return self._rig_of(*selection) if selection else None

    def handles(self) -> list[Handle]:
        return rig.handles if (rig := self.rig()) else []

    def _rig_of(self, layer: Layer, owner: Owner) -> Rig | None:
        editor = self._editor
        if not editor.inspection.tool:
            with suppress(Pending), without_waiting():
                return rig_of(editor.project, layer, owner, editor.time, self._screen.frame_rect())
        return None

    def _handle_at(self, point: QPointF | None) -> Handle | None:
        if point is None:
            return None
        nearest = min(self.handles(), key=lambda h: abs(h.place - _place(point)), default=None)
        return nearest if nearest and abs(nearest.place - _place(point)) <= _GRAB else None

    def _body_at(self, point: QPointF) -> Handle | None:
        """What a press beside the handles moves: the selected mask, or the layer.

        That is only while the whole frame is in view, when there is nothing to pan.
        """
        layer, owner = self._editor.selection or (None, None)
        if not (layer and self._edits_at(point)) or isinstance(owner, Transition):
            return None
        rig = self._rig_of(layer, owner if isinstance(owner, Mask) else layer)
        if rig and isinstance(owner, Mask):
            outline = QPolygonF([_point(place) for place in rig.outline])
            if not outline.containsPoint(point, Qt.FillRule.OddEvenFill):
                return None
        return rig.handles[0] if rig else None

    def _edits_at(self, point: QPointF) -> bool:
        return self._screen.fitted and self._screen.frame_rect().contains(point)

    def _mask_to_draw_at(self, point: QPointF) -> Mask | None:
        _, owner = self._editor.selection or (None, None)
        return owner if isinstance(owner, Mask) and self._edits_at(point) else None

    def _grab(self, at: QPointF, modifiers: Qt.KeyboardModifier) -> Gesture | None:
        rig, handle, layer = self.rig(), self._handle_at(at), self._editor.layer
        moves_anchor = modifiers & Qt.KeyboardModifier.AltModifier and self._is_pivot(handle)
        if rig and layer and moves_anchor and not rig.space.matrix.is_flat:
            return self._drag_anchor(layer, rig.space)
        if handle := handle or self._body_at(at):
            return self._drag_handle(handle, at)
        if rig and (mask := self._mask_to_draw_at(at)):
            return self._draw_mask(mask, rig.space, at)
        return None

    def _is_pivot(self, handle: Handle | None) -> bool:
        layer = self._editor.layer
        return bool(handle and layer and handle.address == Address(layer.id, "position"))

    def _drag_anchor(self, layer: Layer, space: Space) -> Gesture:
        editor = self._editor

        def move(point: QPointF, _: Qt.KeyboardModifier) -> None:
            anchor = space.fractions(_place(point))
            editor.preview(carrying.set_anchor(editor.committed, layer.id, anchor, editor.time))

        return Gesture(move, "Move anchor")

    def _draw_mask(self, mask: Mask, space: Space, start: QPointF) -> Gesture:
        """From corner to corner. Shift makes it as high as it is wide."""
        editor, params = self._editor, self._editor.project.effect(mask.effect).params
        first = complex(*space.point(_place(start)))

        def move(point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
            run = complex(*space.point(_place(point))) - first
            if modifiers & Qt.KeyboardModifier.ShiftModifier:
                run = complex(run.real, math.copysign(run.real, run.imag))
            middle, project = first + run / 2, editor.committed
            placing = {
                "center": fractions_in(space.frame, (middle.real, middle.imag)),
                "width": abs(run.real),
                "height": abs(run.imag),
                "rotation": 0.0,
            }
            for name, value in placing.items():
                tidy = params[name].check(params[name].nearest(value))
                project = editor.with_value(Address(mask.id, name), tidy, project)
            editor.preview(project)

        return Gesture(move, "Draw mask")

    def _drag_handle(self, handle: Handle, start: QPointF) -> Gesture:
        editor, param = self._editor, handle.param
        value: Any = keyframes.value_at(editor.committed, handle.address, editor.time)

        def move(point: QPointF, modifiers: Qt.KeyboardModifier) -> None:
            nonlocal value
            value = handle.value_at(handle.place + _place(point - start), value)
            snapped = modifiers & Qt.KeyboardModifier.ShiftModifier
            step = (15 if snapped else 0.1) if handle.kind == "angle" else 0.05 if snapped else 1e-4
            parts = value if isinstance(value, tuple) else (value,)
            tidy = tuple(param.clamp(round(round(part / step) * step, 4)) for part in parts)
            editor.preview(editor.with_value(handle.address, tidy if len(tidy) > 1 else tidy[0]))

        return Gesture(move, f"Change {param.title.lower()}")

    def _pan(self, start: QPointF) -> Gesture:
        def move(point: QPointF, _: Qt.KeyboardModifier) -> None:
            nonlocal start
            self._screen.pan_by(point - start)
            start = point

        return Gesture(move)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self._drag.active:
            at = event.position()
            left = event.button() == Qt.MouseButton.LeftButton
            if left and self._drag.begin(self.instruments.grab(at), at):
                return
            gesture = self._grab(at, event.modifiers()) if left else None
            self._drag.begin(gesture or self._pan(at), at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag.move(event):
            return
        before, self._hovered = self._hovered, event.position()
        handle, previous = self._handle_at(self._hovered), self._handle_at(before)
        if handle or self._body_at(self._hovered):
            self.setCursor(Qt.CursorShape.SizeAllCursor)
        elif self._mask_to_draw_at(self._hovered):
            self.setCursor(Qt.CursorShape.CrossCursor)
        else:
            self.setCursor(Qt.CursorShape.OpenHandCursor)
        if self._editor.inspection.tool:
            self.setCursor(Qt.CursorShape.CrossCursor)
            self.update()
        elif before is None or (handle and handle.place) != (previous and previous.place):
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag.finish()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._screen.set_zoom(1.0 if self._screen.fitted else None, event.position())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._drag.active:
            zoom = self._screen.zoom * 1.0018 ** event.angleDelta().y()
            self._screen.set_zoom(zoom, event.position())

    def leaveEvent(self, event: QEvent) -> None:
        self._hovered = None
        self.update()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Only the choice between From and To is made here; the window takes all other drops."""
        files = media_import.named_files(event.mimeData())
        is_picture = len(files) == 1 and media_import.is_media(files[0])
        event.setAccepted(is_picture and len(footage.slots(self._editor.project)) == 2)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        self._drop_slot = int(event.position().x() > self.width() / 2)
        self.update()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._drop_slot = None
        self.update()

    def dropEvent(self, event: QDropEvent) -> None:
        self._drop_slot = None
        slot = int(event.position().x() > self.width() / 2)
        media_import.place(self._editor, media_import.named_files(event.mimeData()), self, slot)
        event.acceptProposedAction()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._drop_slot is not None:
                self._paint_slots(painter)
            elif not self._editor.project.layers:
                painter.setPen(theme.DIM)
                hint = "Drop pictures here, or pick an effect from the library"
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, hint)
            elif self._shows_rig() and (rig := self.rig()):
                self._paint_rig(painter, rig)
            self.instruments.paint(painter, self._hovered)

    def _paint_slots(self, painter: QPainter) -> None:
        painter.setFont(theme.font(22, strong=True))
        for slot, title in enumerate(("From", "To")):
            half = QRectF(slot * self.width() / 2, 0, self.width() / 2, self.height())
            half.adjust(8, 8, -8, -8)
            chosen = slot == self._drop_slot
            painter.setBrush(theme.faded(theme.ACCENT if chosen else theme.GROUND, 0.55))
            painter.setPen(QPen(theme.TEXT, 1.5, Qt.PenStyle.DashLine))
            painter.drawRoundedRect(half, 10, 10)
            painter.drawText(half, Qt.AlignmentFlag.AlignCenter, title)

    def _shows_rig(self) -> bool:
        """A mask's outline always shows, since the picture may give no sign of where it is."""
        is_mask = isinstance(self._editor.selected_part, Mask)
        return is_mask or self._hovered is not None or self._drag.active

    def _paint_rig(self, painter: QPainter, rig: Rig) -> None:
        for pen in (QPen(theme.faded(theme.GROUND, 0.5), 3), QPen(theme.faded(theme.TEXT, 0.9), 1)):
            painter.setPen(pen)  # dark under light, to show on any picture
            painter.drawPolygon([_point(place) for place in rig.outline])
            for handle in rig.handles:
                radius = abs(handle.place - handle.pivot)
                if handle.kind == "angle":
                    painter.drawLine(_point(handle.pivot), _point(handle.place))
                elif handle.kind == "radius":
                    painter.drawEllipse(_point(handle.pivot), radius, radius)
        for handle in rig.handles:
            painter.setPen(QPen(theme.TEXT, 1.5))
            painter.setBrush(theme.ACCENT if handle.kind == "point" else theme.GROUND)
            radius = _RADII.get(handle.kind, 4.5)
            painter.drawEllipse(_point(handle.place), radius, radius)
        if (hovered := self._handle_at(self._hovered)) and not self._drag.active:
            title = "Position · Alt moves the anchor" if self._is_pivot(hovered) else ""
            tag(painter, _point(hovered.place - 22j), title or hovered.param.title)
