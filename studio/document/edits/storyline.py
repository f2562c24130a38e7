"""Edits of a storyline, which leave no hole in it. Times here are the project's.

Each also takes a layer that is in no storyline, and then moves nothing else.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from msgspec.structs import replace

from studio.animation.values import Track
from studio.document import edits, storylines
from studio.document.edits import linking, timing
from studio.document.edits.rippling import Slide, laid_out, slides_of
from studio.document.layer import Footage, Layer, Text
from studio.document.project import SAME_EDGE, Project
from studio.foundation.errors import StudioError

_SHORTEST_SLIDE = 0.1  # seconds, when cuts are moved to markers


def with_slide(project: Project, layer: Layer) -> Project:
    """Replace the layer that has its id. In a storyline, its new length moves those after it."""
    run = storylines.storyline_of(project, project.tree.layer(layer.id))
    if not run:
        return edits.with_layer(project, layer)
    slides = [
        Slide(layer, min(overlap, layer.entrance_length))
        if old.id == layer.id
        else Slide(old, overlap)
        for old, overlap in slides_of(run)
    ]
    return laid_out(project, run, slides)


def _resized(project: Project, layer: Layer, start: float, end: float) -> Layer:
    """Trimmed, in its siblings' time. A picture's move from its one end to the other still is."""
    if layer.children and any(
        storylines.storyline_of(project, one) for one in (layer, *project.tree.groups_of(layer))
    ):
        layer = _filled_to(project, layer, start, end)
    trimmed = timing.trimmed(project, layer, start, end)
    if not isinstance(layer.content, Footage):
        return trimmed
    values = dict(trimmed.values)
    for name, track in layer.values.items():
        if isinstance(track, Track) and len(track.keys) == 2:
            ends = zip(track.keys, layer.span_of(layer), trimmed.span_of(trimmed), strict=True)
            keys = [
                replace(key, time=new) for key, old, new in ends if abs(key.time - old) < SAME_EDGE
            ]
            if len(keys) == 2:
                values[name] = replace(track, keys=tuple(keys))
    return replace(trimmed, values=values)


def _filled_to(project: Project, group: Layer, start: float, end: float) -> Layer:
    """The layers that reach a group's ends grow with it, or a longer slide would have a hole."""
    around = project.tree.clock_inside(project.tree.group_of(group))
    inside = project.tree.clock_inside(group)
    old_start, old_end, start, end = (
        inside.local(around.project_time(time)) for time in (group.start, group.end, start, end)
    )

    def grown(child: Layer) -> Layer:
        opens = start + 1e-9 < child.start < old_start + SAME_EDGE < child.end
        closes = child.start < old_end - SAME_EDGE < child.end < end - 1e-9
        if child.locked or not (opens or closes):
            return child
        return _resized(
            project, child, start if opens else child.start, end if closes else child.end
        )

    return edits.with_children(group, [grown(child) for child in group.children])


def trim(project: Project, layer_id: str, start: float, end: float) -> Project:
    """Move a layer's ends. A slide still begins where it did, and those after it close up."""
    layer = project.tree.layer(layer_id)
    clock = project.tree.clock_inside(project.tree.group_of(layer))
    return with_slide(project, _resized(project, layer, clock.local(start), clock.local(end)))


def place_at(project: Project, run: Sequence[Layer], time: float) -> int:
    """How many slides lie before the cut that is nearest to a time."""
    local = project.tree.clock_inside(project.tree.group_of(run[0])).local(time)
    distances = [abs(cut - local) for cut in storylines.cuts(run)]
    return distances.index(min(distances))


def reorder(project: Project, layers: Sequence[Layer], place: int) -> Project:
    """Move slides to before the one that has an index now. Each takes its transition in along."""
    run, ids = storylines.run_of(project, layers[0]), {layer.id for layer in layers}
    slides = slides_of(run)
    moving = [slide for slide in slides if slide.layer.id in ids]
    before, after = (
        [s for s in part if s.layer.id not in ids] for part in (slides[:place], slides[place:])
    )
    return laid_out(project, run, [*before, *moving, *after])


def insert(project: Project, layers: Sequence[Layer], among: Layer, place: int) -> Project:
    """Put new layers, or some of its siblings, into the run of a layer, before an index.

    One that has no transition in gets one like that of the slide beside it.
    """
    run = storylines.run_of(project, among)
    slides = slides_of(run)
    model, overlap = slides[min(max(place, 1), len(slides) - 1)]
    added = []
    for index, layer in enumerate(layers):
        follows_at_a_cut = index and storylines.overlap(layers[index - 1], layer) == 0
        if overlap and model.transition_in and not (layer.transition_in or follows_at_a_cut):
            like = edits.shifted(edits.renewed_owner(model.transition_in), layer.head - model.head)
            layer = replace(layer, transition_in=like)
        added.append(Slide(layer, layer.entrance_length if _comes_in_over(layer) else 0.0))
    return laid_out(project, run, [*slides[:place], *added, *slides[place:]])


def _comes_in_over(layer: Layer) -> bool:
    """Whether a transition that it is given overlaps the slide before. A title's is its own."""
    return not isinstance(layer.content, Text)


def _storylines_with(project: Project, layers: Sequence[Layer]) -> list[list[Layer]]:
    ids = {layer.id for layer in layers}
    runs = (run for stack in project.tree.stacks_of(layers) for run in storylines.runs(stack))
    return [run for run in runs if storylines.is_storyline(run) and any(a.id in ids for a in run)]


