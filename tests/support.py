"""Helpers for tests. The maths here is written apart from the studio's own."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from studio import api, library
from studio.foundation.paths import SAMPLES
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame

MOUNTAINS, BRUSHES, DANDELIONS = (
    SAMPLES / f"{name}.jpg" for name in ("mountains", "brushes", "dandelions")
)
SMALL = (160, 90)
THOROUGH = bool(os.environ.get("THOROUGH"))
# The slowest tests of effects take the first of each family, unless THOROUGH is set.
_FIRSTS = {effect.family: effect.id for effect in reversed(library.all_effects())}
SLOWLY_TESTED = library.effect_ids() if THOROUGH else sorted(_FIRSTS.values())
WRITTEN_AS_CODE = sorted({*library.effect_ids()} - {"letters", "outline", "morph", "draw-on"})


def needs_linux(tool):
    """Does what the `linux` marker does, for every test that reaches a helper with a tool."""
    if sys.platform != "linux":
        pytest.skip(f"{tool} is set up only on Linux")


def draw(source, time=None, size=SMALL, options=None, **values):
    """A frame as signed integers, so that differences do not wrap."""
    project = api.load(source, size=size, values=values, **(options or {}))
    return api.render(project, time).astype(int)


def draw_linear(project, time):
    with headless_renderer() as renderer:
        return renderer.linear(plan_frame(project, time, project.size), project.size)


def read(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA")).astype(int)


def write(path, pixels):
    Image.fromarray(np.asarray(pixels, np.uint8)).save(path)
    return path


def write_cube(path, side, change, header=""):
    """A 3D look-up table of a function of rows of RGB from 0 to 1."""
    inputs = np.indices((side,) * 3)[::-1].reshape(3, -1).T / (side - 1)
    np.savetxt(path, change(inputs), "%.6f", header=f"LUT_3D_SIZE {side}\n{header}", comments="")
    return Path(path).absolute()


def probe(path):
    command = ["ffprobe", "-v", "error", "-count_frames", "-show_streams", "-of", "json", path]
    return json.loads(subprocess.check_output(command))["streams"]


def decode(path, *options):
    stream = probe(path)[0]
    exact = ["-sws_flags", "accurate_rnd+full_chroma_int"]
    command = [
        "ffmpeg",
        "-v",
        "error",
        *options,
        "-i",
        path,
        *exact,
        "-fps_mode",
        "passthrough",
        "-f",
        "rawvideo",
    ]
    data = subprocess.check_output([*command, "-pix_fmt", "rgba", "-"])
    return (
        np.frombuffer(data, np.uint8).reshape(-1, stream["height"], stream["width"], 4).astype(int)
    )


def ffmpeg(*arguments, data=None):
    return subprocess.run(
        ["ffmpeg", "-v", "error", "-y", *arguments], input=data, stdout=subprocess.PIPE, check=True
    ).stdout


def make_clip(name, frames, *options, filters="", matrix="bt709", levels="tv", sound=None):
    """Ten frames a second. `sound` is an FFmpeg expression of t."""
    _, height, width, channels = np.shape(frames)
    layout = "rgba" if channels == 4 else "rgb24"
    source = f"-f rawvideo -r 10 -s {width}x{height} -pix_fmt {layout} -i -"
    tone = ["-f", "lavfi", "-i", f"aevalsrc='{sound}':s=44100:d={len(frames) / 10}"] * bool(sound)
    colours = f"out_color_matrix={matrix.removesuffix('nc')}:out_range={levels}"
    scale = f"{filters}scale={colours}:flags=accurate_rnd"
    tags = ["-vf", scale, "-pix_fmt", "yuv420p", "-colorspace", matrix, "-color_range", levels]
    ffmpeg(
        *source.split(), *tone, *tags, *options, name, data=np.asarray(frames, np.uint8).tobytes()
    )
    return Path(name)


def flat_picture(path, rgba, size=SMALL):
    return write(path, np.full((size[1], size[0], len(rgba)), rgba))


def encoded(linear):
    linear = np.clip(linear, 0, 1)
    return 255 * np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)


def decoded(levels):
    value = np.asarray(levels) / 255
    return np.where(value < 0.04045, value / 12.92, ((value + 0.055) / 1.055) ** 2.4)


def positions(size):
    """x and y of each pixel's centre, in heights from the middle of the frame."""
    y, x = np.mgrid[: size[1], : size[0]] + 0.5
    return (x - size[0] / 2) / size[1], (y - size[1] / 2) / size[1]


def smoothstep(a, b, x):
    t = np.clip((x - a) / (b - a), 0, 1)
    return t * t * (3 - 2 * t)


def shrunk(pixels, factor):
    height, width = pixels.shape[0] // factor, pixels.shape[1] // factor
    return pixels.reshape(height, factor, width, factor, -1).mean(axis=(1, 3))


def worst(a, b):
    return np.abs(np.asarray(a, float) - b).max()


def premultiplied(pixels):
    """So that the colour of a pixel that hardly shows hardly counts."""
    pixels = np.asarray(pixels, float)
    return np.concatenate([pixels[..., :3] * pixels[..., 3:] / 255, pixels[..., 3:]], -1)
