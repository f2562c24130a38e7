"""Feedback is a pure function of time, however its frames are asked for."""

import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api, cli
from studio.animation.values import Key, Track
from studio.document import edits
from studio.document.layer import Adjustment, Generator, Group, Layer, Modifier, Transition
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.background import without_waiting
from studio.foundation.errors import StudioError
from studio.render.gl import memory
from studio.render.gl.checkpoints import Checkpoints
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame
from tests.scene.layers import disc, paint, random_content, random_transform
from tests.support import decoded, make_clip, read, worst

SIZE = (32, 18)
# Red counts the steps, green adds up a parameter, and blue is the number of the last step.
COUNT = """// kind = "generator"
// params.gain = { type = "float", default = 1, min = 0, max = 100 }
// passes.total = { draw = "added", feedback = true, precise = true, size = ["2", "1"] }

vec4 added(vec2 p) { return vec4(total(p).rg + vec2(1.0, gain), frame_index, 1.0); }
vec4 generate(vec2 p) { return total(); }
"""
ECHO = """// kind = "filter"
// passes.echo = { draw = "faded", feedback = true, precise = true }

vec4 faded(vec2 p) { return mix(source(p), echo(p), 0.75); }
vec4 apply(vec2 p) { return echo(); }
"""
SMEAR = """// kind = "transition"
// passes.sum = { draw = "added", feedback = true, precise = true }

vec4 added(vec2 p) { return sum(p) + to(p) * progress; }
vec4 transition(vec2 p) { return vec4(sum().rgb, 1.0); }
"""
SHADERS = {"count.glsl": COUNT, "echo.glsl": ECHO, "smear.glsl": SMEAR}


def project_of(*layers, duration=2.0, **fields):
    fields = {"size": SIZE, "fps": 10, "loop": True, "shaders": SHADERS} | fields
    return Project(duration=duration, layers=layers, **fields)


def counter(duration=2.0, **fields):
    return Layer(name="Count", duration=duration, content=Generator("count.glsl"), **fields)


def drawn(project, time, size=None):
    """The frame in linear light, and the steps that it took."""
    size = size or project.size
    with headless_renderer() as renderer:
        before = renderer.memory.steps_taken
        pixels = renderer.linear(plan_frame(project, time, size), size)
        return pixels, renderer.memory.steps_taken - before


def echoes(frames):
    echo = 0
    for frame in frames:
        yield (echo := 0.25 * frame + 0.75 * echo)


def test_it_steps_once_a_frame_from_the_layers_start_with_each_frames_values():
    gain = Track((Key(0.0, 0.0, "linear"), Key(1.0, 10.0)))
    layer = replace(counter(start=0.5), content=Generator("count.glsl", {"gain": gain}))
    project = project_of(layer, duration=3.0)
    for time, expected in ((1.2, (8, 28, 7)), (0.5, (1, 0, 0)), (2.0, (16, 105, 15))):
        assert worst(drawn(project, time)[0][..., :3], expected) < 0.05
    # A fast group quickens its layers' keys, and not the frames.
    fast = Layer(name="", duration=2.0, content=Group(layers=(layer,), speed=2.5))
    assert worst(drawn(project_of(fast), 0.4)[0][..., :3], (3, 7.5, 2)) < 0.05


def test_a_one_shot_has_a_step_for_each_of_its_frames():
    project = project_of(counter(), loop=False)
    counts = [drawn(project, project.frame_time(index))[0][0, 0, 2] for index in range(20)]
    assert counts == list(range(20))


def test_playing_costs_a_step_a_frame_and_seeking_back_at_most_a_seconds_worth():
    project = project_of(counter(6.0), duration=6.0)
    assert [drawn(project, index / 10)[1] for index in range(60)] == [1] * 60
    for index in np.random.default_rng(1).permutation(60)[:12].tolist():
        pixels, steps = drawn(project, index / 10)
        assert (pixels[0, 0, 0], steps <= 10) == (index + 1, True)


def test_only_an_edit_that_bears_on_it_starts_it_again():
    project = project_of(layer := counter())
    assert drawn(project, 1.5)[1] == 16
    moved = edits.update(project, layer.id, name="New", values={"scale": (2, 2), "opacity": 0.5})
    blurred = edits.add_modifier(project, layer.id, Modifier("vignette"))
    for other in (moved, blurred, replace(project, layers=(layer, disc()))):
        assert drawn(other, 1.5)[1] == 0
    assert drawn(project, 1.5, (16, 9))[1] == 0
    pixels, steps = drawn(edits.update(project, layer.content.id, values={"gain": 2.0}), 1.5)
    assert (pixels[0, 0, 1], steps) == (32, 16)


def test_an_open_shutter_sees_one_step_even_where_a_loop_joins():
    pixels, steps = drawn(project_of(counter(values={"motion_blur": 360.0})), 0)
    assert (pixels[9, 16, 0], steps) == (pytest.approx(1, abs=0.01), 1)


def test_a_split_changes_nothing():
    whole = counter()
    left = replace(whole, duration=1.0, tail=1.0)
    right = replace(counter(1.0), start=1.0, head=1.0)
    assert drawn(project_of(left, right), 1.5)[0][0, 0, 0] == 16


def moving_disc(*modifiers, **values):
    return disc(
        0.3, *modifiers, center=Track((Key(0.0, (0.1, 0.5)), Key(2.0, (0.9, 0.5)))), **values
    )


