import numpy as np
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QApplication, QPushButton, QToolButton

from studio import api
from studio.animation.easing import FAMILIES, parse_easing
from studio.animation.values import Key, Track
from studio.ui.widgets import theme
from studio.ui.widgets.number_box import NumberBox
from tests.support import smoothstep, worst, write
from tests.ui.user import ALT, near


@pytest.fixture
def keyed(launch):
    values = {
        "radius": Track((Key(0.0, 0.1), Key(1.0, 0.3), Key(2.0, 0.4))),
        "center": Track((Key(0.2, (0.2, 0.8)), Key(1.6, (0.7, 0.3)))),
    }
    user = launch(api.load("antialiased-circle", size=(320, 180), fps=10, values=values))
    user.choose(user.window.curves.time.channel, "Radius")
    return user


def drawn_at(user, plot, pixel, colour, within=40):
    x, y = round(pixel.x()), round(pixel.y())
    return near(user.look(plot)[y - 2 : y + 3, x - 2 : x + 3], colour, within).any()


def slopes(user, time, step=1e-4):
    track = user.owner.values["radius"]
    levels = track.sample(
        time + np.array([-step, 0, step]), np.array([k.value for k in track.keys])
    )
    return np.diff(levels) / step


def pull(user, index, time, level, **options):
    handle = user.plot.handles()[index]
    user.drag(
        user.plot, user.on_curve(handle.time, handle.level), user.on_curve(time, level), **options
    )


def test_the_drawn_curve_is_the_easing_and_a_handle_bends_a_transition(user):
    for time in (0.4, 0.8, 1.5):
        assert drawn_at(
            user, user.plot, user.on_curve(time, smoothstep(0, 2, time)), theme.CHANNELS[0]
        )
    assert not drawn_at(user, user.plot, user.on_curve(0.4, 0.6), theme.CHANNELS[0])
    pull(user, 0, 0.2, 0.9)
    easing = parse_easing(user.owner.easing)
    assert easing.handles == pytest.approx((0.1, 0.9, 2 / 3, 1), abs=0.015)
    assert drawn_at(user, user.plot, user.on_curve(0.4, float(easing(0.2))), theme.CHANNELS[0])
    assert user.editor.history.count() == 1


def test_handles_stay_in_line_until_they_are_broken(keyed):
    pull(keyed, 1, 0.6, 0.2)
    before, after = slopes(keyed, 1)
    assert before == pytest.approx(after, rel=0.02)
    assert before > 0.2
    pull(keyed, 1, 0.6, 0.35, held=ALT)
    assert slopes(keyed, 1)[0] < 0
    assert slopes(keyed, 1)[1] == pytest.approx(after)
    assert not keyed.window.curves.time.link.isChecked()


def test_several_tracks_show_at_once_and_any_key_can_be_dragged_or_typed(keyed):
    user, page = keyed, keyed.window.curves.time
    assert [channel.title for channel in user.plot.channels] == ["Radius", "Centre x", "Centre y"]
    assert all(near(user.look(user.plot), colour, 110).sum() > 100 for colour in theme.CHANNELS[:3])
    y = user.plot.channels[2]
    user.drag(
        user.plot,
        *(user.plot.pixel_of(t, user.plot.height_of(y, v)) for t, v in [(1.6, 0.3), (1.2, 0.5)]),
    )
    key = user.owner.values["center"].keys[1]
    assert (key.time, *key.value) == pytest.approx((1.2, 0.7, 0.5), abs=0.01)
    user.type(page.time, 1.8)
    user.type(page.value, -3)
    key = user.owner.values["center"].keys[1]
    assert (key.time, *key.value) == pytest.approx((1.8, 0.7, -3))
    assert user.plot.rect().contains(user.on_curve(1.8, -3).toPoint())


def test_fit_brings_the_curve_back_and_a_double_click_adds_a_key(keyed):
    before = keyed.on_curve(2, 0.4)
    keyed.wheel(keyed.plot, (60, 60), 600)
    assert not keyed.plot.rect().contains(keyed.on_curve(2, 0.4).toPoint())
    keyed.click(keyed.window.curves.time.fit)
    assert keyed.on_curve(2, 0.4) == before
    keyed.double_click(keyed.plot, keyed.on_curve(1.5, 0.35))
    assert [key.value for key in keyed.owner.values["radius"].keys] == pytest.approx(
        [0.1, 0.3, 0.35, 0.4]
    )


def test_acceleration_jumps_for_smoothstep_and_not_for_smootherstep(launch):
    user = launch(api.load("crossfade", size=(160, 90), duration=1))
    page, pink = user.window.curves.time, QColor("#ff7eb6")
    for button in page.rates.values():
        user.click(button)
    assert [text for text, _ in user.plot.legend] == [
        "Velocity peaks at 1.5/s",
        "Acceleration peaks at 6/s²",
    ]
    assert drawn_at(user, user.plot, user.plot.pixel_of(1, 0.2), pink, 130)
    assert drawn_at(user, user.plot, user.plot.pixel_of(0.9, 0.1), pink, 110)
    user.type(page.easing, "smootherstep")
    rates = user.plot.active.derivative(2)[1]
    assert np.abs(np.diff(rates)).max() < 0.3
    assert not drawn_at(user, user.plot, user.plot.pixel_of(1, 0.2), pink, 130)


