"""The filters and the backgrounds, each against its maths."""

import math

import numpy as np
import pytest

from studio import api
from tests.support import (
    decoded,
    draw,
    draw_linear,
    encoded,
    positions,
    shrunk,
    smoothstep,
    worst,
    write,
)

SIZE = (320, 180)
LARGE = (960, 540)  # in a smaller frame, passes that shrink do so less
LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
erf = np.vectorize(math.erf)


def through(effect, pixels, time=None, **values):
    project = api.load(effect, input=write("in.png", pixels), values=values)
    return api.render(project, time).astype(int)


def light_through(effect, pixels, time=1, **values):
    return draw_linear(api.load(effect, input=write("in.png", pixels), values=values), time)


def speckles(size=SIZE):
    return np.random.default_rng(0).integers(0, 256, (size[1], size[0], 3))


def grey(levels):
    return np.stack([levels] * 3, axis=-1)


def blurred_step(x, sigma):
    return 0.5 + 0.5 * erf(x / (sigma * math.sqrt(2)))


RAMP = grey(np.tile(np.arange(256), (8, 1)))


@pytest.mark.parametrize(
    ("effect", "values"),
    [
        ("grade", {}),
        ("lut", {"amount": 0}),
        ("vignette", {"amount": 0}),
        ("grain", {"amount": 0}),
        ("bloom", {"intensity": 0}),
        ("drop-shadow", {}),
        ("motion-blur", {"amount": 0}),
        ("progressive-blur", {"radius": 0}),
        ("shimmer", {"intensity": 0}),
        ("water-ripple", {"strength": 0, "shine": 0}),
        ("chromatic-aberration", {"amount": 0}),
    ],
)
def test_at_zero_it_changes_nothing(effect, values):
    assert worst(through(effect, speckles(), 0.6, **values)[..., :3], speckles()) <= 1


def test_a_steady_effect_shows_off_only_on_its_sample():
    assert worst(draw("grade", 0), draw("grade", 0.5)) > 20
    assert worst(draw("grade", 0, tint=0.2), draw("grade", 0.5, tint=0.2)) == 0
    assert worst(draw("noir", 0), draw("noir", 0.5)) == 0


@pytest.mark.parametrize(
    ("values", "change"),
    [
        ({"exposure": 1.5}, lambda light: light * 2**1.5),
        ({"saturation": 0}, lambda light: grey(light @ LUMINANCE)),
        ({"saturation": 1.5}, lambda light: 1.5 * light - 0.5 * grey(light @ LUMINANCE)),
        ({"curve": (0, 0.9, 1, 0.1)}, lambda light: decoded(229.5 - 0.8 * encoded(light))),
    ],
)
def test_grade_follows_its_maths(values, change):
    expected = encoded(change(decoded(speckles())))
    assert worst(through("grade", speckles(), **values)[..., :3], expected) <= 1


@pytest.mark.parametrize(("name", "most", "least"), [("temperature", 0, 2), ("tint", 0, 1)])
def test_white_balance_keeps_the_luminance_of_grey(name, most, least):
    light = light_through("grade", np.full((8, 8, 3), 128), **{name: 0.7})[0, 0, :3]
    assert light[most] > 1.2 * light[least]
    assert light @ LUMINANCE == pytest.approx(decoded(128), rel=0.003)


@pytest.mark.parametrize("sign", [-1, 1])
@pytest.mark.parametrize(("name", "at"), [("shadows", 50), ("highlights", 190), ("contrast", 190)])
def test_a_tone_control_keeps_black_white_and_the_order_of_tones(name, at, sign):
    levels = through("grade", RAMP, **{name: sign})[0, :, 0]
    assert (levels[0], levels[-1]) == (0, 255)
    assert np.diff(levels).min() >= 0
    assert sign * (levels[at] - at) > 12


def test_a_vignette_is_a_smoothstep_of_the_distance():
    x, y = positions(SIZE)
    shade = 0.6 * smoothstep(0.3, 0.9, np.hypot(x, y) / np.hypot(8 / 9, 0.5))
    values = {"amount": 0.6, "size": 0.6, "softness": 0.6, "roundness": 1}
    drawn = through("vignette", np.full((180, 320, 3), 200), **values)[..., 0]
    assert worst(drawn, encoded(decoded(200) * (1 - shade) ** 2)) <= 1


