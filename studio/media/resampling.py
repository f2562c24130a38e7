"""Bicubic resampling as matrix products, which numpy does several times as fast as Pillow scales.

Lanczos would ring: in linear light its dark halos are easy to see.
"""

import math
from collections.abc import Callable, Iterator
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from studio.foundation.geometry import Box

Levels = NDArray[np.float32]
# Each product is kept small, or BLAS would start threads that spin against ours.
_BLOCK = 32  # pixels of the result that one matrix makes, at most
_ROWS_AT_ONCE, _LEVELS_AT_ONCE = 96, 64  # of the source
_CRISP = 0.04  # makes up for half of what a later bilinear read blurs, which measures best


def _cubic(x: NDArray[np.float64]) -> NDArray[np.float64]:
    """Catmull-Rom."""
    t = np.minimum(np.abs(x), 2)
    return np.where(t < 1, (1.5 * t - 2.5) * t * t + 1, ((2.5 - 0.5 * t) * t - 4) * t + 2)


class Axis:
    """One direction of a resampling, cut into blocks that each read a short run of the source."""

    def __init__(self, length: int, start: float, end: float, count: int, spread: float) -> None:
        """`count` pixels are made from `start` to `end` of a source of `length` pixels.

        The filter is `spread` times as wide as they need.
        """
        step = (end - start) / count
        width = max(step * spread, 1)
        self.count, self.block = count, min(max(round(_BLOCK / max(step / 1.5, 1)), 4), count)
        numbers = np.arange(math.ceil(count / self.block) * self.block).reshape(-1, self.block)
        middles = start + (np.minimum(numbers, count - 1) + 0.5) * step - 0.5
        # Runs of pixels share one weight, as in Pillow, which drew the pictures of saved work.
        run, origin = max(int(step / 3), 1), max(int(start - 1.5 * step), 0)
        reach = 2 * width + (step if spread > 1 else 0) + (run - 1) / 2
        span = min(math.ceil((self.block - 1) * step + 2 * reach) + 1, length)
        firsts = np.clip(np.ceil(middles[:, 0] - reach), 0, length - span).astype(int)
        self.sources = firsts[:, None] + np.arange(span)  # the pixels that each block reads
        runs = self.sources - (self.sources - origin) % run + (run - 1) / 2
        apart = runs[:, None, :] - middles[:, :, None]
        weights = _cubic(apart / width)
        if spread > 1:
            beside = _cubic((apart - step) / width) + _cubic((apart + step) / width)
            weights += _CRISP * (2 * weights - beside)
        self.weights = (weights / weights.sum(axis=2, keepdims=True)).astype(np.float32)


def _in_pieces(tall: Levels, weights: Levels) -> Levels:
    """Their matrix product."""
    product = np.empty((len(tall), weights.shape[1]), np.float32)
    count = len(tall) // _LEVELS_AT_ONCE
    even = count * _LEVELS_AT_ONCE
    pieces, targets = (
        one[:even].reshape(count, _LEVELS_AT_ONCE, one.shape[1]) for one in (tall, product)
    )
    np.matmul(pieces, weights, out=targets)
    product[even:] = tall[even:] @ weights
    return product


def resampled_strip(read: Callable[[Box], Levels], across: Axis, down: Axis, block: int) -> Levels:
    """One block of the result's rows. `read` gives the pixels in a box of the source."""
    left, right = across.sources[0, 0], across.sources[-1, -1] + 1
    rows, weights = down.sources[block], down.weights[block]

    def shares() -> Iterator[Levels]:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            some = slice(start, start + _ROWS_AT_ONCE)
            levels = read(Box(left, rows[some][0], right, rows[some][-1] + 1))
            yield _in_pieces(levels.reshape(len(levels), -1).T, weights[:, some].T)

    columns = reduce(np.add, shares()).reshape(right - left, -1)
    scaled = (across.weights @ columns[across.sources - left]).reshape(-1, columns.shape[1])
    strip = scaled[: across.count].reshape(across.count, -1, down.block).transpose(2, 0, 1)
    return np.asarray(strip[: down.count - block * down.block])
