"""What nothing touches of a clip goes to the encoder as it is, and looks as if it were drawn."""

import random
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from studio import api
from studio.animation.values import File, Key, Track
from studio.document.edits.applying import picture_layer
from studio.document.layer import Adjustment, Modifier, Text, Transition
from studio.document.project import Project
from studio.export.formats import movies
from studio.media.clips import planes
from studio.media.clips.video import Video
from studio.render.plan import patches, recolouring
from studio.render.plan.nodes import uploads_of
from studio.render.plan.patches import Encoding, plan_patched
from studio.render.plan.planner import plan_frame
from studio.render.plan.sampling import Sampling, plan_shot
from studio.scene import evaluate
from tests.scene.layers import disc, group, keyed, layer, paint, random_layer
from tests.support import (
    BRUSHES,
    MOUNTAINS,
    THOROUGH,
    decode,
    encoded,
    ffmpeg,
    flat_picture,
    make_clip,
    premultiplied,
    worst,
    write_cube,
)

SIZE, MP4 = (320, 192), Encoding("yuv420p")


@pytest.fixture(autouse=True)
def lossless(monkeypatch):
    codec = movies.CODECS[".mp4"]
    exact = movies.Codec(codec.name, codec.layouts, codec.sound, {"good": "preset=ultrafast qp=0"})
    monkeypatch.setitem(movies.CODECS, ".mp4", exact)


def clip(*options, size=SIZE, name="clip.mp4", **tags):
    with Image.open(MOUNTAINS) as photo:
        wide = np.asarray(photo.resize((size[0] + 40, size[1]), Image.LANCZOS))
    frames = [wide[:, 4 * i : 4 * i + size[0]] for i in range(10)]
    return picture_layer(make_clip(name, frames, *options, **tags), 1.0)


def yuv(path):
    data = ffmpeg("-i", path, "-f", "rawvideo", "-pix_fmt", "yuv420p", "-")
    return np.frombuffer(data, np.uint8).reshape(10, -1).astype(int)


def project_of(*layers, size=SIZE):
    return Project(size=size, fps=10.0, duration=1.0, layers=layers)


def both_ways(project, monkeypatch):
    """The errors of the export against one in which every frame is drawn."""
    api.export(project, "quick.mp4", overwrite=True)
    with monkeypatch.context() as plain:
        plain.setattr(Video, "has_planes", lambda *_: False)
        plain.setattr(patches, "_places", lambda *_: None)
        api.export(project, "drawn.mp4", overwrite=True)
    return yuv("quick.mp4") - yuv("drawn.mp4")


def assert_no_jump(errors, rms=1, most=16):
    assert np.abs(errors.mean(axis=1)).max() < 0.3
    assert np.sqrt(np.mean(errors**2, axis=1)).max() < rms
    assert np.abs(errors).max() <= most  # chroma, which drawing scales up and down again


def test_a_clip_with_no_effect_loses_nothing():
    api.export(project_of(clip()), "a.mp4")
    assert (yuv("a.mp4") == yuv("clip.mp4")).all()


def test_a_title_changes_only_its_own_part_of_a_clip():
    title = replace(layer(Text({"text": "Hi", "size": 0.2})), transition_in=Transition("crossfade"))
    api.export(project_of(clip(), title), "a.mp4")
    changed = (yuv("a.mp4") != yuv("clip.mp4"))[:, : SIZE[0] * SIZE[1]].reshape(10, *SIZE[::-1])
    assert changed[1:, 80:112, 144:176].any(axis=(1, 2)).all()
    changed[:, 64:128, 112:208] = False
    assert not changed.any()


@pytest.mark.parametrize("seed", range(3 if THOROUGH else 2))
def test_random_layers_over_footage_look_as_if_all_were_drawn(seed, monkeypatch):
    dice, patched = random.Random(seed), 0
    ground = picture_layer(MOUNTAINS, 1.0) if seed % 2 else clip()
    for _ in range(5):
        layers = []
        for _ in range(dice.randint(1, 3)):
            small = {
                "scale": (0.2, 0.2),
                "position": keyed((dice.random(), 0.2), (0.5, dice.random())),
            }
            one = random_layer(dice)
            one = replace(
                one, values=one.values | small | {"motion_blur": dice.choice([0.0, 360.0])}
            )
            layers.append(dice.choice([one, one, group(one, opacity=0.7)]))
        project = project_of(ground, *layers)
        patched += bool(plan_patched(evaluate(project, 0.5), MP4).patches)
        assert_no_jump(both_ways(project, monkeypatch))
        drawn = api.render(project, 0.5, depth=16) / 257
        assert worst(api.render(project, 0.5), drawn) <= 1.5
    assert patched


