"""A layer as a shape, where it can be taken for one, and a shape as a layer's content."""

from dataclasses import replace

from studio.foundation import colour
from studio.foundation.geometry import EVERYWHERE, NOWHERE, Affine, Box
from studio.library.combining import can_join
from studio.scene import bounds
from studio.scene.bounds import SOFT, SOLID
from studio.scene.resolved import (
    Applied,
    Extent,
    Filmed,
    Generated,
    Lettered,
    Resolved,
    Shape,
    keeps_opaque,
)
from studio.scene.shapes import outlines


def shape_for(applied: Applied, frame: Box) -> Shape:
    """That of an effect which a layer shows."""
    effect, values = applied.effect, applied.values
    box, reached = bounds.of_shape(effect, tuple(values.items()), frame)
    outset = 0.0
    if outlines.is_outline(effect):
        own = outlines.own_box(values, frame)
        box, outset = own.mapped(bounds.shape_space(values, frame)), values["stroke_width"] / 2
        reached = box.grown(reached.width / 2, reached.height / 2)
    return Shape(applied, box, EVERYWHERE if effect.reach is None else reached, outset)


def generated(applied: Applied, frame: Box) -> tuple[Generated, Box, Extent]:
    """The content that an effect draws, the box that hugs it, and its extent."""
    if applied.effect.kind == "shape" or applied.effect.reach is not None:
        return _content(shape_for(applied, frame), frame)
    return _filling(applied, frame)


def _filling(applied: Applied, frame: Box) -> tuple[Generated, Box, Extent]:
    opaque = keeps_opaque(applied) and not applied.pictures
    return Generated(applied, True), frame, Extent(frame, SOLID, frame if opaque else NOWHERE)


def _content(shape: Shape, frame: Box) -> tuple[Generated, Box, Extent]:
    values = shape.applied.values
    # With a background, it is a card that the shape lies on.
    if values.get("view") == "field" or colour.channels(values.get("background", "#0000"))[3]:
        content, box, extent = _filling(shape.applied, frame)
    else:
        content, extent = Generated(shape.applied, False), Extent(shape.bounds, SOFT, NOWHERE)
        box = shape.box if shape.bounds.is_finite else frame
    return replace(content, shape=shape if can_join(shape.applied.effect) else None), box, extent


def shape_of(layer: Resolved, frame: Box) -> Shape | None:
    """The shape that a layer shows. Text and SVGs are taken by their outlines."""
    content = layer.content
    if isinstance(content, Generated):
        return content.shape
    if isinstance(content, Lettered) and content.layout.glyphs:
        values = outlines.values_for_text(content.applied.values)
    elif isinstance(content, Filmed) and outlines.is_drawing(content.clip.path):
        values = outlines.values_for_drawing(content.clip.path, layer.content_bounds, frame)
    else:
        return None
    return shape_for(outlines.outline_with(layer.id, values, frame), frame)


def is_plain(layer: Resolved) -> bool:
    """Whether nothing is done to its content but to place it and to fade it."""
    limited = layer.masks or layer.cutter or layer.crop
    return not (layer.filters or limited) and layer.blend == "normal"


def showing(layer: Resolved, shape: Shape, matrix: Affine, frame: Box) -> Resolved:
    """A layer with a shape in the place of its content."""
    content, box, whole = _content(shape, frame)
    source = extent = bounds.cut(whole, layer.crop, layer.masks, frame)
    filters = []
    for one in layer.filters:
        extent = bounds.filtered(extent, one.applied, one.reach, layer.modifier_frame)
        filters.append(replace(one, extent=extent))
    return replace(
        layer,
        matrix=matrix,
        content=content,
        box=box,
        content_bounds=whole.bounds,
        source=source,
        filters=filters,
        samples=(),
    )
