import numpy as np
import pytest

from studio import api, library
from tests.support import BRUSHES, draw, draw_linear, flat_picture, shrunk, worst, write
from tests.true_area import box_corners, disc_coverage, edge_errors, polygon_coverage, turned

SIZES = [(256, 256), (853, 480), (1920, 1080), (3840, 2160)]
CENTRE = (0.4931, 0.5117)


def assert_true_area(levels, coverage):
    rms, _ = edge_errors(levels, coverage)
    assert rms < 1
    assert worst(levels, 255 * coverage) < 8  # anywhere, so no stray pixels either


@pytest.mark.parametrize(("size", "radius"), [((256, 256), 0.02), *((s, 0.31) for s in SIZES)])
def test_a_disc_covers_pixels_by_their_area(size, radius):
    alpha = draw("antialiased-circle", size=size, radius=radius, center=CENTRE)[..., 3]
    assert_true_area(alpha, disc_coverage(size, np.multiply(CENTRE, size), radius * size[1]))


@pytest.mark.parametrize(
    ("size", "turn"), [*zip(SIZES, (31, 45, 7, 63), strict=True), (SIZES[0], 0)]
)
def test_a_turned_box_covers_pixels_by_their_area_corners_included(size, turn):
    values = {"width": 0.6, "height": 0.33, "corner": 0, "rotation": turn, "center": CENTRE}
    alpha = draw("sdf-shape", size=size, **values)[..., 3]
    corners = box_corners(np.multiply(CENTRE, size), 0.6 * size[1], 0.33 * size[1], turn)
    assert_true_area(alpha, polygon_coverage(size, corners))


@pytest.mark.parametrize(("radius", "inner"), [(0.4, 0.4), (0.08, 0.3), (0.08, 0.15)])
def test_a_star_covers_pixels_by_their_area(radius, inner):
    values = {"shape": "star", "corner": 0, "rotation": 11, "inner_radius": inner, "radius": radius}
    alpha = draw("sdf-shape", size=(256, 256), **values)[..., 3]
    points = 256 * radius * np.tile((1, inner), 5) * np.exp(1j * np.pi * (np.arange(10) / 5 - 0.5))
    corners = turned([(point.real, point.imag) for point in points], 11, (128, 128))
    assert_true_area(alpha, polygon_coverage((256, 256), corners))


@pytest.mark.parametrize(("size", "angle"), list(zip(SIZES, (20, 135, 3, 250), strict=True)))
def test_a_straight_wipe_covers_pixels_by_their_area(size, angle):
    options = {"to": flat_picture("white.png", (255, 255, 255)), "easing": "linear"}
    alpha = draw("smooth-mask", 0.874, size, options, softness=0, angle=angle)[..., 3]
    span = np.abs([np.cos(np.radians(angle)), np.sin(np.radians(angle))]) @ size
    front, far = (0.437 - 0.5) * span, 2 * size[0]
    behind = [(front, -far), (front, far), (-far, far), (-far, -far)]
    assert_true_area(alpha, polygon_coverage(size, turned(behind, angle, np.divide(size, 2))))


def test_the_three_modes_rank_as_taught():
    coverage = disc_coverage((256, 256), np.multiply(CENTRE, 256), 0.3 * 256)
    errors = {}
    for mode in ("none", "smoothstep"):
        alpha = draw("antialiased-circle", size=(256, 256), antialias=mode, center=CENTRE)[..., 3]
        errors[mode], _ = edge_errors(alpha, coverage)
    assert 55 < errors["none"] < 70
    assert 30 < errors["smoothstep"] < 42


