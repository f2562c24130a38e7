"""Scrolling the sheet while a drag is held at its edge, or past it."""

from PySide6.QtCore import QObject, QPoint, QPointF, QTimer

from studio.ui.panels.timeline.sheet import Sheet
from studio.ui.panels.timeline.track_rows import NAMES, RULER

_STEP_MS = 25
_EDGE = 6  # pixels within the sheet from which it scrolls
_FASTEST = 40  # pixels in a step


def _speed(at: float, low: float, high: float) -> int:
    """The further out, the faster."""
    past = at - min(max(at, low), high)
    return round(min(max(past * 0.6, -_FASTEST), _FASTEST))


class AutoScroll(QObject):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__(sheet)
        self._sheet = sheet
        self.across = self.down = False  # the ways in which the present drag scrolls
        self._step = QPoint()
        self._timer = QTimer(self, interval=_STEP_MS)
        self._timer.timeout.connect(self._scroll)
        sheet.drag.ended.connect(self._stop)

    def follow(self, pointer: QPointF) -> None:
        view = self._sheet.viewport()
        self._step = QPoint(
            _speed(pointer.x(), NAMES + _EDGE, view.width() - _EDGE) if self.across else 0,
            _speed(pointer.y(), RULER + _EDGE, view.height() - _EDGE) if self.down else 0,
        )
        if not self._timer.isActive():
            self._timer.start()

    def _scroll(self) -> None:
        across, down = self._sheet.horizontalScrollBar(), self._sheet.verticalScrollBar()
        before = across.value(), down.value()
        across.setValue(across.value() + self._step.x())
        down.setValue(down.value() + self._step.y())
        if (across.value(), down.value()) == before:
            self._timer.stop()
        else:
            self._sheet.drag.repeat()

    def _stop(self) -> None:
        self.across = self.down = False
        self._timer.stop()
