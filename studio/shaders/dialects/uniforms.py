"""A foreign shader's uniforms as parameters, with the defaults that its comments give."""

import math
import re
from typing import Any

from tree_sitter import Node

from studio.foundation import limits
from studio.foundation.paths import SAMPLES
from studio.shaders.syntax import Code, name_of, text

_VALUE = re.compile(
    r"=\s*([ib]?vec[234]\s*\([^)]*\)|true|false|[-+]?[\d.]+(?:e[-+]?\d+)?)(.*)", re.I
)
_NUMBER = re.compile(r"(?<![\w.])(?:[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|true|false)", re.I)
_HEX = re.compile(r"=\s*(#[\da-f]{6}(?:[\da-f]{2})?)\b(.*)", re.I)
Fields = dict[str, Any]  # of a header's parameter
TEXTURE = {"type": "image", "default": str(SAMPLES / "dandelions.jpg"), "help": "A texture."}


def _default_text(code: Code, declaration: Node, declarator: Node) -> str:
    """Its initialiser, or a comment beside its name, or else one after the semicolon."""
    if declarator.type == "init_declarator":
        return text(declarator)
    beside = declarator.next_sibling
    if beside and beside.type == "comment":
        return text(beside).removesuffix("*/")
    after = code.rest_of_line(declaration.end_byte).strip()
    return after.removesuffix("*/") if after.startswith(("//", "/*")) else ""


def slider(value: float, whole: bool) -> tuple[float, float]:
    """A guess at the useful range. Any value can still be typed."""
    reach = 1 if abs(value) < 1 and not whole else max(3 * abs(value), 10 * whole)
    return -reach if value < 0 else 0, math.ceil(reach)


def label_for(name: str) -> str:
    words = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", re.sub(r"^(u_|[ui](?=[A-Z]))", "", name))
    return words.strip().capitalize()


def parameter(code: Code, declaration: Node, declarator: Node) -> Fields | None:
    """The fields of a header's parameter. None for a type that has no control."""
    kind = text(declaration.child_by_field_name("type"))
    if kind == "sampler2D":
        return TEXTURE
    match = re.fullmatch(r"float|int|bool|(i?)vec([234])", kind)
    if not match or declarator.type == "array_declarator":
        return None
    default_text = _default_text(code, declaration, declarator)
    if kind == "vec4" and (hexed := _HEX.search(default_text)):
        about = hexed[2].strip(" ;/*\t") or "A colour of the shader."
        return {"type": "color", "default": hexed[1].lower(), "straight": True, "help": about}
    found = _VALUE.search(default_text)
    words = _NUMBER.findall(found[1]) if found else []
    numbers = [float({"true": 1, "false": 0}.get(word.lower(), word)) for word in words] or [0.0]
    if not all(map(math.isfinite, numbers)):
        line = code.line_of(declarator.start_byte)
        raise ValueError(f"line {line}: the default of '{name_of(declarator)}' is too large.")
    prose = found[2].strip(" ;/*\t") if found else ""
    fields: Fields = {"help": prose or f"A uniform {kind} of the shader."}
    if kind == "bool":
        return fields | {"type": "bool", "default": bool(numbers[0])}
    whole = kind == "int" or bool(match[1])
    numbers = [
        min(max(float(int(n)) if whole else n, -limits.NUMBER), limits.NUMBER) for n in numbers
    ]
    fields |= {"min": -limits.NUMBER, "max": limits.NUMBER}
    if match[2]:
        default = (numbers + numbers[-1:] * 4)[: int(match[2])]
        return fields | {"type": "vector", "default": default, "whole": whole}
    return fields | {"type": kind, "default": numbers[0], "slider": slider(numbers[0], whole)}
