"""The pictures that go with exported code."""

import base64
import io
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from studio.export.code.design import Design
from studio.media.opening import open_media
from studio.model import colour
from studio.model.errors import StudioError
from studio.model.paths import SAMPLES
from studio.model.project import Layer, Size
from studio.model.starters import SAMPLE_PAIR
from studio.model.values import File

_DEMO_SIDE = 960
_SMALL = 640 * 360


@cache
def _srgb_levels() -> NDArray[np.uint8]:
    return np.rint(colour.to_srgb(np.arange(65536) / 65535) * 255).astype(np.uint8)


def _fitted(path: Path, size: Size, fit: str = "cover") -> Image.Image:
    """In sRGB, with straight alpha."""
    pixels = open_media(path).fitted(0, size, fit)
    if pixels.dtype == np.uint8:
        return Image.fromarray(pixels)
    linear: NDArray[Any] = pixels if pixels.dtype == np.uint16 else pixels * np.float32(65535)
    alpha = linear[..., 3]
    if linear.dtype != np.uint16 or alpha.min() < 65535:
        gain = np.float32(65535) / np.maximum(alpha, 1)[..., None]
        linear = (linear * gain).clip(0, 65535).astype(np.uint16)
    levels = _srgb_levels()[linear]
    levels[..., 3] = alpha.clip(0, 65535).astype(np.uint16) >> 8
    return Image.fromarray(levels)


def _png(image: Image.Image) -> bytes:
    image.save(buffer := io.BytesIO(), "png", compress_level=3)
    return buffer.getvalue()


def map_png(design: Design, file: File) -> bytes:
    """A parameter's picture, cropped to the frame as the studio does."""
    return _png(_fitted(file.path, design.project.size))


def data_url(data: bytes, kind: str = "png") -> str:
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _demo(design: Design, layer: Layer, sample: Path) -> str:
    width, height = design.project.size
    scale = min(1, _DEMO_SIDE / max(width, height))
    size = max(round(width * scale), 1), max(round(height * scale), 1)
    values = design.project.values_at(layer.content, 0) if layer.content.effect == "picture" else {}
    try:
        file = values.get("file")
        image = _fitted(
            file.path if isinstance(file, File) else sample, size, str(values.get("fit", "cover"))
        )
    except StudioError:  # the code does not depend on it
        image = _fitted(sample, size)
    if size[0] * size[1] <= _SMALL or np.asarray(image)[..., 3].min() < 255:
        return data_url(_png(image))
    image.convert("RGB").save(buffer := io.BytesIO(), "jpeg", quality=90, subsampling=0)
    return data_url(buffer.getvalue(), "jpeg")


def demo_pictures(design: Design) -> dict[str, str]:
    """The project's own pictures, or samples where a layer is no picture, as data URLs."""
    if design.role == "generator":
        return {}
    if design.role == "filter":
        return {"source": _demo(design, design.layer, SAMPLES / design.stages[0].effect.sample)}
    own, other = ("to", "from") if design.side == "in" else ("from", "to")
    layers = design.project.layers
    below = [layer for layer in layers[: layers.index(design.layer)] if layer.visible]
    found = {own: _demo(design, design.layer, SAMPLE_PAIR[1])}
    return found | ({other: _demo(design, below[-1], SAMPLE_PAIR[0])} if below else {})
