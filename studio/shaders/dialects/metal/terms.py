"""Reads the names, types and expressions of Metal, where they differ from GLSL's."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from studio.shaders.dialects.metal.nodes import (
    Braces,
    Construction,
    Located,
    Specialised,
    TypeName,
)
from studio.shaders.dialects.metal.types import TEMPLATES, is_built_in, without_namespace
from studio.shaders.tree.nodes import (
    Call,
    Expression,
    Name,
    Unary,
    changed,
)
from studio.shaders.tree.parsing import PRECEDENCE, STATEMENTS, Parser
from studio.shaders.tree.tokens import Token

STITCHABLE = "[[stitchable]]"
CONSTANT = {"const", "constant", "constexpr"}
_RESPELT = {"->": ".", "and": "&&", "or": "||", "not": "!"}  # a pointer's fields are read alike
_REFUSED = {
    "goto": "`goto`",
    "union": "a union",
    "reinterpret_cast": "`reinterpret_cast`",
    "decltype": "`decltype`",
    "numeric_limits": "`numeric_limits`",
    "virtual": "a virtual function",
}


def _without_attributes(tokens: Sequence[Token]) -> Iterator[Token]:
    """`[[ stitchable ]]` becomes one word, and the other attributes go."""
    attribute: list[Token] = []
    depth = 0
    for token, following in pairwise(tokens):
        if attribute or token.text == "__attribute__" or token.text == following.text == "[":
            attribute.append(token)
            depth += (token.text in "[(") - (token.text in "])")
            if len(attribute) > 1 and not depth:
                if any(one.text == "stitchable" for one in attribute):
                    yield Token("word", STITCHABLE, attribute[0].line, attribute[0].above)
                attribute = []
        else:
            yield replace(token, text=_RESPELT[token.text]) if token.text in _RESPELT else token
    if attribute:
        raise ValueError(f"line {attribute[0].line}: this attribute is never closed.")
    yield tokens[-1]


class TermParser(Parser):
    QUALIFIERS = (
        *CONSTANT,
        *("static", "inline", "extern", "volatile", "explicit", "friend", "typename", "noexcept"),
        *("thread", "device", "threadgroup", "restrict", "__restrict", "METAL_FUNC", STITCHABLE),
    )

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.tokens = list(_without_attributes(self.tokens))
        self._templates: set[str] = {"as_type"}  # functions that may be followed by `<`
        self._half_closed = False  # one bracket of a `>>` has been read

    def refusal(self, what: str) -> ValueError:
        return self.fault(f"{what} is not supported")

    # Names and types

    def is_type(self, word: str) -> bool:
        is_own = word.rpartition("::")[2] in self.structures
        return is_own or word in ("unsigned", "signed") or is_built_in(word)

    def _path(self) -> str:
        name = self.accept("::") + self.word()
        while self.peek().text == "::":
            name += self.take().text + self.word()
        if what := _REFUSED.get(without_namespace(name)):
            raise self.refusal(what)
        return name

    def _path_ahead(self) -> tuple[str, Token]:
        """The name that starts here, if one does, and the token after it."""
        start = self.at
        name = self._path() if self.peek().kind == "word" or self.peek().text == "::" else ""
        following, self.at = self.peek(), start
        return name, following

    def _template_arguments(self) -> tuple[Expression, ...]:
        def argument() -> Expression:
            name, _ = self._path_ahead()
            if self.is_type(name) or name in self.QUALIFIERS:
                return self._pointed(self._type_name())
            return self.binary(PRECEDENCE[">>"])

        self.expect("<")
        found = [argument()]
        while self.accept(","):
            found.append(argument())
        if self.peek().text == ">>":
            self._half_closed = not self._half_closed
            self.at += not self._half_closed
        else:
            self.expect(">")
        return tuple(found)

    def _bare_type(self) -> TypeName:
        self.accept("struct", "class", "enum")
        if sign := self.accept("unsigned", "signed"):
            name = self.accept("char", "short", "long") or "int"
            self.accept("int")
            return TypeName(f"u{name}" if sign == "unsigned" else name)
        name = self._path()
        return TypeName(name, self._template_arguments() if self.peek().text == "<" else ())

    def _type_name(self) -> TypeName:
        qualifiers, kind = self.qualifiers(), self._bare_type()
        return changed(kind, is_const=not CONSTANT.isdisjoint(qualifiers + self.qualifiers()))

    def _pointed(self, kind: TypeName) -> TypeName:
        while sign := self.accept("*", "&", "&&"):
            if sign == "*" and kind.is_pointer:
                raise self.refusal("a pointer to a pointer")
            kind = changed(kind, **{"is_pointer" if sign == "*" else "is_reference": True})
            self.qualifiers()
        return kind

    def _sized(self, kind: TypeName) -> TypeName:
        while self.accept("["):
            if kind.sizes and self.peek().text == "]":
                raise self.fault("only the first length of an array can be left out")
            kind = changed(kind, sizes=(*kind.sizes, self.optional("]")))
        return kind

    # Expressions

    def bracketed(self) -> Expression:
        self.accept("constexpr")  # after `if`
        return super().bracketed()

    def unary(self) -> Expression:
        if sign := self.accept("*", "&"):
            return Unary(sign, self.unary())
        start = self.at
        if self.accept("("):
            name, _ = self._path_ahead()
            if (self.is_type(name) and name not in TEMPLATES) or name in self.QUALIFIERS:
                kind = self._pointed(self._type_name())
                if self.accept(")"):
                    return Construction(kind, (self.unary(),))
        self.at = start
        return super().unary()

    def _braces(self) -> Braces:
        fields = []

        def item() -> Expression:
            if self.accept("."):
                fields.append(self.word())
                self.accept("=")
            return self.assignment()

        self.expect("{")
        items = self.listed(item, "}")
        if fields and len(fields) != len(items):
            raise self.fault("name the field of every value in these braces, or of none")
        return Braces(items, tuple(fields))

    def primary(self) -> Expression:
        token = self.peek()
        if token.text == "{":
            return self._braces()
        if token.text == "[":
            raise self.refusal("a lambda")
        name, following = self._path_ahead()
        if not name or name in ("true", "false", *STATEMENTS):
            return super().primary()
        return Located(self._named(name, following.text), token.line)

    def _named(self, name: str, following: str) -> Expression:
        if name == "static_cast":
            self.take()
            kind = self._template_arguments()[0]
            if not isinstance(kind, TypeName):
                raise self.fault("`static_cast` needs a type")
            return Construction(kind, self.arguments())
        if name == "sizeof" and self.is_type(self.peek(2).text):
            self.at += 2
            measured = Construction(self._type_name(), ())
            self.expect(")")
            return Call(name, (measured,))
        is_template = following == "<" and without_namespace(name) in TEMPLATES
        is_template = is_template and (self.is_type(self.peek(2).text) or "::" in name)
        if is_template or (self.is_type(name) and following in ("(", "{")):
            kind = self._bare_type()
            is_braced = self.peek().text == "{"
            return Construction(kind, (self._braces(),) if is_braced else self.arguments())
        self._path()
        if following == "<" and name.rpartition("::")[2] in self._templates:
            return Specialised(name, self._template_arguments(), self.arguments())
        return Call(name, self.arguments()) if following == "(" else Name(name)
