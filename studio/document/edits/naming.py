"""A layer is named after its content, for as long as the user has given it no other name."""

from pathlib import Path

from msgspec.structs import replace

from studio.animation.values import File, base_of, constants_of
from studio.document import edits
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.sequences import NUMBER

_LONGEST = 40  # characters


def name_for(path: Path) -> str:
    return NUMBER.sub("", path.stem).strip("-_. ") or path.parent.name


def _title(project: Project, layer: Layer) -> str:
    effect = layer.content.effect
    return project.effect(effect).title if project.knows(effect) else effect


def own_name(project: Project, layer: Layer) -> str:
    """Its file, its words or its shape, or else its effect."""
    values = layer.content.values
    file, words, shape = (
        constants_of(base_of(values.get(n, "")))[0] for n in ("file", "text", "shape")
    )
    if isinstance(file, File):
        return name_for(file.path)
    if isinstance(words, str) and (line := " ".join(words.split())):
        return line if len(line) <= _LONGEST else line[: _LONGEST - 1].rstrip() + "…"
    if isinstance(shape, str) and shape:
        return shape.replace("-", " ").capitalize()
    return _title(project, layer)


def following(before: Project, after: Project) -> Project:
    """`after`, in which layers that were named after their content still are."""
    was, renamed = {layer.id: layer for layer in before.tree.layers}, {}
    for layer in after.tree.layers:
        old = was.get(layer.id, layer)
        if old.content.values is layer.content.values or old.name != layer.name:
            continue
        names = own_name(before, old), own_name(after, layer)
        given = old.name.replace(" copy", "") if old.name not in names else old.name
        if names[0] != names[1] and given in (names[0], _title(before, old)):
            renamed[layer.id] = names[1]
    if not renamed:
        return after
    return edits.with_each_layer(
        after,
        lambda layer: replace(layer, name=renamed[layer.id]) if layer.id in renamed else layer,
    )


def rename(project: Project, layer_id: str, name: str) -> Project:
    """With no name, a layer goes back to following its content."""
    layer = project.tree.layer(layer_id)
    return edits.update(project, layer.id, name=name.strip() or own_name(project, layer))
