"""The script that draws a design: its data, the class that plays it, and the custom element."""

import re
from dataclasses import dataclass

from studio.codegen.compiler import check_for_browsers
from studio.codegen.design import Design
from studio.codegen.embedding import data_url, map_png
from studio.codegen.joining import Host
from studio.codegen.knobs import Knob, knobs_of, settings_of, tracks_of
from studio.codegen.portable import Shader, portable
from studio.codegen.script_curves import script_player, script_tracks
from studio.codegen.source_text import filled, kebab, number, numbers, remark, template

_HOST = Host(lambda picture: f"textureLod({picture}Texture, vec2(uv.x, 1.0 - uv.y), 0.0)")
# A value of one of these names has no attribute, since the element has one already.
_TAKEN_ATTRIBUTES = (
    *("duration", "fit", "paused", "scroll-range", "index", "interval"),
    *("dir", "hidden", "lang", "part", "role", "slot", "style", "title", "translate"),
)


@dataclass(frozen=True)
class Script:
    code: str
    settings: list[Knob]
    embedded: list[str]  # the files of the pictures that it holds
    gaps: dict[str, str]  # what the templates round it say of it too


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


def _default(knob: Knob) -> str:
    levels = numbers(round(level, 5) for level in knob.levels)
    value = f"[{levels}]" if knob.levels[1:] else number(knob.levels[0])
    return f"{knob.name}: {value},  // {remark(knob.help)}".removesuffix("  // ")


def _object(entries: list[str]) -> str:
    return "{\n" + "".join(f"    {entry},\n" for entry in entries) + "}" if entries else "{}"


def has_attribute(knob: Knob) -> bool:
    return kebab(knob.name) not in _TAKEN_ATTRIBUTES


def _element(design: Design, settings: list[Knob], gaps: dict[str, str]) -> str:
    names = [knob.name for knob in settings if has_attribute(knob)]
    names += ["progress"] if design.transition else []
    behaviour = "web-carousel.js" if design.transition else "web-player.js"
    return filled(
        "web-element.js",
        style="" if design.role == "generator" else template("web-pictures.css").rstrip(),
        own_attributes=', "index", "interval"' if design.transition else "",
        with_attributes=", ".join(f'"{name}"' for name in names),
        behaviour=template(behaviour).rstrip(),
        **gaps,
    )


def script_of(design: Design, name: str) -> Script:
    shaders = [
        portable(design, stage, knobs, _HOST)
        for stage, knobs in zip(design.stages, knobs_of(design), strict=True)
    ]
    knobs = [knob for shader in shaders for knob in shader.knobs]
    settings = settings_of(knobs)
    maps = {
        f"{index}.{picture}": file
        for index, shader in enumerate(shaders)
        for picture, file in shader.images.items()
        if shader.reads(picture)
    }
    inputs = design.stages[0].effect.inputs
    pictures = ", ".join(f'{picture}: "{picture}.jpg"' for picture in inputs)
    gaps = {
        "type": f"{name}Effect",
        "tag": kebab(f"{name}Effect"),
        "example": f", {{ {pictures} }}" if inputs else "",
        "width": str(design.project.size[0]),
        "height": str(design.project.size[1]),
        "duration": number(design.duration),
        "loop": str(design.loops).lower(),
    }
    tracks = tracks_of((*settings, *knobs), design.progress)
    moves = bool(tracks) or any(shader.takes("time") for shader in shaders)
    data = filled(
        "web-design.js",
        moves=str(moves).lower(),
        defaults=[_default(knob) for knob in settings if not knob.curves],
        keyframes=script_tracks(tracks),
        inputs=", ".join(f'"{picture}"' for picture in inputs),
        colors=", ".join(f'"{knob.name}"' for knob in settings if knob.param.type == "color"),
        totals=_object(
            [
                f'{k.name}: {{ speed: "{k.speed.name}", perLoop: {number(k.gain_per_loop)} }}'
                for k in knobs
                if k.speed
            ]
        ),
        shaders=", ".join(_fragment(design, *one) for one in enumerate(shaders)),
        tables=", ".join(f'"{name}"' for name, file in maps.items() if file.keeps_size),
        maps=_object([f'"{n}": "{data_url(map_png(design, file))}"' for n, file in maps.items()]),
        **gaps,
    )
    effect = filled("web-effect.js", player=script_player(), **gaps)
    code = "\n".join([data, effect, _element(design, settings, gaps)])
    return Script(code.rstrip(), settings, [file.path.name for file in maps.values()], gaps)
