"""A renderer that needs no window."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING

from studio.render.gl.windowless import WindowlessContext

if TYPE_CHECKING:
    from studio.render.gl.renderer import Renderer


class Headless:
    def __init__(self) -> None:
        # gloo takes a while to import. Files are read meanwhile.
        from studio.render.gl.context import GlooContext
        from studio.render.gl.renderer import Renderer

        self._native = WindowlessContext()
        with self._native.current():
            self._gl = GlooContext()
            self._renderer, self._spare = Renderer(self._gl), Renderer(self._gl)
        self.driver = self._gl.driver

    def held_keys(self) -> set[bytes]:
        return self._renderer.held_keys()

    @contextmanager
    def renderer(self, spare: bool = False) -> Iterator["Renderer"]:
        with self._native.current(), self._gl.borrowed():
            yield self._spare if spare else self._renderer


_shared = cache(Headless)
_turn = threading.RLock()  # a context is current on one thread at a time


def shared_headless() -> Headless:
    with _turn:
        return _shared()


def held_keys() -> set[bytes]:
    """What is on the GPU already. Asking does not start the renderer."""
    if not _shared.cache_info().currsize:
        return set()
    with _turn:
        return _shared().held_keys()


@contextmanager
def starting_early() -> Iterator[None]:
    """Start the renderer while this block opens its files. A failure is met again by who draws."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(shared_headless)
        yield


@contextmanager
def headless_renderer(spare: bool = False) -> Iterator["Renderer"]:
    """The process's windowless renderer. Threads take turns at it.

    Each frame is built on the last, so a second run of frames that alternates takes the `spare`.
    """
    with _turn, _shared().renderer(spare) as renderer:
        yield renderer
