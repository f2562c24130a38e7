import json
import random
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio.animation.values import File, Loudness
from studio.document import edits, storage
from studio.document.edits import carrying, clips, drivers, linking, splitting, timing
from studio.document.layer import Generator, Group, Matte, Modifier, Sound, Transition
from studio.document.project import Project
from studio.document.transform import Transforms
from studio.foundation import limits
from studio.foundation.errors import StudioError
from tests.scene.layers import SIZE, disc, frame, group, keyed, layer, paint, random_transform

TIMES = (0.3, 0.9, 1.6)


def wandering(dice):
    values = random_transform(dice) | {"position": keyed((0.2, dice.random()), (0.8, 0.5))}
    values["scale"] = dice.uniform(0.5, 1.5), dice.uniform(0.5, 1.5)
    made = disc(keyed(0.1, 0.2), fill=f"#{dice.randrange(1 << 24):06x}", **values)
    return replace(made, start=dice.uniform(-0.5, 0.5), duration=dice.uniform(1, 2))


def looks_alike(first, second, times=TIMES):
    pairs = [[frame(*p.layers, time=time) for p in (first, second)] for time in times]
    return np.any(pairs) and all(np.abs(a - b).max() <= 2 for a, b in pairs)


@pytest.mark.parametrize("seed", range(10))
def test_grouping_and_ungrouping_change_no_frame(seed):
    dice = random.Random(seed)
    project = Project(size=SIZE, layers=tuple(wandering(dice) for _ in range(3)))
    grouped, new = linking.group(project, project.layers[1:])
    assert len(grouped.layers) == 2
    assert looks_alike(grouped, project)
    values = random_transform(dice)
    values["scale"] = (0.8, 0.8) if seed % 2 else (0.6, 1.1)
    if seed % 3 == 0:
        values["rotation"] = keyed(0.0, 90.0)
    changed = clips.set_speed(edits.update(grouped, new.id, values=values), new.id, 1.3)
    changed = timing.trim(changed, new.id, 0.5, 1.2)
    ungrouped = linking.ungroup(changed, changed.tree.layer(new.id))
    assert not any(layer.children for layer in ungrouped.layers)
    assert looks_alike(ungrouped, changed)


@pytest.mark.parametrize("seed", range(6))
def test_a_layer_stays_put_as_it_gains_or_loses_a_parent_a_group_or_an_anchor(seed):
    dice = random.Random(seed)
    child = replace(wandering(dice), start=0.0, duration=2.0)
    placing = random_transform(dice) | {
        "scale": (0.7, 0.7),
        "position": keyed((0.0, 0.5), (1.0, 0.5)),
    }
    holder = replace(group(**placing), start=0.25)
    project = Project(size=SIZE, layers=(child, holder))
    parented = linking.set_parent(project, child.id, holder.id, 0.9)
    for changed in (
        parented,
        linking.set_parent(parented, child.id, None, 0.9),
        linking.remove_layers(parented, [holder], 0.9),
        linking.move_into(project, [child], holder, None, 0.9),
        carrying.set_anchor(project, child.id, (0.1, 0.9), 0.9),
    ):
        assert looks_alike(changed, project, [0.9])
    assert not looks_alike(parented, project, [1.6])


def test_a_copy_of_linked_layers_links_to_the_copies():
    source, parent = disc(), disc()
    cut = replace(paint("#ff0000"), matte=Matte(layer=source.id), parent=parent.id)
    project = Project(layers=(group(source, cut), parent))
    copy = linking.duplicate(project, project.layers[:1]).layers[1]
    assert copy.children[1].matte.layer == copy.children[0].id != source.id
    assert copy.children[1].parent == parent.id


def test_links_are_saved_and_go_with_their_layer():
    source = disc()
    blur = Modifier("blur", matte=Matte({"mode": "luma"}, layer=source.id))
    project = Project(layers=(group(source), replace(disc(0.2, blur), parent=source.id)))
    opened = storage.loads(storage.dumps(project))
    assert (
        opened.layers[1].parent
        == opened.layers[1].mattes[0].layer
        == opened.layers[0].children[0].id
    )
    (left,) = edits.remove(opened, opened.layers[0].id).layers
    assert (left.parent, left.mattes) == (None, [])


def test_a_cycle_is_refused_with_the_names_of_its_layers():
    first, second = replace(disc(), name="First"), replace(disc(), name="Second")
    holder = replace(group(second), name="Holder")
    project = linking.set_parent(Project(layers=(first, holder)), first.id, second.id, 0)
    for cycle in (
        lambda: linking.set_parent(project, second.id, first.id, 0),
        lambda: linking.set_parent(project, holder.id, first.id, 0),
        lambda: linking.set_matte(project, second.id, holder.id),
        lambda: linking.set_matte(
            linking.set_matte(project, first.id, second.id), second.id, first.id
        ),
        lambda: storage.loads(storage.dumps(edits.update(project, second.id, parent=first.id))),
    ):
        with pytest.raises(StudioError, match="Second"):
            cycle()


