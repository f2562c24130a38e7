"""Parameters as shaders get them: their GLSL types, and the units that effects are written in.

The studio converts on the CPU, once a frame. Exported code takes users' units, and so converts in
the shader.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from studio.foundation import colour
from studio.foundation.geometry import Box, point_in
from studio.library.parameters import Param, padded

_TYPES = {
    "float": "float",
    "angle": "float",
    "int": "int",
    "color": "vec4",
    "point": "vec2",
    "scale": "vec2",
    "curve": "mat4",
}


class Conversion(NamedTuple):
    on_cpu: Callable[[Any, Box], float | tuple[float, ...]]  # of a value, given the frame
    in_glsl: str = "{}"


CONVERSIONS = {
    "angle": Conversion(lambda degrees, _: math.radians(degrees % 360), "radians({})"),
    "point": Conversion(lambda fractions, frame: point_in(frame, fractions), "({} - 0.5) * frame"),
    "color": Conversion(lambda text, _: colour.premultiplied(text), "ss_paintOf({})"),
    "curve": Conversion(lambda points, _: padded(points)),
}
_STRAIGHT = Conversion(lambda text, _: tuple(level / 255 for level in colour.channels(text)))


def conversion_of(param: Param) -> Conversion | None:
    return _STRAIGHT if param.straight else CONVERSIONS.get(param.type)


def in_shader(param: Param, value: Any, frame: Box) -> float | tuple[float, ...]:
    conversion = conversion_of(param)
    return conversion.on_cpu(value, frame) if conversion else value


def glsl_type(param: Param) -> str | None:
    if param.type == "vector" and isinstance(param.default, tuple):
        return f"{'i' if param.whole else ''}vec{len(param.default)}"
    return _TYPES.get(param.type)


def constant_name(choice: str) -> str:
    return choice.upper().replace("-", "_")


def choice_in_glsl(param: Param, choice: str) -> str:
    return (
        str(param.numbers[param.choices.index(choice)]) if param.numbers else constant_name(choice)
    )
