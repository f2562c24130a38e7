"""Edits that tie layers to one another: groups, parents and mattes."""

from collections.abc import Sequence
from itertools import chain, count

from msgspec.structs import replace

from studio.animation.values import SAME_TIME, Loudness, Record, Source, files_in
from studio.document import edits
from studio.document.clip_time import plays_a_file
from studio.document.edits import slide_groups, timing
from studio.document.edits.carrying import alike, kept_in_place
from studio.document.edits.values import with_sources
from studio.document.layer import Adjustment, Group, Layer, Matte, Modifier
from studio.document.project import Project
from studio.document.shapes import combines
from studio.document.transform import PLACING, TRANSFORM, Transforms, has_keyed_transform
from studio.document.tree import with_descendants
from studio.document.validation import check_links
from studio.foundation.errors import StudioError, sentence
from studio.library.parameters import Param

PARENT = Param("parent", "text", "", "A layer whose transform this one follows.")
MATTE = Param("matte", "text", "", "A layer whose alpha or brightness decides where this shows.")
SETTINGS = (
    PARENT,
    MATTE,
    Param("visible", "bool", True, "Whether the layer is drawn."),
    Param("locked", "bool", False, "Whether the pointer leaves the layer alone."),
)


def with_links_checked(project: Project) -> Project:
    """The project, if its links have no cycle and nest within the limit."""
    try:
        check_links(project)
    except ValueError as error:
        raise StudioError(sentence(error)) from None
    return project


def outermost(project: Project, layers: Sequence[Layer]) -> list[Layer]:
    """The layers that do not lie inside another of them."""
    ids = {layer.id for layer in layers}
    return [a for a in layers if ids.isdisjoint(group.id for group in project.tree.groups_of(a))]


def duplicate(project: Project, layers: Sequence[Layer]) -> Project:
    """Copy layers. In each group the copies go above the top one, in the order that they had."""
    layers, tree = outermost(project, layers), project.tree
    stacks: dict[str | None, list[tuple[Layer, Layer]]] = {}
    for layer, copy in zip(layers, edits.renewed(layers), strict=True):
        around = tree.group_of(layer)
        pair = layer, replace(copy, name=f"{copy.name} copy")
        stacks.setdefault(around.id if around else None, []).append(pair)
    for pairs in stacks.values():
        project = edits.add_above(project, [copy for _, copy in pairs], pairs[-1][0])
    return with_links_checked(project)


def group(project: Project, layers: Sequence[Layer]) -> tuple[Project, Layer]:
    """Gather layers, given bottom first, in a new group where the top one was, or its slides."""
    layers, tree = outermost(project, layers), project.tree
    around, ids = tree.group_of(layers[-1]), {layer.id for layer in layers}
    if any(tree.group_of(layer) is not around for layer in layers):
        raise StudioError("Only layers of one group can be grouped. Select them there.")
    start, end = min(layer.start for layer in layers), max(layer.end for layer in layers)
    children = tuple(replace(layer, start=layer.start - start) for layer in layers)
    taken = {layer.name for layer in tree.layers}
    name = next(n for n in chain(["Group"], map("Group {}".format, count(2))) if n not in taken)
    new = Layer(name=name, start=start, duration=end - start, content=Group(layers=children))
    if slides := slide_groups.slides_among(project, layers):
        new = slide_groups.with_entrance_taken(project, new, slides[0])
    top = (slides or layers)[-1]
    stack = (new if old.id == top.id else old for old in tree.siblings(top))
    return with_links_checked(
        edits.with_stack(project, around, [a for a in stack if a.id not in ids])
    ), new


