"""The basic edits: of a layer, its parts and their values."""

from collections.abc import Callable, Container, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from msgspec.structs import replace

from studio.animation.values import (
    Driven,
    File,
    Key,
    Link,
    Loudness,
    Noise,
    Oscillator,
    Source,
    Track,
    Value,
    bounded,
    in_order,
    new_id,
)
from studio.document import storylines
from studio.document.edits import markers
from studio.document.layer import Group, Layer, Mask, Matte, Modifier, Owner, Repeater, Transition
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.foundation import limits
from studio.foundation.errors import StudioError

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


def _each(layers: tuple[Layer, ...], change: Callable[[Layer], Layer]) -> tuple[Layer, ...]:
    return tuple(
        change(with_children(layer, _each(layer.children, change)) if layer.children else layer)
        for layer in layers
    )


def with_each_layer(project: Project, change: Callable[[Layer], Layer]) -> Project:
    """Change the layers at every depth, a group after its children."""
    return replace(project, layers=_each(project.layers, change))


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


def with_tracks(owner: SomeOwner, change: Callable[[Track], Track]) -> SomeOwner:
    def changed(value: Any) -> Any:
        if isinstance(value, Driven):
            return replace(value, base=changed(value.base))
        return change(value) if isinstance(value, Track) else value

    return replace(owner, values={name: changed(value) for name, value in owner.values.items()})


def with_sources(owner: SomeOwner, change: Callable[[Source], Source]) -> SomeOwner:
    values = {
        name: replace(value, source=change(value.source)) if isinstance(value, Driven) else value
        for name, value in owner.values.items()
    }
    return replace(owner, values=values)


def mapped(value: Value, change: Callable[[Any], Any]) -> Value:
    """A constant, or every key of a track, put through `change`. A driver stays as it is."""
    if isinstance(value, Driven):
        return replace(value, base=mapped(value.base, change))
    if isinstance(value, Track):
        return replace(value, keys=tuple(_mapped_key(key, change) for key in value.keys))
    return cast(Value, change(value))


def _mapped_key(key: Key, change: Callable[[Any], Any]) -> Key:
    value, tangents = change(key.value), key.tangents
    if tangents and isinstance(key.value, tuple):
        x, y = key.value
        before, after = (change((x + dx, y + dy)) for dx, dy in (tangents[:2], tangents[2:]))
        tangents = (
            before[0] - value[0],
            before[1] - value[1],
            after[0] - value[0],
            after[1] - value[1],
        )
    return replace(key, value=value, tangents=tangents)


def with_files(owner: SomeOwner, moves: Mapping[Path, Path]) -> SomeOwner:
    """The owner with its files, keyed or not, pointing at other places."""

    def moved(value: object) -> object:
        return File(moves.get(value.path, value.path)) if isinstance(value, File) else value

    return replace(owner, values={name: mapped(old, moved) for name, old in owner.values.items()})


def move_files(project: Project, moves: Mapping[Path, Path]) -> Project:
    return with_each_owner(project, lambda owner: with_files(owner, moves))


def renewed_owner(owner: SomeOwner) -> SomeOwner:
    def renew(track: Track) -> Track:
        return replace(track, keys=tuple(replace(key, id=new_id()) for key in track.keys))

    return replace(with_tracks(owner, renew), id=new_id())


def renewed(layers: Sequence[Layer]) -> tuple[Layer, ...]:
    """Copies that share no id with the originals. Links among them join the copies."""
    ids = {one.id: new_id() for layer in with_descendants(tuple(layers)) for one in layer.owners}

    def relink(source: Source) -> Source:
        if isinstance(source, Link):
            return replace(source, owner=ids.get(source.owner, source.owner))
        if isinstance(source, Loudness):
            return replace(source, layer=ids.get(source.layer, source.layer))
        return source

    def renew(owner: Owner) -> Owner:
        copy = replace(with_sources(renewed_owner(owner), relink), id=ids[owner.id])
        if isinstance(copy, Matte):
            return replace(copy, layer=ids.get(copy.layer, copy.layer))
        if isinstance(copy, Layer):
            return replace(copy, parent=ids.get(copy.parent or "", copy.parent))
        return copy

    return _each(tuple(layers), lambda layer: with_owners(layer, renew))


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


def _retimed(owner: SomeOwner, factor: float, seconds: float) -> SomeOwner:
    def retime(track: Track) -> Track:
        keys = (replace(key, time=bounded(key.time * factor + seconds)) for key in track.keys)
        return replace(track, keys=in_order(keys))

    def keep_step(source: Source) -> Source:
        if isinstance(source, Oscillator | Noise):
            start = bounded(source.start * factor + seconds)
            return replace(
                source, start=start, frequency=min(max(source.frequency / factor, 1e-6), 1e6)
            )
        if isinstance(source, Link):
            return replace(source, delay=bounded(source.delay * factor))
        return source

    return with_sources(with_tracks(owner, retime), keep_step)


def stretched(owner: SomeOwner, factor: float) -> SomeOwner:
    """The owner with its keys and its own length scaled in time."""
    owner = _retimed(owner, factor, 0)
    if isinstance(owner, Layer):
        owner = replace(owner, start=bounded(owner.start * factor))
        owner = replace(owner, head=bounded(owner.head * factor), tail=bounded(owner.tail * factor))
    if isinstance(owner, Transition):
        owner = replace(owner, outside=bounded(owner.outside * factor))
    if isinstance(owner, Repeater) and "stagger" in owner.values:
        stagger = mapped(owner.values["stagger"], lambda seconds: bounded(seconds * factor))
        owner = replace(owner, values={**owner.values, "stagger": stagger})
    if isinstance(owner, Layer | Transition):
        owner = replace(owner, duration=bounded(owner.duration * factor))
    return owner


def shifted(owner: SomeOwner, seconds: float) -> SomeOwner:
    """The owner with its keys moved in time."""
    return _retimed(owner, 1, seconds) if seconds else owner


def retime(project: Project, duration: float) -> Project:
    """Play the same animation over another duration."""
    factor = duration / project.duration
    marked = markers.stretched(project, factor)
    project = with_each_owner(project, lambda owner: stretched(owner, factor))
    return replace(project, duration=duration, play_range=None, markers=marked)
