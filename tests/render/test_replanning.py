"""The frames of a drag, planned in part, against the same frames planned whole."""

import random

import pytest
from msgspec.structs import replace

from studio.document import edits
from studio.document.layer import Adjustment, Matte, Modifier, Transition
from studio.document.project import Project
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame
from studio.render.plan.replanning import Replanner
from studio.scene import Evaluator
from tests.scene.layers import SIZE, disc, group, layer, paint
from tests.support import premultiplied, worst


def pile(dice):
    def dot():
        center, fill = (dice.random(), dice.random()), f"#{dice.getrandbits(24):06x}c0"
        return disc(0.25, center=center, fill=fill)

    layers = [dot() for _ in range(16)]
    changes = [
        {"parent": layers[5].id},
        {"matte": Matte(layer=layers[5].id)},
        {"values": {"blend": "multiply"}},
        {"transition_in": Transition("crossfade", duration=2.0)},
        {"transition_in": Transition("crossfade", duration=0.5), "replaces_below": True},
    ]
    for index, change in zip(dice.sample([3, 4, 6, 7, 8], 3), dice.sample(changes, 3), strict=True):
        layers[index] = replace(layers[index], **change)
    layers.insert(dice.randrange(9), layer(Adjustment(), Modifier("blur", {"radius": 0.02})))
    start = dice.randrange(7)
    layers[start : start + 3] = [group(*layers[start : start + 3])]
    return Project(size=SIZE, layers=(paint("#203040", opacity=0.8), *layers))


@pytest.mark.parametrize("seed", range(6))
def test_a_step_of_a_drag_looks_as_the_whole_frame_does(seed):
    dice = random.Random(seed)
    project, planner = pile(dice), Replanner()
    planner.plan(project, 1.0, SIZE, [], False)
    with headless_renderer() as renderer:
        for moved in dice.sample(project.tree.layers[1:12], 3):
            name, value = dice.choice([("position", (0.3, 0.6))] * 3 + [("opacity", 0.5)])
            step = edits.put(project, edits.Address(moved.id, name), value)
            plans = planner.plan(step, 1.0, SIZE, [], True), plan_frame(step, 1.0, SIZE)
            assert worst(*(premultiplied(renderer.pixels(plan, SIZE)) for plan in plans)) <= 2


def test_a_step_resolves_only_the_layer_that_moves(monkeypatch):
    layers = [disc(0.1, center=(x / 30, 0.5)) for x in range(30)]
    project, planner, resolved = Project(size=SIZE, layers=(group(*layers),)), Replanner(), []
    planner.plan(project, 1.0, SIZE, [], False)
    resolve = Evaluator.resolve
    monkeypatch.setattr(
        Evaluator, "resolve", lambda self, a: resolved.append(a.id) or resolve(self, a)
    )
    for x in (0.4, 0.3):
        planner.plan(
            edits.put(project, edits.Address(layers[9].id, "position"), (x, 0.5)),
            1.0,
            SIZE,
            [],
            True,
        )
    assert resolved == [layers[9].id] * 2
