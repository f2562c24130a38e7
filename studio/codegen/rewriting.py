"""Writes a GLSL syntax tree back as text, keeping its layout wherever nothing changes."""

import re
from collections.abc import Callable, Container, Mapping

from tree_sitter import Node

from studio.shaders.syntax import MACROS, Code, text, walk


def field(node: Node, name: str) -> Node:
    found = node.child_by_field_name(name)
    if found is None:
        raise ValueError(f"`{' '.join(text(node).split())[:60]}` could not be read. Simplify it.")
    return found


def operands(node: Node) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"]


def signature_of(node: Node) -> Node | None:
    """The signature of a function or of its prototype."""
    declarator = node.child_by_field_name("declarator")
    return declarator if declarator and declarator.type == "function_declarator" else None


def parameters_of(function: Node) -> list[Node]:
    listed = operands(field(field(function, "declarator"), "parameters"))
    return [parameter for parameter in listed if text(parameter) != "void"]


def writers_in(code: Code) -> set[str]:
    """The functions and macros that may change what they are given."""
    found = {"modf"}
    for name, nodes in code.defined.items():
        for node in nodes:
            words = text(signature_of(node)).replace("(", " ").replace(",", " ").split()
            if node.type in MACROS or "out" in words or "inout" in words:
                found.add(name)
    return found


def changed_in(function: Node, writers: Container[str]) -> set[str]:
    """The names that a function may assign to, erring towards too many."""
    places = []
    for node in walk(field(function, "body")):
        if node.type == "assignment_expression":
            places.append(field(node, "left"))
        elif node.type == "update_expression":
            places.append(node)
        elif node.type == "identifier" and text(node) in writers:
            places = [function]
            break
    return {text(n) for place in places for n in walk(place) if n.type == "identifier"}


class Rewriter:
    """A method named `on_` and a type of node writes the nodes of that type."""

    def __init__(self, source: str) -> None:
        self.code = Code(source)
        self._bytes = source.encode(errors="replace")

    def between(self, start: int, end: int) -> str:
        return self._bytes[start:end].decode()

    def write(self, node: Node) -> str:
        special: Callable[[Node], str] = getattr(self, f"on_{node.type}", self.as_it_is)
        return special(node)

    def on_parenthesized_expression(self, node: Node) -> str:
        """Brackets go if a rewrite has left one name or one plain call in them."""
        written = self.as_it_is(node)
        needed = node.parent is None or not node.parent.type.endswith("_expression")
        lone = written != text(node) and re.fullmatch(r"\(([\w.]+(\([^()]*\))?)\)", written)
        return lone[1] if lone and not needed else written

    def as_it_is(self, node: Node, given: Mapping[Node, str] | None = None) -> str:
        pieces, done = [], node.start_byte
        for child in node.children:
            written = given[child] if given and child in given else self.write(child)
            pieces += [self.between(done, child.start_byte), written]
            done = child.end_byte
        return "".join(pieces) + self.between(done, node.end_byte)
