"""Clips made by Debian's FFmpeg or by Pillow, read through the renderer."""

import random
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from studio import api
from studio.document.edits import timing
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box
from studio.media.fitting import Window, fit_overlay, fit_picture
from studio.media.opening import open_media
from tests.support import MOUNTAINS, decoded, encoded, ffmpeg, make_clip, read, worst, write

COLOURS = np.array([(0, 136, 0), (230, 40, 90), (30, 60, 220)])
TIMES = (0.0, 0.099, 0.1, 0.4, 0.5, 1.9)  # and which of three frames shows at each
SHOWN = (0, 0, 1, 1, 2, 2)


def played(path, **options):
    return api.load("blur", input=path, values={"radius": 0} | options.pop("values", {}), **options)


def flat_frames(colours, size=(48, 32)):
    return np.array([np.full((size[1], size[0], len(colour)), colour) for colour in colours])


def counter(count):
    return flat_frames([(20 + 3 * i,) * 3 for i in range(count)])


def number_shown(pixels):
    return round((int(pixels[0, 0, 1]) - 20) / 3)


@pytest.mark.parametrize("name", ["a.mp4", "a.webm", "a.gif", "a.webp", "a.png"])
def test_frames_at_uneven_times_show_when_they_should_and_the_last_holds(name):
    frames = flat_frames(COLOURS)
    if name in ("a.mp4", "a.webm"):
        make_clip(name, frames, "-fps_mode", "passthrough", filters="setpts='if(eq(N,2),5,N)',")
    else:
        first, *rest = (Image.fromarray(frame.astype(np.uint8)) for frame in frames)
        first.save(name, save_all=True, append_images=rest, duration=[100, 400, 100], lossless=True)
    project = played(name, duration=2)
    for index in (0, 1, 2, 3, 4, 5, 3, 0, 4, 2):
        assert worst(api.render(project, TIMES[index])[..., :3], COLOURS[SHOWN[index]]) <= 3


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", "-g 12 -bf 3 -x264-params open-gop=1:scenecut=0"),
        ("a.mov", "-c:v libx265 -x265-params keyint=16:log-level=0"),
        ("a.ts", "-c:v libx264 -g 12"),
        ("a.webm", "-g 20 -b:v 1M"),
        ("a.flv", "-c:v libx264 -g 12"),
        ("a.mpg", "-c:v mpeg2video -g 12 -bf 2 -q:v 1"),
        ("a.mov", "-c:v prores_ks -pix_fmt yuv422p10le"),
    ],
)
def test_seeking_and_playing_give_the_same_frame(name, options):
    project = played(make_clip(name, counter(70), *options.split()), fps=10, duration=7)
    frames = list(api.frames(project))
    assert [number_shown(frame) for frame in frames] == list(range(70))
    for index in np.random.default_rng(2).permutation(70)[:30]:
        assert (api.render(project, index / 10 + 0.05) == frames[index]).all()


def test_a_transition_between_clips_skips_none_of_their_frames():
    clip = make_clip("a.mp4", counter(20))
    project = api.load("smooth-mask", from_=clip, to=clip, fps=10)
    assert [number_shown(frame) for frame in api.frames(project)] == list(range(20))


def test_trimming_a_layer_trims_its_clip():
    project = played(make_clip("a.mp4", counter(20)))
    layer_id = project.layers[0].id
    project = timing.move(timing.trim(project, layer_id, 0.8, 2), layer_id, 0)
    assert number_shown(api.render(project, 0.05)) == 8


@pytest.mark.parametrize("matrix", ["bt709", "smpte170m"])
@pytest.mark.parametrize("levels", ["tv", "pc"])
def test_a_clip_has_its_true_colours(matrix, levels):
    project = played(
        make_clip("a.mp4", flat_frames(COLOURS), "-qp", "0", matrix=matrix, levels=levels)
    )
    for index, colour in enumerate(COLOURS):
        assert worst(api.render(project, index / 10 + 0.05)[..., :3], colour) <= 2


