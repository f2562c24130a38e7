"""Moving and scaling keys, drivers and lengths in time."""

from msgspec.structs import replace

from studio.animation.values import (
    Link,
    Noise,
    Oscillator,
    Source,
    Track,
    bounded,
    in_order,
)
from studio.document.edits import markers
from studio.document.edits.layers import (
    SomeOwner,
    with_each_owner,
)
from studio.document.edits.values import mapped, with_sources, with_tracks
from studio.document.layer import Layer, Repeater, Transition
from studio.document.project import Project


def _retimed(owner: SomeOwner, factor: float, seconds: float) -> SomeOwner:
    def retime(track: Track) -> Track:
        keys = (replace(key, time=bounded(key.time * factor + seconds)) for key in track.keys)
        return replace(track, keys=in_order(keys))

    def keep_step(source: Source) -> Source:
        if isinstance(source, Oscillator | Noise):
            start = bounded(source.start * factor + seconds)
            return replace(
                source, start=start, frequency=min(max(source.frequency / factor, 1e-6), 1e6)
            )
        if isinstance(source, Link):
            return replace(source, delay=bounded(source.delay * factor))
        return source

    return with_sources(with_tracks(owner, retime), keep_step)


def stretched(owner: SomeOwner, factor: float) -> SomeOwner:
    """The owner with its keys and its own length scaled in time."""
    owner = _retimed(owner, factor, 0)
    if isinstance(owner, Layer):
        owner = replace(owner, start=bounded(owner.start * factor))
        owner = replace(owner, head=bounded(owner.head * factor), tail=bounded(owner.tail * factor))
    if isinstance(owner, Transition):
        owner = replace(owner, outside=bounded(owner.outside * factor))
    if isinstance(owner, Repeater) and "stagger" in owner.values:
        stagger = mapped(owner.values["stagger"], lambda seconds: bounded(seconds * factor))
        owner = replace(owner, values={**owner.values, "stagger": stagger})
    if isinstance(owner, Layer | Transition):
        owner = replace(owner, duration=bounded(owner.duration * factor))
    return owner


def shifted(owner: SomeOwner, seconds: float) -> SomeOwner:
    """The owner with its keys moved in time."""
    return _retimed(owner, 1, seconds) if seconds else owner


def retime(project: Project, duration: float) -> Project:
    """Play the same animation over another duration."""
    factor = duration / project.duration
    marked = markers.stretched(project, factor)
    project = with_each_owner(project, lambda owner: stretched(owner, factor))
    return replace(project, duration=duration, play_range=None, markers=marked)
