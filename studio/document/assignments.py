"""Setting values by their names, as `--set` does."""

from collections.abc import Mapping
from typing import Any

from studio.animation.values import Loudness
from studio.document import edits
from studio.document.edits import clips, drivers, linking, timing
from studio.document.layer import Layer, Mask, Repeater
from studio.document.naming import (
    holders_named,
    in_scope,
    layer_named,
    owners_named,
    parameter_named,
    params_of,
)
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError, assignment, suggest

_SETTINGS = {param.name: param for param in (*timing.SETTINGS, *linking.SETTINGS)}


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
        project = _with_one_setting(project, layer, owner.id, bare, value)
    return project


def _with_one_setting(
    project: Project, layer: Layer, owner_id: str, name: str, value: Any
) -> Project:
    if name in ("parent", "matte"):
        other = None if value in (None, "", "none") else layer_named(project, str(value)).id
        if name == "matte":
            return linking.set_matte(project, owner_id, other)
        return linking.set_parent(project, layer.id, other, 0.0)
    checked: Any = _SETTINGS[name].check(value)
    match name:
        case "start":
            return timing.move(project, layer.id, checked)
        case "duration":
            start, _ = project.tree.span(layer)
            return timing.trim(project, layer.id, start, start + checked)
        case "speed":
            return clips.set_speed(project, layer.id, checked)
    return edits.update(project, layer.id, **{name: checked})
