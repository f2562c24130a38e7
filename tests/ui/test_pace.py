import threading

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

from studio import api
from studio.ui.panels.preview import filler, frame_source, loader, pace
from studio.ui.panels.timeline.track_rows import RULER
from studio.ui.widgets import theme
from tests.media.test_clips import counter
from tests.support import make_clip, worst
from tests.ui.user import array, near


def test_resolution_drops_as_far_as_needed_and_returns_without_flapping():
    paced, sizes = pace.Pace(), []
    for seconds_at_full in [0.2] * 12 + [0.02] * 12 + [0.005] * 12:
        size = paced.size_in_motion((960, 540), 60)
        paced.record(seconds_at_full * size[0] * size[1] / (960 * 540), size)
        sizes.append(size[0])
    assert list(dict.fromkeys(sizes)) == [960, 320, 640]
    assert sizes[-1] == 960


def test_a_heavy_effect_is_coarse_during_a_drag_and_sharp_at_rest(launch, monkeypatch):
    user = launch("radar-sweep")
    view, sharp = user.window.preview.view, user.picture()
    monkeypatch.setattr(pace.Pace, "size_in_motion", lambda *_: (48, 27))
    view.frames._rest.setInterval(10**8)
    with user.dragging(user.tracks, user.at(-1, 1), user.at(-1, 0.5), user.at(-1, 0)):
        coarse = array(view.grabFramebuffer())[..., 1]
        assert view.frames._picture.shape[:2] == (27, 48)
        assert len(set(coarse[len(coarse) // 2])) > 48  # smoothed, and not in blocks
        view.frames._rest.start(1)
    assert worst(user.picture(), sharp) == 0


def test_a_drag_goes_on_at_its_size_while_pictures_are_fitted_for_a_smaller_one(user, monkeypatch):
    user.picture()
    view = user.window.preview.view
    before = array(view.grabFramebuffer())
    frames, playback, let_go = view.frames, user.editor.playback, threading.Event()
    full = frames._picture.shape[:2]
    monkeypatch.setattr(pace.Pace, "size_in_motion", lambda *_: (48, 27))
    frames._rest.setInterval(10**8)
    loader._later.submit(let_go.wait)
    try:
        for frame in (100, 110):
            playback.seek_frame(frame)
        user.qtbot.waitUntil(lambda: bool(worst(array(view.grabFramebuffer()), before) > 50))
        assert frames._picture.shape[:2] == full
    finally:
        let_go.set()

    def is_coarse():
        view.grabFramebuffer()
        return frames._picture.shape[:2] == (27, 48)

    user.qtbot.waitUntil(is_coarse)


def test_a_second_loop_draws_nothing_until_an_edit_and_the_cache_is_bounded(launch, monkeypatch):
    monkeypatch.setattr(frame_source, "WORTH_KEEPING", -1)
    user, now = launch("radar-sweep"), [0.0]
    view, playback = user.window.preview.view, user.editor.playback
    user.picture()
    playback.clock = lambda: now[0]
    user.press("Space")

    def passes_in_a_loop():
        before, seen = view._drawing[1].passes_drawn, []
        for _ in range(8):
            now[0] += 0.25
            playback.tick()
            seen.append(view.grabFramebuffer())
        return view._drawing[1].passes_drawn - before, seen

    (first, drawn), (second, replayed) = passes_in_a_loop(), passes_in_a_loop()
    assert (first >= 7, second, replayed) == (True, 0, drawn)
    monkeypatch.setattr(pace, "_MOST_BYTES", view.frames.loop.weight // 2)
    user.type(user.row("blips").field.box, 2)
    assert passes_in_a_loop()[1] != drawn
    assert 0 < view.frames.loop.weight <= pace._MOST_BYTES


def test_an_idle_window_has_no_timer_running_and_paints_nothing(user, qtbot, monkeypatch):
    monkeypatch.setattr(filler, "IDLE_MS", 1)
    user.window.preview.view.filler.wait_for_rest()
    user.press("Space", "Space")
    user.picture()
    timers = user.window.findChildren(QTimer)
    qtbot.waitUntil(lambda: not any(timer.isActive() for timer in timers))
    monkeypatch.setattr(filler, "IDLE_MS", 10**8)
    events = []

    class Watcher(QObject):
        def eventFilter(self, watched, event):
            events.extend([watched] * (event.type() == QEvent.Type.Paint))
            return False

    watcher = Watcher()
    QApplication.instance().installEventFilter(watcher)
    for _ in range(40):  # the window manager may still be showing it at first
        events.clear()
        qtbot.wait(300)
        if not events:
            break
    QApplication.instance().removeEventFilter(watcher)
    assert events == []


def test_nothing_is_drawn_ahead_during_an_export(user, qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(filler, "_LONGEST", 600)
    may_draw = user.window.preview.view.filler._is_at_rest
    user.press("Ctrl+E")
    dialog = user.window.export_dialog
    dialog.form.output.setText(str(tmp_path / "a.mp4"))
    dialog.start.click()
    assert (dialog.running, may_draw()) == (True, False)
    with qtbot.waitSignal(dialog.ended):
        dialog.stop(wait=True)
    assert may_draw()


def test_at_rest_the_loop_is_drawn_ahead_and_the_ruler_shows_it(launch, monkeypatch):
    monkeypatch.setattr(pace, "WORTH_KEEPING", -1)
    monkeypatch.setattr(filler, "_LONGEST", 600)
    clip = make_clip("a.mp4", counter(10))
    user, now = launch(api.load("kaleidoscope", input=clip, size=(160, 90))), [0.0]
    view, playback = user.window.preview.view, user.editor.playback
    playback.seek_frame(7)
    expected = user.picture()
    playback.seek_frame(3)
    shown = user.picture()

    def marked():
        return near(user.look(user.tracks)[RULER - 1], theme.CHANNELS[1]).sum()

    assert marked() == 0
    with monkeypatch.context() as idle:
        idle.setattr(filler, "IDLE_MS", 1)
        view.filler.wait_for_rest()
        user.qtbot.waitUntil(lambda: len(playback.cached) == 10)
    assert marked() > 0.9 * (user.tracks.axis.x(1) - user.tracks.axis.x(0))
    assert worst(user.picture(), shown) == 0
    playback.clock, passes = lambda: now[0], view._drawing[1].passes_drawn
    playback.play()
    now[0] += 0.4
    playback.tick()
    assert (playback.frame, worst(user.picture(), expected)) == (7, 0)
    assert view._drawing[1].passes_drawn == passes
    playback.pause()
    user.type(user.row("segments").field.box, 9)
    user.picture()
    assert marked() == 0
