"""Exported shaders are short, read as their author wrote them, and still draw the same."""

import os
import re
import statistics
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.codegen.design import choose_design
from studio.codegen.writing import bundle_for
from studio.foundation.errors import StudioError
from tests.codegen.code_hosts import SIZE, assert_alike, case_for
from tests.codegen.random_shaders import random_shader
from tests.support import WRITTEN_AS_CODE

SEEDS = range(int(os.environ.get("SHADER_SEEDS", 12)))


def code_of(source, target="swiftui", **options):
    design = choose_design(api.load(source, **options), None, prefer_transition=True)
    files = bundle_for(design, target).files
    return next(files[name] for name in files if name.endswith((".metal", ".glsl")))


def saved(source, name="mine.glsl"):
    Path(name).write_text(source)
    return name


def test_the_librarys_metal_is_short_and_has_no_made_up_names():
    lengths = {}
    for name in WRITTEN_AS_CODE:
        code = re.sub("//.*", "", code_of(name))
        lengths[name] = len([line for line in code.splitlines() if line.strip()])
        assert not re.findall(r"\b(?:_\w+|ss_\w+|dfd[xy]|fwidth)\b", code), name
        declared = set(re.findall(r"\b(?:float|half|int|bool)\d? &?(\w+\d)\b", code))
        assert declared <= {"random2"}, name
    assert lengths["crossfade"] <= 20
    assert lengths["smooth-mask"] <= 50
    assert lengths["circular-reveal"] <= 70
    assert statistics.median(lengths.values()) <= 100


def test_a_mask_converts_no_colours_and_metal_clamps_none():
    assert "encoded" not in code_of("smooth-mask")
    assert "encoded" not in code_of("smooth-gradient", values={"blend_space": "srgb"})
    code = code_of("circular-reveal")
    (encoded,) = re.findall(r"(?s)float4 encoded\(.*?\n}", code)
    assert not re.search("clamp|min", encoded)
    assert "half4(encoded(result))" in code


def test_what_the_values_rule_out_leaves_no_trace():
    code = code_of("antialiased-circle")
    assert not re.search(r"(?i)border|float\d\(0\.0\)", code)
    code = code_of("edge-detection", values={"method": "derivatives", "line_width": 0})
    assert "dfdx(" in code
    assert not re.search(r"for \(|Layer|pow\(", code)


def test_the_authors_words_order_and_expressions_are_kept():
    source = """// kind = "generator"
// params.rings = { type = "bool", default = false }

#define BANDS 5.0  // across the frame

// The ripple's height.
float swell(float far) {
    float damping = 0.25;
    return exp(-damping * far) * (1.0 / 3.0);  // fades outwards
}

float ring(float far) { return fract(far); }

vec4 generate(vec2 p) {
    float far = length(p), level = swell(far * BANDS);
    // Only with rings.
    if (rings) level *= ring(far);
    return vec4(level);
}"""
    code = code_of(saved(source), "shadertoy")
    assert source[source.index("// The ripple") : source.index("float ring")] in code
    assert "const float BANDS = 5.0;  // across the frame" in code
    assert "    float far = length(p), level = swell(far * BANDS);\n    return vec4(level);" in code
    assert "ring" not in code.partition("BANDS")[2]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_random_shader_draws_the_same_once_it_is_simplified(seed):
    source = saved(random_shader(seed))
    again = saved(code_of(source, "shadertoy"), "again.glsl")
    first, second = (api.render(api.load(path, size=(64, 36)), 0) for path in (source, again))
    assert np.abs(first.astype(int) - second).max() <= 1


def test_random_shaders_draw_the_same_as_metal():
    paths = [saved(random_shader(100 + seed), f"s{seed}.glsl") for seed in SEEDS[: len(SEEDS) // 4]]
    cases = [case_for(path, "swiftui", role="generator") for path in paths]
    for case in cases:
        case.times = (0.5,)
    assert_alike("swiftui", cases)


SLOPES = """// kind = "transition"

float line(float x) {
    if (x > 9.0) return 0.0;
    return smoothstep(1.5, 0.5, abs(fract(x) - 0.5) / fwidth(x));
}

vec4 transition(vec2 p) {
    p *= 1.0 + p.x * p.x;
    vec3 color = vec3(abs(dFdy(p * p)) / pixel, 0.0);
    for (int i = 1; i < 4; i++) {
        float x = dot(p, heading(float(i))) * float(i);
        if (progress > 0.2) color.b += 0.3 * line(x);
    }
    return vec4(min(color, 1.0), 1.0);
}"""


@pytest.mark.parametrize("target", ["swiftui", "gl-transition"])
def test_derivatives_are_worked_out_in_loops_branches_and_helpers(target):
    case = case_for(saved(SLOPES), target, role="transition")
    case.times = (0.9,)
    assert not re.search(r"(?i)\b(fwidth|dfd[xy])\(", code_of("mine.glsl", target, size=SIZE))
    assert_alike(target, [case])


def test_a_derivative_that_cannot_be_worked_out_is_left_to_metal_or_refused():
    body = "float x = p.x; while (x < 0.5) x += 0.1 + fwidth(x); return x;"
    source = saved(f'// kind = "wipe"\nfloat wipe(vec2 p) {{ {body} }}')
    assert "fwidth(x)" in code_of(source)
    with pytest.raises(StudioError, match="takes a derivative in a `while`"):
        code_of(source, "gl-transition")


METAL_DIFFERS = """// kind = "generator"

struct Ray { vec2 start; float far; };
const float ROOT = sqrt(2.0), WEIGHTS[3] = float[](0.2, 0.3, 0.5);
const mat2 TURN = mat2(0.8, 0.6, -0.6, 0.8);

void advance(inout Ray ray, out float half_) {
    ray.start *= TURN / 2.0;
    half_ = ray.far / 2;
}

float saturate(float x) { return clamp(x, 0, 1); }

vec4 generate(vec2 p) {
    Ray ray = Ray(inverse(TURN) * p, ROOT);
    float kernel, sum = 0.0;
    advance(ray, kernel);
    for (int i = 0; i < WEIGHTS.length(); i++) sum += WEIGHTS[i] * mod(p.x * i, -0.7);
    vec3 cell = vec3(vec4(ivec2(p * 3.1), ray.start));
    bool odd = cell.xy == vec2(0.0) ^^ any(not(lessThan(p, vec2(0.3))));
    vec3 color = vec3(saturate(-sum), degrees(atan(p.y, p.x)) / 400.0 + 0.5, kernel * cell.z + 0.5);
    return vec4(odd ? color : color.bgr, 1.0);
}"""


def test_what_metal_says_differently_is_translated():
    case = case_for(saved(METAL_DIFFERS), "swiftui", role="generator")
    case.times = (0.5,)
    assert_alike("swiftui", [case])
