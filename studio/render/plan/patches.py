"""A frame as patches on a ground that need not be drawn.

The ground is a clip's frame as it was decoded. For video it may also be a blur that is drawn
small, or a pass that writes packed YUV.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.foundation.geometry import Box, Size
from studio.render.plan.derived import COARSE, coarsely
from studio.render.plan.images import Image, as_draw
from studio.render.plan.nodes import NOTHING, Draw, Node, Pass, Stack, Upload, uploads_of
from studio.render.plan.packing import can_pack, packed_copy, packing, with_packed_inputs
from studio.render.plan.passes import cropped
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
    patches: Sequence[Patch] = ()
    ground: Upload | None = None  # a clip's pixels, or its planes
    backdrop: Patch | None = None  # a ground that is drawn small. Its place may pass the frame
    is_yuv: bool = False  # the patches go on planes, for an encoder
    is_packed: bool = False  # what is drawn is packed YUV, of which the backdrop is the frame
    recolours: bool = False  # what is drawn is every colour, as a table for the ground's planes

    @property
    def uploads(self) -> list[Upload]:
        return [*filter(None, [self.ground]), *(uploads_of(self.node) if self.node else ())]


def plan_patched(scene: Scene, for_yuv: bool = False) -> Shot:
    """Plan only the parts of a scene that differ from its ground, if it has one."""
    node, (width, height) = plan_scene(scene), scene.size
    base, draws = (node.base, node.draws) if isinstance(node, Stack) else (node, ())
    is_video = for_yuv and width % 2 == height % 2 == 0 and scene.is_opaque
    is_clip = isinstance(base, Upload) and base.part
    if not (is_clip or is_video) or (places := _places(draws, scene.size)) is None:
        return Shot(node, scene.size)
    if isinstance(base, Upload) and base.part:
        sheet = _sheet([(_patch(base.part(place), draws, place), place) for place in places])
        planes = base.planes if for_yuv else None
        return sheet._replace(ground=planes or base, is_yuv=bool(planes))
    if isinstance(base, Pass) and (small := coarsely(base)):
        parts = [(_patch(cropped(base, place), draws, place), place) for place in places]
        return _on_backdrop(small, Box(0, 0, *(COARSE * side for side in small.size)), parts)
    if isinstance(base, Pass) and can_pack(base):
        base = with_packed_inputs(base)
        packed = [
            (packed_copy(_patch(cropped(base, place), draws, place), place.size), place)
            for place in places
        ]
        return _on_backdrop(packing(base), Box(0, 0, width, height), packed)
    return Shot(node, scene.size)


def _on_backdrop(backdrop: Pass, place: Box, parts: Sequence[tuple[Pass | Stack, Box]]) -> Shot:
    sheet = _sheet([*parts, (backdrop, place)], backdrop.variant.packs)
    return sheet._replace(patches=sheet.patches[:-1], backdrop=sheet.patches[-1], is_yuv=True)


def _places(draws: Iterable[Draw], size: Size) -> list[Box] | None:
    """Patches that hold these draws. None unless they are few and small."""
    whole = Box(0, 0, *size)
    places = _joined(one.place.grown(_MARGIN, _MARGIN).outer_pixels(_STEP) & whole for one in draws)
    area = sum(place.width * place.height for place in places)
    is_worth_it = len(places) <= _MOST_PATCHES and area <= _MOST_AREA * size[0] * size[1]
    return places if is_worth_it else None


def _joined(boxes: Iterable[Box]) -> list[Box]:
    """Boxes that hold these, and do not overlap."""
    apart: list[Box] = []
    for box in boxes:
        while other := next((one for one in apart if not (one & box).is_empty), None):
            apart.remove(other)
            box |= other
        apart.append(box)
    return apart


def _patch(ground: Node, draws: Iterable[Draw], place: Box) -> Stack:
    """The draws that lie in a place, over that part of the ground."""
    within = (draw for draw in draws if place.holds(draw.place))
    moved = tuple(replace(one, place=one.place.shifted(-place.left, -place.top)) for one in within)
    return Stack(ground, moved, place.size)


def _sheet(parts: Sequence[tuple[Pass | Stack, Box]], is_packed: bool = False) -> Shot:
    """Nodes, each with its place in the frame, one below another in one picture."""
    images, patches, top = [], [], 0
    for node, place in parts:
        source = Box(0, 0, *node.size).shifted(0, top)
        images.append(Image(node, source))
        patches.append(Patch(place, source))
        top += node.size[1]
    sheet = Box(0, 0, max((image.rect.width for image in images), default=0), top)
    whole: Node | None = images[0].node if images else None
    if len(images) > 1:
        # A pass that packs counts its blocks from the corner of its texture, so it gets its own.
        draws = tuple(as_draw(image, sheet, 1.0, "normal", not is_packed) for image in images)
        whole = Stack(NOTHING, draws, sheet.size, "rgba32f" if is_packed else "rgba16f")
    return Shot(whole, sheet.size, patches, is_packed=is_packed)
