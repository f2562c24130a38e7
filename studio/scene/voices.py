"""What can be heard in a scene. Sound is mixed as the pictures are."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from studio.foundation.geometry import Box, frame_box
from studio.media.base import Media
from studio.scene.resolved import Filmed, Grouped, Resolved, Scene


class Voice(NamedTuple):
    id: str
    clip: Media
    span: tuple[float, float]  # in the project's time
    position: float  # in seconds of the clip
    speed: float
    gain: float


def _fills(layer: Resolved, frame: Box) -> bool:
    """Whether it is footage, or a group with footage, that hides all below it."""
    if isinstance(layer.content, Grouped):
        return any(_fills(child, frame) for child in layer.content.layers)
    return isinstance(layer.content, Filmed) and layer.covers(frame)


def _voices(layers: Sequence[Resolved], frame: Box, share: float) -> Iterator[Voice]:
    replaced_by = 0.0
    for layer in reversed(layers):
        own, content = share * (1 - replaced_by) * layer.presence, layer.content
        if isinstance(content, Grouped):
            yield from _voices(content.layers, frame, own)
        elif isinstance(content, Filmed) and content.clip.has_sound:
            gain = math.sqrt(own) * content.volume  # equal power, so that the middle does not dip
            yield Voice(content.id, content.clip, layer.span, content.position, layer.speed, gain)
        hides = layer.has_transition and _fills(layer, frame)
        share *= 1 - layer.presence if hides else 1
        replaced_by = layer.presence if layer.replaces_below and not hides else 0.0


def voices(scene: Scene) -> list[Voice]:
    return list(_voices(scene.layers, frame_box(scene.size), 1.0))
