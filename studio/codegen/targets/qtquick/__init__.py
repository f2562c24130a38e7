"""A Qt Quick component, with each effect's shader as source and as a .qsb file."""

from studio.codegen.bundle import Bundle
from studio.codegen.compiler import baked
from studio.codegen.curves import progress_curve
from studio.codegen.design import Design
from studio.codegen.embedding import map_png
from studio.codegen.knobs import Knob, knobs_of
from studio.codegen.portable import Host, Shader, portable
from studio.codegen.script_curves import script_curve
from studio.codegen.source_text import comment, filled, number, template

_HOST = Host(lambda picture: f"textureLod({picture}Texture, uv, 0.0)", premultiplies=True)
_NOTHING = "// Stands for a picture that is not set.\nItem { id: nothing; width: 1; height: 1 }\n"
_LANGUAGES = ("--glsl", "300 es,150,330", "--hlsl", "50", "--msl", "12")


def _type(knob: Knob) -> tuple[str, str]:
    """In QML, and the function that makes one."""
    if knob.param.type == "color":
        return "color", "Qt.rgba"
    if knob.param.type == "point":
        return "point", "Qt.point"
    count = len(knob.levels)
    return (f"vector{count}d", f"Qt.vector{count}d") if count > 1 else ("real", "")


def _property(knob: Knob) -> str:
    kind, maker = _type(knob)
    parts = [number(round(level, 6)) for level in knob.levels]
    if knob.curves:
        parts = [f"valueAt(keyframes.{knob.name}[{i}], loopTime)" for i in range(len(parts))]
    if knob.speed:
        parts = [f"{parts[0]} + loopCount * {number(knob.gain_per_loop)}"]
    value = f"{maker}({', '.join(parts)})" if maker else parts[0]
    return f"{comment(knob.help)}\nproperty {kind} {knob.name}: {value}".lstrip()


def _bound(shader: Shader) -> dict[str, tuple[str, str]]:
    """Each uniform's type in GLSL and in QML."""
    clocks = {name: ("float", "real") for name in ("time", "progress") if shader.takes(name)}
    return clocks | {knob.name: (knob.glsl_type, _type(knob)[0]) for knob in shader.knobs}


def write(design: Design, name: str) -> Bundle:
    kind = f"{name}Effect"
    files: dict[str, str | bytes] = {}
    knobs, passes = [], []
    for index, (stage, offered) in enumerate(zip(design.stages, knobs_of(design), strict=True)):
        shader, last = portable(design, stage, offered, _HOST), stage is design.stages[-1]
        stem = f"{kind}{index + 1 if design.stages[1:] else ''}"
        knobs += shader.knobs
        lines = [f"property {qml} {n}: root.{n}" for n, (_, qml) in _bound(shader).items()]
        pictures = list(filter(shader.reads, (*stage.effect.inputs, *shader.images)))
        for picture in pictures:
            if picture in shader.images:
                files[f"{stem}-{picture}.png"] = map_png(design, shader.images[picture])
                texture = f'Image {{ source: "{stem}-{picture}.png"; visible: false }}'
            else:
                item = f"pass{index}" if index else f"root.{picture} ?? nothing"
                texture = f"ShaderEffectSource {{ sourceItem: {item}; hideSource: true }}"
            lines.append(f"property var {picture}Texture: {texture}")
        source = filled(
            "qtquick.frag",
            about=comment(f"{stage.effect.title}. After an edit, compile it again:"),
            file=f"{stem}.frag",
            uniforms=[f"{glsl} {n};" for n, (glsl, _) in _bound(shader).items()],
            samplers=[
                f"layout(binding = {i}) uniform sampler2D {p}Texture;"
                for i, p in enumerate(pictures, 1)
            ],
            code=shader.code,
        )
        files |= {
            f"{stem}.frag": source,
            f"{stem}.frag.qsb": baked(stage.effect, source, *_LANGUAGES),
        }
        hidden = "" if last else "visible: false"
        passes.append(
            filled(
                "qtquick-pass.qml",
                type=kind,
                index=str(index + 1),
                hidden=hidden,
                lines=lines,
                stem=stem,
            )
        )
    vertex = filled("qtquick.vert", file=f"{kind}.vert")
    files[f"{kind}.vert"] = vertex
    files[f"{kind}.vert.qsb"] = baked(
        design.stages[0].effect, vertex, "-b", *_LANGUAGES, stage="vert"
    )
    moving = {knob.name: knob.curves for knob in knobs if knob.curves}
    inputs = design.stages[0].effect.inputs
    properties = [f"property Item {picture}" for picture in inputs]
    if design.transition:
        moving["progress"] = (progress_curve(design.transition.easing, design.duration),)
        properties.append("// From 0 to 1. Bind it to drive the transition yourself.")
        properties.append("property real progress: valueAt(keyframes.progress[0], loopTime)")
    keyframes = [
        f"{key}: [{', '.join(map(script_curve, curves))}]," for key, curves in moving.items()
    ]
    player = filled(
        "qtquick-keyframes.qml",
        keyframes=keyframes,
        player=f"function {template('keyframes.js').rstrip()}",
    )
    component = filled(
        "qtquick.qml",
        about=comment(*design.description),
        type=kind,
        example="".join(f"{picture}: {picture}Item; " for picture in inputs),
        duration=number(design.duration),
        loop=str(design.loops).lower(),
        properties=[*properties, *map(_property, knobs)],
        loop_time=template("qtquick-loop-time.qml").rstrip() if moving else "",
        player=player if moving else "",
        nothing=_NOTHING if inputs else "",
        passes="\n".join(passes).rstrip(),
    )
    return Bundle({f"{kind}.qml": component, **files})
