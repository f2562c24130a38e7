"""The names that a shader has without declaring them: built-ins, our library, its parameters."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from msgspec import structs

from studio.foundation.paths import EFFECTS, RESOURCES
from studio.language.symbols import Symbol, symbols_in
from studio.language.words import GLSL, METAL, Language
from studio.library.effect import Effect
from studio.library.parameters import LETTERING, Param
from studio.library.parts import library_part
from studio.library.units import constant_name, glsl_type
from studio.shaders.dialects.isf.header import header_of
from studio.shaders.sources import texts_of

_HELP = RESOURCES / "language"
_ISF_TYPES = {"float": "float", "long": "int", "bool": "bool", "event": "bool", "color": "vec4"}
_ISF_TYPES |= {"point2D": "vec2"}
_PICTURES = {"source": "The layer", "from": "The old picture", "to": "The new picture"}
_READERS = {
    (): "at this pixel",
    ("vec2 p",): "at any position",
    ("vec2 p", "vec2 dx", "vec2 dy"): "averaged over a footprint with these sides",
}


@cache
def _described(name: str, language: Language) -> list[Symbol]:
    """The names in one of the files of help."""
    found = symbols_in((_HELP / name).read_text("utf-8"), language)
    return [structs.replace(one, start=-1) for one in found if one.kind != "local"]


@cache
def built_ins(language: Language) -> list[Symbol]:
    own = "metal.metal" if language is METAL else "glsl.glsl"
    return [
        *_described("common.glsl", language),
        *_described(own, language),
        *(Symbol(name, "type") for name in language.types),
        *(Symbol(name, "keyword") for name in (*language.keywords, "true", "false")),
    ]


@cache
def libraries() -> Mapping[str, list[Symbol]]:
    """What each library offers. Names that start with `ss_` are the studio's own."""
    found = {}
    for path in sorted((EFFECTS / "lib").glob("*.glsl")):
        part, offered = library_part(path.stem), dict[tuple[str, str], Symbol]()
        for one in symbols_in(part.code, GLSL, part.name):
            if one.kind not in ("local", "macro") and not one.name.lower().startswith("ss_"):
                offered.setdefault((one.owner, one.signature), one)  # an #else may repeat it
        found[path.stem] = list(offered.values())
    return found


def library_of(file: str) -> str:
    """`noise`, of `lib/noise.glsl`. Empty for any other file."""
    name = file.removeprefix("lib/").removesuffix(".glsl")
    return name if file == f"lib/{name}.glsl" and name in libraries() else ""


def _readers(name: str, about: str) -> Iterator[Symbol]:
    for arguments, where in _READERS.items():
        yield Symbol(name, "function", "vec4", arguments, f"{about}, {where}.")


def _of_parameter(param: Param) -> Iterator[Symbol]:
    if param.type == "image":
        yield from _readers(param.glsl, f"The picture in {param.title}")
        yield Symbol(f"has_{param.glsl}", "parameter", "bool", help="Whether it has a picture.")
    elif param.type not in LETTERING:
        kind = glsl_type(param) or ("int" if param.type == "choice" else "bool")
        yield Symbol(param.glsl, "parameter", kind, help=param.help)
    if param.accumulate:
        about = f"The integral of {param.name} over time."
        yield Symbol(f"{param.glsl}_total", "parameter", "float", help=about)


def _of_header(effect: Effect) -> Iterator[Symbol]:
    for param in effect.params.values():
        yield from _of_parameter(param)
    for name in effect.inputs:
        yield from _readers(name, _PICTURES[name])
    for name in effect.passes:
        yield from _readers(name, f"The pass {name}")


def _of_isf_header(effect: Effect) -> Iterator[Symbol]:
    header = header_of(next(iter(texts_of(effect.source).values())))
    for one in header.inputs:
        about = effect.params[one.name].help if one.name in effect.params else ""
        yield Symbol(one.name, "parameter", _ISF_TYPES.get(one.type, "sampler2D"), help=about)
    for name in (*header.pictures, *(one.target for one in header.passes if one.target)):
        yield Symbol(name, "variable", "sampler2D", help="A picture that the header names.")


@lru_cache(maxsize=16)
def given(effect: Effect) -> list[Symbol]:
    """The likeliest first. Libraries that it does not use yet come last."""
    if effect.metal:
        return built_ins(METAL)
    if effect.dialect:
        own = _of_isf_header(effect) if effect.dialect == "isf" else ()
        return [*own, *_described(f"{effect.dialect}.glsl", GLSL), *built_ins(GLSL)]
    used = [name for part in effect.parts if (name := library_of(part.name))]
    choices = map(constant_name, effect.names)
    return [
        *_of_header(effect),
        *built_ins(GLSL),
        *(one for name in used for one in libraries()[name]),
        *(Symbol(name, "variable", "int", help="A choice.") for name in choices),
        *(one for name, offered in libraries().items() if name not in used for one in offered),
    ]
