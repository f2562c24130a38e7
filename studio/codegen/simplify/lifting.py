"""Turns globals into locals of the entry, which it passes to the functions that use them."""

from collections.abc import Container, Iterable, Mapping
from typing import Any

from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Assignment,
    Call,
    Evaluation,
    Function,
    Name,
    Program,
    Statement,
    Variable,
    changed,
    names_in,
    rewritten,
)
from studio.shaders.tree.symbols import fresh, renamed


def is_computed(one: Statement) -> bool:
    """Whether it is a global that the shader sets, and neither a constant nor the host's."""
    return isinstance(one, Variable) and not {"const", "uniform"} & set(one.qualifiers)


def _uses(program: Program) -> dict[str, set[str]]:
    """Every name that each global or function depends on, however indirectly."""
    uses: dict[str, set[str]] = {}
    for one in program:
        direct = names_in(one)
        uses[one.name] = direct.union(*(uses.get(name, ()) for name in direct))
    return uses


def dependents(program: Program, names: Iterable[str]) -> set[str]:
    """These globals, and those that are worked out from them."""
    names, uses = set(names), _uses(program)
    return names | {one.name for one in program if is_computed(one) and uses[one.name] & names}


def _with_first_steps(program: Program, steps: dict[str, Statement]) -> Function:
    """The entry, with each global's step just before it is first needed."""
    entry, uses, steps = program[-1], _uses(program), dict(steps)
    assert isinstance(entry, Function)
    # What starts from a variable that later changes cannot wait.
    can_wait = not Writes(program).changing_globals
    body: list[Statement] = []
    for statement in entry.body:
        needed = names_in(statement)
        needed = needed.union(*(uses.get(name, ()) for name in needed))
        body += [steps.pop(name) for name in list(steps) if name in needed or not can_wait]
        body.append(statement)
    return changed(entry, body=tuple(body))


def lifted(program: Program, names: Container[str], spellings: Mapping[str, str]) -> Program:
    """`names` must hold their own dependents. Those that the host gives stay declared.

    `spellings` has what the effect's author calls some of them.
    """
    moved = {one.name: one for one in program if isinstance(one, Variable) and one.name in names}
    local: dict[str, Statement] = {n: one for n, one in moved.items() if is_computed(one)}
    entry = _with_first_steps(program, local)
    writes = Writes(program)
    passed: dict[str, list[str]] = {}

    def with_arguments(node: Any) -> Any:
        if isinstance(node, Call) and node.name in passed:
            return Call(node.name, (*node.arguments, *map(Name, passed[node.name])))
        return node

    def with_parameters(function: Function) -> Function:
        written = writes.of(function)
        function = rewritten(function, with_arguments)
        used = names_in(function)
        passed[function.name] = [name for name in moved if name in used]
        added = [
            Variable(
                one.type, name, size=one.size, qualifiers=("inout",) if name in written else ()
            )
            for name, one in moved.items()
            if name in used
        ]
        function = changed(function, parameters=(*function.parameters, *added))
        return renamed(
            function, {one.name: fresh(spellings.get(one.name, one.name)) for one in added}
        )

    rest = [
        with_parameters(one) if isinstance(one, Function) else one
        for one in program[:-1]
        if one.name not in local
    ]
    return (*rest, rewritten(entry, with_arguments))


def set_by_entry(program: Program) -> Program:
    """Globals get their first values in the entry, since GLSL ES wants constants there.

    Those that only the entry uses become its locals.
    """
    shared = names_in(*(one for one in program[:-1] if isinstance(one, Function)))
    steps: dict[str, Statement] = {}
    rest: list[Any] = []
    for one in program[:-1]:
        if not (isinstance(one, Variable) and is_computed(one)):
            rest.append(one)
        elif one.name not in shared:
            steps[one.name] = one
        else:
            rest.append(changed(one, value=None))
            if one.value is not None:
                steps[one.name] = Evaluation(Assignment("=", Name(one.name), one.value))
    return (*rest, _with_first_steps(program, steps))
