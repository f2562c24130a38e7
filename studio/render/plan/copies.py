"""One pass drawn many times in one call, as moving letters and a repeater's shapes are."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from studio.foundation import matrices
from studio.foundation.colour import Floats
from studio.foundation.geometry import Box
from studio.render.plan.nodes import NOTHING, Copies, Draw, Node, Pass, Stack
from studio.render.plan.passes import View


def stacked(draws: Sequence[Draw], view: View) -> Node:
    return Stack(NOTHING, tuple(draws), view.rect.size).settled() if draws else NOTHING


def copied(
    node: Pass,
    to_pixels: Floats,
    boxes: Floats,
    opacities: Floats,
    values: Mapping[str, Floats],
    blend: str = "normal",
) -> list[Draw]:
    """A draw of the copies that show within the pass's size, or none if none does.

    Each copy has a matrix from the shader's positions to the pass's pixels, a box of positions
    outside which it is clear, an opacity, and a row of each of `values`, in the shader's units.
    """
    corners = matrices.corners(boxes, to_pixels)
    reached = np.hstack([corners.min(axis=1), corners.max(axis=1)])
    areas = matrices.determinants(to_pixels)
    within = ((reached[:, 2:] > 0) & (reached[:, :2] < node.size)).all(axis=1)
    shown = within & (opacities > 0) & (np.abs(areas) > 1e-9)
    place = matrices.union(reached[shown]).outer_pixels(2) & Box(0, 0, *node.size)
    if place.is_empty:
        return []
    to_pixels, areas, corner = to_pixels[shown], areas[shown], place[:2]
    (a, c, x), (b, d, y) = to_pixels[:, 0].T, to_pixels[:, 1].T
    densities = np.sqrt(np.abs(areas))
    own = {  # as effects/lib/frame.glsl has them
        "ss_passOrigin": np.column_stack([x, y]) - corner,
        "ss_passAxes": np.column_stack([d, -b, -c, a]) * (densities / areas)[:, None],
        "pixel": 1 / densities,
        "ss_opacity": opacities[shown],
        **{name: rows[shown] for name, rows in values.items()},
    }
    copies = Copies(corners[shown] - corner, own)
    variant = node.variant._replace(turned=True, per_copy=tuple(own))
    # Those of the first copy's place would give equal work another key.
    shared = {name: value for name, value in node.uniforms.items() if name not in own}
    shared["ss_passOrigin"] = (0.0, 0.0)
    node = replace(node, variant=variant, uniforms=shared, size=place.size, copies=copies)
    return [Draw(node, place, blend=blend)]
