"""A lowered expression with its Metal type, and C++'s rules for converting and combining them."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from studio.shaders.dialects.metal.types import (
    BOOL,
    FLOAT,
    INT,
    UINT,
    Array,
    Number,
    Resource,
    Type,
    common,
)
from studio.shaders.tree.nodes import Binary, Call, Expression, Literal, Name, Unary
from studio.shaders.tree.types import VECTOR_TESTS

_NUMBER = re.compile(
    r"(?P<whole>0x[\da-f]+|0b[01]+|\d+)(?P<unsigned>u?)(?P<long>l*u?)"
    r"|(?P<real>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?P<suffix>[fhl]?)"
)
_MASKS = {"uchar": 0xFF, "ushort": 0xFFFF}
_ARITHMETIC: dict[str, Callable[[Any, Any], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": math.fmod,
    "<<": lambda value, bits: value << (bits & 31),
    ">>": lambda value, bits: value >> (bits & 31),
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
_LARGEST = 3.402823e38
NOTHING = Name("")  # the code of a resource


@dataclass(frozen=True)
class Value:
    code: Expression
    type: Type
    is_constant: bool = False  # by GLSL's rules
    is_writable: bool = False
    known: tuple[float, ...] = ()  # its components, where they can be worked out now
    offset: Expression | None = None  # where it starts, if it is part of a longer array

    @property
    def number(self) -> Number:
        if not isinstance(self.type, Number):
            raise ValueError(f"expected a number or a vector, not {self.type}")
        return self.type

    @property
    def whole(self) -> int:
        """Its value, where the language needs a constant."""
        if len(self.known) != 1 or self.number.is_real:
            raise ValueError("expected a whole number that is constant")
        return int(self.known[0])


def derived(code: Expression, kind: Type, *parts: Value) -> Value:
    return Value(code, kind, all(part.is_constant for part in parts))


def called(name: str, kind: Type, *arguments: Value) -> Value:
    """A call of one of GLSL's own functions or constructors."""
    return derived(Call(name, tuple(one.code for one in arguments)), kind, *arguments)


def _held(number: float, kind: Number) -> float:
    """A number as a scalar of this type holds it."""
    if kind.is_real or kind.scalar == "bool":
        return min(max(float(number), -_LARGEST), _LARGEST) if kind.is_real else bool(number)
    bits = int(number) & _MASKS.get(kind.scalar, 0xFFFFFFFF)
    return bits - (bits >> 31 << 32) if kind.scalar == "int" else bits


def constant(number: float, kind: Number) -> Value:
    number = _held(number, kind)
    text = str(abs(number)) + ("u" if kind.glsl == "uint" else "")
    code: Expression = Literal(str(number).lower() if kind == BOOL else text)
    return Value(Unary("-", code) if number < 0 else code, kind, True, known=(number,))


def literal(text: str) -> Value:
    if text in ("true", "false"):
        return constant(text == "true", BOOL)
    if not (found := _NUMBER.fullmatch(text.lower())) or re.fullmatch(r"0\d*[89]\d*", text):
        raise ValueError(f"`{text[:40]}` is not a number")
    if found["real"]:
        return constant(float(found["real"]), Number("half") if found["suffix"] == "h" else FLOAT)
    digits = found["whole"][:40]
    number = int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)
    if number >> 32:  # only of use as a scale, since there are no longer integers
        return constant(number, FLOAT)
    is_unsigned = found["unsigned"] or "u" in found["long"] or number >> 31
    value = constant(number, UINT if is_unsigned else INT)
    if digits.startswith("0x"):
        return replace(value, code=Literal(text[: len(digits)] + ("u" if is_unsigned else "")))
    return value


def conversion_cost(given: Type, wanted: Type) -> int | None:
    """How poor a match an argument is for a parameter. None if it is no match."""
    if isinstance(given, Resource) and isinstance(wanted, Resource):
        return 0 if given.name == wanted.name else None
    if isinstance(given, Array) and isinstance(wanted, Array):
        return 0 if (given.element, given.length) == (wanted.element, wanted.length) else None
    if given == wanted or not (isinstance(given, Number) and isinstance(wanted, Number)):
        return 0 if given == wanted else None
    cost = 1 if given.is_real == wanted.is_real else 2
    if given.is_scalar and not wanted.columns:
        return cost if wanted.is_scalar else 3 + cost * (given.scalar != wanted.scalar)
    # Metal takes no half3 for a float3, but listings in books do.
    return 6 + cost if (given.width, given.columns) == (wanted.width, wanted.columns) else None


