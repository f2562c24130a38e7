"""Shadertoy's tabs and channels, and the words of WebGL."""

import json
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.foundation.errors import StudioError
from studio.library import user_folder
from studio.shaders.channels import Channel
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.sources import edited, texts_of
from tests import browser
from tests.support import decoded, worst, write

SIZE = (48, 32)
TOY = "void mainImage(out vec4 o, vec2 p) {\n%s\n}"
NOISE = np.random.default_rng(1).integers(0, 256, (8, 16, 3))


def link(channel, kind, source, filter="nearest", wrap="clamp", vflip="true", srgb="false"):
    sampler = {"filter": filter, "wrap": wrap, "vflip": vflip, "srgb": srgb, "internal": "byte"}
    return {"channel": channel, "type": kind, "id": source, "filepath": source, "sampler": sampler}


def export(common="", **passes):
    """As the site writes it. Each pass is its code and its inputs. A buffer's id is its letter."""
    listed = [{"type": "common", "name": "Common", "code": common, "inputs": [], "outputs": []}]
    for key, (code, *inputs) in passes.items():
        kind, name = ("image", "Image") if key == "image" else ("buffer", f"Buffer {key}")
        outputs = [{"id": key, "channel": 0}]
        listed.append(
            {"type": kind, "name": name, "code": TOY % code, "inputs": inputs, "outputs": outputs}
        )
    info = {"name": "My toy", "username": "someone"}
    Path("a.json").write_text(json.dumps({"info": info, "renderpass": listed}), "utf-8")
    return "a.json"


def picture(source, time=0, **options):
    """With the bottom row first, as the shader has it."""
    frame = api.render(api.load(source, size=SIZE, fps=10, **options), time)
    return frame[::-1, :, :3].astype(int)


