"""Reading a `.cube` colour look-up table: Adobe's form, and Resolve's with a 1D table first."""

import codecs
import math
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import read_bytes
from studio.media.base import Media
from studio.media.fitting import Fitted, Window
from studio.media.playheads import Playhead

SUFFIX = ".cube"
_ROW = 1024  # entries in a row of the table; effects/filters/lut.glsl reads it so
_CURVE_ENTRIES = 16 * 255 + 1  # so that every 8-bit level has an entry of its own
_LARGEST = 1e30
_SIZE_LIMITS = {"LUT_1D_SIZE": limits.CUBE_CURVE, "LUT_3D_SIZE": limits.CUBE_SIDE}
_COUNTS = dict.fromkeys(_SIZE_LIMITS, 1) | {
    "DOMAIN_MIN": 3,
    "DOMAIN_MAX": 3,
    "LUT_1D_INPUT_RANGE": 2,
    "LUT_3D_INPUT_RANGE": 2,
}
_KEYWORD = re.compile(r"(?!(?:nan|inf|infinity)\b)[a-z]\w*", re.IGNORECASE)

Colours = NDArray[np.float64]


class _Fault(ValueError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"line {line}: {cause}")


class Cube(Media):
    """Curves for the channels, and then a lattice of colours. Either may be empty."""

    size = (1, 1)

    def __init__(self, path: Path, fingerprint: str) -> None:
        super().__init__(path, fingerprint)
        data = read_bytes(path, limits.CUBE_BYTES)
        is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        text = data.decode("utf-16" if is_wide else "utf-8-sig", "replace")
        try:
            self.curves, self.lattice = _parse(text)
        except _Fault as fault:
            raise StudioError(f"{path}, {fault}.") from None

    @property
    def side(self) -> int:
        return round(math.cbrt(len(self.lattice)))

    def table(self) -> NDArray[np.float32]:
        """The curves and then the lattice, red changing fastest, as the rows of a picture."""
        entries = np.concatenate([self.curves, self.lattice])
        pixels = np.ones((math.ceil(len(entries) / _ROW) * _ROW, 4), np.float32)
        pixels[: len(entries), :3] = entries
        return pixels.reshape(-1, _ROW, 4)

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        raise StudioError(f"{self.path} is a look-up table, not a picture. Give it to `lut`.")


def _filled(lines: list[str]) -> Iterator[tuple[int, list[str]]]:
    """The number and the words of each line that holds more than a comment."""
    for number, line in enumerate(lines, 1):
        if words := line.partition("#")[0].split():
            yield number, words


def _numbers(line: int, words: list[str], count: int) -> list[float]:
    try:
        numbers = [float(word) for word in words]
    except ValueError:
        numbers = []
    if len(numbers) != count or not all(abs(number) < _LARGEST for number in numbers):
        wanted = f"{count} numbers" if count > 1 else "a number"
        raise _Fault(line, f"expected {wanted}, and found {' '.join(words)[:40]!r}")
    return numbers


def _header(lines: list[str]) -> tuple[dict[str, list[float]], int]:
    """The keywords that matter, of the many that makers add, and the line of the first colour."""
    found: dict[str, list[float]] = {}
    places: dict[str, int] = {}
    first = len(lines) + 1
    for line, (word, *rest) in _filled(lines):
        if not _KEYWORD.match(word):
            first = line
            break
        if (key := word.upper()) in found:
            raise _Fault(line, f"{key} is given twice")
        if key in _COUNTS:
            found[key], places[key] = _numbers(line, rest, _COUNTS[key]), line
        if key in _SIZE_LIMITS and found[key][0] not in range(2, _SIZE_LIMITS[key] + 1):
            raise _Fault(line, f"{key} must be a whole number from 2 to {_SIZE_LIMITS[key]:,}")
    if found.keys().isdisjoint(_SIZE_LIMITS):
        raise _Fault(min(first, len(lines)), "expected LUT_3D_SIZE or LUT_1D_SIZE by now")
    for key, line in reversed(places.items()):
        low, high = _domain(found, key)
        if key not in _SIZE_LIMITS and (high - low < 1 / _LARGEST).any():
            raise _Fault(line, f"{key} leaves the domain with an end that is not above its start")
    return found, first


def _domain(header: dict[str, list[float]], key: str) -> tuple[Colours, Colours]:
    """The inputs that a table's first and last entries stand for."""
    if key.endswith("_RANGE") and key in header:
        return np.full(3, header[key][0]), np.full(3, header[key][1])
    return np.array(header.get("DOMAIN_MIN", [0] * 3)), np.array(header.get("DOMAIN_MAX", [1] * 3))


def _colours(lines: list[str], first: int, count: int) -> Colours:
    def rows() -> Iterator[tuple[int, list[str]]]:
        return ((line, words) for line, words in _filled(lines) if line >= first)

    read = (_numbers(line, words, 3) for line, words in islice(rows(), count + 1))
    colours = np.fromiter(chain.from_iterable(read), np.float64).reshape(-1, 3)
    if len(colours) > count:
        extra, _ = next(islice(rows(), count, None))
        raise _Fault(extra, f"its size calls for {count:,} colours, and this is one more")
    if len(colours) < count:
        raise _Fault(len(lines), f"it ends after {len(colours):,} of its {count:,} colours")
    return colours


def _parse(text: str) -> tuple[Colours, Colours]:
    """Curves that take levels from 0 to 1 through any domain and 1D table, and the 3D table."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n\0\x1a").split("\n")
    header, first = _header(lines)
    length, side = (int(header.get(key, [0])[0]) for key in _SIZE_LIMITS)
    curve, lattice = np.split(_colours(lines, first, length + side**3), [length])

    straight = levels = np.linspace([0.0] * 3, [1.0] * 3, _CURVE_ENTRIES)
    if length:
        inputs = np.linspace(*_domain(header, "LUT_1D_INPUT_RANGE"), length)
        levels = np.stack([*map(np.interp, levels.T, inputs.T, curve.T)], axis=-1)
        header = {key: value for key, value in header.items() if not key.startswith("DOMAIN")}
    if side:
        low, high = _domain(header, "LUT_3D_INPUT_RANGE")
        levels = (levels - low) / (high - low)
    return levels[:0] if np.array_equal(levels, straight) else levels.clip(0, 1), lattice
