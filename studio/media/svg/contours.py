"""The contours of an SVG's paths, basic shapes and text, each in its element's own space."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import svgelements

from studio.foundation.geometry import Affine
from studio.foundation.paths import FONTS
from studio.media.outlines import regions
from studio.media.outlines.letters import outline_of
from studio.media.outlines.outline import Outline
from studio.media.svg.elements import Styled
from studio.media.svg.links import local_name
from studio.media.text.fonts import Font, families, open_font
from studio.media.text.layout import Setting, set_text

_SHAPES = {
    "rect": (svgelements.Rect, ("x", "y", "width", "height")),
    "circle": (svgelements.Circle, ("cx", "cy", "r")),
    "ellipse": (svgelements.Ellipse, ("cx", "cy", "rx", "ry")),
    "line": (svgelements.SimpleLine, ("x1", "y1", "x2", "y2")),
    "polyline": (svgelements.Polyline, ()),
    "polygon": (svgelements.Polygon, ()),
}
_SHARE_LEFT = {"middle": 0.5, "end": 1.0}
_BELOW_BASELINE = {"middle": 0.27, "central": 0.36, "hanging": 0.75}  # ems


def contours_in(styled: Styled) -> Iterator[tuple[Styled, Outline]]:
    """Those of a shape, or of each span of a text, with the style that paints them."""
    if styled.tag == "text":
        yield from _lettering(styled)
    elif styled.tag == "path" or styled.tag in _SHAPES:
        yield styled, regions.drawn(lambda pen: _draw(_segments(styled), pen))


def _segments(styled: Styled) -> Any:
    if styled.tag == "path":
        try:
            return svgelements.Path(styled.style.get("d", ""))
        except (ValueError, TypeError, AttributeError, IndexError):
            raise ValueError(f"its path '{styled.style['d'][:40]}…' is not valid") from None
    kind, lengths = _SHAPES[styled.tag]
    radii = styled.style.keys() & {"rx", "ry"}
    values = {name: styled.length(name) for name in (*lengths, *radii)}
    return kind({**values, "points": styled.style.get("points", "")}).segments()


def _draw(segments: Any, pen: Any) -> None:
    is_open = False
    for segment in segments:
        if isinstance(segment, svgelements.Move):
            is_open = False
            continue
        if is_first := not is_open:
            pen.moveTo(tuple(segment.start or segment.end))
        is_open = not isinstance(segment, svgelements.Close)
        is_arc = isinstance(segment, svgelements.Arc) and segment.sweep
        for curve in segment.as_cubic_curves() if is_arc else [segment]:
            if isinstance(curve, svgelements.CubicBezier):
                pen.curveTo(tuple(curve.control1), tuple(curve.control2), tuple(curve.end))
            elif isinstance(curve, svgelements.QuadraticBezier):
                pen.qCurveTo(tuple(curve.control), tuple(curve.end))
            elif is_open or is_first:  # closed at once, a contour is a dot
                pen.lineTo(tuple(curve.end))
        if not is_open:
            pen.closePath()


def _font(styled: Styled) -> Font:
    """The first of its families that is installed, or else Inter."""
    weight = styled.style.get("font-weight", "400")
    is_bold = weight.startswith("bold") or (weight.isdigit() and int(weight) >= 600)
    is_italic = styled.style.get("font-style") in ("italic", "oblique")
    wanted = " ".join(word for word, holds in (("Bold", is_bold), ("Italic", is_italic)) if holds)
    for family in styled.style.get("font-family", "").split(","):
        if (name := family.strip(" '\"")) and (styles := families().get(name)):
            plain = styles.get("Regular") or styles.get("Book") or next(iter(styles.values()))
            style = styles.get(wanted, plain)
            return open_font(style.path, style.face, style.weight)
    return open_font(FONTS / ("Inter-SemiBold.otf" if is_bold else "Inter-Regular.otf"))


def _spans(styled: Styled) -> Iterator[tuple[Styled, str, bool]]:
    """Each run of words, its style, and whether it opens its element."""
    yield styled, styled.element.text or "", True
    for child in styled.element:
        if (
            local_name(child.tag) in ("tspan", "a", "textPath")
            and not styled.child(child).is_hidden
        ):
            yield from _spans(styled.child(child))
        yield styled, child.tail or "", False


class _Run(NamedTuple):
    line: int  # runs are anchored together, until one has a place of its own
    styled: Styled
    letters: Outline
    start: float
    end: float


def _runs(text: Styled) -> Iterator[_Run]:
    pen, line, after_space = {"x": 0.0, "y": 0.0}, 0, True
    for styled, words, opens in _spans(text):
        for name in ("x", "y", "dx", "dy"):
            if opens and name in styled.style:
                length = styled.measured(re.split(r"[\s,]", styled.style[name])[0], name)
                pen[name[-1]] = length + (pen[name[-1]] if name[0] == "d" else 0)
                line += name == "x"
        words = re.sub(r"[ \t\r\n]+", " ", words)
        if not (words := words.lstrip(" ") if after_space else words):
            continue
        size, after_space, font = styled.font_size, words.endswith(" "), _font(styled)
        tracking = styled.length("letter-spacing") / size
        # A space at the end of a line would take no room.
        layout = set_text(words.replace(" ", "\xa0"), font, Setting("left", tracking=tracking))
        below = _BELOW_BASELINE.get(styled.style.get("dominant-baseline", ""), 0)
        baseline = layout.glyphs[0].y if layout.glyphs else 0
        matrix = Affine(size, 0, 0, size, pen["x"], pen["y"] + (below - baseline) * size)
        start, pen["x"] = pen["x"], pen["x"] + layout.box.width * size
        if words.strip():
            yield _Run(line, styled, outline_of(layout.glyphs).mapped(matrix), start, pen["x"])


def _lettering(text: Styled) -> Iterator[tuple[Styled, Outline]]:
    for _, same_line in groupby(_runs(text), lambda run: run.line):
        runs = list(same_line)
        share = _SHARE_LEFT.get(runs[0].styled.style.get("text-anchor", ""), 0)
        anchored = Affine.translation(share * (runs[0].start - runs[-1].end), 0)
        yield from ((run.styled, run.letters.mapped(anchored)) for run in runs)
