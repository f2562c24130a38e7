"""Says in words how one picture differs from its target."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from studio.foundation import colour
from studio.foundation.colour import Floats, Pixels
from studio.render import analysis

_TOLERANCE = 10  # levels of 255
_STRAYS = 0.0005  # the share of pixels that may differ by more
_EXPLAINS = 0.5  # a cause counts if undoing it leaves less than this share of the error
_NEGATIVE = "Yours is the negative of the target. Is a `1.0 -` missing, or one too many?"
_PLACES = (
    ("at the top left", "at the top", "at the top right"),
    ("on the left", "in the middle", "on the right"),
    ("at the bottom left", "at the bottom", "at the bottom right"),
)


def wrong_pixels(picture: Pixels, target: Pixels) -> NDArray[np.bool_]:
    return analysis.differences(picture, target) > _TOLERANCE


def matches(picture: Pixels, target: Pixels) -> bool:
    return bool(wrong_pixels(picture, target).mean() <= _STRAYS)


def marked(picture: Pixels, target: Pixels) -> Pixels:
    """The target in dim grey: orange where the picture is too bright, and blue where too dark."""
    wrong, is_brighter = wrong_pixels(picture, target), _light(picture) > _light(target)
    result = np.full_like(target, 255)
    result[..., :3] = (70 * np.sqrt(_light(target)))[..., None]
    result[wrong & is_brighter, :3] = 255, 148, 60
    result[wrong & ~is_brighter, :3] = 80, 160, 255
    return result


def _light(picture: Pixels) -> Floats:
    levels = (colour.to_linear(np.arange(256) / 255) / 3 / 255).astype(np.float32)
    red, green, blue, alpha = np.moveaxis(picture, -1, 0)
    return np.asarray((levels[red] + levels[green] + levels[blue]) * alpha)


def _blurred(light: Floats) -> Iterator[Floats]:
    """Ever wider Gaussian blurs."""
    height, width = light.shape
    pad = max(min(height, width) // 4, 8)
    padded = np.pad(light, pad, "edge")
    spectrum = np.fft.rfft2(padded)
    squares = np.fft.fftfreq(padded.shape[0])[:, None] ** 2 + np.fft.rfftfreq(padded.shape[1]) ** 2
    for sigma in (0.35 * 1.8**n for n in range(10) if 0.35 * 1.8**n < pad / 2):
        blurred = np.fft.irfft2(
            spectrum * np.exp(-2 * (np.pi * sigma) ** 2 * squares), padded.shape
        )
        yield blurred[pad : pad + height, pad : pad + width]


def _offset(light: Floats, target: Floats) -> tuple[int, int]:
    """How far down and across a picture lies from its target, where they agree best."""
    first, second = (np.fft.rfft2(one - one.mean()) for one in (light, target))
    agreement = np.fft.irfft2(first * second.conj(), light.shape)
    peak = np.array(np.unravel_index(agreement.argmax(), light.shape))
    sides = np.array(light.shape)
    down, across = (peak + sides // 2) % sides - sides // 2
    return int(down), int(across)


def _error(light: Floats, target: Floats) -> float:
    return float(np.abs(light - target).mean())


def _best_blur(light: Floats, target: Floats) -> float:
    """The least error that blurring leaves."""
    least = _error(light, target)
    for blurred in _blurred(light):
        if (error := _error(blurred, target)) > 1.05 * least:
            break
        least = min(least, error)
    return least


def _causes(light: Floats, target: Floats, wrong: NDArray[np.bool_]) -> Iterator[tuple[float, str]]:
    """Common slips, each with the share of the error that would be left without it."""
    error, negative = _error(light, target) + 1e-9, light.max() + light.min() - light
    yield _error(negative, target) / error, _NEGATIVE
    yield _error(light[::-1], target) / error, "Yours is upside down."
    yield _error(light[:, ::-1], target) / error, "Yours is mirrored from left to right."
    box = tuple(slice(max(one.min() - 4, 0), one.max() + 5) for one in np.nonzero(wrong))
    light, target = light[box], target[box]  # so that all that is right has no say
    error, (down, across) = _error(light, target) + 1e-9, _offset(light, target)
    ways = ((across, "to the right", "to the left"), (down, "too low", "too high"))
    moves = (
        f"{abs(by) / len(wrong):.2g} {more if by > 0 else less}" for by, more, less in ways if by
    )
    moved_back = np.roll(light, (-down, -across), (0, 1))
    yield _error(moved_back, target) / error, f"Yours lies {' and '.join(moves)}, in frame heights."
    yield _best_blur(light, target) / error, "Your edges are harder than the target's."
    yield _best_blur(target, light) / error, "Your edges are softer than the target's."


def cause(picture: Pixels, target: Pixels) -> str:
    """What explains most of the difference. Empty if nothing does."""
    light, wanted, wrong = _light(picture), _light(target), wrong_pixels(picture, target)
    if np.ptp(picture, axis=(0, 1)).max() <= 2:
        return "Yours is one flat colour, so something is the same at every pixel."
    left, words = min(_causes(light, wanted, wrong))
    if left < _EXPLAINS:
        return words
    brighter = (light > wanted)[wrong].mean()
    if not 0.05 < brighter < 0.95:
        return f"Yours is too {'bright' if brighter > 0.5 else 'dark'} wherever it differs."
    return ""


def place_of(x: float, y: float) -> str:
    """Of shares of the frame from its top left."""
    return _PLACES[int(3 * y)][int(3 * x)]


def _place(wrong: NDArray[np.bool_]) -> str:
    """Where most of them are, if that is in one part of the frame."""
    rows, columns = np.nonzero(wrong)
    thirds = [3 * rows // wrong.shape[0], 3 * columns // wrong.shape[1]]
    row, column = (np.bincount(one, minlength=3) / len(rows) for one in thirds)
    if max(row.max(), column.max()) < 0.6:
        return ""
    down, across = (int(one.argmax()) if one.max() >= 0.6 else 1 for one in (row, column))
    return f", mostly {_PLACES[down][across]}"


def extent(picture: Pixels, target: Pixels) -> str:
    wrong = wrong_pixels(picture, target)
    share = f"{wrong.mean():.0%}" if wrong.mean() >= 0.01 else f"{wrong.mean():.2%}"
    return f"{share} of the pixels differ{_place(wrong)}."
