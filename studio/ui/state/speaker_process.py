"""Plays the mix through Qt Multimedia, in a process of its own.

So a busy window cannot starve the sound, and Qt cannot take the document with it: it aborts when
it is asked to play on a sound server that has stopped.

An order has a `project`, a `cue`, or both. A cue of null stops the sound.
"""

import sys
from contextlib import suppress
from time import perf_counter
from typing import Any

from PySide6.QtCore import QCoreApplication
from PySide6.QtMultimedia import QAudioDevice, QAudioFormat, QAudioSink, QMediaDevices

from studio.document import storage
from studio.document.project import Project
from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.foundation.link import Dismissed, Link
from studio.media.sound.filters import limited
from studio.media.sound.soundtrack import RATE, silence
from studio.scene.mixer import BLOCK, Mixer
from studio.scene.voices import soundtracks
from studio.ui.state.speaker import Cue

_BUFFER = RATE // 5  # samples that are mixed ahead, and so how late an edit is heard
_POLL, _IDLE_POLL = 0.004, 0.1  # seconds
_DEAD_AFTER = 750  # polls in which a device takes nothing; counted, since the machine may sleep


class _Playing:
    """One cue on one device."""

    def __init__(self, project: Project, cue: Cue, device: QAudioDevice) -> None:
        self._cue, self.device = cue, device
        self.mixer = Mixer(project, round(cue.start * RATE), skips_faults=True)
        self._mix = limited(self._next_piece)
        form = QAudioFormat()
        form.setSampleRate(RATE)
        form.setChannelCount(2)
        form.setSampleFormat(QAudioFormat.SampleFormat.Float)
        self._sink = QAudioSink(device, form)
        self._sink.setBufferFrameCount(_BUFFER)
        self._output = self._sink.start()
        if not self._output:
            sys.exit("the sound device cannot be opened")
        self._played = self._idle_polls = 0

    def _next_piece(self) -> Floats:
        first, end = round(self._cue.first * RATE), round(self._cue.end * RATE)
        if self.mixer.sample >= end:
            if not self._cue.loops:
                return silence(BLOCK)
            self.mixer.sample = first
        left = end - self.mixer.sample
        return self.mixer.next_block()[:, :left]

    def go_on(self, link: Link) -> None:
        """Say how far the device has come, and top it up."""
        if (played := self._sink.processedUSecs()) > self._played:
            self._played, self._idle_polls = played, 0
            link.report(cue=self._cue.number, played=played / 1e6, at=perf_counter())
        self._idle_polls += 1
        if self._idle_polls > _DEAD_AFTER:
            sys.exit("the sound device has gone")
        for _ in range(min(self._sink.framesFree() // BLOCK, 4)):
            self._output.write(self._mix.read(BLOCK).T.tobytes())

    def close(self) -> None:
        self._sink.reset()
        self.mixer.close()


def _latest(link: Link, seconds: float) -> dict[str, Any]:
    """All the orders that are waiting, as one."""
    orders: dict[str, Any] = {}
    while order := link.order(0 if orders else seconds):
        orders |= order
    return orders


def main() -> None:
    link, application = Link(), QCoreApplication([])
    project, playing, is_ready = Project(), None, False
    while not (device := QMediaDevices.defaultAudioOutput()).isNull():
        order = _latest(link, _POLL if playing else _IDLE_POLL)
        if "project" in order:
            project = storage.from_plain(order["project"], Project)
            if playing:
                playing.mixer.follow(project)
            else:
                with suppress(StudioError):  # opened now, they will start at once
                    soundtracks(project)
            if not is_ready:
                is_ready = True
                link.report(ready=True)
        if playing and ("cue" in order or playing.device != device):
            playing.close()
            playing = None
            if "cue" not in order:
                link.report(ready=True)  # on another device
        if order.get("cue"):
            playing = _Playing(project, Cue(*order["cue"]), device)
        if playing:
            playing.go_on(link)
        application.processEvents()
    sys.exit("there is no sound device")


if __name__ == "__main__":
    with suppress(Dismissed):
        main()
