"""A Metal file, and the Swift that applies it to any view."""

import re

from studio.animation.easing import parse_easing
from studio.animation.easing_code import as_swiftui
from studio.codegen.bundle import Bundle
from studio.codegen.curves import Curve
from studio.codegen.design import Design
from studio.codegen.embedding import map_png
from studio.codegen.knobs import Tracks, knobs_of, settings_of, tracks_of
from studio.codegen.source_text import camel, comment, filled, number, numbers, remark
from studio.codegen.targets.swiftui import settings
from studio.codegen.targets.swiftui.metal import Function, stitchable
from studio.codegen.targets.swiftui.own_metal import own_files, own_function, own_notes
from studio.codegen.targets.swiftui.settings import AVAILABLE
from studio.codegen.targets.swiftui.shading import shading


def _keys(kind: str, name: str, curves: tuple[Curve, ...]) -> str:
    lines = ["", AVAILABLE, f"private let {name}Keys: [{kind}Track] = ["]
    for curve in curves:
        after = camel(curve.after.replace("repeat", "cycle"))
        lines.append(f"    {kind}Track(after: .{after}, keys: [")
        lines += [f"        [{numbers(row)}]," for row in curve.rows()]
        lines.append("    ]),")
    return "\n".join([*lines, "]"])


def _track_code(name: str, tracks: Tracks) -> list[str]:
    if not tracks:
        return []
    player = filled("swift-track.swift", available=AVAILABLE, name=name).rstrip()
    return ["", player, *(_keys(name, key, curves) for key, curves in tracks.items())]


def _matching_animation(easing_text: str, seconds: float) -> str | None:
    """None where SwiftUI has no such curve, or would play a spring for longer."""
    easing = parse_easing(easing_text)
    unsettled = easing.spring and abs(easing(0.8, seconds) - easing(0.008, 100 * seconds)) > 0.002
    return None if unsettled else as_swiftui(easing, seconds)


def _transition(
    design: Design, functions: list[Function], names: dict[str, str], timed: bool
) -> tuple[dict[str, str], Tracks]:
    """The parts of the Swift file that are a transition's own, and any keys that it adds."""
    assert design.transition
    easing, duration, call = design.transition.easing, names["duration"], names["call"]
    # A warp moves only the view that goes, so a view comes in by the same way backwards.
    is_warp = functions[0].method == "distortionEffect" and not functions[0].is_own
    share = "(1 - presence)" if is_warp else "share"
    clocks = ["let leaving: Double = isLeaving ? 1 : 0"]
    tracks: Tracks = {}
    if animation := None if timed else _matching_animation(easing, design.duration):
        clocks.append(f"let progress = {share.strip('()')}")
    else:  # the animation is linear, and the modifier eases
        clocks.append(f"let time = {share} * {duration}")
        clocks.append("let progress = progressKeys[0].value(at: time)")
        tracks = tracks_of([], design.progress)
    clocks.append("let shown = isLeaving ? 1 - progress : progress")
    parts = {
        "usage": filled("swift-transition-usage.swift", **names).rstrip(),
        "effect": filled(
            "swift-transition.swift",
            animation=animation or f".linear(duration: {duration})",
            shading=f"return {shading(design, functions, clocks)}",
            **names,
        ).rstrip(),
        "demo_state": "@State private var amount = 0.5",
        "demo_arguments": "amount: amount, settings: settings",
        "transport": (
            f'Button("Play") {{ withAnimation(.{call}) {{ amount = amount < 1 ? 1 : 0 }} }}\n'
            'LabeledContent("Amount") { Slider(value: $amount, in: 0...1) }'
        ),
    }
    return parts, tracks


def _filter(
    design: Design, functions: list[Function], names: dict[str, str], timed: bool
) -> dict[str, str]:
    """The parts of the Swift file that are a filter's or a generator's own."""
    parts = {
        "usage": f"//     someView.{names['call']}()",
        "demo_state": "",
        "demo_arguments": "settings",
        "transport": "",
    }
    entry = filled("swift-still.swift", **names)
    if timed:
        player = filled("swift-loop.swift" if design.loops else "swift-once.swift", **names)
        entry = filled("swift-player.swift", player=player.rstrip(), **names)
        scrubber = f"Slider(value: $time, in: 0...{names['duration']})"
        parts |= {
            "demo_state": "@State private var isPlaying = true\n@State private var time = 0.0",
            "demo_arguments": "settings, time: isPlaying ? nil : time",
            "transport": (
                'Toggle("Play", isOn: $isPlaying)\n'
                f'LabeledContent("Time") {{ {scrubber} }}.disabled(isPlaying)'
            ),
        }
    effect = filled(
        "swift-filter.swift",
        time="var time = 0.0" if timed else "",
        shading=shading(design, functions, []),
        entry=entry.rstrip(),
        **names,
    )
    return parts | {"effect": effect.rstrip()}


def _swift(design: Design, name: str, functions: list[Function], metal_files: str) -> str:
    knobs = [knob for function in functions for knob in function.knobs]
    tracks = tracks_of(knobs, None)
    timed = bool(tracks) or any("time" in function.clocks for function in functions)
    names = {
        "name": name,
        "call": f"{camel(name)}Effect",
        "duration": number(design.duration),
        "available": AVAILABLE,
    }
    if design.transition:
        parts, easing_tracks = _transition(design, functions, names, timed)
        tracks |= easing_tracks
    else:
        parts = _filter(design, functions, names, timed)
    offered = settings_of(knobs)
    controls = [line for knob in offered for line in settings.controls(knob)]
    return filled(
        "swift-file.swift",
        about=comment(*design.description),
        metal_files=remark(metal_files),
        settings=[line for knob in offered for line in settings.properties(knob)],
        animatable=settings.animatable(name, offered),
        tracks=_track_code(name, tracks),
        controls=[*parts.pop("transport").splitlines(), *controls],
        **names,
        **parts,
    )


def write(design: Design, name: str) -> Bundle:
    functions = []
    for index, (stage, knobs) in enumerate(zip(design.stages, knobs_of(design), strict=True), 1):
        made = own_function if stage.effect.metal else stitchable
        functions.append(
            made(design, stage, knobs, f"{camel(name)}Shader{index if design.stages[1:] else ''}")
        )
    metal = own_files(design.stages, functions)
    if ours := [function.code for function in functions if not function.is_own]:
        file = f"{name}Effects.metal" if f"{name}Effect.metal" in metal else f"{name}Effect.metal"
        metal[file] = filled(
            "metal.metal",
            about=comment(*design.description),
            name=name,
            functions="\n".join(ours).rstrip(),
        )
    files: dict[str, str | bytes] = {
        f"{name}Effect.swift": _swift(design, name, functions, ", ".join(metal)),
        **metal,
    }
    notes = own_notes(design.stages)
    if any(re.search(r"\b(?:dfd[xy]|fwidth)\(", code) for code in ours):
        notes.append("It takes derivatives, which Apple does not promise in a SwiftUI shader.")
    for function in functions:
        if function.image:
            files[f"{function.name}Map.png"] = map_png(design, function.image)
            notes.append(f"Add {function.name}Map.png to the app's asset catalog.")
    return Bundle(files, notes)
