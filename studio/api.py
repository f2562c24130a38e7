"""The Python API. docs/python.md describes it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from studio.export.job import Job, Quality, Stinger
from studio.media.opening import open_media
from studio.model import library, overrides, own_effects, starters, storage
from studio.model.errors import StudioError, UsageError, suggest
from studio.model.files import named_path
from studio.model.overrides import typed_option
from studio.model.presets import Preset, as_preset, bundled_presets
from studio.model.project import Project, Size

__all__ = [
    "StudioError",
    "UsageError",
    "code",
    "effects",
    "export",
    "frames",
    "load",
    "render",
    "save",
]

FileName = str | os.PathLike[str]


def _path(name: FileName) -> Path:
    try:
        return named_path(name)
    except ValueError as error:
        raise UsageError(f"{error}.") from None


def effects() -> list[dict[str, Any]]:
    """The library, as `smoothstep list --json` prints it."""
    return [effect.described() for effect in library.all_effects()]


def load(
    source: FileName,
    *,
    from_: FileName | None = None,
    to: FileName | None = None,
    input: FileName | None = None,
    size: Size | str | None = None,
    fps: float | str | Fraction | None = None,
    duration: float | str | None = None,
    easing: str | None = None,
    background: str | None = None,
    values: Mapping[str, Any] | None = None,
) -> Project:
    """A project from an effect id, a preset id, a shader file or a project file."""
    named = {"--from": from_, "--to": to, "--input": input}
    inputs = {option: _path(path) for option, path in named.items() if path is not None}
    path = _path(source)
    if path.suffix.lower() == storage.SUFFIX:
        _refuse_inputs(inputs, (), f"{path} has its own pictures")
        project = storage.load(path)
    else:
        project = _project_for(_preset_named(str(source)), inputs)
        sizes = [open_media(path).size for path in inputs.values()]
        size = size or next(iter(sizes), None)
    if size is not None:
        project = overrides.with_size(project, size)
    if fps is not None:
        project = overrides.with_fps(project, fps)
    if duration is not None:
        project = overrides.with_duration(project, duration)
    if background is not None:
        project = overrides.with_background(project, background)
    if easing is not None:
        project = overrides.with_easing(project, easing)
    return overrides.with_values(project, values or {})


def _preset_named(source: str) -> Preset:
    path = _path(source)
    if path.suffix.lower() in own_effects.SUFFIXES:
        return as_preset(own_effects.read_shader(path))
    if source in library.effect_ids():
        return as_preset(library.bundled(source))
    if source in bundled_presets():
        return bundled_presets()[source]
    own = {file.stem: file for file in reversed(own_effects.library_files())}
    if source in own:
        return as_preset(own_effects.read_shader(own[source]))
    if path.suffix:
        raise UsageError(
            f"{source} is not an effect, a shader (.glsl, .frag) or a project (.smooth). "
            "Pictures go in --from, --to or --input."
        )
    known = [*library.effect_ids(), *bundled_presets(), *own]
    advice = suggest(source, known, "`smoothstep list` shows them all.")
    raise UsageError(f"There is no effect '{source[:60]}'. {advice}")


def _project_for(preset: Preset, inputs: Mapping[str, Path]) -> Project:
    role = starters.role_of(preset)
    allowed = {"generator": (), "filter": ("--input",), "transition": ("--from", "--to")}[role]
    _refuse_inputs(inputs, allowed, f"{preset.title} is a {role}")
    first = inputs.get("--from") or inputs.get("--input")
    return starters.project_for(preset, first, inputs.get("--to"))


def _refuse_inputs(inputs: Mapping[str, Path], allowed: tuple[str, ...], reason: str) -> None:
    for option in inputs:
        if option not in allowed:
            mend = f"Use {' and '.join(allowed)}." if allowed else "Leave it out."
            raise UsageError(f"{option} does not apply: {reason}. {mend}")


def save(project: Project, path: FileName) -> None:
    storage.save(project, Path(path))


def render(
    project: Project,
    time: float | str | None = None,
    *,
    depth: int = 8,
    supersample: int = 1,
    shutter: float | str = 0,
) -> NDArray[Any]:
    """One frame, by default the middle: (height, width, 4) of sRGB with straight alpha."""
    time = project.duration / 2 if time is None else typed_option("--time", time, "seconds")
    if not 0 <= time <= project.duration:
        raise UsageError(f"The time {time:g} is outside 0 to {project.duration:g} s.")
    (frame,) = _frames(project, [time], depth, supersample, shutter)
    return frame


def frames(
    project: Project, *, depth: int = 8, supersample: int = 1, shutter: float | str = 0
) -> Iterator[NDArray[Any]]:
    """Every frame of an export, drawn as it is asked for."""
    times = map(project.frame_time, range(project.frame_count))
    return _frames(project, times, depth, supersample, shutter)


def _frames(
    project: Project, times: Iterable[float], depth: int, supersample: int, shutter: float | str
) -> Iterator[NDArray[Any]]:
    shutter = typed_option("--shutter", shutter, "degrees")
    job = Job(Path("frame.png"), depth=depth, supersample=supersample, shutter=shutter)
    job.check_options(project)
    from studio.export.frames import render_frames  # GL takes a while to import

    return render_frames(project, times, job.sampling, depth)


def export(
    project: Project,
    output: FileName,
    *,
    time: float | str | None = None,
    frames: tuple[int, int] | None = None,
    quality: Quality = "good",
    depth: int = 8,
    supersample: int = 1,
    shutter: float | str = 0,
    obs: Stinger | None = None,
    overwrite: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> list[str]:
    """Write the format that the name picks. Returns notes on anything that was adjusted."""
    from studio.export.run import run_export  # GL takes a while to import

    time = None if time is None else typed_option("--time", time, "seconds")
    shutter = typed_option("--shutter", shutter, "degrees")
    job = Job(_path(output), time, frames, quality, overwrite, depth, supersample, shutter, obs)
    return run_export(project, job, progress)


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
    from studio.export.code.run import write_code  # the parser takes a while to import

    return write_code(project, target, _path(output), layer, overwrite, name)
