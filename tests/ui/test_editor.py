"""The shader editor, by mouse and keys."""

import os
import random
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QColor, QHelpEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QColorDialog, QToolTip

from studio.shaders.sources import texts_of
from studio.ui.actions import shader_source
from studio.ui.widgets import theme
from tests.support import encoded, positions, smoothstep, worst
from tests.ui.monkey import Coder
from tests.ui.test_shaders import on_pixel, open_tab, retype
from tests.ui.user import CTRL, near

DISC = """// kind = "generator"

// é😀 A disc.
vec4 generate(vec2 p) {
    float d = length(p) - 0.3;
    float mask = 1.0 - smoothstep(-0.1, 0.1, d);
    return vec4(vec3(1.0, 0.5, 0.0) * inside(d), 1.0);
}
"""
METAL = """[[ stitchable ]] half4 disc(float2 position, half4 color, float2 size) {
    float d = length(position - size / 2) / size.y - 0.3;
    return half4(half3(1.0, 0.5, 0.0) * (d < 0), 1);
}
"""


def editing(launch, text=DISC, name="a.glsl"):
    Path(name).write_text(text, "utf-8")
    user = launch(name)
    user.press("Ctrl+U")
    return user, user.window.shader


def on_text(code, words):
    """A point just inside the first of these words."""
    cursor = code.cursor_over(code.source.index(words) + 1)
    code.setTextCursor(cursor)
    return code.cursorRect(cursor).center()


def write(user, text):
    QTest.keyClicks(user.window.shader.code, text)
    user.settle()


def radius(user):
    """Of the disc in the preview, in frame heights."""
    picture = user.picture()
    return np.sqrt((picture[..., 0] > 187).sum() / np.pi) / len(picture)


def test_a_line_is_written_with_completion_and_signatures(launch):
    user, panel = editing(launch)
    code, cards = panel.code, panel.assistant
    user.click(code, on_text(code, "0.3;"))
    user.press("End", "Return")
    write(user, "d += 0.0 * gradientn")
    assert near(user.look(cards.completions), theme.CHOSEN, 0).sum() > 3000
    user.press("Tab")
    write(user, "(p.")
    assert [one.name for one in cards.completions.symbols][:3] == ["x", "y", "xy"]
    user.press("Down", "Down", "Return")
    write(user, ", ")
    assert ">int seed</b>" in cards.signature.text()
    assert near(user.look(cards.signature), theme.KEY, 30).any()
    write(user, "1) + TAU")
    user.press("Return")  # a whole name, so this is a new line
    write(user, "- TAU + 0.1;")
    assert [cards.signature.isVisible(), cards.completions.isVisible()] == [False, False]
    assert "    d += 0.0 * gradientNoise(p.xy, 1) + TAU\n    - TAU + 0.1;\n" in code.source
    panel.session.apply()
    assert '// uses = ["noise"]' in code.source
    assert radius(user) == pytest.approx(0.2, abs=0.005)


def test_help_on_hover_and_the_definition_in_the_library(launch, qtbot):
    user, panel = editing(launch)
    code, place = panel.code, on_text(panel.code, "inside")
    hover = QHelpEvent(QEvent.Type.ToolTip, place, code.viewport().mapToGlobal(place))
    QApplication.sendEvent(code.viewport(), hover)
    assert "a shape with an exact edge" in QToolTip.text()
    QToolTip.hideText()
    qtbot.waitUntil(lambda: not QToolTip.isVisible())

    user.click(code, place, CTRL)
    assert code.textCursor().block().text().startswith("float inside(float d)")
    assert panel.files.tabs.tabText(1) == "lib/shaping.glsl (read only)"
    write(user, "x")
    user.click(code, on_text(code, "TINY);"))
    user.press("F12")
    assert code.textCursor().block().text().startswith("const float TINY")
    user.press("Ctrl+[", "Ctrl+[")
    assert code.source == DISC
    assert "inside(d)" in code.textCursor().block().text()
    assert user.editor.history.count() == 0