def lost_by_ungrouping(project: Project, layer: Layer) -> list[str]:
    """What a group has that its children cannot take over."""
    assert isinstance(layer.content, Group)
    tree, params = project.tree, project.effect(layer.effect).params
    changed = (params[n] for n, value in layer.values.items() if value != params[n].default)
    found = [param.full_title.lower() for param in changed if param.name not in PLACING]
    inside, (start, end) = with_descendants(layer.children), tree.span(layer)
    transforms, ids = Transforms(project, start), {one.id for one in inside}
    moves = has_keyed_transform(layer) or layer.parent is not None
    placed = moves or not alike(transforms.world(layer), transforms.world(tree.group_of(layer)))

    def has_own_pace(one: Layer) -> bool:
        known = (project.effect(part.effect) for part in one.effects if project.knows(part.effect))
        return bool(one.file) or one.is_sound or any(effect.changes_by_itself for effect in known)

    def is_cut_in_a_transition(one: Layer) -> bool:
        spans = (tree.span(one, transition) for transition in one.transitions)
        return any(first < start - SAME_TIME or last > end + SAME_TIME for first, last in spans)

    parts = {
        "joining of shapes": combines(layer),
        "modifiers": layer.modifiers,
        "masks": layer.masks,
        "matte": layer.matte,
        "repeater": layer.repeater,
        "transitions": layer.transition_out
        or (layer.transition_in and not slide_groups.can_hand_on_entrance(project, layer))
        or slide_groups.has_more_in_transitions(project, layer),
        "use as a matte": any(m.layer == layer.id for a in tree.layers for m in a.mattes),
        "speed, for clips and effects that move by themselves": layer.content.speed != 1
        and any(map(has_own_pace, layer.children)),
        "placing, for transitions and adjustments": placed
        and any(a.transitions or isinstance(a.content, Adjustment) for a in layer.children),
        "movement, for layers with another parent": moves
        and any(a.parent and a.parent not in ids | {layer.id} for a in layer.children),
        "ends, where they cut a transition": any(map(is_cut_in_a_transition, layer.children)),
    }
    return found + [name for name, has in parts.items() if has]


def ungroup(project: Project, layer: Layer) -> Project:
    """Replace a group by its children, which stay where they are.

    A transform that moves, or that other layers follow, is left as an empty group, their parent.
    """
    tree, (start, end) = project.tree, project.tree.span(layer)
    for child in layer.children:  # the group hid what ran past its ends
        own = tree.span(child)
        if max(own[0], start) < min(own[1], end) and not start <= own[0] <= own[1] <= end + 1e-9:
            project = timing.trim(project, child.id, max(own[0], start), min(own[1], end))
    layer, around = project.tree.layer(layer.id), project.tree.group_of(layer)
    children = timing.in_time_of(project, layer.children, around)
    for index, child in enumerate(children):
        own = project.tree.span(child)
        shown = layer.visible and layer.content.enabled and own[0] < end and own[1] > start
        children[index] = replace(
            child,
            visible=child.visible and shown,
            solo=child.solo or layer.solo,
            locked=child.locked or layer.locked,
        )
    if has_keyed_transform(layer) or layer.parent or any(a.parent == layer.id for a in tree.layers):
        values = {name: value for name, value in layer.values.items() if name in TRANSFORM}
        null = Layer(name=layer.name, start=layer.start, duration=layer.duration, content=Group())
        children = [replace(child, parent=child.parent or layer.id) for child in children]
        children.append(
            replace(null, values=values, parent=layer.parent, offset=layer.offset, id=layer.id)
        )
    stack = slide_groups.stack_without(project, layer, children)
    changed = edits.without_broken_links(edits.with_stack(project, around, stack))
    return kept_in_place(project, with_mattes_hidden(project, with_links_checked(changed)), start)


def set_parent(project: Project, layer_id: str, parent_id: str | None, time: float) -> Project:
    """Make a layer follow another, from where it is at `time`."""
    linked = with_links_checked(edits.update(project, layer_id, parent=parent_id))
    return kept_in_place(project, linked, time)


