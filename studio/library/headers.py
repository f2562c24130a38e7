"""An effect is one GLSL file under a TOML header. This joins it with its libraries and host."""

import hashlib
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from studio.animation.easing import parse_easing
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Point
from studio.library.effect import INPUTS, Effect
from studio.library.parameters import Param
from studio.library.parts import (
    Header,
    Kind,
    Part,
    Profile,
    Role,
    libraries_for,
    library_part,
    read_part,
)
from studio.library.passes import check_count, check_passes, own_sizes, passes_for
from studio.library.programs import Foreign, guarded, watching
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.faults import faults_named
from studio.shaders.sources import ShaderSource, texts_of

if TYPE_CHECKING:
    from studio.shaders.dialects.metal.stitching import Stitched

_ROLES: dict[Kind, tuple[Role, ...]] = {
    "generator": ("generator",),
    "shape": ("generator",),
    "filter": ("filter",),
    "distortion": ("filter", "transition"),
    "wipe": ("transition",),
    "transition": ("transition",),
}
_IMPLIED: dict[str, dict[str, object]] = {
    "point": {"min": -10, "max": 10},
    "angle": {"min": -36_000, "max": 36_000, "unit": "degrees"},
}
_LIGHT_TOKENS = 6000  # a host that samples areas calls the code several times over
_PIXEL_WORDS = (
    "resolution",
    "ss_frameCoord",
    "ss_fragCoord",
    "ss_iResolution",
    "ss_resolutionAndFit",
    "ss_IMG_PIXEL",
    "ss_IMG_SIZE",
    "ss_pixelCoord",
)
_TIME_WORDS = ("time", "ss_iFrame", "ss_iDate", "ss_iChannelTime", "ss_DATE")
_USUAL_SIZE = (1920, 1080)  # at which sizes are checked as a shader opens
_ALWAYS_USED = ("frame", "colour", "shaping")


def _make_param(name: str, fields: dict[str, Any], names: Mapping[str, tuple[str, ...]]) -> Param:
    if not re.fullmatch(r"[A-Za-z_]\w*", str(fields.get("symbol", name)), re.ASCII):
        raise ValueError("its name must be a GLSL name")
    implied = _IMPLIED.get(str(fields.get("type")), {})
    param = msgspec.convert({"help": "", "default": "", **implied, **fields, "name": name}, Param)
    choices = tuple(one for choice in param.choices for one in names.get(choice, (choice,)))
    first = "[a-z0-9]" if param.numbers else "[a-z]"  # without numbers, each is a GLSL constant
    if not all(re.fullmatch(rf"{first}[a-z0-9]*(-[a-z0-9]+)*", choice) for choice in choices):
        raise ValueError("each choice must be small letters, digits and hyphens")
    if any(len(listed) not in (0, len(choices)) for listed in (param.labels, param.numbers)):
        raise ValueError("it needs as many labels and numbers as choices")
    if param.type in ("float", "int") and not ({"min", "max"} <= set(fields)):
        raise ValueError("a number needs a min and a max")
    if param.min >= param.max or len(param.animate) == 1:
        raise ValueError("min must be below max, and animate needs two values or more")
    param = msgspec.structs.replace(param, choices=choices)
    if param.animate:
        param.check_value(param.opening_track(1))
    return msgspec.structs.replace(param, default=param.check(param.default))


def _merge_params(own: Part, shared: list[Part]) -> dict[str, Param]:
    """The effect's own parameters first. One that a library declares too is an override."""
    names = {f"@{n}": v for part in (*shared, own) for n, v in part.header.names.items()}
    tables: dict[str, dict[str, Any]] = {name: {} for name in own.header.params}
    for part in (shared[-1], *shared):
        tables |= {name: {} for name in part.header.params}
    for part in (*shared, own):
        for name, fields in part.header.params.items():
            tables[name] |= fields
    params = {}
    for name, fields in tables.items():
        try:
            params[name] = _make_param(name, fields, names)
            if unknown := set(params[name].when) - set(tables):
                raise ValueError(f"`when` names no parameter: {unknown.pop()}")
        except ValueError as error:
            raise StudioError(f"{own.name}: parameter '{name}': {error}") from None
    return params