def test_the_game_of_life_runs_in_buffers_as_it_does_in_numpy():
    common = "#define CELL(c, x, y) texture(c, (p + vec2(x, y)) / iResolution.xy).r"
    life = """float n = -CELL(iChannel1, 0, 0);
        for (int i; i < 9; i++) n += CELL(iChannel1, i % 3 - 1, i / 3 - 1);
        ivec2 at = ivec2(p);
        bool lives = n == 3. || (n == 2. && CELL(iChannel1, 0, 0) == 1.);
        o = vec4(iFrame == 0 ? (at.x * at.x + 3 * at.y * at.x + at.y / 2) % 7 < 3 : lives);"""
    both = "o = vec4(CELL(iChannel0, 0, 0), CELL(iChannel3, 0, 0) / 1e3, 0, 0);"
    ageing = "o.r = CELL(iChannel0, 0, 0) + 100. * CELL(iChannel2, 0, 0);"
    source = export(
        common,
        image=(both, link(0, "buffer", "B"), link(3, "buffer", "D")),
        D=(ageing, link(0, "buffer", "D"), link(2, "buffer", "B")),
        B=(life, link(1, "buffer", "B", wrap="repeat")),
    )
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    ages = cells = ((x * x + 3 * y * x + y // 2) % 7 < 3).astype(int)
    for _ in range(9):
        near = sum(np.roll(cells, (a, b), (0, 1)) for a in (-1, 0, 1) for b in (-1, 0, 1)) - cells
        cells = ((near == 3) | ((near == 2) & (cells == 1))).astype(int)
        ages = ages + cells
    assert 0.02 < cells.mean() < 0.5
    assert worst(picture(source, 0.9)[..., :2], np.dstack([255 * cells, 25.5 * ages])) <= 0.6
    effect = user_folder.read_shader(Path(source))
    assert (effect.title, effect.credit) == ("My toy", "someone")


def test_each_channel_has_its_own_size_filter_wrap_and_flip():
    write("noise.png", NOISE)
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    upright, between = NOISE[::-1], (NOISE + np.roll(NOISE, -1, 1)) / 2

    def read(code="texture(iChannel1, p / iChannelResolution[1].xy)", **sampler):
        channels = link(0, "webcam", ""), link(1, "texture", "/media/a/noise.png", **sampler)
        return picture(export(image=(f"o = {code};", *channels)))

    assert worst(read(), upright[np.minimum(y, 7), np.minimum(x, 15)]) == 0
    assert worst(read(wrap="repeat", vflip="false"), NOISE[y % 8, x % 16]) == 0
    assert worst(read(wrap="repeat", srgb="true"), 255 * decoded(upright[y % 8, x % 16])) <= 1
    halfway = "texture(iChannel1, (p + vec2(0.5, 0)) / vec2(16, 8))"
    assert worst(read(halfway, filter="linear", wrap="repeat"), between[7 - y % 8, x % 16]) <= 1
    smallest = "textureLod(iChannel1, p, 9.0)"
    assert worst(read(smallest, filter="mipmap"), NOISE.mean(axis=(0, 1))) <= 2


def test_one_buffer_can_be_read_in_two_ways_at_once():
    code = "p = vec2(-0.25, 0.5); o.rg = vec2(texture(iChannel0, p).r, texture(iChannel1, p).r);"
    readers = link(0, "buffer", "A", "linear"), link(1, "buffer", "A", "linear", "repeat")
    source = export(A=("o = vec4(p.x / iResolution.x);",), image=(code, *readers))
    assert worst(picture(source), (255 / 96, 0.75 * 255, 0)) <= 1


def test_a_single_file_has_mipmaps_and_a_further_channel_keeps_its_texels():
    checks = write("checks.png", np.indices(SIZE[::-1]).sum(axis=0) % 2 * 255)
    code = """o = p.y > 8. ? textureLod(iChannel0, p / iResolution.xy, 2.)
        : texelFetch(iChannel1, ivec2(p) % textureSize(iChannel1, 0), 0);"""
    Path("a.glsl").write_text(TOY % code, "utf-8")
    frame = picture("a.glsl", input=checks, values={"iChannel1": write("noise.png", NOISE)})
    assert worst(frame[8:], 127.5) <= 1
    assert worst(frame[:8], np.tile(NOISE[::-1], (1, 3, 1))) == 0


def test_the_sites_noise_is_made_here_with_its_shifted_green():
    code = """o.g = texelFetch(iChannel0, ivec2(p), 0).r;
        o.r = abs(o.g - texelFetch(iChannel0, ivec2(p) + ivec2(37, 17), 0).g);
        o.b = iChannelResolution[0].x / 1024.;"""
    noise = link(0, "texture", "/media/a/f735bee5b64ef988.png", vflip="false")
    frame = picture(export(image=(code, noise)))
    assert (frame[..., 0].max(), frame[0, 0, 2]) == (0, 64)
    assert frame[..., 1].std() == pytest.approx(74, abs=4)


def test_the_channel_lines_of_vs_code_name_pictures_buffers_and_the_file_itself():
    Path("parts").mkdir()
    write("parts/noise.png", NOISE)
    count = '#iChannel0 "self"\n#iUniform float pace = 0.1 in {0.0, 1.0}\n'
    count += TOY % "o = texelFetch(iChannel0, ivec2(p), 0) + pace;"
    lines = '#iChannel0 "file://parts/noise.png"\n#iChannel1 "file://parts/count.glsl"\n'
    lines += '#iChannel2 "file://parts/noise.png"\n#iChannel2::WrapMode "Mirror"\n'
    code = """o.r = texture(iChannel1, p).r;
        o.g = texture(iChannel2, vec2(1.25, .5)).g - texture(iChannel0, vec2(.75, .5)).g + .2;"""
    Path("parts/count.glsl").write_text(count, "utf-8")
    Path("a.glsl").write_text(lines + TOY % code, "utf-8")
    assert worst(picture("a.glsl", 0.3), (102, 51, 0)) <= 1
    assert api.load("a.glsl").layers[0].file == Path("parts/noise.png").absolute()
    for place in ("../a.png", "../a.glsl", "https://example.org/a.png"):
        Path("parts/b.glsl").write_text(f'#iChannel0 "{place}"\n{TOY % ""}', "utf-8")
        with pytest.raises(StudioError, match=r"outside its folder|#iChannel0 must name"):
            picture("parts/b.glsl")


def test_tabs_are_added_edited_and_removed_as_text():
    plain = TOY % "o = texture(iChannel0, p);"
    text = tabs.with_tab(tabs.with_tab(plain, "Buffer C"), "Common")
    assert tabs.tabs_of(text)["Image"].channels[0].reads == tabs.LAYER
    text = tabs.with_channel(text, "Image", 0, Channel("Buffer C", "nearest", "repeat"))
    text = edited(edited(text, "Common", "float level = 0.2;"), "Buffer C", TOY % "o.g = level;")
    assert list(texts_of(text)) == ["Image", "Common", "Buffer C"]
    Path("a.json").write_text(text, "utf-8")
    assert worst(picture("a.json"), (0, 51, 0)) == 0
    assert tabs.tabs_of(tabs.without_tab(text, "Buffer C"))["Image"] == (plain, {})


def test_an_export_may_have_nulls_and_other_json_is_refused_as_such():
    passes = [{"code": TOY % "o.b = 0.4;", "inputs": None}]
    text = json.dumps({"info": {"description": None}, "renderpass": passes})
    Path("a.json").write_text(text, "utf-8")
    assert worst(picture("a.json"), (0, 0, 102)) == 0
    Path("a.json").write_text(f"```json\n{text}\n```", "utf-8")
    with pytest.raises(StudioError, match=r"a\.json is not a JSON export of Shadertoy"):
        picture("a.json")


def test_the_apis_form_opens_and_says_that_its_sound_is_not_played():
    reads = [{"channel": 1, "ctype": "buffer", "id": 257, "src": "/media/previz/buffer00.png"}]
    passes = [
        {"type": "sound", "name": "Sound", "code": "vec2 mainSound(int n, float t) {}"},
        {"type": "buffer", "name": "Buf A", "code": TOY % "o.b = 0.4;", "outputs": [{"id": 257}]},
        {"type": "image", "code": TOY % "o = texture(iChannel1, p);", "inputs": reads},
    ]
    Path("a.json").write_text(json.dumps({"Shader": {"renderpass": passes}}), "utf-8")
    assert worst(picture("a.json"), (0, 0, 102)) == 0
    assert "Sound tab is not played" in user_folder.read_shader(Path("a.json")).description
    Path("a.json").write_text(json.dumps([{"renderpass": passes}] * 2), "utf-8")
    with pytest.raises(StudioError, match="holds 2 shaders"):
        picture("a.json")


@pytest.mark.parametrize(
    ("common", "buffer", "message"),
    [
        ("\n\nnope x;", ("",), "Common, line 3: "),
        ("\n\n", ("\nnope;",), "Buffer A, line 3: .*nope"),
        ("\n", ("}\nuniform mat4 m;\nvoid f() {",), "^Buffer A, line 3: the uniform"),
        ("\n", ("#if\n",), "^Buffer A, line 2: "),
        ("", ("", link(2, "cubemap", "")), "iChannel2 of Buffer A needs cube maps"),
        ("", ("", link(7, "buffer", "A")), "not a whole JSON export"),
    ],
    ids=range(6),
)
def test_faults_name_their_tab_and_line(common, buffer, message):
    with pytest.raises(StudioError, match=message):
        picture(export(common, A=buffer, image=("", link(0, "buffer", "A"))))


def test_the_mouse_rests_with_its_button_up_and_glslviewer_has_its_frame():
    Path("a.glsl").write_text(TOY % "o = vec4(iMouse.z > 0., abs(iMouse.zw) / 255., 1);", "utf-8")
    assert picture("a.glsl")[0, 0].tolist() == [0, 24, 16]
    assert picture("a.glsl", values={"mouse_down": True})[0, 0].tolist() == [255, 24, 16]
    code = """uniform int u_frame; uniform float u_delta, u_time;
        void main() {
            float time = 0.2;
            gl_FragColor = vec4(u_frame / 255.0, u_delta * u_time * 2., time, 1);
        }"""
    Path("a.frag").write_text(code, "utf-8")
    assert picture("a.frag", 1)[0, 0].tolist() == [10, 51, 51]


WEBGL_1 = """
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
precision highp float;
varying vec2 vUv;
uniform sampler2D photo;
float uint(float layout, float case) { return layout * case; }
int mod(int a, int b) { return a - a / b * b; }
vec4 look(sampler2D texture, vec2 uvec2) { return texture2D(texture, uvec2); }
void main() {
    vec4 a = look(photo, vUv) + texture2DProj(photo, vec3(vUv, 2.0));
    a += texture2DProj(photo, vec4(vUv, 0, 3));
#if __VERSION__ == 100 && defined(GL_ES) && GL_FRAGMENT_PRECISION_HIGH && !defined(GL_core_profile)
    float line = float(mod(__LINE__ + __FILE__, 7)) / 50.0 + mod(vUv, 0.4).x;
#endif
#if defined(GL_OES_standard_derivatives) && defined(GL_EXT_shader_texture_lod)
    a += texture2DLodEXT(photo, vUv, 0.0) + texture2DProjLodEXT(photo, vec3(vUv, 2.0), 0.0);
    a.g += 40.0 * dFdy(vUv.y);
#endif
    bool has = gl_FrontFacing && gl_MaxVaryingVectors >= 8 && gl_MaxFragmentUniformVectors >= 16;
    gl_FragData[0] = vec4(a.rg / 7.0, uint(line, float(has)), 1.0);
}"""
WEBGL_2 = """#version 300 es
precision highp float;
precision highp int;
smooth in vec2 vUv;
uniform sampler2D photo;
layout(location = 0) out vec4 color;
void main() {
    vec2 v = (vUv - 0.5) * exp2(floor(gl_FragCoord.x / 1.3) - 21.0);
    uint bits = packHalf2x16(v) ^ packSnorm2x16(floor(vUv * 8.0) / 3.0 - 1.3);
    bits ^= packUnorm2x16(floor(vUv * 3.0) * 0.4);
    vec2 back = unpackHalf2x16(packHalf2x16(v)) / v + unpackSnorm2x16(0x80014000u);
    back += unpackUnorm2x16(0xffff4000u);
    vec4 a = textureOffset(photo, vUv, ivec2(3, -2));
    a += texelFetchOffset(photo, ivec2(vUv * 9.0), 0, ivec2(1, 2));
    a += textureProjLod(photo, vec3(vUv, 2.0), 0.0) + textureGrad(photo, vUv, vec2(0), vec2(0));
    gl_FragDepth = 0.5;
    float mixed = float((bits >> 24) ^ ((bits >> 8) & 0xfcu)) / 255.0;
    color = vec4(mixed, back.x / 4.0 + back.y / 9.0, a.b / 4.0, __VERSION__ == 300);
}"""


@pytest.mark.linux
def test_the_words_of_webgl_mean_what_they_do_in_a_browser():
    y, x = np.mgrid[: SIZE[1], : SIZE[0]]
    photo = write("photo.png", np.dstack([x * 5, y * 8, (x * y) % 200]))
    jobs = [browser.plain(code, SIZE, [{}], {"photo": photo}) for code in (WEBGL_1, WEBGL_2)]
    jobs[0]["extensions"] = ["OES_standard_derivatives", "EXT_shader_texture_lod"]
    for job, theirs in zip(jobs, browser.drawn(jobs), strict=True):
        assert not isinstance(theirs, str), theirs
        Path("a.frag").write_text(job["code"], "utf-8")
        assert theirs[0][..., :3].std() > 20
        assert np.abs(picture("a.frag", input=photo) - theirs[0][::-1, :, :3]).mean() < 0.5
