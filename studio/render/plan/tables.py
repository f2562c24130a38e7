"""The pictures that the studio makes for a shape: its distances, colours and flow."""

import math
from collections.abc import Callable

from studio import library
from studio.foundation import limits
from studio.foundation.geometry import Affine, Box
from studio.media.outlines.field import field_table, tolerance_for
from studio.render.plan.derived import blurred, outlined
from studio.render.plan.nodes import NOTHING, Node, upload
from studio.render.plan.passes import View, make_pass
from studio.scene.resolved import Applied
from studio.scene.shapes.tables import Colours, Distances, Flow, Table

_SAMPLES = 26_000  # of a morph's picture. A software renderer loops over no more
_LEAST_SIDE = 64

Plan = Callable[[Applied, View], Node]


def table_node(table: Table, density: float, plan: Plan) -> Node:
    """`density` is how many pixels make one of the effect's units."""
    if table is None:
        return NOTHING
    if isinstance(table, Flow):
        return _flow(table, plan)
    pixels = max(table.unit * density, 1e-9)
    return _distances(table, pixels) if isinstance(table, Distances) else _colours(table, pixels)


def _distances(table: Distances, pixels: float) -> Node:
    tolerance = tolerance_for(table.outline, 1 / pixels)
    node = upload(field_table, table.outline, tolerance, table.is_kept)
    node.files, node.notes = table.files, table.notes
    return node


def _colours(table: Colours, pixels: float) -> Node:
    side = min(max(2 ** math.ceil(math.log2(2 * pixels)), _LEAST_SIDE), limits.TEXTURE_SIDE // 2)
    node = upload(type(table.drawing).colours, table.drawing, side)
    node.files, node.notes = table.drawing.files, table.drawing.notes
    return node


def _flow(flow: Flow, plan: Plan) -> Node:
    """Its two distances are drawn small and blurred, and the contour of their mix that keeps the
    area becomes a true distance again."""
    box = flow.box
    spacing = math.sqrt(box.width * box.height / _SAMPLES)
    size = max(round(box.width / spacing), 2), max(round(box.height / spacing), 2)
    grid = Affine.scaling(size[0] / box.width, size[1] / box.height) @ Affine.translation(
        -box.left, -box.top
    )
    sharp = plan(flow.survey, View(grid, Box(0, 0, *size)))
    soft = blurred(sharp, size, flow.blur / spacing)
    values = {"amount": flow.amount, "spacing": spacing, "most": flow.most_swell}
    level = make_pass(library.bundled("morph-level"), values, {"from": sharp, "to": soft}, (1, 1))
    field, inputs = library.bundled("morph-field"), {"from": soft, "to": level}
    distance = outlined(make_pass(field, {}, inputs, size), size, max(size), 1 / spacing)
    return make_pass(field, {}, {**inputs, "outline": distance}, size, precision="rgba32f")