@pytest.mark.parametrize("seed", range(4))
def test_a_wide_blur_that_is_drawn_small_looks_as_if_it_were_drawn_whole(seed, monkeypatch):
    dice = random.Random(seed)
    size = [SIZE, (318, 190), (192, 320), SIZE][seed]  # the clip is cropped in two of these
    blur = Modifier("blur", {"radius": keyed(0.03, dice.uniform(0.1, 0.3))})
    ground = clip()
    blurred, adjusted = [replace(ground, modifiers=(blur,))], [ground, layer(Adjustment(), blur)]
    moving = disc(0.05, position=keyed((dice.random(), 0.2), (0.5, dice.random())))
    for layers in (blurred, adjusted, [*blurred, moving], [*adjusted, moving]):
        project = project_of(*layers, size=size)
        shot = plan_patched(evaluate(project, 0.9), MP4)
        assert (shot.form, len(shot.patches)) == ("enlarged", 1 + (moving in layers))
        errors = both_ways(project, monkeypatch)
        assert_no_jump(errors)
        assert np.abs(errors).max() <= 6  # at the frame's edge, which enlarging repeats


def side_of(kind, dice):
    """What a dissolve may leave or reveal."""
    photo = picture_layer(dice.choice([MOUNTAINS, BRUSHES]), 1.0)
    return {
        "clip": lambda: [clip()],
        "cropped clip": lambda: [clip(size=(402, 192), name="wide.mp4")],
        "photo": lambda: [photo],
        "zooming photo": lambda: [replace(photo, values={"scale": keyed((1, 1), (1.3, 1.3))})],
        "colour": lambda: [paint("#20c0f0")],
        "background": list,
    }[kind]()


@pytest.mark.parametrize(
    ("old", "new", "effect", "values"),
    [
        ("clip", "photo", "crossfade", {}),
        ("photo", "clip", "crossfade", {"blend_space": "srgb"}),
        ("background", "clip", "crossfade", {}),
        ("zooming photo", "zooming photo", "crossfade", {}),
        ("cropped clip", "clip", "crossfade", {}),
        ("colour", "photo", "dip-to-color", {"color": "#ff8000"}),
        ("clip", "zooming photo", "dip-to-color", {"mode": "flash"}),
    ],
)
def test_a_dissolve_on_packed_yuv_looks_as_if_it_were_drawn_in_rgb(
    old, new, effect, values, monkeypatch
):
    dice, transition = random.Random(old + new), Transition(effect, values, duration=0.7)
    layers = [*side_of(old, dice), replace(*side_of(new, dice), transition_in=transition)]
    moving = disc(0.05, position=keyed((dice.random(), 0.2), (0.5, dice.random())))
    for above in ([], [moving]):
        project = replace(project_of(*layers, *above), background="#000000")
        shot = plan_patched(evaluate(project, 0.4), MP4)
        assert (shot.form, len(shot.patches)) == ("packed", 1 + len(above))
        assert_no_jump(both_ways(project, monkeypatch))


def test_a_dissolve_of_clips_mixes_light_and_leaves_what_they_share_as_it_was():
    def halves(name, colour):
        frame = np.random.default_rng(0).integers(0, 2, (*SIZE[::-1], 3)) * 255
        frame[:96] = colour
        return picture_layer(make_clip(name, [frame] * 10, "-qp", "0"), 1.0)

    fade = Transition("crossfade", duration=1.0, easing="linear")
    red, green = halves("red.mp4", (255, 0, 0)), halves("green.mp4", (0, 255, 0))
    api.export(project_of(red, replace(green, transition_in=fade)), "a.mp4")
    lumas, given = (
        yuv(n)[:, : SIZE[0] * SIZE[1]].reshape(10, -1, SIZE[0]) for n in ("a.mp4", "red.mp4")
    )
    assert worst(lumas[:, 104:], given[:, 104:]) <= 1  # though much of this noise lies outside RGB
    shares = np.arange(10) / 9
    wanted = 16 + 219 / 255 * (0.2126 * encoded(1 - shares) + 0.7152 * encoded(shares))
    assert worst(lumas[:, 40, 100], wanted) <= 1


