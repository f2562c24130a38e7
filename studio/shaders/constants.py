"""Constants as Apple's compiler takes them. It refuses `const float x = exp2(3.0);`."""

import re
from itertools import pairwise
from typing import NamedTuple

# Users' declarations take forms that the parser does not know, such as `float[2] a`.
_STATEMENT = re.compile(r"(?:\A|[;{}):])\s*(?:(?:high|medium|low)p\s+)?(?P<word>const)\b[^;]*")
_NEEDS_CONSTANTS = re.compile(r"\[[^\[\]]*\]|\bcase\b[^:;]*|Offset\s*\([^;]*|\blayout\b[^;]*")
_NAME = re.compile(r"(?<![\w.])[A-Za-z_]\w*")
_DECLARED = re.compile(r"\b(\w+)\s*(?:\[[^\[\]]*\]\s*)?=(?!=)")
_CALL = re.compile(r"\b(?!(?:float|u?int|bool|[biu]?vec\d|mat\d(?:x\d)?)\b)\w+\s*\(")


class _Declaration(NamedTuple):
    start: int  # of the word `const`
    declared: set[str]
    mentioned: set[str]
    calls: bool


def without_computed_constants(code: str) -> str:
    """A constant that calls a function becomes a variable, and so do those that are made from it.

    One that may size an array or label a case stays. The code must have no comments or macros.
    """
    declarations = [
        _Declaration(
            found.start("word"),
            set(_DECLARED.findall(found[0])),
            set(_NAME.findall(found[0])),
            bool(_CALL.search(found[0])),
        )
        for found in _STATEMENT.finditer(code)
    ]
    needed = set(_NAME.findall(" ".join(_NEEDS_CONSTANTS.findall(code))))
    for one in reversed(declarations):
        if one.declared & needed:
            needed |= one.mentioned
    variables: set[str] = set()
    cuts = []
    for one in declarations:
        if not one.declared & needed and (one.calls or one.mentioned & variables):
            variables |= one.declared
            cuts.append(one.start)
    ends = pairwise([-len("const"), *cuts, len(code)])
    return "".join(code[start + len("const") : end] for start, end in ends)
