"""Runs a graph of passes with gloo. Preview, export and tests all draw through this."""

import math
from collections import Counter, OrderedDict
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vispy import gloo

from studio.foundation.colour import Pixels
from studio.foundation.geometry import Size
from studio.render.gl import tiles
from studio.render.gl.context import GlooContext
from studio.render.gl.painter import LINEAR, Finish, Painter
from studio.render.gl.surfaces import Pool, Surface
from studio.render.plan.nodes import Node, Pass, Precision, Stack, Upload, inputs_first
from studio.render.plan.passes import core_pass

_MOST_IDLE = 256  # textures, however small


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
        self, context: GlooContext, idle_bytes: int = 0, most_turns: float = math.inf
    ) -> None:
        """`idle_bytes` is how much to keep of what the last frame did not use.

        A pass whose loops would go round more than `most_turns` times is refused.
        """
        self._gl, self._idle_bytes = context, idle_bytes
        self._pool = Pool(context.driver.largest_texture)
        self._painter = Painter(context, self._pool, most_turns)
        self._kept: OrderedDict[bytes, Surface] = OrderedDict()
        self._seen: set[bytes] = set()
        self._output: _Output | None = None
        self._ranges: tuple[bytes, Pass, Surface] | None = None  # of the wipe with that still part
        self.passes_drawn = 0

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
        return set(self._kept)

    def lacks(self, node: Node) -> list[Upload]:
        """The pixels that the CPU would have to make before this could be drawn."""
        wanted = inputs_first(node, self._kept)
        return [one for one in wanted if isinstance(one, Upload) and one.key not in self._kept]

    def _encoded(self, node: Node, size: Size, depth: int = 8) -> Surface:
        finish = Finish(encode=depth, dither=node.dither and depth == 8)
        return self._run(node, size, finish, "rgba8" if depth == 8 else "rgba16")

    def _read(self, surface: Surface, dtype: type[np.generic]) -> NDArray[Any]:
        with surface.framebuffer:
            return self._gl.read_pixels(surface.size, dtype)

    def _run(
        self, node: Node, size: Size, finish: Finish, format: Precision, probing: bool = False
    ) -> Surface:
        root = core_pass("copy", node, size) if isinstance(node, Upload) else node
        last = self._output
        if last and (last.finish, last.surface.format, last.surface.size) != (finish, format, size):
            self.forget_frame()
            last = None
        if last and last.node.key == root.key:
            return last.surface
        self._output = None  # in case this fails half way
        textures = self._inputs_of(root)
        output = _Output(root, finish, last.surface if last else self._pool.take(size, format))
        only = self._changed_tiles(last, output, textures) if last else None
        self._painter.paint(root, textures, output.surface, finish, only, probing)
        self.passes_drawn += 1
        for key, surface in textures.items():
            if key not in self._kept:
                self._pool.give_back(surface)
        self._trim()
        self._output = output
        return output.surface

    def _changed_tiles(
        self, last: _Output, output: _Output, textures: dict[bytes, Surface]
    ) -> tiles.Tiles | None:
        """The tiles in which this frame can differ from the last, or None for all of them."""
        old, new = last.node, output.node
        if isinstance(old, Stack) and isinstance(new, Stack):
            draws = tiles.changed_draws(old, new)
            return None if draws is None else self._painter.painted_tiles(draws, new.size)
        still = tiles.still_part(new)
        if not (still and still == tiles.still_part(old)):
            return None
        assert isinstance(old, Pass)
        assert isinstance(new, Pass)
        if self._ranges is None or self._ranges[0] != still:
            ranges = tiles.range_pass(new)
            (field,) = ranges.sources
            assert isinstance(field, Pass)
            drawn = self._drawn(field, textures)
            self._ranges = still, ranges, self._drawn(ranges, {field.key: drawn})
            self._pool.give_back(drawn)
        output.wipe_states = self._wipe_states(new)
        before = self._wipe_states(old) if last.wipe_states is None else last.wipe_states
        return tiles.changed_states(before, output.wipe_states)

    def _wipe_states(self, wipe: Pass) -> Pixels:
        assert self._ranges
        _, ranges, surface = self._ranges
        drawn = self._drawn(tiles.state_pass(wipe, ranges), {ranges.key: surface})
        self._pool.give_back(drawn)
        return self._read(drawn, np.uint8)

    def _drawn(self, node: Pass | Stack, textures: dict[bytes, Surface]) -> Surface:
        surface = self._pool.take(node.size, node.precision)
        self._painter.paint(node, textures, surface)
        return surface

    def _inputs_of(self, root: Pass | Stack) -> dict[bytes, Surface]:
        """Draws all that the root reads. A texture is free again once its last reader is drawn."""
        *order, _ = inputs_first(root, self._kept.keys() - {root.key})
        drawn = [*(node for node in order if node.key not in self._kept), root]
        readers = Counter(source.key for node in drawn for source in node.sources)
        # Worth keeping: what the last frame had too, where it meets something that has changed.
        changed = (node for node in drawn if node.key not in self._seen)
        still = {source.key for node in changed for source in node.sources} & self._seen
        if isinstance(root, Stack):
            held = (draw.node for draw in root.draws if not draw.changing)
            still |= {source.key for node in held for source in node.sources}
        live: dict[bytes, Surface] = {}
        for node in order:
            if node.key in self._kept:
                self._kept.move_to_end(node.key)
                live[node.key] = self._kept[node.key]
            elif isinstance(node, Upload):
                live[node.key] = self._kept[node.key] = self._pool.holding(node.load())
            else:
                live[node.key] = self._drawn(node, live)
                self.passes_drawn += 1
                if node.key in still:
                    self._kept[node.key] = live[node.key]
                for source in node.sources:
                    readers[source.key] -= 1
                    if not readers[source.key] and source.key not in self._kept:
                        self._pool.give_back(live.pop(source.key))
        self._seen = {node.key for node in (*order, root)}
        return live

    def _trim(self) -> None:
        idle = [key for key in self._kept if key not in self._seen]
        excess = sum(self._kept[key].weight for key in idle) - self._idle_bytes
        for count, key in enumerate(idle):
            if excess <= 0 and len(idle) - count <= _MOST_IDLE:
                break
            excess -= self._kept[key].weight
            self._pool.give_back(self._kept.pop(key))
        self._pool.end_frame()
