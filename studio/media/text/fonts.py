"""Typefaces: the bundled one, those that are installed, and any font file."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from PIL import ImageFont

from studio.foundation.errors import StudioError

SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")


def open_font(path: Path, size: float = 100) -> ImageFont.FreeTypeFont:
    """A file that is not there is looked for by its name among the installed fonts."""
    try:
        return ImageFont.truetype(path, size)
    except OSError as error:
        if path.exists():
            raise StudioError(f"{path} is not a font that can be scaled ({error}).") from None
        raise StudioError(f"The font {path} is missing. Install it, or choose another.") from None


def located(path: Path) -> Path:
    """Where the font really is."""
    if path.is_file():
        return path
    if not (found := _installed_as(path)).is_file():
        _installed_as.cache_clear()
        return _installed_as(path)
    return found


@lru_cache(maxsize=64)
def _installed_as(path: Path) -> Path:
    """Searching takes too long to do at every frame."""
    return Path(str(open_font(path).path))


def families(folders: list[Path]) -> dict[str, dict[str, Path]]:
    """The file of each style of each family, in order of name."""
    found: dict[str, dict[str, Path]] = {}
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if path.suffix.lower() in SUFFIXES:
            with suppress(StudioError):
                family, style = open_font(path).getname()
                found.setdefault(family or path.stem, {}).setdefault(style or "Regular", path)
    return dict(sorted(found.items(), key=lambda item: item[0].casefold()))
