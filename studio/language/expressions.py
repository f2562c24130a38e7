"""The type of the expression before a dot, and what can follow that dot."""

from collections.abc import Sequence

from studio.language.symbols import Symbol
from studio.shaders.dialects.metal.types import Number, built_in
from studio.shaders.tree import nodes
from studio.shaders.tree.parsing import Parser
from studio.shaders.tree.tokens import Token
from studio.shaders.tree.types import Types, scalar_of, vector_of, width_of

_SWIZZLES = ("x", "y", "z", "w", "xy", "yx", "xyz", "zw", "r", "g", "b", "a", "rgb", "rgba")
_SWIZZLE_HELP = "Components, picked by any of xyzw or of rgba, in any order."


def in_glsl(name: str) -> str:
    """`vec3`, of Metal's `half3`. Any other name stays."""
    kind = built_in(name.removesuffix("[]"))
    if not isinstance(kind, Number):
        return name
    return kind.glsl + ("[]" if name.endswith("[]") else "")


class _Types(Types):
    """The tree's rules for types, with the names that are in scope."""

    def __init__(self, visible: Sequence[Symbol], members: Sequence[Symbol]) -> None:
        super().__init__()
        self._members = members
        for one in reversed(visible):
            if one.kind == "function" and one.type != "T":
                self.functions[one.name] = nodes.Function(in_glsl(one.type), one.name, (), ())
            elif one.kind != "function":
                self.variables[one.name] = in_glsl(one.type)

    def of(self, node: nodes.Expression) -> str:
        if isinstance(node, nodes.Member | nodes.Method):
            wanted = self.of(node.base), node.name
            for one in self._members:
                if one.owner and (one.owner, one.name) == wanted:
                    return in_glsl(one.type)
        return super().of(node)


def operand_ending(tokens: Sequence[Token]) -> Sequence[Token]:
    """The last tokens, as far back as they make one value, such as `f(x).yz[0]`."""
    depth = 0
    for index in reversed(range(len(tokens))):
        token, before = tokens[index], tokens[index - 1] if index else None
        depth += (token.text in ")]") - (token.text in "([")
        if depth > 0 or token.text in (".", "["):
            continue
        is_called = before and before.kind == "word" and before.text not in ("return", "else")
        if not before or not (before.text == "." or (token.text == "(" and is_called)):
            return tokens[index:]
    return ()


def type_before(
    tokens: Sequence[Token], visible: Sequence[Symbol], members: Sequence[Symbol]
) -> str:
    """The GLSL type of the value that ends these tokens. Empty if it cannot be told."""
    code = " ".join(in_glsl(token.text) for token in operand_ending(tokens))
    try:
        return _Types(visible, members).of(Parser(code).expression())
    except (ValueError, RecursionError):
        return ""


def members_of(kind: str, symbols: Sequence[Symbol]) -> list[Symbol]:
    if (width := width_of(kind)) < 2:
        return [one for one in symbols if kind and one.owner == kind]
    letters = {*"xyzw"[:width], *"rgba"[:width]}
    return [
        Symbol(name, "variable", vector_of(scalar_of(kind), len(name)), help=_SWIZZLE_HELP)
        for name in _SWIZZLES
        if letters.issuperset(name)
    ]
