"""Cutting a show by hand. Its one row has red, green and blue, with cuts at 2.5 and 5.5 s."""

import threading

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest

from studio.document import edits, storylines
from studio.document.edits import markers
from studio.document.layer import Layer, Text
from studio.ui.panels.timeline import previews
from studio.ui.panels.timeline.bar_painting import WAVEFORM
from studio.ui.panels.timeline.painting import LOCK
from studio.ui.panels.timeline.ruler_painting import MARKER
from tests.support import ffmpeg, flat_picture, make_clip, worst
from tests.ui.test_timeline import BLUE, GREEN, effect_mime, names, slide_show
from tests.ui.user import near


@pytest.fixture
def user(launch):
    return slide_show(launch)


def cuts(user):
    return pytest.approx(storylines.cuts(storylines.main_storyline(user.project)), abs=0.02)


def high(user, time, row=0):
    """A place in the upper half of a row, where the transitions are."""
    return user.tracks.axis.x(time), user.tracks.top_of(row) + 14


def seen(user):
    """The timeline, once all its thumbnails and waveforms have come."""

    def has_all():
        user.look(user.tracks)  # which asks for what it lacks
        return not user.tracks.previews.busy

    user.qtbot.waitUntil(has_all)
    return user.look(user.tracks)


def shows(pixels, colour, place):
    return near(pixels, QColor(*colour), 40)[round(place[1]), round(place[0])]


def test_slides_share_a_row_of_thumbnails_and_are_reordered_and_trimmed_with_no_hole(user):
    assert [row.title for row in user.tracks.rows.all] == ["Storyline"]
    assert shows(seen(user), GREEN, high(user, 4))
    user.drag(user.tracks, user.at(0, 7), user.at(0, 4.5))
    assert names(user) == ["red", "blue", "green"]
    assert shows(seen(user), BLUE, high(user, 3.5))
    user.press("Ctrl+Z")
    x, y = user.at(0, 5.5)
    user.drag(user.tracks, (x - 3, y), (user.at(0, 4.5)[0] - 3, y))
    assert (cuts(user), user.project.duration) == ([0, 2.5, 4.5, 7], pytest.approx(7, abs=0.02))
    x, y = user.at(0, 4.5)
    user.drag(user.tracks, (x + 3, y), (user.at(0, 5)[0] + 3, y))
    assert cuts(user) == [0, 2.5, 4.5, 6.5]
    user.click(user.tracks, user.at(0, 3.5))
    user.press("Del")
    assert (names(user), cuts(user)) == (["red", "blue"], [0, 2.5, 4.5])
    assert user.editor.history.count() == 4


def test_the_transition_at_a_cut_is_lengthened_deleted_and_dropped_anew(user):
    user.drag(user.tracks, high(user, 3), high(user, 3.5))
    assert user.project.layers[1].transition_in.duration == pytest.approx(2, abs=0.05)
    user.click(user.tracks, high(user, 5.3))
    user.press("Del")
    assert (names(user), user.project.layers[2].transition_in) == (["red", "green", "blue"], None)
    user.drop(user.tracks, effect_mime("clock-wipe"), user.at(0, 5.2))
    assert user.project.layers[2].transition_in.effect == "clock-wipe"
    assert cuts(user) == [0, 2.5, 5.5, 8]
    assert user.tracks.hint_at(QPointF(*high(user, 5.5))).startswith("Clock")


def test_a_slide_is_split_copied_and_pasted_at_the_nearest_cut(user):
    user.seek(4)
    user.press("Ctrl+B", "Ctrl+C", "End", "Ctrl+V")
    assert names(user) == ["red", "green", "green", "blue", "green"]
    user.press("Ctrl+Z", "Home", "Ctrl+Shift+Down", "Ctrl+Shift+Down")
    assert user.editor.time == pytest.approx(4, abs=0.02)
    user.seek(5)
    user.press("[")
    assert (cuts(user), user.editor.time) == ([0, 2.5, 4, 4.5, 7], pytest.approx(4, abs=0.02))
    user.drop(user.tracks, [flat_picture("black.png", (0, 0, 0))], user.at(0, 2.6))
    assert names(user) == ["red", "black", "green", "green", "blue"]
    assert len(user.tracks.rows.all) == 1


