"""What holds for all effects. A new file in effects/ is tested here with no more ado."""

import random
from pathlib import Path

import numpy as np
import pytest

from studio import api, library
from studio.document import presets
from studio.foundation.paths import SAMPLES
from studio.library.headers import parse_effect
from studio.library.parameters import NUMBERS
from studio.library.parts import library_part
from tests.support import (
    BRUSHES,
    MOUNTAINS,
    SLOWLY_TESTED,
    SMALL,
    THOROUGH,
    draw,
    draw_linear,
    encoded,
    shrunk,
    worst,
    write_cube,
)

EFFECTS = library.all_effects()
TRANSITIONS = [effect for effect in EFFECTS if effect.role == "transition"]
LETTERING = library_part("lettering").header.params
# What every wipe and every shape has is written once, and so is tried on one of each.
TRY_SHARED = ("smooth-mask", "sdf-shape")
SHARED = {
    kind: parse_effect("a.glsl", f'// kind = "{kind}"\n\nfloat {function}(vec2 p);').params
    for kind, function in (("wipe", "wipe"), ("shape", "field"))
}
SHAPES = {"wide": (128, 54), "square": (72, 72), "portrait": (54, 96)}
every_effect = pytest.mark.parametrize("effect", EFFECTS, ids=lambda effect: effect.id)
every_transition = pytest.mark.parametrize("effect", TRANSITIONS, ids=lambda effect: effect.id)


def drawing_params(effect):
    """Not those by which words are set, which the tests of text cover."""
    return {
        n: p for n, p in effect.params.items() if n not in LETTERING or "text" not in effect.params
    }


def others(param):
    """Values unlike the default: the ends of a range, or every choice."""
    match param.type:
        case "angle":
            return [param.default + 37]
        case "float" | "int":
            return [param.min, param.max, param.clamp(0.6287 * param.min + 0.3713 * param.max)]
        case "bool":
            return [not param.default]
        case "choice":
            return [choice for choice in param.choices if choice != param.default]
        case "color":
            return ["#19c37d", "#00000000"]
        case "point":
            return [(0.3, 0.8), (0, 0), (param.max, param.min)]
        case "scale":
            return [(0.5, 0.5), (0, 1), (param.max, 0.3)]
        case "curve":
            return [(0, 0, 0.1, 1, 1, 1), (0, 1, 0, 0, 1, 1, 1, 0)]
        case "image" if param.prepare == "lut":
            return [write_cube("inverse.cube", 2, lambda colours: 1 - colours)]
        case "image" if param.prepare == "outline":
            return [Path(__file__).parents[1] / "data/two-colours.svg"]
    return [SAMPLES / "blobs.png"]


def enabling(effect, param):
    """Values under which a parameter matters."""
    values = {}
    for name, wanted in param.when.items():
        other = effect.params[name]
        values |= enabling(effect, other)
        if isinstance(wanted, tuple):
            values[name] = wanted[0]
        elif bool(other.default) != wanted:
            values[name] = other.max * 0.4 if other.type in NUMBERS else others(other)[0]
    return values


def random_values(effect, dice):
    def pick(param):
        if param.type in NUMBERS:
            return param.clamp(
                dice.choice([param.min, param.max, dice.uniform(param.min, param.max)])
            )
        if param.type == "point":
            return dice.uniform(-0.2, 1.2), dice.uniform(-0.2, 1.2)
        return dice.choice([param.default, *others(param)])

    return {name: pick(param) for name, param in drawing_params(effect).items()}


@every_effect
def test_the_header_explains_everything(effect):
    assert effect.description.endswith(".")
    assert effect.family in library.FAMILIES
    assert [name for name, param in effect.params.items() if not param.help.endswith(".")] == []


@every_effect
def test_it_opens_with_an_animation_that_is_the_same_every_time(effect):
    early, late, again = (draw(effect.id, time) for time in (0.3, 0.9, 0.3))
    assert (early == again).all()
    assert worst(early, late) > 20


@pytest.mark.parametrize("effect", [e for e in EFFECTS if e not in TRANSITIONS], ids=lambda e: e.id)
def test_its_opening_animation_loops(effect):
    assert worst(draw(effect.id, 0), draw(effect.id, 2)) <= 2


@every_effect
def test_every_parameter_changes_the_picture_and_none_gives_nan(effect):
    for name, param in drawing_params(effect).items():
        if name in SHARED.get(effect.kind, ()) and not (THOROUGH or effect.id in TRY_SHARED):
            continue
        base = enabling(effect, param)
        if name == "antialias":  # it takes a hard, slanted edge to show
            base[next(key for key in ("softness", "width", "w") if key in effect.params)] = 0.002
            base |= {"angle": 20} if "angle" in effect.params else {}
        if name == "dither":
            base |= {key: 0.4 for key in ("softness", "glow") if key in effect.params}
        if effect.id == "halftone":  # its dots are too fine for so few pixels
            base["size"] = 0.06
        if effect.id == "outline" and name in library.bundled("group").params:
            continue  # the style of every shape, which is slow to compile round an outline
        if effect.id == "outline":  # a stroke that is partly drawn
            base = {"stroke_width": 0.03, "stroke_color": "#ff0000", "end": 0.7} | base
        if effect.kind == "shape":
            base["fill"] = "#ffffff"

        def frames(value, name=name, base=base):
            alone = {"to": BRUSHES} if name in ("lands", "clear_shadow") else {}
            project = api.load(effect.id, size=SMALL, values=base | {name: value}, **alone)
            linear = draw_linear(project, 0.8)
            assert np.isfinite(linear).all(), (name, value)
            return api.render(project, 0.8) if name == "dither" else encoded(linear)

        plain = frames(param.default)
        changes = [worst(plain, frames(value)) for value in others(param)]
        least = min(changes) if param.type == "choice" else max(changes)
        assert least >= (1 if name == "dither" else 2), name


