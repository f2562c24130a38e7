"""Reads Metal, which is C++14, where it differs from GLSL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import pairwise

from studio.shaders.dialects.metal.nodes import (
    Alias,
    Braces,
    Construction,
    Declaration,
    ForEach,
    Located,
    Namespace,
    Record,
    Routine,
    Specialised,
    TypeName,
    Unsupported,
    Using,
)
from studio.shaders.dialects.metal.types import TEMPLATES, is_built_in, without_namespace
from studio.shaders.tree.nodes import (
    Binary,
    Body,
    Call,
    Expression,
    Literal,
    Name,
    Notes,
    Statement,
    Unary,
    changed,
)
from studio.shaders.tree.parsing import PRECEDENCE, Parser
from studio.shaders.tree.tokens import Token

_STITCHABLE = "[[stitchable]]"
_CONSTANT = {"const", "constant", "constexpr"}
_CLOSING = {"(": ")", "[": "]", "{": "}"}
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
                    yield Token("word", _STITCHABLE, attribute[0].line, attribute[0].above)
                attribute = []
        else:
            yield replace(token, text=_RESPELT[token.text]) if token.text in _RESPELT else token
    if attribute:
        raise ValueError(f"line {attribute[0].line}: this attribute is never closed.")
    yield tokens[-1]


class MetalParser(Parser):
    QUALIFIERS = (
        *_CONSTANT,
        *("static", "inline", "extern", "volatile", "explicit", "friend", "typename", "noexcept"),
        *("thread", "device", "threadgroup", "restrict", "__restrict", "METAL_FUNC", _STITCHABLE),
    )

    def __init__(self, source: str) -> None:
        super().__init__(source)
        self.tokens = list(_without_attributes(self.tokens))
        self._templates: set[str] = {"as_type"}  # functions that may be followed by `<`
        self._template: tuple[TypeName | Name, ...] = ()  # of what is being declared
        self._record = ""  # the struct that is being declared
        self._half_closed = False  # one bracket of a `>>` has been read

    def declarations(self) -> Body:
        found: list[Statement] = []
        with self._within_the_stack():
            while self.peek().kind != "end":
                found += self.noted(self.top_level)
        return tuple(found)

    def body_of(self, routine: Routine) -> Body:
        assert routine.start is not None
        self.at, known = routine.start, set(self.structures)
        self.structures.update(one.name for one in routine.template if isinstance(one, TypeName))
        with self._within_the_stack():
            body = self.block()
        self.structures = known
        return body

    @contextmanager
    def _within_the_stack(self) -> Iterator[None]:
        try:
            yield
        except RecursionError:
            raise self.fault("this is nested too deeply") from None

    def refusal(self, what: str) -> ValueError:
        return self.fault(f"{what} is not supported")

    def _skip_brackets(self) -> None:
        opening, depth = self.take(), 1
        while depth:
            if self.peek().kind == "end":
                raise ValueError(f"line {opening.line}: this `{opening.text}` is never closed.")
            text = self.take().text
            depth += (text == opening.text) - (text == _CLOSING[opening.text])

    def _skip_declaration(self) -> None:
        while self.peek().text != "{":
            if self.take().text == ";":
                return
        self._skip_brackets()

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
        return changed(kind, is_const=not _CONSTANT.isdisjoint(qualifiers + self.qualifiers()))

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

    # Declarations

    def at_declaration(self) -> bool:
        name, following = self._path_ahead()
        if name in (*self.QUALIFIERS, "struct", "class", "enum", "typedef", "using"):
            return True
        if following.text == "<" and self.is_type(name):
            return True
        is_pointer = following.text in ("*", "&", "&&") and self.is_type(name)
        return bool(name) and (following.kind == "word" or is_pointer)

    def top_level(self) -> list[Statement]:
        if self.accept(";"):
            return []
        if self.accept("public", "private", "protected"):
            self.expect(":")
            return []
        if self.peek().text in ("kernel", "vertex", "fragment", "static_assert"):
            self._skip_declaration()
            return []
        if self.peek().text == "extern" and self.peek(1).text == '"':
            self.at += 4
            return list(self._members()) if self.peek().text == "{" else self.top_level()
        if self.accept("namespace"):
            if self.peek(1).text == "=":
                raise self.refusal("another name for a namespace")
            return [Namespace("" if self.peek().text == "{" else self._path(), self._members())]
        return self._templated() if self.accept("template") else self.declaration()

    def _members(self) -> Body:
        self.expect("{")
        found: list[Statement] = []
        while not self.accept("}"):
            found += self.noted(self.top_level)
        return tuple(found)

    def _templated(self) -> list[Statement]:
        def parameter() -> TypeName | Name:
            kind = self.accept("typename", "class") or self._type_name()
            if self.peek().text == "." or self.peek(1).text == "=":
                raise self.refusal("a template with defaults or with any number of parameters")
            if isinstance(kind, TypeName):
                return Name(self.word())
            self.structures.add(name := self.word())
            return TypeName(name)

        known = set(self.structures)
        self.expect("<")
        self._template = self.listed(parameter, ">")
        found: list[Statement]
        if self.accept("struct", "class", "using"):
            known.add(name := self.word())
            self._skip_declaration()
            found = [Unsupported(name, "a template of a type")]
        else:
            found = self.declaration()
            self._templates.update(one.name for one in found if isinstance(one, Routine))
        self._template, self.structures = (), known
        return found

    def declaration(self) -> list[Statement]:
        if self.accept("using"):
            return self._using()
        is_typedef, qualifiers = self.accept("typedef"), self.qualifiers()
        name, following = self._path_ahead()
        *_, owner, last = [self._record, *name.split("::")]
        if owner == last and following.text == "(":
            return [self._routine(None, self._path(), qualifiers)]
        found, kind = self._defined_type()
        qualifiers += self.qualifiers()
        kind = changed(kind, is_const=not _CONSTANT.isdisjoint(qualifiers))
        while not self.accept(";"):
            own, name = self._pointed(kind), self._declared_name()
            qualifiers += self.qualifiers()
            if self.peek().text == "(" and self._at_parameters():
                result = changed(own, is_const=False)
                return [*found, self._routine(result, name, qualifiers)]
            own = self._sized(own)
            if is_typedef:
                self.structures.add(name)
                found.append(Alias(name, own))
            else:
                value = self._initialiser()
                is_extern = "extern" in qualifiers and not value
                found.append(Declaration(own, name, value, "static" in qualifiers, is_extern))
            if not self.accept(","):
                self.expect(";")
                break
        return found

    def _using(self) -> list[Statement]:
        is_namespace, name = self.accept("namespace"), self._path()
        found: Statement = Using(name if is_namespace else name.rpartition("::")[0])
        if self.accept("="):
            self.structures.add(name)
            found = Alias(name, self._sized(self._pointed(self._type_name())))
        self.expect(";")
        return [found]

    def _declared_name(self) -> str:
        name = self._path()
        if name.rpartition("::")[2] == "operator":
            name += self.take().text
            while self.peek().text != "(":
                name += self.take().text
        return name

    def _at_parameters(self) -> bool:
        """Whether the bracket opens a function's parameters, and not a variable's value."""
        self.at += 1
        name, following = self._path_ahead()
        is_unnamed = self.is_type(name) and following.text != "("
        found = self.peek().text == ")" or is_unnamed or self.at_declaration()
        self.at -= 1
        return found

    def _initialiser(self) -> Expression | None:
        if self.peek().text == "(":
            return Construction(None, self.arguments())
        return self.assignment() if self.accept("=") or self.peek().text == "{" else None

    def _defined_type(self) -> tuple[list[Statement], TypeName]:
        """A type, with its definition if that stands here."""
        start, keyword = self.at, self.accept("struct", "class", "enum")
        is_scoped = keyword == "enum" and bool(self.accept("class", "struct"))
        if keyword and self.accept("alignas"):
            self._skip_brackets()
        name = self.word() if keyword and self.peek().kind == "word" else f"Struct{start}"
        if keyword:
            self.structures.add(name)
        if keyword == "enum" and self.accept(":"):
            self._type_name()
            if self.peek().text != "{":
                return [], TypeName("int")
        if keyword and self.peek().text == ":":
            raise self.refusal("inheritance")
        if not keyword or self.peek().text != "{":
            self.at = start
            return [], self._bare_type()
        if keyword == "enum":
            return self._enumeration(name, is_scoped), TypeName("int")
        outer, self._record = self._record, name
        record = Record(name, self._members())
        self._record = outer
        return [record], TypeName(name)

    def _enumeration(self, name: str, is_scoped: bool) -> list[Statement]:
        members: list[Declaration] = []

        def member() -> None:
            notes, word = Notes(self.peek().line), self.word()
            value = Binary("+", Name(members[-1].name), Literal("1")) if members else Literal("0")
            given = self.assignment() if self.accept("=") else value
            members.append(Declaration(TypeName("int", is_const=True), word, given, notes=notes))

        self.expect("{")
        self.listed(member, "}")
        found = [Alias(name, TypeName("int")), Namespace(name, tuple(members))]
        return [*found, Using(name)] if not is_scoped else found

    def _parameter(self) -> Declaration:
        first, opens_line = self.peek(), self.tokens[self.at - 1].line < self.peek().line
        kind = self._pointed(self._type_name())
        if self.accept("("):  # a reference to an array
            kind, name = self._pointed(kind), self.word()
            self.expect(")")
        else:
            name = self.word() if self.peek().kind == "word" else f"unused{self.at}"
        kind, value = self._sized(kind), self.assignment() if self.accept("=") else None
        last, following = self.tokens[self.at - 1], self.peek()
        beside = last.beside or (following.beside if following.text == "," else "")
        if following.text == ")" and opens_line:
            beside = beside or following.beside or self.peek(1).beside
        return Declaration(kind, name, value, notes=Notes(first.line, tuple(first.above), beside))

    def _routine(self, result: TypeName | None, name: str, qualifiers: Sequence[str]) -> Routine:
        self.expect("(")
        listed = self.listed(self._parameter, ")")
        parameters = tuple(one for one in listed if one.type != TypeName("void"))
        after, initialisers = self.qualifiers(), []
        if self.accept("."):  # as `->` is respelt
            result = self._type_name()
        while self.accept(":", ","):
            field, value = self.word(), self._initialiser()
            initialisers.append((field, value or Braces(())))
        start = None
        if self.peek().text == "{":
            start = self.at
            self._skip_brackets()
        else:
            if self.accept("="):
                self.word()  # default
            self.expect(";")
        return Routine(
            result,
            name,
            parameters,
            start,
            self._template,
            tuple(initialisers),
            is_stitchable=_STITCHABLE in (*qualifiers, *after),
            is_static="static" in qualifiers or "friend" in qualifiers,
            is_const="const" in after,
        )

    # Statements and expressions

    def statement(self) -> list[Statement]:
        if self.peek().text == "static_assert":
            self._skip_declaration()
            return []
        start = self.at
        if self.accept("for") and self.accept("(") and self.at_declaration():
            kind, name = self._pointed(self._type_name()), self.word()
            if self.accept(":"):
                items = self.assignment()
                self.expect(")")
                return [ForEach(Declaration(kind, name), items, self.body())]
        self.at = start
        return super().statement()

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
        if not name or name in ("true", "false"):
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
