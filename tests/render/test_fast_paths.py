import math
import random

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from studio import api, library
from studio.animation.values import Key, Track
from studio.document.edits.applying import picture_layer
from studio.document.layer import Generator, Layer, Modifier, Transition
from studio.document.project import Project
from studio.foundation.geometry import Box
from studio.render.gl import painter, stages, tiles
from studio.render.gl.context import Driver
from studio.render.gl.headless import headless_renderer
from studio.render.gl.renderer import Renderer
from studio.render.plan import effects, images, placing, planner
from studio.render.plan.nodes import passes_of
from studio.render.plan.passes import make_pass
from studio.render.plan.planner import plan_frame
from studio.scene import evaluate
from studio.scene.resolved import only_fades, only_mixes
from tests.effects.test_every_effect import random_values
from tests.scene.layers import (
    disc,
    keyed,
    layer,
    paint,
    photo,
    random_content,
    random_layer,
    random_transform,
)
from tests.support import BRUSHES, MOUNTAINS, SMALL, THOROUGH, decoded, encoded, read, worst

WIPES = [effect for effect in library.all_effects() if effect.kind == "wipe"]
MIXERS = [
    library.bundled(name) for name in ("crossfade", "circular-reveal", "noise-wipe", "page-curl")
]
MATTES = [effect for effect in library.all_effects() if effect.kind == "wipe" or effect.matte]
SHAPES = [effect.id for effect in library.all_effects() if effect.kind == "shape"]


@pytest.mark.parametrize("effect", WIPES, ids=lambda effect: effect.id)
def test_shading_only_changed_tiles_gives_the_pixels_of_shading_all(effect, monkeypatch):
    dice, partial, changed = random.Random(effect.id), [], tiles.changed_states
    monkeypatch.setattr(tiles, "changed_states", lambda *a: partial.append(1) or changed(*a))
    still = {"speed": 0} if "speed" in effect.params else {}
    for values in ({}, {"softness": 0}, random_values(effect, dice)):
        project = api.load(effect.id, size=(333, 190), easing="linear", values=values | still)
        times = [0.001, 0.01, 0.5, 0.52, 1.7, 1.999, 0.3, *(dice.uniform(0, 2) for _ in range(4))]
        plans = [plan_frame(project, time, project.size) for time in times]
        with headless_renderer() as renderer:
            quick = [renderer.pixels(plan, project.size) for plan in plans]
            for plan, pixels in zip(plans, quick, strict=True):
                renderer.forget_frame()
                assert worst(renderer.pixels(plan, project.size), pixels) <= 1, values
    assert len(partial) >= 30


def wandering(effect_id, dice):
    """A small layer on the move, with random values."""
    path = Track((Key(0.0, (dice.random(), dice.random())), Key(2.0, (0.7, 0.3))))
    if effect_id == "picture":
        values = {
            "position": path,
            "scale": (dice.uniform(0.1, 0.5), dice.uniform(0.1, 0.5)),
            "rotation": dice.uniform(0, 90),
        }
        return replace(picture_layer(BRUSHES, 2.0), values=values)
    effect = library.bundled(effect_id)
    values = {n: effect.params[n].check(v) for n, v in random_values(effect, dice).items()}
    lengths = (n for n in values if effect.params[n].unit == "height" and values[n] > 0.01)
    values |= {name: max(values[name] / 5, 0.01) for name in lengths}
    values |= {"center": path, "background": "#00000000", "view": "shape"}
    return Layer(name="", duration=2.0, content=Generator(effect_id, values))


@pytest.mark.parametrize("effect_id", [*sorted({*SHAPES} - {"outline"}), "picture"])
def test_redrawing_only_where_layers_moved_gives_the_pixels_of_redrawing_all(
    effect_id, monkeypatch
):
    dice, changes, changed = random.Random(effect_id), [], tiles.changed_draws
    monkeypatch.setattr(
        tiles, "changed_draws", lambda *a: changes.append(changed(*a)) or changes[-1]
    )
    still = picture_layer(MOUNTAINS, 2.0)
    blended = wandering(effect_id, dice)
    blended = replace(blended, values={**blended.values, "blend": "screen", "opacity": 0.8})
    for below in ([], [still], [still, wandering(effect_id, dice), blended]):
        project = Project(size=(533, 300), layers=(*below, wandering(effect_id, dice)))
        plans = [plan_frame(project, time / 3, project.size) for time in range(7)]
        with headless_renderer() as renderer:
            quick = [renderer.pixels(plan, project.size) for plan in plans]
            for plan, pixels in zip(plans, quick, strict=True):
                renderer.forget_frame()
                assert worst(renderer.pixels(plan, project.size), pixels) <= 1
    assert sum(found is not None for found in changes) >= 12


