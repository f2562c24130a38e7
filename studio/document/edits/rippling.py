"""Laying a storyline's slides end to end again after an edit, with all that follows from that."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from msgspec.structs import replace

from studio.document import edits, storylines
from studio.document.edits import linking, timing
from studio.document.layer import Footage, Layer
from studio.document.project import SAME_EDGE, Project
from studio.document.tree import with_descendants
from studio.foundation import limits
from studio.foundation.errors import StudioError


class Slide(NamedTuple):
    layer: Layer
    overlap: float = 0.0  # with the slide before: the length of its transition in, or 0 for a cut


def slides_of(run: Sequence[Layer]) -> list[Slide]:
    joined = (Slide(b, storylines.overlap(a, b) or 0.0) for a, b in pairwise(run))
    return [Slide(run[0]), *joined]


def end_to_end(slides: Sequence[Slide], start: float) -> list[Layer]:
    """The slides' layers in turn. Transitions shorten where a slide cannot hold both of its own."""
    overlaps = [0.0, *(slide.overlap for slide in slides[1:]), 0.0]
    shares = [
        min(slide.layer.duration / max(into + out_of - 1e-9, 1e-9), 1.0)
        for slide, (into, out_of) in zip(slides, pairwise(overlaps), strict=True)
    ]
    layers: list[Layer] = []
    for index, (layer, _) in enumerate(slides):
        overlap = overlaps[index] * min(shares[index - 1], shares[index])
        if overlap and layer.transition_in and abs(layer.entrance_length - overlap) > 1e-9:
            layer = timing.with_length(layer, layer.transition_in, overlap)
        begins = layers[-1].end - overlap if layers else start
        layers.append(layer if abs(begins - layer.start) < 1e-9 else replace(layer, start=begins))
    if layers[-1].end > limits.DURATION:
        raise StudioError(f"A project lasts at most {limits.DURATION:g} s.")
    return layers


def laid_out(
    project: Project, old: Sequence[Layer], slides: Sequence[Slide], lifted: Layer | None = None
) -> Project:
    """Put slides in the place of a storyline, of which the project still has some layer.

    What lies over a slide moves with it, and what ended with the storyline still does. A `lifted`
    layer has left the storyline, and stays just above it.
    """
    member = next(project.tree.layer(a.id) for a in old if a.id in project.tree)
    group, stack = project.tree.group_of(member), project.tree.siblings(member)
    new = end_to_end(_opening_as_before(old[0], list(slides)), old[0].start)
    _refuse_locked(old, new)
    ids, index = {layer.id for layer in (*old, *new)}, edits.index_of(project, member)
    below, above = ([a for a in part if a.id not in ids] for part in (stack[:index], stack[index:]))
    carried, connected = _carried(above, old, new)
    if lifted:  # its transition in may have gone to the slide that took its place
        carried.insert(
            0,
            edits.with_owners(
                lifted, lambda o: edits.renewed_owner(o) if o is lifted.transition_in else o
            ),
        )
    changed = edits.without_broken_links(edits.with_stack(project, group, [*below, *new, *carried]))
    # A storyline over other footage is an inset, and does not decide when things end.
    if not any(isinstance(a.content, Footage) and a.end > old[-1].end - SAME_EDGE for a in below):
        clock = project.tree.clock_inside(group)
        was, now = (clock.project_time(run[-1].end) for run in (old, new))
        others = [layer for layer in (*below, *above) if layer.id not in connected]
        changed = _ending_with_it(project, changed, others, was, now)
        changed = _holding_it(changed, group, was, now)
    return linking.with_links_checked(changed)


def _opening_as_before(old_first: Layer, slides: list[Slide]) -> list[Slide]:
    """A slide that comes to be first has nothing to come in from, so it trades with the old one."""
    first, overlap = slides[0]
    if not overlap:
        return slides
    has_own_way_in = old_first.transition_in and not isinstance(old_first.content, Footage)
    for index, (layer, _) in enumerate(slides):
        if layer.id == old_first.id and not has_own_way_in:
            slides[index] = Slide(_with_entrance_of(layer, first), overlap)
    plain = replace(first, transition_in=None, replaces_below=False)
    return [Slide(plain if has_own_way_in else _with_entrance_of(plain, old_first)), *slides[1:]]


def _with_entrance_of(layer: Layer, other: Layer) -> Layer:
    entrance = other.transition_in and edits.shifted(other.transition_in, layer.head - other.head)
    return replace(layer, transition_in=entrance, replaces_below=other.replaces_below)


def _refuse_locked(old: Sequence[Layer], new: Sequence[Layer]) -> None:
    spans = {layer.id: (layer.start, layer.duration) for layer in new}
    for layer in old:
        if layer.locked and spans.get(layer.id) != (layer.start, layer.duration):
            raise StudioError(f"{layer.name} is locked, and that would move it. Unlock it first.")


def _carried(
    overlays: Sequence[Layer], old: Sequence[Layer], new: Sequence[Layer]
) -> tuple[list[Layer], set[str]]:
    """The overlays, each moved as the slide under its start was, and those that end as they do."""
    starts, cuts = {layer.id: layer.start for layer in new}, storylines.cuts(old)
    shifts: list[float] = []
    for layer in old:  # what lay over a slide that has gone moves with the one before
        stays = layer.id in starts
        shifts.append(starts[layer.id] - layer.start if stays else (shifts or [0.0])[-1])
    carried, connected = [], set()
    for run in storylines.runs(overlays):
        index = bisect_right(cuts, run[0].start + SAME_EDGE) - 1
        spans_the_rest = index < len(old) - 1 and run[-1].end > cuts[-1] - SAME_EDGE
        fixed = any(layer.locked or layer.is_sound for layer in run)
        if 0 <= index < len(old) and not (fixed or spans_the_rest):
            if old[index].id != new[-1].id:
                connected |= {layer.id for layer in run}
            if abs(shifts[index]) > 1e-9:
                run = [replace(layer, start=layer.start + shifts[index]) for layer in run]
        carried += run
    return carried, connected


def _ending_with_it(
    before: Project, project: Project, layers: Sequence[Layer], was: float, now: float
) -> Project:
    for layer in with_descendants(tuple(layers)):
        start, end = project.tree.span(project.tree.layer(layer.id))
        ended_with_it = abs(before.tree.span(layer)[1] - was) < SAME_EDGE
        can_follow = start + timing.SHORTEST < now and not before.tree.is_locked(layer)
        if ended_with_it and can_follow and abs(end - now) > 1e-9:
            project = timing.trim(project, layer.id, start, now)
    return project


def _holding_it(project: Project, group: Layer | None, was: float, now: float) -> Project:
    """The project or the group ends with a storyline that it ended with, and grows to hold one."""
    start, end = project.tree.span(group) if group else (0.0, project.duration)
    follows = abs(end - was) < SAME_EDGE or was < end < now
    if not follows or abs(end - now) < 1e-9 or now < start + timing.SHORTEST:
        return project
    if group:
        return timing.trim(project, group.id, start, now)
    return replace(project, duration=round(now, 9), play_range=None)
