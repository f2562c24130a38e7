"""Any animation of a number as Bézier and straight pieces, which every target can play."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from studio.animation.easing import NAMED, Handles, parse_easing
from studio.animation.values import After, Key, Track
from studio.document.layer import Transition
from studio.foundation import colour
from studio.foundation.colour import Floats
from studio.library.parameters import Param

_TOLERANCE = 0.0005  # of the whole move
_FRACTIONS = np.linspace(0, 1, 2401)
_SHADES = np.linspace(0, 1, 241)


@dataclass(frozen=True)
class Stop:
    time: float
    value: float
    handles: Handles | None = None  # of the move to the next stop, which is otherwise straight


@dataclass(frozen=True)
class Curve:
    stops: tuple[Stop, ...]
    after: After = "hold"

    def earlier(self, seconds: float) -> "Curve":
        return replace(self, stops=tuple(replace(s, time=s.time - seconds) for s in self.stops))

    def rows(self) -> list[tuple[float, ...]]:
        return [(stop.time, stop.value, *(stop.handles or ())) for stop in self.stops]


def _polyline(times: Floats, values: Floats, tolerance: float) -> list[Stop]:
    """Few stops that stay within the tolerance, without the last."""
    kept, pending = {0}, [(0, len(times) - 1)]
    while pending:
        a, b = pending.pop()
        errors = np.abs(np.interp(times[a:b], times[[a, b]], values[[a, b]]) - values[a:b])
        if errors.max() > tolerance + 1e-9:
            kept.add(middle := a + int(errors.argmax()))
            pending += [(a, middle), (middle, b)]
    return [Stop(float(times[i]), float(values[i])) for i in sorted(kept)]


def _move(start: Key, end: Key, a: float, b: float, low: float, high: float) -> list[Stop]:
    easing, seconds = parse_easing(start.easing), end.time - start.time
    if a == b or easing is NAMED["linear"]:
        return [Stop(start.time, a)]
    values = a + (b - a) * easing(_FRACTIONS, seconds)
    if easing.handles and low - 1e-9 <= values.min() and values.max() <= high + 1e-9:
        return [Stop(start.time, a, easing.handles)]
    times = start.time + seconds * _FRACTIONS
    return _polyline(times, np.clip(values, low, high), _TOLERANCE * abs(b - a))


def _curve(track: Track, levels: Sequence[float], low: float, high: float) -> Curve:
    moves = zip(pairwise(track.keys), pairwise(levels), strict=True)
    stops = [stop for keys, ends in moves for stop in _move(*keys, *ends, low, high)]
    return Curve((*stops, Stop(track.keys[-1].time, levels[-1])), track.after)


def _colour_curves(track: Track) -> tuple[Curve, ...]:
    """Colours mix in Oklab, so their paths through sRGB are traced."""
    stops: list[list[Stop]] = [[], [], [], []]
    for start, end in pairwise(track.keys):
        seconds = end.time - start.time
        amounts = parse_easing(start.easing)(_SHADES, seconds)
        path = colour.blends(str(start.value), str(end.value), amounts) / 255
        for channel, values in zip(stops, path.T, strict=True):
            channel += _polyline(start.time + seconds * _SHADES, values, 1.01 / 255)
    last = track.keys[-1]
    return tuple(
        Curve((*channel, Stop(last.time, level)), track.after)
        for channel, level in zip(stops, levels_of(last.value), strict=True)
    )


def levels_of(value: object) -> tuple[float, ...]:
    """A number, a point, a vector or a colour as numbers."""
    if isinstance(value, str):
        return tuple(level / 255 for level in colour.channels(value))
    assert isinstance(value, tuple | float | int)
    return value if isinstance(value, tuple) else (float(value),)


def curves_of(param: Param, track: Track) -> tuple[Curve, ...]:
    """One for each of the parameter's numbers."""
    if param.type == "color":
        return _colour_curves(track)
    channels = zip(*(levels_of(key.value) for key in track.keys), strict=True)
    return tuple(_curve(track, levels, param.min, param.max) for levels in channels)


def total_curve(param: Param, track: Track, start: float, end: float) -> Curve:
    """The integral of a changing speed."""
    times = np.linspace(start, end, min(max(round((end - start) * 120), 120), 100_000) + 1)
    speeds = track.sample(times, np.array([key.value for key in track.keys], float))
    speeds = np.clip(speeds, param.min, param.max)
    gains = np.cumsum((speeds[1:] + speeds[:-1]) / 2 * np.diff(times))
    totals = param.total(track, max(start, 0)) + np.append(0, gains)
    return Curve((*_polyline(times, totals, _TOLERANCE), Stop(end, float(totals[-1]))))


def progress_curve(easing: str, seconds: float) -> Curve:
    return _curve(Track((Key(0.0, 0.0, easing), Key(seconds, 1.0))), (0.0, 1.0), 0, 1)


def speed_curve(transition: Transition) -> Curve:
    """Only a streak's length follows it, so a few straight pieces do."""
    times = np.linspace(0, transition.duration, 121)
    speeds = np.array([transition.speed(time) for time in times])
    return Curve(
        (*_polyline(times, speeds, 0.02 * speeds.max()), Stop(times[-1], float(speeds[-1])))
    )
