"""The playhead. It follows the sound, or else the clock, so a slow effect only drops frames."""

from collections.abc import Callable, Collection, Iterator
from itertools import chain
from time import perf_counter
from typing import Literal

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from studio.document.project import Project
from studio.ui.state.speaker import Cue, Speaker

Mode = Literal["loop", "ping-pong", "once"]
_LEGIBLE_MS = 100


class Playback(QObject):
    moved = Signal()
    moved_legibly = Signal()  # the same, but in playback only as often as figures can be read
    state_changed = Signal()
    cache_changed = Signal()

    def __init__(self, project: Callable[[], Project], parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self.time = 0.0
        self.speed = 0.0
        self.mode: Mode = "loop"
        self.cached: Collection[float] = ()  # the times of the frames that are ready to play
        self.clock = perf_counter  # on Windows, `monotonic` ticks only every 16 ms
        self.muted = False
        self.speaker = Speaker(self)
        self._cued: object = None  # the range that the speaker was last given
        self._position = self._last_tick = 0.0  # the position is in frames, and not rounded
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.tick)
        self._legible = QTimer(self, singleShot=True, interval=_LEGIBLE_MS)
        self._legible.timeout.connect(self.moved_legibly)
        self.moved.connect(self._pass_on)

    def _pass_on(self) -> None:
        if not self.speed:
            self.moved_legibly.emit()
        elif not self._legible.isActive():
            self._legible.start()

    @property
    def frame(self) -> int:
        return self._project().frame_at(self.time)

    def seek(self, time: float) -> None:
        self.seek_frame(self._project().frame_at(time))

    def seek_frame(self, frame: int) -> None:
        self._position = frame + 0.5
        if self.speed:
            self._last_tick = self.clock()
            self._cue()
        self._show(frame)

    def stop_at(self, time: float) -> None:
        """Exactly there, even between two frames."""
        self.pause()
        self.time = min(max(time, 0.0), self._project().duration)
        self.moved.emit()

    def step(self, frames: int) -> None:
        self.pause()
        self.seek_frame(self.frame + frames)

    def _show(self, frame: int) -> None:
        project = self._project()
        time = project.frame_time(min(max(frame, 0), project.frame_count - 1))
        if time != self.time:
            self.time = time
            self.moved.emit()

    def _range(self) -> tuple[int, int]:
        project = self._project()
        first, last = sorted(map(project.frame_at, project.play_range or (0, project.duration)))
        return first, last

    def frames_to_come(self) -> Iterator[int]:
        """Each frame of the loop once, from the playhead on."""
        first, last = self._range()
        here = self.frame if first <= self.frame <= last else first
        return chain(range(here, last + 1), range(first, here))

    def play(self, speed: float = 1.0) -> None:
        first, last = self._range()
        if not first <= self.frame <= last or self.frame == (last if speed > 0 else first):
            self.seek_frame(first if speed > 0 else last)
        self._position, self._last_tick = self.frame + 0.5, self.clock()
        if not self.muted:
            self.speaker.wake()
        self._set_speed(speed)
        self._cue()
        self._timer.start(max(4, int(250 / self._project().fps)))

    def pause(self) -> None:
        self._timer.stop()
        self._set_speed(0.0)
        if self._legible.isActive():
            self._legible.stop()
            self.moved_legibly.emit()
        self._cue()

    def close(self) -> None:
        self.pause()
        self.speaker.close()

    def toggle(self) -> None:
        if self.speed:
            self.pause()
        else:
            self.play()

    def shuttle(self, direction: int) -> None:
        """J and L: play that way, and twice as fast at each further press."""
        self.play(
            direction * min(2 * abs(self.speed), 8) if self.speed * direction > 0 else direction
        )

    def set_cached(self, times: Collection[float]) -> None:
        self.cached = times
        self.cache_changed.emit()

    def set_mode(self, mode: Mode) -> None:
        self.mode = mode
        self.state_changed.emit()

    def toggle_mute(self) -> None:
        self.muted = not self.muted
        if not self.muted:
            self.speaker.wake()
        self._cue()
        self.state_changed.emit()

    def _sounding(self) -> tuple[float, float, bool] | None:
        """The range in seconds of the export, and whether it loops. None if it plays silently."""
        if self.speed != 1 or self.muted:
            return None
        (first, last), rate = self._range(), self._project().rate
        return float(first / rate), float((last + 1) / rate), self.mode == "loop"

    def _cue(self) -> None:
        """Start the sound at the playhead, or stop it."""
        self._cued = sounding = self._sounding()
        if sounding:
            # Half a frame behind, so that the frame on show is the one nearest to the sound.
            start = max((self._position - 0.5) / self._project().fps, sounding[0])
            self.speaker.play(Cue(start, *sounding))
        else:
            self.speaker.stop()

    def _set_speed(self, speed: float) -> None:
        if speed != self.speed:
            self.speed = speed
            self.state_changed.emit()

    def tick(self) -> None:
        now, (first, last) = self.clock(), self._range()
        heard = self.speaker.elapsed()
        elapsed = now - self._last_tick if heard is None else heard
        self._position += elapsed * self.speed * self._project().fps
        self._last_tick = now
        laps, within = divmod(self._position - first, last + 1 - first)
        if laps and self.mode == "once":
            self.pause()
            self._show(last if laps > 0 else first)
            return
        if laps % 2 and self.mode == "ping-pong":
            within = last + 1 - first - within - 1e-9
            self._set_speed(-self.speed)
        self._position = first + within
        if self._sounding() != self._cued or self.speaker.is_waiting:
            self._cue()
        self._show(int(self._position))
