"""What can be written at a place in a shader, and what the name at a place means."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from msgspec import structs

from studio.language import given
from studio.language.edits import without_comments
from studio.language.expressions import members_of, type_before
from studio.language.symbols import Symbol, pieces, symbols_in
from studio.language.words import Language, language_of
from studio.library.effect import Effect
from studio.shaders.dialects.shadertoy.tabs import COMMON
from studio.shaders.tree.tokens import COMMENT, Token, tokens_of

_IN_HEADER = re.compile(r"^//\s*\[?params\.(\w+)", re.MULTILINE)


@dataclass(frozen=True)
class Call:
    """The call that a place is inside."""

    overloads: list[Symbol]
    argument: int


@dataclass(frozen=True)
class Shader:
    """One file of a shader as it stands in the editor, whether or not it compiles."""

    effect: Effect  # the last that did
    texts: Mapping[str, str]
    file: str

    @property
    def text(self) -> str:
        return self.texts[self.file]

    @property
    def language(self) -> Language:
        return language_of(self.effect.source)

    @property
    def declared(self) -> tuple[Symbol, ...]:
        return symbols_in(self.text, self.language, self.file)

    @cached_property
    def globals(self) -> list[Symbol]:
        """With the members of structs, and the nearest first."""
        shared = (name for name in self.texts if self.effect.metal or name == COMMON)
        files = dict.fromkeys((self.file, *shared))
        own = (one for name in files for one in symbols_in(self.texts[name], self.language, name))
        return [*(one for one in own if one.kind != "local"), *self._given()]

    def _given(self) -> Iterator[Symbol]:
        """A parameter is placed in the header, where it counts as soon as it is typed."""
        places = {found[1]: found.start(1) for found in _IN_HEADER.finditer(self.text)}
        for name in places.keys() - self.effect.params.keys():
            yield Symbol(name, "parameter", file=self.file, start=places[name])
        for one in given.given(self.effect):
            if one.name in places and not one.file:
                yield structs.replace(one, file=self.file, start=places[one.name])
            else:
                yield one

    def visible(self, at: int) -> list[Symbol]:
        near = [one for one in self.declared if one.kind == "local" and one.start <= at <= one.end]
        function = self.function_at(at)
        owners = ("", function.owner if function else "")
        return [*reversed(near), *(one for one in self.globals if one.owner in owners)]

    def function_at(self, at: int) -> Symbol | None:
        functions = (one for one in self.declared if one.kind == "function")
        return next((one for one in functions if one.start <= at <= one.end), None)

    def tokens(self, start: int, end: int) -> list[Token]:
        """Those of a stretch, each with its place in the whole text."""
        found = tokens_of(self.text[start:end])[:-1]
        for token in found:
            token.start += start
        return found

    def tokens_before(self, at: int) -> list[Token]:
        """From about the start of the statement."""
        return self.tokens(max(self.code.rfind(sign, 0, at) for sign in ";{}") + 1, at)

    @property
    def code(self) -> str:
        return without_comments(self.text)

    def is_in_comment(self, at: int) -> bool:
        start = max(first for first, _ in pieces(self.text) if first <= at)
        before = COMMENT.finditer(self.text, start, at)
        return any(found.end() == at and not found["end"] for found in before)

    def word_at(self, at: int) -> tuple[int, int]:
        """The start and the end of the name that touches a place. They are equal if none does."""
        start = end = at
        while start and _is_letter(self.text[start - 1]):
            start -= 1
        while end < len(self.text) and _is_letter(self.text[end]):
            end += 1
        return start, end

    def _candidates(self, start: int) -> list[Symbol]:
        """What a name that starts here can be."""
        before, visible = self.tokens_before(start), self.visible(start)
        if before and before[-1].text in (".", "->"):
            return members_of(type_before(before[:-1], visible, self.globals), self.globals)
        return visible

    def meanings(self, at: int) -> list[Symbol]:
        """What the name here is: one thing, or a function's overloads."""
        start, end = self.word_at(at)
        if self.is_in_comment(start):
            return []
        found = [one for one in self._candidates(start) if one.name == self.text[start:end]]
        if found and found[0].kind == "function":
            overloads = {one.signature: one for one in found if one.kind == "function"}
            return list(overloads.values())
        return found[:1]

    def completions(self, at: int) -> list[Symbol]:
        """What the name that ends here may become, the likeliest first."""
        start = self.word_at(at)[0]
        typed, before = self.text[start:at], self.tokens_before(start)
        names_something = bool(before) and before[-1].text in self.language.types
        is_number = typed[:1].isdigit() or (bool(before) and before[-1].kind == "number")
        if self.is_in_comment(at) or (
            self._is_on_line(before, start) and (names_something or is_number)
        ):
            return []
        ranked: dict[str, tuple[int, Symbol]] = {}
        for one in self._candidates(start):
            is_being_named = (one.file, one.start) == (self.file, start)
            if one.name not in ranked and not is_being_named and (rank := _rank(typed, one.name)):
                ranked[one.name] = rank, one
        return [one for _, one in sorted(ranked.values(), key=lambda pair: pair[0])]

    def _is_on_line(self, before: list[Token], at: int) -> bool:
        return bool(before) and "\n" not in self.text[before[-1].end : at]

    def call_at(self, at: int) -> Call | None:
        before, depth, commas = self.tokens_before(at), 0, 0
        for index in reversed(range(1, len(before))):
            sign = before[index].text
            depth += (sign in ")]") - (sign in "([")
            commas += sign == "," and not depth
            if depth < 0:
                name = before[index - 1]
                found = self.meanings(name.start) if name.kind == "word" else []
                if found and found[0].arguments is not None and found[0].start != name.start:
                    fitting = [one for one in found if len(one.arguments or ()) > commas]
                    return Call(fitting or found, commas)
                if sign == "(" and name.kind == "word":
                    return None
                depth = commas = 0
        return None


def _is_letter(character: str) -> bool:
    return character.isascii() and (character.isalnum() or character == "_")


def _rank(typed: str, name: str) -> int:
    """How well some letters match a name, from 1 for the best. 0 if they do not."""
    if name.startswith(typed):
        return 1 if name == typed else 2
    if name.lower().startswith(typed.lower()):
        return 3
    later_words = typed[:1].upper() + typed[1:], f"_{typed}"
    return 4 if len(typed) > 1 and any(word in name for word in later_words) else 0
