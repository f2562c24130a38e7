"""What must hold of any layer, tried on seeded random ones."""

import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api, library
from studio.animation.values import File
from studio.document.layer import (
    Adjustment,
    Footage,
    Generator,
    Mask,
    Matte,
    Modifier,
    Text,
    Transition,
)
from studio.document.project import Project
from studio.scene import bounds, evaluate
from tests.effects.test_every_effect import random_values
from tests.scene.layers import (
    SIZE,
    disc,
    frame,
    group,
    keyed,
    layer,
    paint,
    photo,
    random_layer,
    random_modifier,
    random_transform,
)
from tests.support import draw_linear, read, worst, write
from tests.true_area import edge_errors, polygon_coverage

seeds = pytest.mark.parametrize("seed", range(12))
IDENTITY = {"position": (0.3, 0.6), "anchor": (0.3, 0.6), "scale": (1.0, 1.0), "rotation": 360.0}


@seeds
def test_an_identity_transform_changes_no_pixel(seed):
    one = random_layer(random.Random(seed), placed=False)
    assert (
        worst(frame(photo(), replace(one, values=one.values | IDENTITY)), frame(photo(), one)) == 0
    )


@seeds
def test_wrapping_in_a_group_changes_no_pixel(seed):
    dice = random.Random(seed)
    below, first, second = photo(), random_layer(dice), random_layer(dice)
    plain = frame(below, first, second)
    assert worst(frame(below, group(first, second)), plain) == 0
    assert worst(frame(group(group(below, first), group(second, **IDENTITY))), plain) == 0


@seeds
def test_a_group_that_is_all_but_plain_is_all_but_the_same(seed):
    """It is then drawn as a group, and not as its children."""
    dice = random.Random(seed)
    first, second = random_layer(dice), random_layer(dice)
    wrapped = frame(photo(), group(first, second, opacity=0.9999))
    errors = np.abs(wrapped - frame(photo(), first, second))
    assert errors.max() <= 5  # a thousandth of the photo, through black
    assert errors.mean() < 0.1


@seeds
def test_a_transform_changes_nothing_but_the_placing(seed):
    """Shifts by whole pixels, half turns and flips move pixels without mixing them."""
    one = replace(random_layer(random.Random(seed), placed=False), values={})
    plain = frame(one)
    for values, expected in (
        ({"flip_x": True}, plain[:, ::-1]),
        ({"rotation": 180.0}, plain[::-1, ::-1]),
    ):
        assert (
            np.abs(frame(replace(one, values=values)) - expected).mean() < 0.4
        )  # dither stays in place
    moved = frame(replace(one, values={"position": (0.5 + 16 / SIZE[0], 0.5 - 8 / SIZE[1])}))
    assert np.abs(moved[:-8, 16:] - plain[8:, :-16]).mean() < 0.4  # dither stays in place


@seeds
def test_a_layer_at_half_size_is_the_layer_in_a_frame_of_half_the_size(seed):
    one = replace(random_layer(random.Random(seed), placed=False), values={})
    halved = frame(replace(one, values={"scale": (0.5, 0.5)}), size=(768, 432))
    assert np.abs(halved[108:324, 192:576] - frame(one, size=(384, 216))).mean() < 0.5


REACHING = [effect for effect in library.all_effects() if effect.reach]


@pytest.mark.parametrize("effect", REACHING, ids=lambda effect: effect.id)
def test_no_effect_paints_past_what_its_header_says(effect, monkeypatch):
    """Against the same picture, with far more room given to it."""
    dice, reach_of = random.Random(effect.id), bounds.reach_of
    for _ in range(6):
        values = {n: effect.params[n].check(v) for n, v in random_values(effect, dice).items()}
        if effect.role == "filter":
            one = disc(0.15, Modifier(effect.id, values), scale=(0.25, 0.25))
        else:
            values |= {"center": (0.5, 0.5), "background": "#00000000", "view": "shape"}
            one = layer(Generator(effect.id, values), scale=(0.15, 0.15))
        tight = frame(one, size=(320, 320))
        with monkeypatch.context() as roomy:
            roomy.setattr(bounds, "reach_of", lambda *a: tuple(x + 1 for x in reach_of(*a)))
            roomy.setattr(bounds, "of_shape", bounds.of_shape.__wrapped__)
            assert worst(frame(one, size=(320, 320))[..., 3], tight[..., 3]) <= 2, values


