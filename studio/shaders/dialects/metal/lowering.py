"""Lowers what one function needs to GLSL's nodes: types, globals, and each use of a function."""

import re
from collections.abc import Sequence
from dataclasses import replace

from studio.foundation import limits
from studio.foundation.errors import suggest
from studio.shaders.dialects.metal import types
from studio.shaders.dialects.metal.declarations import (
    Declarations,
    Entry,
    is_field,
    standard_library,
)
from studio.shaders.dialects.metal.names import Names
from studio.shaders.dialects.metal.nodes import (
    Alias,
    Braces,
    Declaration,
    Record,
    TypeName,
    Unsupported,
)
from studio.shaders.dialects.metal.overloads import Match
from studio.shaders.dialects.metal.scope import Scope
from studio.shaders.dialects.metal.statements import Statements, variable
from studio.shaders.dialects.metal.types import Array, Number, Resource, Struct, Type
from studio.shaders.dialects.metal.values import Value
from studio.shaders.tree.nodes import Expression, Function, Notes, Structure, Variable

_OPERATORS = {"+": "plus", "-": "minus", "*": "times", "/": "over", "=": "is", "[": "at"}


class Lowering:
    """Its methods raise ValueError with the cause, and leave `line` at the place."""

    def __init__(self, declarations: Declarations) -> None:
        self.declarations = declarations
        self.names = Names(token.text for token in declarations.parser.tokens)
        self.program: list[Variable | Function | Structure] = []  # each after all that it uses
        self.line, self._steps = 0, 0
        # What Metal itself would refuse: GLSL's functions, and lines that mix kinds of vector.
        self.borrowed: set[str] = set()
        self.mixed: set[int] = set()
        self._structs: dict[object, Struct] = {}
        self._globals: dict[Entry, Value] = {}
        self._instances: dict[object, tuple[str, Type] | None] = {}
        self._overloads: dict[str, tuple[str, set[tuple[str, ...]]]] = {}

    def step(self, line: int = 0) -> None:
        """Note progress. Templates and default arguments can make a short text very long."""
        self.line, self._steps = line or self.line, self._steps + 1
        if self._steps > limits.METAL_STEPS:
            raise ValueError(f"written out, it is over the limit of {limits.METAL_STEPS:,} terms")

    def find(self, name: str, scope: Scope) -> list[Entry]:
        return self.declarations.find(name, scope.namespace, scope.file) if scope.file else []

    def evaluate(self, node: Expression, scope: Scope) -> Value:
        return Statements(self, scope).value(node)

    def initial(self, node: Expression | None, kind: Type, scope: Scope) -> Value:
        return Statements(self, scope).initial(node, kind)

    # Types

    def type_of(self, name: TypeName, scope: Scope, value: Expression | None = None) -> Type:
        """Pointers aside. An array with no length takes that of its `value`."""
        kind = self._named_type(name, scope)
        for size in reversed(name.sizes):
            if size is None and not isinstance(value, Braces):
                raise ValueError("this array needs a length")
            length = self.evaluate(size, scope).whole if size else len(getattr(value, "items", ()))
            kind = _array(kind, length)
        return kind

    def template_argument(self, node: Expression, scope: Scope) -> Value | Type:
        if isinstance(node, TypeName):
            return self.type_of(node, scope)
        return self.evaluate(node, scope)

    def _named_type(self, name: TypeName, scope: Scope) -> Type:
        bound = scope.bound.get(name.name)
        if bound and not isinstance(bound, Value):
            return bound
        found = self.find(name.name, scope)
        for entry in sorted(found, key=lambda one: isinstance(one.node, Alias)):
            match entry.node:
                case Record():
                    return self._struct(entry)
                case Alias(_, other) if other.name != name.name:
                    return self.type_of(other, Scope(entry.namespace, entry.file))
                case Unsupported(_, what):
                    raise ValueError(f"`{name.name}` is {what}, which is not supported")
        bare = types.without_namespace(name.name)
        if kind := types.built_in(bare):
            return kind
        if bare in types.TEMPLATES:
            return self._template_type(bare, name.arguments, scope)
        if types.REFUSED.fullmatch(bare):
            raise ValueError(f"the type `{bare}` is not supported")
        usual = [f"{scalar}{width}" for scalar in ("float", "half") for width in ("", 2, 3, 4)]
        advice = suggest(re.sub(r"^vec", "float", bare), usual, " ")
        raise ValueError(f"there is no type `{bare[:60]}`. {advice}")

    def _template_type(self, name: str, arguments: Sequence[Expression], scope: Scope) -> Type:
        kept = arguments[:1] if name == "texture2d" else arguments  # its access changes nothing
        match name, [self.template_argument(one, scope) for one in kept]:
            case "texture2d", [Number("half" | "float" as scalar, 1)]:
                return types.HALF_TEXTURE if scalar == "half" else types.FLOAT_TEXTURE
            case "array", [element, Value() as length] if not isinstance(element, Value):
                return _array(element, length.whole)
            case "vec", [Number(scalar, 1), Value() as width] if 2 <= width.whole <= 4:
                return Number(scalar, width.whole)
            case "matrix", [Number(scalar, 1), Value() as columns, Value() as rows]:
                if kind := types.built_in(f"{scalar}{columns.whole}x{rows.whole}"):
                    return kind
        raise ValueError(f"`{name}` with these arguments is not supported")

    def _struct(self, entry: Entry) -> Struct:
        key = entry.path, entry.file  # a header is read again for each file that includes it
        if key in self._structs:
            return self._structs[key]
        assert isinstance(entry.node, Record)
        line, scope = self.line, Scope(f"{entry.path}::", entry.file)
        struct, fields = Struct(entry.path, self.names.claim(entry.path), entry.file), []
        for member in entry.node.members:
            if isinstance(member, Declaration) and is_field(member):
                self.step(member.notes.line)
                if member.type.is_pointer or member.type.is_reference:
                    raise ValueError("a pointer or a reference in a struct is not supported")
                if member.type.name == entry.node.name:
                    raise ValueError(f"`{entry.path}` cannot hold itself")
                kind = self.type_of(member.type, scope)
                if kind == types.SAMPLER:
                    raise ValueError("a sampler in a struct is not supported")
                struct.fields[member.name] = kind, member
                if not isinstance(kind, Resource):
                    fields.append(variable(self.names.local(member.name), kind, member.notes))
        fields = fields or [Variable("bool", "unused")]  # GLSL has no empty struct
        self.program.append(Structure(struct.glsl, tuple(fields), notes=entry.node.notes))
        self._structs[key], self.line = struct, line
        return struct

    # Globals and functions

    def global_value(self, entry: Entry) -> Value:
        if entry not in self._globals:
            assert isinstance(entry.node, Declaration)
            if not entry.is_defined:
                raise undefined(entry)
            line, scope = self.line, Scope(entry.namespace, entry.file)
            name = self.names.claim(entry.path)
            declared = Statements(self, scope).declare(entry.node, name)
            self.program += (one for one in declared if isinstance(one, Variable))
            found = scope.bound[entry.node.name]
            assert isinstance(found, Value)
            self._globals[entry], self.line = replace(found, is_writable=False), line
        return self._globals[entry]

    def standard_constant(self, name: str) -> Value | None:
        """Such as M_PI_F, and the same as a half or, as in C, with no ending."""
        as_float = re.sub(r"^(M_\w+?)(_[FH])?$", r"\1_F", name)
        entry = standard_library().get(as_float)
        if not entry or not isinstance(entry.node, Declaration):
            return None
        value = self.global_value(entry)
        return replace(value, type=Number("half")) if name.endswith("_H") else value

    def instance(self, match: Match) -> tuple[str, Type]:
        """The name and the result of a function, made for these types if it is not there yet."""
        entry, key = match.entry, match.key
        if key not in self._instances:
            if not entry.is_defined:
                raise undefined(entry)
            self._instances[key], line = None, self.line
            function, result = Statements(self, match.scope).function(match)
            name = self._function_name(entry, function.parameters)
            notes = entry.node.notes if entry.file else Notes()
            self.program.append(
                Function(function.type, name, function.parameters, function.body, notes=notes)
            )
            self._instances[key], self.line = (name, result), line
        if not (found := self._instances[key]):
            raise ValueError(f"`{entry.path}` calls itself, and recursion is not supported")
        return found

    def _function_name(self, entry: Entry, parameters: Sequence[Variable]) -> str:
        """Overloads share a name, unless GLSL cannot tell them apart."""
        if not entry.file:
            path = f"metal {entry.node.name}"
        elif entry.routine.result is None:
            path = f"make {entry.node.name}"
        else:
            path = re.sub(r"[^\w:]", lambda sign: f" {_OPERATORS.get(sign[0], '')}", entry.path)
        signature = tuple(one.type for one in parameters)
        if path not in self._overloads or signature in self._overloads[path][1]:
            self._overloads[path] = self.names.claim(path), set()
        name, signatures = self._overloads[path]
        signatures.add(signature)
        return name


def _array(element: Type, length: int) -> Array:
    if isinstance(element, Resource):
        raise ValueError(f"an array of {element} is not supported")
    array = Array(element, length)
    if not 0 < array.count <= limits.SHADER_NUMBERS:
        raise ValueError(f"an array must have from 1 to {limits.SHADER_NUMBERS:,} items")
    return array


def undefined(entry: Entry) -> ValueError:
    return ValueError(
        f"`{entry.path}` is declared, but no .metal file in the shader's folder defines it"
    )
