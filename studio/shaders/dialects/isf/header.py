"""The JSON in the comment that opens an ISF file. Hosts forgive much in it, and so does this."""

import json
import re
from pathlib import PurePosixPath
from typing import Any, Literal

import msgspec

from studio.shaders.source_files import Files, SourceFile
from studio.shaders.sources import files_in
from studio.shaders.tree.tokens import with_plain_spaces

# The inputs that the studio gives to each kind of shader, and its names for them.
GIVEN_INPUTS: dict[str, dict[str, str]] = {
    "generator": {},
    "filter": {"inputImage": "source"},
    "transition": {"startImage": "from", "endImage": "to", "progress": "progress"},
}
# Up to the JSON. Only other comments and directives may stand before its comment.
_OPENING = re.compile(
    r"(?:\s|(?://|#|precision\b)[^\n]*|/\*(?!\**\s*\{).*?\*/)*+(/\*+\s*)(?=\{)", re.DOTALL
)
_SIGNS = re.compile(
    r'"(?:ISFVSN|INPUTS|PASSES|CATEGORIES|CREDIT|IMPORTED)"|\b(?:RENDERSIZE|(?:isf|vv)_FragNorm)'
)
_STRAY = re.compile(r'("(?:[^"\\]|\\.)*")|,(?=\s*[\]}])|//[^\n]*')
_VERTEX_SHADER = "void main() {\n    isf_vertShaderInit();\n}\n"


class Input(msgspec.Struct, rename="upper"):
    name: str
    type: str
    label: str | None = None
    description: str | None = None
    default: Any = None
    min: Any = None
    max: Any = None
    values: list[float] = []
    labels: list[Any] = []


class Pass(msgspec.Struct, rename="upper"):
    target: str = ""
    persistent: Any = False
    precise: Any = msgspec.field(default=False, name="FLOAT")
    width: str | float = "$WIDTH"
    height: str | float = "$HEIGHT"


class _Imported(msgspec.Struct, rename="upper"):
    path: str | list[str]
    name: str = ""


class Header(msgspec.Struct, rename="upper"):
    description: str = ""
    credit: str = ""
    categories: list[str] | str = []
    inputs: list[Input] = []
    passes: list[Pass] = []
    imported: dict[str, _Imported] | list[_Imported] = {}
    # Version 1 lists these apart from the passes, perhaps with their sizes.
    persistent_buffers: dict[str, Pass] | list[str] = []

    @property
    def kind(self) -> Literal["generator", "filter", "transition"]:
        kinds = {one.name: one.type for one in self.inputs}
        if [kinds.get(name) for name in GIVEN_INPUTS["transition"]] == ["image", "image", "float"]:
            return "transition"
        return "filter" if kinds.get("inputImage") == "image" else "generator"

    @property
    def topics(self) -> list[str]:
        named = [self.categories] if isinstance(self.categories, str) else self.categories
        return [" ".join(name.split())[:40] for name in named if name.strip()]

    @property
    def pictures(self) -> dict[str, str]:
        """The path of each imported picture. Raises ValueError."""
        listed = self.imported
        named = listed if isinstance(listed, dict) else {one.name: one for one in listed}
        if not all(isinstance(one.path, str) for one in named.values()):
            raise ValueError("it imports a cube map, and those are not supported.")
        return {name: str(one.path) for name, one in named.items()}


def is_isf(text: str) -> bool:
    return bool(_OPENING.match(text) and _SIGNS.search(text))


def titled(file_name: str) -> str:
    """An ISF file is named as its title is."""
    stem = PurePosixPath(file_name).stem
    return stem.capitalize() if stem.islower() else stem


def is_on(value: object) -> bool:
    return str(value).lower() not in ("false", "no", "none", "0", "0.0", "")


def _tidied(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Without nulls, with a pass's switches in capitals, and with words as text."""
    table = {
        name.upper() if name in ("persistent", "float") else name: value
        for name, value in pairs
        if value is not None
    }
    for name in table.keys() & {"LABEL", "CREDIT", "DESCRIPTION"}:
        listed = table[name] if isinstance(table[name], list) else [table[name]]
        table[name] = ", ".join(map(str, listed))
    return table


def header_of(text: str) -> Header:
    """Raises ValueError, with the line if the JSON is at fault."""
    opening = _OPENING.match(text)
    start = opening.end() if opening else 0
    comment = with_plain_spaces(text[start:].partition("*/")[0])
    body = _STRAY.sub(lambda found: found[1] or "", comment)
    try:
        decoder = json.JSONDecoder(strict=False, object_pairs_hook=_tidied)
        return msgspec.convert(decoder.raw_decode(body)[0], Header, strict=False)
    except json.JSONDecodeError as error:
        line = text.count("\n", 0, start) + error.lineno
        raise ValueError(f"line {line}: its ISF header is not valid JSON: {error.msg}.") from None
    except (ValueError, RecursionError) as error:
        raise ValueError(f"its ISF header is not valid: {error}.") from None


def without_header(text: str) -> str:
    """The code, with every line where it was."""
    if not (opening := _OPENING.match(text)):
        return text
    header, _, code = text[opening.start(1) :].partition("*/")
    return text[: opening.start(1)] + "\n" * header.count("\n") + code


def with_vertex_shader(source: str | Files, file_name: str) -> Files:
    """The shader with a vertex shader: its own, or else one that changes nothing."""
    name = PurePosixPath(file_name)
    own = files_in(source) or (SourceFile(f"{name.stem}.fs", str(source)),)
    return own if own[1:] else (*own, SourceFile(f"{name.stem}.vs", _VERTEX_SHADER))