@pytest.mark.parametrize("effect_id", SHAPES)
def test_skipping_the_tiles_that_a_shape_leaves_clear_changes_no_pixel(effect_id, monkeypatch):
    dice, asked, clearance_pass = random.Random(effect_id), [], tiles.clearance_pass
    monkeypatch.setattr(
        tiles, "clearance_pass", lambda *a: asked.append(clearance_pass(*a)) or asked[-1]
    )
    monkeypatch.setattr(tiles, "_WORTH_ASKING", 0)
    for count in (1, 1, 2, 3) if THOROUGH else (1, 2):
        shapes = [
            replace(wandering(effect_id, dice), values=random_transform(dice)) for _ in range(count)
        ]
        project = Project(size=(533, 300), fps=2.0, layers=(picture_layer(MOUNTAINS, 2.0), *shapes))
        frames = []
        for skipping in (True, False):
            monkeypatch.setattr(Driver, "is_software", skipping)
            frames.append(list(api.frames(project)))
        assert worst(*frames) <= 1
    assert sum(map(bool, asked)) >= 10


@pytest.mark.parametrize("seed", range(3))
def test_a_crowd_of_moving_shapes_in_one_draw_looks_as_if_each_were_drawn(seed, monkeypatch):
    dice = random.Random(seed)

    def star():
        own = {"radius": dice.uniform(0.03, 0.2), "fill": f"#{dice.getrandbits(32):08x}"}
        shared = {"shape": "star", "background": "#00000000", "glow": 0.5 * seed}
        placing = random_transform(dice) | {"rotation": keyed(0.0, 90.0), "opacity": dice.random()}
        return layer(Generator("sdf-shape", own | shared), **placing)

    layers = photo(), *(star() for _ in range(12)), disc(), *(star() for _ in range(9)), star()
    project = Project(size=(333, 190), layers=layers)
    copies = [one.copies for one in passes_of(plan_frame(project, 0.7, project.size)) if one.copies]
    assert len(copies) == 2
    together = [api.render(project, time) for time in (0.7, 0.8)]
    monkeypatch.setattr(planner, "in_crowds", lambda layers: layers)
    assert worst(together, [api.render(project, time) for time in (0.7, 0.8)]) <= 1


def test_a_moving_layer_that_composites_as_it_draws_looks_as_a_still_one_does():
    def over_photo(radius):
        disc = Generator("antialiased-circle", {"radius": radius, "glow": 1.0, "fill": "#ff000080"})
        top = Layer(name="disc", duration=2.0, content=disc, values={"opacity": 0.7})
        return api.render(Project(size=SMALL, layers=(picture_layer(MOUNTAINS, 2.0), top)))

    assert worst(over_photo(Track((Key(0.0, 0.3), Key(1.0, 0.3)))), over_photo(0.3)) <= 1


def test_what_a_wipe_has_not_reached_is_the_photo_to_the_level():
    frame = api.render(api.load("circular-reveal", from_=MOUNTAINS, to=BRUSHES), 0.4)
    assert (frame[:, :400] == read(MOUNTAINS)[:, :400]).all()


@pytest.mark.parametrize("seed", range(3))
def test_numbers_carried_on_the_vertices_draw_what_uniforms_do(seed, monkeypatch):
    dice = random.Random(seed)
    project = Project(size=SMALL, layers=tuple(random_layer(dice) for _ in range(4)))
    plan, frames = plan_frame(project, 1.0, SMALL), []
    for room in (0, 7, 96):  # none, some and all of them
        monkeypatch.setattr(stages, "_MOST_FLOATS", room)
        with headless_renderer() as shared:
            frames.append(Renderer(shared._gl).pixels(plan, SMALL))
    assert frames[0].std() > 10
    assert worst(frames[0], frames[1]) <= 1
    assert worst(frames[0], frames[2]) <= 1


def zooming(name, dice):
    ends = [(side, side) for side in (1.0, dice.uniform(1.05, 1.25))]
    return photo(name, scale=keyed(*dice.sample(ends, 2)))


@pytest.mark.parametrize("effect", MIXERS, ids=lambda effect: effect.id)
def test_fusing_passes_gives_the_pixels_of_drawing_each_alone(effect, monkeypatch):
    dice = random.Random(effect.id)
    second = replace(
        zooming("brushes.jpg", dice), transition_in=Transition(effect.id, duration=2.0)
    )
    small = [
        disc(0.1, position=keyed((dice.random(), 0.2), (0.5, 0.7)))
        for _ in range(dice.randint(1, 2))
    ]
    project = Project(size=SMALL, fps=2.0, layers=(zooming("mountains.jpg", dice), second, *small))
    plan, fused = plan_frame(project, 1.0, SMALL), list(api.frames(project))
    assert plan.fused
    assert bool(plan.base.variant.placed) == only_mixes(evaluate(project, 1.0).layers[1].entering)
    monkeypatch.setattr(planner, "laid_over", lambda *a: images.laid_over(*a[:3]))
    monkeypatch.setattr(effects, "make_pass", lambda *a, fused=(), **k: make_pass(*a, **k))
    assert worst(fused, list(api.frames(project))) <= 1


