"""One effect as a short shader that runs in a single pass, for any target to wrap.

It defines `vec4 shade(vec2 position, vec2 size)`, in pixels from the top left, which returns sRGB
values times alpha.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from studio.codegen.design import Design, Map
from studio.codegen.joining import Host
from studio.codegen.knobs import Knob
from studio.codegen.languages import agsl, es100
from studio.codegen.simplify.lifting import lifted, set_by_entry
from studio.codegen.stages import Stage
from studio.codegen.translation import Tree, explained, tree_of
from studio.shaders.tree import nodes
from studio.shaders.tree.nodes import Variable
from studio.shaders.tree.printing import Printer

_ARGUMENTS = ("position", "size")
_WORDS_OF_TARGETS = (
    *("shade", "main", "mainImage", "transition", "fragColor", "viewport", "frameHeight"),
    *("from", "to", "progress", "ratio", "resolution", "time", "elapsed", "easedProgress"),
    *("premultiplied", "cubicBezier", "shareOf", "getFromColor", "getToColor"),
)


@dataclass(frozen=True)
class Shader:
    code: str
    offered: list[Knob]
    host: Host
    images: Mapping[str, Map]  # the pictures that parameters name
    of_host: frozenset[str]  # the host's names that it uses
    cautions: list[str]  # of how the target's limits bear on it

    def has(self, name: str) -> bool:
        return name in self.of_host

    def reads(self, picture: str) -> bool:
        words = re.findall(r"(?<![\w.])(?!(?:uv|p|vec\d)\b)[A-Za-z_]\w*", self.host.read(picture))
        return self.of_host.issuperset(words)

    def takes(self, name: str) -> bool:
        return self.has(self.host.value(name))

    @cached_property
    def knobs(self) -> list[Knob]:
        return [knob for knob in self.offered if self.takes(knob.name)]


def _with_entry(tree: Tree) -> Tree:
    """The entry as `shade`, with its two parameters."""
    names = [tree.landmarks[f"ss_{word}"] for word in _ARGUMENTS]
    *rest, entry = set_by_entry(lifted(tree.program, names, {}))
    parameters = tuple(Variable("vec2", name) for name in names)
    entry = nodes.changed(entry, name="shade", parameters=parameters)
    declared = (one for one in rest if "uniform" not in getattr(one, "qualifiers", ()))
    return replace(tree, program=(*declared, entry))


def portable(design: Design, stage: Stage, knobs: list[Knob], host: Host) -> Shader:
    with explained(stage):
        tree = _with_entry(tree_of(design, stage, knobs, host).flattened())
        cautions: list[str] = []
        if host.language == "agsl":
            program, cautions = agsl.with_counted_loops(tree.program)
            tree = replace(tree, program=program)
        elif host.is_old:
            tree = replace(tree, program=es100.with_counted_loops(tree.program))
        if host.is_old and (missing := es100.missing_in(tree.program)):
            raise ValueError(
                f"it uses `{missing}`, which this target lacks, as GLSL ES 1.00 does. "
                "Write that part without it, or use the web target."
            )
        taken = (*_WORDS_OF_TARGETS, *(host.value(knob.name) for knob in knobs))
        program = tree.named(taken)
        code = (agsl.AgslPrinter() if host.language == "agsl" else Printer()).program(program)
    of_host = frozenset(name for name in nodes.names_in(*program) if "#" not in name)
    return Shader(code, knobs, host, design.maps(stage), of_host, cautions)
