"""The bars' thumbnails and waveforms. They are read on another thread, and drawn once they come."""

import math
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtGui import QImage

from studio.foundation.background import Task
from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.media.base import Media
from studio.media.fitting import Window, as_bytes
from studio.media.opening import open_any, open_media, open_sound
from studio.media.playheads import Playhead
from studio.media.sound.soundtrack import Soundtrack
from studio.ui.state.file_watch import FileState

_KEPT = 1200  # answers, of which none is over 100 kB
_HEIGHT, _WIDEST = 96, 256  # pixels of a thumbnail, which is enough for a dense screen
_COLUMNS = 256  # in a stretch of waveform
_FINEST = 1 / 256  # seconds in one of its columns
_POLL_MS = 60


class Facts(NamedTuple):
    length: float  # in seconds, and 0 for a picture that does not move
    aspect: float
    has_sound: bool


class _Wish(NamedTuple):
    """They are granted in their order, so that a clip is read from front to back."""

    kind: int
    path: Path
    time: float = 0.0
    step: float = 0.0  # the rate of a sequence, or the seconds in a column of waveform


_FACTS, _PICTURE, _WAVEFORM = range(3)
_Answer = Facts | QImage | Floats | None


class Previews(QObject):
    """Nothing here waits. Asking for what is not there yet gives nothing, and has it read."""

    arrived = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.version = 0  # changes whenever there is more to draw
        self._answers: OrderedDict[_Wish, _Answer] = OrderedDict()
        self._wishes: set[_Wish] = set()
        self._fresh: list[tuple[_Wish, _Answer]] = []  # filled by the reading thread
        self._reading: Task[None] | None = None
        self._last_pictures: dict[Path, QImage] = {}
        self._versions: dict[Path, object] = {}
        self._running = False
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self._collect)

    @property
    def busy(self) -> bool:
        return self._timer.isActive()

    def start(self) -> None:
        self._running = True
        self._timer.start()

    def stop(self) -> None:
        self._running = False
        self.forget_wishes()

    def forget_wishes(self) -> None:
        """The view has changed, so what it was waiting for may be out of sight."""
        self._wishes.clear()

    def follow(self, states: Mapping[Path, FileState]) -> None:
        """Forget what was read of files that have changed since."""
        versions = {path: state.version for path, state in states.items()}
        stale = {path for path, old in self._versions.items() if versions.get(path) != old}
        self._versions = versions
        self._answers = OrderedDict(a for a in self._answers.items() if a[0].path not in stale)
        self._last_pictures = {p: a for p, a in self._last_pictures.items() if p not in stale}
        self.version += 1

    def facts(self, path: Path, fps: float) -> Facts | None:
        answer = self._ask(_Wish(_FACTS, path, step=fps))
        return answer if isinstance(answer, Facts) else None

    def picture(self, path: Path, time: float, within: float, fps: float) -> QImage | None:
        """A frame from near a time. Until that is read, another of the file stands in."""
        step = 2.0 ** math.floor(math.log2(max(within, _FINEST)))
        answer = self._ask(_Wish(_PICTURE, path, round(time / step) * step, fps))
        return answer if isinstance(answer, QImage) else self._last_pictures.get(path)

    def waveform(self, path: Path, edges: Floats) -> Floats:
        """The highest level between each of the file's times and the next."""
        steps = np.abs(np.diff(edges))
        step = 2.0 ** math.floor(math.log2(max(float(steps.mean()), _FINEST)))
        columns = np.floor(np.maximum(edges, 0) / step).astype(int)
        starts, ends = np.minimum(columns[:-1], columns[1:]), np.maximum(columns[:-1], columns[1:])
        levels = np.zeros(len(starts), np.float32)
        for places in (starts, np.maximum(ends - 1, starts)):  # a step is one column or two
            for stretch in np.unique(places // _COLUMNS).tolist():
                answer = self._ask(_Wish(_WAVEFORM, path, stretch * _COLUMNS * step, step))
                if isinstance(answer, np.ndarray):
                    here = places // _COLUMNS == stretch
                    levels[here] = np.maximum(levels[here], answer[places[here] % _COLUMNS])
        return np.where((edges[:-1] >= 0) & (steps > 0), levels, 0)

    def _ask(self, wish: _Wish) -> _Answer:
        if wish in self._answers:
            self._answers.move_to_end(wish)
            return self._answers[wish]
        self._wishes.add(wish)
        if self._running and not self.busy:
            self._timer.start()
        return None

    def _collect(self) -> None:
        done = self._reading is None or self._reading.future.done()
        count = len(self._fresh)
        for wish, answer in self._fresh[:count]:
            self._answers[wish] = answer
            self._wishes.discard(wish)
            if isinstance(answer, QImage):
                self._last_pictures[wish.path] = answer
        del self._fresh[:count]
        while len(self._answers) > _KEPT:
            self._answers.popitem(last=False)
        if count:
            self.version += 1
            self.arrived.emit()
        elif done:
            finished, self._reading = self._reading, None
            if self._wishes and self._running:
                wishes = sorted(self._wishes)
                self._reading = Task(lambda: self._read(wishes))
            else:
                self._timer.stop()
            if finished:
                finished.result()  # so that a fault on that thread is not lost

    def _read(self, wishes: list[_Wish]) -> None:
        with closing(Playhead()) as playhead:
            for wish in wishes:
                if wish in self._wishes:
                    answer = None
                    with suppress(StudioError):  # the preview says what is wrong with a file
                        answer = _answer_to(wish, playhead)
                    self._fresh.append((wish, answer))


def _answer_to(wish: _Wish, playhead: Playhead) -> _Answer:
    if wish.kind == _WAVEFORM:
        from studio.media.sound.peaks import peaks  # PyAV takes a while to import

        sound, end = open_sound(wish.path), wish.time + _COLUMNS * wish.step
        return peaks(sound, wish.time, end, _COLUMNS) if sound else None
    if wish.kind == _PICTURE:
        return _thumbnail(wish, playhead)
    if isinstance(media := open_any(wish.path), Soundtrack):
        return Facts(media.duration, 1.0, True)
    length = media.length(wish.step) if media.is_clip else 0.0
    return Facts(length, _aspect(media), open_sound(wish.path) is not None)


def _aspect(media: Media) -> float:
    return min(max(media.size[0] / media.size[1], 0.5), _WIDEST / _HEIGHT)


def _thumbnail(wish: _Wish, playhead: Playhead) -> QImage:
    media, index = open_media(wish.path).frame_at(wish.time, wish.step)
    size = round(_HEIGHT * _aspect(media)), _HEIGHT
    pixels = as_bytes(media.fitted(index, Window.covering(media.size, size), playhead))
    return QImage(pixels.tobytes(), *size, QImage.Format.Format_RGBA8888_Premultiplied).copy()
