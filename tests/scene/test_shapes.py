"""Outlines, combined groups and morphs, as they are drawn."""

from pathlib import Path

import numpy as np
import pytest
import shapely
from msgspec.structs import replace
from scipy import ndimage

from studio import api, library
from studio.animation.values import File
from studio.document.layer import Generator, Group, Modifier, Text, Transition
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import StudioError
from tests.scene.layers import disc, frame, layer, photo
from tests.support import positions, worst
from tests.true_area import box_corners, edge_errors, polygon_coverage

SIZE = (192, 108)
X, Y = positions(SIZE)
OWN_SHAPE = """// kind = "shape"
// params.radius = { type = "float", default = 0.2, min = 0, max = 1 }
float side(vec2 p) { float sum = 0.0; for (int i = 0; i < 2; i++) sum += abs(p[i]); return sum; }
float field(vec2 p) { return (side(p) - radius) * 0.7071; }"""


def combined(*layers, **values):
    return layer(Group(values, layers=layers))


def card(**placing):
    return layer(Generator("sdf-shape", {"width": 0.6, "height": 0.3, "corner": 0.0}), **placing)


def entering(one, effect):
    return replace(one, transition_in=Transition(effect, duration=2.0, easing="linear"))


def drawing(body, **values):
    path = Path("drawing.svg").absolute()
    path.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">{body}</svg>', "utf-8"
    )
    return layer(Generator("outline", {"file": File(path), **values}))


def in_pixels(geometry):
    """The true coverage of a shapely geometry, given in pixels."""
    polygons = shapely.get_parts(geometry)
    outer = sum(polygon_coverage(SIZE, one.exterior.coords) for one in polygons)
    holes = (hole for one in polygons for hole in one.interiors)
    return outer - sum(polygon_coverage(SIZE, hole.coords) for hole in holes)


@pytest.mark.parametrize(
    ("how", "operation"),
    [
        ("unite", shapely.union),
        ("subtract", shapely.difference),
        ("intersect", shapely.intersection),
    ],
)
def test_combined_shapes_cover_pixels_by_their_area(how, operation):
    stretched = card(rotation=25.0, scale=(1.5, 0.8), position=(0.45, 0.5))
    alpha = frame(combined(stretched, disc(0.25, center=(0.6, 0.55)), combine=how))[..., 3]
    box = shapely.Polygon(box_corners((0.45 * 192, 54), 0.9 * 108, 0.24 * 108, 25))
    circle = shapely.Point(0.6 * 192, 0.55 * 108).buffer(27, 256)
    coverage = in_pixels(operation(box, circle))
    assert edge_errors(alpha, coverage)[0] < 1
    assert worst(alpha, 255 * coverage) < 8


def dots(gap, **values):
    across = (0.15 + gap / 2) * 108 / 192
    left = disc(0.15, center=(0.5 - across, 0.5), fill="#ff0000")
    return combined(left, disc(0.15, center=(0.5 + across, 0.5), fill="#0000ff"), **values)


def test_melt_bridges_a_gap_of_its_own_width_and_blends_the_colours():
    pieces = [ndimage.label(frame(dots(gap, melt=0.1))[..., 3] > 127)[1] for gap in (0.09, 0.11)]
    assert pieces == [1, 2]
    row = frame(dots(0.02, melt=0.1))[54, 66:126]
    assert (row[:, 3] == 255).all()
    assert [row[0, :3].tolist(), row[-1, :3].tolist()] == [[255, 0, 0], [0, 0, 255]]
    assert 0 <= np.diff(row[:, 2]).min() <= np.diff(row[:, 2]).max() < 30


