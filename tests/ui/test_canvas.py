"""Selecting, moving, scaling, turning and cropping on the canvas, by mouse and keyboard."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton

from studio.animation.values import File
from studio.document.layer import Footage, Generator, Mask
from studio.document.project import Project
from studio.ui.panels.preview.tools.guides import GUIDE
from studio.ui.widgets import theme
from tests.scene.layers import disc, group, keyed, layer, paint
from tests.support import worst, write
from tests.ui.canvas import chosen, grip, named, on_frame, pixels_of, where
from tests.ui.user import ALT, CTRL, NONE, SHIFT, near

RED, GREEN, BLUE = range(3)
GROUND = named("Ground", paint("#202020"))


def bar(name, fill, center, width=0.4, height=0.2, **values):
    own = {"center": center, "width": width, "height": height, "corner": 0.0, "rotation": 0.0}
    return named(name, layer(Generator("sdf-shape", own | {"fill": fill}), **values))


class Designer:
    """A user at the canvas, who can open one design after another in the same window."""

    def __init__(self, user):
        self.user, self.overlay = user, user.window.preview.overlay

    def open(self, *layers):
        self.user.editor.open(Project(size=(480, 270), layers=layers))
        self.user.editor.select(None)
        self.user.picture()

    def click(self, x, y, held=NONE):
        self.user.click(self.overlay, on_frame(self.user, x, y), held)
        return chosen(self.user)

    def drag(self, start, end, held=NONE):
        self.user.drag(
            self.overlay, on_frame(self.user, *start), on_frame(self.user, *end), held=held
        )

    def pull(self, handle, end, held=NONE):
        self.user.drag(self.overlay, grip(self.user, *handle), on_frame(self.user, *end), held=held)


@pytest.fixture
def designer(launch):
    made = Designer(launch(Project(size=(480, 270))))
    made.open(
        GROUND,
        bar("Red", "#ff0000", (0.25, 0.3)),
        named("Green", disc(0.1, center=(0.7, 0.7), fill="#00ff00")),
    )
    return made


def test_a_click_selects_what_is_drawn_under_it(designer, tmp_path):
    pixels = np.zeros((90, 160, 4))
    pixels[:30, :40] = 255
    logo = named("Logo", layer(Footage({"file": File(write(tmp_path / "logo.png", pixels))})))
    ring = named("Ring", layer(Generator("sdf-shape", {"shape": "ring", "thickness": 0.05})))
    masked = replace(named("Masked", paint("#00ff00")), masks=(Mask({"center": (1.0, 0.0)}),))
    hidden = replace(named("Hidden", paint("#ff0000")), visible=False)
    locked = replace(bar("Locked", "#ff0000", (0.5, 0.5)), locked=True)
    late = replace(named("Late", paint("#ff0000")), start=1.0)
    designer.open(GROUND, ring, masked, logo, hidden, locked, late)
    assert designer.click(0.5, 0.5) == ["Ground"]
    assert designer.click(0.5, 0.8) == ["Ring"]
    assert designer.click(0.1, 0.1) == ["Logo"]
    assert grip(designer.user, 1, 1) == pytest.approx(on_frame(designer.user, 1 / 4, 1 / 3), abs=1)
    assert designer.click(0.9, 0.1) == ["Masked"]
    assert designer.click(0.9, 0.9) == ["Ground"]
    assert designer.click(0.5, 0.8, SHIFT) == ["Ground", "Ring"]
    assert designer.click(0.9, 0.9, SHIFT) == ["Ring"]
    assert designer.click(-0.025, 0.5) == []
    assert designer.user.editor.history.count() == 0

    # The selection's anchor hides no layer that it lies on.
    designer.open(
        GROUND, bar("Red", "#ff0000", (0.25, 0.3)), bar("Blue", "#0000ff", (0.5, 0.5), 0.2, 0.2)
    )
    for place, name in (((0.9, 0.1), "Ground"), ((0.25, 0.3), "Red")):
        assert designer.click(*place) == [name]
        assert designer.click(0.5, 0.5) == ["Blue"]
    designer.click(0.9, 0.1)
    designer.drag((0.5, 0.5), (0.8, 0.15))
    assert (chosen(designer.user), where(designer.user, BLUE)) == (["Blue"], (0.8, 0.15, 0.2, 0.2))


def test_groups_are_entered_by_a_double_click_or_ctrl_and_left_by_escape(designer):
    user, (_, red, green) = designer.user, designer.user.project.layers
    designer.open(GROUND, named("Outer", group(named("Inner", group(red)), green)))
    assert designer.click(0.25, 0.3) == ["Outer"]
    user.double_click(designer.overlay, on_frame(user, 0.25, 0.3))
    assert chosen(user) == ["Inner"]
    assert designer.click(0.7, 0.7) == ["Green"]
    user.press("Esc")
    assert chosen(user) == ["Outer"]
    assert designer.click(0.25, 0.3, CTRL) == ["Red"]
    user.press("Esc", "Esc", "Esc")
    assert chosen(user) == []


def test_a_box_selects_from_outside_the_frame_or_with_ctrl_and_the_layers_move_as_one(designer):
    user = designer.user
    designer.drag((-0.02, 0.1), (0.2, 0.3))
    assert chosen(user) == ["Red"]
    designer.drag((0.95, 0.95), (0.3, 0.35), CTRL)
    assert chosen(user) == ["Red", "Green"]
    designer.drag((0.7, 0.7), (0.8, 0.74), SHIFT)
    assert (where(user, RED), where(user, GREEN)) == ((0.35, 0.3, 0.4, 0.2), (0.8, 0.7, 0.2, 0.2))
    left, right = 0.35 - 0.2 * 9 / 16, 0.8 + 0.1 * 9 / 16
    designer.pull((1, 1), ((left + right) / 2, 0.5))
    assert where(user, RED) == ((0.35 + left) / 2, 0.25, 0.2, 0.1)
    assert where(user, GREEN) == ((0.8 + left) / 2, 0.45, 0.1, 0.1)
    assert user.editor.history.count() == 2


def test_a_drag_takes_the_layer_under_it_snaps_with_a_guide_and_alt_copies(designer):
    user, start = designer.user, on_frame(designer.user, 0.7, 0.7)
    with user.dragging(designer.overlay, start, on_frame(user, 0.506, 0.62)):
        guide = np.nonzero(near(user.look(user.window.preview.view), GUIDE, 40))[1]
        assert np.median(guide) == pytest.approx(on_frame(user, 0.5, 0)[0], abs=1)
    assert user.editor.layer.values["position"][0] == pytest.approx(0.3, abs=1e-6)
    assert not near(user.look(user.window.preview.view), GUIDE, 40).any()
    user.press("Ctrl+Z")
    designer.drag((0.7, 0.7), (0.506, 0.62), CTRL)
    assert user.editor.layer.values["position"][0] == pytest.approx(0.306, abs=0.003)
    designer.drag((0.25, 0.3), (0.25, 0.8), ALT)
    assert (chosen(user), where(user, RED)) == (["Red copy"], (0.25, 0.55, 0.4, 0.7))
    before = user.project
    with user.dragging(designer.overlay, on_frame(user, 0.25, 0.8), start):
        user.press("Esc")
    assert (user.project, chosen(user), user.editor.history.count()) == (before, ["Red copy"], 2)


def test_the_handles_show_without_the_pointer_and_scale_turn_and_crop(designer):
    user, overlay = designer.user, designer.overlay
    designer.click(0.7, 0.7)
    QApplication.sendEvent(overlay, QEvent(QEvent.Type.Leave))
    x, y = map(int, grip(user, 1, -0.5))
    assert near(user.look(user.window.preview.view)[y, x - 1 : x + 2], theme.ACCENT, 30).any()
    user.hover(overlay, grip(user, 1, 0))
    assert overlay.cursor().shape() == Qt.CursorShape.SizeHorCursor
    edge = 0.7 - 0.1 * 9 / 16
    designer.pull((1, 0), (edge + 0.4 * 9 / 16, 0.9))
    assert where(user, GREEN) == (edge + 0.2 * 9 / 16, 0.7, 0.4, 0.2)
    knob = overlay.transforming.knob(overlay.stage.hold)
    user.drag(overlay, (knob.real, knob.imag), on_frame(user, 0.95, 0.68), held=SHIFT)
    assert user.editor.layer.values["rotation"] == 90
    assert where(user, GREEN) == (edge + 0.2 * 9 / 16, 0.7, 0.2, 0.4)
    user.hover(overlay, grip(user, 1, 0))
    assert overlay.cursor().shape() == Qt.CursorShape.SizeVerCursor
    designer.pull((1, 0), (0.7, 0.75), CTRL)
    assert pixels_of(user, GREEN)[1].max() == pytest.approx(0.75, abs=0.01)


def test_a_double_click_crops_a_picture_and_the_crop_can_be_drawn_back(designer, tmp_path):
    user, blue = designer.user, write(tmp_path / "blue.png", np.tile([0, 0, 255], (90, 160, 1)))
    designer.open(layer(Footage({"file": File(blue)}), scale=(0.5, 0.5)))
    whole = user.picture()
    user.double_click(designer.overlay, on_frame(user, 0.6, 0.6))
    assert user.window.commands["crop"].isChecked()
    designer.pull((-1, -1), (0.4, 0.45))
    assert where(user, BLUE) == (0.575, 0.6, 0.35 * 16 / 9, 0.3)
    designer.pull((-1, -1), (0.1, 0.1))
    assert worst(user.picture(), whole) == 0
    user.press("Return")
    assert not user.window.commands["crop"].isChecked()


def test_arrows_nudge_while_the_canvas_has_the_focus_and_otherwise_step(designer):
    user = designer.user
    user.editor.select_layer(user.project.layers[1])
    user.press("Right")
    assert (user.editor.playback.frame, user.editor.history.count()) == (1, 0)
    designer.click(0.25, 0.3)
    user.press("Right", "Right", "Shift+Down", "Up")
    expected = 0.5 + 2 / 480, 0.5 + 9 / 270
    assert user.editor.layer.values["position"] == pytest.approx(expected, abs=1e-5)
    assert user.editor.playback.frame == 1
    user.seek(1)
    frame = user.editor.playback.frame
    user.press("Left")
    assert user.editor.playback.frame == frame - 1


def test_layers_align_space_evenly_and_a_keyed_one_gets_a_key(designer):
    user, (_, red, green) = designer.user, designer.user.project.layers
    blue = bar("Blue", "#0000ff", (0.35, 0.55), 0.1, 0.1, position=keyed((0.5, 0.5), (0.5, 0.6)))
    designer.open(red, green, blue)
    user.editor.playback.stop_at(1.0)
    designer.click(0.25, 0.3)
    user.press("Ctrl+A")
    buttons = user.window.preview.align_bar.findChildren(QToolButton)
    user.click(next(button for button in buttons if button.text() == "Align top"))
    user.menu("Canvas", "Space evenly across")
    between = (0.25 + 0.2 * 9 / 16 + 0.7 - 0.1 * 9 / 16) / 2
    assert (where(user, GREEN), where(user, BLUE)) == (
        (0.7, 0.3, 0.2, 0.2),
        (between, 0.25, 0.1, 0.1),
    )
    assert [key.time for key in user.project.layers[2].values["position"].keys] == [0, 1, 2]
    designer.click(0.7, 0.3)
    user.press("Alt+Shift+D")
    user.right_click(designer.overlay, grip(user, 0.3, 0.3), "Align", "Centre down")
    assert where(user, GREEN) == (1 - 0.1 * 9 / 16, 0.5, 0.2, 0.2)


def test_nothing_under_the_picture_is_clipped_beside_the_shader_editor(designer):
    user, preview = designer.user, designer.user.window.preview
    user.editor.commit("Long", replace(user.project, fps=29.97, duration=123.45))
    user.press("Ctrl+U", "Esc")
    assert preview._canvas.fitting_text.startswith("480 × 270")
    assert "…" not in preview._canvas.fitting_text
    user.press("Ctrl+L")
    buttons = preview.align_bar.findChildren(QToolButton)
    assert [button.width() >= button.sizeHint().width() for button in buttons] == [True] * 8


def test_space_that_repeats_while_it_is_held_never_starts_playing(designer):
    user, press, release = designer.user, QEvent.Type.KeyPress, QEvent.Type.KeyRelease
    designer.click(0.25, 0.3)
    repeats = [(kind, instant) for instant in (600, 640) for kind in (release, press)]
    for kind, instant in [(press, 1), *repeats, (release, 650)]:
        event = QKeyEvent(kind, Qt.Key.Key_Space, NONE, 65, 32, 0)
        event.setTimestamp(instant)
        QApplication.sendEvent(user.window.windowHandle(), event)
    assert user.editor.playback.speed == 0


def test_space_or_the_middle_button_pans_and_a_tap_of_space_plays(designer):
    user, view = designer.user, designer.user.window.preview.view
    designer.click(0.25, 0.3)
    left = view.frame_rect().left()
    with user.holding("Space"):
        user.drag(designer.overlay, (200, 100), (230, 100))
    middle = Qt.MouseButton.MiddleButton
    QTest.mousePress(designer.overlay, middle, NONE, QPoint(200, 100))
    user.hover(designer.overlay, (220, 100), middle)
    QTest.mouseRelease(designer.overlay, middle, NONE, QPoint(220, 100))
    assert (view.frame_rect().left(), user.editor.playback.speed) == (left + 50, 0)
    user.press("Space")
    assert (user.editor.playback.speed, user.editor.history.count()) == (1, 0)
    user.press("Space")
    designer.drag((0.25, 0.3), (0.35, 0.3), SHIFT)
    assert (view.frame_rect().left(), user.editor.history.count()) == (left + 50, 1)


def test_safe_areas_are_drawn_and_snapped_to(designer):
    user, view = designer.user, designer.user.window.preview.view
    x, y = map(int, on_frame(user, 0.035, 0.5))
    user.menu("Canvas", "Safe areas")
    assert user.look(view)[y, x - 1 : x + 2, 0].max() > 100
    designer.drag((0.7, 0.7), (0.7, 0.846))
    assert user.editor.layer.values["position"][1] == pytest.approx(0.65, abs=1e-6)
