"""Joins an effect with its libraries, and with templates that stand for the studio's own part."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from studio.animation.values import Constant
from studio.codegen import glsl_curves
from studio.codegen.curves import levels_of, speed_curve
from studio.codegen.design import Design, Map
from studio.codegen.knobs import Knob
from studio.codegen.source_text import filled, number, numbers, template, vector
from studio.codegen.stages import Stage
from studio.codegen.stand_ins import stand_ins
from studio.library.parameters import LETTERING, Param, padded
from studio.library.parts import Part
from studio.library.units import choice_in_glsl, constant_name, conversion_of, glsl_type
from studio.media.fitting import texture_size
from studio.media.opening import open_media
from studio.media.prepared import table_sizes

Language = Literal["glsl", "es100", "agsl", "metal"]
Author = Literal["effect", "library", "studio"]
OF_HOST = (
    "ss_host_"  # keeps a name of the target's apart from the effect's, until they are resolved
)
# The templates that make up for what each language lacks.
_LACKING: dict[Language, tuple[str, ...]] = {
    "glsl": (),
    "es100": ("es100", "inverse", "noise-es100"),
    "agsl": ("es100", "inverse", "noise-es100"),
    "metal": ("metal", "inverse"),
}
_ENTRIES = {
    "lib/foreign/gl-transition.glsl": "transition",
    "lib/foreign/shadertoy.glsl": "mainImage",
    "lib/foreign/webgl.glsl": "draw",
    "lib/foreign/isf.glsl": "draw",
}
_SHARES = {"from": f"{OF_HOST}leaving", "to": f"(1.0 - {OF_HOST}leaving)"}
_CONVERTED = {"angle": "{}InRadians", "point": "{}InFrame", "color": "{}Paint"}


@dataclass(frozen=True)
class Host:
    """What a target gives a shader."""

    read: Callable[[str], str]  # a picture's sRGB values times alpha, at `uv` from the top left
    value: Callable[[str], str] = str  # the name of a knob, `time` or `progress`
    language: Language = "glsl"
    premultiplies: bool = False  # the colours that it is given
    one_view: bool = False  # it is `from` while the host's `leaving` is 1, and else `to`
    code: str = ""  # further GLSL. Its last function is then the entry

    @property
    def is_old(self) -> bool:
        """Whether it has the limits of GLSL ES 1.00."""
        return self.language in ("es100", "agsl")


class Names(NamedTuple):
    """Of one parameter, or of the function that a foreign shader is entered by."""

    symbol: str  # in the effect's code
    given: str  # as the host gives it
    converted: str  # once it is in the effect's units


@dataclass(frozen=True)
class Joined:
    pieces: tuple[tuple[Author, str], ...]
    defined: tuple[str, ...]  # macros
    values: tuple[Names, ...]
    present: tuple[str, ...]  # optional parts that are above 0 throughout


def _converted(param: Param, value: str, premultiplied: bool = False) -> str:
    """From the units that the studio shows to those that effects are written in."""
    if param.is_whole:
        return f"{glsl_type(param)}(floor({value} + 0.5))"
    if param.type == "color" and premultiplied:
        return f"vec4(straight({value}), {value}.a)" if param.straight else f"ss_decoded({value})"
    conversion = conversion_of(param)
    return conversion.in_glsl.format(value) if conversion else value


def _compiled_in(param: Param, value: Constant) -> str:
    name = param.glsl
    if param.type == "image":
        return f"const bool has_{name} = {str(bool(value)).lower()};"
    if param.type == "bool":
        return f"const bool {name} = {str(value).lower()};"
    if param.type == "choice":
        return f"const int {name} = {choice_in_glsl(param, str(value))};"
    if param.type == "curve":
        return f"const mat4 {name} = mat4({numbers(padded(levels_of(value)))});"
    given = vector(list(map(number, levels_of(value))))
    return f"{glsl_type(param)} {name} = {_converted(param, given)};"


def _from_nothing(design: Design, host: Host) -> str:
    """Declare whether the transition has no old picture."""
    if host.one_view and design.stages[0].effect.kind != "distortion":
        return f"bool from_nothing = {OF_HOST}leaving < 0.5;"
    # A view that comes in by a distortion is already played backwards.
    return f"const bool from_nothing = {str(design.is_first and not host.one_view).lower()};"


def _values(design: Design, stage: Stage, knobs: list[Knob], host: Host) -> Iterator[str]:
    time, progress = (OF_HOST + host.value(name) for name in ("time", "progress"))
    yield f"uniform float {time}, {progress};"
    yield f"float time = {time} + {number(design.start)};"
    yield f"float progress = {progress if design.transition else '0.0'};"
    yield f"float ss_duration = {number(design.layer.whole_duration)};"
    yield f"float ss_fps = {number(design.project.fps)};"
    if stage.effect.metal:
        yield f"const float ss_viewHeight = {number(design.project.size[1])};"
    yield from (f"const int {constant_name(n)} = {i};" for i, n in enumerate(stage.effect.names))
    for knob in knobs:
        given = OF_HOST + host.value(knob.name)
        yield f"uniform {knob.glsl_type} {given};"
        if knob.offered:
            given = _converted(knob.param, given, host.premultiplies)
        yield f"{glsl_type(knob.param)} {knob.symbol} = {given};"
    symbols = {knob.symbol for knob in knobs}
    for param in stage.effect.all_params:
        name = param.glsl
        if name == "from_nothing" and param.fixed:
            yield _from_nothing(design, host)
        elif name not in symbols and param.type not in LETTERING:
            yield _compiled_in(param, param.at(stage.values[param.name], design.start))
        if param.prepare:
            file = design.maps(stage).get(name)
            sizes = table_sizes(name, param.prepare, open_media(file.path) if file else None)
            yield from (f"const float {key} = {number(size)};" for key, size in sizes.items())
        if param.accumulate and f"{name}_total" not in symbols:
            yield f"float {name}_total = {name} * time;"


def _names(knob: Knob, host: Host) -> Names:
    form = "{}Rounded" if knob.param.is_whole else _CONVERTED.get(knob.param.type, "{}")
    return Names(knob.symbol, host.value(knob.name), form.format(knob.name))


def _pictures(stage: Stage, images: Mapping[str, Map], host: Host) -> Iterator[str]:
    effect = stage.effect
    names = [*effect.inputs, *(p.glsl for p in effect.params.values() if p.type == "image")]
    tables = {param.glsl for param in effect.special_params if param.prepare}
    for index, name in enumerate(names):
        read = host.read(name) if name in effect.inputs or name in images else "vec4(0.0)"
        read = re.sub(r"(?<![\w.])(?!(?:uv|p|vec\d)\b|ss_)(?=[A-Za-z_])", OF_HOST, read)
        reader = f"ss_read{name[:1].upper()}{name[1:]}"
        if name in tables:
            yield filled("table.glsl", name=name, read=read)
            continue
        share = _SHARES.get(name, "1.0") if host.one_view else "1.0"
        yield filled(
            "picture.glsl", name=name, reader=reader, read=read, share=share, index=str(index)
        )
    if effect.metal:
        size = next((texture_size(open_media(file.path).size) for file in images.values()), (1, 1))
        yield f"const vec2 ss_metalImageSize = vec2({numbers(size)});"
    cases = [f"if (picture == ss_{name}) return {name}(p);" for name in names if name not in tables]
    sizes = {
        n: texture_size(open_media(m.path).size) for n, m in images.items() if effect.has_channels
    }
    own = "".join(f"(picture) == ss_{n} ? vec2({numbers(one)}) : " for n, one in sizes.items())
    yield filled("samplers.glsl", cases=cases, size=f"{own}resolution")


def _speed(design: Design, host: Host) -> str:
    if not (design.transition and design.stages[0].effect.reads_speed):
        return ""
    curve = glsl_curves.function("ss_speedAt", speed_curve(design.transition))
    time = OF_HOST + host.value("time")
    about = "// How much progress it makes in a second."
    return f"{template('share.glsl')}{about}\n{curve}\nfloat ss_speed = ss_speedAt({time});"


def _with_named_numbers(code: str) -> str:
    """A macro for a number becomes a constant, so that its name is not lost with the macros."""

    def as_constant(found: re.Match[str]) -> str:
        name, value = found["name"], found["value"]
        before = code[: found.start()]
        directives = re.findall(rf"^\s*#\s*(?:if\w*|elif|define)\b.*\b{name}\b", code, re.MULTILINE)
        defines = [
            line for line in directives if not re.match(rf"\s*#\s*define\s+(?!{name}\b)", line)
        ]
        if len(defines) > 1 or before.count("{") != before.count("}"):
            return found[0]
        return f"const {'float' if '.' in value else 'int'} {name} = {value};"

    number = r"(?P<value>-?(?:\d+\.?\d*|\.\d+))(?=[ \t]*(?://.*)?$)"
    return re.sub(rf"^#define[ \t]+(?P<name>\w+)[ \t]+{number}", as_constant, code, flags=re.M)


def _piece(part: Part) -> tuple[Author, str]:
    code = re.sub(r"\A\s*(?://.*\n)+", "", part.code)  # the header
    if not part.name.startswith("lib/"):
        code = re.sub(r"(?m)^[ \t]*// *=.*", "", code)  # the default of a uniform that has gone
        return "effect", _with_named_numbers(code)
    is_scaffolding = part.name.startswith(
        ("lib/hosts/", "lib/area", "lib/foreign/stitchable", *_ENTRIES)
    )
    return "studio" if is_scaffolding else "library", code


def _stays_in_srgb(stage: Stage, knobs: list[Knob], host: Host) -> bool:
    """Whether the effect mixes sRGB values, or mixes colours only along hard edges."""
    effect, names = stage.effect, {knob.param.name for knob in knobs}
    if any(part.name == "lib/foreign/browser.glsl" for part in effect.parts):
        return True
    if effect.metal:  # which works in sRGB values
        return effect.role == "filter" or host.one_view
    has_map = any(stage.values[one.name] for one in effect.special_params if one.type == "image")
    if effect.custom or has_map or names & {"glow", "shadow", "refraction"}:
        return False
    if stage.values.get("blend_space") == "srgb":
        return True
    is_hard = "softness" not in names
    return {
        "wipe": is_hard or (host.one_view and "edge_width" not in names),
        "shape": is_hard
        and "OWN_" not in str(effect.source)
        and stage.values.get("view") == "shape",
        "distortion": True,
    }.get(effect.kind, effect.matte and host.one_view)


def measures_slopes(stage: Stage, host: Host) -> bool:
    """Whether derivatives are worked out from the neighbouring pixels, and not asked of the GPU."""
    if host.language == "metal" and stage.asks_for_derivatives:
        return False
    # Some GPUs take one derivative for a block of pixels, which shows on the detail of a picture.
    return host.language != "glsl" or stage.effect.kind == "filter"


def joined(
    design: Design, stage: Stage, knobs: list[Knob], host: Host, images: Mapping[str, Map]
) -> Joined:
    effect = stage.effect
    pieces: list[tuple[Author, str]] = [
        ("library", template("frame.glsl")),
        *(("library", template(f"{name}.glsl")) for name in _LACKING[host.language]),
        ("studio", "\n".join(_values(design, stage, knobs, host))),
        ("library", template("colour.glsl")),
        ("library", _speed(design, host)),
        *(("library", code) for code in _pictures(stage, images, host)),
        *map(_piece, effect.parts),
        *(("library", code) for code in stand_ins(stage)),
        ("studio", template("area.glsl")),
        ("studio", template("entry.glsl")),
        ("studio", host.code),
    ]
    is_last = stage is design.stages[-1]
    dithers = any(one.values.get("dither") is True for one in design.stages)
    is_plain_wipe = effect.kind == "wipe" and not (effect.custom or effect.reads_progress)
    in_srgb = _stays_in_srgb(stage, knobs, host)
    switches = {
        "SS_OLD": host.is_old,
        "SS_ONE_VIEW": host.one_view,
        "SS_CUSTOM": effect.custom,
        "SS_QUICK_CURVE": not (effect.custom or in_srgb),
        "SS_MAY_FLIP": effect.custom and not measures_slopes(stage, host),
        # A GPU's own derivatives are undefined once a neighbouring pixel has returned.
        "SS_PLAIN_WIPE": is_plain_wipe and measures_slopes(stage, host),
        "SS_IN_BLOCKS": effect.custom or effect.kind == "filter",
        "SS_IN_SRGB": in_srgb,
        "SS_METAL": host.language == "metal",
        "SS_GRAIN": dithers and is_last and not design.transition and host.language != "metal",
    }
    defined = [f"HAS_{name}" for name in (*(p.glsl for p in effect.all_params), *effect.inputs)]
    defined += [name for name, is_on in switches.items() if is_on]
    present = tuple(k.symbol for k in knobs if k.param.optional and not k.curves)
    names = [_names(knob, host) for knob in knobs]
    names += [Names("ss_entry", "", _ENTRIES[p.name]) for p in effect.parts if p.name in _ENTRIES]
    return Joined(tuple(pieces), tuple(defined), tuple(names), present)
