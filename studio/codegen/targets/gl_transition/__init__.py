"""A shader in the form of gl-transitions, version 1."""

from studio.codegen import glsl_curves
from studio.codegen.bundle import Bundle
from studio.codegen.compiler import check_for_browsers
from studio.codegen.design import Design
from studio.codegen.embedding import refuse_prepared
from studio.codegen.joining import Host
from studio.codegen.knobs import knobs_of
from studio.codegen.portable import portable
from studio.codegen.source_text import comment, filled, number, remark, vector
from studio.foundation.errors import StudioError


def _read(picture: str) -> str:
    call = {"from": "getFromColor(", "to": "getToColor("}.get(
        picture, f"texture2D({picture}Texture, "
    )
    return f"premultiplied({call}vec2(uv.x, 1.0 - uv.y)))"


def write(design: Design, name: str) -> Bundle:
    if not design.transition:
        raise StudioError(
            f"{design.title} is a {design.role}, and a gl-transition goes from one picture to "
            "another. Use the shadertoy or web target."
        )
    refuse_prepared(design, "a gl-transition")
    (stage,), (knobs,) = design.stages, knobs_of(design)
    host = Host(_read, glsl_curves.host_value, language="es100")
    shader = portable(design, stage, knobs, host)
    maps = [picture for picture in shader.images if shader.reads(picture)]
    samplers = [f"uniform sampler2D {picture}Texture;" for picture in maps]
    stubs = [f"vec4 {f}(vec2 uv) {{ return uv.xyxy; }}" for f in ("getFromColor", "getToColor")]
    stubs += ["vec4 premultiplied(vec4 c) { return c; }", *glsl_curves.declared_for_checking(knobs)]
    stubs += [f"layout(binding = {i}) {line}" for i, line in enumerate(samplers)]
    check_for_browsers(stage.effect, stubs, shader.code.replace("texture2D(", "texture("))
    uniforms = [
        f"{comment(knob.help)}\nuniform {knob.glsl_type} {knob.name}; "
        f"// = {vector(list(map(number, knob.levels)))}".lstrip()
        for knob in shader.knobs
        if not knob.curves
    ]
    functions, steps = glsl_curves.animation(shader.knobs, design.progress)
    author, _, licence = stage.effect.credit.rpartition(", ")
    if not stage.effect.custom:
        author, licence = "Smoothstep Studio", "MIT"
    elif not author:
        author, licence = licence or "Unknown", "Unspecified"
    code = filled(
        "gl-transition.glsl",
        author=remark(author),
        licence=remark(licence),
        about=comment(*design.description),
        uniforms=[*uniforms, *samplers],
        animation=functions,
        code=shader.code,
        duration=number(design.duration),
        steps=steps,
    )
    notes = [
        f"Give {shader.images[m].path.name} to the host as the texture {m}Texture." for m in maps
    ]
    if licence == "Unspecified":
        notes.append("Fill in the Author and License lines before you publish it.")
    return Bundle({f"{name}.glsl": code}, notes)