def test_ghosts_are_drawn_for_comparison(user):
    plain = user.look(user.plot)
    user.pick(user.window.curves.time.ghosts.menu(), "Compare with linear")
    ys, xs = np.nonzero(np.abs(user.look(user.plot) - plain).max(axis=2) > 30)
    start, end = user.on_curve(0, 0), user.on_curve(2, 1)
    assert len(xs) > 100
    assert worst(ys, np.interp(xs, [start.x(), end.x()], [start.y(), end.y()])) < 3
    user.pick(user.window.curves.time.ghosts.menu(), "Clear")
    assert worst(user.look(user.plot), plain) == 0


def test_the_palette_offers_every_family_and_springs_stay_parametric(user):
    menu = user.window.curves.time.palette_button.menu()
    menu.popup(user.window.geometry().center())
    buttons = {button.accessibleName(): button for button in menu.findChildren(QToolButton)}
    assert {
        f"ease-{side}-{family}" for side in ("in", "out", "in-out") for family in FAMILIES
    } < set(buttons)
    assert worst(user.look(buttons["ease-in-quad"]), user.look(buttons["ease-out-quad"])) > 50
    user.click(buttons["ease-out-bounce"])
    assert user.owner.easing == "ease-out-bounce"
    menu.popup(user.window.geometry().center())
    page = menu.actions()[0].defaultWidget()
    page.findChildren(NumberBox)[1].setValue(0.45)
    user.click(page.findChild(QPushButton))
    assert (user.owner.easing, user.plot.handles()) == ("spring(0.5, 0.45)", [])


def test_an_easing_is_copied_and_pasted_as_css(user):
    menu, clipboard = user.window.curves.time.more.menu(), QApplication.clipboard()
    user.pick(menu, "Copy easing as CSS")
    assert clipboard.text() == "cubic-bezier(0.33333, 0, 0.66667, 1)"
    clipboard.setText("transition: all 1s cubic-bezier(.68,-.55,.27,1.55);")
    user.pick(menu, "Paste CSS")
    assert parse_easing(user.owner.easing).handles == (0.68, -0.55, 0.27, 1.55)
    clipboard.setText("color: red")
    user.pick(menu, "Paste CSS")
    assert "not an easing" in user.window.statusBar().currentMessage()


def open_space(user):
    tabs = user.window.curves.tabs
    user.click(tabs, tabs.tabRect(1).center())
    return user.window.curves.space, user.window.curves.space.plot


def test_an_alpha_filters_t_and_w_are_dragged_in_space(launch):
    user = launch(api.load("alpha-filter", size=(320, 180), values={"t": 0.5, "w": 0.2}))
    page, plot = open_space(user)
    before, height = user.picture(), plot.KNOB_HEIGHT
    user.drag(plot, plot.pixel_of(0.5, height), plot.pixel_of(0.3, height))
    user.drag(plot, plot.pixel_of(0.4, height), plot.pixel_of(0.55, height))
    t, w = user.owner.values["t"], user.owner.values["w"]
    assert (t, w) == pytest.approx((0.3, 0.5), abs=0.01)
    xs, ys = plot.line.getData()
    assert worst(ys, smoothstep(t - w / 2, t + w / 2, xs)) < 1e-4
    assert worst(user.picture(), before) > 50
    user.choose(page.function, "Triangle")
    assert drawn_at(user, plot, plot.pixel_of(t, 1), theme.CHANNELS[0])


def test_a_wipes_profile_is_drawn_by_hand(launch):
    user = launch("smooth-mask")
    user.seek(1)
    _, plot = open_space(user)
    user.double_click(plot, plot.pixel_of(-0.05, 0.5))
    assert user.owner.values["profile"] == "curve"
    before = user.picture()
    user.drag(plot, plot.pixel_of(*plot.shown.points[1]), plot.pixel_of(-0.08, 0.9))
    assert user.owner.values["curve"] == pytest.approx((0, 0, 0.1, 0.9, 1, 1), abs=0.02)
    assert worst(user.picture(), before) > 30
    user.double_click(plot, plot.pixel_of(*plot.shown.points[1]))
    assert user.owner.values["curve"] == (0, 0, 1, 1)


def test_a_grades_tone_curve_is_drawn_by_hand(launch):
    levels = write("levels.png", [[(0,) * 3, (128,) * 3]] * 2)
    user = launch(api.load("grade", input=levels))
    user.click(user.row("curve").field.button)
    plot = user.window.curves.space.plot
    user.drag(plot, plot.pixel_of(0, 0), plot.pixel_of(-0.02, 0.2))
    user.double_click(plot, plot.pixel_of(0.5, 0.8))
    assert user.owner.values["curve"] == pytest.approx((0, 0.2, 0.5, 0.8, 1, 1), abs=0.02)
    assert worst(api.render(user.project)[0, :, 0], (51, 204)) < 6
    assert drawn_at(user, plot, plot.pixel_of(0.1, 0.33), theme.CHANNELS[0])
