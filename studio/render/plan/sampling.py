"""Supersampling and motion blur: a frame as the average of several."""

from studio import library
from studio.animation.values import Record
from studio.document.project import Project
from studio.render.plan.nodes import Node, core_pass, make_pass
from studio.render.plan.planner import plan_frame

MOST_SUPERSAMPLING = 4


class Sampling(Record, frozen=True):
    supersample: int = 1  # samples along each side of a pixel
    shutter: float = 0.0  # degrees; 360 is the whole of a frame's time
    shutter_samples: int = 16


def plan_sampled(project: Project, time: float, sampling: Sampling) -> Node:
    factor, size = sampling.supersample, project.size
    large = size[0] * factor, size[1] * factor
    total: Node | None = None
    for count, instant in enumerate(_instants(project, time, sampling), 1):
        # A clip's frames have their own blur already, and mixing two would show both.
        node = plan_frame(project, instant, large, supersample=factor, clip_time=time)
        if factor > 1:
            node = core_pass("shrink", node, size, factor=float(factor))
        if total and total.key != node.key:
            inputs, share = {"from": total, "to": node}, {"progress": 1 / count}
            node = make_pass(library.bundled("crossfade"), {}, inputs, size, share, "rgba32f")
        total = node
    assert total
    return total


def _instants(project: Project, time: float, sampling: Sampling) -> list[float]:
    reach = sampling.shutter / 360 * project.frame_step / 2
    if not project.loop:  # its first and last frames are exactly its first and last states
        reach = min(reach, time, project.duration - time)
    if reach <= 1e-9:
        return [time]
    count = sampling.shutter_samples
    return [(time + reach * (2 * i + 1 - count) / count) % project.duration for i in range(count)]
