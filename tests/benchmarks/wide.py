"""A title fading in over clips of many kinds, through the command line, Python and the window.

Run: tests/run --benchmark wide [JOB…]
A job is named by any part of its name.
"""

import os
import sys
import tempfile
import time
from pathlib import Path

from studio import api
from studio.document.edits.applying import picture_layer
from studio.document.project import Project
from studio.foundation.paths import SAMPLES
from studio.ui.shell.application import start_application
from tests.benchmarks.everyday import DRAWTEXT, title
from tests.benchmarks.footage import X264, panning_clip
from tests.benchmarks.playback import playing
from tests.benchmarks.processes import SMOOTHSTEP, measured
from tests.support import ffmpeg

HD, UHD = (1920, 1080), (3840, 2160)
# What the studio's default settings are, in FFmpeg's words.
VP9 = "-pix_fmt yuva420p -b:v 0 -row-mt 1 -lag-in-frames 0 -crf 20 -deadline realtime -cpu-used 6"
ENCODINGS = {
    ".mp4": X264,
    ".webm": VP9.split(),
    ".mov": ["-c:v", "prores_ks", "-profile:v", "4444", "-pix_fmt", "yuv444p10le", "-q:v", "4"],
}


def uhd():
    return panning_clip(Path("4k.mp4"), UHD, seconds=1)


def portrait():
    """Stored on its side, as phones do."""
    stored = panning_clip("side.mp4", HD)
    ffmpeg("-i", stored, "-c", "copy", "-metadata:s:v", "rotate=90", "portrait.mp4")
    return Path("portrait.mp4")


def sixty():
    return panning_clip(Path("60.mp4"), HD, fps=60)


def with_alpha():
    logo = "format=rgba,scale=800:-2,setsar=1,pad=2160:1080:700:140:black@0,loop=59:1,crop=1920:1080:4*n"
    ffmpeg("-framerate", "30", "-i", SAMPLES / "logo.png", "-vf", logo, *VP9.split(), "alpha.webm")
    return Path("alpha.webm")


def prores():
    codec = ["-c:v", "prores", "-profile:v", "2", "-pix_fmt", "yuv422p10le"]
    return panning_clip(Path("422.mov"), HD, *codec, seconds=1)


JOBS = {  # the clip, the project's size and rate, its length, and what it is exported as
    "4K": (uhd, UHD, 30, 1, ".mp4"),
    "4K in 1080p": (uhd, HD, 30, 1, ".mp4"),
    "Portrait": (portrait, HD[::-1], 30, 2, ".mp4"),
    "60 fps": (sixty, HD, 60, 2, ".mp4"),
    "WebM with alpha": (with_alpha, HD, 30, 2, ".webm"),
    "ProRes to MP4": (prores, HD, 30, 1, ".mp4"),
    "ProRes to ProRes": (prores, HD, 30, 1, ".mov"),
}


def measure(clip, size, fps, seconds, suffix):
    layers = picture_layer(clip.absolute(), float(seconds)), title(float(seconds))
    project = Project(size=size, fps=float(fps), duration=float(seconds), layers=layers)
    api.save(project, "job.smooth")
    ours, peak = measured(SMOOTHSTEP, "export", "job.smooth", "-o", f"a{suffix}", "--overwrite")
    decoder = ["-c:v", "libvpx-vp9"] if clip.suffix == ".webm" else []  # FFmpeg's own drops alpha
    filters = ["-vf", f"scale={size[0]}:{size[1]},{DRAWTEXT}", *ENCODINGS[suffix]]
    theirs, _ = measured("ffmpeg", "-y", *decoder, "-i", clip, *filters, f"b{suffix}")
    start = time.perf_counter()
    count = sum(1 for _ in api.frames(project))
    frame = 1000 * (time.perf_counter() - start) / count
    rate, *_ = playing(project)
    return (
        f"{ours:.2f} | {theirs:.2f} | {theirs / ours:.2f}× | {peak:.0f} | {frame:.0f} | {rate:.0f}"
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ["SMOOTHSTEP_DATA"] = folder
        start_application()
        print("| Job | Studio, s | FFmpeg, s | Speed | Peak, MB | Python, ms | Window, fps |")
        clips = {}
        for name, (make, *job) in JOBS.items():
            if not sys.argv[1:] or any(word.lower() in name.lower() for word in sys.argv[1:]):
                clips[make] = clips.get(make) or make()
                print(f"| {name} | {measure(clips[make], *job)} |", flush=True)


if __name__ == "__main__":
    main()
