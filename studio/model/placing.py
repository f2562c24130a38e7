"""Where pictures go when the user brings them."""

from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from studio.model import edits, limits, starters
from studio.model.edits import Address
from studio.model.errors import StudioError
from studio.model.paths import SAMPLES
from studio.model.project import Layer, Owner, Project, Transition, Use
from studio.model.sequences import files_of
from studio.model.values import File, Track

Brought = Sequence[tuple[Path, float]]  # each file, and a clip's seconds or a picture's 0


def picture_of(layer: Layer) -> Path | None:
    file = layer.content.values.get("file")
    return file.path if layer.content.effect == "picture" and isinstance(file, File) else None


def slots(project: Project) -> list[Layer]:
    """The pictures of a design that is effects on one picture, or a transition between two."""
    layers = list(project.layers)
    if not (1 <= len(layers) <= 2 and all(map(picture_of, layers))):
        return []
    return layers if (layers[1].transition_in if layers[1:] else layers[0].uses[1:]) else []


def same_design(first: Project, second: Project) -> bool:
    """Whether two projects have the same layers, whatever pictures those show."""

    def design(project: Project) -> list[Layer]:
        shown = Use("picture", id="")
        return [replace(a, name="", content=shown) if picture_of(a) else a for a in project.layers]

    return design(first) == design(second)


def with_picture(project: Project, layer: Layer, path: Path) -> Project:
    old = picture_of(layer)
    project = edits.put(project, Address(layer.content.id, "file"), File(path.absolute()))
    project = edits.put(project, Address(layer.content.id, "clip_start"), None)
    named_after_it = old is None or layer.name == starters.name_for(old)
    return (
        edits.update(project, layer.id, name=starters.name_for(path)) if named_after_it else project
    )


def add_pictures(project: Project, brought: Brought, start: float = 0.0) -> Project:
    """One picture is a layer up to the end; several are a slide show."""
    if len(brought) == 1:
        ((path, length),) = brought
        layers = [starters.picture_layer(path, length or max(project.duration - start, 1.0), start)]
    else:
        used = (layer.transition_in for layer in reversed(project.layers))
        transition = next(filter(None, used), Transition("crossfade"))
        layers = starters.slides(brought, transition, start)
    if layers[-1].end > limits.DURATION:
        raise StudioError(f"A project lasts at most {limits.DURATION:g} s.")
    duration = max(project.duration if project.layers else 0, layers[-1].end)
    for layer in layers:
        project = edits.add_layer(project, layer)
    return replace(project, duration=duration)


def place(project: Project, brought: Brought, slot: int = -1) -> Project:
    """Pictures fill a simple design's slots. Samples make way for a slide show; work does not."""
    open_slots, paths = slots(project), [path for path, _ in brought]
    if len(paths) <= len(open_slots):
        targets = open_slots if len(paths) == len(open_slots) else [open_slots[slot]]
        for layer, path in zip(targets, paths, strict=True):
            project = with_picture(project, layer, path)
        length = min(brought[0][1], limits.DURATION)
        if length and len(open_slots) == 1:  # a filter shows all of its clip
            project = edits.retime(project, length)
        return project
    if len(paths) == 1:
        return add_pictures(project, brought)
    if len(open_slots) == 2 and all(path.parent == SAMPLES for path in project.files()):
        show = add_pictures(project, brought)
        layers = show.layers[2:]
        return replace(show, layers=layers, duration=layers[-1].end, play_range=None)
    return add_pictures(project, brought, max((layer.end for layer in project.layers), default=0.0))


def relink(project: Project, missing: Path, found: Path) -> Project:
    """Point at a moved file, and at any other missing one that has moved along with it."""
    moves = {path: found.parent / path.name for path in project.files() if not files_of(path)}
    moves = {old: new for old, new in moves.items() if files_of(new)} | {missing: found}

    def moved(value: object) -> object:
        if isinstance(value, Track):
            return replace(value, keys=tuple(replace(k, value=moved(k.value)) for k in value.keys))
        return File(moves.get(value.path, value.path)) if isinstance(value, File) else value

    def relinked(owner: Owner) -> Owner:
        return replace(owner, values={name: moved(value) for name, value in owner.values.items()})

    layers = tuple(edits.with_owners(layer, relinked) for layer in project.layers)
    return replace(project, layers=layers)
