"""A fragment shader's vertex stage, which for a software renderer also carries its numbers.

llvmpipe loads each uniform again for every eight pixels, and a flat input once for a triangle.
"""

import re
from collections.abc import Collection, Container
from typing import NamedTuple

_UNIFORM = re.compile(r"^uniform (float|vec[234]) (\w+);", re.MULTILINE)
_MOST_FLOATS = 96  # of the 128 that pass between the stages


class Stages(NamedTuple):
    vertex: str
    fragment: str
    renamed: dict[str, str]  # the vertex stage's name for each value that it carries


def staged(fragment: str, wanted: Container[str] = (), per_copy: Collection[str] = ()) -> Stages:
    """A program's two stages. As many of the `wanted` uniforms as fit become flat inputs.

    Those that are `per_copy` always do, and come from attributes of the vertices.
    """
    carried: dict[str, str] = {}
    room = _MOST_FLOATS - 4 * len(per_copy)

    def as_input(found: re.Match[str]) -> str:
        nonlocal room
        kind, name = found.groups()
        floats = 1 if kind == "float" else int(kind[-1])
        if name not in per_copy:
            if floats > room or name not in wanted:
                return found[0]
            room -= floats
        carried[name] = kind
        return f"flat in {kind} {name};"

    fragment = _UNIFORM.sub(as_input, fragment)
    renamed = {name: f"ss_carried{index}" for index, name in enumerate(carried)}
    lines = ["#version 330 core", "in vec2 ss_vertex;"]
    for name, kind in carried.items():
        source = "in" if name in per_copy else "uniform"
        lines += [f"{source} {kind} {renamed[name]};", f"flat out {kind} {name};"]
    lines += ["void main() {", "gl_Position = vec4(ss_vertex, 0.0, 1.0);"]
    lines += [f"{name} = {given};" for name, given in renamed.items()]
    return Stages("\n".join([*lines, "}"]), fragment, renamed)