@pytest.mark.parametrize("time", [0.1, 1.0, 1.9])
def test_a_zooming_photo_is_read_once_a_pixel_and_is_as_sharp_as_bicubic(time):
    size, zoom = (640, 360), 1 + 0.1 * time
    project = Project(size=size, layers=(photo(scale=keyed((1.0, 1.0), (1.2, 1.2))),))
    assert plan_frame(project, time, size).placing
    light = decoded(read(MOUNTAINS)[..., 1]).astype(np.float32)
    box = Box.around((960, 540), 960 / zoom, 540 / zoom)
    exact = encoded(np.asarray(Image.fromarray(light).resize(size, Image.BICUBIC, box)))
    assert np.sqrt(np.mean((api.render(project, time)[..., 1] - exact) ** 2)) < 1.5


@pytest.mark.parametrize("effect", MATTES, ids=lambda effect: effect.id)
def test_a_small_layer_that_fades_alone_looks_as_if_the_frame_were_mixed(effect, monkeypatch):
    dice = random.Random(effect.id)
    small = replace(
        random_layer(dice, placed=False),
        values={"scale": (0.3, 0.4), "rotation": dice.uniform(0, 30), "opacity": 0.8},
        **{dice.choice(["transition_in", "transition_out"]): Transition(effect.id, duration=2.0)},
    )
    project = Project(size=SMALL, fps=3.0, layers=(photo(), small))
    alone = list(api.frames(project))
    if only_fades(evaluate(project, 1.0).layers[1]):
        assert plan_frame(project, 1.0, SMALL).draws[0].node.variant.effect is effect
    monkeypatch.setattr(planner, "only_fades", lambda _: False)
    assert worst(alone, list(api.frames(project))) <= 1


def test_a_colour_that_a_transition_reads_is_one_pixel_and_mixes_as_light():
    fade = Transition("crossfade", duration=2.0, easing="linear")
    project = Project(
        size=SMALL, layers=(paint("#ff0000"), replace(paint("#0000ff"), transition_in=fade))
    )
    assert [node.size for node in plan_frame(project, 0.5, SMALL).sources] == [(1, 1)] * 2
    assert worst(api.render(project, 0.5), encoded(np.array([0.75, 0, 0.25, 1]))) <= 1


@pytest.mark.parametrize("effect_id", ["crossfade", "circular-reveal", "noise-wipe"])
def test_stills_that_are_read_in_blocks_give_the_same_pixels(effect_id, monkeypatch):
    dice, frames = random.Random(effect_id), []
    project = api.load(effect_id, size=(dice.randrange(99, 200), dice.randrange(50, 99)), fps=2)
    plans = [plan_frame(project, time, project.size) for time in (0.5, 0.7, 1.5)]
    for least in (0, math.inf):
        monkeypatch.setattr(painter, "_WORTH_BLOCKS", least)
        monkeypatch.setattr(Driver, "is_software", True)
        with headless_renderer() as shared:
            renderer = Renderer(shared._gl)
            frames.append([renderer.pixels(plan, project.size) for plan in plans])
        assert [bool(one.blocks) for one in renderer._graphs.kept.values()] == [least == 0] * 2
    assert worst(*frames) == 0


def test_the_padding_of_a_zooming_photo_never_shows(monkeypatch):
    moving = photo(scale=keyed((0.7, 0.7), (1.2, 1.2)), rotation=keyed(10.0, 0.0))
    project, frames = Project(size=(170, 90), fps=3.0, layers=(moving,)), []
    for page in (1, 64):
        monkeypatch.setattr(placing, "_PAGE", page)
        frames.append(list(api.frames(project)))
    assert worst(*frames) <= 1


@pytest.mark.parametrize("seed", range(3))
def test_layers_that_lie_apart_look_as_if_they_were_blended_in_turn(seed, monkeypatch):
    dice, layers = random.Random(seed), [photo()]
    for x in (0.17, 0.5, 0.83):
        place = {"position": keyed((x, 0.3), (x, 0.6)), "scale": (0.12, 0.12), "opacity": 0.8}
        blend = dice.choice(["normal", "screen", "multiply"])
        layers.append(layer(random_content(dice), blend=blend, **place))
    project = Project(size=(320, 180), fps=2.0, layers=tuple(layers))
    assert painter._lie_apart(plan_frame(project, 1.0, project.size).draws)
    apart = list(api.frames(project))
    monkeypatch.setattr(painter, "_FEW", 0)
    assert worst(apart, list(api.frames(project))) <= 1


def test_a_still_layer_over_a_moving_one_is_drawn_only_in_the_first_frame():
    logo = photo(
        "logo.png",
        Modifier("layer-style", {"glow": 0.5, "shadow": 0.8}),
        fit="contain",
        scale=(0.3, 0.3),
    )
    project = Project(size=SMALL, layers=(zooming("brushes.jpg", random.Random(0)), logo))
    with headless_renderer() as shared:
        renderer, counts = Renderer(shared._gl), []
        for time in (0.5, 1.0):
            renderer.pixels(plan_frame(project, time, SMALL), SMALL)
            counts.append(renderer.passes_drawn)
    assert counts[0] > 5
    assert counts[1] == counts[0] + 1
