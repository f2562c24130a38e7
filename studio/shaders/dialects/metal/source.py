"""A Metal shader as a project keeps it: with the files that it needs, and how it is used."""

import re
from collections.abc import Mapping

from msgspec import Struct

from studio.shaders.source_files import HEADER_SUFFIXES, METAL_SUFFIX, Files, SourceFile

_STITCHABLE = re.compile(r"^(?![ \t]*(?://|\*)).*?\[\[[\s\w,]{0,40}\bstitchable\b", re.MULTILINE)
_FUNCTION = re.compile(r"[^(;{]{0,200}?\b([A-Za-z]\w{0,60})\s*\(", re.ASCII)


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


def is_metal_file(name: str) -> bool:
    return name.lower().endswith((METAL_SUFFIX, *HEADER_SUFFIXES))


def file_name_for(text: str) -> str:
    """After its first function, so that two pasted shaders can go into one app."""
    mark = _STITCHABLE.search(text)
    function = mark and _FUNCTION.match(text, mark.end())
    return f"{function[1] if function else 'pasted'}{METAL_SUFFIX}"


def is_stitchable(text: str) -> bool:
    return bool(_STITCHABLE.search(text))
