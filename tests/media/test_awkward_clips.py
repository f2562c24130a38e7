"""Clips as cameras, recorders and joins leave them. Debian's FFmpeg is the player to match."""

import gc
import os
import struct
from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from studio import api
from studio.document import edits
from studio.document.edits.applying import picture_layer
from studio.document.project import Project
from studio.media.clips import clip_reader
from tests.media.test_clips import COLOURS, counter, flat_frames, number_shown, played
from tests.support import decode, ffmpeg, make_clip, read, worst


def joined(name, *parts):
    Path(name).write_bytes(b"".join(Path(part).read_bytes() for part in parts))
    return name


def assert_plays_and_seeks(path, count):
    project = played(path, fps=10, duration=count / 10)
    assert [number_shown(frame) for frame in api.frames(project)] == list(range(count))
    for index in np.random.default_rng(1).permutation(count)[:25]:
        assert number_shown(api.render(project, index / 10 + 0.05)) == index


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.avi", "-c:v libx264 -g 12 -bf 3 -x264-params b-adapt=0:scenecut=0"),
        ("a.avi", "-c:v libx264 -g 12 -bf 2 -x264-params b-adapt=0:scenecut=0:open-gop=1"),
        ("a.avi", "-c:v mpeg4 -g 12 -bf 2 -q:v 1"),
        ("a.avi", "-c:v mjpeg -q:v 1 -strict -1"),
        ("a.mkv", "-c:v libx264 -g 12 -output_ts_offset 100"),
        ("a.ts", "-c:v libx264 -g 12 -output_ts_offset 95441"),  # its clock wraps part way
        ("a.mp4", "-g 12 -movflags frag_keyframe+empty_moov"),
    ],
)
def test_frames_come_in_order_whatever_their_timestamps(name, options):
    assert_plays_and_seeks(make_clip(name, counter(60), *options.split()), 60)


@pytest.mark.parametrize(
    ("suffix", "codec"), [("ts", "-c:v libx264"), ("mpg", "-c:v mpeg2video -q:v 1 -bf 2")]
)
@pytest.mark.parametrize("jump", [0, 500])
def test_joined_recordings_play_one_after_another(suffix, codec, jump):
    parts = [
        make_clip(f"{n}.{suffix}", part, *f"{codec} -g 8 -output_ts_offset {n * jump}".split())
        for n, part in enumerate(np.split(counter(60), 3))
    ]
    assert_plays_and_seeks(joined(f"all.{suffix}", *parts), 60)


def test_a_clip_whose_shape_changes_is_never_squeezed():
    square = np.zeros((5, 48, 48, 3))
    square[:, 12:36, 12:36] = 255
    wide = np.pad(square, ((0, 0), (0, 0), (24, 24), (0, 0)))
    clips = [make_clip(f"{n}.ts", one, "-c:v", "libx264") for n, one in enumerate((wide, square))]
    project = played(joined("a.ts", *clips), values={"picture.fit": "contain"})
    for time in (0.2, 0.8):
        assert (api.render(project, time)[..., 1] > 128).sum() == 24 * 24


@pytest.mark.parametrize(
    "matrix",
    [(-1, 0, 0, 1), (1, 0, 0, -1), (0, 1, 1, 0), (0, -1, -1, 0), (0, 1, -1, 0), (0, -1, 1, 0)],
)
def test_any_display_matrix_is_followed(matrix):
    frame = np.zeros((1, 32, 48, 3))
    frame[0, :16, :24], frame[0, :16, 24:] = 255, 128
    data = bytearray(make_clip("flat.mp4", frame).read_bytes())
    a, b, c, d = (value << 16 for value in matrix)
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, a, b, 0, c, d)
    Path("a.mp4").write_bytes(data)
    ffmpeg("-i", "a.mp4", "shown.png")
    assert worst(api.render(played("a.mp4")), read("shown.png")) <= 3


@pytest.mark.parametrize("matrix", ["bt470bg", "smpte240m", "fcc", "bt2020nc"])
def test_any_colour_matrix_is_followed(matrix):
    clip = make_clip("a.mp4", flat_frames(COLOURS[1:2]), "-qp", "0", matrix=matrix)
    assert worst(api.render(played(clip))[..., :3], COLOURS[1]) <= 2


