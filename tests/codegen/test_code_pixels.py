"""Exported code draws what the studio draws.

Every effect in every target: CODE_EFFECTS=all tests/run tests/codegen/test_code_pixels.py -s
"""

import os
from pathlib import Path
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api, library
from studio.animation.values import Driven, Key, Link, Noise, Oscillator, Track
from studio.codegen.design import choose_design
from studio.document.edits.applying import picture_layer
from studio.document.layer import Generator, Group, Layer, Modifier, Repeater, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.paths import SAMPLES
from studio.library.parts import Kind
from tests import browser
from tests.codegen import code_hosts
from tests.codegen.code_hosts import HOSTS, ONE_VIEW, SIZE, Case, assert_alike, case_for, sample
from tests.support import WRITTEN_AS_CODE, write, write_cube

EACH_KIND = ("radar-sweep", "shape-morph", "kaleidoscope", "page-warp", "noise-wipe", "page-curl")
# Exported code takes one sample, so it is further off along seams and where a picture shrinks.
FAR_SHARES = {
    "blinds-wipe": 0.05,
    "dots-wipe": 0.015,
    "page-warp": 0.02,
    "zoom-through": 0.01,
    "ink": 0.01,
    "iris-wipe": 0.015,
    "distance-field-shape": 0.01,
    "genie": 0.01,
}


def fits(target, role):
    return target != "gl-transition" or role == "transition"


@pytest.mark.parametrize("target", HOSTS)
def test_library(target):
    wanted = os.environ.get("CODE_EFFECTS", "all" if target == "android" else ",".join(EACH_KIND))
    names = WRITTEN_AS_CODE if wanted == "all" else wanted.split(",")
    cases = [case_for(name, target) for name in names if fits(target, library.bundled(name).role)]
    for case in cases:
        case.far_share = FAR_SHARES.get(case.name, case.far_share)
        if library.bundled(case.name).passes and "CODE_EFFECTS" not in os.environ:
            case.times = (0.9,)  # hundreds of reads for each pixel, on the CPU
    assert_alike(target, cases)


def test_each_kind_is_among_those_played_in_every_target():
    assert {library.bundled(name).kind for name in EACH_KIND} == set(get_args(Kind))


def keyed_exit(target):
    """A transition out that starts late, with every kind of keyframe."""
    values = {
        "angle": Track((Key(1.0, 0.0, "ease-out-bounce"), Key(1.8, 70.0)), "ping-pong"),
        "speed": Track((Key(0.0, 0.2, "ease-in"), Key(3.0, 2.0))),
        "edge_width": 0.2,
        "edge_color": Track((Key(1.2, "#ff0000", "linear"), Key(2.0, "#0040ff")), "repeat"),
        "frequency": Track((Key(1.0, 1.0, "steps(3)"), Key(3.0, 4.0))),
        "profile": "curve",
    }
    exit_ = Transition("wave-transition", values, duration=2.0, easing="spring(1.8, 0.3)")
    pictures = {"from": sample("mountains.jpg"), "to": sample("brushes.jpg")}
    layers = [picture_layer(pictures["to"], 3.0), picture_layer(pictures["from"], 3.0)]
    layers[1] = replace(layers[1], transition_out=exit_)
    if target in ONE_VIEW:
        del pictures["to"], layers[0]
    project = Project(size=SIZE, duration=3.0, layers=tuple(layers))
    return Case("keyed", project, pictures, (0.2, 0.37, 0.55, 0.9, 1.3), start=1.0)


