"""Checks a project against its effects' headers, and that its layers' links make sense."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from msgspec.structs import replace

from studio.animation.easing import parse_easing
from studio.animation.values import Driven, Heading, Link, Loudness, Source, Track, base_of
from studio.document import edits
from studio.document.edits.layers import Address, SomeOwner
from studio.document.edits.values import with_sources
from studio.document.layer import Generator, Layer, Matte, Modifier, Owner, Transition
from studio.document.naming import layer_named, parameter_named
from studio.document.project import Project
from studio.foundation import colour, limits
from studio.library import is_core
from studio.library.parameters import FILES

Node = TypeVar("Node")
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
    bases = (base_of(value) for owner in layer.owners for value in owner.values.values())
    tracks = (base for base in bases if isinstance(base, Track))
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
    if not project.knows(owner.effect):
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


def _with_links_by_id(project: Project, layer: Layer) -> Layer:
    """A file that was written by hand may name a parent, a matte or a followed parameter."""

    def follow(source: Source) -> Source:
        if isinstance(source, Loudness) and source.layer in (a.name for a in project.tree.layers):
            return replace(source, layer=layer_named(project, source.layer).id)
        if not isinstance(source, Link) or source.owner:
            return source
        owner, name = parameter_named(project, source.name)
        return replace(source, owner=owner.id, name=name)

    def link(owner: Owner) -> Owner:
        owner = with_sources(owner, follow)
        if isinstance(owner, Matte):
            return replace(owner, layer=layer_named(project, owner.layer).id)
        if isinstance(owner, Layer) and owner.parent is not None:
            return replace(owner, parent=layer_named(project, owner.parent).id)
        return owner

    values = (value for owner in layer.owners for value in owner.values.values())
    is_linked = (
        layer.parent is not None or layer.mattes or any(isinstance(v, Driven) for v in values)
    )
    try:
        return edits.with_owners(layer, link) if is_linked else layer
    except ValueError as error:
        raise ValueError(f"layer '{layer.name}': {error}") from None


def check_links(project: Project) -> None:
    """Check for too many layers, cycles, and nesting past the limit. Raises ValueError."""
    tree = project.tree
    if len(tree.layers) > limits.LAYERS:
        raise ValueError(f"a project holds at most {limits.LAYERS} layers")

    _check_sounds(project)

    def moved_by(layer_id: str) -> Iterable[tuple[str, int]]:
        layer = tree.layer(layer_id)
        group = tree.group_of(layer)
        return [(one, 1) for one in (layer.parent, group.id if group else None) if one]

    def drawn_from(layer_id: str) -> Iterable[tuple[str, int]]:
        layer = tree.layer(layer_id)
        mattes = [(matte.layer, limits.MATTE_LEVELS) for matte in layer.mattes]
        return [*mattes, *((child.id, 1) for child in layer.children)]

    def named(layer_id: str) -> str:
        return f"'{tree.layer(layer_id).name}'"

    ids = [layer.id for layer in tree.layers]
    _check_depth(ids, drawn_from, named, "groups and mattes", limits.NESTING)
    _check_depth(ids, moved_by, named, "parents and groups", limits.NESTING)
    check_drivers(project)


def _check_sounds(project: Project) -> None:
    for layer in project.tree.layers:
        if layer.is_sound and layer.parts[1:]:
            raise ValueError(
                f"'{layer.name}' is a sound, and takes no effect, mask or matte. "
                "To fade it, use its fade_in and fade_out"
            )
        for other in map(project.tree.layer, (matte.layer for matte in layer.mattes)):
            if other.is_sound:
                raise ValueError(f"'{other.name}' is a sound, and cannot be a matte")


def check_drivers(project: Project) -> None:
    """Check for parameters that follow each other in a cycle. Raises ValueError."""
    sources = {
        Address(owner.id, name): value.source
        for _, owner in project.owners()
        for name, value in owner.values.items()
        if isinstance(value, Driven)
    }

    def follows(address: Address) -> Iterable[tuple[Address, int]]:
        match sources.get(address):
            case Link(name, owner):
                return [(Address(owner, name), 1)]
            case Heading():
                return [(Address(project.tree.layer(address.owner).id, "position"), 1)]
        return []

    def named(address: Address) -> str:
        layer = project.tree.layer(address.owner).name if address.owner in project.tree else ""
        return f"'{layer}' {address.name}"

    _check_depth(list(sources), follows, named, "links", limits.LINK_DEPTH)


def _check_depth(
    nodes: list[Node],
    links: Callable[[Node], Iterable[tuple[Node, int]]],
    named: Callable[[Node], str],
    what: str,
    limit: int,
) -> None:
    depths: dict[Node, int] = {}

    def depth_of(node: Node, path: list[Node]) -> int:
        if node not in depths and len(path) <= limit:
            if node in path:
                ring = " → ".join(map(named, [*path[path.index(node) :], node]))
                raise ValueError(f"these layers' {what} go round in a cycle: {ring}")
            below = (levels + depth_of(other, [*path, node]) for other, levels in links(node))
            depths[node] = max(below, default=0)
        if depths.get(node, len(path)) > limit:
            raise ValueError(
                f"at layer {named(node)}, {what} nest past the limit of {limit} levels"
            )
        return depths[node]

    for node in nodes:
        depth_of(node, [])
