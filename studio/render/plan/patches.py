"""A frame as patches on a clip's own frame, for an encoder that takes that as it was decoded."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from studio.foundation.geometry import Box, Size, frame_to_pixels
from studio.render.plan.images import Image, as_draw
from studio.render.plan.nodes import NOTHING, Node, Stack, Upload, planes_upload, uploads_of
from studio.render.plan.planner import plan_scene
from studio.scene import Scene
from studio.scene.untouched import untouched_clip

_MARGIN, _STEP = 6, 16  # pixels; a patch ends clear of what is drawn in it, and on a block's edge
_MOST_PATCHES, _MOST_AREA = 8, 0.6  # of the frame


class Patch(NamedTuple):
    place: Box  # in the frame
    source: Box  # in what is drawn


class Shot(NamedTuple):
    """What to draw for one frame: all of it, or with a `ground` only its patches."""

    node: Node | None
    size: Size
    ground: Upload | None = None
    patches: Sequence[Patch] = ()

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


def plan_patched(scene: Scene) -> Shot:
    """Plan only the parts of a scene that differ from a clip, if those are few and small."""
    whole, matrix = Box(0, 0, *scene.size), frame_to_pixels(scene.size)
    if (found := untouched_clip(scene)) and found[0].frame.media.has_planes(scene.size):
        clip, touched = found
        rects = (
            a.mapped(matrix).grown(_MARGIN, _MARGIN).outer_pixels(_STEP) & whole for a in touched
        )
        places = _joined(rect for rect in rects if not rect.is_empty)
        area = sum(place.width * place.height for place in places)
        if len(places) <= _MOST_PATCHES and area <= _MOST_AREA * whole.width * whole.height:
            return _on(planes_upload(*clip.frame, scene.size, clip.id), scene, places)
    return Shot(plan_scene(scene), scene.size)


def _on(ground: Upload, scene: Scene, places: Sequence[Box]) -> Shot:
    """The patches are drawn one below another, in one picture."""
    patches, top = [], 0.0
    for place in places:
        patches.append(Patch(place, Box(0, top, place.width, top + place.height)))
        top += place.height
    sheet = Box(0, 0, max((place.width for place in places), default=0), top)
    images = [Image(plan_scene(scene, within=place), source) for place, source in patches]
    node = images[0].node if images else None
    if len(images) > 1:
        draws = tuple(as_draw(image, sheet, 1.0, "normal", True) for image in images)
        node = Stack(NOTHING, draws, sheet.size)
    return Shot(node, sheet.size, ground, patches)
