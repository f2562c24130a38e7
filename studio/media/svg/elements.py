"""An SVG's elements, each with the style and the space that it inherits."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

import svgelements

from studio.foundation import limits
from studio.foundation.geometry import IDENTITY, Affine, Point
from studio.media.svg.links import href_of, local_name

_INHERITED = (
    *("fill", "stroke", "color", "font", "clip-rule", "visibility", "marker"),
    *("text-anchor", "letter-spacing", "dominant-baseline"),
)
_ACROSS, _DOWN = (
    ("x", "cx", "dx", "rx", "x1", "x2", "width"),
    ("y", "cy", "dy", "ry", "y1", "y2", "height"),
)
_GROUPS = ("svg", "g", "a", "symbol", "clipPath")
_ONLY_WHEN_USED = ("symbol", "clipPath")
_DPI = 96


def matrix_of(transform: str) -> Affine:
    matrix = svgelements.Matrix(transform, ppi=_DPI)
    return Affine(*map(float, (matrix.a, matrix.b, matrix.c, matrix.d, matrix.e, matrix.f)))


@dataclass(frozen=True)
class Styled:
    element: Element
    style: Mapping[str, str]  # its attributes and its properties
    matrix: Affine  # to the drawing's pixels
    viewport: Point
    font_size: float = 16.0
    depth: int = 0

    @classmethod
    def root(cls, root: Element, size: Point) -> "Styled":
        root.attrib |= {"x": "0", "y": "0", "width": str(size[0]), "height": str(size[1])}
        return cls(root, {}, IDENTITY, size).child(root)

    @property
    def tag(self) -> str:
        return local_name(self.element.tag)

    @property
    def is_hidden(self) -> bool:
        is_gone = self.style.get("display") == "none" or self.matrix.is_flat
        return is_gone or not self.share("opacity")

    def share(self, name: str) -> float:
        return float(svgelements.Length(self.style.get(name, "1")).value(relative_length=1))

    def length(self, name: str, default: str = "0") -> float:
        return self.measured(self.style.get(name, default), name)

    def measured(self, length: str, name: str) -> float:
        """The value of an attribute, which says what a percentage is of."""
        width, height = self.viewport
        diagonal = math.hypot(width, height) / math.sqrt(2)
        whole = width if name in _ACROSS else height if name in _DOWN else diagonal
        whole = self.font_size if name == "font-size" else whole
        fonts = {"font_size": self.font_size, "font_height": self.font_size / 2}
        return float(svgelements.Length(length).value(ppi=_DPI, relative_length=whole, **fonts))

    def child(self, element: Element, **given: str) -> "Styled":
        """`given` are attributes that a `use` sets on it."""
        if self.depth > limits.SVG_NESTING:
            raise ValueError(f"it uses itself, or nests past the limit of {limits.SVG_NESTING}")
        declared = (one.partition(":") for one in element.get("style", "").split(";"))
        own = {**element.attrib, **{name.strip(): value for name, _, value in declared}, **given}
        own = {name: value.strip() for name, value in own.items()}
        own = {name: one for name, one in own.items() if one not in ("", "inherit", "auto")}
        style = {name: one for name, one in self.style.items() if name.startswith(_INHERITED)}
        size = self.measured(own.get("font-size", "1em"), "font-size") or self.font_size
        found = Styled(element, style | own, self.matrix, self.viewport, size, self.depth + 1)
        return replace(found, matrix=self.matrix @ found._own_matrix())

    def _own_matrix(self) -> Affine:
        matrix = matrix_of(self.style.get("transform", ""))
        words = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
        given = self.style.get("transform-origin", "0 0").split()
        given = given[::-1] if given[0] in ("top", "bottom") else given
        across, down, *_ = (words.get(word, word) for word in (*given, "center"))
        x, y = self.measured(across, "x"), self.measured(down, "y")
        return matrix.shifted(x, y) @ Affine.translation(-x, -y)

    def children(self, by_id: Mapping[str, Element]) -> "Iterator[Styled]":
        """Those that it draws, if it is a group or a use of something else."""
        if self.tag == "use":
            if (used := by_id.get(href_of(self.element).removeprefix("#"))) is not None:
                moved = self.matrix @ Affine.translation(self.length("x"), self.length("y"))
                sides = self.style.keys() & {"width", "height"}
                sized = local_name(used.tag) in ("svg", "symbol")
                given = {side: self.style[side] for side in sides if sized}
                yield replace(self, matrix=moved).child(used, **given)
        elif self.tag == "switch":
            plain = (one for one in self.element if local_name(one.tag) != "foreignObject")
            yield from [self.child(one) for one in plain if not one.get("requiredExtensions")][:1]
        elif self.tag in _GROUPS:
            within = self._within_viewport() if self.tag in ("svg", "symbol") else self
            drawn = (one for one in self.element if local_name(one.tag) not in _ONLY_WHEN_USED)
            yield from map(within.child, drawn)

    def _within_viewport(self) -> "Styled":
        x, y = self.length("x"), self.length("y")
        size = self.length("width", "100%"), self.length("height", "100%")
        if "viewBox" not in self.style:
            return replace(self, matrix=self.matrix @ Affine.translation(x, y), viewport=size)
        box, fit = svgelements.Viewbox(self.style["viewBox"]), self.style.get("preserveAspectRatio")
        fitting = box.viewbox_transform(x, y, *size, box.x, box.y, box.width, box.height, fit)
        matrix = self.matrix @ matrix_of(fitting)
        return replace(self, matrix=matrix, viewport=(box.width, box.height))
