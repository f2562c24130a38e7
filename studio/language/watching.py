"""Rewrites a shader so that it notes the value of a variable or an expression, for Watch."""

import re
from typing import NamedTuple

from studio.foundation.errors import StudioError
from studio.language.edits import Edit, applied
from studio.language.expressions import operand_ending, type_before
from studio.language.layout import partner_of
from studio.language.names import Shader
from studio.shaders.tree.parsing import Parser
from studio.shaders.tree.tokens import Token
from studio.shaders.tree.types import width_of

SHOW = "ss_show"  # of effects/lib/hosts/watch.glsl. It returns what it is given
_WRITES = re.compile(r"[-+*/%|&^]?=|<<=|>>=|\+\+|--")
_PASS_TEST = re.compile(r"\bif\s*\(((?:\s*PASSINDEX\s*[=!]=\s*\d+\s*(?:\|\|)?)+)\)\s*\{")


class Value(NamedTuple):
    """A variable or an expression, told in a way that outlasts edits round it."""

    file: str
    function: str
    text: str
    occurrence: int  # among those in that function


def _places(shader: Shader, function: str, text: str) -> list[tuple[int, int]]:
    pattern = re.compile(rf"(?<![\w.]){re.escape(text)}(?!\w)")
    return [
        found.span()
        for one in shader.declared
        if (one.kind, one.name) == ("function", function)
        for found in pattern.finditer(shader.code, one.start + len(one.name), one.end)
    ]


def value_at(shader: Shader, start: int, end: int) -> Value | None:
    """The selection without its spaces, or else the variable at the cursor, if in a function."""
    if start == end:
        start, end = shader.word_at(start)
        meanings = shader.meanings(start)
        if not meanings or meanings[0].kind not in ("local", "variable", "parameter"):
            return None
        if shader.code[:start].rstrip().endswith("."):
            start = operand_ending(shader.tokens_before(end))[0].start
    chosen = shader.code[start:end]
    start, end = end - len(chosen.lstrip()), start + len(chosen.rstrip())
    function, text = shader.function_at(start), shader.code[start:end]
    if not function or not _is_expression(text) or text in shader.language.reserved:
        return None
    places = _places(shader, function.name, text)
    if (start, end) not in places or not _may_be_numbers(shader, start, end):
        return None
    return Value(shader.file, function.name, text, places.index((start, end)))


def _may_be_numbers(shader: Shader, start: int, end: int) -> bool:
    """False for what is known to be a matrix, a struct, an array or a picture."""
    tokens = shader.tokens(start, end)
    kind = type_before(tokens, shader.visible(end), shader.globals)
    return operand_ending(tokens) != tokens or kind in ("", "auto", "T") or width_of(kind) > 0


def _is_expression(text: str) -> bool:
    parser = Parser(text[:2000])
    try:
        parser.assignment()  # a list of arguments is no one value
    except (ValueError, RecursionError):
        return False
    return parser.peek().kind == "end"


def _place_of(shader: Shader, value: Value) -> tuple[int, int]:
    if not (places := _places(shader, value.function, value.text)):
        raise StudioError(f"`{value.text}` is no longer in {value.function}().")
    return places[min(value.occurrence, len(places) - 1)]


def noting(shader: Shader, value: Value) -> str:
    """The file's text, with a call that notes the value. Raises StudioError if that is gone."""
    return applied(shader.text, [_note(shader, *_place_of(shader, value))])


def passes_running(shader: Shader, value: Value, count: int) -> set[int]:
    """Those of ISF's passes that can come to a value, by the tests of PASSINDEX round it."""
    calls = [*re.finditer(r"(\w+)\s*\(", shader.code)]

    def reaching(at: int, callees: frozenset[str]) -> set[int]:
        passes = set(range(count))
        for test in _PASS_TEST.finditer(shader.code, 0, at):
            if at <= (partner_of(shader.code, test.end() - 1) or 0):
                terms = re.findall(r"([=!])=\s*(\d+)", test[1])
                passes = {n for n in passes if any((n == int(m)) == (s == "=") for s, m in terms)}
        function = shader.function_at(at)
        if not function or function.name in callees or len(callees) > 3:
            return passes
        callers = [
            call.start()
            for call in calls
            if call[1] == function.name
            and (one := shader.function_at(call.start()))
            and one.name != call[1]
        ]
        inner = callees | {function.name}
        return (
            passes & {n for at in callers[:8] for n in reaching(at, inner)} if callers else passes
        )

    return reaching(_place_of(shader, value)[0], frozenset())


def _note(shader: Shader, start: int, end: int) -> Edit:
    """A variable that is being set is noted after its statement, and any other where it is read."""
    value = shader.code[start:end]
    after, shown = shader.tokens(end, len(shader.text)), f"{SHOW}({value})"
    is_declared = any(one.start == start and one.name == value for one in shader.declared)
    if not (is_declared or _is_written(after)):
        return Edit(start, end, shown)
    if not is_declared:  # after a comma, since the statement may be all of an `if` with no braces
        stop = _end_of_expression(after)
        return Edit(stop.start, stop.start, f", {shown}")
    stop = next((token for token in after if token.text in ";{"), after[-1])
    is_in_loop_heading = any(token.text == "for" for token in shader.tokens_before(start))
    return Edit(stop.end, stop.end, f" {shown}{',' if is_in_loop_heading else ';'}")


def _is_written(after: list[Token]) -> bool:
    """Whether an assignment follows, perhaps after a swizzle or an index."""
    depth = 0
    for before, token in zip([None, *after], after, strict=False):
        depth += (token.text == "[") - (token.text == "]")
        if not (depth > 0 or token.text in ".]" or (before and before.text == ".")):
            return bool(_WRITES.fullmatch(token.text))
    return False


def _end_of_expression(after: list[Token]) -> Token:
    depth = 0
    for token in after:
        depth += (token.text == "(") - (token.text == ")")
        if depth < 0 or token.text == ";":
            return token
    return after[-1]
