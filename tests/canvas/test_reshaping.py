"""One design in several shapes, judged by its pixels."""

import random

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.animation.values import Driven, File, Oscillator
from studio.canvas.picking import box_in_frame
from studio.canvas.reshaping import reshaped
from studio.document import edits, storage
from studio.document.layer import Footage, Generator, Mask, Modifier, Text
from studio.document.project import Project
from studio.foundation.geometry import fractions_in, frame_box, point_in
from studio.scene import evaluate
from tests.scene.layers import disc, group, keyed, layer, paint, photo
from tests.support import premultiplied, worst, write

WIDE, TALL, SQUARE = (320, 180), (180, 320), (180, 180)
SHAPES = [WIDE, TALL, SQUARE]


def design(*layers, size=WIDE):
    return Project(size=size, layers=layers)


def seen(project, time=1.0, channel=3):
    """The left, top, right and bottom of what is drawn, in pixels."""
    ys, xs = np.nonzero(premultiplied(api.render(project, time))[..., channel] > 127)
    return (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1) if len(xs) else None


def words(text, size=0.2, color="#ffffff", **own):
    return layer(Text({"text": text, "size": size, "color": color, **own}))


@pytest.fixture
def logo(tmp_path):
    file = File(write(tmp_path / "logo.png", np.tile([255, 0, 0], (40, 80, 1))))
    return lambda **values: layer(Footage({"file": file, "fit": "contain"}), **values)


def test_a_logo_keeps_its_size_and_its_corner_and_a_wide_title_shrinks_to_fit(logo):
    title = words("A title that is wide", 0.16, "#00ff00")
    wide = design(title, logo(scale=(0.125, 0.125), position=(290 / 320, 20 / 180)))
    assert seen(wide, channel=0) == (270, 10, 310, 30)
    left, _, right, _ = seen(wide, channel=1)
    assert right - left > 240
    for size in (TALL, SQUARE):
        other = reshaped(wide, size)
        assert seen(other, channel=0) == (130, 10, 170, 30)
        left, top, right, bottom = seen(other, channel=1)
        assert (left, right, (top + bottom) / 2) == pytest.approx((9, 171, size[1] / 2), abs=2.5)


def test_a_mark_in_the_corner_of_a_clear_picture_stays_in_the_corner(tmp_path):
    pixels = np.zeros((180, 320, 4))
    pixels[150:170, 270:310] = 255
    overlay = layer(Footage({"file": File(write(tmp_path / "overlay.png", pixels))}))
    assert seen(reshaped(design(overlay), TALL)) == (130, 290, 170, 310)


def test_backdrops_and_whole_pictures_fit_the_frame_as_they_always_did():
    zooming = photo(scale=keyed((1.0, 1.0), (1.2, 1.2)), position=keyed((0.5, 0.5), (0.55, 0.5)))
    layers = paint("#123456"), zooming, photo("brushes.jpg", fit="contain"), disc(pin="none")
    assert reshaped(design(*layers), TALL) == design(*layers, size=TALL)


def test_a_pin_and_shrinking_can_be_chosen():
    assert seen(reshaped(design(disc(0.1, pin="top")), TALL)) == (72, 72, 108, 108)
    assert seen(reshaped(design(disc(0.1)), TALL)) == (72, 142, 108, 178)
    banner = replace(words("A title that is wide", 0.16), values={"fit_width": False})
    left, top, right, bottom = seen(reshaped(design(banner), TALL))
    assert left < 8 < 172 < right
    assert bottom - top == pytest.approx(np.ptp(seen(design(banner))[1::2]), abs=1)


def test_a_row_that_would_collide_shrinks_as_one():
    row = [disc(0.2, center=(x, 0.5)) for x in (0.2, 0.5, 0.8)]
    across = api.render(reshaped(design(*row), TALL), 1.0)[160, :, 3] > 127
    assert np.count_nonzero(np.diff(across)) == 6


def test_what_slides_in_from_outside_still_starts_outside():
    for start in ((0.5, 1.2), (-0.2, 0.5)):
        slide = disc(0.1, position=keyed(start, (0.5, 0.5)))
        for first, second in ((WIDE, TALL), (TALL, WIDE)):
            other = reshaped(design(slide, size=first), second)
            assert seen(other, 0.0) is None
            left, top, right, bottom = seen(other, 2.0)
            assert (left + right, top + bottom) == second


