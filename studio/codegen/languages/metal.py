"""The Metal Shading Language. What it lacks of GLSL's functions is in templates/metal.glsl."""

from collections.abc import Iterator
from typing import Any

from studio.codegen.simplify.folding import constant, number_of
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Call,
    Expression,
    Function,
    Index,
    Literal,
    Member,
    Method,
    Name,
    Program,
    Unary,
    Variable,
    changed,
    rewritten,
    walk,
)
from studio.shaders.tree.printing import Printer
from studio.shaders.tree.types import (
    VECTOR_TESTS,
    Types,
    matrix_shape,
    scalar_of,
    vector_of,
    width_of,
)

PICTURES = {"ss_Layer": "SwiftUI::Layer", "ss_Image": "texture2d<half>"}
_RENAMED = {
    "inversesqrt": "rsqrt",
    "roundEven": "rint",
    "dFdx": "dfdx",
    "dFdy": "dfdy",
}
_TESTS = {function: sign for sign, function in VECTOR_TESTS.items()}
_BIT_CASTS = ("floatBitsToInt", "floatBitsToUint", "intBitsToFloat", "uintBitsToFloat")


def metal_type(kind: str) -> str:
    if shape := matrix_shape(kind):
        return "float{}x{}".format(*shape)
    return f"{scalar_of(kind)}{width_of(kind)}" if width_of(kind) > 1 else PICTURES.get(kind, kind)


class _Translator:
    """Rewrites the expressions that mean something else in Metal, or nothing."""

    def __init__(self, program: Program) -> None:
        self._types = Types(*program)

    def translated(self, node: Any) -> Any:
        of = self._types.of
        match node:
            case Binary("==" | "!=" as sign, left) if width_of(of(left)) > 1:
                return Call("all" if sign == "==" else "any", (node,))
            case Binary("^^"):
                return changed(node, sign="!=")
            case Binary("/", left, right) if matrix_shape(of(left)) and of(right) == "float":
                return Binary("*", left, Binary("/", Literal("1.0"), right))
            case Binary("+" | "-" | "*" | "/" as sign, left, right) if width_of(of(node)) > 1:
                return Binary(sign, *(self._as(scalar_of(of(node)), one) for one in (left, right)))
            case Assignment("*=", target, value) if matrix_shape(of(value)):
                return Assignment("=", target, Binary("*", target, value))
            case Call(name, arguments) if matrix_shape(name):
                return self._matrix(name, arguments)
            case Call(name, arguments) if width_of(name):
                return self._vector(name, arguments)
            case Call(name, arguments) if name in self._types.functions:
                self._check_outputs(self._types.functions[name], arguments)
            case Call(name, arguments) if scalar_of(of(node)) == "float" and name not in _BIT_CASTS:
                return Call(name, tuple(self._as("float", one) for one in arguments))
        return node

    def _as(self, scalar: str, node: Expression) -> Expression:
        """Whole numbers made real, where C++ would find the call ambiguous."""
        kind = self._types.of(node)
        if scalar != "float" or scalar_of(kind) not in ("int", "uint"):
            return node
        value = number_of(node)
        if value is None:
            return Call(vector_of(scalar, width_of(kind)), (node,))
        return constant(value, scalar)

    def _vector(self, kind: str, parts: tuple[Expression, ...]) -> Expression:
        """Metal neither drops spare components nor mixes vectors of different types."""
        done, room = [], width_of(kind)
        for part in parts:
            given = self._types.of(part)
            width = min(width_of(given), room)
            if width < width_of(given):
                part = Member(part, "xyzw"[:width])
            if parts[1:] and width > 1 and scalar_of(given) != scalar_of(kind):
                part = Call(vector_of(scalar_of(kind), width), (part,))
            done.append(part)
            room -= width
        return Call(kind, tuple(done))

    def _components(self, parts: tuple[Expression, ...]) -> Iterator[Expression]:
        for part in parts:
            width = width_of(self._types.of(part))
            yield from (Member(part, axis) for axis in "xyzw"[:width]) if width > 1 else [part]

    def _matrix(self, kind: str, parts: tuple[Expression, ...]) -> Expression:
        """Made of its columns."""
        columns, rows = matrix_shape(kind) or (0, 0)
        column, kinds = vector_of("float", rows), {self._types.of(part) for part in parts}
        if kinds == {column} or (len(parts) == 1 and kinds <= {"float", "int", kind}):
            return Call(kind, parts)
        if matrix_shape(kinds.pop()):
            cut = (
                self._vector(column, (Index(parts[0], Literal(str(i))),)) for i in range(columns)
            )
            return Call(kind, tuple(cut))
        each = list(self._components(parts))
        made = (Call(column, tuple(each[i * rows : (i + 1) * rows])) for i in range(columns))
        return Call(kind, tuple(made))

    def _check_outputs(self, function: Function, arguments: tuple[Expression, ...]) -> None:
        for parameter, argument in zip(function.parameters, arguments, strict=True):
            is_part = isinstance(argument, Member) and width_of(self._types.of(argument.base))
            if parameter.is_output and is_part:
                raise ValueError(
                    f"it passes `{Printer().expression(argument)}` to be changed, and Metal has "
                    "no reference to part of a vector. Pass a variable."
                )


