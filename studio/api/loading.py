"""Opening and saving projects."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from studio import library
from studio.api.arguments import FileName, Picture, path_of, picture_path, require_project
from studio.api.checking import as_values
from studio.api.sources import preset_of, refuse_metal_options
from studio.canvas.reshaping import reshaped
from studio.document import assignments, overrides, storage
from studio.document.edits import applying
from studio.document.layer import Adjustment, Footage, Layer, Sound
from studio.document.presets import Preset, without_opening
from studio.document.project import Project
from studio.export import collecting
from studio.foundation import limits
from studio.foundation.errors import UsageError, option
from studio.foundation.geometry import Size
from studio.media.opening import open_media
from studio.render.metal_defaults import with_metal_defaults


def effects() -> list[dict[str, Any]]:
    """The library, as `smoothstep list --json` prints it."""
    return [effect.described() for effect in (*library.all_effects(), *library.basics())]


def load(
    source: FileName,
    *,
    from_: Picture | None = None,
    to: Picture | None = None,
    input: Picture | None = None,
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
    values = as_values(values)
    named = {"from_": from_, "to": to, "input": input}
    inputs = {name: picture_path(one) for name, one in named.items() if one is not None}
    path = path_of(source)
    is_saved = path.suffix.lower() == storage.SUFFIX
    if is_saved:
        refuse_metal_options(None, function, progress)
        _refuse_inputs(inputs, (), f"{path} has its own pictures")
        project = storage.load(path)
    else:
        preset = preset_of(source, function, progress, from_ is not None or to is not None)
        if (values or inputs) and preset.effect(preset.steps[0]).steady:
            preset = without_opening(preset)
        project = _project_for(preset, inputs)
        opened = [open_media(path) for path in inputs.values()]
        size = size or next((media.size for media in opened), None)
        if input is not None and (clip := opened[0]).is_clip:  # a filter plays all of its clip
            fps = min(clip.fps or project.fps, limits.FPS) if fps is None else fps
            rated = assignments.with_values(overrides.with_fps(project, fps), values)
            clip_values: Any = rated.values_at(rated.layers[0].content, 0)
            length = max(
                clip.length(clip_values["sequence_fps"] or rated.fps) - clip_values["clip_start"],
                0.001,
            )
            duration = min(length, limits.DURATION) if duration is None else duration
    resized = overrides.with_canvas(project, {"size": size})
    if not is_saved:  # an effect alone has no layout to keep
        project = with_metal_defaults(resized)
    canvas = {"fps": fps, "duration": duration, "background": background, "easing": easing}
    project = assignments.with_values(overrides.with_canvas(project, canvas), values)
    return reshaped(project, resized.size)


def _project_for(preset: Preset, inputs: Mapping[str, Path]) -> Project:
    role, shown = applying.role_of(preset), preset.steps[0].effect
    if shown in (Sound.effect, Adjustment.effect):
        raise UsageError(f"{shown} has nothing to show by itself. Use it in a project.")
    if shown in (Footage.effect, Layer.effect):  # a picture, with no effect but its own values
        _refuse_inputs(inputs, ("input",), f"{shown} has one picture")
        path = inputs.get("input", applying.SAMPLE_PAIR[0])
        return Project(loop=True, layers=(applying.picture_layer(path, Project().duration),))
    allowed = {"generator": (), "filter": ("input",), "transition": ("from_", "to")}[role]
    _refuse_inputs(inputs, allowed, f"{preset.title} is a {role}")
    first = inputs.get("from_") or inputs.get("input")
    return applying.project_for(applying.evenly_eased(preset), first, inputs.get("to"))


def _refuse_inputs(inputs: Mapping[str, Path], allowed: tuple[str, ...], reason: str) -> None:
    for name in inputs:
        if name not in allowed:
            mend = f"Use {' and '.join(map(option, allowed))}." if allowed else "Leave it out."
            raise UsageError(f"{option(name)} does not apply: {reason}. {mend}")


def save(project: Project, path: FileName) -> None:
    require_project(project)
    collecting.save(project, path_of(path))


def collect(project: Project, path: FileName) -> None:
    """Save a copy, with all of its pictures, clips and fonts in the same folder."""
    require_project(project)
    collecting.collect(project, path_of(path))


def allow(path: FileName) -> None:
    """Let SVGs in other folders draw this picture, from now on."""
    from studio.media.svg import links

    open_media(path_of(path))
    links.allow(path_of(path))
