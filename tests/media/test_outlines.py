"""Outlines' distance fields as the GPU reads them, against GEOS."""

import numpy as np
import pytest
import shapely

from studio.foundation.geometry import Affine, Box, frame_box
from studio.foundation.paths import FONTS
from studio.library.headers import parse_effect
from studio.media.outlines import regions
from studio.media.outlines.letters import glyph_outline
from studio.media.outlines.outline import Outline, points_at
from studio.media.text.fonts import open_font
from studio.render.gl.headless import headless_renderer
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.passes import View
from studio.scene.resolved import Applied
from studio.scene.shapes.tables import Distances
from tests.true_area import edge_errors, polygon_coverage

SIZE = (96, 96)
SHAPE = """// kind = "shape"
// uses = ["outline"]
float field(vec2 p) { return ss_outlineDistance(ss_body, p); }"""
DISTANCE = """// kind = "generator"
// uses = ["outline"]
vec4 generate(vec2 p) { return vec4(ss_outlineDistance(ss_body, p)); }"""


def drawn(source, outline, matrix):
    effect = parse_effect("trial", source, bundled=True)
    applied = Applied("", effect, effect.defaults, {}, {}, {}, {"body": Distances(outline, 1)})
    node = EffectPlanner(frame_box(SIZE)).plan(applied, {}, View(matrix, Box(0, 0, *SIZE)))
    with headless_renderer() as renderer:
        return renderer.linear(node, SIZE)[..., 3]


def rings(outline, steps=100):
    points = (points_at(one, np.arange(steps) / steps).ravel() for one in outline)
    return [np.stack([ring.real, ring.imag], axis=1) for ring in points]


def letters(text):
    font = open_font(FONTS / "Inter-SemiBold.otf")
    return regions.united(
        glyph_outline(font, font.shaper.get_nominal_glyph(ord(letter))).mapped(Affine(x=index))
        for index, letter in enumerate(text)
    )


@pytest.mark.parametrize(
    ("em", "turn", "squash"), [(9, 7, 1), (28, 40, 0.6), (100, 0, 1), (700, 110, -1.4)]
)
def test_letters_cover_pixels_by_their_area(em, turn, squash):
    outline = letters("W&g")
    corner = outline.contours[0][1, 0]
    matrix = Affine.rotation(turn) @ Affine.scaling(em, em * squash)
    matrix = matrix.shifted(30.3, 50.1) @ Affine.translation(-corner.real, -corner.imag)
    coverage = sum(
        polygon_coverage(SIZE, ring) * (1 if shapely.LinearRing(ring).is_ccw else -1)
        for ring in rings(outline.mapped(matrix))
    )
    levels = 255 * drawn(SHAPE, outline, matrix)
    assert edge_errors(levels, coverage)[0] < 1
    assert np.abs(levels - 255 * coverage).max() < 8


def scribble(dice):
    """Contours that cross themselves and each other. On a lattice, they also touch."""
    on_lattice = dice.random() < 0.5

    def point():
        return tuple(dice.integers(-2, 3, 2) / 2 if on_lattice else dice.uniform(-1, 1, 2))

    def draw(pen):
        for _ in range(dice.integers(1, 4)):
            pen.moveTo(point())
            for _ in range(dice.integers(2, 6)):
                if on_lattice or dice.random() < 0.4:
                    pen.lineTo(point())
                else:
                    pen.curveTo(point(), point(), point())
            pen.closePath()

    return regions.drawn(draw)


def windings(outline, points):
    total = np.zeros(len(points))
    for ring in rings(outline, 40):
        spokes = (ring @ [1, 1j])[:, None] - points @ [1, 1j]
        total += np.angle(np.roll(spokes, -1, axis=0) * spokes.conj()).sum(axis=0)
    return np.rint(total / (2 * np.pi)).astype(int)


@pytest.mark.parametrize("seed", range(9))
def test_any_contours_give_the_true_signed_distance_by_their_fill_rule(seed):
    dice = np.random.default_rng(seed)
    contours, even_odd = scribble(dice), seed % 2 == 1
    region, pixels = regions.filled(contours, even_odd), (40, 40, 3)[seed % 3]  # near, and far
    region = region or regions.filled(contours := letters("o"))
    found = drawn(DISTANCE, region, Affine(pixels, 0, 0, pixels, 48.13, 48.29))[::3, ::3].ravel()
    points = (np.indices(SIZE)[::-1, ::3, ::3].reshape(2, -1).T + 0.5 - (48.13, 48.29)) / pixels
    edges = shapely.MultiLineString([[*ring, ring[0]] for ring in rings(region)])
    assert (
        np.abs(np.abs(found) - shapely.distance(edges, shapely.points(points))).max()
        < 0.05 / pixels
    )
    turns = windings(contours, points)
    is_clear = np.abs(found) > 0.005
    assert ((found < 0) == (turns % 2 == 1 if even_odd else turns != 0))[is_clear].all()


def test_an_empty_outline_draws_nothing():
    assert not drawn(SHAPE, Outline(), Affine(40, 0, 0, 40, 48, 48)).any()
