"""Splitting, speed, reverse and freeze, by the frames and the sound that come out."""

import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.animation.values import Driven, File, Key, Oscillator, Track
from studio.document import edits, storage
from studio.document.edits import applying, clips, naming, panning, splitting, storyline, timing
from studio.document.layer import (
    Footage,
    Generator,
    Group,
    Layer,
    Matte,
    Repeater,
    Sound,
    Text,
    Transition,
)
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.paths import SAMPLES
from studio.media.clips.clip_reader import ClipReader
from studio.scene.voices import voices
from tests.scene import layers
from tests.support import make_clip, premultiplied, worst

SIZE = (64, 36)
STEP = 6  # grey levels from one frame of the counting clip to the next


@pytest.fixture(scope="module")
def counting(tmp_path_factory):
    """Four seconds in which each frame is lighter than the last, with one keyframe."""
    frames = [np.full((36, 64, 3), 10 + STEP * number) for number in range(40)]
    path = tmp_path_factory.mktemp("clips") / "count.mp4"
    return make_clip(path, frames, "-g", "999", "-crf", "0", sound="sin(2000*t)")


def clip_project(path, duration=4.0, **values):
    clip = Layer(name="count", duration=duration, content=Footage({"file": File(path), **values}))
    return Project(size=SIZE, fps=10, duration=duration, loop=True, layers=(clip,))


def numbers(project):
    """Which of the counting clip's frames each frame shows."""
    times = map(project.frame_time, range(project.frame_count))
    return [round((int(api.render(project, time)[18, 32, 1]) - 10) / STEP) for time in times]


def random_project(dice, clip):
    def transition():
        effect = dice.choice(["crossfade", "circular-reveal"])
        softness = {"softness": layers.keyed(0.0, 0.3)} if effect != "crossfade" else {}
        return Transition(effect, softness, duration=dice.uniform(0.3, 1.2))

    def playing():
        speed = dice.choice([1.0, 0.5, layers.keyed(0.3, 1.6)])
        return {"file": File(clip), "clip_speed": speed, "clip_reverse": dice.random() < 0.4}

    def overlay():
        swing = Driven(0.0, Oscillator(frequency=0.7), 30.0)
        content = dice.choice([Generator("radar-sweep"), Text({"text": "Cut"}), Footage(playing())])
        values = {"position": layers.keyed((0.3, 0.4), (0.7, 0.6), "ease-in"), "rotation": swing}
        return replace(
            layers.layer(content, **values),
            start=dice.uniform(0, 1),
            transition_in=dice.choice([None, transition()]),
            transition_out=dice.choice([None, transition()]),
        )

    files = [(SAMPLES / "logo.png", 1.6), (clip, 1.6), (SAMPLES / "logo.png", 1.6)]
    show = applying.slides(files, [transition()], 0.0)
    show[1] = replace(show[1], content=Footage(playing()))
    inner = replace(layers.layer(Group(layers=(overlay(),), speed=1.3)), start=0.2)
    matte = replace(layers.disc(layers.keyed(0.1, 0.5)), visible=False, duration=3.0)
    dots = replace(layers.disc(layers.keyed(0.02, 0.1)), repeater=Repeater({"stagger": 0.2}))
    matted = replace(overlay(), matte=Matte(layer=matte.id))
    fades = {"fade_in": 1.2, "fade_out": 1.2, "volume": layers.keyed(0.5, 1.0)}
    music = Layer(name="Music", duration=3.0, content=Sound(playing() | fades))
    stack = (music, *show, inner, matte, matted, dots, overlay())
    return Project(size=SIZE, fps=10, duration=3.0, layers=stack)


def heard(project, time):
    """The place and the gain of each voice that sounds at a time."""
    playing = (voice for voice in voices(project) if voice.start <= time < voice.end)
    sounding = [voice.at(time) for voice in playing if voice.sound_at(time)]
    return np.array(sorted((round(one.position, 6), one.gain) for one in sounding))


@pytest.mark.parametrize("seed", range(6))
def test_splitting_changes_no_frame_and_no_sound(counting, seed):
    dice = random.Random(seed)
    whole = cut = random_project(dice, counting)
    for _ in range(3):
        chosen = [layer for layer in cut.tree.layers if dice.random() < 0.6]
        cut = splitting.split(cut, chosen, cut.frame_time(dice.randrange(3, 27)))
    assert len(cut.tree.layers) > len(whole.tree.layers)
    cut = storage.loads(storage.dumps(cut))
    for time in map(whole.frame_time, range(1, 30, 2)):
        before, after = (premultiplied(api.render(project, time)) for project in (whole, cut))
        assert worst(before, after) <= 1, time
        assert heard(cut, time + 0.01) == pytest.approx(heard(whole, time + 0.01), abs=1e-5)