def remove(project: Project, layers: Sequence[Layer], time: float = 0.0) -> Project:
    """Remove layers, and close the gaps. Any that followed them stay where they are at `time`."""
    layers = linking.outermost(project, layers)
    changed = linking.remove_layers(project, layers, time)
    for run in _storylines_with(project, layers):
        kept = [slide for slide in slides_of(run) if slide.layer.id in changed.tree]
        if kept:
            current = [Slide(changed.tree.layer(layer.id), overlap) for layer, overlap in kept]
            changed = laid_out(changed, run, current)
    return changed


def duplicate(project: Project, layers: Sequence[Layer]) -> Project:
    """Copy layers. The copies of slides follow the last of them, and the rest lie above theirs."""
    layers = linking.outermost(project, layers)
    ids, runs = {layer.id for layer in layers}, _storylines_with(project, layers)
    slide_ids = {layer.id for run in runs for layer in run}
    changed = linking.duplicate(project, [layer for layer in layers if layer.id not in slide_ids])
    for run in runs:
        chosen = [layer for layer in run if layer.id in ids]
        last = changed.tree.layer(chosen[-1].id)
        changed = insert(changed, edits.renewed(chosen), last, run.index(chosen[-1]) + 1)
    return changed


def lift(project: Project, layer_id: str, start: float) -> Project:
    """Take a slide out of its storyline, to lie above it from a time."""
    layer = project.tree.layer(layer_id)
    if run := storylines.storyline_of(project, layer):
        others = [slide for slide in slides_of(run) if slide.layer.id != layer_id]
        project = laid_out(project, run, others, lifted=layer)
    return timing.move(project, layer_id, start)


def recentred(before: Project, after: Project, layer_id: str) -> Project:
    """`after` has given a slide another transition in, or none. Lay that evenly over its cut."""
    run = storylines.run_of(before, before.tree.layer(layer_id)) if layer_id in before.tree else []
    index = next((i for i, layer in enumerate(run) if layer.id == layer_id), 0)
    if not (index and storylines.is_storyline(run)):
        return after
    slides, cut = slides_of(run), storylines.cuts(run)[index]
    (below, into_below), (old, overlap) = slides[index - 1 : index + 1]
    new = after.tree.layer(layer_id)
    overlaps = overlap or (_comes_in_over(new) and not old.transition_in)
    if not overlaps or new.entrance_length == old.entrance_length:
        return after
    out_of_it = slides[index + 1].overlap if slides[index + 1 :] else 0.0
    room = min(cut - below.start - into_below, old.end - out_of_it - cut)
    if room < timing.SHORTEST and not overlap:
        return after
    half = min(new.entrance_length / 2, room)
    if new.transition_in:
        new = timing.with_length(new, new.transition_in, 2 * half)
    after = edits.with_layer(after, _resized(after, below, below.start, cut + half))
    return edits.with_layer(after, _resized(after, new, cut - half, old.end))


def set_length(project: Project, transition_id: str, seconds: float) -> Project:
    """Change a transition's length. One between two slides stays centred on their cut."""
    layer = project.tree.layer(transition_id)
    return recentred(project, timing.set_length(project, transition_id, seconds), layer.id)


def cut_to_markers(
    project: Project, among: Layer | None = None, longest: Mapping[str, float] | None = None
) -> Project:
    """Move each cut of a storyline to a marker of its own, the nearest that there is.

    It is the storyline of a layer, or else the main one. `longest` has the seconds that clips can
    last, by their layers' ids.
    """
    run = (among and storylines.storyline_of(project, among)) or storylines.main_storyline(project)
    if not run:
        raise StudioError("There is no show to cut. Put several pictures or clips end to end.")
    clock, slides = project.tree.clock_inside(project.tree.group_of(run[0])), slides_of(run)
    times = sorted(clock.local(marker.time) for marker in project.markers)
    times = [time for time in times if time >= run[0].start + _SHORTEST_SLIDE]
    if not times:
        raise StudioError("There are no markers to cut to. Press M to add one at the playhead.")
    old, overlaps = storylines.cuts(run), [*(slide.overlap for slide in slides), 0.0]
    cuts = old[:1]
    for index, layer in enumerate(run[:-1]):
        most = (longest or {}).get(layer.id, float("inf")) * clock.speed
        latest = cuts[-1] + most - (overlaps[index] + overlaps[index + 1]) / 2
        ahead = [time for time in times if time >= cuts[-1] + _SHORTEST_SLIDE]
        free = ahead[: max(len(ahead) - (len(run) - 2 - index), 1)]  # later cuts need one each
        fitting = [time for time in free if time <= latest + SAME_EDGE] or free[:1]
        as_long_as_it_was = cuts[-1] + old[index + 1] - old[index]
        aim = old[index + 1]
        cuts.append(min(fitting, key=lambda time: abs(time - aim), default=as_long_as_it_was))
    last = old[-1] - old[-2]
    cuts.append(old[-1] if old[-1] - cuts[-1] >= last / 2 else cuts[-1] + last)
    lengths = [later - earlier for earlier, later in pairwise(cuts)]
    overlaps[1:-1] = [
        min(o, *pair) for o, pair in zip(overlaps[1:-1], pairwise(lengths), strict=True)
    ]
    for index, layer in enumerate(run):
        duration = lengths[index] + (overlaps[index] + overlaps[index + 1]) / 2
        slides[index] = Slide(
            _resized(project, layer, layer.start, layer.start + duration), overlaps[index]
        )
    return laid_out(project, run, slides)
