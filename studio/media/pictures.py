"""What Pillow reads: stills, animated pictures and numbered sequences."""

import io
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageCms, ImageOps, ImageSequence, UnidentifiedImageError

from studio.media.base import Media, damaged, too_large
from studio.media.fitting import Fitted, fit_image
from studio.model import limits
from studio.model.files import unreadable
from studio.model.project import Size

# Named, since some of Pillow's other readers run outside programs on the file.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF", "HEIF")
_ANIMATED = ("GIF", "PNG", "WEBP", "AVIF")  # the further frames of the others are pages or depth

Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, limits.PICTURE_PIXELS)
pillow_heif.register_heif_opener()
warnings.filterwarnings("ignore", module=r"PIL\.")  # of odd metadata, which is no matter here


class NotAPicture(Exception):
    pass


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except Image.DecompressionBombError:
        raise too_large(path) from None
    except (PermissionError, FileNotFoundError) as error:
        raise unreadable(path, error) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError) as error:
        raise damaged(path, error) from None


def _open(path: Path) -> Image.Image:
    image = Image.open(path, formats=_FORMATS)
    if image.width * image.height > limits.PICTURE_PIXELS:
        image.close()
        raise too_large(path)
    return image


def open_picture(path: Path, version: object) -> Media:
    with _explained(path):
        try:
            image = _open(path)
        except UnidentifiedImageError:
            raise NotAPicture from None
        with image:
            moves = image.format in _ANIMATED and getattr(image, "is_animated", False)
            return (Animation if moves else Still)(path, version, image)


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


@lru_cache(maxsize=8)
def _to_srgb(profile: bytes, modes: tuple[str, ...]) -> ImageCms.ImageCmsTransform | None:
    """None for a profile that is broken or is for another mode, which viewers ignore too."""
    try:
        own = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        mode = own.profile.xcolor_space.strip().replace("GRAY", "L")
        if mode not in modes:
            return None
        # As design tools convert. The default intent leaves a print profile's blacks grey.
        intent, flags = ImageCms.Intent.RELATIVE_COLORIMETRIC, ImageCms.Flags.BLACKPOINTCOMPENSATION
        srgb = ImageCms.createProfile("sRGB")
        return ImageCms.buildTransform(own, srgb, mode, "RGB", intent, flags)
    except (OSError, ImageCms.PyCMSError):
        return None


def _orientation(file: Image.Image) -> int:
    """Of a file that is not yet decoded. Pillow would decode a PNG to look for a late tag."""
    if file.format == "TIFF" or (file.format == "PNG" and "exif" not in file.info):
        return 1  # its TIFF reader turns the picture itself
    return int(file.getexif().get(ExifTags.Base.Orientation, 1))


def _in_srgb(file: Image.Image) -> Image.Image:
    """Upright, as RGB or RGBA."""
    turned = _orientation(file) != 1
    file.load()
    image = _eight_bit(ImageOps.exif_transpose(file) if turned else file)
    modes = {"CMYK": ("CMYK",), "L": ("L", "RGB"), "LA": ("L", "RGB")}.get(image.mode, ("RGB",))
    profile = file.info.get("icc_profile")
    transform = _to_srgb(profile, modes) if profile else None
    plain = image.convert("RGBA" if image.has_transparency_data else "RGB")
    if not transform:
        return plain
    result = transform.apply(
        (image if image.mode == "CMYK" else plain).convert(transform.input_mode)
    )
    if plain.mode == "RGBA":
        result.putalpha(plain.getchannel("A"))
    return result


def _decode(path: Path, reduction: int = 1) -> Image.Image:
    with _explained(path), _open(path) as file:
        file.draft(None, (max(file.width // reduction, 1), max(file.height // reduction, 1)))
        return _in_srgb(file)


class Still(Media):
    def __init__(self, path: Path, version: object, image: Image.Image) -> None:
        super().__init__(path, version)
        turned = _orientation(image) in (5, 6, 7, 8)
        self.size = (image.height, image.width) if turned else image.size
        self.opaque = not image.has_transparency_data

    def fitted(self, index: int, frame: Size, fit: str) -> Fitted:
        # A JPEG decodes far faster at a fraction of its size. Twice what is needed is kept.
        spare = min(self.size[0] / frame[0], self.size[1] / frame[1]) / 2
        reduction = max(n for n in (1, 2, 4, 8) if n == 1 or n <= spare)
        return fit_image(_recently_decoded(self, reduction), frame, fit)


@lru_cache(maxsize=2)
def _recently_decoded(still: Still, reduction: int) -> Image.Image:
    """So that resizing the preview does not read a transition's two pictures again."""
    return _decode(still.path, reduction)


class Animation(Still):
    def __init__(self, path: Path, version: object, image: Image.Image) -> None:
        super().__init__(path, version, image)
        delays = []
        for frame in ImageSequence.Iterator(image):
            frame.load()
            self.opaque &= frame.convert("RGBA").getchannel("A").getextrema() == (255, 255)
            delay = frame.info.get("duration", 0)
            delays.append(delay / 1000 if delay > 10 else 0.1)  # as browsers play them
        *self.times, self.duration = accumulate(delays, initial=0.0)

    def fitted(self, index: int, frame: Size, fit: str) -> Fitted:
        with _one_reader, _explained(self.path):
            if (file := _kept_open(self)).tell() > index:  # Pillow cannot rewind every APNG
                _kept_open.cache_clear()
                file = _kept_open(self)
            file.seek(index)
            image = _in_srgb(file)
        return fit_image(image.convert("RGB") if self.opaque else image, frame, fit)


_one_reader = threading.Lock()


@lru_cache(maxsize=8)
def _kept_open(animation: Animation) -> Image.Image:
    """Each frame builds on the last, so playing forwards must not start again."""
    return Image.open(io.BytesIO(animation.path.read_bytes()), formats=_FORMATS)


class Sequence(Media):
    """A missing number holds the frame before it."""

    def __init__(self, path: Path, version: object, files: dict[int, Path]) -> None:
        super().__init__(path, version)
        self._files = list(files.values())
        first = next(iter(files))
        self.times = [number - first for number in files]  # in frames
        with _explained(self._files[0]), _open(self._files[0]) as image:
            still = Still(self._files[0], version, image)
        self.size, self.opaque = still.size, still.opaque

    def length(self, fps: float) -> float:
        return (self.times[-1] + 1) / fps

    def index_at(self, time: float, fps: float) -> int:
        return super().index_at(time * fps + 0.01, fps)

    def fitted(self, index: int, frame: Size, fit: str) -> Fitted:
        return fit_image(_decode(self._files[index]), frame, fit)
