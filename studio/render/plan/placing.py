"""Footage, and any layer with modifiers: drawn upright on a grid of its own, and then placed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from studio.foundation.geometry import (
    EVERYWHERE,
    IDENTITY,
    Affine,
    Box,
)
from studio.media.fitting import Window
from studio.render.plan import grids
from studio.render.plan.effects import EffectPlanner, footage
from studio.render.plan.grids import Canvas
from studio.render.plan.images import (
    Image,
    reframed,
    resampled,
    whole_pixel_shift,
)
from studio.render.plan.masking import Masking, mixed
from studio.render.plan.nodes import (
    NOTHING,
    WHITE,
    Node,
    media_upload,
)
from studio.render.plan.passes import View
from studio.scene import Resolved
from studio.scene.resolved import (
    Filmed,
    Frame,
)

_PAGE = 512  # pixels; a software renderer reads rows of whole pages of memory a quarter sooner


@dataclass
class Placing:
    frame: Box
    supersample: int
    effects: EffectPlanner
    masking: Masking
    content: Callable[[Resolved, Canvas], Node]  # plans any that is not footage

    def placed(self, layer: Resolved, canvas: Canvas, rect: Box) -> Image | None:
        """The layer with its modifiers, in a rectangle of the canvas."""
        grid, needs = grids.working_grid(layer, canvas, self.frame)
        spread = grids.spread_of(layer, canvas, grid)
        if grid.is_flat or not (image := self._modified(layer, grid, needs, spread)):
            return None
        is_bare_footage = isinstance(layer.content, Filmed) and not layer.filters
        matrix, crop = canvas.matrix @ layer.matrix, layer.crop if is_bare_footage else None
        if (shift := whole_pixel_shift(grid, matrix)) and not crop and spread == 1:
            moved = Image(image.node, image.rect.shifted(*shift))
            rect = moved.rect & canvas.rect
            return None if rect.is_empty else Image(reframed(moved, rect), rect)
        # It ends exactly at its bounds where it is solid, and otherwise where its texture does.
        texture, bounds = image.rect.mapped(grid.inverse()), layer.extent.bounds
        solid = (True, True) if is_bare_footage else layer.extent.solid
        across, down = (bounds if is_solid else texture for is_solid in solid)
        clip = Box(across.left, down.top, across.right, down.bottom)
        return Image(resampled(image, grid, View(matrix, rect), clip, spread), rect)

    def _modified(
        self, layer: Resolved, grid: Affine, needs: Sequence[Box], spread: float
    ) -> Image | None:
        density = grid.a / max(layer.peak_scale, 1e-4)
        canvas = Canvas(grid @ layer.matrix.inverse(), EVERYWHERE, density)
        image = self._source(layer, canvas, grid, needs[0], spread)
        frame = layer.modifier_frame
        space = grid @ Affine.scaling(frame.height, frame.height)
        frame = frame.mapped(Affine.scaling(1 / frame.height, 1 / frame.height))
        for one, given, wanted in zip(layer.filters, needs, needs[1:], strict=False):
            bounds = grids.pixels_of(one.extent, grid)
            read, rect = bounds & given, bounds & wanted
            if rect.is_empty:
                image = None
                continue
            inputs = {"source": reframed(image, read)}
            reach = one.reach and (one.reach[0] / layer.modifier_frame.height, 0.0)
            node = self.effects.plan(
                one.applied, inputs, View(space, rect), View(space, read), frame, reach=reach
            )
            node = self.masking.limited(
                one, layer, reframed(image, rect), node, canvas.within(rect)
            )
            image = Image(node, rect)
        return image

    def _source(
        self, layer: Resolved, canvas: Canvas, grid: Affine, needed: Box, spread: float
    ) -> Image | None:
        """What the layer's modifiers are given."""
        content = layer.content
        if isinstance(content, Filmed):
            whole = layer.content_bounds.mapped(grid)
            rect = whole.inner_pixels() & needed
        else:
            rect = grids.pixels_of(layer.source, grid) & needed
        if rect.is_empty:
            return None
        if not isinstance(content, Filmed):
            node = self.content(layer, canvas.within(rect))
        elif layer.filters:
            node = footage(content.frame, whole, rect, content.id)
            node = mixed(NOTHING, node, WHITE, View(grid, rect), clip=layer.crop)
        else:
            # Supersampling is for edges. Pixels are repeated, so a plain picture is unchanged.
            plain = layer.matrix == IDENTITY and all(side % self.supersample == 0 for side in rect)
            factor = self.supersample if plain and not layer.moves else 1
            if spread > 1 and not content.clip.is_clip:
                return self._for_zooming(content.frame, whole, rect, spread)
            return Image(footage(content.frame, whole, rect, content.id, factor), rect)
        return self.masking.cut(
            Image(node, rect), layer.masks if layer.filters else (), None, layer, canvas
        )

    def _for_zooming(self, frame: Frame, whole: Box, rect: Box, spread: float) -> Image:
        """A still that is filtered ahead for its placing, which also clips its padding."""
        padding = -rect.size[0] % _PAGE if rect.width > 4 * _PAGE else 0
        window = replace(Window.onto(whole, rect), spread=spread, padding=padding)
        padded = rect._replace(right=rect.right + padding)
        return Image(media_upload(frame.media, frame.number, window), padded)
