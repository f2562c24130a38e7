"""GIF, written a frame at a time."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from studio.export.frames import render_frames
from studio.export.palette import CLEAR, Ditherer, choose_colours
from studio.export.pipeline import behind
from studio.export.work import Steps, Work
from studio.render.renderer import Pixels

_SAMPLED_FRAMES = {"draft": 6, "good": 12, "best": 40}
_LOOP_FOREVER = b"!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
_KEEP, _ERASE = 1, 2  # what becomes of a frame when the next is drawn

Indices = NDArray[np.uint8]


def _changes(frames: Iterable[Indices]) -> Iterator[tuple[Indices, tuple[int, int]]]:
    """Only the part of each opaque frame that differs from the last, and where it goes."""
    previous = None
    for frame in frames:
        changed = frame != previous
        rows, columns = (np.flatnonzero(changed.any(axis=axis)).tolist() or [0] for axis in (1, 0))
        part = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
        yield np.where(changed[part], frame[part], np.uint8(CLEAR)), (columns[0], rows[0])
        previous = frame


def _noting_alpha(work: Work, frames: Iterable[Pixels]) -> Iterator[Pixels]:
    for frame in frames:
        if work.alpha and ((frame[..., 3] > 8) & (frame[..., 3] < 247)).any():
            work.note("A GIF's pixels are clear or solid. WebP and APNG keep soft transparency.")
        yield frame


def write_gif(work: Work, draft: Path) -> Steps:
    work.slow_to(50, "Browsers slow down any GIF that is faster")
    (width, height), count = work.project.size, len(work.times)
    picked = np.unique(np.linspace(0, count - 1, _SAMPLED_FRAMES[work.job.quality]).round())
    times = [work.times[int(i)] for i in picked]
    palette = choose_colours(
        _noting_alpha(work, render_frames(work.project, times, inputs=work.inputs))
    )
    frames = behind(Ditherer(palette, (height, width)).indices, work.frames(), threads=1)
    parts = ((frame, (0, 0)) for frame in frames) if work.alpha else _changes(frames)
    with draft.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, CLEAR, 0))
        file.write(palette.astype(np.uint8).tobytes().ljust(768, b"\0") + _LOOP_FOREVER)
        for index, (part, corner) in enumerate(parts):
            pieces = GifImagePlugin.getdata(
                Image.fromarray(part),
                corner,
                duration=10 * work.delay(index, 100),
                disposal=_ERASE if work.alpha else _KEEP,
                transparency=CLEAR,
            )
            file.writelines(pieces)
            yield
        file.write(b";")
