"""Groups, parents, masks, mattes and transforms, by mouse and keyboard."""

import numpy as np
import pytest
from msgspec.structs import replace

from studio.canvas.holding import hold_of
from studio.document import edits
from studio.document.edits import linking
from studio.document.layer import Adjustment, Group, Mask, Modifier
from studio.document.project import Project
from studio.ui.panels.timeline.track_rows import ROW
from tests.scene.layers import disc, group, keyed, paint, photo
from tests.support import worst
from tests.ui.canvas import grip, handle, named, on_frame, where
from tests.ui.user import ALT, CTRL


@pytest.fixture
def user(launch):
    layers = (
        named("Ground", paint("#0000ff")),
        named("Red", disc(0.1, center=(0.2, 0.7), fill="#ff0000")),
        named("Green", disc(0.1, center=(0.4, 0.7), fill="#00ff00")),
    )
    return launch(Project(size=(480, 270), layers=layers))


def name_of(user, title, share=0.5):
    index = [row.title for row in user.tracks.rows.all].index(title)
    return 100, user.tracks.top_of(index) + ROW * share


def listed(user):
    return ["  " * row.standing.depth + row.title for row in user.tracks.rows.all]


def group_discs(user):
    user.click(user.tracks, name_of(user, "Red"))
    user.click(user.tracks, name_of(user, "Green"), CTRL)
    user.press("Ctrl+G")


def test_a_group_moves_and_scales_as_one_and_ungroups_where_it_is(user):
    before, overlay = user.picture(), user.window.preview.overlay
    group_discs(user)
    assert listed(user) == ["Group", "  Green", "  Red", "Ground"]
    assert worst(user.picture(), before) == 0
    user.drag(overlay, on_frame(user, 0.2, 0.7), on_frame(user, 0.3, 0.4), held=CTRL)
    assert where(user, 0) == (0.3, 0.4, 0.2, 0.2)
    corner, pivot = grip(user, 1, 1), grip(user, 0, 0)
    user.drag(overlay, corner, tuple(2 * np.array(corner) - pivot), held=ALT)
    assert where(user, 0) == (0.2, 0.4, 0.4, 0.4)
    assert where(user, 1) == (0.6, 0.4, 0.4, 0.4)
    grouped = user.picture()
    user.press("Ctrl+Shift+G")
    assert listed(user) == ["Green", "Red", "Ground"]
    assert worst(user.picture(), grouped) <= 2
    user.press(*["Ctrl+Z"] * 4)
    assert worst(user.picture(), before) == 0


def test_ungrouping_asks_before_it_drops_what_the_layers_cannot_take_over(launch):
    faded = replace(group(disc(), opacity=0.5), modifiers=(Modifier("blur"),))
    user = launch(Project(size=(480, 270), layers=(faded,)))
    user.click(user.tracks, (100, user.tracks.top_of(0) + 8))
    with user.answering("Cancel") as asked:
        user.press("Ctrl+Shift+G")
    assert "opacity, modifiers" in asked[0]
    assert user.project.layers == (faded,)


def test_a_layer_is_dragged_into_a_group_and_out_again_and_a_group_folds(user):
    user.click(user.tracks, name_of(user, "Green"))
    user.press("Ctrl+G")
    user.drag(user.window.preview.overlay, on_frame(user, 0.4, 0.7), on_frame(user, 0.4, 0.3))
    user.drag(user.tracks, name_of(user, "Red"), name_of(user, "Group", 0.6))
    assert listed(user) == ["Group", "  Red", "  Green", "Ground"]
    assert where(user, 0) == (0.2, 0.7, 0.2, 0.2)
    user.drag(user.tracks, name_of(user, "Green"), name_of(user, "Ground", 0.2))
    assert listed(user) == ["Group", "  Red", "Green", "Ground"]
    assert where(user, 1) == (0.4, 0.3, 0.2, 0.2)
    user.click(user.tracks, (10, name_of(user, "Group")[1]))
    assert listed(user) == ["Group", "Green", "Ground"]


def test_keys_and_bars_in_a_fast_group_are_shown_and_dragged_in_the_project_s_time(launch):
    inner = replace(named("Disc", disc(keyed(0.1, 0.3))), start=1.0)
    fast = replace(named("Fast", group()), content=Group(layers=(inner,), speed=2.0), start=0.25)
    user = launch(Project(size=(480, 270), duration=3.0, layers=(fast,)))
    assert user.tracks.rows.all[2].times.tolist() == [0.75, 1.75]
    user.drag(user.tracks, user.at(2, 1.75), user.at(2, 1.25), held=CTRL)
    assert user.plot.active.times == pytest.approx([0.75, 1.25], abs=0.02)
    user.drag(user.tracks, user.at(1, 1.0), user.at(1, 1.25), held=CTRL)
    moved = user.project.layers[0].children[0]
    assert (moved.start, moved.content.values["radius"].keys[1].time) == pytest.approx(
        (1.5, 1), abs=0.04
    )


def test_a_child_follows_the_parent_that_is_picked_for_it(user):
    user.click(user.tracks, name_of(user, "Red"))
    user.menu("Layer", "Parent", "Green")
    user.click(user.tracks, name_of(user, "Green"))
    user.drag(user.window.preview.overlay, on_frame(user, 0.4, 0.7), on_frame(user, 0.5, 0.4))
    assert where(user, 0) == (0.3, 0.4, 0.2, 0.2)
    user.menu("Layer", "Parent", "Red")
    assert "Red" in user.window.statusBar().currentMessage()
    assert user.editor.layer.parent is None


