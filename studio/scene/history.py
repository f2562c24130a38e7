"""The past that an effect with feedback depends on. It steps once a frame from its start."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from studio.animation.values import SAME_TIME, Driven, Link, Noise, Oscillator
from studio.document import edits
from studio.document.layer import Adjustment, Group, Layer, Modifier, Owner, Transition
from studio.document.project import Project
from studio.document.transform import TRANSFORM
from studio.document.tree import with_descendants
from studio.foundation.fingerprints import fingerprint

_OF_MIXING = ("opacity", "blend", "motion_blur")  # values that act after a layer's modifiers


class Moment(NamedTuple):
    """Where an effect stands in its project, for one that listens to it or remembers."""

    project: Project
    time: float  # as clips have it, so it holds still while the shutter is open
    is_lenient: bool  # what is missing becomes a placeholder


@dataclass(frozen=True, eq=False)
class History:
    key: bytes  # equal for as long as every step would be
    project: Project  # cut down to what the effect depends on, so that other edits leave the key
    use_id: str
    first: int  # the frame of step 0
    shows_from: float  # the right piece of a split layer has steps before this
    is_lenient: bool
    files: Mapping[Path, str]

    def time_of(self, step: int) -> float:
        return (self.first + step) * self.project.frame_step


def history_at(moment: Moment, use_id: str) -> tuple[History, int]:
    """The history of one use of an effect, and the step of it that is nearest the moment."""
    layer, use = moment.project.tree.find(use_id)
    project = _cut_down(moment.project, layer, use)
    kept, kept_use = project.tree.find(use_id)
    start, end = project.tree.span(kept, kept_use)
    start = max([start, *(project.tree.span(group)[0] for group in project.tree.groups_of(kept))])
    # At its very ends a transition is not drawn.
    margin = SAME_TIME if isinstance(use, Transition) else -SAME_TIME
    first = math.ceil((start + margin) / project.frame_step)
    last = math.floor((end - margin) / project.frame_step)
    frame = round((moment.time + moment.project.lap(layer, moment.time)) / project.frame_step)
    files = {path: found for path in sorted(project.files()) if (found := fingerprint(path))}
    identity = repr((project, use_id, moment.is_lenient, files)).encode(errors="replace")
    key, shows_from = blake2b(identity).digest(), moment.project.tree.span(layer)[0]
    history = History(key, project, use_id, first, shows_from, moment.is_lenient, files)
    return history, max(min(frame, last) - first, 0)


def _cut_down(project: Project, layer: Layer, use: Owner) -> Project:
    """A project in which the effect is given the same, and is drawn on every frame."""
    project = replace(project, notes="", play_range=None, markers=(), drafts={})
    if isinstance(use, Transition):
        return project
    modifiers: tuple[Modifier, ...] = ()
    if isinstance(use, Modifier):
        earlier = layer.modifiers[: layer.modifiers.index(use)]
        modifiers = (*earlier, replace(use, masks=(), matte=None))
    values = {name: one for name, one in layer.values.items() if name not in _OF_MIXING}
    whole = _unsplit(layer)
    alone = Layer(
        name="",
        start=whole.start,
        duration=whole.duration,
        content=layer.content,
        masks=layer.masks if modifiers else (),
        modifiers=modifiers,
        values={name: one for name, one in values.items() if modifiers and name not in TRANSFORM},
        id=layer.id,
    )
    if any(_links(project, alone)):
        return edits.update(project, layer.id, modifiers=modifiers, values=values, repeater=None)
    shaders = {
        part.effect: project.shaders[part.effect]
        for one in with_descendants((alone,))
        for part in one.parts
        if part.effect in project.shaders
    }
    for group in map(_unsplit, project.tree.groups_of(layer)):  # for their clocks
        assert isinstance(group.content, Group)
        content = Group(id=group.content.id, layers=(alone,), speed=group.content.speed)
        alone = Layer(
            name="", start=group.start, duration=group.duration, content=content, id=group.id
        )
    return replace(project, layers=(alone,), shaders=shaders, background="#00000000")


def _unsplit(layer: Layer) -> Layer:
    """A split changes nothing, so a piece remembers from where the whole began."""
    start = layer.start - layer.head
    return replace(layer, start=start, duration=layer.whole_duration, head=0.0, tail=0.0)


def _links(project: Project, layer: Layer) -> Iterator[bool]:
    """For each way in which a layer can depend on the rest of the project, whether it does."""
    layers = with_descendants((layer,))
    ids = {owner.id for one in layers for owner in one.owners}
    yield isinstance(layer.content, Adjustment)
    for one in layers:
        yield one.parent is not None and one.parent not in ids
        yield any(matte.layer not in ids for matte in one.mattes)
        for owner in one.owners:
            yield project.knows(owner.effect) and project.effect(owner.effect).listens
            for value in owner.values.values():
                source = value.source if isinstance(value, Driven) else None
                if source and not isinstance(source, Oscillator | Noise):
                    yield not (isinstance(source, Link) and source.owner in ids)
