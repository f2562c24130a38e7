"""Exported sound, read back with Debian's FFmpeg."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from studio import api
from studio.animation.values import File, Key, Track
from studio.document import edits
from studio.document.edits import Address
from studio.document.layer import Text
from tests.effects.test_every_effect import others
from tests.media.test_clips import counter, played
from tests.support import ffmpeg, make_clip

BLACK = ("-f", "lavfi", "-i", "color=s=32x32:r=10")


def tone(expression, layout="stereo", rate=48000):
    return "-f", "lavfi", "-i", f"aevalsrc='{expression}':s={rate}:c={layout}"


def beep(at):
    return f"0.5*sin(2*PI*1000*t)*between(t,{at},{at}+0.2)"


def sound_of(project, **options):
    api.export(project, "out.mov", overwrite=True, **options)
    data = ffmpeg("-i", "out.mov", "-vn", "-f", "f32le", "-")
    return np.frombuffer(data, np.float32).reshape(-1, 2)


def onsets(samples):
    loud = np.abs(samples[: len(samples) // 240 * 240]).reshape(-1, 480).max(axis=1) > 0.05
    return np.flatnonzero(np.diff(np.r_[0, loud]) > 0) / 200


def pitch(samples):
    return np.abs(np.fft.rfft(samples[:, 0])).argmax() * 48000 / len(samples)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(("layout", "rate"), [("5.1", 48000), ("mono", 44100)])
def test_sound_keeps_its_place_whatever_changes_part_way(layout, rate, restarts):
    for n, form in enumerate([("stereo", 48000), (layout, rate), ("stereo", 48000)]):
        coding = f"-t 1 -c:v libx264 -bf 0 -c:a ac3 -output_ts_offset {1 if restarts else n + 1}"
        ffmpeg(*BLACK, *tone(beep(0.4), *form), *coding.split(), f"{n}.ts")
    Path("a.ts").write_bytes(b"".join(Path(f"{n}.ts").read_bytes() for n in range(3)))
    assert onsets(sound_of(played("a.ts"))) == pytest.approx([0.4, 1.4, 2.4], abs=0.04)
    assert onsets(sound_of(played("a.ts"), frames=(20, 29))) == pytest.approx([0.4], abs=0.04)


def test_the_default_sound_track_plays():
    tones = [*tone("0.5*sin(2*PI*300*t)"), *tone("0.5*sin(2*PI*700*t)")]
    tracks = "-t 1 -map 0 -map 1 -map 2 -disposition:a:0 0 -disposition:a:1 default"
    ffmpeg(*BLACK, *tones, *tracks.split(), "a.mkv")
    assert pitch(sound_of(played("a.mkv"))) == pytest.approx(700, abs=2)


def test_surround_is_mixed_down_to_ffmpegs_level():
    ffmpeg(*BLACK, *tone("0.5*sin(2*PI*200*t)", "5.1"), "-t", "1", "-c:a", "flac", "a.mkv")
    theirs = np.frombuffer(ffmpeg("-i", "a.mkv", "-ac", "2", "-f", "s16le", "-"), np.int16) / 32768
    assert sound_of(played("a.mkv")).max() == pytest.approx(theirs.max(), abs=0.01)


def test_a_loud_mix_is_limited_and_keeps_its_shape():
    clip = make_clip("a.mp4", counter(20), sound="0.9*sin(2*PI*400*t)")
    samples = sound_of(played(clip, values={"picture.volume": 2}))[24000:72000]
    spectrum = np.abs(np.fft.rfft(samples[:, 0]))
    assert 0.9 < abs(samples).max() < 0.999
    assert spectrum[1200] < 0.01 * spectrum[400]  # clipping would give a third harmonic of 20%


def keyed(project, name, *keys):
    address = Address(project.layers[0].content.id, name)
    return edits.put(project, address, Track(tuple(Key(*key) for key in keys)))


def test_sound_follows_a_keyed_start_as_the_picture_does():
    clip = make_clip("a.mp4", counter(40), sound="0.5*sin(2*PI*200*t*(1+gte(t,3)))")
    project = played(clip, duration=1)
    doubled = keyed(project, "clip_start", (0.0, 0.0, "linear"), (1.0, 1.0))
    assert pitch(sound_of(doubled)) == pytest.approx(400, abs=2)
    backwards = keyed(project, "clip_start", (0.0, 2.5, "linear"), (1.0, 0.5))
    assert pitch(sound_of(backwards)) == pytest.approx(200, abs=2)
    jumped = sound_of(keyed(project, "clip_start", (0.0, 0.0, "hold"), (0.5, 2.6)))
    assert [pitch(half) for half in np.split(jumped, 2)] == pytest.approx([200, 400], abs=3)


def test_sound_follows_a_keyed_file():
    clips = [make_clip(f"{f}.mp4", counter(10), sound=f"0.5*sin(2*PI*{f}*t)") for f in (200, 500)]
    first, second = (File(clip.absolute()) for clip in clips)
    samples = sound_of(keyed(played(clips[0]), "file", (0.0, first), (0.5, second)))
    assert [pitch(half) for half in np.split(samples, 2)] == pytest.approx([200, 500], abs=3)


@settings(max_examples=8)
@given(st.randoms(use_true_random=False))
def test_any_parameter_that_can_be_keyed_can_be_exported_with_sound(dice):
    clip = Path("a.mp4").absolute()
    if not clip.exists():
        make_clip(clip, counter(10), sound="0.5*sin(2*PI*300*t)")
    effect = dice.choice(["blur", "kaleidoscope", "crossfade", "wave-transition", "noise-wipe"])
    inputs = {"input": clip} if effect in ("blur", "kaleidoscope") else {"from_": clip, "to": clip}
    project = api.load(effect, duration=0.5, fps=6, **inputs)
    title = api.load("blur", input=clip).layers[0]
    title = replace(title, content=Text(), modifiers=())
    project = edits.add_layer(project, title)
    for _, owner in list(project.owners()):
        for param in project.effect(owner.effect).params.values():
            choices = {"image": [File(clip), ""], "text": ["A", ""], "font": [""]}.get(param.type)
            values = [*(choices or others(param)), param.default]
            easing = dice.choice(["linear", "hold", "ease-out-back"])
            first = File(clip) if param.name == "file" else dice.choice(values)
            keys = Key(0.0, first, easing), Key(0.3, dice.choice(values))
            track = param.check_value(Track(keys, dice.choice(["hold", "repeat", "ping-pong"])))
            project = edits.put(project, Address(owner.id, param.name), track)
    samples = sound_of(project)
    assert len(samples) == 24000
    assert abs(samples).max() < 0.999
