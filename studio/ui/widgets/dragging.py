"""A drag previews, and then commits once or is cancelled."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QObject, QPointF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from studio.ui.state.editor import Editor
from studio.ui.widgets.keys import Modifiers

_SLACK = 3  # pixels that a click may wander before it is a drag


@dataclass(frozen=True)
class Gesture:
    """`move` previews each step. If there is a label, letting go commits under it."""

    move: Callable[[QPointF, Modifiers], None]
    label: str = ""
    done: Callable[[], object] = lambda: None  # called after that, unless it was cancelled


class Drag(QObject):
    """Runs one gesture at a time. While it does, Escape cancels and shortcuts wait."""

    ended = Signal()

    def __init__(self, editor: Editor, widget: QWidget) -> None:
        super().__init__(widget)
        self._editor, self._widget = editor, widget
        self._gesture: Gesture | None = None
        self._origin: QPointF | None = None
        self._pointer = QPointF(), Modifiers.NoModifier

    @property
    def active(self) -> bool:
        return self._gesture is not None

    @property
    def moved(self) -> bool:
        return self._origin is None

    def begin(self, gesture: Gesture | None, at: QPointF) -> bool:
        self._gesture, self._origin = gesture, at
        if gesture:
            self._widget.setFocus()
            self._widget.installEventFilter(self)
        return self.active

    def move(self, event: QMouseEvent) -> bool:
        if not self._gesture:
            return False
        if self._origin is None or (event.position() - self._origin).manhattanLength() >= _SLACK:
            self._origin, self._pointer = None, (event.position(), event.modifiers())
            self.repeat()
        return True

    def repeat(self) -> None:
        """Take the last step again, since what lies under the pointer has moved."""
        if self._gesture:
            self._gesture.move(*self._pointer)

    def finish(self, keep: bool = True) -> bool:
        gesture, self._gesture = self._gesture, None
        if gesture:
            self._widget.removeEventFilter(self)
            if keep and gesture.label:
                self._editor.commit(gesture.label)
            else:
                self._editor.cancel()
            if keep:
                gesture.done()
            self.ended.emit()
        return gesture is not None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            self.finish(keep=False)
        event.accept()
        return True
