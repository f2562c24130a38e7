"""Frames, files and code from a project."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any

from numpy.typing import NDArray

from studio.api.arguments import FileName, kind_of, path_of, require, require_project
from studio.document.overrides import typed_option
from studio.document.project import Project
from studio.export.settings import ExportSettings, Quality, Stinger
from studio.foundation.errors import UsageError, option
from studio.media.playheads import Playheads

_last_rendered = Playheads()  # so that rendering a clip's next frame does not seek


def render(
    project: Project,
    time: float | str | None = None,
    *,
    depth: int = 8,
    supersample: int = 1,
    shutter: float | str = 0,
) -> NDArray[Any]:
    """One frame, by default the middle: (height, width, 4) of sRGB with straight alpha."""
    require_project(project)
    time = project.duration / 2 if time is None else typed_option("time", time, "seconds")
    if not 0 <= time <= project.duration:
        raise UsageError(f"The time {time:g} is outside 0 to {project.duration:g} s.")
    (frame,) = _frames(project, [time], depth, supersample, shutter, _last_rendered)
    return frame


def frames(
    project: Project, *, depth: int = 8, supersample: int = 1, shutter: float | str = 0
) -> Iterator[NDArray[Any]]:
    """Every frame of an export, drawn as it is asked for."""
    require_project(project)
    times = map(project.frame_time, range(project.frame_count))
    return _frames(project, times, depth, supersample, shutter)


def _frames(
    project: Project,
    times: Iterable[float],
    depth: int,
    supersample: int,
    shutter: float | str,
    playheads: Playheads | None = None,
) -> Iterator[NDArray[Any]]:
    settings = export_settings("frame.png", depth=depth, supersample=supersample, shutter=shutter)
    settings.check_options(project)
    from studio.export.frames import render_frames  # GL takes a while to import
    from studio.export.inputs import Inputs

    inputs = Inputs(playheads) if playheads else None
    return render_frames(project, times, settings.sampling, depth, inputs)


def export(
    project: Project,
    output: FileName,
    *,
    time: float | str | None = None,
    frames: tuple[int, int] | str | None = None,
    quality: Quality = "good",
    depth: int = 8,
    supersample: int = 1,
    shutter: float | str = 0,
    obs: Stinger | None = None,
    overwrite: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[str]:
    """Write the format that the name picks. Returns notes on anything that was adjusted."""
    from studio.export.exporter import run_export  # GL takes a while to import

    require_project(project)
    if not (progress is None or callable(progress)):
        raise UsageError(f"progress must be a function of two counts, and is {kind_of(progress)}.")
    settings = export_settings(
        output,
        time=time,
        frames=frames,
        quality=quality,
        depth=depth,
        supersample=supersample,
        shutter=shutter,
        obs=obs,
        overwrite=overwrite,
    )
    return run_export(project, settings, progress)


def export_settings(
    output: FileName, *, shutter: Any, time: Any = None, frames: Any = None, **others: Any
) -> ExportSettings:
    for name, value in others.items():
        require(name, value, Hashable, "be a single value")
    time = None if time is None else typed_option("time", time, "seconds")
    shutter = typed_option("shutter", shutter, "degrees")
    span = None if frames is None else _first_and_last(frames)
    return ExportSettings(path_of(output), time, span, shutter=shutter, **others)


def _first_and_last(frames: Any) -> tuple[int, int]:
    """From a pair, or from text like 0:59."""
    if isinstance(frames, tuple | list):
        frames = ":".join(map(str, frames))
    if not (match := re.fullmatch(r"\s*(\d{1,9})\s*:\s*(\d{1,9})\s*", str(frames))):
        raise UsageError(f"{option('frames', frames)} is not understood. Write it like 0:59.")
    return int(match[1]), int(match[2])


def code(
    project: Project,
    target: str,
    output: FileName,
    *,
    layer: str | None = None,
    name: str = "",
    overwrite: bool = False,
) -> list[str]:
    """Write a layer's effects as code. Returns notes on anything that was left out."""
    from studio.codegen.writing import write_code  # the parser takes a while to import

    require_project(project)
    require("target", target, str, 'be a name, such as "web"')
    require("layer", layer, str | None, "be the name of a layer")
    require("name", name, str, "be text")
    return write_code(project, target, path_of(output), layer, overwrite, name)
