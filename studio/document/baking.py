"""Turning a driver, or a curved path, into plain keyframes."""

import numpy as np

from studio.animation.fitting import fitted
from studio.animation.values import After, Driven, Key, Oscillator, Track
from studio.document.layer import Owner
from studio.document.motion import as_constant
from studio.document.project import Project
from studio.foundation import colour, limits
from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.library.parameters import Param

_TOLERANCE = 0.002  # of the whole swing
_POINT_TOLERANCE = 0.0005  # of the frame, which is under a pixel at 1080p
_COLOUR_TOLERANCE = 0.003  # in Oklab, where a level of 8 bits is about as much
_SAMPLES_A_SECOND, _SAMPLES_A_CYCLE = 240, 480


def baked(project: Project, owner: Owner, param: Param) -> Track:
    """Keys that give the same motion for as long as the parameter's layer lasts."""
    value, motion = owner.values[param.name], project.motion
    start, end = project.tree.layer(owner.id).span_of(owner)
    count = round((end - start) * _SAMPLES_A_SECOND)
    after: After = "hold"
    if isinstance(value, Driven) and isinstance(source := value.source, Oscillator):
        cycle = 1 / motion.frequency(owner, source)
        if cycle < end - start and not isinstance(value.base, Track):
            end, count, after = start + cycle, _SAMPLES_A_CYCLE, "repeat"
    if count > limits.BAKED_SECONDS * _SAMPLES_A_SECOND:
        raise StudioError(
            f"{param.full_title} moves for more than {limits.BAKED_SECONDS} seconds, which is the "
            "most that can become keyframes. Shorten its layer."
        )
    times = np.linspace(start, end, max(count, _SAMPLES_A_CYCLE) + 1)
    return track_through(param, times, motion.levels(owner, param, times), after)


def track_through(param: Param, times: Floats, levels: Floats, after: After = "hold") -> Track:
    """Few keys that pass through many samples."""
    tolerance = _TOLERANCE * float(np.ptp(levels, axis=0).max())
    if param.type == "point":
        tolerance = min(tolerance, _POINT_TOLERANCE)
    keys = (
        Key(round(float(times[index]), 9), as_constant(param, levels[index].round(6)), easing)
        for index, easing in fitted(times, levels, tolerance + 1e-9)
    )
    return Track(tuple(keys), after)


def retimed(project: Project, owner: Owner, param: Param, times: Floats, own: Floats) -> Track:
    """Keys that give, at each of `times`, what a parameter has at the same row of `own`."""
    track = owner.values[param.name]
    if not (param.type == "color" and isinstance(track, Track)):
        return track_through(param, times, project.motion.levels(owner, param, own))
    levels = track.sample(own, colour.mixable([str(key.value) for key in track.keys]))
    keys = (
        Key(float(times[index]), param.at(track, float(own[index])), easing)
        for index, easing in fitted(times, levels, _COLOUR_TOLERANCE)
    )
    return Track(tuple(keys))
