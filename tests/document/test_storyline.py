"""Slides that lie end to end, and the edits that keep them so."""

import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from studio import api
from studio.document import edits, storage, storylines
from studio.document.edits import applying, clips, linking, markers, splitting, storyline
from studio.document.layer import Layer, Sound, Text, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.paths import EXAMPLES


def show(names="abc", *others):
    """Cuts at 2.5 and 5.5 s, in transitions of a second."""
    files = [(Path(f"{name}.jpg"), 0.0) for name in names]
    slides = applying.slides(files, [Transition("crossfade")], 0.0)
    return Project(duration=slides[-1].end, layers=(*slides, *others))


def title(name, start, duration):
    return Layer(name=name, start=start, duration=duration, content=Text())


def cuts(project):
    return [round(cut, 6) for cut in storylines.cuts(storylines.main_storyline(project))]


def order(project):
    return "".join(layer.name for layer in storylines.main_storyline(project))


def span(project, name):
    layer = next(layer for layer in project.tree.layers if layer.name == name)
    return pytest.approx(project.tree.span(layer))


def test_a_saved_slide_show_is_one_storyline_and_a_transitions_design_is_none():
    saved = storage.load(EXAMPLES / "3-slide-show.smooth")
    assert len(storylines.main_storyline(saved)) == 14
    assert storylines.main_storyline(api.load("crossfade")) is None


def test_a_trim_ripples_and_takes_titles_music_and_the_projects_end_along():
    project = show("abc", title("on b", 3, 1), title("on c", 6, 2), title("all", 0, 8))
    music = Layer(name="music", duration=8.0, content=Sound())
    project = edits.add_layer(project, music, 0)
    trimmed = storyline.trim(project, project.layers[2].id, 2, 5)
    assert (cuts(trimmed), trimmed.duration) == ([0, 2.5, 4.5, 7], 7)
    spans = [span(trimmed, name) for name in ("on b", "on c", "all", "music")]
    assert spans == [(3, 4), (5, 7), (0, 7), (0, 7)]
    assert cuts(storyline.trim(project, project.layers[1].id, 1, 3)) == [0, 1.5, 4.5, 7]


def test_a_slide_takes_its_transition_and_its_title_to_another_place():
    project = show("abc", title("on c", 6, 1))
    project = edits.update(project, project.layers[2].transition_in.id, effect="clock-wipe")
    second = storyline.reorder(project, project.layers[2:3], 1)
    assert (order(second), span(second, "on c")) == ("acb", (3, 4))
    assert second.layers[1].transition_in.effect == "clock-wipe"
    first = storyline.reorder(project, project.layers[2:3], 0)
    entrances = [layer.transition_in and layer.transition_in.effect for layer in first.layers[:3]]
    assert (order(first), entrances, first.duration) == (
        "cab",
        [None, "clock-wipe", "crossfade"],
        8,
    )


def test_a_transition_stays_centred_on_its_cut_whatever_its_length():
    project = show()
    entrance = project.layers[1].transition_in
    longer = storyline.set_length(project, entrance.id, 2)
    assert (cuts(longer), span(longer, "a"), span(longer, "b")) == (
        cuts(project),
        (0, 3.5),
        (1.5, 6),
    )
    plain = storyline.recentred(project, edits.remove(project, entrance.id), project.layers[1].id)
    assert (cuts(plain), span(plain, "a")) == (cuts(project), (0, 2.5))
    assert cuts(storyline.set_length(project, entrance.id, 50)) == cuts(project)


def test_a_locked_slide_is_never_moved():
    project = show()
    project = edits.update(project, project.layers[2].id, locked=True)
    with pytest.raises(StudioError, match="c is locked"):
        storyline.remove(project, project.layers[:1])


def test_a_storyline_in_a_group_takes_the_groups_end_along():
    project = show()
    project, group = linking.group(project, project.layers)
    shorter = storyline.remove(project, group.children[1:2])
    assert shorter.layers[0].duration == pytest.approx(5)


def test_a_show_is_cut_to_the_nearest_beats():
    project = markers.add(show("abcd"), [0.6 * beat for beat in range(30)])
    assert cuts(storyline.cut_to_markers(project)) == [0, 2.4, 5.4, 8.4, 11]
    short_clip = {project.layers[1].id: 3.5}
    assert cuts(storyline.cut_to_markers(project, longest=short_clip)) == [0, 2.4, 4.8, 8.4, 11]


