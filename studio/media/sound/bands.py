"""How loud each band of a soundtrack is, and how sharply notes start, 100 times a second."""

from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from studio.foundation.colour import Floats
from studio.media.sound.measuring import Measure
from studio.media.sound.soundtrack import RATE, Soundtrack

if TYPE_CHECKING:
    from studio.media.sound.reader import SoundReader

ROWS_A_SECOND = 100
BANDS = {"all": (20, 20_000), "bass": (20, 160), "mids": (250, 2500), "treble": (4000, 20_000)}
ONSETS = "onsets"
_COLUMNS = [*BANDS, ONSETS]
_STEP, _WINDOW = RATE // ROWS_A_SECOND, 2048
_RISE_OVER = 3  # rows; a note starts where it is louder than in all of these before it
_NARROW = np.array([30, 80, 130, 200, 300, 450, 700, 1000, 1500, 2200, 3300, 5000, 8000, 16_000])
# Beats lie with the drums that have a body, and hi-hats as often lie between them.
_WEIGHTS = np.interp(_NARROW[:-1], [130, 300, 2200, 5000], [1, 0.6, 0.5, 0.2])


@cache
def _members() -> Floats:
    """For each frequency, a row that says which of the bands, and of the narrow ones, hold it."""
    hertz = np.fft.rfftfreq(_WINDOW, 1 / RATE)[:, None]
    lows, highs = np.array([*BANDS.values(), *pairwise(_NARROW)]).T
    return np.asarray((hertz >= lows) & (hertz < highs), np.float32)


def _measured(reader: "SoundReader", first: int, count: int) -> NDArray[Any]:
    lead = _RISE_OVER * _STEP + _WINDOW // 2
    samples = reader.read(first - lead, count + lead + _WINDOW // 2 - _STEP)
    window = np.hanning(_WINDOW).astype(np.float32)
    spectra = np.fft.rfft(sliding_window_view(samples, _WINDOW, axis=1)[:, ::_STEP] * window)
    power = (spectra.real**2 + spectra.imag**2).sum(axis=0) / (_WINDOW * (window**2).sum())
    levels = np.sqrt(power @ _members())  # root mean square
    narrow = levels[:, len(BANDS) :] ** 0.7  # so that quiet notes count for something
    before = sliding_window_view(narrow[:-1], _RISE_OVER, axis=0).max(axis=-1)
    onsets = np.maximum(narrow[_RISE_OVER:] - before, 0) @ _WEIGHTS
    rows = np.column_stack([levels[_RISE_OVER:, : len(BANDS)], onsets])
    return np.asarray(np.minimum(rows, 100), np.float16)


_LEVELS = Measure(_STEP, _measured)


def measured(sound: Soundtrack, name: str, start: float, end: float) -> tuple[int, Floats]:
    """A band, or the onsets, between two of the file's times, and the number of its first row."""
    count = _LEVELS.row_count(sound)
    first = min(max(int(start * ROWS_A_SECOND), 0), count - 1)
    last = min(max(int(end * ROWS_A_SECOND) + 2, first + 1), count)
    return first, _LEVELS.rows(sound, first, last, _COLUMNS.index(name)).astype(np.float32)
