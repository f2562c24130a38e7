"""Switching the frame's shape, exporting several sizes, and lengths in pixels or percent."""

import os
from pathlib import Path

import pytest
from msgspec.structs import replace

from studio import api
from studio.document.layer import Text
from studio.document.project import Project
from tests.scene.layers import disc, layer, paint
from tests.support import read, worst
from tests.ui.canvas import pixels_of

TITLE = layer(Text({"text": "A title that is wide", "size": 0.16, "color": "#00ff00"}))
BADGE = disc(0.1, center=(0.9, 0.15), fill="#ff0000")
DESIGN = Project(size=(320, 180), layers=(paint("#000000"), TITLE, BADGE))


def test_the_window_the_export_dialog_and_python_lay_a_design_out_alike(launch, qtbot):
    api.save(DESIGN, "design.smooth")
    user = launch(DESIGN)
    user.pick(user.window.preview.shape.menu(), "9:16")
    assert user.project == api.load("design.smooth", size=(180, 320))
    xs, _ = pixels_of(user, 1)
    assert (xs.min(), xs.max()) == pytest.approx((0.05, 0.95), abs=0.02)
    user.menu("Canvas", "Shape", "16:9")
    assert (user.project, user.editor.history.count()) == (DESIGN, 2)

    user.press("Ctrl+E")
    dialog = user.window.export_dialog
    more = dialog.form.more_sizes
    place = more.shapes["9:16"].pos()
    for width in (101, 320):  # at first as if 9:16, until the height follows
        user.type(dialog.form.sides[0], width)
        assert [box.isEnabled() for box in more.shapes.values()] == [False, True, True, True, True]
        assert more.shapes["9:16"].pos() == place
    user.click(more.shapes["9:16"], (6, 8))
    more.typed.setText("90x90, wide")
    user.type(dialog.form.output, Path("out/a.png").absolute())
    assert "'wide' is not a width and a height" in dialog.status.text()
    with qtbot.waitSignal(dialog.ended):
        user.type(more.typed, "90x90")
    assert sorted(os.listdir("out")) == ["a-180x320.png", "a-90x90.png", "a.png"]
    assert "a-180x320.png, a-90x90.png" in dialog.status.text()
    for size in ("180x320", "90x90"):
        assert (
            worst(read(f"out/a-{size}.png"), api.render(api.load("design.smooth", size=size), 0))
            <= 1
        )


def test_lengths_are_shown_and_typed_in_pixels_or_percent(launch):
    user = launch(replace(DESIGN, size=(1920, 1080)))
    radius, (x, y) = user.row("radius").field.box, user.row("center").field.boxes
    user.type(radius, "270 px")
    user.type(x, "25%")
    assert (radius.text(), x.text()) == ("0.25", "0.25")
    user.menu("Canvas", "Show lengths in", "Pixels")
    assert [box.text() for box in (radius, x, y)] == ["270px", "480px", "162px"]
    user.type(x, "1001")
    assert user.owner.values["center"] == pytest.approx((1001 / 1920, 0.15), abs=1e-6)
    user.menu("Canvas", "Show lengths in", "Percent")
    x.setFocus()
    user.type(radius, "5")
    assert (user.owner.values["radius"], x.text()) == (0.05, "52.1%")
    assert user.owner.values["center"][0] == pytest.approx(1001 / 1920, abs=1e-6)
    assert user.window.settings.value("canvas/units") == "percent"
