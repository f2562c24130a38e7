"""Checks a project that came from outside against its effects' headers."""

from msgspec.structs import replace

from studio.animation.easing import parse_easing
from studio.animation.values import Track
from studio.document.edits import renewed, with_owners
from studio.document.project import Layer, Owner, Project, Transition
from studio.foundation import colour
from studio.library.parameters import FILES


def checked(project: Project) -> Project:
    """The project with every value in its proper form. Raises ValueError naming the fault."""
    try:
        background = colour.as_hex(colour.channels(project.background))
    except ValueError as error:
        raise ValueError(f"background: {error}") from None
    layers = []
    seen: set[str] = set()
    for layer in project.layers:
        try:
            layer = _checked_layer(project, layer)
        except ValueError as error:
            raise ValueError(f"layer '{layer.name}': {error}") from None
        # Parts copied in a text editor bring their ids with them.
        ids = _ids(layer)
        if len(set(ids)) < len(ids) or not seen.isdisjoint(ids):
            layer = renewed(layer)
        seen.update(ids)
        layers.append(layer)
    return replace(project, background=background, layers=tuple(layers))


def _ids(layer: Layer) -> list[str]:
    tracks = (v for owner in layer.owners for v in owner.values.values() if isinstance(v, Track))
    return [owner.id for owner in layer.owners] + [key.id for t in tracks for key in t.keys]


def _checked_layer(project: Project, layer: Layer) -> Layer:
    for use in layer.uses:
        role = "generator" if use is layer.content else "filter"
        if isinstance(use, Transition):
            role = "transition"
            parse_easing(use.easing)
        if project.knows(use.effect) and (found := project.effect(use.effect).role) != role:
            raise ValueError(f"{use.effect} is a {found}, and stands where a {role} belongs")
    return with_owners(layer, lambda owner: checked_owner(project, owner))


def checked_owner(project: Project, owner: Owner) -> Owner:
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
