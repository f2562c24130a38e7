"""Drivers, paths, and layers that wrap round a loop."""

import json
import math
import random

import numpy as np
import pytest
from msgspec.structs import replace

from studio.animation.values import Driven, Heading, Key, Link, Noise, Oscillator, Track
from studio.document import assignments, edits, storage
from studio.document.edits import Address, drivers, keyframes, linking, paths, timing
from studio.document.layer import Generator
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError
from tests.scene.layers import disc, frame, group, keyed, layer

TIMES = np.linspace(0, 2, 121)


def one(name, value, **canvas):
    made = disc(**{name: value})
    return Project(layers=(made,), **canvas), Address(made.id, name)


def values(project, address, times=TIMES):
    return np.array([keyframes.value_at(project, address, time) for time in times])


def random_source(dice):
    frequency = dice.uniform(0.2, 4)
    if dice.random() < 0.5:
        return Noise(frequency, dice.choice([0.0, 0.6]), dice.randrange(99))
    wave = dice.choice(["sine", "triangle", "square", "saw", "bounce", "circle"])
    return Oscillator(wave, frequency, dice.uniform(0, 360))


def random_driven(dice, **canvas):
    name, first, last, amount = dice.choice(
        [
            ("rotation", 10.0, 90.0, 30.0),
            ("opacity", 0.9, 0.2, 0.3),
            ("position", (0.3, 0.4), (0.6, 0.5), (0.1, 0.2)),
            ("scale", (1.0, 1.0), (2.0, 2.0), (0.5, 0.5)),
        ]
    )
    base = first if canvas or dice.random() < 0.5 else keyed(first, last, "ease-in-out")
    return one(name, Driven(base, random_source(dice), amount), **canvas)


@pytest.mark.parametrize(
    ("wave", "expected"),
    [
        ("sine", [0, 0.5**0.5, 1, 0, -1]),
        ("triangle", [0, 0.5, 1, 0, -1]),
        ("square", [1, 1, 1, -1, -1]),
        ("saw", [0, 0.25, 0.5, -1, -0.5]),
        ("bounce", [0, 0.4375, 0.75, 1, 0.75]),
    ],
)
def test_an_oscillator_swings_about_its_base(wave, expected):
    project, address = one("rotation", Driven(10.0, Oscillator(wave, 2.0), 30.0))
    found = values(project, address, np.array([0, 1, 2, 4, 6]) / 16)
    assert found == pytest.approx(10 + 30 * np.array(expected), abs=1e-6)


def test_a_circle_is_round_on_screen_and_its_follower_faces_forward():
    project, position = one("position", (0.5, 0.5))
    project = drivers.adjust(
        drivers.drive(project, position, Oscillator()), position, "wave", "circle"
    )
    offsets = (values(project, position) - 0.5) * project.size
    assert np.hypot(*offsets.T) == pytest.approx(108, abs=0.01)
    rotation = position._replace(name="rotation")
    project = drivers.drive(project, rotation, Heading())
    assert values(project, rotation, [0, 0.25, 0.75]) == pytest.approx([0, 90, -90], abs=0.01)


def test_noise_is_smooth_bounded_and_set_by_its_seed():
    times = np.linspace(0, 60, 6001)

    def shaking(seed):
        project, _ = one("position", Driven((0.0, 0.0), Noise(1.0, 0.0, seed), (1.0, 1.0)))
        param = project.effect("layer").params["position"]
        return project.motion.levels(project.layers[0], param, times)

    first = shaking(1)
    assert (first == shaking(1)).all()
    assert 0.8 < np.abs(first).max() <= 1
    assert np.abs(np.diff(first, 2, axis=0)).max() < 0.01
    for other in (shaking(2)[:, 0], first[:, 1]):
        assert abs(np.corrcoef(first[:, 0], other)[0, 1]) < 0.25
    assert 0.5 < np.count_nonzero(np.diff(np.sign(first[:, 0]))) / 2 / 60 < 1.2


def test_a_link_goes_through_its_range_and_a_smoothstep_whatever_the_clocks():
    leader = replace(disc(rotation=keyed(0.0, 100.0)), start=0.5)
    follows = Link("rotation", leader.id, low=20.0, high=60.0, delay=0.1)
    follower = disc(opacity=Driven(0.2, follows, 0.5))
    project = Project(layers=(leader, follower))
    share = np.clip((50 * (TIMES - 0.6) - 20) / 40, 0, 1)
    found = values(project, Address(follower.id, "opacity"))
    assert found == pytest.approx(0.2 + 0.5 * share**2 * (3 - 2 * share))
    gone = edits.remove(project, leader.id)
    assert storage.loads(storage.dumps(gone)) == gone
    assert values(gone, Address(follower.id, "opacity")) == pytest.approx(0.2)


