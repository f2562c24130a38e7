"""A Metal shader as a project keeps it: with the files that it needs, and how it is used."""

import re
from collections.abc import Mapping
from pathlib import PureWindowsPath
from typing import Annotated

from msgspec import Meta, Struct, structs

from studio.foundation import limits

SUFFIX = ".metal"
HEADER_SUFFIXES = (".h", ".hpp", ".inc", ".msl")
_STITCHABLE = re.compile(r"^(?![ \t]*(?://|\*)).*?\[\[[\s\w,]{0,40}\bstitchable\b", re.MULTILINE)


class SourceFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # its path from the shader's folder
    text: Annotated[str, Meta(max_length=limits.SHADER_BYTES)]

    def __post_init__(self) -> None:
        if not (is_inside(self.name) and is_metal_file(self.name)):
            raise ValueError(f"'{self.name[:100]}' is no name for a file in a shader's folder")


class MetalSource(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    # The first is the shader's own.
    files: Annotated[tuple[SourceFile, ...], Meta(min_length=1, max_length=limits.SHADER_FILES)]
    function: str = ""  # by default the one that is named like the file, or else the first
    progress: str = ""  # the argument that a transition moves. Without one it is a filter

    @classmethod
    def of(cls, name: str, text: str) -> "MetalSource":
        return cls((SourceFile(name, text),))

    @property
    def texts(self) -> Mapping[str, str]:
        return {file.name: file.text for file in self.files}


ShaderSource = str | MetalSource  # the text of any other shader


def texts_of(source: ShaderSource) -> Mapping[str, str]:
    """By the name of each file. GLSL has one, with no name."""
    return source.texts if isinstance(source, MetalSource) else {"": source}


def edited(source: ShaderSource, name: str, text: str) -> ShaderSource:
    """A shader with new text in one of its files."""
    if isinstance(source, str):
        return text
    files = (SourceFile(name, text) if file.name == name else file for file in source.files)
    return structs.replace(source, files=tuple(files))


def is_inside(name: str) -> bool:
    """Whether a path stays within the folder that it starts from, on any system."""
    path = PureWindowsPath(name)
    return not (path.anchor or ".." in path.parts or "\0" in name)


def is_metal_file(name: str) -> bool:
    return name.lower().endswith((SUFFIX, *HEADER_SUFFIXES))


def is_stitchable(text: str) -> bool:
    return bool(_STITCHABLE.search(text))
