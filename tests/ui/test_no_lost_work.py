import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QTimer
from PySide6.QtWidgets import QApplication

from studio import api, library
from studio.animation.easing import NAMED
from studio.document import edits, presets, storage
from studio.document.edits import Address, keyframes, timing
from studio.document.edits.applying import picture_layer
from studio.document.project import Project
from studio.foundation.paths import SAMPLES
from studio.ui.actions import clipboard, effect_commands, layer_commands, marking, media_import
from studio.ui.shell import crashes, drops, recovery
from tests.effects.test_every_effect import others
from tests.support import THOROUGH, flat_picture, worst

KILLED = """
import os
from PySide6.QtCore import QTimer
from studio import api
from studio.document import assignments
from studio.foundation import paths
from studio.ui.shell import application
from studio.ui.shell import window
app = application.start_application()
main = window.Window(api.load("a.smooth"), paths.Path("a.smooth").absolute())
main.editor.commit("Edit", assignments.with_values(main.editor.project, {"softness": 0.77}))
def die():
    if list(paths.data_folder().glob("recovery/*.smooth")):
        os._exit(9)
timer = QTimer(interval=20, timeout=die)
timer.start()
app.exec()
"""


def test_work_is_offered_back_after_a_kill_until_it_is_taken(launch):
    api.save(api.load("smooth-mask", size=(160, 90)), "a.smooth")
    assert subprocess.run([sys.executable, "-c", KILLED], timeout=120, check=False).returncode == 9
    user = launch()
    with user.answering("Ask next time"):
        user.window.documents.offer_recovery()
    with user.answering("Recover") as asked:
        user.window.documents.offer_recovery()
    assert "a.smooth" in asked[0]
    assert user.owner.values == {"softness": 0.77}
    assert user.window.isWindowModified()
    assert recovery.orphans() == []  # the copy now belongs to a window that is running
    user.press("Ctrl+S")
    assert api.load("a.smooth") == user.project


def test_an_unexpected_exception_saves_a_copy_and_points_at_the_log(user, monkeypatch):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crashes.watch(user.window)
    user.type(user.row("glow").field.box, 0.2)
    with user.answering("OK") as asked:
        QTimer.singleShot(0, lambda: 1 / 0)
        user.qtbot.waitUntil(lambda: bool(asked))
    assert str(crashes.log_path()) in asked[0]
    assert "ZeroDivisionError" in crashes.log_path().read_text()
    (copy,) = crashes.log_path().parent.glob("recovery/*.smooth")
    assert api.load(copy) == user.project


def test_closing_unsaved_work_asks_first(user):
    user.type(user.row("glow").field.box, 0.2)
    with user.answering("Cancel"):
        user.press("Ctrl+Q")
    assert user.window.isVisible()
    user.will_name("kept")
    with user.answering("Save"):
        user.press("Ctrl+Q")
    assert not user.window.isVisible()
    assert api.load("kept.smooth") == user.project


def test_a_failed_save_or_open_keeps_the_work(user):
    user.type(user.row("glow").field.box, 0.2)
    work = user.project
    Path("file").touch()
    user.will_name("file/a.smooth")
    with user.answering("OK") as asked:
        user.press("Ctrl+S")
    assert "Cannot write" in asked[0]
    assert user.window.isWindowModified()
    user.editor.history.setClean()
    Path("new.smooth").write_text('{"format": 99}')
    user.will_name("new.smooth")
    with user.answering("OK") as asked:
        user.press("Ctrl+O")
    assert "newer" in asked[0]
    assert user.project == work


def test_a_recent_file_reopens_in_a_later_window(launch):
    user = launch("radar-sweep")
    user.will_name("radar & co.smooth")
    user.press("Ctrl+S")
    user.window.close()
    later = launch()
    later.menu("File", "Open recent", "radar && co")
    assert later.project == user.project


def test_missing_pictures_are_placeholders_and_one_relink_finds_them_all(launch):
    Path("old").mkdir()
    pictures = {
        "from_": flat_picture("old/a.png", (255, 0, 0)),
        "to": flat_picture("old/b.png", (0, 0, 255)),
    }
    api.save(api.load("crossfade", **pictures), "a.smooth")
    shutil.move("old", "new")
    user = launch(api.load("a.smooth"))
    assert "a.png" in user.window.preview.banner.text.text()
    assert user.picture()[..., 0].std() > 10
    user.will_name("new/a.png")
    user.click(user.window.preview.banner.relink)
    user.press("End")
    assert worst(user.picture(), (0, 0, 255, 255)) == 0
    assert not user.window.preview.banner.text.isVisible()