def test_a_slide_is_lifted_out_of_the_storyline_and_dragged_back_in(user):
    with user.dragging(user.tracks, user.at(0, 4), (user.at(0, 3)[0], 5)):
        QTest.keyClick(user.tracks, Qt.Key.Key_Escape)
    assert len(user.tracks.rows.all) == 1
    user.drag(user.tracks, user.at(0, 4), (user.at(0, 3)[0], 5))
    assert [row.title for row in user.tracks.rows.all] == ["green", "Storyline"]
    assert (cuts(user), user.project.layers[2].start) == ([0, 2.5, 5], pytest.approx(1, abs=0.02))
    user.drag(user.tracks, user.at(0, 3.5), user.at(1, 0.2))
    assert (names(user), len(user.tracks.rows.all)) == (["green", "red", "blue"], 1)


def test_a_title_goes_above_the_show_at_the_playhead_and_a_locked_show_holds_still(user):
    user.drag(user.tracks, user.at(2, 1), user.at(0, 4))
    assert [layer.name for layer in user.editor.layers] == ["red", "green"]
    user.click(user.tracks, user.at(0, 1))
    user.seek(4)
    user.menu("Layer", "Add", "Text")
    assert names(user) == ["red", "green", "blue", "Text"]
    assert user.project.tree.span(user.editor.layer) == pytest.approx((4, 7), abs=0.02)
    user.click(user.tracks, (LOCK[0] + 8, user.at(1, 0)[1]))
    locked = user.project
    user.drag(user.tracks, user.at(1, 7), user.at(1, 3))
    user.drag(user.tracks, user.at(1, 8), user.at(1, 7))
    user.click(user.tracks, user.at(1, 4))
    user.seek(4)
    user.press("Del", "Ctrl+B", "Shift+P")
    user.editor.select(locked.layers[0].id)
    user.type(user.row("duration").field.box, 2)
    assert user.project == locked
    assert "red is locked" in user.window.statusBar().currentMessage()


def test_markers_are_added_named_moved_snapped_to_and_cut_to(user):
    for time in (2, 6.2):
        user.seek(time)
        user.press("M")
    with user.answering("Drop"):
        user.press("M")
    user.drag(user.tracks, (user.at(0, 2)[0], 4), (user.at(0, 3.3)[0], 4))
    first, second = (marker.time for marker in user.project.markers)
    assert (first, user.project.markers[1].name) == (pytest.approx(3.3, abs=0.02), "Drop")
    assert shows(user.look(user.tracks), MARKER.getRgb(), (user.at(0, first)[0], 2))
    x, y = user.at(0, 2.5)
    user.drag(user.tracks, (x - 2, y), (user.at(0, first)[0] + 2, y))
    assert storylines.cuts(user.project.layers)[1] == pytest.approx(first, abs=1e-9)
    user.press("Ctrl+Z", "Shift+C")
    assert storylines.cuts(user.project.layers) == pytest.approx([0, first, second, 8])
    user.press("Home", "Ctrl+Down", "Alt+M")
    assert [marker.name for marker in user.project.markers] == ["Drop"]


def test_a_clip_is_sped_up_reversed_and_frozen_and_is_never_trimmed_past_its_file(user):
    frames = [np.full((36, 64, 3), (0, 255, 0) if n < 20 else (0, 0, 255)) for n in range(40)]
    user.tracks.previews.stop()  # its length must count before its thumbnails have come
    user.drop(user.tracks, [make_clip("clip.mp4", frames)], user.at(0, 8))
    end = user.project.duration
    user.drag(user.tracks, user.at(0, end), user.at(0, end - 1))
    assert user.project.duration == pytest.approx(10, abs=0.02)
    user.drag(user.tracks, user.at(0, 10), user.at(0, end + 1))
    user.tracks.previews.start()
    assert (user.project.duration, end) == pytest.approx((11, 11))
    assert shows(seen(user), BLUE, high(user, 10.9))
    user.press("Shift+R")
    assert shows(seen(user), GREEN, high(user, 10.9))
    with user.answering(2):
        user.press("Ctrl+R")
    user.seek(8.6)
    user.press("Shift+F")
    user.seek(10)
    assert user.project.duration == pytest.approx(11)
    assert worst(user.picture(), GREEN) <= 4
    assert "frozen" in user.tracks.hint_at(QPointF(*user.at(0, 10)))