def _is_literal(value: Expression, constants: set[str], types: Types) -> bool:
    """Whether Metal can work it out as it compiles."""
    return all(
        types.is_constructor(one.name) if isinstance(one, Call) else one.name in constants
        for one in walk(value)
        if isinstance(one, Call | Name)
    )


def in_metal(program: Program) -> Program:
    """The same program in Metal's terms. A constant that calls a function is no longer one."""
    translate, types = _Translator(program).translated, Types(*program)
    constants: set[str] = set()
    done = []
    for one in program:
        if isinstance(one, Variable) and "const" in one.qualifiers and one.value:
            if _is_literal(one.value, constants, types):
                constants.add(one.name)
            else:
                one = changed(one, qualifiers=())
        done.append(rewritten(one, translate))
    return tuple(done)


class MetalPrinter(Printer):
    def __init__(self, program: Program) -> None:
        self._types = Types(*program)
        self._globals = {one.name for one in program}

    def type(self, kind: str) -> str:
        element, is_array, size = kind.removesuffix("]").partition("[")
        return f"array<{metal_type(element)}, {size}>" if is_array else metal_type(kind)

    def qualified(self, variable: Variable) -> str:
        size = self.expression(variable.size) if variable.size else ""
        kind = self.type(variable.type.replace("[]", f"[{size}]"))
        if variable.is_output:
            return f"thread {kind} &"
        if variable.name in self._globals:
            return f"constant {kind} "
        return f"const {kind} " if "const" in variable.qualifiers else f"{kind} "

    def declarator(self, variable: Variable) -> str:
        return super().declarator(changed(variable, type=variable.type.removesuffix("[]")))

    def expression(self, node: Expression, binding: int = 0) -> str:
        match node:
            case Call(name, (left, right)) if name in _TESTS:
                node = Binary(_TESTS[name], left, right)
            case Call("not", (operand,)):
                node = Unary("!", operand)
            case Call("matrixCompMult" | "outerProduct" as name):
                raise ValueError(f"it uses `{name}`, which Metal lacks. Write it out.")
            case Method(base, "length"):
                node = Call("int", (Method(base, "size", ()),))
        return super().expression(node, binding)

    def call(self, node: Call) -> str:
        name, listed = node.name, self.listed(node.arguments)
        if name.endswith("[]"):
            return f"{self.type(f'{name[:-1]}{len(node.arguments)}]')}{{{listed}}}"
        if name in self._types.structures:
            return f"{name}{{{listed}}}"
        if name == "texture":
            picture, place = map(self.expression, node.arguments)
            if self._types.of(node.arguments[0]) == "ss_Image":
                place = f"sampler(filter::linear), {place}"
            return f"float4({picture}.sample({place}))"
        if name in _BIT_CASTS:
            return f"as_type<{self.type(self._types.of(node))}>({listed})"
        if name == "mix" and scalar_of(self._types.of(node.arguments[-1])) == "bool":
            return f"select({listed})"
        if name == "atan" and node.arguments[1:]:
            return f"atan2({listed})"
        return super().call(changed(node, name=_RENAMED.get(name, name)))
