"""A track as something to plot: its line, its derivatives and its Bézier handles."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from studio.animation.easing import bezier_text, parse_easing
from studio.animation.easing_code import handles_near
from studio.animation.values import Driven, Track
from studio.document.edits import Address, keyframes
from studio.document.edits.keyframes import Selection
from studio.document.layer import Layer, Owner, Transition
from studio.document.project import Project
from studio.document.tree import Clock
from studio.foundation.colour import Floats
from studio.library.parameters import NUMBERS, SEVERAL, Param

_MOST_REPEATS, _TRACED_SAMPLES = 200, 1201


@lru_cache(maxsize=16384)
def _eased(text: str, seconds: float, samples: int) -> Floats:
    t = np.linspace(0, 1, samples)
    return parse_easing(text)(t, seconds)


@dataclass(frozen=True)
class Handle:
    segment: int
    side: int  # 0 leaves the segment's first key, 1 enters its second
    time: float
    level: float


@dataclass(frozen=True, eq=False)
class Channel:
    """One number of a track. Colours, choices and the like are plotted by their keys' numbers."""

    address: Address
    component: int
    param: Param
    track: Track
    clock: Clock

    @property
    def id(self) -> tuple[Address, int]:
        return self.address, self.component

    @property
    def title(self) -> str:
        title = self.param.full_title
        return f"{title} {'xyzw'[self.component]}" if self.param.type in SEVERAL else title

    @property
    def is_progress(self) -> bool:
        return self.param is keyframes.PROGRESS

    @property
    def has_values(self) -> bool:
        return self.param.type in (*NUMBERS, *SEVERAL) and not self.is_progress

    @cached_property
    def times(self) -> Floats:
        return np.array([self.clock.project_time(key.time) for key in self.track.keys])

    @cached_property
    def levels(self) -> Floats:
        if not self.has_values:
            return np.arange(len(self.track.keys), dtype=float)
        values = np.array([key.value for key in self.track.keys], float)
        return values[:, self.component] if values.ndim == 2 else values

    @property
    def reached(self) -> Floats:
        """The levels that the plot is scaled to."""
        return self.levels

    def at(self, times: Floats) -> Floats:
        zero, speed = self.clock
        return self.track.sample((times - zero) * speed, self.levels)

    def segments(self, easing: str | None = None) -> tuple[Floats, Floats]:
        """Times and levels, a row for each segment. `easing` stands in for the keys' own."""
        lengths = np.diff(self.times)[:, None]
        samples = 257 if len(lengths) <= 4 else 65 if len(lengths) <= 24 else 17
        own_lengths = lengths[:, 0] * self.clock.speed
        texts = [easing or key.easing for key in self.track.keys[:-1]]
        eased = np.array(
            [
                _eased(text, float(length) if text.startswith("spring") else 1.0, samples)
                for text, length in zip(texts, own_lengths, strict=True)
            ]
        ).reshape(-1, samples)
        times = self.times[:-1, None] + lengths * np.linspace(0, 1, samples)
        return times, self.levels[:-1, None] + np.diff(self.levels)[:, None] * eased

    def line(self, begin: float, end: float, easing: str | None = None) -> tuple[Floats, Floats]:
        """The whole curve, carried on before its first key and after its last."""
        times, levels = (part.ravel() for part in self.segments(easing))
        first, span = self.times[0], self.times[-1] - self.times[0]
        if not len(times):
            times, levels = self.times, self.levels
        elif self.track.after != "hold":
            laps = range(int(np.clip(np.ceil((end - first) / span), 1, _MOST_REPEATS)))
            back = [lap % 2 == 1 and self.track.after == "ping-pong" for lap in laps]
            local = [span - (times[::-1] - first) if b else times - first for b in back]
            times = np.concatenate([first + lap * span + local[lap] for lap in laps])
            levels = np.concatenate([levels[::-1] if b else levels for b in back])
        ends = [min(begin, times[0])], [max(end, times[-1])]
        return np.concatenate([ends[0], times, ends[1]]), np.pad(levels, 1, "edge")

    def derivative(self, order: int) -> tuple[Floats, Floats]:
        """Taken within each segment, and zero outside the keys, so that jumps show as jumps."""
        times, levels = self.segments()
        if order == 1:
            changes = np.gradient(levels, axis=1, edge_order=2)
        else:
            changes = np.pad(np.diff(levels, 2), ((0, 0), (1, 1)), "reflect", reflect_type="odd")
        rates = changes / (times[:, 1:2] - times[:, :1]) ** order
        first, last = (times[0, 0], times[-1, -1]) if times.size else self.times[[0, 0]]
        margin = 0.03 * (last - first)
        before, after = first - np.array([margin, 0]), last + np.array([0, margin])
        return np.concatenate([before, times.ravel(), after]), np.pad(rates.ravel(), 2)

    def handles(self, segments: set[int]) -> list[Handle]:
        found = []
        for index in sorted(segments & set(range(len(self.times) - 1))):
            numbers = handles_near(self.track.keys[index].easing)
            (t0, t1), (v0, v1) = self.times[index : index + 2], self.levels[index : index + 2]
            for side in (0, 1) if numbers else ():
                x, y = numbers[2 * side : 2 * side + 2]  # type: ignore[index]
                found.append(Handle(index, side, t0 + x * (t1 - t0), v0 + y * (v1 - v0)))
        return found

    def chosen(self, *indices: int) -> Selection:
        return {self.address: frozenset(self.track.keys[index].id for index in indices)}

    def bent(
        self, project: Project, handle: Handle, time: float, level: float, linked: bool
    ) -> Project:
        """Move a handle. If it is linked, the one across its key turns to stay in line."""
        key = handle.segment + handle.side
        time = float(np.clip(time, *self.times[handle.segment : handle.segment + 2]))
        project = self._with_handle(project, handle, time, level)
        across = self.handles({key if handle.side else key - 1})
        if linked and across and (run := time - self.times[key]):
            other, slope = across[1 - handle.side], (level - self.levels[key]) / run
            level = self.levels[key] + slope * (other.time - self.times[key])
            project = self._with_handle(project, other, other.time, level)
        return project

    def _with_handle(self, project: Project, handle: Handle, time: float, level: float) -> Project:
        index = handle.segment
        numbers = list(handles_near(self.track.keys[index].easing) or ())
        (t0, t1), (v0, v1) = self.times[index : index + 2], self.levels[index : index + 2]
        numbers[2 * handle.side] = float(np.clip((time - t0) / (t1 - t0), 0, 1))
        if v1 != v0:  # an easing scales the change, so a flat segment has nothing to bend
            numbers[2 * handle.side + 1] = float(np.clip((level - v0) / (v1 - v0), -50, 50))
        x1, y1, x2, y2 = (round(number, 3) for number in numbers)
        return keyframes.set_easing(project, self.chosen(index), bezier_text((x1, y1, x2, y2)))


