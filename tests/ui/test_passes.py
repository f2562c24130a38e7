"""ISF, Shadertoy's buffers and feedback in the window."""

import shutil
from pathlib import Path

import numpy as np
from PySide6.QtWidgets import QApplication

from studio import api
from studio.render.gl import memory
from studio.render.plan.watch import Watch
from studio.shaders.dialects.shadertoy import tabs
from tests.support import worst

FILES = Path(__file__).parent.parent / "data/isf"
# The buffer's top half counts the frames in 255ths.
COUNTER = """/*{"PASSES": [{"TARGET": "count", "PERSISTENT": true}, {}]}*/
void main() {
    vec4 last = IMG_NORM_PIXEL(count, vec2(0.5, 0.9));
    float top = step(0.5, isf_FragNormCoord.y);
    gl_FragColor = PASSINDEX == 0 ? vec4(top * (last.r + 1.0 / 255.0), 0, 0, 1) : last.gbra;
}"""


def test_a_dropped_folder_is_listed_by_category_and_its_inputs_are_controls(user):
    user.drop(user.window.preview, [shutil.copytree(FILES, "Mine")])
    headings = [tile.title for tile in user.window.library.grid.tiles if not tile.entry]
    assert headings[-4:] == ["Mine: Blur", "Mine: Geometry", "Mine: Patterns", "Mine: Wipe"]
    user.click(user.window.library.grid, user.tile("Every Input"))
    user.editor.playback.pause()
    user.choose(user.row("mode").field.box, "2×2")
    assert user.picture()[-2, -2, 1] == 0
    user.choose(user.row("mode").field.box, "RGB")
    assert user.picture()[-2, -2, 1] == 128


def test_the_window_answers_while_feedback_catches_up_and_ends_on_the_exports_frame(
    user, monkeypatch
):
    monkeypatch.setattr(memory, "PATIENCE", 0)
    QApplication.clipboard().setText(COUNTER)
    user.press("Ctrl+V")
    playback = user.editor.playback
    playback.pause()
    playback.seek(0)
    assert user.picture()[9, 9, 2] == 1

    user.window.preview._reading.setInterval(0)  # or a quick machine would catch up unseen
    said, timing = set(), user.window.preview.timing
    user.editor.inspection.measured.connect(lambda: said.add(timing.text()))
    playback.seek(user.project.frame_time(70))
    user.qtbot.waitUntil(lambda: any("Catching up" in text for text in said))
    assert worst(user.picture()[..., 2], 71) == 0
    assert api.render(user.project, user.editor.time)[9, 9, 2] == 71
    user.qtbot.waitUntil(lambda: "ms" in timing.text())

    user.editor.inspection.start_watching(Watch(user.owner.id, "Pass 0: count"))
    red = user.picture()[..., 0]
    assert (red[5].min() > 60, red[-5].max()) == (True, 0)


def test_a_file_that_gains_tabs_is_not_written_over_with_json(user):
    Path("a.glsl").write_text(code := "void mainImage(out vec4 o, vec2 p) { o.g = 1.; }", "utf-8")
    user.drop(user.window.preview, ["a.glsl"])
    user.press("Ctrl+U")
    user.window.shader.session.change(lambda text: tabs.with_tab(text, "Buffer A"))
    user.click(user.window.shader.keep)
    assert Path("a.glsl").read_text("utf-8") == code
    saved = api.render(api.load("a", size=(8, 8)), 0)
    assert np.all(saved == (0, 255, 0, 255))
