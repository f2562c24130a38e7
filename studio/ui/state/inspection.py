"""What the inspector is asked to show, and what it has measured."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

from studio.document.project import Project
from studio.foundation.colour import Pixels
from studio.render.analysis import EdgeProfile

View = Literal["picture", "alpha", "input", "snapshot", "aliasing"]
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
        self.aliasing = ""

    @property
    def needs_true_pixels(self) -> bool:
        """Whether the preview must be drawn at the project's size, however small it is shown."""
        return bool(self.tool) or self.view == "aliasing"

    @property
    def profile(self) -> EdgeProfile | None:
        return (
            EdgeProfile.along(self.pixels, *self.line)
            if self.line and self.pixels is not None
            else None
        )

    def show(self, view: View) -> None:
        self.view = view
        self.changed.emit()

    def toggle(self, tool: Tool) -> None:
        self.tool = "" if tool == self.tool else tool
        self.line = self.line if self.tool else None
        self.changed.emit()