def test_a_photo_that_is_split_where_a_title_has_come_in_does_not_fade_with_it():
    title = replace(layers.disc(0.1), transition_in=Transition("crossfade"))
    whole = Project(size=SIZE, layers=(layers.photo(), title))
    cut = splitting.split(whole, whole.layers[:1], 1.0)
    assert len(cut.layers) == 3
    assert worst(api.render(cut, 0.8), api.render(whole, 0.8)) == 0


def test_the_design_of_a_transition_is_split_on_both_sides():
    whole = api.load(
        "circular-reveal", size=SIZE, from_=SAMPLES / "logo.png", to=SAMPLES / "blobs.png"
    )
    cut = splitting.split(whole, whole.layers[1:], 0.9)
    assert len(cut.layers) == 4
    for time in (0.5, 0.9, 1.4, 2.0):
        assert worst(api.render(cut, time), api.render(whole, time)) == 0


def test_a_clip_plays_faster_slower_and_backwards(counting):
    project = clip_project(counting, 2.0, clip_start=1.0)
    clip = project.layers[0].id
    assert numbers(clips.reverse(project, clip)) == list(range(29, 9, -1))
    fast = clips.set_speed(project, clip, 2)
    assert fast.layers[0].duration == fast.duration == 1
    assert numbers(clips.reverse(fast, clip)) == list(range(29, 9, -2))
    assert numbers(clips.set_speed(fast, clip, 0.5))[:6] == [10, 10, 11, 11, 12, 12]
    assert api.load(storage_path(project), values={"count.speed": 2}).layers[0].duration == 1


def storage_path(project):
    storage.save(project, Path("clip.smooth"))
    return "clip.smooth"


def test_trimming_a_reversed_clip_leaves_its_frames_where_they_were(counting):
    project = clip_project(counting, 2.0, clip_reverse=True)
    trimmed = timing.trim(project, project.layers[0].id, 0.5, 1.5)
    assert numbers(trimmed)[5:15] == numbers(project)[5:15] == list(range(14, 4, -1))


def test_a_reversed_clip_is_decoded_about_once(counting, monkeypatch):
    decoded, frames_from = [], ClipReader._decoded_from

    def counted(reader, key):
        for frame in frames_from(reader, key):
            decoded.append(frame.number)
            yield frame

    monkeypatch.setattr(ClipReader, "_decoded_from", counted)
    api.export(clip_project(counting, clip_reverse=True, volume=0.0), "back.mp4")
    assert 40 <= len(decoded) <= 4 * 40  # 820 if each frame were sought anew


@pytest.mark.parametrize("backwards", [False, True])
def test_a_freeze_holds_a_frame_and_then_the_clip_goes_on(counting, backwards):
    project = clip_project(counting, 1.0, clip_reverse=backwards)
    was = numbers(project)
    held = clips.freeze(project, project.layers[0].id, 0.4, 0.5)
    assert numbers(held) == was[:4] + [was[4]] * 5 + was[4:]


def test_pan_and_zoom_keeps_the_frame_covered_and_goes_round_its_moves():
    project = Project(size=SIZE, layers=(layers.photo(),))
    seen = []
    for _ in range(5):
        project = panning.pan_and_zoom(project, project.layers)
        first, last = (api.render(project, time) for time in (0, 2))
        assert first[..., 3].min() == last[..., 3].min() == 255
        assert worst(first, last) > 50
        seen.append(first.tobytes())
    assert (len(set(seen)), seen[4]) == (4, seen[0])
    longer = storyline.trim(project, project.layers[0].id, 0, 5)
    assert [key.time for key in longer.layers[0].values["scale"].keys] == [0, 5]
    with pytest.raises(StudioError, match="Select a picture"):
        panning.pan_and_zoom(project, [layers.disc()])


def test_a_layer_is_named_after_its_words_until_it_is_renamed():
    def typed(project, words):
        address = edits.Address(project.layers[0].content.id, "text")
        return naming.following(project, edits.put(project, address, words))

    project = Project(layers=(Layer(name="Text", duration=1.0, content=Text()),))
    title = project.layers[0].id
    assert typed(typed(project, "One"), "Two\n words").layers[0].name == "Two words"
    assert typed(project, Track((Key(0, "long " * 30),))).layers[0].name.endswith("long…")
    named = typed(naming.rename(project, title, "Heading"), "Three")
    assert named.layers[0].name == "Heading"
    assert naming.rename(named, title, " ").layers[0].name == "Three"
