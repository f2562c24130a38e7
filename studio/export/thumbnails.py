"""Strips of small frames for the library, drawn in a process of their own and cached on disk.

Each order is for a strip, and a report says that it is done.
"""

import ctypes
import hashlib
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import numpy as np
from msgspec.structs import replace
from PIL import Image

from studio.animation.values import Driven, File, Track
from studio.document import storage
from studio.document.edits import applying
from studio.document.presets import Preset, as_preset
from studio.document.project import Project
from studio.export.frames import render_frames
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing
from studio.foundation.fingerprints import fingerprint
from studio.foundation.link import Dismissed, Link
from studio.foundation.paths import cache_folder
from studio.library.user_folder import read_shader
from studio.render.metal_defaults import with_metal_defaults

SIZE, FRAMES, SECONDS = (256, 144), 30, 2.0
POSTER = 13  # the frame that shows at rest
CACHE_BYTES = 128 << 20
_THIS_PROCESS, _BELOW_NORMAL = ctypes.c_void_p(-1), 0x4000
Source = Preset | Path


def order(source: Source, pictures: Sequence[Path]) -> object:
    plain = str(source) if isinstance(source, Path) else storage.to_plain(source)
    return plain, list(map(str, pictures))


def _looks(source: Source) -> object:
    def plain(value: object) -> object:
        if isinstance(value, Track):  # key ids differ from run to run
            return value.after, [(k.time, plain(k.value), k.easing, k.tangents) for k in value.keys]
        if isinstance(value, Driven):
            return plain(value.base), value.source, value.amount
        return fingerprint(value.path) if isinstance(value, File) else value

    if isinstance(source, Path):
        return fingerprint(source)
    return [
        (source.effect(step).digest, {name: plain(value) for name, value in step.values.items()})
        for step in source.steps
    ]


def _shown_on(source: Source, pictures: Sequence[Path]) -> Sequence[Path]:
    """Those of the user's pictures that a strip shows. A filter of alpha keeps its own sample."""
    if isinstance(source, Path):
        return pictures[:2]
    effect = source.effect(source.steps[0])
    return pictures[: len(effect.inputs)] if effect.sample.endswith(".jpg") else ()


def _cached(identity: object, suffix: str) -> Path:
    digest = hashlib.sha256(ascii((SIZE, FRAMES, identity)).encode()).hexdigest()
    return cache_folder() / "thumbnails" / f"{digest[:24]}{suffix}"


def strip_path(source: Source, pictures: Sequence[Path] = ()) -> Path:
    return _cached((_looks(source), list(map(fingerprint, _shown_on(source, pictures)))), ".jpg")


def _small_still(picture: Path) -> Path:
    """A photo or a frame of a clip, at the size of a strip, so that it is decoded only once."""
    if not (path := _cached(fingerprint(picture), ".png")).exists():
        project = Project(size=SIZE, layers=(applying.picture_layer(picture, SECONDS),))
        (frame,) = render_frames(project, [SECONDS / 2])
        with replacing(path) as draft:
            Image.fromarray(frame).save(draft)
    return path


def write_strip(source: Source, pictures: Sequence[Path] = ()) -> Path:
    preset = as_preset(read_shader(source)) if isinstance(source, Path) else source
    stills = list(map(_small_still, _shown_on(preset, pictures)))
    first, second = (*stills, applying.SAMPLE_PAIR[1])[:2] if stills else (None, None)
    project = applying.project_for(applying.evenly_eased(preset), first, second)
    project = with_metal_defaults(replace(project, size=SIZE, fps=FRAMES / SECONDS))
    # The strip loops, so it can start wherever puts the effect's own poster in its place.
    lead = int(preset.effect(preset.steps[0]).poster * FRAMES) - POSTER
    times = (project.frame_time((number + lead) % FRAMES) for number in range(FRAMES))
    frames = np.vstack(list(render_frames(project, times)))
    strip = Image.new("RGBA", (SIZE[0], SIZE[1] * FRAMES), "#101218")
    strip.alpha_composite(Image.fromarray(frames))
    with replacing(path := strip_path(source, pictures)) as draft:
        strip.convert("RGB").save(draft, quality=92, subsampling=0)
    return path


def trim_cache() -> None:
    """Delete the files that were used longest ago, until the rest fit."""
    with suppress(OSError):  # another window is trimming it, or reading it
        files = {path: path.stat() for path in (cache_folder() / "thumbnails").glob("[!.]*")}
        total = 0
        for path in sorted(files, key=lambda path: -files[path].st_mtime):
            total += files[path].st_size
            if total > CACHE_BYTES:
                path.unlink()


def main() -> None:
    if sys.platform == "win32":
        ctypes.windll.kernel32.SetPriorityClass(_THIS_PROCESS, _BELOW_NORMAL)
    else:
        os.nice(15)
    link = Link()
    while True:
        plain, pictures = link.order()
        source = Path(plain) if isinstance(plain, str) else storage.from_plain(plain, Preset)
        with suppress(StudioError):  # its tile stays plain, and using it says what is wrong
            write_strip(source, list(map(Path, pictures)))
        trim_cache()
        link.report()


if __name__ == "__main__":
    with suppress(Dismissed):
        main()
