"""Neighbouring layers that are all one moving shape, as one layer of copies."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from studio.foundation import matrices
from studio.foundation.geometry import IDENTITY, NOWHERE
from studio.scene.bounds import SOFT
from studio.scene.repeating import MOST_VALUES, PER_COPY, is_plain_shape
from studio.scene.resolved import Applied, Extent, Generated, Resolved, Stamped

_FEWEST = 9  # fewer are drawn sooner alone, each in its own tiles


def in_crowds(layers: Sequence[Resolved]) -> Sequence[Resolved]:
    """A stack that draws the same picture. Its crowds stand for layers, and cannot be picked."""
    if len(layers) < _FEWEST:
        return layers
    replaced = [one.replaces_below for one in layers[1:]] + [False]
    kinds = [None if gone else _kind(one) for one, gone in zip(layers, replaced, strict=True)]
    runs = groupby(zip(kinds, layers, strict=True), key=lambda pair: pair[0])
    return [one for kind, run in runs for one in _joined([layer for _, layer in run], kind)]


def _applied(layer: Resolved) -> Applied:
    assert isinstance(layer.content, Generated)
    return layer.content.applied


def _kind(layer: Resolved) -> Hashable:
    """What the layers of a crowd have in common. None for one that can join none."""
    is_whole = not (layer.entering or layer.leaving or layer.cutter or layer.samples)
    is_simply_there = is_whole and layer.presence > 0 and layer.shows and not layer.replaces_below
    if not (layer.animated and is_simply_there and is_plain_shape(layer)):
        return None
    applied = _applied(layer)
    if applied.tables or applied.effect.changes_by_itself:
        return None
    return applied.effect


def _joined(run: list[Resolved], kind: Hashable) -> Iterator[Resolved]:
    own = _own_values([_applied(one) for one in run]) if kind and len(run) >= _FEWEST else None
    if own is None:
        yield from run
        return
    placed = np.array([matrices.as_array(one.matrix) for one in run])
    boxes, opacities = np.array([a.content_bounds for a in run]), np.array([a.opacity for a in run])
    reached = matrices.union(matrices.mapped(boxes, placed))
    yield replace(
        run[0],
        matrix=IDENTITY,
        content=Stamped(_applied(run[0]), boxes, placed, opacities, own),
        content_bounds=reached,
        source=Extent(reached, SOFT, NOWHERE),
        opacity=1.0,
    )


def _own_values(uses: list[Applied]) -> dict[str, list[object]] | None:
    """The values in which they differ, if one program can draw them all."""
    first, params = uses[0].values, uses[0].effect.params
    others = [one.values for one in uses if one.values != first]
    names = [name for name, value in first.items() if any(one[name] != value for one in others)]
    own = {name: [one.values[name] for one in uses] for name in names}
    switches = any(params[name].optional and 0 in own[name] for name in names)
    fits = len(names) <= MOST_VALUES and all(params[name].type in PER_COPY for name in names)
    return own if fits and not switches else None
