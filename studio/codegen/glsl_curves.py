"""Keyframes as GLSL, for the targets that are a shader and nothing else."""

from itertools import pairwise

from studio.animation.easing import NAMED
from studio.codegen.curves import Curve, Stop
from studio.codegen.knobs import Knob
from studio.codegen.source_text import number, numbers, template, vector


def _move(start: Stop, end: Stop) -> str:
    span = f"{numbers((start.time, end.time))}, t"
    if start.value == end.value:
        return number(start.value)
    if start.handles == NAMED["smoothstep"].handles:
        amount = f"smoothstep({span})"
    elif start.handles:
        amount = f"cubicBezier(vec4({numbers(start.handles)}), shareOf({span}))"
    else:
        amount = f"shareOf({span})"
    return f"mix({numbers((start.value, end.value))}, {amount})"


def function(name: str, curve: Curve) -> str:
    first, last = curve.stops[0].time, curve.stops[-1].time
    start, span, end = number(first), number(last - first), number(last)
    lines = {
        "hold": [],
        "repeat": [f"if (t > {end}) t = {start} + mod(t - {start}, {span});"],
        "ping-pong": [f"if (t > {end}) t = {end} - abs(mod(t - {start}, 2.0 * {span}) - {span});"],
    }[curve.after]
    lines += [f"if (t < {number(b.time)}) return {_move(a, b)};" for a, b in pairwise(curve.stops)]
    lines.append(f"return {number(curve.stops[-1].value)};")
    return "\n    ".join([f"float {name}(float t) {{", *lines]) + "\n}"


def animation(knobs: list[Knob], progress: Curve | None) -> tuple[str, list[str]]:
    """Functions of time with the globals that they set, and the statements that set them."""
    moving = [(knob.name, knob.glsl_type, knob.curves) for knob in knobs if knob.curves]
    moving += [("easedProgress", "float", (progress,))] if progress else []
    pieces, steps = [], []
    for name, kind, curves in moving:
        names = [f"{name}{axis}At" for axis in ("XYZW"[: len(curves)] if curves[1:] else [""])]
        pieces.append("\n".join([f"{kind} {name};", *map(function, names, curves)]))
        steps.append(f"{name} = {vector([f'{one}(elapsed)' for one in names])};")
    code = "\n\n".join(pieces)
    helpers = [("shareOf(", "share.glsl"), ("cubicBezier(", "bezier.glsl")]
    return "".join(template(file) + "\n" for call, file in helpers if call in code) + code, steps


def host_value(name: str) -> str:
    return {"time": "elapsed", "progress": "easedProgress"}.get(name, name)


def declared_for_checking(knobs: list[Knob]) -> list[str]:
    return ["float elapsed, easedProgress;", *(f"{k.glsl_type} {k.name};" for k in knobs)]
