"""Several shapes as one effect, whose field joins theirs. Groups and morphs are both made so.

Each member keeps its code and its parameters, under a prefix. The result is a shape like any
other: it can be a member itself, and exported code can hold it.
"""

import hashlib
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from msgspec import structs

from studio.library.catalogue import bundled
from studio.library.effect import Effect
from studio.library.parameters import LETTERING, Param
from studio.library.parts import Header, Part, library_part

_COSTLY = "costly_field"
_FORMS = ("{}", "{}_total", "has_{}", "ss_{}")  # by which code may read a parameter or a picture
_CLOCKS = ("time", "ss_duration")
_MEMBER = """
float {m}ss_distance(vec2 p) {{
    return {m}field({m}ss_place(p)) * {m}ss_lengths.x + {m}ss_lengths.y;
}}
vec4 {m}ss_paint(vec2 p, float d) {{ return {paint} * {m}ss_lengths.z; }}
vec4 {m}ss_finished(vec4 below, vec2 p, float d) {{ return {finished}; }}
"""
_FIELD = """
float field(vec2 p) {{
    float d = m0_ss_distance(p);{steps}
    return {result};
}}
"""
_COLOUR = """
vec4 {heading} {{
    vec4 color = m0_{call};
    float before = m0_ss_distance(p), next;{steps}
    return color;
}}
"""
_FIELD_STEP = "\n    d = ss_joined(combine, d, {m}ss_distance(p), melt);"
_COLOUR_STEP = """
    next = {m}ss_distance(p);
    color = ss_joinedColor(combine, color, {m}{call}, before, next, melt);
    before = ss_joined(combine, before, next, melt);"""
_FLOWED = "mix(ss_outlineDistance(ss_flow, p - flow_middle), d, flow_exactness)"
_FLOW = (
    Param("flow_middle", "vector", (0.0, 0.0), "Where the origin of the table `flow` lies."),
    Param("flow_exactness", "float", 0.0, "The share of the nearer end itself.", optional=True),
)
_SURVEY = """
vec4 generate(vec2 p) { return vec4(m0_ss_distance(p), m1_ss_distance(p), 0.0, 1.0); }
"""


class Placing(NamedTuple):
    """GLSL that lays a member in the group, and the parameters that it reads.

    It defines `vec2 ss_place(vec2 p)`, from the group's space to the member's, and `ss_lengths`:
    how long the member's unit is in the group, what is added to its distance, and its opacity.
    """

    code: str
    params: tuple[Param, ...]

    def __hash__(self) -> int:
        return hash(self.code)


BY_MATRIX = Placing(
    "vec2 ss_place(vec2 p) { return mat2(ss_axes.xy, ss_axes.zw) * p + ss_origin; }",
    (
        Param("ss_axes", "vector", (1.0, 0.0, 0.0, 1.0), "From the group's space to its own."),
        Param("ss_origin", "vector", (0.0, 0.0), "Where the group's origin lies in its own space."),
        Param("ss_lengths", "vector", (1.0, 0.0, 1.0), "Its unit, its retreat and its opacity."),
    ),
)


class Member(NamedTuple):
    effect: Effect
    tables: tuple[str, ...] = ()  # the pictures that the studio makes for it
    placing: Placing = BY_MATRIX


def prefix_of(index: int) -> str:
    return f"m{index}_"


def can_join(effect: Effect) -> bool:
    return effect.kind == "shape" and not effect.passes


def has_finish(effect: Effect) -> bool:
    """Whether a shape paints something of its own over what its host has painted."""
    return "#define OWN_FINISH" in _own_code(effect)


def _own_code(effect: Effect) -> str:
    return _own_part(effect).guarded or _own_part(effect).code


def _own_part(effect: Effect) -> Part:
    return next(part for part in effect.parts if not part.name.startswith("lib/"))


class _Renamed(NamedTuple):
    code: str
    params: list[Param]


