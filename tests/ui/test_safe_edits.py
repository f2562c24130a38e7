"""Clicks, keys and saves that must not cost work, and files that change under the window."""

import os
import shutil
import threading
from pathlib import Path

import pytest
import shiboken6
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from studio import api
from studio.document import edits, presets
from studio.document.edits.applying import picture_layer
from studio.document.project import Project
from studio.foundation.paths import data_folder
from studio.media import opening
from studio.shaders.source_files import read_source, write_source
from studio.ui.panels.preview import frame_source
from studio.ui.shell import recovery
from tests.media.test_clips import counter, number_shown
from tests.media.test_drawings import drawing, image
from tests.support import SMALL, flat_picture, make_clip, worst

RED, BLUE = (255, 0, 0), (0, 0, 255)


@pytest.fixture
def saved(launch):
    api.save(api.load("smooth-mask", size=SMALL), "a.smooth")
    user = launch(api.load("a.smooth"), Path("a.smooth").absolute())
    user.type(user.row("softness").field.box, 0.11)
    return user


def softness_in(name):
    return api.load(name).layers[1].transition_in.values.get("softness")


def saved_elsewhere():
    api.save(api.load("a.smooth", values={"softness": 0.99}), "a.smooth")


@pytest.mark.parametrize(
    ("answer", "files"),
    [
        ("Keep both", {"a.smooth": 0.99, "a 2.smooth": 0.11}),
        ("Replace", {"a.smooth": 0.11}),
        ("Cancel", {"a.smooth": 0.99}),
    ],
)
def test_saving_over_a_newer_file_asks(saved, answer, files):
    saved_elsewhere()
    with saved.answering(answer):
        saved.press("Ctrl+S")
    assert {name: softness_in(name) for name in os.listdir()} == files


def test_a_file_that_was_only_touched_is_saved_with_no_question(saved):
    os.utime("a.smooth", (1, 1))
    saved.press("Ctrl+S")
    assert softness_in("a.smooth") == 0.11


def test_saving_recovered_work_over_a_newer_file_asks(saved, launch):
    autosave = saved.window.documents.autosave
    autosave.save()
    autosave._timer.stop()
    autosave._lock.unlock()  # as when its window dies
    saved_elsewhere()
    user = launch()
    with user.answering("Recover"):
        user.window.documents.offer_recovery()
    with user.answering("Keep both"):
        user.press("Ctrl+S")
    assert (softness_in("a.smooth"), softness_in("a 2.smooth")) == (0.99, 0.11)
    assert recovery.orphans() == []


def test_a_read_only_project_offers_another_name(saved):
    Path("a.smooth").chmod(0o444)
    saved.will_name("b.smooth")
    with saved.answering("Save as…") as asked:
        saved.press("Ctrl+S")
    assert "read-only" in asked[0]
    assert (softness_in("a.smooth"), softness_in("b.smooth")) == (None, 0.11)


@pytest.mark.parametrize("edit", ["code", "trim", "name", "range"])
def test_a_click_in_the_library_never_discards_an_edit(user, edit):
    if edit == "code":
        user.menu("Shader", "New effect", "Wipe")
        QTest.keyClicks(user.window.shader.code, "// mine ")
        user.window.shader.session.apply()
        user.window.search_library()
    elif edit == "trim":
        user.drop(user.window.preview.view, [make_clip("a.mp4", counter(30))])
        user.editor.select(user.editor.layer.content.id)
        user.type(user.row("clip_start").field.box, "1s")
    elif edit == "name":
        with user.answering("Mine"):
            user.press("F2")
    else:
        user.seek(1)
        user.press("I")
    work = user.project
    user.click(user.window.library.grid, user.tile("Smooth mask"))
    assert user.project == work


def test_effects_can_still_be_tried_on_a_dropped_clip(launch):
    user = launch("blur")
    user.drop(user.window.preview.view, [make_clip("a.mp4", counter(30))])
    user.click(user.window.library.grid, user.tile("Edge detection"))
    assert (user.owner.effect, user.project.duration) == ("edge-detection", 3)


def paste_a_picture(user):
    picture = QImage(30, 20, QImage.Format.Format_RGB32)
    picture.fill(QColor(*RED))
    QApplication.clipboard().setImage(picture)
    user.press("Ctrl+V")


