"""Panning, by the middle button or while Space is held. A tap of Space still plays."""

from functools import partial

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from studio.ui.panels.preview.stage import Stage
from studio.ui.panels.preview.tools.base import Target, Tool, as_place, as_point
from studio.ui.widgets.controls import focused_entry
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import Modifiers


class SpaceBar(QObject):
    """Takes Space from the window's shortcut while the canvas has the pointer or the focus."""

    changed = Signal()
    tapped = Signal()

    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.held = self.used = False
        self._released_at = -1
        canvas.installEventFilter(self)

    def _is_unmarked_repeat(self, press: QKeyEvent) -> bool:
        """X11 repeats a key as a release and a press at one instant, which Qt often misses."""
        return bool(press.nativeScanCode()) and press.timestamp() == self._released_at

    def _is_for_canvas(self, event: QKeyEvent) -> bool:
        is_near = self._canvas.underMouse() or self._canvas.hasFocus()
        return self.held or (is_near and not (focused_entry() or event.modifiers()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Show and watched is self._canvas:
            self._canvas.window().windowHandle().installEventFilter(self)
        elif kind == QEvent.Type.WindowDeactivate:  # the release will go to another window
            self.held = False
        if not (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space):
            return False
        if not self._is_for_canvas(event):
            return False
        if kind == QEvent.Type.KeyPress and not self.held:
            is_repeat = self._is_unmarked_repeat(event)
            if is_repeat and not self.used:
                self.tapped.emit()  # to take back the tap that the release was taken for
            self.held, self.used = True, is_repeat
            self.changed.emit()
        elif kind == QEvent.Type.KeyRelease and self.held and not event.isAutoRepeat():
            self.held, self._released_at = False, event.timestamp()
            self.changed.emit()
            if not self.used:
                self.tapped.emit()
        event.accept()
        return True


class Panning(Tool):
    def __init__(self, stage: Stage, space: SpaceBar) -> None:
        super().__init__(stage)
        self._space = space

    def target(self, place: complex) -> Target:
        return Target(Qt.CursorShape.OpenHandCursor, partial(self._drag, place), place)

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        return self.target(place) if self._space.held else None

    def _drag(self, last: complex) -> Gesture:
        def move(point: QPointF, _: Modifiers) -> None:
            nonlocal last
            self.stage.screen.pan_by(point - as_point(last))
            last = as_place(point)

        self._space.used = True
        return Gesture(move)

    def double_click(self, place: complex) -> bool:
        return self._space.held
