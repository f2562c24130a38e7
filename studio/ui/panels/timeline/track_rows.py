"""What the timeline's rows are, and where things lie in it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from studio.animation.values import Track
from studio.document import clip_time, storylines
from studio.document.edits import Address
from studio.document.layer import Layer, Owner
from studio.document.project import Project
from studio.document.tree import Clock
from studio.foundation.colour import Floats

NAMES, RULER, ROW = 212, 26, 24  # pixels: the name column, the ruler and a plain row
PAD = 12
_MEDIA_ROW, _STORYLINE_ROW = 34, 52
_INDENT, _DEEPEST = 12, 6


class Standing(NamedTuple):
    """What a layer's rows show that is not in the layer itself."""

    clock: Clock
    depth: int  # how many groups hold it
    folded: bool
    shown: bool  # it and all those groups are visible
    locked: bool  # it or one of those groups is
    is_matte: bool
    links: str  # its parent and its matte, in words


@dataclass(frozen=True, eq=False)
class Bar:
    """A layer in its row. Where it meets a neighbour, it ends in the middle of their transition."""

    layer: Layer
    standing: Standing
    left: float  # in the project's time
    right: float
    overlaps: bool  # it comes in over the bar before it

    def span(self, owner: Owner | None = None) -> tuple[float, float]:
        """When the layer, or as much of a part as lies in it, begins and ends."""
        (first, last), clock = self.layer.span_of(self.layer), self.standing.clock
        times = (min(max(time, first), last) for time in self.layer.span_of(owner or self.layer))
        start, end = map(clock.project_time, times)
        return start, end


@dataclass(frozen=True, eq=False)
class Row:
    """Layers that follow one another, a layer alone, or one of a layer's animated parameters."""

    layer: Layer  # the first of several
    standing: Standing
    title: str
    tracks: dict[Address, Track] = field(default_factory=dict)
    address: Address | None = None
    bars: Sequence[Bar] = ()
    can_fold: bool = False
    is_driven: bool = False

    @property
    def layers(self) -> list[Layer]:
        return [bar.layer for bar in self.bars] or [self.layer]

    @cached_property
    def is_storyline(self) -> bool:
        return storylines.is_storyline(self.layers)

    @cached_property
    def height(self) -> int:
        if self.is_storyline:
            return _STORYLINE_ROW
        return _MEDIA_ROW if self.bars and clip_time.plays_a_file(self.layer) else ROW

    @property
    def folded(self) -> bool:
        return self.standing.folded

    @property
    def indent(self) -> int:
        return _INDENT * min(self.standing.depth, _DEEPEST)

    @property
    def shows_keys(self) -> bool:
        return bool(self.tracks) and (self.address is not None or self.folded)

    def bar_at(self, time: float) -> Bar | None:
        return next((bar for bar in reversed(self.bars) if bar.left <= time <= bar.right), None)

    @cached_property
    def keys(self) -> list[tuple[Address, str]]:
        return [(address, key.id) for address, track in self.tracks.items() for key in track.keys]

    @cached_property
    def times(self) -> Floats:
        local = [key.time for track in self.tracks.values() for key in track.keys]
        zero, speed = self.standing.clock
        return np.asarray(zero + np.array(local) / speed)


def track_title(project: Project, effect_id: str, name: str) -> str:
    effect = project.effect(effect_id)
    title = effect.params[name].full_title
    return title if effect_id == Layer.effect else f"{title} · {effect.title}"


@dataclass
class Axis:
    """Time across the widget."""

    first: float = 0.0
    scale: float = 100.0  # pixels in a second

    def x(self, time: float) -> float:
        return NAMES + PAD + (time - self.first) * self.scale

    def xs(self, times: Floats) -> Floats:
        return NAMES + PAD + (times - self.first) * self.scale

    def time(self, x: float) -> float:
        return self.first + (x - NAMES - PAD) / self.scale

    def ticks(self, width: int, unit: float, whole: bool) -> list[tuple[float, bool]]:
        """Round numbers of a unit, in that unit, and whether each gets a label."""
        least = max(64 / (self.scale * unit), 1 if whole else 0)
        magnitude = 10 ** np.floor(np.log10(least))
        step = next(n * magnitude for n in (1, 2, 5, 10) if n * magnitude >= least)
        parts = 2 if step == 2 * magnitude else 1 if whole and step < 2 else 5
        low, high = (self.time(x) / unit / step * parts for x in (NAMES, width))
        return [(i * step / parts, i % parts == 0) for i in range(int(np.ceil(low)), int(high) + 1)]
