"""An SVG, drawn at the size at which it shows, so that it is always sharp."""

import base64
import copy
import io
import json
import math
import pickle
import re
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from PIL import Image

from studio.foundation import limits
from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes
from studio.foundation.geometry import Box
from studio.foundation.isolation import run_capped
from studio.media.base import Media, damaged
from studio.media.fitting import Fitted, Window, fit_picture
from studio.media.outlines.artwork import Artwork
from studio.media.outlines.bleeding import bled
from studio.media.playheads import Playhead
from studio.media.svg import links

_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_MOST_PIXELS = 100_000_000
_USUAL_SIDE = 1024  # at which a shape's colours are drawn once, for all smaller sizes


class Tracing(NamedTuple):
    lacking: list[str]  # what of the file a shape cannot hold
    artwork: Artwork  # about its middle, with a longer side of 2
    square: Box  # where that square lies among the drawing's pixels


def _declared_size(root: ElementTree.Element) -> tuple[float, float]:
    box = re.split(r"[\s,]+", root.get("viewBox", "0 0 300 150").strip())
    across, down = map(float, box[2:])
    sides = []
    for name in ("width", "height"):
        match = re.fullmatch(r"([\d.]+)\s*([a-z]*)", root.get(name, "").strip())
        sides.append(float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0)
    width, height = sides
    return width or (height or down) * across / down, height or (width or across) * down / across


def _check_nesting(root: ElementTree.Element, path: Path) -> None:
    level = [root]
    for _ in range(limits.SVG_NESTING):
        level = [child for element in level for child in element]
    if level:
        raise StudioError(f"{path} is nested past the limit of {limits.SVG_NESTING}. Ungroup it.")


class Drawing(Media):
    opaque = False

    def __init__(self, path: Path, fingerprint: str) -> None:
        super().__init__(path, fingerprint)
        try:
            self._root = ElementTree.fromstring(read_bytes(path, limits.PROJECT_BYTES))
            width, height = _declared_size(self._root)
            shrink = min(limits.FRAME_SIDE / max(width, height), 1)
            self.size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        except (ElementTree.ParseError, ValueError, ArithmeticError, LookupError) as error:
            raise damaged(path, error) from None
        _check_nesting(self._root, path)
        self._links = {href for _, _, href in links.in_document(self._root)}
        self._current = self

    def current(self) -> "Drawing":
        files = {self.path: self.files[self.path]}
        files |= dict(links.checked(href, self.path) for href in sorted(self._links))
        if files != self._current.files:
            changed = copy.copy(self)
            changed.files, changed.notes = files, []
            for looked_at in ("_solid_sides", "_ink"):
                vars(changed).pop(looked_at, None)
            self._current = changed
        return self._current

    def self_contained(self) -> bytes:
        """The document with the pictures that it links to written into it."""
        root, room = copy.deepcopy(self._root), limits.SVG_LINKED_BYTES
        for element, attribute, href in links.in_document(root):
            linked, _ = links.checked(href, self.path)
            data = read_bytes(linked, limits.SVG_LINKED_BYTES)
            if (room := room - len(data)) < 0:
                raise StudioError(
                    f"The pictures that {self.path} links to are over the limit of "
                    f"{limits.SVG_LINKED_BYTES >> 20} MB."
                )
            kind = links.media_type(linked)
            element.set(attribute, f"data:{kind};base64,{base64.b64encode(data).decode()}")
        return bytes(ElementTree.tostring(root, "utf-8"))

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        width, height = window.whole_size
        scale = min(
            max(width / self.size[0], height / self.size[1]),
            2 * limits.FRAME_SIDE / max(self.size),
            math.sqrt(_MOST_PIXELS / math.prod(self.size)),
        )
        size = [math.ceil(side * scale - 1e-6) for side in self.size]
        return fit_picture(self._rasterised(*size), window)

    def _rasterised(self, *order: object) -> Image.Image:
        document = json.dumps(order).encode() + b"\n" + self.self_contained()
        try:
            lacking, _, png = run_capped("studio.media.svg.rasteriser", document).partition(b"\n")
        except ValueError as error:
            raise StudioError(f"{self.path} cannot be drawn: {error}. Simplify it.") from None
        if features := json.loads(lacking):
            self.note(
                f"{self.path} may not look as it does in a browser. It has {'; '.join(features)}."
            )
        return Image.open(io.BytesIO(png)).convert("RGBA")

    def traced(self) -> Tracing:
        """The drawing as a shape."""
        return self._tracing.result()

    @cached_property
    def _tracing(self) -> Task[Tracing]:
        def trace() -> Tracing:
            document = json.dumps(self.size).encode() + b"\n" + ElementTree.tostring(self._root)
            try:
                return Tracing(*pickle.loads(run_capped("studio.media.svg.tracer", document)))
            except ValueError as error:
                raise StudioError(f"{self.path} cannot become a shape: {error}.") from None

        return Task(trace)

    def colours(self, side: int) -> Fitted:
        """The square round its artwork, with the colours carried on past the edges."""
        pixels = fit_picture(_square(self, max(side, _USUAL_SIDE)), Window((side, side)))
        return bled(pixels, self.traced().artwork.whole)


@lru_cache(maxsize=4)
def _square(drawing: Drawing, side: int) -> Image.Image:
    return drawing._rasterised(side, side, drawing.size, drawing.traced().square)
