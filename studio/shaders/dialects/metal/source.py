"""A Metal shader as a project keeps it: with the files that it needs, and how it is used."""

import re
from collections.abc import Mapping
from contextlib import suppress
from pathlib import PureWindowsPath
from typing import Annotated

from msgspec import Meta, Struct, structs

from studio.foundation import limits
from studio.shaders.dialects.shadertoy import tabs

SUFFIX = ".metal"
HEADER_SUFFIXES = (".h", ".hpp", ".inc", ".msl")
GLSL_SUFFIXES, VERTEX_SUFFIXES = (".glsl", ".frag", ".fs"), (".vs", ".vert")
_STITCHABLE = re.compile(r"^(?![ \t]*(?://|\*)).*?\[\[[\s\w,]{0,40}\bstitchable\b", re.MULTILINE)


class SourceFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # its path from the shader's folder
    text: Annotated[str, Meta(max_length=limits.SHADER_BYTES)]

    def __post_init__(self) -> None:
        is_glsl = self.name.lower().endswith(GLSL_SUFFIXES + VERTEX_SUFFIXES)
        if not (is_inside(self.name) and (is_glsl or is_metal_file(self.name))):
            raise ValueError(f"'{self.name[:100]}' is no name for a file in a shader's folder")


# The first is the shader's own.
Files = Annotated[tuple[SourceFile, ...], Meta(min_length=1, max_length=limits.SHADER_FILES)]


class MetalSource(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    files: Files
    function: str = ""  # by default the one that is named like the file, or else the first
    progress: str = ""  # the argument that a transition moves. Without one it is a filter

    @classmethod
    def of(cls, name: str, text: str) -> "MetalSource":
        return cls((SourceFile(name, text),))

    @property
    def texts(self) -> Mapping[str, str]:
        return {file.name: file.text for file in self.files}


# Any other shader is its text, or several files: ISF with a vertex shader, or VS Code's buffers.
ShaderSource = str | Files | MetalSource


def files_in(source: ShaderSource) -> Files:
    """Those that it has on disk. One text alone has no name, and is not listed."""
    if isinstance(source, MetalSource):
        return source.files
    return () if isinstance(source, str) else source


def texts_of(source: ShaderSource) -> Mapping[str, str]:
    """By the name of each file, or of each of Shadertoy's tabs. One text alone has no name."""
    if not isinstance(source, str):
        return {file.name: file.text for file in files_in(source)}
    if tabs.is_export(source):
        with suppress(ValueError):
            return {name: tab.code for name, tab in tabs.tabs_of(source).items()}
    return {"": source}


def edited(source: ShaderSource, name: str, text: str) -> ShaderSource:
    """A shader with new text in one of its files or tabs."""
    if isinstance(source, str):
        if text == texts_of(source).get(name):
            return source
        return tabs.with_tab(source, name, text) if name else text
    files = tuple(SourceFile(name, text) if one.name == name else one for one in files_in(source))
    return structs.replace(source, files=files) if isinstance(source, MetalSource) else files


def is_inside(name: str) -> bool:
    """Whether a path stays within the folder that it starts from, on any system."""
    path = PureWindowsPath(name)
    return not (path.anchor or ".." in path.parts or "\0" in name)


def is_metal_file(name: str) -> bool:
    return name.lower().endswith((SUFFIX, *HEADER_SUFFIXES))


def is_stitchable(text: str) -> bool:
    return bool(_STITCHABLE.search(text))
