"""A user's own Metal function, which goes to SwiftUI as it was written."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from msgspec import structs

from studio.codegen.design import Design
from studio.codegen.knobs import Knob
from studio.codegen.source_text import number
from studio.codegen.stages import Stage
from studio.codegen.targets.swiftui.metal import Function, Method
from studio.foundation.errors import StudioError
from studio.shaders.dialects.metal import types
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.dialects.metal.types import Array, Number

if TYPE_CHECKING:  # Metal's parser takes a while to import
    from studio.shaders.dialects.metal.arguments import Argument
    from studio.shaders.dialects.metal.stitching import Kind, Stitched

_HALF4 = Number("half", 4)
# For each kind: its modifier, and an adapter's result, first parameters and body.
_FORMS: dict[Kind, tuple[Method, str, str, str]] = {
    "color": ("colorEffect", "half4", ", half4 color", "half4({}(position, color{}))"),
    "fill": ("colorEffect", "half4", ", half4 color", "half4({}(position{})) * color.a"),
    "layer": ("layerEffect", "half4", ", SwiftUI::Layer layer", "half4({}(position, layer{}))"),
    "distortion": ("distortionEffect", "float2", "", "float2({}(position{}))"),
}
# What listings leave out, or take from GLSL.
_LACKING = {
    "includes": (
        "#include <metal_stdlib>\n#include <SwiftUI/SwiftUI_Metal.h>\nusing namespace metal;"
    ),
    "dFdx": "#define dFdx dfdx",
    "dFdy": "#define dFdy dfdy",
    "inversesqrt": "#define inversesqrt rsqrt",
    "radians": "#define radians(angle) ((angle) * (M_PI_F / 180))",
    "degrees": "#define degrees(angle) ((angle) * (180 / M_PI_F))",
    "mod": "#define mod(x, y) ((x) - (y) * floor((x) / (y)))",
    "smootherstep": (
        "template <class Edge, class T> static T smootherstep(Edge from, Edge to, T x) {\n"
        "    T t = saturate((x - from) / (to - from));\n"
        "    return t * t * t * (t * (6 * t - 15) + 10);\n}"
    ),
}


def _passed_type(argument: Argument) -> str:
    """SwiftUI passes numbers only as floats, and a colour as half4."""
    kind = argument.type
    if isinstance(kind, Array) and kind.element in (types.FLOAT, _HALF4):
        return f"device const {kind.element}*"
    if argument.role == "count":
        return "int"
    if isinstance(kind, Number):
        is_colour = kind == _HALF4 and argument.params.get(argument.name, {}).get("type") == "color"
        return str(kind if is_colour else kind.of("float"))
    if kind == types.HALF_TEXTURE:
        return str(kind)
    raise StudioError(
        f"SwiftUI cannot pass `{argument.name}`. It passes an array of float or of half4, and a "
        "picture as texture2d<half>."
    )


def _adapter(metal: Stitched, name: str) -> str:
    """A function that SwiftUI can apply to a view, if the user's own is not one."""
    _, result, leading, body = _FORMS[metal.kind]
    parameters, given = "", ""
    needed = metal.kind == "fill" or "::" in metal.function
    for index, argument in enumerate(metal.arguments):
        kind, own = _passed_type(argument), argument.name
        own = f"{own}{index}" if own in ("position", "color", "layer", metal.function) else own
        converts = isinstance(argument.type, Number) and kind != str(argument.type)
        parameters += f", {kind} {own}"
        given += f", {argument.type}({own})" if converts else f", {own}"
        needed |= converts
    if not needed:
        return ""
    return (
        f"\n// Calls {metal.function} with the arguments that SwiftUI can pass.\n"
        f"[[ stitchable ]] {result} {name}(float2 position{leading}{parameters}) {{\n"
        f"    return {body.format(metal.function, given)};\n}}\n"
    )


