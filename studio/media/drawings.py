"""SVG, drawn by resvg at the size at which it shows, so that it is always sharp."""

import io
import math
import re
from pathlib import Path
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from studio.media.base import Media, damaged
from studio.media.fitting import Fitted, Placement, fit_image
from studio.model import limits
from studio.model.files import read_bytes
from studio.model.paths import FONTS
from studio.model.project import Size

_PIXELS_IN = {"": 1, "px": 1, "pt": 96 / 72, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}


def _declared_size(root: ElementTree.Element) -> tuple[float, float]:
    box = re.split(r"[\s,]+", root.get("viewBox", "0 0 300 150").strip())
    across, down = map(float, box[2:])
    sides = []
    for name in ("width", "height"):
        match = re.fullmatch(r"([\d.]+)\s*([a-z]*)", root.get(name, "").strip())
        sides.append(float(match[1]) * _PIXELS_IN.get(match[2], 0) if match else 0)
    width, height = sides
    return width or (height or down) * across / down, height or (width or across) * down / across


class Drawing(Media):
    opaque = False

    def __init__(self, path: Path, version: object) -> None:
        super().__init__(path, version)
        try:
            root = ElementTree.fromstring(read_bytes(path, limits.PROJECT_BYTES))
            width, height = _declared_size(root)
            shrink = min(limits.FRAME_SIDE / max(width, height), 1)
            self.size = max(round(width * shrink), 1), max(round(height * shrink), 1)
        except (ElementTree.ParseError, ValueError, ArithmeticError, LookupError) as error:
            raise damaged(path, error) from None

    def fitted(self, index: int, frame: Size, fit: str) -> Fitted:
        place = Placement.of(self.size, frame, fit)
        left, top, right, bottom = place.box
        scale = max(place.size[0] / (right - left), place.size[1] / (bottom - top))
        scale = min(scale, 2 * limits.FRAME_SIDE / max(self.size))
        width, height = (math.ceil(side * scale - 1e-6) for side in self.size)
        try:
            png = resvg_py.svg_to_bytes(
                svg_path=str(self.path),
                width=width,
                height=height,
                dpi=96,
                font_dirs=[str(FONTS)],
                font_family="Inter",
                # Text whose font is not installed falls back to these, or would be left out.
                serif_family="Inter",
                sans_serif_family="Inter",
                monospace_family="Inter",
                cursive_family="Inter",
                fantasy_family="Inter",
                resources_dir=str(self.path.parent),
            )
        except ValueError as error:
            raise damaged(self.path, error) from None
        return fit_image(Image.open(io.BytesIO(png)).convert("RGBA"), frame, fit)
