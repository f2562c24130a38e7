"""Shaping, direction and fallback, on the fonts that tests/run installs."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from studio import api
from studio.document.layer import Text
from studio.document.project import Project
from studio.foundation.paths import FONTS
from tests.scene.layers import frame, layer
from tests.support import shrunk, worst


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


def test_emoji_keep_their_colours():
    red, green, _, alpha = ink("\U0001f34e").mean(axis=(0, 1))
    assert red > 2 * green
    assert alpha > 120


def test_a_letter_that_no_font_has_is_named():
    notes = api.export(
        Project(size=(64, 36), layers=(layer(Text({"text": "a\U0010fffd"})),)), "a.png", time=0
    )
    assert any("No installed font" in note for note in notes)
