"""Images, which are nodes with bounds, and moving them about without changing what they show."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple, TypeGuard

from studio import library
from studio.animation.values import Constant
from studio.foundation.geometry import Affine, Box
from studio.render.plan.nodes import NOTHING, Draw, Node, Pass, Stack
from studio.render.plan.passes import View, core_pass, make_pass

_LARGE = 0.5  # of a canvas; a layer that covers more is worth a texture of its own


class Image(NamedTuple):
    """A node, and the rectangle of some grid of pixels that it fills. It is clear elsewhere."""

    node: Node
    rect: Box


def _part_of(image: Image, rect: Box) -> Pass:
    """A copy of a rectangle that lies within the image."""
    if rect == image.rect:
        return core_pass("copy", image.node, rect.size)
    grid = Affine.translation(*rect.middle)
    view, source = View(grid, rect), View(grid, image.rect)
    return make_pass(library.bundled("copy"), {}, {"source": image.node}, view, source=source)


def as_draw(image: Image, within: Box, opacity: float, blend: str, changing: bool) -> Draw:
    """Make a draw of an image. A `changing` pass runs in place; a still one is kept and copied."""
    rect = image.rect & within
    direct = changing and rect == image.rect and isinstance(image.node, Pass)
    node = image.node if direct and isinstance(image.node, Pass) else _part_of(image, rect)
    return Draw(node, rect.shifted(-within.left, -within.top), opacity, blend, changing)


def reframed(image: Image | None, rect: Box) -> Node:
    """The image cropped or padded to a rectangle."""
    if image is None or (image.rect & rect).is_empty:
        return NOTHING
    if image.rect == rect:
        return image.node
    if image.rect.holds(rect):
        return _part_of(image, rect)
    return Stack(NOTHING, (as_draw(image, rect, 1.0, "normal", True),), rect.size).settled()


def shrunk_if_flat(node: Node) -> Node:
    """A pass of one colour as a single pixel, which a transition reads as it does a background."""
    if isinstance(node, Pass) and node.variant.effect is library.bundled("color"):
        return node if node.variant.clipped else replace(node, size=(1, 1))
    return node


def is_large(box: Box, canvas: Box) -> bool:
    return box.width * box.height > _LARGE * canvas.width * canvas.height


def laid_over(below: Node, rect: Box, draw: Draw, changing: bool = False) -> Stack:
    """Add a draw to what fills `rect`. Small draws share a stack; a large one has its own.

    Under small draws, a `changing` pass runs in place.
    """
    if isinstance(below, Stack):
        if any(is_large(a.place, rect) and not a.node.copies for a in (draw, below.draws[-1])):
            return Stack(below.settled(), (draw,), rect.size)
        return Stack(below.base, (*below.draws, draw), rect.size, below.precision, below.fused)
    can_fuse = isinstance(below, Pass) and not (
        below.variant.effect.discards or is_large(draw.place, rect)
    )
    return Stack(below, (draw,), rect.size, fused=changing and can_fuse)


def has_loose_copies(node: Node) -> TypeGuard[Stack]:
    """Whether it is copies over nothing, which may as well be drawn straight over another node."""
    return (
        isinstance(node, Stack)
        and node.base is NOTHING
        and any(draw.node.copies for draw in node.draws)
        and all(draw.blend == "normal" for draw in node.draws)
    )


def poured_over(below: Node, rect: Box, draws: Sequence[Draw], place: Box) -> Stack:
    """Add the draws of a stack that lies in `place` to what fills `rect`."""
    x, y = place.left - rect.left, place.top - rect.top
    first, *rest = (replace(draw, place=draw.place.shifted(x, y)) for draw in draws)
    stack = laid_over(below, rect, first)
    return replace(stack, draws=(*stack.draws, *rest))


def whole_pixel_shift(grid: Affine, target: Affine) -> tuple[int, int] | None:
    """From one grid to another, if that is all that differs between them."""
    a, b, c, d, x, y = target @ grid.inverse()
    is_shift = abs(a - 1) + abs(b) + abs(c) + abs(d - 1) < 1e-7
    return (
        (round(x), round(y)) if is_shift and abs(x - round(x)) + abs(y - round(y)) < 1e-4 else None
    )


def resampled(
    image: Image, grid: Affine, view: View, clip: Box | None = None, spread: float = 1.0
) -> Pass:
    """An image of `grid`, seen in another view. Past its sides, its edge pixels repeat.

    It has no detail finer than `spread` of its pixels.
    """
    source, effect = View(grid, image.rect), library.bundled("resample")
    a, b, c, d, _, _ = grid @ view.matrix.inverse()
    texels = math.hypot(a, b), math.hypot(c, d)  # along the sides of a pixel
    smooth = 1.5 * spread - 0.5  # the texels that one read stands for
    # A loop costs a software renderer far more than the same reads written out.
    excess = max(texels) - smooth
    reads = "one" if excess < 0.05 else "four" if excess < 1.05 else "many"
    values: dict[str, Constant] = {
        "reads": reads,
        "apart": tuple(round(0.5 - 0.5 * smooth / max(side, smooth), 5) for side in texels),
    }
    node = make_pass(effect, values, {"source": image.node}, view, source=source, clip=clip)
    if reads == "one" and not node.variant.clipped:
        node.placing = source.to_pixels @ view.to_pixels.inverse()
    return node


def moved(node: Node, source: View, view: View, clip: Box | None = None) -> Node:
    """A picture that lies in `source`, as it is seen in another view."""
    is_there = whole_pixel_shift(source.to_pixels, view.to_pixels) == (0, 0)
    if is_there and view.rect.size == source.rect.size and (not clip or clip.holds(view.seen)):
        return node
    return resampled(Image(node, source.rect), source.matrix, view, clip)
