"""The main window: the preview in the middle, and the docks round it.

What the first frame does not show is imported when it is first wanted.
"""

from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import (
    QEvent,
    QMimeData,
    QObject,
    QSettings,
    Qt,
    QTimer,
    Signal,
)
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QMainWindow, QPushButton

from studio.document.project import Project
from studio.foundation.paths import data_folder
from studio.ui.dialogs.start_dialog import SHOWN_AT_LAUNCH, StartDialog
from studio.ui.panels.library.library_panel import LibraryPanel
from studio.ui.panels.parameters.parameters_panel import ParametersPanel
from studio.ui.panels.preview.preview_panel import PreviewPanel
from studio.ui.panels.timeline.timeline_panel import TimelinePanel
from studio.ui.shell import drops, menus
from studio.ui.shell.documents import Documents
from studio.ui.shell.layout import Layout
from studio.ui.shell.lessons import LessonDock, start_course
from studio.ui.shell.shader_watch import ShaderWatch
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions
from studio.ui.widgets.controls import Box, column, describe, finish_typing, tab_only
from studio.ui.widgets.fitting import show_fitted
from studio.ui.widgets.keys import spelt

if TYPE_CHECKING:
    from studio.ui.dialogs.export_dialog import ExportDialog
    from studio.ui.panels.curves.curves_panel import CurvesPanel
    from studio.ui.panels.shader.shader_panel import ShaderPanel

