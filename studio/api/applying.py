"""One effect on pictures, with no project in sight."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.api import building, checking, parts
from studio.api.arguments import FileName, Picture, picture_path
from studio.api.output import render
from studio.api.parts import BuiltEffect
from studio.document import overrides
from studio.document.edits.keyframes import PROGRESS
from studio.document.project import Project
from studio.foundation.errors import StudioError, UsageError
from studio.foundation.geometry import Size
from studio.media.opening import open_media

_PICTURES = {
    "generator": ((0,), "no picture"),
    "filter": ((1,), "one picture"),
    "transition": ((1, 2), "one picture or two"),
}
_SECONDS = Project().duration


def apply(
    effect: FileName | BuiltEffect,
    /,
    *pictures: Picture,
    progress: float | str | None = None,
    time: float | str = 0,
    size: Size | str | None = None,
    depth: int = 8,
    **values: Any,
) -> NDArray[Any]:
    """One frame of a filter on a picture, of a transition between two, or of a generator.

    A transition is `progress` of the way, with no easing. With one picture it takes that away.
    """
    if not isinstance(effect, BuiltEffect):
        if size is not None and np.ndim(size) == 0 and "x" not in str(size):
            values["size"], size = size, None  # one number is the effect's size, as pixelate has
        effect = parts.effect(effect, **values)
    elif values:
        raise UsageError(f"Give {', '.join(values)} to api.effect, which made this effect.")
    name, role = effect.step.effect, effect.role
    counts, in_words = _PICTURES[role]
    if len(pictures) not in counts:
        raise UsageError(f"{name} is a {role}. It takes {in_words}, and got {len(pictures)}.")
    if progress is not None and role != "transition":
        raise UsageError(f"progress is for a transition, and {name} is a {role}. Give it a time.")
    paths = list(map(picture_path, pictures))
    try:
        size = (
            next((open_media(path).size for path in paths), Project().size)
            if size is None
            else size
        )
    except StudioError as error:
        raise UsageError(str(error)) from None
    seconds = overrides.typed_option("time", time, "seconds")
    if role == "generator":
        layers = [building.layer(effect)]
    elif role == "filter":
        layers = [building.layer(paths[0], modifiers=[effect])]
    else:
        share = checking.setting(PROGRESS, 0.5 if progress is None else progress)
        seconds = share * _SECONDS
        linear = BuiltEffect(effect.step, role, _SECONDS, "linear", effect.shaders, ())
        layers = [building.layer(paths[0], transition_out=None if paths[1:] else linear)]
        layers += [
            building.layer(to, transition_in=linear, replaces_below=True) for to in paths[1:]
        ]
    project = building.project(layers, size=size, duration=max(seconds, _SECONDS))
    return render(project, seconds, depth=depth)