def test_a_pasted_picture_travels_with_the_project(launch):
    user = launch(Project(size=SMALL))
    paste_a_picture(user)
    user.will_name("here/a.smooth")
    user.press("Ctrl+S")
    shutil.rmtree(data_folder() / "pasted")
    api.save(api.load("here/a.smooth"), "there/b.smooth")
    shutil.rmtree("here")
    os.rename("there", "moved")
    assert worst(api.render(api.load("moved/b.smooth"))[..., :3], RED) == 0


def test_a_presets_picture_lives_with_it_and_with_the_project_that_uses_it(launch):
    values = {"map": flat_picture("map.png", RED)}
    user = launch(api.load("contour-dissolve", size=SMALL, values=values))
    frame = api.render(user.project)
    with user.answering("Mine"):
        user.menu("Layer", "Save effect as preset")
    os.remove("map.png")
    user.editor.history.setClean()
    user.editor.open(Project(size=SMALL))
    user.click(user.window.library.grid, user.tile("Mine"))
    api.save(user.project, "out/a.smooth")
    # Its files and not its folders, which Windows keeps for as long as the window watches them.
    folder = presets.preset_path(presets.user_presets([])[0]).parent
    for file in filter(Path.is_file, list(folder.rglob("*"))):
        file.unlink()
    assert worst(api.render(api.load("out/a.smooth")), frame) == 0


def test_collect_files_is_in_the_menu(launch, monkeypatch):
    user = launch(api.load("blur", input=flat_picture("a.png", RED)))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: os.path.abspath("out"))
    user.menu("File", "Collect files")
    assert api.load("out/out.smooth").files() == {Path("out/media/a.png").absolute()}


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\r"])
@pytest.mark.parametrize("start", [b"// caf\xe9 \xa9", "\ufeff// café".encode()])
def test_saving_a_shader_changes_only_what_was_edited(ending, start):
    lines = [start, b"float a = 1.0; // \xb0", b"", b"float b;\t", b"// end"]
    path = Path("a.glsl")
    path.write_bytes(ending.join(lines))
    write_source(path, read_source(path).replace("1.0", "2.0").replace("// end", "int c;\n// end"))
    lines[1] = lines[1].replace(b"1.0", b"2.0")
    assert path.read_bytes() == ending.join([*lines[:4], b"int c;", lines[4]])


def test_tab_indents_selected_lines_and_shift_tab_takes_that_back(user):
    user.press("Ctrl+U")
    code = user.window.shader.code
    before = code.toPlainText()
    code.selectAll()
    QTest.keyClick(code, Qt.Key.Key_Tab)
    assert code.toPlainText().split("\n") == [a and f"    {a}" for a in before.split("\n")]
    QTest.keyClick(code, Qt.Key.Key_Backtab)
    assert code.toPlainText() == before


@pytest.mark.parametrize("where", ["name", "bar", "key"])
def test_delete_takes_the_layer_that_was_clicked_and_no_other(launch, where):
    project = api.load("blur", size=SMALL, values={"radius": 0.1})
    other = picture_layer(Path(flat_picture("a.png", RED)), 2.0)
    user = launch(edits.add_layer(project, other, 0))
    user.editor.select_layer(other)
    if where == "key":
        user.press("PgUp")
    else:
        user.click(user.tracks, (60, user.at(0, 1)[1]) if where == "name" else user.at(0, 1))
    user.press("Del", "Del")
    assert user.project.layers == (other,)


def test_copy_takes_what_is_selected_now(launch):
    user = launch("blur")
    user.press("Ctrl+A", "Ctrl+C")
    user.click(user.tracks, (60, user.at(0, 1)[1]))
    (original,) = user.project.layers
    user.press("Ctrl+C", "Ctrl+V")
    assert user.project.layers[0] == original
    assert user.editor.layer is user.project.layers[1]
    user.click(user.window.parameters.headers[0])
    user.click(user.window.parameters.headers[1])
    user.press("Ctrl+C", "Ctrl+V")
    assert [use.effect for use in user.project.layers[1].modifiers] == ["blur", "blur"]


def test_namesakes_are_relinked_each_to_its_own_and_the_list_holds_still(launch):
    for day, colour in (("day1", RED), ("day2", BLUE)):
        Path("new", day).mkdir(parents=True)
        flat_picture(f"new/{day}/IMG_1.png", colour)
    layers = (picture_layer(Path(f"old/day{n + 1}/IMG_1.png"), 1.0, float(n)) for n in (0, 1))
    user = launch(Project(size=SMALL, layers=tuple(layers)))
    banner, lists = user.window.preview.banner, set()
    for time in (0.5, 1.5):
        user.seek(time)
        user.picture()
        user.settle()
        lists.add(banner.text.text())
    assert [text.count("IMG_1.png is missing") for text in lists] == [2]
    user.will_name("new/day1/IMG_1.png")
    user.click(banner.relink)
    assert worst(user.picture()[..., :3], BLUE) == 0


