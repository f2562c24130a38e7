"""One use of an effect in a frame, with the pictures that it is given."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import NamedTuple

from studio.foundation import limits
from studio.foundation.geometry import Box, Size, frame_box
from studio.render.plan.images import moved
from studio.render.plan.nodes import Node, Remembered
from studio.render.plan.passes import View
from studio.scene.history import history_at
from studio.scene.resolved import Applied


class Call(NamedTuple):
    """An effect, and the pictures that it is given, which lie in `source`."""

    applied: Applied
    given: Mapping[str, Node]
    source: View
    frame: Box
    reach: float | None = None

    @property
    def density(self) -> float:
        return math.sqrt(abs(self.source.matrix.determinant))

    def over_frame(self, density: float) -> "Call":
        """The same, with its pictures exactly over its frame."""
        whole = View.of(size := size_of(self.frame, density))
        given = {name: moved(node, self.source, whole) for name, node in self.given.items()}
        return self._replace(given=given, source=whole, frame=frame_box(size))

    def at_step(self, step: int) -> "Call":
        clocks = {**self.applied.clocks, "frame_index": step}
        return self._replace(applied=replace(self.applied, clocks=clocks))

    def remembered(self) -> tuple[int, dict[str, Node], View]:
        """Of an effect with feedback: the step, its passes, and the view that they fill.

        They are drawn at the project's size, so that a preview has the same past as the export.
        """
        applied = self.applied
        assert applied.moment
        history, step = history_at(applied.moment, applied.id)
        passes: dict[str, Node] = {
            name: Remembered.of(history, step, name) for name in applied.effect.passes
        }
        return step, passes, View.of(size_of(self.frame, history.project.size[1]))


_noted: ContextVar[tuple[str, list[Call]] | None] = ContextVar("noted", default=None)


@contextmanager
def noting_calls(use_id: str) -> Iterator[list[Call]]:
    """In this block one use of an effect is not planned, and what it is given is noted."""
    calls: list[Call] = []
    token = _noted.set((use_id, calls))
    try:
        yield calls
    finally:
        _noted.reset(token)


def is_noted(call: Call) -> bool:
    """Note the call if it is being watched for, and say whether it was."""
    noted = _noted.get()
    if not noted or noted[0] != call.applied.id:
        return False
    noted[1].append(call)
    return True


def size_of(frame: Box, density: float) -> Size:
    """Of a picture of the whole frame."""
    density = min(density, limits.FRAME_SIDE / max(frame.width, frame.height))
    return max(round(frame.width * density), 1), max(round(frame.height * density), 1)
