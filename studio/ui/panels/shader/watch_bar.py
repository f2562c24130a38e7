"""Says what the preview shows while a value or a pass is watched."""

from studio.render.readings import figure
from studio.ui.state.inspection import Inspection
from studio.ui.widgets.controls import Box, label, row, tool

_KEYS = {1: "White is {}, and blue is below 0.", 2: "Red is x and green is y, up to {}."}


class WatchBar(Box):
    def __init__(self, inspection: Inspection) -> None:
        super().__init__("notice")
        self._inspection = inspection
        self.text = label(wrap=True)
        self.stop = tool(
            "close", "Show the picture again", lambda: inspection.show("picture"), "Stop"
        )
        layout = row(self.text, self.stop, margins=(10, 4, 6, 4))
        layout.setStretchFactor(self.text, 1)
        self.setLayout(layout)
        for signal in (inspection.changed, inspection.measured):
            signal.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        inspection, readings = self._inspection, self._inspection.readings
        self.setVisible(bool(inspection.watch))
        if not inspection.watch:
            return
        words = f"Watching “{inspection.watch.title[:60]}”"
        if readings:
            key = _KEYS.get(readings.width, "Full colour is {}." if readings.scale != 1 else "")
            words += f", which {readings.summary}. {key.format(figure(readings.scale))}"
        self.text.setText(inspection.watch_fault or words)