@pytest.mark.parametrize("how", ["modifier", "fading in", "adjustment", "twice"])
def test_a_filter_remembers_what_it_was_given_in_each_frame(how):
    expected = echoes(drawn(project_of(moving_disc()), index / 10)[0] for index in range(13))
    echo = Modifier("echo.glsl")
    late = Track((Key(0.0, 0.0, "hold"), Key(1.0, 1.0)))
    layers = {
        "modifier": [moving_disc(echo)],
        "fading in": [moving_disc(echo, opacity=late)],
        "adjustment": [
            moving_disc(),
            Layer(name="", duration=2.0, content=Adjustment(), modifiers=(echo,)),
        ],
        "twice": [moving_disc(echo, Modifier("echo.glsl"))],
    }[how]
    pixels, steps = drawn(project_of(*layers), 1.2)
    assert worst(pixels, [*(echoes(expected) if how == "twice" else expected)][-1]) < 0.004
    assert steps == (26 if how == "twice" else 13)


def test_a_transition_steps_from_its_own_start():
    smear = Transition("smear.glsl", duration=1.0, easing="linear")
    project = project_of(replace(paint("#ffffff"), start=0.5, duration=1.5, transition_in=smear))
    assert worst(drawn(project, 0.9)[0][..., :3], 0.1 + 0.2 + 0.3 + 0.4) < 0.002


def test_a_still_a_slice_and_a_whole_export_of_a_clip_agree():
    levels = np.random.default_rng(2).integers(30, 230, 14)
    make_clip("a.mkv", levels[:, None, None, None] * np.ones((16, 16, 3)), "-c:v", "ffv1")
    Path("echo.glsl").write_text(ECHO, "utf-8")
    command = ["export", "echo.glsl", "--input", "a.mkv", "--background", "black", "-o"]
    assert cli.main([*command, "still.png", "--time", "1.2"]) == 0
    assert cli.main([*command, "part/%02d.png", "--frames", "11:13"]) == 0
    assert cli.main([*command, "all/%02d.png"]) == 0
    frames = [read(path) for path in sorted(Path("all").iterdir())]
    assert worst(decoded([f[0, 0, 0] for f in frames]), [*echoes(decoded(levels))]) < 0.01
    assert worst(read("still.png"), frames[12]) == 0
    assert all(worst(read(path), frames[int(path.stem)]) == 0 for path in Path("part").iterdir())


def test_without_waiting_it_takes_a_few_steps_at_a_time_and_each_frame_on_the_way_is_true(
    monkeypatch,
):
    monkeypatch.setattr(memory, "PATIENCE", 0)
    project, reached = project_of(counter(), replace(counter(), values={"opacity": 0.5})), []
    with without_waiting():
        while len(reached) < 20:
            try:
                pixels, _ = drawn(project, 1.4)
                break
            except memory.CatchingUp as behind:
                reached.append(drawn(project, behind.time)[0][0, 0, 2])
    assert (reached, pixels[0, 0, 2]) == ([1, 3, 5, 7, 9, 11, 13], 14)


def test_checkpoints_are_bounded_and_stay_spread_out():
    pictures = {"a": ("rgba8", np.zeros((50, 50, 4), np.uint8))}
    kept = Checkpoints(105_000)
    kept.save(b"old", 9, pictures, [b"old"])
    for step in range(9, 1000, 10):
        kept.save(b"new", step, pictures, [b"new"])
    steps = sorted(kept.steps_of(b"new"))
    assert (len(kept), len(steps), steps[-1]) == (10, 10, 999)
    assert np.diff([0, *steps]).max() <= 200
    many = Checkpoints(1 << 30)
    for step in range(limits.CHECKPOINTS + 5):
        many.save(b"", step, pictures, [b""])
    assert len(many) == limits.CHECKPOINTS


def test_a_pass_with_feedback_needs_a_function():
    Path("a.glsl").write_text('// kind = "filter"\n// passes.a = { feedback = true }', "utf-8")
    with pytest.raises(StudioError, match="must be drawn by a function"):
        api.load("a.glsl")


PLAIN = '// kind = "filter"\n\nvec4 apply(vec2 p) { return source(); }'
_ISF = '/*{"INPUTS": [{"NAME": "inputImage", "TYPE": "image"}], "PASSES": [%s]}*/\n'
_ISF += "void main() { gl_FragColor = IMG_THIS_PIXEL(inputImage); }"
UNCHANGING = {
    "ours": ECHO.replace("0.75", "0.0"),
    "one pass": _ISF % "{}",
    "a target": _ISF % '{"TARGET": "a"}',
    "feedback": _ISF % '{"TARGET": "a", "PERSISTENT": true}',
}


@pytest.mark.parametrize("seed", range(4))
def test_a_shader_that_changes_nothing_leaves_any_layer_where_it_was(seed):
    dice = random.Random(seed)
    values = random_transform(dice) | {"scale": (dice.uniform(0.6, 1),) * 2}
    layer = Layer(name="", duration=2.0, content=random_content(dice), values=values)

    def through(source):
        modified = replace(layer, modifiers=(Modifier("a.glsl"),))
        return drawn(project_of(modified, size=(96, 54), shaders={"a.glsl": source}), 0.2)[0]

    expected = through(PLAIN)
    assert expected[..., :3].std() > 0.02
    for name, source in UNCHANGING.items():
        assert np.abs(through(source) - expected).mean() < 0.004, name
