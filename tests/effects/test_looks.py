"""What makes the page turns, the ripple and the layer style look as they are meant to."""

import numpy as np
import pytest

from studio import api
from studio.foundation.paths import SAMPLES
from tests.support import BRUSHES, MOUNTAINS, SMALL, draw, draw_linear, flat_picture, worst, write


@pytest.mark.parametrize("effect", ["page-curl", "page-warp"])
def test_a_page_with_nothing_before_it_lands_as_it_would_leave(effect):
    landing = api.load(effect, size=SMALL, to=BRUSHES)
    leaving = api.load(effect, size=SMALL, from_=BRUSHES)
    for time in (0.6, 1.3):
        assert np.abs(draw_linear(landing, time) - draw_linear(leaving, 2 - time)).max() < 0.01


def test_a_curling_page_casts_a_shadow_on_nothing():
    def alpha(shadow):
        return draw("page-curl", 1, SMALL, {"from_": MOUNTAINS}, shadow=shadow)[..., 3]

    assert (alpha(0.75) - alpha(0) > 30).mean() > 0.03


def test_a_ripple_bends_a_picture_that_both_sides_share():
    def frame(refraction):
        return draw(
            "ripple-wipe", 1, SMALL, {"from_": BRUSHES, "to": BRUSHES}, refraction=refraction
        )

    assert worst(frame(0), draw("crossfade", 0, SMALL, {"from_": BRUSHES})) <= 1
    assert (np.abs(frame(0.6) - frame(0)).max(axis=2) > 20).mean() > 0.05


def test_layer_style_adds_nothing_unasked():
    for picture in (flat_picture("veil.png", (200, 80, 20, 100), (40, 40)), SAMPLES / "logo.png"):
        styled, plain = (
            api.load(name, size=SMALL, values=values, input=picture)
            for name, values in (("layer-style", {}), ("blur", {"radius": 0}))
        )
        assert np.abs(draw_linear(styled, 1) - draw_linear(plain, 1)).max() < 0.002


def test_the_glow_has_no_crease_between_two_bars():
    bars = np.zeros((200, 200, 4))
    bars[:, 40:80] = bars[:, 120:160] = 255

    def sharpest_bend(smooth):
        values = {"glow": 1, "glow_radius": 0.3, "smooth_glow": smooth}
        project = api.load("layer-style", input=write("bars.png", bars), values=values)
        return np.abs(np.diff(draw_linear(project, 1)[100, 90:110, 3], 2)).max()

    assert sharpest_bend(True) < sharpest_bend(False) / 5
