"""The Swift that works out the shaders' arguments and applies them to a view."""

import re

from studio.codegen.design import Design
from studio.codegen.knobs import Knob
from studio.codegen.source_text import filled, number
from studio.codegen.stages import Stage
from studio.codegen.targets.swiftui.metal import Function
from studio.codegen.targets.swiftui.own_metal import own_arguments
from studio.codegen.targets.swiftui.settings import AXES, constructed

_CAPTURED = ("settings", "displayScale", "isEnabled", "isLeaving", "time")
_BLEED = 2  # points by which anti-aliasing may read and paint past an effect's reach


def _keyed(knob: Knob, loops: bool) -> str:
    clock = "loopTime" if loops else "time"
    parts = [f"{knob.name}Keys[{i}].value(at: {clock})" for i in range(len(knob.levels))]
    if knob.speed and loops:
        return f"{parts[0]} + loopCount * {number(knob.gain_per_loop)}"
    return constructed(knob, parts)


def _value(knob: Knob, loops: bool) -> str:
    """The first that is set of its length in points, its setting and its keyframes."""
    choices = [f"settings.{knob.name}"]
    if knob.speed:
        choices = [f"settings.{knob.speed.name}.map {{ $0 * time }}"]
    elif knob.is_count:
        choices = [f"{choices[0]}.map {{ Double($0) }}" if knob.curves else f"Double({choices[0]})"]
    elif knob.is_length:
        choices.insert(0, f"settings.{knob.name}InPoints.map {{ $0 / height }}")
    if knob.curves:
        choices.append(_keyed(knob, loops))
    return " ?? ".join(choices)


def _argument(knob: Knob, value: str) -> str:
    count = len(knob.levels)
    if knob.param.type == "color":
        return f".color({value})"
    if count == 1:
        return f".float({value})"
    return f".float{count}({', '.join(f'{value}.{axis}' for axis in AXES[:count])})"


def _reach(stage: Stage, function: Function, values: dict[str, str]) -> str:
    """How far the effect reads and paints past a pixel, in points."""
    given = {name: str(param.default) for name, param in stage.effect.fixed.items()}
    given |= {knob.param.name: values[knob.name] for knob in function.knobs if knob.offered}
    terms = [
        f"{number(max(weights))} * abs({given[name]})".removeprefix("1.0 * ")
        for name, weights in (stage.effect.reach or {}).items()
        if name in given
    ]
    if terms[1:]:  # Swift can take very long to infer the types of a long sum
        terms = [f"([{', '.join(terms)}] as [Double]).reduce(0, +)"]
    return f"{terms[0]} * height + {_BLEED}" if terms else str(_BLEED)


def _arguments(
    design: Design, stage: Stage, function: Function, values: dict[str, str]
) -> list[str]:
    image = f'.image(Image("{function.name}Map", bundle: .shaders))'
    passed = [_argument(knob, values[knob.name]) for knob in function.knobs]
    if function.is_own:
        names = [knob.param.name for knob in function.knobs]
        given = {knob.param.name: values[knob.name] for knob in function.knobs}
        return list(
            own_arguments(design, stage, given, dict(zip(names, passed, strict=True)), image)
        )
    arguments = [".float2(proxy.size)", ".float(displayScale)"]
    arguments += [f".float({clock})" for clock in function.clocks]
    return [*arguments, *passed, image] if function.image else [*arguments, *passed]


def _application(function: Function, arguments: list[str], sample_offset: str) -> str:
    listed = ",\n".join(f"    {argument}" for argument in arguments)
    offset = "" if function.method == "colorEffect" else f", maxSampleOffset: {sample_offset}"
    listed = f"\n{listed}\n" if arguments else ""
    shader = f"ShaderLibrary.bundle(.shaders).{function.name}({listed})"
    return f".{function.method}({shader}{offset}, isEnabled: isEnabled)"


def _needed(steps: list[str], code: str) -> list[str]:
    """Those `let` statements that the code, or a later one that it needs, refers to."""
    kept: list[str] = []
    for step in reversed(steps):
        if _mentions("\n".join([*kept, code]), step.split()[1].rstrip(":")):
            kept.insert(0, step)
    return kept


def _mentions(code: str, name: str) -> bool:
    return bool(re.search(rf"(?<![\w.]){name}\b(?!:)", code))


def shading(design: Design, functions: list[Function], clocks: list[str]) -> str:
    """`clocks` are the statements that give a transition its time and progress."""
    duration = number(design.duration)
    steps = [
        *clocks,
        f"let loopCount = max((time / {duration}).rounded(.up) - 1, 0)",
        f"let loopTime = time - loopCount * {duration}",
        "let height = max(Double(proxy.size.height), 1)",
    ]
    values, effects = {}, []
    for stage, function in zip(design.stages, functions, strict=True):
        for knob in function.knobs:
            values[knob.name] = value = _value(knob, design.loops)
            if "??" in value:
                values[knob.name] = knob.name
                steps.append(f"let {knob.name} = {value}")
        sample_offset = "proxy.size"
        if stage.effect.reach is not None:
            reach = f"{function.name}Reach"
            steps.append(f"let {reach}: Double = {_reach(stage, function, values)}")
            sample_offset = f"CGSize(width: {reach}, height: {reach})"
        effects.append(
            _application(function, _arguments(design, stage, function, values), sample_offset)
        )
    steps = _needed(steps, "\n".join(effects))
    code = "\n".join([*steps, *effects])
    # The closure runs off the main actor, so it takes copies of the modifier's properties.
    captures = [n for n in _CAPTURED if _mentions(code, n) and f"let {n} " not in code]
    return filled(
        "swift-shading.swift", captures=", ".join(captures), locals=steps, effects=effects
    ).rstrip()
