"""One effect as a stitchable Metal function, translated by qsb."""

import re
from dataclasses import dataclass
from typing import Literal

import numpy as np

from studio.animation.values import File
from studio.codegen.compiler import as_metal
from studio.codegen.design import Design, Stage
from studio.codegen.knobs import Knob
from studio.codegen.portable import Host, Shader, portable
from studio.codegen.rewriting import changed_in, parameters_of, writers_in
from studio.codegen.source_text import filled
from studio.foundation.errors import StudioError
from studio.shaders.syntax import Code, name_of, qualifiers

Method = Literal["colorEffect", "layerEffect", "distortionEffect"]
_VIEWS = ("source", "from", "to")
_OPENINGS: dict[Method, str] = {
    "colorEffect": "half4 {}(float2 position, half4 color",
    "layerEffect": "half4 {}(float2 position, SwiftUI::Layer layer",
    "distortionEffect": "float2 {}(float2 position",
}


@dataclass(frozen=True)
class Function:
    name: str
    method: Method
    code: str
    clocks: list[str]  # the arguments after the size and the scale, and before the knobs
    knobs: list[Knob]
    image: File | None


def _read(picture: str) -> str:
    if picture not in _VIEWS:
        return "textureLod(image, uv, 0.0)"
    # A shader sees only its own view, so the other picture of a transition is clear.
    share = {"from": " * given.leaving", "to": " * (1.0 - given.leaving)"}.get(picture, "")
    return f"viewAt(uv){share}"


def _host(warps: bool) -> Host:
    return Host(_read, "given.{}".format, derivatives=False, premultiplies=True, warps=warps)


def _translated(design: Design, stage: Stage, knobs: list[Knob]) -> tuple[Shader, Method]:
    effect = stage.effect
    if effect.kind == "distortion":
        shader = portable(design, stage, knobs, _host(warps=True))
        if not shader.has("viewAt") and not shader.has("slopeOf"):
            return shader, "distortionEffect"
    shader = portable(design, stage, knobs, _host(warps=False))
    # Each picture is read in place by one call, and elsewhere by any other.
    calls = re.findall(
        r"\b(?:own)?(?:[sS]ource|[fF]rom|[tT]o)Pixel\((?!vec2 at\)|(?:ownH|h)ere\))", shader.code
    )
    measures_view = shader.has("slopeOf") and (effect.kind != "wipe" or effect.custom)
    wanders = shader.has("viewAt") and (calls or measures_view)
    return shader, "layerEffect" if wanders else "colorEffect"


def _by_value(source: str) -> str:
    """The compiler copies every argument into a temporary unless its parameter is const."""
    code = Code(source)
    writers = writers_in(code)
    for nodes in code.defined.values():
        if all(node.type == "function_definition" for node in nodes):
            for function in nodes:
                changed = changed_in(function, writers)
                for parameter in parameters_of(function):
                    if name_of(parameter) not in changed and not qualifiers(parameter):
                        code.replace(parameter.start_byte, parameter.start_byte, "const ")
    return code.edited()


def _shortest(literal: re.Match[str]) -> str:
    value = np.float32(literal[0])
    return str(value) if "e" in str(value) else np.format_float_positional(value, trim="0")


