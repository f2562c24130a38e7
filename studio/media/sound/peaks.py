"""A soundtrack's waveform, for drawing."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from studio.foundation.colour import Floats
from studio.media.sound.measuring import Measure
from studio.media.sound.soundtrack import RATE, Soundtrack

if TYPE_CHECKING:
    from studio.media.sound.reader import SoundReader

_STEP = 240  # samples that share one peak, so an hour is kept in 720 kB


def _highest(reader: "SoundReader", first: int, count: int) -> NDArray[np.uint8]:
    levels = np.abs(reader.read(first, count)).max(axis=0).reshape(-1, _STEP)
    return np.asarray(np.rint(np.minimum(levels.max(axis=1, keepdims=True), 1) * 255), np.uint8)


_PEAKS = Measure(_STEP, _highest)


def peaks(sound: Soundtrack, start: float, end: float, columns: int) -> Floats:
    """The highest level, from 0 to 1, in each of equal steps between two of the file's times.

    What has not been asked for before is decoded, so call it off the window's thread.
    `end` may come before `start`, for sound that plays backwards.
    """
    if end < start:
        return peaks(sound, end, start, columns)[::-1]
    edges = np.floor(np.linspace(start, end, columns + 1) * RATE / _STEP).astype(int)
    first, last = max(int(edges[0]), 0), min(int(edges[-1]) + 1, _PEAKS.row_count(sound))
    if first >= last:
        return np.zeros(columns, np.float32)
    padded = np.pad(_PEAKS.rows(sound, first, last), 1)  # with silence before and after the file
    places = np.clip(edges - first + 1, 0, len(padded) - 1)
    return np.asarray(np.maximum.reduceat(padded, places)[:-1] / np.float32(255))
