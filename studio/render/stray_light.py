"""Colour that a Metal function gives where its alpha is 0.

A device adds it to whatever lies behind the view. A frame with no background cannot show it.
"""

from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from studio.document.project import Project
from studio.foundation.colour import Pixels
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame

BLACK = "#000000"
_MOMENTS = 0.15, 0.5, 0.85
_VISIBLE = 24  # levels
_LEAST_SHARE = 0.01  # of the frame


class StrayLight(NamedTuple):
    time: float
    frame: Pixels  # over black
    where: NDArray[np.bool_]


def stray_light(project: Project) -> StrayLight | None:
    """The first of a few moments at which the clear part of the frame is lit."""
    if not any(
        use.effect in project.shaders and project.effect(use.effect).metal
        for _, use in project.owners()
    ):
        return None
    grounds = [replace(project, background=one) for one in ("#00000000", BLACK)]
    for time in (share * project.duration for share in _MOMENTS):
        with headless_renderer() as renderer:
            alone, over_black = (
                renderer.pixels(plan_frame(one, time, project.size), project.size)
                for one in grounds
            )
        where = (alone[..., 3] == 0) & (over_black[..., :3].max(axis=-1) > _VISIBLE)
        if where.mean() > _LEAST_SHARE:
            return StrayLight(time, over_black, where)
    return None
