"""A repeater draws what its copies would as layers of their own."""

import math
import random

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import ndimage

from studio import api
from studio.animation.values import Key, Track
from studio.document import assignments, edits, storage
from studio.document.layer import Generator, Mask, Modifier, Repeater, Text, Transition
from studio.document.project import Project
from studio.foundation import matrices
from studio.foundation.errors import StudioError
from studio.scene import evaluate, repeating
from studio.scene.resolved import Stamped
from tests.scene.layers import disc, frame, group, keyed, layer, photo, random_transform
from tests.support import worst

SIZE = (200, 100)


def repeated(one, **values):
    return replace(one, repeater=Repeater(values))


def spots(*layers, time=1.0, **canvas):
    """The x, y and area of each blob, in frame heights from the middle, from left to right."""
    alpha = frame(*layers, time=time, size=SIZE, **canvas)[..., 3] / 255
    labels, count = ndimage.label(alpha > 0.005)
    each = range(1, count + 1)
    y, x = (np.reshape(ndimage.center_of_mass(alpha, labels, each), (-1, 2)).T + 0.5) / 100
    found = np.column_stack([x - 1, y - 0.5, ndimage.sum_labels(alpha, labels, each) / 100**2])
    return np.array(sorted(found.tolist(), key=lambda one: (round(one[0], 2), one[1])))


@pytest.mark.parametrize(
    ("values", "places"),
    [
        ({"count": 3.0, "spacing": 0.5}, [(-0.5, 0), (0, 0), (0.5, 0)]),
        ({"count": 2.0, "spacing": 0.5, "angle": 90.0}, [(0, -0.25), (0, 0.25)]),
        (
            {"layout": "grid", "columns": 2.0, "rows": 2.0, "spacing": 0.6, "row_spacing": 0.4},
            [(-0.3, -0.2), (-0.3, 0.2), (0.3, -0.2), (0.3, 0.2)],
        ),
        ({"layout": "ring", "count": 4.0}, [(-0.3, 0), (0, -0.3), (0, 0.3), (0.3, 0)]),
        ({"layout": "ring", "count": 2.0, "arc": 90.0}, [(0, -0.3), (0.3, 0)]),
    ],
)
def test_copies_lie_round_the_layers_own_place(values, places):
    found = spots(repeated(disc(0.05, center=(0.6, 0.55)), **values))
    assert worst(found[:, :2], np.add(places, (0.2, 0.05))) < 1e-3
    assert worst(found[:, 2], math.pi * 0.05**2) < 5e-5


def test_copies_step_evenly_to_the_last_ones_size_and_opacity():
    areas = spots(repeated(disc(0.1), count=3.0, spacing=0.5, last_scale=2.0, last_opacity=0.5))
    assert areas[:, 2] / areas[0, 2] == pytest.approx([1, 1.5**2 * 0.75, 4 * 0.5], rel=0.01)


def star(**values):
    return Generator("sdf-shape", {"shape": "star", "radius": 0.15, "corner": 0.0, **values})


@pytest.mark.parametrize(
    "one",
    [
        layer(star(radius=keyed(0.05, 0.2), fill=keyed("#ff0000", "#00ff0080"))),
        layer(star(), rotation=keyed(0.0, 90.0), opacity=keyed(0.2, 1.0)),
        layer(Text({"text": "Hi", "size": keyed(0.1, 0.3)})),
        replace(layer(star(), scale=keyed((0.5, 1.0), (1.0, 0.5))), masks=(Mask({"width": 0.2}),)),
        group(layer(star(), rotation=keyed(0.0, 90.0)), disc(0.05, fill="#ff0000")),
    ],
    ids=["values", "transform", "text", "masked", "group"],
)
def test_a_staggered_row_is_the_layer_moved_along_and_started_later(one):
    apart = []
    for index in range(3):
        (copy,) = edits.renewed([one])
        values = {**copy.values, "position": (0.5 + (index - 1) * 0.1, 0.5)}
        apart.append(replace(copy, start=0.3 * index, values=values))
    together = repeated(one, count=3.0, spacing=0.2, stagger=0.3)
    assert worst(frame(photo(), together, size=SIZE), frame(photo(), *apart, size=SIZE)) <= 2


def test_copies_in_a_ring_face_out_unless_they_are_kept_upright():
    bar = layer(Generator("sdf-shape", {"width": 0.04, "height": 0.2, "corner": 0.0}))
    for upright, size in ((False, (4, 20)), (True, (20, 4))):
        right = frame(repeated(bar, layout="ring", count=4.0, upright=upright), size=SIZE)[:, 115:]
        assert tuple((right[..., 3] > 127).any(axis=axis).sum() for axis in (1, 0)) == size


def test_a_copy_waits_for_its_turn_or_in_a_loop_comes_round():
    row = repeated(disc(0.1, opacity=keyed(0.2, 1.0)), count=3.0, spacing=0.5, stagger=0.5)
    for loop, opacities in ((False, [0.3, 0.2, 0.2]), (True, [0.3, 0.9, 0.7])):
        found = spots(row, time=0.25, loop=loop)[:, 2] / (math.pi * 0.1**2)
        assert found == pytest.approx(opacities, abs=0.01)


