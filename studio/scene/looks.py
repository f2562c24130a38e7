"""A layer's own picture, before it is placed: its content, crop, masks and modifiers.

Most layers only move and fade. Their look is worked out once, and every frame shares it.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from studio.animation.values import File, is_animated
from studio.document.layer import Generator, Layer, Matte, Part, Text, Transition
from studio.document.project import Project
from studio.document.tree import Tree
from studio.foundation.geometry import Box, Size
from studio.scene import bounds, letters
from studio.scene.contents import content_of
from studio.scene.instant import Instant
from studio.scene.resolved import (
    Applied,
    Content,
    Cutter,
    Extent,
    Filmed,
    Filter,
    Found,
    Grouped,
    Lettered,
)

_OWN_VALUES = ("measure", *(f"crop_{side}" for side in Box._fields))  # of the layer itself

CutterOf = Callable[[Layer, Matte | None], Cutter | None]


class Look(NamedTuple):
    """Its fields are those of `Resolved`."""

    content: Content | None
    box: Box
    content_bounds: Box
    crop: Box | None
    masks: Sequence[Applied]
    source: Extent
    modifier_frame: Box
    filters: Sequence[Filter]
    animated: bool


def look_of(now: Instant, layer: Layer, cutter_of: CutterOf) -> Look:
    """That of a layer which is no group."""
    kept = _still_looks(now.project.tree, now.size, now.problems is None)
    known, look = kept.get(layer.id, (None, None))
    if look and known is layer and not _letters_move(now, layer):
        return look
    problems_before = len(now.problems or ())
    look = look_with(now, layer, content_of(now, layer), cutter_of)
    if len(now.problems or ()) == problems_before and _is_still(layer, look):
        kept[layer.id] = layer, look
    return look


def _letters_move(now: Instant, layer: Layer) -> bool:
    if not (isinstance(layer.content, Text) and layer.transitions):
        return False
    return bool(letters.phases_of(now.project, layer, now.project.local_time(layer, now.time)))


@lru_cache(maxsize=8)
def _still_looks(tree: Tree, size: Size, is_strict: bool) -> dict[str, tuple[Layer, Look]]:
    """Those found so far, by id. Each version of a project has a tree of its own."""
    return {}


def _is_still(layer: Layer, look: Look) -> bool:
    """Whether a look depends neither on the time, nor on another layer, nor on a file."""
    if look.animated or not isinstance(layer.content, Generator | Text):
        return False
    is_cut = any(one.cutter for one in look.filters)
    if is_cut or any(is_animated(layer.values.get(name)) for name in _OWN_VALUES):
        return False
    content: Any = look.content
    applied = [content.applied, *(one.applied for one in look.filters)]
    return not any(File in map(type, one.values.values()) for one in applied)


def look_with(now: Instant, layer: Layer, found: Found, cutter_of: CutterOf) -> Look:
    """That of any layer, given its content."""
    (content, box, whole), frame = found, now.frame
    values = now.project.values_at(layer, now.local_time(layer))
    masks = now.masks(layer, layer.masks)
    crop = bounds.crop_box(values, box if isinstance(content, Filmed | Lettered) else frame)
    source = bounds.cut(whole, crop, masks, frame)
    modifier_frame = bounds.frame_around(frame, box) if values["measure"] == "content" else frame
    return Look(
        content=content,
        box=bounds.cut(whole._replace(bounds=box), crop, masks, frame).bounds,
        content_bounds=whole.bounds,
        crop=crop,
        masks=masks,
        source=source,
        modifier_frame=modifier_frame,
        filters=_filters(now, layer, source, modifier_frame, cutter_of),
        animated=_is_animated(now.project, layer, content),
    )


def _filters(
    now: Instant, layer: Layer, extent: Extent, frame: Box, cutter_of: CutterOf
) -> list[Filter]:
    found = []
    for modifier in layer.modifiers:
        applied = None
        with now.noting_problems(layer):
            applied = now.applied(layer, modifier) if modifier.enabled else None
        if applied is None:
            continue
        reach, effect = None, applied.effect
        if effect.reach is not None:
            peaks = bounds.at_their_peaks(applied, modifier.values)
            across, down = bounds.reach_of(effect, effect.reach, peaks)
            reach = across * frame.height, down * frame.height
        extent = bounds.filtered(extent, applied, reach, frame)
        masks, cutter = now.masks(layer, modifier.masks), cutter_of(layer, modifier.matte)
        found.append(Filter(applied, reach, extent, masks, cutter))
    return found


def _is_animated(project: Project, layer: Layer, content: Content | None) -> bool:
    if isinstance(content, Grouped) and any(child.animated for child in content.layers):
        return True
    if isinstance(content, Filmed) and content.clip.is_clip:
        return True
    if isinstance(content, Lettered) and content.poses:
        return True
    return any(_changes(project, part) for part in layer.parts if not isinstance(part, Transition))


def _changes(project: Project, part: Part) -> bool:
    if any(map(is_animated, part.values.values())):
        return True
    return project.knows(part.effect) and project.effect(part.effect).changes_by_itself
