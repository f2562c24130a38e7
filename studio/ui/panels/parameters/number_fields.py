"""The fields of numbers, angles, points and scales."""

import math
from functools import partial

from msgspec import structs
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QWheelEvent,
)
from PySide6.QtWidgets import (
    QSlider,
    QWidget,
)

from studio.ui.panels.parameters.fields import Field
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import label, row, tool
from studio.ui.widgets.dragging import Drag, Gesture
from studio.ui.widgets.keys import ARROWS, SHIFT, Modifiers, claims_keys
from studio.ui.widgets.number_box import NumberBox


class Slider(QSlider):
    """Jumps to the pointer. A range with its default near the bottom is finer down there."""

    def __init__(self, field: Field, editor: Editor) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._field, self._param = field, field.param
        self._drag = Drag(editor, self)
        param = self._param
        self._low, self._high = low, high = param.slider or (param.min, param.max)
        assert isinstance(param.default, float | int)
        share = (param.default - low) / (high - low)
        self._power = min(math.log(share) / math.log(0.25), 4) if 0 < share < 0.15 else 1
        self._places = (
            0 if param.type == "int" else max(0, 3 - round(math.log10(high - low) / self._power))
        )
        self.setRange(0, 1000)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def _value_at(self, share: float) -> float:
        low, high = self._low, self._high
        value = low + (high - low) * min(max(share, 0), 1) ** self._power
        return self._param.clamp(round(value, self._places))

    def show_value(self, value: float) -> None:
        self._shown = value
        share = (value - self._low) / (self._high - self._low)
        self.setValue(round(1000 * min(max(share, 0), 1) ** (1 / self._power)))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def move(point: QPointF, _: Modifiers) -> None:
            self._field.previewed.emit(self._value_at((point.x() - 6) / max(self.width() - 12, 1)))

        if event.button() == Qt.MouseButton.LeftButton:
            self._drag.begin(Gesture(move, f"Change {self._param.title.lower()}"), event.position())
            if abs(event.position().x() - 6 - self.value() / 1000 * (self.width() - 12)) > 6:
                move(event.position(), event.modifiers())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._drag.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag.finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        steps = {key.Key_Left: -1, key.Key_Down: -1, key.Key_Right: 1, key.Key_Up: 1}
        if not (step := (steps | {key.Key_Home: -1000, key.Key_End: 1000}).get(key(event.key()))):
            event.ignore()
            return
        value = self._value_at(self.value() / 1000 + step / 100)
        least = self._param.clamp(self._shown + step * 10.0**-self._places)
        self._field.nudged.emit(least if value == self._shown else value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

    def event(self, event: QEvent) -> bool:
        return claims_keys(event, ARROWS) or super().event(event)


class Dial(QWidget):
    """Drag round it, as far out as you like. It keeps count of whole turns."""

    def __init__(self, field: Field, editor: Editor) -> None:
        super().__init__()
        self._field, self._angle = field, 0.0
        self._drag = Drag(editor, self)
        self.setFixedSize(24, 24)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_value(self, angle: float) -> None:
        self._angle = angle
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        def move(point: QPointF, modifiers: Modifiers) -> None:
            towards = math.degrees(math.atan2(point.y() - 12, point.x() - 12))
            angle = self._angle + math.remainder(towards - self._angle, 360)
            step = 15 if modifiers & SHIFT else 1
            self._field.previewed.emit(self._field.param.clamp(round(angle / step) * step))

        self._drag.begin(Gesture(move, "Change angle"), event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._drag.move(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._drag.finish()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(12, 12)
            painter.setPen(theme.FAINT)
            painter.setBrush(theme.WELL)
            painter.drawEllipse(QPointF(), 10, 10)
            painter.rotate(self._angle)
            painter.setPen(QPen(theme.CHANNELS[0], 2, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QPointF(), QPointF(7.5, 0))


class NumberField(Field):
    def _build(self) -> None:
        param, is_angle = self.param, self.param.type == "angle"
        places = {"int": 0, "angle": 2}.get(param.type, 4)
        self.box = self._number_box(places)
        self.box.valueChanged.connect(self.nudged.emit)
        self.control: Dial | Slider | None = None
        if is_angle:
            self.control = Dial(self, self._editor)
        elif param.slider or param.unit not in ("seconds", "pixels", "fps"):  # too wide to slide
            self.control = Slider(self, self._editor)
        parts = (self.control, None, self.box) if is_angle else (self.control, self.box)
        self.setLayout(row(*parts, gap=6))

    def show_value(self, value: float) -> None:
        self.box.show_value(value)
        if self.control:
            self.control.show_value(value)


class PointField(Field):
    def _build(self) -> None:
        pixels = self.param.unit == "pixels"
        self.boxes = [self._number_box(0 if pixels else 4, axis) for axis in (0, 1)]
        for index, box in enumerate(self.boxes):
            box.valueChanged.connect(partial(self._typed, index))
        first, second = (label(text, "dim") for text in (("", "×") if pixels else "xy"))
        self.setLayout(row(None, first, self.boxes[0], second, self.boxes[1], gap=5))

    def _typed(self, index: int, number: float) -> None:
        self.nudged.emit(tuple(number if i == index else old for i, old in enumerate(self._value)))

    def show_value(self, value: tuple[float, ...]) -> None:
        self._value = value
        for box, number in zip(self.boxes, value, strict=True):
            box.show_value(number)


class VectorField(PointField):
    """Two to four plain numbers, as foreign shaders have."""

    def _build(self) -> None:
        param = self.param
        assert isinstance(param.default, tuple)
        self.boxes = [
            NumberBox(param.min, param.max, 0 if param.whole else 4) for _ in param.default
        ]
        for index, box in enumerate(self.boxes):
            box.setFixedWidth(min(box.width(), 150 // len(self.boxes)))
            box.valueChanged.connect(partial(self._typed, index))
        self.setLayout(row(None, *self.boxes, gap=2))


class ScaleField(Field):
    """One number while its two are linked, and otherwise both."""

    def _build(self) -> None:
        assert isinstance(self.param.default, tuple)
        single = structs.replace(self.param, type="float", default=self.param.default[0])
        self.both, self.each = (
            NumberField(single, self._editor),
            VectorField(self.param, self._editor),
        )
        self.link = tool("chain", "Keep the proportions. Click to scale across and down apart.")
        self.link.setObjectName("small")
        self.link.setFixedSize(18, 20)
        self.link.clicked.connect(self._toggle_link)
        self._apart = False
        self.both.previewed.connect(lambda size: self.previewed.emit((size, size)))
        self.both.nudged.connect(lambda size: self.nudged.emit((size, size)))
        self.each.nudged.connect(self.nudged)
        self.setLayout(row(self.link, self.both, self.each, gap=2))

    def _toggle_link(self) -> None:
        self._apart = not self._apart
        across, down = self._value
        if self._apart or across == down:
            self.show_value(self._value)
        else:
            self.edited.emit((across, across))

    def show_value(self, value: tuple[float, float]) -> None:
        self._value, self._apart = value, self._apart or value[0] != value[1]
        self.link.setIcon(theme.icon("chain-off" if self._apart else "chain"))
        self.both.setVisible(not self._apart)
        self.each.setVisible(self._apart)
        self.both.show_value(value[0])
        self.each.show_value(value)
