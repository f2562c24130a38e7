"""The main formulas against maths written here."""

import numpy as np
import pytest
from scipy import interpolate, ndimage

from studio import api
from studio.foundation.paths import SAMPLES
from tests.support import (
    BRUSHES,
    MOUNTAINS,
    decoded,
    draw,
    draw_linear,
    encoded,
    flat_picture,
    positions,
    smoothstep,
    worst,
    write,
)
from tests.true_area import disc_coverage, edge_errors

X = (np.arange(1000) + 0.5) / 1000
T = np.clip((X - 0.2) / 0.6, 0, 1)
WITHIN = (X > 0.2) & (X < 0.8)


def row(source, **values):
    return draw_linear(api.load(source, size=(1000, 2), values=values), 1)[0, :, 0]


def black_and_white():
    return {"from_": flat_picture("a.png", (0,) * 3), "to": flat_picture("b.png", (255,) * 3)}


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("step", X >= 0.5),
        ("linear", T),
        ("smoothstep", 3 * T**2 - 2 * T**3),
        ("smootherstep", 6 * T**5 - 15 * T**4 + 10 * T**3),
    ],
)
def test_shaping_functions(profile, expected):
    assert worst(row("step-edge", profile=profile, width=0.6), expected) < 1e-3


@pytest.mark.parametrize(
    ("profile", "expected"),
    [
        ("square", WITHIN),
        ("triangle", np.interp(T, [0, 0.5, 1], [0, 1, 0])),
        ("trapezoid", np.interp(T, [0, 0.25, 0.75, 1], [0, 1, 1, 0])),
        ("rising-saw", T * WITHIN),
        ("falling-saw", (1 - T) * WITHIN),
        ("smooth", smoothstep(0.2, 0.5, X) - smoothstep(0.5, 0.8, X)),
    ],
)
def test_pulses(profile, expected):
    assert worst(row("band", profile=profile, width=0.6, position=0.5), expected) < 1e-3


@pytest.mark.parametrize("count", range(2, 9))
def test_a_drawn_curve_is_the_monotone_cubic_through_its_points(count):
    x = np.linspace(0, 1, count)
    y = np.array([0, *[0.5, 0.6, 0.2, 0.9, 0.95, 0.3][: count - 2], 1])
    slopes = interpolate.PchipInterpolator(x, y).derivative()(x)
    slopes[[0, -1]] = (np.diff(y) / np.diff(x))[[0, -1]]
    values = {"profile": "curve", "curve": tuple(np.stack([x, y], 1).ravel()), "width": 1}
    expected = interpolate.CubicHermiteSpline(x, y, slopes)(X)
    assert worst(row("step-edge", **values)[1:-1], expected[1:-1]) < 2e-3


def test_reversed_edges_fall_and_equal_edges_step(tmp_path):
    shader = tmp_path / "ramps.glsl"
    shader.write_text(
        '// kind = "generator"\nvec4 generate(vec2 p) { float x = along(p, 0.0);\n'
        "return vec4(ramp(SMOOTHSTEP, 0.8, 0.2, x), ramp(SMOOTHSTEP, 0.3, 0.3, x), 0.0, 1.0); }"
    )
    pixels = draw_linear(api.load(shader, size=(1000, 2)), 0)[0]
    assert worst(pixels[:, 0], 1 - smoothstep(0.2, 0.8, X)) < 1e-4
    assert (pixels[:, 1] == (X >= 0.3)).all()


@pytest.mark.parametrize(("space", "level"), [("linear", 188), ("srgb", 128), ("oklab", 99)])
def test_a_crossfade_from_black_to_white_at_half_way(space, level):
    grey = draw("crossfade", options=black_and_white(), blend_space=space)[..., :3]
    assert worst(grey, level) <= (space == "srgb")  # exactly 127.5


