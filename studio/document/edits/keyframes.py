"""Edits of keyframes. Times here are the project's; a track keeps its layer's."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

import numpy as np
from msgspec.structs import replace

from studio.animation.values import (
    After,
    Constant,
    Driven,
    Key,
    Record,
    Track,
    base_of,
    bounded,
    in_order,
    new_id,
)
from studio.document import edits
from studio.document.edits.layers import Address
from studio.document.layer import Layer, Owner, Transition
from studio.document.motion import as_constant
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.library.parameters import NUMBERS, SEVERAL, Param

Selection = Mapping[Address, frozenset[str]]  # the ids of chosen keys

# A transition's progress is shown as a track of two keys, of which only the easing can change.
PROGRESS = Param("progress", "float", 0.0, "How far the transition has come.", min=0, max=1)


def param_of(project: Project, owner: Owner, name: str) -> Param:
    return PROGRESS if name == PROGRESS.name else project.effect(owner.effect).params[name]


def track_of(layer: Layer, owner: Owner, name: str) -> Track | None:
    if name == PROGRESS.name and isinstance(owner, Transition):
        start, end = layer.span_of(owner)
        first = Key(start, 0.0, owner.easing, id=f"{owner.id}:0")
        return Track((first, Key(end, 1.0, id=f"{owner.id}:1")))
    value = base_of(owner.values.get(name, ""))
    return value if isinstance(value, Track) else None


def tracks(layer: Layer) -> Iterator[tuple[Owner, str, Track]]:
    for owner in layer.owners:
        for name, value in owner.values.items():
            if isinstance(track := base_of(value), Track):
                yield owner, name, track


def put_base(project: Project, address: Address, base: Constant | Track) -> Project:
    """Replace a parameter's constant or keys, and keep its driver."""
    owner = edits.find(project, address.owner)[1]
    if isinstance(old := owner.values.get(address.name), Driven):
        return edits.put(project, address, replace(old, base=base))
    is_default = base == param_of(project, owner, address.name).default
    return edits.put(project, address, None if is_default else base)


def time_of(project: Project, layer: Layer, key: Key) -> float:
    return project.tree.clock(layer).project_time(key.time)


def key_under(project: Project, layer: Layer, track: Track, time: float) -> Key | None:
    within = 0.51 * project.frame_step * project.tree.clock(layer).speed
    return track.key_at(project.local_time(layer, time), within)


def value_at(project: Project, address: Address, time: float) -> Constant:
    layer, owner = edits.find(project, address.owner)
    param = param_of(project, owner, address.name)
    return project.motion.at(owner, param, project.local_time(layer, time))


def base_at(project: Project, address: Address, time: float) -> Constant:
    layer, owner = edits.find(project, address.owner)
    param = param_of(project, owner, address.name)
    return project.motion.base_at(owner, param, project.local_time(layer, time))


def set_value(
    project: Project, address: Address, value: Constant, time: float, animate: bool = False
) -> Project:
    """Give a parameter a value at `time`. A driver goes on, about a base that has moved."""
    layer, owner = edits.find(project, address.owner)
    if isinstance(owner.values.get(address.name), Driven):
        param, local = param_of(project, owner, address.name), project.local_time(layer, time)
        added = project.motion.offsets(owner, param, np.array([local]))[0]
        base: Any = param.nearest(as_constant(param, np.array(param.check(value)) - added))
        value = base
    return set_base(project, address, value, time, animate)


def set_base(
    project: Project, address: Address, value: Constant, time: float, animate: bool = False
) -> Project:
    """Change a constant, or key a parameter that has keys at `time`. `animate` starts a track."""
    layer, owner = edits.find(project, address.owner)
    param = param_of(project, owner, address.name)
    value, local = param.check(value), bounded(project.local_time(layer, time))
    track = track_of(layer, owner, address.name)
    if track is None:
        return put_base(project, address, Track((Key(local, value),)) if animate else value)
    if old := key_under(project, layer, track, time):
        key = replace(old, value=value)
    else:
        key = Key(local, value, track.segment(local)[0].easing)
    others = [other for other in track.keys if other is not old]
    return put_base(project, address, replace(track, keys=in_order(others, [key])))


def toggle_key(project: Project, address: Address, time: float) -> Project:
    layer, owner = edits.find(project, address.owner)
    track = track_of(layer, owner, address.name)
    if key := track and key_under(project, layer, track, time):
        return delete_keys(project, {address: frozenset([key.id])})
    return set_base(project, address, base_at(project, address, time), time, animate=True)


