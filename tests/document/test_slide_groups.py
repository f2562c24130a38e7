"""Grouping slides, and ungrouping them, leaves their storyline whole."""

import pytest
from msgspec.structs import replace

from studio.document import storylines
from studio.document.edits import linking, storyline
from studio.document.layer import Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from tests.document.test_linking import looks_alike
from tests.document.test_storyline import cuts, order, show, span, title
from tests.scene.layers import SIZE, disc, photo


def outline(project):
    return [(a.name, round(a.start, 6), round(a.end, 6), a.transition_in) for a in project.layers]


@pytest.mark.parametrize("chosen", [[0], [1], [2], [1, 2], [1, 3]])
def test_grouped_slides_stay_in_their_storyline_and_look_the_same(chosen):
    wipe = Transition("clock-wipe", duration=0.2)
    layers = (
        replace(photo(), duration=0.7),
        replace(photo("logo.png", fit="contain"), start=0.5, duration=0.9, transition_in=wipe),
        replace(photo("brushes.jpg"), start=1.2, duration=0.8, transition_in=replace(wipe, id="w")),
        replace(disc(), start=0.8, duration=0.3),
    )
    project = Project(size=SIZE, layers=layers)
    grouped, group = linking.group(project, [layers[index] for index in chosen])
    assert group in storylines.main_storyline(grouped)
    assert (cuts(grouped)[0], cuts(grouped)[-1]) == (0, 2)
    assert looks_alike(grouped, project, (0.6, 0.9, 1.3))
    assert not linking.lost_by_ungrouping(grouped, group)
    assert outline(linking.ungroup(grouped, group)) == outline(project)


def test_a_show_of_nothing_but_groups_ripples_and_a_longer_group_has_no_hole():
    project = show("abc", title("on b", 3, 1))
    for names in (["a"], ["b", "on b"], ["c"]):
        project, _ = linking.group(project, [a for a in project.layers if a.name in names])
    assert order(project) == "GroupGroup 2Group 3"
    longer = storyline.trim(project, project.layers[1].id, 1, 7)
    assert cuts(longer) == [0, 2.5, 7.5, 10]
    assert [span(longer, name) for name in ("b", "on b")] == [(2, 8), (4, 5)]


@pytest.mark.parametrize("names", [["a", "c"], ["b", "long"]])
def test_a_group_that_would_hide_a_transition_is_refused(names):
    project = show("abc", title("long", 3, 4))
    with pytest.raises(StudioError, match="storyline"):
        linking.group(project, [a for a in project.layers if a.name in names])


def test_ungrouping_asks_if_a_title_would_come_out_of_a_transition():
    project = show("abc", title("early", 2, 2))
    project, group = linking.group(project, project.layers[1::2])
    assert linking.lost_by_ungrouping(project, group) == ["transitions"]
