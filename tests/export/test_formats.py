"""Every delivery format, read back with FFmpeg, Pillow or MLT."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

from studio import api
from studio.animation.values import Key, Track
from studio.cli import check
from studio.foundation.errors import StudioError, UsageError
from studio.foundation.paths import SAMPLES
from tests.support import (
    SMALL,
    decode,
    decoded,
    draw_linear,
    encoded,
    ffmpeg,
    flat_picture,
    make_clip,
    premultiplied,
    probe,
    read,
    shrunk,
    worst,
)
from tests.true_area import disc_coverage, edge_errors

ANIMATED = ["a.gif", "a.apng", "a.webp"]


def moving_dot(**options):
    path = Track((Key(0.0, (0.15, 0.5), "linear"), Key(2.0, (0.85, 0.5))))
    values = {"center": path, "radius": 0.2, "fill": "#ffcc33"}
    return api.load("antialiased-circle", **{"size": SMALL, "fps": 5, "values": values} | options)


def rendered(project):
    return np.stack(list(api.frames(project))).astype(int)


def animation(path):
    """Its frames, and how many milliseconds each shows for."""
    with Image.open(path) as image:
        frames = [
            (np.asarray(f.convert("RGBA")), f.info["duration"])
            for f in ImageSequence.Iterator(image)
        ]
    return np.stack([frame for frame, _ in frames]).astype(int), [delay for _, delay in frames]


@pytest.mark.parametrize("name", ANIMATED)
def test_a_moving_dot_on_transparency_leaves_no_trail(name):
    api.export(moving_dot(), name)
    frames, expected = animation(name)[0], rendered(moving_dot())
    assert ((frames[..., 3] >= 128) == (expected[..., 3] >= 128)).all()
    assert np.abs(frames - expected)[expected[..., 3] == 255].mean() < 2


@pytest.mark.parametrize("name", ANIMATED)
def test_a_picture_that_leaves_to_transparency_really_goes(name):
    api.export(api.load("smooth-mask", from_=flat_picture("in.png", (9, 90, 200)), fps=3), name)
    assert animation(name)[0][[0, -1], ..., 3].mean(axis=(1, 2)).tolist() == [255, 0]


@pytest.mark.parametrize("name", ANIMATED)
@pytest.mark.parametrize("fps", [30, 60, 120])
def test_one_second_plays_for_one_second_with_no_delay_that_browsers_slow(name, fps):
    api.export(moving_dot(fps=fps, duration=1), name)
    delays = animation(name)[1]
    assert sum(delays) == pytest.approx(1000, abs=0.5)
    assert min(delays) >= (20 if name == "a.gif" else 11)


def test_apng_and_the_best_webp_are_lossless():
    project = api.load("circular-reveal", size=SMALL, fps=3)
    api.export(project, "a.apng")
    api.export(project, "a.webp", quality="best")
    assert (decode("a.apng") == rendered(project)).all()
    assert (animation("a.webp")[0] == rendered(project)).all()


def test_a_gif_of_a_moving_gradient_has_no_blotches_and_still_parts_do_not_flicker():
    gradient = api.load("smooth-gradient", size=(320, 176), fps=10, values={"end_color": "#00ff88"})
    api.export(gradient, "a.gif")
    errors = decode("a.gif") - rendered(gradient)
    assert max(worst(shrunk(error, 8), 0) for error in errors) < 1.5

    wipe = api.load("smooth-mask", size=(320, 180), fps=10)
    api.export(wipe, "b.gif")
    frames, expected = decode("b.gif"), rendered(wipe)
    still = (expected[1:] == expected[:-1]).all(axis=-1)
    assert (frames[1:] == frames[:-1])[still].all()
    assert np.sqrt(np.mean((frames - expected)[..., :3] ** 2)) < 8


@pytest.mark.parametrize(
    ("name", "reader"), [("a.webm", ("-c:v", "libvpx-vp9")), ("a.mov", ()), ("%d.png", ())]
)
def test_transparency_is_straight_with_no_dark_outline(name, reader):
    api.export(moving_dot(), name)
    frames, expected = decode(name, *reader), rendered(moving_dot())
    assert np.abs(frames - expected)[..., 3].mean() < 0.3
    edge = (expected[..., 3] > 20) & (expected[..., 3] < 235)
    assert worst(frames[edge][:, :3].mean(axis=0), (255, 204, 51)) < 3
    assert frames[edge][:, 0].min() > 230


@pytest.mark.parametrize(("name", "codec"), [("a.webm", "vp9"), ("a.mov", "prores")])
def test_video_has_true_colours_and_any_size(name, codec):
    pictures = {
        "from_": flat_picture("a.png", (0, 0x88, 0)),
        "to": flat_picture("b.png", (230, 40, 90)),
    }
    assert api.export(api.load("crossfade", size=(85, 47), fps=5, **pictures), name) == []
    (stream,), frames = probe(name), decode(name)
    tags = [
        stream[key] for key in ("codec_name", "color_space", "color_primaries", "color_transfer")
    ]
    assert (tags, frames.shape) == ([codec, "bt709", "bt709", "bt709"], (10, 47, 85, 4))
    assert worst(frames[[0, -1], 20, 20, :3], [(0, 0x88, 0), (230, 40, 90)]) <= 2


def test_a_16_bit_png_holds_what_8_bits_cannot():
    values = {"start_color": "#202020", "end_color": "#28282880", "angle": 0}
    project = api.load("smooth-gradient", size=(300, 4), values=values)
    api.export(project, "a.png", depth=16)
    levels = np.frombuffer(
        ffmpeg("-i", "a.png", "-f", "rawvideo", "-pix_fmt", "rgba64le", "-"), "<u2"
    )
    linear = draw_linear(project, 1)
    assert (
        worst(levels.reshape(4, 300, 4)[..., 0] / 257, encoded(linear[..., 0] / linear[..., 3]))
        < 0.02
    )


def test_a_sprite_sheets_atlas_finds_every_frame():
    api.export(moving_dot(), "out/dot.json")
    atlas = json.loads(Path("out/dot.json").read_text())
    sheet = read(Path("out", atlas["meta"]["image"]))
    assert sheet.shape[:2] == (atlas["meta"]["size"]["h"], atlas["meta"]["size"]["w"])
    for entry, frame in zip(atlas["frames"], rendered(moving_dot()), strict=True):
        x, y, w, h = (entry["frame"][key] for key in "xywh")
        assert (sheet[y : y + h, x : x + w] == frame).all()
    with pytest.raises(UsageError, match="16384 a side"):
        api.export(api.load("blur", duration=3), "big.json")


def black_to_white(effect, **values):
    pictures = {"from_": flat_picture("a.png", (0,) * 3), "to": flat_picture("b.png", (255,) * 3)}
    return api.load(effect, size=(320, 180), fps=10, easing="linear", values=values, **pictures)


def test_an_obs_stinger_is_the_glow_on_the_left_and_the_matte_on_the_right():
    api.export(black_to_white("circular-reveal"), "a.mov", obs="side-by-side")
    api.export(black_to_white("circular-reveal"), "mask.mp4", obs="mask-only")
    stinger, matte = np.split(decode("a.mov"), 2, axis=2)
    share = decoded(rendered(black_to_white("circular-reveal", glow=0))[..., 0])
    assert worst(matte[..., :3] @ [0.2126, 0.7152, 0.0722], 255 * share) < 8  # ProRes is lossy
    assert np.abs(decode("mask.mp4")[..., 1] - 255 * share).mean() < 1
    assert (matte[..., 3] == 255).all()
    assert stinger[[0, -1], ..., 3].max() == 0
    red, green, blue, _ = stinger[10][stinger[10, ..., 3] > 200].mean(axis=0)
    assert red > green > blue
    with pytest.raises(UsageError, match="cannot hold Page curl"):
        api.export(api.load("page-curl"), "a.webm", obs="side-by-side")


def test_a_logo_wipe_put_together_as_obs_does_is_the_wipe_itself():
    brand = {"color": "#ffd166", "backdrop": "#2a1a8f", "accent": "#ff5c7a"}
    project = black_to_white("logo-wipe", logo=SAMPLES / "mark.svg", **brand)
    api.export(project, "a.mov", obs="side-by-side")
    stinger, matte = np.split(decode("a.mov"), 2, axis=2)
    scenes, alpha = matte[..., :3] / 255, stinger[..., 3:] / 255
    shown = encoded(decoded(stinger[..., :3]) * alpha + scenes * (1 - alpha))
    assert np.abs(shown - rendered(project)[..., :3]).mean(axis=(1, 2, 3)).max() < 2
    assert alpha[[0, -1]].max() == 0
    assert alpha[8].min() == 1
    assert matte[0, ..., :3].max() < 3
    assert matte[-1, ..., :3].min() > 252


def test_a_webm_stinger_has_the_alpha_and_colour_of_a_prores_one():
    project, steps = black_to_white("circular-reveal"), []
    api.export(project, "a.mov", obs="side-by-side")
    api.export(project, "a.webm", obs="side-by-side", progress=lambda *step: steps.append(step))
    errors = premultiplied(decode("a.webm", "-c:v", "libvpx-vp9")) - premultiplied(decode("a.mov"))
    assert np.abs(errors).mean(axis=(1, 2)).max() < 1.5
    assert {name.lower(): tag for name, tag in probe("a.webm")[0]["tags"].items()}[
        "alpha_mode"
    ] == "1"
    assert steps == [(done, 20) for done in range(1, 21)]


@pytest.mark.linux
@pytest.mark.parametrize("effect", ["clock-wipe", "circular-reveal"])
def test_mlt_plays_a_luma_file_as_we_play_the_wipe(effect):
    project = black_to_white(effect, softness=0.2, glow=0)
    api.export(project, "wipe.pgm")
    assert Path("wipe.pgm").read_bytes().startswith(b"P5\n320 180\n65535\n")
    Path("profile").write_text(
        "description=small\ncolorspace=709\n"
        "width=320\nheight=180\nframe_rate_num=10\nframe_rate_den=1\nprogressive=1\n"
        "sample_aspect_num=1\nsample_aspect_den=1\ndisplay_aspect_num=16\ndisplay_aspect_den=9\n"
    )
    command = (
        "melt -quiet -profile ./profile color:black out=19 -track color:white out=19 "
        "-transition luma resource=wipe.pgm softness=0.2 in=0 out=19 a_track=0 b_track=1 "
        "-consumer avformat:melt.mkv vcodec=ffv1 an=1"
    )
    subprocess.run(command.split(), check=True, capture_output=True, input=b"", timeout=60)
    theirs = decode("melt.mkv")[..., 1]
    for index in (4, 10, 16):  # MLT's progress is the frame's number over the count
        ours = 255 * draw_linear(project, 2 * index / 20)[..., 1]
        assert np.abs(theirs[index] - ours).mean() < 1.5


def test_supersampling_smooths_a_jagged_shader_and_leaves_pictures_alone():
    jagged = api.load("antialiased-circle", size=(100, 100), values={"antialias": "none"})
    coverage = disc_coverage((100, 100), (50, 50), 30)
    assert edge_errors(api.render(jagged, supersample=4)[..., 3], coverage)[0] < 11
    photos = api.load("smooth-mask", size=SMALL)
    assert worst(api.render(photos, supersample=3), api.render(photos)) <= 1


def test_motion_blur_smears_an_edge_over_the_shutters_share_of_a_frame():
    options = {"to": flat_picture("a.png", (255,) * 3, (400, 2)), "easing": "linear", "fps": 2.5}
    project = api.load("smooth-mask", values={"softness": 0}, **options)  # 100 pixels a frame
    alpha = api.render(project, 1, shutter=180)[0, :, 3]
    assert worst(alpha, 255 * np.clip((225 - np.arange(400) - 0.5) / 50, 0, 1)) <= 9
    assert [api.render(project, time, shutter=360)[..., 3].mean() for time in (0, 2)] == [0, 255]


@pytest.mark.parametrize(("speed", "notes"), [(1, 0), (0.7, 1)])
def test_a_loop_with_a_seam_is_pointed_out(speed, notes):
    radar = api.load("radar-sweep", size=(64, 64), fps=4, values={"sweep_speed": speed})
    assert len(api.export(radar, "a.json")) == notes
    assert len([finding for finding in check.findings(radar) if "seam" in finding.message]) == notes


def test_a_background_replaces_transparency():
    api.export(moving_dot(background="#102030"), "a.png")
    assert read("a.png")[0, 0].tolist() == [16, 32, 48, 255]


def sound_of(path):
    return np.frombuffer(ffmpeg("-i", path, "-ar", "48000", "-f", "f32le", "-"), "<f4").reshape(
        -1, 2
    )[:, 0]


def loudness(sound, hertz, time):
    t = np.arange(round((time - 0.05) * 48000), round((time + 0.05) * 48000))
    return 2 * abs(np.mean(sound[t] * np.exp(2j * np.pi * hertz * t / 48000)))


@pytest.mark.parametrize("name", ["out.mp4", "out.webm", "out.mov"])
def test_sound_crossfades_under_a_transition(name):
    frames = np.zeros((20, 32, 32, 3))
    clips = {
        key: make_clip(f"{key}.mp4", frames, sound=f"0.5*sin(2*PI*{hertz}*t)")
        for key, hertz in (("from_", 400), ("to", 1000))
    }
    api.export(api.load("circular-reveal", fps=10, easing="linear", **clips), name)
    sound = sound_of(name)
    assert len(sound) == pytest.approx(96_000, abs=1100)
    for time in (0.2, 1, 1.8):
        expected = 0.5 * np.sqrt([1 - time / 2, time / 2])
        assert [loudness(sound, hertz, time) for hertz in (400, 1000)] == pytest.approx(
            expected, abs=0.02
        )


@pytest.mark.parametrize("source", ["in.mp4", "in.webm"])
@pytest.mark.parametrize("name", ["out.mp4", "out.webm", "out.mov"])
def test_sound_stays_in_sync_through_a_trim_and_a_slice(source, name):
    frames = np.zeros((50, 32, 32, 3))
    frames[33] = 255
    make_clip(source, frames, sound="sin(2*PI*2000*t)*between(t,3.3,3.4)*0.8")
    values = {"radius": 0, "picture.clip_start": 2}
    api.export(api.load("blur", input=source, fps=30, values=values), name, frames=(15, 59))
    flash = np.flatnonzero(decode(name)[:, 0, 0, 0] > 128)[0] / 30
    beep = np.flatnonzero(np.abs(sound_of(name)) > 0.4)[0] / 48000
    assert (flash, beep) == pytest.approx((0.8, 0.8), abs=0.008)


@pytest.mark.linux
@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.mov", "a.json", "%d.png", *ANIMATED])
def test_a_full_disk_leaves_the_earlier_file_and_nothing_else(name):
    import resource

    earlier = Path(name.replace("%d", "0"))
    earlier.write_text("earlier")
    project = api.load("circular-reveal", size=SMALL, fps=5)
    list(api.frames(project))  # so that the driver's shader cache is written before the limit
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (3000, limits[1]))
    try:
        with pytest.raises(StudioError, match=r"Cannot write .*too large"):
            api.export(project, name, overwrite=True)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert (os.listdir(), earlier.read_text()) == ([earlier.name], "earlier")


def test_8k_exports():
    api.export(api.load("antialiased-circle", size=(7680, 4320), fps=1), "a.mp4", frames=(1, 1))
    area = (
        np.frombuffer(ffmpeg("-i", "a.mp4", "-f", "rawvideo", "-pix_fmt", "gray", "-"), np.uint8)
        > 188
    )
    assert area.sum() == pytest.approx(np.pi * (0.3 * 4320) ** 2, rel=0.001)


@pytest.mark.parametrize("level", [0, 128, 255])
def test_prores_has_the_levels_of_bt709(level):
    grey = api.load("color", values={"color": "#" + f"{level:02x}" * 3}, size=(32, 32), fps=1)
    api.export(grey, "a.mov", quality="best")
    planes = ffmpeg(
        "-i", "a.mov", "-frames:v", "1", "-f", "rawvideo", "-pix_fmt", "yuv444p10le", "-"
    )
    assert worst(np.frombuffer(planes, "<u2")[: 32 * 32], 64 + 876 * level / 255) < 1