TITLE = "Smoothstep Studio"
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
        self._watcher = ShaderWatch(editor, self)
        self.export_dialog: ExportDialog | None = None
        self.setCentralWidget(self.preview)
        empty = Box(layout=column()), Box(layout=column())
        panels = (self.library, self.parameters, self.timeline, *empty)
        titles = ("Library", "Parameters", "Timeline", "Curves", "Shader")
        controls = {"Timeline": self.timeline.controls}
        self._layout = Layout(self, dict(zip(titles, panels, strict=True)), controls)
        self.docks = self._layout.docks
        self.docks["Curves"].visibilityChanged.connect(lambda visible: visible and self.curves)
        self.docks["Shader"].visibilityChanged.connect(lambda visible: visible and self.shader)
        self.lessons = LessonDock(editor, self.documents, self._layout, self.commands["answer"])
        self._connect_commands()
        self.setAcceptDrops(True)

        export = tab_only(QPushButton("Export"), "primary")
        describe(export, "Export", "Write frames or video (Ctrl+E)")
        export.clicked.connect(self.show_export)
        # The menu bar has room, but on a Mac it shows nothing but menus.
        self.statusBar().addPermanentWidget(export)
        self.setTabOrder(self.library.add, export)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().showMessage("Drop in your own pictures, or click an effect to try it.")
        editor.message.connect(lambda text: self.statusBar().showMessage(spelt(text), 15_000))
        editor.source_wanted.connect(self.show_shader)
        editor.inspection.changed.connect(self._show_probe)
        editor.profile_wanted.connect(self._show_profile)
        for signal in (editor.history.cleanChanged, editor.opened, editor.saved):
            signal.connect(self._show_title)
        self._show_title()
        self._layout.restore(self.settings)
        self.preview.view.frames.drawn.connect(
            self._after_first_frame, Qt.ConnectionType.SingleShotConnection
        )
        self.preview.setFocus()  # and not its canvas, which would take the arrow keys

    @cached_property
    def curves(self) -> "CurvesPanel":
        from studio.ui.panels.curves.curves_panel import CurvesPanel

        self._layout.fill("Curves", panel := CurvesPanel(self.editor))
        self.commands["fit-timeline"].triggered.connect(panel.time.plot.fit)
        return panel

    @cached_property
    def shader(self) -> "ShaderPanel":
        from studio.ui.panels.shader.shader_panel import ShaderPanel

        self._layout.fill("Shader", panel := ShaderPanel(self.editor))
        return panel

    def _connect_commands(self) -> None:
        own = {
            "export": self.show_export,
            "code": self.show_code,
            "source": self.show_shader,
            "check": self.show_check,
            "fit-timeline": self.timeline.tracks.fit,
            "curves": self._layout.switch_curves,
            "templates": self.show_start,
            "search": self.search_library,
            "reset-layout": self.reset_layout,
            "keys": self.show_shortcuts,
            "about": self.show_about,
        }
        for name, run in own.items():
            self.commands[name].triggered.connect(run)

    def showEvent(self, event: QShowEvent) -> None:
        self.windowHandle().installEventFilter(self)

    def changeEvent(self, event: QEvent) -> None:
        # Qt would give the keys to the first control, where an arrow reshapes the design.
        if event.type() == QEvent.Type.ActivationChange and not self.focusWidget():
            self.preview.setFocus()
        super().changeEvent(event)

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
            self.lessons.follow()
            self.ready.emit()

        QTimer.singleShot(0, self, finish)

    def reset_layout(self) -> None:
        self._layout.reset()

    def show_shader(self) -> None:
        self._layout.bring_up("Shader")
        self.shader.code.setFocus()

    def _show_probe(self) -> None:
        if self.editor.inspection.tool == "probe":
            self._layout.bring_up("Curves")

    def _show_profile(self) -> None:
        self._layout.bring_up("Curves")
        self.curves.show_profile()

    def search_library(self) -> None:
        self._layout.bring_up("Library")
        self.library.search.setFocus()
        self.library.search.selectAll()

    def show_export(self) -> None:
        from studio.ui.dialogs.export_dialog import ExportDialog

        if not self.export_dialog:
            self.export_dialog = ExportDialog(self.editor, self.settings, self)
            self.export_dialog.code_wanted.connect(self.show_code)
        show_fitted(self.export_dialog)
        self.export_dialog.raise_()
        self.export_dialog.activateWindow()

    def offer_start(self) -> None:
        """At a launch with nothing to open, unless work was recovered or the user wants none."""
        if self.editor.is_untouched and self.settings.value(SHOWN_AT_LAUNCH, True, bool):
            self.show_start()

    def show_start(self) -> None:
        for old in self.findChildren(StartDialog):
            old.reject()
        documents = self.documents
        start = StartDialog(list(map(Path, documents.recent())), self.settings, self)
        start.template_chosen.connect(partial(documents.open, as_copy=True))
        start.file_chosen.connect(documents.open)
        start.learn.clicked.connect(lambda: start_course(self.editor, documents))
        start.empty.clicked.connect(documents.new)
        start.browse.clicked.connect(lambda: documents.open())
        self.editor.changed.connect(start.reject)  # the user has gone on without it
        show_fitted(start)

    def show_shortcuts(self) -> None:
        from studio.ui.dialogs.shortcuts_dialog import ShortcutsDialog

        in_code = [(one.title, " or ".join(one.keys.split())) for one in self.shader.code.commands]
        ShortcutsDialog(menus.shortcuts(self.commands) | {"In the code": in_code}, self).show()

    def show_about(self) -> None:
        from importlib.metadata import version

        questions.tell(
            self, "About", _ABOUT.format(title=TITLE, version=version("smoothstep-studio"))
        ).exec()

    def _show_title(self) -> None:
        path = self.editor.path
        self.setWindowTitle(f"{path.name}[*] — {TITLE}" if path else f"{TITLE}[*]")
        self.setWindowModified(not self.editor.history.isClean())

    def show_code(self) -> None:
        from studio.ui.dialogs.code_dialog import CodeDialog

        show_fitted(CodeDialog(self.editor, self.settings, self))

    def show_check(self) -> None:
        from studio.ui.dialogs.check_dialog import CheckDialog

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
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.editor.playback.close()
        self.library.stop()
        self.timeline.tracks.previews.stop()
        self.preview.view.stop()
        self.editor.history.clear()  # or it would do so, and signal, while being destroyed
        self.documents.autosave.clear()
        self._layout.save(self.settings)
        self.settings.sync()
