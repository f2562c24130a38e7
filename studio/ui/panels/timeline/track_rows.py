"""What the timeline's rows are, and where things lie in it."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from studio.animation.values import Track
from studio.document.edits import Address, keyframes
from studio.document.layer import Layer, Owner
from studio.document.project import Project
from studio.document.tree import Clock
from studio.foundation.colour import Floats

NAMES, RULER, ROW = 196, 26, 24  # pixels: the name column, the ruler and a row
PAD = 12
_INDENT, _DEEPEST = 12, 6


class Standing(NamedTuple):
    """What a layer's rows show that is not in the layer itself."""

    clock: Clock
    depth: int  # how many groups hold it
    folded: bool
    shown: bool  # it and all those groups are visible
    is_matte: bool
    links: str  # its parent and its matte, in words


@dataclass(frozen=True, eq=False)
class Row:
    """A layer, or one of its tracks."""

    layer: Layer
    standing: Standing
    title: str
    tracks: dict[Address, Track]
    address: Address | None = None

    @property
    def folded(self) -> bool:
        return self.standing.folded

    @property
    def can_fold(self) -> bool:
        return self.address is None and bool(self.tracks or self.layer.children)

    @property
    def indent(self) -> int:
        return _INDENT * min(self.standing.depth, _DEEPEST)

    @property
    def shows_keys(self) -> bool:
        return self.address is not None or self.folded

    def span(self, owner: Owner | None = None) -> tuple[float, float]:
        """When the layer, or a part of it, begins and ends in the project's time."""
        start, end = map(self.standing.clock.project_time, self.layer.span_of(owner or self.layer))
        return start, end

    @cached_property
    def keys(self) -> list[tuple[Address, str]]:
        return [(address, key.id) for address, track in self.tracks.items() for key in track.keys]

    @cached_property
    def times(self) -> Floats:
        local = [key.time for track in self.tracks.values() for key in track.keys]
        zero, speed = self.standing.clock
        return np.asarray(zero + np.array(local) / speed)


class Rows:
    """Top layer first. Rows of a layer that an edit left alone are the same objects as before."""

    def __init__(self) -> None:
        self.all: list[Row] = []
        self.folded: set[str] = set()
        self._by_layer: dict[str, list[Row]] = {}

    def update(self, project: Project) -> None:
        known, self._by_layer, tree = self._by_layer, {}, project.tree
        mattes = {matte.layer for layer in tree.layers for matte in layer.mattes}
        for layer in reversed(tree.layers):
            groups = tree.groups_of(layer)
            if any(group.id in self.folded for group in groups):
                continue
            standing = Standing(
                tree.clock(layer),
                len(groups),
                layer.id in self.folded,
                all(one.visible for one in (layer, *groups)),
                layer.id in mattes,
                _links_of(project, layer),
            )
            rows = known.get(layer.id)
            if not (rows and rows[0].layer is layer and rows[0].standing == standing):
                rows = self._rows_of(project, layer, standing)
            self._by_layer[layer.id] = rows
        self.all = [row for rows in self._by_layer.values() for row in rows]

    def _rows_of(self, project: Project, layer: Layer, standing: Standing) -> list[Row]:
        rows = []
        for owner, name, track in keyframes.tracks(layer):
            if project.knows(owner.effect):
                address, title = Address(owner.id, name), track_title(project, owner.effect, name)
                rows.append(Row(layer, standing, title, {address: track}, address))
        every = {address: track for row in rows for address, track in row.tracks.items()}
        return [Row(layer, standing, layer.name, every), *([] if standing.folded else rows)]


def _links_of(project: Project, layer: Layer) -> str:
    links = {"follows": layer.parent, "matte": layer.matte and layer.matte.layer}
    return "".join(f" · {word} {project.tree.layer(to).name}" for word, to in links.items() if to)


def track_title(project: Project, effect_id: str, name: str) -> str:
    effect = project.effect(effect_id)
    return f"{effect.params[name].full_title} · {effect.title}"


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