def _tidied(metal: str, glsl: str) -> str:
    """Without the compiler's ceremony, and with the comments that it dropped."""
    metal = metal.partition("using namespace metal;")[2]
    metal = re.sub(r"struct (Arguments|main0_out)\n\{.*?\};\n\n", "", metal, flags=re.DOTALL)
    # Arrays here are in no other address space.
    spaces = "device|threadgroup"
    if "constant spvUnsafeArray" not in metal:
        spaces += "|constant"
    metal = re.sub(rf"(?: *\n)?.*operator \[\] .* (?:{spaces})\n.*\n.*\n.*\n", "", metal)
    metal = metal.replace("static inline __attribute__((always_inline))\n", "static inline ")
    metal = re.sub(r"(?<![\w.])\d+\.\d{8,}(e[-+]?\d+)?", _shortest, metal)
    for words, name in re.findall(r"^((?://.*\n)+)\w+ (\w+)\(", glsl, re.MULTILINE):
        if found := re.search(rf"^static inline \w+ {name}\(", metal, re.MULTILINE):
            metal = metal[: found.start()] + words.replace("\\", "/") + metal[found.start() :]
    metal = metal.replace("texture2d<float> layer, sampler layerSmplr", "SwiftUI::Layer layer")
    metal = metal.replace("texture2d<float> image, sampler imageSmplr", "texture2d<half> image")
    metal = re.sub(
        r"layer\.sample\(layerSmplr, (.*), level\(0\.0\)\)", r"float4(layer.sample(\1))", metal
    )
    sampler = "sampler(filter::linear, address::clamp_to_edge)"
    metal = re.sub(
        r"image\.sample\(imageSmplr, uv, level\(0\.0\)\)",
        f"float4(image.sample({sampler}, uv))",
        metal,
    )
    return re.sub(r", (layer|image)Smplr", "", metal).strip()


def stitchable(design: Design, stage: Stage, knobs: list[Knob], name: str) -> Function:
    shader, method = _translated(design, stage, knobs)
    if shader.has("discard"):
        raise StudioError(
            f"{stage.effect.title} uses `discard`, which a SwiftUI shader cannot. "
            "Return a clear colour instead."
        )
    images = list(shader.images.values()) if shader.has("image") else []
    if images[1:]:
        raise StudioError(
            f"{stage.effect.title} has {len(images)} pictures among its parameters, and a SwiftUI "
            "shader takes one. Clear the others, or use another target."
        )
    clocks = [name for name in ("time", "progress", "leaving") if shader.takes(name)]
    values = {"size": "vec2", "scale": "float"} | dict.fromkeys(clocks, "float")
    values |= {knob.name: knob.glsl_type for knob in shader.knobs}
    colours = {knob.name for knob in shader.knobs if knob.param.type == "color"}
    signature = _OPENINGS[method].format(name) + "".join(
        f",\n    {'half4' if n in colours else kind.replace('vec', 'float')} {n}"
        for n, kind in values.items()
    )
    signature += ",\n    texture2d<half> image" * len(images)
    if method == "colorEffect":
        values["color"] = "vec4"
    shaded = "shade(arguments.position * given.scale, given.size * given.scale)"
    results = {
        "distortionEffect": f"vec4({shaded} / given.scale, 0.0, 0.0)",
        "colorEffect": f"{shaded} * given.color.a" if stage.effect.role == "generator" else shaded,
    }
    source = filled(
        "metal.frag",
        members=[f"{kind} {n};" for n, kind in values.items()],
        view="given.color"
        if method == "colorEffect"
        else "textureLod(layer, uv * given.size, 0.0)",
        code=_by_value(shader.code),
        copies=[f"given.{n} = arguments.{n};" for n in values],
        result=results.get(method, shaded),
    )
    helpers, _, main = _tidied(as_metal(stage.effect, source), shader.code).partition(
        "fragment main0_out"
    )
    body = main.partition("main0_out out = {};\n")[2].partition("    return out;")[0]
    body = re.sub(
        r"arguments\.(\w+)",
        lambda m: f"float4({m[1]})" if m[1] in {*colours, "color"} else m[1],
        body,
    )
    result = r"return (\1).xy;" if method == "distortionEffect" else r"return half4(\1);"
    body = re.sub(r"out\.result = (.*);", result, body)
    outside = "return -size;" if method == "distortionEffect" else "return half4(0.0);"
    guard = filled("metal-bounds.metal", outside=outside) if method != "colorEffect" else ""
    code = filled(
        "metal-function.metal",
        space=f"{name}Helpers",
        helpers=helpers.rstrip(),
        signature=signature,
        guard=guard.rstrip(),
        body=body.rstrip(),
    )
    return Function(name, method, code, clocks, shader.knobs, images[0] if images else None)
