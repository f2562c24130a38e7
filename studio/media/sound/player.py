"""Playing a soundtrack at any speed, forwards or backwards."""

import math

import numpy as np

from studio.foundation.colour import Floats
from studio.media.sound.filters import SoundFilter
from studio.media.sound.reader import Reader
from studio.media.sound.soundtrack import RATE, silence

_SLOWEST = 0.05  # a slower clip is as good as frozen
_FASTEST_TAPE = 8  # a place that is keyed to move faster has jumped
_SLIP = RATE // 100  # by which a stretched sound may drift from its place
_EARLY = 1024  # half of atempo's window, by which it runs ahead as the speed nears 0
_PIECE = 2048  # samples that the filter is given at a time
_LEAST_TEMPO, _FASTEST = 0.5, 100  # that one atempo filter takes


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
        if not math.isclose(rate, speed, rel_tol=1e-4) and abs(rate) <= _FASTEST_TAPE:
            return self._as_tape(start, end, count) if abs(rate) >= _SLOWEST else silence(count)
        if not _SLOWEST <= abs(speed) <= _FASTEST * 1.001:
            return silence(count)
        old = self._stretcher
        if old and old.is_near(start):
            return old.read(count)
        # atempo loses its place if its tempo is changed, so a ramp is a chain of steady speeds.
        self._stretcher = None
        if math.isclose(abs(speed), 1, rel_tol=1e-4):
            samples = _run(self.reader, round(start), count, backwards=speed < 0)
        else:
            self._stretcher = _Stretcher(self.reader, start, speed)
            samples = self._stretcher.read(count)
        if old and old.is_near(start, slips=4):
            return samples + (old.read(count) - samples) * np.linspace(1, 0, count)
        return samples

    def _as_tape(self, start: float, end: float, count: int) -> Floats:
        places = np.linspace(start, end, count, endpoint=False)
        known = np.arange(int(places.min()) - 1, int(places.max()) + 2)
        channels = self.reader.read(int(known[0]), len(known))
        return np.stack([np.interp(places, known, channel) for channel in channels])


def _run(reader: Reader, start: int, count: int, backwards: bool) -> Floats:
    return reader.read(start - count, count)[:, ::-1] if backwards else reader.read(start, count)


class _Stretcher:
    """Plays at one speed and keeps the pitch, with FFmpeg's atempo."""

    def __init__(self, reader: Reader, start: float, speed: float) -> None:
        self._reader, self._speed, self._place = reader, speed, start
        self._fed = round(start - math.copysign(_EARLY, speed) * (1 - abs(speed)))
        stages = max(math.ceil(math.log(abs(speed), _LEAST_TEMPO) - 1e-6), 1)
        tempo = min(max(abs(speed) ** (1 / stages), _LEAST_TEMPO), _FASTEST)
        self._filter = SoundFilter([("atempo", f"tempo={tempo}")] * stages, self._next_piece)

    def is_near(self, place: float, slips: int = 1) -> bool:
        return abs(place - self._place) <= slips * _SLIP * max(abs(self._speed), 1)

    def read(self, count: int) -> Floats:
        self._place += count * self._speed
        return self._filter.read(count)

    def _next_piece(self) -> Floats:
        piece = _run(self._reader, self._fed, _PIECE, backwards=self._speed < 0)
        self._fed += -_PIECE if self._speed < 0 else _PIECE
        return piece
