"""What the inspector is asked to show, and what it has measured."""

from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QObject, QTimer, Signal

from studio.document.project import Project
from studio.foundation.colour import Pixels
from studio.render.analysis import EdgeProfile

if TYPE_CHECKING:
    from studio.render.plan.watch import Watch
    from studio.render.readings import Readings

View = Literal["picture", "alpha", "input", "snapshot", "aliasing", "watch"]
Tool = Literal["", "loupe", "probe"]


class Inspection(QObject):
    changed = Signal()  # what is asked for
    measured = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.view: View = "picture"
        self.tool: Tool = ""
        self.split = 0.5
        self.snapshot: tuple[Project, float] | None = None
        self.line: tuple[complex, complex] | None = None  # in pixels of the project
        self.pixels: Pixels | None = None
        self.frame_seconds = 0.0
        self.catching_up: float | None = None  # the time that feedback has reached, if it lags
        self.aliasing = ""
        self.watch: Watch | None = None
        self.readings: Readings | None = None  # of what is watched
        self.scale = 1.0  # the watched value that is shown at full strength
        self.watch_fault = ""

    @property
    def is_plain(self) -> bool:
        return self.view == "picture" and not self.tool

    @property
    def needs_true_pixels(self) -> bool:
        """Whether the preview must be drawn at the project's size, however small it is shown."""
        return bool(self.tool) or self.view == "aliasing"

    @property
    def profile(self) -> EdgeProfile | None:
        if not self.line or self.pixels is None:
            return None
        if self.readings:
            return EdgeProfile.along(self.readings.numbers, *self.line, is_colour=False)
        return EdgeProfile.along(self.pixels, *self.line)

    def catch_up_to(self, time: float | None) -> None:
        if time != self.catching_up:
            self.catching_up = time
            QTimer.singleShot(0, self, self.measured.emit)  # not from inside a paint

    def show(self, view: View, watch: "Watch | None" = None) -> None:
        self.view, self.watch, self.readings, self.watch_fault = view, watch, None, ""
        self.changed.emit()

    def start_watching(self, watch: "Watch | None") -> None:
        self.show("watch" if watch else "picture", watch)

    def toggle(self, tool: Tool) -> None:
        self.tool = "" if tool == self.tool else tool
        self.line = self.line if self.tool else None
        self.changed.emit()