def test_a_waveform_is_read_off_the_windows_thread_and_drawn_where_the_sound_is(user, monkeypatch):
    threads, let_go, answer_to = set(), threading.Event(), previews._answer_to

    def held_up(*arguments):
        threads.add(threading.current_thread())
        let_go.wait()
        return answer_to(*arguments)

    def heights(pixels):
        rows = slice(user.tracks.top_of(1), user.tracks.top_of(2))
        return [near(pixels[rows, round(user.at(1, t)[0])], WAVEFORM).sum() for t in (3, 4.5, 6)]

    ffmpeg("-f", "lavfi", "-i", "aevalsrc='between(t,4,5)*sin(2000*t)':d=8", "beep.wav")
    monkeypatch.setattr(previews, "_answer_to", held_up)
    user.drop(user.tracks, ["beep.wav"], user.at(2, 0))
    user.qtbot.waitUntil(lambda: bool(threads))
    user.seek(1)  # the window answers while the file does not
    assert (heights(user.look(user.tracks)), round(user.editor.time)) == ([0, 0, 0], 1)
    let_go.set()
    before, during, after = heights(seen(user))
    assert before <= 1 < 15 < during
    assert after <= 1
    assert threading.main_thread() not in threads
    user.seek(4.5)
    user.press("Shift+E")
    music = user.project.layers[0]
    assert user.project.duration == music.end == pytest.approx(4.5, abs=0.02)
    assert music.content.values["fade_out"] == 1


def test_the_timeline_and_the_curves_each_get_the_whole_width(user):
    def widths():
        docks = (user.window.docks[title] for title in ("Timeline", "Curves"))
        return [(dock.geometry() & user.window.rect()).width() for dock in docks]

    whole = user.window.width() - user.window.parameters.width() - 10
    assert widths()[0] > whole > 0 == widths()[1]
    user.press("G")
    assert widths()[1] > whole > 0 == widths()[0]


def test_no_two_commands_share_a_key(launch):
    keys = [key.toString() for a in launch().window.commands.values() for key in a.shortcuts()]
    assert [key for key in keys if keys.count(key) > 1] == []


def add_title(user, **fields):
    title = Layer(name="Words", start=1.0, duration=1.0, content=Text(), **fields)
    user.editor.commit("Add", edits.add_layer(user.project, title))
    user.editor.select_layer(title)


def test_no_slide_is_cut_in_place_of_a_selected_layer_that_is_locked(user):
    add_title(user, locked=True)
    before = user.project
    user.seek(1.5)
    user.press("Ctrl+B", "[", "]")
    assert user.project == before


def test_a_selected_title_grows_to_the_playhead_and_leaves_the_slide_there_alone(user):
    add_title(user)
    for time, key in ((4, "]"), (0.5, "[")):
        user.seek(time)
        user.press(key)
    assert user.project.tree.span(user.project.layers[-1]) == pytest.approx((0.5, 4), abs=0.02)
    assert cuts(user) == [0, 2.5, 5.5, 8]


def test_undoing_a_split_selects_the_slide_again(user):
    user.click(user.tracks, user.at(0, 1))
    user.seek(1)
    user.press("Ctrl+B", "Ctrl+Z")
    assert [layer.name for layer in user.editor.layers] == ["red"]


def test_a_markers_name_shows_among_the_beats(user):
    user.editor.commit("Mark", markers.add(user.project, [beat / 10 for beat in range(80)]))
    before = seen(user)
    user.editor.commit("Name", markers.rename(user.project, user.project.markers[20].id, "Drop"))
    assert worst(seen(user)[:13], before[:13]) > 40


def test_a_templates_note_can_be_removed(user):
    user.editor.commit("Note", replace(user.project, notes="Show\nDrop in your photos."))
    user.click(user.window.preview.drop_notes)
    assert (user.project.notes, user.window.preview.notes.isVisible()) == ("", False)
