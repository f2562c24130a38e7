"""The choices above a Metal shader's source: its file, its function, and what it is used as."""

from collections.abc import Mapping

from PySide6.QtCore import Signal

from studio.shaders.dialects.metal.source import MetalSource, ShaderSource
from studio.ui.widgets.controls import Box, ComboBox, describe, row


def _fill(combo: ComboBox, titles: Mapping[str, str], current: str) -> None:
    """A choice of one is not shown."""
    combo.clear()
    for value, title in titles.items():
        combo.addItem(title, value)
    combo.setCurrentIndex(combo.findData(current))
    combo.setVisible(len(titles) > 1)


class MetalBar(Box):
    file_chosen = Signal(str)
    use_chosen = Signal(str, str)  # a function, and its progress if it is to be a transition

    def __init__(self) -> None:
        super().__init__()
        self.file, self.function, self.use_as = ComboBox(), ComboBox(), ComboBox()
        describe(self.file, "File", "The shader's own file, or one that it needs")
        describe(self.function, "Function", "Which stitchable function of the file to use")
        describe(self.use_as, "Use as", "A filter, or a transition that moves one of its floats")
        self.file.activated.connect(lambda: self.file_chosen.emit(self.file.currentData()))
        for combo in (self.function, self.use_as):
            combo.activated.connect(self._chosen)
        self.setLayout(row(self.file, self.function, self.use_as, margins=(10, 0, 6, 6), gap=6))
        self.hide()

    def _chosen(self) -> None:
        self.use_chosen.emit(self.function.currentData(), self.use_as.currentData() or "")

    def show_source(
        self, source: ShaderSource, file: str, functions: Mapping[str, list[str]]
    ) -> None:
        if not isinstance(source, MetalSource):
            self.hide()
            return
        uses = {name: f"Transition on {name}" for name in functions.get(source.function, ())}
        _fill(self.file, {name: name for name in source.texts}, file)
        _fill(self.function, {name: f"{name}()" for name in functions}, source.function)
        _fill(self.use_as, {"": "Filter", **uses}, source.progress)
        self.setVisible(any(one.count() > 1 for one in (self.file, self.function, self.use_as)))