def test_an_unknown_effect_survives_editing_and_saving(launch):
    user = launch(
        storage.loads(
            storage.dumps(api.load("kaleidoscope", size=(160, 90))).replace(
                b"kaleidoscope", b"future"
            )
        )
    )
    (unknown,) = user.project.layers[0].modifiers
    assert "future" in user.window.preview.banner.text.text()
    user.will_name("a.smooth")
    user.press("Ctrl+A", "Ctrl+C", "Ctrl+V", "Ctrl+D", "Ctrl+S")
    assert api.load("a.smooth").layers[0].modifiers == (unknown,)


def random_edit(editor, dice):
    project = editor.project
    editor.playback.seek(dice.uniform(0, project.duration))
    if not project.layers or dice.random() < 0.06:
        media_import.add(
            editor, dice.sample(sorted(SAMPLES.glob("*.jpg")), dice.randint(1, 2)), None
        )
        return
    layer, owner = dice.choice([p for p in project.owners() if project.effect(p[1].effect).params])
    param = dice.choice(list(project.effect(owner.effect).params.values()))
    address, time = Address(owner.id, param.name), dice.uniform(-1, 4)
    value = "Words" if param.type == "text" else dice.choice(others(param))
    keys = {
        Address(o.id, name): frozenset(key.id for key in track.keys if dice.random() < 0.6)
        for o, name, track in keyframes.tracks(layer)
    }
    editor.select(owner.id, address, keys)
    effect = dice.choice([*library.all_effects(), library.bundled("text")])
    action = dice.choice(
        [
            lambda: editor.with_value(address, value),
            lambda: keyframes.set_value(project, address, value, editor.time, animate=True),
            lambda: keyframes.toggle_key(project, address, editor.time),
            lambda: keyframes.retime_keys(project, keys, lambda old: round(old * time, 1)),
            lambda: keyframes.set_easing(project, keys, dice.choice([*NAMED, "spring(0.3, 0.5)"])),
            lambda: keyframes.set_after(project, address, dice.choice(["repeat", "ping-pong"])),
            lambda: timing.move(project, layer.id, time),
            lambda: timing.trim(project, layer.id, time, dice.uniform(-1, 6)),
            lambda: timing.set_duration(project, dice.uniform(0.1, 5)),
            lambda: edits.retime(project, dice.uniform(0.1, 5)),
            lambda: replace(project, loop=not project.loop),
            lambda: effect_commands.add_preset(
                editor, presets.as_preset(effect), None, dice.random() < 0.5
            ),
            lambda: effect_commands.add_preset(editor, presets.as_preset(effect)),
            lambda: clipboard.copy(editor),
            lambda: drops.receive(editor, QApplication.clipboard().mimeData(), None, None),
            lambda: layer_commands.delete(editor),
            lambda: layer_commands.duplicate_layer(editor),
            lambda: layer_commands.restack(editor, dice.choice([-1, 1])),
            lambda: layer_commands.toggle_layer(editor, dice.choice(["visible", "solo"])),
            lambda: marking.set_range_end(editor, dice.randint(0, 1)),
            lambda: edits.remove(project, owner.id),
        ]
    )
    if edited := action():
        editor.commit("Edit", edited)


@pytest.mark.parametrize("seed", range(4 if THOROUGH else 1))
def test_random_edits_undo_save_and_reopen(launch, seed):
    """With every panel live, so that each must also cope with every state on the way."""
    user, dice = launch(api.load("circular-reveal", size=(64, 36))), random.Random(seed)
    history = user.editor.history
    states = [user.project]
    for _ in range(150):
        if dice.random() < 0.15:
            history.undo()
            assert user.project == states[history.index()]
        else:
            before = history.index()
            random_edit(user.editor, dice)
            if history.index() > before:
                states[history.index() :] = [user.project]
        user.settle()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        storage.save(user.project, Path("sub/a.smooth"))
        assert storage.load(Path("sub/a.smooth")) == user.project
    assert history.count() > 40
    history.setIndex(0)
    assert user.project == states[0]


def test_a_file_that_only_a_later_frame_needs_is_named_at_once(launch):
    later = picture_layer(Path("gone.png"), 1.0, start=1.0)
    user = launch(Project(size=(160, 90), layers=(later,)))
    assert "gone.png is missing" in user.window.preview.banner.text.text()
    assert user.window.preview.banner.relink.isVisible()
    x, y = map(int, user.at(0, 1.9))
    red, green, _, _ = user.look(user.tracks)[y, x]
    assert red > 2 * green
