"""The Swift round a shader behaves as an app needs."""

import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.animation.values import Key, Track
from tests.codegen import code_swift, swift_statements
from tests.codegen.code_hosts import SIZE, case_for
from tests.codegen.code_swift import premultiplied
from tests.codegen.swift_statements import body_of, evaluated, shader_calls
from tests.support import read


def swift_of(source, loop=None, **options):
    project = api.load(source, size=SIZE, **options)
    api.code(replace(project, loop=project.loop if loop is None else loop), "swiftui", source)
    (path,) = Path(source).glob("*.swift")
    code_swift.nodes_of(swift := path.read_text())
    return swift


def numbers_of(call):
    return [number for _, value in call.arguments for number in value]


@pytest.mark.parametrize("source", ["circular-reveal", "page-warp", "wave-transition"])
def test_a_transition_is_off_at_rest_and_with_reduce_motion(source):
    swift = swift_of(source)

    def is_on(amount, leaving, **state):
        return shader_calls(swift, 0, leaving=leaving, amount=amount, **state)[0].is_enabled

    assert [is_on(amount, False) for amount in (0, 0.5, 1, 1.2)] == [True, True, False, False]
    assert [is_on(amount, True) for amount in (-0.2, 0, 0.5, 1)] == [False, False, True, True]
    assert not is_on(0.5, False, reduceMotion=True)
    assert ".opacity(reduceMotion ? presence : 1)" in swift


def test_the_sample_offset_is_the_effects_reach_and_lengths_may_be_in_points():
    swift = swift_of("blur")
    (in_heights,) = shader_calls(swift, 0, size=(400, 200), settings={"radius": 0.02})
    (in_points,) = shader_calls(swift, 0, size=(400, 200), settings={"radiusInPoints": 4})
    assert in_heights == in_points
    assert in_points.sample_offset == pytest.approx((3.5 * 4 + 2,) * 2)
    (anywhere,) = shader_calls(swift_of("kaleidoscope"), 0, size=(400, 200))
    assert anywhere.sample_offset == (400, 200)


def test_the_sample_offset_holds_all_that_a_style_paints():
    case = case_for("layer-style", "swiftui", values={"glow": 0.5})
    (call,) = shader_calls(swift_of("layer-style", values={"glow": 0.5}), 0.9, size=SIZE)
    painted = np.argwhere(api.render(case.project, 0.9)[..., 3] > 0)
    logo = np.argwhere(read(case.pictures["source"])[..., 3] > 0)
    past = max(*(painted.max(0) - logo.max(0)), *(logo.min(0) - painted.min(0)))
    assert 0 < past <= call.sample_offset.height < SIZE[1] / 2


def player_at(swift, elapsed, **state):
    """Whether its timeline is paused, and the time that it shows."""
    date = SimpleNamespace(timeIntervalSince=lambda start: elapsed - start)
    scope = {"context": SimpleNamespace(date=date), "start": 0, "duration": 2, "fixedTime": None}
    scope |= {"isEnabled": True, "reduceMotion": False, "isFinished": False} | state
    scope = swift_statements.run(body := body_of(swift, "Player"), scope)
    if watched := re.search(r"onChange\(of: (.*), initial: true\).* isFinished = ", body):
        scope["isFinished"] = evaluated(watched[1], scope)
    return evaluated(re.search(r"paused: (.*)\)\)", body)[1], scope), scope["time"]


def test_the_timeline_ticks_only_while_something_moves():
    loop, once = swift_of("radar-sweep"), swift_of("band", loop=False)
    assert player_at(loop, 7) == (False, 7)
    assert player_at(loop, 7, duration=4) == (False, 3.5)
    assert player_at(loop, 7, reduceMotion=True) == (True, 0)
    assert player_at(loop, 7, fixedTime=0.5) == (True, 0.5)
    assert player_at(loop, 7, isEnabled=False)[0]
    assert player_at(once, 1) == (False, 1)
    assert player_at(once, 7) == player_at(once, 0, reduceMotion=True) == (True, 2)
    assert "TimelineView" not in swift_of("blur", values={"radius": 0.01})


def test_a_loop_repeats_its_keys_while_its_running_total_goes_on():
    speed = Track((Key(0.0, 0.2, "linear"), Key(2.0, 0.6)))
    radius = Track((Key(0.0, 0.2, "linear"), Key(1.0, 0.4, "linear"), Key(2.0, 0.2)))
    swift = swift_of("radar-sweep", values={"sweep_speed": speed, "radius": radius})

    def changes(before, after, **settings):
        a, b = (numbers_of(shader_calls(swift, t, settings=settings)[0]) for t in (before, after))
        return sorted(change for change in np.round(np.subtract(b, a), 3) if change)

    assert changes(0.5, 4.5) == [1.6]
    assert changes(0.5, 4.5, sweepSpeed=0.1) == [0.4]
    assert max(map(abs, changes(1.999, 2.001))) < 0.002


def test_counts_are_whole_and_settings_animate():
    swift = swift_of("kaleidoscope")
    assert "var segments: Int = 6\n" in swift
    getter, setter = re.search(r"values: \[\n(.*?)\]\)\n.*?set \{(.*?)\}", swift, re.S).groups()
    gotten = re.findall(r"^ *(?:Double\()?([\w.]+)", getter, re.M)
    assert gotten == ["effectRotation", "smoothness", "center.x", "center.y", "zoom"]
    assert re.findall(r"([\w.]+)\?? = .*\[(\d)\]", setter) == [
        (name, str(index)) for index, name in enumerate(gotten)
    ]
    assert "count: 5)" in swift


def test_the_old_view_leaving_from_above_the_new_one_gives_the_designed_swap():
    for source in ("smooth-mask", "page-curl", "page-warp"):
        case = case_for(source, "web")
        old, new = (premultiplied(read(case.pictures[name])) for name in ("from", "to"))
        frames = np.array(code_swift.played(case.written("swiftui"), old, case.times, leaving=True))
        swapped = frames + new * (1 - frames[..., 3:] / 255)
        # SwiftUI blends sRGB values, so soft edges and shadows differ a little.
        assert np.abs(swapped - case.expected()).mean(axis=(1, 2, 3)).max() < 4, source


def test_everything_declares_its_availability_and_the_preview_is_for_debugging():
    for source in ("crossfade", "wave-transition", "blur", "band"):
        swift = swift_of(source)
        declared = re.findall(
            r"^(.*)\n(?:private )?(?:struct|let|extension (?!Bundle))", swift, re.M
        )
        assert set(declared) == {"@available(iOS 17, macOS 14, *)"}
        assert re.search(r"#if DEBUG\n.*Demo: View.*#Preview.*#endif\n$", swift, re.S)
