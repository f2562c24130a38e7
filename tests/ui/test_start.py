from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QMenu

from studio import api
from studio.document import storage, storylines
from studio.document.edits import footage
from studio.document.project import Project
from studio.export.posters import poster_of
from studio.foundation.paths import EXAMPLES, TEMPLATES
from studio.ui.dialogs.start_dialog import StartDialog
from tests.scene.layers import paint
from tests.support import premultiplied, worst
from tests.ui.user import near


def template(name):
    return api.load(next(TEMPLATES.glob(f"*{name}.smooth")), size=(96, 54))


def start_of(user):
    return next((one for one in user.window.findChildren(StartDialog) if one.isVisible()), None)


def test_the_start_opens_a_copy_of_a_template_and_shows_recent_files_with_pictures(user, qtbot):
    storage.save(Project(size=(64, 36), layers=(paint("#00ff00"),)), Path("green.smooth"))
    user.window.documents.open(Path("green.smooth"))
    user.press("Ctrl+Shift+N")
    start = start_of(user)
    titles = ["Transition", "Slide show", "Title", "Lower third", "Stinger", "Loader"]
    assert [card.text() for card in start.templates] == titles
    (recent,) = start.recent
    qtbot.waitUntil(lambda: not recent.picture.isNull())
    assert near(user.look(recent), QColor("#00ff00")).sum() > 3000
    user.click(start.templates[1])
    user.editor.playback.pause()
    assert (start_of(user), user.editor.path) == (None, None)
    assert [row.title for row in user.tracks.rows.all if row.bars] == ["3 titles", "Storyline"]


def test_the_start_is_offered_at_launch_until_it_is_switched_off(user):
    user.window.offer_start()
    user.click(start_of(user).at_launch, (7, 8))
    user.click(start_of(user).empty)
    user.window.offer_start()
    assert (start_of(user), user.project.layers) == (None, ())


@pytest.mark.parametrize("path", sorted(TEMPLATES.glob("*.smooth")), ids=lambda path: path.stem)
def test_a_templates_picture_is_of_the_template(path):
    with Image.open(path.with_suffix(".jpg")) as shipped:
        assert np.abs(np.asarray(shipped, int) - np.asarray(poster_of(path))).mean() < 4


def test_the_stinger_hides_its_cut_and_the_loader_has_no_seam():
    stinger, loader = template("stinger"), template("loader")
    alphas = [api.render(stinger, time)[..., 3] for time in (0, 1, 2)]
    assert (alphas[0].max(), alphas[1].min(), alphas[2].max()) == (0, 255, 0)
    first, last = (premultiplied(api.render(loader, time)) for time in (0, loader.duration))
    assert worst(first, last) <= 2


def test_pictures_take_the_places_of_the_slide_shows_samples():
    files = [(Path(f"{name}.jpg"), 0.0) for name in "abcd"] + [(Path("e.mp4"), 7.0)]
    show = footage.place(footage.place(template("slide-show"), files[:1]), files[1:])
    slides = storylines.main_storyline(show)
    assert [layer.name for layer in slides] == list("abcde")
    assert all("scale" in layer.values for layer in slides)
    assert (slides[-1].duration, slides[-1].end) == pytest.approx((7, show.duration))


def test_examples_are_listed_in_the_order_of_their_numbers(user):
    menu = QMenu(user.window)
    user.window.documents.fill_bundled(EXAMPLES, menu)
    titles = [action.text().partition(".  ")[2] for action in menu.actions()]
    wipe = titles.index("A branded wipe from an SVG logo")
    assert titles[0] == "A page turn for an app"
    assert titles[wipe + 1] == "A loader of melting drops"