@pytest.mark.parametrize("order", ["tff", "bff"])
def test_fields_are_deinterlaced_alike_when_playing_and_when_seeking(order):
    fields = np.zeros((40, 96, 320), np.uint8)
    for n, field in enumerate(fields):
        field[:, 6 * n + 10 : 6 * n + 40] = 255
    source = "-f rawvideo -pix_fmt gray -s 320x96 -r 20 -i -"
    coding = f"-vf interlace=scan={order}:lowpass=0 -c:v libx264 -pix_fmt yuv420p -crf 5 -g 5"
    flags = ["-flags", "+ildct+ilme", "-top", str(int(order == "tff"))]
    ffmpeg(*source.split(), *coding.split(), *flags, "a.mts", data=fields.tobytes())
    project = played("a.mts")
    frames = np.array(list(api.frames(project)), int)
    assert abs(frames[..., 1] - fields[::2]).mean() < 1
    assert abs(np.diff(frames[1:-1, ..., 1], axis=1)).max() < 100
    for index in (15, 5, 19, 0, 10):
        assert (api.render(project, index / 10) == frames[index]).all()


def test_the_default_video_track_plays():
    first, second = (make_clip(f"{n}.mp4", flat_frames([COLOURS[n]] * 3)) for n in (0, 1))
    tracks = "-map 0 -map 1 -c copy -disposition:v:0 0 -disposition:v:1 default"
    ffmpeg("-i", first, "-i", second, *tracks.split(), "a.mkv")
    assert worst(api.render(played("a.mkv"))[..., :3], COLOURS[1]) <= 3


def test_a_ten_bit_clip_keeps_its_levels():
    ramp = np.tile(np.arange(64, 264, dtype="<u2"), (16, 1))
    planes = np.stack([ramp, np.full_like(ramp, 512), np.full_like(ramp, 512)])
    source = "-f rawvideo -pix_fmt yuv444p10le -s 200x16 -i - -c:v ffv1"
    ffmpeg(*source.split(), "a.mkv", data=planes.tobytes())
    row = api.render(played("a.mkv"), depth=16)[8, :, 1] / 65535
    assert worst(row * 876, np.arange(200)) < 1
    assert len(np.unique(row)) == 200


