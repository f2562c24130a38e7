"""Typefaces: the bundled one, those that are installed, and any font file."""

import io
import os
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import platformdirs

from studio.foundation import limits
from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes
from studio.foundation.fingerprints import fingerprint

SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
_FAMILY, _STYLE, _WIDER_FAMILY, _WIDER_STYLE = 1, 2, 16, 17  # ids in a font's table of names


@dataclass(frozen=True, eq=False)
class Font:
    path: Path
    fingerprint: str
    shaper: Any  # HarfBuzz's font

    @property
    def units(self) -> int:
        """The font's units in an em."""
        return int(self.shaper.face.upem)

    @property
    def is_colour(self) -> bool:
        face = self.shaper.face
        return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)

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


def open_font(path: Path) -> Font:
    path = located(path)
    return _opened(path, fingerprint(path) or "")


@lru_cache(maxsize=32)
def _opened(path: Path, version: str) -> Font:
    import uharfbuzz as hb  # most projects have no text

    data = read_bytes(path, limits.FONT_BYTES)
    face = hb.Face(_unpacked(data) if data.startswith((b"wOFF", b"wOF2")) else data)
    if not (face.glyph_count and "cmap" in face.table_tags):
        raise StudioError(f"{path} is not a font that can be read. Use TTF, OTF or WOFF.")
    return Font(path, version, hb.Font(face))


def _unpacked(web_font: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    with suppress(Exception):  # a damaged font can raise anything, and is named by the caller
        font = TTFont(io.BytesIO(web_font))
        font.flavor = None
        font.save(plain := io.BytesIO())
        return plain.getvalue()
    return b""


@dataclass(frozen=True)
class Installed:
    font: Font  # mapped rather than read, so only for looking things up
    family: str
    style: str
    weight: float
    is_italic: bool


@cache
def _survey() -> Task[list[Installed]]:
    def survey() -> list[Installed]:
        import uharfbuzz as hb

        found = []
        for path in _font_files():
            with suppress(hb.HarfBuzzError, UnicodeError):
                font = hb.Font(face := hb.Face(hb.Blob.from_file_path(path)))
                if face.glyph_count:
                    family = face.get_name(_WIDER_FAMILY) or face.get_name(_FAMILY) or path.stem
                    style = face.get_name(_WIDER_STYLE) or face.get_name(_STYLE) or "Regular"
                    weight = font.get_style_value(hb.StyleTag.WEIGHT)
                    italic = bool(font.get_style_value(hb.StyleTag.ITALIC))
                    found.append(Installed(Font(path, "", font), family, style, weight, italic))
        return found

    return Task(survey)


def families() -> dict[str, dict[str, Path]]:
    """The file of each style of each installed family, in order of name."""
    found: dict[str, dict[str, Path]] = {}
    for one in sorted(_survey().result(), key=lambda one: one.family.casefold()):
        found.setdefault(one.family, {}).setdefault(one.style, one.font.path)
    return found


def fallback(letters: str, like: Font, colour: bool) -> Font | None:
    """The installed font that has these letters and is most like another."""
    import uharfbuzz as hb

    weight = like.shaper.get_style_value(hb.StyleTag.WEIGHT)

    def unlikeness(one: Installed) -> tuple[object, ...]:
        name = f"{one.family} {one.style}".lower()
        odd = any(word in name for word in ("mono", "condensed", "narrow", "resort"))
        upright_sans = one.is_italic, odd, "sans" not in name
        return one.font.is_colour != colour, *upright_sans, abs(one.weight - weight)

    having = (one for one in _survey().result() if one.font.has(letters))
    best = min(having, key=unlikeness, default=None)
    return open_font(best.font.path) if best else None
