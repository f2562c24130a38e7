"""The canvas's geometry on seeded random scenes, against plain maths and drawn pixels."""

import itertools
import math
import random

import numpy as np
import pytest
from msgspec.structs import replace
from shapely import Polygon, box

from studio.canvas import arranging, cropping, moving
from studio.canvas.holding import CORNERS, SIDES, hold_of
from studio.canvas.picking import Picker, box_in_frame
from studio.canvas.snapping import Snapper
from studio.document.edits import keyframes
from studio.document.layer import Generator, Repeater, Text
from studio.document.project import Project
from studio.document.transform import Transforms
from studio.foundation.geometry import Affine, Box, frame_box
from studio.scene import evaluate
from tests.scene.layers import SIZE, disc, frame, group, keyed, layer, paint, random_transform
from tests.support import positions

TIME = 1.0


def applied(project, changes):
    for address, value in changes.items():
        project = keyframes.set_value(project, address, value, TIME)
    return project


def even_transform(dice):
    return random_transform(dice) | {"scale": (dice.uniform(0.4, 1.2),) * 2}


def nested(dice):
    """A layer alone, one in two groups, and one with that for a parent and a keyed position."""
    alone, inner = (disc(0.1, **random_transform(dice)) for _ in "ab")
    child = replace(disc(0.1, position=keyed((0.2, 0.2), (0.6, 0.9))), parent=alone.id)
    outer = group(group(inner, **even_transform(dice)), **even_transform(dice))
    return Project(size=SIZE, layers=(alone, outer, child)), [alone, inner, child]


def worlds(project, layers):
    transforms = Transforms(project, TIME)
    return [transforms.world(project.tree.layer(one.id)) for one in layers]


@pytest.mark.parametrize("seed", range(25))
def test_layers_go_through_any_move_zoom_and_turn_once_each(seed):
    dice = random.Random(seed)
    project, layers = nested(dice)
    turn, zoom = dice.uniform(-700, 700), dice.uniform(0.3, 2)
    linear = Affine.rotation(turn) @ Affine.scaling(zoom, zoom)
    matrix = linear.shifted(dice.uniform(-1, 1), dice.uniform(-1, 1))
    held = hold_of(project, layers, TIME).layers
    after = applied(project, moving.carried(project, held, matrix, TIME, turn))
    for old, new in zip(worlds(project, layers), worlds(after, layers), strict=True):
        assert new == pytest.approx(matrix @ old, abs=1e-4)
    alone = after.layers[0].values
    assert alone["rotation"] == pytest.approx(layers[0].values["rotation"] + turn, abs=1e-5)
    assert after.layers[2] is layers[2]


def test_a_move_keys_the_position_and_touches_nothing_else():
    project = Project(
        layers=(disc(position=keyed((0.2, 0.2), (0.6, 0.9)), rotation=keyed(0.0, 90.0)),)
    )
    held = hold_of(project, project.layers, TIME).layers
    assert [a.name for a in moving.carried(project, held, Affine(x=0.1), TIME)] == ["position"]


@pytest.mark.parametrize("seed", range(25))
def test_a_grip_follows_the_pointer_and_the_opposite_one_stays(seed):
    dice = random.Random(seed)
    project, (_, inner, _) = nested(dice)
    hold, grip = hold_of(project, [inner], TIME), dice.choice(CORNERS + SIDES)
    opposite, factor = (-grip[0], -grip[1]), dice.choice([-1, 1]) * dice.uniform(0.2, 2)
    scaling = moving.Scaling(hold, grip, moving.fixed_point(project, hold, grip, False), False)
    fixed, held = np.array(hold.grip(opposite)), np.array(hold.grip(grip))
    pointer = tuple(fixed + factor * (held - fixed))
    matrix = scaling.matrix(moving.share_along(scaling.origin, scaling.end, pointer))
    after = applied(project, moving.carried(project, hold.layers, matrix, TIME))
    now = hold_of(after, [after.tree.layer(inner.id)], TIME)
    assert (*now.grip(grip), *now.grip(opposite)) == pytest.approx((*pointer, *fixed), abs=1e-4)
    area = abs(now.matrix.determinant / hold.matrix.determinant)
    assert area == pytest.approx(factor**2 if all(grip) else abs(factor), rel=1e-4)


@pytest.mark.parametrize("seed", range(15))
def test_a_crop_brings_a_side_to_the_pointer_and_leaves_the_others(seed):
    dice = random.Random(seed)
    content = dice.choice([Text({"text": "Wavy fjord"}), Generator("color"), disc().content])
    project = Project(size=SIZE, layers=(layer(content, **random_transform(dice)),))
    hold, side = hold_of(project, project.layers, TIME), dice.randrange(4)
    wanted = list(hold.box)
    wanted[side] += dice.uniform(0.1, 0.9) * (wanted[side - 2] - wanted[side])
    pointer = hold.matrix(Box(*wanted).corners[0 if side < 2 else 2])
    whole = cropping.uncropped(project, hold, TIME)
    after = applied(project, cropping.cropped(hold, whole, SIDES[side], pointer))
    assert hold_of(after, after.layers, TIME).box == pytest.approx(wanted, abs=1e-5)


