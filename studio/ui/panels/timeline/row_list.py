"""Listing the timeline's rows. An edit remakes only those of the layers that it changed."""

from collections.abc import Iterator, Sequence, Set
from itertools import accumulate, groupby, pairwise

from studio.animation.values import Driven, Track, base_of, is_animated
from studio.document import storylines
from studio.document.edits import Address
from studio.document.layer import Group, Layer, Text
from studio.document.project import Project
from studio.ui.panels.timeline.track_rows import Bar, Row, Standing, track_title

_LayerRows = tuple[Row, list[Row]]  # a layer's own, and those of its animated parameters


class Rows:
    """Top layer first. Rows of a layer that an edit left alone are the same objects as before."""

    def __init__(self) -> None:
        self.all: list[Row] = []
        self.tops = [0]  # of each row and below the last, in pixels from the first
        self.folded: set[str] = set()  # the ids of the first layers of rows
        self._by_layer: dict[str, _LayerRows] = {}
        self._lanes: dict[str, str] = {}  # for each layer, the first of its row
        self._shared: dict[str, Row] = {}
        self._layers: list[Layer] = []
        self._opened: object = None

    def update(self, project: Project, selected: Set[str], dragging: bool) -> None:
        """Of layers that share a row, only those that are `selected` show what is in them.

        Which layers share a row holds still while `dragging`.
        """
        opened = selected, frozenset(self.folded)
        if not dragging:
            stacks = [project.layers, *(layer.children for layer in project.tree.layers)]
            lanes = (lane for stack in stacks if stack for lane in storylines.lanes(stack))
            self._lanes = {layer.id: lane[0].id for lane in lanes for layer in lane}
        if not (dragging and opened == self._opened and self._patch(project)):
            self._list(project, selected)
        self._layers, self._opened = project.tree.layers, opened

    def unfold(self, layers: Sequence[Layer]) -> None:
        self.folded -= {self._lanes.get(layer.id, layer.id) for layer in layers}

    def _patch(self, project: Project) -> bool:
        """Swap the rows of the layers that a step of a drag changed, if no other's need change."""
        layers = project.tree.layers
        if len(layers) != len(self._layers):
            return False
        changed = [
            pair for pair in zip(self._layers, layers, strict=True) if pair[0] is not pair[1]
        ]
        if any(_to_others(old) != _to_others(new) for old, new in changed):
            return False
        swaps: dict[Row, Row] = {}
        remade: dict[str, _LayerRows] = {}
        for layer in (new for _, new in changed if new.id in self._by_layer):
            own, parameters = self._by_layer[layer.id]
            standing = own.standing._replace(clock=project.tree.clock(layer))
            remade[layer.id] = new_own, new_parameters = _rows_of(project, layer, standing)
            if len(parameters) != len(new_parameters):
                return False
            swaps.update(zip([own, *parameters], [new_own, *new_parameters], strict=True))
        self._by_layer |= remade
        for lane, row in self._shared.items():
            if any(bar.layer.id in remade for bar in row.bars):
                members = [self._by_layer[bar.layer.id][0] for bar in row.bars]
                swaps[row] = self._shared[lane] = _shared_row(members, None)
        self.all = [swaps.get(row, row) for row in self.all]
        return True

    def _list(self, project: Project, selected: Set[str]) -> None:
        known, self._by_layer, tree = self._by_layer, {}, project.tree
        shared, self._shared = self._shared, {}
        mattes = {matte.layer for layer in tree.layers for matte in layer.mattes}

        def own_rows(layer: Layer, groups: list[Layer], lane: str) -> _LayerRows:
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


def _to_others(layer: Layer) -> object:
    """What of a layer bears on more than its own bar and its keys."""
    content = layer.content
    clock = (layer.start, layer.head, content.speed) if isinstance(content, Group) else None
    links = layer.parent, [matte.layer for matte in layer.mattes]
    return layer.id, layer.name, layer.visible, layer.locked, links, clock, len(layer.children)


def _rows_of(project: Project, layer: Layer, standing: Standing) -> _LayerRows:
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
