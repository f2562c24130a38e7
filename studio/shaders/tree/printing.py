"""Writes a tree as GLSL. Another language of the C family overrides what differs."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby

from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Block,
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
    Program,
    Return,
    Statement,
    Structure,
    Switch,
    Unary,
    Variable,
    While,
    bodies,
)
from studio.shaders.tree.parsing import PRECEDENCE
from studio.shaders.tree.symbols import spelling

_COLUMNS = 100
_INDENT = "    "
_ASSIGNMENT, _CONDITIONAL, _UNARY, _POSTFIX = 1, 2, 20, 21
# Few readers know how these bind, so an operation inside one is bracketed.
_OBSCURE = ("||", "^^", "|", "^", "&", "<<", ">>")
_BREAK = re.compile(r"[(\[)\]]|, | (?=(?:[-+*/?:]|&&|\|\|) )")


def _binding(node: Expression) -> int:
    match node:
        case Binary(sign):
            return PRECEDENCE.get(sign, 0)
        case Assignment():
            return _ASSIGNMENT
        case Conditional():
            return _CONDITIONAL
        case Unary() | Increment(is_postfix=False):
            return _UNARY
    return _POSTFIX


def _wrapped(line: str, hang: str = _INDENT) -> list[str]:
    """A long line, broken where it is least deep in brackets."""
    lines, indent = [], line[: len(line) - len(line.lstrip())] + hang
    while len(line) > _COLUMNS:
        depth, places = 0, []
        for found in _BREAK.finditer(line, 0, _COLUMNS + 3):
            depth += (found[0] in "([") - (found[0] in ")]")
            if " " in found[0] and len(indent) + 30 < found.end() <= _COLUMNS + 1:
                is_product = line[found.end()] in "*/"
                places.append((-depth, not is_product, found.end()))
        if not places:
            break
        end = max(places)[2]
        lines.append(line[:end].rstrip())
        line = indent + line[end:]
    return [*lines, line]


class Printer:
    def program(self, program: Program) -> str:
        """Only one-line declarations of the same sort stand together."""
        pieces, before = [], None
        for group in self._lines_of_source(program):
            lines = "\n".join(self._noted(group, "")).strip("\n")
            sort = type(group[0]) if "\n" not in lines else None
            pieces.append(("\n" if sort and sort is before else "\n\n") + lines)
            before = sort
        return "".join(pieces).lstrip()

    # Names and types

    def name(self, name: str) -> str:
        return spelling(name)

    def type(self, kind: str) -> str:
        return kind

    def qualified(self, variable: Variable) -> str:
        """What stands before a variable's name."""
        return " ".join((*variable.qualifiers, self.type(variable.type.removesuffix("[]")), ""))

    def declarator(self, variable: Variable) -> str:
        text = self.name(variable.name)
        if variable.type.endswith("[]"):
            text += f"[{self.expression(variable.size) if variable.size else ''}]"
        return (
            f"{text} = {self.expression(variable.value, _ASSIGNMENT)}" if variable.value else text
        )

    def parameter(self, variable: Variable) -> str:
        return self.qualified(variable) + self.declarator(variable)

    def signature(self, function: Function) -> str:
        lead = " ".join((*function.qualifiers, self.type(function.type), self.name(function.name)))
        return f"{lead}({', '.join(map(self.parameter, function.parameters))})"

    # Statements

    def body(self, body: Sequence[Statement], indent: str) -> list[str]:
        groups = self._lines_of_source(body)
        lines = [line for group in groups for line in self._noted(group, indent)]
        return lines[1:] if lines[:1] == [""] else lines

    def _lines_of_source(self, body: Iterable[Statement]) -> list[list[Statement]]:
        """Variables that the author declared together stay together."""
        groups: list[list[Statement]] = []
        for one in body:
            before = groups[-1][-1] if groups else None
            if (
                isinstance(one, Variable)
                and isinstance(before, Variable)
                and one.notes.follows_comma
                and (one.notes.line, self.qualified(one))
                == (before.notes.line, self.qualified(before))
            ):
                groups[-1].append(one)
            else:
                groups.append([one])
        return groups

    def _noted(self, group: list[Statement], indent: str) -> list[str]:
        comments = (line for one in group for note in one.notes.above for line in note.split("\n"))
        above = [(indent + line.strip()).rstrip() for line, _ in groupby(comments)]
        lines = self.statement(group[0], indent) if not group[1:] else [indent + self._plain(group)]
        if not bodies(group[0]) or not lines[1:]:
            lines = [part for line in lines for part in _wrapped(line)]
        if beside := group[-1].notes.beside:
            lines[-1] += f"  {beside}"
        return above + lines

    def _plain(self, group: Sequence[Statement]) -> str:
        """A statement that holds no others."""
        match group[0] if group else None:
            case Variable() as first:
                listed = (self.declarator(one) for one in group if isinstance(one, Variable))
                return f"{self.qualified(first)}{', '.join(listed)};"
            case Evaluation(expression):
                return f"{self.expression(expression)};"
            case Return(value):
                return f"return {self.expression(value)};" if value else "return;"
            case Jump(word):
                return f"{word};"
            case Case(value):
                return f"case {self.expression(value)}:" if value else "default:"
        return ";"

    def _short(self, body: Sequence[Statement], before: str) -> str:
        """A body of one statement, if it fits on the line after `before`."""
        if len(body) != 1 or bodies(body[0]) or isinstance(body[0], Variable):
            return ""
        text = self._plain(body)
        has_notes = any(body[0].notes.above) or body[0].notes.beside
        return "" if has_notes or len(before) + len(text) + 1 > _COLUMNS else text

    def _braced(self, heading: str, body: Sequence[Statement], indent: str) -> list[str]:
        opening = _wrapped(f"{indent}{heading} {{" if heading else f"{indent}{{", 2 * _INDENT)
        return [*opening, *self.body(body, indent + _INDENT), indent + "}"]

    def _if(self, node: If, indent: str) -> list[str]:
        branches, rest = [(f"if ({self.expression(node.test)})", node.then)], node.otherwise
        while len(rest) == 1 and isinstance(rest[0], If) and not any(rest[0].notes.above):
            branches.append((f"else if ({self.expression(rest[0].test)})", rest[0].then))
            rest = rest[0].otherwise
        if rest:
            branches.append(("else", rest))
        short = [(heading, self._short(body, indent + heading)) for heading, body in branches]
        if all(text for _, text in short):
            return [f"{indent}{heading} {text}" for heading, text in short]
        lines: list[str] = []
        for heading, body in branches:
            lines[-1:] = self._braced(f"}} {heading}" if lines else heading, body, indent)
        return lines

    def statement(self, node: Statement, indent: str) -> list[str]:
        match node:
            case If():
                return self._if(node, indent)
            case For(start, test, step, body):
                parts = (self.expression(part) if part else "" for part in (test, step))
                return self._braced(f"for ({self._plain(start)} {'; '.join(parts)})", body, indent)
            case While(test, body, True):
                lines = self._braced("do", body, indent)
                return [*lines[:-1], f"{lines[-1]} while ({self.expression(test)});"]
            case While(test, body):
                return self._braced(f"while ({self.expression(test)})", body, indent)
            case Switch(value, body):
                return self._braced(f"switch ({self.expression(value)})", body, indent)
            case Block(body):
                return self._braced("", body, indent)
            case Function(body=body):
                heading = self.signature(node)
                short = self._short(body, f"{heading} {{ }}")
                return [f"{heading} {{ {short} }}"] if short else self._braced(heading, body, "")
            case Structure(name, fields):
                return [
                    *self._braced(f"struct {self.type(name)}", fields, indent)[:-1],
                    indent + "};",
                ]
        return [indent + self._plain([node])]

    # Expressions

    def listed(self, arguments: Iterable[Expression]) -> str:
        return ", ".join(self.expression(one, _ASSIGNMENT) for one in arguments)

    def call(self, node: Call) -> str:
        return f"{self.type(self.name(node.name))}({self.listed(node.arguments)})"

    def _operand(self, node: Expression, sign: str, binding: int) -> str:
        is_test = isinstance(node, Binary) and sign == "||" and node.sign != "&&"
        if sign in _OBSCURE and isinstance(node, Binary) and node.sign != sign and not is_test:
            binding = _UNARY
        return self.expression(node, binding)

    def expression(self, node: Expression, binding: int = 0) -> str:
        """In brackets, if it binds less tightly than `binding`."""
        if _binding(node) < binding:
            return f"({self.expression(node)})"
        match node:
            case Literal(text):
                return text
            case Name(name):
                return self.name(name)
            case Unary(sign, operand) | Increment(sign, operand, False):
                return sign + self.expression(operand, _POSTFIX)
            case Increment(sign, operand):
                return self.expression(operand, _POSTFIX) + sign
            case Binary(",", left, right):
                return f"{self.expression(left)}, {self.expression(right, _ASSIGNMENT)}"
            case Binary(sign, left, right):
                first = self._operand(left, sign, PRECEDENCE[sign])
                return f"{first} {sign} {self._operand(right, sign, PRECEDENCE[sign] + 1)}"
            case Assignment(sign, target, value):
                return f"{self.expression(target)} {sign} {self.expression(value, _ASSIGNMENT)}"
            case Conditional(test, then, otherwise):
                first, second = (self.expression(one, _CONDITIONAL + 1) for one in (test, then))
                return f"{first} ? {second} : {self.expression(otherwise, _CONDITIONAL)}"
            case Call():
                return self.call(node)
            case Member(base, name):
                return f"{self.expression(base, _POSTFIX)}.{name}"
            case Method(base, name, arguments):
                return f"{self.expression(base, _POSTFIX)}.{name}({self.listed(arguments)})"
            case Index(base, index):
                return f"{self.expression(base, _POSTFIX)}[{self.expression(index)}]"
        raise TypeError(node)
