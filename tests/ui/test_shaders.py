import os
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from studio import api, library
from studio.library import user_folder
from studio.ui.dialogs.check_dialog import CheckDialog
from tests.support import MOUNTAINS, flat_picture, worst
from tests.ui.user import near

FLAT = "void mainImage(out vec4 o, vec2 u) { o = vec4(%s, 1); }"


def retype(user, old, new):
    """Find some text, type over it, and pause."""
    panel = user.window.shader
    user.press("Ctrl+U", "Ctrl+F")
    user.qtbot.keyClicks(QApplication.focusWidget(), old)
    user.press("Esc")
    assert panel.code.textCursor().selectedText() == old
    for index, line in enumerate(new.split("\n")):
        user.press(*["Return"] * bool(index))
        user.qtbot.keyClicks(panel.code, line)
    user.qtbot.waitUntil(lambda: not panel.session.pause.isActive())
    user.settle()


def open_tab(user, title):
    bar = user.window.shader.files.tabs
    titles = [bar.tabText(index) for index in range(bar.count())]
    user.click(bar, bar.tabRect(titles.index(title)).center())


def test_editing_a_built_in_makes_a_copy_and_errors_leave_the_last_picture(launch):
    user = launch("antialiased-circle")
    user.press("Ctrl+U")
    panel, keys, disc = user.window.shader, user.owner.values["radius"], user.picture()
    retype(user, "length(p)", "max(abs(p.x), abs(p.y))")
    square = user.picture()
    assert (square[..., 0] > 200).sum() / (disc[..., 0] > 200).sum() == pytest.approx(
        4 / np.pi, rel=0.02
    )
    assert "length(p)" in library.bundled("antialiased-circle").source

    retype(user, "- radius", "- radius - grow")
    line = panel.code.toPlainText().partition("grow")[0].count("\n") + 1
    assert f"line {line}:" in panel.status.text()
    assert near(user.look(panel.code), QColor("#5a2730"), 1).sum() > 1000
    assert worst(user.picture(), square) == 0
    user.will_name("a.smooth")
    user.press("Ctrl+S")
    assert "grow" in api.load("a.smooth").drafts[user.owner.effect]

    retype(
        user,
        "// [params.radius]",
        '// params.grow = { type = "float", default = 0.1, min = 0, max = 1 }\n// [params.radius]',
    )
    assert (panel.status.text(), user.project.drafts) == ("", {})
    assert user.row("grow").field.box.value() == 0.1
    assert user.owner.values["radius"] == keys
    assert (user.picture()[..., 0] > 200).sum() > 1.6 * (square[..., 0] > 200).sum()


def test_keyframes_return_with_a_parameter_that_was_taken_out_for_a_while(launch):
    user = launch("smooth-gradient")
    keys = user.owner.values["angle"]
    retype(user, "along(p, angle)", "along(p, 0.0)")
    retype(user, "params.angle", "params.tilt")
    assert user.owner.values == {}
    retype(user, "params.tilt", "params.angle")
    assert user.owner.values == {"angle": keys}


def test_an_endless_loop_costs_neither_the_window_nor_the_picture(launch):
    user = launch("antialiased-circle")
    user.press("Ctrl+U")
    disc = user.picture()
    retype(user, "return length", "while (p.x < 9.0) p.y += 1e-9; return length")
    assert "a loop does not end" in user.window.shader.status.text()
    assert worst(user.picture(), disc) == 0


@pytest.mark.parametrize(
    "kind", ["Generator", "Shape", "Filter", "Distortion", "Wipe", "Transition"]
)
def test_each_template_starts_a_working_effect_that_can_join_the_library(user, kind):
    user.menu("Shader", "New effect", kind)
    user.editor.playback.stop_at(1)
    assert user.project.effect(user.owner.effect).kind == kind.lower()
    assert user.picture().std() > 20
    assert user.window.preview.banner.text.text() == ""
    user.click(user.window.shader.keep)
    assert [tile.title for tile in user.window.library.grid.tiles[:2]] == [
        "My effects",
        f"My {kind.lower()}",
    ]


def test_a_dropped_shader_reloads_when_an_editor_saves_it_by_renaming(user, qtbot):
    Path("a.frag").write_text(FLAT % "1, 0, 0")
    user.drop(user.window.preview.view, ["a.frag"])
    assert worst(user.picture(), (255, 0, 0, 255)) == 0
    for colour in ((0, 1, 0), (0, 0, 1)):
        Path("a.tmp").write_text(FLAT % str(colour)[1:-1])
        os.replace("a.tmp", "a.frag")
        qtbot.waitUntil(
            lambda colour=colour: bool(worst(user.picture()[..., :3] / 255, colour) == 0)
        )


def test_a_shader_is_pasted(user):
    QApplication.clipboard().setText(FLAT % "0.2, 0.4, 0.6")
    user.press("Ctrl+V")
    assert worst(user.picture(), (51, 102, 153, 255)) == 0


