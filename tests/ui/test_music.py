"""Editing to music in the window."""

import threading

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QFileDialog

from studio import api
from studio.animation.values import Driven, Loudness
from studio.document import storylines
from studio.document.project import Project
from studio.foundation.paths import RESOURCES
from studio.media.sound import bands
from tests import music
from tests.scene.layers import disc
from tests.sounds import beeps, make_sound, piece, sound
from tests.support import BRUSHES, DANDELIONS, MOUNTAINS


def test_music_is_dropped_tuned_marked_and_cut_to(user):
    samples, beats = music.track(110, lead=0.2, off="h")
    song = make_sound("Song.mp3", samples, rate=music.RATE)
    user.drop(user.window.preview.view, [song])
    user.drop(user.window.preview.view, [DANDELIONS, BRUSHES, MOUNTAINS])
    heard, *slides = user.project.layers
    assert [layer.file for layer in slides] == [DANDELIONS, BRUSHES, MOUNTAINS]
    assert (heard.name, heard.start, heard.end) == ("Song", 0, user.project.duration)

    user.editor.select_layer(heard)
    assert user.row("fade_out").field.box.value() == 1
    user.type(user.row("volume").field.box, "50%")
    assert user.owner.values["volume"] == 0.5
    tuned = user.project
    user.press("Q")
    assert user.project is tuned

    with user.answering("Cut to the beats") as asked:
        user.press("Shift+B")
    assert "at 110 a minute" in asked[0]
    marked = [marker.time for marker in user.project.markers]
    assert marked == pytest.approx(beats[beats < tuned.duration], abs=0.03)
    for cut in storylines.cuts(storylines.main_storyline(user.project))[1:-1]:
        assert abs(beats - cut).min() < 0.03
    user.press("Ctrl+Z", "Ctrl+Z")
    assert user.project == tuned


def test_a_radius_follows_the_bass(launch):
    kick = make_sound("a.wav", beeps([1], 2, 80, 0.5))
    user = launch(replace(piece(sound(kick), disc(0.1, fill="#ff0000")), size=(320, 180)))
    user.right_click(user.row("radius"), None, "Follow", "Loudness", "Music")
    settings = user.window.parameters.form.drivers["radius"]
    assert settings.source.text() == "Loudness of Music"
    user.type(settings.rows["amount"].field.box, 0.2)

    def radius_at(time):
        user.editor.playback.seek(time)
        picture = user.picture()
        return np.sqrt((picture[..., 0] - picture[..., 1] > 128).sum() / np.pi) / len(picture)

    assert [radius_at(0.5), radius_at(1.3)] == pytest.approx([0.1, 0.3], abs=0.01)
    user.choose(settings.rows["band"].field.box, "Treble")
    assert radius_at(1.3) == pytest.approx(0.1, abs=0.01)


def test_a_project_opens_while_the_sound_is_still_being_measured(launch, monkeypatch):
    allowed, measure = threading.Event(), bands._LEVELS._measure
    monkeypatch.setattr(bands._LEVELS, "_measure", lambda *a: allowed.wait() and measure(*a))
    pulsing = disc(Driven(0.1, Loudness(), 0.2), scale=Driven((1.0, 1.0), Loudness(), (0.1, 0.1)))
    user = launch(piece(disc()))
    try:
        user.editor.open(piece(sound(make_sound("a.wav", beeps([1], 2, 80))), pulsing))
        user.press("Right", "PgDown", "PgUp")
        assert (user.row("radius").field.box.value(), user.plot.channels) == (0.1, [])
    finally:
        allowed.set()
    user.qtbot.waitUntil(lambda: bool(user.plot.channels))


def test_a_shader_that_listens_lasts_as_long_as_its_music(launch):
    user = launch(Project(size=(160, 90), fps=10.0))
    user.menu("Shader", "New effect", "ISF")
    user.editor.playback.pause()
    user.drop(user.window.preview.view, [make_sound("a.wav", beeps([3], 5, 80, 0.5))])
    assert [layer.end for layer in user.project.layers] == pytest.approx([5, 5])
    assert user.project.duration == pytest.approx(5)

    user.editor.select_layer(user.project.layers[1])
    user.right_click(user.row("kick"), None, "Follow", "Loudness", "All")

    assert user.owner.values["kick"].amount == 0.5

    def ring(time):
        """The radius of the brightest part, since its trails are dimmer."""
        return api.render(user.project, time=time)[45, 80:, :3].max(axis=-1).argmax() / 90

    assert ring(2.9) == pytest.approx(0.12, abs=0.025)
    assert ring(3.3) > 0.16


def test_a_shader_is_imported_over_music(launch, monkeypatch):
    user = launch(Project(size=(160, 90)))
    user.drop(user.window.preview.view, [make_sound("a.wav", beeps([1], 2, 80, 0.5))])
    chosen = [str(RESOURCES / "templates/isf.fs")]
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (chosen, ""))
    user.press("Ctrl+I")
    assert [layer.is_sound for layer in user.project.layers] == [True, False]
    assert user.picture()[..., :3].max() > 100