def card_of_many_kinds(logo):
    """It lies in the bottom left corner, and is small enough to need no shrinking."""
    bar = paint("#0000ff", scale=(0.4, 0.3), position=(0.25, 0.8))
    pill = Mask({"center": (0.2, 0.75), "width": 0.4, "height": 0.1, "corner": 0.05})
    masked = replace(paint("#ff00ff"), masks=(pill,))
    round_mask = Mask({"shape": "ellipse", "center": (0.55, 0.5), "width": 0.9, "height": 0.7})
    badge = replace(logo(scale=(0.15, 0.15), position=(0.12, 0.85)), masks=(round_mask,))
    wobble = Driven((0.5, 0.5), Oscillator(frequency=0.25), (0.01, 0.02))
    dot = replace(
        disc(0.03, Modifier("blur", {"radius": 0.01}), center=(0.4, 0.9)),
        values={"position": wobble},
    )
    star = layer(Generator("sdf-shape", {"shape": "star", "radius": 0.3}), scale=(0.9, 0.9))
    inner = group(
        words("Name", 0.08, anchor=(0.3, 0.85)),
        dot,
        rotation=4.0,
        anchor=(0.3, 0.85),
        position=(0.3, 0.84),
    )
    return bar, masked, badge, inner, replace(star, parent=badge.id)


@pytest.mark.parametrize("size", [TALL, SQUARE])
def test_neighbours_of_every_kind_move_as_one_and_keep_their_pixels(logo, size):
    wide = design(*card_of_many_kinds(logo))
    before, after = (premultiplied(api.render(one, 1.0)) for one in (wide, reshaped(wide, size)))
    assert before[-70:, :170, 3].mean() > 100
    changes = np.abs(after[-70:, :170] - before[-70:, :170])
    assert changes.mean() < 0.5
    assert np.percentile(changes, 99) < 10


def test_going_round_the_shapes_restores_the_project_and_the_way_there_does_not_matter(logo):
    slide = replace(
        words("Slides in from below"), values={"position": keyed((0.5, 1.3), (0.5, 0.3))}
    )
    wide = design(photo(), *card_of_many_kinds(logo), slide)
    square = reshaped(reshaped(wide, TALL), SQUARE)
    assert worst(api.render(square, 1.5), api.render(reshaped(wide, SQUARE), 1.5)) <= 1
    saved = storage.from_plain(storage.to_plain(square), Project)
    assert reshaped(saved, WIDE) == wide


def test_a_layer_that_is_given_a_new_place_keeps_that_in_the_first_shape():
    corner = disc(0.1, position=(0.9, 0.15))
    tall = reshaped(design(corner), TALL)
    moved = edits.put(tall, edits.Address(corner.id, "position"), (28 / 180, 28 / 320))
    assert seen(reshaped(moved, WIDE)) == seen(moved) == (10, 10, 46, 46)


@pytest.mark.parametrize("seed", range(20))
def test_what_is_whole_stays_whole_and_what_is_apart_stays_apart(seed):
    dice = random.Random(seed)
    first, second = dice.sample(SHAPES, 2)

    def something():
        place = {"position": (dice.uniform(0.1, 0.9), dice.uniform(0.1, 0.9))}
        made = dice.choice(
            [disc(dice.uniform(0.02, 0.12)), words("Wavy " * dice.randint(1, 3), 0.08)]
        )
        made = replace(made, values=place | {"rotation": dice.choice([0.0, 20.0])})
        return group(made) if dice.random() < 0.3 else made

    def boxes(project):
        return [box_in_frame(one) for one in evaluate(project, 1.0).layers]

    layers = [something() for _ in range(5)]
    whole = [a for a in layers if frame_box(first).holds(boxes(design(a, size=first))[0])]
    project = design(*whole, size=first)
    before, after = boxes(project), boxes(reshaped(project, second))
    for old, new in zip(before, after, strict=True):
        assert frame_box(second).holds(new, 1e-5)
        assert new.width / new.height == pytest.approx(old.width / old.height)
        assert [(old & one).is_empty for one in before] == [(new & one).is_empty for one in after]


def test_the_size_option_lays_a_saved_project_out_with_the_values_that_it_is_given(tmp_path):
    title = replace(words("Hi"), name="Title")
    api.save(design(title), tmp_path / "a.smooth")
    tall = api.load(tmp_path / "a.smooth", size="180x320", values={"Title.text": "A longer title"})
    left, _, right, _ = seen(tall)
    assert (left, right) == pytest.approx((9, 171), abs=3)
    assert api.load(tmp_path / "a.smooth", size=(854, 480)).layers == (title,)


@pytest.mark.parametrize("is_hole", [False, True])
def test_a_mask_stays_on_what_it_covers_of_a_backdrop(is_hole):
    mask = Mask({"center": (0.6, 0.4), "width": 0.1, "height": 0.1, "invert": is_hole})
    picture = photo("dandelions.jpg", *([] if is_hole else [Modifier("blur", masks=(mask,))]))
    wide = Project(size=(192, 108), layers=(replace(picture, masks=(mask,) * is_hole),))

    def covered(project):
        """In shares of the picture."""
        bounds = evaluate(project, 1.0).layers[0].content_bounds
        values = project.tree.find(mask.id)[1].values
        middle = fractions_in(bounds, point_in(frame_box(project.size), values["center"]))
        return *middle, values["width"] / bounds.width

    tall = reshaped(wide, (108, 192))
    assert covered(tall) == pytest.approx(covered(wide), abs=1e-4)
    assert reshaped(tall, wide.size) == wide
