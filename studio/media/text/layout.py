"""Setting text: which glyph of which font goes where. Lengths are in ems, with y down."""

import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from studio.foundation.geometry import NOWHERE, Box
from studio.media.text.fonts import Font, fallback

_SHARE_LEFT = {"left": 0, "center": 0.5, "right": 1}
_LEADING = 1.25
_JOINER, _AS_EMOJI = "\u200d", "\ufe0f"
_ISOLATES = re.compile("[\u2066-\u2069]")  # which the bidi library does not know


class Glyph(NamedTuple):
    font: Font
    id: int
    x: float
    y: float
    ink: Box


@dataclass(frozen=True, eq=False)
class Layout:
    """About the text's anchor."""

    name: str  # all that it depends on, for the keys of cached frames
    glyphs: tuple[Glyph, ...]
    box: Box  # of its lines
    ink: Box
    lacking: str  # the letters that no font has

    def __repr__(self) -> str:
        return self.name

    @property
    def files(self) -> dict[Path, str]:
        return {glyph.font.path: glyph.font.fingerprint for glyph in self.glyphs}


class _Cluster(NamedTuple):
    """A letter with its accents, or a whole emoji."""

    start: int
    end: int
    level: int  # odd where it runs from right to left
    script: str
    font: Font


def _levels(line: str) -> list[int]:
    """Of each character, by Unicode's bidirectional algorithm."""
    if not any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in line):
        return [0] * len(line)
    from bidi import algorithm

    storage = algorithm.get_empty_storage()
    storage["base_level"] = algorithm.get_base_level(line)
    storage["base_dir"] = "LR"[storage["base_level"]]
    algorithm.get_embedding_levels(line, storage)
    for index, char in enumerate(storage["chars"]):
        char["index"] = index
    algorithm.explicit_embed_and_overrides(storage, False)
    algorithm.resolve_weak_types(storage, False)
    algorithm.resolve_neutral_types(storage, False)
    algorithm.resolve_implicit_levels(storage, False)
    found = {char["index"]: char["level"] for char in storage["chars"]}
    return [found.get(index, storage["base_level"]) for index in range(len(line))]


def _joins(before: str, letter: str) -> bool:
    """Whether a character belongs to the cluster before it."""
    is_skin_tone = "\U0001f3fb" <= letter <= "\U0001f3ff"
    is_mark = unicodedata.category(letter) in ("Mn", "Mc", "Me", "Cf")
    return is_skin_tone or is_mark or before == _JOINER


def _script(letter: str) -> str:
    """Empty for what every script uses, such as spaces and digits."""
    if letter < "\u0250":
        return "Latn" if letter.isalpha() else ""
    from fontTools.unicodedata import script

    return "" if (found := script(letter)) in ("Zyyy", "Zinh", "Zzzz") else str(found)


@lru_cache(maxsize=4096)
def _font_for(cluster: str, font: Font) -> Font:
    drawn = "".join(c for c in cluster if unicodedata.category(c) not in ("Cf", "Cc"))
    drawn = re.sub("[\ufe00-\ufe0f]", "", drawn)
    if font.has(drawn) and (_AS_EMOJI not in cluster or font.is_colour):
        return font
    is_emoji = _AS_EMOJI in cluster or unicodedata.category(cluster[0]) in ("So", "Cn")
    return fallback(drawn, font, is_emoji) or font


def _clusters(line: str, font: Font) -> list[_Cluster]:
    starts = [i for i in range(len(line)) if not (i and _joins(line[i - 1], line[i]))]
    levels, script = _levels(line), next(filter(None, map(_script, line)), "")
    found = []
    for start, end in zip(starts, [*starts[1:], len(line)], strict=False):
        script = _script(line[start]) or script
        found.append(_Cluster(start, end, levels[start], script, _font_for(line[start:end], font)))
    return found


def _runs(line: str, font: Font) -> list[_Cluster]:
    """Stretches that are shaped together, from left to right."""
    groups = (list(run) for _, run in groupby(_clusters(line, font), lambda one: one[2:]))
    runs = [run[0]._replace(end=run[-1].end) for run in groups]
    for level in range(max((run.level for run in runs), default=0), 0, -1):
        stretches = groupby(runs, lambda run: run.level >= level)  # noqa: B023
        runs = [run for deep, some in stretches for run in list(some)[:: -1 if deep else 1]]
    return runs


def _shaped(line: str, run: _Cluster) -> Any:
    import uharfbuzz as hb

    buffer = hb.Buffer()
    buffer.add_codepoints(list(map(ord, line)), run.start, run.end - run.start)
    buffer.direction, buffer.language = "rtl" if run.level % 2 else "ltr", "und"
    buffer.guess_segment_properties()
    hb.shape(run.font.shaper, buffer)
    return zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)


def _set_line(line: str, font: Font, lacking: list[str]) -> tuple[list[Glyph], float]:
    """Its glyphs from the origin along the baseline, and its width."""
    glyphs, pen = [], 0.0
    for run in _runs(line, font):
        em = run.font.units
        for info, place in _shaped(line, run):
            if not info.codepoint:
                lacking.append(line[info.cluster])
            x, y = pen + place.x_offset / em, -place.y_offset / em
            pen += place.x_advance / em
            if (ink := run.font.shaper.get_glyph_extents(info.codepoint)) and ink.width:
                left, top = x + ink.x_bearing / em, y - ink.y_bearing / em
                box = Box(left, top, left + ink.width / em, top - ink.height / em)
                glyphs.append(Glyph(run.font, info.codepoint, x, y, box))
    return glyphs, pen


@lru_cache(maxsize=1024)
def set_text(text: str, font: Font, align: str) -> Layout:
    """The lines are centred on the anchor from top to bottom."""
    lines = _ISOLATES.sub("", text).expandtabs(4).splitlines()
    extents = font.shaper.get_font_extents("ltr")
    to_baseline = (extents.ascender + extents.descender) / 2 / font.units
    glyphs: list[Glyph] = []
    lacking: list[str] = []
    box = ink = NOWHERE
    for index, line in enumerate(lines):
        own, width = _set_line(line, font, lacking)
        left, middle = -width * _SHARE_LEFT[align], (index - (len(lines) - 1) / 2) * _LEADING
        box |= Box(left, middle - _LEADING / 2, left + width, middle + _LEADING / 2)
        for glyph in own:
            moved = glyph.ink.shifted(left, middle + to_baseline)
            glyphs.append(Glyph(*glyph[:2], glyph.x + left, glyph.y + middle + to_baseline, moved))
            ink |= moved
    name = ascii((text, align, sorted({glyph.font.fingerprint for glyph in glyphs})))
    return Layout(name + font.fingerprint, tuple(glyphs), box, ink, "".join(dict.fromkeys(lacking)))
