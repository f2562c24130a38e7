"""One palette for a whole clip, and an ordered dither onto it, so that nothing flickers."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.foundation.colour import Pixels

CLEAR = 255  # the index that is left for transparency
_SAMPLED_PIXELS, _REFINEMENTS, _BATCH = 6000, 6, 4096
_KNOWN = np.uint32(1 << 24)

Colours = NDArray[np.float32]


def _bayer(side: int) -> NDArray[np.uint8]:
    if side == 1:
        return np.zeros((1, 1), np.uint8)
    quarter = 4 * _bayer(side // 2)
    return np.block([[quarter, quarter + 2], [quarter + 3, quarter + 1]])


def _nearest(colours: Colours, palette: Colours) -> NDArray[np.intp]:
    weights = np.vstack([-2 * palette.T, (palette**2).sum(axis=1)])
    points = np.column_stack([colours, np.ones(len(colours), np.float32)])
    batches = (points[start : start + _BATCH] for start in range(0, len(points), _BATCH))
    return np.concatenate([(batch @ weights).argmin(axis=1) for batch in batches])


def choose_colours(frames: Iterable[Pixels]) -> Colours:
    """Median cut, refined by k-means, over pixels drawn from sample frames."""
    dice, drawn = np.random.default_rng(0), [np.zeros((0, 3), np.uint8)]
    for frame in frames:
        pixels = frame.reshape(-1, 4)
        # Half are drawn where colour changes, so that thin lines on a flat ground get their share.
        words = pixels.view(np.uint32)[:, 0]
        for pool in (pixels, pixels[1:][words[1:] != words[:-1]]):
            if len(pool):
                picked = pool[dice.integers(len(pool), size=_SAMPLED_PIXELS // 2)]
                drawn.append(picked[picked[:, 3] >= 128, :3])
    samples = np.concatenate(drawn)
    distinct, counts = np.unique(samples @ [1, 1 << 8, 1 << 16], return_counts=True)
    colours = (distinct[:, None] >> [0, 8, 16] & 255).astype(np.float32)
    if len(colours) <= CLEAR:
        return colours if len(colours) else np.zeros((1, 3), np.float32)
    cut = Image.fromarray(colours.astype(np.uint8)[None]).quantize(CLEAR).getpalette()
    palette = np.array(cut, np.float32).reshape(-1, 3)[:CLEAR]
    for _ in range(_REFINEMENTS):
        owners = _nearest(colours, palette)
        mass = np.bincount(owners, counts, len(palette))
        sums = [np.bincount(owners, counts * channel, len(palette)) for channel in colours.T]
        palette[mass > 0] = np.stack(sums, axis=1)[mass > 0] / mass[mass > 0, None]
    flat = counts > len(samples) / 100  # a large area of one colour keeps it exactly
    palette[_nearest(colours, palette)[flat]] = colours[flat]
    return palette.round()


class Ditherer:
    """Each colour is a mix of two of the palette. The mix is worked out when it is first met."""

    def __init__(self, palette: Colours, shape: tuple[int, int]) -> None:
        self._palette = palette
        self._mixes = np.zeros(1 << 24, np.uint32)  # bytes: first, second, share in 64ths, known
        repeats = shape[0] // 8 + 1, shape[1] // 8 + 1
        self._thresholds = np.tile(_bayer(8), repeats)[: shape[0], : shape[1]]

    def _learn(self, words: NDArray[np.uint32]) -> None:
        colours = words.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.float32)
        first = _nearest(colours, self._palette)
        error = colours - self._palette[first]
        second = _nearest(colours + 2 * error, self._palette)
        step = self._palette[second] - self._palette[first]
        share = (error * step).sum(axis=1) / np.maximum((step * step).sum(axis=1), 1)
        sixty_fourths = np.clip(share * 64 + 0.5, 0, 64).astype(np.intp)
        self._mixes[words] = first | second << 8 | sixty_fourths << 16 | _KNOWN

    def indices(self, pixels: Pixels) -> NDArray[np.uint8]:
        words = pixels.view(np.uint32)[..., 0] & 0xFFFFFF
        mixes = self._mixes.take(words)
        if len(new := words[(unknown := mixes == 0)]):
            self._learn(np.unique(new))
            mixes[unknown] = self._mixes.take(new)
        parts = mixes.view(np.uint8).reshape(*words.shape, 4)
        result = np.where(self._thresholds < parts[..., 2], parts[..., 1], parts[..., 0])
        result[pixels[..., 3] < 128] = CLEAR
        return result
