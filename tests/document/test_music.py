"""Beats, and values that follow loudness."""

import json
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.animation.values import Driven, Loudness
from studio.document import edits
from studio.document.edits import Address, beats, drivers, markers, splitting
from tests import music
from tests.scene.layers import disc, paint
from tests.sounds import RATE, beeps, make_sound, piece, sine, sound


def song(samples, name="a.mp3", **values):
    layer = sound(make_sound(name, samples, rate=music.RATE), **{"duration": 30.0, **values})
    return piece(layer, duration=30.0), layer


@pytest.mark.parametrize(
    ("tempo", "style"),
    [
        (64, {"off": "h"}),
        (65.8, {"off": "hb", "pad": 0.4}),
        (87.3, {"lead": 2.7, "off": "h", "swing": 0.67}),
        (100, {"on": "c", "lead": 0.25}),
        (112, {"off": "h", "pad": 0.4, "lead": 1.1}),
        (128, {"on": "k", "off": "hb", "lead": 0.1}),
        (140, {"off": "h", "end_tempo": 150}),
        (174, {"off": "h", "pad": 0.2}),
    ],
)
def test_every_beat_of_an_mp3_is_found_within_30_ms(tempo, style):
    samples, true = music.track(tempo, 12.0, **style)
    found = beats.beats_of(*song(samples))
    assert found == pytest.approx(true, abs=0.03)
    assert beats.tempo_of(found) == pytest.approx(60 / np.diff(true).mean(), rel=0.01)


def test_it_follows_a_change_of_song():
    (first, early), (second, late) = music.track(96, off="h"), music.track(135, off="h")
    found = np.array(beats.beats_of(*song(np.r_[first, second], "a.wav")))
    assert found[found < 12.8] == pytest.approx(early[early < 12.8], abs=0.03)
    assert found[found > 15] == pytest.approx(14 + late[late > 1], abs=0.03)


def test_beats_lie_where_the_layer_plays_them_and_replace_the_old_ones():
    samples, true = music.track(120, 8.0, lead=0.2)
    values = {"start": 1.0, "duration": 2.0, "clip_start": 3.0, "clip_speed": 1.5}
    project, layer = song(samples, "a.wav", **values)
    played = (true[(true >= 3) & (true < 6)] - 3) / 1.5
    assert beats.beats_of(project, layer) == pytest.approx(1 + played, abs=0.03)
    project = markers.add(beats.with_beats(project, [layer], beats.beats_of(project, layer)), [2])
    project = edits.put(project, Address(layer.content.id, "clip_reverse"), True)
    again = beats.with_beats(project, [layer], beats.beats_of(project, project.layers[0]))
    assert [one.time for one in again.markers] == pytest.approx(sorted([2, *3 - played]), abs=0.03)


@pytest.mark.parametrize("kind", ["noise", "chord", "silence"])
def test_sound_with_no_beat_gets_no_markers(kind):
    noise = np.random.default_rng(1).normal(0, 0.2, 8 * music.RATE)
    chord = music.track(100, 8.0, on="-", pad=1)[0]
    project, layer = song({"noise": noise, "chord": chord, "silence": 0 * noise}[kind], "a.wav")
    with pytest.raises(api.StudioError, match="No steady beat was found in Music"):
        beats.with_beats(project, [layer], beats.beats_of(project, layer))


@pytest.fixture
def pulses():
    """Bass from 0.5 to 1 s, at half the level from 2 to 2.5 s, and treble from 1.5 to 2 s."""
    bass = beeps([0.5], 3, 80, 0.5) + beeps([2], 3, 80, 0.5) / 2
    return make_sound("a.wav", bass + beeps([1.5], 3, 8000, 0.5) / 5)


def signal(layers, times, loop=False, **settings):
    follower = replace(paint("#ffffff", opacity=Driven(0.0, Loudness(**settings))), duration=3.0)
    project = piece(*layers, follower, duration=3.0, loop=loop)
    return [project.values_at(follower, time)["opacity"] for time in times]