def test_circular_reveal_is_a_smoothstep_of_the_distance():
    size, centre = (200, 120), (0.3, 0.6)
    x, y = positions(size)
    offset = (centre[0] - 0.5) * 200 / 120, centre[1] - 0.5
    reach = np.hypot(100 / 120 + abs(offset[0]), 0.5 + abs(offset[1]))
    front = -0.1 + 1.2 * smoothstep(0, 1, 0.4)
    share = smoothstep(-0.1, 0.1, front - np.hypot(x - offset[0], y - offset[1]) / reach)
    pixels = draw(
        "circular-reveal", 0.8, size, black_and_white(), glow=0, softness=0.2, center=centre
    )
    assert worst(decoded(pixels[..., 0]), share) < 0.01


def test_the_glow_stays_on_the_edge_and_is_warm():
    black = flat_picture("a.png", (0, 0, 0))
    pixels = draw("circular-reveal", 1, (200, 200), {"from_": black, "to": black})
    radius = np.hypot(*positions((200, 200))) / np.sqrt(0.5)
    assert pixels[np.abs(radius - 0.5) > 0.11, :3].max() == 0
    red, green, blue, _ = pixels[np.abs(radius - 0.5) < 0.005].mean(axis=0)
    assert red > green > blue > 60


def test_a_gradient_ends_on_its_second_colour_unless_mirrored():
    values = {"start_color": "#ff0000", "end_color": "#0000ff", "angle": 0, "smoothness": 0.5}
    plain = draw("smooth-gradient", 1, (1000, 2), blend_space="srgb", **values)[0]
    assert worst(plain[:, 2], 255 * (X + smoothstep(0, 1, X)) / 2) <= 1
    mirrored = draw("smooth-gradient", 1, (1000, 2), blend_space="srgb", mirror=True, **values)[0]
    assert worst(mirrored[[0, 500, -1], :3], [(255, 0, 0), (0, 0, 255), (255, 0, 0)]) <= 1


def test_transition_curves_rise_and_keep_their_width():
    values = {"margin": 0, "grid": False, "background": "#000", "marker": 0, "line_width": 0.01}
    pixels = draw_linear(api.load("transition-curves", size=(400, 400), values=values), 1)
    for column in (90, 130, 290):
        t = (column + 0.5) / 400
        curves = [(t, 1), (t * t * (3 - 2 * t), 6 * t * (1 - t))]
        curves.append((t**3 * (6 * t * t - 15 * t + 10), 30 * t * t * (1 - t) ** 2))
        for channel, (height, slope) in enumerate(curves):
            rows = slice(round((1 - height) * 400) - 6, round((1 - height) * 400) + 6)
            ink = pixels[rows, column, channel]
            assert ink.sum() / ink.max() == pytest.approx(4 * np.hypot(1, slope), rel=0.05)


def test_edge_detection_is_sobel_on_luma():
    source = draw("blur", 0, (160, 90), {"input": BRUSHES})
    luma = source[..., :3] @ [0.299, 0.587, 0.114] / 255
    jump = np.hypot(*(ndimage.sobel(luma, axis, mode="nearest") for axis in (0, 1))) / 4
    values = {"threshold": 0.3, "smoothing": 0.4, "line_width": 0}
    pixels = draw("edge-detection", 1, (160, 90), {"input": BRUSHES}, **values)
    assert worst(decoded(pixels[..., 0]), 1 - smoothstep(0.1, 0.501, jump)) < 0.04


def test_screen_derivatives_miss_an_edge_between_blocks_and_sobel_does_not():
    halves = write("halves.png", np.tile(np.repeat([0, 255], 32), (64, 1)))
    darkest = {
        method: draw("edge-detection", 1, (64, 64), {"input": halves}, method=method).min()
        for method in ("sobel", "derivatives")
    }
    assert darkest == {"sobel": 0, "derivatives": 255}


def test_shape_morph_mixes_distances_under_a_smoothstep():
    x, y = np.abs(positions((200, 200)))
    beyond = np.stack([x, y]) - 0.3 * 0.88
    square = np.hypot(*np.maximum(beyond, 0)) + np.minimum(beyond.max(axis=0), 0)
    amount = smoothstep(0, 1, 0.3)
    distance = (1 - amount) * (np.hypot(x, y) - 0.3) + amount * square
    alpha = draw("shape-morph", 1, (200, 200), morph=0.3)[..., 3]
    assert (alpha[distance < -0.004] == 255).all()
    assert (alpha[distance > 0.004] == 0).all()


