"""Pictures that are in no file: numpy arrays and PIL images."""

import io
import os
import secrets
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

from studio.foundation import limits
from studio.media.base import Media
from studio.media.fitting import Fitted, Picture, Window, fit_picture
from studio.media.pictures.colour_tags import ColourTags
from studio.media.playheads import Playhead

if TYPE_CHECKING:
    _SystemPath = Path
else:
    _SystemPath = type(Path())  # before Python 3.12, Path itself cannot be subclassed


class Held(Media):
    def __init__(self, name: Path, picture: Picture) -> None:
        super().__init__(name, "")
        self.files, self.picture = {}, picture
        if isinstance(picture, np.ndarray):
            self.size, self.opaque = (picture.shape[1], picture.shape[0]), picture.shape[2] == 3
        else:
            self.size, self.opaque = picture.size, picture.mode == "RGB"

    def __repr__(self) -> str:
        return str(self.path)

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        return fit_picture(self.picture, window)

    def as_png(self) -> bytes:
        if isinstance(self.picture, np.ndarray):
            import imagecodecs

            return bytes(imagecodecs.png_encode(self.picture))
        self.picture.save(file := io.BytesIO(), "PNG")
        return file.getvalue()


class InMemory(_SystemPath):
    """A made-up file name that carries its pixels, and so can go wherever a file's name does."""

    media: Held

    def __reduce__(self) -> tuple[Any, ...]:
        return hold, (self.media.picture,)


def hold(picture: NDArray[Any] | Image.Image) -> InMemory:
    """Take a copy of a picture. Raises ValueError if it is none."""
    path = InMemory(os.path.abspath(f"/{secrets.token_hex(8)}/picture.png"))
    copy = _of_image(picture) if isinstance(picture, Image.Image) else _of_array(picture)
    path.media = Held(Path(path), copy)
    return path


def _of_image(image: Image.Image) -> Picture:
    _check_size(*image.size)
    upright = ImageOps.exif_transpose(image)
    if upright.mode.startswith(("I", "F")):
        levels = np.asarray(upright)
        return _of_array(levels if upright.mode == "F" else levels.clip(0, 65535).astype(np.uint16))
    picture = ColourTags(image.info.get("icc_profile")).shallow_as_srgb(upright)
    return _of_array(np.asarray(picture))


def _check_size(width: int, height: int) -> None:
    if not 0 < width * height <= limits.PICTURE_PIXELS:
        raise ValueError(
            f"A picture of {width}x{height} is empty, or has over "
            f"{limits.PICTURE_PIXELS // 10**6} megapixels"
        )


def _of_array(array: NDArray[Any]) -> Picture:
    if not (array.ndim == 2 or (array.ndim == 3 and 1 <= array.shape[2] <= 4)):
        raise ValueError(
            f"An array of shape {array.shape} is no picture. Give it the shape (height, width), "
            "or (height, width, channels) with 1 to 4 channels"
        )
    _check_size(array.shape[1], array.shape[0])
    levels = np.atleast_3d(_whole_levels(array))
    if levels.shape[2] in (2, 4) and levels[..., -1].min() == np.iinfo(levels.dtype).max:
        levels = levels[..., :-1]
    if levels.shape[2] < 3:
        levels = levels[..., [0, 0, 0, 1][: levels.shape[2] + 2]]
    if levels.dtype == np.uint16:
        return np.array(levels, order="C")
    image = Image.fromarray(levels)
    return image.copy() if image.readonly else image  # then it still shares the array's memory


def _whole_levels(array: NDArray[Any]) -> NDArray[Any]:
    if array.dtype in (np.uint8, np.uint16):
        return array
    if array.dtype.kind not in "biuf":
        raise ValueError(
            f"An array of {array.dtype} is no picture. Give it uint8, uint16 or floats"
        )
    low, high = array.min(), array.max()
    most = 255 if array.dtype.kind in "iu" else 1
    if not -1e-3 <= low <= high <= most + 1e-3:
        raise ValueError(
            f"A picture's {array.dtype} values must lie from 0 to {most}, and these lie from "
            f"{low:g} to {high:g}. Scale them, or convert them with .astype('uint8')"
        )
    if most == 255:
        return array.astype(np.uint8)
    return np.asarray(np.rint(array.astype(np.float32).clip(0, 1) * 65535), np.uint16)
