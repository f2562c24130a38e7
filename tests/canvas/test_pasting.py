"""Pasted layers show as they did where they were copied."""

import numpy as np
import pytest
from msgspec.structs import replace

from studio.canvas import pasting
from studio.canvas.reshaping import reshaped
from studio.document import storage
from studio.document.edits import linking
from studio.document.layer import Text
from studio.document.project import Project
from tests.document.test_linking import looks_alike
from tests.scene.layers import SIZE, disc, frame, group, keyed, layer, paint

EMPTY = Project(size=SIZE)
TURNED = {"position": (0.6, 0.4), "scale": (0.7, 0.7), "rotation": 30.0}


def pasted(source, layers, target, below=None, time=1.0):
    plain = storage.to_plain(pasting.copied(source, layers, 1.0))
    copy = storage.from_plain(plain, pasting.CopiedLayers)
    return pasting.pasted(target, copy, below, time, at_playhead=False)


def test_a_layer_keeps_its_place_without_its_group_or_its_parent_and_in_another_group():
    dot, null = disc(center=(0.3, 0.3)), group(**TURNED)
    follower, unseen = replace(dot, parent=null.id), replace(disc(), visible=False)
    elsewhere = Project(size=SIZE, layers=(group(unseen, rotation=-50.0),))
    for layers, chosen in (
        ((group(dot, **TURNED),), dot),
        ((null, follower), follower),
        ((null, holder := group(follower)), holder),
    ):
        source = Project(size=SIZE, layers=layers)
        assert looks_alike(pasted(source, [chosen], EMPTY), source)
        assert looks_alike(pasted(source, [chosen], elsewhere, unseen), source)


def test_a_layer_pasted_in_its_own_moving_group_keeps_its_values():
    dot = disc(position=(0.3, 0.3))
    project = Project(size=SIZE, layers=(group(dot, rotation=keyed(0.0, 90.0)),))
    copy = pasted(project, [dot], project, dot, time=0.2).layers[0].children[1]
    assert (copy.values, copy.offset) == (dot.values, None)


def test_a_matte_goes_along_to_another_project_once():
    source, red = disc(), paint("#ff0000")
    project = linking.set_matte(Project(size=SIZE, layers=(source, red)), red.id, source.id)
    once = pasted(project, project.layers[1:], EMPTY)
    assert looks_alike(once, project)
    assert len(pasted(project, project.layers[1:], once).layers) == 3


def test_a_matte_shows_while_its_layer_is_cut_out_and_hides_when_that_is_back():
    source, red = disc(), paint("#ff0000")
    project = linking.set_matte(Project(size=SIZE, layers=(source, red)), red.id, source.id)
    without = linking.remove_layers(project, [red], 1.0)
    assert without.layers == (source,)
    assert pasted(project, project.layers[1:], without) == project


def test_a_title_is_laid_out_for_a_project_of_another_shape():
    words = layer(Text({"text": "A wide title", "size": 0.2}))
    wide, tall = Project(size=SIZE, layers=(words,)), SIZE[::-1]
    results = pasted(wide, [words], Project(size=tall)), reshaped(wide, tall)
    assert np.array_equal(*(frame(*one.layers, size=tall) for one in results))


@pytest.mark.parametrize(("playhead", "start"), [(0.5, 0.5), (2.0, 0.0)])
def test_layers_from_beyond_a_projects_end_are_pasted_where_they_show(playhead, start):
    late = replace(disc(), start=10.0)
    source = Project(size=SIZE, duration=12.0, layers=(late,))
    assert pasted(source, [late], EMPTY, time=playhead).layers[0].start == start
