"""Groups, adjustments, masks, mattes and motion blur, against the maths of each."""

import numpy as np
import pytest
from msgspec.structs import replace
from scipy import ndimage

from studio import api
from studio.document.layer import Adjustment, Generator, Mask, Matte, Modifier, Transition
from studio.document.project import Project
from tests.scene.layers import SIZE, disc, frame, group, keyed, layer, paint, photo
from tests.support import draw_linear, positions, smoothstep, worst

X, Y = positions(SIZE)
BLUR = Modifier("blur", {"radius": 0.06})


def linear(*layers, time=1.0, **canvas):
    return draw_linear(Project(size=SIZE, layers=layers, **canvas), time)


def hidden(source):
    return replace(source, visible=False)


def test_a_group_fades_as_one_so_that_its_layers_do_not_show_through_each_other():
    overlapping = disc(0.3, fill="#ff0000"), disc(0.2, fill="#0000ff")
    assert worst(linear(group(*overlapping, opacity=0.5)), linear(*overlapping) / 2) < 2e-3


def test_a_group_s_modifier_acts_on_its_layers_together_and_on_no_others():
    pair = disc(0.1, center=(0.45, 0.5)), disc(0.1, center=(0.55, 0.5))
    blurred = linear(replace(group(*pair), modifiers=(BLUR,)))
    sigma = BLUR.values["radius"] * SIZE[1]
    assert worst(blurred[..., 3], ndimage.gaussian_filter(linear(*pair)[..., 3], sigma)) < 0.005
    over_photo = frame(photo(), replace(group(*pair), modifiers=(BLUR,)))
    assert worst(over_photo[:, :20], frame(photo())[:, :20]) <= 1


def test_a_group_s_transition_brings_in_all_of_it():
    fade = Transition("crossfade", duration=2.0, easing="linear")
    pair = disc(0.3, fill="#ff0000"), disc(0.2, fill="#0000ff")
    assert (
        worst(linear(replace(group(*pair), transition_in=fade), time=0.5), linear(*pair) / 4) < 2e-3
    )


def test_a_group_has_its_own_time():
    growing = replace(disc(keyed(0.1, 0.5)), start=0.5)
    fast = replace(group(growing), start=0.4, duration=1.0)
    fast = replace(fast, content=replace(fast.content, speed=2.0))
    assert worst(frame(fast, time=1.15), frame(disc(0.3))) <= 1  # 1 s into the disc's own time
    assert not frame(fast, time=0.6).any()
    assert not frame(fast, time=1.5).any()


def test_a_child_follows_its_parent_s_transform_and_nothing_else():
    parent = hidden(disc(0.1, rotation=90.0, scale=(2.0, 2.0), opacity=0.2))
    child = replace(disc(0.1, center=(0.5 + 0.15 * 9 / 16, 0.5)), parent=parent.id)
    assert worst(frame(parent, child), frame(disc(0.2, center=(0.5, 0.8)))) <= 1


def test_a_layer_turns_about_its_anchor():
    turned = disc(0.1, anchor=(0.5, 0.25), position=(0.5, 0.25), rotation=-90.0)
    assert worst(frame(turned), frame(disc(0.1, center=(0.5 + 0.25 * 9 / 16, 0.25)))) <= 1


def test_a_crop_cuts_shares_of_the_picture():
    cropped, whole = frame(photo(crop_left=0.25, crop_right=0.5)), frame(photo())
    assert worst(cropped[:, 48:96], whole[:, 48:96]) <= 1
    assert not cropped[:, :48].any()
    assert not cropped[:, 96:].any()


def test_an_adjustment_acts_on_all_below_it_and_on_nothing_above():
    below, above = (photo("brushes.jpg"), disc(0.3, fill="#ff0000")), disc(0.1)
    together = replace(group(*below), modifiers=(Modifier("kaleidoscope"),))
    adjusted = frame(*below, layer(Adjustment(), Modifier("kaleidoscope")), above)
    assert np.abs(adjusted - frame(together, above)).mean() < 0.1
    assert np.abs(adjusted - frame(*below, above)).mean() > 10


