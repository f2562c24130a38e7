"""Opening and saving projects."""

from collections.abc import Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from studio import library
from studio.api.arguments import FileName, Picture, path_of, picture_path, require_project
from studio.document import overrides, storage
from studio.document.edits import applying
from studio.document.presets import Preset, as_preset, bundled_presets, without_opening
from studio.document.project import Project
from studio.export import collecting
from studio.foundation import limits
from studio.foundation.errors import UsageError, option, suggest
from studio.foundation.geometry import Size
from studio.library import user_folder
from studio.media.opening import open_media
from studio.render.metal_defaults import with_metal_defaults


def effects() -> list[dict[str, Any]]:
    """The library, as `smoothstep list --json` prints it."""
    return [effect.described() for effect in library.all_effects()]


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
    named = {"from_": from_, "to": to, "input": input}
    inputs = {name: picture_path(one) for name, one in named.items() if one is not None}
    path = path_of(source)
    is_saved = path.suffix.lower() == storage.SUFFIX
    file = None if is_saved else _shader_file(str(source))
    if (function or progress) and not (file and user_folder.is_metal(file)):
        given = option("function" if function else "progress")
        raise UsageError(f"{given} applies only to a .metal file. Leave it out.")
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
            clip_values: Any = rated.values_at(rated.layers[0].content, 0)
            length = max(
                clip.length(clip_values["sequence_fps"] or rated.fps) - clip_values["clip_start"],
                0.001,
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
    if path_of(source).suffix.lower() in user_folder.SUFFIXES:
        return path_of(source)
    is_bundled = source in library.effect_ids() or source in bundled_presets()
    return None if is_bundled else user_folder.named_files().get(source)


def _preset_named(source: str) -> Preset:
    if source in library.effect_ids():
        return as_preset(library.bundled(source))
    if source in bundled_presets():
        return bundled_presets()[source]
    if path_of(source).suffix:
        raise UsageError(
            f"{source} is not an effect, a shader (.glsl, .frag, .metal) or a project (.smooth). "
            f"Pictures go in {option('from_')}, {option('to')} or {option('input')}."
        )
    known = [*library.effect_ids(), *bundled_presets(), *user_folder.named_files()]
    advice = suggest(source, known, "`smoothstep list` shows them all.")
    raise UsageError(f"There is no effect '{source[:60]}'. {advice}")


def _project_for(preset: Preset, inputs: Mapping[str, Path]) -> Project:
    role = applying.role_of(preset)
    allowed = {"generator": (), "filter": ("input",), "transition": ("from_", "to")}[role]
    _refuse_inputs(inputs, allowed, f"{preset.title} is a {role}")
    first = inputs.get("from_") or inputs.get("input")
    return applying.project_for(replace(preset, easing="smoothstep"), first, inputs.get("to"))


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