def matrix_of(values, size):
    """From pixels to pixels, as complex numbers."""
    anchor, position = (complex(*np.multiply(values[n], size)) for n in ("anchor", "position"))
    across, down = np.multiply(values["scale"], [-1 if values[f"flip_{a}"] else 1 for a in "xy"])
    turn = np.exp(1j * np.radians(values["rotation"]))
    return lambda at: (
        position + turn * ((at - anchor).real * across + 1j * (at - anchor).imag * down)
    )


@seeds
@pytest.mark.parametrize("what", ["disc", "frame", "ellipse mask", "rectangle mask", "crop"])
def test_a_shape_keeps_its_exact_edge_under_any_matrix(seed, what):
    """A group's matrix times its child's, which may skew."""
    dice, size = random.Random(seed), (640, 360)
    inner, outer = random_transform(dice), random_transform(dice)
    outer |= {"position": (0.5, 0.5), "anchor": inner["position"]}  # so that it stays in view
    inner["anchor"] = dice.uniform(0.45, 0.55), dice.uniform(0.45, 0.55)
    inner["scale"] = dice.uniform(0.4, 0.7), dice.uniform(0.4, 0.7)
    ring, corners = (
        np.exp(2j * np.pi * np.arange(2048) / 2048),
        np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]),
    )

    def sized(points, width, height):
        return 320 + 180j + 180 * (points.real * width + 1j * points.imag * height)

    white, mask = paint("#ffffff"), {"width": 0.7, "height": 0.4}
    one, outline = {
        "disc": (disc(0.25), sized(ring, 0.5, 0.5)),
        "frame": (white, sized(corners, 16 / 9, 1)),
        "ellipse mask": (
            replace(white, masks=(Mask(mask | {"shape": "ellipse"}),)),
            sized(ring, 0.7, 0.4),
        ),
        "rectangle mask": (replace(white, masks=(Mask(mask),)), sized(corners, 0.7, 0.4)),
        "crop": (paint("#ffffff", crop_left=0.25, crop_right=0.25), sized(corners, 8 / 9, 1)),
    }[what]
    project = Project(size=size, layers=(group(replace(one, values=one.values | inner), **outer),))
    placed = matrix_of(outer, size)(matrix_of(inner, size)(outline))
    coverage = polygon_coverage(size, np.stack([placed.real, placed.imag], 1))
    alpha = 255 * draw_linear(project, 1.0)[..., 3]
    assert edge_errors(alpha, coverage)[0] <= 1
    assert np.abs(alpha - 255 * coverage).max() < 24  # a sharp corner is the worst


def test_a_scene_that_says_it_is_opaque_has_full_alpha():
    dice, opaque = random.Random(0), 0
    for _ in range(120):
        ground = photo(
            scale=(size := dice.uniform(0.9, 2.5), size), rotation=dice.choice([0.0, 20.0])
        )
        if dice.random() < 0.4:
            ground = replace(ground, modifiers=(random_modifier(dice),))
        layers = [ground, *(random_layer(dice) for _ in range(dice.randint(0, 2)))]
        if dice.random() < 0.3:
            layers.append(layer(Adjustment(), random_modifier(dice)))
        if dice.random() < 0.4:
            wrapped = group(*layers, **dice.choice([{}, {"rotation": 3.0}, {"opacity": 0.9}]))
            layers = [replace(wrapped, modifiers=(random_modifier(dice),) * dice.randint(0, 1))]
        project = Project(size=(64, 36), layers=tuple(layers))
        if evaluate(project, 1.0).is_opaque:
            opaque += 1
            assert api.render(project, 1.0)[..., 3].min() == 255
    assert opaque > 30


def test_nudging_a_portrait_picture_leaves_its_blur_as_it_was():
    path = write(
        "tall.png", np.random.default_rng(0).integers(0, 2, (30, 10, 1)).repeat(3, 2) * 255
    )
    tall = layer(Footage({"file": File(Path(path).absolute())}), Modifier("blur", {"radius": 0.05}))
    for values in ({"position": (0.5001, 0.5)}, {"scale": (1.0, 1.0)}):
        assert np.abs(frame(replace(tall, values=values)) - frame(tall)).mean() < 0.3


