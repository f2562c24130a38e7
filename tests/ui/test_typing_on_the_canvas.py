"""Typing in a text layer where it lies."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from studio import api
from studio.document.layer import Text
from studio.document.project import Project
from studio.ui.state import editor
from tests.scene.layers import layer, paint
from tests.support import worst
from tests.ui.canvas import grip, on_frame, pixels_of


@pytest.fixture
def user(launch):
    title = layer(Text({"text": "Title", "size": 0.2, "color": "#00ff00", "width": 0.9}))
    user = launch(Project(size=(480, 270), layers=(paint("#000000"), title)))
    user.double_click(user.window.preview.overlay, on_frame(user, 0.53, 0.5))
    return user


def words(user):
    return user.project.layers[1].content.values["text"]


def write(user, text):
    QTest.keyClicks(QApplication.focusWidget(), text)
    user.settle()


def compose(user, composing="", settled=""):
    event = QInputMethodEvent(composing, [])
    event.setCommitString(settled)
    QApplication.sendEvent(QApplication.focusWidget(), event)


def test_all_that_is_typed_in_place_is_one_step_of_undo(user, monkeypatch):
    monkeypatch.setattr(editor, "_MERGE_SECONDS", -1)  # as if each key came after a long pause
    overlay, before = user.window.preview.overlay, user.picture()
    user.press("H", "I", "Space", "S", "Backspace")
    write(user, "there you")
    assert words(user) == "hi there you"
    assert np.ptp(pixels_of(user, 1)[1]) > 0.3  # it has wrapped
    user.press("Home", "Shift+End", "Del")
    write(user, "folks")
    user.press("Up", "Home", "Right", "Return")
    assert words(user) == "h\ni there folks"
    user.click(overlay, on_frame(user, 0.03, 0.05))
    assert not overlay.typing.is_active
    assert (user.editor.history.count(), user.editor.playback.frame) == (1, 0)
    user.press("Ctrl+Z")
    assert worst(user.picture(), before) == 0


def test_the_pointer_selects_letters_and_the_caret_is_where_they_end(user):
    overlay, view = user.window.preview.overlay, user.window.preview.view
    xs, _ = pixels_of(user, 1)
    first, last = on_frame(user, xs.min(), 0.5), on_frame(user, xs.max(), 0.5)
    user.drag(overlay, last, on_frame(user, xs.min() + 0.055, 0.5))
    shaded = np.flatnonzero(user.look(view)[round(on_frame(user, 0, 0.4)[1]), :, 2] > 90)
    assert np.median(shaded) == pytest.approx((first[0] + last[0]) / 2 + 15, abs=12)
    write(user, "oo")
    assert words(user) == "Too"
    entry = overlay.typing.entry
    caret = entry.mapTo(
        overlay, entry.inputMethodQuery(Qt.InputMethodQuery.ImCursorRectangle).center()
    )
    end = QPoint(*map(round, on_frame(user, pixels_of(user, 1)[0].max(), 0.5)))
    assert (caret - end).manhattanLength() < 8
    user.press("Esc", "Left")
    assert (words(user), "position" in user.editor.layer.values) == ("Too", True)


def test_an_input_method_composes_in_place_and_emoji_count_as_one(user):
    compose(user, settled="a😀b")
    user.press("Left")
    compose(user, "ni")
    assert (words(user), user.editor.committed.layers[1].content.values["text"]) == (
        "a😀nib",
        "a😀b",
    )
    compose(user, settled="に")
    user.will_name("a.smooth")
    user.press("Ctrl+S")
    assert api.load("a.smooth").layers[1].content.values["text"] == "a😀にb"
    assert user.editor.history.count() == 1


def test_a_side_of_the_box_wraps_the_words_and_stretches_no_letter(user):
    write(user, "on on")
    user.press("Esc")
    xs, ys = pixels_of(user, 1)
    (x, y), overlay = grip(user, 1, 0), user.window.preview.overlay
    user.drag(overlay, (x, y), (x - (on_frame(user, 0.33, 0)[0] - on_frame(user, 0, 0)[0]), y))
    narrow, tall = pixels_of(user, 1)
    assert len(narrow) == pytest.approx(len(xs), rel=0.1)
    assert (np.ptp(narrow) < np.ptp(xs) / 2, np.ptp(tall) > 2 * np.ptp(ys)) == (True, True)
    assert narrow.mean() == pytest.approx(0.5 - 0.33 / 2, abs=0.02)
