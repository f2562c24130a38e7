"""The pictures that a design's parameters name, as they go with its code."""

import base64
import io
from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.codegen.design import Design, Map
from studio.foundation import colour
from studio.foundation.errors import StudioError
from studio.media.fitting import Fitted, Window, texture_size
from studio.media.opening import open_media
from studio.media.prepared import prepared


@cache
def _srgb_levels() -> NDArray[np.uint8]:
    return np.rint(colour.to_srgb(np.arange(65536) / 65535) * 255).astype(np.uint8)


def as_image(pixels: Fitted) -> Image.Image:
    """In sRGB, with straight alpha."""
    if pixels.dtype == np.uint8:
        return Image.fromarray(pixels)
    linear: Fitted = pixels if pixels.dtype == np.uint16 else pixels * np.float32(65535)
    alpha = linear[..., 3]
    if linear.dtype != np.uint16 or alpha.min() < 65535:
        gain = np.float32(65535) / np.maximum(alpha, 1)[..., None]
        linear = (linear * gain).clip(0, 65535).astype(np.uint16)
    levels = _srgb_levels()[linear]
    levels[..., 3] = alpha.clip(0, 65535).astype(np.uint16) >> 8
    return Image.fromarray(levels)


def png_of(image: Image.Image) -> bytes:
    image.save(buffer := io.BytesIO(), "png", compress_level=3)
    return buffer.getvalue()


def map_png(design: Design, file: Map) -> bytes:
    """A parameter's picture as the design begins, cropped to the frame as the studio does."""
    media, index = open_media(file.path).frame_at(design.start, design.project.fps)
    if file.preparation:
        table = prepared(file.preparation, media, index, design.project.size)
        return png_of(Image.fromarray(np.rint(table.clip(0, 1) * 255).astype(np.uint8)))
    size = texture_size(media.size) if file.keeps_size else design.project.size
    return png_of(as_image(media.fitted(index, Window.covering(media.size, size))))


def refuse_prepared(design: Design, target: str) -> None:
    """For a target that is one file of text, to which the user gives the pictures."""
    for stage in design.stages:
        for one in design.maps(stage).values():
            if one.preparation:
                raise StudioError(
                    f"{stage.effect.title} works {one.path.name} into a table, which {target} "
                    "cannot carry. Use the web target."
                )


def data_url(data: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"
