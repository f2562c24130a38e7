"""Items of arrays and vectors. A pointer is an array with an offset, or one variable."""

from dataclasses import replace

from studio.shaders.dialects.metal import values
from studio.shaders.dialects.metal.types import (
    INT,
    Array,
    Number,
    Pointer,
    Type,
)
from studio.shaders.dialects.metal.values import Value, constant, converted
from studio.shaders.tree.nodes import (
    Binary,
    Call,
    Expression,
    Index,
    Literal,
)

START = Literal("0")  # the offset of a pointer to the whole of an array


def whole_array(value: Value) -> Value:
    if value.offset not in (None, START):
        raise ValueError("passing or copying part of an array is not supported")
    return value


def further(array: Value, by: Expression) -> Expression:
    return Binary("+", array.offset, by) if array.offset and array.offset != START else by


def item_of(base: Value, index: Value) -> Value:
    """`base[index]`."""
    if index.number.is_real:
        raise ValueError(f"an index must be a whole number, not {index.type}")
    index = converted(index, INT)
    match base.type:
        case Pointer(target) if index.known == (0,):
            return replace(base, type=target)
        case Array(element, length, is_buffer):
            if isinstance(element, Array):
                index = values.binary("*", index, constant(element.count, INT))
            place = further(base, index.code)
            if isinstance(element, Array):
                return replace(base, type=element, offset=place, is_constant=False)
            if is_buffer:
                place, length = Call("clamp", (place, Literal("0"), Literal(str(length - 1)))), 0
            kind = element
        case Number(scalar, width, columns) if width > 1:
            place, length = index.code, columns or width
            kind = Number(scalar, width if columns else 1)
        case _:
            raise ValueError(f"{base.type} has no items")
    if length and index.known and not base.offset and not 0 <= index.whole < length:
        raise ValueError(f"{base.type} has no item {index.whole}")
    is_constant = base.is_constant and index.is_constant and not base.offset
    return Value(Index(base.code, place), kind, is_constant, base.is_writable)


def pointed_at(value: Value) -> Value:
    return item_of(value, constant(0, INT)) if isinstance(value.type, Array | Pointer) else value


def size_of(kind: Type) -> int:
    if isinstance(kind, Array):
        return kind.length * size_of(kind.element)
    if not isinstance(kind, Number):
        raise ValueError(f"`sizeof` of {kind} is not supported")
    each = {"bool": 1, "uchar": 1, "ushort": 2, "half": 2}.get(kind.scalar, 4)
    return each * (4 if kind.width == 3 else kind.width) * (kind.columns or 1)
