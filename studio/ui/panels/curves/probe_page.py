"""The pixels along the probe line, and the width of the edge among them."""

import numpy as np
from PySide6.QtGui import QColor

from studio.ui.panels.curves.plot import Plot
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import Box, ElidedLabel, column, row, tool

_CHANNELS = (QColor("#ff6b6b"), QColor("#4fd1a5"), QColor("#6aa5ff"), theme.TEXT)
_NO_LINE = "Turn on the probe under the preview (P), and drag a line across an edge."


class ProbePage(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._inspection = editor.inspection
        self.plot = Plot(editor)
        self.plot.box.setMouseEnabled(x=True, y=False)
        self._marks = self.plot.add_line(theme.KEY, dashed=True)
        self.lines = [self.plot.add_line(colour) for colour in _CHANNELS]
        self._ghost = self.plot.add_line(theme.DIM, dashed=True, depth=-1)
        self.pin = tool("", "Keep this profile to compare with", text="Ghost")
        self.pin.toggled.connect(self._pin)
        self.pin.setCheckable(True)
        self._title = ElidedLabel(name="dim")
        self.tools = Box(layout=row(self._title, self.pin))
        self.status = ElidedLabel()
        self._fitted: object = None
        self._ghost_width = ""
        editor.opened.connect(lambda: self.pin.setChecked(False))
        self.setLayout(column(self.plot, Box("footer", row(self.status, margins=(10, 7, 6, 7)))))
        for signal in (self._inspection.measured, self._inspection.changed):
            signal.connect(self._refresh)
        self._refresh()

    def _pin(self) -> None:
        kept = self.lines if self.pin.isChecked() and self._inspection.profile else []
        self._ghost.set_pieces([np.array(line.getData()) for line in kept])
        edge = self._inspection.profile.edge if kept and self._inspection.profile else None
        self._ghost_width = f" Ghost: {edge[1] - edge[0]:.2f}." if edge else ""
        self._refresh()

    def _refresh(self) -> None:
        profile = self._inspection.profile
        self.plot.show_hint("" if profile else _NO_LINE)
        self.status.setText("")
        watch = self._inspection.watch
        self._title.setText(f"{watch.title if watch else 'R, G, B and A'} by pixel")
        if not profile:
            return
        curves = [np.array([profile.distances, levels]) for levels in profile.levels.T]
        # A number alone is drawn in white, as alpha is.
        drawn = dict(zip(self.lines if curves[1:] else self.lines[3:], curves, strict=False))
        for line in self.lines:
            line.set_pieces([drawn[line]] if line in drawn else [])
        known = np.nan_to_num(profile.levels)
        span = (
            (0, 255) if profile.is_colour else (known.min(), max(known.max(), known.min() + 1e-6))
        )
        if self._fitted != (self._inspection.line, span):
            self._fitted = self._inspection.line, span
            self.plot.box.setRange(
                xRange=(0, max(profile.distances[-1], 1)), yRange=span, padding=0.05
            )
        edge = profile.edge
        self._marks.set_pieces([np.array([[x, x], span]) for x in edge or ()])
        self.status.setText(
            f"The edge is {edge[1] - edge[0]:.2f} pixels wide, from 10% to 90%.{self._ghost_width}"
            if edge
            else "The line crosses no single edge. Draw it across just one."
        )
