"""Other people's shaders, against real WebGL."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import ndimage

from studio import api, cli, library
from studio.animation.values import Key, Track
from studio.cli import check
from studio.foundation.errors import StudioError
from studio.library import user_folder
from tests import browser
from tests.support import (
    BRUSHES,
    DANDELIONS,
    MOUNTAINS,
    SLOWLY_TESTED,
    draw,
    make_clip,
    worst,
    write,
)

SHADERS, SIZE = Path(__file__).parent.parent / "data/shaders", (160, 90)


@pytest.fixture
def photos():
    """Softened, since a browser filters sRGB values and we filter light."""
    small = (draw("blur", 0, SIZE, {"input": path}) for path in (MOUNTAINS, BRUSHES, DANDELIONS))
    return [
        write(f"{i}.png", ndimage.gaussian_filter(p, (1, 1, 0))[..., :3])
        for i, p in enumerate(small)
    ]


def defaults_in(source):
    """Read in the crudest way, to owe nothing to the studio's parser."""
    found = {}
    for line in re.findall(r"^uniform .*", source, re.MULTILINE):
        _, kind, name = re.split(r"[\s;]+", line)[:3]
        value = re.sub(r"i?vec\d", "", line.partition("=")[2].split(";")[0]).replace("true", "1")
        numbers = [float(n) for n in re.findall(r"-?\d*\.?\d+", value.replace("false", "0"))]
        count = int(kind[-1]) if "vec" in kind else 1
        found[name] = None if kind == "sampler2D" else (numbers * count)[:count]
    return found


def test_all_of_gl_transitions_look_as_in_a_browser_with_their_defaults(gl_transitions, photos):
    paths = sorted(gl_transitions.parent.glob("package/transitions/*.glsl"))
    assert len(paths) == 125
    jobs, ours = [], []
    for path in paths:
        defaults, effect = defaults_in(path.read_text()), user_folder.read_shader(path)
        numbers = {name: value for name, value in defaults.items() if value}
        maps = dict.fromkeys(defaults.keys() - numbers, photos[2])
        assert set(effect.params) == set(defaults), path.name
        assert {n: np.ravel(effect.params[n].default).tolist() for n in numbers} == numbers
        assert re.fullmatch(r".+, (MIT|BSD).*", effect.credit), path.name
        pictures = {"from": photos[0], "to": photos[1], **maps}
        frames = [numbers | {"progress": progress} for progress in (0.31, 0.73)]
        jobs.append(browser.gl_transition(path.read_text(), SIZE, frames, pictures))
        project = api.load(path, from_=photos[0], to=photos[1], easing="linear", values=maps)
        ours.append(np.stack([api.render(project, time) for time in (0.62, 1.46)]).astype(int))
    unlike = {}
    for path, mine, theirs in zip(paths, ours, browser.drawn(jobs), strict=True):
        assert not isinstance(theirs, str), (path.name, theirs)
        if (error := np.abs(mine - theirs)[..., :3].mean()) > 1:
            # fract(sin(x) * 43758.5) differs between any two GPUs, so only the average can agree.
            assert re.search(r"fract\s*\(\s*(sin|cos)|\d{4,}\.", path.read_text()), (
                path.name,
                error,
            )
            unlike[path.name] = worst(mine.mean(axis=(1, 2)), np.mean(theirs, axis=(1, 2)))
    assert len(unlike) <= 20, unlike
    assert max(unlike.values()) < 25, unlike


def test_shadertoy_and_tutorial_shaders_look_as_in_a_browser(photos):
    times, code = (0.25, 1.5), {path.name: path.read_text("utf-8") for path in SHADERS.iterdir()}
    usual = [{"u_resolution": SIZE, "u_time": t, "uTime": t, "uStrength": 0.03} for t in times]
    channels = {"iChannel0": photos[0], "iChannel1": photos[1]}
    cases = {
        "habits.frag": (browser.plain(code["habits.frag"], SIZE, usual, {}), {}),
        "varying.frag": (
            browser.plain(code["varying.frag"], SIZE, usual, {"uTexture": photos[0]}),
            {"input": photos[0]},
        ),
        "toy-march.glsl": (browser.shadertoy(code["toy-march.glsl"], SIZE, times, {}), {}),
        "toy-channels.glsl": (
            browser.shadertoy(code["toy-channels.glsl"], SIZE, times, channels),
            {"input": photos[0], "values": {"iChannel1": photos[1]}},
        ),
    }
    for (name, (_, options)), theirs in zip(
        cases.items(), browser.drawn([job for job, _ in cases.values()]), strict=True
    ):
        assert not isinstance(theirs, str), theirs
        project = api.load(SHADERS / name, size=SIZE, **options)
        for time, frame in zip(times, theirs, strict=True):
            assert frame[..., :3].std() > 10
            assert np.abs(api.render(project, time) - frame).mean() < 0.5, name