def test_a_dropped_archive_fills_the_library_with_credits_and_controls(user, gl_transitions):
    user.drop(user.window.preview.view, [gl_transitions])
    user.window.library.stop()
    assert len(user_folder.library_files()) == 125
    user.click(user.window.library.grid, user.tile("Grid flip"))
    user.editor.playback.stop_at(1)
    assert "TimDonselaar, MIT" in user.window.parameters.help.text()
    before = user.picture()
    user.type(user.row("size").field.boxes[0], 9)
    assert user.owner.values == {"size": (9, 4)}
    assert worst(user.picture(), before) > 50


def on_pixel(user, x, y):
    rect, (width, height) = user.window.preview.view.frame_rect(), user.project.size
    return rect.topLeft() + QPointF(x / width * rect.width(), y / height * rect.height())


def test_the_loupe_shows_the_pixels_of_the_export(launch):
    user = launch(api.load("blur", input=MOUNTAINS, size=(1280, 720)))
    overlay = user.window.preview.overlay
    user.press("Z")
    user.picture()
    user.hover(overlay, on_pixel(user, 300, 200))
    seen = user.look(user.window.preview.view.parent())
    x, y, *values = (int(word) for word in overlay.instruments.reading.split() if word.isdigit())
    assert (x, y) == pytest.approx((300, 200), abs=2)
    assert values == api.render(user.project, 0)[y, x].tolist()
    assert near(seen, QColor(*values), 0).sum() >= 100


def test_the_probe_measures_the_width_of_an_edge(launch):
    user = launch(api.load("step-edge", size=(1000, 500), values={"width": 0.1}))
    page = user.window.curves.probe
    user.press("P")
    user.picture()
    user.drag(user.window.preview.overlay, on_pixel(user, 300, 250), on_pixel(user, 700, 250))
    # A smoothstep passes 10% at 0.1958 of its width.
    assert float(page.status.text().split()[3]) == pytest.approx(100 * (1 - 2 * 0.1958), abs=0.5)
    assert near(user.look(page.plot), QColor("#6aa5ff"), 40).sum() > 100


def test_alpha_and_split_views(launch):
    red = flat_picture("red.png", (255, 0, 0, 102))
    user = launch(api.load("edge-detection", input=red))
    views, overlay = user.window.preview.views.menu(), user.window.preview.overlay
    user.pick(views, "Alpha")
    assert worst(user.picture()[..., :3], 102) <= 1
    user.pick(views, "A/B input")
    user.drag(overlay, on_pixel(user, 80, 45), on_pixel(user, 40, 45))
    picture = user.picture()
    assert (picture[..., 0] - picture[..., 1] > 50).mean() == pytest.approx(0.25, abs=0.01)
    user.pick(views, "A/B snapshot")
    user.press("H")
    assert (user.picture()[..., 1] > 100).mean() == pytest.approx(0.25, abs=0.01)


def test_the_heat_map_lights_up_jagged_edges_and_scores_them(launch, qtbot):
    user = launch("antialiased-circle")
    user.pick(user.window.preview.views.menu(), "Aliasing")
    assert (user.picture()[..., 0] > 200).sum() == 0
    assert " 0 jagged" in user.editor.inspection.aliasing
    user.choose(user.row("antialias").field.box, "None")
    assert (user.picture()[..., 0] > 200).sum() > 300
    assert float(user.editor.inspection.aliasing.split()[1]) > 50
    heat, slider = user.picture(), user.row("radius").field.control
    with user.dragging(slider, None, (slider.width() * 0.6, 8)):
        assert user.picture()[..., 0].mean() > heat[..., 0].mean() + 10  # the disc itself
    qtbot.waitUntil(lambda: float(user.window.preview.timing.text().split()[0]) > 0)


def test_check_in_the_window_goes_to_the_time_of_a_fault(launch, qtbot):
    Path("a.glsl").write_text("vec4 transition(vec2 uv) { return getFromColor(uv); }")
    user = launch("a.glsl")
    user.press("Ctrl+T")
    dialog = user.window.findChild(CheckDialog)
    qtbot.waitUntil(lambda: dialog.findings is not None)
    assert "does not show only `to`" in dialog.list.item(0).text()
    assert (user.editor.time, dialog.picture.pixmap().width()) == (2, 320)
    qtbot.waitUntil(lambda: 0 < dialog.list.geometry().right() < dialog.picture.x())


def test_undo_in_the_editor_takes_back_a_reload(user, qtbot):
    Path("a.frag").write_text(FLAT % "1, 0, 0")
    user.drop(user.window.preview.view, ["a.frag"])
    user.press("Ctrl+U")
    code = user.window.shader.code
    code.insertPlainText("/* mine */")
    user.window.shader.session.apply()
    Path("a.frag").write_text(FLAT % "0, 1, 0")
    qtbot.waitUntil(lambda: "mine" not in code.toPlainText())
    user.press("Ctrl+Z")
    assert "mine" in code.toPlainText()
    assert worst(user.picture(), (255, 0, 0, 255)) == 0
