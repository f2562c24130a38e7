"""Easings to and from the languages that users work in."""

import re
from functools import lru_cache

import numpy as np

from studio.animation.easing import NAMED, Easing, Handles, bezier_text, parse_easing
from studio.foundation.colour import Floats

_CSS_KEYWORDS = ("linear", "ease", "ease-in", "ease-out", "ease-in-out", "step-start", "step-end")
_CSS_EXACT = {"hold": "step-end", "step": "linear(0, 0 50%, 1 50%, 1)"}
_SWIFT_NAMES = {"linear": "linear", "ease-in": "easeIn", "ease-out": "easeOut"} | {
    "ease-in-out": "easeInOut"
}
_TOLERANCE = 0.0015  # leaves room for rounding, under the 0.002 that is promised


def _number(value: float, places: int = 5) -> str:
    return np.format_float_positional(round(float(value), places) + 0, trim="-")


def _corners(x: Floats, y: Floats) -> list[int]:
    """The fewest points, nearly, whose polyline stays within the tolerance of all."""
    kept, pending = {0, len(x) - 1}, [(0, len(x) - 1)]
    while pending:
        a, b = pending.pop()
        errors = np.abs(np.interp(x[a:b], x[[a, b]], y[[a, b]]) - y[a:b])
        if errors.max() > _TOLERANCE:
            kept.add(middle := a + int(errors.argmax()))
            pending += [(a, middle), (middle, b)]
    return sorted(kept)


def as_css(easing: Easing, seconds: float = 1.0) -> str:
    if easing.text in _CSS_KEYWORDS or easing.text.startswith(("steps", "linear")):
        return easing.text
    if easing.text in _CSS_EXACT:
        return _CSS_EXACT[easing.text]
    if easing.handles:
        return bezier_text(easing.handles)
    near = np.geomspace(1e-7, 0.01, 120)  # the circular easings stand vertical at these places
    x = np.concatenate([np.linspace(0, 1, 20001), near, 1 - near, 0.5 + near, 0.5 - near])
    x = np.unique(x.round(7))
    y = easing(x, seconds)
    stops = (f"{_number(y[i], 4)} {_number(100 * x[i])}%" for i in _corners(x, y)[1:-1])
    return f"linear({', '.join(['0', *stops, '1'])})"


def as_swiftui(easing: Easing, seconds: float = 1.0) -> str | None:
    """The easing as a SwiftUI animation, or None if none matches."""
    duration = f"duration: {_number(seconds, 3)}"
    if easing.spring:
        return ".spring(duration: {}, bounce: {})".format(*map(_number, easing.spring))
    if easing.text in _SWIFT_NAMES:
        return f".{_SWIFT_NAMES[easing.text]}({duration})"
    if easing.handles:
        return f".timingCurve({', '.join(map(_number, easing.handles))}, {duration})"
    return None


def from_css(text: str) -> Easing:
    """An easing alone, or the first within a whole declaration. Raises ValueError."""
    keywords = "|".join(sorted(NAMED, key=len, reverse=True))
    call = r"(?:cubic-bezier|linear|steps|spring)\s*\([^()]*\)"
    found = re.search(rf"(?<![\w-])(?:{call}|(?:{keywords})(?![\w(-]))", text[:100_000].lower())
    return parse_easing(found[0] if found else text)


@lru_cache(maxsize=256)
def handles_near(text: str) -> Handles | None:
    """A Bézier to start bending from. None for springs, steps and others that none resembles."""
    easing = parse_easing(text)
    if easing.handles or easing.spring or text.startswith("steps"):
        return easing.handles
    s = np.linspace(0, 1, 41)
    basis = np.stack([3 * s * (1 - s) ** 2, 3 * s * s * (1 - s)], axis=1)
    xs = np.stack(np.meshgrid(*[np.linspace(0, 1, 21)] * 2)).reshape(2, -1)
    wanted = easing(basis @ xs + s[:, None] ** 3) - s[:, None] ** 3
    ys = np.linalg.lstsq(basis, wanted)[0]
    errors = np.abs(basis @ ys - wanted).max(axis=0)
    (x1, x2), (y1, y2) = xs[:, errors.argmin()].tolist(), ys[:, errors.argmin()].tolist()
    smooth = np.abs(np.diff(easing(np.linspace(0, 1, 2001)))).max() < 0.05
    return (x1, y1, x2, y2) if smooth and errors.min() < 0.04 else None
