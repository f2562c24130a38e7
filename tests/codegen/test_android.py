"""AGSL and its Kotlin. test_code_pixels.py draws every built-in with them."""

import json
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
import skia

from studio import api, cli
from studio.animation.values import Key, Track
from tests.codegen import code_android
from tests.codegen.code_android import DENSITY, Size, played
from tests.codegen.code_hosts import SIZE, case_for, sample
from tests.codegen.code_swift import premultiplied
from tests.support import WRITTEN_AS_CODE, read

BLANK = np.zeros((SIZE[1], SIZE[0], 4))
# CanvasKit 0.33 is Skia as of February 2022, a little older than that of Android 13.
COMPILE = """
delete globalThis.fetch;  // or it takes Node for a browser
const folder = "./node_modules/canvaskit-wasm/bin/full/";
require(folder + "canvaskit.js")({ locateFile: name => folder + name }).then(skia => {
    const errors = {};
    for (const path of process.argv.slice(1))
        skia.RuntimeEffect.Make(require("fs").readFileSync(path, "utf8"), error => errors[path] = error);
    console.log(JSON.stringify(errors));
});
"""


def looping(name, turns):
    Path(f"{name}.glsl").write_text(
        '// kind = "generator"\n\nvec4 generate(vec2 p) {\n'
        f"    for (int i = 0; i < {turns}; i++) p = sin(1.7 * p.yx + cos(3.0 * p)) * exp(-0.1 * dot(p, p))\n"
        "        + fract(p * p) * smoothstep(0.1, 0.9, length(p)) - tan(0.2 * p) * abs(p.yx - 0.5);\n"
        "    return vec4(abs(p), 0.0, 1.0);\n}\n"
    )
    return api.code(api.load(f"{name}.glsl"), "android", "out", overwrite=True)


@pytest.mark.linux  # where npm is installed
def test_the_skia_of_android_13_takes_every_built_in_and_what_it_would_not_is_said():
    for name in WRITTEN_AS_CODE:
        notes = api.code(api.load(name), "android", "out", overwrite=True)
        assert not re.search("Android 13|turns", " ".join(notes))
    (cut,), (large,) = looping("open", "int(9.0 * time)"), looping("large", 3000)
    assert cut == "Open: a loop without a constant bound stops after 1000 turns."
    assert "too large for Android 13" in large
    install = "npm install --prefix . --ignore-scripts --no-audit canvaskit-wasm@0.33.0"
    subprocess.run(install.split(), check=True, capture_output=True)
    command = ["node", "-e", COMPILE, *Path("out").glob("*.agsl")]
    errors = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
    assert list(errors) == ["out/Large.agsl"]
    assert "too large" in errors["out/Large.agsl"]


def test_the_shader_alone_plays_a_transition_between_two_pictures():
    case = case_for("page-curl", "web", easing="linear")
    assert cli.main(["code", "page-curl", "--target", "android", "-o", "out"]) == 0
    source = Path("out/PageCurl.agsl").read_text()
    defaults = re.findall(r"^uniform \w+ (\w+);  // (-?\d.*?)\. ", source, re.M)
    uniforms = {name: np.array(text.split(","), float) for name, text in defaults}
    uniforms |= {"resolution": np.array(SIZE, float), "progress": np.array([0.45])}
    pictures = {f"{name}Picture": premultiplied(read(path)) for name, path in case.pictures.items()}
    effect = skia.RuntimeEffect.MakeForShader(source)
    assert [child.name for child in effect.children()] == ["fromPicture", "toPicture"]
    frame = code_android.drawn(effect, uniforms, pictures, Size(*SIZE))
    assert np.abs(frame - api.render(case.project, 0.9)).mean() < 1


def test_a_transition_leaves_its_content_alone_at_rest():
    folder, content = case_for("iris-wipe", "android").written("android"), BLANK + 99
    entering, leaving = (played(folder, content, (0, 1, 2), leaving) for leaving in (False, True))
    assert [frame is content for frame in entering] == [False, False, True]
    assert [frame is content for frame in leaving] == [True, False, False]
    assert not entering[0].any()
    assert not leaving[2].any()


def test_settings_take_the_place_of_keyframes_and_lengths_may_be_in_dp():
    folder = case_for("antialiased-circle", "android").written("android")
    (frame,) = played(folder, BLANK, (0.5,), radiusDp=15)
    assert frame[..., 3].sum() / 255 == pytest.approx(np.pi * (15 * DENSITY) ** 2, rel=0.01)
    folder = case_for("kaleidoscope", "android").written("android")
    content = premultiplied(read(sample("brushes.jpg")))
    (frame,) = played(folder, content, (0.5,), segments=3, effectRotation=40)
    tuned = case_for("kaleidoscope", "android", values={"segments": 3, "rotation": 40})
    assert np.abs(frame - api.render(tuned.project)).mean() < 2


def test_a_loop_repeats_its_keys_while_its_running_total_goes_on():
    speed = Track((Key(0.0, 0.2, "linear"), Key(2.0, 0.6)))
    folder = case_for("radar-sweep", "android", values={"sweep_speed": speed}).written("android")
    repeating = {"sweep_speed": Track(speed.keys, "repeat")}
    longer = api.load("radar-sweep", size=SIZE, duration=6, values=repeating)
    (frame,) = played(folder, BLANK, (4.7,))
    assert np.abs(frame - premultiplied(api.render(longer, 4.7).astype(float))).mean() < 0.5
    before, after = played(folder, BLANK, (1.9999, 2.0001), sweepSpeed=0.13)
    assert np.abs(before - after).mean() < 0.2


def test_two_effects_live_in_one_package_and_import_the_classes_that_they_name():
    declared = []
    for source, values in [("contour-dissolve", {"map": sample("logo.png")}), ("sdf-shape", {})]:
        (path,) = case_for(source, "android", values=values).written("android").glob("*.kt")
        nodes = code_android.parsed(kotlin := path.read_text())
        top = r"^(?:(?:private |data )?class|fun(?: <T>)?) (?:Modifier\.)?(\w+)"
        declared.append(set(re.findall(top, kotlin, re.M)))
        code = (node for node in nodes if node.type == "identifier")
        named = {node.text.decode() for node in code if re.match(rb"[A-Z][a-z]", node.text)}
        imported = set(re.findall(r"^import .*\.(\w+)", kotlin, re.M))
        of_kotlin = {"Boolean", "Float", "FloatArray", "Int", "String", "Unit"}
        members = {"After", "Hold", "PingPong", "Repeat", "Srgb", "TileMode"}
        assert named - imported - declared[-1] - of_kotlin - members == set()
    assert not declared[0] & declared[1]