def test_each_cut_gets_a_marker_of_its_own_while_there_are_any():
    assert cuts(storyline.cut_to_markers(markers.add(show(), [1, 1.5]))) == [0, 1, 1.5, 8]
    assert cuts(storyline.cut_to_markers(markers.add(show(), [9]))) == [0, 9, 12, 14.5]
    with pytest.raises(StudioError, match="no markers"):
        storyline.cut_to_markers(show())


def test_markers_stay_in_order_one_to_a_moment_and_stretch_with_the_project():
    project = markers.add(markers.add(Project(), [1.5, 0.5], "Old"), [1.0, 0.5])
    assert [(one.time, one.name) for one in project.markers] == [
        (0.5, "Old"),
        (1, ""),
        (1.5, "Old"),
    ]
    moved = markers.move(project, project.markers[1].id, 1.5)
    assert [(one.time, one.name) for one in edits.retime(moved, 4).markers] == [(1, "Old"), (3, "")]
    assert storage.loads(storage.dumps(moved)) == moved


@pytest.mark.parametrize(("time", "cut"), [(2.0005, 2), (2.9995, 3)])
def test_a_split_at_the_edge_of_a_transition_leaves_no_sliver(time, cut):
    project = show()
    split = splitting.split(project, project.layers[:2], time)
    assert cuts(split) == sorted([*cuts(project), cut])


def test_a_last_slide_that_is_all_transition_is_split_with_the_one_below():
    project = show()
    project = storyline.trim(project, project.layers[2].id, 5, 6)
    split = splitting.split(project, project.layers[2:], 5.5)
    assert order(split) == "abcbc"
    assert not split.ends_with_entrance(*split.layers[1:3])  # as it did not before


def random_edit(project, dice):
    run = storylines.main_storyline(project)
    layer, place = dice.choice(run), dice.randint(0, len(run))
    time, fresh = dice.uniform(layer.start, layer.end), show("xy").layers[:1]

    def with_entrance(entrance):
        changed = edits.update(project, layer.id, transition_in=entrance)
        return storyline.recentred(project, changed, layer.id)

    beats = [dice.uniform(0, project.duration) for _ in range(dice.randint(1, 20))]
    choices = [
        lambda: storyline.trim(project, layer.id, layer.start, time + dice.uniform(0, 2)),
        lambda: storyline.trim(project, layer.id, time - dice.uniform(0, 2), layer.end),
        lambda: storyline.reorder(project, dice.sample(run, 2), place),
        lambda: storyline.insert(project, fresh, layer, place),
        lambda: storyline.duplicate(project, [layer]),
        lambda: storyline.remove(project, [layer]) if run[3:] else project,
        lambda: storyline.cut_to_markers(markers.add(replace(project, markers=()), beats)),
        lambda: splitting.split(project, [layer], time),
        lambda: clips.set_speed(project, layer.id, dice.uniform(0.5, 2)),
        lambda: clips.freeze(project, layer.id, time),
        lambda: with_entrance(None),
        lambda: with_entrance(Transition("crossfade", duration=min(0.5, layer.duration))),
    ]
    return dice.choice(choices)()


# The last four split a slide that is all transition, or next to the edge of a transition.
@pytest.mark.parametrize("seed", [*range(36), 883, 940, 1141, 1468])
def test_no_edit_leaves_a_hole(seed):
    dice, project = random.Random(seed), show("abcde")
    for _ in range(15):
        try:
            project = random_edit(project, dice)
        except StudioError as error:
            assert "during a transition" in str(error)  # noqa: PT017
        assert storylines.runs(project.layers) == [list(project.layers)]
        assert (project.layers[0].start, project.layers[-1].end) == pytest.approx(
            (0, project.duration)
        )
    ids = [owner.id for _, owner in project.owners()]
    assert len(set(ids)) == len(ids)
    assert len(storage.loads(storage.dumps(project)).layers) == len(project.layers)


def test_beats_stay_with_their_music_when_the_project_is_stretched():
    music = Layer(name="Music", start=0.5, duration=1.5, content=Sound())
    project = markers.add(Project(layers=(music,)), [0.5, 1.0, 1.5], markers.BEAT)
    longer = edits.retime(markers.add(project, [1.25]), 4)
    assert longer.layers[0].start == 1
    assert [one.time for one in longer.markers] == [1, 1.5, 2, 2.5]
