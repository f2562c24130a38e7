"""GLSL as a syntax tree, and edits to it that keep every line where it is."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import tree_sitter_glsl
from tree_sitter import Language, Node, Parser

with warnings.catch_warnings(action="ignore"):  # the grammar hands over its pointer the old way
    _LANGUAGE = Language(tree_sitter_glsl.language())
_WORD = re.compile(r"[A-Za-z_]\w*", re.ASCII)
MACROS = ("preproc_def", "preproc_function_def")


def in_c_style(source: str) -> str:
    """The code as C has it: no precision qualifiers, and `float[3] a` as `float a[3]`."""
    source = re.sub(r"\bprecision\s+\w+\s+\w+\s*;|\b(?:high|medium|low)p[ \t]+", "", source)
    return re.sub(r"\b(\w+) *(\[[^\[\]\n]*\]) *([A-Za-z_]\w*\b)(?!\s*\()", r"\1 \3\2", source)


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def walk(node: Node) -> Iterator[Node]:
    """Every node, in the order of the source. Nesting can be too deep to recurse."""
    pending = [node]
    while pending:
        yield (node := pending.pop())
        pending += reversed(node.children)


def name_of(declarator: Node) -> str:
    while inner := declarator.child_by_field_name("declarator"):
        declarator = inner
    return text(declarator)


def qualifiers(declaration: Node) -> set[str]:
    kind = declaration.child_by_field_name("type")
    return {text(c) for c in declaration.children if kind and c.end_byte <= kind.start_byte}


@dataclass(frozen=True)
class Token:
    text: str
    start: int  # in bytes
    is_name: bool  # and not a field or a swizzle

    @property
    def end(self) -> int:
        return self.start + len(self.text.encode())


def tokens_of(root: Node, offset: int = 0) -> list[Token]:
    """The tokens, without comments but with the bodies of macros."""
    found: list[Token] = []
    for node in walk(root):
        word, start = text(node) if not node.child_count else "", offset + node.start_byte
        if node.type == "preproc_arg" and not offset:
            found += tokens_of(Parser(_LANGUAGE).parse(word.encode()).root_node, start)
        elif word and node.type != "comment":
            is_field = node.type == "field_identifier" or (found and found[-1].text == ".")
            found.append(Token(word, start, bool(_WORD.fullmatch(word)) and not is_field))
    return found


class Code:
    def __init__(self, source: str) -> None:
        self._bytes = source.encode(errors="replace")
        self.root = Parser(_LANGUAGE).parse(self._bytes).root_node
        self._edits: list[tuple[int, int, str]] = []

    @cached_property
    def tokens(self) -> list[Token]:
        return tokens_of(self.root)

    @cached_property
    def names(self) -> set[str]:
        return {token.text for token in self.tokens if token.is_name}

    @cached_property
    def top_level(self) -> list[Node]:
        """Declarations, functions and macros, in whichever branch of an `#if` they stand."""
        found, pending = [], [self.root]
        while pending:
            node = pending.pop()
            if node is self.root or node.type.startswith(("preproc_if", "preproc_el", "ERROR")):
                pending += reversed(node.children)
            elif node.is_named:
                found.append(node)
        return found

    @cached_property
    def defined(self) -> dict[str, list[Node]]:
        """Each global name, and what defines it."""
        found: dict[str, list[Node]] = {}
        for node in self.top_level:
            kind = node if node.type == "struct_specifier" else node.child_by_field_name("type")
            names = [name_of(one) for one in node.children_by_field_name("declarator")]
            if node.type in MACROS:
                names = [text(node.child_by_field_name("name"))]
            elif kind and kind.type == "struct_specifier":
                names.append(text(kind.child_by_field_name("name")))
            for name in filter(None, names):
                found.setdefault(name, []).append(node)
        return found

    def line_of(self, position: int) -> int:
        return self._bytes.count(b"\n", 0, position) + 1

    def rest_of_line(self, position: int) -> str:
        return self._bytes[position:].partition(b"\n")[0].decode()

    def replace(self, start: int, end: int, new: str) -> None:
        self._edits.append((start, end, new + "\n" * self._bytes.count(b"\n", start, end)))

    def edited(self) -> str:
        """An edit inside a stretch that another replaces is dropped."""
        pieces, done = [], 0
        for start, end, new in sorted(self._edits, key=lambda e: (e[0], e[1] > e[0], -e[1])):
            if start >= done:
                pieces += [self._bytes[done:start].decode(), new]
                done = end
        return "".join(pieces) + self._bytes[done:].decode()


def words_reached(source: str, function: str) -> frozenset[str]:
    """Every word in a function, and in all that it may call or read."""
    defined, found, pending = Code(source).defined, {function}, [function]
    while pending:
        for node in defined.get(pending.pop(), ()):
            words = set(_WORD.findall(text(node))) - found
            found |= words
            pending += words
    return frozenset(found)
