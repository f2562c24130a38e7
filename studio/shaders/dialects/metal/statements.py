"""Lowers statements, and so the bodies of functions."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from studio.shaders.dialects.metal import types
from studio.shaders.dialects.metal.arrays import START, item_of, whole_array
from studio.shaders.dialects.metal.expressions import Expressions
from studio.shaders.dialects.metal.nodes import (
    Alias,
    Braces,
    Declaration,
    ForEach,
    Record,
    Routine,
    TypeName,
)
from studio.shaders.dialects.metal.overloads import Match, Slot
from studio.shaders.dialects.metal.types import BOOL, INT, Array, Pointer, Resource, Struct, Type
from studio.shaders.dialects.metal.values import NOTHING, Value, converted
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Block,
    Body,
    Case,
    Evaluation,
    Expression,
    For,
    Function,
    If,
    Increment,
    Index,
    Jump,
    Literal,
    Member,
    Name,
    Notes,
    Return,
    Statement,
    Switch,
    Variable,
    While,
    changed,
    root_of,
)


def variable(name: str, kind: Type, notes: Notes, *qualifiers: str) -> Variable:
    whole = kind.target if isinstance(kind, Pointer) else kind
    size = Literal(str(whole.count)) if isinstance(whole, Array) else None
    return Variable(kind.glsl, name, None, size, qualifiers, notes=notes)


class Statements(Expressions):
    _result: Type | None = None  # none until a function with `auto` has returned
    _has_returned = False
    _made: Expression | None = None  # what a constructor returns
    _aliased: frozenset[str] = frozenset()  # variables that references stand for

    def function(self, match: Match) -> tuple[Function, Type]:
        """The function, with no name yet, and the type of its result."""
        routine = match.entry.routine
        self.unit.step(routine.notes.line)
        parameters = [
            self._parameter(one, slot)
            for one, slot in zip(routine.parameters, match.slots, strict=True)
        ]
        opening: list[Statement] = []
        if routine.result is None:
            opening = self._start_constructor(routine)
        elif routine.result.is_pointer:
            raise ValueError("returning a pointer is not supported")
        elif routine.result.name != "auto":
            self._result = self.unit.type_of(routine.result, self.scope)
        if match.receiver:
            own = Declaration(TypeName("", is_pointer=True), self.unit.names.unused("self"))
            parameters.insert(0, self._parameter(own, match.receiver))
            self.scope = replace(self.scope, receiver=self.value(Name(own.name)))
        body = (*opening, *self._body(match.entry.body))
        if self._made:
            body += (Return(self._made),)
        result = self._result or types.VOID
        if result != types.VOID and not self._has_returned:
            self.unit.step(routine.notes.line)
            raise ValueError(f"`{routine.name}` must return {result}, and returns nothing")
        kind = (
            result.glsl.replace("[]", f"[{result.count}]")
            if isinstance(result, Array)
            else result.glsl
        )
        return Function(kind, "", tuple(filter(None, parameters)), body), result

    def _parameter(self, declared: Declaration, slot: Slot) -> Variable | None:
        if isinstance(slot.type, Resource):
            self.scope.bound[declared.name] = Value(NOTHING, slot.type)
            return None
        name, kind = self.unit.names.local(declared.name), declared.type
        is_copy = not (kind.is_const or kind.is_pointer or kind.sizes)
        self.scope.bound[declared.name] = Value(
            Name(name), slot.type, False, slot.is_shared or is_copy
        )
        return variable(name, slot.type, Notes(), *(["inout"] if slot.is_shared else []))

    def _start_constructor(self, routine: Routine) -> list[Statement]:
        struct = self.unit.type_of(TypeName(f"::{self.scope.namespace[:-2]}"), self.scope)
        assert isinstance(struct, Struct)
        name = self.unit.names.unused("self")
        made = Value(Name(name), struct, is_writable=True)
        self._result, self._made, self._has_returned = struct, made.code, True
        self.scope = replace(self.scope, receiver=made)
        blank = self.filled(struct, Braces(()))
        opening: list[Statement] = [Variable(struct.glsl, name, blank.code)]
        for field, node in routine.initialisers:
            place = self.member(made, field)
            if not isinstance(place.type, Resource):
                given = self.initial(node, place.type)
                opening.append(Evaluation(Assignment("=", place.code, given.code)))
        return opening

    # Declarations

    def declare(self, node: Declaration, name: str = "") -> list[Statement]:
        """Bind a variable in the scope. A global is given its `name`."""
        self.unit.step(node.notes.line)
        declared = node.type
        if declared.is_pointer or (declared.is_reference and not declared.is_const):
            return self._alias(node)
        if declared.name == "auto":
            value = self.value(node.value or NOTHING)
            if isinstance(value.type, Pointer) or value.offset:
                return self._alias(node)
        else:
            kind = self.unit.type_of(declared, self.scope, node.value)
            is_blank = isinstance(kind, Array) and not node.value
            value = Value(NOTHING, kind) if is_blank else self.initial(node.value, kind)
        return self._bind(node, value, name)

    def _bind(self, node: Declaration, value: Value, name: str = "") -> list[Statement]:
        if node.name in self.scope.bound.maps[0]:
            raise ValueError(f"`{node.name}` is declared twice")
        if value.type == types.VOID:
            raise ValueError("a variable cannot be void")
        if isinstance(value.type, Resource):
            self.scope.bound[node.name] = value
            return []
        name = name or self.unit.names.local(node.name)
        if name in self._aliased:
            name = self.unit.names.unused(name)
        is_const = node.type.is_const
        is_constant, known = is_const and value.is_constant, value.known if is_const else ()
        self.scope.bound[node.name] = Value(
            Name(name), value.type, is_constant, not is_const, known
        )
        declared = variable(name, value.type, node.notes, *(["const"] if is_constant else []))
        return [changed(declared, value=None if value.code is NOTHING else value.code)]

    def _alias(self, node: Declaration) -> list[Statement]:
        """A reference or a pointer stands for a place, whose indices are worked out only now."""
        if node.value is None:
            raise ValueError("a pointer that is set later is not supported")
        place = self.value(node.value)
        statements: list[Statement] = []

        def kept(index: Expression) -> Expression:
            if isinstance(index, Literal):
                return index
            name = self.unit.names.unused(f"{node.name}Index")
            statements.append(Variable("int", name, index))
            return Name(name)

        def fixed(code: Expression) -> Expression:
            if isinstance(code, Index):
                return Index(fixed(code.base), kept(code.index))
            return changed(code, base=fixed(code.base)) if isinstance(code, Member) else code

        if not root_of(place.code) and not isinstance(place.type, Resource):
            return self._bind(node, whole_array(place))
        self._aliased |= {root_of(place.code)}
        is_pointer = node.type.is_pointer and isinstance(place.type, Array)
        offset = kept(place.offset) if place.offset else START if is_pointer else None
        self.scope.bound[node.name] = replace(place, code=fixed(place.code), offset=offset)
        return statements

    # Statements

    @contextmanager
    def _inner_scope(self) -> Iterator[None]:
        outer, self.scope = self.scope, self.scope.inner()
        yield
        self.scope = outer

    def _body(self, body: Sequence[Statement]) -> Body:
        return tuple(lowered for one in body for lowered in self._statement(one))

    def _block(self, body: Sequence[Statement]) -> Body:
        with self._inner_scope():
            return self._body(body)

    def _test(self, node: Expression) -> Expression:
        value = self.value(node)
        if not value.number.is_scalar:
            raise ValueError(f"a condition cannot be {value.type}. Use any() or all()")
        return converted(value, BOOL).code

    def _statement(self, node: Statement) -> list[Statement]:
        self.unit.step(node.notes.line)
        match node:
            case Declaration():
                return self.declare(node)
            case Evaluation(expression):
                code = self.value(expression).code
                return [] if code is NOTHING else [changed(node, expression=code)]
            case Return(value):
                return self._return(node, value)
            case If(test, then, otherwise):
                test, then = self._test(test), self._block(then)
                return [changed(node, test=test, then=then, otherwise=self._block(otherwise))]
            case For():
                with self._inner_scope():
                    return [self._for(node)]
            case ForEach():
                with self._inner_scope():
                    return [self._for_each(node)]
            case While(test, body):
                return [changed(node, test=self._test(test), body=self._block(body))]
            case Switch(value, body):
                chosen = converted(self.value(value), INT).code
                return [changed(node, value=chosen, body=self._block(body))]
            case Case(value) if value:
                return [changed(node, value=Literal(str(converted(self.value(value), INT).whole)))]
            case Block(body):
                return [changed(node, body=self._block(body))]
            case Jump("discard"):
                raise ValueError("`discard` is not Metal. Return half4(0)")
            case Case() | Jump():
                return [node]
            case Alias(name, kind):
                self.scope.bound[name] = self.unit.type_of(kind, self.scope)
            case Routine(start=int()):
                raise ValueError("a function cannot stand inside another. Is a `}` missing?")
            case Record():  # another function may have one of its name
                namespace = f"{self.scope.namespace}{self.unit.names.unused('local')}::"
                self.unit.declarations.add([node], namespace)
                self.scope = replace(self.scope, namespace=namespace)
            case _:
                self.unit.declarations.add([node], self.scope.namespace)
        return []

    def _return(self, node: Return, value: Expression | None) -> list[Statement]:
        self._has_returned = True
        if value is None:
            if not self._made and self._result not in (None, types.VOID):
                raise ValueError(f"`return` needs a value of {self._result}")
            return [changed(node, value=self._made)]
        found = self.initial(value, self._result) if self._result else self.value(value)
        self._result = found.type
        if isinstance(found.type, Resource):
            return [Evaluation(found.code), Return()] if found.code is not NOTHING else [Return()]
        return [changed(node, value=found.code)]

    def _for(self, node: For) -> Statement:
        start = self._body(node.start)
        test = self._test(node.test) if node.test else None
        step = self.value(node.step).code if node.step else None
        loop = changed(node, start=start, test=test, step=step, body=self._block(node.body))
        if len({(one.type, one.qualifiers) for one in start if isinstance(one, Variable)}) > 1:
            return Block((*start, changed(loop, start=())))
        return loop

    def _for_each(self, node: ForEach) -> Statement:
        items = self.value(node.items)
        if not isinstance(items.type, Array):
            raise ValueError(f"`for` cannot go through {items.type}")
        index = Name(self.unit.names.unused(f"{node.variable.name}Index"))
        self.scope.bound[index.name] = item_of(items, Value(index, INT))
        with self._inner_scope():
            body = self._body([changed(node.variable, value=index), *node.body])
        test = Binary("<", index, Literal(str(items.type.length)))
        start = (Variable("int", index.name, Literal("0")),)
        return For(start, test, Increment("++", index, True), body, notes=node.notes)
