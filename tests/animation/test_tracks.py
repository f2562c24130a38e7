from fractions import Fraction

import numpy as np
import pytest

from studio import api, library
from studio.animation.values import Key, Track
from studio.document import edits
from studio.document.edits import Address, keyframes, timing
from studio.document.project import Project
from studio.foundation import colour

KALEIDOSCOPE, RADAR = library.bundled("kaleidoscope").params, library.bundled("radar-sweep").params


def line(*values, after="hold", easing="linear"):
    return Track(tuple(Key(float(i), value, easing) for i, value in enumerate(values)), after)


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("hold", [0, 5, 10, 10, 10]),
        ("repeat", [0, 5, 10, 2.5, 7.5]),
        ("ping-pong", [0, 5, 10, 7.5, 7.5]),
    ],
)
def test_a_track_before_between_and_past_its_keys(after, expected):
    track, times = line(0.0, 10.0, after=after), [-1, 0.5, 1, 1.25, 2.75]
    assert [KALEIDOSCOPE["rotation"].at(track, time) for time in times] == pytest.approx(expected)
    assert track.sample(np.array(times), np.array([0.0, 10.0])) == pytest.approx(expected)


def test_angles_pass_a_whole_turn():
    assert KALEIDOSCOPE["rotation"].at(line(0.0, 720.0), 0.75) == 540


def test_overshoot_stays_within_a_parameters_range():
    assert KALEIDOSCOPE["zoom"].at(line(1.0, 5.0, easing="ease-out-back"), 0.6) == 5


def test_colours_mix_without_a_dark_middle_or_a_tint_from_transparency():
    red, green, _, _ = colour.channels(colour.blend("#ff0000", "#00ff00", 0.5))
    assert red > 190
    assert green > 150
    assert colour.blend("#00000000", "#ffcc00", 0.5) == "#ffcc0080"
    assert colour.blend("#000000", "#ffffff", 0.5) == "#636363"  # Oklab L = 0.5


def test_a_changing_speed_is_integrated():
    assert RADAR["sweep_speed"].total(line(1.0, 3.0), 1.5) == pytest.approx(2 + 1.5)


@pytest.mark.parametrize("fps", [29.97, "30000/1001", Fraction(30000, 1001)])
def test_broadcast_rates_are_exact(fps):
    project = api.load("crossfade", fps=fps, duration=10.01)
    assert (project.rate, project.frame_count) == (Fraction(30000, 1001), 300)


def test_a_one_shot_ends_on_its_end_and_a_loop_just_before():
    assert Project(fps=5, duration=1).frame_time(4) == 1
    assert Project(fps=5, duration=1, loop=True).frame_time(4) == pytest.approx(0.8)


def test_trimming_leaves_keyframes_where_they_are_in_the_project():
    project = api.load("antialiased-circle")
    (layer,) = project.layers
    radius = Address(layer.content.id, "radius")
    trimmed = timing.trim(project, layer.id, 0.4, 1.7)
    assert keyframes.value_at(trimmed, radius, 0.8) == pytest.approx(
        keyframes.value_at(project, radius, 0.8)
    )


def test_a_key_moved_onto_another_replaces_it_and_the_last_deleted_leaves_its_value():
    project = api.load("kaleidoscope")
    address, track = Address(project.layers[0].modifiers[0].id, "zoom"), line(2.0, 3.0)
    chosen = {address: frozenset([track.keys[0].id])}
    project = keyframes.retime_keys(edits.put(project, address, track), chosen, lambda t: t + 1)
    assert [(k.time, k.value) for k in project.layers[0].modifiers[0].values["zoom"].keys] == [
        (1, 2)
    ]
    assert keyframes.delete_keys(project, chosen).layers[0].modifiers[0].values["zoom"] == 2


@pytest.mark.parametrize("after", ["hold", "repeat", "ping-pong"])
@pytest.mark.parametrize("time", [0.2, 1.3, 4.1, 3600.7])
def test_a_speed_is_integrated_over_any_number_of_laps(after, time):
    keys = Key(0.5, 0.2, "ease-out-back"), Key(1.0, 2.0, "spring(0.4, 0.3)"), Key(2.0, 0.5)
    track, param = Track(keys, after), RADAR["sweep_speed"]
    times = (np.arange(2_000_000) + 0.5) * time / 2_000_000
    speeds = np.clip(track.sample(times, np.array([0.2, 2.0, 0.5])), param.min, param.max)
    assert param.total(track, time) == pytest.approx(speeds.mean() * time, rel=1e-4)
