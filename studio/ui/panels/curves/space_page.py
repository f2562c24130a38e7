"""The plot of space, with the choice of its profile."""

from studio.document.edits import Address
from studio.ui.panels.curves.space_plot import SpacePlot
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import (
    Box,
    ComboBox,
    ElidedLabel,
    column,
    describe,
    row,
)


class SpacePage(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.plot = SpacePlot(editor)
        self.function = ComboBox()
        self.function.activated.connect(self._choose)
        self.tools = Box(layout=row(self.function))
        self._status = ElidedLabel(name="dim")
        describe(self.function, "Profile", "The shape of the edge")
        self._choices: tuple[str, ...] = ()
        self.setLayout(column(self.plot, Box("footer", row(self._status, margins=(10, 7, 6, 7)))))
        self.plot.refreshed.connect(self._refresh)

    def _refresh(self) -> None:
        shown = self.plot.shown
        choices = shown.functions if shown else ()
        if choices != self._choices:
            self._choices = choices
            self.function.clear()
            self.function.addItems([choice.replace("-", " ").capitalize() for choice in choices])
        self.function.setVisible(bool(choices))
        self._status.setText("Drag a point. Double-click to add or remove one." if shown else "")
        if shown and shown.names:
            self.function.setCurrentIndex(choices.index(shown.kind))
            middle = f"t {shown.middle:.3g}   " if shown.names.middle else ""
            drawing = " Double-click to add or remove a point." if "curve" in choices else ""
            self._status.setText(f"{middle}w {shown.width:.3g}   ·   Drag the knobs.{drawing}")

    def _choose(self, index: int) -> None:
        if (shown := self.plot.shown) and shown.names:
            address = Address(shown.owner, shown.names.function)
            self._editor.commit(
                "Change profile", self._editor.with_value(address, self._choices[index])
            )
