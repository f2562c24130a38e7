import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication

from studio import api, library
from studio.animation.values import Key, Track
from studio.document import presets
from studio.document.layer import Text, Transition
from studio.document.project import Project
from studio.ui.actions import clipboard
from studio.ui.panels.timeline.painting import EYE, SOLO
from studio.ui.panels.timeline.track_rows import RULER
from studio.ui.widgets import theme
from tests.scene.layers import disc, layer
from tests.support import flat_picture, worst
from tests.ui.user import CTRL, LEFT, SHIFT, near

RED, GREEN, BLUE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255)


SIDES = ("transition_in", "transition_out")


def slide_show(launch):
    """Cuts at 2.5 and 5.5 s of 8, in transitions of a second."""
    user = launch("crossfade")
    colours = {"red": RED, "green": GREEN, "blue": BLUE}
    user.drop(
        user.window.preview.view, [flat_picture(f"{n}.png", c[:3]) for n, c in colours.items()]
    )
    return user


def track(*pairs):
    return Track(tuple(Key(time, value) for time, value in pairs))


@pytest.fixture
def keyed(launch):
    """Rows: the layer, its radius, its softness. Frames are tenths of a second."""
    values = {
        "radius": track((0.2, 0.1), (0.6, 0.4), (1.0, 0.2)),
        "softness": track((0.4, 0.0), (1.4, 0.1)),
    }
    return launch(api.load("antialiased-circle", size=(320, 180), fps=10, values=values))


@pytest.fixture
def slides(launch):
    return slide_show(launch)


@pytest.fixture
def stack(slides):
    """The same three layers, each in a row of its own since they no longer lie end to end."""
    red, green, blue = slides.project.layers
    blue = replace(blue, transition_in=replace(blue.transition_in, duration=0.5))
    slides.editor.open(replace(slides.project, layers=(replace(red, duration=3.5), green, blue)))
    return slides


def times(user, name):
    return [round(user.editor.layer.start + key.time, 4) for key in user.owner.values[name].keys]


def names(user):
    return [layer.name for layer in user.project.layers]


def effect_mime(name):
    return clipboard.preset_mime(presets.as_preset(library.bundled(name)))


def test_several_photos_make_a_slide_show_with_transitions(slides):
    assert names(slides) == ["red", "green", "blue"]
    for time, colour in [(1, RED), (2.5, (188, 188, 0, 255)), (4, GREEN), (8, BLUE)]:
        slides.seek(time)
        assert worst(slides.picture(), colour) <= 6


def test_layers_are_hidden_soloed_reordered_renamed_duplicated_and_deleted(stack):
    user = stack
    user.seek(2.9)
    green = user.at(1, 0)[1]
    user.click(user.tracks, (EYE[0] + 8, green))
    assert worst(user.picture(), RED) == 0
    user.click(user.tracks, (EYE[0] + 8, green))
    user.click(user.tracks, (SOLO[0] + 8, user.at(2, 0)[1]))
    assert worst(user.picture(), RED) == 0
    user.drag(user.tracks, (60, green), (60, user.at(0, 0)[1]))
    assert names(user) == ["red", "blue", "green"]
    with user.answering("<i>lime"):
        user.press("F2")
    user.press("Ctrl+D", "Ctrl+[")
    assert names(user) == ["red", "blue", "<i>lime copy", "<i>lime"]
    user.press("Shift+Del")
    assert names(user) == ["red", "blue", "<i>lime"]
    assert user.editor.history.count() == 8


def test_a_layer_and_its_transition_are_moved_and_trimmed(stack):
    user = stack
    user.drag(user.tracks, user.at(1, 6), user.at(1, 4.5))
    user.drag(user.tracks, user.at(1, 4), user.at(1, 3))
    user.drag(user.tracks, user.at(1, 3.5), user.at(1, 4))
    user.drag(user.tracks, user.at(1, 2), user.at(1, 3))
    layer = user.project.layers[1]
    assert (layer.start, layer.end, layer.transition_in.duration) == pytest.approx(
        (1, 4, 2), abs=0.03
    )
    user.drag(user.tracks, user.at(1, 1), user.at(1, 0.03))
    assert user.project.layers[1].start == 0  # it snapped
    assert user.editor.history.count() == 5


def test_transitions_are_varied_or_made_alike_in_one_step(slides):
    def effects():
        return {layer.transition_in.effect for layer in slides.project.layers[1:]}

    slides.menu("Layer", "Vary all")
    varied = effects()
    slides.menu("Layer", "Use this transition")
    assert (len(varied), effects()) == (2, {slides.owner.effect})


