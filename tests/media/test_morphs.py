"""The outlines between two shapes, on seeded random ones, against GEOS."""

import numpy as np
import pytest
import shapely
from scipy import ndimage

from studio.foundation.geometry import Box
from studio.media.outlines.morphs import Morph, pieces_in

BOX, SIDE, TOLERANCE = Box(-1, -1, 1, 1), 64, 1e-3


def blots(dice):
    """From one blot to dozens, with holes, and now and then none at all."""
    noise = ndimage.gaussian_filter(dice.normal(size=(SIDE, SIDE)), dice.uniform(3, 12))
    return pieces_in(noise / noise.std() + dice.uniform(-1.5, 2.5), BOX)


def ring(points):
    return np.column_stack([points.real, points.imag])


def region_of(outline):
    region = shapely.Polygon()
    for contour in outline:
        region ^= shapely.Polygon(ring(contour[:, 0])).buffer(0)
    return region


@pytest.mark.parametrize("seed", range(6))
def test_it_starts_as_one_shape_ends_as_the_other_and_never_jumps(seed):
    dice = np.random.default_rng(seed)
    ends = blots(dice), blots(dice)
    morph = Morph(*ends)
    for amount, pieces in enumerate(ends):
        true = [
            shapely.Polygon(ring(one.edge), [*map(ring, one.holes)]).buffer(0) for one in pieces
        ]
        assert (region_of(morph.at(amount, TOLERANCE)) ^ shapely.union_all(true)).area < 0.02
    amount = dice.uniform(0.1, 0.9)
    before, after = (region_of(morph.at(one, TOLERANCE)) for one in (amount, amount + 1e-4))
    assert before.area > 0
    assert (before ^ after).area < 0.02


def test_a_shape_with_no_area_grows_from_its_middle():
    y, x = np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j] * (1 - 1 / SIDE)
    morph = Morph(pieces_in(np.ones_like(x), BOX), pieces_in(np.hypot(x, y) - 0.8, BOX))
    assert not morph.at(0, TOLERANCE)
    assert morph.at(0.5, TOLERANCE).area == pytest.approx(np.pi * 0.4**2, rel=0.02)


@pytest.mark.parametrize("seed", range(4))
def test_a_field_that_only_touches_zero_morphs_too(seed):
    """Its pieces are points and lines, with no area."""
    dice = np.random.default_rng(seed)
    touching = np.ones((SIDE, SIDE))
    touching[dice.integers(SIDE), 5:50] = touching[tuple(dice.integers(SIDE, size=(2, seed)))] = 0
    many = pieces_in(np.sin(np.arange(SIDE) / 2) * np.ones((SIDE, 1)), BOX)
    assert Morph(pieces_in(touching, BOX), many).at(0.9, TOLERANCE).area > 1
