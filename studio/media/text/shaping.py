"""One line of text as glyphs, from HarfBuzz. Lengths are in ems, with y down."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from studio.foundation.geometry import Box
from studio.media.text import segments
from studio.media.text.fallback import font_for
from studio.media.text.fonts import Font
from studio.media.text.segments import Paragraph

_TAB = 4  # spaces from one stop to the next
_NO_LIGATURES = {"liga": False, "clig": False}


class Glyph(NamedTuple):
    font: Font
    id: int
    x: float
    y: float
    ink: Box

    def shifted(self, x: float, y: float) -> "Glyph":
        return Glyph(self.font, self.id, self.x + x, self.y + y, self.ink.shifted(x, y))


class Cluster(NamedTuple):
    """Characters that are drawn as one: a letter with its accents, a ligature or an emoji."""

    start: int
    end: int
    right_to_left: bool
    is_joined: bool  # its script's letters touch their neighbours
    advance: float
    glyphs: tuple[Glyph, ...]  # from its own left end, on the baseline
    is_lacking: bool  # no font has it


class _Item(NamedTuple):
    """A stretch in one script and one font."""

    start: int
    end: int
    script: str
    font: Font


class Shaper:
    """Shapes any line of one paragraph."""

    def __init__(self, text: str, font: Font, tracking: float, language: str) -> None:
        self.paragraph, self._text = Paragraph(text), text
        self._tracking, self._language = tracking, language or "und"
        self._codes = [ord(" " if character < " " else character) for character in text]
        script = next(filter(None, map(segments.script_of, text)), "")
        self._letters = []
        for start, end in pairwise(self.paragraph.letters):
            script = segments.script_of(text[start]) or script
            own = font_for(text[start:end], font, language)
            self._letters.append(_Item(start, end, script, own))

    def line(self, start: int, end: int) -> list[Cluster]:
        """From left to right."""
        clusters: list[Cluster] = []
        for run in self.paragraph.runs(start, end):
            items = list(self._items(run.start, run.end))
            for item in reversed(items) if run.right_to_left else items:
                clusters += self._shaped(item, run.right_to_left)
        return clusters

    def _items(self, start: int, end: int) -> Iterator[_Item]:
        starts = self.paragraph.letters  # a run may part a letter from an unseen mark
        first, last = bisect_right(starts, start) - 1, bisect_left(starts, end)
        for _, alike in groupby(self._letters[first:last], lambda one: (one.script, one.font)):
            letters = list(alike)
            yield letters[0]._replace(
                start=max(letters[0].start, start), end=min(letters[-1].end, end)
            )

    def _shaped(self, item: _Item, right_to_left: bool) -> Iterator[Cluster]:
        import uharfbuzz as hb

        buffer = hb.Buffer()
        buffer.add_codepoints(self._codes, item.start, item.end - item.start)
        buffer.direction, buffer.language = "rtl" if right_to_left else "ltr", self._language
        buffer.guess_segment_properties()
        # As in CSS, tracking parts ligatures, and never the letters of a joined script.
        is_tracked = self._tracking and not segments.is_joined(item.script)
        hb.shape(item.font.shaper, buffer, _NO_LIGATURES if is_tracked else {})
        shaped = list(zip(buffer.glyph_infos, buffer.glyph_positions or (), strict=True))
        ends = dict(pairwise([*sorted({info.cluster for info, _ in shaped}), item.end]))
        for start, own in groupby(shaped, lambda pair: pair[0].cluster):
            pairs, first = list(own), self._text[start]
            glyphs, advance = _placed(pairs, item.font)
            if first == "\t":
                column = len(self._text[:start].expandtabs(_TAB))
                advance *= _TAB - column % _TAB
            is_joined = segments.is_joined(item.script) and first.isalpha()
            advance += 0 if is_joined else self._tracking
            is_lacking = not all(info.codepoint for info, _ in pairs)
            yield Cluster(start, ends[start], right_to_left, is_joined, advance, glyphs, is_lacking)


def _placed(shaped: Sequence[tuple[Any, Any]], font: Font) -> tuple[tuple[Glyph, ...], float]:
    """The glyphs that have ink, and the advance of all."""
    glyphs, pen, em = [], 0.0, font.units
    for info, place in shaped:
        x, y = pen + place.x_offset / em, -place.y_offset / em
        pen += place.x_advance / em
        if (ink := font.shaper.get_glyph_extents(info.codepoint)) and ink.width:
            left, top = x + ink.x_bearing / em, y - ink.y_bearing / em
            box = Box(left, top, left + ink.width / em, top - ink.height / em)
            glyphs.append(Glyph(font, info.codepoint, x, y, box))
    return tuple(glyphs), pen
