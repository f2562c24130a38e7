"""Setting values on many layers at once, and finding which were set, at little cost for each."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from studio.animation.values import Constant, Driven
from studio.document import edits
from studio.document.edits.layers import Address
from studio.document.layer import Group, Layer
from studio.document.project import Project

Setter = Callable[[Address, Constant, Project], Project]


def with_values(project: Project, values: Mapping[Address, Constant], write: Setter) -> Project:
    """Each layer is edited in a project of its own, since an edit rebuilds the whole tree."""
    tree, changed, driven = project.tree, dict[str, Layer](), {}
    for address, value in values.items():
        layer, owner = tree.find(address.owner)
        if isinstance(owner.values.get(address.name), Driven):  # it may follow another layer
            driven[address] = value
            continue
        alone = changed.get(layer.id, layer)
        for group in tree.groups_of(layer):  # which give it its clock
            alone = edits.with_children(group, [alone])
        edited = write(address, value, replace(project, layers=(alone,)))
        changed[layer.id] = edited.tree.layer(layer.id)
    project = _with_layers(project, changed)
    for address, value in driven.items():
        project = write(address, value, project)
    return project


def _with_layers(project: Project, changed: Mapping[str, Layer]) -> Project:
    """Layers that hold no change stay the very same objects."""
    tree = project.tree
    holders = {group.id for one in changed.values() for group in tree.groups_of(one)}

    def renewed(layer: Layer) -> Layer:
        layer = changed.get(layer.id, layer)
        if layer.id in holders:
            return edits.with_children(layer, [renewed(child) for child in layer.children])
        return layer

    return replace(project, layers=tuple(map(renewed, project.layers))) if changed else project


def _but_for_children(layer: Layer) -> Layer:
    return edits.with_children(layer, ()) if isinstance(layer.content, Group) else layer


def _but_for_values(layer: Layer) -> Layer:
    return edits.with_owners(_but_for_children(layer), lambda one: replace(one, values={}))


def retuned(old: Project, new: Project) -> frozenset[str] | None:
    """The layers whose values differ. None if anything else does."""
    before, after = old.tree.layers, new.tree.layers
    if len(before) != len(after) or replace(old, layers=()) != replace(new, layers=()):
        return None
    pairs = [(a, b) for a, b in zip(before, after, strict=True) if a is not b]
    if any(
        _but_for_values(a) != _but_for_values(b) or len(a.children) != len(b.children)
        for a, b in pairs
    ):
        return None
    return frozenset(a.id for a, b in pairs if _but_for_children(a) != _but_for_children(b))
