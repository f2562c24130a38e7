"""Derivatives for a host that has none.

`dFdx(x)` becomes `xAt(p + step) - x`, where `xAt` is as much of the code before it as `x` depends
on. Everything that depends on the position must have been lifted into parameters.
"""

from collections.abc import Container, Mapping
from typing import Any

from studio.codegen.simplify.dead_code import without_dead_code
from studio.codegen.simplify.inlining import with_calls_inlined
from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Binary,
    Body,
    Call,
    Expression,
    For,
    Function,
    If,
    Jump,
    Literal,
    Member,
    Name,
    Node,
    Program,
    Return,
    Statement,
    Variable,
    bodies,
    changed,
    heading_of,
    rewritten,
    root_of,
    walk,
    with_bodies,
)
from studio.shaders.tree.symbols import fresh, reached, spelling, with_fresh_variables
from studio.shaders.tree.types import Types

_BUILT_IN = ("dFdx", "dFdy", "fwidth")
_MOST_STEPS = 100
_ZERO = Literal("0.0")


class NoSlopeError(ValueError):
    pass


class Positions:
    """Which parameters always hold the pixel's position, and which are the same at every pixel."""

    def __init__(self, program: Program, steps: Mapping[str, Expression]) -> None:
        self.steps = dict(steps)  # how much each position changes from pixel to pixel
        self.steady = {one.name for one in program} - steps.keys()
        written = Writes(program).of(*program)
        calls = [node for node in walk(*program) if isinstance(node, Call)]
        for function in reversed(program):
            if isinstance(function, Function):
                passed = (call.arguments for call in calls if call.name == function.name)
                for one, arguments in zip(function.parameters, zip(*passed), strict=False):  # noqa: B905
                    if one.name not in written:
                        self._learn(one.name, arguments)

    def _learn(self, name: str, arguments: tuple[Expression, ...]) -> None:
        step, *others = {self.step_of(argument) for argument in arguments}
        if step is not None and not others:
            self.steps[name] = step
        elif all(one.name in self.steady for one in walk(*arguments) if isinstance(one, Name)):
            self.steady.add(name)

    def step_of(self, node: Expression) -> Expression | None:
        return self.steps.get(node.name) if isinstance(node, Name) else None


def _holds(site: Call, *nodes: Node) -> bool:
    return site in walk(*nodes)


def _unbroken(body: Body) -> list[Statement]:
    """The body without its ways out, which the neighbouring pixel must not take."""
    return [
        with_bodies(one, _unbroken)
        for one in body
        if not isinstance(one, Return) and not (isinstance(one, Jump) and one.word == "discard")
    ]


class _Slice:
    """The code that leads up to the first mention of `site`, and returns its argument."""

    def __init__(self, site: Call, kind: str) -> None:
        self._site, self._kind = site, kind
        self.counters: dict[Variable, str] = {}  # the turn to stop at, and each loop's counter

    def of(self, body: Body) -> Body:
        index = next(i for i, one in enumerate(body) if _holds(self._site, one))
        before, statement = _unbroken(body[:index]), body[index]
        if isinstance(statement, If) and not _holds(self._site, statement.test):
            return (*before, *self.of(next(b for b in bodies(statement) if _holds(self._site, *b))))
        if isinstance(statement, If) or not bodies(statement):
            return (*before, Return(self._site.arguments[0]))
        match statement:
            case For((Variable(kind, counter),), body=inner) if _holds(self._site, *inner):
                turn = Variable(kind, fresh("turn"))
                self.counters[turn] = counter
                stop = If(Binary("==", Name(counter), Name(turn.name)), self.of(inner))
                loop = changed(statement, body=(*with_fresh_variables(stop), *_unbroken(inner)))
                return (*before, loop, Return(Call(self._kind, (_ZERO,))))
        raise NoSlopeError


