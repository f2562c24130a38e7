"""An export session: what a format's writer is given while one export is under way."""

import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from studio.document.project import Project
from studio.export.frames import is_opaque, render_frames
from studio.export.inputs import Inputs
from studio.export.settings import ExportSettings

Steps = Iterator[None]  # a writer yields once for each frame that it has taken
_QUEUED_PIXELS = 10_000_000


@dataclass
class Session:
    project: Project
    settings: ExportSettings
    times: list[float]
    rate: Fraction
    notes: list[str] = field(default_factory=list)
    inputs: Inputs = field(default_factory=Inputs)

    @cached_property
    def alpha(self) -> bool:
        project, times = self.project, self.times
        if self.settings.frames:  # a slice must match the rest of the export that it is part of
            times = [project.frame_time(index) for index in range(project.frame_count)]
        return not is_opaque(project, times, self.settings.sampling)

    @property
    def threads(self) -> int:
        """How many frames to encode side by side, within a fixed budget of memory."""
        room = _QUEUED_PIXELS // (self.project.size[0] * self.project.size[1])
        return max(min(os.cpu_count() or 1, room, 8), 1)

    def frames(self, depth: int = 8) -> Iterator[NDArray[Any]]:
        return render_frames(self.project, self.times, self.settings.sampling, depth, self.inputs)

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    def slow_to(self, rate: int, reason: str) -> None:
        """Draw fewer frames over the same time."""
        if self.rate <= rate:
            return
        count = max(round(len(self.times) * rate / self.rate), min(len(self.times), 2))
        end = self.times[-1] + self.project.frame_step * self.project.loop
        self.times = np.linspace(self.times[0], end, count, endpoint=not self.project.loop).tolist()
        self.notes.append(f"{reason}, so it has {rate} frames a second and plays for as long.")
        self.rate = Fraction(rate)

    def delay(self, index: int, ticks_a_second: int) -> int:
        """A frame's time in whole ticks, rounded so that errors do not add up."""
        start, end = (round(i * ticks_a_second / self.rate) for i in (index, index + 1))
        return end - start


Writer = Callable[[Session, Path], Steps]
