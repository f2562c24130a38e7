"""The mix at an instant, for shaders that listen. Each is a pure function of project and time."""

import numpy as np

from studio.document.project import Project
from studio.foundation.colour import Floats
from studio.media.sound.soundtrack import RATE, silence
from studio.scene.voices import voices

_QUIETEST, _LOUDEST = -100, -30  # decibels, as in a browser's AnalyserNode
_BROWSER_SCALE = 0.21  # what an AnalyserNode makes of a full-scale sine


def waveform(project: Project, time: float, count: int) -> Floats:
    """Two rows of `count` samples about `time`, from -1 to 1. A file at fault is silent."""
    start = round(time * RATE) - count // 2
    if not any(v.start * RATE < start + count and v.end * RATE > start for v in voices(project)):
        return silence(count)
    # PyAV takes a while to import.
    from studio.media.sound.reader import PagedReader
    from studio.scene.mixer import Mixer

    mixer, pieces = Mixer(project, start, PagedReader, skips_faults=True), []
    while mixer.sample < start + count:
        pieces.append(mixer.next_block())
    return np.clip(np.hstack(pieces)[:, :count], -1, 1)


def spectrum(project: Project, time: float, bins: int) -> Floats:
    """Two rows of magnitudes, from 0 to 24 kHz in equal steps. A full-scale sine gives 1."""
    window = np.blackman(2 * bins + 2)[1:-1]
    magnitudes = np.abs(np.fft.rfft(waveform(project, time, 2 * bins) * window))[:, :bins]
    return np.asarray(magnitudes * 2 / window.sum(), np.float32)


def decibels(magnitudes: Floats) -> Floats:
    """A spectrum on the scale from 0 to 1 that browsers, and so Shadertoy, give to shaders."""
    levels = 20 * np.log10(np.maximum(magnitudes * _BROWSER_SCALE, 1e-9))
    return np.asarray(np.clip((levels - _QUIETEST) / (_LOUDEST - _QUIETEST), 0, 1), np.float32)