def shader(text):
    Path("a.glsl").write_text(text)
    return "a.glsl"


def test_uniforms_in_every_spelling_become_controls_that_can_be_keyframed():
    source = shader(
        "uniform float step, Pixel; // = .25 ; how far\n"
        "uniform vec3 tint /* = vec3(1., 0.5, -2e-1) */, over /* = vec3(1) */;\n"
        "uniform bool smooth; //=1\nuniform ivec2 cells = ivec2(4);\n"
        "vec4 transition(vec2 uv) { return vec4(step, smooth ? tint.g : 0., cells.x / 4, 1); }"
    )
    params = user_folder.read_shader(Path(source)).params
    assert {name: param.default for name, param in params.items()} == {
        "step": 0.25,
        "Pixel": 0.25,
        "tint": (1, 0.5, -0.2),
        "over": (1, 1, 1),
        "smooth": True,
        "cells": (4, 4),
    }
    assert params["step"].help == "how far"
    keyed = Track((Key(0.0, 0.0, "linear"), Key(2.0, 0.8)))
    assert worst(draw(source, step=keyed, tint="#003300"), (102, 51, 255, 255)) == 0


TOY = "void mainImage(out vec4 o, vec2 u) {\n%s\n}"
DOUBLING = "#define M0 x\n" + "".join(f"#define M{i + 1} (M{i} + M{i})\n" for i in range(40))


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (TOY % "o = vec4(nope);", r"a\.glsl, line 2: .*nope"),
        (TOY % "o = texture(iChannel0, u.xyx);", "Cube maps and 3D textures are not supported"),
        (TOY % "" + "vec2 mainSound(int s, float t) { return vec2(0); }", "sound shaders"),
        (
            "\nuniform mat4 view;\nvoid main() {}",
            "line 2: the uniform 'mat4 view' is not supported",
        ),
        ("varying vec3 normal;\nvoid main() {}", "needs a vertex shader"),
        ('#include "a.glsl"\n' + TOY % "", "line 1: #include is not supported"),
        ('// kind = "wipe"\n#include <gone.glsl>', "line 2: #include is not supported"),
        (TOY % "while (u.x > 0.) o += .1;", "a loop does not end"),
        ("#define SPIN for (;;)\n" + TOY % "SPIN { o += u.x; }", "a loop does not end"),
        (DOUBLING + TOY % "float x; o = vec4(M40);", "over the limit of 500,000"),
        (TOY % ("o += 1.;\n" * 300_000), "larger than the limit of 256 KB"),
        ("Dear diary,", "no header"),
        (TOY % "float a = 1.\n// Then.\n\no = vec4(a);", r"line 2: expected `;` after `1\.`"),
        ('// kind = "wipe"\nfloat wipe(vec2 p) {\nreturn p.x\n}', "line 3: expected `;` after `x`"),
    ],
    ids=range(14),
)
def test_what_cannot_work_is_named(source, message):
    with pytest.raises(StudioError, match=message):
        api.render(api.load(shader(source)))


def test_a_collection_joins_the_library_from_its_archive(gl_transitions, capsys):
    assert cli.main(["add", str(gl_transitions)]) == 0
    assert cli.main(["list"]) == 0
    assert re.search(r"wipeLeft +Jake Nelson, MIT", capsys.readouterr().out)
    assert draw("wipeLeft").std() > 30
    edited = user_folder.library_files()[0]
    edited.write_text("mine")
    assert cli.main(["add", str(gl_transitions)]) == 0
    assert (edited.read_text(), len(user_folder.library_files())) == ("mine", 250)


