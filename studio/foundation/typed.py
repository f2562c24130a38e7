"""Numbers as people type them. The window, the command line and Python all read them here."""

import math
import re

_SUFFIXES: dict[str, dict[str, float]] = {
    "seconds": {"s": 1, "sec": 1, "ms": 0.001, "min": 60, "h": 3600},
    "degrees": {"°": 1, "deg": 1, "rad": 180 / math.pi, "turn": 360},
    "fps": {"fps": 1},
    "pixels": {"px": 1},
}
_PLAIN_SUFFIXES = {"%": 0.01, "x": 1, "×": 1}
_DECIMAL = r"(?:\d+[.,]?\d*|[.,]\d+)(?:e[-+]?\d+)?"
_NUMBER = re.compile(rf"([-+]?)\s*({_DECIMAL})(?:\s*/\s*({_DECIMAL}))?\s*(\D*)")
_CLOCK = re.compile(r"(-?)(?:(\d{1,3}):)?(\d{1,4}):([0-5]\d(?:[.,]\d*)?)")


def number(typed: object, unit: str = "") -> float:
    """Reads 0.5, 0,5, 1/2, 50%, 2s, 1:30 or 90°. Raises ValueError with the cause."""
    if type(typed) is float:
        return typed
    text = str(typed).strip().lower().replace("−", "-")
    if text.lstrip("+-") in ("nan", "inf"):
        return float(text)  # no range holds these, and that is the clearer message
    if unit == "seconds" and (clock := _CLOCK.fullmatch(text)):
        sign, hours, minutes, seconds = clock.groups("0")
        total = 3600 * int(hours) + 60 * int(minutes) + float(seconds.replace(",", "."))
        return -total if sign else total
    match = _NUMBER.fullmatch(text) if len(text) < 100 else None
    if not match:
        raise ValueError(f"'{text[:40]}' is not a number")
    sign, numerator, denominator, suffix = match.groups("1")
    suffixes = _SUFFIXES.get(unit, _PLAIN_SUFFIXES)
    if suffix and suffix not in suffixes:
        raise ValueError(f"'{text}' is not a number, alone or with {' or '.join(suffixes)}")
    if not _decimal(denominator):
        raise ValueError(f"'{text}' divides by zero")
    value = _decimal(sign + numerator) / _decimal(denominator)
    if suffix:
        return round(value * suffixes[suffix], 12)
    if unit == "percent" and isinstance(typed, str):
        return as_share(value)
    return value


def _decimal(text: str) -> float:
    if re.fullmatch(r"[-+]?[1-9]\d{0,2},\d{3}", text):
        whole, decimal = text.replace(",", ""), text.replace(",", ".")
        raise ValueError(f"'{text}' could be {whole} or {decimal}. Write one of those")
    return float(text.replace(",", "."))


def as_share(value: float) -> float:
    """A number as a share of 1: 50 means 50%, but a little over 1 is only an overshoot."""
    return value / 100 if 2 <= value <= 100 else value


def parts(text: str) -> list[str]:
    """The numbers of "0.5, 0.25". With decimal commas they are parted by spaces or semicolons."""
    text = re.sub(r"\s+%", "%", text.strip("()[] "))
    if ";" in text:
        return text.split(";")
    if re.search(r"\d,\d", text) and re.search(r"[\d%],?\s+[-+\d]", text) and "." not in text:
        return re.split(r",?\s+", text)
    return re.split(r"\s*,\s*|\s+", text)


def size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*[x×*]\s*(\d{1,9})\s*(?:px)?\s*", text.lower())
    if not match:
        raise ValueError(f"'{text[:40]}' is not a width and a height. Write it like 1920x1080")
    return int(match[1]), int(match[2])
