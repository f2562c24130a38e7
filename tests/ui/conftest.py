import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from studio import api
from studio.ui.panels.preview import filler
from studio.ui.shell.application import start_application
from studio.ui.shell.window import Window
from studio.ui.state.workers import Worker
from studio.ui.widgets.controls import finish_typing
from tests.ui.user import User


@pytest.fixture(scope="session")
def qapp():
    return QApplication.instance() or start_application()


@pytest.fixture
def launch(qtbot, monkeypatch):
    """Opens real windows. Afterwards none may leave a widget or a process behind."""
    windows = []
    monkeypatch.setattr(filler, "IDLE_MS", 10**8)  # or what a test counts would depend on time

    def launch(source="circular-reveal", path=None, thumbnails=False):
        project = api.load(source, size=(480, 270)) if isinstance(source, str) else source
        window = Window(project, path)
        windows.append(window)
        window.resize(1366, 740)
        if not window.settings.contains("window/state"):
            window.reset_layout()
        with qtbot.waitSignal(window.ready, timeout=30_000):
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
