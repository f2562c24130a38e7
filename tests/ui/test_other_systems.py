"""The causes of faults that show only on macOS, on Windows, or on a small screen."""

import re

import pytest
from PySide6.QtCore import QRect, Qt, QTranslator
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence, QScreen
from PySide6.QtWidgets import QApplication, QDialog, QLabel, QPushButton, QWidget

from studio.ui.widgets import gl_widget
from studio.ui.widgets.keys import spelt

TAKEN_BY_MACOS = [
    *("Ctrl+H", "Ctrl+Alt+H", "Ctrl+M", "Ctrl+Alt+M", "Ctrl+Space", "Ctrl+Tab", "Ctrl+`"),
    *("Ctrl+Alt+D", "Ctrl+Shift+Q", "Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "F11"),
]


class _MacKeys(QTranslator):
    """Stands in for a Mac's names of keys, which Qt uses only there."""

    def translate(self, context, text, *_):
        return {"Ctrl": "⌘", "Alt": "⌥"}.get(text) if context == "QShortcut" else None


@pytest.fixture
def mac_keys(qapp):
    QApplication.installTranslator(translator := _MacKeys())
    yield
    QApplication.removeTranslator(translator)


def test_the_menu_bar_is_one_that_a_mac_can_show(user):
    """Cocoa hides an empty menu, shows no widget in the bar, and has keys of its own."""
    bar = user.window.menuBar()
    assert all(entry.menu().actions() for entry in bar.actions())
    assert not any(map(bar.cornerWidget, (Qt.Corner.TopLeftCorner, Qt.Corner.TopRightCorner)))
    keys = [key for action in user.window.commands.values() for key in action.shortcuts()]
    keys += [QKeySequence(one.keys.split()[0]) for one in user.window.shader.code.commands]
    assert [key for key in TAKEN_BY_MACOS if QKeySequence(key) in keys] == []
    roles = {name: action.menuRole() for name, action in user.window.commands.items()}
    assert {name for name in roles if roles[name] != QAction.MenuRole.NoRole} == {"about", "quit"}


def test_every_menu_fits_under_the_menu_bar_of_a_screen_that_is_768_high(user):
    menus = [entry.menu() for entry in user.window.menuBar().actions()]
    assert max(menu.sizeHint().height() for menu in menus) < 670


def test_the_export_button_works_without_the_menu_bar(user):
    user.window.menuBar().hide()
    (button,) = (one for one in user.window.findChildren(QPushButton) if one.text() == "Export")
    user.click(button)
    assert user.window.export_dialog.isVisible()


def test_every_key_is_spelt_as_the_system_spells_it(mac_keys, launch):
    user = launch()
    user.window.show_shortcuts()
    user.editor.message.emit("Ctrl+U shows its source.")
    texts = [user.window.statusBar().currentMessage()]
    texts += [one.text() for one in user.window.findChildren(QLabel)]
    for kind in (QWidget, QAction):
        texts += [one.toolTip() for one in user.window.findChildren(kind)]
    assert sum("⌘" in text for text in texts) > 40
    assert [text for text in texts if re.search(r"\b(Ctrl|Alt)\b", text)] == []


def test_only_keys_are_respelt(mac_keys):
    text = "Alt-drag, Ctrl+drag or Ctrl+], in Alternate/Alt.mp4"
    assert spelt(text).replace("+]", "]") == "⌥-drag, ⌘+drag or ⌘], in Alternate/Alt.mp4"


@pytest.mark.parametrize("system", ["windows", "cocoa", "wayland", "xcb"])
def test_the_preview_has_a_window_of_its_own_only_on_x11(system, qapp, monkeypatch):
    monkeypatch.setattr(QGuiApplication, "platformName", lambda: system)
    widget = gl_widget.GlWidget()
    assert widget.testAttribute(Qt.WidgetAttribute.WA_NativeWindow) == (system == "xcb")


def test_the_window_and_its_dialogs_fit_a_screen_of_1600_by_1000_at_200_percent(user, monkeypatch):
    room, title_bar = QRect(0, 0, 800, 500), 28
    monkeypatch.setattr(QScreen, "availableGeometry", lambda _: room)
    window = user.window
    window._layout.restore(window.settings)
    user.settle()
    window._layout.restore(window.settings)  # now that the old layout no longer holds it wide
    for show in ("export", "code", "start", "shortcuts"):
        getattr(window, f"show_{show}")()
    user.settle()
    for one in (window, *window.findChildren(QDialog)):
        size = one.size()
        assert size.width() <= room.width(), one
        assert size.height() + title_bar <= room.height(), one
        if one is not window:
            one.close()
