"""GLSL ES 1.00, which WebGL 1 takes: counted loops, and no operations on bits."""

import re
from typing import Any

from studio.codegen.simplify.folding import number_of
from studio.foundation import limits
from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Block,
    Body,
    Call,
    Evaluation,
    Expression,
    For,
    Function,
    If,
    Increment,
    Jump,
    Literal,
    Method,
    Name,
    Node,
    Program,
    Statement,
    Switch,
    Unary,
    Variable,
    While,
    rewritten,
    walk,
)
from studio.shaders.tree.symbols import fresh

_MOST_TURNS = limits.LOOP_TURNS // 25
_MISSING = re.compile(
    r"uint|uvec\d|mat\dx\d|%=?|<<=?|>>=?|[&|^]=?|~|\w+\[\]|"
    r"a?(sin|cos|tan)h|trunc|roundEven|modf|isinf|isnan|transpose|determinant|outerProduct|"
    r"\w+BitsTo\w+|(un)?pack\w+x\d+"
)
_ZERO = Literal("0")


def _operation_as_call(node: Any) -> Any:
    match node:
        case Binary("%", left, right):
            return Call("ss_remainder", (left, right))
        case Binary("&", left, right) if (
            mask := int(number_of(right) or 0)
        ) and not mask & mask + 1:
            return Call("ss_remainder", (left, Literal(str(mask + 1))))
        case Binary("<<", left, right):
            return Call("ss_shifted", (left, right))
    return node


def with_calls_for_operators(program: Program) -> Program:
    """Done before names are resolved. The functions are in templates/es100.glsl."""
    return tuple(rewritten(one, _operation_as_call) for one in program)


def _is_counted(loop: For, constants: set[str]) -> bool:
    match loop:
        case For((Variable(_, counter, Expression() as first),), Binary(_, left) as test, step):
            names = {n.name for n in walk(first, test, step or test) if isinstance(n, Name)}
            changes = (n.target for n in walk(*loop.body) if isinstance(n, Assignment | Increment))
            is_plain = step is not None and left == Name(counter) and left not in changes
            return is_plain and names <= constants | {counter}
    return False


def _counted(loop: For | While, turns: int) -> Statement:
    turn = Name(fresh("turn"))
    test = loop.test
    leave: Body = (If(Unary("!", test), (Jump("break"),)),) if test else ()
    # What ends a turn opens the next, which keeps `continue` right.
    later = Binary(">", turn, _ZERO)
    if isinstance(loop, While):
        opening = (If(later, leave),) if loop.tests_last else leave
    else:
        opening = (If(later, (Evaluation(loop.step),)), *leave) if loop.step else leave
    counted = For(
        (Variable("int", turn.name, _ZERO),),
        Binary("<", turn, Literal(str(turns))),
        Increment("++", turn, is_postfix=True),
        (*opening, *loop.body),
        notes=loop.notes,
    )
    return Block((*loop.start, counted)) if isinstance(loop, For) and loop.start else counted


def with_counted_loops(program: Program, turns: int = _MOST_TURNS) -> Program:
    variables = [one for one in walk(*program) if isinstance(one, Variable)]
    sizes = {Method(Name(one.name), "length", ()): one.size for one in variables if one.size}
    constants = {one.name for one in variables if "const" in one.qualifiers and one.value}

    def counted(node: Any) -> Any:
        if isinstance(node, While) or (isinstance(node, For) and not _is_counted(node, constants)):
            return _counted(node, turns)
        return sizes.get(node, node) if isinstance(node, Method) else node

    return tuple(rewritten(one, counted) for one in program)


def _word_of(node: Node) -> str:
    match node:
        case Binary(sign) | Unary(sign) | Assignment(sign):
            return sign
        case Variable(kind) | Function(kind):
            return kind.removesuffix("[]")
        case Call(name):
            return name
    return ""


def missing_in(program: Program) -> str:
    """The first thing that the program uses and the language lacks, if any."""
    for node in walk(*program):
        if isinstance(node, Switch | Method):
            return "switch" if isinstance(node, Switch) else f".{node.name}()"
        if _MISSING.fullmatch(word := _word_of(node)):
            return word
    return ""
