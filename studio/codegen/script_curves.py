"""Keyframes as JavaScript data, and the function that plays them on the web and in QML."""

from studio.codegen.curves import Curve
from studio.codegen.knobs import Tracks
from studio.codegen.source_text import numbers, template


def _curve(curve: Curve) -> str:
    keys = "".join(f"\n    [{numbers(row)}]," for row in curve.rows()) + "\n"
    return f'{{ after: "{curve.after}", keys: [{keys}] }}'


def script_tracks(tracks: Tracks) -> list[str]:
    """The entries of an object."""
    return [f"{name}: [{', '.join(map(_curve, curves))}]," for name, curves in tracks.items()]


def script_player() -> str:
    return template("keyframes.js").rstrip()
