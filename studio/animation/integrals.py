"""The area under a track of numbers, at a cost that does not grow with the time asked for."""

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import cast

import numpy as np

from studio.animation.easing import parse_easing
from studio.animation.values import Key, Track, key_time
from studio.foundation.colour import Floats

_STEPS = 1024  # in each move from key to key


@lru_cache(maxsize=256)
def _eased(easing: str, seconds: float) -> Floats:
    return parse_easing(easing)((np.arange(_STEPS) + 0.5) / _STEPS, seconds)


def _step_areas(key: Key, following: Key, low: float, high: float) -> Floats:
    seconds = following.time - key.time
    start, end = cast(float, key.value), cast(float, following.value)
    # Only a spring's shape depends on its length, so the rest share one entry of the cache.
    eased = _eased(key.easing, seconds if parse_easing(key.easing).spring else 1.0)
    return np.asarray(np.clip(start + (end - start) * eased, low, high) * (seconds / _STEPS))


@lru_cache(maxsize=256)
def _areas_to_keys(track: Track, low: float, high: float) -> list[float]:
    moves = (float(_step_areas(*pair, low, high).sum()) for pair in pairwise(track.keys))
    return list(accumulate(moves, initial=0.0))


def _from_first_key(track: Track, low: float, high: float, time: float) -> float:
    keys, areas = track.keys, _areas_to_keys(track, low, high)
    first, last = keys[0], keys[-1]
    span = last.time - first.time
    if time > last.time and span and track.after != "hold":
        laps, within = divmod(time - first.time, span)
        if track.after == "ping-pong" and laps % 2:
            return (laps + 1) * areas[-1] - _from_first_key(track, low, high, last.time - within)
        return laps * areas[-1] + _from_first_key(track, low, high, first.time + within)
    index = max(bisect_right(keys, time, key=key_time) - 1, 0)
    key = keys[index]
    if not first.time < time < last.time:
        return areas[index] + cast(float, key.value) * (time - key.time)
    so_far = np.cumsum(np.append(0, _step_areas(key, keys[index + 1], low, high)))
    times = np.linspace(key.time, keys[index + 1].time, _STEPS + 1)
    return areas[index] + float(np.interp(time, times, so_far))


def integral(track: Track, low: float, high: float, time: float) -> float:
    """From 0 to `time`, with the track's values held between `low` and `high`."""
    return _from_first_key(track, low, high, time) - _from_first_key(track, low, high, 0.0)
