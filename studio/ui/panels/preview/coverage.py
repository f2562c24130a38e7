"""Where a layer is really drawn: it is drawn alone and small, and its alpha is kept."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import lru_cache, partial
from typing import Any

from studio.foundation.background import Pending
from studio.foundation.colour import Pixels
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Box, Size, frame_to_pixels
from studio.render.gl.renderer import Renderer
from studio.render.plan.grids import BLEED
from studio.render.plan.nodes import Node, uploads_of
from studio.render.plan.planner import plan_scene
from studio.scene import Resolved, Scene
from studio.ui.panels.preview.loader import Loader

_LONGEST_SIDE = 640
_MOST_KEPT = 64


def _plan(layer: Resolved, size: Size, rect: Box) -> Node:
    return plan_scene(Scene(size, "#00000000", [layer]), rect=rect)


@lru_cache(maxsize=4 * _MOST_KEPT)
def _key(layer: Resolved, size: Size, rect: Box) -> bytes:
    return _plan(layer, size, rect).key


class Coverage:
    def __init__(self, renderer: Callable[[], Renderer | None]) -> None:
        """`renderer` makes the GL context current, and gives one that is not on show."""
        self._renderer, self._loader = renderer, Loader()
        self._alphas: dict[tuple[bytes, Box], Pixels | None] = {}
        self._reading: tuple[Node, list[Future[Any]]] | None = None

    def alpha_in(self, size: Size, layer: Resolved, spot: Box) -> float:
        """The most alpha in a box of frame space. Raises Pending while pictures are read."""
        scale = min(_LONGEST_SIDE / max(size), 1)
        small = max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)
        to_pixels = frame_to_pixels(small)
        reached = layer.extent.bounds.mapped(to_pixels @ layer.matrix).grown(BLEED, BLEED)
        rect = reached.outer_pixels(2) & Box(0, 0, *small)
        wanted = spot.mapped(to_pixels).outer_pixels() & rect
        if wanted.is_empty:
            return 0.0
        if (key := (_key(layer, small, rect), rect)) not in self._alphas:
            drawn = self._drawn(self._read(key[0], partial(_plan, layer, small, rect)), rect.size)
            self._alphas = dict([*self._alphas.items(), (key, drawn)][-_MOST_KEPT:])
        if (alpha := self._alphas[key]) is None:
            return 1.0  # it cannot be drawn, so its box stands for it
        return float(alpha[wanted.shifted(-rect.left, -rect.top).slices].max()) / 255

    def _read(self, key: bytes, new_plan: Callable[[], Node]) -> Node:
        """The layer's plan, once its files have been read on another thread."""
        if not (self._reading and self._reading[0].key == key):
            plan = new_plan()
            self._reading = plan, [self._loader.load(one) for one in uploads_of(plan) if one.media]
        plan, loads = self._reading
        if loads and not loads[-1].done():
            raise Pending(loads[-1])
        self._reading = None
        self._loader.keep_clips_of(None)
        return plan

    def _drawn(self, plan: Node, size: Size) -> Pixels | None:
        try:
            renderer = self._renderer()
            return renderer.pixels(plan, size)[..., 3].copy() if renderer else None
        except StudioError:  # the preview says what is wrong
            return None
