"""Sound layers in the mix."""

from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.animation.values import Key, Track
from studio.document.edits import footage, timing
from studio.document.layer import Group, Layer, Transition
from studio.media.opening import open_sound
from studio.media.sound.peaks import peaks
from studio.render.plan.planner import plan_frame
from studio.scene import listening
from tests.media.test_sound import sound_of
from tests.scene.layers import photo
from tests.sounds import RATE, beeps, hertz, level, make_sound, mix, piece, sine, sound, starts
from tests.support import MOUNTAINS, ffmpeg, probe

COVER = ("-i", MOUNTAINS, "-map", "0", "-map", "1", "-s", "32x32", "-c:v", "mjpeg")
COVER += ("-disposition:v", "attached_pic")


@pytest.fixture
def tone():
    return make_sound("tone.wav", sine(400, 4), "-c:a", "pcm_f32le")


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp3", ("-q:a", "5")),
        ("cover.mp3", COVER),
        ("cover.m4a", COVER),
        ("cover.flac", COVER),
        ("a.wav", ()),
        ("adpcm.wav", ("-c:a", "adpcm_ms")),
        ("a.ogg", ()),
        ("a.opus", ()),
    ],
)
def test_each_format_keeps_its_time_from_any_start(name, options):
    path = make_sound(name, beeps([0.25, 3.5], 4, rate=44100), *options, rate=44100)
    assert open_sound(path).duration == pytest.approx(4, abs=0.03)
    project = piece(sound(path, duration=4), duration=4)
    assert starts(mix(project)) == pytest.approx([0.25, 3.5], abs=0.001)
    assert starts(mix(project, 3.2)) == pytest.approx([0.3], abs=0.001)
    with pytest.raises(api.StudioError, match="holds only sound"):
        api.load("blur", input=path)


def test_a_chained_ogg_plays_to_its_end():
    parts = [make_sound(f"{n}.ogg", beeps([0.5 + n], 2)).read_bytes() for n in range(2)]
    Path("a.ogg").write_bytes(b"".join(parts))
    assert open_sound(Path("a.ogg")).duration == pytest.approx(4, abs=0.03)
    project = piece(sound("a.ogg", duration=4), duration=4)
    assert starts(mix(project, 3.0)) == pytest.approx([0.5], abs=0.03)


def test_raw_aac_plays_as_ffmpeg_plays_it():
    path = make_sound("a.aac", beeps([0.25, 3.5], 4))
    theirs = starts(np.frombuffer(ffmpeg("-i", path, "-f", "f32le", "-"), np.float32))
    project = piece(sound(path, duration=4), duration=4)
    assert starts(mix(project, 3.0)) + 3 == pytest.approx(theirs[1:], abs=0.001)


def test_fades_are_ffmpegs_quarter_sines(tone):
    fades = "atrim=0:2,afade=in:d=0.5:curve=qsin,afade=out:st=1:d=1:curve=qsin"
    theirs = np.frombuffer(ffmpeg("-i", tone, "-af", fades, "-f", "f32le", "-"), np.float32)
    assert abs(mix(piece(sound(tone, fade_in=0.5, fade_out=1.0))) - theirs).max() < 0.001


def test_volume_follows_its_keys_and_a_trim_leaves_the_sound_in_place(tone):
    volume = Track((Key(0.0, 0.0, "linear"), Key(2.0, 1.0)))
    project = piece(layer := sound(tone, volume=volume))
    expected = sine(400, 2) * np.arange(2 * RATE) / (2 * RATE)
    assert abs(mix(project) - expected).max() < 1e-4
    expected[: round(0.5031 * RATE)] = expected[round(1.5 * RATE) :] = 0
    assert abs(mix(timing.trim(project, layer.id, 24149 / RATE, 1.5)) - expected).max() < 1e-4


def test_pictures_above_never_fade_it_and_it_changes_no_picture(tone):
    slide = replace(photo(), transition_in=Transition("crossfade"), replaces_below=True)
    pictures = piece(photo("brushes.jpg"), slide)
    music = replace(sound(tone), solo=True)
    project = piece(pictures.layers[0], music, slide, replace(sound(tone), start=1.0))
    assert abs(mix(project) - sine(400, 2)).max() < 1e-6
    for time in (0.5, 1.5):
        assert plan_frame(project, time, (32, 18)).key == plan_frame(pictures, time, (32, 18)).key
    assert level(mix(piece(sound(tone), replace(slide, solo=True))), 400, 1) == pytest.approx(0.5)


def test_its_group_times_and_fades_it(tone):
    group = Layer(name="G", start=0.5, duration=1.0, content=Group(layers=(sound(tone),)))
    samples = mix(piece(replace(group, transition_in=Transition("crossfade", easing="linear"))))
    levels = [level(samples, 400, time) for time in (0.4, 0.75, 1.6)]
    assert levels == pytest.approx([0, 0.25, 0], abs=0.002)
    assert not mix(piece(replace(group, visible=False))).any()


def test_in_a_loop_it_comes_round_as_a_picture_does():
    late = sound(make_sound("a.wav", beeps([0.2, 0.8], 1)), start=1.5, duration=1.0)
    assert starts(mix(piece(late, loop=True))) == pytest.approx([0.3, 1.7], abs=0.001)
    assert starts(mix(piece(late))) == pytest.approx([1.7], abs=0.001)


