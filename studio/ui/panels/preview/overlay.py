"""A clear sheet over the preview. It takes the mouse, and draws handles and drop targets."""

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
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from studio.document.edits import footage, keyframes
from studio.document.project import Layer, Owner, Transition
from studio.foundation.background import Pending, without_waiting
from studio.ui.actions import media_import
from studio.ui.panels.preview.handles import Handle, handles
from studio.ui.panels.preview.instruments import Instruments, tag
from studio.ui.panels.preview.screen import Screen
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Drag, Gesture

_GRAB = 10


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
            editor.inspection.measured,
        ):
            signal.connect(self.update)

    def handles(self) -> list[Handle]:
        editor = self._editor
        if editor.inspection.tool or not (selection := editor.selection):
            return []
        return self._handles_of(*selection)

    def _handles_of(self, layer: Layer, owner: Owner) -> list[Handle]:
        editor = self._editor
        with suppress(Pending), without_waiting():
            return handles(editor.project, layer, owner, editor.time, self._screen.frame_rect())
        return []

    def _handle_at(self, point: QPointF | None) -> Handle | None:
        if point is None:
            return None
        nearest = min(self.handles(), key=lambda h: abs(h.place - _place(point)), default=None)
        return nearest if nearest and abs(nearest.place - _place(point)) <= _GRAB else None

    def _body_at(self, point: QPointF) -> Handle | None:
        """While the whole frame is in view there is nothing to pan, so a drag moves the layer."""
        editor, rect = self._editor, self._screen.frame_rect()
        layer, owner = editor.selection or (None, None)
        if not (layer and self._screen.fitted and rect.contains(point)) or isinstance(
            owner, Transition
        ):
            return None
        return None if editor.inspection.tool else next(iter(self._handles_of(layer, layer)), None)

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
            handle = (self._handle_at(at) or self._body_at(at)) if left else None
            self._drag.begin(self._drag_handle(handle, at) if handle else self._pan(at), at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._drag.move(event):
            return
        before, self._hovered = self._hovered, event.position()
        handle, previous = self._handle_at(self._hovered), self._handle_at(before)
        self.setCursor(
            Qt.CursorShape.SizeAllCursor
            if handle or self._body_at(self._hovered)
            else Qt.CursorShape.OpenHandCursor
        )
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
            elif self._hovered is not None or self._drag.active:
                self._paint_handles(painter)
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

    def _paint_handles(self, painter: QPainter) -> None:
        shown, hovered = self.handles(), self._handle_at(self._hovered)
        for pen in (QPen(theme.faded(theme.GROUND, 0.5), 3), QPen(theme.faded(theme.TEXT, 0.9), 1)):
            painter.setPen(pen)  # dark under light, to show on any picture
            painter.drawPolygon([_point(h.place) for h in shown if h.kind == "corner"])
            for handle in shown:
                radius = abs(handle.place - handle.pivot)
                if handle.kind == "angle":
                    painter.drawLine(_point(handle.pivot), _point(handle.place))
                elif handle.kind == "radius":
                    painter.drawEllipse(_point(handle.pivot), radius, radius)
        for handle in shown:
            painter.setPen(QPen(theme.TEXT, 1.5))
            painter.setBrush(theme.ACCENT if handle.kind == "point" else theme.GROUND)
            radius = 6.5 if handle.kind == "point" else 4.5
            painter.drawEllipse(_point(handle.place), radius, radius)
        if hovered and not self._drag.active:
            tag(painter, _point(hovered.place - 22j), hovered.param.title)
