"""Reads the declarations and statements of Metal, which is C++14, where it differs from GLSL."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from studio.shaders.dialects.metal.nodes import (
    Alias,
    Braces,
    Construction,
    Declaration,
    ForEach,
    Namespace,
    Record,
    Routine,
    TypeName,
    Unsupported,
    Using,
)
from studio.shaders.dialects.metal.terms import CONSTANT, STITCHABLE, TermParser
from studio.shaders.tree.nodes import (
    Binary,
    Body,
    Expression,
    Literal,
    Name,
    Notes,
    Statement,
    changed,
)

_CLOSING = {"(": ")", "[": "]", "{": "}"}


class MetalParser(TermParser):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._template: tuple[TypeName | Name, ...] = ()  # of what is being declared
        self._record = ""  # the struct that is being declared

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
        kind = changed(kind, is_const=not CONSTANT.isdisjoint(qualifiers))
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
            is_stitchable=STITCHABLE in (*qualifiers, *after),
            is_static="static" in qualifiers or "friend" in qualifiers,
            is_const="const" in after,
        )

    # Statements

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
