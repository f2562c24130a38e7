"""The names that a file declares, each with its type, its comment and its scope.

Code is mostly broken while it is typed, and a parser stops at the first fault. So this reads the
parser's tokens for declarations alone, and passes over whatever it does not understand.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile
from typing import Literal

from msgspec import Struct, structs

from studio.language.words import Language
from studio.shaders.tree.tokens import COMMENT, Token, tokens_of

Kind = Literal["local", "variable", "parameter", "function", "macro", "type", "keyword"]

# A brace that opens a line ends a function. Each such piece is read alone, so an edit reads only
# its own again, and a bracket that is left open spoils no other.
_PIECE_END = re.compile(rf"{COMMENT.pattern}|(?P<brace>^\}}[^\n]*\n)", re.DOTALL | re.MULTILINE)
_GROUPS = ("struct", "class", "enum", "namespace")


class Symbol(Struct):
    name: str
    kind: Kind
    type: str = ""  # of a function, its result's. An array's ends in []
    arguments: tuple[str, ...] | None = None  # of what can be called, as they are declared
    help: str = ""
    owner: str = ""  # the function of a local, or the struct of a member
    file: str = ""
    start: int = -1  # of the name in that file. A built-in has none
    end: int = -1  # of a local's scope, or of a function's body

    @property
    def signature(self) -> str:
        listed = "" if self.arguments is None else f"({', '.join(self.arguments)})"
        return f"{self.type} {self.name}{listed}".strip()


@dataclass
class _Scope:
    kind: str  # block, heading (of a function or a loop), or one of _GROUPS
    owner: str = ""
    semicolons: int = 0  # that a loop's heading still has to pass
    ended: list[Symbol] = field(default_factory=list)  # what ends with it


def _prose(comment: str) -> str:
    return " ".join(re.sub(r"(?m)^\s*(?:/[/*]+!?<?|\*(?!/))|\*/\s*$", "", comment).split())


class _Reader:
    def __init__(self, text: str, language: Language) -> None:
        self._text, self._language = text, language
        self._tokens, self._at = tokens_of(text), 0
        self._found: list[Symbol] = []
        self._scopes = [_Scope("namespace")]
        self._opening: _Scope | None = None  # what the next brace begins
        self._depth = 0  # of round and square brackets
        self._first = self._tokens[0]  # of the statement, which has its comment
        self._listing: tuple[str, int] | None = None  # the type that a comma goes on with

    def symbols(self) -> list[Symbol]:
        while (token := self._peek()).kind != "end":
            if token.kind != "word":
                self._sign(token)
            elif token.text in _GROUPS:
                self._group()
            elif token.text == "for":
                self._open("heading").semicolons = 2
            elif self._scopes[-1].kind == "enum" and self._peek(-1).text in "{,":
                self._declare(token, "variable", "int")
            else:
                self._declaration()
            self._at += 1
        while self._scopes[1:]:
            self._close()
        return self._found

    def _peek(self, ahead: int = 0) -> Token:
        return self._tokens[min(self._at + ahead, len(self._tokens) - 1)]

    def _is_name(self, token: Token) -> bool:
        return token.kind == "word" and token.text not in self._language.reserved

    @property
    def _in_function(self) -> bool:
        return self._scopes[-1].kind in ("block", "heading")

    def _open(self, kind: str, owner: str = "") -> _Scope:
        self._scopes.append(_Scope(kind, owner or self._scopes[-1].owner))
        return self._scopes[-1]

    def _close(self) -> None:
        for symbol in self._scopes.pop().ended:
            symbol.end = self._peek().end

    def _sign(self, token: Token) -> None:
        if token.text == "#":
            self._directive()
        elif token.text in "([":
            self._depth += 1
        elif token.text in ")]":
            self._depth = max(self._depth - 1, 0)
        elif token.text == "," and self._listing and self._listing[1] == self._depth:
            if self._is_name(self._peek(1)) and self._peek(2).text in ("=", ",", ";", "["):
                self._at += 1
                self._variable(self._listing[0])
        elif token.text == ";" and self._scopes[-1].semicolons:
            self._scopes[-1].semicolons -= 1
            self._listing = None
        elif token.text in "{};":
            self._end_statement(token.text)

    def _end_statement(self, sign: str) -> None:
        if sign == "{":
            self._scopes[-1].semicolons = 0
            self._scopes.append(self._opening or _Scope("block", self._scopes[-1].owner))
        else:
            self._close_headings()
            if sign == "}" and self._scopes[1:]:
                self._close()
                self._close_headings()
        self._depth, self._listing, self._opening, self._first = 0, None, None, self._peek(1)

    def _close_headings(self) -> None:
        while self._scopes[-1].kind == "heading":
            self._close()

    def _directive(self) -> None:
        line, name = self._peek().line, self._peek(2)
        if self._peek(1).text == "define" and name.kind == "word":
            listed = re.compile(r"\(([^()\n]*)\)").match(self._text, name.end)
            self._first = self._peek()
            macro = self._declare(name, "macro", "")
            macro.arguments = tuple(re.findall(r"\w+", listed[1])) if listed else None
            macro.help = macro.help or self._text[self._first.start :].partition("\n")[0]
        while self._peek(1).kind != "end" and self._peek(1).line == line:
            self._at += 1
            line += self._peek().text == "\\"
        self._first = self._peek(1)

    def _group(self) -> None:
        kind = self._peek().text
        self._at += kind == "enum" and self._peek(1).text == "class"
        name = self._peek(1)
        if self._peek(2).text in ("{", ":") and kind != "namespace":
            self._declare(name, "type", "struct" if kind != "enum" else kind)
        if self._peek(2).text in ("{", ":") or name.text == "{":
            self._opening = _Scope(kind, name.text if kind in ("struct", "class") else "")

    def _declaration(self) -> None:
        """Declare a name, if the token here is its type."""
        kind, before, ahead = self._peek(), self._peek(-1), 1
        is_built_in = kind.text in self._language.types
        closing = {"<": ">", "[": "]"}.get(self._peek(1).text) if is_built_in else None
        if closing:
            ahead = next((n + 1 for n in (2, 3, 5) if self._peek(n).text == closing), 1)
        is_argument = self._scopes[-1].kind == "heading" and before.text != ";"
        if self._peek(ahead).text in ("&", "*") and (is_built_in or is_argument):
            ahead += 1
        name = self._peek(ahead)
        if not self._is_name(name):
            return
        if not is_built_in:
            follows = before.text in (*"{};(,>", "::", "", *self._language.keywords)
            if not (self._is_name(kind) and follows and name.line == kind.line):
                return
        self._at += ahead
        starts_line = self._text[kind.start - 1 : kind.start] in "\n"
        is_called = self._peek(1).text == "(" and kind.text != "sampler"
        if is_called and (starts_line or not self._in_function):
            self._function(kind.text)
        else:
            self._variable(kind.text + ("[]" if closing == "]" else ""))

    def _variable(self, kind: str) -> None:
        self._listing = kind, self._depth
        brackets = "[]" if self._peek(1).text == "[" and self._peek(2).text != "[" else ""
        self._declare(self._peek(), "local" if self._in_function else "variable", kind + brackets)

    def _function(self, result: str) -> None:
        while self._in_function:
            self._close()
        function = self._declare(self._peek(), "function", result)
        function.arguments = tuple(self._arguments())
        self._open("heading", function.name).ended.append(function)
        self._depth, self._listing = 0, None

    def _arguments(self) -> Iterator[str]:
        depth, ahead, start = 1, 2, self._peek(2).start
        while depth and (token := self._peek(ahead)).text not in "{};":
            depth += (token.text in "(<") - (token.text in ")>")
            if not depth or (depth == 1 and token.text == ","):
                words = COMMENT.sub("", self._text[start : token.start]).split()
                if words and words != ["void"]:
                    yield " ".join(words)
                start = token.end
            ahead += 1

    def _declare(self, name: Token, kind: Kind, type: str) -> Symbol:
        scope = self._scopes[-1]
        owner = "" if kind == "macro" else scope.owner
        symbol = Symbol(name.text, kind, type, None, self._help(name), owner, start=name.start)
        self._found.append(symbol)
        if kind == "local":
            scope.ended.append(symbol)
        return symbol

    def _help(self, name: Token) -> str:
        """The comment at the end of its line, or else the one above its statement."""
        ahead = 0
        while ahead < 60 and self._peek(ahead + 1).line == name.line and self._peek(ahead + 1).text:
            ahead += 1
        above = list(takewhile(bool, reversed(self._first.above)))[::-1]
        if self._scopes[-1].kind == "heading":  # an argument has only its own line of the comment
            own = (re.search(rf"(?:Parameter|@param) {name.text}\b:?(.*)", one) for one in above)
            above = [found[1] for found in own if found]
            if name.line == self._first.line:
                return _prose("\n".join(above))
        return _prose(self._peek(ahead).beside or "\n".join(above))


@lru_cache(maxsize=4096)
def _read(piece: str, language: Language) -> list[Symbol]:
    return _Reader(piece, language).symbols()


@lru_cache(maxsize=8)
def pieces(text: str) -> list[tuple[int, int]]:
    """The start and the end of each stretch that can be read alone."""
    ends = (found.end() for found in _PIECE_END.finditer(text) if found["brace"])
    return list(pairwise((0, *ends, len(text))))


@lru_cache(maxsize=128)
def symbols_in(text: str, language: Language, file: str = "") -> tuple[Symbol, ...]:
    """Every name that the text declares, in its order."""
    return tuple(
        structs.replace(one, file=file, start=start + one.start, end=start + one.end)
        for start, end in pieces(text)
        for one in _read(text[start:end], language)
    )
