"""Copying layers, and pasting them so that they show as they did, in any group or project."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from studio.animation.values import Record, bounded
from studio.canvas.reshaping import is_same_shape, reshaped
from studio.document import edits, storylines
from studio.document.edits import carrying, linking, shader_edits, storyline, timing
from studio.document.layer import Layer
from studio.document.project import SAME_EDGE, Project
from studio.document.transform import Transforms
from studio.document.tree import with_descendants
from studio.foundation.geometry import Affine, Size
from studio.shaders.sources import ShaderSource

_Matrix = tuple[float, float, float, float, float, float]


class CopiedLayers(Record, frozen=True):
    layers: tuple[Layer, ...]
    mattes: tuple[Layer, ...]  # that they use, for a project that lacks them
    shaders: Mapping[str, ShaderSource]
    links: tuple[linking.Link, ...]  # from other layers, for when these are cut and put back
    are_slides: bool
    size: Size
    time: float
    places: Mapping[str, _Matrix]  # the spaces of those that a group or a parent left behind moved


def _mattes_of(project: Project, layers: Sequence[Layer]) -> list[Layer]:
    """The other layers that they read, and those that these read in turn."""
    own = {layer.id for layer in with_descendants(tuple(layers))}
    ids = set(own)
    while more := {m.layer for one in ids for m in project.tree.layer(one).mattes} - ids:
        ids |= {layer.id for layer in with_descendants(tuple(map(project.tree.layer, more)))}
    return linking.outermost(project, [a for a in project.tree.layers if a.id in ids - own])


def copied(project: Project, chosen: Sequence[Layer], time: float) -> CopiedLayers:
    mattes = _mattes_of(project, chosen)
    every = with_descendants((*chosen, *mattes))
    ids, outermost = ({layer.id for layer in some} for some in (every, (*chosen, *mattes)))
    carried = (a for a in every if (a.parent not in ids if a.parent else a.id in outermost))
    runs = storylines.runs(project.tree.siblings(chosen[0]))
    slides = {a.id for run in runs if storylines.is_storyline(run) for a in run}
    transforms = Transforms(project, time)
    return CopiedLayers(
        layers=tuple(timing.in_time_of(project, chosen, None)),
        mattes=tuple(timing.in_time_of(project, mattes, None)),
        shaders=shader_edits.sources_of(project, [part for a in every for part in a.effects]),
        links=tuple(linking.links_to(project, chosen)),
        are_slides=all(layer.id in slides for layer in chosen),
        size=project.size,
        time=time,
        places={layer.id: (*transforms.outer(layer),) for layer in carried},
    )


def _fitted(
    project: Project, copy: CopiedLayers, effects: Mapping[str, str]
) -> tuple[Sequence[Layer], dict[str, Affine]]:
    """The layers and then their mattes, in a project's effects and its shape, and their places."""
    loose = edits.with_each_owner(
        replace(project, size=copy.size, layers=(*copy.layers, *copy.mattes)),
        lambda one: replace(one, effect=effects[one.effect]) if one.effect in effects else one,
    )
    places = {layer_id: Affine(*matrix) for layer_id, matrix in copy.places.items()}
    if not is_same_shape(copy.size, project.size):
        alone = carrying.put_in_places(edits.without_broken_links(loose), places, copy.time)
        loose = reshaped(alone, project.size)
        places = {a: Transforms(loose, copy.time).outer(loose.tree.layer(a)) for a in places}
    return loose.layers, places


def _is_new_to(project: Project, layers: Sequence[Layer]) -> bool:
    return not any(o.id in project.tree for a in with_descendants(tuple(layers)) for o in a.owners)


def pasted(
    project: Project, copy: CopiedLayers, below: Layer | None, time: float, at_playhead: bool
) -> Project:
    """Above a layer, at the times that they had, unless none would show then.

    Slides go in at the cut that is nearest to `time`.
    """
    changed, effects = shader_edits.with_shaders(project, copy.shaders)
    fitted, places = _fitted(changed, copy, effects)
    count, were_cut = len(copy.layers), _is_new_to(project, copy.layers)
    brought = (*fitted[:count], *(a for a in fitted[count:] if _is_new_to(project, [a])))
    fresh = brought if were_cut else edits.renewed(brought)
    pairs = zip(with_descendants(brought), with_descendants(fresh), strict=True)
    places = {new.id: places[old.id] for old, new in pairs if old.id in places}

    run = _run_for_slides(project, below) if copy.are_slides else None
    neighbour = run[0] if run else below
    group = neighbour and project.tree.group_of(neighbour)
    inside = project.tree.clock_inside(group)
    layers = timing.on_clock(Project(layers=fresh), fresh, inside)
    start, end = project.tree.span(group) if group else (0.0, project.duration)
    shows = any(a.start < end - SAME_EDGE and a.end > start + SAME_EDGE for a in fresh[:count])
    if at_playhead or not shows:
        begins = time if at_playhead or start <= time < end - SAME_EDGE else start
        later = inside.local(begins) - min(layer.start for layer in layers[:count])
        layers = [replace(layer, start=bounded(layer.start + later)) for layer in layers]
    if run:
        changed = edits.add_above(changed, layers[count:], run[0])
        place = storyline.place_at(changed, run, time)
        changed = storyline.insert(changed, layers[:count], run[0], place)
    else:
        changed = edits.without_broken_links(edits.add_above(changed, layers, below))
    changed = carrying.put_in_places(linking.with_links_checked(changed), places, copy.time)
    changed = linking.relinked(changed, copy.links if were_cut else (), time)
    return linking.with_mattes_hidden(project, changed)


def _run_for_slides(project: Project, selected: Layer | None) -> list[Layer] | None:
    """The selected layer's storyline, the main one, or the one picture that is left of it."""
    lone = next(([layer] for layer in project.layers if layer.file), None)
    own = selected and storylines.storyline_of(project, selected)
    return own or storylines.main_storyline(project) or lone
