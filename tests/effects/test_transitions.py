"""The transitions that move, turn and mask pictures, against their geometry."""

from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.foundation.errors import StudioError
from studio.render.plan import planner
from tests.support import BRUSHES, draw_linear, flat_picture, positions, worst, write
from tests.true_area import edge_errors, polygon_coverage

SIZE = WIDTH, HEIGHT = 480, 270
ASPECT = WIDTH / HEIGHT


def arriving(effect, progress, size=SIZE, to=None, **values):
    """A white picture's transition in, over nothing, in linear light."""
    to = to or flat_picture("white.png", (255, 255, 255))
    project = api.load(effect, size=size, to=to, duration=1, easing="linear", values=values)
    return draw_linear(project, progress)


def edge_error(alpha, corners):
    """The RMS in levels, over the pixels that the outline crosses."""
    areas = polygon_coverage(SIZE, np.array(corners) * HEIGHT + (WIDTH / 2, HEIGHT / 2))
    assert np.abs(alpha - areas).max() < 0.1  # anywhere, so no stray pixels either
    return edge_errors(255 * alpha, areas)[0]


def projected(middle, turn):
    """The corners of an upright card at an x and a depth, through the default lens."""
    eye, corners = ASPECT * 2.55, []
    for u, v in [(-1, -1), (1, -1), (1, 1), (-1, 1)]:
        x, z = np.array(middle) + u * ASPECT / 2 * np.array([np.cos(turn), np.sin(turn)])
        corners.append(np.array([x, v / 2]) * eye / (eye + z))
    return corners


@pytest.mark.parametrize("progress", [0.57, 0.66, 0.83])
def test_a_cards_edges_are_its_true_area(progress):
    alpha = arriving("flip", progress, reflection=0, pull_back=0)[..., 3]
    corners = projected((0, ASPECT / 2 * np.sin(np.pi * progress)), np.pi * (1 - progress))
    assert edge_error(alpha, corners) < 1


@pytest.mark.parametrize("progress", [0.33, 0.52, 0.78])
def test_a_cubes_edges_are_its_true_area(progress):
    alpha = arriving("cube", progress, reflection=0, pull_back=0)[..., 3]
    turn, radius = np.pi / 2 * (1 - progress), ASPECT / 2
    depth = radius * (np.sqrt(2) * np.cos(np.pi / 2 * (progress - 0.5)) - np.cos(turn))
    assert edge_error(alpha, projected((radius * np.sin(turn), depth), turn)) < 1


@pytest.mark.parametrize("angle", [180, 23, 251])
def test_a_pushed_pictures_edge_is_its_true_area(angle):
    alpha = arriving("push", 0.413, angle=angle, motion_blur=0)[..., 3]
    way = np.array([np.cos(np.radians(angle)), np.sin(np.radians(angle))])
    seam, aside = way * (0.413 - 0.5) * (np.abs(way) @ (ASPECT, 1)), 9 * way[::-1] * (1, -1)
    corners = [seam + aside, seam - aside, seam - aside - 9 * way, seam + aside - 9 * way]
    assert edge_error(alpha, corners) < 1


