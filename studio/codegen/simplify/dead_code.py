"""Removes the variables, parameters and statements that the result does not depend on."""

from collections.abc import Container
from typing import Any

from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Assignment,
    Body,
    Call,
    Evaluation,
    For,
    Function,
    If,
    Name,
    Program,
    Statement,
    Unary,
    Variable,
    bodies,
    changed,
    heading_of,
    names_in,
    rewritten_around,
    with_bodies,
)

_REMOVABLE = Variable | Evaluation | If | For


def _needed(program: Program, writes: Writes) -> set[str]:
    """A variable is needed if what is returned, or another that is needed, depends on it."""
    needed = {"discard"}
    sources: list[tuple[set[str], set[str]]] = []  # what is written, and what that depends on

    def visit(node: Statement, tests: set[str]) -> None:
        heading = heading_of(node)
        read, written = names_in(*heading) | tests, writes.of(*heading)
        if isinstance(node, Variable):
            written.add(node.name)
            needed.update([node.name] if node.is_output else [])
        if not isinstance(node, _REMOVABLE):
            needed.update(read)
        # Whatever stays in the code needs all that it mentions.
        sources.append((written, read))
        for inner in node.parts:
            if isinstance(inner, Statement):
                visit(inner, read)

    for one in program:
        visit(one, set())
    while found := [read for written, read in sources if written & needed and read - needed]:
        needed.update(*found)
    return needed


def _merged(body: list[Statement], writes: Writes) -> list[Statement]:
    """A variable whose first value is never read starts with its second."""
    waiting: dict[str, int] = {}
    done: dict[int, Statement] = {}
    for index, statement in enumerate(body):
        match statement:
            case Evaluation(Assignment("=", Name(name), value)) if (
                name in waiting and name not in names_in(value)
            ):
                statement = changed(done.pop(waiting.pop(name)), value=value, notes=statement.notes)
        for name in names_in(statement) & waiting.keys():
            del waiting[name]
        if isinstance(statement, Variable) and not writes.of(statement):
            waiting[statement.name] = index
        done[index] = statement
    return list(done.values())


def _live(body: Body, needed: set[str], writes: Writes) -> list[Statement]:
    kept: list[Statement] = []
    for statement in body:
        statement = with_bodies(statement, lambda inner: _live(inner, needed, writes))
        if isinstance(statement, Variable) and statement.name in needed:
            kept.append(statement)
        elif isinstance(statement, _REMOVABLE):
            if any(bodies(statement)) or writes.of(*heading_of(statement)) & needed:
                kept.append(_tidied(statement))
        else:
            kept.append(statement)
    return _merged(kept, writes)


def _tidied(statement: Statement) -> Statement:
    if isinstance(statement, If) and not statement.then and statement.otherwise:
        test = Unary("!", statement.test)
        return changed(statement, test=test, then=statement.otherwise, otherwise=())
    return statement


def _without(node: Any, field: str, places: set[int] | None) -> Any:
    if not places:
        return node
    kept = tuple(one for index, one in enumerate(getattr(node, field)) if index not in places)
    return changed(node, **{field: kept})


def without_dead_code(program: Program, fixed: Container[str]) -> Program:
    """The functions in `fixed` keep their parameters."""
    writes = Writes(program)
    needed = _needed(program, writes)
    functions = {
        one.name: with_bodies(one, lambda body: _live(body, needed, writes))
        for one in program
        if isinstance(one, Function)
    }
    program = tuple(functions.get(one.name, one) for one in program)
    mentioned = names_in(*program)
    unused = {
        name: {i for i, one in enumerate(function.parameters) if one.name not in mentioned}
        for name, function in functions.items()
        if name not in fixed
    }
    for call in (action for one in program for action in one.actions):
        if isinstance(call, Call) and unused.get(call.name):
            unused[call.name] -= {i for i, one in enumerate(call.arguments) if writes.of(one)}

    def calls_shortened(node: Any) -> Any:
        return (
            _without(node, "arguments", unused.get(node.name)) if isinstance(node, Call) else node
        )

    shorter = {name for name, places in unused.items() if places}
    program = tuple(rewritten_around(one, shorter, calls_shortened) for one in program)
    return tuple(_without(one, "parameters", unused.get(one.name)) for one in program)
