"""Joins an effect, its libraries and its host into one fragment shader."""

import re
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile

from studio import library
from studio.foundation import limits
from studio.foundation.paths import EFFECTS
from studio.library.parts import Part
from studio.library.passes import has_own_grid
from studio.library.units import choice_in_glsl, constant_name, glsl_type
from studio.render.plan.nodes import SUM, Variant
from studio.shaders.faults import missing_semicolon
from studio.shaders.tree.tokens import COMMENT

_HERE = "vec4 {0}() {{ return ss_readHere(ss_{0}); }}"
_HERE_BY_POSITION = "vec4 {0}() {{ return ss_readAt(ss_{0}, ss_fromMiddle() * pixel); }}"
_HERE_IN_BLOCKS = """uniform sampler2D ss_{0}Blocks;
vec4 {0}() {{ return ss_readBlocks(ss_{0}Blocks); }}"""
_HERE_PACKED = """vec4 ss_readPacked(sampler2D picture);
vec4 {0}() {{ return ss_readPacked(ss_{0}); }}"""
_READERS = """uniform sampler2D ss_{0};
{1}
vec4 {0}(vec2 p) {{ return ss_readAt(ss_{0}, p); }}
vec4 {0}(vec2 p, vec2 dx, vec2 dy) {{ return ss_readArea(ss_{0}, p, dx, dy); }}"""
_PLACED_READERS = """uniform sampler2D ss_{0};
uniform vec4 ss_{0}Axes;
uniform vec2 ss_{0}Origin;
vec4 {0}() {{ return ss_readPlaced(ss_{0}, ss_{0}Axes, ss_{0}Origin, gl_FragCoord.xy); }}
vec4 {0}(vec2 p) {{ return ss_readPlaced(ss_{0}, ss_{0}Axes, ss_{0}Origin, ss_pixelOf(p)); }}
vec4 {0}(vec2 p, vec2 dx, vec2 dy) {{ return {0}(p); }}"""
_TABLE_READER = """uniform sampler2D ss_{0};
vec4 {0}(vec2 uv) {{ return textureLod(ss_{0}, uv, 0.0); }}"""
_UNSIGNED = re.compile(r"\b(?:uint|uvec\d)\b")
_Pieces = tuple[tuple[str, str], ...]  # each a name and its code


@dataclass(frozen=True)
class Source:
    own: str  # the name of the effect's own piece
    pieces: _Pieces
    origins: tuple[str, ...] = ()  # of the own piece's lines, if it is a translation

    @property
    def code(self) -> str:
        # gloo looks for uniforms and includes inside comments, and miscounts non-ASCII text.
        plain = (COMMENT.sub(lambda m: " " + "\n" * m[0].count("\n"), c) for _, c in self.pieces)
        return "\n".join(plain).replace("\0", "?").encode("ascii", "replace").decode()

    def explain(self, log: str) -> str:
        """The driver's first complaint, on the line of the file that caused it."""
        complaints = re.findall(r"on line (\d+): (?:error: )?(.*)", log)
        if not complaints:
            return f"{self.own}: {' '.join(log.split())}"
        number, complaint = complaints[0]
        if complaint.endswith(":"):  # a list follows, such as the overloads that were tried
            listed = takewhile(lambda one: one[1].startswith(" "), complaints[1:])
            complaint += " " + "; ".join(item.strip() for _, item in listed)
        lines = [(name, i + 1) for name, code in self.pieces for i in range(code.count("\n") + 1)]
        name, line = lines[min(int(number), len(lines)) - 1]
        if name == self.own and (lacking := missing_semicolon(dict(self.pieces)[name], line)):
            line, complaint = lacking
        own, complaint = self.own, re.sub(r"\bss_", "", complaint)
        if re.search(r"texture\(sampler2D, vec3", complaint):
            complaint += ". Cube maps and 3D textures are not supported."
        place = f"{own}, line {line}" if name == own else f"{own} (in {name}, line {line})"
        if name == own and self.origins:
            place = self.origins[min(line, len(self.origins)) - 1]
        return f"{place}: {complaint}"


