"""A frame as patches on a ground that need not be drawn.

The ground is a clip's frame as it was decoded, or for video a blur that is drawn small.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.foundation.geometry import Box, Size
from studio.render.plan.derived import COARSE, coarsely
from studio.render.plan.images import Image, as_draw
from studio.render.plan.nodes import NOTHING, Node, Pass, Stack, Upload, uploads_of
from studio.render.plan.planner import plan_scene
from studio.scene import Scene

_MARGIN, _STEP = 6, 16  # pixels; a patch ends clear of what is drawn in it, and on a block's edge
_MOST_PATCHES, _MOST_AREA = 8, 0.6  # of the frame


class Patch(NamedTuple):
    place: Box  # in the frame
    source: Box  # in what is drawn


class Shot(NamedTuple):
    """What to draw for one frame: all of it, or only its patches on a ground."""

    node: Node | None
    size: Size
    ground: Upload | None = None  # a clip's pixels, or its planes
    patches: Sequence[Patch] = ()
    backdrop: Patch | None = None  # a ground that is drawn small. Its place may pass the frame
    is_yuv: bool = False  # the patches go on planes, for an encoder

    @property
    def uploads(self) -> list[Upload]:
        return [*filter(None, [self.ground]), *(uploads_of(self.node) if self.node else ())]


def _joined(boxes: Iterable[Box]) -> list[Box]:
    """Boxes that hold these, and do not overlap."""
    apart: list[Box] = []
    for box in boxes:
        while other := next((one for one in apart if not (one & box).is_empty), None):
            apart.remove(other)
            box |= other
        apart.append(box)
    return apart


def _places(touched: Iterable[Box], size: Size) -> list[Box] | None:
    """Patches that hold these boxes of pixels. None unless they are few and small."""
    whole = Box(0, 0, *size)
    rects = (box.grown(_MARGIN, _MARGIN).outer_pixels(_STEP) & whole for box in touched)
    places = _joined(rect for rect in rects if not rect.is_empty)
    area = sum(place.width * place.height for place in places)
    is_worth_it = len(places) <= _MOST_PATCHES and area <= _MOST_AREA * size[0] * size[1]
    return places if is_worth_it else None


def plan_patched(scene: Scene, for_yuv: bool = False) -> Shot:
    """Plan only the parts of a scene that differ from its ground, if it has one."""
    node = plan_scene(scene)
    base, draws = (node.base, node.draws) if isinstance(node, Stack) else (node, ())
    ground: Upload | Pass | None = None
    if isinstance(base, Upload) and base.use and base.media and base.media.opaque:
        ground = base.planes if for_yuv and base.planes else base
    elif for_yuv and scene.size[0] % 2 == scene.size[1] % 2 == 0:
        ground = coarsely(base)
        if ground and not (scene.is_opaque and (not draws or _suits_patches(base, scene))):
            ground = None
    if ground and (places := _places((draw.place for draw in draws), scene.size)) is not None:
        return _on(ground, scene, places)._replace(is_yuv=ground is not base)
    return Shot(node, scene.size)


def _suits_patches(blur: Node, scene: Scene) -> bool:
    """A still blur costs less kept whole, and an adjustment's would end at a patch's sides."""
    moves = any(upload.use for upload in uploads_of(blur))
    return moves and not any(layer.passes_through for layer in scene.layers)


def _on(ground: Upload | Pass, scene: Scene, places: Sequence[Box]) -> Shot:
    """What is drawn goes one below another, in one picture."""
    parts = [(plan_scene(scene, within=place), place.size) for place in places]
    if isinstance(ground, Pass):
        parts.append((ground, ground.size))
    images, top = [], 0
    for part, (width, height) in parts:
        images.append(Image(part, Box(0, top, width, top + height)))
        top += height
    sheet = Box(0, 0, max((image.rect.width for image in images), default=0), top)
    node = images[0].node if images else None
    if len(images) > 1:
        draws = tuple(as_draw(image, sheet, 1.0, "normal", True) for image in images)
        node = Stack(NOTHING, draws, sheet.size)
    patches = [Patch(place, image.rect) for place, image in zip(places, images, strict=False)]
    if isinstance(ground, Upload):
        return Shot(node, sheet.size, ground, patches)
    enlarged = Box(0, 0, *(COARSE * side for side in ground.size))
    return Shot(node, sheet.size, None, patches, Patch(enlarged, images[-1].rect))