@lru_cache(maxsize=512)
def _renamed(member: Member, m: str) -> _Renamed:
    """A member's code and parameters under the prefix `m`, with the functions that place it."""
    from studio.shaders.syntax import Code, in_c_style  # the parser takes a while to import

    effect = member.effect
    code = Code(in_c_style(f"{_own_code(effect)}\n{member.placing.code}"))
    words, params = {*code.names, "fill"}, (*effect.all_params, *member.placing.params)
    clocks = [Param(clock, "float", 0.0, "Its own clock.") for clock in _CLOCKS]
    names = {name: m + name for name in code.defined}
    for name in (*(param.glsl for param in (*params, *clocks)), *member.tables):
        names |= {form.format(name): form.format(m + name) for form in _FORMS}
    used = [
        param
        for param in (*params, *clocks)
        if param.type not in LETTERING
        and (param in member.placing.params or any(f.format(param.glsl) in words for f in _FORMS))
    ]
    for token in code.tokens:
        if token.is_name and token.text in names:
            code.replace(token.start, token.end, names[token.text])
    arguments = f"{m}ss_place(p), d / {m}ss_lengths.x"
    finished = f"mix(below, {m}finish(below, {arguments}), {m}ss_lengths.z)"
    placed = _MEMBER.format(
        m=m,
        paint=f"{m}fillAt({arguments})" if "OWN_FILL" in code.defined else f"{m}fill",
        finished=finished if has_finish(effect) else "below",
    )
    return _Renamed(code.edited() + placed, [_under(m, param) for param in used])


def _under(m: str, param: Param) -> Param:
    when = {m + name: wanted for name, wanted in param.when.items()}
    return structs.replace(param, name=m + param.name, symbol=m + param.glsl, when=when)


def _joining(count: int, is_morph: bool, finishes: bool) -> str:
    rest = [prefix_of(index) for index in range(1, count)]

    def colour(heading: str, call: str) -> str:
        steps = "".join(_COLOUR_STEP.format(m=m, call=call) for m in rest)
        return _COLOUR.format(heading=heading, call=call, steps=steps)

    steps = "".join(_FIELD_STEP.format(m=m) for m in rest)
    code = _FIELD.format(steps=steps, result=_FLOWED if is_morph else "d")
    code += "#define OWN_FILL" + colour("fillAt(vec2 p, float d)", "ss_paint(p, d)")
    if finishes:
        heading = "finish(vec4 below, vec2 p, float d)"
        code += "#define OWN_FINISH\n#define FINISH_REACH 1e3"
        code += colour(heading, "ss_finished(below, p, d)")
    return code


def _effect(members: tuple[Member, ...], joining: str, host: str, flows: bool = False) -> Effect:
    group, effects = bundled("group"), [member.effect for member in members]
    renamed = [_renamed(member, prefix_of(index)) for index, member in enumerate(members)]
    own = Part("combination.glsl", "".join(one.code for one in renamed) + joining, Header())
    libraries = {
        part.name: part
        for effect in (group, *effects)
        for part in effect.parts[:-1]
        if part is not _own_part(effect)
    }
    params = {param.name: param for one in renamed for param in one.params}
    if flows:
        params |= {param.name: param for param in _FLOW}
        libraries.setdefault(library_part("outline").name, library_part("outline"))
    is_custom = any(effect.custom for effect in effects)  # whose field may be no true distance
    costly = {} if is_custom else {_COSTLY: bundled("outline").fixed[_COSTLY]}
    parts = (*libraries.values(), own, library_part(f"hosts/{host}"))
    return replace(
        group,
        params={**group.params, **params},
        fixed={**group.fixed, **costly},
        source=own.code,
        parts=parts,
        names=tuple(dict.fromkeys(name for one in (group, *effects) for name in one.names)),
        digest=hashlib.sha256(ascii([part.code for part in parts]).encode()).hexdigest(),
        custom=is_custom,
        heavy=any(effect.heavy for effect in effects),
        loops=any(effect.loops for effect in effects),
    )


@lru_cache(maxsize=128)
def combination(members: tuple[Member, ...], is_morph: bool = False) -> Effect:
    """A shape with the parameters of a group, and those of its members under their prefixes.

    A morph also reads the table `flow`, which the planner makes from its survey.
    """
    finishes = any(has_finish(member.effect) for member in members)
    return _effect(members, _joining(len(members), is_morph, finishes), "shape", is_morph)


@lru_cache(maxsize=128)
def survey(members: tuple[Member, ...]) -> Effect:
    """A generator that draws the distances of two members in red and green."""
    effect = _effect(members, _SURVEY, "generator")
    parts = tuple(part for part in effect.parts if part is not library_part("area"))
    return replace(effect, kind="generator", parts=parts)
