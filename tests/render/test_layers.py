from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace

from studio import api
from studio.animation.values import File
from studio.document.layer import Generator, Layer, Modifier, Text, Transition
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.render.gl.headless import Headless, headless_renderer
from studio.render.plan.planner import plan_frame
from tests.support import (
    BRUSHES,
    MOUNTAINS,
    SMALL,
    decoded,
    draw,
    encoded,
    flat_picture,
    read,
    shrunk,
    worst,
)
from tests.true_area import box_corners, edge_errors, polygon_coverage


def paint(color, **fields):
    return Layer(
        name=color, content=Generator("color", {"color": color}), **{"duration": 2.0} | fields
    )


def frame(*layers, time=1.0, size=(4, 4)):
    return api.render(Project(size=size, layers=layers), time).astype(int)


BELOW, ABOVE = np.array([200, 100, 40]), np.array([60, 180, 220])
A, B = BELOW / 255, ABOVE / 255


@pytest.mark.parametrize(
    ("blend", "expected"),
    [
        ("normal", ABOVE),
        ("add", encoded(decoded(BELOW) + decoded(ABOVE))),
        ("multiply", 255 * A * B),
        ("screen", 255 * (1 - (1 - A) * (1 - B))),
        ("overlay", 255 * np.where(A < 0.5, 2 * A * B, 1 - 2 * (1 - A) * (1 - B))),
        ("darken", np.minimum(BELOW, ABOVE)),
        ("lighten", np.maximum(BELOW, ABOVE)),
        ("difference", abs(BELOW - ABOVE)),
    ],
)
def test_blend_modes(blend, expected):
    top = paint("#3cb4dc", values={"blend": blend})
    assert worst(frame(paint("#c86428"), top)[..., :3], expected) <= 1
    assert worst(frame(top)[..., :3], ABOVE) == 0  # over nothing, every mode is normal


def test_opacity_mixes_light_and_files_get_straight_alpha():
    half = paint("#ffffff", values={"opacity": 0.6})
    assert worst(frame(paint("#000000"), half)[..., :3], encoded(0.6)) <= 0.5
    assert worst(frame(half), (255, 255, 255, 153)) == 0


def test_hidden_solo_and_out_of_time_layers():
    red, blue = paint("#ff0000"), paint("#0000ff")
    for layers in (
        (red, replace(blue, visible=False)),
        (replace(red, solo=True), blue),
        (red, replace(blue, start=1.5)),
        (red, replace(blue, duration=1.0)),
    ):
        assert worst(frame(*layers), (255, 0, 0, 255)) == 0


def test_a_placed_layer_has_exact_edges():
    layer = paint(
        "#ffffff", values={"position": (0.45, 0.52), "scale": (0.5, 0.5), "rotation": 390.0}
    )
    coverage = polygon_coverage((200, 160), box_corners((90, 83.2), 100, 80, 30))
    assert edge_errors(frame(layer, size=(200, 160))[..., 3], coverage)[0] < 1


def test_a_shrunken_layer_does_not_alias_and_an_enlarged_one_stays_sharp():
    project = api.load("stripes", size=(320, 180), values={"count": 40, "layer.scale": 0.125})
    assert worst(api.render(project)[85:95, 145:175, :3], 188) < 6
    large = draw("antialiased-circle", radius=0.1, **{"layer.scale": 3})[..., 3]
    assert worst(large, draw("antialiased-circle", radius=0.3)[..., 3]) < 6


def test_shrinking_a_layer_shows_what_the_frame_had_cut_off():
    tall = draw(
        "blur",
        0,
        (160, 90),
        {"input": flat_picture("a.png", (9, 9, 9), (80, 120))},
        **{"layer.scale": 0.25},
    )
    assert tall[..., 3].sum() / 255 == pytest.approx(40 * 60, rel=0.01)

    def ink(size, **values):
        words = Text({"text": "H" * 30, "size": size})
        return frame(Layer(name="t", duration=2.0, content=words, values=values), size=(320, 180))[
            ..., 3
        ]

    assert np.abs(ink(0.2, scale=(0.25, 0.25)) - ink(0.05)).mean() < 0.3


def test_a_slide_fades_away_beside_a_narrower_one_that_replaces_it():
    fade = Transition("crossfade", easing="linear", duration=1.0)
    narrow = paint("#0000ff", start=0.5, transition_in=fade, values={"scale": (0.5, 0.5)})
    sides = [
        frame(paint("#ff0000", duration=1.5), narrow, time=t)[0, 0, 3] for t in (0.5, 1.3, 1.5)
    ]
    assert sides == [255, 51, 0]


