"""What the floats of a watched value say: their range, and those of one pixel."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from studio.render.plan.watch import ABSENT


def figure(value: float) -> str:
    return "NaN" if value > ABSENT else f"{value + 0:.4g}".replace("-", "−")


@dataclass(frozen=True, eq=False)
class Readings:
    values: NDArray[np.float32]  # rows, columns and four components

    @cached_property
    def width(self) -> int:
        """How many components the value has. 0 if the shader never came to it."""
        return sum(bool((self.values[..., index] > -ABSENT).any()) for index in range(4))

    @cached_property
    def numbers(self) -> NDArray[np.float32]:
        """Its own components, with NaN wherever there is no number."""
        values = self.values[..., : max(self.width, 1)]
        return np.where(np.abs(values) < ABSENT, values, np.float32("nan"))

    @cached_property
    def _range(self) -> tuple[float, float, int]:
        """The least and the greatest number, and how many are none."""
        values = self.values[..., : self.width]
        numbers = values[np.abs(values) < ABSENT]
        low, high = (float(numbers.min()), float(numbers.max())) if numbers.size else (0.0, 0.0)
        return low, high, int((values > ABSENT).any(axis=-1).sum())

    @property
    def scale(self) -> float:
        """The value to show at full strength: 1 if that suits, and else a round number."""
        peak = max(-self._range[0], self._range[1])
        if peak == 0 or 0.2 < peak <= 1.25:
            return 1.0
        decade = 10.0 ** math.floor(math.log10(peak))
        return next(step * decade for step in (1, 2, 5, 10) if step * decade >= peak * 0.999)

    @property
    def summary(self) -> str:
        if not self.width:
            return "is on a line that no pixel reaches"
        low, high, faults = self._range
        low, high = (end if abs(end) > 1e-3 * (high - low) else 0 for end in (low, high))
        span = f"is {figure(low)}" if low == high else f"runs from {figure(low)} to {figure(high)}"
        return f"{span}, and is NaN (magenta) in {faults:,} pixels" if faults else span

    def at(self, x: int, y: int) -> str:
        values = [figure(one) for one in self.values[y, x].tolist() if one > -ABSENT]
        return "  ".join(values) or "not reached"
