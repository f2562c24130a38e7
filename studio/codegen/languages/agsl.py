"""AGSL, which is Skia's language: GLSL ES 1.00, with Metal's names for the types."""

import math

from studio.codegen.languages import es100
from studio.codegen.languages.metal import metal_type
from studio.codegen.simplify.folding import number_of
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Call,
    Evaluation,
    Expression,
    For,
    Function,
    Name,
    Node,
    Program,
    Variable,
    walk,
)
from studio.shaders.tree.printing import Printer

# Android 13 refuses a program of more nodes than this, once its loops and calls are written out.
SIZE_LIMIT = 100_000
_READ_SIZE = 16  # of the host's function that reads a picture
_TURNS = (2000, 1000, 500, 250, 128, 64, 32)


class AgslPrinter(Printer):
    def type(self, kind: str) -> str:
        return metal_type(kind)


def _turns(loop: For, constants: dict[str, Expression]) -> int:
    def value(node: Expression) -> float:
        known = constants.get(node.name, node) if isinstance(node, Name) else node
        return number_of(known) or 0

    match loop:
        case For((Variable(_, _, Expression() as first),), Binary(sign, _, last), step):
            stride = abs(value(step.value)) if isinstance(step, Assignment) else 1
            return math.ceil(abs(value(last) - value(first)) / (stride or 1)) + ("=" in sign)
    return 1


def unrolled_size(program: Program) -> int:
    """About what Skia counts for the last function."""
    variables = (one for one in walk(*program) if isinstance(one, Variable))
    constants = {
        one.name: one.value for one in variables if "const" in one.qualifiers and one.value
    }
    functions: dict[str, int] = {}

    def size(node: Node) -> int:
        within = sum(map(size, node.parts))
        match node:
            case Call(name) if name.startswith("read") and "#" not in name:
                return within + _READ_SIZE
            case Call(name):
                return within + functions.get(name, 1)
            case For(test=Expression() as test):
                return (within - size(test) + 2) * _turns(node, constants)
            case Variable() | Evaluation():
                return within
        return within + 1

    for one in program:
        if isinstance(one, Function):
            functions[one.name] = size(one)
    return functions[program[-1].name]


def with_counted_loops(program: Program) -> tuple[Program, list[str]]:
    """Loops of no fixed length get as many turns as fit. Also returns what the user must know."""
    for turns in _TURNS:
        counted = es100.with_counted_loops(program, turns)
        if unrolled_size(counted) <= SIZE_LIMIT:
            cut = f"a loop without a constant bound stops after {turns} turns."
            return counted, [] if counted == program else [cut]
    too_large = (
        "with its loops written out it is too large for Android 13, where it will fail to "
        "compile. Give its loops fewer turns."
    )
    return es100.with_counted_loops(program), [too_large]