def test_a_logo_comes_in_whole(slides):
    slides.drop(
        slides.tracks, [flat_picture("logo.png", (0, 0, 0, 200), (40, 40))], slides.at(3, 0)
    )
    assert slides.owner.values["fit"] == "contain"


def test_effects_dropped_on_a_layer_stack_reorder_and_bypass(stack):
    user = stack
    user.drop(user.tracks, effect_mime("clock-wipe"), user.at(2, 2.8))
    for name in ("blur", "edge-detection"):
        user.drop(user.tracks, effect_mime(name), user.at(2, 1))
    assert user.project.layers[0].transition_out.effect == "clock-wipe"
    assert user.editor.time == pytest.approx(3, abs=0.02)
    user.press("Home")
    assert worst(user.picture(), 255) == 0
    user.pick(user.window.parameters.headers[2].more.menu(), "Apply earlier")
    assert [use.effect for use in user.project.layers[0].modifiers] == ["edge-detection", "blur"]
    user.click(user.window.parameters.headers[1].bypass)
    assert worst(user.picture(), RED) == 0


def test_text_colour_and_generator_layers_are_added_and_blended(launch, qtbot):
    user = launch(Project(size=(320, 180)))
    user.pick(user.window.timeline.add.menu(), "Colour")
    user.type(user.row("color").field.entry, "#ff0000")
    user.pick(user.window.timeline.add.menu(), "Text")
    user.activate()
    qtbot.keyClicks(QApplication.focusWidget(), "Ask")
    assert (user.owner.values["text"], user.editor.history.count()) == ("Ask", 4)
    frame = user.window.preview.view.frame_rect()
    user.drag(
        user.window.preview.overlay,
        frame.center() + QPointF(0, 12),
        frame.center() + QPointF(frame.width() / 4, 12),
    )
    assert user.editor.layer.values["position"] == pytest.approx((0.75, 0.5), abs=0.01)
    user.click(user.window.parameters.headers[-2])
    user.choose(user.row("blend").field.box, "Difference")
    assert near(user.picture(), QColor("#00ffff")).sum() > 200
    user.menu("Layer", "Add", "Shapes", "Radar")
    assert names(user) == ["Colour", "Ask", "Radar sweep"]


def test_a_tuned_chain_is_saved_as_a_preset_and_used_in_another_window(launch):
    user = launch("kaleidoscope")
    user.type(user.row("segments").field.box, 9)
    user.pick(user.window.parameters.add.menu(), "Modifier", "Looks", "Blur")
    with user.answering("../Dream"):
        user.menu("Layer", "Save modifiers as preset")
    user.seek(1)
    tuned = user.picture()
    user = launch("blur")
    user.click(user.window.library.grid, user.tile("../Dream"))
    user.drop(user.window.preview.view, [api.load("kaleidoscope").files().pop()])
    user.seek(1)
    assert [use.effect for use in user.project.layers[0].modifiers] == ["kaleidoscope", "blur"]
    assert worst(user.picture(), tuned) == 0


def test_keys_and_the_playhead_are_drawn_where_they_are_and_fold_away(keyed):
    user = keyed
    user.seek(1.7)

    def shows(colour, row, time):
        x, y = user.at(row, time)
        return near(user.look(user.tracks), colour)[round(y) - 3, round(x)]

    assert [shows(theme.KEY, 1, t) for t in (0.2, 0.4, 0.6)] == [True, False, True]
    assert shows(theme.PLAYHEAD, 3, 1.7)
    user.click(user.tracks, (10, user.at(0, 0)[1]))
    assert not shows(theme.KEY, 1, 0.2)
    assert shows(theme.KEY, 0, 0.4)


def test_keys_are_box_selected_moved_scaled_and_deleted(keyed):
    user = keyed
    user.drag(user.tracks, user.at(3, 0.3), user.at(1, 0.8))
    user.drag(user.tracks, user.at(1, 0.6), user.at(1, 0.82))
    assert (times(user, "radius"), times(user, "softness")) == ([0.2, 0.8, 1], [0.6, 1.4])
    user.press("Ctrl+Z", "Ctrl+A")
    user.drag(user.tracks, (user.at(2, 1.4)[0], 23), user.at(2, 2))
    assert (times(user, "radius"), times(user, "softness")) == ([0.2, 0.8, 1.4], [0.5, 2])
    user.click(user.tracks, user.at(3, 1))
    user.click(user.tracks, user.at(1, 0.2))
    user.click(user.tracks, user.at(1, 1.4), SHIFT)
    user.press("Del")
    assert times(user, "radius") == [0.8]


