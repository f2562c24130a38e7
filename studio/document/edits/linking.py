"""Edits that tie layers to one another: groups, parents and mattes."""

import math
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from studio.animation.values import Track, Value
from studio.document import edits
from studio.document.edits import keyframes, timing
from studio.document.layer import Group, Layer, Matte, Modifier
from studio.document.project import Project
from studio.document.transform import TRANSFORM, Transforms, local_matrix
from studio.document.validation import check_links
from studio.foundation.errors import StudioError
from studio.foundation.geometry import IDENTITY, Affine, Point, fractions_in, frame_box, point_in
from studio.library.parameters import Param

PARENT = Param("parent", "text", "", "A layer whose transform this one follows.")
MATTE = Param("matte", "text", "", "A layer whose alpha or brightness decides where this shows.")
SETTINGS = PARENT, MATTE, Param("visible", "bool", True, "Whether the layer is drawn.")


def with_links_checked(project: Project) -> Project:
    """The project, if its links have no cycle and nest within the limit."""
    try:
        check_links(project)
    except ValueError as error:
        raise StudioError(f"{str(error)[:1].upper()}{str(error)[1:]}.") from None
    return project


def outermost(project: Project, layers: Sequence[Layer]) -> list[Layer]:
    """The layers that do not lie inside another of them."""
    ids = {layer.id for layer in layers}
    return [a for a in layers if ids.isdisjoint(group.id for group in project.tree.groups_of(a))]


def duplicate(project: Project, layers: Sequence[Layer]) -> Project:
    """The copies go together above the top one, so that they cover each other as before."""
    layers = outermost(project, layers)
    alike = timing.in_time_of(project, layers, project.tree.group_of(layers[-1]))
    copies = [replace(copy, name=f"{copy.name} copy") for copy in edits.renewed(alike)]
    return with_links_checked(edits.add_above(project, copies, layers[-1]))


def group(project: Project, layers: Sequence[Layer], name: str = "Group") -> tuple[Project, Layer]:
    """Gather layers, given bottom first, in a new group where the top one was."""
    layers, tree = outermost(project, layers), project.tree
    around, ids = tree.group_of(layers[-1]), {layer.id for layer in layers}
    if any(tree.group_of(layer) is not around for layer in layers):
        raise StudioError("Only layers of one group can be grouped. Select them there.")
    start, end = min(layer.start for layer in layers), max(layer.end for layer in layers)
    children = tuple(replace(layer, start=layer.start - start) for layer in layers)
    new = Layer(name=name, start=start, duration=end - start, content=Group(layers=children))
    stack = (new if old is layers[-1] else old for old in tree.siblings(layers[-1]))
    return with_links_checked(
        edits.with_stack(project, around, [a for a in stack if a.id not in ids])
    ), new


def lost_by_ungrouping(project: Project, layer: Layer) -> list[str]:
    """What a group has that its children cannot take over."""
    params = project.effect(layer.effect).params
    changed = (params[n] for n, value in layer.values.items() if value != params[n].default)
    found = [param.full_title.lower() for param in changed if param.name not in TRANSFORM]
    used_as_matte = any(m.layer == layer.id for a in project.tree.layers for m in a.mattes)
    parts = {
        "modifiers": layer.modifiers,
        "masks": layer.masks,
        "matte": layer.matte,
        "transitions": layer.transitions,
        "use as a matte": used_as_matte,
        "speed of clips": isinstance(layer.content, Group)
        and layer.content.speed != 1
        and any(child.file for child in layer.children),
    }
    return found + [name for name, has in parts.items() if has]


def ungroup(project: Project, layer: Layer) -> Project:
    """Replace a group by its children, which stay where they are.

    A transform that cannot be written into theirs is left as an empty group, their parent.
    """
    tree, (start, end) = project.tree, project.tree.span(layer)
    for child in layer.children:  # the group hid what ran past its ends
        own = tree.span(child)
        if max(own[0], start) < min(own[1], end) and not start <= own[0] <= own[1] <= end + 1e-9:
            project = timing.trim(project, child.id, max(own[0], start), min(own[1], end))
    layer, around = project.tree.layer(layer.id), project.tree.group_of(layer)
    children = timing.in_time_of(project, layer.children, around)
    for index, child in enumerate(children):
        own = project.tree.span(child)
        shown = layer.visible and own[0] < end and own[1] > start
        children[index] = replace(child, visible=child.visible and shown)
    transforms = Transforms(project, start)
    outer = transforms.outer(layer)
    matrix = IDENTITY if outer.is_flat else outer.inverse() @ transforms.world(layer)
    is_keyed = any(isinstance(layer.values.get(name), Track) for name in TRANSFORM)
    is_parent = any(other.parent == layer.id for other in project.tree.layers)
    inside = {child.id for child in children}
    free = [child.parent not in inside for child in children]
    if is_keyed or is_parent or layer.parent or not _keeps_shape(matrix):
        values = {name: value for name, value in layer.values.items() if name in TRANSFORM}
        null = Layer(name=layer.name, start=layer.start, duration=layer.duration, content=Group())
        null = replace(null, values=values, parent=layer.parent, id=layer.id)
        children = [replace(child, parent=child.parent or layer.id) for child in children]
        children.append(null)
    else:
        pairs = zip(children, free, strict=True)
        children = [_carried(project, child, matrix) if own else child for child, own in pairs]
    stack = list(project.tree.siblings(layer))
    index = edits.index_of(project, layer)
    stack[index : index + 1] = children
    return with_links_checked(edits.without_broken_links(edits.with_stack(project, around, stack)))


