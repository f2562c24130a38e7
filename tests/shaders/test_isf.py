"""ISF files, against an independent renderer and against maths."""

import json
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from studio import api, cli
from studio.document import storage
from studio.document.entries import all_entries
from studio.foundation import formulas
from studio.foundation.errors import StudioError
from studio.library import user_folder
from tests import isf_reference
from tests.npm import npm_package
from tests.support import ffmpeg, premultiplied, worst, write

FILES, SIZE = Path(__file__).parent.parent / "data/isf", (96, 60)


def isf(code, *inputs, name="a.fs", **header):
    header = {"INPUTS": inputs, **header}
    Path(name).write_text(f"/*{json.dumps(header)}*/\nvoid main() {{\n{code}\n}}", "utf-8")
    return name


def picture(source, time=0, size=SIZE, **options):
    return api.render(api.load(source, size=size, fps=10, **options), time).astype(int)


def waves(name, seed):
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    slopes = np.random.default_rng(seed).uniform(-0.2, 0.2, (3, 2))
    return write(name, np.dstack([128 + 120 * np.sin(a * x + b * y) for a, b in slopes]))


@pytest.mark.linux
def test_isf_files_look_as_in_an_independent_renderer(tmp_path_factory):
    folder = npm_package(isf_reference.PACKAGE, tmp_path_factory.mktemp("npm")).parent
    first, second = waves("first.png", 1), waves("second.png", 2)
    filtered, given = {"input": first}, {"inputImage": first}
    changed = {"time": 5.5, "smooth": False, "flash": True, "mode": 4, "centre": [0.6, 0.4]}
    cases = [  # the file, our options, and the other renderer's times, pictures and values
        ("Every Input", {}, [0.5], {}, {}),
        ("Every Input", {"values": changed}, [0.5], {}, changed),
        ("Soft Stamp", filtered, [0.5] * 4, given | {"stamp": FILES / "pictures/stamp.png"}, {}),
        ("Lean", filtered, [0.5], given, {}),
        ("Old Trail", filtered, [n / 10 for n in range(16)], given, {}),
        (
            "Rise",
            {"from_": first, "to": second, "easing": "linear"},
            [0.5],
            {"startImage": first, "endImage": second},
            {"progress": 0.25},
        ),
    ]
    jobs = [
        isf_reference.job(FILES / f"{name}.fs", SIZE, 10, *rest, steps=True)
        for name, _, *rest in cases
    ]
    others = isf_reference.drawn(folder / "package", jobs)
    for (name, options, times, *_), theirs in zip(cases, others, strict=True):
        assert not isinstance(theirs, str), theirs
        ours = picture(FILES / f"{name}.fs", times[-1], **options)
        assert theirs[..., :3].std() > 30
        assert np.abs(premultiplied(ours) - premultiplied(theirs)).mean() < 0.6, name


def test_inputs_become_controls_with_their_labels_ranges_and_choices():
    effect = user_folder.read_shader(FILES / "Every Input.fs")
    assert (effect.title, effect.credit, effect.role) == (
        "Every Input",
        "by A. Tester",
        "generator",
    )
    bands, mode = effect.params["time"], effect.params["mode"]
    assert (bands.title, bands.default, bands.min, bands.max) == ("Bands", 3, 1, 9)
    assert mode.choice_titles == ("RGB", "2×2", "A + B")
    assert effect.params["tint"].default == "#ff663399"
    for spelt in ("RGB", "rgb", "4"):
        assert picture(FILES / "Every Input.fs", values={"mode": spelt})[-1, -1, 1] == 128


def test_a_point_with_no_range_is_a_place_in_pixels():
    place = {"NAME": "place", "TYPE": "point2D", "DEFAULT": [0.25, 0.9]}
    code = "vec2 place = place / 255.0; gl_FragColor = vec4(place, RENDERSIZE.x / 255.0, 1.0);"
    source = isf(code, place)
    assert picture(source)[0, 0].tolist() == [24, 54, 96, 255]


def test_targets_have_their_own_size_and_depth_and_may_be_drawn_twice():
    code = """
    if (PASSINDEX < 2) gl_FragColor = vec4(-300.25, 0.001, RENDERSIZE);
    else if (PASSINDEX == 2) gl_FragColor = IMG_THIS_PIXEL(wide) + vec4(0.75, 0, 0, 0);
    else {
        vec4 a = IMG_PIXEL(wide, vec2(0.5)), b = IMG_PIXEL(narrow, vec2(0.5));
        float sides = a.b + IMG_SIZE(narrow).y;
        gl_FragColor = vec4(a.r + 300.0, (a.g + b.g) * 200.0, sides / 255.0, 1.0 - b.r);
    }"""
    rows = {"NAME": "rows", "TYPE": "long", "VALUES": [3, 20], "DEFAULT": 20}
    passes = [
        {"TARGET": "wide", "FLOAT": True, "WIDTH": "$WIDTH / 8.5", "HEIGHT": 2},
        {"TARGET": "narrow", "HEIGHT": "2 * $rows"},
        {"TARGET": "wide"},
        {},
    ]
    assert worst(picture(isf(code, rows, PASSES=passes)), (127.5, 51, 11 + 40, 255)) <= 0.5


