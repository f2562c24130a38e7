"""The value of a parameter at any time: its keys, the path through them, and its driver."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from studio.animation import paths, signals
from studio.animation.easing import parse_easing
from studio.animation.values import (
    Constant,
    Driven,
    Heading,
    Link,
    Loudness,
    Noise,
    Oscillator,
    Track,
    base_of,
)
from studio.document.layer import Layer, Owner
from studio.foundation.colour import Floats
from studio.library.parameters import SEVERAL, Param

if TYPE_CHECKING:
    from studio.document.loudness import Envelopes
    from studio.document.project import Project

_TOTAL_STEP = 1 / 240  # seconds
_INSTANT = 1e-3


class Motion:
    """Times here are a layer's own. Levels have a row for each time, and a column for each axis."""

    def __init__(self, project: "Project") -> None:
        self._project, self._aspect = project, project.size[0] / project.size[1]
        self._totals: dict[tuple[str, str], Floats] = {}

    def at(self, owner: Owner, param: Param, time: float) -> Constant:
        value = owner.values.get(param.name, param.default)
        if not isinstance(value, (Track, Driven)):
            return value
        if isinstance(value, Track) and not value.is_curved:
            return param.at(value, time)
        return as_constant(param, self.levels(owner, param, np.array([time]))[0])

    def base_at(self, owner: Owner, param: Param, time: float) -> Constant:
        """The value without its driver."""
        base = base_of(owner.values.get(param.name, param.default))
        if isinstance(base, Track) and base.is_curved:
            return as_constant(param, self._base_levels(owner, param, np.array([time]))[0])
        return param.at(base, time)

    def levels(self, owner: Owner, param: Param, times: Floats) -> Floats:
        levels = self._base_levels(owner, param, times) + self.offsets(owner, param, times)
        return np.clip(levels.round() if param.is_whole else levels, param.min, param.max)

    def _base_levels(self, owner: Owner, param: Param, times: Floats) -> Floats:
        base = base_of(owner.values.get(param.name, param.default))
        if not isinstance(base, Track):
            return np.tile(np.array(base, float), (len(times), 1))
        if base.is_curved:
            return paths.points(base, times, self._aspect)
        keyed = np.array([key.value for key in base.keys], float).reshape(len(base.keys), -1)
        return np.clip(base.sample(times, keyed), param.min, param.max)

    def offsets(self, owner: Owner, param: Param, times: Floats) -> Floats:
        """What a parameter's driver adds to it."""
        value = owner.values.get(param.name)
        if not isinstance(value, Driven):
            return np.zeros((len(times), 1))
        # Both sides of a scale follow one signal, so that the layer keeps its proportions.
        axes = range(1 if param.type == "scale" else np.size(value.amount))
        found = [self._signal(owner, value, times, axis) for axis in axes]
        return np.asarray(np.stack(found, 1) * np.array(value.amount))

    def _signal(self, owner: Owner, value: Driven, times: Floats, axis: int) -> Floats:
        match source := value.source:
            case Oscillator():
                lag = 0.25 * axis if source.wave == "circle" else 0
                cycles = (times - source.start) * self.frequency(owner, source)
                return signals.WAVES[source.wave](cycles + source.phase / 360 - lag)
            case Noise():
                frequency, loop = self.frequency(owner, source), self._loop_length(owner)
                period = round(frequency * loop) if loop else None
                cycles = (times - source.start) * frequency
                return signals.noise(cycles, 4 * source.seed + axis, source.roughness, period)
            case Link():
                return self._linked(owner, source, times, axis)
            case Heading():
                return self._headings(owner, times)
            case Loudness():
                layer = self._layer_of(owner)
                zero, speed = self._project.tree.clock(layer) if layer else (0.0, 1.0)
                return self._envelopes.signal(source, zero + times / speed)

    @cached_property
    def _envelopes(self) -> "Envelopes":
        from studio.document.loudness import Envelopes  # which asks this for values in its turn

        return Envelopes(self._project)

    def _layer_of(self, owner: Owner) -> Layer | None:
        tree = self._project.tree
        return tree.layer(owner.id) if owner.id in tree else None

    def _loop_length(self, owner: Owner) -> float | None:
        project, layer = self._project, self._layer_of(owner)
        if not (project.loop and layer):
            return None
        return project.duration * project.tree.clock(layer).speed

    def frequency(self, owner: Owner, source: Oscillator | Noise) -> float:
        """In a seamless loop, the nearest frequency that makes a whole number of cycles."""
        loop = self._loop_length(owner)
        return max(round(source.frequency * loop), 1) / loop if loop else source.frequency

    def followed(self, link: Link) -> tuple[Owner, Param] | None:
        """The parameter that a link follows, unless that has gone."""
        project = self._project
        if link.owner in project.tree:
            other = project.tree.find(link.owner)[1]
            if project.knows(other.effect):
                param = project.effect(other.effect).params.get(link.name)
                if param and param.is_numeric:
                    return other, param
        return None

    def _linked(self, owner: Owner, link: Link, times: Floats, axis: int) -> Floats:
        project, layer = self._project, self._layer_of(owner)
        if not (layer and (followed := self.followed(link))):
            return np.zeros(len(times))
        zero, speed = project.tree.clock(layer)
        instants = zero + (times - link.delay) / speed
        if project.loop:
            is_outside = (instants < 0) | (instants > project.duration)
            instants = np.where(is_outside, instants % project.duration, instants)
        other = project.tree.layer(link.owner)
        local = np.array([max(project.local_time(other, time), 0) for time in instants.tolist()])
        levels = self.levels(*followed, local)
        column = levels[:, min({"x": 0, "y": 1}.get(link.axis, axis), levels.shape[1] - 1)]
        if link.low == link.high:
            return np.where(column >= link.low, 1.0, 0.0)
        return parse_easing(link.shape)((column - link.low) / (link.high - link.low))

    def _headings(self, owner: Owner, times: Floats) -> Floats:
        if not (layer := self._layer_of(owner)):
            return np.zeros(len(times))
        position = self._project.effect(layer.effect).params["position"]
        if isinstance(keys := base_of(layer.values.get("position", "")), Track):
            return paths.headings(keys, times, self._aspect)
        ahead, behind = (self.levels(layer, position, times + d) for d in (_INSTANT, -_INSTANT))
        across, down = (ahead - behind).T
        return np.asarray(np.degrees(np.arctan2(down, across * self._aspect)))

    def total(self, owner: Owner, param: Param, time: float) -> float:
        """The integral of a number from 0 to `time`, so that a changing speed never jerks."""
        value = owner.values.get(param.name, param.default)
        if not isinstance(value, Driven):
            return param.total(value, time)
        if time < 0:
            return time * float(self.levels(owner, param, np.zeros(1))[0, 0])
        step, share = divmod(time / _TOTAL_STEP, 1)
        totals = self._totals.get((owner.id, param.name), np.zeros(0))
        if len(totals) < step + 2:  # twice as far as needed, so that playing on costs little
            middles = (np.arange(2 * step + 2) + 0.5) * _TOTAL_STEP
            totals = np.append(0, np.cumsum(self.levels(owner, param, middles))) * _TOTAL_STEP
            self._totals[owner.id, param.name] = totals
        before, after = totals[int(step) : int(step) + 2]
        return float(before + (after - before) * share)


def as_constant(param: Param, levels: Floats) -> Constant:
    numbers: Any = levels.tolist()
    return tuple(numbers) if param.type in SEVERAL else float(numbers[0])
