"""Making a project or a preset travel, by keeping copies of its files beside it."""

import filecmp
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

from msgspec.structs import replace

from studio.animation.values import files_in
from studio.document import edits, presets, storage
from studio.document.presets import Preset
from studio.document.project import Project
from studio.foundation.files import refuse_read_only, replacing
from studio.foundation.paths import SAMPLES, data_folder
from studio.foundation.sequences import files_of
from studio.media.opening import check_readable, open_media
from studio.media.pictures.in_memory import InMemory
from studio.media.text import fonts

OWN_MEDIA = "smoothstep-media"  # beside a project: the files that have no other home


def _has_no_home(path: Path) -> bool:
    is_ours = OWN_MEDIA in (path.parent.name, path.parent.parent.name)
    return is_ours or isinstance(path, InMemory) or path.is_relative_to(data_folder())


def _contents(path: Path) -> dict[str, Path | bytes]:
    """What stands for a file, by name. An SVG takes in the pictures that it links to."""
    if isinstance(path, InMemory):
        return {path.name: path.media.as_png()}
    if path.suffix.lower() in fonts.SUFFIXES:
        return {path.name: fonts.located(path)}
    if path.suffix.lower() == ".svg" and path.is_file():
        from studio.media.svg.drawing import Drawing

        if isinstance(drawing := open_media(path), Drawing) and len(drawing.files) > 1:
            return {path.name: drawing.self_contained()}
    return {file.name: file for file in files_of(path)}


def _holds(place: Path, content: Path | bytes) -> bool:
    if isinstance(content, bytes):
        return place.is_file() and place.read_bytes() == content
    filecmp.clear_cache()
    return place.is_file() and filecmp.cmp(place, content, shallow=False)


def _copy(path: Path, folder: Path) -> Path:
    """Where the copy is. Another file of the same name is never written over."""
    if path.parent.resolve() == folder.resolve() and path.suffix.lower() != ".svg":
        return path
    contents = _contents(path)
    is_sequence = path.name not in contents
    for number in count(1):
        tag = f"-{number}" if number > 1 else ""
        if is_sequence:
            copy = folder / f"{path.parent.name}{tag}" / path.name
            places = {copy.with_name(name): content for name, content in contents.items()}
        else:
            copy = folder / f"{path.stem}{tag}{path.suffix}"
            places = {copy: contents[path.name]}
        if all(one in places and _holds(one, places[one]) for one in files_of(copy)):
            break
    for place, content in places.items():
        if not place.is_file():
            with replacing(place) as draft:
                if isinstance(content, bytes):
                    draft.write_bytes(content)
                else:
                    shutil.copyfile(content, draft)
    return copy


def _copies(paths: Iterable[Path], folder: Path) -> dict[Path, Path]:
    """A file that is missing stays as it is named, and the samples are on every machine."""
    found = (path for path in sorted(paths) if isinstance(path, InMemory) or files_of(path))
    return {path: _copy(path, folder) for path in found if path.parent != SAMPLES}


def save(project: Project, path: Path) -> None:
    """Pictures that have no home, as a pasted one or an array has none, are copied beside it."""
    refuse_read_only(path)
    homeless = filter(_has_no_home, project.files())
    moves = _copies(homeless, path.resolve().parent / OWN_MEDIA)
    storage.save(edits.move_files(project, moves), path)


def collect(project: Project, path: Path) -> None:
    """Save a copy of the project that needs nothing outside its folder."""
    refuse_read_only(path)
    files = sorted(file for file in project.files() if file.parent != SAMPLES)
    for file in files:
        check_readable(file)
    moves = {}
    for file in files:
        kind = "fonts" if file.suffix.lower() in fonts.SUFFIXES else "media"
        moves[file] = _copy(file, path.resolve().parent / kind)
    storage.save(edits.move_files(project, moves), path)


def save_preset(preset: Preset) -> None:
    files = {path for step in preset.steps for path in files_in(step.values)}
    moves = _copies(files, presets.preset_path(preset).parent / OWN_MEDIA)
    steps = tuple(edits.with_files(step, moves) for step in preset.steps)
    presets.save_preset(replace(preset, steps=steps))
