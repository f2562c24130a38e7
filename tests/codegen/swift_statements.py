"""Evaluates the statements of an exported SwiftUI modifier, by putting them into Python."""

import math
import re
from collections import namedtuple
from functools import partial
from types import SimpleNamespace

from tests.codegen.keyframes import bezier, track_value

Call = namedtuple("Call", "method function arguments sample_offset is_enabled")
Size = namedtuple("Size", "width height")
NAMED_CURVES = {
    "linear": None,
    "easeIn": (0.42, 0, 1, 1),
    "easeOut": (0, 0, 0.58, 1),
    "easeInOut": (0.42, 0, 0.58, 1),
}
IN_PYTHON = [
    (r"^(.*) \? (.*) : (.*)$", r"(\2) if (\1) else (\3)"),
    (r"([\w.]+)\.map \{ (.*?) \}", r"(None if (it := \1) is None else \2)"),
    (r"^(.* \?\? .*)$", r"first_given(\1)"),
    (r" \?\? ", ", "),
    (r"\$0", "it"),
    (r"\((\[.*\]) as \[Double\]\)\.reduce\(0, \+\)", r"sum(\1)"),
    (r"(\([^()]*\))\.rounded\(\.up\)", r"ceil\1"),
    (r"(SIMD\d)<Double>", r"\1"),
    (r"(?<=[( ])\w+: ", ""),
    (r"&&", "and"),
    (r"\|\|", "or"),
    (r"!(?!=)", "not "),
    (r"\bnil\b", "None"),
]
NAMES = {
    "first_given": lambda *choices: next(one for one in choices if one is not None),
    "ceil": math.ceil,
    "Double": float,
    "CGSize": Size,
    "Color": lambda *levels: levels,
    "UnitPoint": namedtuple("UnitPoint", "x y"),
    **{f"SIMD{count}": namedtuple("SIMD", list("xyzw"[:count])) for count in (2, 3, 4)},
}


def evaluated(expression, scope):
    for pattern, replacement in IN_PYTHON:
        expression = re.sub(pattern, replacement, expression)
    return eval(expression, NAMES | scope)


def run(code, scope):
    """The scope after the code's `let` statements."""
    for name, expression in re.findall(r"^ *let (\w+)(?:: \w+)? = (.*)", code, re.M):
        scope = scope | {name: evaluated(expression, scope)}
    return scope


def body_of(swift, ending):
    pattern = rf"struct \w+{ending}: ViewModifier.*?func body\(.*?\n(.*?)^\}}"
    return re.search(pattern, swift, re.S | re.M)[1]


def default_settings(swift):
    listed = re.search(r"Settings: Equatable, Sendable \{\n(.*?)^\}", swift, re.S | re.M)[1]
    found = re.findall(r"^ *var (\w+): \S+(?: = (.*))?", listed, re.M)
    return {name: evaluated(value or "nil", {}) for name, value in found}


def tracks_in(swift):
    listed = re.findall(r"private let (\w+Keys): \[\w+Track\] = \[(.*?)^\]", swift, re.S | re.M)
    return {
        name: [
            SimpleNamespace(value=partial(track_value, after, eval(f"[{rows}]")))
            for after, rows in re.findall(r"after: \.(\w+), keys: \[(.*?)\]\)", tracks, re.S)
        ]
        for name, tracks in listed
    }


def amount_at(swift, time):
    """How far a transition's own animation has come."""
    if found := re.search(r": Animation \{ \.(\w+)\((.*?)duration: ([\d.]+)", swift):
        given = [float(word) for word in found[2].split(",")[:-1]]
        return bezier(given or NAMED_CURVES[found[1]], time / float(found[3]))
    return None


def argument(line, scope):
    """Its type in Metal, and its numbers or the name of its picture."""
    line = line.replace(".boundingRect", ".float4(0, 0, proxy.size.width, proxy.size.height)")
    kind, given = re.fullmatch(r" *\.(\w+)\((.*)\),?", line).groups()
    if kind == "image":
        return kind, given.split('"')[1]
    value = evaluated(given, scope)
    if kind == "color":
        return "half4", [*(level * value[3] for level in value[:3]), value[3]]
    return kind, list(value) if isinstance(value, tuple) else [value]


def shader_calls(swift, time, size=(100, 50), scale=2, leaving=False, settings=None, **state):
    """What the modifier applies to its view at a time."""
    defaults = default_settings(swift)
    assert set(settings or {}) <= set(defaults)
    scope = {
        "settings": SimpleNamespace(**defaults | (settings or {})),
        "proxy": SimpleNamespace(size=Size(*size)),
        "displayScale": scale,
        "time": time,
        "amount": amount_at(swift, time),
        "isLeaving": leaving,
        "isEnabled": True,
        "reduceMotion": False,
    }
    body = body_of(swift, "Effect")
    scope = run(body, scope | tracks_in(swift) | state)
    pattern = (
        r"\.(\w+)\(ShaderLibrary\.bundle\(\.shaders\)\.(\w+)\((?:\n(.*?)\n *)?"
        r"\)(?:, maxSampleOffset: ([^\n]*))?, isEnabled: (\w+)\)"
    )
    return [
        Call(
            method,
            function,
            [argument(line, scope) for line in listed.splitlines()],
            evaluated(offset or "nil", scope),
            scope[enabled],
        )
        for method, function, listed, offset, enabled in re.findall(pattern, body, re.S)
    ]
