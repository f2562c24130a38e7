import shutil
from pathlib import Path

import numpy as np
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from studio.cli import check
from studio.document import assignments
from tests.stitching import HEADERS
from tests.support import worst
from tests.ui.test_shaders import open_tab, retype
from tests.ui.user import near

CASES = HEADERS / "cases"
GREEN = "[[ stitchable ]] half4 green(float2 p, half4 c) {\n    return half4(0, %s, 0, 1);\n}"


def test_metal_is_edited_as_metal_with_faults_in_their_own_file(user, qtbot):
    shutil.copytree(CASES / "linked", "linked")
    user.drop(user.window.preview.view, ["linked/Glow.metal"])
    user.press("Ctrl+U")
    panel, before = user.window.shader, user.picture()
    assert panel.code.toPlainText() == Path("linked/Glow.metal").read_text()
    line = panel.code.textCursor().block()
    colours = {
        line.text()[f.start :][: f.length]: f.format.foreground() for f in line.layout().formats()
    }
    assert colours["half4"] == colours["float2"] != colours["[[ stitchable ]]"]

    open_tab(user, "common/Shapes.h")
    retype(user, "float radius", "float reach")
    assert panel.status.text() == "common/Shapes.metal, line 7: Disc has no `radius`."
    assert panel.code.faulty_line == 0
    assert worst(user.picture(), before) == 0
    user.click(panel.to_line)
    assert "disc.radius" in panel.code.textCursor().block().text()
    assert near(user.look(panel.code), QColor("#5a2730"), 1).sum() > 1000

    retype(user, "- disc.radius", "- 2 * disc.reach")
    assert (panel.status.text(), user.project.drafts) == ("", {})
    assert user.picture()[..., :3].mean() < before[..., :3].mean() - 3
    user.click(panel.keep)
    assert "reach" in Path("linked/common/Shapes.h").read_text()
    assert "reach" in Path("linked/common/Shapes.metal").read_text()

    Path("linked/Settings.h").write_text("#define RADIUS -9")
    qtbot.waitUntil(lambda: "-9" in user.project.shaders["Glow.metal"].texts["Settings.h"])


def test_a_function_is_picked_and_made_a_transition_and_undo_takes_that_back(launch):
    user = launch(str(CASES / "effects.metal"))
    user.press("Ctrl+U")
    bar = user.window.shader.bar
    user.choose(bar.function, "iris()")
    assert "iris(" in user.window.shader.code.textCursor().block().text()
    user.type(user.row("amount").field.box, 0.4)
    user.editor.attempt("Move", lambda project: assignments.with_values(project, {"center": "0,0"}))
    as_filter = user.project
    user.choose(bar.use_as, "Transition on amount")
    (layer,) = user.project.layers
    assert layer.modifiers == ()
    assert layer.transition_in.values == {
        "center": (0, 0),
        "applies_to": "incoming",
        "amount_whole": 1,
        "amount_gone": 0,
    }
    assert list(user.project.shaders) == ["effects.metal"]
    user.menu("Edit", "Undo")
    assert user.project == as_filter
    assert bar.use_as.currentText() == "Filter"


def test_pasted_metal_with_a_fault_opens_to_be_mended(user, qtbot):
    QApplication.clipboard().setText(GREEN % "oops")
    user.press("Ctrl+V")
    panel = user.window.shader
    qtbot.waitUntil(lambda: panel.code.faulty_line == 2)
    retype(user, "oops", "1")
    frame = user.picture()
    assert np.all(frame[len(frame) // 2, frame.shape[1] // 2, :3] == (0, 255, 0))
    assert user.project.shaders["green.metal"].texts == {"green.metal": GREEN % "1"}


SPOT = """[[ stitchable ]] half4 spot(float2 p, half4 c, float2 size, float progress) {
    float shown = 1 - smoothstep(progress, progress + 0.1, distance(p / size, 0.5));
    return c * shown + half4(0.5, 0, 0, 0) * (%s);
}"""


def test_a_glow_that_floods_what_is_clear_is_shown_and_advised_of(user, monkeypatch):
    monkeypatch.setattr(check, "SIZES", ((64, 36),))

    def advice():
        return [one.kind for one in check.findings(user.project)]

    QApplication.clipboard().setText(SPOT % "1 - shown")
    user.press("Ctrl+V")
    user.editor.playback.stop_at(0.2)
    assert near(user.picture()[8, 8:16], QColor(128, 0, 0), 2).all()
    assert "colour where it is clear" in user.window.statusBar().currentMessage()
    assert advice() == ["light"]

    user.press("Ctrl+Z", "Ctrl+Z")
    QApplication.clipboard().setText(SPOT % "shown * (1 - shown)")
    user.press("Ctrl+V")
    assert (user.project.background, advice()) == ("#00000000", [])
