import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QComboBox,
    QLabel,
    QLineEdit,
    QSlider,
    QWidget,
)

from studio import api, library
from studio.ui.dialogs.shortcuts_dialog import ShortcutsDialog
from studio.ui.panels.parameters.part_header import PartHeader
from studio.ui.widgets import theme
from tests import make_docs
from tests.support import DANDELIONS, MOUNTAINS, flat_picture, read, worst, write
from tests.ui.canvas import grip, on_frame
from tests.ui.user import ALT, array, near


def test_design_a_transition_between_two_photos_and_export_it(launch, qtbot):
    user = launch()
    window = user.window
    assert window.windowHandle().title() == "Smoothstep Studio"
    user.press("Ctrl+1")
    user.drop(window.preview.view, [DANDELIONS, MOUNTAINS])
    assert [layer.name for layer in user.project.layers] == ["dandelions", "mountains"]
    assert (
        worst(user.picture(), api.render(api.load("blur", input=DANDELIONS, size=(480, 270)), 0))
        <= 1
    )

    user.seek(0.5)
    before, slider = user.picture(), user.row("softness").field.control
    user.drag(slider, None, (slider.width() * 0.8, 8))
    assert user.owner.values["softness"] > 0.5
    assert worst(user.picture(), before) > 30

    user.click(user.row("glow").key)
    user.seek(1.5)
    user.type(user.row("glow").field.box, 0)
    assert [key.value for key in user.owner.values["glow"].keys] == [0.8, 0]

    user.seek(1)
    before, handle = user.picture(), user.plot.handles()[0]
    with user.dragging(
        user.plot, user.on_curve(handle.time, handle.level), user.on_curve(0.55, 0.05)
    ):
        assert worst(user.picture(), before) > 10  # live, before the button is let go
    assert user.owner.values["glow"].keys[0].easing.startswith("cubic-bezier")

    user.will_name("design.smooth")
    user.press("Ctrl+S")
    designed, shown = user.project, user.picture()
    window.close()

    user = launch("crossfade")
    user.press("Ctrl+O", "K", "Ctrl+1")
    user.seek(1)
    assert user.project == designed
    assert worst(user.picture(), shown) == 0
    user.press("Ctrl+E")
    dialog = user.window.export_dialog
    with qtbot.waitSignal(dialog.ended):
        user.type(dialog.form.output, Path("out/%04d.png").absolute())
    assert dialog.form.format.currentText() == "PNG sequence"
    assert len(os.listdir("out")) == 120
    assert worst(read(f"out/{user.editor.playback.frame:04d}.png"), shown) <= 1


def test_the_window_stays_usable_during_an_export_and_cancel_leaves_nothing(launch, qtbot):
    user = launch(api.load("radar-sweep", size=(320, 180), duration=600))
    user.press("Ctrl+E")
    dialog = user.window.export_dialog
    user.type(dialog.form.output, Path("long.mp4").absolute())
    qtbot.waitUntil(lambda: dialog.progress.value() > 3)
    user.activate()
    user.type(user.row("blips").field.box, 3)
    assert user.owner.values["blips"] == 3
    assert dialog.running
    with qtbot.waitSignal(dialog.ended):
        user.click(dialog.cancel)
    assert (dialog.status.text(), os.listdir()) == ("Cancelled. Nothing was written.", [])


def test_the_export_dialog_asks_before_replacing_and_shows_errors(user, qtbot):
    Path("a.png").write_text("mine")
    user.press("Ctrl+E")
    dialog = user.window.export_dialog
    with user.answering("Cancel"):
        user.type(dialog.form.output, Path("a.png").absolute())
    assert not dialog.running
    with qtbot.waitSignal(dialog.ended):
        user.type(dialog.form.output, Path("a.png/b.png").absolute())
    assert "Cannot write" in dialog.status.text()
    assert Path("a.png").read_text() == "mine"


def test_a_drag_is_one_step_of_undo_and_escape_cancels_it(user):
    original, slider = user.project, user.row("glow").field.control
    with user.dragging(slider, (10, 8), (30, 8)):
        assert user.project != original
        user.press("Ctrl+Z", "Esc")
    assert user.project == original
    user.drag(slider, (10, 8), (40, 8), (20, 8))
    changed = user.project
    user.press("Ctrl+Z")
    assert user.project == original != changed
    assert user.row("glow").field.box.value() == 0.8
    user.press("Ctrl+Shift+Z")
    assert user.project == changed


