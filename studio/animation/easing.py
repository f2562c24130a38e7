"""Easings of time. Each is written as text, mostly as in CSS, and evaluated on numpy."""

import math
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import cast

import numpy as np
from numpy.typing import ArrayLike

from studio.foundation.colour import Floats
from studio.foundation.errors import suggest

Handles = tuple[float, float, float, float]
Shape = Callable[[Floats], Floats]


@dataclass(frozen=True)
class Easing:
    text: str
    curve: Callable[[Floats, float], Floats]
    handles: Handles | None = None  # set where the easing is exactly a cubic Bézier
    spring: tuple[float, float] | None = None

    def __call__(self, fraction: ArrayLike, seconds: float = 1.0) -> Floats:
        """Progress after a fraction of a move. Only springs care how many `seconds` it lasts."""
        t = np.clip(np.asarray(fraction, float), 0, 1)
        return np.where((t == 0) | (t == 1), t, self.curve(t, seconds))

    def at(self, fraction: float, seconds: float = 1.0) -> float:
        """The same for one number, which is many times quicker without arrays."""
        if not 0 < fraction < 1:
            return float(fraction >= 1)
        return float(self.curve(cast(Floats, fraction), seconds))


def bezier_text(handles: Handles) -> str:
    return f"cubic-bezier({', '.join(f'{round(number, 5) + 0:g}' for number in handles)})"


def _bezier(text: str, handles: Handles) -> Easing:
    x1, y1, x2, y2 = handles
    if not (0 <= x1 <= 1 and 0 <= x2 <= 1):
        raise ValueError("cubic-bezier needs x1 and x2 between 0 and 1")

    def along(s: Floats, first: float, second: float) -> Floats:
        return s * (3 * (1 - s) * ((1 - s) * first + s * second) + s * s)

    def curve(t: Floats, _: float) -> Floats:
        # Bisection, since Newton's method stalls where the curve is vertical.
        s = t * 0
        for bit in range(1, 41):
            step = 0.5**bit
            s = s + step * (along(s + step, x1, x2) <= t)
        return along(s, y1, y2)

    return Easing(text, curve, handles)


def spring_constants(duration: float, bounce: float) -> tuple[float, float]:
    """Stiffness and damping for a unit mass, as SwiftUI derives them."""
    frequency = 2 * math.pi / duration
    return frequency**2, 2 * frequency * (1 - bounce if bounce >= 0 else 1 / (1 + bounce))


def _spring(text: str, duration: float, bounce: float) -> Easing:
    if not (0.01 <= duration <= 1000 and -1 < bounce < 1):
        raise ValueError("spring needs a duration of 0.01 s or more and a bounce between -1 and 1")
    stiffness, damping = spring_constants(duration, bounce)
    decay = damping / 2
    spread = np.emath.sqrt(decay**2 - stiffness)

    def remaining(time: Floats) -> Floats:
        if abs(spread) < 1e-5 * decay:
            return np.asarray(np.exp(-decay * time) * (1 + decay * time))
        slow, fast = spread - decay, -spread - decay
        return np.asarray(
            np.real((slow * np.exp(fast * time) - fast * np.exp(slow * time)) / (2 * spread))
        )

    def curve(t: Floats, seconds: float) -> Floats:
        # A spring that has not settled when its time is up is drawn home rather than cut off.
        return np.asarray(1 - remaining(t * seconds) + remaining(np.asarray(seconds)) * t**3)

    return Easing(text, curve, spring=(duration, bounce))


def _steps(text: str, count: str, position: str = "end") -> Easing:
    jumps = {"end": (0, 0), "start": (1, 0), "none": (0, -1), "both": (1, 1)}
    first, extra = jumps.get(position.removeprefix("jump-"), (0, None))
    if extra is None or not count.isdecimal() or not 1 <= int(count) + min(extra, 0) <= 1000:
        raise ValueError("write steps(4), or steps(4, jump-start|jump-end|jump-none|jump-both)")
    steps = int(count)
    return Easing(text, lambda t, _: (np.floor(t * steps + 1e-9) + first) / (steps + extra))


def _polyline(text: str, stops: list[str]) -> Easing:
    """CSS `linear()`: values, each with up to two percentages; the rest are spread evenly."""
    places, values = [], []
    for stop in stops:
        words = stop.split()
        (value,) = _numbers([word for word in words if not word.endswith("%")], 1)
        percents = [word[:-1] for word in words if word.endswith("%")]
        for percent in _numbers(percents, len(percents)) or [math.nan]:
            places.append(percent / 100)
            values.append(value)
    if len(values) < 2:
        raise ValueError("linear() needs two values or more")
    x = np.array(places)
    x[[0, -1]] = np.where(np.isnan(x[[0, -1]]), (0, 1), x[[0, -1]])
    given = np.flatnonzero(~np.isnan(x))
    x = np.interp(np.arange(len(x)), given, np.maximum.accumulate(x[given]))
    return Easing(text, lambda t, _: np.interp(t, x, values))