def _as_passed(knob: Knob, argument: Argument) -> Knob:
    """A colour that is not a half4 is only numbers."""
    if knob.param.type != "color" or _passed_type(argument).count("half4"):
        return knob
    assert isinstance(argument.type, Number)
    width, param = argument.type.width, structs.replace(knob.param, type="vector", min=0, max=1)
    return replace(knob, param=param, levels=knob.levels[:width], curves=knob.curves[:width])


def own_function(design: Design, stage: Stage, knobs: list[Knob], adapter_name: str) -> Function:
    metal = stage.effect.metal
    assert metal
    owners = {name: argument for argument in metal.arguments for name in argument.params}
    roles = [argument.role for argument in metal.arguments]
    if roles.count("list") != roles.count("count"):
        raise StudioError(f"{metal.function}: SwiftUI passes an `int` count after each array.")
    adapter = _adapter(metal, adapter_name)
    return Function(
        adapter_name if adapter else metal.function,
        _FORMS[metal.kind][0],
        adapter,
        ["time"] if "time" in roles else [],
        [_as_passed(knob, owners[knob.param.name]) for knob in knobs],
        next(iter(design.maps(stage).values()), None),
        is_own=True,
    )


def own_arguments(
    design: Design, stage: Stage, values: Mapping[str, str], passed: Mapping[str, str], image: str
) -> Iterator[str]:
    """In Swift. `values` has each parameter's expression, and `passed` has it as an argument."""
    assert stage.effect.metal
    arguments = stage.effect.metal.arguments
    for argument, following in zip(arguments, (*arguments[1:], *arguments[:1]), strict=True):
        name = argument.name
        match argument.role, argument.type:
            case "size", _:
                yield ".float2(proxy.size)"
            case "bounds", _:
                yield ".boundingRect"
            case "time", _:
                yield f".float(time + {number(design.start)})" if design.start else ".float(time)"
            case "progress", _:
                whole, gone = values[f"{name}_whole"], values[f"{name}_gone"]
                yield f".float({gone} + ({whole} - {gone}) * shown)"
            case "image", _:
                yield image
            case "list", Array(element):
                listed = ", ".join(values[item] for item in argument.params)
                items = f"[{listed}].prefix(Int({values[following.name]}))"
                is_colour = element == _HALF4
                yield (
                    f".colorArray(Array({items}))"
                    if is_colour
                    else f".floatArray({items}.map {{ Float($0) }})"
                )
            case "control", _:
                yield passed.get(name) or f".float({number(bool(stage.values[name]))})"


def own_files(stages: Sequence[Stage], functions: Sequence[Function]) -> dict[str, str]:
    """The users' files by name. They gain only what Xcode cannot do without."""
    texts: dict[str, str] = {}
    openings: dict[str, dict[str, None]] = {}
    adapters: dict[str, str] = {}
    for stage, function in zip(stages, functions, strict=True):
        source, metal = stage.effect.source, stage.effect.metal
        if not (metal and isinstance(source, MetalSource)):
            continue
        needed, own = metal.files, source.files[0].name
        for name, text in needed.items():
            if texts.setdefault(name, text) != text:
                raise StudioError(f"Two of its shaders differ, and are both {name}. Rename one.")
        is_listing = not any("#include" in text or "#import" in text for text in needed.values())
        lacking = ["includes", *metal.borrowed] if is_listing or metal.borrowed else []
        openings.setdefault(own, {}).update(dict.fromkeys(lacking))
        adapters[own] = adapters.get(own, "") + function.code
    for own, lacking_names in openings.items():
        opening = "".join(f"{_LACKING[name]}\n\n" for name in lacking_names)
        texts[own] = opening + texts[own] + (f"\n{adapters[own]}" if adapters[own] else "")
    return texts


def own_notes(stages: Sequence[Stage]) -> list[str]:
    return [
        f"{origin} mixes vectors of different types, which Xcode refuses. "
        "Convert one, as in half3(v)."
        for stage in stages
        for origin in (stage.effect.metal.mixed if stage.effect.metal else ())
    ]