def test_links_in_a_cycle_are_refused_by_name():
    a, b = replace(disc(), name="Sun"), replace(disc(), name="Moon")
    first, second = Address(a.id, "rotation"), Address(b.id, "opacity")
    project = drivers.link(Project(layers=(a, b)), first, second)
    with pytest.raises(StudioError, match="cycle: 'Sun' rotation → 'Moon' opacity → 'Sun' rot"):
        drivers.link(project, second, first)
    turned = drivers.drive(project, first, Heading())
    with pytest.raises(StudioError, match="cycle"):
        drivers.link(turned, Address(a.id, "position"), first)
    by_hand = edits.put(project, second, Driven(1.0, Link("Sun.layer.rotation"), 1.0))
    with pytest.raises(StudioError, match="cycle"):
        storage.loads(storage.dumps(by_hand))


def test_a_chain_of_links_has_a_limit():
    layers = [disc()]
    for _ in range(40):
        layers.append(disc(rotation=Driven(0.0, Link("rotation", layers[-1].id), 1.0)))
    with pytest.raises(StudioError, match="links nest past the limit of 32"):
        storage.loads(storage.dumps(Project(layers=tuple(layers))))


def test_copies_follow_each_other_and_not_the_originals():
    leader = disc()
    follower = disc(opacity=Driven(0.0, Link("radius", leader.content.id), 1.0))
    first, second = edits.renewed([leader, follower])
    assert second.values["opacity"].source.owner == first.content.id != leader.content.id


@pytest.mark.parametrize("seed", range(12))
def test_a_driver_closes_in_a_loop(seed):
    dice = random.Random(seed)
    project, address = random_driven(dice, loop=True, duration=dice.uniform(0.5, 1.9))
    times = np.linspace(0, 0.1, 7)
    start, end = values(project, address, times), values(project, address, times + project.duration)
    assert end == pytest.approx(start, abs=1e-6)
    assert np.ptp(values(project, address)) > 0.1


@pytest.mark.parametrize("seed", range(16))
def test_baking_saving_trimming_and_stretching_keep_the_motion(seed):
    project, address = random_driven(random.Random(seed))
    before = values(project, address)
    baked = drivers.bake(project, address)
    assert isinstance(baked.layers[0].values[address.name], Track)
    # A baked jump lies on the next sample, so a frame just beside one may differ.
    close = np.abs(values(baked, address) - before) <= 0.004 * np.ptp(before)
    assert close.mean() > 0.97
    assert storage.loads(storage.dumps(project)) == project
    trimmed = timing.trim(project, address.owner, 0.5, 2.0)
    assert values(trimmed, address, TIMES[30:]) == pytest.approx(before[30:], abs=1e-6)
    assert values(edits.retime(project, 6.0), address, 3 * TIMES) == pytest.approx(before, abs=1e-6)


def test_a_baked_sine_has_its_keys_on_the_peaks_and_repeats():
    project, address = one("rotation", Driven(0.0, Oscillator("sine", 2.0, 90.0), 30.0))
    track = drivers.bake(project, address).layers[0].values["rotation"]
    assert [(key.time, key.value) for key in track.keys] == [(0, 30), (0.25, -30), (0.5, 30)]
    assert track.after == "repeat"


def test_setting_a_driven_value_moves_its_base_and_keys_go_under_the_driver():
    project, address = one("rotation", Driven(0.0, Oscillator(), 30.0))
    moved = keyframes.set_value(project, address, 100.0, 0.25)
    assert values(moved, address, [0, 0.25]) == pytest.approx([70, 100])
    moved = keyframes.set_base(keyframes.toggle_key(moved, address, 0), address, 0.0, 1.0)
    assert values(moved, address, [0, 1.25]) == pytest.approx([70, 30])
    assert values(drivers.release(moved, address), address, [0, 1.25]) == pytest.approx([70, 0])


def test_a_driven_speed_is_integrated():
    speed = Driven(1.0, Oscillator(frequency=0.5), 0.5)
    project = Project(layers=(layer(Generator("radar-sweep", {"sweep_speed": speed})),))
    content, param = project.layers[0].content, project.effect("radar-sweep").params["sweep_speed"]
    for time in (0.3, 1.0, 0.1, 17.77):
        exact = time + 0.5 * (1 - math.cos(math.pi * time)) / math.pi
        assert project.motion.total(content, param, time) == pytest.approx(exact, abs=1e-4)


def test_set_adds_and_tunes_drivers():
    project = Project(layers=(replace(disc(), name="Sun"), replace(disc(), name="Moon")))
    changed = assignments.with_values(
        project,
        {
            "Sun.opacity": "0.5",
            "Sun.opacity.follows": "oscillator",
            "Sun.opacity.amount": "50%",
            "Sun.opacity.frequency": "2",
            "Moon.radius.follows": "Sun.opacity",
            "Moon.radius.amount": "0.1",
        },
    )
    radius = Address(changed.layers[1].content.id, "radius")
    assert values(changed, radius, [0, 0.125, 0.375]) == pytest.approx([0.25, 0.3, 0.2])
    for name, value, message in (
        ("Moon.opacity.amount", "1", "has no driver"),
        ("Sun.opacity.freqency", "1", "frequency"),
        ("Sun.opacity.follows", "Moon.radius", "cycle"),
        ("Sun.opacity.follows", "sine", "oscillator, noise"),
        ("Sun.fill.follows", "noise", "Only numbers and points"),
    ):
        with pytest.raises(UsageError, match=message):
            assignments.with_values(changed, {name: value})


