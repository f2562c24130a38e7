"""The transition `letters`, against what maths says of a font of plain bars."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import ndimage

from studio import api, library
from studio.document import presets
from studio.document.layer import Text, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from tests.media.fonts import bar_font
from tests.scene.layers import layer, photo
from tests.support import draw_linear, worst

SIZE, EM = (240, 100), 40  # pixels
STILL = {"fade": 0.0, "slide": 0.0, "stagger": 0.0}
SALAM = "\u0633\u0644\u0645"


def title(text, side="transition_in", easing="linear", style=None, **values):
    words = Text({"text": text, "size": EM / SIZE[1], **(style or {"font": bar_font()})})
    moving = Transition("letters", STILL | values, duration=2.0, easing=easing)
    return Project(size=SIZE, layers=(replace(layer(words), **{side: moving}),))


def alpha(project, fraction):
    return draw_linear(project, 2 * fraction)[..., 3]


def bars(pixels):
    """The x, y and area of each, from left to right, in ems from the middle of the frame."""
    labels, count = ndimage.label(pixels > 0)
    each = range(1, count + 1)
    middles = np.reshape(ndimage.center_of_mass(pixels, labels, each), (-1, 2))[:, ::-1] + 0.5
    areas = ndimage.sum_labels(pixels, labels, each) / EM**2
    return np.array(sorted(np.column_stack([(middles - np.divide(SIZE, 2)) / EM, areas]).tolist()))


def shown(project, fraction):
    return (bars(alpha(project, fraction))[:, 2] / 0.12).round(2).tolist()


@pytest.mark.parametrize(
    ("values", "opacities"),
    [
        ({"stagger": 1.0}, [1, 0.5]),
        ({"stagger": 0.5}, [0.6, 0.4, 0.2]),
        ({"stagger": 0.5, "order": "backwards"}, [0.2, 0.4, 0.6]),
        ({"stagger": 0.5, "order": "from-middle"}, [0.17, 0.5, 0.5, 0.17]),
        ({"stagger": 0.5, "by": "word"}, [0.5, 0.5, 0.17, 0.17]),
        ({"stagger": 0.5, "by": "line"}, [0.38] * 4),
    ],
)
def test_each_takes_its_turn(values, opacities):
    assert shown(title("ab cd", fade=1.0, **values), 0.375) == pytest.approx(opacities, abs=0.011)


def test_letters_leave_in_reading_order_too():
    project = title("ab cd", "transition_out", fade=1.0, stagger=1.0)
    assert shown(project, 0.375) == [0.5, 1, 1]
    assert alpha(project, 1).max() == 0


def test_a_letter_slides_scales_and_overshoots_about_its_own_middle():
    values = {"slide": 0.8, "direction": 90.0, "start_scale": 0.2}
    x, y, area = bars(alpha(title("a b", easing="ease-out-back", **values), 0.5)).T
    away = 2.70158 * 0.5**3 - 1.70158 * 0.5**2  # Penner's, which is past its end here
    assert x == pytest.approx([-0.55, 0.45], abs=0.002)
    assert y == pytest.approx([0.8 * away] * 2, abs=0.002)
    assert area == pytest.approx([0.12 * (1 - 0.8 * away) ** 2] * 2, rel=0.01)


@pytest.mark.parametrize("scale", [0.5, 2.0, 3.6])
def test_a_letter_is_nearly_as_exact_on_its_way_as_one_that_is_set_so(scale):
    moving = alpha(title("a", start_scale=2 * scale - 1, turn=60.0), 0.5)
    pivot = 0.5 - 0.05 * EM / SIZE[0], 0.5
    placing = {"rotation": 30.0, "scale": (scale, scale), "anchor": pivot, "position": pivot}
    placed = replace(title("a").layers[0], transition_in=None, values=placing)
    assert worst(moving, alpha(Project(size=SIZE, layers=(placed,)), 0)) < 0.13


@pytest.mark.parametrize("blur", [0.03, 0.2, 0.28])
def test_the_blur_is_a_gaussian(blur):
    project = title("a", blur=blur)
    expected = ndimage.gaussian_filter(alpha(project, 1), blur / 2 * EM)
    assert worst(alpha(project, 0.5), expected) < 0.08 * expected.max()  # it mixes two blurs


def test_a_masked_letter_shows_only_within_its_line():
    (_, y, area), *_ = bars(alpha(title("a", slide=1.25, masked=True), 0.5))
    assert (y, area) == pytest.approx((0.475, 0.06), abs=0.002)


def test_arabic_comes_in_from_the_right_and_each_word_stays_joined():
    project = title(f"{SALAM} {SALAM}", style={"weight": "regular"}, stagger=1.0, slide=0.5)
    columns = np.flatnonzero(alpha(project, 0.25).max(axis=0) > 0.4)
    assert columns.min() > SIZE[0] / 2
    assert len(columns) == np.ptp(columns) + 1 > EM


@pytest.mark.linux  # where Noto's emoji are installed
def test_an_emoji_moves_whole_in_its_colours():
    project = title("\U0001f34e", slide=1.0, direction=0.0)
    moving, resting = (draw_linear(project, time) for time in (1, 2))
    assert np.abs(np.roll(moving, -EM // 2, 1) - resting).sum() < 0.04 * resting.sum()
    assert moving[..., 0].sum() > 3 * moving[..., 1].sum()


@pytest.mark.linux
@pytest.mark.parametrize("time", [1, 2], ids=["moving", "resting"])
def test_a_border_goes_round_an_emoji(time):
    border = {"border_width": 0.06, "border_offset": 0.03, "border_color": "#0000ff"}
    plain, bordered = (
        draw_linear(title("\U0001f34e", style=style, slide=0.5, direction=0.0), time)
        for style in ({"border_width": 0.0}, border)
    )
    away = ndimage.distance_transform_edt(plain[..., 3] < 0.5)
    assert bordered[(away > 2) & (away < 5), 2].min() > 0.95
    assert bordered[away > 8, 3].max() < 0.05


@pytest.mark.parametrize("preset", library.bundled("letters").presets)
@pytest.mark.parametrize("styled", [False, True])
def test_a_preset_starts_from_nothing_and_lands_on_the_text_at_rest(preset, styled):
    style = {"border_width": 0.05, "border_offset": 0.025, "shadow": 1.0, "glow": 1.0, "box": True}
    project = title("Jig saw", style={"leading": 1.0, **(style if styled else {})})
    project = presets.with_named(project, project.layers[0].transition_in.id, preset)
    assert alpha(project, 0).max() == 0
    error = np.abs(draw_linear(project, 1.99999) - draw_linear(project, 2))
    assert error.max() < (0.15 if styled else 0.04)  # where the borders of two letters cross
    assert error.mean() < 3e-4


@pytest.mark.parametrize("second_border", [0.0, 0.02])
def test_letters_with_borders_and_a_shadow_but_no_box_land_at_rest_too(second_border):
    style = {"border_width": 0.02, "border2_width": second_border, "border2_offset": 0.02}
    project = title("l o l", style={**style, "shadow": 1.0, "color": "#00ff00"}, slide=1.0)
    error = np.abs(draw_linear(project, 1.99999) - draw_linear(project, 2))
    assert error.max() < 0.15
    assert error.mean() < 3e-4


def test_frames_in_turn_are_those_drawn_alone():
    moving = title("ab cd\nef", fade=1.0, slide=1.0, blur=0.1, stagger=0.6).layers
    project = Project(size=SIZE, fps=4.0, layers=(photo(), *moving))
    for index, frame in enumerate(list(api.frames(project))):
        api.render(replace(project, layers=()), 0)
        assert worst(frame, api.render(project, project.frame_time(index))) == 0


def test_it_is_refused_as_code_by_name():
    with pytest.raises(StudioError, match=r"Layer 'Title'.*Letters"):
        api.code(api.load("letters"), "web", "a.html")
