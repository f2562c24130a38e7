"""Setting text: which glyph of which font goes where. Lengths are in ems, with y down."""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from operator import or_
from pathlib import Path
from typing import NamedTuple

from studio.foundation.geometry import NOWHERE, Box
from studio.media.text import segments
from studio.media.text.fonts import Font
from studio.media.text.shaping import Glyph, Shaper
from studio.media.text.wrapping import Wrapper, scale_that_fits

_SHARE_LEFT = {"left": 0, "center": 0.5, "right": 1}
_MOST_NAMED = 8


class Setting(NamedTuple):
    """How text is to be set."""

    align: str = "center"
    tracking: float = 0.0
    leading: float = 1.25
    width: float = math.inf
    height: float = math.inf
    wrap: bool = True
    shrink: bool = False


class Letter(NamedTuple):
    """Characters that are drawn as one. It may be a space, and have no glyphs."""

    start: int  # in the text
    end: int
    line: int
    word: int  # where its word starts in the text
    box: Box  # as wide as its advance, and as high as its line
    right_to_left: bool
    is_joined: bool  # its script's letters touch their neighbours
    glyphs: tuple[Glyph, ...]


class Line(NamedTuple):
    start: int
    end: int  # before the line end, or the spaces at which it wraps
    box: Box
    baseline: float


@dataclass(frozen=True, eq=False)
class Layout:
    """About the text's anchor."""

    name: str  # all that it depends on, for the keys of cached frames
    text: str
    letters: tuple[Letter, ...]  # in reading order
    lines: tuple[Line, ...]
    scale: float  # by which it must shrink to fit
    notes: tuple[str, ...]  # of letters that no font has

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def glyphs(self) -> tuple[Glyph, ...]:
        return tuple(glyph for letter in self.letters for glyph in letter.glyphs)

    @cached_property
    def box(self) -> Box:
        """Of its lines."""
        return reduce(or_, (line.box for line in self.lines), NOWHERE)

    @cached_property
    def ink(self) -> Box:
        return reduce(or_, (glyph.ink for glyph in self.glyphs), NOWHERE)

    @cached_property
    def fonts(self) -> set[Font]:
        return {glyph.font for glyph in self.glyphs}

    @cached_property
    def has_colours(self) -> bool:
        """Whether some glyph has its own, as an emoji does."""
        return any(font.is_colour for font in self.fonts)

    @cached_property
    def files(self) -> dict[Path, str]:
        return {path: version for font in self.fonts for path, version in font.files.items()}


class _Row(NamedTuple):
    """A line before it is shaped."""

    shaper: Shaper
    offset: int  # of its paragraph in the text
    start: int  # in its paragraph
    end: int


def _paragraphs(text: str) -> Iterator[tuple[int, str]]:
    """Each with where it starts. After a last line end comes an empty one, for the caret."""
    offset = 0
    for with_end in (text + "\0").splitlines(keepends=True):
        yield offset, with_end.splitlines()[0][: len(text) - offset]
        offset += len(with_end)


@lru_cache(maxsize=256)
def _shaper(text: str, font: Font, tracking: float, language: str) -> Shaper:
    return Shaper(text, font, tracking, language)


_wrapper = lru_cache(maxsize=256)(Wrapper)


def _rows(text: str, font: Font, setting: Setting) -> tuple[list[_Row], float]:
    """The lines, and the scale at which they fit."""
    language, tracking = segments.language_of(text), setting.tracking
    shapers = {at: _shaper(one, font, tracking, language) for at, one in _paragraphs(text)}
    whole = [_Row(one, at, 0, len(one.paragraph.text)) for at, one in shapers.items()]
    if math.isinf(setting.width) or not (setting.wrap or setting.shrink):
        return whole, 1.0
    wrappers = [_wrapper(row.shaper, tracking) for row in whole]
    room = setting.height / setting.leading
    if not setting.wrap:
        widest = max(setting.width, *(one.width for one in wrappers))
        return whole, min(setting.width / widest, room / len(whole))
    scale = scale_that_fits(wrappers, setting.width, room) if setting.shrink else 1.0
    rows = []
    for row, wrapper in zip(whole, wrappers, strict=True):
        for start, end in wrapper.lines(setting.width / scale):
            shown = row.shaper.paragraph.text[start:end].rstrip()
            rows.append(row._replace(start=start, end=start + len(shown)))
        rows[-1] = rows[-1]._replace(end=row.end)
    return rows, scale


def _name(text: str, setting: Setting, font: Font, letters: Sequence[Letter]) -> str:
    others = sorted({glyph.font.name for letter in letters for glyph in letter.glyphs})
    return ascii((text, tuple(setting), font.name, others))


def _named(letter: str) -> str:
    code = f"U+{ord(letter[0]):04X}"
    return f"{letter} ({code})" if letter.isprintable() else code


def _notes(lacking: Sequence[str]) -> tuple[str, ...]:
    if not lacking:
        return ()
    named = [_named(letter) for letter in lacking]
    more = f" and {len(named) - _MOST_NAMED} more" if len(named) > _MOST_NAMED else ""
    shows = "it shows as a box" if len(named) == 1 else "they show as boxes"
    listed = ", ".join(named[:_MOST_NAMED]) + more
    return (f"No installed font has {listed}, so {shows}. Install a font for that script.",)


@lru_cache(maxsize=1024)
def set_text(text: str, font: Font, setting: Setting) -> Layout:
    """The lines are centred on the anchor from top to bottom."""
    rows, scale = _rows(text, font, setting)
    count = len(rows) - (len(rows) > 1 and rows[-1].end == 0)  # the caret's own line takes no room
    extents = font.shaper.get_font_extents("ltr")
    to_baseline = (extents.ascender + extents.descender) / 2 / font.units
    letters, lines, lacking = [], [], {}
    for index, (shaper, offset, start, end) in enumerate(rows):
        clusters, words = shaper.line(start, end), shaper.paragraph.words
        width = sum(cluster.advance for cluster in clusters)
        if clusters and not clusters[-1].is_joined:
            width -= setting.tracking
        pen, top = -width * _SHARE_LEFT[setting.align], (index - count / 2) * setting.leading
        box = Box(pen, top, pen + width, top + setting.leading)
        baseline = box.middle[1] + to_baseline
        lines.append(Line(offset + start, offset + end, box, baseline))
        for cluster in clusters:
            letter = Letter(
                start=offset + cluster.start,
                end=offset + cluster.end,
                line=index,
                word=offset + words[bisect_right(words, cluster.start) - 1],
                box=box._replace(left=pen, right=min(pen + cluster.advance, box.right)),
                right_to_left=cluster.right_to_left,
                is_joined=cluster.is_joined,
                glyphs=tuple(glyph.shifted(pen, baseline) for glyph in cluster.glyphs),
            )
            letters.append(letter)
            pen += cluster.advance
            if cluster.is_lacking:
                lacking[text[letter.start : letter.end]] = True
    letters.sort(key=lambda letter: letter.start)
    name = _name(text, setting, font, letters)
    return Layout(name, text, tuple(letters), tuple(lines), scale, _notes(list(lacking)))
