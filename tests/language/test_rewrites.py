"""Numbers, colours, new parameters and Watch, checked by what they draw."""

import random
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.document.edits import shader_edits
from studio.foundation.errors import StudioError
from studio.language import layout, literals
from studio.language.edits import applied
from studio.language.names import Shader
from studio.language.promotion import as_parameter
from studio.language.watching import value_at
from studio.render.gl.headless import headless_renderer
from studio.render.plan.watch import Watch, plan_watched
from studio.render.readings import Readings
from studio.shaders.channels import Channel
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.sources import texts_of
from tests.support import SMALL, draw, positions, premultiplied, worst

OURS = '// kind = "generator"\n\nvec4 generate(vec2 p) {\n    %s\n}\n'
METAL = """float ring(float d) {
    return step(d, 0.3);
}
float both(float d) { return ring(d) - ring(d * 2); }

[[ stitchable ]] half4 f(float2 position, half4 color, float2 size) {
    float2 p = (position - size / 2) / size.y;
    half3 ink = half3(1.0, 0.6, 0.2);
    int cell = int(position.x) / 16;
    return half4(ink * both(length(p)), 1);
}
"""
DISC = """
    float radius = 0.3;
    vec3 ink = vec3(1.0, 0.6, 0.2) * step(length(%s - 0.5), radius);
    %s = vec4(ink, 1.0);
}
"""
DIALECTS = {
    "ours.glsl": OURS[:-6] + DISC.replace("%s =", "return") % "p",
    "toy.glsl": "void mainImage(out vec4 o, vec2 u) {" + DISC % ("u / iResolution.y", "o"),
    "web.frag": "precision highp float;\nvarying vec2 uv;\nvoid main() {"
    + DISC % ("uv", "gl_FragColor"),
    "isf.fs": '/*{ "INPUTS": [] }*/\nvoid main() {' + DISC % ("isf_FragNormCoord", "gl_FragColor"),
    "bare.fs": '/*{ "ISFVSN": "2" }*/\nvoid main() {'
    + DISC % ("isf_FragNormCoord", "gl_FragColor"),
    "f.metal": METAL,
    "global.metal": "constant float radius = 0.3;\n" + METAL.replace("0.3", "radius"),
}


def opened(text, name="a.glsl", **options):
    Path(name).write_text(text)
    project = api.load(name, size=SMALL, **options)
    effect = project.effect(name)
    texts = texts_of(effect.source)
    return project, Shader(effect, texts, next(iter(texts)))


@pytest.mark.parametrize(
    ("before", "pixels", "after"),
    [
        ("x * 0.|3", 12, "x * 0.42"),
        ("x-0.|1", -30, "x- -0.2"),
        ("f(-0.|1)", 10, "f(0.0)"),
        ("x - 2|5.0f", 3, "x - 25.3f"),
        ("x = .00|4h", 5, "x = 0.0045h"),
        ("x = 1|e-4", 1, "x = 0.00011"),
        ("i < |8", 17, "i < 10"),
        ("i < |1u", -80, "i < 0u"),
        ("vec|3(x)", 0, None),
        ("0x|1F", 0, None),
        ("// 0.|3", 0, None),
    ],
)
def test_dragging_a_number(before, pixels, after):
    effect, text = opened(OURS % "return vec4(1);")[1].effect, before.replace("|", "")
    number = literals.number_at(Shader(effect, {"": text}, ""), before.index("|"))
    assert after == (number and text[: number.start] + number.dragged(pixels) + text[number.end :])


@pytest.mark.parametrize("name", ["ours.glsl", "f.metal"])
def test_any_picked_colour_reads_back_as_itself(name):
    shader, dice = opened(DIALECTS[name], name)[1], random.Random(0)
    colour = literals.colour_at(shader, shader.text.index("0.6"))
    for wanted in (f"#{dice.getrandbits(24):06x}" for _ in range(200)):
        written = Shader(shader.effect, {"": colour.picked(wanted)}, "")
        assert literals.colour_at(written, 0).hex == wanted


@pytest.mark.parametrize("name", DIALECTS)
def test_a_number_and_a_colour_become_parameters_and_the_picture_stays(name):
    text, names = DIALECTS[name], []
    project, shader = opened(text, name)
    before = api.render(project)
    for find, words in ((literals.number_at, "0.3"), (literals.colour_at, "0.6")):
        parameter, edits = as_parameter(shader, find(shader, shader.text.index(words)))
        project, shader = opened(applied(shader.text, edits), name)
        names.append(parameter)
    assert names[0] == ("value" if name == "f.metal" else "radius")
    assert names[1] == ("ink" if name.endswith("metal") else "ink_color")
    assert worst(api.render(project), before) <= 1
    assert shader.effect.params[names[1]].type == "color"
    smaller = draw(name, **{names[0]: 0.15, names[1]: "#0000ff"})
    assert (smaller[..., 2] == 255).sum() == pytest.approx((before[..., 0] > 0).sum() / 4, rel=0.1)


