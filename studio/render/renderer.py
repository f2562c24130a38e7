"""Runs a graph of passes with gloo. Preview, export and tests all draw through this."""

from collections import Counter, OrderedDict, defaultdict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vispy import gloo

from studio.model.errors import StudioError
from studio.model.project import Size
from studio.render.assembly import assemble
from studio.render.context import GlooContext
from studio.render.nodes import Node, Pass, Precision, Upload, Variant, core_pass

Pixels = NDArray[np.uint8]

_VERTEX = """#version 330 core
in vec2 ss_corner;
void main() { gl_Position = vec4(ss_corner, 0.0, 1.0); }
"""
_UPLOAD_FORMATS = {"uint8": "r8", "uint16": "rgba16", "float32": "rgba32f"}
_PIXEL_BYTES = {"r8": 1, "rgba8": 4, "rgba16": 8, "rgba16f": 8, "rgba32f": 16}
_KEPT_BYTES = 192 << 20  # of results that the last frame did not use
_KEPT_PROGRAMS = 128


def screen_program(fragment: str) -> gloo.Program:
    """A program that runs `fragment` over the whole viewport."""
    program = gloo.Program(_VERTEX, fragment)
    program["ss_corner"] = np.array([(-1, -1), (3, -1), (-1, 3)], np.float32)
    return program


@dataclass
class _Surface:
    texture: gloo.Texture2D
    size: Size
    format: str
    framebuffer: gloo.FrameBuffer | None = None

    @property
    def weight(self) -> int:
        return self.size[0] * self.size[1] * _PIXEL_BYTES[self.format]


