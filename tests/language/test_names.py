import random
import re

import pytest

from studio import library
from studio.language import given
from studio.language.names import Shader
from studio.language.words import GLSL, METAL
from studio.library import user_folder
from studio.library.headers import parse_effect
from studio.shaders.dialects.metal.standard import function_names
from tests import make_docs
from tests.stitching import HEADERS

HALF_TYPED = """// kind = "filter"
// params.grow = { type = "float"

struct Ray { vec3 origin, way; float reach; };
#define TWICE(x) (2.0 * (x))

// How near the rim a point is.
float rim(vec2 q, float size) { float hidden = 1.0; return length(q) - size
}

vec4 apply(vec2 p) {
    Ray ray;
    float first = rim(p, 0.3), second = mix(1.0, /* open bracket */
    vec3 tint = vec3(1.0
    for (int turn = 0; turn < 3; turn++) { vec2 gone = p; }
    |
    float later = 2.0;
}

float after(float other) { return other; }
"""
IN_METAL = """#include <metal_stdlib>
namespace mine {
struct Disc { float2 middle; float edge(float2 p) const { return 1; } };
}
/// - Parameter strength: How hard.
[[ stitchable ]] half4 f(float2 position, SwiftUI::Layer layer, texture2d<half> image,
                         device const float *items, float strength = 0.5) {
    constexpr sampler how(filter::linear);
    mine::Disc disc;
    half3 tint = half3(1, 0
    |
}
"""


def placed(code, typed, effect=None):
    """A shader with something typed at its bar, and the place where the typing ended."""
    effect = effect or user_folder.template("metal" if code is IN_METAL else "filter")
    return Shader(effect, {"": code.replace("|", typed)}, ""), code.index("|") + len(typed)


def offered(code, typed, effect=None):
    shader, at = placed(code, typed, effect)
    return [one.name for one in shader.completions(at)]


def test_broken_code_offers_what_is_in_scope_and_the_nearest_first():
    names = offered(HALF_TYPED, "")
    assert names[:5] == ["tint", "second", "first", "ray", "p"]
    wanted = {"rim", "after", "Ray", "TWICE", "grow", "amount", "source", "falloff", "smoothstep"}
    assert wanted <= set(names)
    assert not {"hidden", "size", "turn", "gone", "later", "other", "reach", "saturate"} & set(
        names
    )
    assert not [name for name in names if name.startswith("ss_")]


@pytest.mark.parametrize(
    ("code", "typed", "wanted"),
    [
        (
            HALF_TYPED,
            "smooth",
            ["smoothstep", "smootherstep", "SMOOTHSTEP", "SMOOTHERSTEP", "SMOOTH"],
        ),
        (HALF_TYPED, "heartdist", ["heartDistance"]),
        (HALF_TYPED, "ray.", ["origin", "way", "reach"]),
        (HALF_TYPED, "x = p.", ["x", "y", "xy", "yx", "r", "g"]),
        (HALF_TYPED, "return (2.0 * ray.way).r", ["r", "rgb"]),
        (HALF_TYPED, "mix(source(p), from, 0.5).yx.", []),
        (HALF_TYPED, "source(p * 2.0).rg", ["rgb", "rgba"]),
        (HALF_TYPED, "first.", []),
        (HALF_TYPED, "float sm", []),
        (HALF_TYPED, "1.", []),
        (HALF_TYPED, "2e", []),
        (HALF_TYPED, "// smoo", []),
        (IN_METAL, "satu", ["saturate"]),
        (IN_METAL, "stre", ["strength"]),
        (IN_METAL, "ite", ["items"]),
        (IN_METAL, "ho", ["how"]),
        (IN_METAL, "fallo", []),
        (IN_METAL, "layer.", ["sample"]),
        (IN_METAL, "image.get", ["get_width", "get_height"]),
        (IN_METAL, "layer.sample(position).rg", ["rgb", "rgba"]),
        (IN_METAL, "disc.", ["middle", "edge"]),
        (IN_METAL, "float2(1, 2).x", ["x", "xy"]),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_completions(code, typed, wanted):
    assert offered(code, typed) == wanted


def test_a_shader_from_another_program_is_offered_that_programs_names():
    toy = parse_effect("a.glsl", "void mainImage(out vec4 o, vec2 u) { o = vec4(1); }")
    names = offered("void mainImage(out vec4 o, vec2 u) { |", "", toy)
    assert {"iTime", "iChannel0", "o", "u", "texture"} <= set(names)
    assert "falloff" not in names


@pytest.mark.parametrize(
    ("code", "typed", "signatures", "argument"),
    [
        (HALF_TYPED, "; rim(", ["float rim(vec2 q, float size)"], 0),
        (HALF_TYPED, "; rim(vec2(1.0, 2.0), (3.0 + ", ["float rim(vec2 q, float size)"], 1),
        (HALF_TYPED, "; atan(1.0, ", ["T atan(T y, T x)"], 1),
        (HALF_TYPED, "; TWICE(", ["TWICE(x)"], 0),
        (IN_METAL, "; layer.sample(", ["half4 sample(float2 position)"], 0),
    ],
    ids=range(5),
)
def test_the_signature_of_the_open_call(code, typed, signatures, argument):
    shader, at = placed(code, typed)
    call = shader.call_at(at)
    assert ([one.signature for one in call.overloads], call.argument) == (signatures, argument)


def test_a_name_has_its_help_and_its_place():
    def meaning(code, name):
        shader, at = placed(code, name)
        return shader.meanings(at - 1)[0]

    rim, falloff = meaning(HALF_TYPED, "rim"), meaning(HALF_TYPED, "falloff")
    assert (rim.help, rim.start) == ("How near the rim a point is.", HALF_TYPED.index("rim(vec2"))
    assert falloff.file == "lib/shaping.glsl"
    assert given.library_part("shaping").code[falloff.start :].startswith("falloff(float x")
    assert meaning(HALF_TYPED, "grow").start == HALF_TYPED.index("grow")
    assert meaning(HALF_TYPED, "amount").help == "How dark they get."
    assert meaning(IN_METAL, "strength").help == "How hard."


def test_every_function_that_metal_has_here_has_help():
    described = {one.name for one in given.built_ins(METAL) if one.arguments and not one.owner}
    assert described == function_names() - {"glsl::atan", "ss_show"}
    functions = (one for language in (GLSL, METAL) for one in given.built_ins(language))
    assert all(one.help for one in functions if one.kind == "function")


def test_no_cut_or_slip_in_real_code_stops_the_reading():
    dice, metal = random.Random(1), user_folder.template("metal")
    samples = [(effect, effect.source) for effect in dice.sample(library.all_effects(), 8)]
    samples += [(metal, (HEADERS / "cases/language.metal").read_text())] * 3
    for effect, text in samples * 8:
        at = dice.randrange(len(text))
        slip = dice.choice(["", "(", "{", "}", "/*", "#define", "<", ".", "é😀", "struct"])
        text = text[:at] + slip + dice.choice(["", text[at + dice.randrange(30) :]])
        shader = Shader(effect, {"": text}, "")
        assert all(text.startswith(one.name, one.start) for one in shader.declared)
        assert all(re.fullmatch(r"\w+", one.name) for one in shader.completions(at))
        shader.call_at(at)
        shader.meanings(at)


def test_the_reference_of_the_glsl_library_is_current():
    page = (make_docs.DOCS / "glsl-library.md").read_text("utf-8")
    assert page == make_docs.glsl_library()
    assert "| `float falloff(float x, float reach)` | 1 at zero, falling smoothly" in page
