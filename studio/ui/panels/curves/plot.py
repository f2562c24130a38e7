"""What the plots share: the look, and dragging things in them."""

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QResizeEvent

from studio.ui.panels.curves.items import Dots, Line
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import label
from studio.ui.widgets.dragging import Drag, Gesture
from studio.ui.widgets.keys import Modifiers

GRAB = 9


class ValueAxis(pg.AxisItem):  # type: ignore[misc]
    """An axis in the units of one curve. All are plotted from 0 to 1, to fit together."""

    low, span = 0.0, 1.0

    def setRange(self, low: float, high: float) -> None:
        super().setRange(self.low + low * self.span, self.low + high * self.span)


class Plot(pg.PlotWidget):  # type: ignore[misc]
    def __init__(self, editor: Editor) -> None:
        self.value_axis = ValueAxis("left")
        super().__init__(
            background=theme.WELL, enableMenu=False, axisItems={"left": self.value_axis}
        )
        self.editor, self.box = editor, self.getViewBox()
        self.drag = Drag(editor, self)
        self.setFrameShape(pg.PlotWidget.Shape.NoFrame)
        self.setMinimumSize(200, 80)
        self.hideButtons()
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)  # the keyboard has the entries beside it
        self.box.disableAutoRange()
        self.showGrid(x=True, y=True, alpha=0.3)
        for side in ("left", "bottom"):
            axis = self.getAxis(side)
            axis.setPen(theme.FAINT.darker(115))
            axis.setTextPen(theme.DIM)
            axis.setStyle(tickFont=theme.font(10), maxTickLevel=0, hideOverlappingLabels=True)
            axis.setTickDensity(1.6)
            axis.setZValue(-10)
        self.value_axis.setWidth(38)
        self.hint = label(name="dim", wrap=True)
        self.hint.setParent(self)
        self.hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hint.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_hint(self, text: str) -> None:
        """Show a hint in place of the plot."""
        self.hint.setText(text)
        self.getPlotItem().setVisible(not text)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if "hint" in self.__dict__:  # pyqtgraph resizes from its constructor
            self.hint.setGeometry(self.rect().adjusted(24, 0, -24, 0))

    def add_line(
        self, colour: QColor, width: float = 1, dashed: bool = False, depth: int = 0
    ) -> Line:
        line = Line(colour, width, dashed)
        line.setZValue(depth)
        self.addItem(line, ignoreBounds=True)
        return line

    def add_dots(self, symbol: str, size: int, fill: QColor, rim: QColor, depth: int) -> Dots:
        dots = Dots(symbol == "d", size, fill, rim)
        dots.setZValue(depth)
        self.addItem(dots, ignoreBounds=True)
        return dots

    def pixel_of(self, x: float, y: float) -> QPointF:
        return QPointF(self.viewportTransform().map(self.box.mapViewToScene(QPointF(x, y))))

    def value_at(self, pixel: QPointF) -> tuple[float, float]:
        point = self.box.mapSceneToView(self.viewportTransform().inverted()[0].map(pixel))
        return point.x(), point.y()

    def nearest(self, pixel: QPointF, xs: ArrayLike, ys: ArrayLike) -> tuple[int, float]:
        """Which of some points is nearest to a pixel, and how many pixels away."""
        (x, y), (across, down) = self.value_at(pixel), self.box.viewPixelSize()
        gaps = np.hypot((np.asarray(xs) - x) / across, (np.asarray(ys) - y) / down)
        return (int(gaps.argmin()), float(gaps.min())) if gaps.size else (0, np.inf)

    def grab_at(self, pixel: QPointF, modifiers: Modifiers) -> Gesture | None:
        return None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.drag.active or self.hint.text():
            return
        at, left = event.position(), event.button() == Qt.MouseButton.LeftButton
        if not self.drag.begin(self.grab_at(at, event.modifiers()) if left else None, at):
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.drag.move(event):
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.drag.finish():
            self.refresh()
        else:
            super().mouseReleaseEvent(event)

    def refresh(self) -> None:
        """Called after a drag, for a plot that holds its view still during one."""