@pytest.mark.parametrize("target", HOSTS)
def test_tuned_values_keyframes_and_other_peoples_shaders(target, gl_transitions):
    relief = sample("dandelions.jpg")
    values = {"map": relief, "softness": 0.2, "glow": 0}
    mapped = case_for("contour-dissolve", target, values=values, easing="ease-in-out")
    mapped.maps["map"] = relief
    cube = gl_transitions.parent / "package/transitions/cube.glsl"
    cases = [keyed_exit(target), mapped]
    if target == "web":  # Chromium's software renderer takes coarse derivatives
        cases.append(case_for("edge-detection", target, values={"method": "derivatives"}))
    if target == "swiftui":  # which is then left to take them itself
        plain = {"method": "derivatives", "line_width": 0}
        cases.append(case_for("edge-detection", target, values=plain))
    if target not in ONE_VIEW:  # a cube shows both pictures, and a view is only one
        cases.append(case_for(cube, target, role="transition"))
    else:
        cases.append(case_for(cube.with_name("Swirl.glsl"), target, role="transition"))
    assert_alike(target, cases)


@pytest.mark.parametrize("target", ["web", "android"])
def test_a_prepared_picture_goes_with_the_code(target):
    logo = case_for("logo-wipe", target, values={"logo": SAMPLES / "logo.png"})
    luma = case_for("luma-wipe", target, values={"map": sample("dandelions.jpg")})
    logo.far_share = 0.02  # its small letters are read from a coarse table
    cube = write_cube("look.cube", 17, lambda c: 1.1 * c[:, ::-1] ** 2, "DOMAIN_MAX 1 1.5 1")
    assert_alike(target, [logo, luma, case_for("lut", target, values={"file": cube})])
    with pytest.raises(StudioError, match="into a table, which Shadertoy cannot carry"):
        luma.written("shadertoy")


def test_isf_and_shadertoy_of_one_pass_go_with_the_code():
    files, target = Path(__file__).parent.parent / "data/isf", "web"
    inputs = case_for(files / "Every Input.fs", target, "inputs", role="generator")
    Path("toy.glsl").write_text(
        """void mainImage(out vec4 o, vec2 p) {
            o = texture(iChannel0, p / iResolution.xy);
            o.rg = texture(iChannel1, p / iChannelResolution[1].xy).rg;
        }""",
        "utf-8",
    )
    tile = write(Path("tile.png").absolute(), [[(0, 250, 0), (250, 0, 0)]] * 3)
    toy = case_for("toy.glsl", target, role="filter", values={"iChannel1": tile})
    assert_alike(target, [inputs, toy, case_for(files / "Rise.fs", target, role="transition")])


def chain():
    center = Track((Key(0.0, (0.3, 0.4), "ease-out-back"), Key(2.0, (0.7, 0.6))))
    layer = Layer(
        name="Badge",
        duration=2.0,
        content=Generator("distance-field-shape", {"center": center}),
        modifiers=(
            Modifier("kaleidoscope", {"segments": Track((Key(0.0, 2.0, "linear"), Key(2.0, 5.0)))}),
            Modifier("edge-detection", enabled=False),
            Modifier("blur", {"radius": 0.02}),
        ),
    )
    return Case("chain", Project(size=SIZE, layers=(layer,)), {}, (0.1, 0.9, 1.7))


@pytest.mark.parametrize("target", ["web", "qtquick-es", *ONE_VIEW])
def test_a_chain_and_a_missing_picture(target):
    appearing = case_for("page-curl", "swiftui")  # over nothing
    assert_alike(target, [chain(), appearing])


@pytest.mark.parametrize("target", ["web", "android"])
def test_drivers_and_paths_go_with_the_code(target):
    path = Track((Key(0.0, (0.3, 0.7), tangents=(0, 0, 0, -0.6)), Key(2.0, (0.7, 0.6))))
    values = {
        "center": path,
        "radius": Driven(0.2, Oscillator(frequency=1.5), 0.08),
        "rotation": Driven(0.0, Noise(seed=3), 60.0),
        "inner_radius": Driven(0.3, Link("rotation", "star", low=-60.0, high=60.0), 0.5),
    }
    content = Generator("sdf-shape", {"shape": "star", **values}, id="star")
    project = Project(size=SIZE, layers=(Layer(name="Star", duration=2.0, content=content),))
    assert_alike(target, [Case("driven", project, {}, (0.1, 0.55, 0.9, 1.7))])


