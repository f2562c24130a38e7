"""A beginner's slips are told in plain words, on the line that has them."""

import pytest

from studio import api
from studio.foundation.errors import StudioError
from studio.language.complaints import explained
from studio.shaders.dialects.shadertoy import tabs
from tests.language.test_rewrites import opened

CODE = """// kind = "generator"
vec4 generate(vec2 p) {
    float radius = length(p);
    %s
    return vec4(radius);
}
"""


def told(good, bad, name):
    effect = opened(good, name)[1].effect
    with pytest.raises(StudioError) as raised:
        api.render(opened(bad, name)[0])
    return explained(effect, bad, str(raised.value))


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ("radius =", "expected a value after `=`."),
        ("radius = step(0.0, radius;", "expected `)` after `radius`."),
        ("if (radius > 0.1) {", "this `{` is never closed."),
        ("radius = 1.0; }", "this `}` is one too many."),
        ("/* Later.", "a comment that opens with /* is not closed."),
        ("float m = raduis;", "`raduis` is not declared. Did you mean radius?"),
        ("float m = smoothStep(0., 1., 2.);", "Did you mean smoothstep?"),
        ("float2 q = p;", "there is no type `float2`. Did you mean vec2?"),
        ("radius = step(radius);", "`step(float)` does not fit. It is `T step(T edge, T x)`."),
        ("radius = radius % 2.0;", "Use mod(x, y)."),
        ("radius = gradientNoise(p, 1);", 'Add "noise" to `uses` in the header.'),
    ],
)
def test_a_slip_in_glsl(slip, cause):
    message = told(CODE % "", CODE % slip, "a.glsl")
    assert message.startswith("a.glsl, line 4: ")
    assert message.endswith(cause)


def test_a_brace_that_is_open_in_common_is_not_blamed_on_the_image():
    image = "void mainImage(out vec4 o, vec2 u) { o = vec4(1); }"
    good, bad = (tabs.with_tab(image, "Common", "\nvoid f() {" + end) for end in ("}", ""))
    assert told(good, bad, "a.json") == "Common, line 2: this `{` is never closed."
