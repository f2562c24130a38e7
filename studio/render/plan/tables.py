"""The pictures that the studio makes for a shape: its distances, colours and flow."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from studio.foundation import limits
from studio.foundation.colour import Floats
from studio.foundation.geometry import Affine, Box
from studio.media.outlines.field import field_table, tolerance_for
from studio.media.outlines.morphs import Morph, pieces_in
from studio.render.plan.nodes import NOTHING, Node, Pass, upload, worked
from studio.render.plan.passes import View
from studio.scene.resolved import Applied
from studio.scene.shapes.tables import Colours, Distances, Flow, Table

_SURVEY_SIDE, _MOST_ASPECT = 512, 9  # of the picture that a morph's shapes are traced from
_FACET = 0.15  # pixels by which a morph's polygons may miss their curves
_LEAST_SIDE = 64

Plan = Callable[[Applied, View], Node]


def table_node(table: Table, density: float, plan: Plan) -> Node:
    """`density` is how many pixels make one of the effect's units."""
    if table is None:
        return NOTHING
    if isinstance(table, Flow):
        return _flow(table, max(density, 1.0), plan)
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


def _flow(flow: Flow, density: float, plan: Plan) -> Node:
    """Both shapes are drawn, traced and matched once. The outline between them is then a table."""
    aspects = [box.width / box.height for box in flow.boxes]
    width, height = (
        round(_SURVEY_SIDE * min(max(one, 1 / _MOST_ASPECT), _MOST_ASPECT) ** 0.5)
        for one in (max(aspects), 1 / min(aspects))
    )
    survey = plan(flow.survey, View(Affine.scaling(width, height), Box(0, 0, width, height)))
    assert isinstance(survey, Pass)
    survey = replace(survey, precision="rgba32f")
    return worked(_between, survey, survey.key, flow.boxes, flow.amount, _FACET / density)


@dataclass(frozen=True)
class _Survey:
    key: bytes
    boxes: tuple[Box, ...]
    pixels: Floats = field(compare=False)


@lru_cache(maxsize=4)
def _matched(survey: _Survey) -> Morph:
    return Morph(*(pieces_in(survey.pixels[..., i], box) for i, box in enumerate(survey.boxes)))


def _between(
    pixels: Floats, key: bytes, boxes: tuple[Box, ...], amount: float, tolerance: float
) -> Floats:
    outline = _matched(_Survey(key, boxes, pixels)).at(amount, tolerance)
    return field_table(outline, tolerance / 8, False)