def converted(value: Value, wanted: Type) -> Value:
    given = value.type
    if conversion_cost(given, wanted) is None:
        raise ValueError(f"expected {wanted}, not {given}")
    if given == wanted or not (isinstance(given, Number) and isinstance(wanted, Number)):
        return value
    known = tuple(_held(one, wanted) for one in value.known) * (wanted.width // given.width)
    is_literal = isinstance(value.code, Literal) or (
        isinstance(value.code, Unary) and isinstance(value.code.operand, Literal)
    )
    if is_literal and known:
        value = constant(known[0], Number(wanted.scalar))
    elif mask := _MASKS.get(wanted.scalar):
        bits = called(wanted.glsl, wanted, value)
        value = derived(Binary("&", bits.code, Literal(f"{mask}u")), wanted, value)
    if value.type.glsl != wanted.glsl:
        value = called(wanted.glsl, wanted, value)
    return Value(value.code, wanted, value.is_constant, known=known)


def as_scalars(value: Value, scalar: str) -> Value:
    """The value with its shape kept, and its components of another type."""
    return converted(value, value.number.of(scalar))


def constructed(kind: Number, parts: Sequence[Value]) -> Value:
    """Such as `half4(rgb, 1)` or `float2x2(c, -s, s, c)`."""
    if len(parts) == 1 and conversion_cost(parts[0].type, kind) is not None:
        return replace(converted(parts[0], kind), is_writable=False)
    sizes = [part.number.width * (part.number.columns or 1) for part in parts]
    wanted = kind.width * (kind.columns or 1)
    if sum(sizes) != wanted and not (kind.columns and sizes == [1]):
        raise ValueError(
            f"{kind} needs {wanted} number{'s' if wanted > 1 else ''}, not {sum(sizes)}"
        )
    parts = [as_scalars(part, kind.scalar) for part in parts]
    known = tuple(number for part in parts for number in part.known)
    return replace(called(kind.glsl, kind, *parts), known=known if len(known) == wanted else ())


def _promoted(value: Value) -> Value:
    """Arithmetic is done in `int` at least."""
    kind = value.number
    is_narrow = kind.scalar == "bool" or (kind.scalar in _MASKS and kind.is_scalar)
    return as_scalars(value, "int") if is_narrow else value


def unary(sign: str, value: Value) -> Value:
    if sign == "!":
        value = as_scalars(value, "bool")
        if not value.number.is_scalar:
            return called("not", value.type, value)
        return derived(Unary(sign, value.code), BOOL, value)
    value = _promoted(value)
    if sign == "+":
        return value
    if sign == "~" and value.number.is_real:
        raise ValueError(f"`~` needs a whole number, not {value.type}")
    known = tuple(_held(-one - (sign == "~"), value.number) for one in value.known)
    return Value(Unary(sign, value.code), value.type, value.is_constant, known=known)


def _of_matrices(sign: str, left: Value, right: Value) -> Value:
    a, b = left.number, right.number
    kind = None
    if a.is_scalar or b.is_scalar:
        kind = b if a.is_scalar else a
    elif sign != "*":
        kind = a if (a.width, a.columns) == (b.width, b.columns) else None
    elif (a.columns or a.width) == b.width:
        kind = Number(a.scalar, a.width, b.columns) if a.columns else Number(b.scalar, b.columns)
    if kind is None or sign not in "+-*/":
        raise ValueError(f"`{sign}` does not take {a} and {b}")
    kind = kind if kind.is_real else kind.of("float")
    left, right = as_scalars(left, kind.scalar), as_scalars(right, kind.scalar)
    return derived(Binary(sign, left.code, right.code), kind, left, right)


def _logical(sign: str, left: Value, right: Value) -> Value:
    kind = common(left.number, right.number).of("bool")
    left, right = converted(left, kind), converted(right, kind)
    if kind.is_scalar:
        return derived(Binary(sign, left.code, right.code), kind, left, right)
    return converted(binary(sign[0], as_scalars(left, "int"), right), kind)


def _worked_out(sign: str, left: Value, right: Value, kind: Number) -> tuple[float, ...]:
    if not (left.known and right.known) or (sign in "/%" and not all(right.known)):
        return ()
    a, b = (one.known * (kind.width // len(one.known)) for one in (left, right))
    return tuple(_held(number, kind) for number in map(_ARITHMETIC[sign], a, b))


def binary(sign: str, left: Value, right: Value) -> Value:
    """GLSL leaves `%` of a negative number undefined, which the caller must see to."""
    if left.number.columns or right.number.columns:
        return _of_matrices(sign, left, right)
    are_truths = left.number.scalar == right.number.scalar == "bool"
    if sign in ("&&", "||"):
        return _logical(sign, left, right)
    if not (are_truths and sign in ("==", "!=")):
        left, right = _promoted(left), _promoted(right)
    kind = common(left.number, right.number)
    if sign in VECTOR_TESTS:
        left, right = converted(left, kind), converted(right, kind)
        if not kind.is_scalar:
            return called(VECTOR_TESTS[sign], kind.of("bool"), left, right)
        return derived(Binary(sign, left.code, right.code), BOOL, left, right)
    if sign not in _ARITHMETIC or (kind.is_real and sign not in "+-*/"):
        advice = ". Use fmod" if sign == "%" else ""
        raise ValueError(f"`{sign}` does not take {left.type} and {right.type}{advice}")
    if sign in ("<<", ">>"):
        left = converted(left, kind := kind.of(left.number.scalar))
    else:
        left, right = as_scalars(left, kind.scalar), as_scalars(right, kind.scalar)
    known = _worked_out(sign, left, right, kind)
    result = replace(derived(Binary(sign, left.code, right.code), kind, left, right), known=known)
    if kind.scalar in _MASKS:
        return converted(replace(result, type=kind.of("uint")), kind)
    return converted(result, kind.of("bool")) if are_truths and sign in "&|^" else result
