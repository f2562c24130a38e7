"""A Qt Quick component, with each effect's shader as source and as a .qsb file."""

from studio.codegen.bundle import Bundle
from studio.codegen.compiler import baked
from studio.codegen.design import Design
from studio.codegen.embedding import map_png
from studio.codegen.joining import Host
from studio.codegen.knobs import Knob, knobs_of, tracks_of
from studio.codegen.portable import Shader, portable
from studio.codegen.script_curves import script_player, script_tracks
from studio.codegen.source_text import comment, filled, number, template

_HOST = Host(lambda picture: f"textureLod({picture}Texture, uv, 0.0)", premultiplies=True)
_Files = dict[str, str | bytes]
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


def _pass(design: Design, index: int, shader: Shader, kind: str) -> tuple[str, _Files]:
    """The QML that draws one effect of the chain, and the files that it needs."""
    stage, files = design.stages[index], _Files()
    stem = f"{kind}{index + 1 if design.stages[1:] else ''}"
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
    files[f"{stem}.frag"] = source = filled(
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
    files[f"{stem}.frag.qsb"] = baked(stage.effect, source, *_LANGUAGES)
    hidden = "" if stage is design.stages[-1] else "visible: false"
    qml = filled(
        "qtquick-pass.qml", type=kind, index=str(index + 1), hidden=hidden, lines=lines, stem=stem
    )
    return qml, files


def _component(design: Design, kind: str, knobs: list[Knob], passes: list[str]) -> str:
    tracks, inputs = tracks_of(knobs, design.progress), design.stages[0].effect.inputs
    properties = [f"property Item {picture}" for picture in inputs]
    if design.transition:
        properties.append("// From 0 to 1. Bind it to drive the transition yourself.")
        properties.append("property real progress: valueAt(keyframes.progress[0], loopTime)")
    player = filled(
        "qtquick-keyframes.qml", keyframes=script_tracks(tracks), player=script_player()
    )
    return filled(
        "qtquick.qml",
        about=comment(*design.description),
        type=kind,
        example="".join(f"{picture}: {picture}Item; " for picture in inputs),
        duration=number(design.duration),
        loop=str(design.loops).lower(),
        properties=[*properties, *map(_property, knobs)],
        loop_time=template("qtquick-loop-time.qml").rstrip() if tracks else "",
        player=player if tracks else "",
        nothing=_NOTHING if inputs else "",
        passes="\n".join(passes).rstrip(),
    )


def write(design: Design, name: str) -> Bundle:
    kind, files = f"{name}Effect", _Files()
    knobs, passes = [], []
    for index, (stage, offered) in enumerate(zip(design.stages, knobs_of(design), strict=True)):
        shader = portable(design, stage, offered, _HOST)
        qml, own_files = _pass(design, index, shader, kind)
        knobs += shader.knobs
        passes.append(qml)
        files |= own_files
    files[f"{kind}.vert"] = vertex = filled("qtquick.vert", file=f"{kind}.vert")
    files[f"{kind}.vert.qsb"] = baked(
        design.stages[0].effect, vertex, "-b", *_LANGUAGES, stage="vert"
    )
    return Bundle({f"{kind}.qml": _component(design, kind, knobs, passes), **files})
