"""For video, a crisp push along the rows or the columns. It is a window on two pictures in line."""

import math
from typing import Any, NamedTuple

from studio import library
from studio.foundation.geometry import Point, cos_and_sin
from studio.media.base import USUAL_LAYOUT
from studio.render.plan.nodes import Pass, Upload


class Push(NamedTuple):
    planes: list[Upload]  # the left or upper picture, and then the other
    corner: Point  # of the frame, in the pixels of the first


def push_of(node: Pass) -> Push | None:
    variant = node.variant
    if variant.effect is not library.bundled("push") or variant.turned or variant.reframed:
        return None
    values: Any = {**dict(variant.constants), **node.uniforms}
    across, down = cos_and_sin(round(math.degrees(values["angle"]), 6))
    progress, sides = values["progress"], (node.inputs["from"], node.inputs["to"])
    planes = [planes for side in sides if isinstance(side, Upload) and (planes := _planes(side))]
    if values["motion_blur"] or across * down or not 0 <= progress <= 1 or len(planes) < 2:
        return None
    if across + down > 0:
        planes, progress = planes[::-1], 1 - progress
    width, height = node.size
    return Push(planes, (abs(across) * progress * width, abs(down) * progress * height))


def _planes(picture: Upload) -> Upload | None:
    return picture.planes(USUAL_LAYOUT) if picture.planes else None
