"""Setting values on many layers at once, at a cost that grows only in step with their number."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from studio.animation.values import Constant, Driven
from studio.document import edits
from studio.document.edits.layers import Address
from studio.document.layer import Layer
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