def test_comments_brackets_indents_and_replacing(launch):
    user, panel = editing(launch)
    code = panel.code
    user.click(code, on_text(code, "(vec3"))
    marked = [mark.cursor.selectionStart() for mark in code.extraSelections()]
    assert list(map(code.offset_of, marked)) == [DISC.index("(vec3"), DISC.rindex(")")]
    user.press("Shift+Up", "Ctrl+/")
    assert code.source == DISC.replace("float mask", "// float mask").replace("ret", "// ret")
    user.press("Ctrl+/")
    assert code.source == DISC

    user.press("Ctrl+End")
    for line in ("void f() {", "int a;", "}"):
        write(user, line)
        user.press("Return")
    assert code.source == DISC + "void f() {\n    int a;\n}\n"

    user.press("Ctrl+R")
    QTest.keyClicks(panel.finder.words, "d")
    user.press("Tab")
    assert panel.finder.replacement.hasFocus()
    user.click(panel.finder.whole_words)
    assert panel.finder.count.text().endswith("of 3")
    QTest.keyClicks(panel.finder.replacement, "far")
    user.click(panel.finder.all)
    assert (code.source.count("far"), code.source.count("inside(far)")) == (3, 1)
    code.setFocus()
    user.press("Ctrl+Z")
    assert "far" not in code.source


@pytest.mark.parametrize(
    ("text", "name"), [(DISC, "a.glsl"), (METAL, "a.metal")], ids=["gl", "mtl"]
)
def test_a_number_is_dragged_live_and_made_a_parameter(launch, qtbot, text, name):
    user, panel = editing(launch, text, name)
    code, place = panel.code, on_text(panel.code, "0.3")
    with user.dragging(code, place, place + QPoint(-5, 0), place + QPoint(10, 0), held=CTRL):
        qtbot.waitUntil(lambda: not panel.session.pause.isActive())
        assert radius(user) == pytest.approx(0.4, abs=0.005)
        assert user.editor.history.count() == 0
    assert (code.source, user.editor.history.count()) == (text.replace("0.3", "0.4"), 1)
    user.press("Ctrl+Z")
    assert code.source == text

    user.click(code, place)
    user.drag(panel.values.ruler, (70, 10), (58, 10))
    user.press("Alt+Up", "Alt+Up")
    assert code.source == text.replace("0.3", "0.2")
    user.click(panel.values.promote)
    assert radius(user) == pytest.approx(0.2, abs=0.005)
    user.type(user.row("value").field.box, 0.35)
    assert radius(user) == pytest.approx(0.35, abs=0.005)