def test_an_adjustment_s_opacity_and_mask_say_how_much_it_acts():
    sharp, soft = linear(photo()), linear(photo(), layer(Adjustment(), BLUR))
    half = replace(
        layer(Adjustment(), BLUR, opacity=0.5), masks=(Mask({"width": 1.0, "height": 2.0}),)
    )
    inside = (np.abs(X) < 0.5)[..., None]
    assert worst(linear(photo(), half), sharp + (soft - sharp) * inside / 2) < 2e-3


@pytest.mark.parametrize("invert", [False, True])
@pytest.mark.parametrize("mode", ["alpha", "luma"])
def test_a_matte_keeps_what_another_layer_covers(mode, invert):
    source = hidden(disc(0.3, fill="#808080", opacity=0.8, position=(0.4, 0.5)))
    cut = replace(photo(), matte=Matte({"mode": mode, "invert": invert}, layer=source.id))
    covered = linear(replace(source, visible=True))[..., 3:] * (128 / 255 if mode == "luma" else 1)
    assert worst(linear(source, cut), linear(photo()) * (1 - covered if invert else covered)) < 4e-3


def test_a_matte_stays_where_its_own_layer_is_when_the_cut_layer_moves():
    source = hidden(disc(0.2))
    cut = replace(
        paint("#ffffff", position=(0.6, 0.55), rotation=10.0), matte=Matte(layer=source.id)
    )
    assert worst(frame(cut, source), frame(disc(0.2))) <= 1


def test_a_feather_is_a_smoothstep_about_the_outline():
    mask = Mask({"shape": "ellipse", "width": 0.6, "height": 0.6, "feather": 0.2})
    alpha = linear(replace(paint("#ffffff"), masks=(mask,)))[..., 3]
    assert worst(alpha, smoothstep(0.4, 0.2, np.hypot(X, Y))) < 4e-3


@pytest.mark.parametrize(
    ("second", "joined"),
    [
        ({"mode": "add"}, lambda a, b: a | b),
        ({"mode": "subtract"}, lambda a, b: a & ~b),
        ({"mode": "intersect"}, lambda a, b: a & b),
        ({"mode": "add", "invert": True}, lambda a, b: a | ~b),
    ],
)
def test_masks_join(second, joined):
    masks = Mask({"width": 1.0, "height": 0.5}), Mask({"width": 0.5, "height": 8 / 9} | second)
    wide, tall = (np.abs(X) < 0.5) & (np.abs(Y) < 0.25), (np.abs(X) < 0.25) & (np.abs(Y) < 4 / 9)
    assert worst(linear(replace(paint("#ffffff"), masks=masks))[..., 3], joined(wide, tall)) < 2e-3


@pytest.mark.parametrize("by", ["mask", "matte"])
def test_a_modifier_acts_only_where_its_mask_or_matte_is(by):
    source = hidden(disc(0.25))
    limits = {
        "mask": {"masks": (Mask({"shape": "ellipse", "width": 0.5, "height": 0.5}),)},
        "matte": {"matte": Matte(layer=source.id)},
    }[by]
    name = "brushes.jpg"
    sharp, soft, share = linear(photo(name)), linear(photo(name, BLUR)), linear(disc(0.25))[..., 3:]
    assert (
        worst(linear(source, photo(name, replace(BLUR, **limits))), sharp + (soft - sharp) * share)
        < 8e-3
    )


def test_motion_blur_smears_a_layer_along_the_path_that_it_takes_while_the_shutter_is_open():
    travel = keyed((-0.5, 0.5), (1.5, 0.5))
    alpha = linear(disc(0.1, position=travel, motion_blur=180.0), fps=10.0, loop=True)[..., 3]
    offsets = np.linspace(-0.025, 0.025, 60)  # half a frame of a tenth of a second
    exposed = np.mean([linear(disc(0.1, center=(0.5 + x, 0.5)))[..., 3] for x in offsets], axis=0)
    assert worst(alpha, exposed) < 0.03
    assert worst(alpha, linear(disc(0.1))[..., 3]) > 0.4


def test_motion_blur_leaves_a_still_layer_and_other_layers_alone():
    moving = disc(0.1, position=keyed((0.0, 0.2), (1.0, 0.2)))
    assert worst(frame(disc(0.2, motion_blur=360.0), moving), frame(disc(0.2), moving)) == 0


