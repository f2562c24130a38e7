"""The View menu."""

from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu

from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item, Submenu
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    def fill_panels(menu: QMenu) -> None:
        docks = sorted(window.findChildren(QDockWidget), key=QDockWidget.windowTitle)
        menu.addActions([dock.toggleViewAction() for dock in docks])

    return [
        Item("zoom-in", "Zoom in", "Ctrl+= Ctrl++"),
        Item("zoom-out", "Zoom out", "Ctrl+-"),
        Item("zoom-fit", "Fit the preview", "Ctrl+0"),
        Item("actual", "Actual pixels", "Ctrl+1"),
        None,
        Item("time-in", "Zoom the timeline in", "= +"),
        Item("time-out", "Zoom the timeline out", "-"),
        Item("fit-timeline", "Fit the timeline and curves", "F", icon="fit"),
        Item("curves", "Switch between Timeline and Curves", "G"),
        Item("frames", "Count in frames", "", checked=False),
        None,
        Item("search", "Search the library", "Ctrl+F"),
        Submenu("Panels", fill_panels),
        Item("reset-layout", "Reset layout", ""),
    ]