def test_what_hosts_forgive_is_forgiven():
    Path("a.fs").write_text(
        """// A note above the header.
        /* {
            "DESCRIPTION": "Two
            lines", "CREDIT": null, "CATEGORIES": "One", // a comment
            "INPUTS": [
                {"NAME": "inputImage", "TYPE": "image", "DEFAULT": null},
                {"NAME": "level", "TYPE": "float", "MIN": "0", "MAX": "0.1", "DEFAULT": "0.2"},
                {"NAME": "pick", "TYPE": "long", "LABEL": 1, "VALUES": [0, 1]},
            ],
            "PERSISTENT_BUFFERS": {"kept": {"WIDTH": "$WIDTH / $pick", "HEIGHT": 7, "FLOAT": 1}},
            "PASSES": [{"TARGET": "kept"}, {}]
        } */
        void main() {
            float levels[2];
            uint count = 3;
            vec2 sizes = vec2(IMG_SIZE(kept).y, _inputImage_imgRect.z) / 255.0;
            gl_FragData[0] = vec4(pick > 0 ? levels[pick - 1] : level, sizes, count > 2);
        }""",
        "utf-8",
    )
    assert worst(picture("a.fs"), (51, 7, 96, 255)) == 0


def test_a_local_constant_may_have_the_name_of_an_input():
    code = (
        "int given = count;\n{ const int count = 2; gl_FragColor = vec4(given * count) / 255.0; }"
    )
    assert picture(isf(code, {"NAME": "count", "TYPE": "long", "DEFAULT": 60}))[0, 0, 3] == 120


def test_sound_inputs_hear_the_projects_mix():
    ffmpeg("-f", "lavfi", "-i", "aevalsrc='0.5*sin(2*PI*6000*t)*gte(t,1)|0':s=48000:d=2", "a.wav")
    wave = {"NAME": "wave", "TYPE": "audio", "MAX": SIZE[0]}
    bands = {"NAME": "bands", "TYPE": "audioFFT", "MAX": SIZE[0]}
    code = """vec2 left = vec2(gl_FragCoord.x, 0.5), right = vec2(gl_FragCoord.x, 1.5);
        gl_FragColor = vec4(IMG_PIXEL(wave, left).r, IMG_PIXEL(bands, left).r,
            IMG_PIXEL(wave, right).r, 1);"""
    project = api.load(isf(code, wave, bands), size=SIZE)
    project = replace(project, layers=(*project.layers, *api.project([api.layer("a.wav")]).layers))
    silent, loud = (api.render(project, time)[0].astype(int) for time in (0.5, 1.5))
    assert worst(silent[:, :3], (127.5, 0, 127.5)) <= 0.5
    assert worst([loud[:, 0].min(), loud[:, 0].max()], (64, 191)) <= 1
    assert worst(loud[8:, 0], loud[:-8, 0]) <= 1  # 8 samples to a cycle
    assert (loud[24, 1], loud[48:, 1].max(), worst(loud[:, 2], 127.5)) == (255, 0, 0.5)


def test_a_project_carries_the_vertex_shader_and_points_to_the_imported_pictures():
    shutil.copytree(FILES, "mine")
    for name in ("Lean", "Soft Stamp"):
        project = api.load(f"mine/{name}.fs", size=SIZE)
        before = api.render(project, 0)
        storage.save(project, Path("a.smooth"))
        for file in Path("mine").glob(f"{name}.*"):
            file.unlink()
        assert worst(api.render(api.load("a.smooth"), 0), before) == 0
    assert "mine/pictures/stamp.png" in Path("a.smooth").read_text("utf-8")


def test_a_collection_keeps_its_categories_credits_and_the_files_beside_each_shader(capsys):
    with zipfile.ZipFile("Pack.zip", "w") as archive:
        for file in FILES.rglob("*.*"):
            archive.write(file, f"one/{file.relative_to(FILES)}")
        archive.write(FILES / "Soft Stamp.fs", "two/Soft Stamp.fs")
        archive.write(write("other.png", np.full((9, 9, 3), 200)), "two/pictures/stamp.png")
        archive.writestr("package.json", "{}")
    assert cli.main(["add", "Pack.zip"]) == 0
    entries = [entry for entry in all_entries([]) if entry.group.startswith("Pack")]
    assert [(entry.group, entry.title, entry.role) for entry in entries] == [
        ("Pack: Blur", "Old Trail", "filter"),
        ("Pack: Blur", "one-Soft Stamp", "filter"),
        ("Pack: Blur", "two-Soft Stamp", "filter"),
        ("Pack: Geometry", "Lean", "filter"),
        ("Pack: Patterns", "Every Input", "generator"),
        ("Pack: Wipe", "Rise", "transition"),
    ]
    assert "by A. Tester" in entries[4].description
    for name, original in (("Lean", "Lean"), ("one-Soft Stamp", "Soft Stamp")):
        assert worst(picture(name), picture(FILES / f"{original}.fs")) == 0
    assert picture("two-Soft Stamp")[-1, 0].tolist() == [200, 200, 200, 255]