def test_ctrl_frees_a_key_from_snapping_and_a_double_click_adds_one(keyed):
    keyed.drag(keyed.tracks, keyed.at(1, 0.6), keyed.at(1, 0.75), held=CTRL)
    keyed.double_click(keyed.tracks, keyed.at(1, 1.6))
    assert times(keyed, "radius") == pytest.approx([0.2, 0.75, 1, 1.6], abs=0.006)


def test_keys_are_pasted_at_the_playhead_or_into_another_parameter(keyed):
    user = keyed
    user.drag(user.tracks, user.at(1, 0.1), user.at(1, 0.7))
    user.press("Ctrl+C")
    user.seek(1.5)
    user.press("Ctrl+V")
    assert times(user, "radius") == [0.2, 0.6, 1, 1.5, 1.9]
    user.click(user.tracks, (80, user.at(2, 0)[1]))
    user.press("Ctrl+V")
    assert [key.value for key in user.owner.values["softness"].keys] == [0, 0.1, 0.1, 0.4]


def test_a_key_gets_its_easing_and_its_track_a_repeat_from_the_menu(keyed):
    keyed.right_click(keyed.tracks, keyed.at(1, 0.2), "Hold")
    keyed.right_click(keyed.tracks, keyed.at(1, 0.2), "After the last key", "Repeat")
    keyed.seek(1.3)
    assert keyed.row("radius").field.box.value() == 0.1
    keyed.right_click(keyed.tracks, keyed.at(1, 0.6), "Copy easing as SwiftUI")
    assert QApplication.clipboard().text() == ".timingCurve(0.33333, 0, 0.66667, 1, duration: 0.4)"


def test_auto_key_turns_edits_into_keyframes(user):
    user.press("A")
    user.type(user.row("glow").field.box, 0.1)
    user.press("End")
    user.type(user.row("glow").field.box, 0.9)
    assert [(key.time, key.value) for key in user.owner.values["glow"].keys] == [(0, 0.1), (2, 0.9)]


def test_the_ruler_scrubs_zooms_and_counts_frames(keyed):
    user, clock = keyed, keyed.window.timeline.clock
    user.drag(user.tracks, user.at(-1, 0.2), user.at(-1, 1.3))
    assert clock.value() == 1.3
    seconds = user.look(user.tracks)[:26]
    user.click(user.window.timeline.unit)
    assert clock.value() == 13
    assert worst(user.look(user.tracks)[:26], seconds) > 50
    place, scale = user.at(1, 1), user.tracks.axis.scale
    user.wheel(user.tracks, place, 360, CTRL)
    assert user.tracks.axis.scale > 1.8 * scale
    assert user.at(1, 1) == pytest.approx(place, abs=1.5)
    user.type(clock, 4)
    assert user.editor.time == pytest.approx(0.4)


def test_a_drag_that_is_held_past_an_edge_scrolls_the_sheet(launch):
    user = launch(Project(size=(64, 36), layers=tuple(disc() for _ in range(30))))
    tracks, top, across = user.tracks, user.project.layers[-1], user.tracks.horizontalScrollBar()
    view, down = tracks.viewport(), tracks.verticalScrollBar()
    with user.dragging(tracks, (60, user.at(0, 0)[1]), (60, view.height() + 80)):
        user.qtbot.waitUntil(lambda: down.value() == down.maximum() > 0)
    assert user.project.layers[0].id == top.id
    user.wheel(tracks, user.at(-1, 0), 240)
    beyond = view.width() + 80, user.at(29, 0)[1]
    with user.dragging(tracks, user.at(29, 0), beyond, held=CTRL):  # it trims the start
        user.hover(tracks, (view.width() - 2, beyond[1]), LEFT, CTRL)
        user.qtbot.waitUntil(lambda: across.value() > 50)
        time = tracks.axis.time(view.width() - 2)
        assert user.project.layers[0].start == pytest.approx(min(time, 2), abs=0.03)
    assert user.editor.history.count() == 2


def test_a_short_title_is_named_and_the_playhead_hides_no_label_of_the_ruler(launch):
    def title(start, duration):
        fades = {side: Transition("crossfade", duration=duration / 2) for side in SIDES}
        return replace(layer(Text()), name="Hello", start=start, duration=duration, **fades)

    user = launch(Project(size=(64, 36), duration=20, layers=(title(1, 1.5), title(8, 0.4))))
    user.editor.select(None)
    user.editor.playback.stop_at(0)
    before, y = user.look(user.tracks), user.tracks.top_of(0)
    for start, end in ((1.1, 2.4), (8.45, 9.5)):  # over its transitions, and after its end
        left, right = (round(user.tracks.axis.x(time)) for time in (start, end))
        words = before[y + 6 : y + 18, left:right, :3].min(axis=2) > 150
        assert words.any(axis=0).sum() > 10
    user.editor.playback.stop_at(5)
    assert worst(user.look(user.tracks)[: RULER - 8], before[: RULER - 8]) == 0


