"""Sound for tests: files made by Debian's FFmpeg, layers of them, and measures of samples."""

from pathlib import Path

import numpy as np

from studio.animation.values import File
from studio.document.layer import Layer, Sound
from studio.document.project import Project
from studio.scene.mixer import Mixer
from tests.support import ffmpeg

RATE = 48000


def make_sound(name, samples, *options, rate=RATE):
    """A file of mono samples, in the format that its name picks."""
    data = np.asarray(samples, np.float32).tobytes()
    ffmpeg("-f", "f32le", "-ar", str(rate), "-i", "-", *options, str(name), data=data)
    return Path(name).absolute()


def sine(hertz, seconds, level=0.5, rate=RATE):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def beeps(times, seconds, hertz=1000, length=0.1, rate=RATE):
    clock = np.arange(round(seconds * rate)) / rate
    return sine(hertz, seconds, rate=rate) * sum((clock >= t) & (clock < t + length) for t in times)


def sound(path, start=0.0, duration=2.0, name="Music", **values):
    content = Sound({"file": File(Path(path).absolute()), **values})
    return Layer(name=name, start=start, duration=duration, content=content)


def piece(*layers, duration=2.0, **canvas):
    return Project(size=(32, 18), fps=10, duration=duration, layers=layers, **canvas)


def mix(project, start=0.0):
    """The left channel, up to the project's end and with no limiter."""
    mixer, blocks, end = Mixer(project, round(start * RATE)), [], round(project.duration * RATE)
    while mixer.sample < end:
        blocks.append(mixer.next_block()[0])
    mixer.close()
    return np.concatenate(blocks)[: end - round(start * RATE)]


def level(samples, hertz, time):
    """The amplitude of one tone, over the 20 ms about a time."""
    places = np.arange(-480, 480) + round(time * RATE)
    return 2 * abs(np.mean(samples[places] * np.exp(2j * np.pi * hertz * places / RATE)))


def starts(samples):
    """The times at which it rises out of 30 ms of silence."""
    loud = np.flatnonzero(np.abs(samples) > 0.15)
    return loud[np.diff(loud, prepend=-RATE) > 0.03 * RATE] / RATE


def hertz(samples):
    return np.abs(np.fft.rfft(samples)).argmax() * RATE / len(samples)
