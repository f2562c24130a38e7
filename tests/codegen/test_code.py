"""What is exported, how it reads, and what is refused."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api, library
from studio.animation.easing import NAMED
from studio.animation.values import Key, Track
from studio.codegen.curves import curves_of
from studio.codegen.writing import TARGETS
from studio.document.layer import Generator, Layer, Modifier, Text, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError
from tests import browser
from tests.codegen import code_swift
from tests.codegen.code_hosts import HOSTS, NAMES, SIZE, assert_alike, case_for, sample
from tests.codegen.keyframes import track_value

HOSTILE = 'é"b" */ \\(c) ${d} `e` </script><script>window.hit = 1</script> <!-- {{code}} ??/ \\'


def written(source, target, layer=None, **options):
    project = api.load(source, size=SIZE, **options) if isinstance(source, str) else source
    output = Path(NAMES.get(target, target))
    api.code(project, target, output, layer=layer, overwrite=True)
    files = sorted(output.iterdir()) if output.is_dir() else [output]
    return "\n".join(path.read_text() for path in files if path.suffix not in (".qsb", ".png"))


def own_shader(body, header='kind = "wipe"', name="mine.glsl"):
    Path(name).write_text("".join(f"// {line}\n" for line in header.split("\n")) + f"\n{body}\n")
    return name


def two_layers():
    title = Layer(
        name="Title",
        duration=2.0,
        content=Generator("stripes"),
        values={"opacity": 0.5},
        transition_in=Transition("clock-wipe"),
    )
    return Project(
        size=SIZE, layers=(Layer(name="Back", duration=2.0, content=Generator("band")), title)
    )


def test_the_command_takes_values_easing_and_duration():
    options = "--set softness=0.31 --easing ease-out --duration 0.7 --target swiftui -o out"
    command = [sys.executable, "-m", "studio.cli", "code", "circular-reveal", *options.split()]
    assert subprocess.run(command, capture_output=True).returncode == 0
    swift = Path("out/CircularRevealEffect.swift").read_text()
    assert "var softness: Double = 0.31" in swift
    assert ".easeOut(duration: 0.7)" in swift
    again = subprocess.run(command, capture_output=True, text=True)
    assert (again.returncode, "--overwrite" in again.stderr) == (2, True)


def test_overwriting_a_folder_leaves_the_apps_own_files():
    Path("qtquick").mkdir()
    Path("qtquick/Main.qml").write_text("mine")
    written("band", "qtquick")
    names = ["BandEffect.frag", "BandEffect.qml", "BandEffect.vert"]
    names += ["BandEffect.frag.qsb", "BandEffect.vert.qsb", "Main.qml"]
    assert {path.name for path in Path("qtquick").iterdir()} == set(names)


@pytest.mark.parametrize(
    ("target", "output", "cause"),
    [
        ("web", "a.glsl", r"ends in \.html"),
        ("swiftui", "file", "is a file"),
        ("wbe", "a", "mean web"),
    ],
)
def test_a_wrong_call_is_refused(target, output, cause):
    Path("file").write_text("mine")
    with pytest.raises(UsageError, match=cause):
        api.code(api.load("band"), target, output, overwrite=True)
    assert [path.name for path in Path().iterdir()] == ["file"]


def test_the_top_layer_is_written_and_what_is_left_out_is_named():
    opacity, others, transition = api.code(two_layers(), "shadertoy", "a.glsl")
    assert "opacity" in opacity
    assert others == "Only layer 'Title' is written. The project also has 'Back'."
    assert api.code(api.load("crossfade"), "shadertoy", "b.glsl") == []
    assert transition.endswith("layer Title:in")
    assert Path("a.glsl").read_text().startswith("// Title. ")
    assert written(two_layers(), "shadertoy", "Title:in").startswith("// Clock. ")
    assert written(two_layers(), "shadertoy", "Back").startswith("// Back. ")
    assert "// Clock. " in written(two_layers(), "gl-transition")
    with pytest.raises(UsageError, match="Did you mean Title"):
        written(two_layers(), "web", "Titel")
    with pytest.raises(StudioError, match="'Back' has no transition out"):
        written(two_layers(), "web", "Back:out")


def layer_of(*uses):
    layer = Layer(name="A", duration=2.0, content=uses[0], modifiers=uses[1:])
    return Project(size=SIZE, layers=(layer,))


def test_what_a_target_cannot_hold_is_refused_with_its_cause():
    switching = Track((Key(0.0, "star"), Key(1.0, "heart")))
    bits = own_shader("float wipe(vec2 p) { return float(int(p.x * 99.0) ^ 5) / 99.0; }")
    loose = own_shader("float wipe(vec2 p) { return p.x * 2; }", name="loose.glsl")
    dropping = own_shader(
        "float wipe(vec2 p) { if (p.x > 0.0) discard; return p.y; }", name="d.glsl"
    )
    pictures = "\n".join(f'[params.{name}]\ntype = "image"' for name in "ab")
    body = "vec4 generate(vec2 p) { return a() * b(); }"
    two = own_shader(body, f'kind = "generator"\n{pictures}', "two.glsl")
    both = api.load(two, values=dict.fromkeys("ab", sample("logo.png")))
    for source, target, cause in [
        ("blur", "gl-transition", "Blur is a filter"),
        (
            layer_of(Generator("glowing-edge", {"shape": switching})),
            "web",
            "'shape' has keyframes",
        ),
        (
            layer_of(Generator("band"), *[Modifier("blur")] * 5),
            "shadertoy",
            "has tabs for 5",
        ),
        (layer_of(Text()), "web", "no effect to write"),
        (bits, "gl-transition", r"uses `\^`"),
        (loose, "web", r"p\.x \* 2"),
        (both, "swiftui", "takes one"),
        (bits, "android", r"uses `\^`"),
        (dropping, "android", "uses `discard`"),
        (dropping, "swiftui", "cannot `discard`"),
    ]:
        with pytest.raises(StudioError, match=cause):
            written(source, target)
        assert not Path(NAMES.get(target, target)).exists()


@pytest.mark.parametrize("target", TARGETS)
def test_the_code_has_real_names_and_only_what_it_uses(target):
    code = written("circular-reveal", target, values={"glow": 0})
    assert re.search(r"float outward\(.*point", code)
    assert "// 0 at the part of the frame nearest to a point" in code
    assert not re.findall(r"\b(?:(?:lit|drawn|mixIn|rotate)\(|glowColor|ss_\w+)", code)


def test_every_easing_survives_as_keys():
    param, times = library.bundled("band").params["position"], np.linspace(0.003, 1.997, 57)
    for easing in [*NAMED, "spring(0.5, 0.6)", "steps(3)", "linear(0, 1.4 25%, 1)"]:
        track = Track((Key(0.0, 0.1, easing), Key(2.0, 0.95)))
        (curve,) = curves_of(param, track)
        found = [track_value("hold", curve.rows(), time) for time in times]
        assert found == pytest.approx([param.at(track, t) for t in times], abs=0.002), easing


@pytest.mark.parametrize(
    ("source", "method", "transition"),
    [
        ("page-warp", "distortionEffect", True),
        ("noise-wipe", "colorEffect", True),
        ("page-curl", "layerEffect", True),
        ("kaleidoscope", "layerEffect", False),
        ("alpha-filter", "layerEffect", False),
        ("radar-sweep", "colorEffect", False),
    ],
)
def test_swiftui_takes_the_method_that_suits(source, method, transition):
    code = written(source, "swiftui")
    assert re.findall(r"\.(\w+)\(ShaderLibrary", code) == [method]
    assert ("extension AnyTransition" in code) == transition
    assert not re.search(r"\b(dfd[xy]|fwidth)\(", code)
    assert re.search(r"Slider\(value: \$settings\.\w+.*#Preview", code, re.DOTALL)


@pytest.mark.parametrize(("source", "name"), [("noise-wipe", "Noise"), ("sdf-shape", "SDFShape")])
def test_code_keeps_its_name_when_an_effect_gets_a_plainer_title(source, name):
    assert f"struct {name}Effect" in written(source, "swiftui")


def test_two_effects_live_in_one_app():
    names = []
    for source in ("wave-transition", "ripple-wipe"):
        api.code(api.load(source), "swiftui", "app", overwrite=True)
    code_swift.compile_metal("-shared", "-fPIC", *Path("app").glob("*.metal"), "-o", "both.so")
    for path in Path("app").glob("*.swift"):
        shared = (
            r"^(?:struct|let|enum| +(?:@MainActor )?(?:static )?(?:func|var)(?= \w+Effect)) (\w+)"
        )
        names.append(set(re.findall(shared, path.read_text(), re.MULTILINE)))
    assert [len(own) for own in names] == [3, 3]
    assert not names[0] & names[1]


def hostile_case(target):
    header = "\n".join(
        [
            'kind = "wipe"',
            *(f"{key} = '{HOSTILE}'" for key in ("title", "description", "author")),
            *(
                f"[params.{name}]\ntype = 'float'\ndefault = 0.3\nmin = 0\nmax = 1\n"
                f"label = '{HOSTILE}'\nhelp = '{HOSTILE}'"
                for name in ("height", "func", "visible", "val", "baseline")
            ),
        ]
    )
    comment = HOSTILE.removesuffix("??/ \\")
    when = "along(p, height + func + baseline) + visible * val"
    body = f"// {comment}\nfloat wipe(vec2 p) {{ return {when}; }}"
    return case_for(own_shader(body, header), target, role="transition")


@pytest.mark.parametrize("target", HOSTS)
def test_titles_and_reserved_names_stay_harmless(target):
    case = hostile_case(target)
    case.times = (0.9,)
    assert_alike(target, [case])


def test_the_page_shows_hostile_text_as_text_and_its_controls_work():
    page = hostile_case("web").written("web")
    assert not re.search(r"https?:|(src|href)=\"(?!data:)", page.read_text())
    script = """const {document: page, effect, hit} = frames[0];
        const moves = [["nav input", 0], ["nav input", 1], ["form input", 1]];
        const shots = moves.map(([name, value]) => {
            Object.assign(page.querySelector(name), {value}).oninput();
            return effect.canvas.toDataURL();
        });
        const texts = ["h1", "p", "label"].map(name => page.querySelector(name).textContent);
        return [[page.title, ...texts].map(encodeURIComponent), hit ?? 0, new Set(shots).size];"""
    texts, hit, shots = browser.evaluate(script, head=f'<iframe src="{page.as_uri()}"></iframe>')
    assert (list(map(unquote, texts)), hit, shots) == ([HOSTILE] * 4, 0, 3)


def test_the_studio_reads_its_own_gl_transition_back():
    case = case_for("wave-transition", "gl-transition")
    again = case_for(case.written("gl-transition"), "web", role="transition", easing="linear")
    assert "amplitude" in again.project.effect(again.project.layers[-1].transition_in.effect).params
    assert np.abs(np.array(again.expected()) - case.expected()).mean(axis=(1, 2, 3)).max() < 2


def test_a_layer_without_a_usable_name_still_gets_one():
    project = layer_of(Generator("band"))
    for name, expected in [
        ("日本語", "BandEffect"),
        ("3 é", "Design3EEffect"),
        ("Shader", "DesignShaderEffect"),
    ]:
        renamed = replace(project, layers=(replace(project.layers[0], name=name),))
        assert f"class {expected} " in written(renamed, "web")


def test_a_shader_may_use_macros_derivatives_and_the_targets_own_words():
    body = """#define SIZE 3.0
        #if defined(SIZE) && !defined(OTHER) && 2 > 1
        highp float elapsed(vec2[2] ends) { return distance(ends[0], ends[1]) * SIZE; }
        #else
        not even GLSL
        #endif
        #undef SIZE
        #define SIZE 0.5
        vec2 corner = SIZE * frame;
        vec4 transition(vec2 p) {
            vec2 ends[2];
            ends[0] = p;
            ends[1] = corner;
            float easedProgress = elapsed(ends) * progress;
            vec2 slope = vec2(dFdx(easedProgress), dFdy(easedProgress)) / pixel;
            return vec4(0.5 + 0.15 * slope, fract(easedProgress), 1.0);
        }"""
    for target in ("gl-transition", "qtquick"):
        case = case_for(own_shader(body, 'kind = "transition"'), target, role="transition")
        assert_alike(target, [case])
