"""What the timeline's rows are, and where things lie in it."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

import numpy as np

from studio.animation.values import Driven, Track, base_of, is_animated
from studio.document import clip_time, storylines
from studio.document.edits import Address
from studio.document.layer import Layer, Owner, Text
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


class Rows:
    """Top layer first. Rows of a layer that an edit left alone are the same objects as before."""

    def __init__(self) -> None:
        self.all: list[Row] = []
        self.tops = [0]  # of each row and below the last, in pixels from the first
        self.folded: set[str] = set()  # the ids of the first layers of rows
        self._by_layer: dict[str, tuple[Row, list[Row]]] = {}
        self._lanes: dict[str, str] = {}  # for each layer, the first of its row
        self._shared: dict[str, Row] = {}

    def regroup(self, project: Project) -> None:
        """Decide which layers share a row. That holds still under a drag."""
        stacks = [project.layers, *(layer.children for layer in project.tree.layers)]
        lanes = (lane for stack in stacks for lane in storylines.lanes(stack))
        self._lanes = {layer.id: lane[0].id for lane in lanes for layer in lane}

    def update(self, project: Project, selected: Container[str]) -> None:
        """Of layers that share a row, only those that are `selected` show what is in them."""
        known, self._by_layer, tree = self._by_layer, {}, project.tree
        shared, self._shared = self._shared, {}
        mattes = {matte.layer for layer in tree.layers for matte in layer.mattes}

        def own_rows(layer: Layer, groups: list[Layer], lane: str) -> tuple[Row, list[Row]]:
            standing = Standing(
                tree.clock(layer),
                len(groups),
                lane in self.folded,
                all(one.visible for one in (layer, *groups)),
                any(one.locked for one in (layer, *groups)),
                layer.id in mattes,
                _links_of(project, layer),
            )
            rows = known.get(layer.id)
            if not (rows and rows[0].layer is layer and rows[0].standing == standing):
                rows = _rows_of(project, layer, standing)
            self._by_layer[layer.id] = rows
            return rows

        def rows_in(stack: Sequence[Layer], groups: list[Layer]) -> Iterator[Row]:
            lanes = [list(run) for _, run in groupby(stack, lambda a: self._lanes.get(a.id, a.id))]
            for run in reversed(lanes):
                lane = run[0].id
                each = [own_rows(layer, groups, lane) for layer in run]
                if run[1:]:
                    row = self._shared[lane] = _shared_row([a for a, _ in each], shared.get(lane))
                    each = [pair for pair in each if pair[0].layer.id in selected]
                else:
                    row = each[0][0]
                yield row
                for own, parameters in () if row.folded else each:
                    yield from parameters
                    if own.layer.children:
                        yield from rows_in(own.layer.children, [own.layer, *groups])

        self.all = list(rows_in(project.layers, []))
        self.tops = list(accumulate((row.height for row in self.all), initial=0))

    def unfold(self, layers: Sequence[Layer]) -> None:
        self.folded -= {self._lanes.get(layer.id, layer.id) for layer in layers}


def _rows_of(project: Project, layer: Layer, standing: Standing) -> tuple[Row, list[Row]]:
    """A layer's own row, and those of its animated parameters."""
    rows = []
    for owner in (owner for owner in layer.owners if project.knows(owner.effect)):
        for name, value in owner.values.items():
            if is_animated(value):
                address, base = Address(owner.id, name), base_of(value)
                tracks = {address: base} if isinstance(base, Track) else {}
                title, driven = track_title(project, owner.effect, name), isinstance(value, Driven)
                rows.append(Row(layer, standing, title, tracks, address, is_driven=driven))
    every = {address: track for row in rows for address, track in row.tracks.items()}
    bar = Bar(layer, standing, *project.tree.span(layer), overlaps=False)
    return Row(layer, standing, layer.name, every, None, [bar], bool(rows or layer.children)), rows


def _shared_row(own: Sequence[Row], known: Row | None) -> Row:
    bars = [row.bars[0] for row in own]
    if known and [(id(a.layer), a.standing) for a in known.bars] == [
        (id(a.layer), a.standing) for a in bars
    ]:
        return known
    lefts, rights = [bar.left for bar in bars], [bar.right for bar in bars]
    overlaps = [False] * len(bars)
    for index, (below, above) in enumerate(pairwise(bars), 1):
        if storylines.overlap(below.layer, above.layer):
            rights[index - 1] = lefts[index] = (below.right + above.left) / 2
            overlaps[index] = True
    joined = [
        Bar(bar.layer, bar.standing, left, right, over)
        for bar, left, right, over in zip(bars, lefts, rights, overlaps, strict=True)
    ]
    layers = [bar.layer for bar in bars]
    can_fold = any(row.can_fold for row in own)
    return Row(layers[0], own[0].standing, _title_of(layers), bars=joined, can_fold=can_fold)


def _title_of(layers: Sequence[Layer]) -> str:
    if storylines.is_storyline(layers):
        return "Storyline"
    if len({layer.name for layer in layers}) == 1:
        return layers[0].name
    if all(isinstance(layer.content, Text) for layer in layers):
        return f"{len(layers)} titles"
    return f"{len(layers)} sounds" if layers[0].is_sound else f"{len(layers)} layers"


def _links_of(project: Project, layer: Layer) -> str:
    links = {"follows": layer.parent, "matte": layer.matte and layer.matte.layer}
    return "".join(f" · {word} {project.tree.layer(to).name}" for word, to in links.items() if to)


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