def _keeps_shape(matrix: Affine) -> bool:
    across, down = math.hypot(matrix.a, matrix.b), math.hypot(matrix.c, matrix.d)
    skew = matrix.a * matrix.c + matrix.b * matrix.d
    return not matrix.is_flat and abs(across - down) + abs(skew) < 1e-9


def _carried(project: Project, layer: Layer, matrix: Affine) -> Layer:
    """The layer with a matrix written into its transform, keyframes included.

    That is exact unless the matrix would skew the layer.
    """
    if matrix.is_flat or max(abs(a - b) for a, b in zip(matrix, IDENTITY, strict=True)) < 1e-9:
        return layer
    frame, params = frame_box(project.size), project.effect(layer.effect).params
    mirrored = matrix.determinant < 0
    turn = math.degrees(math.atan2(matrix.b, matrix.a))
    across = math.hypot(matrix.a, matrix.b)
    down = abs(matrix.determinant) / across
    changes = {
        "position": lambda at: fractions_in(frame, matrix(point_in(frame, at))),
        "scale": lambda scale: (scale[0] * across, scale[1] * down),
        "rotation": lambda angle: turn + (-angle if mirrored else angle),
        "flip_y": lambda flipped: flipped != mirrored,
    }
    values: dict[str, Value] = dict(layer.values)
    for name, change in changes.items():
        param = params[name]
        value = edits.mapped(values.pop(name, param.default), change)
        if (value := edits.mapped(value, param.nearest)) != param.default:
            values[name] = value
    return replace(layer, values=values)


def _kept_in_place(before: Project, after: Project, layer_id: str, time: float) -> Project:
    """After a change of the space that a layer lies in, put it back where it was at `time`."""
    old, new = (Transforms(p, time).outer(p.tree.layer(layer_id)) for p in (before, after))
    if new.is_flat:
        return after
    return edits.with_layer(after, _carried(after, after.tree.layer(layer_id), new.inverse() @ old))


def set_parent(project: Project, layer_id: str, parent_id: str | None, time: float) -> Project:
    """Make a layer follow another, from where it is at `time`."""
    linked = with_links_checked(edits.update(project, layer_id, parent=parent_id))
    return _kept_in_place(project, linked, layer_id, time)


def move_into(
    project: Project, layers: Sequence[Layer], into: Layer | None, below: Layer | None, time: float
) -> Project:
    """Put layers in a group or among the project's own, just above `below` or else at the bottom.

    They keep their times, and where they are at `time`.
    """
    layers = outermost(project, layers)
    ids = {layer.id for layer in layers}
    holders = [into, *project.tree.groups_of(into)] if into else []
    if not ids.isdisjoint(one.id for one in (*holders, *filter(None, [below]))):
        return project
    moved, changed = timing.in_time_of(project, layers, into), project
    for layer in layers:
        others = [other for other in changed.tree.siblings(layer) if other.id != layer.id]
        changed = edits.with_stack(changed, changed.tree.group_of(layer), others)
    for index, layer in enumerate(moved, edits.index_of(changed, below) + 1 if below else 0):
        changed = edits.add_layer(changed, layer, index, into)
    changed = with_links_checked(changed)
    for layer in layers:
        changed = _kept_in_place(project, changed, layer.id, time)
    return changed


def remove_layers(project: Project, layers: Sequence[Layer], time: float) -> Project:
    """Remove layers. Any that followed them stay where they are at `time`."""
    changed = project
    for layer in outermost(project, layers):
        changed = edits.remove(changed, layer.id)
    for layer in changed.tree.layers:
        if layer.parent != project.tree.layer(layer.id).parent:
            changed = _kept_in_place(project, changed, layer.id, time)
    return changed


def set_matte(project: Project, owner_id: str, source_id: str | None) -> Project:
    """Give a layer or a modifier a matte, and hide the layer that it comes from."""
    _, owner = edits.find(project, owner_id)
    assert isinstance(owner, Layer | Modifier)
    if source_id is None:
        return edits.update(project, owner_id, matte=None)
    matte = replace(owner.matte, layer=source_id) if owner.matte else Matte(layer=source_id)
    project = with_links_checked(edits.update(project, owner_id, matte=matte))
    return edits.update(project, source_id, visible=False)


def set_anchor(project: Project, layer_id: str, anchor: Point, time: float) -> Project:
    """Move the anchor, and the position with it, so that the layer stays put at `time`."""
    layer, frame = project.tree.layer(layer_id), frame_box(project.size)
    params, local = project.effect(layer.effect).params, project.tree.clock(layer).local(time)
    x, y = (params["anchor"].clamp(round(part, 4)) for part in anchor)
    values: Any = project.values_at(layer, local)
    across, down = fractions_in(frame, local_matrix(values, frame)(point_in(frame, (x, y))))
    across, down = across - values["position"][0], down - values["position"][1]
    position = edits.mapped(
        layer.values.get("position", values["position"]),
        lambda at: params["position"].nearest((at[0] + across, at[1] + down)),
    )
    kept = None if position == params["position"].default else position
    project = edits.put(project, edits.Address(layer_id, "position"), kept)
    return keyframes.set_value(project, edits.Address(layer_id, "anchor"), (x, y), time)
