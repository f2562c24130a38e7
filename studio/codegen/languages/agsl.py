"""AGSL, which is Skia's language: GLSL ES 1.00, with Metal's names for the types."""

from studio.codegen.languages.metal import metal_type
from studio.shaders.tree.printing import Printer


class AgslPrinter(Printer):
    def type(self, kind: str) -> str:
        return metal_type(kind)