def test_a_mask_is_drawn_moved_resized_and_deleted_on_the_canvas(user):
    before, overlay = user.picture(), user.window.preview.overlay
    user.click(user.tracks, name_of(user, "Ground"))
    user.press("Shift+Q")
    assert isinstance(user.owner, Mask)
    user.drag(overlay, on_frame(user, 0.95, 0.05), on_frame(user, 0.65, 0.45))
    assert where(user, 2) == (0.8, 0.25, 0.3 * 16 / 9, 0.4)
    user.drag(overlay, on_frame(user, 0.75, 0.3), on_frame(user, 0.65, 0.35))
    user.drag(overlay, handle(user, "side", (0.7, 0)), on_frame(user, 0.7, 0.2))
    assert where(user, 2) == (0.7, 0.35, 0.3 * 16 / 9, 0.3)
    user.press("Del")
    assert worst(user.picture(), before) == 0


def test_a_matte_is_picked_and_inverted(user):
    user.click(user.tracks, name_of(user, "Ground"))
    user.menu("Layer", "Matte", "Red")
    assert where(user, 2) == (0.2, 0.7, 0.2, 0.2)
    assert user.window.parameters.form.links["matte"].text() == "Red"
    user.click(user.row("invert").field.box, (6, 8))
    picture = user.picture()
    assert picture[round(0.7 * len(picture)), round(0.2 * picture.shape[1]), 2] < 80
    assert picture[5, 5, 2] == 255


def test_an_adjustment_layer_blurs_what_is_below_it_within_its_modifier_s_mask(launch):
    user = launch(Project(size=(480, 270), layers=(photo("brushes.jpg"),)))
    before = user.picture()
    user.menu("Layer", "Add", "Adjustment")
    assert isinstance(user.editor.layer.content, Adjustment)
    user.menu("Layer", "Add", "Modifier", "Looks", "Blur")
    assert np.abs(user.picture() - before)[:, :20].mean() > 1
    header = next(h for h in user.window.parameters.headers if h.owner_id == user.editor.selected)
    user.pick(header.more.menu(), "Limit by", "Rectangle")
    changes = np.abs(user.picture() - before)
    assert changes[:, :20].max() <= 1 < changes.mean()


def test_sides_scale_one_way_and_alt_moves_the_anchor_alone(user):
    overlay = user.window.preview.overlay
    user.click(user.tracks, name_of(user, "Red"))
    user.click(user.window.parameters.headers[-2])
    user.drag(overlay, on_frame(user, 0.5, 0.5), on_frame(user, 0.2, 0.8), held=ALT)
    assert where(user, 0) == (0.2, 0.7, 0.2, 0.2)
    user.drag(overlay, grip(user, 0, -1), on_frame(user, 0.2, 0.3))
    assert where(user, 0) == (0.2, 0.55, 0.2, 0.5)
    field = user.row("scale").field
    assert field.each.isVisible()
    user.click(field.link)
    user.type(field.both.box, "0.5")
    assert where(user, 0) == (0.2, 0.75, 0.1, 0.1)


def test_motion_blur_shows_in_the_preview(launch):
    quick = disc(0.1, position=keyed((-3.5, 0.5), (4.5, 0.5)))
    user = launch(Project(size=(480, 270), fps=30.0, layers=(paint("#000000"), quick)))
    user.editor.playback.stop_at(1.0)
    user.click(user.window.parameters.headers[-2])

    def greys():
        row = user.picture()[..., 0]
        return ((row > 30) & (row < 225))[len(row) // 2].sum()

    sharp = greys()
    user.type(user.row("motion_blur").field.box, "180")
    assert greys() > sharp + 30


def test_a_group_is_copied_and_pasted_whole(user):
    group_discs(user)
    user.press("Ctrl+C", "Ctrl+V")
    assert listed(user) == ["Group", "  Green", "  Red"] * 2 + ["Ground"]
    assert len({layer.id for layer in user.project.tree.layers}) == 7


def test_a_matte_s_layer_that_is_cut_and_pasted_is_its_matte_again(user):
    user.click(user.tracks, name_of(user, "Ground"))
    user.menu("Layer", "Matte", "Red")
    cut = user.picture()
    user.click(user.tracks, name_of(user, "Red"))
    user.press("Ctrl+X")
    assert worst(user.picture(), cut) > 100
    user.press("Ctrl+V")
    assert worst(user.picture(), cut) == 0


def test_a_centred_anchor_lies_in_the_middle_of_a_logos_box_without_its_clear_margins(launch):
    user = launch(Project(size=(480, 270), layers=(photo("logo.png", fit="contain"),)))
    for command in (lambda: user.menu("Layer", "Centre the anchor"), lambda: user.press("Ctrl+G")):
        command()
        hold = hold_of(user.project, user.editor.layers, 0.0)
        assert hold.anchor == pytest.approx(hold.grip((0, 0)), abs=1e-3)


def test_a_matte_shows_again_when_the_modifier_that_it_limits_is_deleted(user):
    ground, red, _ = user.project.layers
    limited = edits.add_modifier(user.project, ground.id, blur := Modifier("blur"))
    user.editor.commit("Limit", linking.set_matte(limited, blur.id, red.id))
    user.editor.select(blur.id)
    user.press("Del")
    assert user.project.layers[:2] == (ground, red)
