"""What an author's comments say of an argument: its help, its range and a value to start with."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

from studio.foundation import limits
from studio.shaders.dialects.metal.nodes import Declaration, Routine

_DIGITS = r"([-−+]?(?:(?:\d+(?:\.\d+)?|\.\d+)(?:[fh]\b| ?\*? ?(?:π|pi\b))?|π))"
_NUMBER = rf"(?<![\w.]){_DIGITS}"
_RANGES = (
    rf"{_NUMBER}°? *(?:\([^()]*\) *)?(?:up to|to|through|\.\.[.<]?|…|–|→|->|~|-) *{_DIGITS}",
    rf"between {_NUMBER} and {_NUMBER}",
    rf"\[ *{_NUMBER} *, *{_NUMBER} *[\])]",
)
_START = (
    r"(?:^=|start(?:ing)? (?:with|at)|defaults?(?: value)?(?: is| to|:| =)?|\btry|e\.g\.,?"
    r"|typically) *(?:a value of |around |about |~)?"
)
_LONGEST = 400


@dataclass(frozen=True)
class Advice:
    help: str
    range: tuple[float, float] | None
    start: float | None
    colour: str


def _prose(comments: Iterable[str]) -> list[str]:
    """A word processor turns the hyphen that opens an item into a dash or a bullet."""
    lines = (comment.lstrip("/!*< ").rstrip()[:_LONGEST] for comment in comments)
    return [re.sub("^[–—•] ", "- ", line) for line in lines]


def _number(text: str) -> float:
    digits = re.match(r"([-+]?)([\d.]*)", text.replace("−", "-"))
    assert digits
    number = float(digits[1] + (digits[2] or "1"))
    return min(
        max(number * (math.pi if re.search("π|pi", text) else 1), -limits.NUMBER), limits.NUMBER
    )


def summary(routine: Routine) -> str:
    """The first sentence of the comment above a function."""
    lines = _prose(one for one in routine.notes.above if one.startswith("///"))
    text = " ".join(lines).partition("  ")[0].partition(" - ")[0]
    return "" if text.startswith("- ") else re.split(r"(?<=\.) ", text)[0][:_LONGEST]


def _described(routine: Routine, name: str) -> str:
    """The words after `- Parameter name:`, `- name:` or `@param name`, with their later lines."""
    others = "|".join(one.name for one in routine.parameters)
    lead = r"- *(?:[Pp]arameter +)?|[@\\]param +|(?=\w+ *[:–—-] )|(?=`)"
    opening = re.compile(rf"(?:{lead})`?({others})\b`? *(?:[:–—]|- )? *(.*)")
    found: list[str] = []
    for line in _prose(routine.notes.above):
        item = opening.match(line)
        if found and (item or not line or line.startswith(("- ", "@", "\\"))):
            break
        if found:
            found.append(line)
        elif item and item[1] == name:
            found.append(item[2])
    return " ".join(found)


def _range_in(text: str) -> tuple[float, float] | None:
    for pattern in _RANGES:
        if (found := re.search(pattern, text)) and _number(found[1]) != _number(found[2]):
            return min(map(_number, found.groups())), max(map(_number, found.groups()))
    named = set(map(_number, re.findall(rf"{_NUMBER} *[=:] *[A-Za-z]", text)))  # 0=circle, 1=star
    return (min(named), max(named)) if len(named) > 1 else None


def advice_on(routine: Routine, parameter: Declaration) -> Advice:
    own = _prose(filter(None, (*parameter.notes.above, parameter.notes.beside)))
    text = " ".join(filter(None, (_described(routine, parameter.name), *own)))[:_LONGEST]
    start = re.search(rf"{_START}{_NUMBER}(?! *(?:to|-|–|\.\.)+ *\d|\.?\d)", text, re.IGNORECASE)
    colour = re.search(rf"{_START}(black|white|red|green|blue|yellow|#[\da-f]{{6}})\b", text, re.I)
    return Advice(
        text.lstrip("= "),
        _range_in(text),
        _number(start[1]) if start else None,
        colour[1].lower() if colour else "",
    )