def melting():
    """Dots that share a name, one of them late round the loop, and a nested group with a hole."""
    swing = Driven((0.5, 0.5), Oscillator(frequency=0.5), (0.25, 0.0))

    def dot(fill, start=0.0, **placing):
        content = Generator("antialiased-circle", {"radius": 0.15, "fill": fill})
        return Layer(name="Dot", start=start, duration=2.0, content=content, values=placing)

    star = Generator("sdf-shape", {"shape": "star", "center": (0.5, 0.4), "corner": 0.02})
    holed = Group(
        {"combine": "subtract"},
        layers=(Layer(name="Star", duration=2.0, content=star), dot("#000000")),
    )
    layers = (
        dot("#ff3d8b", position=swing),
        dot("#4db2ff", 0.6, position=swing, scale=(0.7, 1.2), rotation=30.0),
        Layer(
            name="Holed", duration=2.0, content=holed, values={"scale": (0.8, 0.8), "flip_y": True}
        ),
    )
    group = Group({"melt": 0.06, "border_width": 0.02}, layers=layers)
    return Project(
        size=SIZE, loop=True, layers=(Layer(name="Loader", duration=2.0, content=group),)
    )


def test_a_group_of_melting_shapes_goes_with_the_code():
    assert_alike("android", [Case("melting", melting(), {}, (0.2, 1.6))])


def repeated_drops(**pattern):
    shades = Track((Key(0.0, "#ff3d8b"), Key(1.0, "#4db2ff"), Key(2.0, "#ff3d8b")))
    drop = Generator("sdf-shape", {"width": 0.3, "height": 0.2, "corner": 0.05, "fill": shades})
    pulse = Driven((1.0, 0.8), Oscillator(frequency=0.5), (0.3, 0.3))
    turning = Track((Key(0.0, 0.0, "linear"), Key(2.0, 360.0)))
    ring = {"layout": "ring", "count": 3, "radius": 0.25, "stagger": 0.4, "angle": turning}
    drops = Layer(
        name="Drops",
        duration=2.0,
        content=drop,
        values={"scale": pulse, "flip_x": True, "position": (0.45, 0.5)},
        repeater=Repeater(values={**ring, "last_turn": 40.0, "last_scale": 0.7, **pattern}),
    )
    group = Layer(name="Loader", duration=2.0, content=Group({"melt": 0.08}, layers=(drops,)))
    return Project(size=SIZE, loop=True, layers=(group,))


def test_staggered_copies_that_melt_go_with_the_code_and_keep_their_keyed_colours():
    assert_alike("android", [Case("copies", repeated_drops(), {}, (0.1, 1.3))])


@pytest.mark.parametrize("start", [0.0, 0.4])
def test_bars_that_were_staggered_and_then_melted_loop_once_in_code(start):
    ramp = Track((Key(0.0, 0.1, "linear"), Key(2.0, 0.3)))
    dots = [
        Layer(name=name, start=at, duration=2.0, content=Generator("sdf-shape", {"width": ramp}))
        for name, at in (("Early", 0.0), ("Late", 0.5))
    ]
    melted = Group({"melt": 0.1}, layers=tuple(dots))
    group = Layer(name="Loader", start=start, duration=2.5, content=melted)
    design = choose_design(Project(size=SIZE, loop=True, layers=(group,)), None, False)
    design.refuse_copies()
    assert design.duration == 2
    (stage,) = design.stages
    for name, delay in (("Early width", 0.0), ("Late width", 0.5)):
        for time in (0.1, 1.0, 1.9):
            width = stage.effect.params[name].at(stage.values[name], time)
            assert width == pytest.approx(0.1 + 0.1 * ((time - delay) % 2), abs=0.001)