@pytest.mark.parametrize("size", [(320, 180), (1280, 720)])
@pytest.mark.parametrize(("easing", "speed"), [("linear", 1), ("smoothstep", 1.5)])
@pytest.mark.parametrize("blur", [0.2, 3])
def test_motion_blur_follows_the_eased_speed(size, easing, speed, blur):
    white = flat_picture("white.png", (255, 255, 255))
    values = {"motion_blur": blur}
    project = api.load("push", size=size, to=white, duration=1, easing=easing, values=values)
    rise = np.diff(draw_linear(project, 0.5)[size[1] // 2, :, 3])
    xs = np.arange(len(rise))
    variance = np.average((xs - np.average(xs, weights=rise)) ** 2, weights=rise)
    length = size[0] * speed * blur / 30
    # An even streak of this length, and up to two pixels of filtering.
    assert 0.8 * length**2 / 12 <= variance <= 1.1 * length**2 / 12 + 4


@pytest.mark.parametrize("effect", ["cube", "flip", "zoom-through", "genie"])
def test_a_shrunken_picture_does_not_shimmer(effect):
    checks = write("checks.png", np.uint8(np.indices((HEIGHT, WIDTH)).sum(axis=0) % 2 * 255))
    options = {"from_": checks, "to": checks, "duration": 1, "easing": "linear"}
    values = {"zoom-through": {"motion_blur": 0}, "genie": {}}.get(effect, {"shading": 0})
    if effect == "genie":
        del options["to"]
    pixels = draw_linear(api.load(effect, size=SIZE, values=values, **options), 0.66)
    middle = pixels[-36:-12, 234:246] if effect == "genie" else pixels[110:160, 228:252]
    assert np.abs(middle[..., 1] / middle[..., 3] - 0.5).mean() < 0.12  # point samples give 0.25


@pytest.mark.parametrize("effect", ["flip", "glitch"])
def test_a_picture_that_is_left_unread_would_not_have_shown(effect, monkeypatch):
    project = api.load(effect, size=(96, 54), duration=1, easing="linear")
    times = (0.29, 0.31, 0.5 - 1e-9, 0.5, 0.51, 0.69, 0.71)
    quick = [draw_linear(project, time) for time in times]
    monkeypatch.setattr(planner, "with_opaque_sides", lambda stack, canvas: stack[-1])
    assert worst(quick, [draw_linear(project, time) for time in times]) < 1e-3


def test_a_luma_wipe_switches_an_even_share_whatever_its_levels():
    x, y = positions(SIZE)
    uneven = np.uint8(255 * np.clip(np.hypot(x, y) - 0.4, 0, 1) ** 3)  # and half of it is flat
    for progress in (0.1, 0.3, 0.6, 0.9):
        alpha = arriving("luma-wipe", progress, map=write("map.png", uneven), softness=0)[..., 3]
        assert alpha.mean() == pytest.approx(progress, abs=0.02)
        assert uneven[alpha > 0.99].max() <= uneven[alpha < 0.01].min() + 1


def test_a_logo_keeps_a_sharp_edge_until_its_inside_fills_the_frame():
    ring = '<circle cx="50" cy="50" r="40" fill="none" stroke="red" stroke-width="8"/>'
    Path("ring.svg").write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{ring}</svg>'
    )
    for progress in (0.4, 0.7, 0.92):
        alpha = arriving("logo-wipe", progress, (640, 360), logo="ring.svg")[..., 3]
        soft = (alpha > 0.02) & (alpha < 0.98)
        perimeter = np.hypot(*np.gradient(alpha)).sum()
        assert 0 < soft.sum() < 1.6 * perimeter
    assert arriving("logo-wipe", 0.4, logo="ring.svg")[HEIGHT // 2, WIDTH // 2, 3] == 0
    assert arriving("logo-wipe", 0.9999, logo="ring.svg")[..., 3].min() > 0.99


def test_a_logo_with_nothing_solid_is_refused():
    with pytest.raises(StudioError, match=r"faint\.png has no solid part"):
        arriving("logo-wipe", 0.5, logo=flat_picture("faint.png", (9, 9, 9, 40)))


def test_a_header_makes_its_own_passes():
    Path("a.glsl").write_text(
        """// kind = "filter"
        // params.size = { type = "float", default = 0.01, min = 0, max = 1 }
        // passes.red = { draw = "reds", shrink = 2 }
        // passes.soft = { of = "red", blur = { size = 3 } }

        vec4 reds(vec2 p) { return source(p).rrra; }
        vec4 apply(vec2 p) { return soft(); }"""
    )
    size = (960, 540)
    ours = draw_linear(api.load("a.glsl", size=size, input=BRUSHES), 0)
    blurred = draw_linear(api.load("blur", size=size, input=BRUSHES, values={"radius": 0.03}), 0)
    assert np.abs(ours[..., 2] - blurred[..., 0]).mean() < 0.003


@pytest.mark.parametrize(
    ("passes", "cause"),
    [
        ('a = { of = "b" }', "'a' must be drawn by a function, or be `of` an earlier"),
        ("a = { blur = { nothing = 1 } }", "must be blurred by the name of a number"),
        ("source = {}", "needs a GLSL name of its own"),
        ('a = { draw = "f(); g" }', "name of a function"),
        ('a = { draw = "f", shrink = 99 }', "shrink"),
        ("\n// passes.".join(f"a{n} = {{}}" for n in range(33)), "the limit is 32"),
    ],
    ids=range(6),
)
def test_a_wrong_pass_is_refused_with_its_cause(passes, cause):
    code = "vec4 apply(vec2 p) { return source(); }"
    Path("a.glsl").write_text(f'// kind = "filter"\n// passes.{passes}\n\n{code}')
    with pytest.raises(StudioError, match=cause):
        api.load("a.glsl")
