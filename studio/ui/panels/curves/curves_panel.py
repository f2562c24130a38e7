"""The curve editor: a page each for time, space and the probe."""

from PySide6.QtWidgets import QStackedWidget, QTabBar

from studio.ui.panels.curves.probe_page import ProbePage
from studio.ui.panels.curves.space_page import SpacePage
from studio.ui.panels.curves.time_page import TimePage
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import (
    Box,
    column,
    describe,
    row,
    tab_only,
)


class CurvesPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.time, self.space, self.probe = TimePage(editor), SpacePage(editor), ProbePage(editor)
        self.tabs = tab_only(QTabBar(drawBase=False, usesScrollButtons=False))
        describe(self.tabs, "Plot", "Motion in time, an edge in space, or the probe line")
        pages, tools = QStackedWidget(), QStackedWidget()
        for title, page in (("Time", self.time), ("Space", self.space), ("Probe", self.probe)):
            self.tabs.addTab(title)
            pages.addWidget(page)
            tools.addWidget(page.tools)
        for stack in (pages, tools):
            self.tabs.currentChanged.connect(stack.setCurrentIndex)
        top = row(self.tabs, tools, margins=(4, 1, 6, 2), gap=6)
        top.setStretchFactor(tools, 1)
        layout = column(top, pages)
        layout.setStretchFactor(pages, 1)
        self.setLayout(layout)
        editor.inspection.changed.connect(self._follow_probe)
        self._inspection = editor.inspection
        self._follow_probe()

    def show_profile(self) -> None:
        self.tabs.setCurrentIndex(1)

    def _follow_probe(self) -> None:
        if self._inspection.tool == "probe":
            self.tabs.setCurrentIndex(2)
        elif self.tabs.currentIndex() == 2:
            self.tabs.setCurrentIndex(0)
