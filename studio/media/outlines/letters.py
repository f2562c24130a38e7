"""The outline of set text."""

from collections.abc import Iterable
from functools import lru_cache

from studio.foundation.geometry import Affine
from studio.media.outlines import regions
from studio.media.outlines.outline import Outline
from studio.media.text.fonts import Font
from studio.media.text.shaping import Glyph


@lru_cache(maxsize=2048)
def glyph_outline(font: Font, glyph: int) -> Outline:
    """A glyph's region, in ems from its origin."""
    drawn = regions.drawn(lambda pen: font.shaper.draw_glyph_with_pen(glyph, pen))
    return regions.filled(drawn.mapped(Affine.scaling(1 / font.units, -1 / font.units)))


def outline_of(glyphs: Iterable[Glyph]) -> Outline:
    """The region of all but those that have colours of their own, in ems."""
    return _united(tuple(glyph for glyph in glyphs if not glyph.font.is_colour))


@lru_cache(maxsize=256)
def _united(glyphs: tuple[Glyph, ...]) -> Outline:
    return regions.united(
        glyph_outline(glyph.font, glyph.id).mapped(Affine.translation(glyph.x, glyph.y))
        for glyph in glyphs
    )
