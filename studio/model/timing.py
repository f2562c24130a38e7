"""Edits of when layers and their transitions happen."""

from msgspec.structs import replace

from studio.model import edits, limits
from studio.model.project import Layer, Owner, Project, Transition

SHORTEST = 0.001


def _within(value: float, low: float, high: float) -> float:
    return float(max(min(value, high), low))


def move(project: Project, layer_id: str, start: float) -> Project:
    return edits.update(project, layer_id, start=_within(start, -limits.DURATION, limits.DURATION))


def trim(project: Project, layer_id: str, start: float, end: float) -> Project:
    """Keyframes stay where they are in the project, except a transition's, which follow it."""
    layer, _ = edits.find(project, layer_id)
    start = _within(start, -limits.DURATION, min(layer.end - SHORTEST, limits.DURATION))
    duration = _within(end - start, SHORTEST, limits.DURATION)

    def follow(owner: Owner) -> Owner:
        if owner is layer.transition_in:
            return owner
        leaving = owner is layer.transition_out
        return edits.shifted(owner, duration - layer.duration if leaving else layer.start - start)

    trimmed = replace(edits.with_owners(layer, follow), start=start, duration=duration)
    project = edits.with_layer(project, trimmed)
    for transition in filter(None, (layer.transition_in, layer.transition_out)):
        project = set_length(project, transition.id, transition.duration)
    return project


def set_length(project: Project, transition_id: str, seconds: float) -> Project:
    """A transition's keyframes stretch with it."""
    layer, old = edits.find(project, transition_id)
    assert isinstance(old, Transition)
    seconds = _within(seconds, min(SHORTEST, layer.duration), layer.duration)
    if seconds == old.duration:
        return project
    anchor = layer.duration if old is layer.transition_out else 0.0
    moved = edits.shifted(
        edits.stretched(edits.shifted(old, -anchor), seconds / old.duration), anchor
    )
    return edits.update(project, transition_id, values=moved.values, duration=seconds)


def set_duration(project: Project, duration: float) -> Project:
    """Lengthen or shorten the canvas. Layers that ran to its end still do."""
    for layer in project.layers:
        if abs(layer.end - project.duration) < 1e-4 and layer.start + SHORTEST < duration:
            project = trim(project, layer.id, layer.start, duration)
    return replace(project, duration=duration, play_range=None)


def duplicate(project: Project, layer: Layer) -> Project:
    copy = replace(edits.renewed(layer), name=f"{layer.name} copy")
    return edits.add_layer(project, copy, project.layers.index(layer) + 1)