def test_grain_keeps_the_mean_and_the_ends_and_changes_with_each_frame():
    bands = grey(np.repeat([0, 128, 255], 100) * np.ones((300, 1)))
    first, same, second = (through("grain", bands, t, size=0.005)[..., 0] for t in (1, 1.02, 1.05))
    assert worst(first[:, :100], 0) == worst(first[:, 200:], 255) == worst(first, same) == 0
    a, b = first[:, 100:200].ravel(), second[:, 100:200].ravel()
    assert abs(a.mean() - 128) < 0.5
    assert a.std() > 4
    assert abs(np.corrcoef(a, b)[0, 1]) < 0.05


@pytest.mark.parametrize("size", [LARGE, (961, 541)])
def test_bloom_of_a_bright_line_is_three_gaussians(size):
    x, _ = positions(size)
    line = np.abs(x) < 0.01
    half = line[0].sum() / size[1] / 2
    tight, middling, wide = (
        blurred_step(x[0] + half, sigma) - blurred_step(x[0] - half, sigma)
        for sigma in 0.15 * np.array([0.111, 0.333, 1])
    )
    glow = (0.7 * tight + 0.8 * middling + 0.6 * wide) / (1 + 120 * wide**4)
    expected = encoded(np.where(line[0], 1, 1 - np.exp(-(glow**2) / (glow + 0.1))))
    drawn = through("bloom", grey(255 * line), radius=0.15, threshold=0)
    assert worst(drawn[270, :, 0], expected) <= 3


def test_a_drop_shadow_is_a_gaussian_of_the_alpha_under_the_picture():
    x, y = positions(SIZE)
    card = (np.abs(x) < 0.3) & (np.abs(y) < 0.2)
    values = {"offset": 0.05, "angle": 90, "radius": 0.03, "color": "#000000cc"}
    drawn = through("drop-shadow", card[..., None] * np.array([40, 120, 220, 255]), **values)
    across, down = (
        blurred_step(at + half, 0.03) - blurred_step(at - half, 0.03)
        for at, half in [(x, 0.3), (y - 0.05, 0.2)]
    )
    assert worst(drawn[..., 3], np.where(card, 255, 204 * across * down)) <= 2
    assert worst(drawn[card], (40, 120, 220, 255)) == 0


@pytest.mark.parametrize("motion", ["directional", "zoom", "spin"])
def test_motion_blur_is_the_mean_along_its_path(motion):
    def scene(x, y):
        return 0.5 + 0.4 * np.sin(40 * x) * np.cos(31 * y)

    x, y = (axis[100:-100:5, 100:-100:5] for axis in positions(LARGE))
    t = ((np.arange(100) + 0.5) / 100 - 0.5)[:, None, None]
    path = {
        "directional": x + 1j * y + 0.15 * t * np.exp(1j * math.radians(30)),
        "zoom": (x + 1j * y) * np.exp(0.3 * t),
        "spin": (x + 1j * y) * np.exp(0.3j * t),
    }[motion]
    picture = grey(np.rint(encoded(scene(*positions(LARGE)))))
    drawn = through("motion-blur", picture, motion=motion, amount=0.15, angle=30)
    assert (
        worst(drawn[100:-100:5, 100:-100:5, 0], encoded(scene(path.real, path.imag).mean(0))) <= 3
    )


def test_a_progressive_blur_widens_along_a_smoothstep():
    x, y = positions(LARGE)
    light = light_through("progressive-blur", grey(255 * (x > 0)), radius=0.04, start=0.2, end=0.9)
    spread = np.diff(light[..., 0], axis=1)
    sigma = np.sqrt(np.abs(spread) @ (x[0, 1:] - 0.5 / 540) ** 2)
    expected = 0.04 * smoothstep(0.2, 0.9, y[:, 0] + 0.5)
    assert sigma[:100].max() < 1e-4
    assert sigma[130:] == pytest.approx(expected[130:], rel=0.06, abs=0.3 / 540)
    assert worst(light[-1, :, 0], blurred_step(x[0], 0.04)) < 0.01


def test_glass_magnifies_its_middle_bends_its_rim_and_leaves_the_rest():
    x, _ = positions(SIZE)
    values = {"width": 0.8, "height": 0.6, "zoom": 2, "frost": 0, "shine": 0, "tint": "#ffffff00"}
    ramp = np.rint(128 + 140 * x)
    row = through("glass", grey(ramp), **values, bevel=0.1)[90, :, 0]
    middle, outside = np.abs(x[0]) < 0.3, np.abs(x[0]) > 0.5
    assert worst(row[middle], 128 + 70 * x[0, middle]) <= 1.5
    assert worst(row[outside], ramp[0, outside]) == 0
    assert row[230] < 128 + 70 * x[0, 230] - 4


