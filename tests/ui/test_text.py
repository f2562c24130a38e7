"""The Text panel, Letters and the repeater, as a user meets them."""

import numpy as np
from scipy import ndimage

from studio.document.layer import Text
from studio.document.project import Project
from tests.media.fonts import collection, variable_font
from tests.scene.layers import disc, layer
from tests.support import worst


def with_layer(launch, one):
    user = launch(Project(size=(480, 270), background="#000000", layers=(one,)))
    user.editor.select(one.content.id)
    user.settle()
    return user


def blobs(user):
    return ndimage.label(user.picture()[..., 0] > 127)[1]


def test_a_font_shows_only_the_rows_that_it_has_a_use_for_and_no_label_is_cut(launch):
    user = with_layer(launch, layer(Text({"text": "ab", "size": 0.4, "box": True, "width": 1.0})))
    for font, row, value in ((collection(), "face", 1), (variable_font(), "font_weight", 900)):
        user.will_name(font.path)
        user.pick(user.row("font").field.button.menu(), "From a file")
        shown = [name for name in ("face", "font_weight", "weight") if user.row(name).isVisible()]
        assert shown == [row]
        thin = user.picture()[..., 0].sum()
        user.type(user.row(row).field.box, value)
        assert user.picture()[..., 0].sum() > 1.2 * thin
    assert user.row("font").field.button.text() == "Bars"
    for row in user.window.parameters.form.params.values():
        assert row.title.fontMetrics().horizontalAdvance(row.title.text()) <= row.title.width()


def test_a_missing_letter_is_named_until_it_goes_and_a_preset_brings_its_easing(launch):
    user = with_layer(launch, layer(Text({"text": "\U0010fffd", "size": 0.3})))
    banner = user.window.preview.banner
    user.picture()
    user.qtbot.waitUntil(lambda: "U+10FFFD" in banner.text.text())
    user.row("text").field.entry.setPlainText("H H H H")
    user.qtbot.waitUntil(lambda: not banner.isVisible())
    assert blobs(user) == 4
    user.pick(user.window.parameters.add.menu(), "Transition in", "Text", "Letters")
    user.pick(user.window.parameters.form.preset.menu(), "Typewriter")
    user.seek(0.45)
    assert (blobs(user), user.owner.easing) == (2, "linear")


def test_a_new_ring_fits_the_frame_and_is_one_step_of_undo(launch):
    user = with_layer(launch, disc(0.4))
    alone = user.picture()
    user.menu("Layer", "Repeat", "In a ring")
    ring = user.picture()[..., 0]
    assert blobs(user) == 8
    assert np.max(ring[[2, -3]]) == 0
    user.type(user.row("count").field.box, 5)
    assert blobs(user) == 5
    user.press("Ctrl+Z", "Ctrl+Z")
    assert worst(user.picture(), alone) == 0
