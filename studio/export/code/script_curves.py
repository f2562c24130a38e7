"""Keyframes as JavaScript data, which resources/code/keyframes.js plays on the web and in QML."""

from studio.export.code.curves import Curve
from studio.export.code.text import numbers


def script_curve(curve: Curve) -> str:
    rows = [f"[{numbers(row)}]" for row in curve.rows()]
    keys = "".join(f"\n    {row}," for row in rows) + "\n"
    return f'{{ after: "{curve.after}", keys: [{keys}] }}'
