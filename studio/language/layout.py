"""Edits of whole lines, and brackets."""

import re
from collections.abc import Iterator
from itertools import islice

from studio.language.edits import Edit

INDENT = "    "
_PARTNERS = dict(zip("()[]{}", ")(][}{", strict=True))
_BRACKET = re.compile(r"[()\[\]{}]")
_MOST_BRACKETS = 5000


def _lines(text: str, start: int, end: int) -> Iterator[tuple[int, str]]:
    """Each line that a selection touches and that is not blank, with where it starts."""
    at, last = text.rfind("\n", 0, start) + 1, text.find("\n", max(end - 1, start))
    for line in text[at : last if last >= 0 else None].split("\n"):
        if line.strip():
            yield at, line
        at += len(line) + 1


def indent_of(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]


def indented(text: str, start: int, end: int) -> list[Edit]:
    lines = _lines(text, start, end)
    return [Edit(at, at, "\t" if line.startswith("\t") else INDENT) for at, line in lines]


def outdented(text: str, start: int, end: int) -> list[Edit]:
    levels = ((at, re.match(r"\t| {1,4}", line)) for at, line in _lines(text, start, end))
    return [Edit(at, at + level.end(), "") for at, level in levels if level]


def commented(text: str, start: int, end: int) -> list[Edit]:
    """Turn the lines into comments, or back if they all are."""
    lines = list(_lines(text, start, end))
    marks = [(at, found) for at, line in lines if (found := re.match(r"\s*(// ?)", line))]
    if len(marks) == len(lines):
        return [Edit(at + mark.start(1), at + mark.end(), "") for at, mark in marks]
    depth = min(len(indent_of(line)) for _, line in lines)
    return [Edit(at + depth, at + depth, "// ") for at, _ in lines]


def bracket_beside(code: str, at: int) -> int | None:
    return next((i for i in (at - 1, at) if 0 <= i < len(code) and code[i] in _PARTNERS), None)


def partner_of(code: str, at: int) -> int | None:
    """Where the bracket that goes with this one is, in code that has no comments."""
    opens, depth = code[at] in "([{", 0
    for found in islice(_BRACKET.finditer(code[at:] if opens else code[at::-1]), _MOST_BRACKETS):
        depth += (found[0] == code[at]) - (found[0] == _PARTNERS[code[at]])
        if not depth:
            return at + found.start() if opens else at - found.start()
        if code[at] not in "{}" and found[0] in "{}":
            break
    return None
