from pathlib import Path

import pytest

from studio import api
from studio.foundation.errors import StudioError
from tests.support import SMALL, draw, worst

WIPE = """// title = "Café"
// kind = "wipe"
//
// [params.tilt]
// type = "float"
// default = 0.5
// min = 0
// max = 1

/* Naïve: uniform float decoy; #include "nothing" */
float wipe(vec2 p) {
    return along(p, tilt);  // ≈ diagonal
}
"""


def shader(text, encoding="utf-8"):
    Path("mine.glsl").write_bytes(text.encode(encoding))
    return "mine.glsl"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [(WIPE, "utf-8"), (WIPE.replace("\n", "\r\n"), "utf-8-sig"), ("\n\n" + WIPE.rstrip(), "utf-8")],
)
def test_a_few_lines_make_a_wipe_with_all_that_the_host_adds(text, encoding):
    values = {"softness": 0.3, "glow": 0.5, "reverse": True, "profile": "linear"}
    ours = draw(shader(text, encoding), tilt=0, **values)
    assert worst(ours, draw("smooth-mask", **values)) == 0


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("along(p, tilt)", "along(p, tlit)", r"mine.glsl, line 12: .*tlit"),
        ("float wipe", "float swipe", r"mine.glsl \(in lib/hosts/wipe.glsl.*wipe"),
        ('// kind = "wipe"\n', "", "has no header"),
        ('"wipe"', '"wype"', "kind"),
        ("// min = 0\n", "", "'tilt': a number needs a min and a max"),
        ("0.5", "5", "'tilt': 5 is outside its range"),
        ("default", "defualt", "unknown field `defualt`"),
        ("params.tilt", 'params."a; b"', "must be a GLSL name"),
        ("// max = 1", "// max = ", "line 8"),
        ('"Café"', '""\n// uses = ["../../etc/passwd"]', "there is no library"),
    ],
)
def test_a_fault_in_a_shader_is_named(old, new, message):
    with pytest.raises(StudioError, match=message):
        api.render(api.load(shader(WIPE.replace(old, new)), size=SMALL))
    assert draw("crossfade").std() > 10  # and the renderer still works


def test_a_shader_in_another_encoding_says_so():
    with pytest.raises(StudioError, match="not UTF-8"):
        api.load(shader(WIPE, "utf-16"))