def _numbers(words: list[str], count: int) -> list[float]:
    try:
        numbers = [float(a) / float(b or 1) for a, _, b in (w.partition("/") for w in words)]
    except (ValueError, ZeroDivisionError):
        numbers = [math.nan]
    if len(numbers) != count or not all(abs(number) <= 1e4 for number in numbers):
        wanted = "1 number" if count == 1 else f"{count} numbers"
        raise ValueError(f"expected {wanted}, not '{', '.join(words)}'")
    return numbers


def _bounce_in(t: Floats) -> Floats:
    """Four parabolas of one gravity, each half as long as the one before."""
    x = 2.75 * (1 - t)
    arcs = [reach**2 - (x - top) ** 2 for top, reach in ((0, 1), (1.5, 0.5), (2.25, 0.25))]
    return np.maximum.reduce([*arcs, 0.125**2 - (x - 2.625) ** 2])  # type: ignore[no-any-return]


def _back(pull: float) -> Shape:
    return lambda t: t * t * ((pull + 1) * t - pull)


def _elastic(period: float) -> Shape:
    return lambda t: 2 ** (10 * t - 10) * np.cos((t - 1) * 2 * np.pi / period)


FAMILIES: dict[str, Shape] = {
    "sine": lambda t: 1 - np.cos(t * np.pi / 2),
    "quad": lambda t: t**2,
    "cubic": lambda t: t**3,
    "quart": lambda t: t**4,
    "quint": lambda t: t**5,
    "expo": lambda t: 2 ** (10 * t - 10),
    "circ": lambda t: 1 - np.sqrt(1 - t * t),
    "back": _back(1.70158),
    "elastic": _elastic(0.3),
    "bounce": _bounce_in,
}
# Penner retunes these two for in-out, so that they overshoot as far in half the time.
_HALVES = FAMILIES | {"back": _back(1.70158 * 1.525), "elastic": _elastic(0.45)}
# With x linear, a Bézier is any cubic polynomial, given its slope at the start and at the end.
_POLYNOMIAL_SLOPES = {"quad": 2.0, "cubic": 3.0, "back": 4.70158}


def _family(name: str) -> list[Easing]:
    ease_in, half = FAMILIES[name], _HALVES[name]
    rise = _POLYNOMIAL_SLOPES.get(name, 0) / 3

    def in_out(t: Floats, _: float) -> Floats:
        near_end = half(2 * np.minimum(t, 1 - t)) / 2
        return np.where(t < 0.5, near_end, 1 - near_end)

    handles_in = (1 / 3, 0.0, 2 / 3, 1 - rise) if rise else None
    handles_out = (1 / 3, rise, 2 / 3, 1.0) if rise else None
    return [
        Easing(f"ease-in-{name}", lambda t, _: ease_in(t), handles_in),
        Easing(f"ease-out-{name}", lambda t, _: 1 - ease_in(1 - t), handles_out),
        Easing(f"ease-in-out-{name}", in_out),
    ]


NAMED = {
    easing.text: easing
    for easing in [
        Easing("linear", lambda t, _: t, (1 / 3, 1 / 3, 2 / 3, 2 / 3)),
        Easing("smoothstep", lambda t, _: t * t * (3 - 2 * t), (1 / 3, 0, 2 / 3, 1)),
        Easing("smootherstep", lambda t, _: t**3 * (t * (6 * t - 15) + 10)),
        Easing("step", lambda t, _: (t >= 0.5) * 1.0),
        Easing("hold", lambda t, _: t * 0),
        _bezier("ease", (0.25, 0.1, 0.25, 1)),
        _bezier("ease-in", (0.42, 0, 1, 1)),
        _bezier("ease-out", (0, 0, 0.58, 1)),
        _bezier("ease-in-out", (0.42, 0, 0.58, 1)),
        _steps("step-start", "1", "start"),
        _steps("step-end", "1"),
        *(easing for name in FAMILIES for easing in _family(name)),
    ]
}
_BY_LETTERS = {name.replace("-", ""): easing for name, easing in NAMED.items()}


@lru_cache(maxsize=8192)
def parse_easing(text: str) -> Easing:
    """The easing that `text` names. Raises ValueError with the cause."""
    text = " ".join(text.lower().split())
    if named := _BY_LETTERS.get(re.sub(r"[-_ ]", "", text)):
        return named
    call = re.fullmatch(r"([a-z-]+) ?\((.*)\)", text)
    words = [word.strip() for word in call[2].split(",")] if call else []
    match call and call[1]:
        case "cubic-bezier":
            x1, y1, x2, y2 = _numbers(words, 4)
            return _bezier(text, (x1, y1, x2, y2))
        case "spring":
            return _spring(text, *_numbers([word.rpartition(":")[2] for word in words], 2))
        case "steps" if len(words) <= 2:
            return _steps(text, *words)
        case "linear":
            return _polyline(text, words)
    forms = "Use a name such as smoothstep, cubic-bezier(x1,y1,x2,y2), spring(duration,bounce)"
    advice = suggest(text, NAMED, f"{forms}, steps(n) or linear(…).")
    raise ValueError(f"there is no easing '{text[:60]}'. {advice}")
