"""Edits of the project's markers. They are kept in order of time, one to an instant."""

from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterable, Sequence
from operator import attrgetter

from msgspec.structs import replace

from studio.animation.values import bounded
from studio.document.project import Marker, Project
from studio.foundation import limits
from studio.foundation.errors import StudioError

SAME_MOMENT = 1e-4  # seconds
BEAT = "Beat"  # the name of those that were found in music


def _with_markers(project: Project, markers: Iterable[Marker]) -> Project:
    """Of two markers at one moment, the one that was listed first stays."""
    by_moment: dict[int, Marker] = {}
    for marker in markers:
        by_moment.setdefault(round(marker.time / SAME_MOMENT), marker)
    if len(by_moment) > limits.MARKERS:
        raise StudioError(f"A project holds at most {limits.MARKERS} markers.")
    return replace(project, markers=tuple(sorted(by_moment.values(), key=attrgetter("time"))))


def add(project: Project, times: Iterable[float], name: str = "") -> Project:
    """Set a marker at each of the times that has none."""
    added = (Marker(bounded(time), name) for time in times)
    return _with_markers(project, [*project.markers, *added])


def remove(project: Project, marker_ids: Container[str]) -> Project:
    return _with_markers(project, (one for one in project.markers if one.id not in marker_ids))


def move(project: Project, marker_id: str, time: float) -> Project:
    """Move a marker. It takes the place of one that it lands on."""
    moved = [replace(one, time=bounded(time)) for one in project.markers if one.id == marker_id]
    return _with_markers(project, [*moved, *remove(project, {marker_id}).markers])


def rename(project: Project, marker_id: str, name: str) -> Project:
    name = name[: limits.TEXT_LENGTH]
    renamed = (replace(one, name=name) if one.id == marker_id else one for one in project.markers)
    return _with_markers(project, renamed)


def stretched(project: Project, factor: float) -> tuple[Marker, ...]:
    """The markers of a stretched project. Music keeps its speed, and so do its beats."""
    sounds = [project.tree.span(layer) for layer in project.tree.layers if layer.is_sound]

    def new_time(marker: Marker) -> float:
        starts = [start for start, end in sounds if start <= marker.time <= end]
        if marker.name == BEAT and starts:
            return marker.time + max(starts) * (factor - 1)
        return marker.time * factor

    moved = (replace(one, time=bounded(new_time(one))) for one in project.markers)
    return _with_markers(project, moved).markers


def between(project: Project, start: float, end: float) -> Sequence[Marker]:
    first = bisect_left(project.markers, start, key=attrgetter("time"))
    return project.markers[first : bisect_right(project.markers, end, key=attrgetter("time"))]


def near(project: Project, time: float, within: float) -> Marker | None:
    """The marker that is nearest to a time, if it is near enough."""
    nearby = between(project, time - within, time + within)
    return min(nearby, key=lambda marker: abs(marker.time - time), default=None)