def test_a_border_goes_round_the_whole_and_groups_nest():
    style = {"border_width": 0.04, "border_offset": 0.02, "border_color": "#00ff00"}
    hole = disc(0.06, center=(0.45, 0.5))
    pixels = frame(combined(dots(-0.1, combine="unite"), hole, combine="subtract", **style))
    both = np.minimum(np.hypot(X + 0.1, Y), np.hypot(X - 0.1, Y)) - 0.15
    distance = np.maximum(both, 0.06 - np.hypot(X + 0.05 * 192 / 108, Y))
    assert (pixels[np.abs(distance - 0.02) < 0.012] == (0, 255, 0, 255)).all()
    assert not pixels[distance < -0.008][:, 1].any()
    assert not pixels[distance > 0.048].any()
    assert pixels[54, 96].tolist() == [0, 0, 255, 255]  # where they overlap, the top one's colour


def test_what_is_no_shape_stays_in_a_combined_group():
    below = photo(scale=(0.3, 0.3), position=(0.2, 0.2))
    both = frame(combined(below, disc(0.1), combine="unite"))
    assert worst(both, frame(below, disc(0.1))) <= 1


def test_too_many_shapes_are_refused_by_name():
    crowd = combined(*(disc(0.1) for _ in range(limits.JOINED_SHAPES + 1)), melt=0.1)
    with pytest.raises(StudioError, match=f"33 shapes, and the limit is {limits.JOINED_SHAPES}"):
        frame(crowd)


@pytest.mark.parametrize("dots_come_first", [True, False])
def test_a_morph_never_pops_while_its_dots_meet_and_part(dots_come_first):
    def dot(phase):
        swing = api.follow("oscillator", (0.5, 0.5), (0.3, 0), frequency=0.25, phase=phase)
        return api.layer(api.effect("antialiased-circle", radius=0.1, center=swing))

    dots, word = [dot(0), dot(120), dot(240)], api.effect("text", text="Studio", size=0.3)
    first, second = (dots, word) if dots_come_first else (word, dots)
    project = api.project([api.layer(first), api.layer(second)], size=SIZE, duration=3)
    project = replace(project, layers=(project.layers[0], entering(project.layers[1], "morph")))
    frames = np.array([api.render(project, time)[..., 3] for time in np.linspace(0, 2, 81)], float)
    changes = np.abs(np.diff(frames, axis=0)).mean(axis=(1, 2))
    assert (changes[1:-1] < 2 * np.maximum(changes[:-2], changes[2:])).all()


def test_a_broad_stroke_beside_a_fill_is_drawn_as_two_edges_with_no_line_between():
    ring = '<circle cx="12" cy="12" r="9" fill="none" stroke="red" stroke-width="5"/>'
    logo = drawing(ring + '<rect x="10" y="10" width="4" height="4"/>', radius=0.45)
    row = frame(entering(logo, "draw-on"), time=1.4, size=(400, 400))[200, :150, 3]
    assert ndimage.label(row > 100)[1] == 2


def test_a_morph_takes_over_a_drawing_that_is_half_drawn():
    logo = entering(drawing('<rect x="4" y="4" width="16" height="16"/>'), "draw-on")
    word = replace(entering(layer(Text({"text": "O", "size": 0.6})), "morph"), start=1.0)
    before, after = (frame(logo, word, time=time)[..., 3].mean() for time in (0.999, 1.001))
    assert after == pytest.approx(before, rel=0.1)


def test_a_morph_meets_its_ends_and_never_pops():
    own = Generator("own.glsl", {"radius": 0.25, "center": (0.3, 0.4), "fill": "#00ff00"})
    first = layer(own, Modifier("blur", {"radius": 0.02}), opacity=0.6)
    word = Text({"text": "Hi", "size": 0.5, "shadow": 0.8})
    second = layer(word, position=(0.7, 0.5), rotation=40.0, flip_x=True)
    shaders = {"own.glsl": OWN_SHAPE}
    times = [0, 1e-4, *np.linspace(0, 2, 25)[1:-1], 2 - 1e-4, 2]
    frames = [frame(first, entering(second, "morph"), time=t, shaders=shaders) for t in times]
    for end, alone in ((frames[:2], first), (frames[-2:], second)):
        assert worst(end, frame(alone, shaders=shaders)) <= 8
    areas = np.array([one[..., 3].sum() for one in frames])
    assert areas.min() > 0.6 * min(areas[0], areas[-1])
    assert np.abs(np.diff(areas)).max() < 0.2 * areas.max()


