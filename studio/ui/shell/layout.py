"""The docks round the preview: where they lie, and which of them has the room."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QByteArray, QObject, QPoint, QSettings, Qt
from PySide6.QtWidgets import QDockWidget, QLayout, QMainWindow, QTabWidget, QWidget

from studio.ui.widgets.controls import Box, label, row, tool

_VERSION = 1  # a saved layout of another version gives way to the default one
_SMALL = 1000  # as a full HD screen is at 200%
_Area = Qt.DockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class Layout(QObject):
    def __init__(
        self, window: QMainWindow, panels: Mapping[str, QWidget], controls: Mapping[str, QLayout]
    ) -> None:
        """Panels are given by their titles. Their `controls` lie in their title bars."""
        super().__init__(window)
        self._window = window
        self.docks = {
            title: self._dock(title, panel, controls.get(title)) for title, panel in panels.items()
        }
        self._visitors: dict[str, QDockWidget] = {}
        self._sizes_before: tuple[int, int] | None = None  # of the library and the timeline
        self._curves_in_sight = False
        window.setDockNestingEnabled(True)
        self.docks["Shader"].visibilityChanged.connect(self._make_room_for_code)
        self.docks["Curves"].visibilityChanged.connect(self._note_curves)

    def _dock(self, title: str, panel: QWidget, controls: QLayout | None) -> QDockWidget:
        dock = QDockWidget(title, self._window)
        dock.setObjectName(title)
        dock.topLevelChanged.connect(lambda: dock.setStyleSheet(" "))  # restyles its border
        loose = tool("float", "Float or dock", partial(self._float, dock))
        close = tool("close", "Close. The View menu brings it back.", dock.close)
        for button in (loose, close):
            button.setObjectName("small")
        bar = row(label(title, "heading"), controls, loose, close, margins=(12, 3, 6, 3), gap=2)
        dock.setTitleBarWidget(Box("dockTitle", bar))
        dock.setWidget(panel)  # after the title, so that Tab passes through them in that order
        return dock

    def _float(self, dock: QDockWidget) -> None:
        dock.setFloating(not dock.isFloating())
        if dock.isFloating():  # where it was, it would look as if nothing had happened
            loose = sum(other.isFloating() for other in self.docks.values()) - 1
            middle = self._window.geometry().center()
            dock.move(middle - dock.rect().center() + QPoint(40, 40) * loose)

    def restore(self, settings: QSettings) -> None:
        window = self._window
        room = window.screen().availableGeometry().size()
        window.resize(min(room.width(), 1680), min(room.height() - 28, 1000))
        geometry, state = (settings.value(f"window/{name}") for name in ("geometry", "state"))
        if isinstance(geometry, QByteArray):
            window.restoreGeometry(geometry)
        self.reset()
        if isinstance(state, QByteArray):
            window.restoreState(state, _VERSION)

    def save(self, settings: QSettings) -> None:
        settings.setValue("window/geometry", self._window.saveGeometry())
        settings.setValue("window/state", self._window.saveState(_VERSION))

    def reset(self) -> None:
        window, width = self._window, self._window.width()
        library, parameters, timeline, curves, shader = docks = list(self.docks.values())
        for dock in docks:
            dock.setFloating(False)
            window.removeDockWidget(dock)
        # A small window has one column of panels, and the timeline runs under it.
        is_small = width < _SMALL
        corner = _Area.BottomDockWidgetArea if is_small else _Area.RightDockWidgetArea
        window.setCorner(Qt.Corner.BottomRightCorner, corner)
        window.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        window.addDockWidget(_Area.LeftDockWidgetArea, library)
        window.addDockWidget(_Area.RightDockWidgetArea, parameters)
        window.addDockWidget(_Area.BottomDockWidgetArea, timeline)
        if is_small:
            window.tabifyDockWidget(parameters, library)
        for dock in (library, curves):
            dock.widget().setMinimumHeight(110 if is_small else 0)
        window.tabifyDockWidget(library, shader)
        window.tabifyDockWidget(timeline, curves)  # each needs the whole width while it is in use
        for dock in docks:
            dock.show()
        for dock in self._visitors.values():
            window.tabifyDockWidget(parameters, dock)
        library.raise_()
        timeline.raise_()
        sides = (280, 350) if width >= 1600 else (256 if width >= 1200 else 150, 320)
        window.resizeDocks([library, parameters], sides, _ACROSS)
        window.resizeDocks([timeline], [round(window.height() * 0.38)], _DOWN)

    def fill(self, title: str, panel: QWidget) -> None:
        """Put a panel in the dock that has stood empty for it."""
        layout = self.docks[title].widget().layout()
        assert layout
        layout.addWidget(panel)
        panel.show()

    def bring_up(self, title: str) -> None:
        self.docks[title].show()
        self.docks[title].raise_()

    def visit(self, title: str, panel: QWidget) -> QDockWidget:
        """Show a panel that is there only for a while, over the parameters."""
        if title not in self._visitors:
            self._visitors[title] = self._dock(title, panel, None)
        dock = self._visitors[title]
        if dock.isHidden():
            self._window.addDockWidget(_Area.RightDockWidgetArea, dock)
            if (parameters := self.docks["Parameters"]).isVisible() and not parameters.isFloating():
                self._window.tabifyDockWidget(parameters, dock)
        dock.show()
        dock.raise_()
        return dock

    def switch_curves(self) -> None:
        self.bring_up("Timeline" if self._curves_in_sight else "Curves")

    def _note_curves(self, visible: bool) -> None:
        self._curves_in_sight = visible
        if visible and self._sizes_before:  # a plot needs the height that the code took
            curves = self.docks["Curves"]
            self._window.resizeDocks([curves], [max(self._sizes_before[1], curves.height())], _DOWN)

    def _make_room_for_code(self, visible: bool) -> None:
        """Code needs more width and height than the library with which it shares a place."""
        window, shader, library = self._window, self.docks["Shader"], self.docks["Library"]
        if library not in window.tabifiedDockWidgets(shader) or not window.isVisible():
            return
        below = self.docks["Curves" if self._curves_in_sight else "Timeline"]
        if visible and not self._sizes_before:
            self._sizes_before = library.width(), below.height()
            width = max(library.width(), round(window.width() * 0.38))
            # The whole height if the timeline still fits beside it, or else part of the timeline's.
            if below.width() - width >= self.docks["Timeline"].minimumSizeHint().width():
                window.setCorner(Qt.Corner.BottomLeftCorner, _Area.LeftDockWidgetArea)
            elif not self._curves_in_sight:
                window.resizeDocks([below], [min(below.height(), window.height() // 5)], _DOWN)
            window.resizeDocks([shader], [width], _ACROSS)
        elif not visible:
            window.setCorner(Qt.Corner.BottomLeftCorner, _Area.BottomDockWidgetArea)
            if self._sizes_before:
                (width, height), self._sizes_before = self._sizes_before, None
                window.resizeDocks([library], [width], _ACROSS)
                window.resizeDocks([below], [max(height, below.height())], _DOWN)