def test_a_value_follows_its_band(pulses):
    layers, times = [sound(pulses, duration=3.0, volume=0.3)], [0.25, 0.75, 1.25, 1.75, 2.25]
    for band, levels in {
        "bass": [0, 1, 0, 0, 0.5],
        "treble": [0, 0, 0, 1, 0],
        "mids": [0, 0, 0, 0, 0],
        "all": [0, 1, 0, 0.2, 0.5],
    }.items():
        assert signal(layers, times, band=band, release=0) == pytest.approx(levels, abs=0.04)
    assert signal(layers, [0.75, 2.25], threshold=0.4) == pytest.approx([1, 1 / 6], abs=0.02)
    assert signal([sound("gone.wav")], [0.75]) == [0]


def test_attack_and_release_take_their_times(pulses):
    layers = [sound(pulses, duration=3.0)]
    levels = signal(layers, [0.45, 0.6, 0.7, 0.95], attack=0.4)
    assert levels == pytest.approx([0, 0.25, 0.5, 1], abs=0.04)
    assert signal(layers, [1.25, 1.5], release=0.5) == pytest.approx([0.1**0.5, 0.1], abs=0.03)
    looped = signal([sound(pulses, start=2.0, duration=1.0)], [0.25], loop=True, release=0.5)
    assert looped == pytest.approx([0.1**0.5], abs=0.03)


def test_it_follows_the_layers_timing_and_fades_and_survives_a_split(pulses):
    layer = sound(pulses, start=1.0, clip_start=0.25, clip_speed=2.0, fade_out=2.0)
    other = sound(make_sound("b.wav", sine(60, 3)), duration=3.0)
    times = [0.5, 1.25, 1.6, 2.0]
    whole = signal([layer, other], times, layer=layer.id, release=0)
    assert whole == pytest.approx([0, 1, 0, 0.5 * 0.5**0.5], abs=0.03)
    pieces = splitting.split(piece(layer, other, duration=3.0), [layer], 1.5).layers
    assert signal(pieces, times, layer=layer.id, release=0) == pytest.approx(whole, abs=1e-3)


def test_a_sound_can_follow_itself_and_a_replaced_file_is_heard_afresh(pulses):
    layer = sound(pulses, duration=3.0, clip_speed=Driven(1.0, Loudness(release=0), 0.5))
    project = piece(layer, duration=3.0)
    assert project.values_at(layer.content, 0.75)["clip_speed"] == pytest.approx(1.5, abs=0.02)
    make_sound(pulses, np.zeros(RATE))
    assert project.values_at(layer.content, 0.75)["clip_speed"] == 1


def test_it_is_set_saved_drawn_and_baked(pulses):
    project = replace(piece(sound(pulses), disc(0.1)), size=(200, 100))
    api.save(project, "a.smooth")
    values = {"radius.follows": "loudness", "radius.layer": "Music", "radius.amount": 0.2}
    project = api.load("a.smooth", values=values | {"radius.release": 0})
    areas = [api.render(project, time)[..., 3].sum() / 255 for time in (0.25, 0.75)]
    assert areas == pytest.approx([np.pi * 10**2, np.pi * 30**2], rel=0.03)

    api.save(project, "a.smooth")
    saved = json.loads(Path("a.smooth").read_text("utf-8"))
    saved["layers"][1]["content"]["values"]["radius"]["source"]["layer"] = "Music"
    Path("a.smooth").write_text(json.dumps(saved), "utf-8")
    assert api.load("a.smooth") == project

    baked = drivers.bake(project, Address(project.layers[1].content.id, "radius"))
    assert baked.values_at(baked.layers[1].content, 0.75)["radius"] == pytest.approx(0.3, abs=0.005)
    with pytest.raises(api.UsageError, match="A has no sound"):
        api.load("a.smooth", values={"radius.layer": "A"})
