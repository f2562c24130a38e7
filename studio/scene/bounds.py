"""How far content, masks and filters reach, by their headers."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

from studio.animation.values import Value, constants_of, is_animated
from studio.foundation.geometry import EVERYWHERE, NOWHERE, Affine, Box, Point, point_in
from studio.library.effect import Effect
from studio.library.parameters import NUMBERS
from studio.scene.resolved import Applied, Extent, keeps_opaque

SOFT, SOLID = (False, False), (True, True)
NO_EXTENT = Extent(NOWHERE, SOFT, NOWHERE)
_FAR = 1e4  # frame heights


def reach_of(effect: Effect, weights: Mapping[str, Point], values: Mapping[str, Any]) -> Point:
    """Add up weighted parameters. One that does not apply, as a circle's width, adds nothing."""
    across = down = 0.0
    for name, (x, y) in weights.items():
        if (value := values.get(name)) and effect.params[name].applies(values):
            across, down = across + x * abs(value), down + y * abs(value)
    return across, down


def at_their_peaks(applied: Applied, keyed: Mapping[str, Value]) -> dict[str, Any]:
    """Its values, with each moving number at its largest. Bounds that hold still can be cached."""
    values = dict(applied.values)
    for name, value in keyed.items():
        if is_animated(value) and (param := applied.effect.params[name]).type in NUMBERS:
            reached: list[Any] = [values[name], *constants_of(value)]
            values[name] = max(abs(param.clamp(number)) for number in reached)
    return values


def shape_space(values: Mapping[str, Any], frame: Box) -> Affine:
    """The matrix of whatever has a centre and a rotation, as a shape or a mask does."""
    center = values.get("center")
    middle = point_in(frame, center) if isinstance(center, tuple) else (0, 0)
    angle = values.get("rotation")
    return Affine.rotation(angle if isinstance(angle, float) else 0).shifted(*middle)


@lru_cache(maxsize=2048)
def of_shape(effect: Effect, items: tuple[tuple[str, Any], ...], frame: Box) -> tuple[Box, Box]:
    """The box of a shape or a mask itself, and that of all that it paints."""
    values = dict(items)
    own, styled = effect.own_reach, effect.reach or {}
    return _within_reach(effect, values, own, frame), _within_reach(effect, values, styled, frame)


def mask_box(mask: Applied, frame: Box) -> Box:
    return of_shape(mask.effect, tuple(mask.values.items()), frame)[0]


def _within_reach(
    effect: Effect, values: Mapping[str, Any], weights: Mapping[str, Point], frame: Box
) -> Box:
    """The box that a shape can paint. Weights that are alike both ways make a disc."""
    radius, _ = reach_of(effect, {n: w for n, w in weights.items() if w[0] == w[1]}, values)
    across, down = reach_of(effect, {n: w for n, w in weights.items() if w[0] != w[1]}, values)
    core = Box.around((0, 0), across + 1e-9, down + 1e-9)
    return core.mapped(shape_space(values, frame)).grown(radius, radius)


def _mask_bounds(masks: Sequence[Applied], frame: Box) -> Box:
    bounds = NOWHERE if masks and masks[0].values["mode"] == "add" else EVERYWHERE
    for mask in masks:
        own = EVERYWHERE if mask.values["invert"] else mask_box(mask, frame)
        if mask.values["mode"] == "add":
            bounds |= own
        elif mask.values["mode"] == "intersect":
            bounds &= own
    return bounds


def crop_box(values: Mapping[str, Any], box: Box) -> Box | None:
    """The box that a crop leaves. A side that is not cropped lies far away."""
    left, top, right, bottom = (values[f"crop_{side}"] for side in Box._fields)
    if not (left or top or right or bottom):
        return None
    return Box(
        box.left + left * box.width if left else -_FAR,
        box.top + top * box.height if top else -_FAR,
        box.right - right * box.width if right else _FAR,
        box.bottom - bottom * box.height if bottom else _FAR,
    )


def cut(extent: Extent, crop: Box | None, masks: Sequence[Applied], frame: Box) -> Extent:
    bounds, solid, opaque = extent
    if crop:
        solid = solid[0] and crop.width == 2 * _FAR, solid[1] and crop.height == 2 * _FAR
        bounds, opaque = bounds & crop, opaque & crop
    if masks:
        bounds, solid, opaque = bounds & _mask_bounds(masks, frame), SOFT, NOWHERE
    return Extent(bounds, solid, opaque)


def filtered(extent: Extent, applied: Applied, reach: Point | None, frame: Box) -> Extent:
    """The extent after a filter. One with no reach has the frame, and all of its input."""
    bounds, solid, opaque = extent
    if reach is None:
        bounds, solid, keeps = bounds | frame, SOLID, True
    elif applied.effect.edges == "repeat":
        bounds = bounds.grown(0 if solid[0] else reach[0], 0 if solid[1] else reach[1])
        keeps = solid == SOLID
    else:
        bounds, solid = bounds.grown(*reach), SOFT if any(reach) else solid
        keeps = not any(reach)
    if applied.effect.custom and not bounds.holds(frame):
        bounds, solid = bounds | frame, SOFT if any(reach or ()) else SOLID
    keeps = keeps and keeps_opaque(applied) and opaque.holds(bounds)
    return Extent(bounds, solid, opaque if keeps else NOWHERE)


def frame_around(frame: Box, content: Box) -> Box:
    """The least box about the frame's middle that holds both."""
    both = frame | content if content.is_finite else frame
    return Box.around((0, 0), max(-both.left, both.right), max(-both.top, both.bottom))
