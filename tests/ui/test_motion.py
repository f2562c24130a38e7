"""Motion without keys, and paths, in the window."""

import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from studio.animation.values import Key, Track
from studio.document.project import Project
from studio.ui.panels.timeline.track_rows import ROW
from studio.ui.widgets import theme
from tests.scene.layers import disc, keyed
from tests.ui.canvas import on_frame, pixels_of
from tests.ui.test_curves import drawn_at
from tests.ui.user import ALT, CTRL


@pytest.fixture
def moving(launch):
    sun = replace(disc(0.05, position=keyed((0.2, 0.2), (0.2, 0.8))), name="Sun")
    moon = replace(disc(0.1, fill="#ff0000"), name="Moon")
    return launch(Project(size=(320, 180), fps=20, loop=True, layers=(sun, moon)))


def red_radius(user):
    picture = user.picture()
    area = ((picture[..., 0] > 200) & (picture[..., 1] < 60)).sum()
    return (area / np.pi) ** 0.5 / len(picture)


def test_an_oscillator_is_added_tuned_plotted_baked_and_undone(moving):
    user, row = moving, moving.row("radius")
    QApplication.sendEvent(row, QEvent(QEvent.Type.Enter))
    assert row.follow.isVisible()
    user.pick(row.follow.menu(), "Oscillator")
    settings = user.window.parameters.form.drivers["radius"]
    user.type(settings.rows["amount"].field.box, 0.05)
    user.type(settings.rows["frequency"].field.box, 1.1)
    assert "is 1, so that the loop closes" in settings.rounded.text()
    user.type(row.field.box, 0.2)
    user.editor.playback.seek(0.25)
    assert row.field.box.value() == 0.2
    assert red_radius(user) == pytest.approx(0.25, abs=0.005)
    index = next(i for i, one in enumerate(user.tracks.rows_in_view()) if one.is_driven)
    top, sheet = user.tracks.top_of(index), user.look(user.tracks)
    blues = [sheet[top : top + ROW - 1, round(user.tracks.axis.x(t)), 2] for t in (1.25, 1.75)]
    peak, trough = (int(column.argmax()) for column in blues)
    assert peak < ROW / 4 < 3 * ROW / 4 < trough  # the timeline plots it too
    user.window.docks["Curves"].raise_()
    for time in (0.1, 0.6, 1.3):
        level = 0.2 + 0.05 * np.sin(2 * np.pi * time)
        assert drawn_at(user, user.plot, user.on_curve(time, level), theme.CHANNELS[0])

    user.pick(settings.source.menu(), "Bake")
    assert isinstance(user.owner.values["radius"], Track)
    assert not settings.isVisible()
    assert red_radius(user) == pytest.approx(0.25, abs=0.005)
    user.press("Ctrl+Z")
    assert settings.isVisible()
    user.right_click(row, None, "Follow", "Stop following")
    assert user.owner.values["radius"] == 0.2


def test_a_parameter_follows_another_and_a_cycle_is_refused(moving):
    user = moving
    user.right_click(user.row("radius"), None, "Follow", "Another parameter", "Sun", "Position")
    settings = user.window.parameters.form.drivers["radius"]
    assert settings.source.text() == "Position of Sun"
    assert [settings.rows[name].field.box.value() for name in ("low", "high")] == [0.2, 0.8]
    user.type(settings.rows["amount"].field.box, 0.2)
    user.editor.playback.seek(0.5)
    assert red_radius(user) == pytest.approx(0.1 + 0.2 * 0.15625, abs=0.005)

    user.press("PgDown")
    assert user.plot.active.title == "Position y"  # x does not move
    before, said = user.project, []
    user.editor.message.connect(said.append)
    user.menu("Layer", "Motion", "Follow", "Another parameter", "Moon", "Radius")
    assert user.project == before
    assert "cycle" in said[0]


def test_a_path_is_drawn_bent_and_followed(launch):
    corners = [(0.15, 0.7), (0.45, 0.7), (0.85, 0.7)]
    position = Track(tuple(Key(float(time), at, "linear") for time, at in enumerate(corners)))
    dot = disc(0.04, fill="#ff0000", position=position)
    user = launch(Project(size=(320, 180), fps=10, layers=(dot,)))
    overlay = user.window.preview.overlay

    def is_drawn_at(x, y):
        x, y = map(round, on_frame(user, x, y))
        red, green, blue, _ = user.look(overlay)[y - 3 : y + 4, x - 3 : x + 4].T
        return ((red > green) & (green > blue + 30)).any()

    def place_at(time):
        user.editor.playback.seek(time)
        return [along.mean() for along in pixels_of(user, 0)]

    assert is_drawn_at(0.3, 0.7)
    user.drag(overlay, on_frame(user, 0.45, 0.7), on_frame(user, 0.45, 0.3), held=CTRL)
    assert not is_drawn_at(0.3, 0.7)
    assert is_drawn_at(0.3, 0.5)
    user.drag(overlay, on_frame(user, 0.55, 0.4), on_frame(user, 0.7, 0.3))
    assert user.project.layers[0].values["position"].keys[1].tangents == pytest.approx(
        (-0.25, 0, 0.25, 0), abs=0.01
    )
    x, y = place_at(1.5)
    assert y < 0.44
    assert is_drawn_at(x, y)
    user.drag(overlay, on_frame(user, 0.2, 0.3), on_frame(user, 0.45, 0.1), held=ALT)
    assert place_at(1.5) == pytest.approx([x, y], abs=0.003)
    assert user.editor.history.count() == 3

    user.menu("Layer", "Motion", "Path", "Turn along")
    assert user.project.values_at(user.project.layers[0], 1.0)["rotation"] == pytest.approx(
        0, abs=2
    )
    assert user.project.values_at(user.project.layers[0], 2.0)["rotation"] > 45


def test_a_new_ring_in_a_loop_shares_the_loop_among_its_copies(moving):
    moving.menu("Layer", "Repeat", "In a ring")
    values = moving.owner.values
    assert values["stagger"] * values["count"] == moving.project.duration