WIPE = '// kind = "%s"\n%s'
BROKEN = {
    "compile": (WIPE % ("wipe", "float wipe(vec2 p) { return p; }"), 1),
    "ends": (
        "vec4 transition(vec2 p) { return mix(getFromColor(p), getToColor(p), 0.8 * progress); }",
        1,
    ),
    "nan": (WIPE % ("wipe", "float wipe(vec2 p) { return sqrt(p.x); }"), 1),
    "pop": (
        WIPE % ("transition", "vec4 transition(vec2 p) { return progress < 0.5 ? from() : to(); }"),
        0,
    ),
    "jagged": (
        WIPE % ("generator", "vec4 generate(vec2 p) { return vec4(step(length(p), 0.25)); }"),
        0,
    ),
}


@pytest.mark.parametrize("kind", BROKEN)
def test_check_finds_each_kind_of_flaw_and_says_where_and_when(kind, capsys):
    source, status = BROKEN[kind]
    assert cli.main(["check", shader(source), "--json", "--pictures", "seen"]) == status
    (report,) = json.loads(capsys.readouterr().out)
    finding = report["findings"][0]
    assert (finding["kind"], finding["fault"], report["ok"]) == (kind, bool(status), not status)
    if kind != "compile":
        marked = (browser.read(finding["picture"]) == (255, 0, 255, 255)).all(axis=2)
        assert marked.sum() == finding["pixels"]
    expected = {
        "ends": {"time": 2},
        "nan": {"box": [0, 0, 160, 180]},
        "pop": {"time": pytest.approx(1, abs=0.002)},
    }
    assert finding == finding | expected.get(kind, {})


TEMPLATES = user_folder.with_folders_opened([str(user_folder.RESOURCES / "templates")])


@pytest.mark.parametrize(
    "source",
    [*SLOWLY_TESTED, *library.BASICS, *TEMPLATES],
    ids=lambda one: Path(one).name,
)
def test_a_bundled_effect_or_template_passes_the_check(capsys, source):
    assert cli.main(["check", source, "--json"]) == 0
    (report,) = json.loads(capsys.readouterr().out)
    # The first two find finer edges in more samples, and feedback never ends as it began.
    gritty = {"burn", "glitch", "grain", "halftone", "disintegrate"}  # on purpose
    if Path(source).name not in {"edge-detection", "chroma-key", "isf.fs", *gritty}:
        assert report["findings"] == []


@pytest.mark.parametrize(
    ("declaration", "value", "expected"),
    [
        ("uniform vec2 mouse", "mouse", (0.25, 0.9)),
        ("uniform vec2 u_mouse", "u_mouse / 100.0", (0.4, 0.81)),
        ("uniform vec2 u_tex0Resolution", "u_tex0Resolution / 200.0", (0.8, 0.45)),
        ("uniform vec4 resolution", "resolution.xw / vec2(200, 2)", (0.8, 0.5)),
        ("varying vec2 surfacePosition", "surfacePosition", (79.5 / 90, 44.5 / 90)),
    ],
)
def test_inputs_have_the_units_that_their_names_are_known_for(declaration, value, expected):
    source = f"// caf\xe9\n{declaration};\nvoid main() {{ gl_FragColor = vec4({value}, 0, 1); }}"
    Path("a.frag").write_bytes(source.encode("latin-1"))
    mouse = {"mouse": (0.25, 0.1)} if "mouse" in value else {}
    assert worst(draw("a.frag", **mouse)[0, -1, :2], 255 * np.array(expected)) <= 1


def test_check_takes_no_cut_within_a_clip_for_a_pop():
    clip = make_clip("a.mp4", np.repeat([0, 255], 10)[:, None, None, None] * np.ones((16, 16, 3)))
    project = replace(api.load("blur", input=clip), loop=False)
    assert check.findings(project) == []


@pytest.mark.parametrize(
    "source",
    [
        '// kind = "generator"\nvec4 generate(vec2 p) { return vec4(0, 1, 0, 1); }',
        '/*{ "INPUTS": [] }*/\nvoid main() { gl_FragColor = vec4(0, 1, 0, 1); }',
        TOY % "o = vec4(0, 1, 0, 1);",
    ],
    ids=["ours", "isf", "shadertoy"],
)
def test_the_spaces_of_a_web_page_are_spaces(source):
    Path("a.glsl").write_text(source.replace(" ", "\xa0"), "utf-8")
    assert worst(api.render(api.load("a.glsl", size=(16, 16))), (0, 255, 0, 255)) == 0
