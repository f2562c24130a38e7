"""Carries known values through a program, and drops the branches that they rule out."""

from collections import defaultdict
from collections.abc import Container
from typing import Any, TypeVar

from studio.codegen.simplify.folding import TRUE, Folder, Values, number_of
from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Block,
    Body,
    Call,
    Case,
    Evaluation,
    Expression,
    For,
    Function,
    If,
    Jump,
    Literal,
    Member,
    Name,
    Program,
    Return,
    Statement,
    Variable,
    changed,
    names_in,
    with_bodies,
    with_children,
)
from studio.shaders.tree.symbols import fresh, renamed
from studio.shaders.tree.types import Types

_Some = TypeVar("_Some", bound=Statement)
_Copies = dict[str, Expression]  # what each variable holds at a point of the code


def is_atom(node: Expression) -> bool:
    """Whether it is as cheap and as plain as a name."""
    if isinstance(node, Member):
        return isinstance(node.base, Name)
    return isinstance(node, Name | Literal) or number_of(node) is not None


def _forget(copies: _Copies, written: set[str]) -> None:
    for name, value in list(copies.items()) if written else ():
        if name in written or names_in(value) & written:
            del copies[name]


def _with_notes_of(removed: Statement, body: list[Statement]) -> list[Statement]:
    if not body or not removed.notes.above:
        return body
    notes = changed(body[0].notes, above=removed.notes.above + body[0].notes.above)
    return [changed(body[0], notes=notes), *body[1:]]


