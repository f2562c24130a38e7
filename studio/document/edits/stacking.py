"""Adding, removing and reordering layers and their parts."""

from collections.abc import Container, Sequence

from msgspec.structs import replace

from studio.document import storylines
from studio.document.edits.layers import (
    find,
    update,
    with_children,
    with_each_layer,
    with_layer,
    with_owners,
    with_stack,
)
from studio.document.layer import Layer, Mask, Matte, Modifier, Owner
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation import limits
from studio.foundation.errors import StudioError


def without_broken_links(project: Project) -> Project:
    """Parents and mattes whose layers have gone are dropped."""

    def mend(owner: Owner) -> Owner | None:
        if isinstance(owner, Layer) and owner.parent and owner.parent not in project.tree:
            return replace(owner, parent=None)
        return None if isinstance(owner, Matte) and owner.layer not in project.tree else owner

    def is_linked(layer: Layer) -> bool:
        return bool(layer.parent or layer.mattes)

    if not any(map(is_linked, project.tree.layers)):
        return project
    return with_each_layer(project, lambda a: with_owners(a, mend) if is_linked(a) else a)


def add_layer(
    project: Project, layer: Layer, index: int | None = None, group: Layer | None = None
) -> Project:
    """Add a layer to the project or to a group, on top or at `index`."""
    if len(project.tree.layers) + len(with_descendants((layer,))) > limits.LAYERS:
        raise StudioError(f"A project holds at most {limits.LAYERS} layers.")
    group = group and project.tree.layer(group.id)
    stack = list(group.children if group else project.layers)
    stack.insert(len(stack) if index is None else index, layer)
    return with_stack(project, group, stack)


def index_of(project: Project, layer: Layer) -> int:
    return [sibling.id for sibling in project.tree.siblings(layer)].index(layer.id)


def add_above(project: Project, layers: Sequence[Layer], below: Layer | None) -> Project:
    """Add layers just above another's row and in its group, or without one on top of all."""
    below = below and storylines.lane_of(project, below)[-1]
    group = project.tree.group_of(below) if below else None
    first = index_of(project, below) + 1 if below else len(project.layers)
    for index, layer in enumerate(layers, first):
        project = add_layer(project, layer, index, group)
    return project


def add_modifier(project: Project, layer_id: str, modifier: Modifier) -> Project:
    layer, _ = find(project, layer_id)
    if len(layer.modifiers) >= limits.MODIFIERS:
        raise StudioError(f"A layer holds at most {limits.MODIFIERS} modifiers.")
    return update(project, layer.id, modifiers=(*layer.modifiers, modifier))


def add_mask(project: Project, owner_id: str, mask: Mask) -> Project:
    """Add a mask to a layer or to a modifier."""
    layer, owner = find(project, owner_id)
    assert isinstance(owner, Layer | Modifier)
    if layer.is_sound:
        raise StudioError(f"A mask works on a picture, and {layer.name} is a sound.")
    if len(owner.masks) >= limits.MASKS:
        raise StudioError(f"A layer or a modifier has at most {limits.MASKS} masks.")
    return update(project, owner_id, masks=(*owner.masks, mask))


def remove(project: Project, owner_id: str) -> Project:
    """Remove a part. A layer goes with its content."""
    layer, owner = find(project, owner_id)
    if owner is layer or owner is layer.content:
        others = [other for other in project.tree.siblings(layer) if other is not layer]
        return without_broken_links(with_stack(project, project.tree.group_of(layer), others))
    return with_layer(project, with_owners(layer, lambda old: None if old.id == owner_id else old))


def reorder(project: Project, owner_id: str, index: int) -> Project:
    """Move a modifier in its chain."""
    layer, owner = find(project, owner_id)
    others: list[Owner] = [other for other in layer.modifiers if other is not owner]
    others.insert(max(index, 0), owner)
    return update(project, layer.id, modifiers=tuple(others))


def restack(project: Project, layer_ids: Container[str], places: int) -> Project:
    """Move the rows of layers up among their siblings, all alike, as far as there is room."""

    def restacked(stack: tuple[Layer, ...]) -> tuple[Layer, ...]:
        lanes = storylines.lanes(stack)
        moving = {i: lane for i, lane in enumerate(lanes) if any(a.id in layer_ids for a in lane)}
        order = [lane for index, lane in enumerate(lanes) if index not in moving]
        for index, lane in moving.items():
            room = len(lanes) - 1 - max(moving)
            order.insert(index + min(max(places, -min(moving)), room), lane)
        return tuple(layer for lane in order for layer in lane)

    inner = with_each_layer(
        project, lambda a: with_children(a, restacked(a.children)) if a.children else a
    )
    return replace(inner, layers=restacked(inner.layers))
