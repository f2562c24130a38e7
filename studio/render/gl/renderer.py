"""Runs a graph of passes with gloo. Preview, export and tests all draw through this."""

import math
from collections import Counter, OrderedDict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray
from vispy import gloo

from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.render.gl import tiles
from studio.render.gl.context import GlooContext
from studio.render.gl.programs import Programs
from studio.render.gl.surfaces import Pool, Surface
from studio.render.plan.nodes import NOTHING, Node, Pass, Upload, core_pass, inputs_first

Pixels = NDArray[np.uint8]

_PROBE_SIZE = (16, 9)


class Renderer:
    """Use it only while the GL context that it was made in is current."""

    def __init__(
        self, context: GlooContext, idle_bytes: int = 0, most_turns: float = math.inf
    ) -> None:
        """`idle_bytes` is how much to keep of what the last frame did not use.

        A pass whose loops would go round more than `most_turns` times is refused.
        """
        self._gl, self._idle_bytes, self._most_turns = context, idle_bytes, most_turns
        self._programs = Programs(context)
        self._kept: OrderedDict[bytes, Surface] = OrderedDict()
        self._pool = Pool(context.driver.largest_texture)
        self._seen: set[bytes] = set()
        self._output: tuple[Pass, Surface] | None = None
        self._ranges: tuple[bytes, NDArray[np.float32]] | None = None
        self._painted: tuple[bytes, tiles.Tiles] | None = None  # by the pass of that key
        self._clear = {NOTHING.key: self._pool.holding(NOTHING.load())}
        self.passes_drawn = 0

    def texture(self, node: Node, size: Size) -> gloo.Texture2D:
        """The frame in sRGB with straight alpha, top row first. The next frame overwrites it."""
        return self._encoded(node, size).texture

    def pixels(self, node: Node, size: Size, depth: int = 8) -> NDArray[Any]:
        return self._read(self._encoded(node, size, depth), np.uint8 if depth == 8 else np.uint16)

    def linear(self, node: Node, size: Size) -> NDArray[np.float32]:
        """The frame as the shader left it: premultiplied, linear and unclamped."""
        last = replace(_as_pass(node, size), precision="rgba32f")
        return self._read(self._run(last), np.float32)

    def not_a_number(self, node: Pass) -> NDArray[np.bool_]:
        """The pixels for which an effect gave NaN or infinity, even if its host then hid that."""
        self.forget_frame()
        watched = replace(node, variant=replace(node.variant, watched=True), precision="rgba8")
        found = self._read(self._run(watched, probing=True), np.uint8)
        self.forget_frame()
        return found[..., 0] > 0

    def forget_frame(self) -> None:
        """Have the next frame drawn even if it equals the last."""
        if self._output:
            self._pool.give_back(self._output[1])
            self._output = None

    def held_keys(self) -> set[bytes]:
        return set(self._kept)

    def lacks(self, node: Node) -> list[Upload]:
        """The pixels that the CPU would have to make before this could be drawn."""
        wanted = inputs_first(node, self._kept)
        return [one for one in wanted if isinstance(one, Upload) and one.key not in self._kept]

    def _encoded(self, node: Node, size: Size, depth: int = 8) -> Surface:
        last = _as_pass(node, size)
        variant = replace(last.variant, encode=True, dither=last.variant.dither and depth == 8)
        return self._run(
            replace(last, variant=variant, precision="rgba8" if depth == 8 else "rgba16")
        )

    def _read(self, surface: Surface, dtype: type[np.generic]) -> NDArray[Any]:
        with surface.framebuffer:
            return self._gl.read_pixels(surface.size, dtype)

    def _run(self, root: Pass, probing: bool = False) -> Surface:
        if self._output and (self._output[0].key == root.key or self._redraw_changes(root)):
            return self._output[1]
        self.forget_frame()
        self._output = root, self._draw_all(root, probing)
        return self._output[1]

    def _redraw_changes(self, root: Pass) -> bool:
        """If only the last pass has changed, and in few tiles, shade just those."""
        assert self._output
        last, surface = self._output
        if not all(source.key in self._kept for source in root.inputs.values()):
            return False
        if (still := tiles.still_part(root)) and still == tiles.still_part(last):
            if self._ranges is None or self._ranges[0] != still:
                small = self._draw_all(tiles.range_pass(root), trimming=False)
                self._ranges = still, self._read(small, np.float32)
            changed = tiles.changed(last, root, self._ranges[1])
        elif self._painted and self._painted[0] == last.key and tiles.same_backdrop(last, root):
            before = self._painted[1]
            if (now := self._painted_by(root, self._kept)) is None:
                return False
            changed = before | now
        else:
            return False
        self._programs.draw(root, self._kept, surface, only=changed)
        self.passes_drawn += 1
        self._output = root, surface
        return True

    def _painted_by(self, node: Pass, live: Mapping[bytes, Surface]) -> tiles.Tiles | None:
        """None for all. A GPU shades a whole frame sooner than it hands back this answer."""
        if not (self._gl.driver.is_software and (asking := tiles.clearance_pass(node))):
            return None
        small = self._pool.take(tiles.grid_of(node), "rgba32f")
        self._programs.draw(asking, live, small)
        painted = tiles.painted(self._read(small, np.float32))
        self._pool.give_back(small)
        self._painted = node.key, painted
        return None if painted.mean() > 0.8 else painted

    def _draw_all(self, root: Pass, probing: bool = False, trimming: bool = True) -> Surface:
        order = inputs_first(root, self._kept)
        drawn = [node for node in order if isinstance(node, Pass) and node.key not in self._kept]
        readers = Counter(source.key for node in drawn for source in node.inputs.values())
        # Worth keeping: what the last frame had too, where it meets something that has changed.
        still = {s.key for n in drawn if n.key not in self._seen for s in n.inputs.values()}
        still &= self._seen
        live: dict[bytes, Surface] = {}
        for node in order:
            if node.key in self._kept:
                self._kept.move_to_end(node.key)
                live[node.key] = self._kept[node.key]
            elif isinstance(node, Upload):
                live[node.key] = self._kept[node.key] = self._pool.holding(node.load())
            else:
                live[node.key] = self._draw(node, live, probing and node is root)
                if node.key in still:
                    self._kept[node.key] = live[node.key]
                for source in node.inputs.values():
                    readers[source.key] -= 1
                    if not readers[source.key] and source.key not in self._kept:
                        self._pool.give_back(live.pop(source.key))
        if trimming:
            self._seen = {node.key for node in order}
            self._trim()
        return live[root.key]

    def _trim(self) -> None:
        idle = [key for key in self._kept if key not in self._seen]
        excess = sum(self._kept[key].weight for key in idle) - self._idle_bytes
        for count, key in enumerate(idle):
            if excess <= 0 and len(idle) - count <= 256:
                break
            excess -= self._kept[key].weight
            self._pool.give_back(self._kept.pop(key))
        self._pool.end_frame()

    def _draw(self, node: Pass, live: dict[bytes, Surface], probing: bool) -> Surface:
        if node.variant.effect.loops:
            tiny = self._pool.take(_PROBE_SIZE, "rgba32f")
            turns = self._programs.loop_turns(node, live, tiny)
            self._pool.give_back(tiny)
            if turns > self._most_turns:
                raise StudioError(
                    f"{node.variant.effect.id} loops too much to be shown at this size. "
                    "Zoom out, or export it."
                )
        target = self._pool.take(node.size, node.precision)
        painted = None if probing else self._painted_by(node, live)
        if painted is not None:
            self._programs.draw(
                tiles.backdrop(node), {**live, **self._clear}, target, only=~painted
            )
        self._programs.draw(node, live, target, probing, painted)
        self.passes_drawn += 1
        return target


def _as_pass(node: Node, size: Size) -> Pass:
    return node if isinstance(node, Pass) else core_pass("copy", node, size)
