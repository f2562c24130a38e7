"""One HTML page: a class that draws the design on WebGL 2, and a demonstration of it."""

import html
import re

from studio.codegen.bundle import Bundle
from studio.codegen.compiler import check_for_browsers
from studio.codegen.curves import progress_curve
from studio.codegen.design import Design
from studio.codegen.embedding import data_url, demo_pictures, map_png
from studio.codegen.knobs import Knob, knobs_of
from studio.codegen.portable import Host, Shader, portable
from studio.codegen.script_curves import script_curve
from studio.codegen.source_text import (
    comment,
    filled,
    number,
    numbers,
    remark,
    script_string,
    template,
)

_HOST = Host(lambda picture: f"textureLod({picture}Texture, vec2(uv.x, 1.0 - uv.y), 0.0)")


def _fragment(design: Design, index: int, shader: Shader) -> str:
    effect = design.stages[index].effect
    values = [f"float {name};" for name in ("time", "progress") if shader.takes(name)]
    values += [f"{knob.glsl_type} {knob.name};" for knob in shader.knobs]
    samplers = [
        f"uniform sampler2D {p}Texture;"
        for p in (*effect.inputs, *shader.images)
        if shader.reads(p)
    ]
    bound = [f"layout(binding = {i}) {line}" for i, line in enumerate(samplers)]
    check_for_browsers(effect, [*values, *bound], shader.code)
    code = filled(
        "web.frag", uniforms=[*(f"uniform {v}" for v in values), *samplers], code=shader.code
    )
    return "`" + re.sub(r"[\\`]|\$(?=\{)|(?<=<)[/!]", r"\\\g<0>", code) + "`"


def _value(knob: Knob) -> str:
    return (
        f"[{numbers(round(level, 5) for level in knob.levels)}]"
        if knob.levels[1:]
        else number(knob.levels[0])
    )


def _control(knob: Knob) -> str:
    param, kind = knob.param, "color" if knob.param.type == "color" else "range"
    low, high = knob.slider_range
    return (
        f'{{ name: "{knob.name}", label: {script_string(param.full_title)}, type: "{kind}", '
        f"min: {number(low)}, max: {number(high)}, step: {1 if param.is_whole else '0.001'} }},"
    )


def write(design: Design, name: str) -> Bundle:
    shaders = [
        portable(design, s, k, _HOST) for s, k in zip(design.stages, knobs_of(design), strict=True)
    ]
    knobs = [knob for shader in shaders for knob in shader.knobs]
    moving = {knob.name: knob.curves for knob in knobs if knob.curves}
    if design.transition:
        moving["progress"] = (progress_curve(design.transition.easing, design.duration),)
    passes, maps, embedded = [], [], []
    for index, shader in enumerate(shaders):
        for picture, file in shader.images.items():
            if shader.reads(picture):
                maps.append(f'"{index}.{picture}": "{data_url(map_png(design, file))}",')
                embedded.append(file.path.name)
        passes.append(_fragment(design, index, shader))
    inputs = design.stages[0].effect.inputs
    pictures = demo_pictures(design)
    page = filled(
        "web.html",
        title=html.escape(design.title),
        summary=html.escape(design.description[0].removeprefix(f"{design.title}. ")),
        about=comment(*design.description),
        type=f"{name}Effect",
        example=f", {{ {', '.join(f'{p}: {p}Image' for p in inputs)} }}" if inputs else "",
        width=str(design.project.size[0]),
        height=str(design.project.size[1]),
        duration=number(design.duration),
        loop=str(design.loops).lower(),
        values=[
            f"{k.name}: {_value(k)},  // {remark(k.help)}".removesuffix("  // ")
            for k in knobs
            if not k.curves
        ],
        keyframes=[
            f"{key}: [{', '.join(map(script_curve, curves))}]," for key, curves in moving.items()
        ],
        player=f"static {template('keyframes.js').rstrip()}",
        maps=maps,
        shaders=", ".join(passes),
        controls=[_control(knob) for knob in knobs if knob.offered],
        pictures=[
            f'<img data-picture="{p}" alt="" hidden src="{one.url}">' for p, one in pictures.items()
        ],
    )
    embedded += dict.fromkeys(one.origin for one in pictures.values())
    notes = [f"The page embeds {' and '.join(embedded)}."] if embedded else []
    return Bundle({f"{name}.html": page}, notes)