def test_each_kind_of_field_edits_and_resets(launch):
    user = launch("smooth-mask")
    user.type(user.row("glow").field.box, 0.5)
    user.type(user.row("glow_color").field.entry, "0F8")
    user.choose(user.row("profile").field.box, "Linear")
    user.click(user.row("reverse").field.box, (7, 8))
    user.drag(
        user.row("angle").field.control,
        (40, 12),
        (12, 60),
        (-40, 12),
        (12, -40),
        (60, 12),
        (12, 60),
    )
    assert user.owner.values == {
        "glow": 0.5,
        "glow_color": "#00ff88",
        "profile": "linear",
        "reverse": True,
        "angle": 450,
    }
    assert near(user.look(user.row("glow_color").field.swatch), QColor("#00ff88")).mean() > 0.6
    user.type(user.row("glow_color").field.entry, "greenish")
    assert "#rrggbb" in user.window.statusBar().currentMessage()
    user.click(user.row("glow_color").field.swatch)
    dialog = user.window.findChild(QColorDialog)
    dialog.setCurrentColor(QColor("#123456"))
    assert user.owner.values["glow_color"] == "#123456"
    dialog.reject()
    assert user.owner.values["glow_color"] == "#00ff88"
    user.click(user.row("glow").reset)
    assert "glow" not in user.owner.values
    assert not user.row("glow_color").isVisible()


def test_every_effect_opens_from_the_library_with_a_dock_that_fits_and_keys_anything(user):
    for effect in library.all_effects():
        user.editor.history.setIndex(0)
        user.editor.trial = user.project
        user.click(user.window.library.grid, user.tile(effect.title))
        assert user.editor.playback.speed == 1
        user.editor.playback.pause()
        form = user.window.parameters.form
        assert (user.owner.effect, set(form.params)) == (effect.id, set(effect.params))
        assert user.window.preview.banner.text.text() == ""
        assert form.geometry().right() < user.window.parameters.width()
        for row in form.params.values():
            assert row.title.fontMetrics().horizontalAdvance(row.title.text()) <= row.title.width()
            if row.param.name not in user.owner.values:
                row.key.click()
        assert all(value.keys for value in map(user.owner.values.get, effect.params))


def test_trying_effects_keeps_the_users_pictures(user):
    red, blue = flat_picture("red.png", (255, 0, 0)), flat_picture("blue.png", (0, 0, 255))
    view = user.window.preview.view
    user.drop(view, [blue], (view.width() - 30, 50))
    user.drop(view, [red], (30, 50))
    for title in ("Blur", "Radar sweep", "Clock"):
        user.click(user.window.library.grid, user.tile(title))
    user.press("Home")
    assert worst(user.picture(), (255, 0, 0, 255)) == 0
    user.press("End")
    assert worst(user.picture(), (0, 0, 255, 255)) == 0


def test_portrait_pictures_turn_a_fresh_canvas_upright(launch):
    user = launch(api.load("page-warp"))
    screens = [flat_picture(f"{name}.png", (9, 9, 9), (1170, 2532)) for name in "ab"]
    user.drop(user.window.preview.view, screens)
    assert user.project.size == (887, 1920)
    user.press("Ctrl+F", "Ctrl+E")
    assert user.window.export_dialog.isVisible()


@pytest.mark.linux  # Windows has no such name
def test_a_bad_file_in_a_drop_is_named_and_the_rest_come_in(user):
    Path("<b>notes.png").write_text("not a picture")
    with user.answering("OK") as asked:
        user.drop(user.window.preview.view, [DANDELIONS, "<b>notes.png"])
        user.qtbot.waitUntil(lambda: bool(asked))
    assert "<b>notes.png is not a picture" in asked[0]
    assert user.project.layers[1].name == "dandelions"


def test_a_click_in_the_library_never_replaces_a_tuned_design(user):
    user.type(user.row("glow").field.box, 0.2)
    tuned, grid = user.project, user.window.library.grid
    user.click(grid, user.tile("Blur"))
    assert user.project == tuned
    user.double_click(grid, user.tile("Blur"))
    layer = user.project.layers[1]
    assert (layer.transition_in.values, layer.modifiers[0].values) == ({"glow": 0.2}, {})


