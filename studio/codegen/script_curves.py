"""Keyframes as JavaScript data, which templates/keyframes.js plays on the web and in QML."""

from studio.codegen.curves import Curve
from studio.codegen.source_text import numbers


def script_curve(curve: Curve) -> str:
    rows = [f"[{numbers(row)}]" for row in curve.rows()]
    keys = "".join(f"\n    {row}," for row in rows) + "\n"
    return f'{{ after: "{curve.after}", keys: [{keys}] }}'
