"""The signal of a driver that follows sound: how loud a band is, from 0 to 1."""

from contextlib import suppress

import numpy as np

from studio.animation.values import Loudness, files_in
from studio.document import clip_time, playing
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.media.opening import open_sound
from studio.media.sound.bands import ROWS_A_SECOND, measured
from studio.media.sound.soundtrack import Soundtrack

_LOUDEST = 0.995  # the share of the time for which the signal is under 1
_FAINTEST_BAND = 0.02  # of all the sound; a band that is fainter is not raised to 1


def _followed_layers(project: Project, source: Loudness) -> list[Layer]:
    """The named layer, with any other of its file, such as a piece that was split off it.

    Without one, they are all the sound layers, or else all the clips.
    """
    players = [layer for layer in project.tree.layers if clip_time.plays_a_file(layer)]
    if source.layer in project.tree:
        files = files_in(project.tree.layer(source.layer).content.values)
        return [layer for layer in players if files_in(layer.content.values) == files]
    return playing.sound_layers(project) or [a for a in players if a.visible and not a.is_sound]


class Envelopes:
    """The signals of one project. Each is worked out once, for all of the project's time."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._passages: dict[str, list[playing.Passage]] = {}
        self._known: dict[object, Floats] = {}

    def signal(self, source: Loudness, times: Floats) -> Floats:
        """At times of the project. A file that cannot be read is silent. It may raise `Pending`."""
        project, heard = self._project, []
        if source.layer not in self._passages:
            layers = _followed_layers(project, source)
            self._passages[source.layer] = [p for a in layers for p in playing.passages(project, a)]
        for passage in self._passages[source.layer]:
            with suppress(StudioError):
                if sound := open_sound(passage.file.path):
                    heard.append((passage, sound))
        key = source, *(sound for _, sound in heard)
        if key not in self._known:
            self._known[key] = _envelope(project, source, heard)
        envelope = self._known[key]
        rows = (times % project.duration if project.loop else times) * ROWS_A_SECOND
        whole = rows.astype(int).clip(0, len(envelope) - 2)
        share = (rows - whole).clip(0, 1)
        return np.asarray(envelope[whole] * (1 - share) + envelope[whole + 1] * share)


_Heard = list[tuple[playing.Passage, Soundtrack]]


def _envelope(project: Project, source: Loudness, heard: _Heard) -> Floats:
    levels = _levels(project, source.band, heard)
    loudest = max(np.quantile(levels, _LOUDEST), levels.max() / 2)
    loudest = max(loudest, _FAINTEST_BAND * _levels(project, "all", heard).max(), 1e-4)
    levels = ((levels / loudest - source.threshold) / (1 - source.threshold)).clip(0, 1)
    # A loop is heard twice, so that what rings on at its end is there at its start.
    lap = round(project.duration * ROWS_A_SECOND) if project.loop else 0
    levels = np.concatenate([levels[:lap], levels])
    return _with_attack(_with_release(levels, source.release), source.attack)[lap:]


def _levels(project: Project, band: str, heard: _Heard) -> Floats:
    power = np.zeros(int(project.duration * ROWS_A_SECOND) + 2, np.float32)
    for passage, sound in heard:
        start, end = np.ceil(passage.times[[0, -1]] * ROWS_A_SECOND - 1e-6).astype(int)
        end = len(power) if passage.times[-1] >= project.duration else end
        times = np.arange(start, end) / ROWS_A_SECOND
        first, rows = measured(sound, band, passage.positions.min(), passage.positions.max())
        places = np.interp(times, passage.times, passage.positions * ROWS_A_SECOND - first)
        levels = np.interp(places, np.arange(len(rows)), rows, left=0, right=0)
        local = np.interp(times, passage.times, passage.local)
        power[start:end] += (levels * clip_time.faded(passage.layer, passage.values, local)) ** 2
    return np.sqrt(power)


def _with_release(levels: Floats, seconds: float) -> Floats:
    """It falls no faster than to a tenth in that time."""
    fall = np.arange(len(levels)) * np.log(10) / max(seconds * ROWS_A_SECOND, 0.1)
    held = np.maximum.accumulate(np.log(np.maximum(levels, 1e-9)) + fall)
    return np.asarray(np.exp(held - fall).round(6), np.float32)


def _with_attack(levels: Floats, seconds: float) -> Floats:
    """It takes that long to rise to a new level."""
    count = round(seconds * ROWS_A_SECOND) + 1
    sums = np.cumsum(np.pad(levels, (count, 0)), dtype=float)
    return np.asarray(np.minimum((sums[count:] - sums[:-count]) / count, levels), np.float32)
