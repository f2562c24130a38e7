"""The layers that can be heard: what each plays at a time, and how loudly.

Times here are the project's. Nothing here evaluates a scene, so a scene may listen to the mix.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from studio.animation.values import files_in
from studio.document import clip_time, playing
from studio.document.layer import Footage, Group, Layer
from studio.document.project import Project
from studio.document.transform import Transforms
from studio.foundation.errors import StudioError
from studio.foundation.geometry import frame_box
from studio.media.opening import open_media, open_sound, required_sound
from studio.media.sound.soundtrack import Soundtrack
from studio.scene import bounds, visibility
from studio.scene.contents import footage_box


class Heard(NamedTuple):
    """A voice at an instant."""

    position: float  # in seconds of its file
    played: float  # the part of that which its speed brings, and not its keyed start
    gain: float


class Voice:
    """A sound layer or a clip, over one unbroken stretch of time."""

    def __init__(self, project: Project, layer: Layer, start: float, end: float) -> None:
        self._project, self.layer, self.start, self.end = project, layer, start, end
        self._groups = project.tree.groups_of(layer)
        self._lap = project.lap(layer, (start + end) / 2)

    def _local(self, layer: Layer, time: float) -> float:
        return self._project.tree.clock(layer).local(time + self._lap)

    def _values(self, time: float) -> Any:
        return self._project.values_at(self.layer.content, self._local(self.layer, time))

    def sound_at(self, time: float) -> Soundtrack | None:
        file = self._values(time)["file"]
        return open_sound(file.path) if file else None

    def at(self, time: float) -> Heard:
        values, local = self._values(time), self._local(self.layer, time)
        share = math.prod(_presence(a, self._local(a, time)) for a in (self.layer, *self._groups))
        for above, replaces in self._covers:
            if playing.is_in_time(self._project, above, time) and (
                replaces or _fills_frame(self._project, above, time)
            ):
                share *= 1 - _presence(above, self._project.local_time(above, time))
        # Equal power, so that the middle of a transition does not dip.
        gain = math.sqrt(share) * clip_time.own_gain(self._project, self.layer, local)
        position = clip_time.position(self._project, self.layer, local)
        return Heard(position, position - values["clip_start"], gain)

    @cached_property
    def _covers(self) -> list[tuple[Layer, bool]]:
        """The layers whose transitions may fade a clip, each with whether it takes its place."""
        if self.layer.is_sound:
            return []
        project, found = self._project, []
        shown = {layer.id for layer in visibility.shown_layers(project)}
        own = {layer.id for layer in (self.layer, *self._groups)}
        stack: Sequence[Layer] = project.layers
        while stack:
            order = list(visibility.opened(stack))
            below = next(layer for layer in order if layer.id in own)
            for above in order[order.index(below) + 1 :]:
                start, end = project.tree.span(above)
                if (
                    above.transitions
                    and above.id in shown
                    and start < self.end
                    and end > self.start
                ):
                    found.append((above, visibility.replaces(project, above, below, stack)))
            stack = below.children
        return found


def _presence(layer: Layer, local: float) -> float:
    """How far a layer has come in, and not gone out."""
    share = 1.0
    for transition in layer.transitions:
        if transition.enabled:
            progress = transition.progress(local - layer.span_of(transition)[0])
            share *= 1 - progress if transition is layer.transition_out else progress
    return share


def _fills_frame(project: Project, layer: Layer, time: float) -> bool:
    """Whether it is footage, or a group with footage, that hides all below it."""
    if not (visibility.is_on(layer) and playing.is_in_time(project, layer, time)):
        return False
    if isinstance(layer.content, Group):
        return any(_fills_frame(project, child, time) for child in layer.children)
    if not isinstance(layer.content, Footage) or _is_cut_out(project, layer):
        return False
    local, frame = project.local_time(layer, time), frame_box(project.size)
    own: Any = project.values_at(layer, local)
    footage: Any = project.values_at(layer.content, local)
    matrix = Transforms(project, time).world(layer)
    if own["opacity"] < 1 or not footage["file"] or matrix.is_flat:
        return False
    with suppress(StudioError):  # whoever draws the picture says what is wrong with it
        media = open_media(footage["file"].path)
        box = footage_box(media.size, project.size, footage["fit"])
        box &= bounds.crop_box(own, box) or box
        return media.opaque and box.holds(frame.mapped(matrix.inverse()))
    return False


def _is_cut_out(project: Project, layer: Layer) -> bool:
    """Whether a mask, a matte or a modifier may let what is below show through."""
    known = (one for one in layer.modifiers if one.enabled and project.knows(one.effect))
    return any(one and one.enabled for one in (*layer.masks, layer.matte)) or any(
        project.effect(one.effect).opaque is None for one in known
    )


def _heard_layers(project: Project) -> Iterator[Layer]:
    """A solo sound is heard alone. A solo picture silences other clips, and no sound layer."""
    sounds = playing.sound_layers(project)
    if solo := [layer for layer in sounds if layer.solo]:
        yield from solo
        return
    yield from sounds
    yield from (a for a in visibility.shown_layers(project) if isinstance(a.content, Footage))


def voices(project: Project) -> list[Voice]:
    """No file is opened for this, so some of them may prove to be silent pictures."""
    audible = (a for a in _heard_layers(project) if a.content.values.get("volume") != 0)
    return [Voice(project, a, *times) for a in audible for times in playing.stretches(project, a)]


def soundtracks(project: Project) -> list[Soundtrack]:
    """Of the files that the mix reads. Raises StudioError if one of them cannot be read."""
    found: list[Soundtrack] = []
    for layer in (voice.layer for voice in voices(project)):
        paths = sorted(files_in(layer.content.values))
        found += filter(None, map(required_sound if layer.is_sound else open_sound, paths))
    return found
