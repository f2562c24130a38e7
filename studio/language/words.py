"""The words that GLSL and Metal keep for themselves."""

import re
from dataclasses import dataclass
from functools import cached_property

from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.sources import ShaderSource

_KEYWORDS = "if else for while do switch case default return break continue const struct"


@dataclass(frozen=True, eq=False)
class Language:
    name: str
    keywords: tuple[str, ...]
    types: tuple[str, ...]

    @cached_property
    def reserved(self) -> frozenset[str]:
        return frozenset((*self.keywords, *self.types, "true", "false"))


def _sized(stems: str, sizes: str = "2 3 4") -> list[str]:
    return [stem + size for stem in stems.split() for size in sizes.split()]


_SQUARES = "2x2 2x3 2x4 3x2 3x3 3x4 4x2 4x3 4x4"
_SCALARS = "float half int uint short ushort char uchar bool"
GLSL = Language(
    "GLSL",
    tuple(re.findall(r"\w+", f"{_KEYWORDS} discard uniform in out inout varying precision")),
    (
        *("void", "float", "int", "uint", "bool", "sampler2D"),
        *_sized("vec ivec uvec bvec mat"),
        *_sized("mat", _SQUARES),
    ),
)
METAL = Language(
    "Metal",
    tuple(
        re.findall(
            r"\w+",
            f"{_KEYWORDS} constant constexpr device thread static inline extern using namespace "
            "typedef template typename class enum static_cast operator",
        )
    ),
    (
        *("void", "auto", "Layer", "texture2d", "sampler", *_SCALARS.split()),
        *_sized(_SCALARS),
        *_sized("float half", _SQUARES),
    ),
)


def language_of(source: ShaderSource) -> Language:
    return METAL if isinstance(source, MetalSource) else GLSL
