"""Starting the studio."""

import os
import signal
import sys
from pathlib import Path

from PySide6.QtCore import QMessageLogContext, Qt, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QSurfaceFormat
from PySide6.QtWidgets import QApplication

from studio import api
from studio.document import storage
from studio.document.project import Project
from studio.library import user_folder
from studio.ui.shell import crashes
from studio.ui.shell.window import TITLE, Window
from studio.ui.widgets import theme
from studio.ui.widgets.gl_widget import core_format

DEMO = "circular-reveal"


def _refuse_to_abort(kind: QtMsgType, _: QMessageLogContext, text: str) -> None:
    """Qt dumps core when it cannot reach the display."""
    if kind == QtMsgType.QtFatalMsg:
        print(
            "smoothstep: Cannot open a window on this display. `smoothstep doctor` names what is "
            f"missing. Exporting needs no display; try:\n  smoothstep export {DEMO} -o reveal.mp4",
            file=sys.stderr,
            flush=True,
        )
        os._exit(1)


def start_application() -> QApplication:
    QSurfaceFormat.setDefaultFormat(core_format())  # before the application, or Wayland gives GLES
    QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontCreateNativeWidgetSiblings)
    qInstallMessageHandler(_refuse_to_abort)
    application = QApplication(["smoothstep"])
    qInstallMessageHandler(None)
    application.setApplicationName(TITLE)
    application.setDesktopFileName("smoothstep-studio")
    theme.apply(application)
    return application


def run_window(project: Project | None, path: Path | None) -> int:
    application = start_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C
    suffix = path.suffix.lower() if path else ""
    window = Window(project or api.load(DEMO), path if suffix == storage.SUFFIX else None)
    if path and suffix in user_folder.SUFFIXES:
        window.editor.link_shader(path.name, path)
    crashes.watch(window)
    window.ready.connect(window.documents.offer_recovery)
    if project is None:
        window.ready.connect(window.offer_start)
    window.show()
    window.editor.playback.play()
    return application.exec()
