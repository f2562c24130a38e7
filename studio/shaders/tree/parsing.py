"""Reads preprocessed GLSL into a tree. Another language of the C family overrides what differs."""

import re
from collections.abc import Callable
from typing import TypeVar

from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Block,
    Body,
    Call,
    Case,
    Conditional,
    Evaluation,
    Expression,
    For,
    Function,
    If,
    Increment,
    Index,
    Jump,
    Literal,
    Member,
    Method,
    Name,
    Notes,
    Program,
    Return,
    Statement,
    Structure,
    Switch,
    Unary,
    Variable,
    While,
    changed,
)
from studio.shaders.tree.tokens import Token, tokens_of

_LEVELS = ("||", "^^", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
PRECEDENCE = {sign: level for level, signs in enumerate(_LEVELS, 3) for sign in signs.split()}
_ASSIGNMENTS = ("=", "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "|=", "^=")
_PRECISIONS = ("highp", "mediump", "lowp")
STATEMENTS = ("return", "if", "for", "while")
_Item = TypeVar("_Item")


class Parser:
    """A recursive descent. Its methods raise ValueError, with the line and the cause."""

    QUALIFIERS: tuple[str, ...] = ("const", "uniform", "in", "out", "inout", *_PRECISIONS)
    TYPES = re.compile(r"void|float|u?int|bool|[biu]?vec[234]|mat[234](x[234])?|sampler2D")

    def __init__(self, source: str) -> None:
        self.tokens, self.at = tokens_of(source), 0
        self.structures: set[str] = set()

    def peek(self, ahead: int = 0) -> Token:
        return self.tokens[min(self.at + ahead, len(self.tokens) - 1)]

    def take(self) -> Token:
        if self.peek().kind == "end":
            raise self.fault("the code ends too soon")
        self.at += 1
        return self.tokens[self.at - 1]

    def accept(self, *texts: str) -> str:
        return self.take().text if self.peek().text in texts else ""

    def expect(self, text: str) -> None:
        if not self.accept(text):
            # What is missing belongs after the last thing that was read.
            last = self.tokens[max(self.at - 1, 0)]
            raise ValueError(f"line {last.line}: expected `{text}` after `{last.text[:40]}`.")

    def fault(self, cause: str) -> ValueError:
        return ValueError(f"line {self.peek().line}: {cause}.")

    def word(self) -> str:
        if self.peek().kind != "word":
            raise self.fault(f"expected a name, not `{self.peek().text[:40]}`")
        return self.take().text

    def listed(self, item: Callable[[], _Item], closing: str) -> tuple[_Item, ...]:
        """Items parted by commas, up to and with the closing bracket."""
        items = []
        while self.peek().text != closing:
            items.append(item())
            if not self.accept(","):
                break
        self.expect(closing)
        return tuple(items)

    def noted(self, read: Callable[[], list[Statement]]) -> list[Statement]:
        """What `read` reads, with its line and its comments."""
        first = self.peek()
        above, first.above = tuple(first.above), []
        found = read()
        last = self.tokens[self.at - 1]
        beside, last.beside = last.beside, ""
        for index, one in enumerate(found):
            last_words = beside if one is found[-1] else ""
            notes = Notes(first.line, () if index else above, last_words, follows_comma=index > 0)
            found[index] = changed(one, notes=notes)
        return found

    # Declarations

    def program(self) -> Program:
        """Prototypes are left out: a function may be called before it is defined."""
        found: list[Statement] = []
        try:
            while self.peek().kind != "end":
                found += self.noted(self.top_level)
        except RecursionError:
            raise self.fault("it is nested too deeply") from None
        return tuple(one for one in found if isinstance(one, Variable | Function | Structure))

    def top_level(self) -> list[Statement]:
        if self.accept("precision"):
            self.qualifiers()
            self.type()
        return [] if self.accept(";") else self.declaration()

    def is_type(self, word: str) -> bool:
        return word in self.structures or bool(self.TYPES.fullmatch(word))

    def at_declaration(self) -> bool:
        if self.peek().text in (*self.QUALIFIERS, "struct"):
            return True
        ahead = 1
        if self.peek(1).text == "[":
            while self.peek(ahead).text not in ("]", ""):
                ahead += 1
            ahead += 1
        return self.is_type(self.peek().text) and self.peek(ahead).kind == "word"

    def qualifiers(self) -> tuple[str, ...]:
        found = []
        while word := self.accept(*self.QUALIFIERS):
            found.append(word)
        return tuple(word for word in found if word not in _PRECISIONS)

    def type(self) -> str:
        if not self.is_type(self.peek().text):
            raise self.fault(f"expected a type, not `{self.peek().text[:40]}`")
        return self.take().text

    def sized(self, variable: Variable) -> Variable:
        """The variable as an array, if brackets follow."""
        if not self.accept("["):
            return variable
        size = None if self.peek().text == "]" else self.expression()
        self.expect("]")
        return changed(variable, type=f"{variable.type}[]", size=size)

    def declaration(self) -> list[Statement]:
        qualifiers = self.qualifiers()
        found: list[Statement] = []
        if self.accept("struct"):
            found.append(structure := self.structure())
            kind = structure.name
        else:
            kind = self.type()
        model = self.sized(Variable(kind, "", qualifiers=qualifiers))
        if self.peek(1).text == "(":
            return self.function(model)
        return [*found, *self.listed(lambda: self.declarator(model), ";")]

    def declarator(self, model: Variable) -> Variable:
        variable = self.sized(changed(model, name=self.word()))
        if not self.accept("="):
            return variable
        value, size = self.assignment(), variable.size
        if size is None and isinstance(value, Call) and value.name.endswith("[]"):
            size = Literal(str(len(value.arguments)))
        return changed(variable, value=value, size=size)

    def structure(self) -> Structure:
        self.structures.add(name := self.word())
        self.expect("{")
        fields: list[Statement] = []
        while not self.accept("}"):
            fields += self.noted(self.declaration)
        return Structure(name, tuple(one for one in fields if isinstance(one, Variable)))

    def parameter(self) -> Variable:
        qualifiers = tuple(word for word in self.qualifiers() if word != "in")
        variable = self.sized(Variable(self.type(), "", qualifiers=qualifiers))
        name = self.word() if self.peek().kind == "word" else "unused"
        return self.sized(changed(variable, name=name))

    def function(self, result: Variable) -> list[Statement]:
        name = self.word()
        self.expect("(")
        parameters = tuple(one for one in self.listed(self.parameter, ")") if one.type != "void")
        if self.accept(";"):
            return []
        kind = result.type
        if isinstance(result.size, Literal):
            kind = kind.replace("[]", f"[{result.size.text}]")
        return [Function(kind, name, parameters, self.block())]

    # Statements

    def block(self) -> Body:
        self.expect("{")
        opening = self.tokens[self.at - 1]
        if opening.beside:
            self.peek().above.insert(0, opening.beside)
        found: list[Statement] = []
        while not self.accept("}"):
            found += self.noted(self.statement)
        return tuple(found)

    def body(self) -> Body:
        return self.block() if self.peek().text == "{" else tuple(self.noted(self.statement))

    def bracketed(self) -> Expression:
        self.expect("(")
        inner = self.expression()
        self.expect(")")
        return inner

    def optional(self, closing: str) -> Expression | None:
        """An expression or nothing, up to and with the closing sign."""
        found = None if self.peek().text == closing else self.expression()
        self.expect(closing)
        return found

    def statement(self) -> list[Statement]:
        if self.peek().text == "{":
            return [Block(self.block())]
        if self.accept("if"):
            test, then = self.bracketed(), self.body()
            return [If(test, then, self.body() if self.accept("else") else ())]
        if self.accept("for"):
            self.expect("(")
            start = tuple(self.statement())
            return [For(start, self.optional(";"), self.optional(")"), self.body())]
        if self.accept("while"):
            return [While(self.bracketed(), self.body())]
        if self.accept("do"):
            body = self.body()
            self.expect("while")
            loop = While(self.bracketed(), body, tests_last=True)
            self.expect(";")
            return [loop]
        if self.accept("switch"):
            return [Switch(self.bracketed(), self.block())]
        if self.accept("case", "default"):
            return [Case(self.optional(":"))]
        if self.accept("return"):
            return [Return(self.optional(";"))]
        if word := self.accept("break", "continue", "discard"):
            self.expect(";")
            return [Jump(word)]
        if self.at_declaration():
            return self.declaration()
        expression = self.optional(";")
        return [Evaluation(expression)] if expression else []

    # Expressions

    def expression(self) -> Expression:
        found = self.assignment()
        while self.accept(","):
            found = Binary(",", found, self.assignment())
        return found

    def assignment(self) -> Expression:
        found = self.binary(0)
        if self.accept("?"):
            then = self.expression()
            self.expect(":")
            return Conditional(found, then, self.assignment())
        sign = self.accept(*_ASSIGNMENTS)
        return Assignment(sign, found, self.assignment()) if sign else found

    def binary(self, above: int) -> Expression:
        found = self.unary()
        while PRECEDENCE.get(self.peek().text, 0) > above:
            sign = self.take().text
            found = Binary(sign, found, self.binary(PRECEDENCE[sign]))
        return found

    def unary(self) -> Expression:
        if sign := self.accept("++", "--"):
            return Increment(sign, self.unary(), is_postfix=False)
        if sign := self.accept("-", "+", "!", "~"):
            return Unary(sign, self.unary())
        return self.postfix(self.primary())

    def postfix(self, found: Expression) -> Expression:
        while sign := self.accept(".", "[", "++", "--"):
            if sign == ".":
                name = self.word()
                is_call = self.peek().text == "("
                found = Method(found, name, self.arguments()) if is_call else Member(found, name)
            elif sign == "[":
                found = Index(found, self.expression())
                self.expect("]")
            else:
                found = Increment(sign, found, is_postfix=True)
        return found

    def arguments(self) -> tuple[Expression, ...]:
        self.expect("(")
        return self.listed(self.assignment, ")")

    def primary(self) -> Expression:
        token = self.peek()
        if token.text == "(":
            return self.bracketed()
        if token.kind == "number" or token.text in ("true", "false"):
            return Literal(self.take().text)
        if token.text in STATEMENTS:  # the line before it stops short
            last = self.tokens[self.at - 1]
            raise ValueError(f"line {last.line}: expected a value after `{last.text[:40]}`.")
        if token.kind != "word":
            raise self.fault(f"expected a value, not `{token.text or 'the end'}`")
        name = self.take().text
        if self.is_type(name):
            name = self.sized(Variable(name, "")).type
        return Call(name, self.arguments()) if self.peek().text == "(" else Name(name)


def parsed(source: str) -> Program:
    return Parser(source).program()