@pytest.mark.parametrize(
    ("old", "new", "angle"),
    [("clip", "photo", 180), ("photo", "clip", 0), ("photo", "photo", 90), ("clip", "clip", -90)],
)
def test_a_crisp_push_of_planes_looks_as_if_it_were_drawn(old, new, angle, monkeypatch):
    def pushing(**values):
        push = Transition(
            "push", {"angle": float(angle), "motion_blur": 0.0} | values, duration=0.9
        )
        return project_of(*below, replace(*above, transition_in=push), disc(0.05))

    dice = random.Random(angle)
    below, above = side_of(old, dice), side_of(new, dice)
    assert plan_patched(evaluate(pushing(), 0.4), MP4).form == "pushed"
    assert_no_jump(both_ways(pushing(), monkeypatch), 1.5, 30)  # chroma moves at half the size
    for values in ({"angle": 45.0}, {"motion_blur": 0.5}):
        assert plan_patched(evaluate(pushing(**values), 0.4), MP4).form == "rgba"


def test_the_seam_of_a_pushed_picture_has_the_light_of_its_area():
    black, white = (
        picture_layer(flat_picture(Path(f"{n}.png"), (n, n, n), SIZE), 1.0) for n in (0, 255)
    )
    push = Transition("push", {"motion_blur": 0.0}, duration=1.0, easing="linear")
    api.export(project_of(black, replace(white, transition_in=push)), "a.mp4")
    seams = SIZE[0] * (1 - np.arange(10)[:, None] / 9)
    shares = np.clip(np.arange(SIZE[0]) + 1 - seams, 0, 1)
    assert worst(yuv("a.mp4")[:, : SIZE[0]], 16 + 219 / 255 * encoded(shares)) <= 1


def test_a_width_that_blocks_do_not_fill_is_drawn_in_rgb():
    fading = replace(picture_layer(MOUNTAINS, 1.0), transition_in=Transition("crossfade"))
    for width, form in ((318, "rgba"), (320, "packed")):
        scene = evaluate(project_of(paint("#000000"), fading, size=(width, 192)), 0.5)
        assert plan_patched(scene, MP4).form == form


def test_a_blur_reads_a_clip_at_half_size_and_still_mixes_it_as_light(monkeypatch):
    stripes = np.zeros((*SIZE[::-1], 3), np.uint8)
    stripes[:, ::2] = 255
    blur = Modifier("blur", {"radius": 0.06})
    striped = picture_layer(make_clip("stripes.mp4", [stripes] * 2), 1.0)
    grey, photo = (project_of(replace(one, modifiers=(blur,))) for one in (striped, clip()))
    (upload,) = (one for one in uploads_of(plan_frame(photo, 0.5, SIZE)) if one.media)
    assert upload.load().shape == (96, 160, 4)
    assert worst(api.render(grey)[:, 60:-60, :3], 187.5) <= 1.5  # half of the light, in sRGB
    quick = api.render(photo)
    monkeypatch.setattr(Video, "has_planes", lambda *_: False)
    assert worst(quick, api.render(photo)) <= 1


def test_what_reaches_all_of_the_frame_is_drawn():
    ground, glowing = clip(), Transition("circular-reveal", {"glow": 1.0})
    for layers in (
        (ground, layer(Adjustment(), Modifier("blur"))),
        (ground, replace(disc(0.05), transition_in=glowing)),
        (replace(ground, values={"flip_x": True}),),
        (replace(ground, values={"opacity": 0.9}),),
        (replace(ground, transition_in=Transition("crossfade")),),
    ):
        assert plan_patched(evaluate(project_of(*layers), 0.5), MP4).grounds == ()


