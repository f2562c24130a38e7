"""Changing all of an owner's values alike: its tracks, its drivers or its files."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, cast

from msgspec.structs import replace

from studio.animation.values import (
    Driven,
    File,
    Key,
    Source,
    Track,
    Value,
)
from studio.document.edits.layers import (
    SomeOwner,
    with_each_owner,
)
from studio.document.project import Project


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
