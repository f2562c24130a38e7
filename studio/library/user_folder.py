"""Users' own shaders: their files, and their folder in the library."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from studio import library
from studio.foundation.errors import StudioError
from studio.foundation.paths import RESOURCES, data_folder
from studio.library.headers import Effect, credit_in, parse_effect
from studio.shaders.source_files import read_source

SUFFIXES = (".glsl", ".frag", ".fs")


def folder() -> Path:
    return data_folder() / "effects"


def library_files() -> list[Path]:
    """Those in the folder itself, then each collection's."""
    paths = [*folder().glob("*"), *folder().glob("*/*")]
    shaders = (path for path in paths if path.suffix.lower() in SUFFIXES and path.is_file())
    return sorted(shaders, key=lambda path: (path.parent != folder(), str(path).lower()))


def with_folders_opened(sources: list[str]) -> Iterator[str]:
    for source in sources:
        inside = sorted(Path(source).rglob("*")) if not library.is_bundled(source) else []
        yield from [str(path) for path in inside if path.suffix.lower() in SUFFIXES] or [source]


def summary(path: Path) -> str:
    """Who made it, without the cost of parsing it."""
    with suppress(StudioError):
        return credit_in(read_source(path))
    return ""


def read_shader(path: Path) -> Effect:
    # With its suffix, the id can never be that of a bundled effect.
    return parse_effect(path.name, read_source(path))


def template(kind: str) -> Effect:
    return parse_effect(f"my-{kind}.glsl", read_source(RESOURCES / "templates" / f"{kind}.glsl"))
