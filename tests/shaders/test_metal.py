"""Opening stitchable Metal: controls, transitions, files, faults and limits."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from studio import api
from studio.cli import main
from studio.library import user_folder
from studio.library.headers import parse_effect
from studio.shaders.dialects.metal.source import MetalSource
from tests.stitching import HEADERS
from tests.support import decode, draw, flat_picture, premultiplied, read, worst

CASES = HEADERS / "cases"
EFFECTS = CASES / "effects.metal"
RED, BLUE, CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def shader(body="return color;", arguments="", before=""):
    """Its body is on line 3, if `before` is one line."""
    signature = f"[[ stitchable ]] half4 f(float2 position, half4 color{arguments})"
    return f"{before}\n{signature} {{\n{body}\n}}"


def saved(text, name="a.metal"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def params_of(text):
    return parse_effect("a.metal", MetalSource.of("a.metal", text)).params


def test_arguments_become_controls_with_what_their_comments_say():
    effect = user_folder.read_shader(EFFECTS)
    width, tint, strength = effect.params.values()
    assert (effect.title, effect.description) == ("Bands", "Tints the view in bands.")
    assert (width.default, width.slider) == (6, (2, 40))
    assert width.help == "How wide a band is. A range of 2 to 40 works well; try starting with 6."
    assert (tint.type, strength.default) == ("color", 0.75)
    center, amount = user_folder.read_shader(EFFECTS, "iris").params.values()
    assert (center.type, center.help, amount.animate) == ("point", "in UV coordinates", (0, 1))


@pytest.mark.parametrize(
    ("comment", "default", "slider"),
    [
        ("0.001 to 0.1", 0.0505, (0.001, 0.1)),
        ("-1...1, default 0.25", 0.25, (-1, 1)),
        ("0 (none) up to 4 (all)", 2, (0, 4)),
        ("in [0, 2π]", round(np.pi, 6), (0, 2 * np.pi)),
        ("0=disc, 1=box, 2=star", 1, (0, 2)),
        ("between 10 and 20. Try 30.", 30, (10, 30)),
        ("= 7", 7, (0, 21)),
    ],
)
def test_ranges_and_defaults_are_read_as_people_write_them(comment, default, slider):
    for text in (
        shader(arguments=f",\nfloat x // {comment}\n"),
        shader(arguments=", float x", before=f"/**\n * @param x {comment}\n */"),
        shader(arguments=", float x", before=f"/// \u2013\xa0Parameter\xa0x: {comment}"),
        shader(arguments=", float x", before=f"/// - Parameters:\n///   - x: {comment}"),
    ):
        (param,) = params_of(text).values()
        assert (param.default, param.slider) == (default, slider)


def test_size_and_time_are_supplied_unless_their_type_rules_that_out():
    supplied = ", float2 viewSize, float4 boundingRect, float elapsedTime"
    own = ", float size, float2 cellSize, float2 time, int steps, bool flips"
    params = params_of(shader(arguments=supplied + own))
    kinds = {"size": "float", "cellSize": "vector", "time": "vector", "steps": "int"}
    assert {name: param.type for name, param in params.items()} == kinds | {"flips": "bool"}


def test_points_are_the_projects_pixels_however_finely_it_is_drawn():
    body = "return half4(distance(position, touch) < 20, position.x > width - 10, 0, 1);"
    project = api.load(
        saved(shader(body, ", float2 touch, float width, float height")), size=(160, 90)
    )
    for samples in (1, 3):
        frame = api.render(project, supersample=samples)
        assert (frame[..., 0] > 187).sum() == pytest.approx(np.pi * 400, rel=0.02)
        assert frame[45, 80, 0] == 255
        assert np.flatnonzero(frame[0, :, 1]).tolist() == list(range(150, 160))


@pytest.mark.parametrize(("test", "first"), [("<", BLUE), (">", RED)])
def test_any_float_is_a_transitions_progress_whichever_way_it_runs(test, first):
    """With `<` the shader reveals its view, and with `>` it removes it."""
    body = f"return position.x {test} edge ? color : 0;"
    file = saved(shader(body, ", float other,\nfloat edge // 0 to 160\n"))
    red, blue = flat_picture("red.png", RED), flat_picture("blue.png", BLUE)
    options = {"progress": "edge", "easing": "linear"}
    wiped = draw(file, 0.5, options=options | {"from_": red, "to": blue})
    assert (wiped[:, :40] == BLUE).all()
    assert (wiped[:, 40:] == RED).all()
    leaving = premultiplied(draw(file, 0.5, options=options | {"from_": red}))[0]
    assert (leaving == RED).all(axis=1).sum() == 120
    assert tuple(leaving[0]) == (RED if first == BLUE else CLEAR)


def test_a_colour_effect_makes_a_track_matte():
    project = api.load(EFFECTS, function="iris", progress="amount", size=(64, 36), fps=5)
    api.export(project, "matte.mp4", obs="mask-only")
    first, *_, middle, _, _, _, _, last = decode("matte.mp4")[..., 0]
    assert (first.max(), middle[0, 0], last.min()) == pytest.approx((0, 0, 255), abs=6)
    assert middle[18, 32] > 240


def test_the_command_line_picks_functions_and_says_what_else_there_is(capsys):
    export = ["export", str(EFFECTS), "--size", "32x18", "--overwrite", "-o", "a.png"]
    red = str(flat_picture("red.png", RED))
    assert main([*export, "--input", red, "--set", "tint=0,1,0", "--set", "strength=1"]) == 0
    assert "Using bands. --function picks another: split, sway," in capsys.readouterr().err
    assert tuple(read("a.png")[0, 7]) == (0, 255, 0, 255)
    assert main([*export, "--function", "iris", "--from", red, "--to", red]) == 0
    for wrong, words in (
        (["--function", "irs"], "Did you mean iris?"),
        (["--from", red], "give --progress one of: width, strength"),
        (["--progress", "tint"], "has no float 'tint'"),
    ):
        assert main([*export, *wrong]) == 2
        assert words in capsys.readouterr().err
    assert main(["export", "blur", "--function", "a", "-o", "b.png"]) == 2


def test_check_tries_every_function_of_a_folder_and_passes_over_helpers(capsys):
    saved("float helper() { return 1; }", "all/helpers.metal")
    root = shader("return sqrt(-position.x);").replace(" f(", " root(")
    saved(root + shader("return oops;").replace(" f(", " g("), "all/inner/a.metal")
    assert main(["check", "all", "--json"]) == 1
    (report,) = json.loads(capsys.readouterr().out)
    nan, fault = report["findings"]
    assert nan["message"] == "Root gives NaN or infinity."
    assert fault["message"].startswith("a.metal, line 6: `oops` is not declared")


def test_a_saved_project_opens_whole_without_its_files():
    shutil.copytree(CASES / "linked", "linked")
    project = api.load("linked/Glow.metal", size=(64, 36))
    api.save(project, "a.smooth")
    shutil.rmtree("linked")
    assert worst(api.render(api.load("a.smooth")), api.render(project)) == 0
    saved(Path("a.smooth").read_text().replace('"Settings.h"', '"../Settings.h"'), "b.smooth")
    with pytest.raises(api.StudioError, match="no name for a file in a shader's folder"):
        api.load("b.smooth")


def test_a_collection_keeps_its_includes(capsys):
    with zipfile.ZipFile("pack.zip", "w") as archive:
        for path in (CASES / "linked").rglob("*.*"):
            archive.writestr(f"../a/{path.relative_to(CASES)}", path.read_text())
        archive.writestr("b/Glow.metal", shader("return 1;"))
    assert main(["add", "pack.zip"]) == 0
    assert "Added 2 shaders" in capsys.readouterr().err
    assert worst(draw("Glow"), draw(CASES / "linked/Glow.metal")) == 0
    assert draw("b-Glow").min() == 255


@pytest.mark.linux
@pytest.mark.parametrize(
    ("include", "words"),
    [
        ("../secret.h", "lies outside the shader's folder"),
        ("sub/../../secret.h", "lies outside"),
        ("{here}/secret.h", "lies outside"),
        ("link.h", "is not in the shader's folder"),
        ("none.h", "is not in the shader's folder"),
        ("notes.txt", "is not a header"),
    ],
)
def test_includes_are_read_only_from_the_shaders_own_folders(include, words):
    saved("#define KEY 1", "secret.h"), saved("#define KEY 1", "own/notes.txt")
    Path("own/link.h").symlink_to("../secret.h")
    before = f'#include "{include.format(here=Path.cwd())}"'
    with pytest.raises(api.StudioError, match=f"^a.metal, line 1: the include .* {words}"):
        api.load(saved(shader("return KEY;", before=before), "own/a.metal"))


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("common/Shapes.h", "float radius;", "flaot radius;", "line 5: there is no type `flaot`"),
        ("common/Shapes.h", "float2 p);", "float2 p)", "line 7: expected `;`"),
        ("Settings.h", "#define", "\n#defin", "line 2: #defin"),
        ("common/Shapes.metal", "disc.radius", "disc.r", "line 7: Disc has no `r`"),
        ("Glow.metal", "RADIUS}", "\nRADIUS + z}", "line 10: `z` is not declared"),
        ("Glow.metal", "outside(disc, ", "outside(", "line 10: there is no function that takes"),
    ],
)
def test_a_fault_is_put_on_its_own_line_of_its_own_file(file, old, new, message):
    shutil.copytree(CASES / "linked", "linked")
    saved(Path("linked", file).read_text().replace(old, new), f"linked/{file}")
    with pytest.raises(api.StudioError) as caught:
        api.load("linked/Glow.metal")
    assert str(caught.value).startswith(f"{file}, {message}")


def test_a_fault_that_only_the_driver_finds_is_on_the_users_line_too():
    with pytest.raises(api.StudioError, match=r"a.metal, line 5: .*break"):
        draw(saved(shader("float x = 1;\n\nbreak;\nreturn x;")))


FAULTS = {
    "return half4(color.rgb);": "half4 needs 4 numbers, not 3",
    "return position;": "expected half4, not float2",
    "return mix(color, position, 1);": "half4 and float2 differ in size",
    "return color.a % 2;": "Use fmod",
    "if (position > 0) return 0; return 1;": "Use any() or all()",
    "const float x = 1; x = 2; return x;": "cannot be changed",
    "return smoothstop(0, 1, color);": "Did you mean smoothstep",
    "return vec4(1);": "Did you mean float4",
    "return color return": "expected `;`",
    "float x =\nreturn color;": "expected a value after `=`",
    "return f(position, color);": "recursion is not supported",
    "auto g = [&](float x) { return x; }; return 0;": "a lambda is not supported",
    "goto end; return 0;": "`goto` is not supported",
    "long x = 1; return x;": "the type `long` is not supported",
    "return simd_sum(color);": "`simd_sum` is not supported",
    "return as_type<half2>(1).x;": "`as_type` from int to half2 is not supported",
    "float a[2]; thread float* p = a; p++; return 0;": "changing a pointer is not supported",
    "float a[99999]; return 0;": "from 1 to 65,536 items",
    f"return {'(' * 3000}1{')' * 3000};": "nested too deeply",
}


@pytest.mark.parametrize(("body", "words"), FAULTS.items(), ids=range(len(FAULTS)))
def test_faults_and_refusals_name_their_cause(body, words):
    with pytest.raises(api.StudioError, match=r"^a\.metal, line 3: ") as caught:
        params_of(shader(body))
    assert words in str(caught.value)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("\n[[ stitchable ] half4 f() {}", "line 2: this attribute is never closed"),
        ("fragment half4 f() { return 0; }", "has no [[ stitchable ]] function"),
        (shader(arguments=", device const void *data, int size"), "`void* data` is not supported"),
        (shader(arguments=", texture3d<half> a"), "`texture3d` is not supported"),
        (shader(arguments=", texture2d<half> a, texture2d<half> b"), "`b` is a second picture"),
        (shader(arguments=", coreimage::destination d"), "is a Core Image kernel"),
        (shader("return g();", before="float g();"), "no .metal file in the shader's folder"),
        (shader("Box<int> b; return 0;", before="template <class T> struct Box {};"), "template"),
        ("[[stitchable]] half4 f(half4 color) { return color; }", "`float2 position` first"),
    ],
)
def test_what_is_not_supported_is_refused_by_name(text, words):
    with pytest.raises(api.StudioError) as caught:
        params_of(text)
    assert words in str(caught.value)


def test_other_kinds_of_function_in_the_file_are_passed_over():
    others = "kernel void k(texture3d<float> a [[texture(0)]]) { a.write(simd_sum(0)); } "
    others += "float unused(long x) { return [&] { return x; }(); }"
    assert draw(saved(shader("return 1;", before=others))).min() == 255


def test_a_short_text_cannot_grow_without_end_and_a_loop_cannot_hang():
    doubling = (f"float g{n + 1}(float x = g{n}() + g{n}()) {{ return x; }}" for n in range(40))
    with pytest.raises(api.StudioError, match="over the limit"):
        params_of(shader("return g40();", before="float g0() { return 1; }" + "".join(doubling)))
    saved('#include "a.h"\n#include "a.h"', "a.h")
    with pytest.raises(api.StudioError, match="over the limit of 64 includes"):
        api.load(saved(shader(before='#include "a.h"')))
    with pytest.raises(api.StudioError, match="loop"):
        draw(saved(shader("while (color.a > -1) color.r += 1; return color;")))


@settings(max_examples=50)
@given(st.data())
def test_damaged_metal_opens_or_gets_a_clear_error(data):
    calls = "conversions references arrays structs templates namespaces flow matrices truths"
    body = f"return {' + '.join(f'{name}(position)' for name in calls.split())};"
    words = ((CASES / "language.metal").read_text().partition("using Colour")[2]).split(" ")
    for _ in range(2):
        words[data.draw(st.integers(0, len(words) - 1))] = data.draw(st.sampled_from(["", *words]))
    text = shader(body, before="typedef float2 Point; using Colour" + " ".join(words))
    try:
        effect = parse_effect("a.metal", MetalSource.of("a.metal", text))
    except api.StudioError as error:
        message = str(error)
    else:
        message = f"a.metal, line {effect.metal.origins[-1].line}"
    assert message.startswith(("a.metal, line ", "a.metal has no"))
