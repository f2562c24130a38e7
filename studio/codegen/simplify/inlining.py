"""Writes a function's body in the place of its call."""

from collections import Counter
from collections.abc import Container
from typing import Any

from studio.codegen.simplify.folding import Folder
from studio.codegen.simplify.propagation import is_atom
from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Body,
    Call,
    Conditional,
    Evaluation,
    Expression,
    For,
    Function,
    If,
    Member,
    Name,
    Node,
    Notes,
    Program,
    Return,
    Statement,
    Switch,
    Variable,
    While,
    changed,
    heading_of,
    names_in,
    rewritten,
    rewritten_around,
    substituted,
    walk,
    with_bodies,
    with_children,
)
from studio.shaders.tree.symbols import fresh, with_fresh_variables
from studio.shaders.tree.types import Types

_SHORT = 8  # nodes: an argument up to this size reads well in the place of its parameter


def size_of(node: Node) -> int:
    return sum(1 for _ in walk(node))


def mentions(*nodes: Node) -> Counter[str]:
    return Counter(node.name for node in walk(*nodes) if isinstance(node, Name | Call))


def formula_of(function: Function) -> Expression | None:
    """What a function returns, if it does nothing else."""
    match function.body:
        case (Return(value),):
            return value
    return None


def with_formulas_inlined(program: Program, kept: Container[str]) -> Program:
    """A call gives way to the function's formula wherever that is about as short."""
    types, writes = Types(*program), Writes(program)
    folder = Folder(types, writes)

    formulas = {
        name: formula
        for name, function in types.functions.items()
        if name not in kept and (formula := formula_of(function))
    }

    def inlined(node: Any) -> Any:
        """`f(x).a` may be short where `f(x)` is not."""
        call = node.base if isinstance(node, Member) else node
        if not isinstance(call, Call) or call.name not in formulas:
            return node
        function, formula = types.functions[call.name], formulas[call.name]
        if writes.of(call, formula):
            return node
        pairs = list(zip(function.parameters, call.arguments, strict=True))
        if any(types.of(argument) != parameter.type for parameter, argument in pairs):
            return node
        formula = substituted(formula, {one.name: argument for one, argument in pairs})
        fits = types.of(formula) in (function.type, "")
        formula = rewritten(_with_result(node, call, formula), folder.folded)
        is_leaf = types.functions.keys().isdisjoint(names_in(function) - {function.name})
        room = size_of(node) + (2 if is_leaf else 0) if call.arguments else 6
        return formula if fits and size_of(formula) <= room else node

    return tuple(rewritten_around(one, formulas, inlined) for one in program)


def _forwarded(first: Statement, second: Statement, uses: Counter[str]) -> Statement | None:
    """One statement for two, if the second alone reads the variable that the first declares."""
    if not isinstance(first, Variable) or first.value is None or first.size or first.notes.beside:
        return None
    name, value = first.name, first.value
    if isinstance(second, Return) and second.value == Name(name) and not any(second.notes.above):
        return Return(value, notes=first.notes)
    if (
        size_of(value) > _SHORT
        or size_of(value) + size_of(second) > 2 * _SHORT
        or any(first.notes.above)
    ):
        return None
    match second:
        case Evaluation(Assignment("=", Name(target), later)) if target == name:
            if mentions(later)[name] == 1:
                return changed(first, value=substituted(later, {name: value}))
        case Variable() | Return() if uses[name] == mentions(second)[name] == 1:
            return substituted(second, {name: value})
    return None


def without_go_betweens(program: Program, own: Container[str]) -> Program:
    """A variable of the studio's that only hands a value to the next line goes."""
    types, writes, uses = Types(*program), Writes(program), mentions(*program)

    def can_go(first: Statement, second: Statement) -> bool:
        if not isinstance(first, Variable) or first.value is None or first.name in own:
            return False
        is_exact = types.of(first.value) == first.type and "const" not in first.qualifiers
        return is_exact and writes.of(first, second) <= {first.name}

    def shortened(body: Body) -> list[Statement]:
        done: list[Statement] = []
        for statement in body:
            if (
                done
                and can_go(done[-1], statement)
                and (both := _forwarded(done[-1], statement, uses))
            ):
                done[-1] = both
            else:
                done.append(with_bodies(statement, shortened))
        return done

    return tuple(with_bodies(one, shortened) for one in program)


