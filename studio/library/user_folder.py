"""Users' own shaders: their files, and their folder in the library."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from studio import library
from studio.foundation.errors import StudioError
from studio.foundation.paths import RESOURCES, data_folder
from studio.library.effect import Effect
from studio.library.headers import credit_in, parse_effect, title_of
from studio.shaders import companions
from studio.shaders.dialects.isf import header as isf
from studio.shaders.dialects.metal import source as metal
from studio.shaders.dialects.shadertoy import tabs
from studio.shaders.source_files import GLSL_SUFFIXES, METAL_SUFFIX, read_source
from studio.shaders.sources import ShaderSource

SUFFIXES = (*GLSL_SUFFIXES, METAL_SUFFIX, tabs.SUFFIX)


def folder() -> Path:
    return data_folder() / "effects"


def library_files() -> list[Path]:
    """Those in the folder itself, then each collection's."""
    paths = {*folder().glob("*"), *folder().glob("*/*"), *folder().glob("*/*/**/*")}
    shaders = (path for path in paths if is_shader(path) and path.is_file())
    return sorted(shaders, key=lambda path: (path.parent != folder(), str(path).lower()))


def named_files() -> dict[str, Path]:
    """The library's files by the names that work as sources. A namesake takes its folder's too."""
    found: dict[str, Path] = {}
    for path in library_files():
        found.setdefault(
            f"{path.parent.name}-{path.stem}" if path.stem in found else path.stem, path
        )
    return found


def place_for(effect_id: str, source: ShaderSource) -> Path:
    """Where a project's shader is saved in the library. One with includes gets a folder."""
    name = Path(effect_id).name
    stem = Path(name).stem.strip(".") or "shader"
    if isinstance(source, str) and tabs.is_export(source):
        return folder() / f"{stem}{tabs.SUFFIX}"
    if isinstance(source, str):
        return folder() / (name if Path(name).suffix in GLSL_SUFFIXES else f"{name}.glsl")
    if not isinstance(source, metal.MetalSource):  # its files know each other by name
        return folder() / stem / source[0].name
    return (folder() / stem if source.files[1:] else folder()) / f"{stem}{METAL_SUFFIX}"


def collection_of(path: Path) -> Path:
    return folder().joinpath(*path.parent.relative_to(folder()).parts[:1])


def is_shader(path: Path) -> bool:
    """A Metal file that only holds helpers is none, and nor is most JSON."""
    if is_metal(path):
        with suppress(StudioError):
            return metal.is_stitchable(read_source(path))
    if path.suffix.lower() == tabs.SUFFIX:
        with suppress(StudioError):
            return tabs.is_export(read_source(path))
        return False
    return path.suffix.lower() in SUFFIXES


def with_folders_opened(sources: list[str]) -> Iterator[str]:
    for source in sources:
        inside = sorted(Path(source).rglob("*")) if not library.is_bundled(source) else []
        yield from [str(path) for path in inside if is_shader(path)] or [source]


class Summary(NamedTuple):
    title: str
    credit: str = ""
    description: str = ""
    role: str = ""  # if that is known
    categories: tuple[str, ...] = ()


def summary(path: Path) -> Summary:
    """What a file says of itself, without the cost of parsing its code."""
    title = title_of(path.name)
    with suppress(StudioError, ValueError):
        if tabs.is_export(text := read_source(path)):
            info = tabs.info_of(text)
            return Summary(info.name or title, info.username, info.description)
        if isf.is_isf(text):
            one = isf.header_of(text)
            return Summary(
                isf.titled(path.name), one.credit, one.description, one.kind, tuple(one.topics)
            )
        return Summary(title, credit_in(text))
    return Summary(title)


def is_metal(path: Path) -> bool:
    return path.suffix.lower() == METAL_SUFFIX


def functions_in(path: Path) -> list[str]:
    """The stitchable functions of a Metal file. Any other file has none."""
    if not is_metal(path):
        return []
    from studio.shaders.dialects.metal import linking

    return list(linking.Linked(linking.opened(path)).functions)


def read_shader(
    path: Path, function: str = "", progress: str = "", as_transition: bool = False
) -> Effect:
    """The rest choose, in a Metal file, the function and the float that a transition moves."""
    # With its suffix, the id can never be that of a bundled effect.
    if not is_metal(path):
        effect = parse_effect(path.name, companions.opened(path))
        found = companions.pictures_beside(path, effect.files)
        return replace(effect, found=found) if found else effect
    from studio.shaders.dialects.metal import linking  # the parser takes a while to import

    source = linking.chosen(linking.opened(path), function, progress, as_transition)
    return parse_effect(path.name, source)


def template(kind: str) -> Effect:
    if kind == "metal":
        return read_shader(RESOURCES / "templates/ripple.metal")
    name, file = ("My ISF.fs", "isf.fs") if kind == "isf" else (f"my-{kind}.glsl", f"{kind}.glsl")
    return parse_effect(name, read_source(RESOURCES / "templates" / file))
