"""Where pictures go when the user brings them."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from studio.model import edits, library, limits, starters
from studio.model.edits import Address
from studio.model.errors import StudioError
from studio.model.paths import SAMPLES
from studio.model.project import Layer, Owner, Project, Transition
from studio.model.values import File, Track


def picture_of(layer: Layer) -> Path | None:
    file = layer.content.values.get("file")
    return file.path if layer.content.effect == "picture" and isinstance(file, File) else None


def slots(project: Project) -> list[Layer]:
    """The pictures of a design that is effects on one picture, or a transition between two."""
    layers = list(project.layers)
    if not (1 <= len(layers) <= 2 and all(map(picture_of, layers))):
        return []
    return layers if (layers[1].transition_in if layers[1:] else layers[0].uses[1:]) else []


def is_one_effect(project: Project) -> bool:
    """Whether trying another effect in its place loses nothing but that effect."""
    uses = [use for layer in project.layers for use in layer.uses]
    others = [use for use in uses if use.effect != "picture"]
    alone = len(others) == 1 and not library.is_core(others[0].effect)
    plain = not any(layer.values for layer in project.layers)
    return not uses or (plain and alone and (uses == others or bool(slots(project))))


def with_picture(project: Project, layer: Layer, path: Path) -> Project:
    old = picture_of(layer)
    project = edits.put(project, Address(layer.content.id, "file"), File(path.absolute()))
    named_after_it = old is None or layer.name == old.stem
    return edits.update(project, layer.id, name=path.stem) if named_after_it else project


def add_pictures(project: Project, paths: Sequence[Path], start: float = 0.0) -> Project:
    """One picture is a layer up to the end; several are a slide show."""
    if len(paths) == 1:
        layers = [starters.picture_layer(paths[0], max(project.duration - start, 1.0), start)]
    else:
        used = (layer.transition_in for layer in reversed(project.layers))
        transition = next(filter(None, used), Transition("crossfade"))
        layers = starters.slides(paths, transition, start)
    if layers[-1].end > limits.DURATION:
        raise StudioError(f"A project lasts at most {limits.DURATION:g} s.")
    for layer in layers:
        project = edits.add_layer(project, layer)
    return replace(project, duration=max(project.duration, layers[-1].end))


def place(project: Project, paths: Sequence[Path], slot: int = -1) -> Project:
    """Pictures fill a simple design's slots. Samples make way for a slide show; work does not."""
    open_slots = slots(project)
    if len(paths) <= len(open_slots):
        targets = open_slots if len(paths) == len(open_slots) else [open_slots[slot]]
        for layer, path in zip(targets, paths, strict=True):
            project = with_picture(project, layer, path)
        return project
    if len(paths) == 1:
        return add_pictures(project, paths)
    if len(open_slots) == 2 and all(path.parent == SAMPLES for path in project.files()):
        show = add_pictures(project, paths)
        layers = show.layers[2:]
        return replace(show, layers=layers, duration=layers[-1].end, play_range=None)
    return add_pictures(project, paths, max((layer.end for layer in project.layers), default=0.0))


def relink(project: Project, missing: Path, found: Path) -> Project:
    """Point at a moved file, and at any other missing one that has moved along with it."""
    moves = {path: found.parent / path.name for path in project.files() if not path.is_file()}
    moves = {old: new for old, new in moves.items() if new.is_file()} | {missing: found}

    def moved(value: object) -> object:
        if isinstance(value, Track):
            return replace(value, keys=tuple(replace(k, value=moved(k.value)) for k in value.keys))
        return File(moves.get(value.path, value.path)) if isinstance(value, File) else value

    def relinked(owner: Owner) -> Owner:
        return replace(owner, values={name: moved(value) for name, value in owner.values.items()})

    layers = tuple(edits.with_owners(layer, relinked) for layer in project.layers)
    return replace(project, layers=layers)
