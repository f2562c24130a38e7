"""A frame as patches on a ground that need not be drawn.

The ground is a clip's frame as it was decoded, or for video a blur that is drawn small.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.foundation.geometry import Box, Size
from studio.render.plan.derived import COARSE, coarsely
from studio.render.plan.images import Image, as_draw
from studio.render.plan.nodes import NOTHING, Draw, Node, Pass, Stack, Upload, uploads_of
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
    recolours: bool = False  # what is drawn is every colour, as a table for the ground's planes

    @property
    def uploads(self) -> list[Upload]:
        return [*filter(None, [self.ground]), *(uploads_of(self.node) if self.node else ())]


def plan_patched(scene: Scene, for_yuv: bool = False) -> Shot:
    """Plan only the parts of a scene that differ from its ground, if it has one."""
    node, (width, height) = plan_scene(scene), scene.size
    base, draws = (node.base, node.draws) if isinstance(node, Stack) else (node, ())
    if (
        isinstance(base, Upload)
        and base.part
        and (places := _places(draws, scene.size)) is not None
    ):
        sheet = _sheet([(_patch(base.part(place), draws, place), place) for place in places])
        planes = base.planes if for_yuv else None
        return sheet._replace(ground=planes or base, is_yuv=bool(planes))
    small = coarsely(base) if for_yuv and width % 2 == height % 2 == 0 else None
    if small and scene.is_opaque and (places := _places(draws, scene.size)) is not None:
        assert isinstance(base, Pass)
        parts = [(_patch(cropped(base, place), draws, place), place) for place in places]
        enlarged = Box(0, 0, *(COARSE * side for side in small.size))
        sheet = _sheet([*parts, (small, enlarged)])
        return sheet._replace(patches=sheet.patches[:-1], backdrop=sheet.patches[-1], is_yuv=True)
    return Shot(node, scene.size)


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


def _sheet(parts: Sequence[tuple[Pass | Stack, Box]]) -> Shot:
    """Nodes, each with its place in the frame, one below another in one picture."""
    images, patches, top = [], [], 0
    for node, place in parts:
        source = Box(0, 0, *node.size).shifted(0, top)
        images.append(Image(node, source))
        patches.append(Patch(place, source))
        top += node.size[1]
    sheet = Box(0, 0, max((image.rect.width for image in images), default=0), top)
    if len(images) < 2:
        return Shot(images[0].node if images else None, sheet.size, patches)
    draws = tuple(as_draw(image, sheet, 1.0, "normal", True) for image in images)
    return Shot(Stack(NOTHING, draws, sheet.size), sheet.size, patches)
