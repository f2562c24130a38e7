"""A shader's file as text, and writing an edit back without touching the rest of it."""

import re
from codecs import BOM_UTF8
from difflib import SequenceMatcher
from pathlib import Path, PureWindowsPath
from typing import Annotated

from msgspec import Meta, Struct

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes, replacing

GLSL_SUFFIXES, VERTEX_SUFFIXES = (".glsl", ".frag", ".fs"), (".vs", ".vert")
METAL_SUFFIX, HEADER_SUFFIXES = ".metal", (".h", ".hpp", ".inc", ".msl")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_UNKNOWN = "\ufffd"


class SourceFile(Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # its path from the shader's folder
    text: Annotated[str, Meta(max_length=limits.SHADER_BYTES)]

    def __post_init__(self) -> None:
        suffixes = (*GLSL_SUFFIXES, *VERTEX_SUFFIXES, METAL_SUFFIX, *HEADER_SUFFIXES)
        if not (is_inside(self.name) and self.name.lower().endswith(suffixes)):
            raise ValueError(f"'{self.name[:100]}' is no name for a file in a shader's folder")


# The first is the shader's own.
Files = Annotated[tuple[SourceFile, ...], Meta(min_length=1, max_length=limits.SHADER_FILES)]


def is_inside(name: str) -> bool:
    """Whether a path stays within the folder that it starts from, on any system."""
    path = PureWindowsPath(name)
    return not (path.anchor or ".." in path.parts or "\0" in name)


def _as_shown(text: str) -> str:
    # GLSL is ASCII but for its comments, so a stray byte there changes nothing.
    return _STRAY_BYTE.sub(_UNKNOWN, text).replace("\r\n", "\n").replace("\r", "\n")


def read_source(path: Path) -> str:
    source = read_bytes(path, limits.SHADER_BYTES).decode("utf-8-sig", "surrogateescape")
    if "\0" in source:
        raise StudioError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    return _as_shown(source)


def _lines(text: str) -> list[str]:
    return re.findall(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+", text)


def _merged(old: str, source: str) -> str:
    """`source`, with the line endings and the stray bytes of the text that it is an edit of."""
    before, after = _lines(old), _lines(source)
    ending = found[0] if (found := re.search(r"\r\n|\r|\n", old)) else "\n"
    matcher = SequenceMatcher(None, list(map(_as_shown, before)), after)
    pieces = []
    for change, start, end, new_start, new_end in matcher.get_opcodes():
        was = "".join(before[start:end])
        now = "".join(after[new_start:new_end]).replace("\n", ending)
        for stray in _STRAY_BYTE.findall(was):
            now = now.replace(_UNKNOWN, stray, 1)
        pieces.append(was if change == "equal" else now)
    return "".join(pieces)


def write_source(path: Path, source: str) -> None:
    with replacing(path) as draft:
        old = path.read_bytes() if path.is_file() else b""
        merged = _merged(old.decode("utf-8-sig", "surrogateescape"), source)
        mark = BOM_UTF8 if old.startswith(BOM_UTF8) else b""
        draft.write_bytes(mark + merged.encode(errors="surrogateescape"))
