"""Compiled shaders, and drawing one pass."""

from collections import OrderedDict
from collections.abc import Container, Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from vispy import gloo

from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box, Size
from studio.render.gl.assembly import assemble, assemble_vertex
from studio.render.gl.context import GlooContext, Program
from studio.render.gl.stages import Stages, staged
from studio.render.gl.surfaces import Surface
from studio.render.plan.nodes import Copies, Pass, Uniform, Variant

_KEPT = 128
_WHOLE_VIEW = np.array([(-1, -1), (3, -1), (-1, 3)], np.float32)
# A shader's own vertex stage expects the four corners of the view.
_QUAD = np.array([(-1, -1), (1, -1), (-1, 1), (-1, 1), (1, -1), (1, 1)], np.float32)
_UNSET = {"time": 0.0, "progress": 0.0, "ss_fps": 60.0, "ss_speed": 0.0, "ss_duration": 1.0}


def screen_program(stages: Stages, corners: NDArray[np.float32] = _WHOLE_VIEW) -> gloo.Program:
    """A program that runs over the whole viewport."""
    program = Program(stages.vertex, stages.fragment)
    program["ss_vertex"] = corners
    return program


class Target(NamedTuple):
    """Where and how a pass is drawn, in the framebuffer that is bound."""

    place: Box
    variant: Variant
    opacity: float = 1.0
    below: Surface | None = None  # for a variant that composites itself
    triangles: NDArray[np.float32] | None = None  # of the place, if not all of it is wanted
    probing: bool = False  # red then marks NaN, green an endless loop, and blue counts turns


def mixes(node: Pass) -> bool:
    """Whether a pass is a transition that reads its pictures pixel for pixel."""
    effect = node.variant.effect
    return (effect.kind == "wipe" or effect.matte) and not node.variant.placed


def triangles_of(quads: Floats, size: Size) -> NDArray[np.float32]:
    """From four corners each in pixels, to the clip space of a viewport."""
    return np.asarray(2 * quads[:, (0, 1, 2, 0, 2, 3)].reshape(-1, 2) / size - 1, np.float32)


def _attributes(copies: Copies, place: Box) -> dict[str, NDArray[np.float32]]:
    """Two triangles for each copy. llvmpipe draws these sooner than it does instances."""
    own = {**copies.uniforms, "ss_passOrigin": copies.uniforms["ss_passOrigin"] + place[:2]}
    rows = {name: np.repeat(one.astype(np.float32), 6, axis=0) for name, one in own.items()}
    return {**rows, "ss_vertex": triangles_of(copies.corners, place.size)}


def _draw_over(
    program: gloo.Program, renamed: Mapping[str, str], copies: Copies | None, target: Target
) -> None:
    if copies:
        for name, rows in _attributes(copies, target.place).items():
            program[renamed.get(name, name)] = rows
        program.draw()
    elif target.triangles is None:
        program.draw()
    else:
        program["ss_vertex"] = target.triangles
        program.draw()
        program["ss_vertex"] = _WHOLE_VIEW


class _Compiled(NamedTuple):
    program: gloo.Program
    renamed: Mapping[str, str]
    current: dict[str, Uniform]  # setting a uniform costs more than comparing it


class Programs:
    def __init__(self, context: GlooContext) -> None:
        self._gl = context
        self._compiled: OrderedDict[Variant, _Compiled | str] = OrderedDict()

    def _program(self, variant: Variant, values: Container[str]) -> _Compiled:
        if variant not in self._compiled:
            self._compiled[variant] = self._compile(variant, values)
            if len(self._compiled) > _KEPT:
                self._compiled.popitem(last=False)
        self._compiled.move_to_end(variant)
        if isinstance(found := self._compiled[variant], str):
            raise StudioError(f"The shader does not compile. {found}")
        return found

    def _compile(self, variant: Variant, values: Container[str]) -> _Compiled | str:
        """The program, or what is wrong with it."""
        source, vertex = assemble(variant), assemble_vertex(variant)
        if vertex:
            stages, corners = Stages(vertex.code, source.code, {}), _QUAD
        else:
            carried = values if self._gl.driver.is_software else ()
            stages, corners = staged(source.code, carried, variant.per_copy), _WHOLE_VIEW
        try:
            return _Compiled(self._gl.compiled(screen_program(stages, corners)), stages.renamed, {})
        except RuntimeError as error:
            return (vertex if vertex and "VERTEX" in str(error) else source).explain(str(error))

    def draw(self, node: Pass, inputs: Mapping[bytes, Surface], target: Target) -> None:
        if target.triangles is not None and not len(target.triangles):
            return
        values: dict[str, Any] = {**_UNSET, **node.uniforms}
        left, top, _, _ = target.place
        (x, y), (across, down) = values["ss_passOrigin"], values["ss_inputShift"]
        values |= {
            "ss_passOrigin": (x + left, y + top),
            "ss_inputShift": (across - left, down - top),
        }
        values |= {"ss_opacity": target.opacity, "ss_probing": target.probing}
        heavy = target.variant.effect.heavy  # slow to compile, so one program serves all
        shifted = heavy or (bool(node.inputs) and any(values["ss_inputShift"]))
        given = {name: inputs[source.key] for name, source in node.inputs.items()}
        blocks = {name: one.blocks for name, one in given.items() if one.blocks and mixes(node)}
        faded = heavy or target.opacity != 1 or bool(node.copies)
        variant = target.variant._replace(shifted=shifted, faded=faded, blocked=tuple(blocks))
        program, renamed, current = self._program(variant, values)
        for name, value in values.items():
            if current.get(name) != value and name not in variant.per_copy:
                program[renamed.get(name, name)] = current[name] = value
        textures = {f"ss_{name}": surface for name, surface in given.items()}
        textures |= {f"ss_{name}Blocks": surface for name, surface in blocks.items()}
        if target.below:
            textures["ss_belowTexture"] = target.below
        for name, surface in textures.items():
            program[name] = surface.texture
        gloo.set_viewport(round(target.place.left), round(target.place.top), *target.place.size)
        channels = {
            f"ss_{n}": one for n, one in variant.effect.program(variant.draws).channels.items()
        }

        def needs_mipmaps(name: str) -> bool:
            had, textures[name].has_mipmaps = textures[name].has_mipmaps, True
            return not had

        with self._gl.sampling(program, channels, needs_mipmaps) if channels else nullcontext():
            draw = partial(_draw_over, program, renamed, node.copies, target)
            if heavy or variant.effect.loops:
                self._gl.in_bands(target.place, draw)
            else:
                draw()
        if node.copies:
            self._gl.release_attributes(program)
        for name in textures:
            program[name] = None  # or the program would keep the texture alive