def test_the_usual_keys_step_and_jump(keyed):
    frames = []
    for key in ("Right", "Shift+Right", "Left", "Ctrl+Left", "Ctrl+Right", "End", "Right", "Home"):
        keyed.press(key)
        frames.append(keyed.editor.playback.frame)
    assert frames == [1, 11, 10, 6, 10, 19, 19, 0]


@pytest.mark.parametrize(
    ("keys", "mode", "frames"),
    [
        (["Space"], "Loop", [9, 13, 6, 10]),
        (["L", "L"], "Loop", [13, 10, 7, 15]),
        (["J"], "Loop", [11, 7, 14, 10]),
        (["L"], "Ping-pong", [9, 13, 14, 10]),
        (["L"], "Once", [9, 13, 15, 15]),
        (["L", "K"], "Loop", [5, 5, 5, 5]),
    ],
)
def test_playback_follows_the_clock_within_the_loop_range(keyed, keys, mode, frames):
    user, now = keyed, [0.0]
    user.editor.playback.clock = lambda: now[0]
    user.drag(user.tracks, user.at(-1, 0.5), user.at(-1, 1.5), held=SHIFT)
    assert user.project.play_range == pytest.approx((0.5, 1.5))
    user.menu("Play", "At the end", mode)
    user.seek(0.5)
    user.press(*keys)
    seen = []
    for _ in frames:
        now[0] += 0.4  # as if each frame took that long to draw
        if user.editor.playback.speed:
            user.editor.playback.tick()
        seen.append(user.editor.playback.frame)
    assert seen == frames


def test_the_canvas_is_resized_and_retimed(keyed):
    user = keyed
    layer = user.project.layers[0]
    user.press("Ctrl+K")
    user.type(user.row("size").field.boxes[1], 320)
    user.type(user.row("duration").field.box, 4)
    assert user.project.layers[0].content.values["radius"].keys[2].time == 2
    user.press("Ctrl+Z")
    user.type(user.row("size").field.boxes[1], 320)
    user.click(user.window.parameters.form.stretch, (7, 8))
    user.type(user.row("duration").field.box, 3)
    assert user.project.layers == (replace(layer, duration=3),)
    assert user.picture().shape[0] == user.picture().shape[1]


def test_several_layers_are_selected_and_edited_together(stack):
    user = stack
    blue, green, red = (user.at(row, 0)[1] for row in range(3))
    user.click(user.tracks, (60, blue))
    user.click(user.tracks, (60, green), SHIFT)
    lit = [near(user.look(user.tracks)[int(y), 3], theme.CHOSEN, 2) for y in (blue, green, red)]
    assert lit == [True, True, False]
    steps = user.editor.history.count()
    user.drag(user.tracks, user.at(1, 4), user.at(1, 3))
    assert [round(layer.start, 2) for layer in user.project.layers] == [0, 1, 4]
    user.drop(user.tracks, effect_mime("blur"), user.at(0, 6))
    assert [len(layer.modifiers) for layer in user.project.layers] == [0, 1, 1]
    user.press("H", "Ctrl+[", "Ctrl+[", "Ctrl+D")
    assert names(user) == ["green", "blue", "green copy", "blue copy", "red"]
    assert [layer.visible for layer in user.project.layers] == [False] * 4 + [True]
    user.press("Del")
    assert (names(user), user.editor.history.count()) == (["green", "blue", "red"], steps + 6)

    user.press("Ctrl+L")
    user.click(user.tracks, (60, user.at(1, 0)[1]), CTRL)
    assert [layer.name for layer in user.editor.layers] == ["green", "red"]
    user.click(user.tracks, (60, user.at(0, 0)[1]))
    assert [layer.name for layer in user.editor.layers] == ["red"]


@pytest.mark.linux  # where DejaVu is installed
def test_text_takes_an_installed_typeface_and_goes_back(launch):
    user = launch(Project(size=(480, 270), background="#000000"))
    user.pick(user.window.timeline.add.menu(), "Text")
    inter, menu = user.picture(), user.row("font").field.button.menu()
    user.pick(menu, "DejaVu Serif", "Bold")
    assert worst(user.picture(), inter) == 255
    assert not user.row("weight").isVisible()
    user.pick(menu, "Inter (built in)")
    assert worst(user.picture(), inter) == 0
