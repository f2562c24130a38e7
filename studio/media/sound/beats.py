"""Finding the beat of music, after Ellis's "Beat Tracking by Dynamic Programming" (2007)."""

import numpy as np
from numpy.typing import NDArray

from studio.foundation.colour import Floats
from studio.media.sound.bands import ONSETS, ROWS_A_SECOND, measured
from studio.media.sound.soundtrack import Soundtrack

_CONTEXT = 8.0  # seconds that are also heard on each side
_TEMPOS = np.geomspace(58, 200, 180)  # beats a minute
_PERIODS = 60 * ROWS_A_SECOND / _TEMPOS  # in rows
_USUAL = np.exp(-0.5 * (np.log2(_TEMPOS / 125) / 1.0) ** 2)
_HEARD, _HOP = 10 * ROWS_A_SECOND, 2 * ROWS_A_SECOND  # rows that give one tempo, and between two
_MULTIPLES = np.array([1, 2, 3, 4])
_JUMP, _DRIFT = 1.2, 4.0  # what it costs to change tempo at once, and by an octave in small steps
_TIGHTNESS = 150.0  # what it costs for a beat to come early or late
_LEAST_REGULARITY = 0.2
_OFF_BEAT, _OFF_BEAT_WITH_SNARE = 0.45, 0.75  # of the strength of a beat, at most
_SNARE = 1.5  # times as bright as the other drums, at least
_WAVERING = 0.01  # of the power of held notes
_MOST_STRAY = 4  # rows
_END_CLICK = 0.04  # seconds in which a file that stops short seems to strike a note
_FAINTEST = 0.004  # an onset that is weaker is only the wavering of a held note


def find_beats(sound: Soundtrack, start: float, end: float) -> Floats:
    """The beats between two of the file's times. There are none unless they are steady."""
    heard = start - _CONTEXT, end + _CONTEXT
    first, onsets = measured(sound, ONSETS, *heard)
    onsets[max(int((sound.duration - _END_CLICK) * ROWS_A_SECOND) - first, 0) :] = 0
    if onsets.max() < _FAINTEST:
        return np.zeros(0)
    onsets = np.convolve(onsets / onsets.std(), np.array([0.25, 0.5, 0.25], np.float32))[1:-1]
    periods, regularity = _periods(onsets)
    if regularity < _LEAST_REGULARITY:
        return np.zeros(0)
    mids, treble = (_rises(measured(sound, band, *heard)[1]) for band in ("mids", "treble"))
    rows = _best_chain(onsets, periods)
    rows = _played(onsets, _without_off_beats(onsets, rows, np.sqrt(mids * treble)))
    times = (first + _evened(_peaks_near(onsets, rows))) / ROWS_A_SECOND
    return np.asarray(times[(times >= start - 0.02) & (times <= end)].clip(start))


def _rises(levels: Floats) -> Floats:
    """The level of what is struck about each row, without the notes that were held before it."""
    powers = np.pad(levels**2, (4, 1), "edge")
    return np.asarray(np.sqrt(np.maximum(powers[5:] - powers[:-5], _WAVERING * powers[5:])))


def _likeness(onsets: Floats) -> Floats:
    """For each tempo, how much the onsets are like themselves a few beats on. 1 is exactly."""
    spectrum = np.fft.rfft(onsets - onsets.mean(), 2 * _HEARD)
    alike = np.fft.irfft(np.abs(spectrum) ** 2)[:_HEARD]
    shifted = np.interp(np.outer(_PERIODS, _MULTIPLES), np.arange(_HEARD), alike)
    return np.asarray(shifted.mean(axis=1) / max(alike[0], 0.05 * _HEARD))


