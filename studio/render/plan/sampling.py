"""Supersampling and the export's motion blur: a frame as the average of several."""

import math

from studio.animation.values import Record
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.geometry import Box, Size
from studio.media.base import USUAL_LAYOUT
from studio.render.plan.images import Image, as_draw
from studio.render.plan.nodes import NOTHING, SUM, Node, Stack
from studio.render.plan.passes import core_pass
from studio.render.plan.patches import Encoding, Shot, plan_patched
from studio.render.plan.planner import plan_scene
from studio.render.plan.recolouring import recoloured
from studio.scene import Scene, evaluate, shutter

MOST_SUPERSAMPLING = 4
_LONGEST_SIDE = 16384  # of a texture, on most drivers


class Sampling(Record, frozen=True):
    supersample: int = 1  # samples along each side of a pixel
    shutter: float = 0.0  # degrees; 360 is the whole of a frame's time
    shutter_samples: int = 16


def densest(size: Size) -> int:
    """The most supersampling that a frame of this size may have."""
    by_area, by_side = math.isqrt(limits.SAMPLES // math.prod(size)), _LONGEST_SIDE // max(size)
    return max(min(MOST_SUPERSAMPLING, by_area, by_side), 1)


def scenes_of(project: Project, time: float, sampling: Sampling) -> list[Scene]:
    """The scenes across the shutter. Clips hold still, as their frames are blurred already."""
    instants = shutter.instants(project, time, sampling.shutter, sampling.shutter_samples)
    if len(instants) > 1:
        instants = [instant % project.duration for instant in instants]
    return [evaluate(project, instant, clip_time=time) for instant in instants]


def plan_shot(project: Project, time: float, sampling: Sampling, encoding: Encoding) -> Shot:
    if sampling.supersample > 1 or sampling.shutter:
        return Shot(plan_sampled(project, time, sampling), project.size)
    shot = plan_patched(evaluate(project, time), encoding)
    return recoloured(shot, project) if encoding.layout == USUAL_LAYOUT else shot


def plan_sampled(project: Project, time: float, sampling: Sampling) -> Node:
    factor, size, nodes = sampling.supersample, project.size, []
    for scene in scenes_of(project, time, sampling):
        node = plan_scene(scene, factor)
        nodes.append(core_pass("shrink", node, size, factor=float(factor)) if factor > 1 else node)
    if len({node.key for node in nodes}) == 1:
        return nodes[0]
    # One stack for each, so that an instant's textures are free again before the next is drawn.
    rect = Box(0, 0, *size)
    total: Node = NOTHING
    for node in nodes:
        draw = as_draw(Image(node, rect), rect, 1 / len(nodes), SUM, True)
        total = Stack(total, (draw,), size, "rgba32f").settled()
    return total