class _Propagation:
    def __init__(self, program: Program, own: Container[str]) -> None:
        self._own = own
        self._types, self._writes = Types(*program), Writes(program)
        self._folder = Folder(self._types, self._writes)
        self._constants: _Copies = {}
        self._changing = self._writes.of(*program)
        self._choices = {
            one.name
            for one in program
            if isinstance(one, Variable) and one.type == "int" and "const" in one.qualifiers
        }
        self._calls: dict[str, list[tuple[Expression, ...]]] = defaultdict(list)

    def program(self, program: Program) -> Program:
        done: dict[str, Any] = {}
        for variable in program:
            if isinstance(variable, Variable):
                (done[variable.name],) = self._body((variable,), self._constants)
                _forget(self._constants, self._writes.changing_globals)
        # Callers first, so that all calls of a function are known when its turn comes.
        for one in reversed(program):
            if isinstance(one, Function) and (one is program[-1] or one.name in self._calls):
                done[one.name] = self._function(one)
            for call in done[one.name].actions if one.name in done else ():
                if isinstance(call, Call):
                    self._calls[call.name].append(call.arguments)
        return tuple(done.get(one.name, one) for one in program)

    def _function(self, function: Function) -> Function:
        """A switch, a choice or a zero that every call passes is taken for granted."""
        copies, body = dict(self._constants), function.body
        passed = zip(*self._calls[function.name], strict=True)
        steady: dict[tuple[Expression, ...], Variable] = {}
        for parameter, arguments in zip(function.parameters, passed, strict=False):
            if parameter.name not in self._changing and all(map(is_atom, arguments)):
                twin = steady.setdefault(arguments, parameter)
                is_lifted = parameter.name not in self._own and isinstance(arguments[0], Name)
                if twin is not parameter and twin.type == parameter.type and is_lifted:
                    copies[parameter.name] = Name(twin.name)
            sets = list(map(self._folder.values, arguments))
            if len(set(arguments)) == 1 and self._decides(arguments[0], parameter):
                name = fresh(parameter.name)
                self._types.variables[name] = parameter.type
                self._changing |= {name} if parameter.name in self._changing else set()
                rest = (renamed(one, {parameter.name: name}) for one in body)
                if parameter.name in names_in(*body):
                    body = (Variable(parameter.type, name, arguments[0]), *rest)
            elif parameter.name not in self._changing and all(sets):
                self._folder.known[parameter.name] = Values().union(*sets)
        return changed(function, body=tuple(self._body(body, copies)))

    def _decides(self, value: Expression, parameter: Variable) -> bool:
        if self._types.of(value) != parameter.type:
            return False
        if isinstance(value, Name):
            return value.name in self._choices
        return value == TRUE or number_of(value) == 0

    def _expression(self, node: Any, copies: _Copies) -> Any:
        if isinstance(node, Name):
            value = copies.get(node.name, node)
            return value if is_atom(value) else node
        if isinstance(node, Member) and isinstance(node.base, Name) and node.base.name in copies:
            part = self._folder.folded(Member(copies[node.base.name], node.name))
            if is_atom(part):
                return part
        return self._folder.folded(with_children(node, lambda one: self._expression(one, copies)))

    def _heading(self, node: _Some, copies: _Copies) -> _Some:
        """The statement with its own expressions simplified, and not those of its bodies."""
        return with_children(
            node, lambda one: one if isinstance(one, Statement) else self._expression(one, copies)
        )

    def _remember(self, name: str, value: Expression, copies: _Copies) -> None:
        if self._types.of(value) != self._types.variables.get(name) or name in names_in(value):
            return
        # The author's names for things are worth their lines, unless they now stand for nothing.
        is_nothing = number_of(value) == 0 or self._types.of(value) == "bool"
        if not self._writes.of(value) and (name not in self._own or is_nothing):
            copies[name] = value

    def _variable(self, node: Variable, copies: _Copies) -> Variable:
        _forget(copies, self._writes.of(node))
        node = self._heading(node, copies)
        if node.value is not None and not is_atom(node.value) and node.name not in self._changing:
            twins = (name for name, value in copies.items() if value == node.value)
            twin = next((name for name in twins if name not in self._changing), None)
            node = changed(node, value=Name(twin)) if twin and node.name not in self._own else node
        if node.value is not None:
            is_constant = "const" in node.qualifiers
            if is_constant or (node.type == "int" and node.name not in self._changing):
                self._folder.known[node.name] = self._folder.values(node.value)
            is_named = is_constant and node.type != "bool" and not isinstance(node.value, Name)
            if not is_named:
                self._remember(node.name, node.value, copies)
        return node

    def _assignment(self, node: Evaluation, step: Assignment, copies: _Copies) -> list[Statement]:
        _forget(copies, self._writes.of(step.value, step.target))
        sign, target, value = step.sign, step.target, self._expression(step.value, copies)
        if sign != "=" and number_of(old := self._expression(target, copies)) is not None:
            sign, value = "=", self._folder.folded(Binary(sign[:-1], old, value))
        idle = {"+=": 0, "-=": 0, "*=": 1, "/=": 1}.get(sign, "never")
        held = copies.get(target.name) if isinstance(target, Name) else None
        if number_of(value) == idle or (sign == "=" and value in (target, held)):
            return []
        _forget(copies, self._writes.of(step))
        if sign == "=" and isinstance(target, Name):
            self._remember(target.name, value, copies)
        target = self._expression(target, copies) if not isinstance(target, Name) else target
        return [changed(node, expression=Assignment(sign, target, value))]

    def _if(self, node: If, copies: _Copies) -> list[Statement]:
        _forget(copies, self._writes.of(node.test))
        node = self._heading(node, copies)
        if node.test == TRUE:
            return _with_notes_of(node, self._body(node.then, copies))
        if isinstance(node.test, Literal):
            return self._body(node.otherwise, copies)
        node = with_bodies(node, lambda body: self._body(body, dict(copies)))
        _forget(copies, self._writes.of(node))
        return [node]

    def _statement(self, node: Statement, copies: _Copies) -> list[Statement]:
        match node:
            case Variable():
                return [self._variable(node, copies)]
            case Evaluation(Assignment() as step):
                return self._assignment(node, step, copies)
            case If():
                return self._if(node, copies)
            case Block(body):
                return _with_notes_of(node, self._body(body, copies))
        _forget(copies, self._writes.of(node))
        if isinstance(node, For):
            node = changed(node, start=tuple(self._heading(one, copies) for one in node.start))
        node = self._heading(node, copies)
        return [with_bodies(node, lambda body: self._body(body, dict(copies)))]

    def _body(self, body: Body, copies: _Copies) -> list[Statement]:
        done: list[Statement] = []
        at_start = dict(copies)
        for statement in body:
            if isinstance(statement, Case):
                copies = dict(at_start)
            elif done and isinstance(done[-1], Return | Jump):
                continue
            done += self._statement(statement, copies)
        return done


def propagated(program: Program, own: Container[str]) -> Program:
    """The program's entry comes last. `own` has the names that the effect's author gave."""
    return _Propagation(program, own).program(program)
