"""Tiny fonts whose every measure is known. Each letter is a bar that stands on the baseline."""

from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTCollection
from fontTools.ttLib.tables.TupleVariation import TupleVariation

from studio.animation.values import File

ADVANCE, HEIGHT = 0.5, 0.6  # ems
LETTERS = "abcdefghijklmnopqrstuvwxyz"


def bars(width=0.2, style="Regular"):
    """A builder of a font whose bars are this wide, from 0.1 em after their origin."""
    pen, right, top = TTGlyphPen(None), 100 + round(1000 * width), round(1000 * HEIGHT)
    pen.moveTo((100, 0))
    for corner in ((100, top), (right, top), (right, 0)):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {".notdef": TTGlyphPen(None).glyph(), "space": TTGlyphPen(None).glyph()}
    glyphs["bar"] = pen.glyph()
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(" "): "space"} | dict.fromkeys(map(ord, LETTERS), "bar"))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (round(1000 * ADVANCE), 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)  # so a bar is centred on its line
    builder.setupNameTable({"familyName": "Bars", "styleName": style})
    builder.setupPost()
    return builder


def bar_font():
    bars().save("bars.ttf")
    return File(Path("bars.ttf").absolute())


def collection():
    """Its second face's bars are 0.3 em wide."""
    both = TTCollection()
    both.fonts = [bars().font, bars(0.3, "Bold").font]
    both.save("bars.ttc")
    return File(Path("bars.ttc").absolute())


def variable_font():
    """Its bars grow from 0.2 em wide at a weight of 400, to 0.4 em at 900."""
    builder = bars()
    instances = [{"stylename": name, "location": {"wght": at}} for name, at in WEIGHTS.items()]
    builder.setupFvar([("wght", 400, 400, 900, "Weight")], instances)
    moves = [(0, 0), (0, 0), (200, 0), (200, 0), *[(0, 0)] * 4]
    builder.setupGvar({"bar": [TupleVariation({"wght": (0, 1, 1)}, moves)]})
    builder.save("variable.ttf")
    return File(Path("variable.ttf").absolute())


WEIGHTS = {"Regular": 400, "Black": 900}
