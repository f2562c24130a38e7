"""Edits of when layers and their transitions happen."""

from collections.abc import Sequence

from msgspec.structs import replace

from studio.animation.values import bounded
from studio.document import edits
from studio.document.project import Layer, Owner, Project, Transition
from studio.foundation import limits

SHORTEST = 0.001


def _within(value: float, low: float, high: float) -> float:
    return float(max(min(value, high), low))


def move(project: Project, layer_id: str, start: float) -> Project:
    return edits.update(project, layer_id, start=bounded(start))


def trim(project: Project, layer_id: str, start: float, end: float) -> Project:
    """Keyframes stay where they are in the project, except a transition's, which follow it."""
    layer, _ = edits.find(project, layer_id)
    start = _within(start, -limits.DURATION, min(layer.end - SHORTEST, limits.DURATION))
    duration = _within(end - start, SHORTEST, limits.DURATION)

    def follow(owner: Owner) -> Owner:
        if owner is layer.transition_in:
            return owner
        if owner.effect == "picture" and start != layer.start:
            skipped = owner.values.get("clip_start", 0.0)
            if isinstance(skipped, float):  # a clip's frames stay where they are too
                cut = bounded(skipped + start - layer.start)
                owner = replace(owner, values={**owner.values, "clip_start": cut})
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
    if old is layer.transition_in:
        # A slide that ended with the transition still does, or it would vanish part way.
        for below in project.layers[: project.layers.index(layer)]:
            if (
                abs(below.end - layer.start - old.duration) < 1e-6
                and below.end < project.duration - 1e-6
            ):
                project = trim(project, below.id, below.start, layer.start + seconds)
    return edits.update(project, transition_id, values=moved.values, duration=seconds)


def set_duration(project: Project, duration: float) -> Project:
    """Lengthen or shorten the canvas. Layers that ran to its end still do."""
    for layer in project.layers:
        if abs(layer.end - project.duration) < 1e-4 and layer.start + SHORTEST < duration:
            project = trim(project, layer.id, layer.start, duration)
    return replace(project, duration=duration, play_range=None)


def duplicate(project: Project, layers: Sequence[Layer]) -> Project:
    """The copies go together above the top one, so that they cover each other as before."""
    for index, layer in enumerate(layers, project.layers.index(layers[-1]) + 1):
        copy = replace(edits.renewed(layer), name=f"{layer.name} copy")
        project = edits.add_layer(project, copy, index)
    return project
