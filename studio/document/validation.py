"""Checks a project against its effects' headers, and that its layers' links make sense."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from studio.animation.easing import parse_easing
from studio.animation.values import Track
from studio.document import edits
from studio.document.layer import Generator, Layer, Matte, Modifier, Owner, Transition
from studio.document.project import Project
from studio.foundation import colour, limits
from studio.foundation.errors import suggest
from studio.library import is_bundled, is_core
from studio.library.parameters import FILES

SomeOwner = TypeVar("SomeOwner", bound=Owner)
_ROLES = {Generator: "generator", Modifier: "filter", Transition: "transition"}


def checked(project: Project) -> Project:
    """The project with every value in its proper form. Raises ValueError naming the fault."""
    try:
        background = colour.as_hex(colour.channels(project.background))
    except ValueError as error:
        raise ValueError(f"background: {error}") from None
    seen: set[str] = set()

    def check(layer: Layer) -> Layer:
        try:
            layer = _checked_layer(project, layer)
        except ValueError as error:
            raise ValueError(f"layer '{layer.name}': {error}") from None
        # Parts copied in a text editor bring their ids with them.
        ids = _ids(layer)
        if len(set(ids)) < len(ids) or not seen.isdisjoint(ids):
            own = layer.id
            layer = edits.with_owners(layer, edits.renewed_owner)
            layer = layer if own in seen else replace(layer, id=own)
        seen.update(ids)
        return layer

    result = edits.with_each_layer(replace(project, background=background), check)
    result = edits.with_each_layer(result, lambda layer: _with_links_by_id(result, layer))
    check_links(result)
    return result


def _ids(layer: Layer) -> list[str]:
    tracks = (v for owner in layer.owners for v in owner.values.values() if isinstance(v, Track))
    return [owner.id for owner in layer.owners] + [key.id for t in tracks for key in t.keys]


def _checked_layer(project: Project, layer: Layer) -> Layer:
    for part in layer.effects:
        if isinstance(part, Transition):
            parse_easing(part.easing)
        role = _ROLES.get(type(part))
        if role and is_core(part.effect) and part.effect != "color":
            raise ValueError(f"{part.effect} is a part of the studio, and not a {role}")
        if (
            role
            and project.knows(part.effect)
            and (found := project.effect(part.effect).role) != role
        ):
            raise ValueError(f"{part.effect} is a {found}, and stands where a {role} belongs")
    return edits.with_owners(layer, lambda owner: checked_owner(project, owner))


def checked_owner(project: Project, owner: SomeOwner) -> SomeOwner:
    if not (owner.effect in project.shaders or is_bundled(owner.effect)):
        return owner  # kept as it is, for a release that has the effect
    effect = project.effect(owner.effect)
    values = {}
    for name, value in owner.values.items():
        param = effect.param(name)
        try:
            if param.type in FILES and isinstance(value, str) and value:
                raise ValueError('write a file as {"type": "file", "path": "…"}')
            values[name] = param.check_value(value)
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None
    return replace(owner, values=values)


def layer_named(project: Project, name: str) -> Layer:
    """Find a layer by its id, or by a name that no other has. Raises ValueError."""
    layers = project.tree.layers
    if name in project.tree and (layer := project.tree.layer(name)).id == name:
        return layer
    found = [layer for layer in layers if layer.name == name]
    if len(found) > 1:
        raise ValueError(f"{len(found)} layers are named '{name}'. Rename one, or give its id")
    if not found:
        advice = suggest(name, [layer.name for layer in layers]).removesuffix(".")
        raise ValueError(f"there is no layer '{name[:60]}'. {advice}")
    return found[0]


def _with_links_by_id(project: Project, layer: Layer) -> Layer:
    """A file that was written by hand may name a parent or a matte by its name."""

    def link(owner: Owner) -> Owner:
        if isinstance(owner, Matte):
            return replace(owner, layer=layer_named(project, owner.layer).id)
        if isinstance(owner, Layer) and owner.parent is not None:
            return replace(owner, parent=layer_named(project, owner.parent).id)
        return owner

    try:
        return edits.with_owners(layer, link) if layer.parent is not None or layer.mattes else layer
    except ValueError as error:
        raise ValueError(f"layer '{layer.name}': {error}") from None


def check_links(project: Project) -> None:
    """Check for too many layers, cycles, and nesting past the limit. Raises ValueError."""
    tree = project.tree
    if len(tree.layers) > limits.LAYERS:
        raise ValueError(f"a project holds at most {limits.LAYERS} layers")

    def moved_by(layer: Layer) -> Iterable[tuple[Layer, int]]:
        parent = tree.layer(layer.parent) if layer.parent else None
        return [(one, 1) for one in (parent, tree.group_of(layer)) if one]

    def drawn_from(layer: Layer) -> Iterable[tuple[Layer, int]]:
        mattes = [(tree.layer(matte.layer), limits.MATTE_LEVELS) for matte in layer.mattes]
        return [*mattes, *((child, 1) for child in layer.children)]

    _check_depth(tree.layers, drawn_from, "groups and mattes")
    _check_depth(tree.layers, moved_by, "parents and groups")


def _check_depth(
    layers: list[Layer], links: Callable[[Layer], Iterable[tuple[Layer, int]]], what: str
) -> None:
    depths: dict[str, int] = {}

    def depth_of(layer: Layer, path: list[Layer]) -> int:
        if layer.id not in depths and len(path) <= limits.NESTING:
            if layer.id in (ids := [one.id for one in path]):
                ring = " → ".join(f"'{one.name}'" for one in [*path[ids.index(layer.id) :], layer])
                raise ValueError(f"these layers' {what} go round in a cycle: {ring}")
            below = (levels + depth_of(other, [*path, layer]) for other, levels in links(layer))
            depths[layer.id] = max(below, default=0)
        if depths.get(layer.id, len(path)) > limits.NESTING:
            raise ValueError(
                f"at layer '{layer.name}', {what} nest past the limit of {limits.NESTING} levels"
            )
        return depths[layer.id]

    for layer in layers:
        depth_of(layer, [])
