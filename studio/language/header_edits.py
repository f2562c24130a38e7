"""Additions to the comment that opens a shader."""

import re

from studio.language.edits import Edit
from studio.language.given import library_of
from studio.language.names import Shader
from studio.language.symbols import Symbol

_HEADER = re.compile(r"\s*(?:^[ \t]*//.*\n)*", re.MULTILINE)


def header_end(text: str) -> int:
    found = _HEADER.match(text)
    return found.end() if found else 0


def appended(text: str, lines: list[str]) -> Edit:
    """A table of TOML at the end of the header."""
    end = header_end(text)
    return Edit(end, end, "//\n" + "".join(f"// {line}\n" for line in lines))


def using(shader: Shader, symbol: Symbol) -> list[Edit]:
    """What makes a shader use the library that a name is from, if it does not yet."""
    name, header = library_of(symbol.file), shader.text[: header_end(shader.text)]
    if not name or any(part.name == symbol.file for part in shader.effect.parts):
        return []
    if listed := re.search(r"(?m)^//\s*uses\s*=\s*\[(.*)\]", header):
        item = f'"{name}", ' if listed[1].strip() else f'"{name}"'
        return [] if f'"{name}"' in listed[1] else [Edit(listed.start(1), listed.start(1), item)]
    kind = re.search(r"(?m)^//\s*kind\s*=.*\n", header)
    return [Edit(kind.end(), kind.end(), f'// uses = ["{name}"]\n')] if kind else []
