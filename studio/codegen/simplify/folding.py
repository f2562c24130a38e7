"""Works out the parts of an expression that are known, such as `x * 0.0` or `kind == STEP`."""

import math
import operator
from collections.abc import Callable
from itertools import product

from studio.codegen.simplify.writes import Writes
from studio.shaders.tree.nodes import (
    Binary,
    Call,
    Conditional,
    Expression,
    Literal,
    Member,
    Name,
    Unary,
)
from studio.shaders.tree.types import Types, literal_type, scalar_of, vector_of, width_of

Values = frozenset[float]  # all that a scalar can be; empty where that is not known
TRUE, FALSE = Literal("true"), Literal("false")
_TESTS = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_SUMS: dict[str, Callable[..., float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "min": min,
    "max": max,
    "abs": abs,
    "floor": math.floor,
    "sqrt": math.sqrt,
    "pow": math.pow,
    "sin": math.sin,
    "cos": math.cos,
    "float": float,
    "int": int,
}
_SWIZZLES = {letter: i for letters in ("xyzw", "rgba", "stpq") for i, letter in enumerate(letters)}


def number_of(node: Expression) -> float | None:
    """The value of a literal, or of a vector that repeats one."""
    match node:
        case Literal("true" | "false"):
            return float(node == TRUE)
        case Literal(text) if literal_type(text) == "float":
            return float(text.rstrip("fFlL"))
        case Literal(text) if text == "0" or (text.isdigit() and text[0] != "0"):
            return float(text)
        case Unary("-", Literal() as inner) if (value := number_of(inner)) is not None:
            return -value
        case Call(kind, arguments) if width_of(kind) > 1 and scalar_of(kind) == "float":
            values = set(map(number_of, arguments))
            return values.pop() if len(values) == 1 else None
    return None


def constant(value: float, kind: str) -> Expression:
    if width_of(kind) > 1:
        return Call(kind, (constant(value, scalar_of(kind)),))
    if kind == "bool":
        return TRUE if value else FALSE
    if value < 0:
        return Unary("-", constant(-value, kind))
    whole = f"{int(value)}u" if kind == "uint" else str(int(value))
    return Literal(repr(float(abs(value))) if kind == "float" else whole)


def _without_minus(node: Expression) -> Expression | None:
    match node:
        case Unary("-", inner):
            return inner
        case Binary("*" | "/" as sign, left, right) if positive := _without_minus(left):
            return Binary(sign, positive, right)
    return None


class Folder:
    def __init__(self, types: Types, writes: Writes) -> None:
        self.types, self.writes = types, writes
        self.known: dict[str, Values] = {}  # of names that stay in the code

    def values(self, node: Expression) -> Values:
        match node:
            case Name(name):
                return self.known.get(name, Values())
            case Conditional(_, then, otherwise):
                both = self.values(then), self.values(otherwise)
                return both[0] | both[1] if all(both) else Values()
        value = None if isinstance(node, Call) else number_of(node)
        return Values() if value is None else Values([value])

    def folded(self, node: Expression) -> Expression:
        """One step. The node's operands are already folded."""
        found = self._simpler(node) if node.parts else None
        if found is None or self.writes.of(node) != self.writes.of(found):
            return node
        # `0.0 * vector + x` is not `x`, and `1.0 * count` is not `count`.
        kind, now = self.types.of(node), self.types.of(found)
        if kind != now:
            return Call(kind, (found,)) if width_of(kind) and width_of(now) else node
        return found

    def _simpler(self, node: Expression) -> Expression | None:
        match node:
            case Unary("!", Literal() as inner):
                return FALSE if inner == TRUE else TRUE
            case Unary("-", Unary("-", inner)):
                return inner
            case Unary("-", inner) if number_of(inner) == 0:
                return inner
            case Unary("-", Binary("*", Literal() as factor, rest)):
                return Binary("*", Unary("-", factor), rest)
            case Conditional(test, Binary("*", common, first), Binary("*", other, second)) if (
                common == other and self.types.of(first) == self.types.of(second)
            ):
                return Binary("*", common, self.folded(Conditional(test, first, second)))
            case Conditional(test, then, otherwise):
                is_decided = isinstance(test, Literal) or then == otherwise
                return (then if test == TRUE else otherwise) if is_decided else None
            case Binary("&&" | "||" as sign, left, right):
                neutral, decisive = (TRUE, FALSE) if sign == "&&" else (FALSE, TRUE)
                if decisive in (left, right):
                    return decisive
                return {left: right, right: left}.get(neutral)
            case Binary(sign, left, right) if sign in _TESTS:
                pairs = product(self.values(left), self.values(right))
                answers = {_TESTS[sign](*pair) for pair in pairs}
                return constant(answers.pop(), "bool") if len(answers) == 1 else None
            case Binary(sign, left, right):
                return self._worked_out(node, sign, (left, right)) or self._identity(node)
            case Call(name, (inner,)) if width_of(name) and self.types.of(inner) == name:
                return inner
            case Call("vec2", (Member(whole, "x"), Member(other, "y"))) if whole == other:
                return whole if self.types.of(whole) == "vec2" else None
            case Call("float", (Call("int", (Call("floor") as whole,)),)):
                return whole
            case Call("length", (Call("vec2", (side, other)),)) if number_of(other) == 0:
                return Call("abs", (side,))
            case Call("mix", (first, second, amount)):
                return self._mix(first, second, amount)
            case Call(name, arguments):
                return self._worked_out(node, name, arguments)
            case Member(Call() as whole) if (value := number_of(whole)) is not None:
                return constant(value, self.types.of(node))
            case Member(Call(kind, arguments), letters) if width_of(kind) > 1:
                return self._swizzle(kind, arguments, letters)
        return None

    def _worked_out(
        self, node: Expression, name: str, operands: tuple[Expression, ...]
    ) -> Expression | None:
        """Only a short result, since `1.0 / 2.4` says more than its digits."""
        values = [number_of(one) for one in operands] if name in _SUMS else [None]
        if None in values or not width_of(kind := self.types.of(node)):
            return None
        try:
            exact = _SUMS[name](*values)
        except (ArithmeticError, TypeError, ValueError):
            return None
        short = float(f"{exact:.4g}") if scalar_of(kind) == "float" else int(exact)
        is_plain = math.isclose(short, exact, rel_tol=1e-9) and abs(short) < 1e6
        return constant(short, kind) if is_plain else None

    def _identity(self, node: Binary) -> Expression | None:
        left, right = node.left, node.right
        match node.sign, number_of(left), number_of(right):
            case ("*", 0, _) | ("*", _, 0) | ("/", 0, _) if width_of(kind := self.types.of(node)):
                return constant(0, kind)
            case ("+" | "-", _, 0) | ("*" | "/", _, 1):
                return left
            case ("+", 0, _) | ("*", 1, _):
                return right
            case "-", 0, _:
                return Unary("-", right)
            case (("+" | "-"), _, _) if positive := _without_minus(right):
                return Binary("+" if node.sign == "-" else "-", left, positive)
        return None

    def _mix(self, first: Expression, second: Expression, amount: Expression) -> Expression | None:
        if scalar_of(self.types.of(amount)) != "float":
            return None
        if number_of(amount) == 0 or first == second:
            return first
        if number_of(amount) == 1:
            return second
        if number_of(first) == 0:
            return self.folded(Binary("*", second, amount))
        match first, second:
            case Binary("*", common, start), Binary("*", other, end) if common == other:
                kinds = {self.types.of(one) for one in (start, end, amount)}
                if kinds == {"float"}:
                    return Binary("*", common, Call("mix", (start, end, amount)))
        return None

    def _swizzle(self, kind: str, parts: tuple[Expression, ...], letters: str) -> Expression | None:
        if letters in ("a", "w") and parts[1:] and self.types.of(parts[-1]) == scalar_of(kind):
            return parts[-1] if sum(width_of(self.types.of(one)) for one in parts) == 4 else None
        each: list[Expression] = []
        for part in parts:
            given = self.types.of(part)
            if given == scalar_of(kind):
                each += [part] * (1 if parts[1:] else 4)
            elif isinstance(part, Name) and scalar_of(given) == scalar_of(kind) and width_of(given):
                each += [Member(part, axis) for axis in "xyzw"[: width_of(given)]]
            else:
                return None
        picked = tuple(each[_SWIZZLES[letter]] for letter in letters)
        return Call(vector_of(scalar_of(kind), len(picked)), picked) if picked[1:] else picked[0]
