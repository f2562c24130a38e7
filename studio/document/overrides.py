"""The changes that a caller asks for on top of an effect or a project."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from studio import library
from studio.animation.easing import parse_easing
from studio.document import edits
from studio.document.project import Layer, Owner, Project, Transition
from studio.foundation import colour, limits, typed
from studio.foundation.errors import UsageError, suggest
from studio.foundation.geometry import Size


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
        for owner in _owners_named(project, name):
            param = project.effect(owner.effect).params[name.rpartition(".")[2]]
            try:
                checked = param.check_value(value)
            except ValueError as error:
                raise UsageError(f"--set {name}: {error}") from None
            project = edits.put(project, edits.Address(owner.id, param.name), checked)
    return project


def _owners_named(project: Project, name: str) -> list[Owner]:
    """NAME, EFFECT.NAME, LAYER.NAME or LAYER.EFFECT.NAME. A bare name must be unambiguous."""
    scope, _, bare = name.rpartition(".")
    known = [(layer, o) for layer, o in project.owners() if project.knows(o.effect)]
    # A bare name means an effect's parameter; those of layers and pictures need a scope.
    offered = [(layer, o) for layer, o in known if not library.is_core(o.effect)] or known

    def scopes(layer: Layer, owner: Owner) -> tuple[str, ...]:
        return owner.effect, layer.name, f"{layer.name}.{owner.effect}"

    pool = [pair for pair in known if scope in scopes(*pair)] if scope else offered
    if not pool:
        advice = suggest(scope, {name for pair in known for name in scopes(*pair)[:2]})
        raise UsageError(f"--set {name}: there is no layer or effect '{scope}'. {advice}")
    found = [(layer, o) for layer, o in pool if bare in project.effect(o.effect).params]
    if not found:
        names = dict.fromkeys(n for _, o in pool for n in project.effect(o.effect).params)
        raise UsageError(f"--set {name}: there is no such parameter. {suggest(bare, names)}")
    if len({owner.effect for _, owner in found}) > 1:
        choices = dict.fromkeys(f"{owner.effect}.{bare}" for _, owner in found)
        raise UsageError(f"--set {name} fits several effects. Write {' or '.join(choices)}.")
    return [owner for _, owner in found]
