"""Lowers expressions, writing out each conversion that C++ makes by itself."""

import re
from collections.abc import Sequence
from dataclasses import replace

from studio.foundation.errors import suggest
from studio.shaders.dialects.metal import standard, types, values
from studio.shaders.dialects.metal.arrays import (
    further,
    item_of,
    pointed_at,
    whole_array,
)
from studio.shaders.dialects.metal.calls import Calls, described, routines
from studio.shaders.dialects.metal.declarations import Entry
from studio.shaders.dialects.metal.nodes import (
    Braces,
    Construction,
    Declaration,
    Located,
    Specialised,
    TypeName,
)
from studio.shaders.dialects.metal.overloads import best_match
from studio.shaders.dialects.metal.scope import Scope
from studio.shaders.dialects.metal.types import (
    BOOL,
    INT,
    Array,
    Number,
    Pointer,
    Resource,
    Struct,
    Type,
)
from studio.shaders.dialects.metal.values import NOTHING, Value, constant, converted, derived
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Call,
    Conditional,
    Expression,
    Increment,
    Index,
    Literal,
    Member,
    Method,
    Name,
    Unary,
    walk,
)

_SWIZZLE = re.compile(r"[xyzw]{1,4}|[rgba]{1,4}")


class Expressions(Calls):
    def value(self, node: Expression) -> Value:
        self.unit.step()
        match node:
            case Located(inner, line):
                self.unit.step(line)
                return self._named(inner, line)
            case Literal(text):
                return values.literal(text)
            case Unary(sign, operand):
                return self._unary(sign, operand)
            case Increment(sign, target, is_postfix):
                place = self._writable(target)
                return Value(Increment(sign, place.code, is_postfix), place.number)
            case Binary(sign, left, right):
                return self._binary(sign, self.value(left), self.value(right))
            case Assignment(sign, target, given):
                return self._assignment(sign, self._writable(target), given)
            case Conditional(test, then, otherwise):
                return self._conditional(*map(self.value, (test, then, otherwise)))
            case Member(base, name):
                return self.member(self.value(base), name)
            case Method(base, name, arguments):
                return self._method(self.value(base), name, arguments)
            case Index(base, index):
                return self._binary("[]", self.value(base), self.value(index))
            case Braces(items) if items:
                parts = [self.value(item) for item in items]
                scalar = types.common(*(Number(part.number.scalar) for part in parts)).scalar
                return values.constructed(Number(scalar, min(len(parts), 4)), parts)
        return self._named(node, 0)

    def _named(self, node: Expression, line: int) -> Value:
        """Its arguments may stand on later lines, so `line` is noted again after them."""
        match node:
            case Name(name):
                return self._variable(name)
            case Construction(TypeName(is_pointer=True)):
                raise ValueError("casting a pointer is not supported")
            case Construction(TypeName() as name, arguments):
                return self._constructed(self.unit.type_of(name, self.scope), arguments, line)
            case Call(name, arguments) | Specialised(name, _, arguments):
                listed = node.given if isinstance(node, Specialised) else ()
                given = [self.unit.template_argument(one, self.scope) for one in listed]
                entries = routines(self.unit.find(name, self.scope))
                passed = self._arguments(entries, arguments)
                self.unit.step(line)
                return self._call(name, entries, passed, given)
        raise ValueError("expected a value")

    def _variable(self, name: str) -> Value:
        bound, receiver = self.scope.bound.get(name), self.scope.receiver
        if isinstance(bound, Value):
            return bound
        if receiver and name == "this":
            return replace(receiver, type=Pointer(receiver.type))
        if receiver and isinstance(receiver.type, Struct) and name in receiver.type.fields:
            return self.member(receiver, name)
        for entry in self.unit.find(name, self.scope):
            if isinstance(entry.node, Declaration):
                return self.unit.global_value(entry)
        bare = types.without_namespace(name)
        if standard.SAMPLER_OPTION.fullmatch(bare):
            return Value(NOTHING, Resource(types.SAMPLER.name, frozenset([bare])))
        if found := self.unit.standard_constant(bare):
            return found
        advice = suggest(name, [*self.scope.bound, *self.unit.declarations.by_path], " ")
        raise ValueError(f"`{name[:60]}` is not declared. {advice}")

    def member(self, base: Value, name: str) -> Value:
        base = pointed_at(base)
        match base.type:
            case Struct(fields=fields) if name in fields:
                if isinstance(kind := fields[name][0], Resource):
                    return Value(NOTHING, kind)
                code = Member(base.code, self.unit.names.local(name))
                return Value(code, kind, base.is_constant, base.is_writable)
            case Number(scalar, width, 0) if width > 1 and _SWIZZLE.fullmatch(name):
                places = ["xyzwrgba".index(letter) % 4 for letter in name]
                if max(places) < width:
                    known = tuple(base.known[place] for place in places) if base.known else ()
                    swizzled = Member(base.code, name)
                    return replace(base, code=swizzled, type=Number(scalar, len(name)), known=known)
            case Number(columns=columns) if columns and name == "columns":
                return base
            case types.LAYER:
                raise ValueError(f"a layer's `{name[:60]}` is not supported. Use its `sample`")
        raise ValueError(f"{base.type} has no `{name[:60]}`")

    # Operators

    def _writable(self, node: Expression) -> Value:
        place = self.value(node)
        if isinstance(place.type, Pointer) or place.offset:
            raise ValueError("changing a pointer is not supported")
        if not place.is_writable:
            raise ValueError("this cannot be changed, since it is a constant or not a variable")
        return place

    def _overloaded(self, sign: str, *operands: Value) -> Value:
        name, first = f"operator{sign}", operands[0]
        own = self._methods(first.type, name)
        if match := best_match(self.unit, own, operands[1:], receiver=first):
            return self.invoke(match, operands[1:], first)
        return self._call(name, routines([*self.unit.find(name, self.scope), *own]), operands)

    def _unary(self, sign: str, node: Expression) -> Value:
        if sign == "&" and isinstance(node, Index):
            base = self.value(node.base)
            if isinstance(base.type, Array) and not base.is_writable:
                return self._binary("+", base, self.value(node.index))
        operand = self.value(node)
        if sign == "&":
            return replace(operand, type=Pointer(operand.type))
        if sign == "*":
            return item_of(operand, constant(0, INT))
        if isinstance(operand.type, Struct):
            return self._overloaded(sign, operand)
        return values.unary(sign, operand)

    def _binary(self, sign: str, left: Value, right: Value) -> Value:
        if sign == ",":
            return Value(Binary(sign, left.code, right.code), right.type)
        if isinstance(left.type, Struct) or isinstance(right.type, Struct):
            return self._overloaded(sign, left, right)
        if sign == "[]":
            return item_of(left, right)
        if sign == "+" and isinstance(left.type, Array) and left.type.count == left.type.length:
            return replace(left, offset=further(left, converted(right, INT).code))
        self._note_mixing(left.type, right.type)
        result = values.binary(sign, left, right)
        if sign == "%" and result.number.scalar == "int" and not result.known:
            return self._standard("remainder", [left, right])
        return result

    def _assignment(self, sign: str, place: Value, node: Expression) -> Value:
        if sign == "=":
            return Value(
                Assignment(sign, place.code, self.initial(node, place.type).code), place.type
            )
        if isinstance(place.type, Struct):
            return self._overloaded(sign, place, self.value(node))
        result = converted(self._binary(sign[:-1], place, self.value(node)), place.type).code
        if isinstance(result, Binary) and result.left is place.code:
            return Value(Assignment(sign, place.code, result.right), place.type)
        if any(isinstance(one, Assignment | Increment) for one in walk(place.code)):
            raise ValueError(f"`{sign}` on a place that changes as it is read is not supported")
        return Value(Assignment("=", place.code, result), place.type)

    def _conditional(self, test: Value, then: Value, otherwise: Value) -> Value:
        if not test.number.is_scalar:
            return self._standard("select", [otherwise, then, test])
        kind = then.type
        if kind != otherwise.type:
            kind = types.common(then.number, otherwise.number)
        if isinstance(kind, Resource) and kind != types.VOID:
            return then
        parts = converted(test, BOOL), *(whole_array(converted(a, kind)) for a in (then, otherwise))
        return derived(Conditional(*(part.code for part in parts)), kind, *parts)

    # Making values

    def initial(self, node: Expression | None, kind: Type) -> Value:
        """What a variable of this type holds once it is given `node`, or given nothing."""
        self.unit.step()
        if node is None:
            return self._constructed(kind, ())
        if isinstance(node, Construction) and node.type is None:
            return self._constructed(kind, node.arguments)
        if isinstance(node, Braces):
            return self._braced(kind, node)
        value = self.value(node)
        self._note_mixing(value.type, kind)
        return whole_array(converted(value, kind))

    def _constructed(self, kind: Type, arguments: Sequence[Expression], line: int = 0) -> Value:
        if len(arguments) == 1 and isinstance(arguments[0], Braces):
            return self._braced(kind, arguments[0])
        constructors = self._constructors(kind)
        parts = self._arguments(constructors, arguments)
        self.unit.step(line)
        if isinstance(kind, Resource):
            if kind == types.SAMPLER:
                return standard.sampler_of(parts)
            return Value(parts[0].code if parts else NOTHING, kind)
        if isinstance(kind, Number):
            return values.constructed(kind, parts or [constant(0, Number(kind.scalar))])
        if match := best_match(self.unit, constructors, parts):
            return self.invoke(match, parts)
        if not parts:
            return self.filled(kind, Braces(()))
        if len(parts) == 1 and parts[0].type == kind:
            return replace(parts[0], is_writable=False)
        raise ValueError(f"there is no constructor {described(str(kind), parts)}")

    def _constructors(self, kind: Type) -> list[Entry]:
        found = self._methods(kind, str(kind).rpartition("::")[2])
        return [entry for entry in found if entry.is_defined]

    def _braced(self, kind: Type, braces: Braces) -> Value:
        if isinstance(kind, Array | Struct) and not self._constructors(kind):
            return self.filled(kind, braces)
        return self._constructed(kind, braces.items)

    def filled(self, kind: Type, braces: Braces) -> Value:
        """An array or a struct, item by item. Those that are left out get their defaults."""
        if isinstance(kind, Array):
            parts = self._items(kind, braces.items)
        else:
            assert isinstance(kind, Struct)
            given = dict(zip(braces.fields or kind.fields, braces.items, strict=False))
            if len(given) < len(braces.items) or given.keys() - kind.fields.keys():
                raise ValueError(f"the fields of {kind} are {', '.join(kind.fields)}")
            own = Scope(f"{kind}::", kind.file)
            fields = [
                self.initial(given[name], type_)
                if name in given
                else self.unit.initial(declared.value, type_, own)
                for name, (type_, declared) in kind.fields.items()
            ]
            parts = [one for one in fields if not isinstance(one.type, Resource)]
        return values.called(kind.glsl, kind, *(parts or [constant(0, BOOL)]))

    def _items(self, kind: Array, items: Sequence[Expression]) -> list[Value]:
        element = kind.element
        if len(items) == 1 and isinstance(items[0], Braces) and not isinstance(element, Array):
            is_scalar = isinstance(element, Number) and element.is_scalar
            if is_scalar or len(items[0].items) == kind.length > 1:  # as array<T, N> is written
                items = items[0].items
        has_rows = isinstance(element, Array) and any(isinstance(one, Braces) for one in items)
        if len(items) > (kind.length if has_rows else kind.count):
            raise ValueError(f"these are too many values for {kind}")
        parts: list[Value] = []
        for item in items:
            if isinstance(element, Array) and has_rows:
                parts += self._items(element, item.items if isinstance(item, Braces) else [item])
            else:
                parts.append(self.initial(item, kind.innermost))
        return parts + [self.initial(None, kind.innermost) for _ in range(kind.count - len(parts))]
