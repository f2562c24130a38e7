"""Settles `#if` and its kin, so that what is left of a shader is one plain program."""

import ast
import operator
import re
from collections.abc import Callable
from typing import Any

_DIRECTIVE = re.compile(r"\s*#\s*(\w+)\s*(.*?)\s*(?://.*|/\*.*\*/\s*)?$")
_OPERATIONS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.floordiv,
    ast.Mod: operator.mod,
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.USub: operator.neg,
    ast.Invert: operator.not_,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _evaluate(node: ast.expr) -> int:
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.BoolOp(sign, values):
            return (all if isinstance(sign, ast.And) else any)(map(_evaluate, values))
        case ast.UnaryOp(sign, operand):
            return int(_OPERATIONS[type(sign)](_evaluate(operand)))
        case ast.BinOp(left, sign, right) | ast.Compare(left, [sign], [right]):
            return int(_OPERATIONS[type(sign)](_evaluate(left), _evaluate(right)))
    raise KeyError(node)


def _holds(condition: str, macros: dict[str, str]) -> bool:
    line = re.sub(
        r"defined\s*(?:\(\s*(\w+)\s*\)|(\w+))",
        lambda m: str(int((m[1] or m[2]) in macros)),
        condition,
    )
    for _ in range(8):
        line = re.sub(r"\b[A-Za-z_]\w*", lambda word: macros.get(word[0], "0"), line)[:2000]
    line = re.sub("!(?!=)", "~", line.replace("&&", " and ").replace("||", " or "))
    try:
        return bool(_evaluate(ast.parse(line.strip(), mode="eval").body))
    except (SyntaxError, KeyError, ZeroDivisionError):
        raise ValueError(f"`#if {condition[:60]}` cannot be worked out. Simplify it.") from None


def settled(source: str, defined: list[str]) -> str:
    macros = dict.fromkeys(defined, "1") | {"__VERSION__": "330"}
    branches: list[tuple[bool, bool]] = []  # whether each is open, and whether one has been
    starts: dict[str, int] = {}
    spans: list[tuple[str, int, int]] = []
    kept: list[str] = []
    for line in source.replace("\r", "").split("\n"):
        word, rest = found.groups() if (found := _DIRECTIVE.match(line)) else ("", "")
        done = branches.pop()[1] if word in ("elif", "else", "endif") and branches else False
        live = all(is_open for is_open, _ in branches)
        if word in ("if", "ifdef", "ifndef", "elif", "else"):
            forms = {"ifdef": f"defined {rest}", "ifndef": f"!defined {rest}", "else": "1"}
            is_open = live and not done and _holds(forms.get(word, rest), macros)
            branches.append((is_open, done or is_open))
        elif live and word == "undef":
            if macros.pop(rest, None) is not None and rest in starts:
                spans.append((rest, starts.pop(rest), len(kept)))
        elif live and word != "endif":
            if word == "define" and (macro := re.match(r"(\w+)(.*)", rest)):
                macros[macro[1]], starts[macro[1]] = macro[2], len(kept)
            kept.append(line)
    # The parser cannot read `#undef`, so a macro whose name comes up again gets another.
    for name, start, end in spans:
        pattern = re.compile(rf"\b{name}\b")
        if any(map(pattern.search, kept[:start] + kept[end:])):
            kept[start:end] = [pattern.sub(f"{name}{start}", one) for one in kept[start:end]]
    return "\n".join(kept)
