"""Cuts a shader down to what its compiled-in choices can reach."""

import operator
import re
from collections import ChainMap
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import product

from tree_sitter import Node

from studio.codegen.rewriting import (
    Rewriter,
    changed_in,
    field,
    operands,
    parameters_of,
    signature_of,
    writers_in,
)
from studio.shaders.syntax import MACROS, name_of, qualifiers, text

Values = frozenset[float] | None  # all that an expression can be, where that is known
_TRUE, _FALSE = frozenset({1.0}), frozenset({0.0})
_TESTS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "&&": operator.and_,
    "||": operator.or_,
}
_WORD = re.compile(r"(?<![\w.])[A-Za-z_]\w*")


def _either(a: Values, b: Values) -> Values:
    return None if a is None or b is None else a | b


def _is_discrete(declaration: Node) -> bool:
    return text(declaration.child_by_field_name("type")) in ("int", "bool")


class _Pruner(Rewriter):
    def __init__(self, source: str, outside: Mapping[str, str]) -> None:
        super().__init__(source)
        self._outside, self._writers = outside, writers_in(self.code)
        self._locals: ChainMap[str, Values] = ChainMap()
        self._changed: set[str] = set()
        self._reached: dict[Node, list[Values]] = {}  # with what each function is called
        self._pending: list[Node] = []
        self._returned = False

    def pruned(self, root: str) -> str:
        self._reach(root)
        written = {}
        while self._pending:
            node = self._pending.pop()
            end = ";" if node.type == "struct_specifier" else ""
            written[node] = self.write(node).rstrip() + end
        kept = [
            self._with_comments(node, written[node])
            for node in self.code.top_level
            if node in written
        ]
        return "".join(
            ("\n\n" if "\n" in one + before or "{" in one + before else "\n") + one
            for before, one in zip(["", *kept], kept, strict=False)
        ).lstrip()

    def _with_comments(self, node: Node, written: str) -> str:
        after = node.next_sibling
        if after and after.type == "comment" and after.start_point.row == node.end_point.row:
            written += f"  {text(after)}"
        while (above := node.prev_sibling) and above.type == "comment":
            before = above.prev_sibling
            if above.end_point.row + 1 < node.start_point.row or (
                before and "\n" not in self.between(before.end_byte - 1, above.start_byte)
            ):
                break
            node, written = above, f"{text(above)}\n{written}"
        return written

    def _reach(self, name: str, arguments: list[Values] | None = None) -> None:
        for node in self.code.defined.get(name, ()):
            count = len(parameters_of(node)) if signature_of(node) else 0
            if signature_of(node) and arguments is not None and len(arguments) != count:
                continue
            given: list[Values] = arguments if arguments and count else [None] * count
            if node in self._reached:
                given = list(map(_either, given, self._reached[node]))
            if self._reached.get(node) != given:
                self._reached[node] = given
                self._pending.append(node)

    def _global(self, name: str) -> str:
        written = self._outside.get(name, name)
        for word in _WORD.findall(written):
            self._reach(word)
        return written

    def _constant(self, name: str) -> Values:
        for node in self.code.defined.get(name, ()):
            if node.type == "declaration" and "const" in qualifiers(node):
                for one in node.children_by_field_name("declarator"):
                    if name_of(one) == name and one.type == "init_declarator":
                        inner, self._locals = self._locals, ChainMap()
                        found = self._values(field(one, "value"))
                        self._locals = inner
                        return found
        return None

    def _values(self, node: Node) -> Values:
        word = text(node)
        match node.type:
            case "true" | "false":
                return _TRUE if word == "true" else _FALSE
            case "number_literal" if re.fullmatch(r"(0|[1-9]\d*)(\.\d*)?", word):
                return frozenset({float(word)})
            case "identifier":
                return self._locals[word] if word in self._locals else self._constant(word)
            case "parenthesized_expression":
                return self._values(operands(node)[0])
            case "unary_expression" if word.startswith("!"):
                inner = self._values(field(node, "argument"))
                return inner and frozenset(float(not value) for value in inner)
            case "conditional_expression":
                if chosen := self._chosen(node):
                    return self._values(chosen)
                return _either(
                    *(self._values(field(node, n)) for n in ("consequence", "alternative"))
                )
            case "binary_expression" if (sign := text(field(node, "operator"))) in _TESTS:
                left = self._values(field(node, "left"))
                if (sign, left) in (("&&", _FALSE), ("||", _TRUE)):
                    return left
                if left and (right := self._values(field(node, "right"))):
                    kind = bool if sign in ("&&", "||") else float
                    return frozenset(
                        float(_TESTS[sign](kind(a), kind(b))) for a, b in product(left, right)
                    )
        return None

    def _chosen(self, node: Node) -> Node | None:
        known = self._values(field(node, "condition"))
        if known not in (_TRUE, _FALSE):
            return None
        return field(node, "consequence" if known == _TRUE else "alternative")

    @contextmanager
    def _scope(self) -> Iterator[None]:
        self._locals = self._locals.new_child()
        yield
        self._locals = self._locals.parents

    def on_identifier(self, node: Node) -> str:
        name = text(node)
        return name if name in self._locals else self._global(name)

    on_type_identifier = on_identifier

    def on_preproc_def(self, node: Node) -> str:
        own = _WORD.findall(text(node.child_by_field_name("parameters")))
        body = node.child_by_field_name("value")
        if body is None:
            return text(node)
        written = _WORD.sub(lambda w: w[0] if w[0] in own else self._global(w[0]), text(body))
        return self.between(node.start_byte, body.start_byte) + written + "\n"

    on_preproc_function_def = on_preproc_def

    def on_function_definition(self, node: Node) -> str:
        self._changed = changed_in(node, self._writers)
        with self._scope():
            for parameter, values in zip(parameters_of(node), self._reached[node], strict=True):
                name = name_of(parameter)
                steady = _is_discrete(parameter) and name not in self._changed
                self._locals[name] = values if steady else None
            return self.as_it_is(node)

    def on_function_declarator(self, node: Node) -> str:
        name = field(node, "declarator")
        return self.as_it_is(node, {name: text(name)})

    def on_parameter_declaration(self, node: Node) -> str:
        name = node.child_by_field_name("declarator")
        return self.as_it_is(node, {name: text(name)} if name and not name.child_count else {})

    def on_declaration(self, node: Node) -> str:
        if node in self._reached:
            return self.as_it_is(node)
        given = {}
        for one in node.children_by_field_name("declarator"):
            name, value = name_of(one), one.child_by_field_name("value")
            first = {value: self.write(value)} if value else {}
            steady = _is_discrete(node) and name not in self._changed
            self._locals[name] = self._values(value) if value and steady else None
            given[one] = self.as_it_is(one, first)
        return self.as_it_is(node, given)

    def on_call_expression(self, node: Node) -> str:
        callee = field(node, "function")
        if not any(map(signature_of, self.code.defined.get(text(callee), ()))):
            return self.as_it_is(node)
        self._reach(text(callee), list(map(self._values, operands(field(node, "arguments")))))
        return self.as_it_is(node, {callee: text(callee)})

    def on_conditional_expression(self, node: Node) -> str:
        chosen = self._chosen(node)
        return self.write(chosen) if chosen else self.as_it_is(node)

    def on_binary_expression(self, node: Node) -> str:
        neutral = {"&&": _TRUE, "||": _FALSE}.get(text(field(node, "operator")))
        if neutral and self._values(field(node, "left")) == neutral:
            return self.write(field(node, "right"))
        return self.as_it_is(node)

    def on_for_statement(self, node: Node) -> str:
        with self._scope():
            return self.as_it_is(node)

    def _statement(self, node: Node) -> str:
        self._returned = False
        written = self.write(node)
        if node.type not in ("if_statement", "compound_statement"):
            self._returned = node.type == "return_statement"
        return written

    def on_if_statement(self, node: Node) -> str:
        known = self._values(field(node, "condition"))
        then, clause = field(node, "consequence"), node.child_by_field_name("alternative")
        if known == _TRUE:
            return self._statement(then)
        otherwise = self._statement(operands(clause)[0]) if clause else ""
        if known == _FALSE:
            listed = node.parent and node.parent.type in ("compound_statement", "else_clause")
            return otherwise or ("" if listed else "{}")
        given = {then: self._statement(then)}
        if clause:
            given[clause] = f"else {otherwise}" if otherwise else ""
            # An `if` that has lost its own `else` must not take ours.
            if then.type == "if_statement":
                given[then] = f"{{ {given[then]} }}"
        self._returned = False
        return self.as_it_is(node, given).rstrip()

    def on_compound_statement(self, node: Node) -> str:
        # A jump to a label, or a macro, can pass a `return`.
        labelled = any(child.type in ("case_statement", *MACROS) for child in node.children)
        pieces, comments, done, returned, dropped = ["{"], "", node.start_byte + 1, False, False
        with self._scope():
            for child in node.children[1:-1]:
                gap, done = self.between(done, child.start_byte), child.end_byte
                if child.type != "comment":
                    written = "" if returned else self._statement(child)
                    returned = returned or (self._returned and not labelled)
                    pieces.append(comments + gap + written if written else "")
                    comments, dropped = "", not written
                elif "\n" in gap:
                    comments += gap + text(child)
                elif not dropped:
                    pieces.append(gap + text(child))
        self._returned = returned
        return "".join(pieces) + self.between(done, node.end_byte)


def pruned(source: str, root: str, outside: Mapping[str, str]) -> str:
    """What `root` needs. `outside` gives an expression for each value that the target supplies."""
    return _Pruner(source, outside).pruned(root)
