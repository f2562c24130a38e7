"""The changes that a caller asks for on top of an effect or a project."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from studio import library
from studio.animation.easing import parse_easing
from studio.document import edits
from studio.document.edits import linking, timing
from studio.document.layer import Group, Layer, Mask, Matte, Modifier, Owner, Text, Transition
from studio.document.project import Project
from studio.document.validation import layer_named
from studio.foundation import colour, limits, typed
from studio.foundation.errors import StudioError, UsageError, suggest
from studio.foundation.geometry import Size
from studio.library.parameters import Param

_SETTINGS = {param.name: param for param in (*timing.SETTINGS, *linking.SETTINGS)}


def typed_option(option: str, value: float | str | Fraction, unit: str) -> float:
    try:
        return typed.number(value, unit)
    except ValueError as error:
        raise UsageError(f"{option} {value}: {error}.") from None


def with_size(project: Project, size: Size | str) -> Project:
    try:
        size = typed.size(size) if isinstance(size, str) else size
    except ValueError as error:
        raise UsageError(f"--size {size}: {error}.") from None
    if len(size) != 2:
        raise UsageError(f"The size {size!r} is not a width and a height, such as (1920, 1080).")
    if not all(1 <= side <= limits.FRAME_SIDE and side % 1 == 0 for side in size):
        raise UsageError(
            f"The size {'x'.join(map(str, size))} is outside the limit of 1 to "
            f"{limits.FRAME_SIDE} pixels a side. Give another --size."
        )
    return replace(project, size=(int(size[0]), int(size[1])))


def with_fps(project: Project, fps: float | str | Fraction) -> Project:
    rate = typed_option("--fps", fps, "fps")
    if not 0.01 <= rate <= limits.FPS:
        raise UsageError(
            f"--fps {fps} is not a rate from 0.01 to {limits.FPS:g}. Write 60, 29.97 or 30000/1001."
        )
    return replace(project, fps=rate)


def with_duration(project: Project, duration: float | str) -> Project:
    duration = typed_option("--duration", duration, "seconds")
    if not 0.001 <= duration <= limits.DURATION:
        raise UsageError(f"--duration {duration:g} is not from 0.001 to {limits.DURATION:g} s.")
    return edits.retime(project, duration)


def with_background(project: Project, background: str) -> Project:
    try:
        return replace(project, background=colour.as_hex(colour.channels(background)))
    except ValueError as error:
        raise UsageError(f"--background {background}: {error}, or transparent.") from None


def with_easing(project: Project, easing: str) -> Project:
    try:
        easing = parse_easing(easing).text
    except ValueError as error:
        raise UsageError(f"--easing: {error}") from None
    transitions = [owner for _, owner in project.owners() if isinstance(owner, Transition)]
    if not transitions:
        raise UsageError("--easing shapes a transition, and there is none here. Leave it out.")
    for transition in transitions:
        project = edits.update(project, transition.id, easing=easing)
    return project


def with_values(project: Project, values: Mapping[str, Any]) -> Project:
    for name, value in values.items():
        try:
            project = _with_setting(project, name, value) or _with_value(project, name, value)
        except ValueError as error:
            raise UsageError(f"--set {name}: {error}") from None
    return project


def _with_value(project: Project, name: str, value: object) -> Project:
    scope, _, bare = name.rpartition(".")
    holder, _, part = scope.rpartition(".")
    if part == Mask.effect:  # the first of a mask's values brings the mask into being
        for _, named in _holders_named(project, holder):
            project = project if named.masks else edits.add_mask(project, named.id, Mask())
    for owner in _owners_named(project, scope, bare):
        param = project.effect(owner.effect).params[bare]
        project = edits.put(project, edits.Address(owner.id, bare), param.check_value(value))
    return project


def _with_setting(project: Project, name: str, value: Any) -> Project | None:
    """What a layer has beside its parameters. None if the name is of a parameter."""
    scope, _, bare = name.rpartition(".")
    holders = _holders_named(project, scope) if bare in _SETTINGS else []
    if not holders or any(bare in _params(project, o) for _, o in _in_scope(project, scope)):
        return None
    for layer, owner in holders:
        if bare in ("parent", "matte"):
            other = None if value in (None, "", "none") else layer_named(project, str(value)).id
            try:
                if bare == "matte":
                    project = linking.set_matte(project, owner.id, other)
                else:
                    project = linking.set_parent(project, layer.id, other, 0.0)
            except StudioError as error:
                raise ValueError(error) from None
            continue
        checked: Any = _SETTINGS[bare].check(value)
        start, _ = project.tree.span(layer)
        if bare == "start":
            project = timing.move(project, layer.id, checked)
        elif bare == "duration":
            project = timing.trim(project, layer.id, start, start + checked)
        elif bare == "visible":
            project = edits.update(project, layer.id, visible=checked)
        elif isinstance(layer.content, Group):
            project = timing.set_speed(project, layer.id, checked)
        else:
            raise ValueError("only a group has a speed")
    return project


def _params(project: Project, owner: Owner) -> Mapping[str, Param]:
    return project.effect(owner.effect).params if project.knows(owner.effect) else {}


def _scopes(layer: Layer, owner: Owner) -> list[str]:
    """The ways to name an owner. The masks and the matte of a modifier are named through it."""
    for modifier in layer.modifiers:
        if any(owner is part for part in (*modifier.masks, modifier.matte)):
            return [f"{scope}.{owner.effect}" for scope in _scopes(layer, modifier)[::2]]
    return [owner.effect, layer.name, f"{layer.name}.{owner.effect}"]


def _in_scope(project: Project, scope: str) -> list[tuple[Layer, Owner]]:
    return [pair for pair in project.owners() if scope in _scopes(*pair)]


def _holders_named(project: Project, scope: str) -> list[tuple[Layer, Layer | Modifier]]:
    """The layers of a name, or else the modifiers."""
    found = _in_scope(project, scope)
    layers: list[tuple[Layer, Layer | Modifier]] = [(a, a) for a, owner in found if owner is a]
    return layers or [(a, owner) for a, owner in found if isinstance(owner, Modifier)]


def _owners_named(project: Project, scope: str, bare: str) -> list[Owner]:
    """NAME, EFFECT.NAME, LAYER.NAME or LAYER.EFFECT.NAME. A bare name must be unambiguous."""
    known = [(layer, o) for layer, o in project.owners() if project.knows(o.effect)]
    # A bare name means an effect's parameter; those of layers and pictures need a scope.
    offered = [(layer, o) for layer, o in known if not library.is_core(o.effect)] or known
    pool = _in_scope(project, scope) if scope else offered
    if not pool:
        advice = suggest(scope, {name for pair in known for name in _scopes(*pair)[:2]})
        raise ValueError(f"there is no layer or effect '{scope}'. {advice}")
    found = [owner for _, owner in pool if bare in _params(project, owner)]
    if not found:
        names = dict.fromkeys(name for _, owner in pool for name in _params(project, owner))
        raise ValueError(f"there is no such parameter. {suggest(bare, names)}")
    # Of one layer's namesakes, a mask's yields to any other, and the layer's anchor to its text's.
    found = [owner for owner in found if not isinstance(owner, Mask | Matte)] or found
    found = [owner for owner in found if isinstance(owner, Text) and bare == "anchor"] or found
    if len({owner.effect for owner in found}) > 1:
        choices = dict.fromkeys(f"{owner.effect}.{bare}" for owner in found)
        raise ValueError(f"it fits several effects. Write {' or '.join(choices)}.")
    return found
