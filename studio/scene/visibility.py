"""Which layers take part at all, whatever the time."""

from collections.abc import Iterator, Sequence

from studio import library
from studio.document.layer import Group, Layer
from studio.document.project import Project
from studio.document.shapes import combines
from studio.document.transform import PLACING
from studio.document.tree import with_descendants


def is_on(layer: Layer) -> bool:
    """Whether it takes part in the picture."""
    return layer.visible and layer.content.enabled and not layer.is_sound


def soloed(project: Project) -> set[str] | None:
    """The solo pictures, with what they hold and what holds them. None if there are none."""
    tree, ids = project.tree, set()
    for layer in tree.layers:
        if layer.solo and all(map(is_on, [layer, *(groups := tree.groups_of(layer))])):
            ids |= {one.id for one in (*with_descendants((layer,)), *groups)}
    return ids or None


def is_folder(layer: Layer) -> bool:
    """Whether a group only moves and times its children, so that they stand in its place."""
    if not isinstance(layer.content, Group) or any(part.enabled for part in layer.parts[1:]):
        return False
    if combines(layer):
        return False
    defaults = library.bundled(layer.effect).defaults
    return all(name in PLACING or value == defaults[name] for name, value in layer.values.items())


def opened(layers: Sequence[Layer]) -> Iterator[Layer]:
    """The pictures among the layers, with each folder replaced by its children."""
    for layer in layers:
        if not layer.is_sound:
            yield from opened(layer.children) if is_folder(layer) else [layer]


def replaces(project: Project, layer: Layer, below: Layer, stack: Sequence[Layer]) -> bool:
    """Whether a lower layer leaves by this one's entrance, where it would show through."""
    if layer.replaces_below and layer.transition_in:
        order = [one.id for one in opened(stack)]
        if order.index(layer.id) == order.index(below.id) + 1:
            return True
    return project.ends_with_entrance(below, layer)


def shown_layers(project: Project, mattes: bool = False) -> list[Layer]:
    """The layers that show at some time, and with `mattes` those that mattes read."""
    tree, solo = project.tree, soloed(project)
    found: dict[str, Layer] = {}

    def add(layer: Layer, only: set[str] | None) -> None:
        if layer.id not in found:
            for child in layer.children:
                if is_on(child) and (only is None or child.id in only):
                    add(child, only)
            found[layer.id] = layer
            for matte in layer.mattes if mattes else ():
                if matte.enabled:
                    add(tree.layer(matte.layer), None)

    for layer in project.layers:
        if is_on(layer) and (solo is None or layer.id in solo):
            add(layer, solo)
    return list(found.values())
