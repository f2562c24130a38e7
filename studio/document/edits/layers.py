"""Edits of layers and values. Each is a function from project to project."""

from collections.abc import Callable, Container, Mapping
from pathlib import Path
from typing import Any, NamedTuple, cast

from msgspec.structs import replace

from studio.animation.values import File, Track, Value, bounded, in_order, new_id
from studio.document.project import EffectInstance, Layer, Owner, Project, Transition
from studio.foundation import limits
from studio.foundation.errors import StudioError


class Address(NamedTuple):
    """One parameter of one layer or effect."""

    owner: str
    name: str


def find(project: Project, owner_id: str) -> tuple[Layer, Owner]:
    for layer, owner in project.owners():
        if owner.id == owner_id:
            return layer, owner
    raise KeyError(owner_id)


def with_owners(layer: Layer, change: Callable[[Owner], Owner]) -> Layer:
    """The layer with `change` applied to each of its effects, and to itself."""

    def use(old: EffectInstance | None) -> Any:
        return old and change(old)

    changed = replace(
        layer,
        content=use(layer.content),
        modifiers=tuple(map(use, layer.modifiers)),
        transition_in=use(layer.transition_in),
        transition_out=use(layer.transition_out),
    )
    return cast(Layer, change(changed))


def with_layer(project: Project, layer: Layer) -> Project:
    layers = (layer if old.id == layer.id else old for old in project.layers)
    return replace(project, layers=tuple(layers))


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


def with_tracks(owner: Owner, change: Callable[[Track], Track]) -> Owner:
    values = {name: change(v) if isinstance(v, Track) else v for name, v in owner.values.items()}
    return replace(owner, values=values)


def with_files(owner: Owner, moves: Mapping[Path, Path]) -> Owner:
    """The owner with its files, keyed or not, pointing at other places."""

    def moved(value: Any) -> Any:
        if isinstance(value, Track):
            return replace(value, keys=tuple(replace(k, value=moved(k.value)) for k in value.keys))
        return File(moves.get(value.path, value.path)) if isinstance(value, File) else value

    return replace(owner, values={name: moved(value) for name, value in owner.values.items()})


def move_files(project: Project, moves: Mapping[Path, Path]) -> Project:
    layers = (with_owners(a, lambda owner: with_files(owner, moves)) for a in project.layers)
    return replace(project, layers=tuple(layers))


def renewed_owner(owner: Owner) -> Owner:
    def renew(track: Track) -> Track:
        return replace(track, keys=tuple(replace(key, id=new_id()) for key in track.keys))

    return replace(with_tracks(owner, renew), id=new_id())


def renewed(layer: Layer) -> Layer:
    """A copy that shares no id with the original."""
    return with_owners(layer, renewed_owner)


def add_layer(project: Project, layer: Layer, index: int | None = None) -> Project:
    if len(project.layers) >= limits.LAYERS:
        raise StudioError(f"A project holds at most {limits.LAYERS} layers.")
    layers = list(project.layers)
    layers.insert(len(layers) if index is None else index, layer)
    return replace(project, layers=tuple(layers))


def add_modifier(project: Project, layer_id: str, use: EffectInstance) -> Project:
    layer, _ = find(project, layer_id)
    if len(layer.modifiers) >= limits.MODIFIERS:
        raise StudioError(f"A layer holds at most {limits.MODIFIERS} modifiers.")
    return update(project, layer.id, modifiers=(*layer.modifiers, use))


def remove(project: Project, owner_id: str) -> Project:
    """Remove a modifier or a transition. A layer goes with its content."""
    layer, owner = find(project, owner_id)
    if owner is layer or owner is layer.content:
        return replace(project, layers=tuple(old for old in project.layers if old is not layer))
    return update(
        project,
        layer.id,
        modifiers=tuple(use for use in layer.modifiers if use is not owner),
        transition_in=None if owner is layer.transition_in else layer.transition_in,
        transition_out=None if owner is layer.transition_out else layer.transition_out,
    )


def reorder(project: Project, owner_id: str, index: int) -> Project:
    """Move a modifier in its chain."""
    layer, owner = find(project, owner_id)
    others: list[Owner] = [other for other in layer.modifiers if other is not owner]
    others.insert(max(index, 0), owner)
    return update(project, layer.id, modifiers=tuple(others))


def restack(project: Project, layer_ids: Container[str], places: int) -> Project:
    """Move layers up the stack, all alike, and no further than there is room."""
    moving = [(i, layer) for i, layer in enumerate(project.layers) if layer.id in layer_ids]
    layers = [layer for layer in project.layers if layer.id not in layer_ids]
    for index, layer in moving:
        room = len(project.layers) - 1 - moving[-1][0]
        layers.insert(index + min(max(places, -moving[0][0]), room), layer)
    return replace(project, layers=tuple(layers))


def _retimed(owner: Owner, factor: float, seconds: float) -> Owner:
    def retime(track: Track) -> Track:
        keys = (replace(key, time=bounded(key.time * factor + seconds)) for key in track.keys)
        return replace(track, keys=in_order(keys))

    return with_tracks(owner, retime)


def stretched(owner: Owner, factor: float) -> Owner:
    """The owner with its keys and its own length scaled in time."""
    owner = _retimed(owner, factor, 0)
    if isinstance(owner, Layer):
        owner = replace(owner, start=bounded(owner.start * factor))
    if isinstance(owner, Layer | Transition):
        owner = replace(owner, duration=bounded(owner.duration * factor))
    return owner


def shifted(owner: Owner, seconds: float) -> Owner:
    """The owner with its keys moved in time."""
    return _retimed(owner, 1, seconds) if seconds else owner


def retime(project: Project, duration: float) -> Project:
    """Play the same animation over another duration."""
    factor = duration / project.duration
    layers = (with_owners(old, lambda owner: stretched(owner, factor)) for old in project.layers)
    return replace(project, duration=duration, layers=tuple(layers), play_range=None)
