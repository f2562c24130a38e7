"""What a tool of the canvas is. Places are complex numbers, in pixels of the widget."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QPainter

from studio.ui.panels.preview.stage import Stage
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import Modifiers

GRAB = 8  # pixels from a handle within which a press takes it


def as_point(place: complex) -> QPointF:
    return QPointF(place.real, place.imag)


def as_place(point: QPointF) -> complex:
    return complex(point.x(), point.y())


@dataclass(frozen=True)
class Target:
    """What lies under the pointer."""

    cursor: Qt.CursorShape | QCursor
    drag: Callable[[], Gesture | None]  # called at the press
    handle: complex | None = None  # the place of a handle, on which a click does nothing
    hint: str = ""  # its name, shown beside it; then after " · " any help, shown below the picture
    passes_clicks: bool = False  # a click on the handle is for what lies under it
    about: object = None  # for the tool to know it by, in `Stage.target`


class Tool:
    """The overlay asks its tools in turn, and the first that answers has the event."""

    shows_in_playback = False

    def __init__(self, stage: Stage) -> None:
        self.stage, self.editor = stage, stage.editor

    def paint(self, painter: QPainter) -> None:
        pass

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        return None

    def press(self, place: complex) -> None:
        """Every tool hears of a press, before any is asked what is under it."""

    def click(self, place: complex, keys: Modifiers) -> bool:
        """A press and a release with no drag between them. Returns whether it was taken."""
        return False

    def double_click(self, place: complex) -> bool:
        return False

    def key_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        """What a key does while the canvas has the focus, in place of its shortcut."""
        return None
