"""Layers that lie end to end. Nothing records this: it follows from their order and their times."""

from collections.abc import Sequence
from itertools import pairwise

from studio.document.layer import Adjustment, Footage, Layer, Sound, Text
from studio.document.project import SAME_EDGE, Project


def _kind(layer: Layer) -> tuple[bool, bool]:
    return layer.is_sound, isinstance(layer.content, Adjustment)


def overlap(below: Layer, above: Layer) -> float | None:
    """How long the transition from one neighbour to the next lasts. None unless they are joined."""
    shared = below.end - above.start
    if _kind(below) != _kind(above):
        return None
    if abs(shared) < SAME_EDGE:
        return 0.0
    if abs(shared - above.entrance_length) >= SAME_EDGE or shared > below.duration + SAME_EDGE:
        return None
    # Two pictures that share all of their time are the design of a transition, and not a show.
    coincide = max(below.duration, above.duration) < shared + SAME_EDGE
    return None if coincide and not (above.head or above.tail) else shared


def runs(stack: Sequence[Layer]) -> list[list[Layer]]:
    """A stack, parted wherever a layer is not joined to the one below it."""
    found = [[layer] for layer in stack[:1]]
    for below, above in pairwise(stack):
        if overlap(below, above) is None:
            found.append([])
        found[-1].append(above)
    return found


def run_of(project: Project, layer: Layer) -> list[Layer]:
    return _holding(layer, runs(project.tree.siblings(layer)))


def _has_footage(layer: Layer) -> bool:
    return isinstance(layer.content, Footage) or any(map(_has_footage, layer.children))


def is_storyline(run: Sequence[Layer]) -> bool:
    """Whether edits ripple in a run: it has several slides, and a picture or a clip among them."""
    return len(run) > 1 and any(map(_has_footage, run))


def lanes(stack: Sequence[Layer]) -> list[list[Layer]]:
    """The layers that share each row: a run, or neighbouring titles or sounds that take turns."""
    found: list[list[Layer]] = []
    for run in runs(stack):
        if found and _take_turns(found[-1], run):
            found[-1] += run
        else:
            found.append(run)
    return found


def _take_turns(lane: Sequence[Layer], run: Sequence[Layer]) -> bool:
    kind, start, end = type(run[0].content), run[0].start + SAME_EDGE, run[-1].end - SAME_EDGE
    return (
        kind in (Text, Sound)
        and not any(layer.start < end and layer.end > start for layer in lane)
        and all(type(layer.content) is kind for layer in (*lane, *run))
    )


def lane_of(project: Project, layer: Layer) -> list[Layer]:
    return _holding(layer, lanes(project.tree.siblings(layer)))


def _holding(layer: Layer, parts: list[list[Layer]]) -> list[Layer]:
    return next(part for part in parts if any(one.id == layer.id for one in part))


def storyline_of(project: Project, layer: Layer) -> list[Layer] | None:
    run = run_of(project, layer)
    return run if is_storyline(run) else None


def main_storyline(project: Project) -> list[Layer] | None:
    """The lowest one that is in no group."""
    return next(filter(is_storyline, runs(project.layers)), None)


def cuts(run: Sequence[Layer]) -> list[float]:
    """A run's start, the middle of each transition or cut, and its end, in its siblings' time."""
    seams = ((below.end + above.start) / 2 for below, above in pairwise(run))
    return [run[0].start, *seams, run[-1].end]


def between_cuts(project: Project, layer: Layer) -> tuple[float, float]:
    """When a layer takes over from the one before it, and hands over, in the project's time."""
    run = run_of(project, layer)
    index = [one.id for one in run].index(layer.id)
    clock = project.tree.clock_inside(project.tree.group_of(layer))
    left, right = map(clock.project_time, cuts(run)[index : index + 2])
    return left, right
