"""Drawn text: shaping, fallback, faces and style, on the fonts that tests/run installs."""

import numpy as np
import pytest
import shapely
from PIL import Image, ImageDraw, ImageFont
from scipy import ndimage
from shapely import affinity

from studio import api
from studio.document.layer import Text
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.paths import FONTS
from studio.media.text.fonts import styles_in
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame
from studio.scene import evaluate
from tests.media.fonts import HEIGHT, WEIGHTS, bar_font, collection, variable_font
from tests.scene.layers import frame, keyed, layer
from tests.support import draw_linear, shrunk, worst


def ink(text, **values):
    pixels = frame(layer(Text({"text": text, "size": 0.3, **values})), size=(640, 200))
    ys, xs = np.nonzero(pixels[..., 3])
    return pixels[ys.min() : ys.max() + 1, xs.min() : xs.max() + 1]


def test_a_letter_covers_what_freetype_says_that_it_does():
    font = ImageFont.truetype(FONTS / "Inter-Regular.otf", 960)
    large = Image.new("L", (1280, 1280))
    ImageDraw.Draw(large).text((100, 0), "g", 255, font)
    area = shrunk(np.asarray(large)[..., None], 16).sum()
    assert abs(ink("g", weight="regular")[..., 3].sum() / area - 1) < 0.01


def test_an_accent_is_the_same_however_it_was_typed():
    assert worst(ink("caf\u00e9"), ink("cafe\u0301")) == 0


def test_hebrew_runs_from_right_to_left():
    word, first = ink("\u05dc \u05d5")[..., 3], ink("\u05dc")[..., 3]  # tall, then short
    assert np.nonzero(word[0])[0].min() > word.shape[1] - first.shape[1] - 2


def test_arabic_letters_join():
    columns = ink("\u0633\u0644\u0645")[..., 3].max(axis=0)
    assert columns[1:-1].min() > 100


@pytest.mark.linux  # where Noto's emoji are installed
def test_emoji_keep_their_colours():
    red, green, _, alpha = ink("\U0001f34e").mean(axis=(0, 1))
    assert red > 2 * green
    assert alpha > 120


def test_a_letter_that_no_font_has_is_named():
    notes = api.export(
        Project(size=(64, 36), layers=(layer(Text({"text": "a\U0010fffd"})),)), "a.png", time=0
    )
    assert any("No installed font" in note for note in notes)


def test_a_letter_that_no_font_has_is_a_problem_for_the_window_too():
    problems = []
    evaluate(Project(layers=(layer(Text({"text": "\U0010fffd"})),)), 0, problems=problems)
    assert "U+10FFFD" in problems[0]


def test_japanese_comes_from_an_installed_font():
    one, other = ink("\u4e00"), ink("\u56fd")  # a single stroke, and a full square
    assert one.shape[0] < 15 < 45 < other.shape[0]


def bar_width(font, **values):
    return ink("a", font=font, **values)[..., 3].sum() / 255 / 60**2 / HEIGHT


def test_any_face_of_a_collection_can_be_chosen():
    font = collection()
    assert [bar_width(font, face=face) for face in (0, 1)] == pytest.approx([0.2, 0.3], abs=0.002)
    assert [(one.name, one.face) for one in styles_in(font.path)] == [("Regular", 0), ("Bold", 1)]
    with pytest.raises(StudioError, match=r"bars\.ttc has no face 2"):
        bar_width(font, face=2)


def test_a_variable_font_takes_any_weight():
    font = variable_font()
    widths = [bar_width(font, font_weight=weight) for weight in (0, 650, 1000)]
    assert widths == pytest.approx([0.2, 0.3, 0.4], abs=0.002)
    assert {one.name: one.weight for one in styles_in(font.path)} == WEIGHTS


def linear(scale=1.0, **values):
    text = layer(Text({"text": "Ag&", "size": 0.6, **values}), rotation=20.0, scale=(scale, scale))
    return draw_linear(Project(size=(160, 96), layers=(text,)), 0)


