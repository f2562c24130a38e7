"""What a promo lays over its show: a lower third, a title and a glowing logo."""

import numpy as np
import pytest

from studio import api
from studio.foundation.paths import SAMPLES
from tests.ui.canvas import on_frame


def start_with(user, *layers, size=(320, 180), duration=12):
    project = api.project(layers, size=size, duration=duration, background="black")
    user.editor.commit("Start", project)
    user.editor.select(layers[-1].layer.id if layers else None)


def test_a_lower_third_comes_in_at_the_playhead_and_fits_a_tall_frame(user):
    start_with(user, size=(180, 320))
    user.editor.playback.seek(3)
    before = user.project
    user.menu("Layer", "Add", "Lower third")
    assert user.project.tree.span(user.editor.layer) == pytest.approx((3, 8), abs=0.02)
    lit = user.picture()[..., :3].max(axis=2) > 128
    down, across = (np.flatnonzero(lit.any(axis=1 - a)) / lit.shape[a] for a in (0, 1))
    assert 0.7 < down.min() < down.max() < 0.98
    assert 0.02 < across.min() < across.max() < 0.98
    user.press("Ctrl+Z")
    assert user.project == before


def test_titles_leave_their_backdrop_behind_and_end_with_a_short_project(user):
    start_with(user, duration=2)
    user.menu("Layer", "Add", "Title")
    user.menu("Layer", "Add", "Title")
    assert [layer.end for layer in user.project.layers] == pytest.approx([1.84, 2])
    picture = user.picture()[..., :3]
    assert picture[5:15, 5:-5].max() == 0
    assert picture.max() == 255


def test_a_lower_third_takes_one_row_and_one_double_click_types_in_it(user):
    start_with(user)
    user.menu("Layer", "Add", "Lower third")
    assert len(user.tracks.rows.all) == 1
    user.double_click(user.window.preview.overlay, on_frame(user, 0.12, 0.765))
    user.press("H", "I", "Esc")
    assert user.project.layers[0].children[1].content.values["text"] == "hi"


def test_a_long_project_opens_with_its_groups_folded(launch):
    def long_project():
        groups = [api.layer([api.layer(api.effect("color"))]) for _ in range(7)]
        return api.project([*groups, api.layer(api.effect("sdf-shape"))], size=(320, 180))

    user = launch(long_project())
    assert len(user.tracks.rows.all) == 8
    user.editor.open(long_project())
    assert len(user.tracks.rows.all) == 8


def test_a_search_for_a_lower_third_says_where_it_is(user):
    panel = user.window.library
    panel.search.setText("lower third")
    user.qtbot.waitUntil(lambda: "Add > Lower third" in panel.nothing.text())


def test_a_layer_style_glows_once_it_is_added_as_its_tile_does(user):
    start_with(user, api.layer(SAMPLES / "logo.png", fit="contain"))
    before = user.picture()[..., :3].mean()
    user.menu("Layer", "Add", "Modifier", "Looks", "Layer style")
    assert user.picture()[..., :3].mean() > before + 5
    assert user.owner.values == {"glow": 1.2}


def test_the_box_for_words_is_whole_when_the_panel_has_to_scroll(user):
    user.window.resize(1366, 700)
    user.menu("Layer", "Add", "Text")
    row = user.row("text")
    user.settle()
    assert row.height() >= row.field.entry.height()
    user.press("A", "Esc", "Space")
    assert (user.owner.values["text"], user.editor.playback.speed) == ("a", 1)
