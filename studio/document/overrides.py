"""The size, rate, duration, background and easing that a caller asks for, checked."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from typing import Any

import numpy as np
from msgspec.structs import replace

from studio.animation.easing import parse_easing
from studio.document import edits
from studio.document.layer import Transition
from studio.document.project import Project
from studio.foundation import colour, limits, typed
from studio.foundation.errors import UsageError, option, suggest
from studio.foundation.geometry import Size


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