def test_thin_shapes_that_lie_apart_travel_and_keep_their_area():
    def thin(shape, x):
        values = {"shape": shape, "radius": 0.2, "width": 0.6, "thickness": 0.04}
        return layer(Generator("sdf-shape", values), position=(x, 0.5))

    ring = replace(thin("ring", 0.2), duration=0.001)  # one that has ended is morphed from too
    first, middle, last = (
        frame(ring, entering(thin("line", 0.8), "morph"), time=t)[..., 3] for t in (0, 1, 2)
    )
    assert middle.sum() > 0.75 * (first.sum() + last.sum()) / 2
    assert ndimage.center_of_mass(middle) == pytest.approx((53.5, 95.5), abs=2)


def pieces_and_holes(alpha):
    return ndimage.label(alpha > 64)[1], ndimage.label(alpha <= 64, np.ones((3, 3)))[1] - 1


@pytest.mark.parametrize(
    "last", [{"shape": "star"}, {"shape": "line", "width": 1.0, "thickness": 0.3}]
)
def test_a_thin_ring_stays_whole_on_its_way(last):
    ring = layer(Generator("sdf-shape", {"shape": "ring", "thickness": 0.02}))
    other = entering(layer(Generator("sdf-shape", {"corner": 0.0, **last})), "morph")
    for time in (0.2, 0.6, 1.0):
        assert pieces_and_holes(frame(ring, other, time=time)[..., 3]) == (1, 1)


def test_a_disc_parts_into_the_letters_of_a_word():
    word = entering(layer(Text({"text": "Los", "size": 0.6})), "morph")
    found = [pieces_and_holes(frame(disc(0.4), word, time=t)[..., 3]) for t in (0, 1.0, 1.9)]
    assert found == [(1, 0), (3, 1), (3, 1)]


def test_a_trimmed_stroke_is_a_round_pen_along_the_outline():
    values = {"radius": 0.3, "filled": 0.0, "stroke_width": 0.1, "end": 0.4, "offset": 0.9}
    alpha = frame(drawing('<path d="M2 2H22V22H2z"/>', **values))[..., 3]
    line = shapely.LineString(
        np.array([(-1, -0.2), (-1, -1), (1, -1), (1, -0.6)]) * 32.4 + (96, 54)
    )
    assert edge_errors(alpha, in_pixels(line.buffer(5.4, 64)))[0] < 1.5


def test_a_line_icon_draws_its_own_strokes_on():
    icon = drawing('<path d="M2 12h20" fill="none" stroke="currentColor" stroke-width="2"/>')
    half, whole = (frame(entering(icon, "draw-on"), time=t)[..., 3] for t in (1, 2))
    assert whole.sum() / 255 == pytest.approx(64.8 * 6.48, rel=0.002)
    assert worst(half, whole * (X < 0)) <= 3


def test_a_drawing_keeps_its_own_colours_up_to_its_edge():
    body = '<circle cx="12" cy="12" r="9" fill="#f00"/>'
    body += '<rect x="9" y="9" width="6" height="6" fill="#00f"/>'
    body += '<rect x="3" y="3" width="3" height="2" fill="#0f0" opacity=".5"/>'
    pixels = api.render(Project(size=SIZE, layers=(drawing(body),)), 0)
    assert pixels[54, 96].tolist() == [0, 0, 255, 255]
    rim = (pixels[..., 3] > 0) & (np.hypot(X, Y) > 0.2) & (Y > -0.1)
    assert worst(pixels[25, 68], (0, 255, 0, 128)) <= 1
    assert worst(pixels[rim][:, :3], (255, 0, 0)) <= 1


def test_a_users_copy_of_outline_draws_as_the_original():
    values, shaders = (
        {"stroke_width": 0.03, "end": 0.6},
        {"my.glsl": library.bundled("outline").source},
    )
    copy, original = (
        frame(layer(Generator(one, values)), shaders=shaders) for one in ("my.glsl", "outline")
    )
    assert worst(copy, original) <= 1
