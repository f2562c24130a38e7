"""Playing a soundtrack at any speed, forwards or backwards."""

import math

import numpy as np

from studio.foundation.colour import Floats
from studio.media.sound.filters import SoundFilter
from studio.media.sound.reader import Reader
from studio.media.sound.soundtrack import RATE, silence

_SLOWEST = 0.05  # a slower clip is as good as frozen
_FASTEST_TAPE = 8  # a place that is keyed to move faster has jumped
_SLIP = RATE // 100  # by which a place may differ from where the last piece ended
_PIECE = 4096  # samples that the filter is given at a time
_LEAST_TEMPO = 0.5  # that one atempo filter takes


class Player:
    """Places are in samples of the soundtrack. It is quickest when each piece follows the last."""

    def __init__(self, reader: Reader) -> None:
        self.reader = reader
        self._stretcher: _Stretcher | None = None

    def play(self, start: float, end: float, count: int, speed: float) -> Floats:
        """From `start` to `end` in `count` samples.

        At its set `speed` it keeps its pitch. At any other it sounds as a tape would.
        """
        rate = (end - start) / count
        if abs(rate) < _SLOWEST:
            return silence(count)
        is_steady = math.isclose(rate, speed, rel_tol=1e-4)
        if not is_steady and abs(rate) > _FASTEST_TAPE:
            rate, is_steady = speed, True
        if math.isclose(abs(rate), 1, rel_tol=1e-4):
            return _run(self.reader, round(start), count, backwards=rate < 0)
        if not is_steady:
            return self._as_tape(start, end, count)
        if not (self._stretcher and self._stretcher.goes_on(start, speed)):
            self._stretcher = _Stretcher(self.reader, start, speed)
        return self._stretcher.read(count)

    def _as_tape(self, start: float, end: float, count: int) -> Floats:
        places = np.linspace(start, end, count, endpoint=False)
        known = np.arange(int(places.min()) - 1, int(places.max()) + 2)
        channels = self.reader.read(int(known[0]), len(known))
        return np.stack([np.interp(places, known, channel) for channel in channels])


def _run(reader: Reader, start: int, count: int, backwards: bool) -> Floats:
    return reader.read(start - count, count)[:, ::-1] if backwards else reader.read(start, count)


class _Stretcher:
    """Changes the speed and keeps the pitch, with FFmpeg's atempo."""

    def __init__(self, reader: Reader, start: float, speed: float) -> None:
        self._reader, self._speed = reader, speed
        self._place, self._fed = start, round(start)
        stages = max(math.ceil(math.log(abs(speed), _LEAST_TEMPO)), 1)
        tempo = min(max(abs(speed) ** (1 / stages), _LEAST_TEMPO), 100)
        self._filter = SoundFilter([("atempo", f"tempo={tempo}")] * stages, self._next_piece)

    def goes_on(self, start: float, speed: float) -> bool:
        return speed == self._speed and abs(start - self._place) <= _SLIP

    def read(self, count: int) -> Floats:
        self._place += count * self._speed
        return self._filter.read(count)

    def _next_piece(self) -> Floats:
        piece = _run(self._reader, self._fed, _PIECE, backwards=self._speed < 0)
        self._fed += -_PIECE if self._speed < 0 else _PIECE
        return piece
