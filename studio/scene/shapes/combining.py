"""The shapes of several layers as one, each under its own matrix."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from studio import library
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import EVERYWHERE, NOWHERE, Affine, Box
from studio.library.combining import Member, combination, has_finish, prefix_of
from studio.library.effect import Effect
from studio.scene import bounds
from studio.scene.resolved import Applied, Frame, Grouped, Resolved, Shape
from studio.scene.shapes.shape import is_plain, shape_of, showing
from studio.scene.shapes.tables import Flow, Table


class Placed(NamedTuple):
    """A member of a combination."""

    shape: Shape
    matrix: Affine  # from its layer's space to that of the combination
    opacity: float = 1.0
    retreat: float = 0.0  # added to its distance, so that it draws its neighbours less

    @property
    def member(self) -> Member:
        return Member(self.shape.applied.effect, tuple(self.shape.applied.tables))

    @property
    def stretches(self) -> tuple[float, float]:
        """The least and the most by which its matrix scales a length."""
        a, b, c, d, _, _ = self.matrix
        turning, mirroring = math.hypot(a + d, b - c) / 2, math.hypot(a - d, b + c) / 2
        return abs(turning - mirroring), turning + mirroring

    def within(self, distance: float) -> Box:
        """Where its distance may be no more than this. Stretching makes that fall short."""
        if not self.shape.bounds.is_finite:
            return EVERYWHERE
        own = self.shape.outset + distance / self.stretches[0]
        return self.shape.box.grown(own, own).mapped(self.matrix)


def _scaled(table: Table, factor: float) -> Table:
    return (
        table
        if table is None or isinstance(table, Flow)
        else table._replace(unit=table.unit * factor)
    )


def joined(
    effect: Effect, values: Mapping[str, Any], members: Sequence[Placed], frame: Box
) -> Applied:
    """An effect of library.combining, with its own values and those of its members."""
    given = dict(values)
    clocks: dict[str, float] = {}
    pictures: dict[str, Frame | None] = {}
    sizes: dict[str, float] = {}
    tables: dict[str, Table] = {}
    for index, placed in enumerate(members):
        applied, m = placed.shape.applied, prefix_of(index)
        inward = (placed.matrix @ bounds.shape_space(applied.values, frame)).inverse()
        least, most = placed.stretches
        placing = {
            "ss_axes": inward[:4],
            "ss_origin": inward[4:],
            "ss_lengths": (least, placed.retreat, placed.opacity),
        }
        own = {**applied.values, **applied.clocks, **placing}
        given |= {m + name: value for name, value in own.items() if m + name in effect.params}
        clocks |= {m + name: at for name, at in applied.clocks.items() if name.endswith("_total")}
        pictures |= {m + name: picture for name, picture in applied.pictures.items()}
        sizes |= {m + name: size for name, size in applied.sizes.items()}
        tables |= {m + name: _scaled(table, most) for name, table in applied.tables.items()}
    _check_limits(
        sum(one.shape.layers for one in members),
        len(pictures) + sum(one is not None for one in tables.values()),
    )
    return Applied(members[0].shape.applied.id, effect, given, clocks, pictures, sizes, tables)


def _check_limits(shapes: int, pictures: int) -> None:
    if shapes > limits.JOINED_SHAPES:
        raise StudioError(f"It joins {shapes} shapes, and the limit is {limits.JOINED_SHAPES}.")
    if pictures > limits.JOINED_PICTURES:
        raise StudioError(
            f"It joins too many outlines. With their strokes and their own colours they count "
            f"{pictures}, and the limit is {limits.JOINED_PICTURES}."
        )


def reach_of_style(values: Mapping[str, Any]) -> float:
    group = library.bundled("group")
    return bounds.reach_of(group, group.reach or {}, values)[0]


def lit_bounds(members: Sequence[Placed], distance: float) -> Box:
    """Where members may paint by themselves, as a neon tube does, once grown by a distance."""
    found = NOWHERE
    for one in members:
        if has_finish(one.shape.applied.effect):
            found |= one.shape.bounds.mapped(one.matrix).grown(distance, distance)
    return found


def _combined(members: Sequence[Placed], values: Mapping[str, Any], frame: Box) -> Shape:
    effect = combination(tuple(one.member for one in members))
    how, reach = values["combine"], reach_of_style(values)
    swell = values["melt"] * min((len(members) - 1) / 2, 2) if how == "unite" else 0
    box, reached = NOWHERE, lit_bounds(members, swell)
    for one in members if how == "unite" else members[:1]:
        box, reached = box | one.shape.box.mapped(one.matrix), reached | one.within(swell + reach)
    count = sum(one.shape.layers for one in members)
    return Shape(joined(effect, values, members, frame), box, reached, swell, count)


def whole_shape_of(layer: Resolved, frame: Box) -> Shape | None:
    """The shape of a layer, or of a group that has nothing but shapes."""
    if not isinstance(layer.content, Grouped):
        return shape_of(layer, frame)
    shown = [one for one in layer.content.layers if one.shows and one.presence]
    if layer.matrix.is_flat or not shown:
        return None
    members = [member for one in shown if (member := _as_member(one, layer.matrix, 0, frame))]
    if len(members) < len(shown):
        return None
    if layer.content.uncombined and len(members) == 1:
        return members[0].shape
    return _combined(members, {**library.bundled("group").defaults, "combine": "unite"}, frame)


def grown_by(share: float, box: Box) -> Affine:
    """The matrix that shrinks something to a share of its size, about the middle of its box."""
    x, y = box.middle
    return Affine(share, 0, 0, share, x - share * x, y - share * y)


def _as_member(layer: Resolved, group: Affine, melt: float, frame: Box) -> Placed | None:
    """A member that is coming or going by a transition grows or shrinks."""
    shape = whole_shape_of(layer, frame) if is_plain(layer) else None
    if not shape:
        return None
    matrix = group.inverse() @ layer.matrix @ grown_by(max(layer.presence, 1e-3), shape.box)
    return Placed(shape, matrix, layer.opacity, 2 * melt * (1 - layer.presence))


def _copies_of(layer: Resolved) -> Sequence[Resolved]:
    """A repeater's copies, each of which melts with the others. Any other layer as it is."""
    copies = layer.content.layers if isinstance(layer.content, Grouped) else ()
    is_repeated = copies and copies[0].id == layer.id and is_plain(layer)
    return [replace(one, presence=layer.presence) for one in copies] if is_repeated else [layer]


def with_shapes_combined(
    layers: Sequence[Resolved], values: Mapping[str, Any], matrix: Affine, frame: Box
) -> list[Resolved]:
    """A group's layers, with one shape in the place of all that are shapes, at the lowest."""
    values = {**values, "combine": "unite"} if values["combine"] == "none" else values
    layers = [each for one in layers for each in _copies_of(one)]
    shown = [one for one in layers if one.shows and one.presence]
    found = {one: m for one in shown if (m := _as_member(one, matrix, values["melt"], frame))}
    members = [one for one in found.values() if not one.matrix.is_flat]
    if not members:
        return [one for one in layers if one not in found]
    lowest = next(iter(found))
    plain = replace(lowest, opacity=1.0, presence=1.0, entering=None, leaving=None)
    whole = showing(plain, _combined(members, values, frame), matrix, frame)
    whole.animated, whole.replaces_below = any(one.animated for one in found), False
    return [whole if one is lowest else one for one in layers if one is lowest or one not in found]
