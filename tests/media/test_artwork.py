"""SVGs as shapes, against resvg's picture of the same file."""

import io
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from PIL import Image

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine
from studio.foundation.paths import FONTS
from studio.media.opening import open_media
from studio.media.outlines import regions
from studio.media.outlines.trimming import Trim, trimmed

HEAD = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
PARTS = """
<style>.ring { fill-rule: evenodd } #gone { display: none }</style>
<defs>
  <clipPath id="clip"><use xlink:href="#window"/></clipPath>
  <rect id="window" x="210" y="110" width="50" height="80" transform="rotate(10 235 150)"/>
  <symbol id="dot" viewBox="-1 -1 2 2"><circle r="1"/></symbol>
</defs>
<path class="ring" d="M10 10h80v80H10zM30 30h40v40H30z"/>
<path d="m110 10h80v80h-80zm20 20h40v40h-40z" transform="skewX(5)"/>
<g transform="translate(250 50) rotate(30) scale(1 .6)">
  <rect x="-30" y="-40" width="60" height="20%" rx="12"/>
  <ellipse rx="40" ry="12"/></g>
<path d="M310 80a30 20 15 1 1 60 0q-15-30-30 0t-30 0"/>
<use href="#dot" x="10" y="110" width="40" height="60"/>
<polygon points="110,190 150,110 190,190 105,140 195,140"/>
<circle cx="235" cy="150" r="45" clip-path="url(#clip)"/>
<svg x="310" y="110" width="80" height="80" viewBox="0 0 8 4"><rect width="8" height="4"/></svg>
<g fill="none" stroke="#000" stroke-width="10">
  <polyline points="15,280 50,220 85,280"/>
  <path d="M115 280c0-90 70 30 70-60" stroke-linecap="round"/>
  <line x1="220" y1="250" x2="280" y2="250" stroke-linecap="square"
    transform="scale(1 2) translate(0 -125)"/>
  <circle cx="350" cy="250" r="30" stroke-dasharray="20 11"/>
  <path d="M20 320h.01M50 320z" stroke-linecap="round" stroke-width="16"/>
</g>
<rect id="gone" width="400" height="400"/><rect width="400" height="400" opacity="0"/>
<text x="240" y="370" font-size="56" text-anchor="middle"
  >Ta<tspan dy="-14" font-size=".7em">ble 4</tspan></text>
"""


def svg(body, attributes='viewBox="0 0 400 400"'):
    path = Path(f"drawing{len(list(Path().glob('*.svg')))}.svg").absolute()
    path.write_text(f"<svg {HEAD} {attributes}>{body}</svg>", "utf-8")
    return path


def test_a_drawing_becomes_the_region_that_resvg_paints():
    path = svg(PARTS)
    _, artwork, square = open_media(path).traced()
    png = resvg_py.svg_to_bytes(svg_path=str(path), font_dirs=[str(FONTS)], font_family="Inter")
    alpha = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))[..., 3]
    half, centres = square.width / 2, np.arange(400) + 0.5
    held = artwork.whole.mapped(Affine(half, 0, 0, half, *square.middle)).holds(centres, centres)
    assert held.mean() > 0.15
    assert not np.argwhere(held & (alpha < 30) | ~held & (alpha > 225)).tolist()[3:]
    assert artwork.colours == ("#000000ff",)


def test_a_background_is_left_out_and_what_a_shape_cannot_hold_is_named():
    body = """<rect width="100%" height="100%" fill="#fff"/>
        <mask id="m"><rect width="9" height="9"/></mask>
        <rect x="100" y="150" width="200" height="100" fill="red"/>"""
    lacking, artwork, square = open_media(svg(body)).traced()
    assert (lacking, artwork.colours, tuple(square)) == (
        ["masks"],
        ("#ff0000ff",),
        (100, 100, 300, 300),
    )
    assert artwork.whole.area == pytest.approx(2)


def test_colours_that_lie_edge_to_edge_leave_no_crack():
    body = """<path d="M100 100h100c30 60-30 140 0 200H100z" fill="red"/>
        <path d="M300 100h-99.95c30 60-30.1 140-.04 200H300z" fill="blue"/>"""
    artwork = open_media(svg(body)).traced().artwork
    assert (artwork.whole.area, artwork.whole.length) == pytest.approx((4, 8), abs=1e-4)
    assert artwork.is_many_coloured


BOMB = "".join(f'<g id="g{i}">' + f'<use href="#g{i - 1}"/>' * 9 + "</g>" for i in range(1, 12))


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("<g/>", "no filled or stroked outlines"),
        ('<g id="a"><use href="#a"/></g>', "uses itself"),
        ('<path d="M0 0L5 oops 7C1"/>', "path 'M0 0L5 oops.*is not valid"),
        (
            f'<defs><g id="g0"/>{BOMB}</defs><use href="#g11"/>',
            f"{limits.OUTLINE_ELEMENTS:,} elements",
        ),
    ],
    ids=["empty", "cycle", "damaged", "endless"],
)
def test_a_bad_drawing_is_refused_with_its_cause(body, cause):
    with pytest.raises(StudioError, match=rf"drawing0\.svg cannot become a shape: .*{cause}"):
        open_media(svg(body)).traced()


def lines(*contours):
    def draw(pen):
        for first, *rest in contours:
            pen.moveTo(first)
            for point in rest:
                pen.lineTo(point)

    return regions.drawn(draw)


@pytest.mark.parametrize(
    ("trim", "ends"),
    [
        (Trim(0, 0.5), [(0, 1), (1j, 1 + 1j)]),
        (Trim(0.5, 0.125), [(0.5, 1), (1j, 1 + 1j)]),
        (Trim(0, 0.5, together=True), [(0, 0.5), (1j, 1.5 + 1j)]),
        (Trim(0, 0.25, offset=-0.125), [(0, 0.5), (2.5 + 1j, 3 + 1j)]),
        (Trim(0.3, 0.3), []),
    ],
)
def test_a_trim_goes_by_length(trim, ends):
    (left,) = trimmed([lines([(0, 0), (1, 0)], [(0, 1), (0.2, 1), (3, 1)])], trim)
    found = [(contour[0, 0], contour[-1, 3]) for contour in left]
    assert np.shape(found) == np.shape(ends)
    assert np.allclose(found, ends, atol=2e-3)