@pytest.mark.parametrize("seed", range(15))
def test_aligned_layers_share_a_line_and_spaced_ones_a_gap(seed):
    dice = random.Random(seed)
    layers = tuple(disc(dice.uniform(0.02, 0.1), **even_transform(dice)) for _ in range(5))
    project, axis, share = Project(layers=layers), dice.randrange(2), dice.choice([0, 0.5, 1])
    hold = hold_of(project, layers, TIME)

    def spans(changes):
        boxes = np.array(
            [box_in_frame(a) for a in evaluate(applied(project, changes), TIME).layers]
        )
        return boxes[:, axis::2], boxes[:, 1 - axis :: 2]

    before, others = spans({})
    lined, kept = spans(arranging.aligned(project, hold, axis, share, TIME))
    line = np.interp(share, [0, 1], [before.min(), before.max()])
    assert lined @ [1 - share, share] == pytest.approx([line] * 5, abs=1e-5)
    assert kept == pytest.approx(others, abs=1e-5)
    order = before.mean(axis=1).argsort()
    spaced = spans(arranging.distributed(project, hold, axis, TIME))[0][order]
    assert np.ptp(spaced[1:, 0] - spaced[:-1, 1]) < 1e-5
    assert spaced[[0, -1]] == pytest.approx(before[order[[0, -1]]], abs=1e-5)


@pytest.mark.parametrize("seed", range(25))
def test_a_box_snaps_by_the_least_move_in_reach_and_gets_a_guide(seed):
    dice = random.Random(seed)
    own, *others = (
        Box.around((dice.random(), dice.random()), dice.uniform(0.01, 0.2), dice.uniform(0.01, 0.2))
        for _ in range(6)
    )
    snapper, reach = Snapper(others), 0.01
    shift = snapper.shift(own, reach)
    for axis in (0, 1):
        mine, *theirs = (np.linspace(one[axis], one[axis + 2], 3) for one in (own, *others))
        least = min((b - a for a, b in itertools.product(mine, np.ravel(theirs))), key=abs)
        assert shift[axis] == pytest.approx(least if abs(least) <= reach else 0)
        guides = [
            ends for ends in snapper.guides(own.shifted(*shift)) if ends[0][axis] == ends[1][axis]
        ]
        assert bool(guides) == (abs(least) <= reach)


def alpha_in(one, spot):
    """A disc's own formula stands for drawing it."""
    radius, at = one.content.applied.values["radius"], one.matrix.inverse()(spot.middle)
    return float(math.hypot(*at) <= radius)


@pytest.mark.parametrize("seed", range(5))
def test_the_layer_that_is_picked_is_the_one_whose_colour_is_drawn(seed):
    dice = random.Random(seed)
    discs = [disc(0.2, fill=f"#{40 * n:02x}0000", **random_transform(dice)) for n in range(1, 7)]
    layers = (paint("#000000"), *discs[:2], group(*discs[2:4], **even_transform(dice)), *discs[4:])
    project = Project(size=SIZE, layers=layers)
    picker, reds = Picker(project, evaluate(project, TIME)), frame(*layers)[..., 0].round()
    xs, ys = positions(SIZE)
    tried = set()
    for _ in range(200):
        y, x = dice.randrange(1, SIZE[1] - 1), dice.randrange(1, SIZE[0] - 1)
        if np.ptp(reds[y - 1 : y + 2, x - 1 : x + 2]) <= 2:  # away from any edge
            tried.add(number := round(reds[y, x] / 40))
            assert picker.at((xs[y, x], ys[y, x]), 1e-6, alpha_in) is [layers[0], *discs][number]
    assert len(tried) > 2


@pytest.mark.parametrize("seed", range(15))
def test_a_box_catches_the_layers_whose_turned_boxes_it_touches(seed):
    dice = random.Random(seed)
    layers = tuple(disc(0.1, **random_transform(dice)) for _ in range(12))
    project = Project(size=SIZE, layers=(paint("#000000"), *layers))
    scene = evaluate(project, TIME)
    region = Box.around((dice.uniform(-0.5, 0.5), dice.uniform(-0.3, 0.3)), 0.15, 0.1)
    touched = [
        one.id
        for one in scene.layers[1:]
        if Polygon(map(one.matrix, one.box.corners)).intersects(box(*region))
    ]
    picker = Picker(project, scene)
    assert [one.id for one in picker.within(region)] == touched
    assert picker.within(frame_box(SIZE).grown(0.1, 0.1))[0] is project.layers[0]


@pytest.mark.parametrize("layout", ["row", "grid", "ring"])
@pytest.mark.parametrize("upright", [True, False])
def test_a_repeater_s_copies_are_held_scaled_and_turned_as_one_picture(layout, upright):
    pattern = Repeater({"layout": layout, "upright": upright, "spacing": 0.2, "angle": 10.0})
    words = replace(layer(Text({"text": "Fj", "anchor": (0.4, 0.6)})), repeater=pattern)
    project = Project(size=SIZE, layers=(words,))
    matrix = (Affine.rotation(40) @ Affine.scaling(0.7, 0.7)).shifted(0.1, -0.05)
    hold = hold_of(project, project.layers, TIME)
    after = applied(project, moving.carried(project, hold.layers, matrix, TIME, 40))
    old, new = (evaluate(one, TIME).layers[0].content.layers for one in (project, after))
    for first, second in zip(old, new, strict=True):
        assert hold.upright.holds(box_in_frame(first))
        assert second.matrix == pytest.approx(matrix @ first.matrix, abs=1e-4)


def test_a_layer_whose_scale_alone_is_keyed_scales_about_its_anchor():
    project = Project(layers=(disc(scale=keyed((1.0, 1.0), (2.0, 2.0)), anchor=(0.4, 0.4)),))
    hold = hold_of(project, project.layers, TIME)
    scaling = moving.Scaling(hold, (1, 1), moving.fixed_point(project, hold, (1, 1), False), False)
    changes = moving.carried(project, hold.layers, scaling.matrix(2), TIME)
    assert {address.name: value for address, value in changes.items()} == {"scale": (3, 3)}
