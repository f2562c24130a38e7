"""Exports, read back with Pillow and FFmpeg."""

import os
from pathlib import Path

import numpy as np
import pytest

from studio import api
from studio.foundation.errors import StudioError, UsageError
from tests.support import MOUNTAINS, SMALL, decode, flat_picture, probe, read, worst


def short(source="circular-reveal", **options):
    return api.load(source, **{"size": SMALL, "fps": 5} | options)


@pytest.mark.parametrize("source", ["circular-reveal", "glowing-edge"])
@pytest.mark.parametrize("quality", ["draft", "best"])
def test_a_sequence_holds_exactly_the_rendered_frames(source, quality):
    project = short(source)
    api.export(project, "deep/er/f%03d.png", quality=quality)
    assert sorted(os.listdir("deep/er")) == [f"f{i:03d}.png" for i in range(10)]
    assert (decode("deep/er/f%03d.png") == np.stack(list(api.frames(project)))).all()


def test_a_slice_is_identical_to_those_frames_of_the_whole():
    api.export(short(), "whole/%d.png")
    api.export(short(), "parts/%d.png", frames=(3, 4))
    api.export(short(), "parts/%d.png", frames=(5, 5))
    assert sorted(os.listdir("parts")) == ["3.png", "4.png", "5.png"]
    for name in os.listdir("parts"):
        assert Path("parts", name).read_bytes() == Path("whole", name).read_bytes()


def test_one_picture_alone_comes_from_or_goes_to_transparency():
    for option, alphas in (("to", [0, 255]), ("from_", [255, 0])):
        api.export(short(**{option: MOUNTAINS}), f"{option}/%d.png")
        assert [read(f"{option}/{i}.png")[..., 3].mean() for i in (0, 9)] == alphas


def test_an_existing_output_is_refused_and_overwriting_leaves_no_stale_frames():
    api.export(short(), "out/%02d.png")
    Path("out/cover.png").write_text("mine")
    with pytest.raises(UsageError, match="overwrite=True"):
        api.export(short(), "out/%02d.png")
    api.export(short(fps=1), "out/%02d.png", overwrite=True)
    assert sorted(os.listdir("out")) == ["00.png", "01.png", "cover.png"]


@pytest.mark.parametrize(
    "output", ["7.png", "%d.png", pytest.param("link.png", marks=pytest.mark.linux)]
)
def test_an_input_is_never_overwritten(output):
    project = short(to=flat_picture("7.png", (1, 2, 3)))
    if output == "link.png":
        os.symlink("7.png", "link.png")
    with pytest.raises(UsageError, match="one of the inputs"):
        api.export(project, output, overwrite=True)


@pytest.mark.parametrize(("output", "earlier"), [("a.mp4", "a.mp4"), ("%d.png", "0.png")])
def test_cancelling_leaves_the_earlier_file_and_nothing_else(output, earlier):
    def cancel(done, total):
        if done == 4:
            raise KeyboardInterrupt

    Path(earlier).write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        api.export(short(), output, overwrite=True, progress=cancel)
    assert os.listdir() == [earlier]
    assert Path(earlier).read_text() == "earlier"


def test_a_folder_that_cannot_be_made_is_named():
    Path("file").touch()
    with pytest.raises(StudioError, match=r"Cannot write .*file.a\.png"):
        api.export(short(), "file/a.png")


def test_mp4_has_true_colours_and_says_so():
    pictures = {
        "from_": flat_picture("a.png", (0, 0x88, 0)),
        "to": flat_picture("b.png", (230, 40, 90)),
    }
    api.export(short("crossfade", fps=15, **pictures), "a.mp4")
    (stream,), frames = probe("a.mp4"), decode("a.mp4")
    tags = [stream[f"color_{name}"] for name in ("space", "primaries", "transfer", "range")]
    assert (tags, stream["pix_fmt"], len(frames)) == (["bt709"] * 3 + ["tv"], "yuv420p", 30)
    assert worst(frames[0, ..., :3], (0, 0x88, 0)) <= 2
    assert worst(frames[-1, ..., :3], (230, 40, 90)) <= 2


def test_mp4_at_a_broadcast_rate_has_every_frame():
    api.export(short(size=(32, 32), fps=29.97, duration=10.01), "a.mp4")
    (stream,) = probe("a.mp4")
    assert (stream["nb_read_frames"], stream["avg_frame_rate"]) == ("300", "30000/1001")
    assert float(stream["duration"]) == pytest.approx(10.01, abs=1e-3)


def test_mp4_of_an_odd_size_is_padded_and_says_so():
    (note,) = api.export(short(size=(853, 480), fps=1), "a.mp4")
    assert "854x480" in note
    assert decode("a.mp4").shape == (2, 480, 854, 4)


def test_mp4_shows_transparency_as_black():
    api.export(short("crossfade", to=flat_picture("a.png", (255, 255, 255, 128))), "a.mp4")
    assert worst(decode("a.mp4")[[0, -1], 0, 0, 0], [0, 128]) <= 2


def test_numbered_files_beyond_a_sequence_are_left_alone():
    api.export(short(fps=3), "%d.png")
    Path("2024.png").write_text("mine")
    notes = api.export(short(fps=1), "%d.png", overwrite=True)
    assert sorted(os.listdir()) == ["0.png", "1.png", "2024.png"]
    assert notes == ["Frames left over from a longer sequence were removed: 4."]


def test_an_mp4_shows_transparency_as_a_player_shows_the_png_over_black():
    project = api.load("glowing-edge", size=(160, 90), fps=1)
    api.export(project, "a.mp4", quality="best")
    frame = api.render(project, 0) / 255
    assert abs(decode("a.mp4")[0, ..., :3] - 255 * frame[..., :3] * frame[..., 3:]).mean() < 3


def test_code_never_takes_the_place_of_its_own_source():
    source = "void main() { gl_FragColor = vec4(1.0); }"
    Path("a.glsl").write_text(source)
    with pytest.raises(UsageError, match="one of the inputs"):
        api.code(api.load("a.glsl"), "shadertoy", "a.glsl", overwrite=True)
    assert Path("a.glsl").read_text() == source
