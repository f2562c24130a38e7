"""Which tiles of a wipe's frame differ from its last. Most are untouched `from` or `to`."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from studio.model.colour import Floats
from studio.render.nodes import Pass, core_pass

TILE = 16
_FROM, _MIXED, _TO = 0, 1, 2
_FADING_ENDS = 0.001  # of progress, within which the host fades every pixel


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
    size = math.ceil(node.size[0] / TILE), math.ceil(node.size[1] / TILE)
    return core_pass("tile-range", field, size, "rgba32f", side=float(TILE))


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


def changed_triangles(old: Pass, new: Pass, ranges: Floats) -> NDArray[np.float32]:
    """Corners in clip space. Neighbours along a row are joined into one rectangle."""
    states = _states(new, ranges)
    changed = (states == _MIXED) | (states != _states(old, ranges))
    rows, columns = np.nonzero(np.diff(changed, axis=1, prepend=False, append=False))
    top, left, right = rows[::2], columns[::2], columns[1::2]
    xs = np.stack([left, right, left, left, right, right], axis=1)
    ys = top[:, None] + [0, 0, 1, 1, 0, 1]
    corners = np.stack([xs.ravel(), ys.ravel()], axis=1) * TILE
    return np.asarray(2 * np.minimum(corners / new.size, 1) - 1, np.float32)
