"""Where pictures go when the user brings them."""

import os
from collections import Counter
from collections.abc import Sequence
from itertools import cycle, islice
from pathlib import Path

from msgspec.structs import replace

from studio.animation.values import File
from studio.document import edits, storylines
from studio.document.edits import applying, sounds, storyline
from studio.document.edits.layers import Address
from studio.document.edits.naming import name_for
from studio.document.layer import Layer, Transition
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.paths import SAMPLES
from studio.foundation.sequences import files_of

ImportedFiles = Sequence[tuple[Path, float]]  # each file, and a clip's seconds or a picture's 0


def _pictures(project: Project) -> list[Layer]:
    return [layer for layer in project.layers if not layer.is_sound]


def without_sound(project: Project) -> Project:
    return replace(project, layers=tuple(_pictures(project)))


def slots(project: Project) -> list[Layer]:
    """The pictures of a design that is effects on one picture, or a transition between two."""
    layers = _pictures(project)
    if not (1 <= len(layers) <= 2 and all(layer.file for layer in layers)):
        return []
    return layers if (layers[1].transition_in if layers[1:] else layers[0].effects[1:]) else []


def same_design(first: Project, second: Project) -> bool:
    """Whether two projects differ in nothing but their canvas, and the files that they show."""

    def without_file(layer: Layer) -> Layer:
        if not (path := layer.file):
            return layer
        content = replace(layer.content, values={**layer.content.values, "file": ""})
        name = "" if layer.name == name_for(path) else layer.name
        return replace(layer, name=name, content=content)

    def design(project: Project) -> Project:
        canvas = {name: getattr(first, name) for name in ("size", "fps", "background")}
        return replace(project, layers=tuple(map(without_file, project.layers)), **canvas)

    return design(first) == design(second)


def _with_picture(project: Project, layer: Layer, path: Path) -> Project:
    old = layer.file
    project = edits.put(project, Address(layer.content.id, "file"), File(path.absolute()))
    project = edits.put(project, Address(layer.content.id, "clip_start"), None)
    named_after_it = old is None or layer.name == name_for(old)
    return edits.update(project, layer.id, name=name_for(path)) if named_after_it else project


def add_pictures(project: Project, imported: ImportedFiles, start: float = 0.0) -> Project:
    """One picture or clip is a layer, up to the end at most. Several are a slide show."""
    room = project.duration - start
    if len(imported) == 1:
        ((path, length),) = imported
        if project.layers and room >= project.frame_step:
            length = min(length or room, room)
        layers = [applying.picture_layer(path, length or max(room, 1.0), start)]
    else:
        used = (layer.transition_in for layer in reversed(project.layers))
        transition = next(filter(None, used), Transition("crossfade"))
        layers = applying.slides(imported, [transition], start)
    if layers[-1].end > limits.DURATION:
        raise StudioError(f"A project lasts at most {limits.DURATION:g} s.")
    duration = max(project.duration if project.layers else 0, round(layers[-1].end, 9))
    for layer in layers:
        project = edits.add_layer(project, layer)
    return sounds.lengthened(project, duration)


def add_slides(project: Project, imported: ImportedFiles, among: Layer, time: float) -> Project:
    """Put pictures and clips into the storyline of a layer, at the cut nearest to a time."""
    run = storylines.run_of(project, among)
    usual = applying.SLIDE_SECONDS + 2 * min(run[-1].entrance_length, applying.SLIDE_OVERLAP)
    layers = [applying.picture_layer(path, length or usual) for path, length in imported]
    return storyline.insert(project, layers, among, storyline.place_at(project, run, time))


def _is_sample(layer: Layer) -> bool:
    return layer.file is not None and layer.file.parent == SAMPLES


def _in_place_of_samples(project: Project, run: list[Layer], imported: ImportedFiles) -> Project:
    """The show of a template takes the user's pictures, and grows by slides like its own."""
    slides = list(filter(_is_sample, run))
    like = islice(cycle(slides[1:] or slides), max(len(imported) - len(slides), 0))
    if more := [edits.renewed([slide])[0] for slide in like]:
        project = storyline.insert(project, more, run[0], len(run))
    for slide, (path, length) in zip([*slides, *more], imported, strict=False):
        project = _with_picture(project, slide, path)
        if length:
            start, _ = project.tree.span(project.tree.layer(slide.id))
            project = storyline.trim(project, slide.id, start, start + length)
    return project


def place(
    project: Project, imported: ImportedFiles, slot: int = -1, untouched: bool = False
) -> Project:
    """Pictures fill a design's slots, or a show's samples. An `untouched` design makes way."""
    open_slots, paths = slots(project), [path for path, _ in imported]
    if len(paths) <= len(open_slots):
        targets = open_slots if len(paths) == len(open_slots) else [open_slots[slot]]
        for layer, path in zip(targets, paths, strict=True):
            project = _with_picture(project, layer, path)
        length = min(imported[0][1], limits.DURATION)
        if length and len(open_slots) == 1 and untouched:  # a filter shows all of its clip
            project = edits.retime(project, length)
        return project
    run = storylines.main_storyline(project)
    if run and any(map(_is_sample, run)) and all(path.parent != SAMPLES for path in paths):
        return _in_place_of_samples(project, run, imported)
    if len(paths) == 1:
        return add_pictures(project, imported)
    if (
        untouched
        and len(open_slots) == 2
        and all(path.parent == SAMPLES for path in without_sound(project).files())
    ):
        show = add_pictures(project, imported)
        layers = tuple(layer for layer in show.layers if layer not in open_slots)
        return replace(show, layers=layers, duration=layers[-1].end, play_range=None)
    if run:
        return add_slides(project, imported, run[0], run[-1].end)
    return add_pictures(
        project, imported, max((layer.end for layer in _pictures(project)), default=0.0)
    )


def relink(project: Project, missing: Path, found: Path) -> Project:
    """Point at a moved file, and at any other missing one that has moved along with it."""
    names = Counter(path.name for path in project.files())
    moves = {missing: found}
    for path in project.files() - {missing}:
        if files_of(path) or path.drive != missing.drive:
            continue
        places = [Path(os.path.normpath(found.parent / os.path.relpath(path, missing.parent)))]
        if names[path.name] == 1:  # then it cannot be mistaken, even if folders were merged
            places.append(found.parent / path.name)
        if place := next(filter(files_of, places), None):
            moves[path] = place
    return edits.move_files(project, moves)
