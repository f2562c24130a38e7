"""Measuring the edges of a rendered frame."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from studio.foundation import colour
from studio.foundation.colour import Floats, Pixels

JAGGED = 32  # levels by which a pixel differs from its supersampled self when the eye sees a step
_ONE_EDGE = 4  # a line that rises and falls more than this, in all, crosses texture
_HEAT = np.array([(0, 0, 0), (70, 20, 140), (225, 50, 80), (255, 170, 40), (255, 255, 220)])


def differences(first: Pixels, second: Pixels) -> NDArray[np.uint8]:
    """By how many levels each pixel differs. Colour counts for as much as it is opaque."""
    gaps = np.maximum(first, second) - np.minimum(first, second)
    shown = np.minimum(first[..., 3], second[..., 3]).astype(np.uint16)
    colours = np.maximum(np.maximum(gaps[..., 0], gaps[..., 1]), gaps[..., 2]) * shown // 255
    return np.asarray(np.maximum(colours, gaps[..., 3]), np.uint8)


@dataclass(frozen=True)
class Aliasing:
    """A frame against a supersampled one."""

    errors: NDArray[np.uint8]

    @property
    def score(self) -> float:
        """The RMS error, in levels, of the pixels that differ at all. 0 is perfect."""
        errors = self.errors[self.errors > 1].astype(float)
        return float(np.sqrt(np.mean(errors**2))) if errors.size else 0.0

    @property
    def jagged(self) -> int:
        return int((self.errors >= JAGGED).sum())

    def heat_map(self, frame: Pixels) -> Pixels:
        """Errors in hot colours, over the frame in dim grey."""
        levels = np.sqrt(np.arange(256) / 96)
        table = np.stack([np.interp(levels, np.linspace(0, 1, 5), c) for c in _HEAT.T], 1)
        result = np.full_like(frame, 255)
        result[..., :3] = (frame[..., 1].astype(np.uint16) * frame[..., 3] // 1400)[..., None]
        heat = self.errors.copy()  # spread a little, to stay in sight when the frame is shown small
        for _ in range(max(len(heat) // 500, 1)):
            heat[1:] = np.maximum(heat[1:], heat[:-1])
            heat[:, 1:] = np.maximum(heat[:, 1:], heat[:, :-1])
        result[heat > 1, :3] = table[heat[heat > 1]]
        return result


@dataclass(frozen=True)
class EdgeProfile:
    """The pixels along a line."""

    distances: Floats
    levels: Floats  # red, green, blue and alpha, 0 to 255, or the components of a watched value
    is_colour: bool = True

    @classmethod
    def along(
        cls, frame: Pixels | Floats, start: complex, end: complex, is_colour: bool = True
    ) -> "EdgeProfile":
        """Each pixel that the line crosses, placed by how far along the line its middle is."""
        length = max(abs(end - start), 1e-6)
        points = start + (end - start) * np.linspace(0, 1, int(length * 2) + 2)
        xs = np.clip(points.real, 0, frame.shape[1] - 1).astype(int)
        ys = np.clip(points.imag, 0, frame.shape[0] - 1).astype(int)
        distances = ((xs + 0.5 + 1j * (ys + 0.5) - start) * np.conj(end - start)).real / length
        distances, first = np.unique(distances, return_index=True)
        return cls(distances, frame[ys[first], xs[first]].astype(float), is_colour)

    @property
    def edge(self) -> tuple[float, float] | None:
        """Where the change from one end to the other is 10% and 90% done, in linear light."""
        light, alpha = self.levels, self.levels[:, 3:] / 255
        if self.is_colour:
            light = np.hstack([colour.to_linear(self.levels[:, :3] / 255) * alpha, alpha])
        change = light[-1] - light[0]
        is_faint = self.is_colour and np.abs(self.levels[-1] - self.levels[0]).max() < 8
        if is_faint or not change.any() or np.isnan(light).any():
            return None
        done = (light - light[0]) @ change / (change @ change)
        if np.abs(np.diff(done)).sum() > _ONE_EDGE:
            return None

        def crossing(share: float, index: int) -> float:
            return float(
                np.interp(share, done[index : index + 2], self.distances[index : index + 2])
            )

        high = int(np.argmax(done >= 0.9)) - 1
        low = int(np.flatnonzero(done[: high + 1] <= 0.1)[-1])
        return crossing(0.1, low), crossing(0.9, high)