def _declarations(variant: Variant) -> str:
    effect, constants = variant.effect, dict(variant.constants)
    lines = ["#version 330 core"]
    if effect.dialect == "isf" and any(_UNSIGNED.search(part.guarded) for part in effect.parts):
        lines.append("#extension GL_ARB_gpu_shader5 : enable")  # its hosts take an int for a uint
    lines += ["#define SS_STUDIO", f"#define SS_LOOP_TURNS {limits.LOOP_TURNS}"]
    retouched = variant.dither, variant.faded, variant.clipped, variant.watched, variant.blend
    switches = {
        "ENCODE": variant.encode,
        "DEEP": variant.encode > 8,
        "DITHER": variant.dither,
        "TURNED": variant.turned,
        "REFRAMED": variant.reframed,
        "SHIFTED": variant.shifted,
        "FADED": variant.faded,
        "CLIPPED": variant.clipped,
        "WATCHED": variant.watched,
        "FEEDBACK": effect.has_feedback,
        "BUFFER": variant.draws and effect.programs,
        "BELOW": variant.blend,
        "PACKS": variant.packs,
        "AS_IT_IS": variant.encode and not any(retouched),
    }
    lines += [f"#define SS_{name}" for name, is_on in switches.items() if is_on]
    if effect.has_feedback:
        lines.append("uniform int frame_index;")
    for name, spec in () if effect.programs else effect.passes.items():
        lines.append(f"const bool has_{name} = {str(spec.applies(constants)).lower()};")
    entry = effect.passes[variant.draws].draw if variant.draws else "ss_main"
    lines.append(f"#define SS_ENTRY {entry}")
    if variant.blend:
        modes = (*library.bundled("layer").params["blend"].choices, SUM)
        lines += [f"const int SS_{constant_name(mode)} = {i};" for i, mode in enumerate(modes)]
        lines.append(f"const int SS_BLEND = {modes.index(variant.blend)};")
    lines += [f"const int {constant_name(name)} = {i};" for i, name in enumerate(effect.names)]
    params = {param.glsl: param for param in effect.all_params}
    lines += [f"#define HAS_{name}" for name in dict.fromkeys((*params, *variant.inputs))]
    for name, value in constants.items():
        if isinstance(value, bool):
            lines.append(f"const bool {name} = {str(value).lower()};")
        elif isinstance(value, str):
            # As a constant, a number could index past an array in a branch that is not taken.
            kind = "int" if params[name].numbers else "const int"
            lines.append(f"{kind} {name} = {choice_in_glsl(params[name], value)};")
        elif name not in params:
            lines.append(f"const float {name} = {value};")
        else:
            kind = str(glsl_type(params[name]))
            lines.append(f"const {kind} {name} = {kind}({value});")
    for name, param in params.items():
        if name not in constants and glsl_type(param):
            lines.append(f"uniform {glsl_type(param)} {name};")
        if param.accumulate:
            lines.append(f"uniform float {name}_total;")
    return "\n".join(lines)


def _readers(name: str, variant: Variant) -> str:
    if name in variant.placed:
        return _PLACED_READERS.format(name)
    effect = variant.effect
    if effect.has_channels:
        return f"uniform sampler2D ss_{name};"
    if any(param.glsl == name and param.prepare for param in effect.special_params):
        return _TABLE_READER.format(name)
    here = _HERE_IN_BLOCKS if name in variant.blocked else _HERE
    if name in variant.packed:
        here = _HERE_PACKED
    if has_own_grid(effect.passes, name) or has_own_grid(effect.passes, variant.draws):
        here = _HERE_BY_POSITION
    return _READERS.format(name, here.format(name))


@cache
def _host(name: str) -> tuple[str, str]:
    path = f"lib/hosts/{name}.glsl"
    return path, (EFFECTS / path).read_text("utf-8")


def _joined(variant: Variant, parts: tuple[Part, ...], opening: str = "") -> Source:
    frame, *rest = ((part.name, part.guarded or part.code) for part in parts)
    readers = "\n".join(_readers(name, variant) for name in variant.inputs)
    name = variant.effect.id
    return Source(
        name if "." in name else f"{name}.glsl",
        (
            ("its parameters", _declarations(variant) + opening),
            frame,
            ("its pictures", readers),
            *rest,
        ),
        max((part.origins for part in parts), key=len),
    )


def _at_pixel(pixel: str, pieces: _Pieces) -> _Pieces:
    """The same code, for another pixel than the fragment's."""
    return tuple((name, code.replace("gl_FragCoord", pixel)) for name, code in pieces)


def assemble(variant: Variant) -> Source:
    opening = "\nvec2 ss_spot;" if variant.packs else ""
    source = _joined(variant, variant.effect.program(variant.draws).parts, opening)
    pieces = *source.pieces, _host("main")
    if variant.packs:
        pieces = _at_pixel("vec4(ss_spot, 0.5, 1.0)", pieces)
    if variant.packs or variant.packed:
        pieces += (_host("packed"),)
    return replace(source, pieces=pieces)


def assemble_vertex(variant: Variant) -> Source | None:
    """The vertex stage, of a shader that has its own."""
    if not (parts := variant.effect.program(variant.draws).vertex):
        return None
    source = _joined(variant, parts, "\n#define SS_VERTEX")
    return replace(source, pieces=_at_pixel("vec4(0.0)", source.pieces))