def _reach(parts: list[Part], params: Mapping[str, Param]) -> dict[str, Point]:
    weights = {}
    for part in reversed(parts):
        for name, weight in (part.header.reach or {}).items():
            pair = weight if isinstance(weight, tuple) else (weight, weight)
            is_number = name in params and params[name].type in ("float", "int")
            if not (is_number and 0 <= min(pair) <= max(pair) <= 1000):
                raise StudioError(
                    f"{part.name}: `reach.{name}` must name a number, and weigh it by 0 to 1000."
                )
            weights[name] = pair
    return weights


def default_role(kind: Kind) -> Role:
    return _ROLES[kind][0]


def credit_in(source: str) -> str:
    """The author and the licence, from a header or from lines such as `// Author: …`."""
    lines = (
        re.search(rf'^\W*{key}\s*[:=]\s*"?([^"\n]+)', source[:4000], re.I | re.M)
        for key in ("author", "licen[sc]e")
    )
    return ", ".join(line[1].strip() for line in lines if line)


def title_of(file_name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|[-_]", " ", file_name.rpartition(".")[0])
    return words.strip().capitalize() or file_name


def _has_our_header(source: str) -> bool:
    return bool(re.search(r"^[ \t]*//\s*(kind\s*=\s*[\"']|\[params\.)", source, re.MULTILINE))


class _Opened(NamedTuple):
    """The effect's own code, and what its dialect puts round that."""

    own: Part
    before: tuple[Part, ...] = ()
    after: tuple[Part, ...] = ()
    metal: "Stitched | None" = None
    foreign: Foreign | None = None


def _opened(name: str, source: ShaderSource, bundled: bool) -> _Opened:
    if isinstance(source, MetalSource):
        from studio.shaders.dialects.metal.stitching import translate  # it takes a while to import

        metal = translate(source)
        header = msgspec.convert(metal.header | {"title": title_of(f"{metal.function}.")}, Header)
        own = Part(name, metal.code, header, origins=tuple(map(str, metal.origins)))
        before, after = library_part("foreign/metal"), library_part("foreign/stitchable")
        return _Opened(own, (before,), (after,), metal)
    if isinstance(source, str) and (bundled or _has_our_header(source)):
        return _Opened(read_part(name, source))
    foreign = Foreign(name, source)
    return _Opened(foreign.own, after=(foreign.host,), foreign=foreign)


def _kind_and_role(own: Part) -> tuple[Kind, Role]:
    kind = own.header.kind
    if kind is None:
        raise StudioError(
            f'{own.name} has no header. Open it with a line such as // kind = "wipe". '
            f"The kinds are {', '.join(_ROLES)}."
        )
    role = own.header.role or default_role(kind)
    if role not in _ROLES[kind]:
        raise StudioError(f"{own.name}: a {kind} cannot have the role '{role}'.")
    return kind, role


def _plot(own: Part, host: Part, params: Mapping[str, Param]) -> Profile | None:
    plot = own.header.plot or host.header.plot
    if plot and not {plot.function, plot.width, plot.middle or plot.width, "curve"} <= set(params):
        raise StudioError(f"{own.name}: `plot` names a parameter that the effect does not have.")
    return plot


def _check_colours(own: Part, params: Mapping[str, Param], **named: tuple[str, ...]) -> None:
    for key, colours in named.items():
        if not all(name in params and params[name].type == "color" for name in colours):
            raise StudioError(f"{own.name}: `{key}` must name colours that the effect has.")


@lru_cache(maxsize=512)
def parse_effect(effect_id: str, source: ShaderSource, bundled: bool = False) -> Effect:
    name = effect_id if "." in effect_id else f"{effect_id}.glsl"
    own, before, after, metal, foreign = _opened(name, source, bundled)
    header, (kind, role) = own.header, _kind_and_role(own)
    host = library_part(f"hosts/{kind}")
    uses = (*_ALWAYS_USED, *host.header.uses, *header.uses, *header.needs.keys() & {"brightness"})
    libraries = libraries_for(uses, own.name).values()
    params = _merge_params(own, [*libraries, host])
    passes = {name: spec for part in (*libraries, own) for name, spec in part.header.passes.items()}
    passes |= passes_for(header.needs)
    with faults_named(own.name):
        check_count(passes)
        if not foreign:
            check_passes(passes, INPUTS[role], params)
        own_sizes(passes, _USUAL_SIZE, params, {n: param.default for n, param in params.items()})
        parse_easing(header.easing)
    programs = foreign.programs(tuple(libraries), host) if foreign else {}
    if not (bundled or foreign):
        present = [*(param.glsl for param in params.values()), *INPUTS[role], *passes]
        own = guarded(own, ("SS_ES", *(f"HAS_{name}" for name in present)), host)
        before += tuple(watching(own.code))
    parts = [*programs.values()][-1].parts if programs else (*libraries, *before, own, *after, host)
    in_passes = [part for one in programs.values() for part in (*one.parts, *one.vertex)]
    written = [part for part in in_passes if part.guarded] or [own]
    has_feedback = any(spec.feedback for spec in passes.values())
    plot, reach = _plot(own, host, params), _reach([own, *libraries, host], params)
    stated = (part.header.opaque for part in (own, *after, host))
    opaque = next((colours for colours in stated if colours is not None), None)
    _check_colours(own, params, opaque=opaque or (), overlay=header.overlay)
    names = [name for part in parts for group in part.header.names.values() for name in group]
    names += [choice for param in params.values() if not param.numbers for choice in param.choices]
    code = "\n".join({part.guarded or re.sub(r"//.*", "", part.code) for part in written})
    words = set(re.findall(r"\w+", code))
    is_bounded = header.reach is not None and (bundled or role == "filter") and not has_feedback
    return Effect(
        id=effect_id,
        title=header.title or title_of(own.name),
        code_title=header.code_title or header.title or title_of(own.name),
        description=header.description or (after[0].header.description if after else ""),
        credit=(foreign and header.author) or credit_in(next(iter(texts_of(source).values()))),
        source=source,
        dialect=foreign.dialect if foreign else "metal" if metal else "",
        metal=metal,
        custom=not bundled,
        kind=kind,
        role=role,
        family=header.family,
        keywords=header.keywords,
        duration=header.duration,
        easing=header.easing,
        presets=header.presets,
        collection=header.collection,
        order=header.order,
        poster=header.poster,
        sample=header.sample,
        params={name: param for name, param in params.items() if not param.fixed},
        fixed={name: param for name, param in params.items() if param.fixed},
        passes=passes,
        plot=plot,
        matte=header.matte,
        overlay=header.overlay,
        steady=header.steady,
        pointwise=header.pointwise and bundled,
        # A user's code may have outgrown its header, so that may give room but never take any.
        reach=reach if is_bounded else None,
        own_reach=_reach([own], params),
        edges=header.edges,
        opaque=opaque if bundled else None,
        names=tuple(dict.fromkeys(names)),
        parts=parts,
        programs=programs,
        files=foreign.files if foreign else {},
        digest=hashlib.sha256(ascii([source, *(part.code for part in parts)]).encode()).hexdigest(),
        reads_progress=not words.isdisjoint(("progress", "underWay")),
        heavy=max(part.cost for part in written) * (4 if "area" in host.header.uses else 1)
        > _LIGHT_TOKENS,
        loops="ss_mayLoop" in words,
        discards="discard" in words or any(one.vertex for one in programs.values()),
        counts_pixels=not bundled and not words.isdisjoint(_PIXEL_WORDS),
        reads_time=not words.isdisjoint(_TIME_WORDS),
    )