def _difference(site: Call, at: Call, positions: Positions, way: Expression | None) -> Expression:
    """`way` is 1 or -1 for each axis. Without it, the neighbours are to the right and below."""

    def towards(amount: Expression, axis: str) -> Expression:
        return Binary("*", amount, Member(way, axis) if axis else way) if way else amount

    def beside(axis: str) -> Expression:
        def moved(argument: Expression) -> Expression:
            if (step := positions.step_of(argument)) is None:
                return argument
            shift = (towards(step, axis) if one == axis else _ZERO for one in "xy")
            return Binary("+", argument, Call("vec2", tuple(shift)))

        return Call(at.name, tuple(map(moved, at.arguments)))

    (here,) = site.arguments
    changes = {axis: Binary("-", beside(axis), here) for axis in "xy"}
    if site.name == "fwidth":
        return Binary("+", *(Call("abs", (change,)) for change in changes.values()))
    if site.name in _BUILT_IN:
        return towards(changes[site.name[-1]], site.name[-1])
    return towards(Binary("-", Call("vec2", (beside("x"), beside("y"))), here), "")


def _replaced(body: Body, site: Call, steps: tuple[Variable, ...]) -> Body:
    """Only in the first statement that has it, since a later one may see other values."""
    index = next(i for i, one in enumerate(body) if _holds(site, one))
    statement = body[index]
    inner = bodies(statement)
    made: Body = ()
    slope = steps[-1]
    if isinstance(statement, Variable) and statement.value == site:
        made, statement = steps[:-1], changed(statement, value=slope.value)
    elif _holds(site, *heading_of(statement)):
        made = steps
        statement = rewritten(statement, lambda node: Name(slope.name) if node == site else node)
    else:
        first = next(i for i, one in enumerate(inner) if _holds(site, *one))
        inner[first] = _replaced(inner[first], site, steps)
    return (
        *body[:index],
        *made,
        with_bodies(statement, lambda _: inner.pop(0)),
        *body[index + 1 :],
    )


def _measured(
    program: Program, function: Function, site: Call, steps: Mapping[str, Expression], inward: str
) -> Program | None:
    """The program with one derivative less. None if the function is not given the position."""
    (value,), types, positions = site.arguments, Types(*program), Positions(program, steps)
    index, cut = program.index(function), _Slice(site, types.of(value))
    body = [one for one in cut.of(function.body) if getattr(one, "name", "") not in steps]
    given = [changed(one, qualifiers=()) for one in function.parameters]
    given += [Variable("vec2", name) for name in steps if function is program[-1]]
    name = fresh(f"{spelling(root_of(value)) or 'value'}At")
    helper = Function(types.of(value), name, (*given, *cut.counters), tuple(body))
    others = {one.name for one in program}
    *_, helper = without_dead_code((*program[:index], helper), fixed=others)  # type: ignore[assignment]
    arguments = [cut.counters.get(one, one.name) for one in helper.parameters]
    if set(arguments) - positions.steady - positions.steps.keys() - set(cut.counters.values()):
        return None
    at = Call(name, tuple(map(Name, arguments)))
    made = [
        Variable("vec2", fresh("way"), Call(inward, (Name(one),)))
        for one in arguments
        if inward and positions.steps.get(one) == list(steps.values())[-1]
    ][:1]
    difference = _difference(site, at, positions, Name(made[0].name) if made else None)
    made.append(Variable(types.of(site), fresh("slope"), difference))
    measured = changed(function, body=_replaced(function.body, site, tuple(made)))

    def written_once(node: Any) -> Any:
        is_value = isinstance(node, Variable) and node.value and Name(node.name) == value
        return changed(node, value=at) if is_value else node

    if not cut.counters and root_of(value) not in Writes(program).of(function):
        measured = rewritten(measured, written_once)
    return (*program[:index], *with_fresh_variables(helper), measured, *program[index + 1 :])


def without_derivatives(
    program: Program,
    steps: Mapping[str, Expression],
    slope_of: str,
    inward: str,
    kept: Container[str],
) -> Program:
    """`steps` has the entry's positions, and last the one that `inward` takes.

    `slope_of` is the function for both derivatives at once. `inward`, if there is one, gives the
    way to a pixel's neighbours. What is in `kept` stays, though nothing uses it yet.
    """
    roots = [one.name for one in program if one.name in kept or one is program[-1]]
    for _ in range(_MOST_STEPS):
        sites = (
            (function, node)
            for function in program
            if isinstance(function, Function) and function.name != slope_of
            for node in walk(function)
            if isinstance(node, Call) and node.name in (*_BUILT_IN, slope_of)
        )
        function, site = next(sites, (None, None))
        if function is None or site is None:
            return program
        before = program
        program = _measured(program, function, site, steps, inward) or with_calls_inlined(
            program, {function.name}
        )
        program = reached(program, roots)
        if program == before:
            break
    raise NoSlopeError
