"""Groups that are slides: making and dissolving them so that their storyline stays whole."""

from collections.abc import Sequence
from itertools import chain, pairwise

from msgspec.structs import replace

from studio.document import edits, storylines
from studio.document.layer import Layer, Text
from studio.document.project import SAME_EDGE, Project
from studio.document.shapes import changes_shape
from studio.foundation.errors import StudioError


def _are_same(first: tuple[float, float], second: tuple[float, float]) -> bool:
    return all(abs(a - b) < SAME_EDGE for a, b in zip(first, second, strict=True))


def slides_among(project: Project, layers: Sequence[Layer]) -> list[Layer]:
    """The slides whose place in a storyline a group of some siblings takes, if it takes any."""
    ids = {layer.id for layer in layers}
    span = min(layer.start for layer in layers), max(layer.end for layer in layers)
    for run in filter(storylines.is_storyline, storylines.runs(project.tree.siblings(layers[0]))):
        places = [index for index, layer in enumerate(run) if layer.id in ids]
        if not 0 < len(places) < len(run):
            continue
        slides = run[places[0] : places[-1] + 1]
        if len(slides) == len(places) and _are_same(span, (slides[0].start, slides[-1].end)):
            return slides
        if any(
            (below.id in ids) != (above.id in ids) and storylines.overlap(below, above)
            for below, above in pairwise(run)
        ):
            raise StudioError(
                "That would break a transition of the storyline. Group slides that follow one "
                "another, with only what starts and ends within them."
            )
    return []


def with_entrance_taken(project: Project, group: Layer, first: Layer) -> Layer:
    """A new group, which comes in over the slide before as its first slide did."""
    run = storylines.run_of(project, first)
    index = run.index(first)
    is_own = isinstance(first.content, Text) or changes_shape(first)
    if is_own or not (index and first.transition_in and storylines.overlap(run[index - 1], first)):
        return group
    children = (
        replace(one, transition_in=None, replaces_below=False) if one.id == first.id else one
        for one in group.children
    )
    return replace(
        edits.with_children(group, tuple(children)),
        transition_in=edits.shifted(first.transition_in, -first.head),
        replaces_below=first.replaces_below,
    )


def slides_in(project: Project, group: Layer) -> list[Layer]:
    """The children that can take a group's place in its storyline: the lowest that fill it."""
    if not storylines.storyline_of(project, group):
        return []
    tree, (start, end) = project.tree, project.tree.span(group)
    for run in storylines.runs(group.children):
        fills = tree.span(run[0])[0] < start + SAME_EDGE < end < tree.span(run[-1])[1] + SAME_EDGE
        if fills and not run[0].is_sound:
            spans = zip(run, map(tree.span, run), strict=True)
            return [one for one, own in spans if own[0] < end and own[1] > start]
    return []


def can_hand_on_entrance(project: Project, group: Layer) -> bool:
    slides = slides_in(project, group)
    return bool(group.transition_in and slides and not slides[0].transition_in)


def has_more_in_transitions(project: Project, group: Layer) -> bool:
    """Whether children that will lie above the storyline show in the group's joins with it."""
    if not (slides := slides_in(project, group)):
        return False
    tree, run = project.tree, storylines.run_of(project, group)
    joins = [
        tree.span(above, above.transition_in)
        for below, above in pairwise(run)
        if group.id in (below.id, above.id) and storylines.overlap(below, above)
    ]
    others = (tree.span(a) for a in group.children if a not in slides and not a.is_sound)
    return any(
        start < last - SAME_EDGE and end > first + SAME_EDGE
        for start, end in others
        for first, last in joins
    )


def stack_without(project: Project, group: Layer, freed: Sequence[Layer]) -> list[Layer]:
    """A group's siblings, and its `freed` children. Only their slides stay in its storyline."""
    slides = slides_in(project, group)
    run = storylines.run_of(project, group) if slides else [group]
    ids = [layer.id for layer in freed]
    low, high = (ids.index(slides[0].id), ids.index(slides[-1].id) + 1) if slides else (0, len(ids))
    own = list(freed[low:high])
    if group.transition_in and can_hand_on_entrance(project, group):
        entrance = edits.shifted(group.transition_in, own[0].head - group.head)
        own[0] = replace(own[0], transition_in=entrance, replaces_below=group.replaces_below)
    joined = chain.from_iterable(own if one.id == group.id else [one] for one in run)
    stack, first = project.tree.siblings(group), edits.index_of(project, run[0])
    return [*stack[:first], *freed[:low], *joined, *freed[high:], *stack[first + len(run) :]]