def _chosen(
    project: Project, selection: Selection
) -> Iterator[tuple[Address, Layer, Track, list[Key]]]:
    for address, ids in selection.items():
        if address.owner in project.tree and address.name != PROGRESS.name:
            layer, owner = edits.find(project, address.owner)
            track = track_of(layer, owner, address.name)
            if track and (keys := [key for key in track.keys if key.id in ids]):
                yield address, layer, track, keys


def selected_times(project: Project, selection: Selection) -> list[float]:
    chosen = _chosen(project, selection)
    return [time_of(project, layer, key) for _, layer, _, keys in chosen for key in keys]


def change_keys(
    project: Project, selection: Selection, change: Callable[[Layer, Key], Key]
) -> Project:
    for address, layer, track, keys in _chosen(project, selection):
        others = [key for key in track.keys if key.id not in selection[address]]
        merged = in_order(others, [change(layer, key) for key in keys])
        project = put_base(project, address, replace(track, keys=merged))
    return project


def retime_keys(project: Project, selection: Selection, to: Callable[[float], float]) -> Project:
    def move(layer: Layer, key: Key) -> Key:
        clock = project.tree.clock(layer)
        return replace(key, time=bounded(clock.local(to(clock.project_time(key.time)))))

    return change_keys(project, selection, move)


def raise_keys(
    project: Project, address: Address, ids: frozenset[str], amount: float, component: int = 0
) -> Project:
    """Add to the value of numbers, or to one coordinate of points."""
    param = param_of(project, edits.find(project, address.owner)[1], address.name)

    def lift(_: Layer, key: Key) -> Key:
        if param.type in NUMBERS and isinstance(key.value, float):
            return replace(key, value=param.clamp(key.value + amount))
        if param.type in SEVERAL and isinstance(key.value, tuple):
            moved = (
                param.clamp(v + amount if i == component else v) for i, v in enumerate(key.value)
            )
            return replace(key, value=tuple(moved))
        return key

    return change_keys(project, {address: ids}, lift)


def set_easing(project: Project, selection: Selection, easing: str) -> Project:
    for address in selection:
        if address.name == PROGRESS.name:
            project = edits.update(project, address.owner, easing=easing)
    return change_keys(project, selection, lambda _, key: replace(key, easing=easing))


def set_after(project: Project, address: Address, after: After) -> Project:
    track = base_of(edits.find(project, address.owner)[1].values.get(address.name, ""))
    if not isinstance(track, Track):
        return project
    return put_base(project, address, replace(track, after=after))


def delete_keys(project: Project, selection: Selection) -> Project:
    """A track that loses its last key leaves that key's value as a constant."""
    for address, _, track, keys in _chosen(project, selection):
        left = tuple(key for key in track.keys if key.id not in selection[address])
        project = put_base(project, address, replace(track, keys=left) if left else keys[0].value)
    return project


class Copied(Record, frozen=True):
    """Keys of one track, timed from the earliest of all that were copied."""

    address: Address
    effect: str
    keys: tuple[Key, ...]


def copy_keys(project: Project, selection: Selection) -> list[Copied]:
    first = min(selected_times(project, selection), default=0)
    return [
        Copied(
            address,
            edits.find(project, address.owner)[1].effect,
            tuple(replace(key, time=bounded(time_of(project, layer, key) - first)) for key in keys),
        )
        for address, layer, _, keys in _chosen(project, selection)
    ]


def _paste_targets(
    project: Project, copied: list[Copied], one: Copied, layer: Layer | None, focus: Address | None
) -> Iterator[Address]:
    """The focused parameter, the same effect on the selected layer, or where it came from."""
    if focus and len(copied) == 1:
        yield focus
    sources = {other.address.owner for other in copied if other.effect == one.effect}
    if layer and len(sources) == 1 and one.address.owner not in [o.id for o in layer.owners]:
        yield from (Address(o.id, one.address.name) for o in layer.owners if o.effect == one.effect)
    yield one.address


def paste_keys(
    project: Project,
    copied: list[Copied],
    time: float,
    selected: Layer | None = None,
    focus: Address | None = None,
) -> tuple[Project, Selection]:
    pasted = {}
    for one in copied:
        for address in _paste_targets(project, copied, one, selected, focus):
            with suppress(KeyError, ValueError, StudioError):  # gone, or unfit for these values
                layer, owner = edits.find(project, address.owner)
                param = project.effect(owner.effect).params[address.name]
                clock = project.tree.clock(layer)
                keys = [
                    replace(key, time=bounded(clock.local(time + key.time)), id=new_id())
                    for key in one.keys
                ]
                old = track_of(layer, owner, address.name)
                track = Track(in_order(old.keys if old else (), keys), old.after if old else "hold")
                project = put_base(project, address, base_of(param.check_value(track)))
                pasted[address] = frozenset(key.id for key in keys)
                break
    return project, pasted
