"""The C preprocessor, through pcpp, with a limit on how far macros can grow."""

import copy
import re
from collections.abc import Iterable, Iterator
from typing import Any

import pcpp
from pcpp.evaluator import Value

from studio.foundation import limits
from studio.shaders.tree.tokens import COMMENT

Token = Any  # pcpp's own, with a type, a value and a line number

_OF_THE_DRIVER = ("__VERSION__ 330", "GL_core_profile 1", "GL_FRAGMENT_PRECISION_HIGH 1")
_NOT_LINE_ENDS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")  # Python ends lines at these
_NUMBER_PARTS = ("CPP_INTEGER", "CPP_FLOAT", "CPP_DOT", "CPP_ID")

# pcpp has Python's rules for these two: the sign of a remainder, and shifts of any length.
_shift = Value.__lshift__
Value.__mod__ = lambda a, b: a - a / b * b
Value.__lshift__ = lambda a, b: _shift(a, b & 63)


class Preprocessor(pcpp.Preprocessor):  # type: ignore[misc]
    def __init__(self, macros: Iterable[str]) -> None:
        super().__init__()
        self._tokens_made, self._depth = 0, 0
        for macro in macros:
            self.define(macro)

    def run(self, source: str, file: str | None = None) -> list[Token]:
        if any(found[0][:2] == "/*" and not found["end"] for found in COMMENT.finditer(source)):
            raise ValueError("a comment that opens with /* is not closed.")
        try:
            return list(self.parsegen(_NOT_LINE_ENDS.sub(" ", source), file, file))
        except RecursionError:
            raise ValueError("its macros are nested too deeply.") from None
        except (IndexError, AttributeError):  # how pcpp takes `#define` or `#ifdef` alone
            raise ValueError(f"line {self._line}: the directive is not complete.") from None

    def group_lines(self, input: str, abssource: object) -> Iterator[list[Token]]:
        """Joins the parts of each number. pcpp would take the f of 1.f for a name."""
        for line in super().group_lines(input, abssource):
            self._line, joined = line[0].lineno, line[:1]
            for token in line[1:]:
                if joined[-1].type == "CPP_INTEGER" and token.type in _NUMBER_PARTS:
                    joined[-1].value += token.value
                else:
                    joined.append(token)
            yield joined

    def expand_macros(self, tokens: list[Token], expanding_from: Any = ()) -> list[Token]:
        self._depth += 1
        result: list[Token] = super().expand_macros(tokens, list(expanding_from))
        self._depth -= 1
        if not (self._depth and result):
            return result
        self._tokens_made += len(result)
        if self._tokens_made > limits.MACRO_TOKENS:
            raise ValueError(
                f"written out, its macros are over the limit of {limits.MACRO_TOKENS:,} "
                "words and signs."
            )
        # Or with N defined as -1, -N would become --1.
        return [_space(result[0]), *result] if result[0].value in "+-" else result

    def on_error(self, file: str, line: int, msg: str) -> None:
        cause = "this condition cannot be worked out" if "evaluate" in msg else msg.strip()
        raise ValueError(f"line {line or self._line}: {cause}.")

    def include(self, tokens: list[Token], original_line: list[Token]) -> list[Token]:
        raise ValueError(
            f"line {original_line[0].lineno}: #include is not supported. Paste the code in, "
            'or name one of the studio\'s libraries in the header: // uses = ["noise"]'
        )

    def on_directive_unknown(self, directive: Token, toks: list[Token], *_: object) -> bool:
        if directive.value not in ("pragma", "line", "extension", "version"):
            words = "".join(token.value for token in toks)[:200]
            raise ValueError(f"line {directive.lineno}: #{directive.value} {words}")
        return True


def _macros(defined: Iterable[str]) -> list[str]:
    return [*_OF_THE_DRIVER, *(f"{name} 1" for name in defined)]


def _space(beside: Token) -> Token:
    space = copy.copy(beside)
    space.type, space.value = "CPP_WS", " "
    return space


def expanded(
    source: str, defined: Iterable[str], asked: Iterable[str]
) -> tuple[str, dict[str, str]]:
    """Plain code with every line where it was, and the value of each macro asked for that it has.

    Raises ValueError with the cause.
    """
    if "#" not in source:
        return COMMENT.sub(lambda found: " " + "\n" * found[0].count("\n"), source), {}
    preprocessor, pieces, line = Preprocessor(_macros(defined)), [], 1
    before = None
    for token in preprocessor.run(source):
        pieces.append("\n" * (token.lineno - line))
        line = max(line, token.lineno)
        if before and before.value in "+-" and token.value in "+-":
            pieces.append(" ")
        pieces.append(token.value.replace("\n", " "))
        before = token
    known = sorted(preprocessor.macros.keys() & set(asked))
    return "".join(pieces), {name: text_of(preprocessor.run(name)).strip() for name in known}


class _Commented(Preprocessor):
    """Keeps the comments, but for those on directives."""

    def on_comment(self, tok: Token) -> bool:
        return True

    def group_lines(self, input: str, abssource: object) -> Iterator[list[Token]]:
        for line in super().group_lines(input, abssource):
            first = next((token.value for token in line if token.type not in self.t_WS), "")
            yield [t for t in line if t.type not in self.t_COMMENT] if first == "#" else line


def expanded_in_turn(sources: Iterable[str], defined: Iterable[str]) -> list[str]:
    """Code with its comments. Each source sees the macros of those before. Raises ValueError."""
    preprocessor = _Commented(_macros(defined))

    def is_plain(source: str) -> bool:
        return "#" not in source and preprocessor.macros.keys().isdisjoint(
            re.findall(r"\w+", source)
        )

    return [source if is_plain(source) else text_of(preprocessor.run(source)) for source in sources]


def text_of(tokens: Iterable[Token]) -> str:
    """Two signs that a macro has put side by side stay apart."""
    pieces = [""]
    for token in tokens:
        if pieces[-1] in ("+", "-") and token.value in ("+", "-"):
            pieces.append(" ")
        pieces.append(token.value)
    return "".join(pieces)