def test_a_half_typed_number_counts_for_the_next_command_unless_escaped(user, qtbot):
    def start_typing(text):
        box = user.row("glow").field.box
        box.setFocus()
        box.selectAll()
        qtbot.keyClicks(box, text)

    start_typing("0.25")
    user.click(user.row("glow").key)
    assert [key.value for key in user.owner.values["glow"].keys] == [0.25]
    start_typing("0.9")
    user.press("Esc")
    assert user.owner.values["glow"].keys[0].value == 0.25
    start_typing("0.5")
    user.will_name("a.smooth")
    user.press("Ctrl+S")
    assert api.load("a.smooth").layers[1].transition_in.values["glow"].keys[0].value == 0.5


def test_the_preview_zooms_to_whole_pixels_pans_and_shows_a_checkerboard(launch):
    user = launch("antialiased-circle")
    view, corner = user.window.preview.view, user.picture()[:40, :40, :3]
    assert len(np.unique(corner.reshape(-1, 3), axis=0)) == 2
    user.press("Ctrl+1", "Ctrl+=", "Ctrl+=")
    left = view.frame_rect().left()
    view.parent().overlay.setFocus()
    with user.holding("Space"):
        user.drag(view.parent().overlay, (20, 20), (120, 40))
    assert view.frame_rect().left() == left + 100
    assert view.frame_rect().width() == 4 * 480
    edge = np.flatnonzero(np.diff((user.look(view)[view.height() // 2, :, 0] > 128).astype(int)))
    assert edge[0] + 1 == pytest.approx(view.frame_rect().left() + 4 * (240 - 81), abs=0.5)
    user.wheel(view.parent().overlay, (50, 50), -240)
    assert 2 < view.zoom < 3
    user.press("Ctrl+0")
    assert view.rect().contains(view.frame_rect().toRect())


def test_a_small_canvas_is_smooth_at_fit_and_in_pixels_once_it_is_zoomed(launch):
    stripes = np.tile([[0] * 3, [255] * 3], (90, 80, 1))
    user = launch(api.load("blur", input=write("a.png", stripes), values={"radius": 0}))
    view = user.window.preview.view
    assert len(np.unique(user.picture()[20, :, 0])) > 10
    view.set_zoom(view.zoom)
    assert set(user.picture()[20, :, 0]) == {0, 255}


def test_handles_on_the_canvas_move_points_radii_angles_and_layers(launch):
    user = launch("distance-field-shape")
    overlay, rect = user.window.preview.overlay, user.window.preview.view.frame_rect()

    def pull(name, to):
        handle = next(
            handle for handle in overlay.effect_handles.handles if handle.param.name == name
        )
        target = to(handle)
        user.drag(overlay, (handle.place.real, handle.place.imag), (target.real, target.imag))

    user.hover(overlay, (5, 5))
    assert near(user.look(user.window.preview), theme.ACCENT, 3).sum() > 40
    pull("center", lambda handle: handle.place + rect.width() / 4)
    pull("radius", lambda handle: handle.pivot + rect.height() / 5)
    pull("rotation", lambda handle: handle.pivot + 50j)
    values = user.project.values_at(user.owner, 0)
    assert (*values["center"], values["radius"], values["rotation"] / 90) == pytest.approx(
        (0.75, 0.5, 0.2, 1), abs=0.02
    )
    user.click(user.window.parameters.headers[-2])
    user.drag(overlay, grip(user, 1, 1), grip(user, 0.5, 0.5), held=ALT)
    user.drag(overlay, grip(user, 0, 0), on_frame(user, 0.5, 0.5))
    picture = user.picture()
    ys, xs = np.nonzero(near(picture, QColor("#3b82f6")))
    assert (xs.mean() / picture.shape[1], ys.mean() / picture.shape[0]) == pytest.approx(
        (0.5, 0.5), abs=0.01
    )
    assert user.editor.history.count() == 5


def test_docks_float_and_reset_and_the_layout_is_remembered(launch):
    user = launch()
    float_button, _ = user.window.docks["Curves"].titleBarWidget().findChildren(QAbstractButton)
    user.click(float_button)
    user.click(user.window.docks["Library"].titleBarWidget().findChildren(QAbstractButton)[1])
    user.seek(1)
    assert user.picture().std() > 30
    user.window.close()
    user = launch()
    docks = user.window.docks
    assert (docks["Curves"].isFloating(), docks["Library"].isVisible()) == (True, False)
    user.menu("View", "Reset layout")
    assert all(dock.isVisible() and not dock.isFloating() for dock in docks.values())
    assert user.window.dockWidgetArea(docks["Curves"]) == Qt.DockWidgetArea.BottomDockWidgetArea
    assert user.window.minimumSizeHint().width() <= 1280


@pytest.mark.linux  # it reads the screen, through X11
def test_a_closed_menu_leaves_nothing_on_the_screen(user, qtbot):
    def on_screen():
        return array(user.window.screen().grabWindow(user.window.winId()).toImage())[60:300, :250]

    before, menu = user.look(user.window)[60:300, :250], user.window.menuBar().actions()[0].menu()
    qtbot.waitUntil(lambda: bool((on_screen() != before).mean() < 0.001))
    menu.popup(user.window.mapToGlobal(QPoint(10, 60)))
    qtbot.waitUntil(lambda: bool(worst(on_screen(), before) > 50))
    menu.close()
    qtbot.waitUntil(lambda: bool((on_screen() != before).mean() < 0.001))


def test_comparisons_open_from_the_learn_menu_and_measure_frame_times(user):
    for number in range(7, 4, -1):
        user.menu("Learn", "Wrong and right", f"{number}.")
        user.editor.playback.pause()
        assert user.window.preview.notes.isVisible()
        assert user.editor.path is None
    assert user.window.preview.notes.text().count(" ms") == 2
    assert near(user.picture(), QColor("#0e1117"), 1).mean() > 0.5


def test_every_control_has_a_name_and_a_tooltip_and_tab_reaches_it(launch):
    user = launch("contour-dissolve")
    user.press("Ctrl+E")
    for top in (user.window.export_dialog, user.window):
        kinds = QAbstractButton | QAbstractSpinBox | QSlider | QComboBox | QLineEdit | PartHeader
        controls = {
            widget
            for widget in top.findChildren(QWidget)
            if isinstance(widget, kinds)
            and widget.isVisible()
            and widget.window() is top
            and not isinstance(widget.parent(), QAbstractSpinBox | QLineEdit)
        }
        assert len(controls) > 15
        assert [w for w in controls if not (w.accessibleName() and w.toolTip())] == []
        top.activateWindow()
        user.qtbot.waitUntil(top.isActiveWindow)
        reached = set()
        for _ in range(3 * len(controls)):
            QTest.keyClick(top.windowHandle(), Qt.Key.Key_Tab)
            reached.add(QApplication.focusWidget())
        missed = (
            w for w in controls - reached if w.isEnabled() and not w.visibleRegion().isEmpty()
        )
        assert [w.accessibleName() for w in missed] == []
    assert user.editor.history.count() == 0


def test_layers_and_keyframes_can_be_worked_by_keyboard_alone(launch):
    user = launch(api.load("antialiased-circle", size=(160, 90), fps=10))
    user.press("Ctrl+D", "PgDown", "Ctrl+Right", "Ctrl+Shift+A", ".", ".")
    assert user.project.layers[0].content.values["radius"].keys[1].time == pytest.approx(0.7)
    user.press("F1")
    texts = [label.text() for label in user.window.findChild(ShortcutsDialog).findChildren(QLabel)]
    assert texts[texts.index("Select the layer below") + 1] == "PgDown"


SCALED = """
import sys
from studio.ui.shell import application
from studio.ui.shell import window
shown = window.Window.show
def show(self):
    def look():
        playing = self.editor.playback.speed
        self.editor.playback.step(200)
        self.preview.view.set_zoom(1)
        self.preview.view._settling.stop()
        view = self.preview.view
        while view.grabFramebuffer() and view.frames.busy:
            application.QApplication.processEvents()
        ratio, rect = view.devicePixelRatioF(), view.frame_rect()
        view.grabFramebuffer().copy(*(round(v * ratio) for v in rect.getRect())).save("seen.png")
        print(ratio, playing)
        self.close()
    self.ready.connect(look)
    shown(self)
window.Window.show = show
from studio.cli import main
sys.exit(main(["a.smooth"]))
"""


@pytest.mark.parametrize("scale", ["1.5", "2.0"])
def test_it_opens_playing_and_is_pixel_exact_on_a_scaled_screen(scale):
    project = api.load("crossfade", size=(301, 171))
    api.save(project, "a.smooth")
    env = os.environ | {"QT_SCALE_FACTOR": scale}
    printed = subprocess.check_output(
        [sys.executable, "-c", SCALED], env=env, text=True, timeout=120
    )
    assert printed == f"{scale} 1.0\n"
    assert worst(read("seen.png"), api.render(project, 2)) == 0


def test_the_manuals_list_of_shortcuts_is_current(user):
    assert (make_docs.DOCS / "shortcuts.md").read_text("utf-8") == make_docs.shortcuts(user.window)
