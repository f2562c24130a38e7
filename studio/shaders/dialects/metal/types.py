"""Metal's types, and those of GLSL that stand for them. A half is held in a float."""

import re
from dataclasses import dataclass, field
from functools import cache

from studio.shaders.dialects.metal.nodes import Declaration
from studio.shaders.tree.types import matrix_of, vector_of

SCALARS = ("bool", "uchar", "ushort", "int", "uint", "half", "float")  # each gives way to the next
TEMPLATES = ("array", "vec", "matrix", "texture2d")
_IN_GLSL = {"uchar": "uint", "ushort": "uint", "half": "float"}
_SYNONYMS = {
    **dict.fromkeys(("char", "short", "int8_t", "int16_t", "int32_t", "ptrdiff_t"), "int"),
    **dict.fromkeys(("uint32_t", "size_t"), "uint"),
    "uint8_t": "uchar",
    "uint16_t": "ushort",
}
_NUMERIC = re.compile(
    rf"(?:packed_|vector_|simd_|matrix_)?({'|'.join((*SCALARS, *_SYNONYMS))})([234])?(?:x([234]))?"
)
REFUSED = re.compile(
    r"(?P<wide>u?long|double|bfloat|u?int64_t)[234]?|texture(?!2d$)(?:[123]d|cube|_buffer)\w*"
    r"|depth(?:2d|cube)\w*|atomic_\w+|coreimage::\w+"
)
_STANDARD_NAMESPACE = re.compile(r"(?:::)?(?:(?:metal|simd|fast|precise)::)+")


@dataclass(frozen=True)
class Number:
    """A scalar, a vector or a matrix."""

    scalar: str
    width: int = 1
    columns: int = 0

    @property
    def is_real(self) -> bool:
        return self.scalar in ("half", "float")

    @property
    def is_scalar(self) -> bool:
        return self.width == 1

    @property
    def glsl(self) -> str:
        if self.columns:
            return matrix_of(self.columns, self.width)
        return vector_of(_IN_GLSL.get(self.scalar, self.scalar), self.width)

    def of(self, scalar: str) -> "Number":
        return Number(scalar, self.width, self.columns)

    def __str__(self) -> str:
        columns = f"{self.columns}x" if self.columns else ""
        return self.scalar if self.is_scalar else f"{self.scalar}{columns}{self.width}"


@dataclass(frozen=True)
class Array:
    """GLSL's have one dimension, so an array of arrays is laid out flat."""

    element: "Type"
    length: int
    is_buffer: bool = False  # it stands for a pointer, which may be read past its end

    @property
    def innermost(self) -> "Type":
        return self.element.innermost if isinstance(self.element, Array) else self.element

    @property
    def count(self) -> int:
        return self.length * (self.element.count if isinstance(self.element, Array) else 1)

    @property
    def glsl(self) -> str:
        return f"{self.innermost.glsl}[]"

    def __str__(self) -> str:
        return f"{self.element}[{self.length}]"


@dataclass(eq=False)
class Struct:
    path: str
    glsl: str
    file: str
    fields: dict[str, tuple["Type", Declaration]] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.path


@dataclass(frozen=True)
class Pointer:
    """To one variable, which a function is given as `inout`."""

    target: "Type"

    @property
    def glsl(self) -> str:
        return self.target.glsl

    def __str__(self) -> str:
        return f"{self.target}*"


@dataclass(frozen=True)
class Resource:
    """The layer, the picture or a sampler. Its type says all, so GLSL needs no variable."""

    name: str
    options: frozenset[str] = frozenset()
    glsl = "void"

    def __str__(self) -> str:
        return self.name


Type = Number | Array | Struct | Pointer | Resource
BOOL, INT, UINT, FLOAT = (Number(name) for name in ("bool", "int", "uint", "float"))
VOID, LAYER, SAMPLER = Resource("void"), Resource("SwiftUI::Layer"), Resource("sampler")
HALF_TEXTURE, FLOAT_TEXTURE = Resource("texture2d<half>"), Resource("texture2d<float>")
_RESOURCES = {"void": VOID, "SwiftUI::Layer": LAYER, "Layer": LAYER, "sampler": SAMPLER}


def without_namespace(name: str) -> str:
    """`metal::fast::sin` is `sin`."""
    found = _STANDARD_NAMESPACE.match(name)
    return name[found.end() :] if found else name


@cache
def built_in(name: str) -> Type | None:
    if found := _NUMERIC.fullmatch(name := without_namespace(name)):
        scalar = _SYNONYMS.get(found[1], found[1])
        if found[2] and found[3]:
            return Number(scalar, int(found[3]), int(found[2])) if Number(scalar).is_real else None
        return None if found[3] else Number(scalar, int(found[2] or 1))
    return _RESOURCES.get(name)


def is_built_in(name: str) -> bool:
    bare = without_namespace(name)
    return bool(built_in(bare) or bare in TEMPLATES or REFUSED.fullmatch(bare))


def common(*kinds: Number) -> Number:
    """What scalars and vectors become where they meet. A scalar gives way to a vector."""
    vectors = [kind for kind in kinds if not kind.is_scalar]
    if len({kind.width for kind in vectors}) > 1:
        raise ValueError(f"{' and '.join(map(str, vectors))} differ in size")
    keeps = any(kind.is_real for kind in vectors) or not any(kind.is_real for kind in kinds)
    scalars = (kind.scalar for kind in (vectors if vectors and keeps else kinds))
    return Number(max(scalars, key=SCALARS.index), vectors[0].width if vectors else 1)