@pytest.mark.parametrize(
    ("name", "text", "value", "said"),
    [
        ("opacity", "50", 0.5, ""),
        ("opacity", "25%", 0.25, ""),
        ("opacity", "0,5", 0.5, ""),
        ("opacity", "-3", 0, "so it is 0"),
        ("rotation", "0.5turn", 180, ""),
        ("rotation", "left", 0, "not a number"),
        ("motion_blur", "900", 720, "so it is 720"),
    ],
)
def test_a_typed_value_is_taken_as_meant_or_visibly_limited(user, name, text, value, said):
    user.editor.select(user.editor.layer.id)
    user.type(user.row(name).field.box, text)
    assert user.project.values_at(user.owner, 0)[name] == value
    assert said in user.window.statusBar().currentMessage()


def test_a_long_clip_does_not_lengthen_an_edit(launch):
    title = replace(picture_layer(Path(flat_picture("a.png", RED)), 1.5), name="Edit")
    user = launch(Project(size=SMALL, duration=1.5, layers=(title,)))
    user.drop(user.window.preview.view, [make_clip("a.mp4", counter(20))])
    assert user.project.duration == user.project.layers[1].end == 1.5


@pytest.mark.parametrize("name", ["0.png", "%d.png"])
def test_a_file_that_changes_is_drawn_afresh_at_rest_and_in_a_loop(launch, name, monkeypatch):
    monkeypatch.setattr(frame_source, "WORTH_KEEPING", -1)
    flat_picture("0.png", RED)
    flat_picture("9.png", RED)
    user = launch(api.load("blur", input=name, duration=2, fps=1))
    view, painted = user.window.preview.view, []
    user.picture()
    view.frames.drawn.connect(lambda: painted.append(1))
    flat_picture("0.png", BLUE)
    user.qtbot.waitUntil(lambda: bool(painted))
    assert worst(user.picture()[..., :3], BLUE) <= 1
    user.press("Space")
    view.frames._shown = None
    user.qtbot.waitUntil(lambda: bool(view.grabFramebuffer()) and view.frames.loop.weight > 0)
    flat_picture("0.png", RED)
    assert worst(user.picture()[..., :3], RED) <= 1


def test_an_svgs_outside_picture_is_drawn_once_it_is_allowed(launch):
    flat_picture("outside.png", RED)
    user = launch(Project(size=(40, 20)))
    user.drop(user.window.preview.view, [drawing(image("../outside.png"), "art/a.svg")])
    banner = user.window.preview.banner
    user.qtbot.waitUntil(banner.allow.isVisible)
    assert "outside.png" in banner.text.text()
    assert user.picture()[..., 0].max() < 128
    with user.answering("Allow"):
        user.click(banner.allow)
    user.qtbot.waitUntil(lambda: not banner.isVisible())
    assert worst(user.picture()[..., :3], RED) == 0


def test_the_window_stays_live_while_a_file_is_opened(launch, monkeypatch):
    user, release, open_file = launch(Project(size=SMALL)), threading.Event(), opening._open_file

    def slowly(*arguments):
        assert release.wait(120)
        return open_file(*arguments)

    monkeypatch.setattr(opening, "_open_file", slowly)
    QTimer.singleShot(100, release.set)  # only a running event loop can do this
    user.drop(user.window.preview.view, [make_clip("a.mp4", counter(5))])
    release.clear()
    layer = replace(
        picture_layer(make_clip("b.mp4", counter(9)[7:]), 2.0), values={"scale": (2.0, 2.0)}
    )
    user.editor.open(Project(size=SMALL, layers=(layer,)))
    user.hover(user.window.preview.overlay, None)
    user.window.preview.view.grabFramebuffer()
    release.set()
    assert number_shown(user.picture()) == 7


def test_the_editor_goes_with_its_window_so_no_late_signal_reaches_a_panel(qapp):
    from studio.ui.shell.window import Window

    window = Window(Project())
    editor = window.editor
    window.close()
    window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert not shiboken6.isValid(editor.inspection)