def test_a_staggered_loop_has_no_seam():
    hop = Track((Key(0.0, (0.5, 0.7)), Key(1.0, (0.5, 0.3)), Key(2.0, (0.5, 0.7))))
    row = repeated(group(disc(0.1, position=hop)), count=4.0, spacing=0.3, stagger=0.35)
    first, last = (frame(row, time=time, loop=True) for time in (0, 2 - 1e-5))
    assert worst(first, last) <= 1
    assert np.ptp(spots(row, time=0, loop=True)[:, 1]) > 0.3


@pytest.mark.parametrize("seed", range(6))
def test_one_draw_of_all_copies_gives_the_pixels_of_one_draw_each(seed, monkeypatch):
    dice = random.Random(seed)
    moving = {
        "center": keyed((0.45, 0.5), (0.55, 0.45)),
        "rotation": keyed(0.0, 200.0),
        "border_width": keyed(0.0, 0.03),
        "inner_radius": keyed(0.3, 0.7),
        "fill": keyed("#ff000080", "#00ff00"),
    }
    shape = star(radius=0.08, shadow=0.5, **dict(dice.sample(sorted(moving.items()), 2)))
    values = {"layout": dice.choice(["row", "grid", "ring"]), "stagger": 0.2, "order": "random"}
    one = repeated(layer(shape, **random_transform(dice)), last_turn=40.0, **values)
    project = Project(size=SIZE, fps=2.0, layers=(photo(), group(one, rotation=20.0)))
    assert isinstance(evaluate(project, 1).layers[1].content, Stamped)
    at_once = list(api.frames(project))
    monkeypatch.setattr(repeating, "_stamped", lambda *_: None)
    assert worst(at_once, list(api.frames(project))) <= 3


def test_copies_that_lie_apart_give_the_same_pixels_in_one_pass(monkeypatch):
    turning = layer(star(radius=0.08, fill="#ff800080"), rotation=keyed(0.0, 90.0))
    row = repeated(turning, count=4.0, spacing=0.4)
    project, found = Project(size=SIZE, fps=2.0, layers=(photo(), row)), []
    lie_apart = matrices.lie_apart
    monkeypatch.setattr(matrices, "lie_apart", lambda a: found.append(lie_apart(a)) or found[-1])
    at_once = list(api.frames(project))
    assert set(found) == {True}
    monkeypatch.setattr(matrices, "lie_apart", lambda _: False)
    assert worst(at_once, list(api.frames(project))) <= 1


def test_modifiers_act_on_each_copy_and_a_transition_on_all():
    row = repeated(disc(0.1, Modifier("blur", {"radius": 0.02})), count=3.0, spacing=0.6)
    row = replace(row, transition_in=Transition("crossfade", duration=2.0, easing="linear"))
    assert spots(row)[:, 2] == pytest.approx([math.pi * 0.1**2 / 2] * 3, rel=0.02)


def test_letters_brings_in_copies_one_by_one():
    entrance = Transition("letters", {"stagger": 1.0, "slide": 1.0}, duration=2.0, easing="linear")
    found = spots(replace(repeated(disc(0.1), count=3.0, spacing=0.5), transition_in=entrance))
    assert worst(found, [(-0.5, 0, math.pi / 100), (0, 0.1, math.pi / 200)]) < 1e-3


def test_copies_melt_into_each_other_as_layers_do():
    dot = api.effect("sdf-shape", shape="circle", radius=api.keys({0: 0.05, 2: 0.15}))
    row = api.layer(dot, repeater=api.repeater(count=3, spacing=0.24, stagger=0.2))
    dots = [api.layer(dot, position=(0.38 + 0.12 * i, 0.5), start=0.2 * i) for i in range(3)]
    together, apart = (
        api.render(api.project([api.layer(some, melt=0.15)], size=SIZE, duration=2), 1.2)[..., 3]
        for some in ([row], dots)
    )
    assert worst(together, apart) <= 1
    assert ndimage.label(together > 127)[1] == 1


def test_it_is_made_by_its_first_value_and_is_saved_and_retimed(tmp_path):
    project = Project(size=SIZE, layers=(disc(0.05),))
    project = assignments.with_values(project, {"A.repeater.layout": "ring", "A.stagger": "0.1s"})
    project = assignments.with_values(project, {"A.radius": 0.02, "repeater.radius": 0.4})
    storage.save(edits.retime(project, 4.0), tmp_path / "a.smooth")
    (saved,) = storage.load(tmp_path / "a.smooth").layers
    assert saved.repeater.values == {"layout": "ring", "stagger": 0.2, "radius": 0.4}
    assert saved.content.values["radius"] == 0.02


def test_too_many_copies_and_code_are_refused_by_name():
    nested = repeated(group(repeated(disc(0.01), count=100.0)), count=51.0)
    with pytest.raises(StudioError, match=r"Layer 'A'.*5,100 layers.*5,000"):
        frame(nested)
    with pytest.raises(StudioError, match=r"Layer 'A'.*repeater"):
        api.code(Project(layers=(repeated(disc()),)), "web", "a.html")
