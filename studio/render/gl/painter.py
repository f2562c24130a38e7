"""Drawing one node into a surface, given the textures that it reads."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations
from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from numpy.typing import NDArray
from vispy import gloo

from studio.foundation import limits, matrices
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box, Size
from studio.render.gl import tiles
from studio.render.gl.context import GlooContext
from studio.render.gl.programs import Programs, Target, mixes, triangles_of
from studio.render.gl.surfaces import Pool, Surface
from studio.render.gl.tiles import Tiles
from studio.render.plan.nodes import MOST, NOTHING, SUM, Draw, Pass, Stack, Upload, Variant
from studio.render.plan.passes import coarser, core_pass

Textures = Mapping[bytes, Surface]
_PROBE_SIZE = (16, 9)
_WORTH_BLOCKS = 500_000  # pixels; a smaller picture stays in the processor's cache
_FEW = 9  # draws, whose places are then compared in pairs
_FEW_COPIES = 1000  # likewise, with numpy
_GL_MAX = 0x8008
_GL_BLENDS: dict[str, dict[str, object]] = {
    "normal": {"blend_func": ("one", "one_minus_src_alpha"), "blend_equation": "func_add"},
    SUM: {"blend_func": ("one", "one"), "blend_equation": "func_add"},
    MOST: {"blend_func": ("one", "one"), "blend_equation": _GL_MAX},
}
_NO_BLEND: dict[str, object] = {"blend_func": ("one", "zero"), "blend_equation": "func_add"}


class Finish(NamedTuple):
    """What is done to a pixel as it is written."""

    encode: int = 0  # bits of sRGB, or 0 to leave it in linear light
    dither: bool = False

    def of(self, variant: Variant, blend: str = "") -> Variant:
        return variant._replace(blend=blend, encode=self.encode, dither=self.dither)


LINEAR = Finish()


def _lie_apart(draws: Sequence[Draw]) -> bool:
    """Whether they are few, and each writes every pixel of a place that no other has."""
    if len(draws) > _FEW or any(a.node.variant.effect.discards or a.node.copies for a in draws):
        return False
    return all((one.place & other.place).is_empty for one, other in combinations(draws, 2))


class Painter:
    def __init__(self, context: GlooContext, pool: Pool, most_turns: float = math.inf) -> None:
        """A pass whose loops would go round more than `most_turns` times is refused."""
        self._gl, self._pool, self._most_turns = context, pool, most_turns
        self._programs = Programs(context)
        self._painted: WeakKeyDictionary[Draw, Tiles] = WeakKeyDictionary()
        self._last_ground: tuple[object, Surface] | None = None

    def paint(
        self,
        node: Pass | Stack,
        textures: Textures,
        surface: Surface,
        finish: Finish = LINEAR,
        only: Tiles | None = None,
        probing: bool = False,
    ) -> None:
        """Draw a node into a surface. With `only`, the other tiles may be left as they are."""
        for one in [node] if isinstance(node, Pass) else node.passes:
            if one.variant.effect.loops:
                self._check_loops(one, textures)
            if self._gl.driver.is_software and mixes(one):
                self._put_stills_in_blocks(one, textures)
        if isinstance(node, Stack):
            self._paint_stack(node, textures, surface, finish, only)
            return
        place = Box(0, 0, *node.size)
        with surface.framebuffer:
            if node.variant.effect.discards:
                gloo.clear(color=(0, 0, 0, 0), depth=False, stencil=False)
            triangles = tiles.triangles(only, place)
            target = Target(place, finish.of(node.variant), triangles=triangles, probing=probing)
            self._programs.draw(node, textures, target)

    def read(self, surface: Surface) -> NDArray[np.float32]:
        with surface.framebuffer:
            return self._gl.read_pixels(surface.size, np.float32)

    def _put_stills_in_blocks(self, node: Pass, textures: Textures) -> None:
        """llvmpipe shades 4 by 4 pixels at a time, and reads them sooner if they lie together."""
        for source in node.sources:
            still = textures[source.key]
            width, height = still.size
            size = 16 * math.ceil(width / 4), math.ceil(height / 4)
            is_still = isinstance(source, Upload) and not source.use and still.format == "rgba16"
            suits = width * height >= _WORTH_BLOCKS and size[0] <= self._gl.driver.largest_texture
            if is_still and suits and not still.blocks:
                blocks = self._pool.take(size, still.format)
                self.paint(core_pass("in-blocks", source, size), textures, blocks)
                still.blocks = blocks

    def _check_loops(self, node: Pass, textures: Textures) -> None:
        """Try a few pixels first, since a whole frame of endless loops could take minutes."""
        spread = coarser(node, node.size[0] / _PROBE_SIZE[0], node.size[1] / _PROBE_SIZE[1])
        tiny = self._pool.take(_PROBE_SIZE, "rgba32f")
        with tiny.framebuffer:
            gloo.clear(color=(0, 0, 0, 0), depth=False, stencil=False)
            target = Target(Box(0, 0, *_PROBE_SIZE), spread.variant, probing=True)
            self._programs.draw(spread, textures, target)
            probed = self._gl.read_pixels(_PROBE_SIZE, np.float32)
        self._pool.give_back(tiny)
        name = node.variant.effect.id
        if probed[..., 1].any():
            raise StudioError(
                f"{name}: a loop does not end. One pixel may go round "
                f"{limits.LOOP_TURNS:,} times in all."
            )
        if probed[..., 2].mean() * math.prod(node.size) > self._most_turns:
            raise StudioError(
                f"{name} loops too much to be shown at this size. Zoom out, or export it."
            )

    def _copy(self, source: Surface, place: Box, finish: Finish, only: Tiles | None) -> None:
        """Part of a surface, to the same place in the bound framebuffer."""
        if only is not None and not only.any():
            return
        if only is None and self._is_finished(source, place.size, finish):
            self._gl.blit(source.framebuffer, (0, 0, *source.size))
            return
        node = core_pass("copy", NOTHING, place.size)
        node = replace(node, uniforms={**node.uniforms, "ss_inputShift": place[:2]})
        target = Target(place, finish.of(node.variant), triangles=tiles.triangles(only, place))
        self._programs.draw(node, {NOTHING.key: source}, target)

    def _is_finished(self, source: Surface, size: Size, finish: Finish) -> bool:
        """Whether its bytes are those that a copy would write. Other drivers may decode a blit."""
        is_encoded = (source.format, source.size, finish.encode) == ("srgb8", size, 8)
        return is_encoded and self._gl.driver.is_software

    def painted_tiles(self, draws: Iterable[Draw], textures: Textures, size: Size) -> Tiles:
        """The tiles that draws touch, less any in which a shape is known to paint nothing."""
        found = tiles.touching((), size)
        for draw in draws:
            if draw not in self._painted:
                self._painted[draw] = self._find_painted(draw, textures, size)
            found |= self._painted[draw]
        return found

    def _find_painted(self, draw: Draw, textures: Textures, size: Size) -> Tiles:
        if draw.node.copies:
            return tiles.under_copies(draw.node.copies, draw.place, size)
        place = tiles.touching([draw.place], size)
        # A GPU shades the whole place sooner than it hands back the answer.
        if not (self._gl.driver.is_software and (asking := tiles.clearance_pass(draw, size))):
            return place
        if any(source.key not in textures for source in asking.sources):  # it is a past frame's
            return place
        answer = self._pool.take(asking.size, "rgba8")
        with answer.framebuffer:
            self._programs.draw(asking, textures, Target(Box(0, 0, *asking.size), asking.variant))
            painted = self._gl.read_pixels(asking.size, np.uint8)[..., 0] > 0
        self._pool.give_back(answer)
        return np.asarray(place & painted)

    def _paint_stack(
        self, stack: Stack, textures: Textures, surface: Surface, finish: Finish, only: Tiles | None
    ) -> None:
        whole = Box(0, 0, *stack.size)
        if any(draw.node.copies for draw in stack.draws):
            if finish.encode and not stack.fused and all(a.blend == "normal" for a in stack.draws):
                self._paint_copies(stack, textures, surface, finish, only)
                return
            if not finish.encode:
                only = None  # copies are drawn whole, so all that is under them must be laid again
        wanted = tiles.touching([whole], stack.size) if only is None else only
        painted = [
            wanted & self.painted_tiles([draw], textures, stack.size) for draw in stack.draws
        ]
        drawn, touched = list(zip(stack.draws, painted, strict=True)), np.logical_or.reduce(painted)
        base = None if stack.fused else textures[stack.base.key]
        is_quick = only is None and base and self._is_finished(base, stack.size, finish)
        if base and _lie_apart(stack.draws):
            # Each draw reads the base itself, and so takes one pass in all.
            insides = (tiles.inside(draw.place, stack.size) & own for draw, own in drawn)
            covered = reduce(np.logical_or, insides)
            with surface.framebuffer:
                self._lay_base(stack, textures, finish, None if is_quick else wanted & ~covered)
                for draw, own in drawn:
                    self._composite(draw, textures, base, finish, own)
            return
        # An encoded surface cannot be blended into, so the tiles with draws are made elsewhere.
        linear = self._pool.take(stack.size, stack.precision) if finish.encode else surface
        with linear.framebuffer:
            self._lay_base(stack, textures, LINEAR, touched if finish.encode else only)
            self._lay_all(drawn, textures, linear)
        if finish.encode:
            with surface.framebuffer:
                self._lay_base(stack, textures, finish, None if is_quick else wanted & ~touched)
                self._copy(linear, whole, finish, touched)
            self._pool.give_back(linear)

    def _paint_copies(
        self, stack: Stack, textures: Textures, surface: Surface, finish: Finish, only: Tiles | None
    ) -> None:
        """Only their quads are shaded, since the tiles round many small things are most of a frame.

        Unless they lie apart, they are drawn over nothing, and that over the base, which may then
        be done twice.
        """
        whole, base = Box(0, 0, *stack.size), textures[stack.base.key]
        if only is None:
            with surface.framebuffer:
                self._copy(base, whole, finish, None)
        else:
            ground = self._ground(stack, base, surface, finish)
            with surface.framebuffer:
                self._gl.blit(ground.framebuffer, (0, 0, *stack.size))
        quads = np.concatenate([draw.quads for draw in stack.draws])
        if len(quads) <= _FEW_COPIES and matrices.lie_apart(quads):
            with surface.framebuffer:
                for draw in stack.draws:
                    self._composite(draw, textures, base, finish, None)
            return
        above = self._pool.take(stack.size, stack.precision)
        with above.framebuffer:
            gloo.clear(color=(0, 0, 0, 0), depth=False, stencil=False)
            self._lay_all([(draw, None) for draw in stack.draws], textures, above)
        node = core_pass("copy", NOTHING, stack.size)
        triangles = triangles_of(quads, stack.size)
        with surface.framebuffer:
            target = Target(whole, finish.of(node.variant, "normal"), 1.0, base, triangles)
            self._programs.draw(node, {NOTHING.key: above}, target)
        self._pool.give_back(above)

    def _ground(self, stack: Stack, base: Surface, like: Surface, finish: Finish) -> Surface:
        """The stack's base, finished. The last one is kept."""
        key = stack.base.key, like.size, finish
        if self._last_ground and self._last_ground[0] != key:
            self._pool.give_back(self._last_ground[1])
            self._last_ground = None
        if not self._last_ground:
            self._last_ground = key, self._pool.take(like.size, like.format)
            with self._last_ground[1].framebuffer:
                self._copy(base, Box(0, 0, *like.size), finish, None)
        return self._last_ground[1]

    def _lay_base(
        self, stack: Stack, textures: Textures, finish: Finish, only: Tiles | None
    ) -> None:
        base, whole = stack.base, Box(0, 0, *stack.size)
        if stack.fused and isinstance(base, Pass):
            target = Target(whole, finish.of(base.variant), triangles=tiles.triangles(only, whole))
            self._programs.draw(base, textures, target)
        elif base.key == NOTHING.key and only is None:
            gloo.clear(color=(0, 0, 0, 0), depth=False, stencil=False)
        else:
            self._copy(textures[base.key], whole, finish, only)

    def _lay_all(
        self, draws: Iterable[tuple[Draw, Tiles | None]], textures: Textures, bound: Surface
    ) -> None:
        blending = None
        try:
            for draw, only in draws:
                triangles = tiles.triangles(only, draw.place)
                if triangles is not None and not len(triangles):
                    continue
                if (wanted := _GL_BLENDS.get(draw.blend)) != blending:
                    gloo.set_state(blend=bool(wanted), **wanted or _NO_BLEND)
                    blending = wanted
                if blending:
                    target = Target(draw.place, draw.node.variant, draw.opacity, None, triangles)
                    self._programs.draw(draw.node, textures, target)
                    continue
                # The other modes need the pixels below, which cannot be read while they are bound.
                below = self._pool.take(bound.size, bound.format)
                with below.framebuffer:
                    self._copy(bound, draw.place, LINEAR, only)
                self._composite(draw, textures, below, LINEAR, only)
                self._pool.give_back(below)
        finally:
            gloo.set_state(blend=False, **_NO_BLEND)

    def _composite(
        self, draw: Draw, textures: Textures, below: Surface, finish: Finish, only: Tiles | None
    ) -> None:
        variant, triangles = (
            finish.of(draw.node.variant, draw.blend),
            tiles.triangles(only, draw.place),
        )
        self._programs.draw(
            draw.node, textures, Target(draw.place, variant, draw.opacity, below, triangles)
        )