@pytest.mark.parametrize(
    ("count", "cause"),
    [(33, "joins 33 shapes"), (Track((Key(0.0, 2), Key(2.0, 4))), "a changing number of copies")],
)
def test_copies_that_code_cannot_hold_are_refused(count, cause):
    with pytest.raises(StudioError, match=cause):
        Case("refused", repeated_drops(count=count), {}, ()).written("web")


def test_what_a_group_holds_that_code_cannot_is_named():
    word = Layer(name="Word", duration=2.0, content=Generator("outline", {"text": "A"}))
    group = Layer(name="Logo", duration=2.0, content=Group({"melt": 0.1}, layers=(word,)))
    with pytest.raises(StudioError, match=r"'Logo' cannot be written as code, since 'Word' in it"):
        Case("refused", Project(layers=(group,)), {}, ()).written("web")


def test_chain_takes_a_shadertoy_tab_for_each_effect():
    picture = sample("brushes.jpg")
    modifiers = (Modifier("kaleidoscope"), Modifier("blur", {"radius": 0.01}))
    project = Project(
        size=SIZE, layers=(replace(picture_layer(picture, 2.0), modifiers=modifiers),)
    )
    case = Case("tabs", project, {"source": picture}, (0.7,))
    code = case.written("shadertoy").read_text()
    assert "// Image: PASS 2; iChannel0: Buffer A" in code
    for number in (1, 2):
        tab = code.replace("#define PASS 1", f"#define PASS {number}")
        ((frame,),) = browser.drawn(
            [browser.shadertoy(tab, SIZE, case.times, {"iChannel0": picture})]
        )
        picture = write(Path(f"buffer{number}.png").absolute(), frame)
    assert abs(frame - case.expected()[0]).mean() < 2


def test_qml_plays_to_its_end():
    case = case_for("circular-reveal", "qtquick", duration=0.2)
    ((frame,),) = code_hosts.qtquick([Case(case.name, case.project, case.pictures, ("play",))])
    case.times = (0.2,)
    assert abs(frame - case.expected()[0]).max() <= 1


def test_a_qml_loop_repeats_its_keys_while_its_running_total_goes_on():
    speed = Track((Key(0.0, 0.2, "linear"), Key(2.0, 0.6, "linear")), "repeat")
    radius = Track((Key(0.0, 0.2), Key(1.0, 0.4), Key(2.0, 0.2)), "repeat")
    values = {"sweep_speed": speed, "radius": radius}
    longer = case_for("radar-sweep", "qtquick", values=values, duration=6)
    values = {name: replace(track, after="hold") for name, track in values.items()}
    looping = case_for("radar-sweep", "qtquick", values=values)
    longer.times = looping.times = (4.7,)
    assert abs(code_hosts.qtquick([looping])[0][0] - longer.expected()[0]).mean() < 0.5


def test_the_comparison_sees_a_wrong_time():
    case = case_for("circular-reveal", "swiftui")
    case.times, case.start = (0.9,), 0.05
    assert code_hosts.differences("swiftui", [case])[case.name][0] > 2


def test_thick_lines_of_edge_detection_and_a_users_own_outline_keep_their_look():
    thick = case_for("edge-detection", "android", values={"line_width": 0.01, "threshold": 0.1})
    Path("ring.glsl").write_text(
        """// kind = "filter"
        // needs = { outline = "" }
        // reach = { width = 1 }
        // params.width = { type = "float", default = 0.35, min = 0, max = 0.5 }

        vec4 apply(vec2 p) { return vec4(clamp(1.0 - outline().r / width, 0.0, 1.0)); }""",
        "utf-8",
    )
    dot = np.zeros((*SIZE[::-1], 4))
    dot[44:64, 86:106] = 255
    picture = write(Path("dot.png").absolute(), dot)
    ring = Case("ring", api.load("ring.glsl", size=SIZE, input=picture), {"source": picture})
    thick.times = ring.times = (0.9,)
    assert_alike("android", [thick, ring])
