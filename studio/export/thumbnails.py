"""Strips of small frames for the library, drawn in a process of their own and cached on disk.

Stdin lists presets and shader files. Each finished strip's name is a line of stdout.
"""

import hashlib
import json
import os
import sys
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from studio.animation.values import File, Track
from studio.document import storage
from studio.document.edits import applying
from studio.document.presets import Preset, as_preset
from studio.export.frames import render_frames
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing
from studio.foundation.fingerprints import fingerprint
from studio.foundation.paths import cache_folder
from studio.library.user_folder import read_shader
from studio.render.metal_defaults import with_metal_defaults

SIZE, FRAMES, SECONDS = (256, 144), 30, 2.0
POSTER = 13  # the frame that shows at rest


def order(source: Preset | Path) -> object:
    return str(source) if isinstance(source, Path) else storage.to_plain(source)


def _looks(source: Preset | Path) -> object:
    def plain(value: object) -> object:
        if isinstance(value, Track):  # key ids differ from run to run
            return value.after, [(key.time, plain(key.value), key.easing) for key in value.keys]
        return fingerprint(value.path) if isinstance(value, File) else value

    if isinstance(source, Path):
        return fingerprint(source)
    return source.easing, [
        (source.effect(step).digest, {name: plain(value) for name, value in step.values.items()})
        for step in source.steps
    ]


def strip_path(source: Preset | Path) -> Path:
    digest = hashlib.sha256(ascii((SIZE, FRAMES, _looks(source))).encode()).hexdigest()
    return cache_folder() / "thumbnails" / f"{digest[:24]}.jpg"


def write_strip(source: Preset | Path) -> Path:
    preset = as_preset(read_shader(source)) if isinstance(source, Path) else source
    project = replace(applying.project_for(preset), size=SIZE, fps=FRAMES / SECONDS)
    project = with_metal_defaults(project)
    frames = np.vstack(list(render_frames(project, map(project.frame_time, range(FRAMES)))))
    strip = Image.new("RGBA", (SIZE[0], SIZE[1] * FRAMES), "#101218")
    strip.alpha_composite(Image.fromarray(frames))
    with replacing(path := strip_path(source)) as draft:
        strip.convert("RGB").save(draft, quality=92, subsampling=0)
    return path


def main() -> None:
    if sys.platform != "win32":
        os.nice(15)
    for preset in json.loads(sys.stdin.readline()):
        source = Path(preset) if isinstance(preset, str) else storage.from_plain(preset, Preset)
        with suppress(StudioError):  # its tile stays plain, and using it says what is wrong
            print(write_strip(source).name, flush=True)


if __name__ == "__main__":
    main()