def test_a_sound_with_what_only_a_picture_can_have_is_refused(tone):
    api.save(piece(replace(sound(tone), transition_in=Transition("crossfade"))), "a.smooth")
    with pytest.raises(api.StudioError, match=r"'Music' is a sound.*fade_in"):
        api.load("a.smooth")
    api.save(piece(sound(tone), photo()), "b.smooth")
    with pytest.raises(api.UsageError, match="cannot be a matte"):
        api.load("b.smooth", values={"A.matte": "Music"})


@pytest.mark.parametrize("speed", [0.2, 0.5, 1.25, 2.0, 4.0])
@pytest.mark.parametrize("backwards", [False, True])
def test_speed_keeps_the_pitch_and_the_place(speed, backwards):
    times, length = np.array([0.2, 0.6]) * 2 * speed, 0.1 * 2 * speed
    path = make_sound("a.wav", beeps(times, 2 * speed, length=length))
    samples = mix(piece(sound(path, clip_speed=speed, clip_reverse=backwards)))
    assert hertz(samples) == pytest.approx(1000, abs=10)
    expected = [0.6, 1.4] if backwards else [0.4, 1.2]
    assert starts(samples) == pytest.approx(expected, abs=0.033 / min(speed, 1))


def test_a_ramp_keeps_the_pitch_and_the_place_and_a_freeze_is_silent():
    path = make_sound("a.wav", beeps([1, 3, 6], 8, length=0.3))
    ramp = Track((Key(0.0, 1.0, "linear"), Key(4.0, 3.0)))  # it is at t + t² / 4
    samples = mix(piece(sound(path, duration=4, clip_speed=ramp), duration=4))
    assert hertz(samples) == pytest.approx(1000, abs=10)
    assert starts(samples) == pytest.approx(2 * np.sqrt(np.array([2, 4, 7])) - 2, abs=0.03)
    assert not mix(piece(sound(path, clip_start=1.1, clip_speed=0.0))).any()


@pytest.mark.parametrize("speed", [1.0, 1.5])
def test_a_split_cannot_be_heard(tone, speed):
    cut = 0.7125
    left = sound(tone, duration=cut, clip_speed=speed)
    right = sound(tone, cut, 2 - cut, clip_start=cut * speed, clip_speed=speed)
    assert abs(mix(piece(left, right)) - mix(piece(sound(tone, clip_speed=speed)))).max() < 1e-6


def test_it_is_saved_set_collected_relinked_and_exported(tone):
    api.save(piece(sound(tone), photo()), "a.smooth")
    api.collect(api.load("a.smooth", values={"Music.volume": "50%"}), "copy/a.smooth")
    tone.unlink()
    samples = sound_of(api.load("copy/a.smooth"))
    assert abs(samples - sine(400, 2, 0.25)[:, None]).max() < 0.001
    with pytest.raises(api.StudioError, match=r"tone\.wav"):
        api.export(api.load("a.smooth"), "a.mp4")
    found = footage.relink(api.load("a.smooth"), tone, Path("copy/media/tone.wav").absolute())
    assert api.export(found, "a.webm") == []
    assert [stream["codec_name"] for stream in probe("a.webm")] == ["vp9", "opus"]
    assert api.export(found, "a.gif") == ["This format has no sound. MP4, WebM and MOV keep it."]


def test_a_file_with_no_sound_or_cut_off_is_named():
    with pytest.raises(api.StudioError, match=r"mountains\.jpg has no sound"):
        api.export(piece(sound(MOUNTAINS)), "a.mp4")
    whole = make_sound("a.flac", sine(400, 4)).read_bytes()
    Path("a.flac").write_bytes(whole[: len(whole) // 2])
    assert "a.flac is cut off" in api.export(piece(sound("a.flac")), "a.mov")[0]


def test_peaks_are_the_highest_levels():
    ramp = sine(1000, 12, 1) * np.linspace(0, 1, 12 * RATE)
    track = open_sound(make_sound("a.flac", ramp))
    assert peaks(track, 4, 8, 4) == pytest.approx(np.arange(5, 9) / 12, abs=0.005)
    assert peaks(track, 18, -6, 4) == pytest.approx([0, 1, 0.5, 0], abs=0.005)
    assert peaks(track, 6, 6.001, 3) == pytest.approx([0.5] * 3, abs=0.005)
    assert not peaks(track, 20, 30, 5).any()


def test_shaders_hear_the_mix(tone):
    project = piece(sound(tone, volume=0.5, fade_out=1.0), sound(tone, start=0.3))
    place = round(1.7 * RATE)
    heard = listening.waveform(project, 1.7, 512)
    assert abs(heard - mix(project)[place - 256 : place + 256]).max() < 1e-4
    magnitudes = listening.spectrum(piece(sound(tone)), 1.0, 600)[0]
    assert (magnitudes.argmax(), magnitudes.max()) == (10, pytest.approx(0.5, abs=0.01))
    assert magnitudes[30:].max() < 0.001
    assert not listening.waveform(piece(photo()), 1.0, 512).any()
