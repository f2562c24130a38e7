"""Moving letters, as copies of one pass that each read their own cell of a sheet.

Each letter reads the sheet that suits its size, or the two between whose blurs its own lies.
The sheets stay the same from frame to frame, so they are made once.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from studio import library
from studio.animation.values import Constant
from studio.foundation import matrices
from studio.foundation.colour import Floats
from studio.foundation.geometry import Affine, Box, Size
from studio.media.text import glyphs
from studio.media.text.pieces import pieces_of
from studio.media.text.sheets import Sheet, sheet_of
from studio.render.plan.copies import copied
from studio.render.plan.derived import blurred
from studio.render.plan.nodes import Draw, Node, upload
from studio.render.plan.passes import View, make_pass
from studio.scene.resolved import Lettered, Poses

_FINE = 2.0  # texels along a pixel, each of which is the mean over a whole pixel
_DEVIATION = 2.0  # texels, of a blurred sheet
_SPENT = 1 / 3 + 1 / 6  # of its variance, on those means and on reading them bilinearly
_UNSEEN_BLUR = 0.05  # pixels
_SIZES = (-3, 3)  # powers of two, of the scales for which there are sheets
_Chosen = NDArray[np.bool_]


class _Level(NamedTuple):
    zoom: float  # texels along a pixel of the text at rest
    deviation: float  # of its blur, in such pixels


def _of_blur(power: int) -> _Level:
    """Blurred by a power of two, or below 0 not at all."""
    return _Level(_FINE, 0) if power < 0 else _Level(_DEVIATION / 2.0**power, 2.0**power)


def slit_values(poses: Poses, to_ems: Floats) -> dict[str, Floats]:
    """Those of effects/lib/slit.glsl, for shaders whose positions these matrices take to ems."""
    if poses.slits is None:
        return {}
    middles, halves = poses.slits.mean(axis=1), np.diff(poses.slits) / 2
    return {"slit": (to_ems[:, 1] - np.outer(middles, (0, 0, 1))) / halves}


def tinted(coverage: Node, size: Size, tint: str) -> Node:
    """All of a picture of coverage, in a colour."""
    view = View(Affine.scaling(*size), Box(0, 0, *size))
    return make_pass(library.bundled("sprite"), {"tint": tint}, {"sheet": coverage}, view)


def moving_letters(
    text: Lettered, view: View, is_colour: bool, tint: str, blend: str = "normal"
) -> list[Draw]:
    """The draws of the plain letters, or of those with colours of their own."""
    assert text.poses
    sprites = _Sprites(text, text.poses, view, is_colour, tint, blend)
    shown = (pieces_of(text.layout).is_colour == is_colour) & (text.poses.opacities > 0)
    deviations = text.poses.blurs * abs(sprites.matrix.determinant) ** 0.5
    is_blurred = deviations > _UNSEEN_BLUR
    areas = np.maximum(np.abs(matrices.determinants(text.poses.matrices)), 1e-9)
    sizes = np.clip(np.round(np.log2(areas) / 2), *_SIZES)
    powers = np.maximum(np.ceil(np.log2(np.maximum(deviations, _UNSEEN_BLUR))), 0)
    draws = []
    for size in np.unique(sizes[shown & ~is_blurred]).tolist():
        draws += sprites.sharp(shown & ~is_blurred & (sizes == size), _Level(_FINE * 2**size, 0))
    for power in np.unique(powers[shown & is_blurred]).astype(int).tolist():
        chosen = shown & is_blurred & (powers == power)
        draws += sprites.between(chosen, _of_blur(power - 1), _of_blur(power), deviations)
    return draws


class _Sprites:
    def __init__(
        self, text: Lettered, poses: Poses, view: View, is_colour: bool, tint: str, blend: str
    ) -> None:
        self._layout, self._poses, self._view = text.layout, poses, view
        self._is_colour, self._tint, self._blend = is_colour, tint, blend
        self.matrix = (view.to_pixels @ text.matrix).rounded()

    def sharp(self, chosen: _Chosen, level: _Level) -> list[Draw]:
        sheet, node = self._sheet(level)
        return self._drawn(chosen, sheet, {"sheet": node}, {})

    def between(
        self, chosen: _Chosen, less: _Level, more: _Level, deviations: Floats
    ) -> list[Draw]:
        (sharp, sharp_node), (sheet, node) = self._sheet(less), self._sheet(more)
        across = np.linalg.solve(_from_unit(sharp), _from_unit(sheet))
        # Mixed so that a thin stroke has the height that it should.
        least, wanted, most = (
            1 / np.hypot(a, 1) for a in (more.deviation, deviations, less.deviation)
        )
        own = {
            "sharp_place": across[:, (0, 1, 0, 1), (0, 1, 2, 2)],
            "sharp_cell": matrices.grown(sharp.cells, -0.5) / np.tile(sharp.size, 2),
            "sharpness": (wanted - least) / (most - least),
        }
        return self._drawn(chosen, sheet, {"sheet": node, "sharp": sharp_node}, own)

    def _sheet(self, level: _Level) -> tuple[Sheet, Node]:
        # Whole pixels are left out, since a sheet does not depend on them.
        within_pixel = self.matrix._replace(x=self.matrix.x % 1, y=self.matrix.y % 1)
        # At rest, the middle of each pixel is then the middle of a texel, and is exact.
        matrix = (Affine.scaling(level.zoom, level.zoom) @ within_pixel).shifted(0.5, 0.5).rounded()
        margin = 3 + math.ceil(2.5 * level.deviation * level.zoom)
        sheet = sheet_of(pieces_of(self._layout), self._is_colour, matrix, margin)
        node = upload(glyphs.overlapping, self._is_colour, sheet, sheet.matrix, sheet.size)
        node.files, node.notes = self._layout.files, self._layout.notes
        zoom = math.sqrt(sheet.matrix.determinant / self.matrix.determinant)
        rest = math.sqrt(max((level.deviation * zoom) ** 2 - _SPENT, 0))
        return sheet, blurred(node, sheet.size, round(rest, 3))

    def _drawn(
        self, chosen: _Chosen, sheet: Sheet, inputs: dict[str, Node], own: dict[str, Floats]
    ) -> list[Draw]:
        to_ems = self._poses.matrices @ _from_unit(sheet)
        own = own | slit_values(self._poses, to_ems)
        values: dict[str, Constant] = {
            "plain": not self._is_colour,
            "tint": self._tint,
            "masked": "slit" in own,
        }
        node = make_pass(library.bundled("sprite"), values, inputs, self._view.rect.size)
        cells = matrices.grown(sheet.cells, -0.5) / np.tile(sheet.size, 2)
        to_pixels = matrices.as_array(self.matrix) @ to_ems
        return copied(node, to_pixels, cells, self._poses.opacities * chosen, own, self._blend)


def _from_unit(sheet: Sheet) -> Floats:
    """For each piece, the matrix from the sheet, as a square of side 1, to its place in ems."""
    return np.asarray(sheet.to_ems * (*sheet.size, 1))
