"""The outline of set text."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import ImageFilter

from studio.foundation.geometry import Affine
from studio.media.outlines import regions
from studio.media.outlines.outline import Outline, polygon
from studio.media.outlines.polygons import thinned
from studio.media.text.fonts import Font
from studio.media.text.glyphs import in_colour
from studio.media.text.shaping import Glyph

_TRACED_PIXELS = 256


@lru_cache(maxsize=2048)
def glyph_outline(font: Font, glyph: int) -> Outline:
    """A glyph's region, in ems from its origin."""
    drawn = regions.drawn(lambda pen: font.shaper.draw_glyph_with_pen(glyph, pen))
    return regions.filled(drawn.mapped(Affine.scaling(1 / font.units, -1 / font.units)))


@lru_cache(maxsize=256)
def _silhouette(glyph: Glyph) -> Outline:
    """Where a glyph with colours of its own is opaque. It may be a picture, so it is traced."""
    import contourpy  # most text has no emoji with a border

    if glyph.ink.is_empty:
        return Outline()
    scale = _TRACED_PIXELS / max(glyph.ink.size)
    box = glyph.ink.mapped(Affine.scaling(scale, scale)).grown(8, 8).outer_pixels()
    matrix = Affine(scale, 0, 0, scale, -box.left, -box.top)
    alpha = in_colour(glyph, matrix, box.size).getchannel("A").filter(ImageFilter.GaussianBlur(1.5))
    lines: Any = contourpy.contour_generator(z=np.asarray(alpha, float)).lines(127.5)
    contours = (thinned(line[:-1] @ np.array([1, 1j]) + (0.5 + 0.5j), 0.1) for line in lines)
    traced = Outline(tuple(polygon(corners) for corners in contours if len(corners) > 2))
    return regions.filled(traced.mapped(matrix.inverse()), even_odd=True)


def _region(glyph: Glyph) -> Outline:
    if glyph.font.is_colour:
        own = _silhouette(glyph.shifted(-glyph.x, -glyph.y))
    else:
        own = glyph_outline(glyph.font, glyph.id)
    return own.mapped(Affine.translation(glyph.x, glyph.y))


def outline_of(glyphs: Iterable[Glyph], with_emoji: bool = False) -> Outline:
    """The region of some glyphs, in ems."""
    return _united(tuple(glyph for glyph in glyphs if with_emoji or not glyph.font.is_colour))


@lru_cache(maxsize=256)
def _united(glyphs: tuple[Glyph, ...]) -> Outline:
    return regions.united(map(_region, glyphs))
