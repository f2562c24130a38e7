"""A clear sheet over the preview. It hands the mouse and the keys to its tools, and draws them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QGuiApplication,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from studio.document.edits import footage
from studio.ui.actions import media_import
from studio.ui.panels.preview.screen import Screen
from studio.ui.panels.preview.stage import Stage
from studio.ui.panels.preview.tools.anchor import Anchor
from studio.ui.panels.preview.tools.base import Target, Tool, as_place
from studio.ui.panels.preview.tools.cropping import Cropping
from studio.ui.panels.preview.tools.effect_handles import EffectHandles
from studio.ui.panels.preview.tools.guides import Guides, SafeAreas
from studio.ui.panels.preview.tools.instruments import Instruments
from studio.ui.panels.preview.tools.motion_paths import MotionPaths
from studio.ui.panels.preview.tools.panning import Panning, SpaceBar
from studio.ui.panels.preview.tools.selecting import Selecting
from studio.ui.panels.preview.tools.transforming import Transforming
from studio.ui.panels.preview.tools.wrapping import Wrapping
from studio.ui.panels.preview.tools.writing import Typing
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Drag
from studio.ui.widgets.keys import Modifiers

_Button = Qt.MouseButton


class Overlay(QWidget):
    menu_wanted = Signal(QPoint)

    def __init__(self, editor: Editor, screen: Screen) -> None:
        super().__init__(screen)
        self._editor, self._screen = editor, screen
        self.stage = stage = Stage(editor, screen)
        self.space = SpaceBar(self)
        self._panning, self.instruments = Panning(stage, self.space), Instruments(stage)
        self.effect_handles, self.transforming = EffectHandles(stage), Transforming(stage)
        self._selecting, self.typing = Selecting(stage), Typing(stage, self)
        # The first has the first say in what the pointer takes, and is drawn on top.
        self._tools: list[Tool] = [
            self._panning,
            self.instruments,
            self.typing,
            Guides(stage),
            Anchor(stage),
            Cropping(stage),
            MotionPaths(stage),
            self.effect_handles,
            Wrapping(stage),
            self.transforming,
            self._selecting,
            SafeAreas(stage),
        ]
        self._drag = Drag(editor, self)
        self._drag.ended.connect(self._end_drag)
        self._is_click = False  # the button is down, and the press has not become a drag
        self._keys = Modifiers.NoModifier
        self._drop_slot: int | None = None
        self.setAccessibleName("Canvas")
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        screen.view_changed.connect(lambda: self.setGeometry(screen.rect()))
        for signal in (
            editor.selection_changed,
            editor.inspection.changed,
            editor.canvas.changed,
            editor.playback.moved,
            editor.playback.state_changed,
            editor.history.indexChanged,
        ):
            signal.connect(self._forget_target)
        self.space.changed.connect(self._follow_pointer)
        editor.inspection.measured.connect(self._follow_frame)

    def _follow_frame(self) -> None:
        """In playback and in a drag it is painted with the frame, so not again after it."""
        editor = self._editor
        is_moving = editor.playback.speed or editor.project is not editor.committed
        if editor.inspection.needs_true_pixels or not is_moving:
            self.update()

    def _forget_target(self) -> None:
        if not self._drag.active:
            self.stage.target = None
        self.update()

    def _tools_in_use(self) -> list[Tool]:
        if self._editor.inspection.tool:
            return [self._panning, self.instruments]
        return [self.typing] if self.typing.is_active else self._tools

    def _target_at(self, place: complex) -> Target | None:
        targets = (tool.target_at(place, self._keys) for tool in self._tools_in_use())
        return next(filter(None, targets), None)

    def _follow_pointer(self) -> None:
        stage, old = self.stage, self.stage.target
        if self._drag.active or stage.pointer is None:
            return
        stage.target = new = self._target_at(stage.pointer)
        self.setCursor(new.cursor if new else Qt.CursorShape.ArrowCursor)
        if not (
            old
            and new
            and (old.handle, old.hint) == (new.handle, new.hint)
            and old.about is new.about
        ):
            self.update()

    @contextmanager
    def _pressing(self, event: QMouseEvent) -> Iterator[complex]:
        stage = self.stage
        stage.pointer, stage.pressing, self._keys = (
            as_place(event.position()),
            True,
            event.modifiers(),
        )
        try:
            yield stage.pointer
        finally:
            stage.pressing = False

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._drag.active or event.button() not in (_Button.LeftButton, _Button.MiddleButton):
            return
        with self._pressing(event) as place:
            is_left = event.button() == _Button.LeftButton
            for tool in self._tools if is_left else ():
                tool.press(place)
            self.stage.target = target = (
                self._target_at(place) if is_left else self._panning.target(place)
            )
        self._is_click = is_left and (not target or target.handle is None or target.passes_clicks)
        if target and self._drag.begin(target.drag(), event.position()):
            is_hand = target.cursor == Qt.CursorShape.OpenHandCursor
            self.setCursor(Qt.CursorShape.ClosedHandCursor if is_hand else target.cursor)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.stage.pointer, self._keys = as_place(event.position()), event.modifiers()
        if not self._drag.move(event):
            self._follow_pointer()
        elif self._drag.moved:
            self.stage.dragging, self.space.used, self._is_click = True, True, False
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_click, self._is_click = self._is_click, False
        self._drag.finish()
        if is_click:
            with self._pressing(event) as place:
                any(tool.click(place, self._keys) for tool in self._tools_in_use())
        self._follow_pointer()

    def _end_drag(self) -> None:
        stage = self.stage
        stage.dragging, stage.guides, stage.readout, self._is_click = False, [], "", False
        self._forget_target()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """With a modifier, two quick clicks are only that. Where no tool wants it, it zooms."""
        if event.button() != _Button.LeftButton or event.modifiers():
            self.mousePressEvent(event)
            return
        self._drag.finish()
        with self._pressing(event) as place:
            if not any(tool.double_click(place) for tool in self._tools_in_use()):
                self._screen.set_zoom(1.0 if self._screen.fitted else None, event.position())

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self._drag.active:
            if event.reason() == QContextMenuEvent.Reason.Mouse:
                self._selecting.select_for_menu(as_place(QPointF(event.pos())))
            self.menu_wanted.emit(event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        if not self._drag.active:
            zoom = self._screen.zoom * 1.0018 ** event.angleDelta().y()
            self._screen.set_zoom(zoom, event.position())
            self._forget_target()

    def leaveEvent(self, event: QEvent) -> None:
        self.stage.pointer = None
        self._forget_target()

    def _key_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        return next(filter(None, (tool.key_action(event) for tool in self._tools_in_use())), None)

    def event(self, event: QEvent) -> bool:
        is_shortcut = event.type() == QEvent.Type.ShortcutOverride and self.hasFocus()
        if is_shortcut and isinstance(event, QKeyEvent) and self._key_action(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.hasFocus() and (action := self._key_action(event)):
            action()
        else:
            self.keyReleaseEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        """Shift, Ctrl and Alt change what is under the pointer."""
        event.ignore()
        if event.key() in (Qt.Key.Key_Shift, Qt.Key.Key_Control, Qt.Key.Key_Alt):
            self._keys = QGuiApplication.queryKeyboardModifiers()
            self._follow_pointer()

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
                return
            if not self._editor.project.layers:
                painter.setPen(theme.DIM)
                hint = "Drop pictures here, or pick an effect from the library"
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, hint)
            is_watched = self._editor.playback.speed and self.stage.pointer is None
            for tool in reversed(self._tools_in_use()):
                if tool.shows_in_playback or not is_watched:
                    tool.paint(painter)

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