def test_a_shimmer_crosses_the_frame_and_lights_only_what_is_there():
    pixels = np.zeros((90, 160, 4))
    pixels[30:60] = 60, 60, 60, 255
    frames = [through("shimmer", pixels, time, angle=0) for time in (0, 0.75, 1.25)]
    assert worst(frames[0][45], pixels[45]) == 0
    assert frames[1][45, :, 0].argmax() < 50 < 110 < frames[2][45, :, 0].argmax()
    assert worst(frames[1][..., 3], pixels[..., 3]) == 0


def test_a_ripple_is_a_ring_that_grows():
    away = np.hypot(*positions(SIZE))
    moved = [
        away[np.abs(through("water-ripple", speckles(), time)[..., :3] - speckles()).max(2) > 2]
        for time in (0.4, 0.9)
    ]
    assert 0.28 < moved[0].max() < 0.32
    assert 0.18 < moved[1].min() < 0.58 < moved[1].max() < 0.64


def test_aberration_moves_red_out_and_blue_in_and_keeps_the_light():
    x, _ = positions(SIZE)
    bar = np.abs(x - 0.6) < 0.05
    row = light_through("chromatic-aberration", grey(255 * bar), amount=0.05)[90, :, :3]
    red, green, blue = x[0] @ row / row.sum(axis=0)
    assert blue + 0.01 < green < red - 0.01
    assert row.sum(axis=0) == pytest.approx(bar[0].sum(), rel=0.08)


@pytest.mark.parametrize("pattern", ["dots", "lines"])
def test_halftone_edges_cover_their_true_area(pattern):
    values = {"size": 0.08, "angle": 20, "ink": "#000000", "paper": "#ffffff", "pattern": pattern}
    inked = 1 - light_through("halftone", np.full((120, 120, 3), 150), **values)[..., 0]
    dark = 1 - math.sqrt(decoded(150))
    tone = 0.3 * dark + 0.7 * smoothstep(0, 1, dark)
    x, y = positions((1920, 1920))
    cells = (x + 1j * y) * np.exp(-1j * math.radians(20)) / 0.08
    across, down = cells.real % 1 - 0.5, cells.imag % 1 - 0.5
    inside = np.pi * (across**2 + down**2) < tone if pattern == "dots" else 2 * abs(down) < tone
    assert 255 * np.sqrt(np.mean((inked - shrunk(inside, 16)[..., 0]) ** 2)) < 3


@pytest.mark.parametrize(("size", "cell"), [(SIZE, 10), (LARGE, 6), (LARGE, 30)])
def test_each_cell_is_the_mean_of_its_light(size, cell):
    means = encoded(shrunk(decoded(speckles(size)), cell))
    drawn = light_through("pixelate", speckles(size), size=cell / size[1])[..., :3]
    assert worst(encoded(drawn), means.repeat(cell, 0).repeat(cell, 1)) <= 1


def test_a_key_removes_screens_in_light_and_shade_and_keeps_people():
    screens = [(0, 255, 0), (0, 177, 64), (60, 175, 80), (10, 95, 25)]
    kept = [(224, 172, 140), (90, 56, 37), (255,) * 3, (0,) * 3, (230, 200, 40), (30, 90, 220)]
    spilt = (190, 215, 185)
    (row,) = through("chroma-key", [[*screens, *kept, spilt]])
    assert row[:4, 3].max() <= 2
    assert worst(row[4:-1], [(*colour, 255) for colour in kept]) <= 1
    assert row[-1, 3] > 240
    assert row[-1, 1] <= row[-1, 0] + 6


@pytest.mark.parametrize("effect", ["mesh-gradient", "aurora", "light-rays"])
def test_a_background_loops_over_any_length_without_a_jump(effect):
    start, late, end, middle = (draw(effect, t, options={"duration": 7}) for t in (0, 6.98, 7, 3))
    assert worst(start, end) <= 1
    assert np.abs(start - late).mean() < np.abs(start - middle).mean() / 10


def test_a_mesh_of_black_and_white_blends_evenly_to_the_eye():
    """Swapping the two mirrors Oklab's lightness, which for a grey is its cube root."""
    one, other = (
        draw_linear(api.load("mesh-gradient", size=SIZE, values=values), 0.5)[..., 0]
        for values in (
            {"count": 2, "grain": 0, "first_color": a, "second_color": b}
            for a, b in [("#000000", "#ffffff"), ("#ffffff", "#000000")]
        )
    )
    assert np.ptp(one) > 0.9
    assert worst(np.cbrt(one) + np.cbrt(other), 1) < 0.01