@every_effect
def test_no_mix_of_extremes_gives_nan_or_impossible_colour(effect):
    dice = random.Random(effect.id)
    for size in SHAPES.values():
        values = random_values(effect, dice)
        pixels = draw_linear(api.load(effect.id, size=size, values=values), dice.uniform(0, 2))
        assert pixels.min() > -0.002, values
        assert (pixels[..., :3] < pixels[..., 3:] + 0.002).all(), values
        assert pixels.max() < 1.002, values


@every_transition
@pytest.mark.parametrize("shape", SHAPES)
def test_a_transition_meets_its_ends_and_does_not_pop(effect, shape):
    """The ends themselves skip the shader, so it is also held to them from a hair's breadth."""
    size, dice = SHAPES[shape], random.Random(effect.id + shape)
    options = {"from_": MOUNTAINS, "to": BRUSHES, "easing": "linear"}
    first, last = (draw("blur", 0, size, {"input": path}) for path in (MOUNTAINS, BRUSHES))
    for values in ({}, random_values(effect, dice)):
        values.pop("map", None)  # the flat parts of a picture switch all at once, and should
        values.pop("antialias", None)
        project = api.load(effect.id, size=size, values=values, **options)
        for time, end, limit in [
            (0, first, 1),
            (4e-7, first, 1),
            (2 - 4e-7, last, 1),
            (2, last, 1),
        ]:
            assert worst(api.render(project, time), end) <= limit, (time, values)
        for time, end in [(0.0002, first), (1.9998, last)]:
            assert np.abs(api.render(project, time) - end).mean() < 1.5, (time, values)


@every_transition
@pytest.mark.parametrize("shape", SHAPES)
def test_a_transition_is_under_way_early_and_still_going_late(effect, shape):
    size = SHAPES[shape]
    options = {"from_": MOUNTAINS, "to": BRUSHES, "easing": "linear"}
    project = api.load(effect.id, size=size, **options)
    for time, end in [(0.3, 0), (1.7, 2)]:
        change = np.abs(api.render(project, time).astype(int) - api.render(project, end))
        assert (change.max(axis=2) > 6).mean() > 0.01, time


@every_transition
def test_a_transition_comes_from_nothing_and_goes_to_nothing(effect):
    for side, times in [("to", (0.004, 1, 1.996)), ("from_", (1.996, 1, 0.004))]:
        project = api.load(effect.id, size=SHAPES["wide"], easing="linear", **{side: BRUSHES})
        gone, _, whole = alphas = [api.render(project, time)[..., 3].mean() for time in times]
        assert gone < 2 < 253 < whole, (side, alphas)


@every_transition
def test_a_transition_between_opaque_pictures_is_opaque(effect):
    for time in (0.3, 1, 1.7):
        assert draw(effect.id, time)[..., 3].min() == 255


@pytest.mark.parametrize("effect", [*map(library.bundled, SLOWLY_TESTED)], ids=SLOWLY_TESTED)
def test_it_looks_the_same_at_540p_and_4k(effect):
    small, large = (
        encoded(shrunk(draw_linear(api.load(effect.id, size=(960 * k, 540 * k)), 0.8), 12 * k))
        for k in (1, 4)
    )
    limit = 6 if effect.id == "edge-detection" else 0.6  # a threshold magnifies lost detail
    assert np.abs(small - large).mean() < limit


@pytest.mark.parametrize(
    ("source", "values"),
    [
        ("smooth-gradient", {"start_color": "#202020", "end_color": "#282828", "angle": 0}),
        ("step-edge", {"background": "#202020", "color": "#282828", "width": 1}),
        ("antialiased-circle", {"background": "#202020", "glow": 0.02, "glow_radius": 0.4}),
    ],
)
def test_slow_gradients_and_glows_have_no_bands(source, values):
    """Averaged over small patches, as the eye does, the levels follow the unrounded picture."""

    def banding(dither):
        project = api.load(source, size=(1296, 720), values=values | {"dither": dither})
        error = shrunk(api.render(project, 1) - encoded(draw_linear(project, 1)), 6)
        return np.sqrt(np.mean(error**2))

    assert banding(True) < min(0.06, banding(False) / 2)


@pytest.mark.parametrize("preset", presets.bundled_presets())
def test_a_preset_draws_something(preset):
    assert draw(preset, 0.8).std(axis=(0, 1)).max() > 10
