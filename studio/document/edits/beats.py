"""Markers on the beats of a layer's sound."""

import numpy as np

from studio.document import playing
from studio.document.edits import markers
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.media.opening import required_sound
from studio.media.sound.beats import find_beats

_FASTEST = 100  # a place that is keyed to move faster has jumped


def beats_of(project: Project, layer: Layer) -> list[float]:
    """The project's times at which a layer's beats are heard. This decodes its file."""
    found: list[float] = []
    for passage in playing.passages(project, layer):
        times, places = passage.times, passage.positions
        beats = find_beats(required_sound(passage.file.path), places.min(), places.max())
        for start, end, here, there in zip(times, times[1:], places, places[1:], strict=False):
            if 0 < abs(there - here) <= _FASTEST * (end - start):
                shares = (beats - here) / (there - here)
                found += (start + shares[(shares >= 0) & (shares < 1)] * (end - start)).tolist()
    return sorted(round(time, 3) for time in found)


def with_beats(project: Project, layers: list[Layer], beats: list[float]) -> Project:
    """Set markers on beats, in place of those that were set on beats while the layers play."""
    if len(beats) < 2:
        raise StudioError(f"No steady beat was found in {layers[0].name}. Press M to set markers.")
    spans = [span for layer in layers for span in playing.stretches(project, layer)]
    old = {
        marker.id
        for marker in project.markers
        if marker.name == markers.BEAT and any(start <= marker.time <= end for start, end in spans)
    }
    return markers.add(markers.remove(project, old), beats, markers.BEAT)


def tempo_of(beats: list[float]) -> float:
    """Beats a minute, leaving out the gaps that breaks and cuts make."""
    gaps = np.diff(beats)
    usual = np.quantile(gaps, 0.5, method="nearest")
    return 60 / float(gaps[np.abs(gaps - usual) <= 0.2 * usual].mean())
