"""What a parameter can hold: a constant, or a track of keyframes."""

import secrets
from bisect import bisect_right
from collections.abc import Iterable, Mapping
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field

from studio.animation.easing import parse_easing
from studio.foundation import limits
from studio.foundation.colour import Floats

Seconds = Annotated[float, Meta(ge=-limits.DURATION, le=limits.DURATION)]
SAME_TIME = 1e-6


def new_id() -> str:
    return secrets.token_hex(6)


class Record(Struct, frozen=True, forbid_unknown_fields=True):
    """Part of a saved project."""


class File(Record, frozen=True, tag="file"):
    path: Path


Constant = float | bool | str | tuple[float, ...] | File


class Key(Record, frozen=True):
    time: Seconds  # from the start of the layer
    value: Constant
    easing: str = "smoothstep"  # of the move to the next key
    linked: bool = True  # whether the curve editor keeps its two handles in line
    id: str = field(default_factory=new_id)


key_time = attrgetter("time")
After = Literal["hold", "repeat", "ping-pong"]


def bounded(time: float) -> float:
    return min(max(float(time), -limits.DURATION), limits.DURATION)


def in_order(keys: Iterable[Key], newer: Iterable[Key] = ()) -> tuple[Key, ...]:
    """Keys by time, one to an instant. One of `newer` takes the place of one that it lands on."""
    winners = {key.id: key for key in newer}
    ordered: list[Key] = []
    for key in sorted([*keys, *winners.values()], key=key_time):
        if not ordered or key.time - ordered[-1].time >= 2 * SAME_TIME:
            ordered.append(key)
        elif key.id in winners:
            ordered[-1] = key
    return tuple(ordered)


class Track(Record, frozen=True, tag="track"):
    keys: Annotated[tuple[Key, ...], Meta(min_length=1)]  # in order of time
    after: After = "hold"

    def _fold(self, times: Floats) -> Floats:
        """Bring times past the last key back among the keys."""
        first, last = self.keys[0].time, self.keys[-1].time
        span = last - first
        if self.after == "hold" or span <= 0:
            return times
        if self.after == "repeat":
            folded = first + (times - first + 1e-9) % span
        else:
            folded = last - np.abs((times - first) % (2 * span) - span)
        return np.where(times > last + SAME_TIME, folded, times)

    def segment(self, time: float) -> tuple[Key, Key, float]:
        """The keys either side of `time`, and the eased progress from one to the other."""
        if self.after != "hold":
            time = float(self._fold(np.asarray(time)))
        index = bisect_right(self.keys, time + SAME_TIME, key=key_time)
        before, after = self.keys[max(index - 1, 0)], self.keys[min(index, len(self.keys) - 1)]
        if before is after:
            return before, after, 0.0
        seconds = after.time - before.time
        eased = parse_easing(before.easing).at((time - before.time) / seconds, seconds)
        return before, after, eased

    def sample(self, times: Floats, levels: Floats) -> Floats:
        """The track at many times, where `levels` has one number for each key."""
        times = self._fold(times)
        starts = np.array([key.time for key in self.keys])
        indices = np.searchsorted(starts, times, "right") - 1
        result = levels[np.maximum(indices, 0)]
        for index in np.unique(indices[(indices >= 0) & (indices < len(starts) - 1)]):
            here = indices == index
            seconds = starts[index + 1] - starts[index]
            easing = parse_easing(self.keys[index].easing)
            eased = easing((times[here] - starts[index]) / seconds, seconds)
            result[here] += (levels[index + 1] - levels[index]) * eased
        return result

    def key_at(self, time: float, within: float = SAME_TIME) -> Key | None:
        index = bisect_right(self.keys, time + within, key=key_time) - 1
        return self.keys[index] if index >= 0 and self.keys[index].time >= time - within else None


Value = Constant | Track


def constants_of(value: Value) -> list[Constant]:
    return [key.value for key in value.keys] if isinstance(value, Track) else [value]


def files_in(values: Mapping[str, Value]) -> set[Path]:
    constants = (constant for value in values.values() for constant in constants_of(value))
    return {constant.path for constant in constants if isinstance(constant, File)}