def test_hdr_is_brought_down_to_srgb():
    """In HLG, 18% grey is signalled as 38%."""
    tags = ["-color_trc", "arib-std-b67", "-color_primaries", "bt2020", "-pix_fmt", "yuv420p10le"]
    clip = make_clip("a.mp4", flat_frames([(97,) * 3, (255,) * 3]), *tags, matrix="bt2020nc")
    assert worst(api.render(played(clip), 0)[..., :3], encoded(26 / 203)) <= 2
    assert api.render(played(clip), 0.15)[..., :3].min() > 245


@pytest.mark.parametrize("turn", [90, 180, 270])
def test_a_phone_clip_stands_upright(turn):
    frame = np.zeros((1, 32, 48, 3))
    frame[0, :16, :24] = 255
    make_clip("flat.mp4", frame)
    data = bytearray(Path("flat.mp4").read_bytes())
    cos, sin = (round(f(np.radians(turn))) << 16 for f in (np.cos, np.sin))
    start = data.index(b"tkhd") + 44
    data[start : start + 20] = np.array([cos, sin, 0, -sin, cos], ">i4").tobytes()
    Path("a.mp4").write_bytes(data)
    ffmpeg("-i", "a.mp4", "upright.png")
    assert worst(read("upright.png")[..., :3], np.rot90(frame[0], -turn // 90)) < 9
    assert worst(api.render(played("a.mp4")), read("upright.png")) <= 3


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.webm", "-c:v libvpx-vp9 -pix_fmt yuva420p"),
        ("a.mov", "-c:v prores_ks -pix_fmt yuva444p10le -bsf prores_metadata=colorspace=1"),
    ],
)
def test_alpha_in_a_clip_is_kept(name, options):
    clip = make_clip(name, flat_frames([(230, 40, 90, 128), (230, 40, 90, 30)]), *options.split())
    assert worst(api.render(played(clip, size=(20, 20)), 0), (230, 40, 90, 128)) <= 3
    assert worst(api.render(played(clip), 0.15)[..., 3], 30) <= 2


def test_a_numbered_sequence_plays_at_the_projects_rate_or_its_own():
    for index, frame in enumerate(counter(12)):
        write(f"shot_{index + 995:03d}.png", frame)
    project = played("shot_%03d.png", fps=7, duration=2)
    assert [number_shown(frame) for frame in api.frames(project)] == [*range(12), 11, 11]
    slow = played("shot_%03d.png", values={"picture.sequence_fps": 2})
    assert number_shown(api.render(slow, 1.6)) == 3


@pytest.mark.parametrize("suffix", ["heic", "avif", "webp", "tiff"])
def test_modern_stills_are_read_with_their_alpha(suffix):
    options = {} if suffix == "tiff" else {"quality": 95}
    Image.new("RGBA", (64, 48), (230, 40, 90, 128)).save(f"a.{suffix}", **options)
    assert worst(api.render(played(f"a.{suffix}")), (230, 40, 90, 128)) <= 3


def test_an_svg_is_sharp_at_any_size():
    Path("a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" width="0.5in" viewBox="0 0 4 2">'
        '<rect x="1" width="1" height="2" fill="#e6285a"/></svg>'
    )
    assert played("a.svg").size == (48, 24)
    row = api.render(played("a.svg", size=(800, 400)))[200]
    assert (row[:, 3] == np.repeat([0, 255, 0, 0], 200)).all()
    assert worst(row[300], (230, 40, 90, 255)) == 0


def profile(primaries):
    """sRGB's own profile with other primaries, given in XYZ under D50."""
    data = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    for tag, xyz in zip((b"rXYZ", b"gXYZ", b"bXYZ"), primaries, strict=True):
        entry = data.index(tag)
        place = int.from_bytes(data[entry + 4 : entry + 8]) + 8
        data[place : place + 12] = (np.array(xyz) * 65536).round().astype(">i4").tobytes()
    return bytes(data)


def test_a_display_p3_picture_is_converted_with_its_alpha_kept():
    p3 = profile([(0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)])
    Image.new("RGBA", (8, 8), (200, 100, 60, 128)).save("a.png", icc_profile=p3)
    to_srgb = [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]]
    expected = encoded(to_srgb @ decoded([200, 100, 60]))
    assert worst(api.render(played("a.png")), (*expected, 128)) <= 1.5


