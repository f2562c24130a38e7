"""Lowers GLSL to what WebGL 1 takes: counted loops, and no operations on bits."""

import re

from tree_sitter import Node

from studio.codegen.rewriting import Rewriter, field, operands
from studio.foundation import limits
from studio.shaders.syntax import Code, name_of, text, walk

_RENAMED = {"round": "ss_rounded", "inverse": "ss_inverted", "isnan": "ss_notANumber"}
_TESTS = ("lessThan", "greaterThan", "equal(", "notEqual(", "isnan(")
_MASKS = {str(2**bits - 1): 2**bits for bits in range(1, 16)}
_MISSING = re.compile(
    r"uint|uvec\d|mat\dx\d|switch|while|%=?|<<=?|>>=?|[&|^]=?|~|"
    r"(a?(sin|cos|tan)h|trunc|roundEven|modf|isinf|transpose|determinant|outerProduct)|"
    r"\w+BitsTo\w+|(un)?pack\w+x\d+"
)


def _is_constant(node: Node, constants: set[str]) -> bool:
    return all(text(n) in constants for n in walk(node) if n.type == "identifier")


class _Lowering(Rewriter):
    def __init__(self, source: str) -> None:
        super().__init__(source)
        self._constants = set(re.findall(r"(?:\bconst +\w+|#define) +(\w+)", source))

    def on_binary_expression(self, node: Node) -> str:
        sign, left, right = text(field(node, "operator")), field(node, "left"), field(node, "right")
        if sign == "%":
            return f"ss_remainder({self.write(left)}, {self.write(right)})"
        if sign == "&" and text(right) in _MASKS:
            return f"ss_remainder({self.write(left)}, {_MASKS[text(right)]})"
        if sign == "<<":
            return f"ss_shifted({self.write(left)}, {self.write(right)})"
        return self.as_it_is(node)

    def on_call_expression(self, node: Node) -> str:
        callee, arguments = field(node, "function"), operands(field(node, "arguments"))
        name = text(callee)
        if name == "mix" and arguments and text(arguments[-1]).startswith(_TESTS):
            return self.as_it_is(node, {callee: "ss_choose"})
        if name in _RENAMED and name not in self.code.defined:
            return self.as_it_is(node, {callee: _RENAMED[name]})
        return self.as_it_is(node)

    def _loop(self, node: Node, header: str, first: str = "", last: str = "") -> str:
        indent = "\n" + " " * (node.start_point.column + 4)
        body = field(node, "body")
        inner = self.write(body)
        inner = inner[1:-1] if body.type == "compound_statement" else inner
        lines = filter(None, (first, inner.strip(), last))
        return f"for ({header}) {{{indent}{indent.join(lines)}{indent[:-4]}}}"

    def _exit(self, node: Node) -> str:
        condition = node.child_by_field_name("condition")
        if condition is None:
            return ""
        written = self.write(condition)
        bracketed = condition.type == "parenthesized_expression"
        return f"if (!{written if bracketed else f'({written})'}) break;"

    def _turns(self) -> str:
        return f"int ss_turn = 0; ss_turn < {limits.LOOP_TURNS // 25}; ss_turn++"

    def on_while_statement(self, node: Node) -> str:
        return self._loop(node, self._turns(), first=self._exit(node))

    def on_do_statement(self, node: Node) -> str:
        if any(inner.type == "continue_statement" for inner in walk(node)):
            return self.as_it_is(node)
        return self._loop(node, self._turns(), last=self._exit(node))

    def on_for_statement(self, node: Node) -> str:
        start, test, step = map(node.child_by_field_name, ("initializer", "condition", "update"))
        counters = start.children_by_field_name("declarator") if start else []
        if start and test and step and len(counters) == 1:
            counter = name_of(counters[0])
            known = self._constants | {counter}
            while test.type == "parenthesized_expression":
                test = operands(test)[0]
            counted = text(test.child_by_field_name("left")) == counter
            if counted and all(_is_constant(part, known) for part in (start, test, step)):
                return self.as_it_is(node, {field(node, "condition"): self.write(test)})
        lead = self.write(start).rstrip(";") + "; " if start else ""
        # Stepping at the head of every turn but the first keeps `continue` right.
        advance = f"if (ss_turn > 0) {self.write(step)}; " if step else ""
        return f"{{ {lead}{self._loop(node, self._turns(), first=advance + self._exit(node))} }}"


def lowered(source: str) -> str:
    lowering = _Lowering(source)
    return lowering.write(lowering.code.root)


def check_lowered(source: str) -> None:
    """Check that nothing is left that GLSL ES 1.00 lacks. Raises ValueError."""
    code = Code(source)
    missing = [
        t.text for t in code.tokens if _MISSING.fullmatch(t.text) and t.text not in code.defined
    ]
    missing += re.findall(r"\b(?:float|int|[bi]?vec\d|mat\d) *\[\d*\] *(?=\()", source)
    missing += re.findall(r"\.length\(\)", source)
    if missing:
        raise ValueError(
            f"it uses `{missing[0]}`, which the GLSL ES 1.00 of gl-transitions lacks. "
            "Write that part without it, or use the web target."
        )
