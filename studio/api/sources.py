"""What a source names: an effect, a preset, or a shader in a file or in the user's library."""

from pathlib import Path

from studio import library
from studio.api.arguments import FileName, path_of
from studio.document.presets import Preset, as_preset, bundled_presets
from studio.foundation.errors import UsageError, option, suggest
from studio.library import user_folder


def preset_of(
    source: FileName, function: str | None, progress: str | None, as_transition: bool = False
) -> Preset:
    file = _shader_file(source if isinstance(source, str) else str(path_of(source)))
    refuse_metal_options(file, function, progress)
    if file:
        return as_preset(
            user_folder.read_shader(file, function or "", progress or "", as_transition)
        )
    return _preset_named(str(source))


def refuse_metal_options(file: Path | None, function: str | None, progress: str | None) -> None:
    if (function or progress) and not (file and user_folder.is_metal(file)):
        given = option("function" if function else "progress")
        raise UsageError(f"{given} applies only to a .metal file. Leave it out.")


def _shader_file(source: str) -> Path | None:
    """The file that a source names: by its path, or by its name in the user's library."""
    if path_of(source).suffix.lower() in user_folder.SUFFIXES:
        return path_of(source)
    is_bundled = _is_bundled(source) or source in bundled_presets()
    return None if is_bundled else user_folder.named_files().get(source)


def _preset_named(source: str) -> Preset:
    if _is_bundled(source):
        return as_preset(library.bundled(source))
    if source in bundled_presets():
        return bundled_presets()[source]
    if path_of(source).suffix:
        raise UsageError(
            f"{source} is not an effect, a shader (.glsl, .fs, .metal) or a project (.smooth). "
            f"Pictures go in {option('from_')}, {option('to')} or {option('input')}."
        )
    known = [*library.effect_ids(), *library.BASICS, *bundled_presets(), *user_folder.named_files()]
    advice = suggest(source, known, "`smoothstep list` shows them all.")
    raise UsageError(f"There is no effect '{source[:60]}'. {advice}")


def _is_bundled(source: str) -> bool:
    return source in (*library.effect_ids(), *library.BASICS, "sound", "adjustment")
