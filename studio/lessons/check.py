"""Compares what a learner's code draws with what the solution draws."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from studio.document.project import Project
from studio.foundation.colour import Pixels
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.language.edits import without_comments
from studio.lessons import differences, values
from studio.lessons.course import Exercise
from studio.lessons.workbook import code_in, project_of
from studio.render.frame_times import frame_times
from studio.render.gl.headless import headless_renderer
from studio.render.plan.planner import plan_frame

_MOMENTS = (0.45, 0.2, 0.8)  # shares of the duration
_STANDS_STILL = "The target moves, and yours stands still."


@dataclass(frozen=True)
class Verdict:
    passed: bool
    message: str
    time: float | None = None  # of the frame that differs, if it moves
    marked: Pixels | None = None  # that frame's target, with the differences in colour


class _Trial(NamedTuple):
    time: float
    size: Size
    picture: Pixels
    target: Pixels


def drawn(project: Project, time: float, size: Size) -> Pixels:
    project = replace(project, size=size)
    plan = plan_frame(project, min(time, project.duration), size)
    with headless_renderer() as renderer:
        return renderer.pixels(plan, size)


@lru_cache(maxsize=8)
def solved(exercise: Exercise) -> Project:
    return project_of(exercise, exercise.solution)


@lru_cache(maxsize=6)
def _target(exercise: Exercise, time: float, size: Size) -> Pixels:
    return drawn(solved(exercise), time, size)


def may_move(project: Project, exercise: Exercise) -> bool:
    effect = project.effect(exercise.shader_id)
    return effect.reads_time or effect.role == "transition"


def _trials(project: Project, exercise: Exercise) -> Iterator[_Trial]:
    target = solved(exercise)
    is_moving = may_move(target, exercise) or may_move(project, exercise)
    for size in dict.fromkeys(exercise.sizes):
        for share in _MOMENTS if is_moving else _MOMENTS[:1]:
            time = target.frame_time(target.frame_at(share * target.duration))
            yield _Trial(time, size, drawn(project, time, size), _target(exercise, time, size))


def _is_still(pictures: list[Pixels]) -> bool:
    return all(differences.matches(one, pictures[0]) for one in pictures[1:])


def _failure(project: Project, exercise: Exercise, trials: list[_Trial], size: Size) -> Verdict:
    """Tell of the worst frame of this size."""
    alike = [one for one in trials if one.size == size]
    time, _, picture, target = max(alike, key=_error)
    target_moves = not _is_still([one.target for one in alike])
    sentences = [differences.extent(picture, target)]
    if code_in(project, exercise) == exercise.start:
        sentences.insert(0, "This is still the starting code. Change the line that is marked.")
    else:
        stands_still = target_moves and _is_still([one.picture for one in alike])
        cause = _STANDS_STILL if stands_still else differences.cause(picture, target)
        sentences = [
            cause,
            *sentences,
            values.compared(project, solved(exercise), exercise, time, size),
        ]
    if size != trials[0].size:
        sentences.insert(0, "It is right here, but not in a frame of {} × {}.".format(*size))
    words = " ".join(filter(None, sentences))
    return Verdict(
        False, words, time if target_moves else None, differences.marked(picture, target)
    )


def _error(trial: _Trial) -> int:
    return int(differences.wrong_pixels(trial.picture, trial.target).sum())


def _times(project: Project, exercise: Exercise) -> str:
    start = project_of(exercise, exercise.start)
    before, now = (1000 * frame_times(one, [one.layers[-1]])[0] for one in (start, project))
    return f"A 1080p frame took {before:.1f} ms before, and takes {now:.1f} ms now. "


def check(project: Project, exercise: Exercise) -> Verdict:
    if exercise.shader_id in project.drafts:
        return Verdict(False, "The code has an error. The message under it says where.")
    try:
        trials = list(_trials(project, exercise))
    except StudioError as error:
        return Verdict(False, str(error))
    if failed := [one for one in trials if not differences.matches(one.picture, one.target)]:
        return _failure(project, exercise, trials, failed[0].size)
    code = without_comments(code_in(project, exercise))
    for name, most in exercise.step.most_calls.items():
        if (calls := len(re.findall(rf"\b{name}\s*\(", code))) > most:
            return Verdict(False, f"The picture is right, but `{name}` is called {calls} times.")
    times = _times(project, exercise) if exercise.step.is_timed else ""
    return Verdict(True, times + exercise.worded(exercise.step.after))
