"""GIF, written a frame at a time."""

import struct
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from studio.export.formats.palette import CLEAR, Ditherer, choose_colours
from studio.export.frames import render_frames
from studio.export.parallel import ordered_map
from studio.export.session import Session, Steps
from studio.foundation.colour import Pixels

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


def _noting_alpha(session: Session, frames: Iterable[Pixels]) -> Iterator[Pixels]:
    for frame in frames:
        if session.alpha and ((frame[..., 3] > 8) & (frame[..., 3] < 247)).any():
            session.note("A GIF's pixels are clear or solid. WebP and APNG keep soft transparency.")
        yield frame


def write_gif(session: Session, draft: Path) -> Steps:
    session.slow_to(50, "Browsers slow down any GIF that is faster")
    (width, height), count = session.project.size, len(session.times)
    picked = np.unique(np.linspace(0, count - 1, _SAMPLED_FRAMES[session.settings.quality]).round())
    times = [session.times[int(i)] for i in picked]
    palette = choose_colours(
        _noting_alpha(session, render_frames(session.project, times, inputs=session.inputs))
    )
    frames = ordered_map(Ditherer(palette, (height, width)).indices, session.frames(), threads=1)
    parts = ((frame, (0, 0)) for frame in frames) if session.alpha else _changes(frames)
    with draft.open("wb") as file:
        file.write(b"GIF89a" + struct.pack("<HHBBB", width, height, 0xF7, CLEAR, 0))
        file.write(palette.astype(np.uint8).tobytes().ljust(768, b"\0") + _LOOP_FOREVER)
        for index, (part, corner) in enumerate(parts):
            pieces = GifImagePlugin.getdata(
                Image.fromarray(part),
                corner,
                duration=10 * session.delay(index, 100),
                disposal=_ERASE if session.alpha else _KEEP,
                transparency=CLEAR,
            )
            file.writelines(pieces)
            yield
        file.write(b";")