def sized(width, count=1):
    return {"PASSES": [{"TARGET": f"a{n}", "WIDTH": width, "HEIGHT": width} for n in range(count)]}


@pytest.mark.parametrize(
    ("code", "header", "message"),
    [
        ("\nnope;", {}, r"a\.fs, line 4: .*nope"),
        ("", sized("__import__('os').mkdir('x')"), "is not arithmetic"),
        ("", sized("$WIDTH.real"), "is not arithmetic"),
        ("", sized("$nope"), r"has \$nope, which is no number"),
        ("", sized("1+" * 200 + "1"), "over the limit of 200 characters"),
        ("", sized("9^9"), "over the limit of 8192 pixels"),
        ("", sized(8000, 3), "over the limit of 150 megapixels"),
        ("", sized(1, 33), "33 passes, and the limit is 32"),
        ("".join(f"IMG_SIZE(a{n});" for n in range(17)), sized(1, 17), "17 pictures in one pass"),
        ("", {"IMPORTED": {"a": {"PATH": "../a.png"}}}, "outside its folder"),
        ("", {"IMPORTED": {"a": {"PATH": str(FILES / "pictures/stamp.png")}}}, "outside its"),
        ("IMG_SIZE(a);", {"IMPORTED": [{"NAME": "a", "PATH": "gone.png"}]}, "gone.png"),
        ("", {"IMPORTED": {"a": {"PATH": ["a.png"] * 6}}}, "cube map"),
        ("", {"INPUTS": [{"NAME": "a", "TYPE": "mesh"}]}, "input 'a': the type 'mesh'"),
        ("", {"INPUTS": [{"NAME": "a; b", "TYPE": "float"}]}, "not a GLSL name"),
        ("", {"INPUTS": [{"NAME": "a", "TYPE": "float", "MAX": "x"}]}, "'x' is not a number"),
        ("", {"INPUTS": 3}, "ISF header is not valid"),
    ],
    ids=range(17),
)
def test_what_cannot_work_is_named(code, header, message):
    with pytest.raises(StudioError, match=message):
        picture(isf(code, **header))
    assert not Path("x").exists()


def test_faults_name_the_stage_and_its_line():
    shutil.copy(FILES / "Lean.fs", "a.fs")
    with pytest.raises(StudioError, match=r"line 10: 'taps' comes from a vertex shader"):
        picture("a.fs")
    Path("a.vs").write_text((FILES / "Lean.vs").read_text("utf-8").replace("lean", "nope"), "utf-8")
    with pytest.raises(StudioError, match=r"a\.vs, line 7: .*nope"):
        picture("a.fs")
    Path("a.fs").write_text('/*{\n"INPUTS": [\n{"NAME" "a"}]}*/', "utf-8")
    with pytest.raises(StudioError, match=r"^a\.fs, line 3: .*not valid JSON"):
        picture("a.fs")


@pytest.mark.linux
def test_a_link_does_not_lead_out_of_the_shaders_folder():
    Path("in.png").symlink_to(FILES / "pictures/stamp.png")
    with pytest.raises(StudioError, match="outside its folder"):
        picture(isf("", IMPORTED={"a": {"PATH": "in.png"}}))


def test_code_export_holds_one_pass_and_refuses_the_rest_by_name(capsys):
    for name, cause in (("Old Trail", "feedback"), ("Lean", "vertex"), ("Soft Stamp", "passes")):
        assert cli.main(["code", str(FILES / f"{name}.fs"), "--target", "web", "-o", "a.js"]) == 1
        assert cause in capsys.readouterr().err
    assert not Path("a.js").exists()


@settings(max_examples=300)
@given(st.lists(st.sampled_from([*"0129.+-*/%^(),e ", "$a", "$", "min", "sqrt", "if", "_"])))
def test_any_formula_comes_to_a_number_or_is_refused(words):
    try:
        result = formulas.evaluated("".join(words), {"a": 3})
    except ValueError as error:
        assert str(error).startswith(("is ", "has "))  # noqa: PT017
    else:
        assert result is None or np.isfinite(result)


def test_formulas_have_the_usual_order_of_operations():
    assert formulas.evaluated(" max(floor($a * .5), 1.) - -2^3 / (1 + 3) ", {"a": 7}) == 5
