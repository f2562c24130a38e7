"""The grid of pixels on which a layer's footage and modifiers are drawn before it is placed."""

import math
from typing import NamedTuple

from studio.foundation.geometry import EVERYWHERE, Affine, Box
from studio.render.plan.passes import View
from studio.scene.resolved import Extent, Filmed, Resolved

BLEED = 2  # pixels by which anti-aliasing may reach past an edge
_STEP = 16  # soft bounds are rounded out to this, so that textures come in few sizes
_MOST_PIXELS, _LONGEST_SIDE = 4096 * 4096, 8192


class Canvas(NamedTuple):
    """Where layers are drawn: the frame itself, or the grid of a group that has modifiers."""

    matrix: Affine  # from frame space to its pixels
    rect: Box
    density: float  # its pixels in a frame's height, for a layer that is never scaled

    def view(self, space: Affine) -> View:
        return View(self.matrix @ space, self.rect)

    def within(self, rect: Box) -> "Canvas":
        return self._replace(rect=rect)


def pixels_of(extent: Extent, matrix: Affine) -> Box:
    """The pixels of an extent on an upright grid. A solid side is rounded inwards."""
    box = extent.bounds.mapped(matrix)
    if box.is_empty or not box.is_finite:
        return box
    inner, outer = box.inner_pixels(), box.grown(BLEED, BLEED).outer_pixels(_STEP)
    across, down = (inner if solid else outer for solid in extent.solid)
    return Box(across.left, down.top, across.right, down.bottom)


def _density(layer: Resolved, canvas: Canvas) -> float:
    """Enough for its largest size, in few enough steps that what is drawn can be kept."""
    scale = max(layer.peak_scale - 0.05 * min(layer.peak_scale, 1), 1e-4)
    if scale > 1 or layer.counts_pixels:  # which, drawn smaller, would be another picture
        return canvas.density * math.ceil(scale)
    return canvas.density * 2.0 ** math.ceil(math.log2(scale))


def spread_of(layer: Resolved, canvas: Canvas, grid: Affine) -> float:
    """How many pixels of a grid make the finest detail that moving footage ever shows.

    A picture that is fitted with no finer detail can be placed with one read a pixel.
    """
    if not (layer.moves and isinstance(layer.content, Filmed)) or layer.filters:
        return 1.0
    spread, media = grid.a / (canvas.density * max(layer.peak_scale, 1e-4)), layer.content.clip
    if media.is_clip:  # its frames are not filtered, so only their own size limits their detail
        box = layer.content_bounds.mapped(grid)
        spread = min(box.width / media.size[0], box.height / media.size[1])
    # In steps, or a picture would be fitted anew at each move of a key.
    return min(max(round(spread * 6) / 6, 1.0), 2.0)


def _needs(layer: Resolved, grid: Affine, wanted: Box) -> list[Box]:
    """The pixels that are needed of its source, and then of each filter's result."""
    needs = [wanted]
    for one in reversed(layer.filters):
        need = needs[0]
        if one.reach and any(one.reach):
            need = need.grown(*(side * grid.a + BLEED for side in one.reach)).outer_pixels(_STEP)
        if one.reach is None or one.applied.effect.custom:
            need |= layer.modifier_frame.mapped(grid).inner_pixels()
        needs.insert(0, need)
    return needs


def working_grid(layer: Resolved, canvas: Canvas, frame: Box) -> tuple[Affine, list[Box]]:
    """An upright grid of the layer's space, and what is needed on it at each stage."""
    matrix = canvas.matrix @ layer.matrix
    density = _density(layer, canvas)
    # Footage is not fitted anew for each place that it is dragged to. Anything else that holds
    # still is drawn straight onto the canvas's own pixels, where it needs no resampling.
    is_footage = isinstance(layer.content, Filmed)
    direct = matrix.is_upright_zoom and not (layer.moves or is_footage)
    direct = direct and (not layer.counts_pixels or math.isclose(matrix.a, density))
    grid = matrix if direct else _upright(density, frame)
    in_place = not layer.moves and all(abs(a - b) < 1e-6 for a, b in zip(grid, matrix, strict=True))
    most = max(_MOST_PIXELS, 2 * canvas.rect.width * canvas.rect.height)
    longest = max(_LONGEST_SIDE, *canvas.rect.size)
    while True:
        if in_place:
            wanted = canvas.rect
        elif layer.extent.bounds.is_finite:
            wanted = EVERYWHERE  # so that it is drawn once, wherever it moves
        else:
            seen = canvas.rect.mapped(grid @ matrix.inverse())
            wanted = seen.grown(BLEED, BLEED).outer_pixels(_STEP)
        needs = _needs(layer, grid, wanted)
        largest = needs[0] & (pixels_of(layer.extent, grid) | pixels_of(layer.source, grid))
        if largest.is_empty:
            return grid, needs
        room = min(math.sqrt(most / largest.width / largest.height), longest / max(largest.size))
        if room >= 1:
            return grid, needs
        grid, in_place = _upright(grid.a * min(room, 0.98), frame), False


def _upright(density: float, frame: Box) -> Affine:
    """With the frame's corner on a whole pixel."""
    return Affine(density, 0, 0, density, -frame.left * density, -frame.top * density).rounded()