def _periods(onsets: Floats) -> tuple[Floats, float]:
    """The length of a beat at every `_HOP` rows, and how regular the music is at its best."""
    octaves = np.abs(np.log2(_TEMPOS[:, None] / _TEMPOS))
    change = np.minimum(_DRIFT * octaves, _JUMP)
    totals, origins, best = np.zeros(len(_TEMPOS)), [], []
    for middle in range(0, len(onsets), _HOP):
        begin = max(min(middle - _HEARD // 2, len(onsets) - _HEARD), 0)
        likeness = _likeness(onsets[begin : begin + _HEARD])
        ways = totals - change
        origins.append(ways.argmax(axis=1).astype(np.uint8))
        totals = ways.max(axis=1) + likeness * _USUAL
        best.append(likeness.max())
    path = [int(totals.argmax())]
    for origin in origins[:0:-1]:
        path.append(int(origin[path[-1]]))
    return _PERIODS[path[::-1]], float(np.quantile(best, 0.75))


def _best_chain(onsets: Floats, periods: Floats) -> NDArray[np.int_]:
    """The rows, about a period apart, that hold the strongest onsets."""
    scores, steps = onsets.astype(float), np.zeros(len(onsets), np.uint8)
    row = 0
    while row < len(onsets):
        period = periods[row // _HOP]
        gaps = np.arange(round(period / 2), round(2 * period))
        rows = np.arange(row, min(row + gaps[0], len(onsets)))  # none can follow another of these
        earlier = rows[:, None] - gaps
        ways = np.where(earlier >= 0, scores[earlier.clip(0)], 0)
        ways -= _TIGHTNESS * np.log(gaps / period) ** 2
        scores[rows] += ways.max(axis=1)
        steps[rows] = gaps[ways.argmax(axis=1)]
        row += gaps[0]
    last_beat = scores[-round(periods[-1]) :]
    chain = [len(scores) - len(last_beat) + int(last_beat.argmax())]
    while (row := chain[-1] - int(steps[chain[-1]])) >= 0:
        chain.append(row)
    return np.array(chain[::-1])


def _without_off_beats(
    onsets: Floats, rows: NDArray[np.int_], brightness: Floats
) -> NDArray[np.int_]:
    """Every other one, if those between are weak throughout, as the hi-hats of a slow song are.

    They need only be weaker if a snare strikes on every fourth, as it belongs on every second.
    """
    if len(rows) < 8 or 2 * np.median(np.diff(rows)) > _PERIODS[0]:
        return rows
    weak, strong = sorted((rows[::2], rows[1::2]), key=lambda half: float(onsets[half].mean()))
    is_weak = np.quantile(onsets[weak], 0.9) < _OFF_BEAT * np.median(onsets[strong])
    kick, snare = sorted(np.median(brightness[some]) for some in (strong[::2], strong[1::2]))
    has_backbeat = snare > _SNARE * max(kick, np.median(brightness[weak]))
    is_weaker = np.median(onsets[weak]) < _OFF_BEAT_WITH_SNARE * np.median(onsets[strong])
    return strong if is_weak or (has_backbeat and is_weaker) else rows


def _played(onsets: Floats, rows: NDArray[np.int_]) -> NDArray[np.int_]:
    """Without the beats that were counted before the music starts, and after it ends."""
    floor, usual = np.median(onsets), np.quantile(onsets[rows], 0.75)
    struck = np.flatnonzero(onsets[rows] >= min(floor + 0.25 * (usual - floor), usual))
    return rows[struck[0] : struck[-1] + 1]


def _peaks_near(onsets: Floats, rows: NDArray[np.int_]) -> Floats:
    """Each row moved to the middle of the onset about it, which may lie between two rows."""
    offsets = np.arange(-2, 3)
    weights = onsets[(rows[:, None] + offsets).clip(0, len(onsets) - 1)] ** 2 + 1e-3
    return np.asarray(rows + weights @ offsets / weights.sum(axis=1))


def _evened(rows: Floats) -> Floats:
    """A beat that strays a little from its neighbours, as a held note can make it, is put back."""
    if len(rows) < 5:
        return rows
    own = np.arange(len(rows))[:, None]
    near = (own - 2).clip(0, len(rows) - 5) + np.arange(5)
    gaps = np.median(np.diff(rows[near]), axis=1, keepdims=True)
    even = np.median(rows[near] + (own - near) * gaps, axis=1)
    return np.where(np.abs(even - rows) < _MOST_STRAY, even, rows)
