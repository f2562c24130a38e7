"""What names mean at one place in the code."""

from collections import ChainMap
from dataclasses import dataclass, field, replace

from studio.shaders.dialects.metal.types import Type
from studio.shaders.dialects.metal.values import Value


@dataclass(frozen=True)
class Scope:
    namespace: str
    file: str  # empty in the standard library
    # Variables, a template's parameters, and local names of types.
    bound: ChainMap[str, Value | Type] = field(default_factory=ChainMap)
    receiver: Value | None = None  # what `this` points to

    def inner(self) -> "Scope":
        return replace(self, bound=self.bound.new_child())
