"""Compiled shaders, and drawing one pass."""

from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
from vispy import gloo

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.render.gl import tiles
from studio.render.gl.assembly import assemble
from studio.render.gl.context import GlooContext
from studio.render.gl.surfaces import Surface
from studio.render.plan.nodes import Pass, Variant

_VERTEX = """#version 330 core
in vec2 ss_corner;
void main() { gl_Position = vec4(ss_corner, 0.0, 1.0); }
"""
_KEPT = 128
_WHOLE_VIEW = np.array([(-1, -1), (3, -1), (-1, 3)], np.float32)


def screen_program(fragment: str) -> gloo.Program:
    """A program that runs `fragment` over the whole viewport."""
    program = gloo.Program(_VERTEX, fragment)
    program["ss_corner"] = _WHOLE_VIEW
    return program


class Programs:
    def __init__(self, context: GlooContext) -> None:
        self._gl = context
        self._compiled: OrderedDict[Variant, gloo.Program | str] = OrderedDict()

    def compiled(self, variant: Variant) -> gloo.Program:
        if variant not in self._compiled:
            source = assemble(variant)
            try:
                self._compiled[variant] = self._gl.compiled(screen_program(source.code))
            except RuntimeError as error:
                self._compiled[variant] = source.explain(str(error))
            if len(self._compiled) > _KEPT:
                self._compiled.popitem(last=False)
        self._compiled.move_to_end(variant)
        if isinstance(program := self._compiled[variant], str):
            raise StudioError(f"The shader does not compile. {program}")
        return program

    def draw(
        self,
        node: Pass,
        inputs: Mapping[bytes, Surface],
        target: Surface,
        probing: bool = False,
        only: tiles.Tiles | None = None,
    ) -> None:
        """When probing, red marks NaN, green an endless loop, and blue counts loops' turns."""
        program = self.compiled(node.variant)
        width, height = node.size
        values = {"time": 0, "progress": 0, "ss_fps": 60, "resolution": node.size, **node.uniforms}
        values |= {"frame": (width / height, 1), "pixel": 1 / height, "ss_probing": probing}
        for name, value in values.items():
            program[name] = value
        for name, source in node.inputs.items():
            program[f"ss_{name}"] = inputs[source.key].texture
        with target.framebuffer:
            gloo.set_viewport(0, 0, *target.size)
            if node.variant.effect.discards:
                gloo.clear(color=(0, 0, 0, 0), depth=False, stencil=False)
            if only is None:
                program.draw()
            elif only.any():
                program["ss_corner"] = tiles.triangles(only, node.size)
                program.draw()
                program["ss_corner"] = _WHOLE_VIEW
        for name in node.inputs:
            program[f"ss_{name}"] = None  # or the program would keep the texture alive

    def loop_turns(self, node: Pass, inputs: Mapping[bytes, Surface], tiny: Surface) -> float:
        """How often the whole pass would go round, judged by a few pixels. Raises if for ever."""
        self.draw(replace(node, size=tiny.size), inputs, tiny, probing=True)
        with tiny.framebuffer:
            probed = self._gl.read_pixels(tiny.size, np.float32)
        if probed[..., 1].any():
            raise StudioError(
                f"{node.variant.effect.id}: a loop does not end. One pixel may go round "
                f"{limits.LOOP_TURNS:,} times in all."
            )
        return float(probed[..., 2].mean()) * node.size[0] * node.size[1]