@pytest.mark.parametrize(
    "kind", ["full range", "601", "10 bits", "4:4:4", "twice the size", "turned", "odd", "cropped"]
)
def test_any_kind_of_clip_looks_as_if_it_were_drawn(kind, monkeypatch):
    size = (321, 193) if kind == "odd" else SIZE
    ground = {
        "full range": lambda: clip(levels="pc"),
        "601": lambda: clip(matrix="smpte170m"),
        "10 bits": lambda: clip("-pix_fmt", "yuv420p10le"),
        "4:4:4": lambda: clip("-pix_fmt", "yuv444p"),
        "twice the size": lambda: clip(size=(640, 384)),
        "turned": lambda: clip(size=SIZE[::-1]),
        "cropped": lambda: clip(size=(402, 192)),
        "odd": lambda: clip("-pix_fmt", "yuv444p", size=size),
    }[kind]()
    if kind == "turned":
        ffmpeg("-i", "clip.mp4", "-c", "copy", "-metadata:s:v", "rotate=90", "turned.mp4")
        ground = picture_layer(ground.file.with_name("turned.mp4"), 1.0)
    project = project_of(ground, disc(0.1), size=size)
    shot = plan_patched(evaluate(project, 0.5), MP4)
    assert shot.grounds
    assert (shot.form == "planes") == (kind not in ("601", "odd", "cropped"))
    assert_no_jump(both_ways(project, monkeypatch))
    patched = list(api.frames(project))
    monkeypatch.setattr(patches, "_places", lambda *_: None)
    assert worst(patched, list(api.frames(project))) <= 1


@pytest.mark.parametrize(
    ("suffix", "layout"), [(".mov", "yuv444p10le"), (".mov", "yuva444p10le"), (".webm", "yuva420p")]
)
def test_prores_and_video_with_alpha_take_patches_too(suffix, layout, monkeypatch):
    with Image.open(MOUNTAINS) as photo:
        frame = np.array(photo.resize(SIZE).convert("RGBA"))
    frame[..., 3] = np.clip(2 * np.arange(SIZE[0]) - 100, 0, 255)
    options = "-c:v", "ffv1", "-pix_fmt", layout
    ground = picture_layer(make_clip("clip.mkv", [frame] * 3, *options), 0.3)
    project = replace(project_of(ground, disc(0.3, opacity=0.7)), duration=0.3)
    encoding = Encoding(layout, movies.CODECS[suffix].depth)
    assert plan_patched(evaluate(project, 0.1), encoding).form == "planes"
    api.export(project, f"a{suffix}", quality="best")
    decoder = ["-c:v", "libvpx-vp9"] if suffix == ".webm" else []  # FFmpeg's own drops alpha
    shown, drawn = (
        premultiplied(one) for one in (decode(f"a{suffix}", *decoder)[1], api.render(project, 0.1))
    )
    assert abs((shown - drawn).mean()) < 0.5
    assert (shown - drawn).std() < (2.5 if suffix == ".webm" else 0.7)


def test_a_still_frame_is_converted_once_and_shows_for_all_its_time(monkeypatch):
    calls, from_rgba = [], planes.from_rgba
    planes.of_still.cache_clear()
    monkeypatch.setattr(planes, "from_rgba", lambda *a: calls.append(1) or from_rgba(*a))
    api.export(project_of(picture_layer(MOUNTAINS, 1.0), replace(disc(), start=0.5)), "a.mp4")
    changes = np.diff(yuv("a.mp4"), axis=0).any(axis=1)
    assert (len(calls), np.flatnonzero(changes).tolist()) == (2, [4])


def test_a_clip_whose_colours_alone_change_is_looked_up(monkeypatch):
    def recolours(*layers):
        return plan_shot(project_of(*layers), 0.5, Sampling(), MP4).form == "recoloured"

    cube = write_cube("a.cube", 5, lambda c: 0.7 * c**1.5 + 0.3 * c[:, ::-1])
    graded = replace(clip(), modifiers=(Modifier("lut", {"file": File(cube)}),))
    assert not recolours(graded)  # it is too short to pay for the table
    monkeypatch.setattr(recolouring, "_LEAST_PIXELS", 0)
    assert recolours(graded)
    errors = both_ways(project_of(graded), monkeypatch)
    assert abs(errors.mean()) < 0.1
    assert 0 < errors.std() < 0.7

    fading = Modifier("grade", {"exposure": Track((Key(0.0, 0.0), Key(1.0, 1.0)))})
    assert not recolours(replace(graded, modifiers=(fading,)))
    assert not recolours(replace(graded, modifiers=(Modifier("vignette"),)))
    for values in ({"opacity": 0.5}, {"crop_left": 0.1}, {"rotation": 180.0}):
        assert not recolours(replace(graded, values=values)), values
