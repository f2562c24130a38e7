"""The changes that a caller asks for on top of an effect or a project."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from msgspec.structs import replace

from studio.animation.easing import parse_easing
from studio.animation.values import Loudness
from studio.document import edits
from studio.document.edits import clips, drivers, linking, timing
from studio.document.layer import Mask, Repeater, Transition
from studio.document.naming import (
    holders_named,
    in_scope,
    layer_named,
    owners_named,
    parameter_named,
    params_of,
)
from studio.document.project import Project
from studio.foundation import colour, limits, typed
from studio.foundation.errors import StudioError, UsageError, assignment, option, suggest
from studio.foundation.geometry import Size

_SETTINGS = {param.name: param for param in (*timing.SETTINGS, *linking.SETTINGS)}


def typed_option(name: str, value: float | str | Fraction, unit: str) -> float:
    try:
        return typed.number(value, unit)
    except ValueError as error:
        raise UsageError(f"{option(name, value)}: {error}.") from None


def with_size(project: Project, size: Size | str) -> Project:
    try:
        size = typed.size(size) if isinstance(size, str) else size
    except ValueError as error:
        raise UsageError(f"{option('size', size)}: {error}.") from None
    if np.shape(size) != (2,) or np.asarray(size).dtype.kind not in "iuf":
        raise UsageError(f"The size {size!r} is not a width and a height, such as (1920, 1080).")
    if not all(1 <= side <= limits.FRAME_SIDE and side % 1 == 0 for side in size):
        raise UsageError(
            f"The size {'x'.join(map(str, size))} is outside the limit of 1 to "
            f"{limits.FRAME_SIDE} pixels a side. Give another {option('size')}."
        )
    return replace(project, size=(int(size[0]), int(size[1])))


def with_fps(project: Project, fps: float | str | Fraction) -> Project:
    rate = typed_option("fps", fps, "fps")
    if not 0.01 <= rate <= limits.FPS:
        raise UsageError(
            f"{option('fps', fps)} is not a rate from 0.01 to {limits.FPS:g}. "
            "Write 60, 29.97 or 30000/1001."
        )
    return replace(project, fps=rate)


def with_duration(project: Project, duration: float | str) -> Project:
    duration = typed_option("duration", duration, "seconds")
    if not 0.001 <= duration <= limits.DURATION:
        raise UsageError(
            f"{option('duration', duration)} is not from 0.001 to {limits.DURATION:g} s."
        )
    return edits.retime(project, duration)


def with_background(project: Project, background: str) -> Project:
    try:
        return replace(project, background=colour.as_hex(colour.channels(str(background))))
    except ValueError as error:
        raise UsageError(f"{option('background', background)}: {error}, or transparent.") from None


def with_easing(project: Project, easing: str) -> Project:
    try:
        easing = parse_easing(str(easing)).text
    except ValueError as error:
        raise UsageError(f"{option('easing')}: {error}") from None
    transitions = [owner for _, owner in project.owners() if isinstance(owner, Transition)]
    if not transitions:
        raise UsageError(
            f"{option('easing')} shapes a transition, and there is none here. Leave it out."
        )
    for transition in transitions:
        project = edits.update(project, transition.id, easing=easing)
    return project


def with_canvas(project: Project, settings: Mapping[str, Any]) -> Project:
    """Change any of the size, the rate, the duration, the background and the easing."""
    edit_of: dict[str, Callable[[Project, Any], Project]] = {
        "size": with_size,
        "fps": with_fps,
        "duration": with_duration,
        "background": with_background,
        "easing": with_easing,
    }
    for name, value in settings.items():
        if name not in edit_of:
            raise UsageError(f"A project has no '{name}'. {suggest(name, edit_of)}")
        project = project if value is None else edit_of[name](project, value)
    return project


def with_values(project: Project, values: Mapping[str, Any]) -> Project:
    for name, value in values.items():
        try:
            project = (
                _with_setting(project, name, value)
                or _with_driver_setting(project, name, value)
                or _with_value(project, name, value)
            )
        except (ValueError, StudioError) as error:
            raise UsageError(f"{assignment(name)}: {error}") from None
    return project


def _with_value(project: Project, name: str, value: object) -> Project:
    scope, _, bare = name.rpartition(".")
    holder, _, part = scope.rpartition(".")
    if part == Mask.effect:  # the first of a mask's values brings the mask into being
        for _, named in holders_named(project, holder):
            project = project if named.masks else edits.add_mask(project, named.id, Mask())
    if part == Repeater.effect:  # and so with a repeater
        for layer, _ in holders_named(project, holder) if holder else ():
            project = edits.update(project, layer.id, repeater=layer.repeater or Repeater())
    for owner in owners_named(project, scope, bare):
        param = project.effect(owner.effect).params[bare]
        project = edits.put(project, edits.Address(owner.id, bare), param.check_value(value))
    return project


def _with_driver_setting(project: Project, name: str, value: Any) -> Project | None:
    """PARAMETER.follows, or a setting of its driver. None if the name starts with no parameter."""
    parameter, _, setting = name.rpartition(".")
    scope, _, bare = parameter.rpartition(".")
    try:
        owners = [] if in_scope(project, parameter) else owners_named(project, scope, bare)
    except ValueError:
        return None
    for address in (edits.Address(owner.id, bare) for owner in owners):
        if setting == "follows":
            project = _following(project, address, str(value))
            continue
        if not (driver := drivers.driver_of(project, address)):
            raise ValueError(f"it has no driver. Set {parameter}.follows first.")
        if setting == "layer" and isinstance(driver.source, Loudness):
            heard = layer_named(project, str(value)).id if value else ""
            project = drivers.listen(project, address, heard)
            continue
        settings = {one.name: one for one in drivers.settings_of(project, address, driver.source)}
        if setting not in settings:
            raise ValueError(f"its driver has no such setting. {suggest(setting, settings)}")
        project = drivers.adjust(project, address, setting, settings[setting].check(value))
    return project if owners else None


def _following(project: Project, address: edits.Address, what: str) -> Project:
    if what == "none":
        return drivers.release(project, address)
    if what in drivers.NAMED:
        return drivers.drive(project, address, drivers.NAMED[what]())
    try:
        owner, name = parameter_named(project, what)
    except ValueError as error:
        raise ValueError(
            f"write {', '.join(drivers.NAMED)}, none or a parameter. {error}."
        ) from None
    return drivers.link(project, address, edits.Address(owner.id, name))


def _with_setting(project: Project, name: str, value: Any) -> Project | None:
    """What a layer has beside its parameters. None if the name is of a parameter."""
    scope, _, bare = name.rpartition(".")
    holders = holders_named(project, scope) if bare in _SETTINGS else []
    if not holders or any(bare in params_of(project, o) for _, o in in_scope(project, scope)):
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
        elif bare == "locked":
            project = edits.update(project, layer.id, locked=checked)
        else:
            try:
                project = clips.set_speed(project, layer.id, checked)
            except StudioError as error:
                raise ValueError(error) from None
    return project
