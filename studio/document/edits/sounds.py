"""Where sound goes when the user brings it."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from studio.animation.values import File, Value
from studio.document import edits
from studio.document.edits import timing
from studio.document.edits.naming import name_for
from studio.document.layer import Layer, Sound
from studio.document.project import Project
from studio.foundation import limits

_CUT_FADE = 1.0  # seconds over which a sound that outlasts the project fades out


def _shows_sound(project: Project, layer: Layer) -> bool:
    """Whether it is a shader that listens until the project ends, with no clip of its own."""
    uses = (use.effect for use in layer.effects if project.knows(use.effect))
    listens = any(project.effect(one).listens for one in uses)
    return listens and not layer.file and layer.end > project.duration - timing.SHORTEST


def add_sounds(project: Project, imported: Sequence[tuple[Path, float]], start: float) -> Project:
    """Files with their lengths, one after another, below the pictures.

    They are cut where the pictures end. A project with no pictures takes their length, and so
    does one whose pictures only show the sound.
    """
    pictures = [layer for layer in project.layers if not layer.is_sound]
    if all(_shows_sound(project, layer) for layer in pictures):
        end = max([start + sum(length for _, length in imported), *(a.end for a in project.layers)])
        project = replace(project, duration=min(end, limits.DURATION), play_range=None)
        for layer in pictures:
            project = timing.trim(project, layer.id, layer.start, project.duration)
    for path, length in imported:
        if project.duration - start < project.frame_step:
            start = 0.0
        duration = min(length, project.duration - start)
        values: dict[str, Value] = {"file": File(path.absolute())}
        if length > duration + project.frame_step:
            values["fade_out"] = min(_CUT_FADE, duration / 2)
        name = name_for(path)
        layer = Layer(name=name, start=start, duration=duration, content=Sound(values))
        project, start = edits.add_layer(project, layer, 0), layer.end
    return project


def lengthened(project: Project, duration: float) -> Project:
    """A longer project, in which the sounds that were faded out at its end play on to the new."""
    longer = replace(project, duration=duration)
    for layer in project.layers if duration > project.duration else ():
        is_cut = layer.is_sound and "fade_out" in layer.content.values
        if is_cut and abs(layer.end - project.duration) < timing.SHORTEST:
            longer = timing.trim(longer, layer.id, layer.start, duration)
    return longer


def ended_at(project: Project, duration: float) -> Project:
    """A project that ends at a time, with the sounds that it cuts short faded out."""
    ended = timing.set_duration(project, duration)
    for layer in project.layers:
        if layer.is_sound and layer.start + timing.SHORTEST < duration < layer.end:
            ended = timing.trim(ended, layer.id, layer.start, duration)
            if "fade_out" not in layer.content.values:
                fade = min(_CUT_FADE, (duration - layer.start) / 2)
                ended = edits.put(ended, edits.Address(layer.content.id, "fade_out"), fade)
    return ended
