"""Everyday jobs at 1080p, for the studio and for FFmpeg. `peers` times them."""

import subprocess
from pathlib import Path

from msgspec.structs import replace
from PIL import Image, ImageOps

from studio import api
from studio.animation.values import File, Key, Track
from studio.document.edits.applying import picture_layer
from studio.document.layer import Layer, Modifier, Text, Transition
from studio.document.project import Project
from studio.foundation.paths import FONTS
from tests.benchmarks.footage import X264, panning_clip
from tests.benchmarks.processes import SMOOTHSTEP
from tests.support import BRUSHES, DANDELIONS, MOUNTAINS, write_cube

DRAWTEXT = (
    f"drawtext=fontfile={FONTS / 'Inter-SemiBold.otf'}:text=High passes:fontsize=h/10"
    ":fontcolor=white:x=(w-tw)/2:y=(h-th)/2:alpha='min(t,1)'"
)


def _inputs(folder):
    """12-megapixel photos, 1080p photos, and clips that pan across them for four seconds."""
    large, small, clips = (
        [folder / f"{i}{kind}" for i in range(3)] for kind in (".jpg", ".png", ".mp4")
    )
    for i, sample in enumerate((MOUNTAINS, BRUSHES, DANDELIONS)):
        with Image.open(sample) as photo:
            ImageOps.fit(photo, (4000, 3000)).save(large[i], quality=92)
            ImageOps.fit(photo, (1920, 1080)).save(small[i])
    for photo, clip in zip(large[:2], clips, strict=False):
        panning_clip(clip, (1920, 1080), seconds=4, photo=photo)
    return large, small, clips


def _fading_in(layer, seconds=1.0):
    return replace(layer, transition_in=Transition("crossfade", duration=seconds))


def title(seconds):
    words = Text({"text": "High passes", "size": 0.1})
    return _fading_in(Layer(name="Title", duration=seconds, content=words))


def _designs(folder):
    """For each job: its length, its layers, FFmpeg's inputs and its filters."""
    large, small, clips = _inputs(folder)
    clip = picture_layer(clips[0], 4.0)
    zoom = {"scale": Track((Key(0.0, (1.0, 1.0), "linear"), Key(3.0, (1.2, 1.2))))}
    slides = [replace(picture_layer(large[i], 3.0, 2.0 * i), values=zoom) for i in range(3)]
    zoompan = "crop=4000:2250,zoompan=1+0.2*on/90:iw/2-iw/zoom/2:ih/2-ih/zoom/2:90:1920x1080:30"
    show = "".join(f"[{i}]{zoompan}[s{i}];" for i in range(3))
    show += "[s0][s1]xfade=fade:1:2[ab];[ab][s2]xfade=fade:1:4"
    push = Transition("push", {"motion_blur": 0.0}, duration=4.0)
    cube = write_cube(folder / "look.cube", 33, lambda c: 0.7 * c**1.3 + 0.3 * c[:, [1, 2, 0]])
    held = "format=yuv420p,loop=119:1,settb=1/30,setpts=N,fps=30"
    return {
        "Clip to clip": (
            7.0,
            [clip, _fading_in(picture_layer(clips[1], 4.0, 3.0))],
            clips[:2],
            "xfade=fade:duration=1:offset=3",
        ),
        "Title over a clip": (4.0, [clip, title(4.0)], clips[:1], DRAWTEXT),
        "Photo crossfade": (
            4.0,
            [picture_layer(small[0], 4.0), _fading_in(picture_layer(small[1], 4.0), 4.0)],
            small[:2],
            f"[0]{held}[a];[1]{held}[b];[a][b]xfade=fade:duration=4",
        ),
        "Photo push": (
            4.0,
            [
                picture_layer(small[0], 4.0),
                replace(picture_layer(small[1], 4.0), transition_in=push),
            ],
            small[:2],
            f"[0]{held}[a];[1]{held}[b];[a][b]xfade=slideleft:duration=4",
        ),
        "Slide show": (7.0, [slides[0], *map(_fading_in, slides[1:])], large, show),
        "LUT on a clip": (
            4.0,
            [replace(clip, modifiers=(Modifier("lut", {"file": File(cube)}),))],
            clips[:1],
            f"lut3d={cube}",
        ),
        "Blurred clip": (
            4.0,
            [replace(clip, modifiers=(Modifier("blur", {"radius": 0.012}),))],
            clips[:1],
            "gblur=sigma=13",
        ),
    }


def _write_frames(project, path):
    command = (
        "ffmpeg -v error -y -f rawvideo -pix_fmt rgba -s 1920x1080 -r 30 -i - -pix_fmt yuv420p"
    )
    with subprocess.Popen([*command.split(), path], stdin=subprocess.PIPE) as converter:
        for frame in api.frames(project):
            converter.stdin.write(frame)


def jobs(folder, out, wanted):
    """Yields each job's commands. The encoder alone is given the studio's frames, ready made."""
    for job, (seconds, layers, inputs, graph) in _designs(Path(folder)).items():
        if not wanted(job):
            continue
        saved, raw = Path(folder, f"{job}.smooth"), Path(folder, "frames.y4m")
        project = Project(fps=30.0, duration=seconds, layers=tuple(layers))
        api.save(project, saved)
        _write_frames(project, raw)
        filtered = [word for path in inputs for word in ("-i", path)]
        filtered += ["-filter_complex", graph, "-t", str(seconds)]
        tools = {
            "studio": [SMOOTHSTEP, "export", saved, "-o", f"{out}/a.mp4"],
            "FFmpeg": ["ffmpeg", *filtered, *X264, f"{out}/a.mp4"],
            "x264": ["ffmpeg", "-i", raw, *X264, f"{out}/a.mp4"],
        }
        yield job, tools
