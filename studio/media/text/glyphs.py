"""Drawing set text through a matrix, so that its edges are exact at any scale and angle."""

import io
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.foundation.geometry import Affine, Box, Size
from studio.media.fitting import Fitted, Window, fit_picture
from studio.media.text.shaping import Glyph


class Glyphs(Protocol):
    """A layout or a sheet."""

    @property
    def glyphs(self) -> tuple[Glyph, ...]: ...


def _shown(text: Glyphs, matrix: Affine, size: Size, colour: bool) -> list[Glyph]:
    view = Box(0, 0, *size).mapped(matrix.inverse())
    return [g for g in text.glyphs if g.font.is_colour == colour and not (g.ink & view).is_empty]


def _from_font_units(glyph: Glyph, matrix: Affine) -> Affine:
    scale = 1 / glyph.font.units
    return matrix @ Affine(scale, 0, 0, -scale, glyph.x, glyph.y)


def _rows(image: Any, size: Size, channels: int) -> NDArray[np.uint8]:
    if image is None or image.extents.height != size[1]:  # nothing was drawn
        return np.zeros((size[1], size[0] * channels), np.uint8)
    return np.frombuffer(image.buffer, np.uint8).reshape(size[1], -1)[:, : size[0] * channels]


def coverage(text: Glyphs, matrix: Affine, size: Size) -> NDArray[np.uint8]:
    """How much of each pixel the plain letters cover. `matrix` takes ems to pixels."""
    import uharfbuzz as hb

    rasteriser = hb.RasterDraw()
    rasteriser.extents = hb.RasterExtents(0, 0, *size, 0)
    for glyph in _shown(text, matrix, size, colour=False):
        rasteriser.transform = _from_font_units(glyph, matrix)
        rasteriser.draw_glyph(glyph.font.shaper, glyph.id)
    return np.ascontiguousarray(_rows(rasteriser.render(), size, 1))


def fine_coverage(text: Glyphs, matrix: Affine, size: Size) -> NDArray[np.uint8]:
    """The same, drawn twice as large. HarfBuzz's curves stray by up to a fifth of its pixel."""
    doubled = coverage(text, Affine.scaling(2, 2) @ matrix, (2 * size[0], 2 * size[1]))
    return np.asarray(Image.fromarray(doubled).reduce(2))


def overlapping(is_colour: bool, text: Glyphs, matrix: Affine, size: Size) -> NDArray[Any]:
    """The plain or the colour glyphs, with each pixel the mean of a square twice as wide.

    Drawn at half its size, that can be moved and turned with one read, and does not alias.
    """
    draw = colours if is_colour else coverage
    fine = draw(text, matrix.shifted(0.5, 0.5), (size[0] + 1, size[1] + 1))
    rows = np.add(fine[1:], fine[:-1], dtype=f"uint{16 * fine.itemsize}")
    return np.asarray((rows[:, 1:] + rows[:, :-1] + 2) >> 2, fine.dtype)


def colours(text: Glyphs, matrix: Affine, size: Size) -> Fitted:
    """The glyphs that have colours of their own, such as emoji."""
    sheet = Image.new("RGBA", size)
    for glyph in _shown(text, matrix, size, colour=True):
        place = glyph.ink.mapped(matrix).outer_pixels() & Box(0, 0, *size)
        if not place.is_empty:
            moved = matrix.shifted(-place.left, -place.top)
            corner = round(place.left), round(place.top)
            sheet.alpha_composite(in_colour(glyph, moved, place.size), corner)
    return fit_picture(sheet, Window(size))


def in_colour(glyph: Glyph, matrix: Affine, size: Size) -> Image.Image:
    png = glyph.font.shaper.get_glyph_color_png(glyph.id).data
    drawn = _bitmap(png, glyph, matrix, size) if png else _painted(glyph, matrix, size)
    return drawn.convert("RGBA")


def _bitmap(png: bytes, glyph: Glyph, matrix: Affine, size: Size) -> Image.Image:
    image = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA").convert("RGBa")
    ink, scale = glyph.ink, abs(matrix.determinant) ** 0.5
    shown = max(round(ink.width * scale), 1), max(round(ink.height * scale), 1)
    image = image.resize(min(shown, image.size), Image.Resampling.BICUBIC)
    to_ems = Affine(ink.width / image.width, 0, 0, ink.height / image.height, ink.left, ink.top)
    a, b, c, d, x, y = (matrix @ to_ems).inverse()
    return image.transform(
        size, Image.Transform.AFFINE, (a, c, x, b, d, y), Image.Resampling.BILINEAR
    )


def _painted(glyph: Glyph, matrix: Affine, size: Size) -> Image.Image:
    import uharfbuzz as hb

    painter = hb.RasterPaint()
    painter.extents = hb.RasterExtents(0, 0, *size, 0)
    painter.foreground = hb.Color(255, 255, 255, 255)
    painter.transform = _from_font_units(glyph, matrix)
    painter.paint_glyph(glyph.font.shaper, glyph.id)
    rows = _rows(painter.render(), size, 4)
    return Image.frombytes("RGBa", size, rows.tobytes(), "raw", "BGRa")
