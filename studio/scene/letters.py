"""The transition `letters`: where each piece of a text is, part of the way in or out."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from studio.animation.easing import parse_easing
from studio.document.layer import Layer, Text, Transition
from studio.document.project import Project
from studio.foundation import matrices
from studio.foundation.colour import Floats
from studio.media.text.pieces import Units
from studio.scene.resolved import Poses
from studio.scene.stagger import turns

LETTERS = "letters"


class Phase(NamedTuple):
    """A transition that is under way."""

    transition: Transition
    values: Mapping[str, Any]
    fraction: float  # of its time. Its easing is for each unit's own move
    leaving: bool


def moves_letters(layer: Layer, transition: Transition) -> bool:
    """On a layer that has neither letters nor copies, `letters` is a fade that its shader draws."""
    has_pieces = isinstance(layer.content, Text) or bool(layer.repeater and layer.repeater.enabled)
    return transition.effect == LETTERS and has_pieces


def phases_of(project: Project, layer: Layer, time: float) -> list[Phase]:
    """The layer's `letters` that have not brought it wholly in, or have begun to take it out."""
    found = []
    for one in layer.transitions:
        fraction = round((time - layer.span_of(one)[0]) / one.duration, 9)
        leaving = one is layer.transition_out
        is_away = fraction > 0 if leaving else fraction < 1
        if is_away and one.enabled and moves_letters(layer, one):
            found.append(Phase(one, project.values_at(one, time), fraction, leaving))
    return found


def posed(phase: Phase, units: Units, slits: Floats | None) -> Poses:
    values = phase.values
    turn = turns(int(units.number.max()) + 1, 1, values["order"])
    # At the full stagger, each starts just as the one before it ends.
    step = values["stagger"] / (turn.max() + 1)
    length = 1 - step * turn.max()
    own_time = np.clip((phase.fraction - step * turn[units.number]) / length, 0, 1).round(9)
    eased = parse_easing(phase.transition.easing)(own_time, length * phase.transition.duration)
    away, is_there = (eased, own_time < 1) if phase.leaving else (1 - eased, own_time > 0)
    angle, gone = np.radians(values["direction"]), np.clip(away, 0, 1)
    places = units.pivots + np.outer(away * values["slide"], (np.cos(angle), np.sin(angle)))
    places[:, 1] -= values["wave"] * np.sin(np.pi * own_time) ** 2
    scales = np.maximum(1 + (values["start_scale"] - 1) * away, 0)
    return Poses(
        matrices=matrices.placings(places, values["turn"] * away, scales[:, None], units.pivots),
        opacities=is_there * (1 - values["fade"] * gone),
        blurs=values["blur"] * gone,
        widest_blur=values["blur"],
        slits=slits if values["masked"] else None,
    )


def both(first: Poses, second: Poses) -> Poses:
    """For where a way out begins before the way in has ended."""
    return Poses(
        matrices=second.matrices @ first.matrices,
        opacities=first.opacities * second.opacities,
        blurs=np.hypot(first.blurs, second.blurs),
        widest_blur=math.hypot(first.widest_blur, second.widest_blur),
        slits=second.slits if first.slits is None else first.slits,
    )
