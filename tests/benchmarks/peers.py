"""The studio and its peers in turn on the same inputs, whole process.

Run: tests/run --benchmark peers [ROUNDS [JOB…]]
A job is named by any part of its name.
MoviePy is installed into .venv/moviepy the first time.
"""

import shutil
import statistics
import sys
import tempfile
from itertools import chain
from pathlib import Path

import numpy as np
from PIL import Image, ImageOps

from studio import api
from tests.benchmarks import everyday
from tests.benchmarks.processes import SMOOTHSTEP, measured, megabytes
from tests.moviepy_apart import moviepy_folder
from tests.support import BRUSHES, MOUNTAINS, decode, ffmpeg

MOVIEPY = """
import sys
sys.path.insert(0, sys.argv.pop(1))
import numpy as np
from moviepy import CompositeVideoClip, ImageClip, VideoClip
first, second = (ImageClip(name, duration=2) for name in sys.argv[1:3])
y, x = np.mgrid[-540:540, -960:960]
radius = (np.hypot(x, y) / np.hypot(960, 540)).astype("float32")
def mask(time):
    t = np.clip((time / 2 * 1.1 - radius) / 0.1, 0, 1)
    return t * t * (3 - 2 * t)
second = second.with_mask(VideoClip(mask, is_mask=True, duration=2))
CompositeVideoClip([first, second], use_bgclip=True).write_videofile(
    sys.argv[3], fps=60, preset="veryfast", ffmpeg_params=["-crf", "18"], logger=None
)
"""


def xfade(pictures, fps=60, after=""):
    loop = f"format=gbrp,loop=119:1,settb=1/{fps},setpts=N,fps={fps}"
    graph = f"[0]{loop}[a];[1]{loop}[b];[a][b]xfade=circleopen:duration={120 / fps}{after}"
    return ["-i", pictures[0], "-i", pictures[1], "-frames:v", "120", "-filter_complex", graph]


def jobs(large, small, out):
    packages = moviepy_folder()

    def ours(pictures, *options):
        return [
            SMOOTHSTEP,
            "export",
            "circular-reveal",
            "--from",
            pictures[0],
            "--to",
            pictures[1],
            *options,
        ]

    png = ["-pix_fmt", "rgb24", "-compression_level", "1", "-pred", "up", f"{out}/%04d.png"]
    mp4 = [*everyday.X264, f"{out}/a.mp4"]
    palette = ",split[x][y];[x]palettegen[p];[y][p]paletteuse"
    return {
        "Wipe to PNG": {
            "studio": ours(large, "-o", f"{out}/%04d.png"),
            "FFmpeg": ["ffmpeg", *xfade(large), *png],
        },
        "Wipe to GIF": {
            "studio": ours(small, "--fps", "50", "--duration", "2.4", "-o", f"{out}/a.gif"),
            "FFmpeg": ["ffmpeg", *xfade(small, 50, palette), f"{out}/a.gif"],
        },
        "Wipe to MP4": {
            "studio": ours(large, "-o", f"{out}/a.mp4"),
            "FFmpeg": ["ffmpeg", *xfade(large), *mp4],
            "MoviePy": [sys.executable, "-c", MOVIEPY, packages, *large, f"{out}/a.mp4"],
        },
    }


def gif_quality(path, tool, small):
    """PSNR against the same tool's own frames before they were given a palette."""
    if tool == "studio":
        project = api.load("circular-reveal", from_=small[0], to=small[1], fps=50, duration=2.4)
        frames = np.stack(list(api.frames(project)))
    else:
        raw = ffmpeg(*xfade(small, 50), "-f", "rawvideo", "-pix_fmt", "rgba", "-")
        frames = np.frombuffer(raw, np.uint8).reshape(120, 360, 640, 4)
    errors = [np.mean((a - b)[..., :3] ** 2) for a, b in zip(decode(path), frames, strict=True)]
    return f", PSNR {10 * np.log10(255**2 / np.mean(errors)):.1f} dB"


def main():
    rounds, photos = int(sys.argv[1]) if sys.argv[1:] else 3, (MOUNTAINS, BRUSHES)

    def wanted(job):
        return not sys.argv[2:] or any(word.lower() in job.lower() for word in sys.argv[2:])

    with tempfile.TemporaryDirectory() as folder:
        large, small = ([f"{folder}/{name}{i}.png" for i in (0, 1)] for name in ("large", "small"))
        for names, size in ((large, (1920, 1080)), (small, (640, 360))):
            for name, photo in zip(names, photos, strict=True):
                ImageOps.fit(Image.open(photo).convert("RGB"), size).save(name)
        out = Path(folder, "out")
        wipes = (pair for pair in jobs(large, small, out).items() if wanted(pair[0]))
        for job, tools in chain(wipes, everyday.jobs(folder, out, wanted)):
            runs, sizes = {tool: [] for tool in tools}, {}
            for turn in range(rounds):
                for tool, command in tools.items():
                    out.mkdir()
                    runs[tool].append(measured(*command))
                    sizes[tool] = f"{megabytes(out):.1f} MB"
                    if job == "Wipe to GIF" and turn == rounds - 1:
                        sizes[tool] += gif_quality(out / "a.gif", tool, small)
                    shutil.rmtree(out)
            for tool, results in runs.items():
                seconds, memory = map(statistics.median, zip(*results, strict=True))
                ratio = statistics.median(
                    a[0] / b[0] for a, b in zip(results, runs["studio"], strict=True)
                )
                print(
                    f"{job:18}{tool:8} {seconds:5.2f} s {ratio:5.2f}x  peak {memory:4.0f} MB  {sizes[tool]}",
                    flush=True,
                )


if __name__ == "__main__":
    main()
