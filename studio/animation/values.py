"""What a parameter can hold: a constant, a track of keyframes, or either with a driver."""

import secrets
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from studio.animation.easing import parse_easing
from studio.foundation import limits
from studio.foundation.colour import Floats

Seconds = Annotated[float, Meta(ge=-limits.DURATION, le=limits.DURATION)]
_Finite = Annotated[float, Meta(ge=-1e6, le=1e6)]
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
    # Of a point's path: the x and y of the handle before the key, and of the one after it.
    tangents: tuple[_Finite, _Finite, _Finite, _Finite] | None = None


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


class Track(Record, frozen=True, tag="track", dict=True):
    keys: Annotated[tuple[Key, ...], Meta(min_length=1)]  # in order of time
    after: After = "hold"

    @cached_property
    def is_curved(self) -> bool:
        return any(key.tangents for key in self.keys)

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

    def moves(self, times: Floats) -> Iterator[tuple[int, NDArray[np.bool], Floats]]:
        """Each move between keys: its index, which times are in it, and their progress."""
        if len(self.keys) < 2:
            return
        times = self._fold(times)
        indices = np.searchsorted(self._times[1:-1], times + SAME_TIME, "right")
        for index in np.unique(indices).tolist():
            here, (start, end) = indices == index, self._times[index : index + 2]
            fractions = np.where(
                times[here] + SAME_TIME < end, (times[here] - start) / (end - start), 1
            )
            yield index, here, parse_easing(self.keys[index].easing)(fractions, end - start)

    @cached_property
    def _times(self) -> Floats:
        return np.array([key.time for key in self.keys])

    def sample(self, times: Floats, levels: Floats) -> Floats:
        """The track at many times, where `levels` has a number or a row for each key."""
        result = np.repeat(levels[:1], len(times), 0)
        for index, here, eased in self.moves(times):
            start, end = levels[index : index + 2]
            result[here] = start + np.multiply.outer(eased, end - start)
        return result

    def key_at(self, time: float, within: float = SAME_TIME) -> Key | None:
        index = bisect_right(self.keys, time + within, key=key_time) - 1
        return self.keys[index] if index >= 0 and self.keys[index].time >= time - within else None


Wave = Literal["sine", "triangle", "square", "saw", "bounce", "circle"]
_Frequency = Annotated[float, Meta(ge=1e-6, le=1e6)]


class Oscillator(Record, frozen=True, tag="oscillator"):
    wave: Wave = "sine"
    frequency: _Frequency = 1.0  # cycles in a second
    phase: _Finite = 0.0  # in degrees
    start: Seconds = 0.0  # of its cycles, which moves with the layer's keys


class Noise(Record, frozen=True, tag="noise"):
    frequency: _Frequency = 1.0
    roughness: Annotated[float, Meta(ge=0, le=1)] = 0.0
    seed: Annotated[int, Meta(ge=0, le=limits.SEED)] = 0
    start: Seconds = 0.0


class Link(Record, frozen=True, tag="link"):
    """Another parameter, which gives 0 at `low` and 1 at `high`, and is eased between them."""

    name: str
    owner: str = ""  # an id. Without one, `name` is written as for --set
    axis: Literal["same", "x", "y"] = "same"
    low: _Finite = 0.0
    high: _Finite = 1.0
    shape: str = "smoothstep"
    delay: Seconds = 0.0


class Heading(Record, frozen=True, tag="heading"):
    """The direction in which the layer travels, in degrees."""


Band = Literal["all", "bass", "mids", "treble"]
_Lag = Annotated[float, Meta(ge=0, le=10)]


class Loudness(Record, frozen=True, tag="loudness"):
    """How loud a band of sound is, from 0 for silence to 1 for its loudest in the project."""

    layer: str = ""  # an id. Without one, all the sound layers
    band: Band = "bass"
    attack: _Lag = 0.01
    release: _Lag = 0.4
    threshold: Annotated[float, Meta(ge=0, le=0.99)] = 0.0


Source = Oscillator | Noise | Link | Heading | Loudness


class Driven(Record, frozen=True, tag="driven"):
    """A value that moves by itself: its base, plus `amount` times the signal of a source."""

    base: Constant | Track
    source: Source
    amount: _Finite | tuple[_Finite, ...] = 1.0


Value = Constant | Track | Driven


def is_animated(value: Value | None) -> bool:
    return isinstance(value, Track | Driven)


def base_of(value: Value) -> Constant | Track:
    return value.base if isinstance(value, Driven) else value


def constants_of(value: Value) -> list[Constant]:
    """A constant, or the values of the keys. For a driver, as far as it takes each either way."""
    base = base_of(value)
    constants = [key.value for key in base.keys] if isinstance(base, Track) else [base]
    if not isinstance(value, Driven):
        return constants
    middles, swing = np.array(constants, float), np.array(value.amount)
    reached = np.concatenate([middles - swing, middles + swing]).tolist()
    return [tuple(one) if isinstance(one, list) else one for one in reached]


def files_in(values: Mapping[str, Value]) -> set[Path]:
    constants = (one for value in values.values() for one in constants_of(base_of(value)))
    return {constant.path for constant in constants if isinstance(constant, File)}
