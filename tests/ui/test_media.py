import threading
from pathlib import Path

import pytest
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from studio import api
from studio.document.project import Project
from studio.media.clips.video import Video
from tests.media.test_clips import counter, number_shown
from tests.support import flat_picture, make_clip, probe, worst, write, write_cube
from tests.ui.user import near


@pytest.fixture
def empty(launch):
    return launch(Project(size=(160, 90), fps=10))


def test_a_dropped_clip_is_a_layer_as_long_as_it_is_and_can_be_trimmed(empty):
    user = empty
    user.drop(user.window.preview.view, [make_clip("a.mp4", counter(50), sound="0")])
    assert user.project.duration == user.project.layers[0].duration == 5
    assert [user.row(name).isVisible() for name in ("volume", "sequence_fps")] == [True, False]
    user.type(user.row("clip_start").field.box, 1.2)
    assert number_shown(user.picture()) == 12


def test_the_window_stays_live_while_a_frame_is_decoded(empty, monkeypatch):
    user, release, fitted = empty, threading.Event(), Video.fitted
    user.drop(user.window.preview.view, [make_clip("a.mp4", counter(50))])
    first = user.picture()

    def slowly(*arguments):
        assert release.wait(120)
        return fitted(*arguments)

    monkeypatch.setattr(Video, "fitted", slowly)
    user.drag(user.tracks, user.at(-1, 1), user.at(-1, 4))
    assert near(user.look(user.window.preview.view), QColor(*first[0, 0]), 0).mean() > 0.5
    release.set()
    assert number_shown(user.picture()) == user.editor.playback.frame == 39


@pytest.mark.parametrize(("answer", "layers"), [("One clip", 1), ("A slide show", 10)])
def test_many_numbered_pictures_are_asked_about(empty, answer, layers):
    Path("shot").mkdir()
    for index, frame in enumerate(counter(10)):
        write(f"shot/{index + 5}.png", frame)
    with empty.answering(answer):
        empty.drop(empty.window.preview.view, ["shot"])
    assert len(empty.project.layers) == layers
    empty.press("End")
    assert number_shown(empty.picture()) == 9


def test_a_picture_is_pasted_from_the_clipboard(empty):
    image = QImage(30, 20, QImage.Format.Format_RGB32)
    image.fill(QColor("#19c37d"))
    QApplication.clipboard().setImage(image)
    empty.press("Ctrl+V")
    assert worst(empty.picture(), (0x19, 0xC3, 0x7D, 255)) == 0


def test_a_preset_sets_up_an_export_and_the_dialog_remembers_it(launch, qtbot):
    user = launch(api.load("circular-reveal", duration=0.4))
    user.press("Ctrl+E")
    dialog = user.window.export_dialog
    user.choose(dialog.form.preset, "Chat GIF")
    dialog.form.shutter.setValue(180)
    with qtbot.waitSignal(dialog.ended):
        user.type(dialog.form.output, Path("chat").absolute())
    (stream,) = probe("chat.gif")
    assert [stream[key] for key in ("width", "height", "nb_read_frames")] == [480, 270, "10"]
    user.window.close()
    user = launch(api.load("blur"))
    user.press("Ctrl+E")
    ((_, job),) = user.window.export_dialog.form.orders()
    assert (job.output, job.shutter) == (Path("smoothstep.gif").absolute(), 180)


def test_a_playing_clip_is_read_a_frame_ahead_and_shown_on_time(empty):
    user, now = empty, [0.0]
    view, playback = user.window.preview.view, user.editor.playback
    user.drop(view, [make_clip("a.mp4", counter(50))])
    playback.seek_frame(0)
    user.picture()
    playback.clock = lambda: now[0]
    playback.play()
    for number in (1, 2, 3, 7, 8):
        now[0] = number / 10
        playback.tick()
        assert number_shown(user.picture()) == number
    assert view.frames._is_early
    playback.pause()
    assert number_shown(user.picture()) == 8


def test_a_lut_is_dropped_on_a_picture_and_then_changed(empty):
    user, view = empty, empty.window.preview.view
    user.drop(view, [flat_picture("a.png", (200, 100, 20))])
    user.drop(view, [write_cube("inverse.cube", 2, lambda colours: 1 - colours)])
    assert worst(user.picture()[..., :3], (55, 155, 235)) <= 1
    user.drop(view, [write_cube("swap.cube", 2, lambda colours: colours[:, ::-1])])
    assert worst(user.picture()[..., :3], (20, 100, 200)) <= 1

    messages = []
    user.editor.message.connect(messages.append)
    Path("bad.cube").write_text("LUT_3D_SIZE 2\n0 0\n")
    user.drop(view, ["bad.cube"])
    assert "bad.cube, line 2" in messages[-1]
    user.will_name("inverse.cube")
    user.click(user.row("file").field.button)
    assert worst(user.picture()[..., :3], (55, 155, 235)) <= 1
    assert len(user.project.layers[0].modifiers) == 1