@pytest.mark.parametrize("scale", [1.0, 12.0])
def test_a_border_covers_the_true_area_round_the_letters_at_any_scale(scale):
    values = {"font": bar_font(), "text": "ab", "anchor": (0.535, 0.5 + 0.17 * (scale > 1))}
    got = linear(scale, border_width=0.03, border_offset=0.015, border_color="#ff0000", **values)
    bars = shapely.union_all([shapely.box(x, -0.3, x + 0.2, 0.3) for x in (-0.4, 0.1)])
    x, y = 0.035 * 160 / 96, 0.17 * (scale > 1)
    bars = affinity.affine_transform(bars, (0.6, 0, 0, 0.6, x, y))
    columns, rows = np.meshgrid(np.arange(160) - 80, np.arange(96) - 48)
    pixels = shapely.box(columns, rows, columns + 1, rows + 1)
    for channel, outset in ((1, 0), (3, 0.03)):
        shape = affinity.scale(bars.buffer(outset, 64), *[96 * scale] * 2, origin=(0, 0))
        area = shapely.area(shapely.intersection(pixels, affinity.rotate(shape, 20, (0, 0))))
        assert 0 < area.mean() < 1
        assert np.sqrt(np.mean((got[..., channel] - area) ** 2)) < 0.003


@pytest.mark.parametrize("blur", [0.0, 0.02, 0.05])
def test_a_shadow_is_the_letters_blurred_and_moved(blur):
    alpha = np.pad(linear()[..., 3], 12)
    values = {"shadow_distance": 0.125, "shadow_angle": 70.0, "shadow_blur": blur}
    shadow = ndimage.shift(ndimage.gaussian_filter(alpha, blur * 96), (12, 0), order=0)
    expected = (alpha + shadow * (1 - alpha))[12:-12, 12:-12]
    assert worst(linear(shadow=1.0, **values)[..., 3], expected) < 0.02


def test_a_shadow_and_a_glow_are_drawn_once_however_the_text_moves():
    def passes_of_a_frame(**style):
        motion = {"position": keyed((0.4, 0.5), (0.6, 0.55)), "scale": keyed((1, 1), (1.2, 1.2))}
        text = layer(Text({"text": "Ag", "border_width": 0.01, **style}), **motion)
        project = Project(size=(480, 270), layers=(text,))
        with headless_renderer() as renderer:
            for time in (0.2, 0.5, 0.9):
                before = renderer.passes_drawn
                renderer.pixels(plan_frame(project, time, project.size), project.size)
            return renderer.passes_drawn - before

    assert passes_of_a_frame(shadow=1.0, glow=1.0) <= passes_of_a_frame() + 1


def test_a_line_far_longer_than_the_frame_glows_as_its_middle_does():
    def seen(count):
        text = Text({"text": "H" * count, "size": 0.5, "glow": 1.0})
        return draw_linear(Project(size=(96, 96), layers=(layer(text),)), 0)

    assert worst(seen(101), seen(5)) < 0.02


def test_a_glow_fades_out_before_its_bounds():
    glow = linear(glow=2.0, size=0.3, text="H")[..., 3]
    assert 0.3 < glow[linear(size=0.3, text="H")[..., 3] == 0].max() <= 1
    assert glow[ndimage.binary_dilation(glow == 0)].max() < 0.004


def test_a_box_lies_behind_the_lines_with_its_room():
    values = {"box": True, "box_color": "#0000ff", "box_across": 0.5, "box_down": 0.25}
    pixels = ink("abc", font=bar_font(), leading=1.0, box_corner=0.0, **values)
    assert pixels.shape[:2] == (1.5 * 60, 2.5 * 60)
    assert (pixels[..., 2:] == 255).all()
    assert pixels[..., 0].sum() / 255 == pytest.approx(3 * 0.2 * HEIGHT * 60**2, rel=0.01)
