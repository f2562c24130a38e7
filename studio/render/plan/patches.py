"""A frame as patches on a ground that need not be drawn.

The ground is a clip's frame as it was decoded. For video it may also be a photo, two pictures
in a push, a blur that is drawn small, or a pass that writes packed YUV.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Literal, NamedTuple

from studio.foundation.geometry import Box, Point, Size
from studio.media.base import USUAL_LAYOUT
from studio.render.plan.derived import COARSE, coarsely
from studio.render.plan.images import Image, as_draw, reframed
from studio.render.plan.nodes import NOTHING, Draw, Node, Pass, Stack, Upload, uploads_of
from studio.render.plan.packing import can_pack, packed_copy, packing, with_packed_inputs
from studio.render.plan.passes import cropped
from studio.render.plan.planner import plan_scene
from studio.render.plan.pushing import push_of
from studio.scene import Scene

_MARGIN, _STEP = 6, 16  # pixels; a patch ends clear of what is drawn in it, and on a block's edge
_MOST_PATCHES, _MOST_AREA = 8, 0.6  # of the frame


class Patch(NamedTuple):
    place: Box  # in the frame
    source: Box  # in what is drawn


class Encoding(NamedTuple):
    """The frames that an encoder takes."""

    layout: str | None = None  # FFmpeg's name for its YUV, or None for RGBA
    depth: int = 8  # of the RGBA that is drawn for it


Form = Literal[
    "rgba",  # the frame is drawn, or its patches go on a clip's pixels
    "planes",  # its patches go on the planes of a clip or a photo
    "pushed",  # they go on what shows of two pictures' planes, from the shot's corner on
    "enlarged",  # they go on the last patch, which is drawn small. Its place may pass the frame
    "packed",  # they go on the last patch, and all are drawn as packed YUV
    "recoloured",  # what is drawn is every colour, as a table for a clip's planes
]


class Shot(NamedTuple):
    """What to draw for one frame: all of it, or only its patches on a ground."""

    node: Node | None
    size: Size
    form: Form = "rgba"
    patches: Sequence[Patch] = ()
    grounds: Sequence[Upload] = ()  # pixels or planes that the renderer is not given
    corner: Point = (0, 0)

    @property
    def key(self) -> object:
        """Shots with equal keys make the same frame."""
        nodes = *filter(None, [self.node]), *self.grounds
        return self.form, self.corner, *self.patches, *(node.key for node in nodes)

    @property
    def uploads(self) -> list[Upload]:
        return [*self.grounds, *(uploads_of(self.node) if self.node else ())]


def plan_patched(scene: Scene, encoding: Encoding) -> Shot:
    """Plan only the parts of a scene that differ from its ground, if it has one."""
    node, shot = plan_scene(scene), None
    base, draws = (node.base, node.draws) if isinstance(node, Stack) else (node, ())
    is_even = scene.size[0] % 2 == scene.size[1] % 2 == 0
    if isinstance(base, Upload):
        shot = _on_footage(base, draws, scene.size, encoding)
    elif isinstance(base, Pass) and encoding.layout == USUAL_LAYOUT and is_even and scene.is_opaque:
        shot = _on_pass(base, draws)
    return shot or Shot(node, scene.size)


def _on_footage(base: Upload, draws: Sequence[Draw], size: Size, encoding: Encoding) -> Shot | None:
    planes = base.planes(encoding.layout) if base.planes and encoding.layout else None
    is_plain_clip = base.part and base.media and base.media.opaque and encoding.depth == 8
    if not (planes or is_plain_clip) or (places := _places(draws, size)) is None:
        return None
    part = base.part or partial(reframed, Image(base, Box(0, 0, *size)))
    parts = [(_patch(part(place), draws, place), place) for place in places]
    return _sheet(parts, "planes" if planes else "rgba")._replace(grounds=[planes or base])


def _on_pass(base: Pass, draws: Sequence[Draw]) -> Shot | None:
    small, push, packs = coarsely(base), push_of(base), can_pack(base)
    if not (small or push or packs) or (places := _places(draws, base.size)) is None:
        return None
    base = with_packed_inputs(base) if packs else base
    parts = [(_patch(cropped(base, place), draws, place), place) for place in places]
    if push:
        return _sheet(parts, "pushed")._replace(grounds=push.planes, corner=push.corner)
    if small:
        enlarged = Box(0, 0, *(COARSE * side for side in small.size))
        return _sheet([*parts, (small, enlarged)], "enlarged")
    packed = [(packed_copy(node, node.size), place) for node, place in parts]
    return _sheet([*packed, (packing(base), Box(0, 0, *base.size))], "packed")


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


def _sheet(parts: Sequence[tuple[Pass | Stack, Box]], form: Form) -> Shot:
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
        is_packed = form == "packed"
        # A pass that packs counts its blocks from the corner of its texture, so it gets its own.
        draws = tuple(as_draw(image, sheet, 1.0, "normal", not is_packed) for image in images)
        whole = Stack(NOTHING, draws, sheet.size, "rgba32f" if is_packed else "rgba16f")
    return Shot(whole, sheet.size, form, patches)
