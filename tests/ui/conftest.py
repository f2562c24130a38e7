import math
from functools import partial

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QApplication

from studio import api
from studio.ui.panels.preview import filler
from studio.ui.panels.preview.pace import Pace
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from studio.ui.state import editor, playback
from studio.ui.state.workers import Worker
from studio.ui.widgets.controls import finish_typing
from tests.ui.user import User

PATIENCE_MS = 120_000


@pytest.fixture(scope="session")
def qapp():
    application = QApplication.instance() or start_application()
    if application.platformName() == "xcb":
        # Over a window, the real pointer would send it events at any moment.
        QCursor.setPos(application.primaryScreen().geometry().bottomRight())
    return application


@pytest.fixture
def qtbot(qtbot):
    """Its waits outlast a stall of the machine."""
    qtbot.waitUntil = partial(qtbot.waitUntil, timeout=PATIENCE_MS)
    qtbot.waitSignal = partial(qtbot.waitSignal, timeout=PATIENCE_MS)
    return qtbot


@pytest.fixture
def timeless(monkeypatch):
    """Nothing that a window does depends on how fast the machine is, unless a test undoes this."""
    monkeypatch.setattr(playback, "perf_counter", lambda: 0.0)  # so the playhead stands still
    monkeypatch.setattr(editor, "_MERGE_SECONDS", math.inf)
    monkeypatch.setattr(filler, "IDLE_MS", 10**8)
    monkeypatch.setattr(Pace, "record", lambda *_: None)  # so no frame is drawn coarser


@pytest.fixture
def launch(qtbot, monkeypatch, timeless):
    """Opens real windows. Afterwards none may leave a widget or a process behind."""
    windows = []

    def launch(source="circular-reveal", path=None, thumbnails=False):
        project = api.load(source, size=(480, 270)) if isinstance(source, str) else source
        window = Window(project, path)
        windows.append(window)
        window.resize(1366, 740)
        if not window.settings.contains("window/state"):
            window.reset_layout()
        with qtbot.waitSignal(window.ready):
            window.show()
        if not thumbnails:
            window.library.stop()
        user = User(window, qtbot, monkeypatch)
        user.activate()
        return user

    yield launch
    for window in windows:
        finish_typing()
        window.editor.history.setClean()
        assert window.close()
        assert not any(worker.is_running for worker in window.findChildren(Worker))
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.clipboard().clear()
    assert [widget for widget in QApplication.topLevelWidgets() if widget.isVisible()] == []


@pytest.fixture
def user(launch):
    return launch()
