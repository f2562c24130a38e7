"""Finding effects and presets, and what they bring when they are used."""

import numpy as np
from PySide6.QtWidgets import QApplication

from studio import api, library
from studio.ui.panels.library.thumbnail_grid import badge_in, star_in
from tests.support import flat_picture, worst


def titles(user):
    return [tile.title for tile in user.window.library.grid.tiles]


def click_in_tile(user, title, button_in):
    grid = user.window.library.grid
    user.click(grid, button_in(grid.visualRect(grid.indexAt(user.tile(title)))).center())


def open_shelf(user, name):
    user.click(user.window.library.buttons[name])


def test_shelves_hold_effects_by_purpose_and_the_chapter_is_one_click_away(user):
    assert {"Moves", "Wipes", "Colour", "Backgrounds"} <= set(titles(user))
    assert "Push up" not in titles(user)
    open_shelf(user, "Looks")
    assert ("Blur" in titles(user), "Push" in titles(user)) == (True, False)
    open_shelf(user, "Chapter")
    assert titles(user)[0] == "Chapter"
    assert {"Circular reveal", "Challenges", "Page curl", "Tutorials", "Badge"} <= set(titles(user))
    assert "Push" not in titles(user)


def test_a_search_looks_past_the_shelf_and_enter_takes_the_best_match(user, qtbot):
    open_shelf(user, "Chapter")
    user.press("Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "push up")
    user.press("Return")
    assert (user.owner.effect, user.owner.values) == ("push", {"angle": 270})
    user.type(user.window.library.search, "xyzzy")
    assert user.window.library.nothing.isVisible()


def test_a_badge_unfolds_presets_and_one_is_added_without_opening_keyframes(user):
    user.type(user.row("glow").field.box, 0.2)
    design = user.project
    click_in_tile(user, "Kaleidoscope", badge_in)
    assert titles(user).index("Mandala") == titles(user).index("Kaleidoscope") + 1
    assert user.project == design
    user.double_click(user.window.library.grid, user.tile("Mandala"))
    assert user.owner.values == {"segments": 12, "zoom": 0.8}
    click_in_tile(user, "Kaleidoscope", badge_in)
    assert "Mandala" not in titles(user)


def test_the_preset_row_swaps_presets_and_keeps_other_values(user):
    user.type(user.row("edge_width").field.box, 0.1)
    button = user.window.parameters.form.preset
    assert button.text() == "Default"
    user.pick(button.menu(), "Circle from a button")
    user.pick(button.menu(), "Soft spotlight")
    assert user.owner.values == {"edge_width": 0.1, "softness": 0.6, "glow": 0}
    assert button.text() == "Soft spotlight"
    user.type(user.row("softness").field.box, 0.5)
    assert button.text() == "Custom"
    user.press("Ctrl+Z", "Ctrl+Z")
    assert button.text() == "Circle from a button"


def test_the_preset_row_saves_a_preset_with_its_logo_and_brings_it_back(launch):
    values = {"logo": flat_picture("logo.png", (255, 0, 0, 255)), "color": "#ff5a36"}
    user = launch(api.load("logo-wipe", size=(96, 54), values=values))
    button, frame = user.window.parameters.form.preset, api.render(user.project)
    with user.answering("Ember"):
        user.pick(button.menu(), "Save as preset")
    assert button.text() == "Ember"
    assert "Saved Ember" in user.window.statusBar().currentMessage()
    user.pick(button.menu(), "Branded logo")
    assert worst(api.render(user.project), frame) > 50
    user.pick(button.menu(), "Ember")
    assert worst(api.render(user.project), frame) == 0


def test_favourites_and_recents_last_to_the_next_start(launch):
    user = launch()
    design, grid = user.project, user.window.library.grid
    for title in ("Clock", "Cube", "Clock"):
        click_in_tile(user, title, star_in)
    assert user.project == design
    for title in ("Iris", "Dots"):
        user.click(grid, user.tile(title))
    user.right_click(grid, user.tile("Dots"), "Favourite")
    user.menu("Layer", "Add", "Modifier", "Looks", "Blur")
    user.editor.history.setClean()
    user.window.close()
    user = launch()
    open_shelf(user, "Favourites")
    assert titles(user) == ["Favourites", "Dots", "Cube"]
    open_shelf(user, "Recent")
    assert titles(user) == ["Recent", "Blur", "Dots"]


def test_a_transition_brings_its_length_and_easing_unless_the_length_was_tuned(launch):
    user = launch(api.load("blur"))
    for name, family, tuned in [
        ("push", "Moves", 0),
        ("cube", "In depth", 0),
        ("spin", "Moves", 0.33),
    ]:
        effect = library.bundled(name)
        if tuned:
            user.type(user.row("length").field.box, tuned)
        user.menu("Layer", "Add", "Transition in", family, effect.title)
        assert (user.owner.duration, user.owner.easing) == (tuned or effect.duration, effect.easing)


def test_thumbnails_play_on_hover_and_take_the_users_pictures(launch, qtbot):
    user = launch(thumbnails=True)
    grid = user.window.library.grid
    user.press("Ctrl+F")
    qtbot.keyClicks(QApplication.focusWidget(), "straight sweeps")
    assert titles(user)[1:] == ["Smooth mask"]

    def wait_for(is_wanted):
        qtbot.waitUntil(lambda: bool(is_wanted(user.look(grid)[..., :3]).sum() > 300))

    wait_for(lambda pixels: np.ptp(pixels, axis=2) > 100)
    colours = {"green.png": (0, 255, 0), "purple.png": (255, 0, 255)}
    user.drop(user.window.preview.view, [flat_picture(*one) for one in colours.items()])
    for colour in colours.values():
        wait_for(lambda pixels, colour=colour: np.abs(pixels - colour).max(axis=2) < 12)
    user.hover(grid, user.tile("Smooth mask"))
    still = user.look(grid)
    qtbot.waitUntil(lambda: bool(worst(user.look(grid), still) > 60))


def test_thumbnails_in_view_come_first_and_far_ones_wait(user):
    grid = user.window.library.grid
    user.tile("Stripes")
    wanted = [entry.title for entry in grid.nearest_first()]
    assert wanted.index("Stripes") < wanted.index("Basic shape")
    assert "Push" not in wanted
