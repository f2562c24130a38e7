"""The transitions that change a shape itself, rather than mix two pictures."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from studio.document.shapes import DRAW_ON, MORPH
from studio.foundation.geometry import NOWHERE, Box
from studio.scene.resolved import Applied, Grouped, Resolved, Shape
from studio.scene.shapes import outlines
from studio.scene.shapes.combining import grown_by, whole_shape_of
from studio.scene.shapes.morphing import HANDOVER, crossfade, eased, is_its_shape, morph, moved
from studio.scene.shapes.shape import shape_for, showing

_PEN = 0.012  # of a drawing's mean side, for one that has no stroke to draw with
_DRAWN_BY, _FILLS_FROM = 0.7, 0.6  # of the time


def _drawn_on(shape: Shape, amount: float, frame: Box) -> Shape:
    """An outline whose stroke has come part of the way, with its fill after it."""
    values = dict(shape.applied.values)
    artwork, _, _ = outlines.source_of(values, frame)
    has_fill = bool(artwork.area) and values["filled"] > 0
    drawn = eased(0, _DRAWN_BY if has_fill else 1, amount)
    values["end"] = values["start"] + (values["end"] - values["start"]) * drawn
    if has_fill:
        values["filled"] *= eased(_FILLS_FROM, 1, amount)
    # A pen is lent, which thins away as the fill comes. It draws the edges that this flows from.
    if is_lent := has_fill and not values["stroke_width"]:
        width = _PEN * (shape.box.width * shape.box.height) ** 0.5
        values |= {"stroke_width": width * eased(1, _DRAWN_BY, amount), "stroke_as_fill": True}
    values["stroke_width"] *= eased(0, 0.03, amount)  # or its round end would appear at once
    applied = outlines.with_tables(replace(shape.applied, values=values), frame, is_lent)
    return shape_for(applied, frame)


def _each_drawn_on(
    layer: Resolved, group: Grouped, transition: Applied, amount: float, frame: Box
) -> list[Resolved] | None:
    """A group, or a repeater's copies, whose layers are all drawn on at once."""
    each = [_part_way(one, transition, amount, frame) for one in group.layers if one.shows]
    if group.uncombined or not all(each):
        return None
    layers = [one for some in each for one in some or ()]
    room = _PEN * max(layer.box.width, layer.box.height)
    source = layer.source._replace(bounds=layer.source.bounds.grown(room, room), opaque=NOWHERE)
    changed = replace(layer, content=replace(group, layers=layers), source=source, animated=True)
    return crossfade(changed, changed, transition, 0)


def _part_way(
    layer: Resolved, transition: Applied, amount: float, frame: Box
) -> list[Resolved] | None:
    """A layer that has come by an amount, with no other to flow from. None if it is no shape."""
    is_drawn = transition.effect.id == DRAW_ON
    if is_drawn and isinstance(layer.content, Grouped):
        return _each_drawn_on(layer, layer.content, transition, amount, frame)
    shape = whole_shape_of(layer, frame)
    if not shape or (is_drawn and not outlines.is_outline(shape.applied.effect)):
        return None
    if not is_drawn:
        grown = layer.matrix @ grown_by(amount, shape.box) @ layer.matrix.inverse()
        return crossfade(replace(moved(layer, grown), animated=True), layer, transition, 0)
    changed = replace(
        showing(layer, _drawn_on(shape, amount, frame), layer.matrix, frame), animated=True
    )
    handed_over = 0 if is_its_shape(layer) else 1 - (1 - amount) / HANDOVER
    return crossfade(changed, layer, transition, handed_over)


def _alone(layer: Resolved, frame: Box) -> list[Resolved]:
    for transition in filter(None, (layer.entering, layer.leaving)):
        if layer.shows and transition.effect.id in (MORPH, DRAW_ON):
            progress = transition.clocks["progress"]
            amount = progress if transition is layer.entering else 1 - progress
            return _part_way(layer, transition, amount, frame) or [layer]
    return [layer]


def restacked(
    stack: Sequence[Resolved],
    outgoing: Resolved | None,
    has_begun: bool,
    resting: Mapping[str, Resolved],
    frame: Box,
) -> list[Resolved]:
    """A stack whose top layer is drawn on, or takes the place of `outgoing` by a morph.

    `resting` has the layers whose shapes are to be taken from another time.
    """

    def shape_in(one: Resolved) -> Shape | None:
        held = whole_shape_of(resting[one.id], frame) if one.id in resting else None
        return held if held and not held.box.is_empty else whole_shape_of(one, frame)

    *below, layer = stack
    first = shape_in(outgoing) if outgoing and outgoing.shows else None
    second = shape_in(layer) if first and not layer.matrix.is_flat else None
    if not (outgoing and first and second) or first.box.is_empty or second.box.is_empty:
        return [*below, *_alone(layer, frame)]
    # A plain group is in the stack as its layers.
    own = outgoing.content.layers if isinstance(outgoing.content, Grouped) else ()
    below = [one for one in below if one.id not in {gone.id for gone in (outgoing, *own)}]
    if layer.entering:
        return [*below, *morph((outgoing, layer), (first, second), layer.entering, frame)]
    layer = replace(layer, replaces_below=outgoing.replaces_below)
    return [*below, *_alone(layer, frame)] if has_begun else [*below, outgoing]
