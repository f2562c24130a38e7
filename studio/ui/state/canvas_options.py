"""How the canvas behaves and what it shows, beside the picture."""

from typing import Literal

from PySide6.QtCore import QObject, Signal

Units = Literal["fractions", "percent", "pixels"]


class CanvasOptions(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.snapping = True  # in the timeline too
        self.safe_areas = False
        self.cropping = False  # the handles crop, rather than scale
        self.units: Units = "fractions"  # in which lengths and points are shown

    def toggle(self, option: str) -> None:
        self.set(**{option: not getattr(self, option)})

    def set(self, **options: object) -> None:
        if any(getattr(self, name) != value for name, value in options.items()):
            for name, value in options.items():
                setattr(self, name, value)
            self.changed.emit()
