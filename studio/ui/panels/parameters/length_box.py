"""An entry for a length or a coordinate, in fractions of the frame, in percent or in pixels."""

from studio.foundation import typed
from studio.library.parameters import Param
from studio.ui.state.editor import Editor
from studio.ui.widgets.number_box import NumberBox

_PLACES = 6  # enough for a tenth of a pixel


def is_length(param: Param) -> bool:
    return param.unit == "height" or (param.type == "point" and not param.unit)


class LengthBox(NumberBox):
    """Its value is always the fraction. A number may be typed with px or %, whatever is shown."""

    def __init__(self, param: Param, editor: Editor, axis: int = 1) -> None:
        """It is a fraction of the frame's width for `axis` 0, and of its height for 1."""
        self._editor, self._axis = editor, axis
        self._units, self._pixels = editor.canvas.units, editor.project.size[axis]
        super().__init__(param.min, param.max, _PLACES)
        self.setSingleStep(self._step)
        editor.canvas.changed.connect(self._follow)
        editor.changed.connect(self._follow)

    @property
    def _step(self) -> float:
        return 1 / self._pixels if self._units == "pixels" else 0.01

    def _follow(self) -> None:
        now = self._editor.canvas.units, self._editor.project.size[self._axis]
        if now != (self._units, self._pixels):
            self._units, self._pixels = now
            self.setSingleStep(self._step)
            self.lineEdit().setText(self.textFromValue(self.value()))

    def textFromValue(self, value: float) -> str:
        if self._units == "pixels":
            pixels = value * self._pixels
            return super().textFromValue(round(pixels, 1 if abs(pixels) < 100 else 0) + 0.0) + "px"
        if self._units == "percent":
            return super().textFromValue(round(100 * value, 1 if value > 0.1 else 2) + 0.0) + "%"
        return super().textFromValue(round(value, 4) + 0.0)

    def _typed(self, text: str) -> float:
        if text == self.textFromValue(self.value()):  # which is rounded, and was not touched
            return self.value()
        text = text.strip().lower()
        if text[-1:].isdigit() or text[-1:] in ".,":
            text += {"pixels": "px", "percent": "%"}.get(self._units, "")
        if text.endswith("px"):
            return typed.number(self._with_point(text), "pixels") / self._pixels
        return super()._typed(text)