def nested(depth):
    inner = disc()
    for _ in range(depth):
        inner = replace(group(inner, rotation=1.0, opacity=0.999), modifiers=())
    return inner


def test_groups_nest_up_to_the_limit_and_no_further():
    deepest = storage.loads(storage.dumps(Project(size=SIZE, layers=(nested(limits.NESTING - 1),))))
    assert frame(*deepest.layers)[54, 96, 3] > 240
    with pytest.raises(StudioError, match=str(limits.NESTING)):
        linking.group(*[Project(layers=(top := nested(limits.NESTING + 1),)), [top]])
    one = '{"name": "G", "duration": 1, "content": {"type": "group", "layers": ['
    for depth in (limits.NESTING + 2, 250, 100_000):
        with pytest.raises(StudioError, match="nest"):
            storage.loads(f'{{"format": 2, "layers": [{one * depth}{"]}}" * depth}]}}'.encode())


def test_a_link_to_a_layer_that_is_not_there_is_named():
    document = json.loads(storage.dumps(Project(layers=(disc(),))))
    document["layers"][0]["parent"] = "Nobody"
    with pytest.raises(StudioError, match="Nobody"):
        storage.loads(json.dumps(document).encode())


@pytest.mark.parametrize("seed", range(8))
def test_linked_layers_stay_put_however_they_are_moved_between_stretched_groups(seed):
    dice = random.Random(seed)
    discs = [disc(0.15, fill=fill, **random_transform(dice)) for fill in ("#f00", "#0f0", "#00f")]
    holders = [group(**random_transform(dice)), group(scale=(0.02, 0.02))]
    first = project = Project(size=SIZE, layers=(*holders, *discs))
    for _ in range(8):
        tree = project.tree
        some = dice.sample([tree.layer(a.id) for a in discs], dice.randint(1, 2))
        holder = dice.choice([None, *(tree.layer(a.id) for a in holders if a.id in tree)])
        with suppress(StudioError):  # a cycle
            project = dice.choice(
                [
                    partial(linking.move_into, project, some, holder, None, 1.0),
                    partial(linking.move_into, project, some, holder, None, 1.0),
                    partial(linking.set_parent, project, some[0].id, some[-1].id, 1.0),
                    partial(linking.ungroup, project, holder) if holder else project.__copy__,
                ]
            )()
        for one in discs:
            was, now = (Transforms(p, 1.0).world(p.tree.layer(one.id)) for p in (first, project))
            assert now == pytest.approx(was, abs=2e-3)
    assert (
        storage.loads(storage.dumps(project)).tree.layers[0].offset == project.tree.layers[0].offset
    )


def test_ungrouping_names_what_would_change():
    wiped = replace(disc(), transition_in=Transition("clock-wipe"))
    pulsing = layer(Generator("glowing-edge"))
    for holder, word in (
        (group(wiped, scale=(0.5, 0.5)), "transitions"),
        (group(replace(wiped, start=-0.5)), "cut a transition"),
        (replace(group(), content=Group(layers=(pulsing,), speed=2.0)), "speed"),
    ):
        assert word in " ".join(linking.lost_by_ungrouping(Project(layers=(holder,)), holder))
    assert not linking.lost_by_ungrouping(Project(layers=(plain := group(wiped),)), plain)


def test_a_layer_shows_again_when_it_stops_being_a_matte():
    source, cut = disc(), paint("#ffffff")
    project = Project(layers=(source, cut))
    assert linking.set_matte(linking.set_matte(project, cut.id, source.id), cut.id, None) == project


def test_a_group_grows_to_show_a_layer_that_is_moved_into_it():
    late, holder = replace(disc(), start=1.5, duration=0.5), replace(group(), duration=1.0)
    project = Project(size=SIZE, layers=(late, holder))
    assert looks_alike(linking.move_into(project, [late], holder, None, 0), project, [1.6])


def test_the_layers_of_a_locked_group_stay_locked_without_it():
    holder = replace(group(disc()), locked=True)
    assert linking.ungroup(Project(layers=(holder,)), holder).layers[0].locked


def test_a_driver_still_follows_a_sound_whose_first_piece_is_deleted():
    voice, dot = layer(Sound({"file": File(Path("voice.wav"))})), disc()
    project = Project(layers=(voice, dot))
    project = drivers.drive(project, edits.Address(dot.id, "opacity"), Loudness(voice.id))
    rest, dot = linking.remove_layers(splitting.split(project, [voice], 1.0), [voice], 0).layers
    assert dot.values["opacity"].source.layer == rest.id
