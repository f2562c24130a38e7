"""A soundtrack's waveform, for drawing."""

from contextlib import closing
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray

from studio.foundation.colour import Floats
from studio.media.sound.reader import SoundReader
from studio.media.sound.soundtrack import RATE, Soundtrack

_BIN = 240  # samples that share one peak, so an hour is kept in 720 kB
_PAGE = 1000  # bins that are decoded at a time

_pages: WeakKeyDictionary[Soundtrack, dict[int, NDArray[np.uint8]]] = WeakKeyDictionary()


def peaks(sound: Soundtrack, start: float, end: float, columns: int) -> Floats:
    """The highest level, from 0 to 1, in each of equal steps between two of the file's times.

    What has not been asked for before is decoded, so call it off the window's thread.
    `end` may come before `start`, for sound that plays backwards.
    """
    if end < start:
        return peaks(sound, end, start, columns)[::-1]
    edges = np.floor(np.linspace(start, end, columns + 1) * RATE / _BIN).astype(int)
    count = int(sound.duration * RATE / _BIN) + 1
    first, last = max(int(edges[0]), 0), min(int(edges[-1]) + 1, count)
    if first >= last:
        return np.zeros(columns, np.float32)
    padded = np.pad(_bins(sound, first, last), 1)  # with silence before and after the file
    places = np.clip(edges - first + 1, 0, len(padded) - 1)
    return np.asarray(np.maximum.reduceat(padded, places)[:-1] / np.float32(255))


def _bins(sound: Soundtrack, first: int, last: int) -> NDArray[np.uint8]:
    pages = _pages.setdefault(sound, {})
    numbers = range(first // _PAGE, (last - 1) // _PAGE + 1)
    with closing(SoundReader(sound)) as reader:
        for number in numbers:
            if number not in pages:
                samples = reader.read(number * _PAGE * _BIN, _PAGE * _BIN)
                highest = np.abs(samples).max(axis=0).reshape(_PAGE, _BIN).max(axis=1)
                pages[number] = np.rint(np.minimum(highest, 1) * 255).astype(np.uint8)
    return np.concatenate([pages[number] for number in numbers])[first % _PAGE :][: last - first]
