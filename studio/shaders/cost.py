"""How large a shader is to a driver, which inlines every call and gives every array its room."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, field

from tree_sitter import Node

from studio.foundation import limits
from studio.shaders.syntax import Code, name_of, qualifiers, text, walk

_OPERATORS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": operator.mod,
    "<<": lambda value, bits: value * 2.0**bits,
    ">>": lambda value, bits: value / 2.0**bits,
    "|": operator.add,  # at least as large, which is all that matters here
    "&": max,
    **dict.fromkeys(("int", "uint", "float", "floor", "ceil", "round", "abs"), abs),
    "min": min,
    "max": max,
    "pow": math.pow,
    "sqrt": math.sqrt,
}
_FEW_NUMBERS = 16  # up to a matrix, a variable lives in registers and needs no room
_TOKENS_A_NUMBER = 4  # by how long each takes to compile
_UNKNOWN_LENGTH = 2000  # enough to have the shader tried in a child process


def _components(kind: str) -> int:
    if matrix := re.fullmatch(r"d?mat(\d)(?:x(\d))?", kind):
        return int(matrix[1]) * int(matrix[2] or matrix[1])
    return int(kind[-1]) if re.fullmatch(r"\w?vec\d", kind) else 1


@dataclass
class _Function:
    declared_at: int
    tokens: int = 0
    numbers: int = 0  # that its variables hold
    calls: list[tuple[str, int, int]] = field(default_factory=list)  # name, arguments and place


class _Meter:
    def __init__(self, code: Code) -> None:
        self._code = code
        self._constants: dict[str, float] = {}
        self._structs: dict[str, int] = {}
        self._longest_array = 1
        self._functions: dict[tuple[str, int], dict[str, _Function]] = {}  # then by signature
        self._totals: dict[int, tuple[int, int]] = {}
        self.globals = 0
        for node in code.top_level:
            declarator = node.child_by_field_name("declarator")
            if declarator and declarator.type == "function_declarator":
                self._measure_function(node, declarator)
            else:
                self.globals += self._numbers_in(node)

    def _measure_function(self, node: Node, declarator: Node) -> None:
        parameters = [one for one in walk(declarator) if one.type == "parameter_declaration"]
        types = [text(one.child_by_field_name("type")) for one in parameters]
        overloads = self._functions.setdefault(
            (name_of(declarator), len(types) - types.count("void")), {}
        )
        function = overloads.setdefault(" ".join(types), _Function(node.start_byte))
        function.numbers += self._numbers_in(node)
        for part in walk(node):
            function.tokens += not part.child_count
            if part.type == "call_expression" and (given := part.child_by_field_name("arguments")):
                name = text(part.child_by_field_name("function"))
                function.calls.append((name, given.named_child_count, part.start_byte))

    def _numbers_in(self, root: Node) -> int:
        """How many numbers the variables that are declared in it hold."""
        total = 0
        for node in walk(root):
            if node.type == "struct_specifier" and (body := node.child_by_field_name("body")):
                name = text(node.child_by_field_name("name"))
                self._structs[name] = sum(map(self._declared_by, body.named_children))
            elif node.type in ("declaration", "parameter_declaration"):
                total += self._declared_by(node)
        return total

    def _declared_by(self, declaration: Node) -> int:
        kind, total = text(declaration.child_by_field_name("type")), 0
        each = self._structs.get(kind) or _components(kind)
        for declarator in declaration.children_by_field_name("declarator"):
            value = declarator.child_by_field_name("value")
            if value and "const" in qualifiers(declaration):
                name = name_of(declarator)
                known = self._value(value)
                self._constants[name] = max(known, self._constants.get(name, known))
                continue  # its numbers are all written out, and so are limited already
            count, inner = 1, declarator.child_by_field_name("declarator") if value else declarator
            while inner and inner.type == "array_declarator":
                count *= self._length(inner.child_by_field_name("size"))
                inner = inner.child_by_field_name("declarator")
            if each * count > _FEW_NUMBERS or declaration.type == "field_declaration":
                total += each * count
        return total

    def _length(self, size: Node | None) -> int:
        length = abs(self._value(size)) if size else 1
        if not math.isfinite(length):
            return _UNKNOWN_LENGTH
        if size and length > limits.SHADER_NUMBERS:
            raise ValueError(
                f"line {self._code.line_of(size.start_byte)}: the length of an array is over the "
                f"limit of {limits.SHADER_NUMBERS:,}."
            )
        self._longest_array = max(self._longest_array, math.ceil(length))
        return math.ceil(length)

    def _value(self, node: Node) -> float:
        """A constant expression, or infinity where that is not known."""
        parts = node.named_children
        try:
            match node.type:
                case "number_literal":
                    word = text(node).lower().rstrip("u")
                    return int(word, 16) if "x" in word else float(word.rstrip("lf"))
                case "identifier":
                    return self._constants.get(text(node), math.inf)
                case "parenthesized_expression":
                    return self._value(parts[0])
                case "conditional_expression":
                    return max(map(self._value, parts[1:]))
                case "binary_expression":
                    values = list(map(self._value, parts))
                    if all(map(math.isfinite, values)):
                        return _OPERATORS[text(node.child_by_field_name("operator"))](*values)
                case "call_expression" if text(parts[0]).endswith(".length"):
                    return self._longest_array
                case "call_expression":
                    return _OPERATORS[text(parts[0])](*map(self._value, parts[1].named_children))
        except (ArithmeticError, LookupError, TypeError, ValueError):
            pass
        return math.inf

    def _total(self, function: _Function) -> tuple[int, int]:
        """Its tokens and numbers with every call written out, as the largest overload."""
        if function.declared_at not in self._totals:
            self._totals[function.declared_at] = 0, 0  # a call may be to an overload of itself
            tokens, numbers = function.tokens, function.numbers
            for name, count, place in function.calls:
                overloads = self._functions.get((name, count), {}).values()
                totals = [self._total(one) for one in overloads if one.declared_at < place]
                tokens += max((total[0] for total in totals), default=0)
                numbers += max((total[1] for total in totals), default=0)
            self._totals[function.declared_at] = tokens, numbers
        return self._totals[function.declared_at]

    def totals(self) -> list[tuple[str, int, int]]:
        return [
            (name, *self._total(function))
            for (name, _), overloads in self._functions.items()
            for function in overloads.values()
        ]


def cost_of(code: Code) -> int:
    """The size of preprocessed code, in tokens. Raises ValueError past a limit."""
    try:
        meter = _Meter(code)
        totals = meter.totals()
    except RecursionError:
        raise ValueError("its calls or constants are nested too deeply.") from None
    for name, tokens, numbers in totals:
        name = "its main function" if name.startswith("ss_") else f"'{name}'"
        if tokens > limits.SHADER_TOKENS:
            raise ValueError(
                f"with its calls written out, {name} is over the limit of "
                f"{limits.SHADER_TOKENS:,} words and signs."
            )
        if numbers + meter.globals > limits.SHADER_NUMBERS:
            raise ValueError(
                f"the variables of {name} hold over the limit of {limits.SHADER_NUMBERS:,} numbers."
            )
    inlined = max((tokens + _TOKENS_A_NUMBER * numbers for _, tokens, numbers in totals), default=0)
    # The parser may have lost its way in some function, so the whole text counts too.
    return max(inlined + _TOKENS_A_NUMBER * meter.globals, code.root.descendant_count // 2)
