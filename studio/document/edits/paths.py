"""Edits of the path that a point's keyframes draw."""

from itertools import accumulate, pairwise

import numpy as np
from msgspec.structs import replace

from studio.animation.paths import arc
from studio.animation.values import Key, Track, in_order
from studio.document import edits
from studio.document.edits import keyframes
from studio.document.edits.layers import Address
from studio.document.project import Project
from studio.foundation.geometry import Point


def track_at(project: Project, address: Address) -> Track:
    track = keyframes.track_of(*edits.find(project, address.owner), address.name)
    assert track
    return track


def _with_keys(project: Project, address: Address, keys: list[Key]) -> Project:
    track = replace(track_at(project, address), keys=in_order(keys))
    return keyframes.put_base(project, address, track)


def _with_tangents(key: Key, before: Point, after: Point) -> Key:
    a, b, c, d = (round(float(number), 6) + 0.0 for number in (*before, *after))
    return replace(key, tangents=(a, b, c, d) if a or b or c or d else None)


def bend(
    project: Project, address: Address, index: int, side: int, to: Point, linked: bool
) -> Project:
    """Move the handle before (side 0) or after a key. If linked, the other stays in line."""
    keys = list(track_at(project, address).keys)
    handles = np.reshape(keys[index].tangents or np.zeros(4), (2, 2)).astype(float)
    handles[side] = np.subtract(to, keys[index].value)  # type: ignore[arg-type]
    lengths = np.hypot(*(handles * project.size).T)
    if linked and lengths[side]:
        handles[1 - side] = -handles[side] * (lengths[1 - side] / lengths[side] or 1)
    keys[index] = _with_tangents(keys[index], *handles)
    return _with_keys(project, address, keys)


def smooth(project: Project, address: Address) -> Project:
    """Round every corner. A path that ends where it began is rounded there too."""
    keys = list(track_at(project, address).keys)
    places = np.array([key.value for key in keys])
    is_closed = len(keys) > 3 and np.allclose(places[0], places[-1])
    padded = np.vstack([places[-2 if is_closed else 0], places, places[1 if is_closed else -1]])
    for index, key in enumerate(keys):
        behind, here, ahead = padded[index : index + 3]
        gaps = [np.hypot(*(step * project.size)) for step in (here - behind, ahead - here)]
        # Each handle reaches a third of the way to its neighbour, so short moves don't overshoot.
        along = (ahead - behind) / (3 * np.hypot(*((ahead - behind) * project.size)) or 1)
        keys[index] = _with_tangents(key, -along * gaps[0], along * gaps[1])
    return _with_keys(project, address, keys)


def straighten(project: Project, address: Address) -> Project:
    keys = [replace(key, tangents=None) for key in track_at(project, address).keys]
    return _with_keys(project, address, keys)


def even_speed(project: Project, address: Address) -> Project:
    """Time the keys by their distances, so that the whole path is travelled at one speed."""
    keys, aspect = track_at(project, address).keys, project.size[0] / project.size[1]
    distances = list(
        accumulate((arc(*pair, aspect).length for pair in pairwise(keys)), initial=0.0)
    )
    if not distances[-1]:
        return project
    first, seconds = keys[0].time, keys[-1].time - keys[0].time
    timed: list[Key] = []
    for key, distance in zip(keys, distances, strict=True):
        key = replace(key, time=first + seconds * distance / distances[-1], easing="linear")
        if timed and key.value == timed[-1].value and key.time == timed[-1].time:  # a pause
            arriving, leaving = timed.pop().tangents or (0, 0), key.tangents or (0, 0, 0, 0)
            key = _with_tangents(key, arriving[:2], leaving[2:])
        timed.append(key)
    return _with_keys(project, address, timed)