def test_a_cut_off_clip_plays_as_far_as_it_can_or_says_what_is_wrong():
    for name in ("a.mkv", "a.mp4"):
        data = make_clip(name, counter(70), "-g", "5").read_bytes()
        Path(name).write_bytes(data[: len(data) * 2 // 3])
    assert 10 < number_shown(api.render(played("a.mkv", duration=7), 7)) < 69
    with pytest.raises(StudioError, match=r"a\.mp4 .* cut off"):
        played("a.mp4")


def test_a_playlist_cannot_reach_other_files():
    make_clip("secret.mp4", counter(2))
    Path("a.mp4").write_text("ffconcat version 1.0\nfile secret.mp4\n")
    with pytest.raises(StudioError, match="not a picture or a clip"):
        played("a.mp4")


@pytest.mark.parametrize("family", ["No Such Font", "serif", "monospace"])
def test_text_in_an_svg_shows_whatever_font_it_names(family):
    Path("a.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">'
        f'<text y="40" font-family="{family}" font-size="40">Hi</text></svg>'
    )
    assert (api.render(played("a.svg"))[..., 3] == 255).sum() > 100


@pytest.mark.parametrize("primaries", ["smpte432", "bt2020"])
def test_a_wide_gamut_clip_has_the_colours_that_zimg_gives(primaries):
    tags = ["-color_primaries", primaries, "-color_trc", "iec61966-2-1"]
    clip = make_clip("a.mp4", flat_frames([(180, 110, 70)]), *tags)
    ffmpeg("-i", clip, "-vf", "zscale=p=bt709:t=iec61966-2-1:m=gbr:r=pc,format=gbrp", "a.png")
    assert worst(api.render(played(clip))[..., :3], read("a.png")[..., :3]) <= 2


@pytest.mark.parametrize("layout", ["yuv420p", "yuv422p10le", "yuv444p"])
@pytest.mark.parametrize("turn", [0, 90, 180])
def test_a_part_that_is_converted_alone_is_that_part_of_the_whole(layout, turn):
    photo = read(MOUNTAINS)[300:492, 600:920, :3].astype(np.uint8)
    stored = make_clip("stored.mp4", [photo] * 2, "-pix_fmt", layout)
    ffmpeg("-i", stored, "-c", "copy", "-metadata:s:v", f"rotate={turn}", "turned.mp4")
    clip, dice = open_media(Path("turned.mp4").absolute()), random.Random(turn)

    def levels(window):
        pixels = clip.fitted(0, window)
        return pixels if pixels.dtype == np.uint8 else encoded(pixels / 65535)

    for scale in (1, 0.5, 2, dice.uniform(0.4, 2)):
        whole = Box(0, 0, *(round(side * scale) for side in clip.size))
        left, top = (dice.randrange(side - 30) for side in whole.size)
        part = levels(Window.onto(whole, Box(left, top, left + 30, top + 30)))
        errors = part.astype(float) - levels(Window(whole.size))[top : top + 30, left : left + 30]
        assert np.abs(errors).max() <= (1 if scale in (1, 0.5, 2) else 3), scale


@pytest.mark.parametrize("depth", [np.uint8, np.uint16])
def test_fitting_only_what_shows_of_an_overlay_changes_no_pixel(depth):
    dice = np.random.default_rng(1)
    for _ in range(30):
        pixels = dice.integers(0, np.iinfo(depth).max, (60, 90, 4), depth)
        (top, bottom), (left, right) = (sorted(dice.integers(0, n + 1, 2)) for n in (60, 90))
        alpha = pixels[top:bottom, left:right, 3].copy()
        pixels[..., 3] = 0
        pixels[top:bottom, left:right, 3] = alpha
        scale = dice.choice([1, dice.uniform(0.2, 3)])
        whole = Box(0, 0, 90 * scale, 60 * scale)
        window = Window.onto(whole, whole.inner_pixels() & Box(dice.integers(9), 0, 200, 200))
        plain = fit_picture(pixels if depth == np.uint16 else Image.fromarray(pixels), window)
        assert worst(fit_overlay(pixels, window), plain) <= (1e-4 if depth == np.uint16 else 1)
