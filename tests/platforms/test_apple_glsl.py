"""Apple's compiler refuses a constant that calls a function."""

import re
from pathlib import Path

from studio import api
from studio.foundation.paths import EFFECTS
from studio.library.headers import parse_effect
from studio.shaders.constants import without_computed_constants

SHADER = """
#define GAIN exp2(3.0)
const float PLAIN = 2.0, ROOT = 9.0;
const highp float EIGHT = GAIN;  // const float unseen = sin(1.0);
const float[2] MADE = float[2](EIGHT * PLAIN, 1.0);
const float HALF = sqrt(ROOT);
const int COUNT = int(HALF);
float scaled(const float x, const in float by) { return x * by; }
void main() {
    float sized[COUNT];
    const vec2 way = normalize(vec2(3.0, 4.0));
    sized[2] = scaled(way.y, 100.0);
    gl_FragColor = vec4(MADE[0], sized[2], float(sized.length()), 255.0) / 255.0;
}
"""


def test_only_constants_that_must_be_are_left_with_a_call_and_the_picture_is_the_same():
    code = "\n".join(part.guarded for part in parse_effect("a.frag", SHADER).parts)
    assert re.findall(r"const \w+ (\w+) =", code) == ["PLAIN", "HALF", "COUNT"]
    assert "const highp" not in code
    Path("a.frag").write_text(SHADER)
    assert api.render(api.load("a.frag", size=(4, 4)))[0, 0].tolist() == [16, 80, 3, 255]


def test_no_bundled_shader_has_such_a_constant():
    paths = list(EFFECTS.rglob("*.glsl"))
    assert len(paths) > 100
    for path in paths:
        code = re.sub(r"//.*|(?m:^\s*#.*)", "", path.read_text("utf-8"))
        assert without_computed_constants(code) == code, path.name
