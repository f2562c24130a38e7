"""The transition `morph`: one shape flows into another.

Both are carried to a place and a size between their own, where their colours are mixed. The outline
between them is the table `flow`.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from studio import library
from studio.animation.easing import parse_easing
from studio.document.layer import Transition
from studio.document.shapes import MORPH
from studio.foundation import colour
from studio.foundation.geometry import EVERYWHERE, Affine, Box, Point
from studio.library.combining import combination, survey
from studio.scene.resolved import Applied, Generated, Grouped, Lettered, Resolved, Shape
from studio.scene.shapes.combining import Placed, joined, lit_bounds, reach_of_style
from studio.scene.shapes.shape import is_plain, showing
from studio.scene.shapes.tables import Flow

HANDOVER = 0.15  # of a transition, at each end, for which a layer keeps what its outline lacks
_GIVING_WAY = 0.05  # likewise in a morph, whose outline soon lies elsewhere
_MARGIN = 0.02  # of a shape's longer side, round it in its survey
_SETTLING = 0.02  # of the way, at each end, over which a shape gives way to its tracing
_BRAKING = 0.1  # of the way, at each end, in which a shape's own values still move
_STEPS = 64  # in which an easing is searched
_MIRROR = Affine.scaling(-1, 1)
_THINNEST = 1e-3  # frame heights; a box with no size says nothing of its shape's


def eased(start: float, end: float, at: float) -> float:
    """A smoothstep."""
    return parse_easing("smoothstep").at(min(max((at - start) / (end - start), 0), 1), 1)


def resting_times(transition: Transition, elapsed: float) -> tuple[float, float]:
    """The times of the two shapes' own values. One slows to a stop, and the other starts from one.

    Shapes that went on changing would be matched anew in each frame, and jump.
    """
    times = [transition.duration * step / _STEPS for step in range(_STEPS + 1)]
    leaves, stops, starts, arrives = (
        next((time for time in times if transition.progress(time) >= level), times[-1])
        for level in (1e-6, _BRAKING, 1 - _BRAKING, 1 - 1e-6)
    )
    return (
        leaves + _coasted(elapsed - leaves, stops - leaves),
        arrives - _coasted(arrives - elapsed, arrives - starts),
    )


def _coasted(elapsed: float, braking: float) -> float:
    """How far a clock gets that slows evenly, and stands once the time of braking is over."""
    if elapsed <= 0 or not braking:
        return min(elapsed, 0)
    return braking * (1 - max(1 - elapsed / braking, 0) ** 2) / 2


def _between(first: float, second: float, amount: float) -> float:
    return first + (second - first) * amount


def _pair_between(first: Point, second: Point, amount: float) -> Point:
    return _between(first[0], second[0], amount), _between(first[1], second[1], amount)


def _taken_apart(matrix: Affine) -> tuple[float, float, Point]:
    """Its turn, its shear, and the logarithms of its scales, once any mirror is undone."""
    a, b, c, d, _, _ = matrix @ _MIRROR if matrix.determinant < 0 else matrix
    across = math.hypot(a, b)
    scales = math.log(across), math.log(abs(matrix.determinant) / across)
    return math.degrees(math.atan2(b, a)), (a * c + b * d) / across, scales


def _axes_between(first: Affine, second: Affine, amount: float) -> Affine:
    """A turn, a shear and a scale between those of two matrices. A mirror stays if both have it."""
    (start, shear, scales), (end, last_shear, last_scales) = map(_taken_apart, (first, second))
    turn = Affine.rotation(start + math.remainder(end - start, 360) * amount)
    across, down = map(math.exp, _pair_between(scales, last_scales, amount))
    axes = turn @ Affine(across, 0, _between(shear, last_shear, amount), down)
    return axes @ _MIRROR if max(first.determinant, second.determinant) < 0 else axes


def _style_between(
    first: Mapping[str, Any], second: Mapping[str, Any], amount: float
) -> dict[str, Any]:
    group = library.bundled("group")
    style: dict[str, Any] = {}
    for param in (*group.params.values(), group.fixed["background"]):
        a, b = (values.get(param.name, param.default) for values in (first, second))
        if not param.optional and param.applies(first) != param.applies(second):
            a = b = a if param.applies(first) else b  # such as the colour of no border
        if param.type == "color":
            style[param.name] = colour.blend(a, b, amount)
        elif param.type == "angle":
            style[param.name] = a + math.remainder(b - a, 360) * amount
        elif param.type == "float":
            style[param.name] = _between(a, b, amount)
        else:
            style[param.name] = a if amount < 0.5 else b
    return style


def _sides(shape: Shape, other: Shape) -> tuple[float, float]:
    """A user's shader may not say how large it is, and is then taken for the other's size."""
    box = next((one.box for one in (shape, other) if one.box.width > _THINNEST), Box(0, 0, 1, 1))
    return max(box.width, _THINNEST), max(box.height, _THINNEST)


def _placed(
    layers: tuple[Resolved, Resolved], shapes: tuple[Shape, Shape], amount: float
) -> tuple[Affine, Box, list[Placed]]:
    """A matrix and a box between those of two shapes, and each shape fitted to that box."""
    axes = _axes_between(layers[0].matrix, layers[1].matrix, amount)
    first, second = (shape.box.middle for shape in shapes)
    place = _pair_between(layers[0].matrix(first), layers[1].matrix(second), amount)
    middle = _pair_between(first, second, amount)  # in its own space, so that masks stay on it
    matrix = axes.shifted(*place) @ Affine.translation(-middle[0], -middle[1])
    sides = _sides(*shapes), _sides(*shapes[::-1])
    width, height = _pair_between(*sides, amount)
    members = []
    for layer, shape, (across, down) in zip(layers, shapes, sides, strict=True):
        mirror = -1 if layer.matrix.determinant * axes.determinant < 0 else 1
        fitting = Affine(mirror * width / across, 0, 0, height / down, *middle)
        x, y = shape.box.middle
        members.append(Placed(shape, fitting @ Affine.translation(-x, -y)))
    return matrix, Box.around(middle, width / 2, height / 2), members


def _flow(members: list[Placed], amount: float, frame: Box) -> Flow:
    """Each shape is surveyed about its own middle, and is mirrored if it is fitted so."""
    boxes, laid = [], []
    for one in members:
        shape = one.shape
        room = shape.outset + _MARGIN * max(shape.box.width, shape.box.height)
        box = shape.box.grown(room, room)
        if (
            not shape.bounds.is_finite or box.is_empty
        ):  # a user's shader may not say how large it is
            box = Box.around(box.middle, max(frame.width, box.width), max(frame.height, box.height))
        across, (x, y) = math.copysign(1 / box.width, one.matrix.determinant), box.middle
        to_square = Affine(across, 0, 0, 1 / box.height, 0.5, 0.5) @ Affine.translation(-x, -y)
        boxes.append(box.shifted(-x, -y))
        laid.append(Placed(shape, to_square))
    return Flow(
        joined(survey(tuple(one.member for one in laid)), {}, laid, frame), (*boxes,), amount
    )


def _mixed(members: list[Placed], box: Box, amount: float, frame: Box) -> Shape:
    """The shape between two that have been fitted to one box."""
    first, second = (one.shape for one in members)
    values = _style_between(first.applied.values, second.applied.values, amount) | {
        "combine": MORPH,
        "melt": amount,
        "flow_middle": box.middle,
        "flow_exactness": eased(_SETTLING, 0, min(amount, 1 - amount)),
    }
    effect = combination(tuple(one.member for one in members), is_morph=True)
    applied = joined(effect, values, members, frame)
    applied = replace(applied, tables={**applied.tables, "flow": _flow(members, amount, frame)})
    outset = max(first.outset, second.outset)
    reach = outset + reach_of_style(values)
    reached = box.grown(reach, reach) | lit_bounds(members, outset)
    is_bounded = first.bounds.is_finite and second.bounds.is_finite
    count = first.layers + second.layers
    return Shape(applied, box, reached if is_bounded else EVERYWHERE, outset, count)


def moved(layer: Resolved, move: Affine) -> Resolved:
    """A layer with all that it holds, after a further matrix in frame space."""
    content = layer.content
    if isinstance(content, Grouped):
        content = replace(content, layers=[moved(one, move) for one in content.layers])
    return replace(layer, matrix=move @ layer.matrix, content=content, moves=True, samples=())


def crossfade(
    first: Resolved, second: Resolved, transition: Applied, amount: float
) -> list[Resolved]:
    """Two layers, the second of which takes the place of the first by an amount."""
    first = replace(first, entering=None, leaving=None, presence=1.0)
    second = replace(
        second, entering=None, leaving=None, presence=1.0, replaces_below=first.replaces_below
    )
    if not 0 < amount < 1:
        return [second if amount > 0 else first]
    mixing = replace(transition, effect=library.bundled(MORPH), clocks={"progress": amount})
    return [first, replace(second, entering=mixing, replaces_below=True)]


def is_its_shape(layer: Resolved) -> bool:
    """Whether a layer looks just as its shape does. A text has a box and emoji, for one."""
    content = layer.content
    if isinstance(content, Lettered):
        has_emoji = any(glyph.font.is_colour for glyph in content.layout.glyphs)
        is_blurred = content.applied.values["shadow"] or content.applied.values["glow"]
        return not (content.backing or content.poses or has_emoji or is_blurred)
    if isinstance(content, Grouped):
        return bool(content.uncombined)
    return isinstance(content, Generated)


def morph(
    layers: tuple[Resolved, Resolved], shapes: tuple[Shape, Shape], transition: Applied, frame: Box
) -> list[Resolved]:
    """What stands for two layers while the first flows into the second."""
    amount = transition.clocks["progress"]
    matrix, box, members = _placed(layers, shapes, amount)
    shape = _mixed(members, box, amount, frame)
    opacity = _between(layers[0].opacity, layers[1].opacity, amount)
    first, second = (
        replace(showing(one, shape, matrix, frame), opacity=opacity, animated=True, moves=True)
        for one in layers
    )
    end = round(amount)  # the nearer one
    if (share := abs(amount - end) / _GIVING_WAY) < 1 and not is_its_shape(layers[end]):
        itself = moved(layers[end], matrix @ members[end].matrix @ layers[end].matrix.inverse())
        itself.replaces_below = layers[0].replaces_below
        return crossfade(itself, (first, second)[end], transition, share)
    # Modifiers and masks cannot be mixed, so the shape is drawn with each layer's.
    share = (amount - HANDOVER) / (1 - 2 * HANDOVER)
    return crossfade(first, second, transition, 1 if all(map(is_plain, layers)) else share)
