"""A Metal file, and the Swift that applies it to any view."""

from studio.animation.easing import parse_easing
from studio.animation.easing_code import as_swiftui
from studio.codegen.bundle import Bundle
from studio.codegen.curves import Curve, progress_curve
from studio.codegen.design import Design
from studio.codegen.embedding import map_png
from studio.codegen.knobs import Knob, knobs_of
from studio.codegen.source_text import camel, comment, filled, number, numbers, swift_string
from studio.codegen.targets.swiftui.metal import Function, stitchable

_AXES = "xyzw"


def _type(knob: Knob) -> str:
    named = {"color": "Color", "point": "UnitPoint"}
    return named.get(
        knob.param.type, f"SIMD{len(knob.levels)}<Double>" if knob.levels[1:] else "Double"
    )


def _made(knob: Knob, parts: list[str]) -> str:
    labels = {"color": ("red", "green", "blue", "opacity"), "point": ("x", "y")}.get(
        knob.param.type
    )
    if labels:
        parts = [f"{label}: {part}" for label, part in zip(labels, parts, strict=True)]
    return f"{_type(knob)}({', '.join(parts)})" if parts[1:] else parts[0]


def _setting(knob: Knob) -> str:
    if knob.curves:
        words = comment(knob.help, "It follows its keyframes while it is nil.", mark="///")
        return f"{words}\nvar {knob.name}: {_type(knob)}? = nil"
    value = _made(knob, [number(round(level, 6)) for level in knob.levels])
    return f"{comment(knob.help, mark='///')}\nvar {knob.name}: {_type(knob)} = {value}".lstrip()


def _keyed(knob: Knob) -> str:
    return _made(knob, [f"{knob.name}Keys[{i}].value(at: time)" for i in range(len(knob.levels))])


def _local(knob: Knob) -> str:
    if not knob.offered:
        return f"let {knob.name} = {_keyed(knob)}"
    return f"let {knob.name} = settings.{knob.name}" + (
        f" ?? {_keyed(knob)}" if knob.curves else ""
    )


def _argument(knob: Knob) -> str:
    if knob.param.type == "color":
        return f".color({knob.name})"
    if not knob.levels[1:]:
        return f".float({knob.name})"
    count = len(knob.levels)
    return f".float{count}({', '.join(f'{knob.name}.{axis}' for axis in _AXES[:count])})"


def _keys(kind: str, name: str, curves: tuple[Curve, ...]) -> str:
    lines = [f"private let {name}Keys: [{kind}Track] = ["]
    for curve in curves:
        lines.append(
            f"    {kind}Track(after: .{camel(curve.after.replace('repeat', 'cycle'))}, keys: ["
        )
        lines += [f"        [{numbers(row)}]," for row in curve.rows()]
        lines.append("    ]),")
    return "\n".join([*lines, "]"])


def _application(function: Function) -> str:
    arguments = [".float2(proxy.size)", ".float(scale)", *(f".float({c})" for c in function.clocks)]
    arguments += map(_argument, function.knobs)
    arguments += [f'.image(Image("{function.name}Map"))'] if function.image else []
    return filled(
        "swift-effect.swift",
        method=function.method,
        function=function.name,
        arguments=",\n".join(arguments),
        reach="" if function.method == "colorEffect" else ", maxSampleOffset: proxy.size",
    ).rstrip()


def _control(knob: Knob) -> list[str]:
    title, path = swift_string(knob.param.full_title), f"settings.{knob.name}"
    if knob.curves or not knob.offered:
        return []
    if knob.param.type == "color":
        return [f"ColorPicker(String({title}), selection: ${path})"]
    low, high = knob.reach
    span = f"in: ({number(low)})...({number(high)})"
    if knob.param.is_whole:
        span += ", step: 1"
    return [
        f"LabeledContent(String({swift_string(f'{knob.param.full_title} {axis}')})) "
        f"{{ Slider(value: ${f'{path}.{axis}' if axis else path}, {span}) }}"
        for axis in (_AXES[: len(knob.levels)] if knob.levels[1:] else [""])
    ]


def _matching_animation(design: Design, timed: bool) -> str | None:
    """None where the modifier must ease for itself, since it needs the time or SwiftUI differs."""
    if timed or not design.transition:
        return None
    easing, seconds = parse_easing(design.transition.easing), design.duration
    unsettled = easing.spring and abs(easing(0.8, seconds) - easing(0.008, 100 * seconds)) > 0.002
    return None if unsettled else as_swiftui(easing, seconds)


def write(design: Design, name: str) -> Bundle:
    call = f"{camel(name)}Effect"
    functions = [
        stitchable(design, stage, knobs, f"{camel(name)}Shader{index if design.stages[1:] else ''}")
        for index, (stage, knobs) in enumerate(zip(design.stages, knobs_of(design), strict=True), 1)
    ]
    knobs = [knob for function in functions for knob in function.knobs]
    tracks = [_keys(name, knob.name, knob.curves) for knob in knobs if knob.curves]
    timed = bool(tracks) or any("time" in function.clocks for function in functions)
    gaps: dict[str, str | list[str]] = {}
    if design.transition:
        animation = _matching_animation(design, timed)
        steps = ["let progress = share"]
        if animation is None:
            tracks.append(
                _keys(
                    name, "progress", (progress_curve(design.transition.easing, design.duration),)
                )
            )
            steps = [
                "let time = share * Self.duration",
                "let progress = progressKeys[0].value(at: time)",
            ]
        # A warp moves only the view that goes, so a view comes in by the same way backwards.
        share = (
            "isLeaving ? amount : 1 - amount"
            if functions[0].method == "distortionEffect"
            else "amount"
        )
        steps.insert(0, f"let share = min(max({share}, 0), 1)")
        if "leaving" in functions[0].clocks:
            steps.append("let leaving: Double = isLeaving ? 1 : 0")
        gaps = {
            "animation": animation or f".linear(duration: {number(design.duration)})",
            "steps": steps,
        }
    else:
        clock = (
            "elapsed.truncatingRemainder(dividingBy: Self.duration)"
            if design.loops
            else "min(elapsed, Self.duration)"
        )
        gaps = {"still": "fixedTime != nil" if timed else "true"}
        gaps["steps"] = [f"let time = fixedTime ?? {clock}"] if timed else []
    about = comment(*design.description)
    swift = filled(
        "swift-transition.swift" if design.transition else "swift-modifier.swift",
        about=about,
        name=name,
        call=call,
        duration=number(design.duration),
        settings=[_setting(knob) for knob in knobs if knob.offered],
        locals=list(map(_local, knobs)),
        effects=list(map(_application, functions)),
        tracks="\n".join(["", filled("swift-track.swift", name=name), *tracks]) if tracks else "",
        controls=[line for knob in knobs for line in _control(knob)],
        **gaps,
    )
    metal = filled(
        "metal.metal",
        about=about,
        name=name,
        functions="\n".join(f.code for f in functions).rstrip(),
    )
    files: dict[str, str | bytes] = {f"{name}Effect.swift": swift, f"{name}Effect.metal": metal}
    notes = []
    for function in functions:
        if function.image:
            files[f"{function.name}Map.png"] = map_png(design, function.image)
            notes.append(f"Add {function.name}Map.png to the app's asset catalog.")
    return Bundle(files, notes)