def test_a_driven_layer_is_drawn_where_keys_would_put_it():
    swing = Driven((0.5, 0.5), Oscillator(frequency=0.25), (0.3, 0.0))
    by_keys = disc(position=keyed((0.7, 0.5), (0.9, 0.5)))
    assert np.abs(frame(disc(position=swing)) - frame(by_keys)).max() < 1


def arch(easing="linear"):
    keys = Key(0.0, (0.1, 0.8), easing, tangents=(0, 0, 0, -0.9)), Key(2.0, (0.9, 0.8))
    return one("position", Track(keys))


def test_a_curved_path_is_the_bezier_and_is_travelled_evenly():
    project, address = arch()
    places = values(project, address) * project.size
    steps = np.hypot(*np.diff(places, axis=0).T)
    assert steps.max() / steps.min() < 1.02
    t = np.linspace(0, 1, 20001)[:, None]
    a, b, d = np.array([(0.1, 0.8), (0.1, -0.1), (0.9, 0.8)]) * project.size
    curve = (1 - t) ** 3 * a + 3 * (1 - t) ** 2 * t * b + (3 * (1 - t) * t**2 + t**3) * d
    assert max(np.hypot(*(curve - place).T).min() for place in places) < 0.2
    assert values(project, address, [-1, 0, 2, 3]) == pytest.approx(
        np.array([(0.1, 0.8), (0.1, 0.8), (0.9, 0.8), (0.9, 0.8)])
    )


def test_turning_along_a_path_holds_its_direction_at_rest():
    project, position = arch("smoothstep")
    rotation = position._replace(name="rotation")
    project = drivers.drive(project, rotation, Heading())
    before, start, middle, end, after = values(project, rotation, [-1, 0, 1, 2, 3])
    assert before == start == pytest.approx(-90, abs=0.1)
    assert end == after == pytest.approx(math.degrees(math.atan2(0.9 * 9, 0.8 * 16)), abs=0.1)
    across, down = np.diff(values(project, position, [0.999, 1.001]), axis=0)[0] * project.size
    assert middle == pytest.approx(math.degrees(math.atan2(down, across)), abs=0.2)


def test_a_smoothed_path_has_no_corners_and_can_be_given_one_speed():
    corners = [(0.2, 0.2), (0.8, 0.25), (0.7, 0.8), (0.6, 0.7), (0.2, 0.2)]
    track = Track(tuple(Key(index / 2, corner) for index, corner in enumerate(corners)))
    project, address = one("position", track)
    project = paths.even_speed(paths.smooth(project, address), address)
    moves = np.diff(values(project, address, np.linspace(0, 2, 2001)) * project.size, axis=0)
    speeds = np.hypot(*moves.T)
    assert speeds.max() / speeds.min() < 1.05
    directions = moves / speeds[:, None]
    assert (directions * np.roll(directions, 1, 0)).sum(1).min() > 0.95
    assert not paths.track_at(paths.straighten(project, address), address).is_curved


@pytest.mark.parametrize(
    "position", [arch()[0].layers[0].values["position"], Driven((0.4, 0.5), Noise(), (0.1, 0.2))]
)
def test_a_path_or_a_driver_stays_put_when_its_group_goes(position):
    holder = group(disc(0.1, position=position), rotation=30.0, scale=(0.8, 0.8))
    project = Project(layers=(holder,))
    freed = linking.ungroup(project, holder)
    assert np.abs(frame(*freed.layers, time=0.7) - frame(holder, time=0.7)).max() < 2


@pytest.mark.parametrize("offset", [0.5, -0.5])
@pytest.mark.parametrize("grouped", [False, True])
def test_an_offset_layer_wraps_round_a_loop(offset, grouped):
    moving = disc(0.1, position=keyed((0.1, 0.5), (0.9, 0.5)))
    late = replace(moving, start=offset)
    late = group(late) if grouped else late
    for time in (0, 0.25, 0.5, 1.5, 1.75):
        expected = frame(moving, time=(time - offset) % 2)
        assert (frame(late, time=time, loop=True) == expected).all()
    outside = 0.25 if offset > 0 else 1.75
    assert not frame(late, time=outside).any()
    saved = json.loads(storage.dumps(Project(layers=(late,), loop=True))) | {"format": 2}
    assert not storage.loads(json.dumps(saved).encode()).wraps
    assert not frame(late, time=outside, loop=True, wraps=False).any()
