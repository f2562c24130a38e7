"""The type of an expression, by the rules of GLSL. A type that cannot be told is empty."""

import re
from functools import lru_cache

from studio.shaders.tree.nodes import (
    Assignment,
    Binary,
    Call,
    Conditional,
    Expression,
    Function,
    Increment,
    Index,
    Literal,
    Member,
    Method,
    Name,
    Node,
    Structure,
    Unary,
    Variable,
)

SCALARS = ("bool", "int", "uint", "float")  # each converts to those after it
# The function that compares vectors, for each sign.
VECTOR_TESTS = {
    "<": "lessThan",
    ">": "greaterThan",
    "<=": "lessThanEqual",
    ">=": "greaterThanEqual",
    "==": "equal",
    "!=": "notEqual",
}
_PREFIXES = {"bool": "b", "int": "i", "uint": "u", "float": ""}
_SHAPES = {name: (name, 1) for name in SCALARS} | {
    f"{prefix}vec{width}": (name, width)
    for name, prefix in _PREFIXES.items()
    for width in (2, 3, 4)
}
_MATRIX = re.compile(r"mat([234])(?:x([234]))?")
_FUNCTIONS = (
    "abs acos acosh all any asin asinh atan atanh ceil clamp cos cosh cross degrees determinant "
    "distance dot equal exp exp2 faceforward floor fma fract frexp fwidth greaterThan inverse "
    "greaterThanEqual inversesqrt isinf isnan ldexp length lessThan lessThanEqual log log2 max min "
    "matrixCompMult mix mod modf normalize notEqual outerProduct pow radians reflect refract round "
    "roundEven sign sin sinh smoothstep sqrt step tan tanh transpose trunc texture dFdx dFdy"
)
BUILT_IN_FUNCTIONS = frozenset(_FUNCTIONS.split())
# Every other built-in function gives the widest of its arguments' types, in floats.
_RESULTS = {
    **dict.fromkeys(("length", "distance", "dot", "determinant"), "float"),
    **dict.fromkeys(("any", "all"), "bool"),
    **dict.fromkeys(("texture", "texture2D", "textureLod", "textureGrad", "texelFetch"), "vec4"),
    "textureSize": "ivec2",
}
_SCALAR_RESULTS = {
    **dict.fromkeys((*VECTOR_TESTS.values(), "isnan", "isinf", "not"), "bool"),
    "floatBitsToInt": "int",
    "floatBitsToUint": "uint",
}
_ALSO_WHOLE = ("abs", "sign", "min", "max", "clamp", "inverse", "matrixCompMult")


def scalar_of(kind: str) -> str:
    """What a scalar, vector or matrix is made of."""
    return "float" if matrix_shape(kind) else _SHAPES.get(kind, ("", 0))[0]


def width_of(kind: str) -> int:
    """1 for a scalar, 2 to 4 for a vector, and 0 for anything else."""
    return _SHAPES.get(kind, ("", 0))[1]


def vector_of(scalar: str, width: int) -> str:
    return f"{_PREFIXES[scalar]}vec{width}" if scalar and width > 1 else scalar


@lru_cache(maxsize=256)
def matrix_shape(kind: str) -> tuple[int, int] | None:
    """Columns and rows."""
    found = _MATRIX.fullmatch(kind)
    return (int(found[1]), int(found[2] or found[1])) if found else None


def matrix_of(columns: int, rows: int) -> str:
    return f"mat{columns}" if columns == rows else f"mat{columns}x{rows}"


def literal_type(text: str) -> str:
    if text in ("true", "false"):
        return "bool"
    if text[-1] in "uU":
        return "uint"
    return "int" if text.isdigit() or text[:2] in ("0x", "0X") else "float"


@lru_cache(maxsize=1024)
def common_type(kinds: tuple[str, ...]) -> str:
    """What these are all converted to where they meet."""
    if not kinds or not all(map(width_of, kinds)):
        return next((kind for kind in kinds if not width_of(kind)), "")
    return vector_of(max(map(scalar_of, kinds), key=SCALARS.index), max(map(width_of, kinds)))


def _product_type(left: str, right: str) -> str:
    first, second = matrix_shape(left), matrix_shape(right)
    if first and second:
        return matrix_of(second[0], first[1])
    if first and width_of(right) > 1:
        return vector_of("float", first[1])
    if second and width_of(left) > 1:
        return vector_of("float", second[0])
    return common_type((left, right))


def _built_in_type(name: str, kinds: tuple[str, ...]) -> str:
    if name in _RESULTS:
        return _RESULTS[name]
    if name == "transpose" and (shape := matrix_shape(kinds[0])):
        return matrix_of(*shape[::-1])
    if name == "outerProduct":
        return matrix_of(width_of(kinds[-1]), width_of(kinds[0]))
    widest = common_type(kinds)
    if name in _ALSO_WHOLE or not width_of(widest):
        return widest
    return vector_of(_SCALAR_RESULTS.get(name, "float"), width_of(widest))


class Types:
    """Knows the types in a tree whose names are unique, as `symbols` makes them."""

    def __init__(self, *nodes: Node) -> None:
        self.variables = {"gl_FragCoord": "vec4"}
        self.functions: dict[str, Function] = {}
        self.structures: dict[str, Structure] = {}
        self.learn(*nodes)

    def learn(self, *nodes: Node) -> None:
        for node in nodes:
            if isinstance(node, Structure):
                self.structures[node.name] = node
                continue
            for inner in node.declared:
                if isinstance(inner, Variable):
                    self.variables[inner.name] = inner.type
                else:
                    self.functions[inner.name] = inner

    def is_constructor(self, name: str) -> bool:
        return bool(scalar_of(name)) or name.endswith("[]") or name in self.structures

    def of(self, node: Expression) -> str:
        match node:
            case Literal(text):
                return literal_type(text)
            case Name(name):
                return self.variables.get(name, "")
            case Unary(_, inner) | Increment(_, inner) | Assignment(_, inner):
                return self.of(inner)
            case Binary(sign, left, right):
                return self._of_operation(sign, left, right)
            case Conditional(_, then, otherwise):
                return common_type((self.of(then), self.of(otherwise)))
            case Call(name) if name in self.functions:
                return re.sub(r"\d+\]", "]", self.functions[name].type)
            case Call(name, arguments):
                if self.is_constructor(name):
                    return name
                return _built_in_type(name, tuple(map(self.of, arguments)) or ("",))
            case Member(base, name):
                if (kind := self.of(base)) in self.structures:
                    fields = self.structures[kind].fields
                    return next((field.type for field in fields if field.name == name), "")
                return vector_of(scalar_of(kind), len(name))
            case Index(base):
                if shape := matrix_shape(kind := self.of(base)):
                    return vector_of("float", shape[1])
                return kind[:-2] if kind.endswith("[]") else scalar_of(kind)
            case Method(_, "length"):
                return "int"
        return ""

    def _of_operation(self, sign: str, left: Expression, right: Expression) -> str:
        if sign in (*VECTOR_TESTS, "&&", "||", "^^"):
            return "bool"
        if sign in (",", "<<", ">>"):
            return self.of(right if sign == "," else left)
        kinds = self.of(left), self.of(right)
        return _product_type(*kinds) if sign == "*" else common_type(kinds)
