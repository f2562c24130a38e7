"""Which tiles need shading. A wipe changes few in a frame, and a shape paints few."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from studio.foundation.colour import Floats
from studio.foundation.geometry import Size
from studio.render.plan.nodes import NOTHING, Pass, core_pass

TILE = 16
_BLEED = 3  # pixels by which anti-aliasing may reach past an edge
_LEAST_PIXELS = 150_000
_FROM, _MIXED, _TO = 0, 1, 2
_FADING_ENDS = 0.001  # of progress, within which the host fades every pixel


Tiles = NDArray[np.bool_]


def grid_of(node: Pass) -> Size:
    return math.ceil(node.size[0] / TILE), math.ceil(node.size[1] / TILE)


def still_part(node: Pass) -> bytes | None:
    """A key for all of a wipe but its progress. None if its field may depend on that too."""
    effect = node.variant.effect
    if effect.kind != "wipe" or effect.reads_progress or effect.discards:
        return None
    return replace(node, uniforms={**node.uniforms, "progress": 0.0}).key


def range_pass(node: Pass) -> Pass:
    """A pixel for each tile: the least and the most that the field can be within it."""
    constants = tuple((dict(node.variant.constants) | {"luma_map": True}).items())
    variant = replace(node.variant, constants=constants, encode=False, dither=False)
    field = replace(node, variant=variant, precision="rgba16f")
    return core_pass("tile-range", field, grid_of(node), "rgba32f", side=float(TILE))


def _states(node: Pass, ranges: Floats) -> NDArray[np.int_]:
    """This follows the front of effects/lib/hosts/wipe.glsl."""
    values = {**dict(node.variant.constants), **node.uniforms}
    softness, band, glow, glow_width, progress = (
        float(str(values[name]))
        for name in ("softness", "edge_width", "glow", "glow_width", "progress")
    )
    margin = (softness * (values["profile"] != "step") + band) / 2
    front, reach = progress * (1 + 2 * margin) - margin, max(margin, glow_width * (glow > 0))
    before = (ranges[..., 0] > front + reach) & (progress < 1 - _FADING_ENDS)
    after = (ranges[..., 1] < front - reach) & (progress > _FADING_ENDS)
    return np.where(before, _FROM, np.where(after, _TO, _MIXED))


def changed(old: Pass, new: Pass, ranges: Floats) -> Tiles:
    states = _states(new, ranges)
    return np.asarray((states == _MIXED) | (states != _states(old, ranges)))


def clearance_pass(node: Pass) -> Pass | None:
    """A pixel for each tile. None if where it paints cannot be told, or is not worth the asking."""
    effect = node.variant.effect
    knows = not effect.custom and (effect.kind == "shape" or effect.id == "place")
    if not knows or node.size[0] * node.size[1] < _LEAST_PIXELS:
        return None
    return replace(node, variant=replace(node.variant, clearance=TILE, encode=False, dither=False))


def painted(clearances: Floats) -> Tiles:
    return clearances[..., 0] < TILE / math.sqrt(2) + _BLEED


def backdrop(node: Pass) -> Pass:
    """What a pass gives where it paints nothing."""
    copy = core_pass("copy", node.inputs.get("ss_below", NOTHING), node.size, node.precision)
    variant = replace(copy.variant, encode=node.variant.encode, dither=node.variant.dither)
    return replace(copy, variant=variant)


def same_backdrop(old: Pass, new: Pass) -> bool:
    return backdrop(old).key == backdrop(new).key


def triangles(chosen: Tiles, size: Size) -> NDArray[np.float32]:
    """Corners in clip space. Neighbours along a row are joined into one rectangle."""
    rows, columns = np.nonzero(np.diff(chosen, axis=1, prepend=False, append=False))
    top, left, right = rows[::2], columns[::2], columns[1::2]
    xs = np.stack([left, right, left, left, right, right], axis=1)
    ys = top[:, None] + [0, 0, 1, 1, 0, 1]
    corners = np.stack([xs.ravel(), ys.ravel()], axis=1) * TILE
    return np.asarray(2 * np.minimum(corners / size, 1) - 1, np.float32)
