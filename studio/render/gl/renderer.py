"""Runs a graph of passes with gloo. Preview, export and tests all draw through this."""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vispy import gloo

from studio.foundation.colour import Pixels
from studio.foundation.geometry import Size
from studio.render.gl import tiles
from studio.render.gl.context import GlooContext
from studio.render.gl.graphs import Graphs
from studio.render.gl.memory import Memory
from studio.render.gl.painter import LINEAR, Finish, Painter
from studio.render.gl.surfaces import Pool, Surface
from studio.render.plan.nodes import Node, Pass, Precision, Remembered, Stack, Upload
from studio.render.plan.passes import core_pass

_CHECKPOINT_BYTES = 256 << 20  # for a renderer that mostly goes forwards, as an export does


@dataclass
class _Output:
    """The last frame, on which the next one is built."""

    node: Pass | Stack
    finish: Finish
    surface: Surface
    wipe_states: Pixels | None = None


class Renderer:
    """Draws graphs, and keeps what the next may reuse. Its GL context must be current."""

    def __init__(
        self,
        context: GlooContext,
        idle_bytes: int = 0,
        most_turns: float = math.inf,
        memory: Memory | None = None,
    ) -> None:
        """`idle_bytes` is how much to keep of what the last frame did not use.

        A pass whose loops would go round more than `most_turns` times is refused.
        Renderers of one context may share their `memory` of feedback.
        """
        self._gl = context
        self._pool = Pool(context.driver.largest_texture)
        self._painter = Painter(context, self._pool, most_turns)
        self._graphs = Graphs(self._pool, self._painter, idle_bytes)
        self.memory = memory or Memory(context, most_turns, _CHECKPOINT_BYTES)
        self._output: _Output | None = None
        self._ranges: tuple[bytes, Pass, Surface] | None = None  # of the wipe with that still part

    @property
    def passes_drawn(self) -> int:
        return self._graphs.passes_drawn

    def texture(self, node: Node, size: Size) -> gloo.Texture2D:
        """The frame in sRGB with straight alpha, top row first. The next frame overwrites it."""
        return self._encoded(node, size).texture

    def pixels(self, node: Node, size: Size, depth: int = 8) -> NDArray[Any]:
        return self._read(self._encoded(node, size, depth), np.uint8 if depth == 8 else np.uint16)

    def linear(self, node: Node, size: Size) -> NDArray[np.float32]:
        """The frame as the shader left it: premultiplied, linear and unclamped."""
        return self._read(self._run(node, size, LINEAR, "rgba32f"), np.float32)

    def not_a_number(self, node: Pass) -> NDArray[np.bool_]:
        """The pixels for which an effect gave NaN or infinity, even if its host then hid that."""
        self.forget_frame()
        watched = replace(node, variant=node.variant._replace(watched=True))
        found = self._read(self._run(watched, node.size, LINEAR, "rgba8", probing=True), np.uint8)
        self.forget_frame()
        return found[..., 0] > 0

    def forget_frame(self) -> None:
        """Have the next frame drawn even if it equals the last."""
        if self._output:
            self._pool.give_back(self._output.surface)
            self._output = None

    def held_keys(self) -> set[bytes]:
        return set(self._graphs.kept)

    def lacks(self, node: Node) -> list[Upload]:
        """The pixels that the CPU would have to make before this could be drawn."""
        return [one for one in self._graphs.leaves(node) if not isinstance(one, Remembered)]

    def catch_up(self, node: Node) -> None:
        """Take the steps of feedback that this needs, ahead of drawing it."""
        self._recalled(node)

    def _encoded(self, node: Node, size: Size, depth: int = 8) -> Surface:
        finish = Finish(encode=depth, dither=node.dither and depth == 8)
        return self._run(node, size, finish, "rgba8" if depth == 8 else "rgba16")

    def _read(self, surface: Surface, dtype: type[np.generic]) -> NDArray[Any]:
        with surface.framebuffer:
            return self._gl.read_pixels(surface.size, dtype)

    def _run(
        self, node: Node, size: Size, finish: Finish, format: Precision, probing: bool = False
    ) -> Surface:
        root = node if isinstance(node, Pass | Stack) else core_pass("copy", node, size)
        last = self._output
        if last and (last.finish, last.surface.format, last.surface.size) != (finish, format, size):
            self.forget_frame()
            last = None
        if last and last.node.key == root.key:
            return last.surface
        lent = self._recalled(root)
        self._output = None  # in case this fails half way
        textures = self._graphs.inputs_of(root, lent)
        output = _Output(root, finish, last.surface if last else self._pool.take(size, format))
        only = self._changed_tiles(last, output, textures) if last else None
        self._painter.paint(root, textures, output.surface, finish, only, probing)
        self._graphs.passes_drawn += 1
        for key, surface in textures.items():
            if key not in self._graphs.kept and key not in lent:
                self._pool.give_back(surface)
        self._graphs.trim()
        self._pool.end_frame()
        self._output = output
        return output.surface

    def _recalled(self, root: Node) -> dict[bytes, Surface]:
        leaves = self._graphs.leaves(root)
        if not any(isinstance(one, Remembered) for one in leaves):
            return {}
        for upload in leaves:  # first, so that they are not read again if feedback must catch up
            self._graphs.take_in(upload)
        return self.memory.recall(leaves)

    def _changed_tiles(
        self, last: _Output, output: _Output, textures: dict[bytes, Surface]
    ) -> tiles.Tiles | None:
        """The tiles in which this frame can differ from the last, or None for all of them."""
        old, new = last.node, output.node
        if isinstance(old, Stack) and isinstance(new, Stack):
            draws = tiles.changed_draws(old, new)
            return None if draws is None else self._painter.painted_tiles(draws, textures, new.size)
        still = tiles.still_part(new)
        if not (still and still == tiles.still_part(old)):
            return None
        assert isinstance(old, Pass)
        assert isinstance(new, Pass)
        if self._ranges is None or self._ranges[0] != still:
            ranges = tiles.range_pass(new)
            (field,) = ranges.sources
            assert isinstance(field, Pass)
            drawn = self._graphs.drawn(field, textures)
            self._ranges = still, ranges, self._graphs.drawn(ranges, {field.key: drawn})
            self._pool.give_back(drawn)
        output.wipe_states = self._wipe_states(new)
        before = self._wipe_states(old) if last.wipe_states is None else last.wipe_states
        return tiles.changed_states(before, output.wipe_states)

    def _wipe_states(self, wipe: Pass) -> Pixels:
        assert self._ranges
        _, ranges, surface = self._ranges
        drawn = self._graphs.drawn(tiles.state_pass(wipe, ranges), {ranges.key: surface})
        self._pool.give_back(drawn)
        return self._read(drawn, np.uint8)
