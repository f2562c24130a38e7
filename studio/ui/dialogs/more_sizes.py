"""The further sizes that one export writes: other shapes of the design, and any that are typed."""

import re

from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from studio.canvas.reshaping import SHAPES, is_same_shape, size_in_shape
from studio.foundation import limits, typed
from studio.foundation.errors import UsageError
from studio.foundation.geometry import Size
from studio.ui.widgets.controls import describe, row


def _typed_size(text: str) -> Size:
    try:
        size = typed.size(text)
    except ValueError as error:
        raise UsageError(f"Also in: {error}.") from None
    if not all(1 <= side <= limits.FRAME_SIDE for side in size):
        raise UsageError(f"Also in: {text} is not 1 to {limits.FRAME_SIDE} pixels a side.")
    return size


class MoreSizes(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shapes = {name: QCheckBox(name) for name in SHAPES}
        self.typed = QLineEdit(placeholderText="1280x720, …")
        describe(self.typed, "More sizes", "Any sizes, parted by commas")
        for name, box in self.shapes.items():
            box.setAccessibleName(f"Also in {name}")
        self.setLayout(row(*self.shapes.values(), self.typed, gap=8))

    def follow(self, main: Size) -> None:
        """Offer the shapes that the main size is not. None is hidden, since a size that is still
        being typed counts at the press of a tick, which must not then move from under the pointer.
        """
        for name, box in self.shapes.items():
            box.setEnabled(not is_same_shape(main, SHAPES[name]))
            box.setToolTip("Also write it at {} × {}".format(*size_in_shape(main, SHAPES[name])))

    def chosen(self, main: Size) -> list[Size]:
        ticked = (SHAPES[name] for name, box in self.shapes.items() if box.isChecked())
        sizes = [size_in_shape(main, shape) for shape in ticked if not is_same_shape(main, shape)]
        sizes += [
            _typed_size(text.strip())
            for text in re.split("[,;]", self.typed.text())
            if text.strip()
        ]
        return [size for size in dict.fromkeys(sizes) if size != main]
