"""Choosing the transitions of a show, and their lengths."""

import random
from itertools import cycle

from studio import library
from studio.document import edits
from studio.document.edits import applying, timing
from studio.document.layer import Layer, Transition
from studio.document.presets import as_preset, without_opening
from studio.document.project import Project
from studio.foundation.errors import StudioError


def with_own_length(before: Project, after: Project, part_id: str) -> Project:
    """A transition that replaced another takes its own length, unless the other's was tuned."""
    layer, new = edits.find(after, part_id)
    if not isinstance(new, Transition):
        return after
    was = before.tree.layer(layer.id)
    old = was.transition_in if new is layer.transition_in else was.transition_out
    if not (old and before.knows(old.effect)) or old.duration != before.effect(old.effect).duration:
        return after
    seconds = after.effect(new.effect).duration / after.tree.clock(layer).speed
    return timing.set_length(after, part_id, seconds)


def _is_slide(project: Project, layer: Layer) -> bool:
    """Whether it is a picture whose transition takes over from another picture."""
    below = project.tree.siblings(layer)[: edits.index_of(project, layer)]
    return bool(layer.file and layer.transition_in) and (
        layer.replaces_below
        or any(other.file and project.ends_with_entrance(other, layer) for other in below)
    )


def varied(project: Project, dice: random.Random) -> Project:
    """Deal the slides transitions of one family: dissolves if they all dissolve, or else moves."""
    slides = [layer for layer in project.tree.layers if _is_slide(project, layer)]
    if not slides:
        raise StudioError("There are no transitions from one picture to another to vary.")
    dissolves = {effect.id for effect in library.all_effects() if effect.family == "dissolves"}
    used = {layer.transition_in.effect for layer in slides if layer.transition_in}
    family = "dissolves" if used <= dissolves else "moves"
    effects = [
        effect
        for effect in library.all_effects()
        if effect.family == family and not any(p.type == "image" for p in effect.params.values())
    ]
    dice.shuffle(effects)
    effects.sort(key=lambda effect: effect.id in used)  # so that a short show changes too
    for layer, effect in zip(slides, cycle(effects)):
        project = applying.apply(project, without_opening(as_preset(effect)), layer.id)[0]
    return project
