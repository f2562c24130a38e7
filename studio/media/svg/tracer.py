"""Turns an SVG into artwork. It runs as a child process, since a small file can ask for no end
of work.

It is given a size and a document. It answers with what it left out, and the artwork.
"""

import json
import pickle
import re
from itertools import groupby
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np
import svgelements

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Box
from studio.foundation.isolation import serve
from studio.media.outlines import regions
from studio.media.outlines.artwork import Artwork, Mark, Stroke, edge_of
from studio.media.outlines.outline import Outline, polygon
from studio.media.outlines.welding import welded
from studio.media.svg.contours import contours_in
from studio.media.svg.elements import Styled
from studio.media.svg.links import local_name
from studio.media.svg.styles import inline_styles

_LACKING = {
    "image": "pictures",
    "foreignObject": "HTML",
    "flowRoot": "flowed text",
    "textPath": "the path of its text",
    "mask": "masks",
    "filter": "filters",
    "marker": "markers",
}
_CAPS, _JOINS = ("round", "square"), ("round", "bevel")


class _Painted(NamedTuple):
    colour: str
    area: Outline = Outline()
    stroked: Mark | None = None
    has_edge: bool = True  # if not, its stroke follows its edge


def _colour(styled: Styled, paint: str, default: str) -> str:
    """That of the fill or the stroke. It is empty where nothing is painted."""
    value = styled.style.get(paint, default)
    if value.lower() == "currentcolor":
        value = styled.style.get("color", "black")
    opacity = min(styled.share(f"{paint}-opacity") * styled.share("opacity"), 1)
    if value == "none" or opacity <= 0 or styled.style.get("visibility", "visible") != "visible":
        return ""
    if value.startswith("url("):
        return value
    colour = svgelements.Color(value)
    return f"{colour.hexrgb}{round(colour.alpha * opacity):02x}" if colour.alpha else ""


def _pen(styled: Styled) -> regions.Pen:
    cap, join = (styled.style.get(f"stroke-line{name}") for name in ("cap", "join"))
    listed = re.split(r"[\s,]+", styled.style.get("stroke-dasharray", "0").replace("none", "0"))
    dashes = tuple(abs(styled.measured(dash, "")) for dash in listed)
    return regions.Pen(
        styled.length("stroke-width", "1"),
        str(cap if cap in _CAPS else "butt"),
        str(join if join in _JOINS else "miter"),
        styled.length("stroke-miterlimit", "4"),
        dashes * 2 if any(dashes) and "pathLength" not in styled.style else (),
        styled.length("stroke-dashoffset"),
    )


def _clipped(region: Outline, clip: Outline | None) -> Outline:
    return region if clip is None else regions.intersected(region, clip)


class _Tracer:
    def __init__(self, root: ElementTree.Element) -> None:
        self._by_id = {one.get("id", ""): one for one in reversed(list(root.iter()))}
        self._room = {"curves": limits.OUTLINE_CURVES, "elements": limits.OUTLINE_ELEMENTS}
        self._used = dict.fromkeys(self._room, 0)

    def _count(self, what: str, more: int = 1) -> None:
        self._used[what] += more
        if self._used[what] > self._room[what]:
            raise ValueError(f"it has over the limit of {self._room[what]:,} {what}. Simplify it")

    def painted(self, styled: Styled, clip: Outline | None = None) -> list[_Painted]:
        """All that an element paints, bottom first, in the drawing's pixels."""
        self._count("elements")
        if styled.is_hidden:
            return []
        if (own := self._clip_of(styled)) is not None:
            clip = _clipped(own, clip)
        found = [one for child in styled.children(self._by_id) for one in self.painted(child, clip)]
        for span, contours in contours_in(styled):
            self._count("curves", len(contours.curves))
            placed = contours.mapped(styled.matrix)
            if not np.isfinite(placed.curves).all():
                raise ValueError("it has a number that is too large")
            fill, stroke, pen = (
                _colour(span, "fill", "black"),
                _colour(span, "stroke", "none"),
                _pen(span),
            )
            is_stroked = bool(stroke) and pen.width > 0
            if fill:
                area = regions.filled(placed, span.style.get("fill-rule") == "evenodd")
                found.append(_Painted(fill, _clipped(area, clip), has_edge=not is_stroked))
            if is_stroked:
                found.append(
                    _Painted(stroke, stroked=Mark(placed, Stroke(pen, styled.matrix, clip)))
                )
        return [one for one in found if one.area or (one.stroked and one.stroked.lines)]

    def _clip_of(self, styled: Styled) -> Outline | None:
        named = re.match(r"""url\(\s*['"]?#([^'")]+)""", styled.style.get("clip-path", ""))
        if not (named and named[1] in self._by_id):
            return None
        path = styled.child(self._by_id[named[1]], display="inline")
        is_absolute = path.style.get("clipPathUnits") != "objectBoundingBox"
        return self._covered(path) if is_absolute else None

    def _covered(self, styled: Styled) -> Outline:
        """The region of a clip path, in which paint does not count."""
        self._count("elements")
        even_odd = styled.style.get("clip-rule") == "evenodd"
        own = (
            regions.filled(one.mapped(styled.matrix), even_odd) for _, one in contours_in(styled)
        )
        return regions.united([*own, *map(self._covered, styled.children(self._by_id))])


def _is_paper(first: _Painted, page: Box) -> bool:
    """Whether it is a white background."""
    return first.colour == "#ffffffff" and first.area.area > 0.995 * page.width * page.height


def _artwork(painted: list[_Painted], page: Box) -> Artwork:
    painted = painted[1:] if painted[1:] and _is_paper(painted[0], page) else painted
    inside = Outline((polygon(np.array(page.corners) @ [1, 1j]),))
    areas: list[Outline] = []
    marks: list[Mark] = []
    for (_, has_edge), alike in groupby(painted, lambda one: (one.colour, one.has_edge)):
        run = list(alike)
        areas.append(
            welded(_clipped(one.area, None if page.holds(one.area.box) else inside) for one in run)
        )
        marks += [edge_of(areas[-1])] if has_edge else []
        marks += [one.stroked for one in run if one.stroked]
    artwork = Artwork.of(welded(areas), marks, (one.colour for one in painted))
    if not artwork.whole:
        raise ValueError("it has no filled or stroked outlines")
    return artwork


def _trace(order: bytes) -> bytes:
    size, _, document = order.partition(b"\n")
    (width, height), root = json.loads(size), ElementTree.fromstring(document)
    lacking = {_LACKING[name] for one in root.iter() if (name := local_name(one.tag)) in _LACKING}
    inline_styles(root, set())
    try:
        painted = _Tracer(root).painted(Styled.root(root, (width, height)))
        artwork = _artwork(painted, Box(0, 0, width, height))
    except (StudioError, ArithmeticError, TypeError, IndexError) as error:
        raise ValueError(f"a shape in it cannot be read ({error})") from None
    (x, y), half = artwork.whole.box.middle, artwork.whole.size / 2
    upright = artwork.mapped(Affine(half, 0, 0, half, x, y).inverse())
    return pickle.dumps((sorted(lacking), upright, Box.around((x, y), half, half)))


if __name__ == "__main__":
    serve(_trace)
