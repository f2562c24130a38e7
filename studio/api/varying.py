"""Looking into a project, and making others from it."""

from collections.abc import Mapping, Sequence
from typing import Any

from studio.animation.values import File
from studio.api import checking
from studio.api.arguments import require_project
from studio.api.building import finished, with_layers
from studio.api.parts import BuiltLayer, as_list
from studio.canvas.reshaping import reshaped
from studio.document import assignments, overrides
from studio.document.edits import linking
from studio.document.naming import full_name, layer_named
from studio.document.project import Project
from studio.foundation.errors import UsageError
from studio.render.metal_defaults import with_metal_defaults


def vary(
    project: Project,
    values: Mapping[str, Any] | None = None,
    *,
    add: Sequence[BuiltLayer] = (),
    remove: Sequence[str] = (),
    **canvas: Any,
) -> Project:
    """A copy with other values, with layers added on top, or without those of some names.

    `canvas` has any of `size`, `fps`, `duration`, `background` and `easing`, as for `load`.
    """
    require_project(project)
    try:
        gone = [layer_named(project, str(name)) for name in as_list(remove)]
    except ValueError as error:
        raise UsageError(f"remove: {error}.") from None
    size = overrides.with_canvas(project, {"size": canvas.pop("size", None)}).size
    project = overrides.with_canvas(linking.remove_layers(project, gone, 0.0), canvas)
    if added := as_list(add):
        known, project = project.tree, finished(with_layers(project, added, "add"))
        for _, use in list(project.owners()):
            if use.id not in known:
                project = with_metal_defaults(project, use.id)
    return reshaped(assignments.with_values(project, checking.as_values(values)), size)


def values(project: Project, time: float | str = 0) -> dict[str, Any]:
    """The value of every parameter at a time, by the name that `vary` takes for it."""
    require_project(project)
    seconds, found = overrides.typed_option("time", time, "seconds"), {}
    for one, owner in project.owners():
        if project.knows(owner.effect):
            for name, value in project.values_at(owner, project.local_time(one, seconds)).items():
                plain = value.path if isinstance(value, File) else value
                found[f"{full_name(one, owner)}.{name}"] = plain
    return found
