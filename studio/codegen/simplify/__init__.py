"""Cuts a shader down to what its compiled-in values leave, in the way that a person would.

Every pass takes a program whose names are unique, and whose entry is its last function.
"""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from studio.codegen.simplify.dead_code import without_dead_code
from studio.codegen.simplify.inlining import (
    formula_of,
    mentions,
    size_of,
    with_calls_inlined,
    with_formulas_inlined,
    without_go_betweens,
)
from studio.codegen.simplify.propagation import propagated
from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Call,
    Function,
    Name,
    Program,
    Variable,
    names_in,
    rewritten,
    substituted,
)
from studio.shaders.tree.symbols import reached

_MOST_ROUNDS = 30
_SHORT = 6  # nodes


@dataclass(frozen=True)
class Authorship:
    own: Collection[str]  # the effect's functions and variables, which stay as they are
    scaffolding: Collection[str]  # the studio's, which a reader does not need to see by name
    pinned: Collection[str]  # a later pass looks for these


def _without_scaffolding(program: Program, authorship: Authorship) -> Program:
    """What is mentioned once is written in its place."""
    uses, changing = mentions(*program), Writes(program).changing_globals
    once = [one for one in program if one.name in authorship.scaffolding and uses[one.name] == 1]
    values = {
        one.name: one.value
        for one in once
        if isinstance(one, Variable) and one.value and size_of(one.value) <= _SHORT
        if "const" not in one.qualifiers
        if not (names_in(one.value) | {one.name}) & changing
    }
    program = tuple(substituted(one, values) for one in program)
    return with_calls_inlined(program, {one.name for one in once if isinstance(one, Function)})


def simplified(program: Program, authorship: Authorship, flatten: bool) -> Program:
    entry = program[-1].name
    kept = {*authorship.own, *authorship.pinned}
    roots = [*(one.name for one in program if one.name in authorship.pinned), entry]
    for _ in range(_MOST_ROUNDS):
        before = program = reached(program, roots)
        program = reached(propagated(program, authorship.own), roots)
        program = without_dead_code(program, fixed=authorship.pinned)
        program = with_formulas_inlined(reached(program, roots), kept)
        if program == before and flatten:
            program = _without_scaffolding(program, authorship)
        if program == before and flatten:
            program = without_go_betweens(program, authorship.own)
        if program == before:
            break
    return reached(program, roots)


def with_values_for_calls(program: Program, authorship: Authorship) -> Program:
    """A formula with no arguments that only the entry asks for becomes a variable."""
    writes = Writes(program)
    values: dict[str, Variable] = {}
    for one in reversed(program[:-1]):
        if isinstance(one, Function) and not one.parameters and one.name not in authorship.own:
            formula = formula_of(one)
            others = (other for other in program[:-1] if other.name not in values)
            is_steady = formula and not writes.of(formula) and not writes.changing_globals
            if is_steady and one.name not in names_in(*others):
                values[one.name] = Variable(one.type, one.name, formula, notes=one.notes)

    def read(node: Any) -> Any:
        return Name(node.name) if isinstance(node, Call) and node.name in values else node

    return tuple(rewritten(values.get(one.name, one), read) for one in program)
