"""Replacing a layer, a part or a value, wherever it lies in the tree."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from studio.animation.values import (
    Value,
)
from studio.document.layer import Group, Layer, Modifier, Owner
from studio.document.project import Project

SomeOwner = TypeVar("SomeOwner", bound=Owner)


class Address(NamedTuple):
    """One parameter of one layer or part."""

    owner: str
    name: str


def find(project: Project, owner_id: str) -> tuple[Layer, Owner]:
    return project.tree.find(owner_id)


def with_owners(layer: Layer, change: Callable[[Owner], Owner | None]) -> Layer:
    """The layer with `change` applied to each of its parts, and to itself. None removes a part."""

    def changed(owner: Any) -> Any:
        if owner is None:
            return None
        fields = {}
        if isinstance(owner, Layer | Modifier):
            fields["masks"] = tuple(filter(None, map(changed, owner.masks)))
            fields["matte"] = changed(owner.matte)
        if isinstance(owner, Layer):
            fields["modifiers"] = tuple(filter(None, map(changed, owner.modifiers)))
            for name in ("content", "repeater", "transition_in", "transition_out"):
                fields[name] = changed(getattr(owner, name))
        return change(replace(owner, **fields) if fields else owner)

    return cast(Layer, changed(layer))


def with_children(layer: Layer, children: Sequence[Layer]) -> Layer:
    assert isinstance(layer.content, Group)
    return replace(layer, content=replace(layer.content, layers=tuple(children)))


def each_changed(layers: tuple[Layer, ...], change: Callable[[Layer], Layer]) -> tuple[Layer, ...]:
    """Change layers at every depth, a group after its children."""
    return tuple(
        change(
            with_children(layer, each_changed(layer.children, change)) if layer.children else layer
        )
        for layer in layers
    )


def with_each_layer(project: Project, change: Callable[[Layer], Layer]) -> Project:
    return replace(project, layers=each_changed(project.layers, change))


def with_each_owner(project: Project, change: Callable[[Owner], Owner | None]) -> Project:
    return with_each_layer(project, lambda layer: with_owners(layer, change))


def with_stack(project: Project, group: Layer | None, layers: Sequence[Layer]) -> Project:
    """Replace the children of a group, or without one the project's own layers."""
    if group is None:
        return replace(project, layers=tuple(layers))
    return with_layer(project, with_children(group, layers))


def with_layer(project: Project, layer: Layer) -> Project:
    """Replace the layer that has its id."""
    stack = (layer if old.id == layer.id else old for old in project.tree.siblings(layer))
    return with_stack(project, project.tree.group_of(layer), tuple(stack))


def update(project: Project, owner_id: str, **fields: Any) -> Project:
    layer, _ = find(project, owner_id)
    return with_layer(
        project,
        with_owners(layer, lambda old: replace(old, **fields) if old.id == owner_id else old),
    )


def put(project: Project, address: Address, value: Value | None) -> Project:
    """Replace a parameter's constant or track. None restores its default."""
    values = dict(find(project, address.owner)[1].values)
    if value is None:
        values.pop(address.name, None)
    else:
        values[address.name] = value
    return update(project, address.owner, values=values)