@pytest.mark.parametrize("width", [32, 16])
@pytest.mark.parametrize(
    ("layout", "levels", "white"),
    [
        ("yuv444p10le", "tv", (940, 512, 512)),
        ("yuv444p10le", "pc", (1023, 512, 512)),
        ("yuv444p12le", "tv", (3760, 2048, 2048)),
        ("yuva444p10le", "tv", (940, 512, 512, 1023)),
        ("gbrp10le", "pc", (1023, 1023, 1023)),
    ],
)
def test_the_white_of_a_deep_clip_is_white(layout, levels, white, width):
    planes = np.repeat(np.array(white, "<u2"), 32 * 32)
    source = f"-f rawvideo -pix_fmt {layout} -color_range {levels} -s 32x32 -i - -c:v ffv1"
    ffmpeg(*source.split(), "a.mkv", data=planes.tobytes())
    assert api.render(played("a.mkv", size=(width, width)), depth=16).min() >= 65533


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mp4", "-c:v libx264 -vf setsar=4/3"),
        ("a.ts", "-c:v libx264 -vf setsar=4/3"),
        ("a.mov", "-c:v prores_ks -pix_fmt yuv422p10le -vf setsar=4/3"),
        ("a.mpg", "-c:v mpeg2video -aspect 16:9"),
        ("a.webm", "-aspect 16:9"),
        ("a.avi", "-c:v mjpeg -strict -1 -aspect 16:9"),
    ],
)
def test_wide_pixels_are_shown_wide_wherever_a_file_says_so(name, options):
    source = "-f lavfi -i color=white:s=96x72:r=25:d=0.2"
    ffmpeg(*source.split(), *options.split(), name)
    assert api.render(played(name)).shape == (72, 128, 4)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("a.mkv", ""),
        ("a.webm", ""),
        ("a.mp4", "-movflags +faststart"),
        ("a.avi", ""),
        ("a.flv", ""),
    ],
)
def test_a_cut_off_clip_is_named_and_a_whole_one_is_not(name, options):
    noise = np.random.default_rng(0).integers(0, 256, (30, 32, 48, 3))
    data = make_clip(name, noise, *options.split()).read_bytes()
    assert api.export(played(name), "whole.webm") == []
    Path(name).write_bytes(data[: len(data) * 2 // 3])
    assert f"{name} is cut off" in api.export(played(name), "cut.webm")[0]


def test_damage_in_the_middle_of_a_clip_is_named():
    noise = np.random.default_rng(0).integers(0, 256, (30, 32, 48, 3))
    data = bytearray(make_clip("a.mp4", noise, "-g", "5").read_bytes())
    data[len(data) // 2 : len(data) * 6 // 10] = bytes(len(data) * 6 // 10 - len(data) // 2)
    Path("a.mp4").write_bytes(data)
    assert "a.mp4 is damaged" in api.export(played("a.mp4"), "out.webm")[0]


@pytest.mark.parametrize("rate", ["25", "30000/1001", "24000/1001", "60"])
@pytest.mark.parametrize("suffix", ["mp4", "mkv"])
def test_a_filter_takes_its_clips_length_and_rate(rate, suffix):
    ffmpeg("-f", "lavfi", "-i", f"testsrc=s=32x32:r={rate}", "-frames:v", "250", f"a.{suffix}")
    project = api.load("blur", input=f"a.{suffix}")
    assert (str(project.rate), project.frame_count) == (rate, 250)


def test_an_export_says_when_a_clip_is_cut_or_runs_out():
    clip = make_clip("a.mp4", counter(20))
    (cut,) = api.export(played(clip, duration=0.5), "short.webm")
    (held,) = api.export(played(clip, duration=3), "long.webm")
    assert "the last 1.5 s of a.mp4" in cut
    assert "a.mp4 for 1 s" in held


def test_a_gif_frame_with_no_disposal_stays():
    palette = bytes([255, 0, 0, 0, 255, 0, 0, 0, 255]).ljust(384, b"\0")
    data = b"GIF89a" + struct.pack("<HHBBB", 6, 2, 0xF6, 0, 0) + palette
    for colour, disposal in enumerate((2, 0, 0)):
        data += b"!\xf9\x04" + struct.pack("<BHBB", disposal << 2 | 1, 10, 9, 0)
        data += b"," + struct.pack("<4HB", 2 * colour, 0, 2, 2, 0)
        data += bytes([7, 6, 128, *[colour] * 4, 129, 0])
    Path("a.gif").write_bytes(data + b";")
    row = api.render(played("a.gif"), 0.25)[0, ::2]
    assert row.tolist() == [[0, 0, 0, 0], [0, 255, 0, 255], [0, 0, 255, 255]]


@pytest.mark.parametrize("delay", [0, 10, 100])
def test_an_apngs_hidden_picture_is_skipped_and_short_delays_are_a_browsers(delay):
    frames = [Image.new("RGB", (8, 8), tuple(colour)) for colour in COLOURS.tolist()]
    cover = Image.new("RGB", (8, 8), "white")
    cover.save("a.png", save_all=True, append_images=frames, default_image=True, duration=delay)
    shown = [frame[0, 0, :3] for frame in api.frames(played("a.png"))]
    assert worst(shown, COLOURS) <= 1


def test_an_apng_blends_half_clear_frames_as_ffmpeg_does():
    first, second = (Image.new("RGBA", (8, 8), c) for c in ((255, 0, 0, 255), (0, 0, 255, 128)))
    first.save("a.png", save_all=True, append_images=[second], duration=100, blend=1)
    assert worst(api.render(played("a.png"), 0.15), decode("a.png")[1]) <= 1


def stacked(paths, starts, length):
    layers = (picture_layer(Path(p), length, start) for p, start in zip(paths, starts, strict=True))
    faint = tuple(replace(layer, values={"opacity": 0.5}) for layer in layers)
    return Project(size=(48, 32), fps=10, duration=max(starts) + length, layers=faint, loop=True)


@pytest.mark.parametrize("suffix", ["mp4", "gif"])
@pytest.mark.parametrize("files", [1, 12])
def test_each_layer_reads_its_clip_once_however_many_there_are(suffix, files, monkeypatch):
    data = make_clip("a.mp4", counter(30)).read_bytes()
    if suffix == "gif":
        data = ffmpeg("-i", "a.mp4", "-f", "gif", "-")
    for n in range(files):
        Path(f"{n}.{suffix}").write_bytes(data)
    project = stacked([f"{n % files}.{suffix}" for n in range(12)], np.arange(12) / 10, 3.0)
    api.export(project, "warm.png")
    starts, start = [], clip_reader.ClipReader._decoded_from
    counted = lambda *arguments: starts.append(1) or start(*arguments)  # noqa: E731
    monkeypatch.setattr(clip_reader.ClipReader, "_decoded_from", counted)
    assert len(list(api.frames(project))) == 41
    assert len(starts) <= 12


@pytest.mark.linux
def test_a_clips_file_and_threads_are_let_go_when_its_layer_ends():
    data = make_clip("a.mp4", counter(3), sound="0.1").read_bytes()
    for n in range(30):
        Path(f"{n}.mp4").write_bytes(data)
    project = stacked([f"{n}.mp4" for n in range(30)], (np.arange(30) * 0.3).tolist(), 0.3)
    counts = []

    def count(*_):
        counts.append([len(os.listdir(f"/proc/self/{kind}")) for kind in ("fd", "task")])

    gc.collect()
    gc.disable()  # they must be closed, not merely collected in time
    try:
        api.export(edits.retime(project, 9.0), "out.mp4", progress=count)
    finally:
        gc.enable()
    files, threads = np.max(counts, axis=0) - counts[8]
    assert files <= 4
    assert threads <= 4 * os.cpu_count() + 4