@pytest.mark.parametrize("name", ["ours.glsl", "toy.glsl", "isf.fs"])
@pytest.mark.parametrize("words", ["0.15", "0.6", "2.0"])
def test_a_constant_becomes_a_parameter_with_those_that_are_made_from_it(name, words):
    constants = "const vec3 INK = vec3(1.0, 0.6, 0.2);\nconst float HALF = 0.15;\n"
    constants += "#define WHOLE (HALF * 2.0)\nconst float R = WHOLE, ONE = 1.0;\nconst int N = 1;\n"
    text = DIALECTS[name].replace("0.3;", "R; float list[N];").replace("vec3(1.0, 0.6, 0.2)", "INK")
    at = text.index("void" if "void" in text else "vec4")
    project, shader = opened(text[:at] + constants + text[at:], name)
    find = literals.colour_at if words == "0.6" else literals.number_at
    edits = as_parameter(shader, find(shader, shader.text.index(words)))[1]
    before = api.render(project)
    assert worst(api.render(opened(applied(shader.text, edits), name)[0]), before) <= 1


@pytest.mark.parametrize("words", ["0.25", "1;"])
def test_a_new_argument_leaves_a_comment_with_its_own_and_is_whole_among_bits(words):
    text = """[[ stitchable ]] half4 f(
    float2 position,
    float level  // 0 to 0.4
) {
    bool is_odd = uint(position.x) & 1;
    return half4(level, 0.25, is_odd, 1.0);
}""".replace("bool is_odd = uint(position.x)", "uint x = position.x;\n    bool is_odd = x")
    project, shader = opened(text, "f.metal")
    edits = as_parameter(shader, literals.number_at(shader, text.index(words)))[1]
    before, (after, changed) = api.render(project), opened(applied(text, edits), "f.metal")
    assert changed.effect.params["level"].help == "0 to 0.4"
    assert worst(api.render(after), before) == 0


def test_the_default_of_an_argument_is_no_new_parameter():
    shader = opened(METAL.replace("float2 size", "float2 size, float k = 0.7"), "f.metal")[1]
    with pytest.raises(StudioError, match="belongs to an argument"):
        as_parameter(shader, literals.number_at(shader, shader.text.index("0.7")))


def test_a_name_that_another_tab_has_made_a_parameter_is_not_shared():
    image = "uniform float level;\nvoid mainImage(out vec4 o, vec2 u) { o = vec4(level); }"
    buffer = "void mainImage(out vec4 o, vec2 u) {\nfloat level = 0.5;\no = vec4(level); }"
    shader = opened(tabs.with_tab(image, "Buffer A", buffer), "a.json")[1]
    shader = Shader(shader.effect, shader.texts, "Buffer A")
    assert as_parameter(shader, literals.number_at(shader, buffer.index("0.5")))[0] != "level"


def watched(project, shader, words, skip=0, length=0):
    """The value at the first of these words, a few letters in."""
    at = shader.text.index(words) + skip
    use = next(use for _, use in project.owners() if use.effect == shader.effect.id)
    plan = plan_watched(project, 1.0, SMALL, Watch(use.id, value_at(shader, at, at + length)))
    with headless_renderer() as renderer:
        return Readings(renderer.linear(plan, SMALL))


def test_watch_gives_the_value_at_that_point_of_the_code():
    body = """float d = length(p), far = 100.0 * d;
    d -= 0.25;
    if (p.x > 0.0) d = abs(d); else far = sqrt(-d);
    for (int i = 0; i < 3; i++) p.y += 1.0;
    bool is_in = d < 0.0;
    return vec4(d * far);"""
    (project, shader), (x, y) = opened(OURS % body), positions(SMALL)
    radius, nothing = np.hypot(x, y), np.full_like(x, np.nan)
    for where, wanted in [
        (("p) {",), [x, y]),
        (("d = l",), [radius]),
        (("far =",), [100 * radius]),
        (("d -=",), [radius - 0.25]),
        (("d = abs",), [np.where(x > 0, abs(radius - 0.25), nothing)]),
        (("i = 0",), [0 * x + 3]),
        (("p.y +=", 2), [y + 3]),
        (("is_in",), [(x < 0) & (radius < 0.25)]),
        (("100.0 * d", 0, 9), [100 * radius]),
    ]:
        found = watched(project, shader, *where).numbers
        np.testing.assert_allclose(found, np.dstack(wanted), atol=1e-4, err_msg=str(where))
    roots = watched(project, shader, "far = sqrt")
    assert f"NaN (magenta) in {((x < 0) & (radius > 0.25)).sum():,} pixels" in roots.summary
    assert (roots.at(0, 0), roots.at(159, 0)) == ("NaN", "not reached")


