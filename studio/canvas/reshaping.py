"""Giving a design another shape, with its titles and logos whole and in their place."""

import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from studio.animation.values import Driven, Track, base_of
from studio.canvas import pinning, poses
from studio.canvas.picking import is_backdrop, path_to
from studio.canvas.pinning import Item
from studio.canvas.respacing import Respacing, tidied
from studio.document import edits
from studio.document.edits import keyframes
from studio.document.layer import Group, Layer, Origin
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation import limits
from studio.foundation.geometry import IDENTITY, Affine, Box, Point, Size, frame_box
from studio.scene.resolved import Adjusting, Filmed, Generated, Lettered

SHAPES = {"16:9": (16, 9), "9:16": (9, 16), "1:1": (1, 1), "4:5": (4, 5), "4:3": (4, 3)}
_SAME_SHAPE = 0.02  # sizes are whole pixels, so a smaller copy is seldom of just the same shape
_STRAYED = 0.1  # short sides; a layer that was moved further was given a new place on purpose


class _Unit(NamedTuple):
    """A layer, and those of its group that have it for a parent. They always move as one."""

    layers: list[Layer]
    item: Item


class _Home(NamedTuple):
    """The frame that a unit was laid out in, and its move from there to the present one."""

    size: Size
    move: Affine


class _Move(NamedTuple):
    unit: _Unit
    home: Size
    matrix: Affine  # from the present frame to the new one
    origin: Origin | None


def is_same_shape(first: Size, second: Size) -> bool:
    return abs(math.log(first[0] * second[1] / (first[1] * second[0]))) < _SAME_SHAPE


