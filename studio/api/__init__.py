"""The Python API. docs/python.md describes it."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from numpy.typing import NDArray

from studio import library
from studio.document import overrides, storage
from studio.document.edits import applying
from studio.document.overrides import typed_option
from studio.document.presets import Preset, as_preset, bundled_presets, without_opening
from studio.document.project import Project
from studio.export import collecting
from studio.export.settings import ExportSettings, Quality, Stinger
from studio.foundation import limits
from studio.foundation.errors import StudioError, UsageError, suggest
from studio.foundation.files import named_path
from studio.foundation.geometry import Size
from studio.library import user_folder
from studio.media.opening import open_media
from studio.media.playheads import Playheads
from studio.render.metal_defaults import with_metal_defaults

__all__ = [
    "StudioError",
    "UsageError",
    "allow",
    "code",
    "collect",
    "effects",
    "export",
    "frames",
    "load",
    "render",
    "save",
]

FileName = str | os.PathLike[str]
_last_rendered = Playheads()  # so that rendering a clip's next frame does not seek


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
    function: str | None = None,
    progress: str | None = None,
) -> Project:
    """A project from an effect id, a preset id, a shader file or a project file.

    Of a Metal file, `function` picks one, and `progress` the float that makes it a transition.
    """
    named = {"--from": from_, "--to": to, "--input": input}
    inputs = {option: _path(path) for option, path in named.items() if path is not None}
    path = _path(source)
    is_saved = path.suffix.lower() == storage.SUFFIX
    file = None if is_saved else _shader_file(str(source))
    if (function or progress) and not (file and user_folder.is_metal(file)):
        option = "--function" if function else "--progress"
        raise UsageError(f"{option} applies only to a .metal file. Leave it out.")
    if is_saved:
        _refuse_inputs(inputs, (), f"{path} has its own pictures")
        project = storage.load(path)
    else:
        as_transition = from_ is not None or to is not None
        own = file and user_folder.read_shader(file, function or "", progress or "", as_transition)
        preset = as_preset(own) if own else _preset_named(str(source))
        if (values or inputs) and preset.effect(preset.steps[0]).steady:
            preset = without_opening(preset)
        project = _project_for(preset, inputs)
        opened = [open_media(path) for path in inputs.values()]
        size = size or next((media.size for media in opened), None)
        if input is not None and (clip := opened[0]).is_clip:  # a filter plays all of its clip
            fps = min(clip.fps or project.fps, limits.FPS) if fps is None else fps
            rated = overrides.with_values(overrides.with_fps(project, fps), values or {})
            given: Any = rated.values_at(rated.layers[0].content, 0)
            length = max(
                clip.length(given["sequence_fps"] or rated.fps) - given["clip_start"], 0.001
            )
            duration = min(length, limits.DURATION) if duration is None else duration
    if size is not None:
        project = overrides.with_size(project, size)
    if not is_saved:
        project = with_metal_defaults(project)
    if fps is not None:
        project = overrides.with_fps(project, fps)
    if duration is not None:
        project = overrides.with_duration(project, duration)
    if background is not None:
        project = overrides.with_background(project, background)
    if easing is not None:
        project = overrides.with_easing(project, easing)
    return overrides.with_values(project, values or {})


def _shader_file(source: str) -> Path | None:
    """The file that a source names: by its path, or by its name in the user's library."""
    if _path(source).suffix.lower() in user_folder.SUFFIXES:
        return _path(source)
    is_bundled = source in library.effect_ids() or source in bundled_presets()
    return None if is_bundled else user_folder.named_files().get(source)


def _preset_named(source: str) -> Preset:
    if source in library.effect_ids():
        return as_preset(library.bundled(source))
    if source in bundled_presets():
        return bundled_presets()[source]
    if _path(source).suffix:
        raise UsageError(
            f"{source} is not an effect, a shader (.glsl, .frag, .metal) or a project (.smooth). "
            "Pictures go in --from, --to or --input."
        )
    known = [*library.effect_ids(), *bundled_presets(), *user_folder.named_files()]
    advice = suggest(source, known, "`smoothstep list` shows them all.")
    raise UsageError(f"There is no effect '{source[:60]}'. {advice}")


def _project_for(preset: Preset, inputs: Mapping[str, Path]) -> Project:
    role = applying.role_of(preset)
    allowed = {"generator": (), "filter": ("--input",), "transition": ("--from", "--to")}[role]
    _refuse_inputs(inputs, allowed, f"{preset.title} is a {role}")
    first = inputs.get("--from") or inputs.get("--input")
    return applying.project_for(replace(preset, easing="smoothstep"), first, inputs.get("--to"))


def _refuse_inputs(inputs: Mapping[str, Path], allowed: tuple[str, ...], reason: str) -> None:
    for option in inputs:
        if option not in allowed:
            mend = f"Use {' and '.join(allowed)}." if allowed else "Leave it out."
            raise UsageError(f"{option} does not apply: {reason}. {mend}")


def save(project: Project, path: FileName) -> None:
    collecting.save(project, _path(path))


def collect(project: Project, path: FileName) -> None:
    """Save a copy, with all of its pictures, clips and fonts in the same folder."""
    collecting.collect(project, _path(path))


def allow(path: FileName) -> None:
    """Let SVGs in other folders draw this picture, from now on."""
    from studio.media.svg import links

    open_media(_path(path))
    links.allow(_path(path))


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
    (frame,) = _frames(project, [time], depth, supersample, shutter, _last_rendered)
    return frame


def frames(
    project: Project, *, depth: int = 8, supersample: int = 1, shutter: float | str = 0
) -> Iterator[NDArray[Any]]:
    """Every frame of an export, drawn as it is asked for."""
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
    shutter = typed_option("--shutter", shutter, "degrees")
    settings = ExportSettings(
        Path("frame.png"), depth=depth, supersample=supersample, shutter=shutter
    )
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
    from studio.export.exporter import run_export  # GL takes a while to import

    time = None if time is None else typed_option("--time", time, "seconds")
    shutter = typed_option("--shutter", shutter, "degrees")
    settings = ExportSettings(
        _path(output), time, frames, quality, overwrite, depth, supersample, shutter, obs
    )
    return run_export(project, settings, progress)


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

    return write_code(project, target, _path(output), layer, overwrite, name)