class Renderer:
    """Use it only while the GL context that it was made in is current."""

    def __init__(self, context: GlooContext) -> None:
        self._gl = context
        self._programs: OrderedDict[Variant, gloo.Program | str] = OrderedDict()
        self._kept: OrderedDict[bytes, _Surface] = OrderedDict()
        self._spare: defaultdict[tuple[Size, str], list[_Surface]] = defaultdict(list)
        self._seen: set[bytes] = set()
        self._output: tuple[bytes, _Surface] | None = None
        self.passes_drawn = 0

    def texture(self, node: Node, size: Size) -> gloo.Texture2D:
        """The frame in sRGB with straight alpha, top row first. The next frame overwrites it."""
        return self._encoded(node, size).texture

    def pixels(self, node: Node, size: Size) -> Pixels:
        return self._read(self._encoded(node, size), np.uint8)

    def linear(self, node: Node, size: Size) -> NDArray[np.float32]:
        """The frame as the shader left it: premultiplied, linear and unclamped."""
        last = replace(_as_pass(node, size), precision="rgba32f")
        return self._read(self._run(last), np.float32)

    def forget_frame(self) -> None:
        """Have the next frame drawn even if it equals the last."""
        if self._output:
            self._recycle(self._output[1])
            self._output = None

    def _encoded(self, node: Node, size: Size) -> _Surface:
        last = _as_pass(node, size)
        return self._run(
            replace(last, variant=replace(last.variant, encode=True), precision="rgba8")
        )

    def _read(self, surface: _Surface, dtype: type[np.generic]) -> NDArray[Any]:
        assert surface.framebuffer
        with surface.framebuffer:
            return self._gl.read_pixels(surface.size, dtype)

    def _run(self, root: Pass) -> _Surface:
        if self._output and self._output[0] == root.key:
            return self._output[1]
        order = self._inputs_first(root)
        self.forget_frame()
        drawn = [node for node in order if isinstance(node, Pass) and node.key not in self._kept]
        readers = Counter(source.key for node in drawn for source in node.inputs.values())
        # Worth keeping: what the last frame had too, where it meets something that has changed.
        still = {s.key for n in drawn if n.key not in self._seen for s in n.inputs.values()}
        still &= self._seen
        live: dict[bytes, _Surface] = {}
        for node in order:
            if node.key in self._kept:
                self._kept.move_to_end(node.key)
                live[node.key] = self._kept[node.key]
            elif isinstance(node, Upload):
                live[node.key] = self._kept[node.key] = self._upload(node)
            else:
                live[node.key] = self._draw(node, live)
                if node.key in still:
                    self._kept[node.key] = live[node.key]
                for source in node.inputs.values():
                    readers[source.key] -= 1
                    if not readers[source.key] and source.key not in self._kept:
                        self._recycle(live.pop(source.key))
        self._seen = {node.key for node in order}
        self._trim({(node.size, node.precision) for node in drawn})
        self._output = root.key, live[root.key]
        return live[root.key]

    def _inputs_first(self, root: Node) -> list[Node]:
        """Depth first, without recursion, since a stack of layers is one long chain."""
        order: dict[bytes, Node] = {}
        pending: list[tuple[Node, bool]] = [(root, False)]
        while pending:
            node, ready = pending.pop()
            if ready or isinstance(node, Upload) or node.key in self._kept:
                order.setdefault(node.key, node)
            elif node.key not in order:
                pending.append((node, True))
                pending += [(source, False) for source in reversed(list(node.inputs.values()))]
        return list(order.values())

    def _recycle(self, surface: _Surface) -> None:
        self._spare[surface.size, surface.format].append(surface)

    def _trim(self, wanted: set[tuple[Size, Precision]]) -> None:
        for kind in set(self._spare) - wanted:
            del self._spare[kind]
        idle = [key for key in self._kept if key not in self._seen]
        excess = sum(self._kept[key].weight for key in idle) - _KEPT_BYTES
        for count, key in enumerate(idle):
            if excess <= 0 and len(idle) - count <= 256:
                break
            excess -= self._kept.pop(key).weight

    def _upload(self, node: Upload) -> _Surface:
        data = node.make()
        kind = _UPLOAD_FORMATS[data.dtype.name]
        layout = "red" if data.ndim == 2 else "rgba"
        texture = gloo.Texture2D(data, layout, internalformat=kind, interpolation="linear")
        return _Surface(texture, (data.shape[1], data.shape[0]), kind)

    def _target(self, size: Size, precision: Precision) -> _Surface:
        if spare := self._spare[size, precision]:
            return spare.pop()
        if max(size) > (largest := self._gl.driver.largest_texture):
            raise StudioError(f"This graphics driver draws at most {largest} pixels a side.")
        shape = (size[1], size[0], 4)
        texture = gloo.Texture2D(shape, "rgba", internalformat=precision, interpolation="linear")
        return _Surface(texture, size, precision, gloo.FrameBuffer(texture))

    def _program(self, variant: Variant) -> gloo.Program:
        if variant not in self._programs:
            source = assemble(variant)
            try:
                self._programs[variant] = self._gl.compiled(screen_program(source.code))
            except RuntimeError as error:
                self._programs[variant] = source.explain(str(error))
            if len(self._programs) > _KEPT_PROGRAMS:
                self._programs.popitem(last=False)
        self._programs.move_to_end(variant)
        if isinstance(program := self._programs[variant], str):
            raise StudioError(f"The shader does not compile. {program}")
        return program

    def _draw(self, node: Pass, live: dict[bytes, _Surface]) -> _Surface:
        program = self._program(node.variant)
        width, height = node.size
        frame = {"resolution": node.size, "frame": (width / height, 1), "pixel": 1 / height}
        for name, value in {"time": 0, "progress": 0, **frame, **node.uniforms}.items():
            program[name] = value
        for name, source in node.inputs.items():
            program[f"ss_{name}"] = live[source.key].texture
        target = self._target(node.size, node.precision)
        assert target.framebuffer
        with target.framebuffer:
            gloo.set_viewport(0, 0, width, height)
            program.draw()
        for name in node.inputs:
            program[f"ss_{name}"] = None  # or the program would keep the texture alive
        self.passes_drawn += 1
        return target


def _as_pass(node: Node, size: Size) -> Pass:
    return node if isinstance(node, Pass) else core_pass("copy", node, size)