@dataclass(frozen=True, eq=False)
class Traced(Channel):
    """A number that a driver or a curved path moves, and so is sampled. It may have no keys."""

    project: Project

    def at(self, times: Floats) -> Floats:
        zero, speed = self.clock
        owner = self.project.tree.find(self.address.owner)[1]
        return self.project.motion.levels(owner, self.param, (times - zero) * speed)[
            :, self.component
        ]

    @cached_property
    def _trace(self) -> tuple[Floats, Floats]:
        tree = self.project.tree
        ends = np.append(tree.span(*tree.find(self.address.owner)), self.times)
        times = np.linspace(ends.min(), ends.max(), _TRACED_SAMPLES)
        return times, self.at(times)

    @property
    def reached(self) -> Floats:
        return np.append(self.levels, self._trace[1])

    def segments(self, easing: str | None = None) -> tuple[Floats, Floats]:
        times, levels = self._trace
        return times[None], levels[None]

    def line(self, begin: float, end: float, easing: str | None = None) -> tuple[Floats, Floats]:
        return super().line(begin, end, easing) if easing and self.track.keys else self._trace

    def handles(self, segments: set[int]) -> list[Handle]:
        """On a curved path the easing shapes the distance, which neither axis shows."""
        return [] if self.track.is_curved else super().handles(segments)


def _channels(project: Project, layer: Layer, owner: Owner, name: str) -> Iterator[Channel]:
    track = keyframes.track_of(layer, owner, name)
    is_traced = isinstance(owner.values.get(name), Driven) or bool(track and track.is_curved)
    if not (track or is_traced):
        return
    param, clock = keyframes.param_of(project, owner, name), project.tree.clock(layer)
    for component in range(np.size(param.default) if param.type in SEVERAL else 1):
        fields = Address(owner.id, name), component, param, track or Track(()), clock
        yield Traced(*fields, project) if is_traced else Channel(*fields)


def channels_of(project: Project, layer: Layer | None, keys: Selection) -> list[Channel]:
    """All that moves in the selected layer, and any other track in which keys are selected."""
    owners = {address.owner for address in keys}
    found: list[Channel] = []
    for candidate in project.tree.layers:
        if candidate is not layer and (
            not owners or owners.isdisjoint(o.id for o in candidate.owners)
        ):
            continue
        for owner in filter(lambda owner: project.knows(owner.effect), candidate.owners):
            progress = [keyframes.PROGRESS.name] if isinstance(owner, Transition) else []
            for name in (*progress, *owner.values):
                if candidate is layer or Address(owner.id, name) in keys:
                    found += _channels(project, candidate, owner, name)
    return found
