"""One GLSL file of an effect or of a library, and the TOML header that opens it."""

import tomllib
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from typing import Annotated, Any, Literal

import msgspec

from studio.foundation.errors import StudioError, suggest
from studio.foundation.paths import EFFECTS
from studio.library.passes import Need, PassSpec
from studio.shaders.tree.tokens import with_plain_spaces

Kind = Literal["generator", "shape", "filter", "distortion", "wipe", "transition"]
Role = Literal["generator", "filter", "transition"]
Edges = Literal["clear", "repeat"]
_Sample = Literal[
    "dandelions.jpg",
    "mountains.jpg",
    "brushes.jpg",
    "logo.png",
    "blobs.png",
    "green-screen.jpg",
    "text",
    "shapes",
]
_LIBRARY = EFFECTS / "lib"


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The parameters that the curve editor plots as a profile in space."""

    function: str
    width: str
    middle: str = ""


class Header(msgspec.Struct, forbid_unknown_fields=True):
    title: str = ""
    code_title: str = ""
    description: str = ""
    author: str = ""
    licence: str = ""
    kind: Kind | None = None
    role: Role | None = None
    family: str = ""
    keywords: str = ""
    duration: Annotated[float, msgspec.Meta(gt=0, le=60)] = 1.0
    easing: str = "smoothstep"
    collection: str = ""
    order: int = 100
    poster: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.45
    sample: _Sample = "dandelions.jpg"
    uses: tuple[str, ...] = ()
    plot: Profile | None = None
    matte: bool = False
    overlay: tuple[str, ...] = ()
    steady: bool = False
    pointwise: bool = False
    reach: dict[str, float | tuple[float, float]] | None = None
    edges: Edges = "clear"
    opaque: tuple[str, ...] | None = None
    needs: dict[Need, str] = {}
    passes: dict[str, PassSpec] = {}
    presets: dict[str, dict[str, Any]] = {}
    names: dict[str, tuple[str, ...]] = {}
    params: dict[str, dict[str, Any]] = {}


@dataclass(frozen=True)
class Part:
    """One file's share of a shader."""

    name: str
    code: str
    header: Header
    guarded: str = ""  # of a user's code: what the driver gets in its place
    cost: int = 0  # and its size in tokens, with every call written out
    origins: tuple[str, ...] = ()  # of translated code: the user's file and line for each line


def read_part(name: str, source: str) -> Part:
    """The header is the comment that opens the file; the first other line ends it."""
    source = with_plain_spaces(source)
    lines = [line.strip() for line in source.split("\n")]
    blank = len(list(takewhile(lambda line: not line, lines)))
    comment = takewhile(lambda line: line.startswith("//"), lines[blank:])
    text = "\n" * blank + "\n".join(line[2:] for line in comment) + "\n"
    try:
        return Part(name, source, msgspec.convert(tomllib.loads(text), Header))
    except (ValueError, RecursionError) as error:
        raise StudioError(
            f"{name}: the comment that opens the file is not a valid header: {error}. "
            'It must be TOML, starting like: // kind = "wipe"'
        ) from None


@cache
def library_part(name: str) -> Part:
    return read_part(f"lib/{name}.glsl", (_LIBRARY / f"{name}.glsl").read_text("utf-8"))


def libraries_for(names: tuple[str, ...], user: str) -> dict[str, Part]:
    """The named libraries, each after those that it uses."""
    found: dict[str, Part] = {}
    for name in names:
        if name not in _library_names():
            advice = suggest(name, _library_names())
            raise StudioError(f"{user}: there is no library '{name}' to use. {advice}")
        part = library_part(name)
        found |= libraries_for(part.header.uses, part.name) | {name: part}
    return found


@cache
def _library_names() -> list[str]:
    return sorted(path.stem for path in _LIBRARY.glob("*.glsl"))
