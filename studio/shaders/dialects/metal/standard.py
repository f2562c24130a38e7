"""Metal's standard functions: which of GLSL's each is, and the type that its arguments meet at.

The rest are written in Metal, in effects/lib/foreign/standard.metal.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import compress

from studio.shaders.dialects.metal.declarations import Entry, standard_library
from studio.shaders.dialects.metal.nodes import Routine
from studio.shaders.dialects.metal.types import (
    BOOL,
    FLOAT_TEXTURE,
    HALF_TEXTURE,
    INT,
    LAYER,
    SAMPLER,
    UINT,
    Number,
    Resource,
    Type,
    common,
)
from studio.shaders.dialects.metal.values import (
    NOTHING,
    Value,
    as_scalars,
    binary,
    called,
    constant,
    converted,
    derived,
)
from studio.shaders.tree.nodes import Call, Conditional, Member

_ONE = (
    "sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp exp2 log log2 sqrt floor ceil "
    "trunc fract abs sign normalize length fwidth isnan isinf"
)
_TWO = "min max step dot distance cross reflect"
# By Metal's name: GLSL's, and how many arguments it takes.
_NATIVE = {
    **{name: (name, 1) for name in _ONE.split()},
    **{name: (name, 2) for name in _TWO.split()},
    **{name: (name, 3) for name in ("mix", "clamp", "faceforward", "refract")},
    "fabs": ("abs", 1),
    "rint": ("roundEven", 1),
    "rsqrt": ("inversesqrt", 1),
    "dfdx": ("dFdx", 1),
    "dfdy": ("dFdy", 1),
    "fmin": ("min", 2),
    "fmax": ("max", 2),
    "powr": ("pow", 2),
    "glsl::atan": ("atan", 2),
}
# GLSL's own, which listings use as if they were Metal's.
_OF_GLSL = {
    **{name: (name, 1) for name in ("dFdx", "dFdy", "inversesqrt", "radians", "degrees")},
    "mod": ("mod", 2),
}
BORROWED = (*_OF_GLSL, "smootherstep")
_SHOW = "ss_show"  # which Watch writes round a value
_SPECIAL = ("select", "any", "all", "transpose", "determinant", _SHOW)
_ALSO_WHOLE = ("abs", "min", "max", "clamp")
_STAYS_SCALAR = {"mix": [2], "min": [1], "max": [1], "clamp": [1, 2], "step": [0], "refract": [2]}
_NOT_CONSTANT = ("dFdx", "dFdy", "fwidth")
REFUSED = re.compile(
    r"(?:simd|quad|atomic|threadgroup|pack|unpack)_\w+|discard_fragment|nextafter|ilogb"
    r"|mulhi|madhi|madsat|addsat|subsat|r?hadd|insert_bits|isnormal|is(?:un)?ordered"
)
SAMPLER_OPTION = re.compile(
    r"coord::(normalized|pixel)|(?:min_|mag_|mip_)?filter::(?:nearest|linear|none)"
    r"|(?:[str]_)?address::(?:repeat|mirrored_repeat|clamp_to_(?:edge|zero|border))"
    r"|border_color::transparent_black"
)
_ADDRESSES = {"repeat": 1, "mirrored_repeat": 2, "clamp_to_zero": 3, "clamp_to_border": 3}
LEVEL = Resource("level")  # of detail, which changes nothing in a picture with no mipmaps
_BIT_CASTS = {
    ("float", "int"): "floatBitsToInt",
    ("float", "uint"): "floatBitsToUint",
    ("int", "float"): "intBitsToFloat",
    ("uint", "float"): "uintBitsToFloat",
}


@cache
def function_names() -> frozenset[str]:
    written = (name for name, one in standard_library().items() if isinstance(one.node, Routine))
    return frozenset((*_NATIVE, *_OF_GLSL, *_SPECIAL, *written))


def written_function(name: str, arguments: Sequence[Value]) -> Entry | None:
    """The one in Metal that serves this call, unless GLSL has one."""
    if name == "select" and len(arguments) == 3:  # which GLSL does but for vectors of integers
        first, second, test = (one.number for one in arguments)
        if first.is_real or second.is_real or test.is_scalar:
            return None
    return standard_library().get(name)


def widened(entry: Entry, arguments: Sequence[Value]) -> list[Value]:
    """The arguments of a function in Metal, with all those for its `T` of one type."""
    generic = [parameter.type.name == "T" for parameter in entry.routine.parameters]
    _check_count(arguments, len(generic))
    if not any(generic):
        return list(arguments)
    is_real = entry.namespace in ("real::", "borrowed::")
    kind = _meeting_type(list(compress(arguments, generic)), is_real)
    if kind.is_real and entry.namespace == "whole::":
        raise ValueError("it takes whole numbers")
    kind = kind.of("float") if kind.is_real else kind  # so that halves need no copy of their own
    return [
        converted(one, kind) if is_generic else one
        for one, is_generic in zip(arguments, generic, strict=True)
    ]


def _check_count(arguments: Sequence[Value], count: int) -> None:
    if len(arguments) != count:
        raise ValueError(f"it takes {count} argument{'s' if count > 1 else ''}")


def _meeting_type(arguments: Sequence[Value], is_real: bool) -> Number:
    if any(one.number.columns for one in arguments):
        raise ValueError("it takes no matrix")
    kind = common(*(one.number for one in arguments))
    if is_real and not kind.is_real:
        return kind.of("float")
    return kind.of("int") if kind.scalar == "bool" else kind


def _selected(first: Value, second: Value, takes_second: Value) -> Value:
    width = common(first.number, second.number, takes_second.number).width
    kind = Number(common(first.number, second.number).scalar, width)
    first, second = converted(first, kind), converted(second, kind)
    test = as_scalars(takes_second, "bool")
    if test.number.is_scalar:
        return derived(Conditional(test.code, second.code, first.code), kind, test, first, second)
    return called("mix", kind, first, second, test)


def _special(name: str, arguments: Sequence[Value]) -> Value:
    _check_count(arguments, 3 if name == "select" else 1)
    if name == "select":
        return _selected(*arguments)
    kind = arguments[0].number
    if name == _SHOW:
        return Value(Call(name, (arguments[0].code,)), kind)
    if name in ("any", "all"):
        truths = as_scalars(arguments[0], "bool")
        return truths if kind.is_scalar else called(name, BOOL, truths)
    if not kind.columns or (name == "determinant" and kind.columns != kind.width):
        raise ValueError("it takes a square matrix" if kind.columns else "it takes a matrix")
    flipped = Number(kind.scalar, kind.columns, kind.width)
    return called(name, flipped if name == "transpose" else Number(kind.scalar), *arguments)


def native_call(name: str, arguments: Sequence[Value]) -> Value:
    """Call one that GLSL has. Raises ValueError if the arguments do not fit."""
    if name in _SPECIAL:
        return _special(name, arguments)
    if name == "atan" and len(arguments) == 2:
        name = "glsl::atan"
    glsl, count = _NATIVE.get(name) or _OF_GLSL[name]
    _check_count(arguments, count)
    kind = _meeting_type(arguments, is_real=name not in _ALSO_WHOLE)
    if glsl == "cross" and kind.width != 3:
        raise ValueError("it takes vectors of 3")
    if glsl == "abs" and kind.glsl.startswith("u"):
        return converted(arguments[0], kind)
    places = _STAYS_SCALAR.get(glsl, [])
    narrow = places if all(arguments[place].number.is_scalar for place in places) else []
    given = [
        converted(one, Number(kind.scalar) if place in narrow else kind)
        for place, one in enumerate(arguments)
    ]
    if glsl in ("length", "dot", "distance"):
        kind = Number(kind.scalar)
    result = called(glsl, kind.of("bool") if glsl in ("isnan", "isinf") else kind, *given)
    return replace(result, is_constant=False) if glsl in _NOT_CONSTANT else result


def bit_cast(value: Value, wanted: Number) -> Value:
    given = value.number
    is_word = {given.scalar, wanted.scalar} <= {"float", "int", "uint"}
    if not is_word or wanted.width != given.width or wanted.columns:
        raise ValueError(f"`as_type` from {given} to {wanted} is not supported")
    name = _BIT_CASTS.get((given.scalar, wanted.scalar))
    return called(name, wanted, value) if name else converted(value, wanted)


def sampler_of(options: Sequence[Value]) -> Value:
    kinds = [one.type for one in options]
    if not all(isinstance(kind, Resource) and kind.name == SAMPLER.name for kind in kinds):
        raise ValueError("a sampler takes options such as `filter::linear`")
    merged = (one for kind in kinds if isinstance(kind, Resource) for one in kind.options)
    return Value(NOTHING, Resource(SAMPLER.name, frozenset(merged)))


def _sampled(sampler: Type, place: Value, size: Value) -> tuple[Value, ...]:
    """The arguments of `ss_sampleImage`."""
    if not isinstance(sampler, Resource) or sampler.name != SAMPLER.name:
        raise ValueError(f"`sample` takes a sampler first, not {sampler}")
    options = dict(option.split("::") for option in sorted(sampler.options))
    place = converted(place, Number("float", 2))
    if options.get("coord") != "pixel":
        place = binary("*", place, size)
    is_smooth = options.get("mag_filter", options.get("filter")) == "linear"
    edges = (options.get(f"{axis}_address", options.get("address", "")) for axis in "st")
    modes = (constant(_ADDRESSES.get(edge, 0), INT) for edge in edges)
    return place, constant(is_smooth, BOOL), called("ivec2", Number("int", 2), *modes)


def resource_call(kind: Resource, method: str, arguments: Sequence[Value]) -> Value:
    """A method of the layer or of the picture, which effects/lib/foreign/metal.glsl supplies."""
    colour = Number("float" if kind == FLOAT_TEXTURE else "half", 4)
    size = Value(Call("ss_imageSize", ()), Number("float", 2))
    if (kind, method, len(arguments)) == (LAYER, "sample", 1):
        place = converted(arguments[0], Number("float", 2))
        return Value(Call("ss_sampleLayer", (place.code,)), colour)
    if kind in (HALF_TEXTURE, FLOAT_TEXTURE):
        if method in ("get_width", "get_height"):
            side = Member(size.code, "x" if method == "get_width" else "y")
            return Value(Call("uint", (side,)), UINT)
        if method == "sample" and arguments[1:] and all(one.type == LEVEL for one in arguments[2:]):
            given = _sampled(arguments[0].type, arguments[1], size)
            return Value(Call("ss_sampleImage", tuple(one.code for one in given)), colour)
        if method == "read" and arguments:
            place = converted(arguments[0], Number("float", 2))
            return Value(Call("ss_readImage", (place.code,)), colour)
    raise ValueError(f"`{method}` with {len(arguments)} arguments is not supported on {kind}")