@pytest.mark.parametrize("pixels", [0.6, 0.25, 0.1])
@pytest.mark.parametrize("source", ["band", "line", "border"])
def test_a_line_thinner_than_a_pixel_fades_evenly(source, pixels):
    size, turn, width = (128, 128), 9, pixels / 128
    if source == "band":
        span = np.cos(np.radians(turn)) + np.sin(np.radians(turn))
        values = {"profile": "square", "width": width / span, "angle": 90 + turn}
        project = api.load("band", size=size, values=values | {"background": "#0000"})
    elif source == "line":
        values = {"shape": "line", "thickness": width, "width": 3, "rotation": turn}
        project = api.load("sdf-shape", size=size, values=values)
    else:
        values = {"width": 3, "height": 2, "center": (0.5, 1.5), "rotation": turn, "fill": "#0000"}
        project = api.load("sdf-shape", size=size, values=values | {"border_width": width})
    ink = draw_linear(project, 1)[..., 3].sum(axis=0)
    assert ink == pytest.approx(pixels / np.cos(np.radians(turn)), rel=0.1)


EDGED = [effect for effect in library.all_effects() if effect.kind in ("shape", "wipe")]


@pytest.mark.parametrize("effect", EDGED, ids=lambda effect: effect.id)
def test_every_hard_edge_and_seam_matches_a_supersampled_step(effect):
    """This is where the jumps of `atan` and `fract` would show."""
    values = {"softness": 0, "glow": 0}
    options = {}
    if effect.kind == "wipe":
        options = {"to": flat_picture("white.png", (255, 255, 255), (16, 9))}
    values |= {name: 17 for name in ("angle", "rotation") if name in effect.params}
    if "roughness" in effect.params:
        values |= {"roughness": 0.1, "scale": 1}

    def alpha(size, mode):
        project = api.load(effect.id, size=size, values=values | {"antialias": mode}, **options)
        return 255 * draw_linear(project, 0.9)[..., 3:]

    ours, dense = alpha((160, 90), "exact"), shrunk(alpha((1920, 1080), "none"), 12)
    edge = (dense > 2) & (dense < 253)
    # Noise is sampled once a pixel, and 144 samples are themselves a few levels off.
    limit = 8 if "SMOOTH_FIELD" in effect.source else 4
    assert np.sqrt(np.mean((ours - dense)[edge] ** 2)) < limit
    assert worst(ours, dense) < 10 * limit


def test_stripes_finer_than_pixels_are_an_even_grey():
    for count in (90, 157, 163, 1000):
        project = api.load("stripes", size=(160, 90), values={"count": count, "angle": 5})
        assert draw_linear(project, 0.3)[..., 0] == pytest.approx(0.5, abs=0.01)


def test_soft_stripes_are_soft_on_both_sides():
    row = draw("stripes", 0, (500, 4), softness=0.4)[0, :, 0]
    assert worst(row, row[::-1]) <= 1


def test_a_border_that_meets_the_fill_lets_nothing_through():
    values = {"border_width": 0.1, "border_offset": 0.05, "radius": 0.3}
    alpha = draw("antialiased-circle", size=(128, 128), **values)[..., 3]
    assert_true_area(alpha, disc_coverage((128, 128), (64, 64), 0.4 * 128))


@pytest.mark.parametrize("smoothness", [0, 0.1, 0.5])
@pytest.mark.parametrize("segments", [3, 7])
def test_the_kaleidoscope_has_no_seam(segments, smoothness):
    ramp = np.zeros((256, 256, 3))
    ramp[..., 0], ramp[..., 1] = np.arange(256) / 2 + 100, np.arange(256)[:, None] / 2 + 100
    options = {"input": write("ramp.png", ramp)}
    pixels = draw("kaleidoscope", 1, (256, 256), options, segments=segments, smoothness=smoothness)
    assert max(np.abs(np.diff(pixels, axis=axis)).max() for axis in (0, 1)) <= 2
    assert np.ptp(pixels[..., 0]) > 30


def test_a_warped_page_has_clean_borders():
    def alpha(size):
        return 255 * draw_linear(api.load("page-warp", size=size, from_=BRUSHES), 0.9)[..., 3:]

    assert worst(alpha((160, 90)), shrunk(alpha((1280, 720)), 8)) < 8
