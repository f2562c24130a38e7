"""Edits of when layers and their transitions happen. Times here are the project's."""

from collections.abc import Sequence

from msgspec.structs import replace

from studio.animation.values import bounded
from studio.document import edits
from studio.document.layer import Footage, Group, Layer, Owner, Sound, Transition
from studio.document.project import Project
from studio.document.tree import Clock
from studio.foundation import limits
from studio.library.parameters import Param

SHORTEST = 0.001
_MOST = limits.DURATION
START = Param(
    "start", "float", 0.0, "When the layer appears.", min=-_MOST, max=_MOST, unit="seconds"
)
DURATION = Param(
    "duration",
    "float",
    1.0,
    "How long it stays.",
    "Length",
    min=SHORTEST,
    max=_MOST,
    unit="seconds",
)
SPEED = Param(
    "speed",
    "float",
    1.0,
    "How fast the layers in the group play.",
    min=1 / limits.SPEED,
    max=limits.SPEED,
    slider=(0.1, 4),
)
SETTINGS = START, DURATION, SPEED


def _within(value: float, low: float, high: float) -> float:
    return float(max(min(value, high), low))


def _among_siblings(project: Project, layer: Layer, time: float) -> float:
    return project.tree.clock_inside(project.tree.group_of(layer)).local(time)


def move(project: Project, layer_id: str, start: float) -> Project:
    start = _among_siblings(project, project.tree.layer(layer_id), start)
    return edits.update(project, layer_id, start=bounded(start))


def trim(project: Project, layer_id: str, start: float, end: float) -> Project:
    """Move a layer's ends. Its keyframes stay put, and a transition's follow the transition."""
    layer = project.tree.layer(layer_id)
    start, end = (_among_siblings(project, layer, time) for time in (start, end))
    start = _within(start, -limits.DURATION, min(layer.end - SHORTEST, limits.DURATION))
    duration, cut = _within(end - start, SHORTEST, limits.DURATION), start - layer.start

    def follow(owner: Owner) -> Owner:
        if owner is layer.transition_in:
            return owner
        if owner is layer.transition_out:
            return edits.shifted(owner, duration - layer.duration)
        # A clip's frames and a group's children stay where they are too.
        if isinstance(owner, Footage | Sound) and cut:
            skipped = edits.mapped(owner.values.get("clip_start", 0.0), lambda s: bounded(s + cut))
            owner = replace(owner, values={**owner.values, "clip_start": skipped})
        elif isinstance(owner, Group) and cut:
            earlier = (replace(a, start=bounded(a.start - cut * owner.speed)) for a in owner.layers)
            owner = replace(owner, layers=tuple(earlier))
        return edits.shifted(owner, -cut)

    trimmed = replace(edits.with_owners(layer, follow), start=start, duration=duration)
    project = edits.with_layer(project, trimmed)
    for transition in layer.transitions:
        if transition.duration > duration:
            project = set_length(project, transition.id, duration / project.tree.clock(layer).speed)
    return project


def set_length(project: Project, transition_id: str, seconds: float) -> Project:
    """Change a transition's length, and stretch its keyframes with it."""
    layer, old = edits.find(project, transition_id)
    assert isinstance(old, Transition)
    clock = project.tree.clock(layer)
    seconds = _within(seconds * clock.speed, min(SHORTEST, layer.duration), layer.duration)
    if seconds == old.duration:
        return project
    anchor = layer.duration if old is layer.transition_out else 0.0
    moved = edits.shifted(
        edits.stretched(edits.shifted(old, -anchor), seconds / old.duration), anchor
    )
    changed = project
    if old is layer.transition_in:
        # A slide that ended with the transition still does, or it would vanish part way.
        for below in project.tree.siblings(layer)[: edits.index_of(project, layer)]:
            if project.ends_with_entrance(below, layer):
                start, _ = project.tree.span(below)
                changed = trim(changed, below.id, start, clock.project_time(seconds))
    return edits.update(changed, transition_id, values=moved.values, duration=seconds)


def set_speed(project: Project, group_id: str, speed: float) -> Project:
    """Change a group's speed, and its length so that it shows the same part of its layers."""
    layer = project.tree.layer(group_id)
    assert isinstance(layer.content, Group)
    start, end = project.tree.span(layer)
    project = trim(project, layer.id, start, start + (end - start) * layer.content.speed / speed)
    return edits.update(project, layer.content.id, speed=speed)


def set_duration(project: Project, duration: float) -> Project:
    """Lengthen or shorten the canvas. Layers that ran to its end still do."""
    changed = project
    for layer in project.tree.layers:
        start, end = project.tree.span(layer)
        if abs(end - project.duration) < 1e-4 and start + SHORTEST < duration:
            changed = trim(changed, layer.id, start, duration)
    return replace(changed, duration=duration, play_range=None)


def in_time_of(project: Project, layers: Sequence[Layer], group: Layer | None) -> list[Layer]:
    """The layers as they must be to keep their times when they are put in another group."""
    return on_clock(project, layers, project.tree.clock_inside(group))


def on_clock(project: Project, layers: Sequence[Layer], target: Clock) -> list[Layer]:
    moved = []
    for layer in layers:
        zero, speed = project.tree.clock(layer)
        if (factor := target.speed / speed) != 1:
            layer = edits.with_owners(layer, lambda one: edits.stretched(one, factor))
            if isinstance(layer.content, Group):
                inner = _within(layer.content.speed / factor, 1 / limits.SPEED, limits.SPEED)
                layer = replace(layer, content=replace(layer.content, speed=inner))
        moved.append(replace(layer, start=bounded(round(target.local(zero), 9))))
    return moved