def size_in_shape(size: Size, shape: Size) -> Size:
    """With the same short side. The long side is even, as video needs."""
    short = min(*size, limits.FRAME_SIDE * min(shape) // max(shape))
    long = 2 * round(short * max(shape) / min(shape) / 2) if shape[0] != shape[1] else short
    return (long, short) if shape[0] > shape[1] else (short, long)


def reshaped(project: Project, size: Size) -> Project:
    """The project at another size. Going back to a shape restores the layout that it had."""
    resized = replace(project, size=size)
    if is_same_shape(project.size, size):
        return resized
    moves = list(_moves(project, project.layers, size))
    spaces = {
        layer.id: _own_space(project, resized, layer, move)
        for move in moves
        for layer in with_descendants(tuple(move.unit.layers))
    }
    masked = [
        a for a in project.tree.layers if a.id not in spaces and _is_masked_picture(project, a)
    ]
    spaces |= {layer.id: _refitting(project, resized, layer) for layer in masked}
    respacing = Respacing(project, frame_box(size), spaces)
    changed = {new.id: new for move in moves for new in _moved(project, move, respacing, size)}
    changed |= {layer.id: respacing.remasked(layer) for layer in masked}

    def renewed(layer: Layer) -> Layer:
        new = changed.get(layer.id, layer)
        return edits.with_children(new, layer.children) if layer.children else new

    return edits.with_each_layer(resized, renewed)


def _moved(project: Project, move: _Move, respacing: Respacing, size: Size) -> Iterator[Layer]:
    """The layers of a unit at every depth, each with its old children."""
    own = move.unit.layers
    for layer in with_descendants(tuple(own)):
        is_outermost = any(layer is one for one in own)
        new = respacing.moved(layer, move.matrix, None if is_outermost else move.matrix)
        if not isinstance(_content_of(project, layer), Filmed | Lettered):
            new = respacing.recropped(new)
        if layer is own[0]:
            new = _with_exits_kept(project, new, move, frame_box(size))
        yield replace(new, origin=move.origin if is_outermost else None)


def _middle_time(project: Project, layer: Layer) -> float:
    return sum(project.tree.span(layer)) / 2


def _content_of(project: Project, layer: Layer) -> object:
    if layer.is_sound or isinstance(layer.content, Group):
        return None
    return poses.resolved_at(project, layer, _middle_time(project, layer)).content


def _moves(project: Project, stack: Sequence[Layer], size: Size) -> Iterator[_Move]:
    """Backdrops fit the frame by themselves. In a group that is one, the layers are laid out."""
    frame, units = frame_box(project.size), []
    for family in _families(project, stack):
        layer, box = family[0], poses.resting_box(project, family)
        values: Any = project.values_at(layer, 0.0)
        if values["pin"] == "none" or box.is_empty:
            continue
        if not (is_backdrop(box, frame) or _is_fitted_picture(project, family, box)):
            starts, ends = zip(*map(project.tree.span, family), strict=True)
            item = Item(box, (min(starts), max(ends)), values["pin"], values["fit_width"])
            units.append(_Unit(family, item))
        else:
            yield from _moves(project, layer.children, size)
    by_home: dict[Size, list[tuple[_Unit, Affine]]] = {}
    for unit, home in zip(units, _homes(project, units), strict=True):
        by_home.setdefault(home.size, []).append((unit, home.move.inverse()))
    for home_size, homing in by_home.items():
        yield from _by_way_of(home_size, homing, size)


def _by_way_of(home: Size, units: list[tuple[_Unit, Affine]], size: Size) -> Iterator[_Move]:
    """Each unit goes back by its matrix to the frame that it was laid out in, and on from there."""
    if is_same_shape(home, size):
        yield from (_Move(unit, home, back, None) for unit, back in units)
        return
    items = [unit.item._replace(box=unit.item.box.mapped(back)) for unit, back in units]
    ways = pinning.laid_out(items, frame_box(home), frame_box(size))
    for (unit, back), item, way in zip(units, items, ways, strict=True):
        yield _Move(
            unit, home, way @ back, Origin(home, way.a, (way.x, way.y), way(item.box.middle))
        )


def _families(project: Project, stack: Sequence[Layer]) -> list[list[Layer]]:
    """The layers of a stack, each leader first and then those that follow it."""
    tree, frame = project.tree, frame_box(project.size)
    pictures = {layer.id: layer for layer in stack if not layer.is_sound}

    def leader_of(layer: Layer) -> Layer:
        parent = tree.layer(layer.parent) if layer.parent else None
        holders = [parent, *tree.groups_of(parent)] if parent else []
        above = next((one for one in holders if one.id in pictures), None)
        if above is None or is_backdrop(poses.resting_box(project, [above]), frame):
            return layer
        return leader_of(above)

    families: dict[str, list[Layer]] = {}
    for layer in pictures.values():
        leader = leader_of(layer)
        families.setdefault(leader.id, [leader]).extend([] if layer is leader else [layer])
    return list(families.values())


def _is_fitted_picture(project: Project, family: list[Layer], box: Box) -> bool:
    """Whether it is a picture that is shown whole, from one side of the frame to the other."""
    frame = frame_box(project.size)
    spans = any(box[axis] < frame[axis] + 2e-3 for axis in (0, 1))
    is_centred = math.hypot(*box.middle) < 0.02
    return (
        spans
        and is_centred
        and not family[1:]
        and isinstance(_content_of(project, family[0]), Filmed)
    )


def _homes(project: Project, units: list[_Unit]) -> list[_Home]:
    """A layer that is new or was moved away is at home here, unless a neighbour takes it."""
    frame, here = frame_box(project.size), _Home(project.size, IDENTITY)

    def own_home(unit: _Unit) -> _Home | None:
        origin, furthest = unit.layers[0].origin, _STRAYED * pinning.short_side(frame)
        if not origin or math.dist(origin.middle, unit.item.box.middle) > furthest:
            return None
        return _Home(origin.size, Affine(origin.zoom, 0, 0, origin.zoom, *origin.shift))

    known = list(map(own_home, units))
    near = pinning.neighbours([unit.item for unit in units], frame)
    return [
        home or next(filter(None, (known[other] for other in row.nonzero()[0])), here)
        for home, row in zip(known, near, strict=True)
    ]


def _is_masked_picture(project: Project, layer: Layer) -> bool:
    return (
        any(owner.masks for owner in layer.maskable)
        and all(project.value_at(a, "pin", 0.0) != "none" for a in path_to(project, layer))
        and isinstance(_content_of(project, layer), Filmed)
    )


def _refitting(project: Project, resized: Project, layer: Layer) -> Affine:
    """How a picture changes as it is fitted to the new frame."""
    time = _middle_time(project, layer)
    old, new = (poses.resolved_at(one, layer, time).content_bounds for one in (project, resized))
    return Affine.scaling(new.width / old.width, new.height / old.height)


def _own_space(project: Project, resized: Project, layer: Layer, move: _Move) -> Affine:
    """How a layer's own space changes. That of a picture or a fill goes with the frame."""
    if isinstance(layer.content, Group):
        return move.matrix
    content = _content_of(project, layer)
    fills = (
        content.fills_frame if isinstance(content, Generated) else isinstance(content, Adjusting)
    )
    old, new = frame_box(project.size), frame_box(resized.size)
    if isinstance(content, Filmed):
        return _refitting(project, resized, layer)
    if not fills:
        return IDENTITY
    if layer.masks:  # evenly, or their corners would be squashed; and never cutting them
        home = frame_box(move.home).width
        zoom = min(new.width / home, 1) / min(old.width / home, 1)
        return Affine.scaling(zoom, zoom)
    return Affine.scaling(new.width / old.width, new.height / old.height)


def _with_exits_kept(project: Project, new: Layer, move: _Move, frame: Box) -> Layer:
    """Keys at which a layer is outside the frame stay as far outside the new one."""
    position, old_frame = new.values.get("position"), frame_box(project.size)
    track = base_of(position) if position else None
    if not isinstance(track, Track) or new.parent or new.offset:
        return new
    keys = []
    for key in track.keys:
        box = poses.box_at(project, move.unit.layers, keyframes.time_of(project, new, key))
        moved, at = box.mapped(move.matrix), list(cast(Point, key.value))
        for side in range(4) if not box.is_empty else ():
            axis, way, facing = side % 2, 1 if side > 1 else -1, (side + 2) % 4
            if way * (gap := box[facing] - old_frame[side]) >= 0:
                short = frame[side] + gap * move.matrix.a - moved[facing]
                at[axis] = tidied(at[axis] + short / (frame[axis + 2] - frame[axis]))
        keys.append(replace(key, value=tuple(at)))
    track = replace(track, keys=tuple(keys))
    kept = replace(position, base=track) if isinstance(position, Driven) else track
    return replace(new, values={**new.values, "position": kept})
