"""Exporting code from the window."""

import threading
from pathlib import Path

from PySide6.QtWidgets import QApplication, QFileDialog

from studio import api
from studio.document.edits import Address
from studio.document.layer import Generator, Group, Layer, Transition
from studio.document.project import Project
from studio.ui.dialogs import code_dialog
from studio.ui.dialogs.code_dialog import CodeDialog


def opened(user, target=None):
    user.menu("File", "Export as code")
    (dialog,) = [one for one in user.window.findChildren(CodeDialog) if one.isVisible()]
    if target:
        show(user, dialog, target)
    written(user, dialog)
    return dialog


def written(user, dialog):
    user.qtbot.waitUntil(lambda: not dialog.is_writing)
    return dialog.code.toPlainText()


def show(user, dialog, target):
    titles = list(map(dialog.targets.tabText, range(dialog.targets.count())))
    user.click(dialog.targets, dialog.targets.tabRect(titles.index(target)).center())


def test_the_export_button_leads_to_code_and_the_keys_come_back_to_the_window(user, qtbot):
    user.press("Ctrl+U", "Esc", "Ctrl+E")
    export = user.window.export_dialog
    qtbot.waitUntil(export.isActiveWindow)
    user.click(export.as_code)
    dialog = user.window.findChild(CodeDialog)
    assert (dialog.isVisible(), export.isVisible()) == (True, False)
    dialog.close()
    user.activate()
    qtbot.waitUntil(lambda: QApplication.focusWidget() is user.window.preview)


def test_copy_gives_the_whole_file_with_the_latest_edit(user):
    dialog = opened(user, "Web")
    assert "softness: 0.1," in dialog.code.toPlainText()
    editor = user.editor
    editor.commit("Set", editor.with_value(Address(editor.selected, "softness"), 0.42))
    user.click(dialog.copy)
    api.code(user.project, "web", "page.html")
    assert QApplication.clipboard().text() == Path("page.html").read_text()
    assert "softness: 0.42," in dialog.code.toPlainText()
    assert max(map(len, dialog.code.toPlainText().split("\n"))) < 200  # pictures are cut short
    user.will_name("saved")
    user.click(dialog.save)
    assert Path("saved.html").read_text() == Path("page.html").read_text()
    dialog.close()
    dialog = opened(user)
    assert dialog.files.currentText().endswith(".html")
    dialog.close()


def test_saving_a_folder_asks_before_it_replaces(user, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    dialog, metal = opened(user, "SwiftUI"), Path("CircularRevealEffect.metal")
    user.choose(dialog.files, metal.name)
    assert "[[ stitchable ]]" in dialog.code.toPlainText()
    metal.write_text("mine")
    with user.answering("Cancel"):
        user.click(dialog.save)
    assert metal.read_text() == "mine"
    with user.answering("Replace"):
        user.click(dialog.save)
    assert metal.read_text() == dialog.code.toPlainText()
    assert metal.with_suffix(".swift").exists()
    user.type(dialog.name, "big door")
    user.click(dialog.save)
    assert "half4 bigDoorShader(" in Path("BigDoorEffect.metal").read_text()
    dialog.close()


def test_android_is_saved_as_a_folder(user, monkeypatch, tmp_path):
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(tmp_path))
    dialog = opened(user, "Android")
    assert "fun Modifier.circularRevealEffect(" in dialog.code.toPlainText()
    user.choose(dialog.files, "CircularReveal.agsl")
    user.click(dialog.save)
    assert Path("CircularReveal.agsl").read_text() == dialog.code.toPlainText()
    assert Path("CircularReveal.kt").exists()
    dialog.close()


def test_a_module_is_saved_with_its_types_and_asks_before_it_replaces_them(user):
    dialog, types = opened(user, "Web module"), Path("reveal.d.ts")
    types.write_text("mine")
    user.will_name("reveal.js")
    with user.answering("Replace"):
        user.click(dialog.save)
    assert Path("reveal.js").read_text() == dialog.code.toPlainText()
    user.choose(dialog.files, "CircularReveal.d.ts")
    assert types.read_text() == dialog.code.toPlainText()
    dialog.close()


def test_a_refusal_is_explained_and_another_part_can_be_chosen(launch):
    layer = Layer(
        name="<b>Bars",
        duration=2.0,
        content=Generator("stripes"),
        transition_in=Transition("clock-wipe"),
    )
    user = launch(Project(size=(320, 180), layers=(layer,)))
    dialog = opened(user, "gl-transition")
    assert dialog.status.text().startswith("<b>Bars is a generator")
    assert not dialog.copy.isEnabled()
    user.choose(dialog.parts, "Clock (in)")
    assert "vec4 transition(vec2 uv)" in written(user, dialog)
    assert dialog.copy.isEnabled()
    user.editor.commit("Delete", Project())
    user.editor.select(None)
    user.qtbot.waitUntil(lambda: not dialog.copy.isEnabled())
    assert dialog.status.text().startswith("Select a layer")
    assert dialog.code.toPlainText() == ""
    dialog.close()


def test_a_melting_group_is_written_whether_one_of_its_shapes_is_selected_or_nothing(launch):
    drop = Layer(name="Drop", duration=2.0, content=Generator("antialiased-circle"))
    placed = {"position": (0.4, 0.5), "anchor": (0.4, 0.5)}
    melted = Group({"melt": 0.1}, layers=(drop,))
    group = Layer(name="Loader", duration=2.0, content=melted, values=placed)
    user = launch(Project(size=(96, 54), layers=(group,)))
    user.editor.select(None)
    dialog = opened(user, "Web module")
    assert "class LoaderEffect" in written(user, dialog)
    user.editor.select(drop.id)
    assert "class LoaderEffect" in written(user, dialog)
    assert "Left out" not in dialog.status.text()
    dialog.close()


def test_the_window_answers_while_code_is_written_and_the_last_choice_wins(user, monkeypatch):
    let_go, bundle_for = threading.Event(), code_dialog.bundle_for
    monkeypatch.setattr(code_dialog, "bundle_for", lambda *a: let_go.wait() and bundle_for(*a))
    try:
        user.menu("File", "Export as code")
        dialog = user.window.findChild(CodeDialog)
        show(user, dialog, "Shadertoy")
        assert (dialog.status.text(), dialog.code.toPlainText()) == ("Writing the code…", "")
    finally:
        let_go.set()
    assert "void mainImage(" in written(user, dialog)
    dialog.close()