def test_a_colour_is_picked_live_and_cancel_takes_it_back(launch, qtbot):
    def middle():
        qtbot.waitUntil(lambda: not panel.session.pause.isActive())
        picture = user.picture()
        return picture[len(picture) // 2, picture.shape[1] // 2, :3]

    user, panel = editing(launch)
    for key, wanted in (
        (Qt.Key.Key_Escape, encoded(np.array([1, 0.5, 0]))),
        (Qt.Key.Key_Return, (3, 120, 200)),
    ):
        user.activate()
        user.click(panel.code, on_text(panel.code, "vec3"))
        user.click(panel.values.swatch)
        dialog = QApplication.activeModalWidget()
        assert isinstance(dialog, QColorDialog)
        view = user.window.preview.view
        assert not dialog.geometry().contains(view.mapToGlobal(view.rect().center()))
        dialog.setCurrentColor(QColor(9, 9, 9))
        dialog.setCurrentColor(QColor(3, 120, 200))
        assert worst(middle(), (3, 120, 200)) == 0
        QTest.keyClick(dialog, key)
        assert worst(middle(), wanted) < 1
    assert user.editor.history.count() == 1


def test_a_watched_variable_shows_in_the_preview_the_loupe_and_the_probe(launch, qtbot):
    user, panel = editing(launch)
    plain, overlay = user.picture(), user.window.preview.overlay
    user.click(panel.code, on_text(panel.code, "mask"))
    user.click(panel.values.watch)
    picture = user.picture()
    x, y = positions(picture.shape[1::-1])
    assert worst(picture[..., 1], 255 - 255 * smoothstep(0.2, 0.4, np.hypot(x, y))) < 5
    qtbot.waitUntil(lambda: "“mask”, which runs from 0 to 1" in panel.watching.text.text())

    user.press("Esc", "P")
    user.picture()
    user.drag(overlay, on_pixel(user, 240, 135), on_pixel(user, 400, 135))
    probe = user.window.curves.probe
    # A smoothstep passes 10% at 0.1958 of its width.
    assert float(probe.status.text().split()[3]) == pytest.approx(54 * 0.6084, abs=0.3)

    user.press("Z", "Ctrl+U")
    user.click(panel.code, on_text(panel.code, " d = l"))
    user.press("F9")
    retype(user, "- 0.3", "- 0.5")
    user.picture()
    user.hover(overlay, on_pixel(user, 300, 100))
    user.look(user.window.preview)
    _, across, _, down, value = overlay.instruments.reading.replace("−", "-").split()
    distance = np.hypot(int(across) - 239.5, int(down) - 134.5) / 270 - 0.5
    assert float(value) == pytest.approx(distance, abs=1e-3)

    user.menu("Edit", "Undo")
    user.click(panel.watching.stop)
    user.press("Z")
    assert radius(user) == pytest.approx(0.3, abs=0.005)
    assert (plain[..., 2].max(), user.picture()[..., 2].max()) == (0, 0)


def test_shadertoy_tabs_channels_faults_and_passes(launch):
    image = "void mainImage(out vec4 o, vec2 u) { o = texture(iChannel1, vec2(1.25, 0.5)).grba; }"
    user, panel = editing(launch, "void mainImage(out vec4 o, vec2 u) { o = vec4(1); }")
    user.pick(panel.files.add.menu(), "Add Common")
    write(user, "float share() { return 0.5; }")
    user.pick(panel.files.add.menu(), "Add Buffer B")
    retype(user, "0.0, 1.0", "share(), 1.0")
    open_tab(user, "Image")
    channel = panel.channels.buttons[1].menu()
    user.pick(channel, "Buffer B")
    retype(user, panel.code.source, image)
    assert worst(user.picture()[..., :3], (128, 255, 128)) <= 1
    user.pick(channel, "Wrap: repeat")
    assert worst(user.picture()[..., :3], (128, 64, 128)) <= 1

    user.pick(panel.files.passes.menu(), "Buffer B")
    ramps = user.picture()
    assert worst(ramps[[0, -1], [0, -1], :3], [(0, 255, 128), (255, 0, 128)]) <= 2
    user.pick(panel.files.passes.menu(), "The result")

    open_tab(user, "Common")
    retype(user, "{ return 0.5", "{\nreturn oops")
    open_tab(user, "Image")
    assert panel.code.faulty_line == 0
    user.click(panel.to_line)
    assert (panel.session.file, panel.code.faulty_line) == ("Common", 2)
    assert near(user.look(panel.files.tabs), theme.PLAYHEAD, 5).any()
    retype(user, "oops", "0.5")
    user.pick(panel.files.add.menu(), "Remove Buffer B")
    assert (panel.files.tabs.count(), user.picture()[..., :3].max()) == (2, 0)


def test_a_brace_that_is_left_open_is_marked_on_its_own_line(launch):
    user, panel = editing(launch)
    retype(user, "0.3;", "0.3; if (d > 0.0) {")
    assert panel.status.text() == "a.glsl, line 5: this `{` is never closed."
    assert panel.code.faulty_line == 5


def test_an_isf_file_gains_a_vertex_shader(launch):
    user, panel = editing(
        launch, '/*{"ISFVSN": "2"}*/\nvoid main() { gl_FragColor = vec4(1); }', "a.fs"
    )
    assert panel.code.textCursor().block().text().startswith("void")  # past the header
    user.pick(panel.files.add.menu(), "Add a vertex shader")
    retype(user, "Init();", "Init(); gl_Position.x -= 1.0;")
    assert (panel.session.file, panel.status.text()) == ("a.vs", "")
    assert (user.picture()[..., 0] > 200).mean() == pytest.approx(0.5, abs=0.01)


@pytest.mark.parametrize("seed", range(int(os.environ.get("STRESS_SEEDS", "1"))))
def test_random_editing_raises_nothing_and_the_project_has_what_is_typed(user, seed):
    starts = [("Learn", "Challenges", "2."), ("Shader", "New effect", "Shadertoy")]
    user.menu(*[*starts, ("Shader", "New effect", "Metal"), ("Shader", "Edit")][seed % 4])
    Coder(user, random.Random(seed)).run(int(os.environ.get("STRESS_ACTIONS", "250")) // 10)
    session = user.window.shader.session
    session.apply()
    if session.effect and not session.is_in_library:
        kept = texts_of(shader_source.latest_source(user.project, session.effect.id))
        assert kept[session.file] == session.code.source
    assert (session.is_dragging, user.project) == (False, user.editor.committed)


def test_a_value_that_must_be_constant_is_refused_and_the_code_stays(launch):
    text = DISC.replace("    float d =", "    float list[3];\n    float d =")
    user, panel = editing(launch, text)
    user.click(panel.code, on_text(panel.code, "3];"))
    user.press("Ctrl+P")
    assert "cannot be a parameter" in user.window.statusBar().currentMessage()
    assert (panel.code.source, user.editor.history.count()) == (text, 0)


def test_the_source_stays_while_the_canvas_or_the_transform_is_open(launch):
    user, panel = editing(launch)
    for index in (-1, -2):
        user.click(user.window.parameters.headers[index])
        assert (panel.code.source, panel.code.isReadOnly()) == (DISC, False)
    user.menu("Layer", "Delete layer")
    assert panel.code.source == ""