def _returns(*nodes: Node) -> bool:
    return any(isinstance(node, Return) for node in walk(*nodes))


def _without_returns(body: Body, result: str) -> Body:
    """The body with `else` in the place of early returns."""
    index = next((i for i, one in enumerate(body) if _returns(one)), None)
    if index is None:
        return body
    before, statement, rest = body[:index], body[index], body[index + 1 :]
    if not isinstance(statement, Return):
        branched = with_bodies(
            statement, lambda branch: _without_returns(branch + with_fresh_variables(*rest), result)
        )
        return (*before, branched)
    if statement.value is None:
        return before
    step = Assignment("=", Name(result), statement.value)
    return (*before, Evaluation(step, notes=statement.notes))


def _with_result(node: Any, call: Call, result: Expression) -> Any:
    if node is call:
        return result
    return with_children(node, lambda child: _with_result(child, call, result))


def _is_choice(node: Node) -> bool:
    """Whether some of its operands may not be evaluated."""
    return isinstance(node, Conditional) or (isinstance(node, Binary) and node.sign in ("&&", "||"))


class _Inliner:
    def __init__(self, program: Program, wanted: Container[str]) -> None:
        self._types, self._writes, self._wanted = Types(*program), Writes(program), wanted

    def body(self, body: Body) -> list[Statement]:
        done: list[Statement] = []
        for statement in body:
            call = self._first_call(statement)
            if call is None:
                done.append(with_bodies(statement, self.body))
            else:
                done += self.body(self._expanded(statement, call))
        return done

    def _first_call(self, statement: Statement) -> Call | None:
        """One that can run before the rest of the statement."""
        if not isinstance(statement, Variable | Evaluation | Return | If):
            return None
        parts = heading_of(statement)
        if parts and isinstance(parts[0], Assignment):
            parts = parts[0].parts
        for call in walk(*parts):
            if isinstance(call, Call) and call.name in self._wanted:
                function = self._types.functions[call.name]
                rest = [_with_result(part, call, Name("")) for part in parts]
                can_move = not self._writes.of(*rest) and not self._writes.of(call) & names_in(
                    *rest
                )
                is_certain = not self._writes.of(call) or not any(map(_is_choice, walk(*rest)))
                loops = (one for one in walk(function) if isinstance(one, For | While | Switch))
                can_end = not _returns(*loops)
                if (call is parts[-1] or (can_move and is_certain)) and can_end:
                    return call
        return None

    def _bound(self, call: Call) -> Body:
        """A copy of the function's body that reads the call's arguments."""
        (function,) = with_fresh_variables(self._types.functions[call.name])
        self._types.learn(*function.parts)
        uses, written = mentions(function), self._writes.of(function, call)
        held, values = [], {}
        for parameter, argument in zip(function.parameters, call.arguments, strict=True):
            is_steady = not ({parameter.name} | names_in(argument)) & written
            is_small = is_atom(argument) or (
                uses[parameter.name] < 2 and size_of(argument) <= _SHORT
            )
            is_same = self._types.of(argument) == parameter.type and not self._writes.of(argument)
            if parameter.is_output or (is_steady and is_small and is_same):
                values[parameter.name] = argument
            else:
                held.append(changed(parameter, value=argument, qualifiers=(), notes=Notes()))
        return (*held, *(substituted(one, values) for one in function.body))

    def _expanded(self, statement: Statement, call: Call) -> Body:
        body, kind = self._bound(call), self._types.functions[call.name].type
        if isinstance(statement, Return) and statement.value is call:
            return body
        result: Expression | None
        if body and isinstance(body[-1], Return) and not _returns(*body[:-1]):
            *before, result, notes = *body[:-1], body[-1].value, body[-1].notes
            statement = changed(statement, notes=notes) if any(notes.above) else statement
        else:
            result = Name(fresh(call.name))
            before = list(_without_returns(body, result.name))
            if kind != "void":
                before.insert(0, Variable(kind, result.name))
            self._types.learn(*before)
        if kind == "void" or result is None:
            return tuple(before)
        return (*before, _with_result(statement, call, result))


def with_calls_inlined(program: Program, wanted: Container[str]) -> Program:
    """Calls of the wanted functions stay only where they cannot be moved."""
    inliner = _Inliner(program, wanted)
    return tuple(with_bodies(one, inliner.body) for one in program)