def test_set_reaches_transforms_links_masks_and_mattes():
    layers = replace(photo(), name="Photo"), replace(disc(0.2), name="Disc")
    inner = replace(group(replace(layer(Generator("stripes")), name="Stripes")), name="Set")
    api.save(Project(size=SIZE, layers=(*layers, inner)), "a.smooth")
    values = {
        "Set.visible": "off",
        "Set.speed": "2",
        "Stripes.parent": "Disc",
        "Photo.matte": "Disc",
        "Photo.matte.invert": "on",
        "Photo.mask.width": "1",
        "Photo.mask.height": "2",
        "Disc.scale": "2,1",
    }
    project = api.load("a.smooth", values=values)
    assert (project.layers[2].content.speed, project.layers[2].duration) == (2, 1)
    assert project.layers[2].children[0].parent == project.layers[1].id
    alpha = api.render(project)[..., 3] / 255
    outside = np.hypot(X / 2, Y) - 0.2
    clear_of_edge = np.abs(outside) > 0.01
    assert worst(alpha[clear_of_edge], ((np.abs(X) < 0.5) & (outside > 0))[clear_of_edge]) < 0.005


@pytest.mark.parametrize("effect", ["circular-reveal", "wave-transition", "iris-wipe", "page-curl"])
def test_a_transition_in_a_small_group_draws_nothing_outside_it(effect):
    second = replace(photo("brushes.jpg"), transition_in=Transition(effect, duration=2.0))
    inset = group(photo(), second, scale=(0.3, 0.3))
    outside = (np.abs(X) > 0.29) | (np.abs(Y) > 0.17)
    for time in (0.3, 1.0, 1.7):
        assert worst(frame(paint("#204060"), inset, time=time)[outside], (32, 64, 96, 255)) <= 1


def test_a_blurred_group_keeps_what_overhangs_its_background():
    pair = group(paint("#204060"), disc(0.2, center=(1.1, 0.5)), scale=(0.5, 0.5))
    blurred = replace(pair, modifiers=(Modifier("blur", {"radius": 0.01}),))
    assert frame(blurred)[54, 154, 3] == frame(pair)[54, 154, 3] == 255


def test_an_adjustment_moves_and_scales_with_its_group():
    shape, placing = disc(0.2, center=(1.2, 0.5)), {"scale": (0.5, 0.5)}
    adjusted = linear(group(shape, layer(Adjustment(), BLUR), **placing))
    assert worst(adjusted, linear(group(replace(shape, modifiers=(BLUR,)), **placing))) < 0.01


def test_a_group_s_motion_blur_leaves_its_layers_blending_as_they_did():
    def tinted(**blur):
        moving = keyed((0.0, 0.5), (1.0, 0.5))
        return frame(
            photo(),
            group(disc(0.3, fill="#ff8000", blend="multiply"), position=moving, **blur),
            fps=10.0,
        )

    sharp, blurred = tinted(), tinted(motion_blur=360.0)
    assert worst(sharp[40:68, 82:110], blurred[40:68, 82:110]) <= 1
    assert worst(sharp, blurred) > 30


@pytest.mark.parametrize("what", ["mask", "matte", "child"])
def test_motion_blur_is_smooth_whichever_part_moves(what):
    travel, white = keyed((-1.5, 0.5), (2.5, 0.5)), paint("#ffffff", motion_blur=360.0)
    source, sides = hidden(disc(0.1, position=travel)), [disc(0.01, center=(x, x)) for x in (0, 1)]
    mask = Mask({"shape": "ellipse", "width": 0.2, "height": 0.2, "center": travel})
    one = {
        "mask": replace(white, masks=(mask,)),
        "matte": replace(white, matte=Matte(layer=source.id)),
        "child": group(disc(0.1, position=travel), *sides, motion_blur=360.0),
    }[what]
    row = linear(source, one, fps=10.0, loop=True)[54, :, 3]
    assert 0.5 < row.max() < 0.62
    assert np.abs(np.diff(row)).max() < 0.045
