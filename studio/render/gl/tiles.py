"""Which tiles of a frame need shading. A wipe changes few in a frame, and so do small layers."""

import math
from collections.abc import Iterable
from dataclasses import replace
from difflib import SequenceMatcher

import numpy as np
from numpy.typing import NDArray

from studio.animation.values import Constant
from studio.foundation.geometry import Box, Size
from studio.render.plan.nodes import Copies, Draw, Node, Pass, Stack
from studio.render.plan.passes import coarser, core_pass

TILE = 16
_WORTH_ASKING = 100_000  # pixels of a shape

Tiles = NDArray[np.bool_]


def grid_of(size: Size) -> Size:
    return math.ceil(size[0] / TILE), math.ceil(size[1] / TILE)


def _span(box: Box) -> tuple[slice, slice]:
    left, top, right, bottom = box
    rows = slice(int(top // TILE), math.ceil(bottom / TILE))
    return rows, slice(int(left // TILE), math.ceil(right / TILE))


def touching(places: Iterable[Box], size: Size) -> Tiles:
    found = np.zeros(grid_of(size)[::-1], bool)
    for place in places:
        found[_span(place)] = True
    return found


def under_copies(copies: Copies, place: Box, size: Size) -> Tiles:
    """Those that the box of some copy touches."""
    corners = np.clip(copies.corners + place[:2], place[:2], place[2:]) / TILE
    firsts, lasts = np.floor(corners.min(axis=1)), np.ceil(corners.max(axis=1))
    found = np.zeros(grid_of(size)[::-1], bool)
    for left, top, right, bottom in np.hstack([firsts, lasts]).astype(int).tolist():
        found[top:bottom, left:right] = True
    return found


def inside(place: Box, size: Size) -> Tiles:
    """Those of which no pixel lies outside the place."""
    left, top, right, bottom = place
    margins = (
        Box(0, 0, left, size[1]),
        Box(0, 0, size[0], top),
        Box(right, 0, *size),
        Box(0, bottom, *size),
    )
    return ~touching((margin for margin in margins if not margin.is_empty), size)


def triangles(chosen: Tiles | None, place: Box) -> NDArray[np.float32] | None:
    """The chosen tiles, in the clip space of a place. None for all of it."""
    if chosen is None:
        return None
    rows, columns = _span(place)
    if (within := chosen[rows, columns]).all():
        return None
    if not within.any():
        return np.empty((0, 2), np.float32)
    # Neighbours along a row are joined into one rectangle.
    ys, xs = np.nonzero(np.diff(within, axis=1, prepend=False, append=False))
    top, left, right = ys[::2] + rows.start, xs[::2] + columns.start, xs[1::2] + columns.start
    xs = np.stack([left, right, left, left, right, right], axis=1)
    ys = top[:, None] + [0, 0, 1, 1, 0, 1]
    corners = np.stack([xs.ravel(), ys.ravel()], axis=1) * TILE - place[:2]
    return np.asarray(2 * np.clip(corners / place.size, 0, 1) - 1, np.float32)


def changed_draws(old: Stack, new: Stack) -> list[Draw] | None:
    """Those that only one of two stacks has. None if the stacks differ in more than that."""
    if (old.base.key, old.size, old.dither) != (new.base.key, new.size, new.dither):
        return None
    before, after = ([draw.key for draw in stack.draws] for stack in (old, new))
    changed: list[Draw] = []
    matcher = SequenceMatcher(None, before, after, autojunk=False)
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        if change != "equal":
            changed += old.draws[start:end] + new.draws[new_start:new_end]
    return changed


def still_part(node: Node) -> bytes | None:
    """A key for all of a wipe but its progress. None if its field may depend on that too."""
    if not isinstance(node, Pass):
        return None
    effect = node.variant.effect
    if effect.kind != "wipe" or effect.reads_progress or effect.discards:
        return None
    return replace(node, uniforms={**node.uniforms, "progress": 0.0}).key


def _with_constant(node: Pass, name: str) -> Pass:
    constants: dict[str, Constant] = {**dict(node.variant.constants), name: True}
    return replace(node, variant=node.variant._replace(constants=tuple(constants.items())))


def clearance_pass(draw: Draw, size: Size) -> Pass | None:
    """A pixel for each tile of a stack: red if a large shape may paint in it."""
    effect, place = draw.node.variant.effect, draw.place
    if effect.kind != "shape" or effect.custom or place.width * place.height < _WORTH_ASKING:
        return None
    node = _with_constant(coarser(draw.node, TILE, TILE, place[:2]), "tile_clearance")
    return replace(node, variant=node.variant._replace(clipped=False), size=grid_of(size))


def range_pass(wipe: Pass) -> Pass:
    """A pixel for each tile: the least and the most that the field can be within it."""
    field = replace(_with_constant(wipe, "luma_map"), precision="rgba16f")
    return core_pass("tile-range", field, grid_of(wipe.size), "rgba32f", side=float(TILE))


def state_pass(wipe: Pass, ranges: Node) -> Pass:
    """A pixel for each tile: red if the wipe has not reached it, and green if it has left it."""
    inputs = dict.fromkeys(wipe.inputs, ranges)
    states = _with_constant(replace(wipe, variant=wipe.variant._replace(placed=())), "tile_states")
    return replace(states, inputs=inputs, size=grid_of(wipe.size), precision="rgba8")


def changed_states(old: NDArray[np.uint8], new: NDArray[np.uint8]) -> Tiles:
    """The tiles that are not at rest in the same way, as red and green say, in both frames."""
    return np.asarray(old.view(np.uint16)[..., 0] & new.view(np.uint16)[..., 0] == 0)
