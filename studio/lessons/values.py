"""Compares the variables that a step is about with the solution's, by watching both."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from msgspec.structs import replace

from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.language.symbols import symbols_in
from studio.language.watching import Value
from studio.language.words import language_of
from studio.lessons.course import Exercise
from studio.lessons.differences import place_of
from studio.lessons.workbook import open_in
from studio.render.gl.headless import headless_renderer
from studio.render.plan.watch import Watch, plan_watched
from studio.render.readings import Readings, figure

_ALIKE = 0.02  # of the solution's range


def _variables(exercise: Exercise) -> Iterator[Value]:
    """Those that the step gives a new value."""
    text = exercise.start
    for one in symbols_in(text, language_of(exercise.as_source(text))):
        line = text.split("\n")[text.count("\n", 0, one.start)]
        if one.kind == "local" and line in exercise.lines_to_change:
            yield Value("", one.owner, one.name, 0)


def _read(project: Project, value: Value, time: float, size: Size) -> Readings:
    found = open_in(project)
    assert found
    plan = plan_watched(replace(project, size=size), time, size, Watch(found[1].id, value))
    with headless_renderer() as renderer:
        return Readings(renderer.linear(plan, size))


def compared(project: Project, solved: Project, exercise: Exercise, time: float, size: Size) -> str:
    """A sentence on the first that differs. Empty if none does, or the learner has no such."""
    for value in _variables(exercise):
        with suppress(StudioError):
            own, wanted = (_read(one, value, time, size) for one in (project, solved))
            if own.width == wanted.width > 0 and (words := _difference(own, wanted)):
                return f"`{value.text}` {words}"
    return ""


def _difference(own: Readings, wanted: Readings) -> str:
    mine, right = np.nan_to_num(own.numbers), np.nan_to_num(wanted.numbers)
    least = _ALIKE * (np.ptp(right) or abs(right.max()) or 1)
    if max(abs(mine.min() - right.min()), abs(mine.max() - right.max())) > least:
        return f"{own.summary}, but in the target it {wanted.summary}."
    gaps = np.abs(mine - right)
    y, x, _ = worst = np.unravel_index(gaps.argmax(), gaps.shape)
    if gaps[worst] <= least:
        return ""
    place = place_of(float(x / gaps.shape[1]), float(y / gaps.shape[0]))
    found, expected = (figure(round(float(one[worst]), 3)) for one in (mine, right))
    return f"is {found} at a pixel {place}, where the target has {expected}."
