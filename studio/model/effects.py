"""An effect is one GLSL file under a TOML header. This reads the header."""

import hashlib
import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile
from typing import Any, Literal

import msgspec

from studio.model.errors import StudioError, suggest
from studio.model.params import Param
from studio.model.paths import EFFECTS

Kind = Literal["generator", "shape", "filter", "distortion", "wipe", "transition"]
Role = Literal["generator", "filter", "transition"]
_ROLES: dict[Kind, tuple[Role, ...]] = {
    "generator": ("generator",),
    "shape": ("generator",),
    "filter": ("filter",),
    "distortion": ("filter", "transition"),
    "wipe": ("transition",),
    "transition": ("transition",),
}
Derived = Literal["blurred", "brightness", "outline"]
_Sample = Literal["dandelions.jpg", "mountains.jpg", "brushes.jpg", "logo.png", "blobs.png"]
_LIBRARY = EFFECTS / "lib"
_IMPLIED: dict[str, dict[str, object]] = {
    "point": {"min": -10, "max": 10},
    "angle": {"min": -36_000, "max": 36_000, "unit": "degrees"},
}
_ALWAYS_USED = ("frame", "colour", "shaping")


class Profile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The parameters that the curve editor plots as a profile in space."""

    function: str
    width: str
    middle: str = ""


class _Header(msgspec.Struct, forbid_unknown_fields=True):
    title: str = ""
    description: str = ""
    kind: Kind | None = None
    role: Role | None = None
    collection: str = ""
    order: int = 100
    sample: _Sample = "dandelions.jpg"
    uses: tuple[str, ...] = ()
    plot: Profile | None = None
    matte: bool = False
    needs: dict[Derived, str] = {}
    names: dict[str, tuple[str, ...]] = {}
    params: dict[str, dict[str, Any]] = {}


@dataclass(frozen=True)
class Part:
    """One file's share of a shader."""

    name: str
    code: str
    header: _Header


@dataclass(frozen=True, eq=False)
class Effect:
    id: str
    title: str
    description: str
    kind: Kind
    role: Role
    collection: str
    order: int
    sample: str  # the bundled picture that a filter shows by default
    params: Mapping[str, Param]
    fixed: Mapping[str, Param]  # declared by a library, but held at the default and not offered
    needs: Mapping[Derived, str]  # pictures made from the source, by the parameter that sizes each
    plot: Profile | None
    matte: bool  # it only mixes the two pictures in place, so a grey picture can stand for it
    names: tuple[str, ...]  # every choice that the GLSL can compare with
    parts: tuple[Part, ...]  # the libraries, the effect itself, then the host of its kind
    digest: str
    reads_time: bool  # if not, its frames can be cached while its values hold

    @property
    def source(self) -> str:
        return self.parts[-2].code

    def described(self) -> dict[str, Any]:
        fields = ("id", "title", "description", "role", "kind", "collection")
        params = [param.described() for param in self.params.values()]
        return {name: getattr(self, name) for name in fields} | {"params": params}

    def param(self, name: str) -> Param:
        if name not in self.params:
            advice = suggest(name, self.params)
            raise ValueError(f"{self.id} has no parameter '{name[:60]}'. {advice}")
        return self.params[name]


def _read_part(name: str, source: str) -> Part:
    """The header is the comment that opens the file; the first other line ends it."""
    lines = [line.strip() for line in source.split("\n")]
    blank = len(list(takewhile(lambda line: not line, lines)))
    comment = takewhile(lambda line: line.startswith("//"), lines[blank:])
    text = "\n" * blank + "\n".join(line[2:] for line in comment) + "\n"
    try:
        return Part(name, source, msgspec.convert(tomllib.loads(text), _Header))
    except (ValueError, RecursionError) as error:
        raise StudioError(
            f"{name}: the comment that opens the file is not a valid header: {error}. "
            'It must be TOML, starting like: // kind = "wipe"'
        ) from None


@cache
def _library_part(name: str) -> Part:
    return _read_part(f"lib/{name}.glsl", (_LIBRARY / f"{name}.glsl").read_text("utf-8"))


def _libraries(names: tuple[str, ...], user: str) -> dict[str, Part]:
    """The named libraries, each after those that it uses."""
    found: dict[str, Part] = {}
    for name in names:
        if name not in _library_names():
            advice = suggest(name, _library_names())
            raise StudioError(f"{user}: there is no library '{name}' to use. {advice}")
        part = _library_part(name)
        found |= _libraries(part.header.uses, part.name) | {name: part}
    return found


@cache
def _library_names() -> list[str]:
    return sorted(path.stem for path in _LIBRARY.glob("*.glsl"))


def _make_param(name: str, fields: dict[str, Any], names: Mapping[str, tuple[str, ...]]) -> Param:
    if not re.fullmatch(r"[a-z][a-zA-Z0-9]*(_[a-zA-Z0-9]+)*", name):
        raise ValueError("its name must be a GLSL name that starts with a small letter")
    implied = _IMPLIED.get(str(fields.get("type")), {})
    param = msgspec.convert({"help": "", "default": "", **implied, **fields, "name": name}, Param)
    choices = tuple(one for choice in param.choices for one in names.get(choice, (choice,)))
    if not all(re.fullmatch(r"[a-z][a-z0-9]*(-[a-z0-9]+)*", choice) for choice in choices):
        raise ValueError("each choice must be small letters, digits and hyphens")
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


@lru_cache(maxsize=256)
def parse_effect(effect_id: str, source: str) -> Effect:
    own = _read_part(effect_id if "." in effect_id else f"{effect_id}.glsl", source)
    header = own.header
    if header.kind is None:
        raise StudioError(
            f'{own.name} has no header. Open it with a line such as // kind = "wipe". '
            f"The kinds are {', '.join(_ROLES)}."
        )
    role = header.role or _ROLES[header.kind][0]
    if role not in _ROLES[header.kind]:
        raise StudioError(f"{own.name}: a {header.kind} cannot have the role '{role}'.")
    host = _library_part(f"hosts/{header.kind}")
    libraries = _libraries((*_ALWAYS_USED, *host.header.uses, *header.uses), own.name).values()
    parts = (*libraries, own, host)
    params = _merge_params(own, [*libraries, host])
    for derived, name in header.needs.items():
        sized = derived == "outline" or (name in params and params[name].type == "float")
        if role != "filter" or not sized:
            raise StudioError(f"{own.name}: `needs.{derived}` must name a number of a filter.")
    plot = header.plot or host.header.plot
    if plot and not {plot.function, plot.width, plot.middle or plot.width, "curve"} <= set(params):
        raise StudioError(f"{own.name}: `plot` names a parameter that the effect does not have.")
    names = [name for part in parts for group in part.header.names.values() for name in group]
    names += [choice for param in params.values() for choice in param.choices]
    return Effect(
        id=effect_id,
        title=header.title or own.name.rpartition(".")[0].replace("-", " ").capitalize(),
        description=header.description,
        kind=header.kind,
        role=role,
        collection=header.collection,
        order=header.order,
        sample=header.sample,
        params={name: param for name, param in params.items() if not param.fixed},
        fixed={name: param for name, param in params.items() if param.fixed},
        needs=header.needs,
        plot=plot,
        matte=header.matte,
        names=tuple(dict.fromkeys(names)),
        parts=parts,
        digest=hashlib.sha256("".join(part.code for part in parts).encode()).hexdigest(),
        reads_time=bool(re.search(r"\btime\b", re.sub(r"//.*", "", source))),
    )
