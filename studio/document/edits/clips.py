"""Edits of how a clip or a sound plays."""

from msgspec.structs import replace

from studio.animation.values import bounded, is_animated
from studio.document import clip_time, edits, storylines
from studio.document.edits import Address, splitting, storyline, timing
from studio.document.edits.rippling import Slide, laid_out, slides_of
from studio.document.layer import Footage, Group, Layer, Owner, Transition
from studio.document.project import SAME_EDGE, Project
from studio.foundation import limits
from studio.foundation.errors import StudioError

FREEZE_SECONDS = 2.0


def speed_of(project: Project, layer: Layer) -> float:
    """That of a group, or on average that of a clip or a sound. A frozen clip's is 0."""
    if isinstance(layer.content, Group):
        return layer.content.speed
    if not clip_time.plays_a_file(layer):
        raise StudioError("Only a clip, a sound or a group has a speed.")
    return clip_time.played_between(project, layer, *layer.span_of(layer)) / layer.duration


def set_speed(project: Project, layer_id: str, speed: float) -> Project:
    """Play the same part of a clip, a sound or a group at another speed, for another time."""
    layer = project.tree.layer(layer_id)
    speed, was = timing.SPEED.clamp(speed), speed_of(project, layer)
    content, longer = layer.content, was / speed or 1.0  # a frozen clip keeps its length
    if not timing.SHORTEST <= layer.duration * longer <= limits.DURATION:
        raise StudioError(f"A layer lasts from {timing.SHORTEST:g} to {limits.DURATION:g} s.")
    if isinstance(content, Group):
        content = replace(content, speed=speed)
    else:
        param = project.effect(content.effect).params["clip_speed"]
        old = content.values.get("clip_speed", speed)
        is_ramp = is_animated(old) and was
        new = edits.mapped(old, lambda one: param.clamp(one / longer)) if is_ramp else speed
        content = replace(content, values={**content.values, "clip_speed": new})
    slowed = edits.with_owners(
        replace(layer, content=content), lambda a: edits.stretched(a, longer)
    )
    for own, stretched in zip(layer.transitions, slowed.transitions, strict=True):
        slowed = timing.with_length(slowed, stretched, min(own.duration, slowed.duration))
    slowed = replace(slowed, start=layer.start)
    if isinstance(content, Footage) and len(storylines.run_of(project, layer)) == 1:
        return laid_out(project, [layer], [Slide(slowed)])  # a project of one clip ends with it
    return storyline.with_slide(project, slowed)


def reverse(project: Project, layer_id: str) -> Project:
    """Play the same part of a clip or a sound the other way."""
    layer = project.tree.layer(layer_id)
    if not clip_time.plays_a_file(layer):
        raise StudioError("Only a clip or a sound can be reversed.")
    backwards = layer.content.values.get("clip_reverse") is True
    return edits.put(
        project, Address(layer.content.id, "clip_reverse"), None if backwards else True
    )


def freeze(
    project: Project, layer_id: str, time: float, seconds: float = FREEZE_SECONDS
) -> Project:
    """Hold the frame that a clip shows at a time. The rest of the clip follows after the hold."""
    layer, tree = project.tree.layer(layer_id), project.tree
    start, end = tree.span(layer)
    if not (isinstance(layer.content, Footage) and start - SAME_EDGE <= time <= end + SAME_EDGE):
        raise StudioError("Put the playhead on the frame of a clip that you want to hold.")
    nearby = storylines.run_of(project, layer)
    spans = (tree.span(one, transition) for one in nearby for transition in one.transitions)
    if any(first - SAME_EDGE < time < last - SAME_EDGE for first, last in spans):
        raise StudioError(
            "A frame cannot be held during a transition. Move the playhead out of it."
        )
    still = _still_of(project, layer, time, seconds * tree.clock(layer).speed)
    goes_after = time > (start + end) / 2 or splitting.can_split(project, layer, time)
    project = splitting.split(project, [layer], time)
    run = storylines.run_of(project, project.tree.layer(layer_id))
    slides, place = slides_of(run), [one.id for one in run].index(layer_id) + goes_after
    return laid_out(project, run, [*slides[:place], Slide(still), *slides[place:]])


def _still_of(project: Project, layer: Layer, time: float, duration: float) -> Layer:
    clock = project.tree.clock(layer)
    now, played = clock.local(time), clock.local(project.played_at(time))

    def held(owner: Owner) -> Owner | None:
        if isinstance(owner, Transition):
            return None
        if not project.knows(owner.effect):
            return owner
        values = project.values_at(owner, now)
        return replace(owner, values={name: values[name] for name in owner.values})

    (still,) = edits.renewed([edits.with_owners(layer, held)])
    frame = bounded(clip_time.frame_position(project, layer, played, now))
    frozen = {"clip_start": frame, "clip_speed": 0.0, "clip_reverse": False}
    content = replace(still.content, values={**still.content.values, **frozen})
    return replace(
        still, content=content, duration=duration, head=0.0, tail=0.0, replaces_below=False
    )
