"""Python and batches: `apply` beside Pillow, a table beside single calls, `join` beside FFmpeg."""

import statistics
import tempfile
import time
from functools import partial
from pathlib import Path
from unittest import mock

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from studio import api
from studio.render.gl.programs import Programs
from tests.benchmarks.footage import X264, panning_clip
from tests.benchmarks.processes import SMOOTHSTEP, measured
from tests.support import BRUSHES, DANDELIONS, MOUNTAINS

ROUNDS = 3


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def applying():
    with Image.open(DANDELIONS) as photo:
        pixels = np.asarray(ImageOps.fit(photo, (1920, 1080)))
    for sigma in (3, 13, 50):

        def ours(frame, sigma=sigma):
            return api.apply("blur", frame, radius=sigma / 1080)

        def pillow(frame, sigma=sigma):
            return np.asarray(Image.fromarray(frame).filter(ImageFilter.GaussianBlur(sigma)))

        ours(pixels)
        frames = [np.roll(pixels, 7 * shift, 1) for shift in range(1, 16)]
        with mock.patch.object(
            Programs, "_compile", autospec=True, side_effect=Programs._compile
        ) as compiling:
            times = [[seconds(partial(blur, frame)) for blur in (ours, pillow)] for frame in frames]
        mine, theirs = np.median(times, axis=0) * 1000
        print(
            f"blur of {sigma:2} px: {mine:.0f} ms, Pillow {theirs:.0f} ms, {theirs / mine:.2f}×;"
            f" compiled again: {compiling.call_count}"
        )


def stills(folder):
    title = api.layer(api.effect("text", text="Title"), name="Name")
    api.save(api.project([api.layer(MOUNTAINS), title], size=(640, 360)), folder / "card.smooth")
    names = [f"Speaker {number}" for number in range(20)]
    (folder / "names.csv").write_text("\n".join(["Name", *names]), "utf-8")
    export = [SMOOTHSTEP, "export", folder / "card.smooth", "--overwrite", "-o"]
    table = measured(*export, folder / "{row}.png", "--table", folder / "names.csv")[0]
    single = sum(measured(*export, folder / "a.png", "--set", f"Name.text={n}")[0] for n in names)
    print(f"20 stills: {table:.2f} s in one call, {single:.1f} s in twenty, {table / single:.2f}")


def joining(folder):
    photos = (MOUNTAINS, BRUSHES, DANDELIONS)
    first = [
        panning_clip(folder / f"{i}.mp4", (1920, 1080), seconds=4, photo=photos[i])
        for i in range(3)
    ]
    clips = [folder / f"clip-{i}.mp4" for i in range(30)]
    for index, clip in enumerate(clips):
        clip.write_bytes(first[index % 3].read_bytes())

    def ours(count):
        return measured(SMOOTHSTEP, "join", *clips[:count], "--overwrite", "-o", folder / "a.mp4")

    chain = "[0]null[v0]" + "".join(
        f";[v{i - 1}][{i}]xfade=fade:1:{3 * i}[v{i}]" for i in range(1, 10)
    )
    inputs = [word for clip in clips[:10] for word in ("-i", clip)]
    peer = [
        "ffmpeg",
        "-y",
        *inputs,
        "-filter_complex",
        chain,
        "-map",
        "[v9]",
        *X264,
        folder / "b.mp4",
    ]
    rounds = [(ours(10), measured(*peer)) for _ in range(ROUNDS)]
    mine, theirs = (statistics.median(one[side][0] for one in rounds) for side in (0, 1))
    print(f"join of 10 clips: {mine:.1f} s, FFmpeg {theirs:.1f} s, {theirs / mine:.2f}×")
    print(
        f"peak MB: {ours(3)[1]:.0f} for 3, {rounds[0][0][1]:.0f} for 10, {ours(30)[1]:.0f} for 30;"
        f" FFmpeg {rounds[0][1][1]:.0f} for 10"
    )


if __name__ == "__main__":
    applying()
    with tempfile.TemporaryDirectory() as scratch:
        stills(Path(scratch))
        joining(Path(scratch))
