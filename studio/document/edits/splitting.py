"""Cutting layers in two, so that no frame and no sound changes."""

from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from typing import Any

from msgspec.structs import replace

from studio.animation.values import SAME_TIME, constants_of
from studio.document import edits, storylines
from studio.document.edits import linking, timing
from studio.document.layer import Footage, Layer, Matte, Owner, Sound
from studio.document.project import Project
from studio.document.tree import with_descendants


def can_split(project: Project, layer: Layer, time: float) -> bool:
    first, last = layer.span_of(layer)
    return (
        first + timing.SHORTEST <= project.tree.clock(layer).local(time) <= last - timing.SHORTEST
    )


def split(project: Project, layers: Sequence[Layer], time: float) -> Project:
    """Cut those of the layers that show at a time. The left pieces keep the ids.

    Two slides are both cut in the transition between them, and a matte cuts what it is a matte of.
    """
    time = _snapped(project, layers, time)
    chosen = _with_bound_layers(project, layers, time)
    pairs = [_pieces(project, layer, time) for layer in chosen]
    rights = edits.renewed([right for _, right in pairs])
    pieces = {left.id: (left, right) for (left, _), right in zip(pairs, rights, strict=True)}
    changed = project
    for group in {id(g): g for g in map(project.tree.group_of, chosen)}.values():
        stack = group.children if group else project.layers
        cut = project.tree.clock_inside(group).local(time)
        order = [
            piece
            for block in _blocks(project, stack, time)
            for piece in _in_order(block, pieces, cut)
        ]
        # A group nearer the top may have been changed already.
        current = [
            changed.tree.layer(a.id) if a.id in project.tree and a.id not in pieces else a
            for a in order
        ]
        changed = edits.with_stack(changed, group and changed.tree.layer(group.id), current)
    originals, copies = (with_descendants(tuple(some)) for some in (chosen, rights))
    successors = {old.id: new.id for old, new in zip(originals, copies, strict=True)}
    return linking.with_links_checked(_with_later_mattes(changed, successors, time))


def _snapped(project: Project, layers: Sequence[Layer], time: float) -> float:
    """A time that is too near to a neighbour's end to cut that too is moved onto the end."""
    stacks = project.tree.stacks_of(layers)
    edges = (edge for stack in stacks for one in stack for edge in project.tree.span(one))
    return next((edge for edge in edges if abs(edge - time) < timing.SHORTEST), time)


def _are_bound(project: Project, below: Layer, above: Layer, time: float) -> bool:
    """Whether one neighbour replaces the other, and so has to stay next to it."""
    if not above.transition_in:
        return False
    begins, arrives = project.tree.span(above, above.transition_in)
    if above.replaces_below or not begins + SAME_TIME < time < arrives - SAME_TIME:
        return above.replaces_below
    are_pictures = all(isinstance(one.content, Footage) for one in (below, above))
    are_slides = are_pictures and bool(storylines.overlap(below, above))
    return are_slides or project.ends_with_entrance(below, above)


def _blocks(project: Project, stack: Sequence[Layer], time: float) -> Iterator[list[Layer]]:
    """A stack, parted wherever neighbours are not bound."""
    block = list(stack[:1])
    for below, above in pairwise(stack):
        if not _are_bound(project, below, above, time):
            yield block
            block = []
        block.append(above)
    yield block


def _in_order(
    block: Sequence[Layer], pieces: dict[str, tuple[Layer, Layer]], cut: float
) -> Sequence[Layer]:
    """All that comes before the cut, and then all that comes after it."""
    if pieces.keys().isdisjoint(layer.id for layer in block):
        return block
    parts = [piece for layer in block for piece in pieces.get(layer.id, (layer,))]
    return sorted(parts, key=lambda piece: piece.start + piece.duration / 2 > cut)


def _with_bound_layers(project: Project, layers: Sequence[Layer], time: float) -> list[Layer]:
    tree = project.tree
    cuttable = [layer for layer in tree.layers if can_split(project, layer, time)]
    ids: set[str] = set()
    wanted = {layer.id for layer in layers}
    while fresh := [a for a in cuttable if a.id in wanted and a.id not in ids]:
        ids |= {layer.id for layer in fresh}
        inside = {layer.id for layer in with_descendants(tuple(fresh))}
        wanted |= {a.id for a in cuttable if any(matte.layer in inside for matte in a.mattes)}
        for stack in tree.stacks_of(fresh):
            for block in _blocks(project, stack, time):
                if any(layer.id in ids for layer in block):
                    wanted |= {layer.id for layer in block}
    return linking.outermost(project, [layer for layer in cuttable if layer.id in ids])


def _pieces(project: Project, layer: Layer, time: float) -> tuple[Layer, Layer]:
    """Both keep the clock of the whole, so their keyframes and their effects run on as before."""
    cut, (first, last) = project.tree.clock(layer).local(time), layer.span_of(layer)
    before, after, ends = cut - first, last - cut, project.tree.span(layer)
    left = replace(layer, duration=before, tail=layer.tail + after)
    right = replace(layer, start=layer.start + before, duration=after, head=cut)
    if entrance := layer.transition_in:
        needed = cut < layer.span_of(entrance)[1] - SAME_TIME or layer.replaces_below
        needed |= not layer.transition_out and _may_silence(project, layer, time, ends[1])
        rest = replace(entrance, outside=entrance.outside + before) if needed else None
        right = replace(right, transition_in=rest)
    if departure := layer.transition_out:
        needed = cut > layer.span_of(departure)[0] + SAME_TIME
        needed |= not entrance and _may_silence(project, layer, ends[0], time)
        so_far = replace(departure, outside=departure.outside + after) if needed else None
        left = replace(left, transition_out=so_far)
    if isinstance(sound := layer.content, Sound):
        left = replace(left, content=_without_fade(sound, "fade_out", after))
        right = replace(right, content=_without_fade(sound, "fade_in", before))
    return timing.in_step_with(project, layer, left), timing.in_step_with(project, layer, right)


def _may_silence(project: Project, layer: Layer, start: float, end: float) -> bool:
    """Whether footage lies over other footage, whose sound it stops only if it has a transition."""
    tree, own = project.tree, with_descendants((layer,))
    lower = takewhile(lambda other: other is not own[0], tree.layers)
    spans = (tree.span(other) for other in lower if isinstance(other.content, Footage))
    return any(isinstance(one.content, Footage) for one in own) and any(
        first < end - SAME_TIME and last > start + SAME_TIME for first, last in spans
    )


def _without_fade(sound: Sound, name: str, seconds: float) -> Sound:
    """The sound without the first seconds of its fade in, or the last of its fade out."""
    side, outside = ("fade_in", "fade_out").index(name), list(sound.outside)
    lengths: Any = constants_of(sound.values.get(name, 0.0))
    outside[side] += seconds
    if outside[side] >= max(lengths):
        outside[side] = 0.0
        sound = replace(sound, values={n: value for n, value in sound.values.items() if n != name})
    return replace(sound, outside=(outside[0], outside[1]))


def _with_later_mattes(project: Project, successors: dict[str, str], time: float) -> Project:
    """Layers that begin after the cut take the right piece for their matte."""

    def relink(owner: Owner) -> Owner:
        if isinstance(owner, Matte):
            return replace(owner, layer=successors.get(owner.layer, owner.layer))
        return owner

    def is_later(layer: Layer) -> bool:
        return project.tree.span(layer)[0] > time - timing.SHORTEST

    return edits.with_each_layer(
        project, lambda a: edits.with_owners(a, relink) if a.mattes and is_later(a) else a
    )