def test_watch_in_metal_in_a_wipe_and_in_a_pass():
    x, y = positions(SMALL)
    project, shader = opened(METAL, "f.metal")
    assert worst(watched(project, shader, "p =").numbers, np.dstack([x, y])) < 1e-4
    assert worst(watched(project, shader, "cell").numbers[0, :, 0], np.arange(160) // 16) == 0

    project, shader = opened('// kind = "wipe"\n\nfloat wipe(vec2 p) { float t = p.x; return t; }')
    assert worst(watched(project, shader, "t = p").numbers[..., 0], x) < 1e-4

    passes = '// kind = "filter"\n// passes.halo = { draw = "early" }\n\n'
    passes += "vec4 early(vec2 p) { float t = 9.0 * p.y; return vec4(t); }\n"
    project, shader = opened(passes + "vec4 apply(vec2 p) { return halo(); }")
    assert worst(watched(project, shader, "t = 9").numbers[..., 0], 9 * y) < 1e-4


def test_shared_code_is_watched_in_the_pass_that_runs_it():
    project, shader = opened(
        """/*{"PASSES": [{"TARGET": "a"}, {"TARGET": "b"}, {}]}*/
        float helper() { float two = 2.0; return two; }
        void main() {
            if (PASSINDEX == 0) { float one = 1.0; gl_FragColor = vec4(one); }
            else if (PASSINDEX == 1) { gl_FragColor = IMG_THIS_PIXEL(a) * helper(); }
            else { float three = 3.0; gl_FragColor = IMG_THIS_PIXEL(b) / three; }
        }""",
        "a.fs",
    )
    for number, words in enumerate(("one =", "two =", "three ="), 1):
        assert (watched(project, shader, words).numbers == number).all()

    toy = "void mainImage(out vec4 o, vec2 u) { o = %s; }"
    text = tabs.with_tab(toy % "texture(iChannel0, u)", "Buffer A", toy % "vec4(helper())")
    text = tabs.with_tab(text, "Common", "float helper() { float two = 2.0; return two; }")
    project, shader = opened(tabs.with_channel(text, "Image", 0, Channel("Buffer A")), "a.json")
    common = Shader(shader.effect, shader.texts, "Common")
    assert (watched(project, common, "two =").numbers == 2).all()


def test_a_moved_layer_is_watched_in_its_own_space():
    project, shader = opened(OURS % "float x = p.x; return vec4(1);")
    project = api.load("a.glsl", size=SMALL, values={"layer.scale": 0.5, "layer.rotation": 180})
    middle = np.s_[20:70, 30:130]
    found = watched(project, shader, "x = p").numbers[..., 0]
    assert worst(found[middle], positions(SMALL)[0][middle]) < 0.002


def test_only_a_value_in_a_function_can_be_watched():
    shader = opened(OURS % "float d = length(p); return vec4(p, p);")[1]
    for words, length in (
        ("length", 0),
        ("float", 5),
        ("= length", 8),
        ("(p); ret", 8),
        ("p, p", 4),
        ("kind", 0),
    ):
        at = shader.text.index(words)
        assert value_at(shader, at, at + length) is None, words
    with pytest.raises(StudioError, match="`d` is no longer in generate"):
        watched(opened(OURS % "return vec4(1);")[0], shader, "d = l")


def test_indenting_and_commenting_are_undone_by_their_opposites():
    dice = random.Random(2)
    for _ in range(200):
        text = "\n".join(dice.choices(["", "  ", "a;", "    b;", "\tc;", "  d; // e"], k=5))
        for there, back in ((layout.indented, layout.outdented), (layout.commented,) * 2):
            changed = applied(text, there(text, 0, len(text)))
            assert (changed != text) == bool(text.strip())
            assert applied(changed, back(changed, 0, len(changed))) == text


def test_a_copy_of_an_effect_whose_host_reads_one_of_its_macros_draws_the_same():
    project = api.load("glowing-edge", size=SMALL)
    copy = shader_edits.as_own_copy(project, project.layers[0].content.id)[0]
    assert "#define FINISH_REACH (" in copy.shaders["my-glowing-edge.glsl"]
    assert worst(premultiplied(api.render(copy)), premultiplied(api.render(project))) <= 1
