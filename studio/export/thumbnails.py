"""Strips of small frames for the library, drawn in a process of their own and cached on disk.

The first line of stdin lists presets. Each finished strip's path is a line of stdout.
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

from studio.export.frames import render_frames
from studio.model import starters, storage
from studio.model.errors import StudioError
from studio.model.files import replacing
from studio.model.paths import cache_folder
from studio.model.presets import Preset
from studio.model.values import Track

SIZE, FRAMES, SECONDS = (256, 144), 30, 2.0
POSTER = 13  # the frame that shows at rest


def strip_path(preset: Preset) -> Path:
    def plain(value: object) -> object:  # key ids differ from run to run
        return (
            [(k.time, k.value, k.easing) for k in value.keys] if isinstance(value, Track) else value
        )

    steps = [
        (preset.effect(step).digest, {name: plain(value) for name, value in step.values.items()})
        for step in preset.steps
    ]
    digest = hashlib.sha256(repr((SIZE, FRAMES, preset.easing, steps)).encode()).hexdigest()
    return cache_folder() / "thumbnails" / f"{digest[:24]}.jpg"


def write_strip(preset: Preset) -> Path:
    project = replace(starters.project_for(preset), size=SIZE, fps=FRAMES / SECONDS)
    frames = np.vstack(list(render_frames(project, map(project.frame_time, range(FRAMES)))))
    strip = Image.new("RGBA", (SIZE[0], SIZE[1] * FRAMES), "#101218")
    strip.alpha_composite(Image.fromarray(frames))
    with replacing(path := strip_path(preset)) as draft:
        strip.convert("RGB").save(draft, quality=92, subsampling=0)
    return path


def main() -> None:
    if sys.platform != "win32":
        os.nice(15)
    for preset in storage.from_plain(json.loads(sys.stdin.readline()), list[Preset]):
        with suppress(StudioError):  # its tile stays plain, and using it says what is wrong
            print(write_strip(preset).name, flush=True)


if __name__ == "__main__":
    main()
