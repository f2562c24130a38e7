"""The installed font that stands in for a letter. Skia asks the system's own font manager."""

import os
import sys
from functools import cache, lru_cache
from hashlib import blake2b
from typing import Any

from studio.media.text import segments
from studio.media.text.fonts import Font

_EMOJI = "und-Zsye"  # the language tag that asks for a colour emoji font


@lru_cache(maxsize=4096)
def font_for(letter: str, font: Font, language: str) -> Font:
    """The font itself if it has the letter, with all its marks, or if no other does."""
    needed, is_emoji = segments.visible(letter), segments.is_emoji(letter)
    if font.has(needed) and (font.is_colour or not segments.asks_for_colour(letter)):
        return font
    for character in needed:
        other = _installed_with(character, round(font.weight), _EMOJI if is_emoji else language)
        if other and other.has(needed):
            return other
    return font


@cache
def _manager() -> Any:
    import skia  # it takes a while, and most text needs no other font

    # The fontconfig inside Skia warns of each setting that is newer than itself.
    sys.stderr.flush()
    kept = os.dup(2)
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), 2)
        try:
            return skia.FontMgr()
        finally:
            os.dup2(kept, 2)
            os.close(kept)


_opened: dict[tuple[str, int], Font] = {}


def _installed_with(character: str, weight: int, language: str) -> Font | None:
    import skia

    style = skia.FontStyle(weight, skia.FontStyle.kNormal_Width, skia.FontStyle.kUpright_Slant)
    family = "emoji" if language == _EMOJI else "sans-serif"
    languages = [language] if language else []
    typeface = _manager().matchFamilyStyleCharacter(family, style, languages, ord(character))
    if typeface is None:
        return None
    key = f"{typeface.getFamilyName()} {typeface.getPostScriptName()}", weight
    if key not in _opened:
        _opened[key] = _as_font(typeface, *key)
    return _opened[key]


def _as_font(typeface: Any, name: str, weight: int) -> Font:
    """HarfBuzz reads its tables through Skia, since a system need not say where its files are."""
    import uharfbuzz as hb

    @cache  # HarfBuzz borrows the bytes
    def table(tag: str) -> bytes:
        return bytes(typeface.getTableData(int.from_bytes(tag.encode("latin-1"))))

    shaper = hb.Font(hb.Face.create_for_tables(lambda _face, tag, _data: table(tag), None))
    shaper.set_variation("wght", weight)
    return Font(f"{name} {weight} {blake2b(table('head'), digest_size=8).hexdigest()}", shaper)
