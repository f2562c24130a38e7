"""The main window: the preview in the middle, and the docks round it."""

from functools import partial
from importlib.metadata import version
from pathlib import Path

from PySide6.QtCore import (
    QByteArray,
    QEvent,
    QMimeData,
    QObject,
    QPoint,
    QSettings,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QPushButton, QTabWidget, QWidget

from studio.document.project import Project
from studio.foundation.paths import data_folder
from studio.ui.actions import shader_import
from studio.ui.dialogs.check_dialog import CheckDialog
from studio.ui.dialogs.export_dialog import ExportDialog
from studio.ui.dialogs.shortcuts_dialog import ShortcutsDialog
from studio.ui.panels.curves.curves_panel import CurvesPanel
from studio.ui.panels.library.library_panel import LibraryPanel
from studio.ui.panels.parameters.parameters_panel import ParametersPanel
from studio.ui.panels.preview.preview_panel import PreviewPanel
from studio.ui.panels.shader.shader_panel import ShaderPanel
from studio.ui.panels.timeline.timeline_panel import TimelinePanel
from studio.ui.shell import drops, menus
from studio.ui.shell.documents import Documents
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions
from studio.ui.widgets.controls import Box, describe, finish_typing, label, row, tab_only, tool

TITLE = "Smoothstep Studio"
_LAYOUT = 1  # a saved layout of another version gives way to the default one
_Area = Qt.DockWidgetArea
_ABOUT = """{title} {version}
A studio for smooth transitions and effects, under the MIT licence.

Photographs: Aitzol Berasategi and Trevor "Freespace" (CC BY 4.0, cropped and scaled), \
and Clemens Engelhardt (CC0). Typeface: Inter (SIL Open Font License)."""


class Window(QMainWindow):
    ready = Signal()  # the first frame is up, and the library is filled

    def __init__(self, project: Project, path: Path | None = None) -> None:
        super().__init__()
        self.settings = QSettings(str(data_folder() / "settings.ini"), QSettings.Format.IniFormat)
        self.editor = editor = Editor(project, path, self)
        self.documents = Documents(editor, self.settings, self)
        self.commands = menus.build(self, editor, self.documents)
        self.preview = PreviewPanel(editor, self.commands)
        self.library = LibraryPanel(editor, self.settings)
        self.parameters = ParametersPanel(editor)
        self.timeline = TimelinePanel(editor, self.commands)
        self.curves = CurvesPanel(editor)
        self.shader = ShaderPanel(editor)
        self._watcher = shader_import.Watcher(editor, self)
        self.export_dialog: ExportDialog | None = None
        self.setCentralWidget(self.preview)
        panels = (self.library, self.parameters, self.timeline, self.curves, self.shader)
        titles = ("Library", "Parameters", "Timeline", "Curves", "Shader")
        self.docks = {
            title: self._dock(title, panel) for title, panel in zip(titles, panels, strict=True)
        }
        self._library_width = 0
        self._connect_commands()
        self.setDockNestingEnabled(True)
        self.setAcceptDrops(True)

        export = tab_only(QPushButton("Export"), "primary")
        describe(export, "Export", "Write frames or video (Ctrl+E)")
        export.clicked.connect(self.show_export)
        self._corner = Box("corner", row(export, margins=(0, 0, 4, 0)))
        self.menuBar().setCornerWidget(self._corner)
        self.setTabOrder(self.library.add, export)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().showMessage("Drop in your own pictures, or click an effect to try it.")
        editor.message.connect(lambda text: self.statusBar().showMessage(text, 15_000))
        editor.source_wanted.connect(self.show_shader)
        self.docks["Shader"].visibilityChanged.connect(self._make_room_for_code)
        editor.inspection.changed.connect(self._show_probe)
        editor.profile_wanted.connect(lambda: self._raise_dock("Curves"))
        for signal in (editor.history.cleanChanged, editor.opened, editor.saved):
            signal.connect(self._show_title)
        self._show_title()
        self._restore_layout()
        self.preview.view.frames.drawn.connect(
            self._after_first_frame, Qt.ConnectionType.SingleShotConnection
        )
        self.preview.setFocus()  # and not its canvas, which would take the arrow keys

    def _connect_commands(self) -> None:
        own = {
            "export": self.show_export,
            "code": self.show_code,
            "source": self.show_shader,
            "check": self.show_check,
            "fit-timeline": self.fit_time,
            "curves": self.switch_curves,
            "search": self.search_library,
            "reset-layout": self.reset_layout,
            "keys": self.show_shortcuts,
            "about": self.show_about,
        }
        for name, run in own.items():
            self.commands[name].triggered.connect(run)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        # With the preview in a native window, Qt does not redraw what a menu or dialog uncovers.
        if event.type() == QEvent.Type.Expose:
            self.update()
        return False

    def _after_first_frame(self) -> None:
        def finish() -> None:
            self.library.load()
            self.timeline.tracks.previews.start()
            self._watcher.start()
            self.ready.emit()

        QTimer.singleShot(0, self, finish)

    def _dock(self, title: str, panel: QWidget) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.topLevelChanged.connect(lambda: dock.setStyleSheet(" "))  # restyles its border
        loose = tool("float", "Float or dock", partial(self._float, dock))
        close = tool("close", "Close. The View menu brings it back.", dock.close)
        for button in (loose, close):
            button.setObjectName("small")
        controls = self.timeline.controls if panel is self.timeline else None
        bar = row(label(title, "heading"), controls, loose, close, margins=(12, 3, 6, 3), gap=2)
        dock.setTitleBarWidget(Box("dockTitle", bar))
        dock.setWidget(panel)  # after the title, so that Tab passes through them in that order
        return dock

    def _float(self, dock: QDockWidget) -> None:
        dock.setFloating(not dock.isFloating())
        if dock.isFloating():  # where it was, it would look as if nothing had happened
            loose = sum(other.isFloating() for other in self.docks.values()) - 1
            dock.move(self.geometry().center() - dock.rect().center() + QPoint(40, 40) * loose)

    def _restore_layout(self) -> None:
        room = self.screen().availableGeometry().size()
        self.resize(min(room.width(), 1680), min(room.height() - 28, 1000))
        geometry, state = (self.settings.value(f"window/{name}") for name in ("geometry", "state"))
        if isinstance(geometry, QByteArray):
            self.restoreGeometry(geometry)
        self.reset_layout()
        if isinstance(state, QByteArray):
            self.restoreState(state, _LAYOUT)

    def reset_layout(self) -> None:
        library, parameters, timeline, curves, shader = docks = list(self.docks.values())
        for dock in docks:
            dock.setFloating(False)
            self.removeDockWidget(dock)
        self.setCorner(Qt.Corner.BottomRightCorner, _Area.RightDockWidgetArea)
        self.addDockWidget(_Area.LeftDockWidgetArea, library)
        self.addDockWidget(_Area.RightDockWidgetArea, parameters)
        self.tabifyDockWidget(library, shader)
        self.setTabPosition(_Area.AllDockWidgetAreas, QTabWidget.TabPosition.South)
        self.addDockWidget(_Area.BottomDockWidgetArea, timeline)
        self.tabifyDockWidget(timeline, curves)  # each needs the whole width while it is in use
        for dock in docks:
            dock.show()
        library.raise_()
        timeline.raise_()
        across, wide = Qt.Orientation.Horizontal, self.width() >= 1600
        side = 350 if wide else 320
        self.resizeDocks(
            [library, parameters],
            [280 if wide else 256 if self.width() >= 1200 else 150, side],
            across,
        )
        self.resizeDocks([timeline], [round(self.height() * 0.36)], Qt.Orientation.Vertical)

    def _raise_dock(self, title: str) -> None:
        self.docks[title].show()
        self.docks[title].raise_()

    def switch_curves(self) -> None:
        in_sight = not self.curves.visibleRegion().isEmpty()
        self._raise_dock("Timeline" if in_sight else "Curves")

    def show_shader(self) -> None:
        self._raise_dock("Shader")
        self.shader.code.setFocus()

    def _make_room_for_code(self, visible: bool) -> None:
        """Code needs more width than the library with which it shares a place."""
        shader, library = self.docks["Shader"], self.docks["Library"]
        if library not in self.tabifiedDockWidgets(shader) or not self.isVisible():
            return
        if visible and not self._library_width:
            self._library_width = library.width()
            self.resizeDocks(
                [shader],
                [max(library.width(), round(self.width() * 0.38))],
                Qt.Orientation.Horizontal,
            )
        elif not visible and self._library_width:
            self.resizeDocks([library], [self._library_width], Qt.Orientation.Horizontal)
            self._library_width = 0

    def _show_probe(self) -> None:
        if self.editor.inspection.tool == "probe":
            self._raise_dock("Curves")

    def search_library(self) -> None:
        self._raise_dock("Library")
        self.library.search.setFocus()
        self.library.search.selectAll()

    def fit_time(self) -> None:
        self.timeline.tracks.fit()
        self.curves.time.plot.fit()

    def show_export(self) -> None:
        self.export_dialog = self.export_dialog or ExportDialog(self.editor, self.settings, self)
        self.export_dialog.show()
        self.export_dialog.raise_()
        self.export_dialog.activateWindow()

    def show_shortcuts(self) -> None:
        ShortcutsDialog(menus.shortcuts(self.commands), self).show()

    def show_about(self) -> None:
        questions.tell(
            self, "About", _ABOUT.format(title=TITLE, version=version("smoothstep-studio"))
        ).exec()

    def _show_title(self) -> None:
        path = self.editor.path
        self.setWindowTitle(f"{path.name}[*] — {TITLE}" if path else f"{TITLE}[*]")
        self.setWindowModified(not self.editor.history.isClean())

    def show_code(self) -> None:
        from studio.ui.dialogs.code_dialog import CodeDialog  # the parser takes a while to import

        CodeDialog(self.editor, self.settings, self).show()

    def show_check(self) -> None:
        CheckDialog(self.editor, self).show()

    def receive(self, data: QMimeData | None) -> None:
        drops.receive(self.editor, data, self, self.documents.open)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(drops.can_receive(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.receive(event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        finish_typing()
        exporting = self.export_dialog is not None and self.export_dialog.running
        if (
            exporting
            and not questions.confirm(self, "Quit", "An export is running.", "Stop it and quit")
        ) or not self.documents.may_leave():
            event.ignore()
            return
        if self.export_dialog:
            self.export_dialog.stop(wait=True)
            self.export_dialog.close()
        for dialog in self.findChildren(CheckDialog):
            dialog.reject()
        self.editor.playback.close()
        self.library.stop()
        self.timeline.tracks.previews.stop()
        self.preview.view.stop()
        self.editor.history.clear()  # or it would do so, and signal, while being destroyed
        self.documents.autosave.clear()
        self.settings.setValue("window/geometry", self.saveGeometry())
        self.settings.setValue("window/state", self.saveState(_LAYOUT))
        self.settings.sync()