def move_into(
    project: Project, layers: Sequence[Layer], into: Layer | None, below: Layer | None, time: float
) -> Project:
    """Put layers in a group or among the project's own, just above `below` or else at the bottom.

    They keep their times, and where they are at `time`.
    """
    layers = outermost(project, layers)
    ids = {layer.id for layer in layers}
    holders = [into, *project.tree.groups_of(into)] if into else []
    if not ids.isdisjoint(one.id for one in (*holders, *filter(None, [below]))):
        return project
    moved, changed = timing.in_time_of(project, layers, into), project
    for layer in layers:
        others = [other for other in changed.tree.siblings(layer) if other.id != layer.id]
        changed = edits.with_stack(changed, changed.tree.group_of(layer), others)
    for index, layer in enumerate(moved, edits.index_of(changed, below) + 1 if below else 0):
        changed = edits.add_layer(changed, layer, index, into)
    spans = [project.tree.span(layer) for layer in layers]
    for holder in holders:  # it shows its layers only while it lasts
        own = changed.tree.span(holder)
        if any(last <= own[0] or first >= own[1] for first, last in spans):
            times = [time for span in (own, *spans) for time in span]
            changed = timing.trim(changed, holder.id, min(times), max(times))
    return kept_in_place(project, with_links_checked(changed), time)


def remove_layers(project: Project, layers: Sequence[Layer], time: float) -> Project:
    """Remove layers. Any that followed them stay where they are at `time`."""
    changed = project
    for layer in outermost(project, layers):
        changed = edits.remove(changed, layer.id)
    changed = _following_what_is_left(project, with_mattes_hidden(project, changed))
    return kept_in_place(project, changed, time)


def _following_what_is_left(before: Project, after: Project) -> Project:
    """A driver that heard a sound that has gone hears another piece of it, if there is one."""
    gone = [a for a in before.tree.layers if plays_a_file(a) and a.id not in after.tree]
    left = {frozenset(files_in(a.content.values)): a for a in after.tree.layers if plays_a_file(a)}
    files = {layer.id: frozenset(files_in(layer.content.values)) for layer in gone}
    heirs = {layer_id: left[own].id for layer_id, own in files.items() if own in left}

    def relink(source: Source) -> Source:
        if isinstance(source, Loudness) and source.layer in heirs:
            return replace(source, layer=heirs[source.layer])
        return source

    return edits.with_each_owner(after, lambda one: with_sources(one, relink)) if heirs else after


def with_mattes_hidden(before: Project, after: Project) -> Project:
    """`after`, where layers that have become mattes are hidden, and former ones show again."""
    was, now = ({m.layer for a in one.tree.layers for m in a.mattes} for one in (before, after))
    for layer_id in was ^ now:
        if layer_id in after.tree and layer_id in before.tree:
            after = edits.update(after, layer_id, visible=layer_id in was)
    return after


def set_matte(project: Project, owner_id: str, source_id: str | None) -> Project:
    """Give a layer or a modifier a matte, or none. A layer is hidden for as long as it is one."""
    _, owner = edits.find(project, owner_id)
    assert isinstance(owner, Layer | Modifier)
    old, matte = owner.matte, None
    if source_id is not None:
        matte = replace(old, layer=source_id) if old else Matte(layer=source_id)
        project = edits.update(project, source_id, visible=False)
    changed = with_links_checked(edits.update(project, owner_id, matte=matte))
    return with_mattes_hidden(project, changed)


class Link(Record, frozen=True):
    """What ties a layer or a modifier to another layer."""

    owner: str
    parent: str | None = None
    matte: Matte | None = None


def links_to(project: Project, layers: Sequence[Layer]) -> list[Link]:
    """Those from the other layers to these, which removing these would break."""
    ids, links = {layer.id for layer in with_descendants(tuple(layers))}, []
    for layer in (layer for layer in project.tree.layers if layer.id not in ids):
        if layer.parent in ids:
            links.append(Link(layer.id, parent=layer.parent))
        links += [
            Link(a.id, matte=a.matte) for a in layer.maskable if a.matte and a.matte.layer in ids
        ]
    return links


def relinked(project: Project, links: Sequence[Link], time: float) -> Project:
    """Restore links, to those owners that are still there and have found no other."""
    changed = project
    for link in (link for link in links if link.owner in project.tree):
        owner = edits.find(changed, link.owner)[1]
        if link.matte and isinstance(owner, Layer | Modifier) and not owner.matte:
            changed = edits.update(changed, owner.id, matte=link.matte)
        elif link.parent and isinstance(owner, Layer) and not owner.parent:
            changed = edits.update(changed, owner.id, parent=link.parent)
    return kept_in_place(project, with_links_checked(changed), time)
