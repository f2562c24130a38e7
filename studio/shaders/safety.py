"""Keeps a user's shader from hanging the compiler or the GPU."""

import re
from collections.abc import Iterable

from studio.foundation import limits
from studio.shaders.constants import without_computed_constants
from studio.shaders.cost import cost_of
from studio.shaders.preprocessor import expanded
from studio.shaders.syntax import Code, in_c_style

_TOKEN = re.compile(r"[\w.]+|\S")
_GUARD = "ss_mayLoop"


def runnable(source: str, defined: Iterable[str], switches: Iterable[str]) -> tuple[str, int]:
    """What the driver is given: no macros, and a count on every loop. Also its cost.

    `switches` are the macros that later code asks about. Raises ValueError with the cause.
    """
    code, macros = expanded(source, defined, switches)
    # Later code reads the values of these macros, so they are held to the same limits.
    uses = "".join(f"\nvoid ss_{name}() {{ {value}; }}" for name, value in macros.items() if value)
    costed = code + uses
    code += "".join(f"\n#define {name} {value}" for name, value in macros.items())
    tokens = list(_TOKEN.finditer(code))
    _check_shape(code, tokens)
    cost = cost_of(Code(in_c_style(costed)))
    # A pass may draw only part of the frame, and the shader must not be able to tell.
    counted = re.sub(r"\bgl_FragCoord\b", "ss_frameCoord()", _with_loops_counted(code, tokens))
    return without_computed_constants(counted), cost


def _check_shape(code: str, tokens: list[re.Match[str]]) -> None:
    """Compilers recurse through brackets and chains of operators, and overflow their stack."""
    depth, length = 0, 0
    for token in tokens:
        depth += (token[0] in "([{") - (token[0] in ")]}")
        length = 0 if token[0] in ";{}" or (token[0] == "," and depth <= 2) else length + 1
        if token[0] in (_GUARD, "ss_turns"):
            fault = f"the name {token[0]} belongs to the studio"
        elif depth > limits.SHADER_NESTING:
            fault = f"brackets are nested past the limit of {limits.SHADER_NESTING}"
        elif length > limits.STATEMENT_TOKENS:
            fault = f"a statement is over the limit of {limits.STATEMENT_TOKENS:,} words and signs"
        else:
            continue
        line = code.count("\n", 0, token.start()) + 1
        raise ValueError(f"line {line}: {fault}.")


def _with_loops_counted(code: str, tokens: list[re.Match[str]]) -> str:
    insertions: list[tuple[int, str]] = []
    brackets: list[tuple[str, list[int]]] = []  # the word before each open one, and its marks
    for index, token in enumerate(tokens):
        if token[0] == "(":
            brackets.append((tokens[index - 1][0], [index]))
        elif token[0] in ";)" and brackets:
            keyword, marks = brackets[-1] if token[0] == ";" else brackets.pop()
            marks.append(index)
            if (keyword, len(marks)) in (("while", 2), ("for", 3)):  # the condition ends here
                start, end = tokens[marks[-2]].end(), token.start()
                if marks[-2] + 1 == index:
                    insertions.append((start, f" {_GUARD}()"))
                else:
                    insertions += [(start, f" {_GUARD}() && ("), (end, ")")]
    pieces, done = [], 0
    for place, text in sorted(insertions):
        pieces += [code[done:place], text]
        done = place
    return "".join(pieces) + code[done:]
