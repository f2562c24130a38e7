"""Textures, and their reuse."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from numpy.typing import NDArray
from vispy import gloo

from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.render.gl.context import Texture

_PIXEL_BYTES = {"r8": 1, "rgba8": 4, "srgb8": 4, "rgba16": 8, "rgba16f": 8, "rgba32f": 16}
_UPLOAD_FORMATS = {"uint8": "srgb8", "uint16": "rgba16", "float32": "rgba32f"}


@dataclass(eq=False)
class Surface:
    texture: Texture
    size: Size
    format: str
    blocks: "Surface | None" = None  # a copy, in the order in which llvmpipe shades pixels
    has_mipmaps: bool = False

    @cached_property
    def framebuffer(self) -> gloo.FrameBuffer:
        return gloo.FrameBuffer(self.texture)

    @property
    def weight(self) -> int:
        copies = 2 if self.blocks else 1
        return copies * self.size[0] * self.size[1] * _PIXEL_BYTES[self.format]


class Pool:
    def __init__(self, largest_side: int) -> None:
        self._largest_side = largest_side
        self._spare: defaultdict[tuple[Size, str], list[Surface]] = defaultdict(list)
        self._wanted: set[tuple[Size, str]] = set()

    def take(self, size: Size, format: str) -> Surface:
        self._wanted.add((size, format))
        if spare := self._spare[size, format]:
            return spare.pop()
        if max(size) > self._largest_side:
            raise StudioError(
                f"This graphics driver draws at most {self._largest_side} pixels a side."
            )
        channels, layout = (1, "red") if format == "r8" else (4, "rgba")
        texture = Texture(
            (size[1], size[0], channels), layout, internalformat=format, interpolation="linear"
        )
        return Surface(texture, size, format)

    def holding(self, pixels: NDArray[Any], format: str = "") -> Surface:
        format = format or ("r8" if pixels.ndim == 2 else _UPLOAD_FORMATS[pixels.dtype.name])
        surface = self.take((pixels.shape[1], pixels.shape[0]), format)
        surface.texture.write(pixels)
        return surface

    def give_back(self, surface: Surface) -> None:
        if surface.blocks:
            self.give_back(surface.blocks)
            surface.blocks = None
        surface.has_mipmaps = False
        self._spare[surface.size, surface.format].append(surface)

    def end_frame(self) -> None:
        """Free the spares of any kind that this frame had no use for."""
        for kind in set(self._spare) - self._wanted:
            del self._spare[kind]
        self._wanted = set()
