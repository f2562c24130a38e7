"""Arithmetic that a file gives as text, such as `floor($WIDTH / 4)`. Nothing in it is ever run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from functools import lru_cache

from studio.foundation import limits

_ALLOWED = re.compile(r"(?:\d*\.?\d+(?:e[-+]?\d+)?(?![A-Za-z_])|\$?[A-Za-z_]\w*|[-+*/%^(),.\s])*+")
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Mod: operator.mod,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("floor", "ceil", "sqrt", "pow", "log2", "exp")},
    "round": lambda number: math.floor(number + 0.5),
    "clamp": lambda number, low, high: min(max(number, low), high),
    "mod": operator.mod,
    "abs": abs,
    "min": min,
    "max": max,
}


@lru_cache(maxsize=256)
def _parsed(formula: str) -> ast.expr:
    if len(formula) > limits.SIZE_FORMULA:
        raise ValueError(f"is over the limit of {limits.SIZE_FORMULA} characters")
    if not (formula.isascii() and _ALLOWED.fullmatch(formula)):
        raise SyntaxError
    return ast.parse(
        " ".join(formula.replace("$", "_").replace("^", "**").split()), mode="eval"
    ).body


def _applied(function: Callable[..., float], *numbers: float) -> float:
    try:
        return float(function(*numbers))
    except ValueError:  # such as the root of a negative number
        raise ArithmeticError from None


def _value(node: ast.expr, known: Mapping[str, float]) -> float:
    match node:
        case ast.Constant(int() | float() as number):
            return float(number)
        case ast.Name(name) if name.startswith("_"):
            if name[1:] not in known:
                raise ValueError(f"has ${name[1:]}, which is no number of the shader")
            return float(known[name[1:]])
        case ast.UnaryOp(sign, operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(operand, known))
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _applied(_OPERATORS[type(sign)], _value(left, known), _value(right, known))
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            return _applied(_FUNCTIONS[name], *(_value(one, known) for one in arguments))
    raise SyntaxError


def evaluated(formula: str, known: Mapping[str, float]) -> float | None:
    """Each `$name` is one of `known`. None if it comes to no number, as on dividing by zero.

    Raises ValueError, with words that follow the formula.
    """
    try:
        result = _value(_parsed(formula), known)
    except (SyntaxError, TypeError, MemoryError, RecursionError):
        raise ValueError(
            f"is not arithmetic. It may have numbers, $names, + - * / and {', '.join(_FUNCTIONS)}"
        ) from None
    except ArithmeticError:
        return None
    return result if math.isfinite(result) else None
