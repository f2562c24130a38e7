"""Layers that are made with no length, and last to the end of their group or their project."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from studio.document import clip_time, edits
from studio.document.layer import Group, Layer
from studio.document.project import Project
from studio.foundation import limits

ENDLESS = limits.DURATION
_USUAL = Project().duration


def closed(project: Project) -> Project:
    """Give each endless layer its length. Raises ValueError if that leaves it none."""

    def close(layers: Sequence[Layer], end: float) -> tuple[Layer, ...]:
        return tuple(close_one(layer, end) for layer in layers)

    def close_one(layer: Layer, end: float) -> Layer:
        if layer.duration == ENDLESS:
            if layer.start >= end:
                raise ValueError(
                    f"layer '{layer.name}' starts at {layer.start:g} s, and its project or group "
                    f"ends at {end:g} s. Give that a longer duration"
                )
            length, leaving = min(end - layer.start, ENDLESS), layer.transition_out
            leaving = leaving and edits.shifted(leaving, length - ENDLESS)
            layer = replace(layer, duration=length, transition_out=leaving)
        if isinstance(group := layer.content, Group):
            return edits.with_children(layer, close(group.layers, layer.duration * group.speed))
        return layer

    return replace(project, layers=close(project.layers, project.duration))


def natural_length(project: Project, file_length: Callable[[Project, Layer], float]) -> float:
    """Until the last layer that has an end has reached it. A clip ends when it has played.

    Sounds count only if no picture has an end.
    """
    ends: dict[bool, list[float]] = {False: [], True: []}
    for layer in project.tree.layers:
        if any(group.duration != ENDLESS for group in project.tree.groups_of(layer)):
            continue
        length = layer.duration
        if length == ENDLESS:
            length = file_length(project, layer)
            if length and (speed := clip_time.played_between(project, layer, 0, 1)):
                length = (length - clip_time.position(project, layer, 0)) / speed
        if length > 0:
            ends[layer.is_sound].append(project.tree.clock(layer).project_time(layer.head + length))
    starts = (project.tree.span(layer)[0] for layer in project.tree.layers)
    return round(max(ends[False] or ends[True] or [max(starts, default=0) + _USUAL]), 9)