def test_a_wide_glow_round_a_small_logo_is_whole():
    glow = Modifier("layer-style", {"glow": 1.55, "glow_radius": 0.3, "smooth_glow": False})
    alpha = frame(photo("logo.png", glow, fit="contain", scale=(0.35, 0.35)), size=(640, 360))[
        ..., 3
    ]
    above = alpha[: 180 - 63]  # where the layer's own frame ends
    assert above.max() > 40
    assert np.abs(np.diff(above, axis=0)).max() <= 8


def test_a_shape_wider_than_the_frame_comes_into_it_whole():
    moved = frame(disc(1.2, position=(0.0, 0.5)))
    assert worst(moved, frame(disc(1.2, center=(0.0, 0.5)))) <= 1
    assert moved[54, round(1.1 * SIZE[1]), 3] == 255


def test_a_title_that_is_longer_than_the_frame_scrolls_through_it():
    def words(x, **values):
        return layer(
            Text({"text": "abcdefghijklmnopqrstuvwxyz", "size": 0.4, "anchor": (x, 0.5)}), **values
        )

    assert worst(frame(words(0.5, position=(-0.25, 0.5))), frame(words(-0.25))) <= 1


def test_an_overshoot_that_uncovers_the_frame_is_exported_with_alpha():
    bouncing = photo("brushes.jpg", scale=keyed((2.0, 2.0), (1.0, 1.0), "ease-out-back"))
    api.export(Project(size=SIZE, fps=5.0, layers=(bouncing,)), "%d.png")
    assert (read("5.png")[..., 3] == 0).mean() > 0.1


def test_a_users_copy_of_a_shape_is_not_cut_off_where_the_original_ended():
    source = library.bundled("antialiased-circle").source
    body = source.rindex("radius")
    larger = f"{source[:body]}(3.0 * radius){source[body + 6 :]}"
    own = replace(disc(0.1), content=replace(disc(0.1).content, effect="mine.glsl"))
    assert worst(frame(own, shaders={"mine.glsl": larger}), frame(disc(0.3))) <= 1


def test_a_shader_that_counts_pixels_shrinks_with_its_layer():
    toy = "void mainImage(out vec4 o, vec2 u) { o = vec4(step(48.0, u.x), iResolution.z, 0, 1); }"
    small = frame(layer(Generator("toy.glsl"), scale=(0.5, 0.5)), shaders={"toy.glsl": toy})
    assert np.flatnonzero(small[54, :, 0] > 128)[0] == 48 + 24


def _changing_looks():
    """Layers whose own picture changes, each for another reason."""
    words = layer(Text({"text": "Wavy"}))
    matte = disc(0.2, position=keyed((0.2, 0.5), (0.8, 0.5)))
    limited = Modifier("blur", {"radius": 0.05}, matte=Matte(layer=matte.id))
    return [
        [disc(keyed(0.1, 0.3))],
        [disc(0.4, crop_left=keyed(0.0, 0.8))],
        [replace(disc(0.4), masks=(Mask({"center": keyed((0.2, 0.5), (0.8, 0.5))}),))],
        [replace(words, transition_out=Transition("letters", duration=1.5))],
        [replace(matte, visible=False), layer(Generator("stripes"), limited)],
    ]


@pytest.mark.parametrize("layers", _changing_looks())
def test_a_frame_does_not_depend_on_the_frames_before_it(layers):
    played = Project(size=SIZE, layers=tuple(layers))
    first, later = (api.render(played, time) for time in (0.25, 1.5))
    assert worst(first, later) > 20
    assert worst(later, api.render(replace(played), 1.5)) == 0


def test_frames_share_the_look_of_a_layer_that_only_moves_and_each_notes_its_problems():
    moving = disc(position=keyed((0.0, 0.5), (1.0, 0.5)), opacity=keyed(0.0, 1.0))
    project = Project(layers=(moving, disc(0.1, Modifier("gone"))))
    notes = [], []
    first, second = (evaluate(project, i + 0.5, problems=notes[i]).layers[0] for i in range(2))
    assert first.content is second.content
    assert (first.opacity, second.opacity) == (0.25, 0.75)
    assert second.matrix.x - first.matrix.x == pytest.approx(8 / 9)
    assert len(notes[0]) == len(notes[1]) == 1
