"""Finding layers and parameters by the names that people write."""

from collections.abc import Mapping

from studio import library
from studio.document.layer import Layer, Mask, Matte, Modifier, Owner, Repeater, Text
from studio.document.project import Project
from studio.foundation.errors import suggest
from studio.library.parameters import Param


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


def params_of(project: Project, owner: Owner) -> Mapping[str, Param]:
    return project.effect(owner.effect).params if project.knows(owner.effect) else {}


def _scopes(layer: Layer, owner: Owner) -> list[str]:
    """The ways to name an owner. The masks and the matte of a modifier are named through it."""
    for modifier in layer.modifiers:
        if any(owner is part for part in (*modifier.masks, modifier.matte)):
            return [f"{scope}.{owner.effect}" for scope in _scopes(layer, modifier)[::2]]
    return [owner.effect, layer.name, f"{layer.name}.{owner.effect}"]


def full_name(layer: Layer, owner: Owner) -> str:
    return _scopes(layer, owner)[-1]


def in_scope(project: Project, scope: str) -> list[tuple[Layer, Owner]]:
    return [pair for pair in project.owners() if scope in _scopes(*pair)]


def holders_named(project: Project, scope: str) -> list[tuple[Layer, Layer | Modifier]]:
    """The layers of a name, or else the modifiers."""
    found = in_scope(project, scope)
    layers: list[tuple[Layer, Layer | Modifier]] = [(a, a) for a, owner in found if owner is a]
    return layers or [(a, owner) for a, owner in found if isinstance(owner, Modifier)]


def owners_named(project: Project, scope: str, bare: str) -> list[Owner]:
    """NAME, EFFECT.NAME, LAYER.NAME or LAYER.EFFECT.NAME. A bare name must be unambiguous."""
    known = [(layer, o) for layer, o in project.owners() if project.knows(o.effect)]
    # A bare name means an effect's parameter; those of layers and pictures need a scope.
    offered = [(layer, o) for layer, o in known if not library.is_core(o.effect)] or known
    pool = in_scope(project, scope) if scope else offered
    if not pool:
        advice = suggest(scope, {name for pair in known for name in _scopes(*pair)[:2]})
        raise ValueError(f"there is no layer or effect '{scope}'. {advice}")
    found = [owner for _, owner in pool if bare in params_of(project, owner)]
    if not found:
        names = dict.fromkeys(name for _, owner in pool for name in params_of(project, owner))
        raise ValueError(f"there is no such parameter. {suggest(bare, names)}")
    # Of one layer's namesakes, the layer's anchor yields to its text's. Otherwise that of a
    # repeater, a mask or a text yields to any other, in this order.
    found = [owner for owner in found if isinstance(owner, Text) and bare == "anchor"] or found
    for yielding in (Repeater, Mask | Matte, Text):
        found = [owner for owner in found if not isinstance(owner, yielding)] or found
    if len({owner.effect for owner in found}) > 1:
        choices = dict.fromkeys(f"{owner.effect}.{bare}" for owner in found)
        raise ValueError(f"it fits several effects. Write {' or '.join(choices)}.")
    return found


def parameter_named(project: Project, text: str) -> tuple[Owner, str]:
    """The one number or point that a name stands for. Raises ValueError."""
    scope, _, name = text.rpartition(".")
    try:
        first, *others = owners_named(project, scope, name)
    except ValueError as error:
        raise ValueError(f"'{text[:60]}': {error}".removesuffix(".")) from None
    if others:
        raise ValueError(
            f"'{text[:60]}' fits {len(others) + 1} layers. Put a layer's name before it"
        )
    if not params_of(project, first)[name].is_numeric:
        raise ValueError(f"'{text[:60]}' is no number or point, so it cannot be followed")
    return first, name
