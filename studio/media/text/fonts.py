"""Typefaces: the bundled one, those that are installed, and any font file."""

import io
import os
import sys
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import platformdirs

from studio.foundation import limits
from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes
from studio.foundation.fingerprints import fingerprint
from studio.foundation.paths import FONTS

SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_FAMILY, _STYLE, _WIDER_FAMILY, _WIDER_STYLE = 1, 2, 16, 17  # ids in a font's table of names


@dataclass(frozen=True, eq=False)
class Font:
    """One face, at one weight."""

    name: str  # all that its glyphs depend on
    shaper: Any  # HarfBuzz's font
    files: Mapping[Path, str] = field(default_factory=dict)  # fingerprinted

    @cached_property
    def units(self) -> int:
        """The font's units in an em."""
        return int(self.shaper.face.upem)

    @cached_property
    def is_colour(self) -> bool:
        face = self.shaper.face
        return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

    @property
    def weight(self) -> float:
        import uharfbuzz as hb

        return float(self.shaper.get_style_value(hb.StyleTag.WEIGHT))

    @property
    def has_weights(self) -> bool:
        """Whether it is a variable font whose weight can be chosen."""
        return any(axis.tag == "wght" for axis in self.shaper.face.axis_infos)

    @property
    def title(self) -> str:
        family, style = _names(self.shaper.face)
        return family if self.has_weights or style == "Regular" else f"{family} {style}"

    def has(self, letters: str) -> bool:
        return all(self.shaper.get_nominal_glyph(ord(letter)) for letter in letters)


def _font_files() -> list[Path]:
    if sys.platform == "win32":
        folders = [Path(os.environ["WINDIR"], "Fonts")]
        folders.append(platformdirs.user_data_path() / "Microsoft/Windows/Fonts")
    elif sys.platform == "darwin":
        folders = [Path(root, "Library/Fonts") for root in (Path.home(), "/", "/System")]
    else:
        shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
        folders = [Path(root, "fonts") for root in (platformdirs.user_data_dir(), *shared)]
        folders.append(Path.home() / ".fonts")
    paths = (path for folder in folders for path in sorted(folder.rglob("*")))
    return [path for path in paths if path.suffix.lower() in SUFFIXES]


@lru_cache(maxsize=64)
def _installed_as(name: str) -> Path | None:
    """Searching takes too long to do at every frame."""
    return next((path for path in _font_files() if path.name == name), None)


def located(path: Path) -> Path:
    """A file that is not there is looked for by its name among the installed fonts."""
    if path.is_file():
        return path
    if (found := _installed_as(path.name)) and found.is_file():
        return found
    raise StudioError(f"The font {path} is missing. Install it, or choose another.")


def look_again() -> None:
    """Forget which fonts were found to be installed."""
    _installed_as.cache_clear()


def open_font(path: Path, face: int = 0, weight: float = 0) -> Font:
    """`face` counts from 0 in a collection. A `weight` of 0 is a variable font's own."""
    path = located(path)
    return _opened(path, fingerprint(path) or "", face, weight)


@lru_cache(maxsize=256)
def _opened(path: Path, version: str, index: int, weight: float) -> Font:
    import uharfbuzz as hb  # most projects have no text

    face = _face(path, version, index)
    font = Font(f"{version} {index} {weight}", hb.Font(face), {path: version})
    if weight:
        font.shaper.set_variation("wght", weight)
    return font


@lru_cache(maxsize=32)
def _face(path: Path, version: str, index: int) -> Any:
    import uharfbuzz as hb

    data = read_bytes(path, limits.FONT_BYTES)
    data = _unpacked(data) if data.startswith((b"wOFF", b"wOF2")) else data
    face = hb.Face(data, index)
    if 0 < face.count <= index:
        raise StudioError(f"{path} has no face {index}. Its last is {face.count - 1}.")
    if not (face.glyph_count and "cmap" in face.table_tags):
        raise StudioError(f"{path} is not a font that can be read. Use TTF, OTF or WOFF.")
    if path.parent != FONTS and _is_cut_off(data, index):
        raise StudioError(f"The font {path} is cut off. Copy or download it again.")
    return face


def _is_cut_off(data: bytes, index: int) -> bool:
    """HarfBuzz would draw what is left of it, and say nothing."""
    from fontTools.ttLib import TTLibError
    from fontTools.ttLib.sfnt import SFNTReader

    with suppress(TTLibError):
        tables = SFNTReader(io.BytesIO(data), fontNumber=index).tables.values()
        return any(table.offset + table.length > len(data) for table in tables)
    return False


def _unpacked(web_font: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    with suppress(Exception):  # a damaged font can raise anything, and is named by the caller
        font = TTFont(io.BytesIO(web_font))
        font.flavor = None
        font.save(plain := io.BytesIO())
        return plain.getvalue()
    return b""


def _names(face: Any) -> tuple[str, str]:
    """Its family and its style."""
    family = face.get_name(_WIDER_FAMILY) or face.get_name(_FAMILY) or "Unnamed"
    return family, face.get_name(_WIDER_STYLE) or face.get_name(_STYLE) or "Regular"


class Style(NamedTuple):
    """A choice of typeface, with what `open_font` needs."""

    family: str
    name: str
    path: Path
    face: int
    weight: float


def styles_in(path: Path) -> Iterator[Style]:
    """Each face of a file, and of a variable one each named weight."""
    import uharfbuzz as hb

    with suppress(hb.HarfBuzzError, UnicodeError):
        blob = hb.Blob.from_file_path(path)
        for index in range(hb.Face(blob).count):
            face = hb.Face(blob, index)
            family, name = _names(face)
            weights = _named_weights(face) or {name: 0.0}
            yield from (Style(family, one, path, index, weights[one]) for one in weights)


def _named_weights(face: Any) -> dict[str, float]:
    """The named instances of a variable font that differ from its default only in weight."""
    found = {}
    for instance in face.named_instances:
        places = list(zip(face.axis_infos, instance.design_coords, strict=True))
        if all(axis.tag == "wght" or at == axis.default_value for axis, at in places):
            weight = next((at for axis, at in places if axis.tag == "wght"), 0.0)
            found[face.get_name(instance.subfamily_name_id) or f"{weight:g}"] = weight
    return found


@cache
def _survey() -> Task[list[Style]]:
    return Task(lambda: [style for path in _font_files() for style in styles_in(path)])


def families() -> dict[str, dict[str, Style]]:
    """The styles of each installed family, in order of name."""
    found: dict[str, dict[str, Style]] = {}
    for style in sorted(_survey().result(), key=lambda style: style.family.casefold()):
        found.setdefault(style.family, {}).setdefault(style.name, style)
    return found
