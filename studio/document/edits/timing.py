"""Edits of when layers and their transitions happen. Times here are the project's."""

from collections.abc import Sequence

from msgspec.structs import replace

from studio.animation.values import bounded
from studio.document import clip_time, edits
from studio.document.layer import Group, Layer, Owner, Transition
from studio.document.project import SAME_EDGE, Project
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
    "How fast it plays.",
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
    return edits.with_layer(project, trimmed(project, layer, start, end))


def trimmed(project: Project, layer: Layer, start: float, end: float) -> Layer:
    """The layer with other ends, which are given in its siblings' time."""
    start = _within(start, -limits.DURATION, min(layer.end - SHORTEST, limits.DURATION))
    duration, cut = _within(end - start, SHORTEST, limits.DURATION), start - layer.start
    part = in_step_with(project, layer, replace(layer, head=layer.head + cut, duration=duration))

    def follow(owner: Owner) -> Owner:
        if owner is layer.transition_in:
            return owner
        if owner is layer.transition_out:
            return edits.shifted(owner, duration - layer.duration)
        if isinstance(owner, Group) and cut:  # its children stay where they are too
            earlier = (replace(a, start=bounded(a.start - cut * owner.speed)) for a in owner.layers)
            owner = replace(owner, layers=tuple(earlier))
        return edits.shifted(owner, -cut)

    result = replace(edits.with_owners(part, follow), start=start, head=layer.head)
    for transition in result.transitions if duration != layer.duration else ():
        if transition.duration - transition.outside > duration:
            result = with_length(result, transition, duration)
    return result


def in_step_with(project: Project, whole: Layer, part: Layer) -> Layer:
    """A part of a layer, on the same clock, set to play what the whole plays at the same time."""
    if not clip_time.plays_a_file(whole):
        return part
    wanted, found = (clip_time.position(project, one, part.head) for one in (whole, part))
    if abs(wanted - found) < 1e-9:
        return part
    values = part.content.values
    start = edits.mapped(values.get("clip_start", 0.0), lambda s: bounded(s + wanted - found))
    return replace(part, content=replace(part.content, values={**values, "clip_start": start}))


def with_length(layer: Layer, transition: Transition, seconds: float) -> Layer:
    """The layer with all of one of its transitions in so many of its own seconds."""
    leaving, (first, last) = transition is layer.transition_out, layer.span_of(layer)
    from_zero = edits.shifted(transition, -layer.span_of(transition)[0])
    fitted = edits.stretched(from_zero, seconds / transition.duration)
    moved = edits.shifted(fitted, last - seconds if leaving else first)
    side = "transition_out" if leaving else "transition_in"
    return replace(layer, **{side: replace(moved, duration=seconds, outside=0.0)})


def set_length(project: Project, transition_id: str, seconds: float) -> Project:
    """Change a transition's length, and stretch its keyframes with it."""
    layer, old = edits.find(project, transition_id)
    assert isinstance(old, Transition)
    clock = project.tree.clock(layer)
    seconds = _within(seconds * clock.speed, min(SHORTEST, layer.duration), layer.duration)
    if seconds == old.duration:
        return project
    changed = project
    if old is layer.transition_in:
        # A slide that ended with the transition still does, or it would vanish part way.
        for below in project.tree.siblings(layer)[: edits.index_of(project, layer)]:
            if project.ends_with_entrance(below, layer):
                start, _ = project.tree.span(below)
                changed = trim(changed, below.id, start, clock.project_time(layer.head + seconds))
    return edits.with_layer(changed, with_length(layer, old, seconds))


def set_duration(project: Project, duration: float) -> Project:
    """Lengthen or shorten the canvas. Layers that ran to its end still do."""
    changed = project
    for layer in project.tree.layers:
        start, end = project.tree.span(layer)
        if abs(end - project.duration) < SAME_EDGE and start + SHORTEST < duration:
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
        moved.append(replace(layer, start=bounded(round(target.local(zero) + layer.head, 9))))
    return moved