def test_a_transition_out_mirrors_one_in():
    fade = Transition("crossfade", easing="linear", duration=1.0)
    layer = paint("#ffffff", transition_in=fade, transition_out=replace(fade, id="out"))
    assert [frame(layer, time=t)[0, 0, 3] for t in (0, 0.2, 1, 1.8, 2)] == [0, 51, 255, 51, 0]


@pytest.mark.parametrize("effect", ["circular-reveal", "page-curl", "crossfade"])
def test_overshoot_holds_a_transition_at_its_ends(effect):
    options = {"from_": MOUNTAINS, "to": BRUSHES, "easing": "ease-in-out-back"}
    assert worst(draw(effect, 0.4, options=options), draw(effect, 0, options=options)) == 0
    assert worst(draw(effect, 1.6, options=options), draw(effect, 2, options=options)) == 0


def test_text_is_centred_and_keeps_its_layout_at_any_size():
    layer = Layer(name="t", duration=2.0, content=Text({"text": "HOH\n<b>", "size": 0.2}))
    small, large = (frame(layer, size=(160 * k, 90 * k))[..., 3:] for k in (1, 8))
    assert np.flatnonzero(large.any(axis=(0, 2)))[[0, -1]].mean() == pytest.approx(640, abs=4)
    assert np.abs(small - shrunk(large, 8)).mean() < 1


def test_what_holds_still_is_drawn_once_and_caching_changes_no_pixel():
    project = api.load("circular-reveal", size=SMALL)
    below, above = project.layers
    project = replace(project, layers=(replace(below, modifiers=(Modifier("blur"),)), above))
    plans = [plan_frame(project, time, SMALL) for time in (0.5, 0.6, 0.7, 0.8)]
    with headless_renderer() as renderer:
        for plan in plans:
            before = renderer.passes_drawn
            cached = renderer.pixels(plan, SMALL)
        assert renderer.passes_drawn - before == 1
    with Headless().renderer() as fresh:
        assert (fresh.pixels(plans[-1], SMALL) == cached).all()


def test_the_most_layers_that_a_project_holds_can_be_drawn():
    layers = [paint("#ffffff", values={"opacity": 0.5}) for _ in range(1000)]
    assert worst(frame(*layers), 255) == 0


def lettered(font):
    values = {"text": "i" * 8, "size": 0.3, "font": File(Path(font).absolute())}
    layer = Layer(name="t", duration=2.0, content=Text(values))
    return Project(size=(640, 200), layers=(layer,))


@pytest.mark.linux  # where DejaVu is installed
def test_text_is_set_in_a_font_file_or_an_installed_font_of_its_name():
    """Every letter of this typeface is 0.602 of its size wide."""
    ink = api.render(lettered("elsewhere/DejaVuSansMono.ttf"))[..., 3].sum(axis=0, dtype=float)
    ink = ink[np.flatnonzero(ink)[0] - 2 :][: round(8 * 0.602 * 60)]
    first, last = (
        np.average(np.arange(len(part)), weights=part) for part in np.split(ink[:288], 2)
    )
    assert abs(last + 144 - first - 4 * 0.602 * 60) < 0.5


@pytest.mark.parametrize(("data", "cause"), [(None, "is missing"), (b"words", "is not a font")])
def test_a_bad_font_is_named(data, cause):
    if data:
        Path("mine.ttf").write_bytes(data)
    with pytest.raises(StudioError, match=f"mine.ttf {cause}"):
        api.export(lettered("mine.ttf"), "a.png")


@pytest.mark.parametrize("effect", ["crossfade", "circular-reveal", "page-curl"])
def test_a_transition_ends_on_a_transparent_picture_alone(effect):
    red, blue = (200, 0, 0, 255), (0, 0, 255, 128)
    project = api.load(effect, from_=flat_picture("a.png", red[:3]), to=flat_picture("b.png", blue))
    api.export(project, "%d.png", frames=(119, 119))
    assert (worst(api.render(project, 0), red), worst(read("119.png"), blue)) == (0, 0)
    over = replace(project.layers[1], replaces_below=False)
    assert api.render(replace(project, layers=(project.layers[0], over)), 2)[..., 3].min() == 255
