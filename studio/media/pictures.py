"""Reading pictures, and fitting them to a frame in premultiplied linear light."""

import io
import warnings
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, ImageCms, ImageOps, UnidentifiedImageError

from studio.model import colour, limits
from studio.model.errors import StudioError
from studio.model.files import unreadable
from studio.model.project import Size

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".avif", ".gif", ".bmp")
# Named, since some of Pillow's other readers run outside programs on the file.
_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "AVIF", "GIF", "BMP", "PPM", "ICO", "TGA")
_LINEAR = (colour.to_linear(np.arange(256) / 255) * 65535).astype(np.float32)

Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, limits.PICTURE_PIXELS)


@dataclass(frozen=True)
class Picture:
    """A file as it is now, so that caches notice when it changes."""

    path: Path
    version: tuple[int, int]

    @classmethod
    def at(cls, path: Path) -> "Picture":
        try:
            status = path.stat()
        except OSError as error:
            raise unreadable(path, error) from None
        if not path.is_file():
            raise StudioError(f"{path} is not a file. Name a picture.")
        if not status.st_size:
            raise StudioError(f"{path} is empty. Name a picture.")
        return cls(path, (status.st_mtime_ns, status.st_size))


@dataclass(frozen=True)
class Facts:
    size: Size  # upright
    opaque: bool


@contextmanager
def _opened(path: Path) -> Iterator[Image.Image]:
    too_large = f"{path} has over {limits.PICTURE_PIXELS // 10**6} megapixels. Scale it down."
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise StudioError(too_large)
            yield image
    except Image.DecompressionBombError:
        raise StudioError(too_large) from None
    except UnidentifiedImageError:
        raise StudioError(
            f"{path} is not a picture that can be read. Use PNG, JPEG, WebP, TIFF or AVIF."
        ) from None
    except PermissionError as error:
        raise unreadable(path, error) from None
    except (OSError, ValueError, SyntaxError, EOFError) as error:
        raise StudioError(f"{path} is damaged or cut off ({error}). Save it again.") from None


@lru_cache(maxsize=4096)
def facts(picture: Picture) -> Facts:
    with _opened(picture.path) as image:
        # Pillow's TIFF reader reports the upright size itself.
        turned = image.format != "TIFF" and image.getexif().get(ExifTags.Base.Orientation, 1) > 4
        width, height = image.size
        return Facts(
            (height, width) if turned else (width, height), not image.has_transparency_data
        )


def _eight_bit(image: Image.Image) -> Image.Image:
    """Pillow's own conversion clips deep greys to white instead of scaling them."""
    if not image.mode.startswith(("I", "F")):
        return image
    levels = np.asarray(image)
    full = 1 if image.mode == "F" else 65535
    grey = Image.fromarray(np.rint(np.clip(levels / np.float32(full), 0, 1) * 255).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray((levels != image.info["transparency"]) * np.uint8(255)))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    if profile:
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = {"RGB": "RGB", "GRAY": "L", "CMYK": "CMYK"}.get(own.profile.xcolor_space.strip())
        # Editors leave a profile on after changing the mode; viewers then ignore it.
        if mode == ("CMYK" if image.mode == "CMYK" else Image.getmodebase(image.mode)) or (
            mode == "RGB" and image.mode in ("P", "PA")
        ):
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.buildTransform(own, srgb, mode, "RGB").apply(image.convert(mode))
    return image if image.mode == "RGB" else image.convert("RGB")


@lru_cache(maxsize=2)
def _decoded(picture: Picture) -> tuple[Image.Image, ...]:
    """The upright sRGB channels, and alpha if there is any."""
    with _opened(picture.path) as file:
        ImageOps.exif_transpose(file, in_place=True)
        image = _eight_bit(file)
        alpha = []
        if image.has_transparency_data:
            image = image.convert("LA" if image.mode in ("L", "LA") else "RGBA")
            alpha = [image.getchannel("A")]
        return (*_in_srgb(image, file.info.get("icc_profile")).split(), *alpha)


def _placement(source: Size, frame: Size, fit: str) -> tuple[tuple[float, ...], Size]:
    """The part of the picture that shows, and its size in the frame."""
    (width, height), (across, down) = source, (frame[0] / source[0], frame[1] / source[1])
    if fit == "cover":
        scale = max(across, down)
        x, y = max(width - frame[0] / scale, 0) / 2, max(height - frame[1] / scale, 0) / 2
        return (x, y, width - x, height - y), frame
    if fit == "contain":
        scale = min(across, down)
        frame = max(round(width * scale), 1), max(round(height * scale), 1)
    return (0, 0, width, height), frame


def fitted(picture: Picture, frame: Size, fit: str) -> NDArray[np.uint16]:
    """Rows of RGBA, premultiplied and linear, in which 65535 is 1."""
    channels = _decoded(picture)
    box, (width, height) = _placement(channels[0].size, frame, fit)
    alpha = np.asarray(channels[3]) / np.float32(255) if len(channels) == 4 else None
    result = np.zeros((frame[1], frame[0], 4), np.uint16)
    left, top = (frame[0] - width) // 2, (frame[1] - height) // 2
    shown = result[top : top + height, left : left + width]
    unchanged = (width, height) == channels[0].size and box[:2] == (0, 0)

    def resized(levels: colour.Floats) -> colour.Floats:
        if unchanged:
            return levels
        # Lanczos would ring: in linear light its dark halos are easy to see.
        image = Image.fromarray(levels)
        return np.asarray(image.resize((width, height), Image.Resampling.BICUBIC, box, 3))  # type: ignore[arg-type]

    opacity = np.array(65535, np.float32) if alpha is None else resized(alpha * 65535)
    ceiling = np.clip(opacity, 0, 65535)
    shown[..., 3] = ceiling + 0.5
    # Where the filter overshoots full alpha, colour must come down with it.
    excess = ceiling / np.maximum(opacity, 1e-3)

    def fill(index: int) -> None:
        levels = _LINEAR[np.asarray(channels[index])]
        levels = resized(levels) if alpha is None else resized(levels * alpha) * excess
        shown[..., index] = np.clip(levels, 0, ceiling) + 0.5

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(fill, range(3)))
    return result