@pytest.mark.parametrize("radius", [0.003, 0.012, 0.03, 0.1])
def test_blur_is_a_gaussian_in_linear_light(radius):
    size, margin = (640, 360), round(2.5 * radius * 360)
    source = decoded(draw("blur", 0, size, {"input": MOUNTAINS})[..., :3])
    expected = ndimage.gaussian_filter(source, (radius * 360,) * 2 + (0,), mode="nearest")
    pixels = draw("blur", 1, size, {"input": MOUNTAINS}, radius=radius)[..., :3]
    assert worst((pixels - encoded(expected))[margin:-margin, margin:-margin], 0) < 2.5


def test_the_alpha_filter_remaps_alpha_and_keeps_colour():
    ramp = np.tile([200, 80, 30, 0], (4, 256, 1))
    ramp[..., 3] = np.arange(256)
    pixels = draw("alpha-filter", 1, (256, 4), {"input": write("ramp.png", ramp)}, t=0.4, w=0.5)[1]
    assert worst(pixels[:, 3], 255 * smoothstep(0.15, 0.65, np.arange(256) / 255)) <= 1
    assert worst(pixels[60:, :3], (200, 80, 30)) <= 1


def test_contour_dissolve_follows_the_map():
    ramp = write("ramp.png", np.tile(np.arange(256), (4, 1)))
    values = {"map": ramp, "softness": 0.2, "edge_width": 0, "glow": 0}
    for invert, height in [(False, np.arange(256) / 255), (True, np.arange(256)[::-1] / 255)]:
        pixels = draw("contour-dissolve", 1, (256, 4), black_and_white(), invert=invert, **values)
        assert worst(pixels[1, :, 0], encoded(smoothstep(-0.1, 0.1, 0.5 - height))) < 2


def test_layer_style_draws_a_true_border_round_any_alpha():
    disc = np.full((300, 400, 4), 255.0)
    disc[..., 3] = np.rint(255 * disc_coverage((400, 300), (201.3, 148.8), 60))
    values = {"shadow": 0, "glow": 0, "border_width": 0.1, "border_offset": 0.05}
    alpha = draw("layer-style", 1, (400, 300), {"input": write("disc.png", disc)}, **values)[..., 3]
    coverage = disc_coverage((400, 300), (201.3, 148.8), 90)
    assert edge_errors(alpha, coverage)[0] < 12
    assert worst(alpha, 255 * coverage) < 40


def test_a_shadow_is_an_offset_copy():
    values = {"shadow": 1, "shadow_blur": 0, "shadow_angle": 0, "shadow_distance": 0.25}
    alpha = draw("antialiased-circle", 1, (200, 100), fill="#0000", **values)[..., 3]
    assert edge_errors(alpha, disc_coverage((200, 100), (125, 50), 30))[0] < 2


def test_the_kaleidoscope_has_the_symmetry_of_its_segments():
    pixels = draw("kaleidoscope", 1, (128, 128), {"input": SAMPLES / "brushes.jpg"}, segments=4)
    assert worst(pixels, np.rot90(pixels)) <= 1
    assert worst(pixels, pixels[:, ::-1]) <= 1


def test_the_radar_turns_once_in_two_seconds_with_its_trail_behind():
    x, y = positions((200, 200))
    ring = np.abs(np.hypot(x, y) - 0.3) < 0.01
    turns = np.arctan2(x, -y)[ring] / (2 * np.pi)
    bearings = []
    for time in (0.2, 0.7):
        green = draw("radar-sweep", time, (200, 200), blips=0, rings=False)[ring][:, 1]
        bearings.append(turns[green.argmax()])
        ahead = (turns - bearings[-1] + 0.5) % 1 - 0.5
        assert (
            green[np.abs(ahead + 0.06) < 0.02].min() > 2 * green[np.abs(ahead - 0.06) < 0.02].max()
        )
    assert (bearings[1] - bearings[0]) % 1 == pytest.approx(0.25, abs=0.01)
