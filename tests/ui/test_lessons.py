"""Courses in the window, by mouse and keys."""

from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from studio.document.edits import applying
from studio.document.presets import as_preset
from studio.lessons.course import Exercise
from studio.library import bundled
from studio.ui.dialogs.start_dialog import StartDialog
from tests.ui.user import near


def write_line(user, text):
    """Over the rest of the line that the caret was put on."""
    user.press("Shift+End")
    QTest.keyClicks(user.window.shader.code, text)


def test_a_beginner_works_through_a_step(user):
    user.window.show_start()
    user.click(user.window.findChild(StartDialog).learn)
    panel, code = user.window.lessons.panel, user.window.shader.code
    assert near(user.look(panel.target), QColor("white"), 0).mean() > 0.15
    write_line(user, "float mask = step(0.0, d)")
    user.press("Ctrl+Return")
    assert "has an error" in panel.verdict.text()
    QTest.keyClicks(code, ";")
    user.click(panel.checker)
    assert "negative" in panel.verdict.text()
    assert near(user.look(panel.target), QColor(255, 148, 60), 0).mean() > 0.3

    user.click(panel.hint)
    assert panel.hints.text().count("Hint.") == 1
    user.press("Home")
    write_line(user, "float mask = step(d, 0.0); // mine")
    user.press("Ctrl+Return")
    assert "Right." in panel.verdict.text()
    user.click(panel.next)
    assert (panel.title.text(), panel.verdict.isVisible()) == ("A smooth edge", False)
    assert "\n    float mask = step(d, 0.0); // mine\n" in code.source
    assert code.hasFocus()
    assert code.source[code.caret :].startswith("float mask")  # the line is marked in any words

    for _ in range(3):
        user.click(panel.hint)
    user.click(panel.use)
    assert (code.source, "Right." in panel.verdict.text()) == (panel.exercise.solution, True)
    user.click(panel.back)
    assert "// mine" in code.source
    user.menu("Edit", "Undo")
    assert panel.exercise.number == 2


def test_a_challenge_keeps_an_answer_in_each_language_and_no_work_is_discarded(user):
    assert not any(entry.menu().isEmpty() for entry in user.window.menuBar().actions())
    user.type(user.row("softness").field.box, 0.2)
    design = user.project
    with user.answering("Cancel"):
        user.menu("Learn", "Challenges", "2.")
    assert (user.project, user.window.lessons.panel) == (design, None)
    with user.answering("Don't save"):
        user.menu("Learn", "Challenges", "2.")
    panel, code = user.window.lessons.panel, user.window.shader.code

    write_line(user, "float gap = unfinished")
    user.click(panel.languages, panel.languages.tabRect(1).center())
    assert code.source == Exercise("glowing-edge", 1, "metal").start
    write_line(user, "float gap = fabs(d);")
    user.press("Ctrl+Return")
    assert "Right." in panel.verdict.text()

    user.menu("Learn", "Lessons", "6.")  # with no question, since nothing is left behind
    user.menu("Learn", "Challenges", "2.")
    assert "unfinished" in code.source
    panel.parent().close()
    user.menu("Learn", "Challenges", "2.")
    assert panel.isVisible()
    user.editor.attempt(
        "Add", lambda project: applying.apply(project, as_preset(bundled("band")))[0]
    )
    user.click(panel.languages, panel.languages.tabRect(1).center())
    assert (len(user.project.layers), panel.languages.currentIndex()) == (2, 0)
    with user.answering("Don't save"):
        user.press("Ctrl+N")
    assert not panel.isVisible()
