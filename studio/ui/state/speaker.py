"""The window's sound, and the clock that it gives the playhead. speaker_process.py plays it."""

import json
import os
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from studio.document import storage
from studio.document.project import Project
from studio.ui.state.workers import Worker

_PROCESS = "studio.ui.state.speaker_process"  # named, since importing it would load Qt Multimedia
_EDIT_MS = 50  # between the steps of a drag that are sent
_LATENCY = 0.015  # seconds from Qt's count of a sample to its sounding
_COAST = 0.05  # seconds for which the clock runs on between reports
# Seconds for which the picture waits for sound to start, and for sound that has stopped.
_START_PATIENCE, _PATIENCE = 1.0, 0.3


class Cue(NamedTuple):
    """What to play, in seconds of the export."""

    start: float
    first: float
    end: float
    loops: bool
    number: int = 0


class Speaker(QObject):
    failed = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._process: Worker | None = None
        self._project: Project | None = None  # None while there is nothing to hear
        self._sent: Project | None = None
        self._is_off = bool(os.environ.get("SMOOTHSTEP_SILENT"))
        self._is_ready = False
        self._fault = ""  # why the process last ended
        self.is_waiting = False  # it could play, but has no cue that the picture follows
        self._number = 0
        self._is_leading = False  # the picture follows it
        self._played = self._reported_at = self._given = 0.0
        self._timer = QTimer(self, singleShot=True, interval=_EDIT_MS)
        self._timer.timeout.connect(self._send_project)

    @property
    def is_running(self) -> bool:
        return self._process is not None

    def follow(self, project: Project | None) -> None:
        """Take up an edit, without a break in the sound. None is for a project with no sound."""
        self._project = None if self._is_off else project
        if not self._project:
            self._end_process()
        elif not self._process:
            if not self._fault:
                self.wake()
        elif not self._timer.isActive():
            self._timer.start()

    def wake(self) -> None:
        """Look for a sound device, unless one is in use."""
        if self._project and not self._process:
            self._process = Worker(_PROCESS, self)
            self._process.reported.connect(self._read)
            self._process.ended.connect(self._ended)
            self._send_project()

    def play(self, cue: Cue) -> None:
        if self._is_ready:
            self._send_project()
            self._number += 1
            self._send(cue=cue._replace(number=self._number))
            self._played, self._given, self._reported_at = 0.0, 0.0, perf_counter()
            self._is_leading, self.is_waiting = True, False

    def stop(self) -> None:
        if self._is_ready:
            self._number += 1
            self._send(cue=None)
            self._is_leading = self.is_waiting = False

    def elapsed(self) -> float | None:
        """The seconds that have been heard since the last call. None if nothing sounds."""
        if self._process:
            self._process.catch_up()  # reports pile up while a frame is drawn
        quiet = perf_counter() - self._reported_at
        if quiet > (_PATIENCE if self._played else _START_PATIENCE):
            self._is_leading = False
        if not self._is_leading:
            return None
        heard = self._played + min(quiet, _COAST) - _LATENCY if self._played else 0.0
        step = max(heard - self._given, 0.0)
        self._given += step
        return step

    def close(self) -> None:
        self._is_off = True
        self.follow(None)

    def _end_process(self) -> None:
        if self._process:
            self._process.discard()
        self._process = self._sent = None
        self._is_ready = self._is_leading = self.is_waiting = False

    def _send(self, **order: object) -> None:
        assert self._process
        self._process.send(order)

    def _send_project(self) -> None:
        if self._process and self._project is not self._sent:
            self._sent = self._project
            self._send(project=storage.to_plain(self._project))

    def _read(self, line: str) -> None:
        report = json.loads(line)
        if report.get("ready"):
            self._is_ready = self.is_waiting = True
            self._is_leading, self._fault = False, ""
        elif report["cue"] == self._number:
            self._played, self._reported_at = report["played"], report["at"]
            self.is_waiting = not self._is_leading  # the picture went on without it

    def _ended(self) -> None:
        assert self._process
        said = "" if self._process.crashed else self._process.last_words
        fault = said or "the sound device has gone"
        self._end_process()
        if not self._fault:
            self.failed.emit(f"Sound cannot be played: {fault}.")
        self._fault = fault
