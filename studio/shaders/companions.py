"""The files that a shader in another's form needs beside it. None may lie outside its folder."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path, PurePosixPath

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.shaders.dialects.isf.header import header_of, is_isf
from studio.shaders.dialects.shadertoy import directives, tabs
from studio.shaders.faults import faults_named
from studio.shaders.source_files import VERTEX_SUFFIXES, Files, SourceFile, is_inside, read_source


def _beside(shader: Path, name: str) -> Path:
    path = shader.absolute().parent / name.replace("\\", "/")
    if not (is_inside(name) and path.resolve().is_relative_to(shader.absolute().parent.resolve())):
        raise StudioError(
            f"{shader.name} names {name[:200]}, which lies outside its folder. "
            "Copy that file into the folder, and name it from there."
        )
    return path


def opened(path: Path) -> str | Files:
    """A shader's text, with its vertex shader or the buffers that VS Code's lines name."""
    texts = {path.name: read_source(path)}
    if is_isf(texts[path.name]):
        names = (path.stem + suffix for suffix in VERTEX_SUFFIXES)
        if name := next((name for name in names if path.with_name(name).is_file()), None):
            texts[name] = read_source(_beside(path, name))
    elif not tabs.is_export(texts[path.name]):
        if path.suffix.lower() == tabs.SUFFIX:
            raise StudioError(
                f"{path.name} is not a JSON export of Shadertoy, which opens with a bracket and "
                'has "renderpass".'
            )
        _add_buffers(path, path.name, texts)
    if len(texts) == 1:
        return texts[path.name]
    return tuple(SourceFile(name, text) for name, text in texts.items())


def _add_buffers(shader: Path, name: str, texts: dict[str, str]) -> None:
    with faults_named(name):
        named = directives.buffers_in(name, texts[name])
    for other in named:
        if other not in texts:
            if len(texts) == limits.PASSES:
                raise StudioError(f"{shader.name} is over the limit of {limits.PASSES} passes.")
            texts[other] = read_source(_beside(shader, other))
            _add_buffers(shader, other, texts)


def named_by(name: str, text: str) -> list[str]:
    """The files that a shader may need, from its folder. One that cannot be read names none."""
    with suppress(ValueError):
        if is_isf(text):
            return list(header_of(text).pictures.values())
        found = tabs.tabs_of(text).values() if tabs.is_export(text) else ()
        channels = [one for tab in found for one in tab.channels.values()]
        if found:
            return [place for one in channels if one.file for place in _places_of(one.file)]
        channels = list(directives.tab_of(name, text).channels.values())
        return [*directives.buffers_in(name, text), *(one.file for one in channels if one.file)]
    return []


def _places_of(name: str) -> tuple[str, str]:
    """An export names files of the site, which are used if they have been saved beside it."""
    return name.lstrip("/"), PurePosixPath(name).name


def pictures_beside(shader: Path, named: Mapping[str, str]) -> dict[str, Path]:
    """Where the pictures lie that a shader names."""
    if shader.suffix.lower() != tabs.SUFFIX:
        return {param: _beside(shader, name) for param, name in named.items()}
    found = {}
    for param, name in named.items():
        for place in _places_of(name):
            if is_inside(place) and (shader.parent / place).is_file():
                found[param] = _beside(shader, place)
    return found
