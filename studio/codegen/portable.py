"""One effect as GLSL that runs in a single pass, with the studio's own part written out.

Every target starts from this. It defines `vec4 shade(vec2 position, vec2 size)`, in pixels from
the top left, which returns sRGB values times alpha.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

from studio.animation.values import Constant, File
from studio.codegen import es100
from studio.codegen.call_counts import most_calls
from studio.codegen.curves import levels_of
from studio.codegen.design import Design, Stage
from studio.codegen.knobs import Knob
from studio.codegen.pruning import pruned
from studio.codegen.rewriting import field
from studio.codegen.source_text import filled, number, numbers, pascal, template, vector
from studio.foundation.errors import StudioError
from studio.library.headers import Part
from studio.library.parameters import LETTERING, Param, padded
from studio.library.units import CONVERSIONS
from studio.render.gl.assembly import constant_name
from studio.shaders.preprocessor import without_conditionals
from studio.shaders.syntax import Code, in_c_style, name_of, qualifiers, text

_WORDS_OF_TARGETS = (
    *("shade", "elapsed", "easedProgress", "premultiplied", "cubicBezier", "shareOf"),
    *("frameHeight", "viewport", "given", "viewAt", "iChannel0", "iChannel1", "iChannel2"),
    "iChannel3",
)
# Words of the effect that a target's host may have too, and built-ins that a target may lack.
_RENAMED = {
    "from": "ss_fromPicture",
    "to": "ss_toPicture",
    "transition": "ss_blendPictures",
    "resolution": "ss_frameSize",
    "ss_main": "ss_render",
    "gl_FragCoord": "vec4(ss_here, 0.5, 1.0)",
    "dFdx": "ss_changeAcross",
    "dFdy": "ss_changeDown",
    "fwidth": "ss_changeAround",
    "sampler2D": "int",
    "texture": "ss_lookUp",
    "textureLod": "ss_lookUp",
    "texelFetch": "ss_fetch",
    "textureSize": "ss_sizeOf",
} | {word: f"ss_own{pascal(word)}" for word in _WORDS_OF_TARGETS}
_BASIC_LIBRARIES = 3  # frame, colour and shaping, which open every effect


@dataclass(frozen=True)
class Host:
    """What a target gives a shader."""

    read: Callable[[str], str]  # a picture's sRGB values times alpha, at `uv` from the top left
    value: Callable[[str], str] = str  # a knob, `time` or `progress`
    derivatives: bool = True
    premultiplies: bool = False  # the colours that it is given
    old: bool = False  # GLSL ES 1.00
    warps: bool = False  # `shade` returns the position to read, and not a colour


@dataclass(frozen=True)
class Shader:
    code: str
    offered: list[Knob]
    host: Host
    images: Mapping[str, File]  # the pictures that parameters name

    @cached_property
    def _words(self) -> str:
        return re.sub(r"//.*", "", self.code)

    def has(self, code: str) -> bool:
        return bool(re.search(rf"(?<![\w.]){re.escape(code)}(?!\w)", self._words))

    def reads(self, picture: str) -> bool:
        return self.has(self.host.read(picture))

    def takes(self, name: str) -> bool:
        return self.has(self.host.value(name))

    @property
    def knobs(self) -> list[Knob]:
        return [knob for knob in self.offered if self.takes(knob.name)]


def _renamed(code: str) -> str:
    return re.sub(r"//.*|\w+", lambda word: _RENAMED.get(word[0], word[0]), code)


def _converted(param: Param, value: str, premultiplied: bool = False) -> str:
    """From the units that the studio shows to those that effects are written in."""
    if param.is_whole:
        return (
            f"ivec{len(levels_of(param.default))}(floor({value} + 0.5))"
            if param.whole
            else f"ss_whole({value})"
        )
    if param.type == "color" and premultiplied:
        return f"ss_decoded({value})"
    conversion = CONVERSIONS.get(param.type)
    return f"{conversion.in_glsl}({value})" if conversion and conversion.in_glsl else value


def _compiled_in(param: Param, value: Constant) -> str:
    name = param.glsl
    if param.type == "image":
        return f"const bool has_{name} = {str(bool(value)).lower()};"
    if param.type == "bool":
        return f"const bool {name} = {str(value).lower()};"
    if param.type == "choice":
        return f"const int {name} = {constant_name(str(value))};"
    if param.type == "curve":
        return f"const mat4 {name} = mat4({numbers(padded(levels_of(value)))});"
    if param.type == "int":
        return f"const int {name} = {round(levels_of(value)[0])};"
    return f"const float {name} = {number(levels_of(value)[0])};" if param.type == "float" else ""


def _values(
    design: Design, stage: Stage, knobs: list[Knob], host: Host
) -> tuple[str, dict[str, str]]:
    """The declarations of what is constant, and an expression for each other value."""
    effect, time = stage.effect, host.value("time")
    time = f"({time} + {number(design.start)})" if design.start else time
    outside = {"time": time, "ss_fps": number(design.project.fps)}
    outside["progress"] = host.value("progress") if design.transition else "0.0"
    for knob in knobs:
        given = host.value(knob.name)
        outside[knob.symbol] = (
            _converted(knob.param, given, host.premultiplies) if knob.offered else given
        )
    lines = [f"const int {constant_name(name)} = {i};" for i, name in enumerate(effect.names)]
    for param in (*effect.params.values(), *effect.fixed.values()):
        name, value = param.glsl, param.at(stage.values[param.name], design.start)
        if name not in outside and param.type not in LETTERING:
            lines.append(_compiled_in(param, value))
            if not lines[-1]:
                outside[name] = _converted(param, vector(list(map(number, levels_of(value)))))
        if param.accumulate and f"{name}_total" not in outside:
            lines.append(f"float ss_{name}_sum() {{ return {name} * time; }}")
            outside[f"{name}_total"] = f"ss_{name}_sum()"
    return _renamed("\n".join(lines)), {_renamed(name): v for name, v in outside.items()}


def _pictures(stage: Stage, images: Mapping[str, File], host: Host) -> str:
    effect = stage.effect
    names = [*effect.inputs, *(p.glsl for p in effect.params.values() if p.type == "image")]
    pieces, cases = [], []
    for index, name in enumerate(names):
        given = name in effect.inputs or name in images
        file = "picture.glsl" if given else "no-picture.glsl"
        pieces.append(filled(file, name=_renamed(name), short=name, read=host.read(name)))
        pieces.append(f"const int ss_{name} = {index};")
        cases.append(f"if (picture == ss_{name}) return {_renamed(name)}(p);")
    pieces.append(filled("samplers.glsl", cases=cases))
    return "\n\n".join(pieces)


def _stand_ins(stage: Stage) -> str:
    """For the pictures that the studio makes in several passes."""
    pieces = []
    for name, size in stage.effect.needs.items():
        if name == "outline":
            styled = any(part.name == "lib/style.glsl" for part in stage.effect.parts)
            pieces.append(filled("outline.glsl", reach="ss_styleReach()" if styled else "0.25"))
        else:
            tap = (
                "ss_sourcePixel(at)"
                if name == "blurred"
                else "vec4(luma(over(ss_sourcePixel(at), vec4(1.0))))"
            )
            pieces.append(
                filled("gaussian.glsl", name=name, size=stage.effect.params[size].glsl, tap=tap)
            )
    return "\n\n".join(pieces)


@cache
def _without(source: str, replaced: frozenset[str]) -> str:
    if not any(f" {name}(" in source for name in replaced):
        return source
    code = Code(source)
    for name in replaced:
        for node in code.defined.get(name, ()):
            code.replace(node.start_byte, node.end_byte, "")
    return code.edited()


def _own_code(part: Part, host: Host) -> str:
    code = re.sub(r"\A\s*(?://.*\n)+", "", part.code)  # the header
    if part.name.startswith("lib/"):
        replaced = {"slopeOf", "random2"} if host.old else {"slopeOf"}
        code = _without(code, frozenset(replaced))
        code = re.sub(r"^uniform .*\n|^ *ss_watch\(.*\);\n", "", code, flags=re.MULTILINE)
    if part.name == "lib/noise.glsl" and host.old:
        return template("noise-es100.glsl") + code
    return _renamed(in_c_style(code))  # everything runs at high precision


def _ending(design: Design, stage: Stage, host: Host) -> str:
    if host.warps:
        return template("warp.glsl")
    lines = ["vec4 color = ss_render((ss_here - 0.5 * ss_frameSize) * pixel);"]
    if design.transition:
        ends = (("<= 0.0", "from"), (">= 1.0", "to"))
        lines[:0] = [f"if (progress {t}) return ss_encoded({_RENAMED[n]}());" for t, n in ends]
    dither = stage is design.stages[-1] and any(
        s.values.get("dither") is True for s in design.stages
    )
    return filled("colour-at.glsl", lines=lines, finish="ss_dithered" if dither else "ss_encoded")


def _initialised_late(source: str) -> str:
    """Globals may start from the frame and the knobs, which are known only once a run begins."""
    code, steps = Code(source), []
    for node in code.top_level:
        if node.type == "declaration" and "const" not in qualifiers(node):
            for one in node.children_by_field_name("declarator"):
                if value := one.child_by_field_name("value"):
                    steps.append(f"\n    {name_of(one)} = {text(value)};")
                    code.replace(field(one, "declarator").end_byte, one.end_byte, "")
    opening = "\n    ss_here = position;"
    return code.edited().replace(opening, opening + "".join(steps))


def _with_plain_names(source: str) -> str:
    """The studio keeps its own names apart with a prefix. Here few need one."""
    taken = set(re.findall(r"\w+", re.sub("//.*", "", source))) | set(
        template("reserved-names.txt").split()
    )
    taken |= {"texture", "texelFetch", "smoothstep", "pow", "dFdy", "getFromColor", "getToColor"}

    @cache
    def name_for(rest: str) -> str:
        name = rest if "_" not in rest else rest[0] + pascal(rest)[1:]
        while name in taken or re.match(r"i[A-Z]|\d", name):
            name = f"own{pascal(name)}"
        taken.add(name)
        return name

    return re.sub(r"\bss_(\w+)", lambda word: name_for(word[1]), source)


def _without_undefs(source: str) -> str:
    """The parser cannot read `#undef`, so a macro whose name comes up again gets another."""
    starts: dict[str, int] = {}
    spans: list[tuple[str, int, int]] = []
    kept: list[str] = []
    for line in source.split("\n"):
        directive = re.match(r"\s*#\s*(define|undef)\s+(\w+)", line)
        if directive and directive[1] == "undef":
            if directive[2] in starts:
                spans.append((directive[2], starts.pop(directive[2]), len(kept)))
            continue
        if directive:
            starts[directive[2]] = len(kept)
        kept.append(line)
    for name, start, end in spans:
        pattern = re.compile(rf"\b{name}\b")
        if any(map(pattern.search, kept[:start] + kept[end:])):
            kept[start:end] = [pattern.sub(f"{name}{start}", one) for one in kept[start:end]]
    return "\n".join(kept)


def _with_slopes_by_hand(source: str) -> str:
    """The shader also runs at two neighbouring pixels, and keeps each value that it slopes."""
    code, count = Code(source), most_calls(source, "ss_resultAt", "slopeOf")
    (entry,), (slopes,) = code.defined["shade"], code.defined["ss_SLOPES"]
    size = field(field(slopes, "declarator"), "value")
    code.replace(size.start_byte, size.end_byte, str(count))
    code.replace(entry.start_byte, entry.end_byte, template("shade-thrice.glsl").strip())
    return re.sub(r"\n{3,}", "\n\n", code.edited())


def _program(
    design: Design, stage: Stage, knobs: list[Knob], host: Host, images: Mapping[str, File]
) -> str:
    effect = stage.effect
    constants, outside = _values(design, stage, knobs, host)
    params = [param.glsl for param in (*effect.params.values(), *effect.fixed.values())]
    parts = [_own_code(part, host) for part in effect.parts]
    libraries = next(i for i, part in enumerate(effect.parts) if not part.name.startswith("lib/"))
    # Some GPUs take one derivative for a block of pixels, which shows on the detail of a picture.
    by_hand = not host.derivatives or effect.kind == "filter"
    pieces = [
        constants,
        template("frame.glsl"),
        template("es100.glsl") if host.old else "",
        template("slopes-by-hand.glsl" if by_hand else "slopes.glsl"),
        *parts[:_BASIC_LIBRARIES],
        template("units.glsl"),
        _pictures(stage, images, host),
        *parts[_BASIC_LIBRARIES:libraries],
        _stand_ins(stage),
        *parts[libraries:],
        _ending(design, stage, host),
    ]
    defined = [f"HAS_{name}" for name in (*params, *effect.inputs)]
    source = _without_undefs(without_conditionals("\n\n".join(pieces), defined))
    source = es100.lowered(source) if host.old else source
    once = filled("shade.glsl", type="vec2" if host.warps else "vec4")
    code = pruned(f"{source}\n\n{once}", "shade", outside)
    if by_hand and "slopeOf(" in code:
        code = _with_slopes_by_hand(code)
    if host.old:
        es100.check_lowered(code)
    return _with_plain_names(_initialised_late(code))


def portable(design: Design, stage: Stage, knobs: list[Knob], host: Host) -> Shader:
    images = {
        param.glsl: value
        for param in stage.effect.params.values()
        if isinstance(value := param.at(stage.values[param.name], design.start), File)
    }
    try:
        return Shader(_program(design, stage, knobs, host, images), knobs, host, images)
    except ValueError as error:
        raise StudioError(f"{stage.effect.title}: {error}") from None
    except RecursionError:
        raise StudioError(f"{stage.effect.title} is nested too deeply. Simplify it.") from None
