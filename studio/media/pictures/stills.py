"""Stills, and the animated pictures that FFmpeg does not read."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from importlib import import_module
from itertools import accumulate
from pathlib import Path

import numpy as np
import pillow_heif
from PIL import ExifTags, Image, ImageOps, ImageSequence, UnidentifiedImageError

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.files import unreadable
from studio.foundation.geometry import Size
from studio.media.base import Media, damaged, too_large
from studio.media.fitting import Fitted, Picture, Window, fit_picture
from studio.media.orientation import Orientation
from studio.media.pictures import depth
from studio.media.pictures.colour_tags import ColourTags
from studio.media.playheads import Playhead, reading

# Named, since some of Pillow's other readers run outside programs on the file.
_FORMATS = ("JPEG", "PNG", "GIF", "BMP", "PPM", "WEBP", "TIFF", "AVIF", "HEIF")

Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS or 0, limits.PICTURE_PIXELS)
pillow_heif.register_heif_opener()
for _plugin in ("Jpeg", "Png", "Gif", "Bmp", "Ppm", "WebP", "Tiff", "Avif"):
    import_module(f"PIL.{_plugin}ImagePlugin")  # or Pillow would import all fifty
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
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, IndexError) as error:
        raise damaged(path, error) from None


@contextmanager
def opened(path: Path) -> Iterator[Image.Image]:
    """Open a picture's header. Any failure in the block is explained with the file's name."""
    with _explained(path):
        try:
            image = Image.open(path, formats=_FORMATS)
        except UnidentifiedImageError:
            raise NotAPicture from None
        with image:
            if image.width * image.height > limits.PICTURE_PIXELS:
                raise too_large(path)
            yield image


def open_picture(path: Path, fingerprint: str) -> Media:
    with opened(path) as image:
        # The further frames of other formats are pages or depth maps.
        moves = image.format in ("GIF", "PNG", "WEBP", "AVIF") and _is_animated(image)
        if moves and image.format in ("GIF", "PNG"):  # Pillow lays their frames together wrongly
            from studio.media.clips.video import AnimatedPicture  # PyAV takes a while to import

            return AnimatedPicture(path, fingerprint, ColourTags.of(image, path, None))
        return (Animation if moves else Still)(path, fingerprint, image)


def _is_animated(image: Image.Image) -> bool:
    return bool(getattr(image, "is_animated", False))


def _exif_orientation(file: Image.Image) -> object:
    """Of a file that is not yet decoded. Pillow would decode a PNG to look for a late tag."""
    if file.format == "PNG" and "exif" not in file.info:
        return 1
    return file.getexif().get(ExifTags.Base.Orientation, 1)


class Still(Media):
    def __init__(self, path: Path, fingerprint: str, image: Image.Image) -> None:
        super().__init__(path, fingerprint)
        self._orientation = Orientation.of_exif(_exif_orientation(image))
        self._turned_by_pillow = image.format == "TIFF"
        self.size = image.size if self._turned_by_pillow else self._orientation.size(image.size)
        self.opaque = not image.has_transparency_data
        self._bits, code_points = depth.described(image, path)
        self._tags = ColourTags.of(image, path, code_points)

    @property
    def is_plain(self) -> bool:
        """Whether its pixels show as they are stored."""
        return (self._orientation, self._tags) == (Orientation(), ColourTags())

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        # An export to video may want it as planes too. One that zooms is too large to keep.
        return _recently_fitted(self, window) if window.spread == 1 else self.fit(window)

    def fit(self, window: Window) -> Fitted:
        # A JPEG decodes far faster at a fraction of its size. Twice what is needed is kept.
        width, height = window.whole_size
        spare = min(self.size[0] / width, self.size[1] / height) / 2
        reduction = max(n for n in (1, 2, 4, 8) if n == 1 or n <= spare)
        return fit_picture(_recently_decoded(self, reduction), window)

    def decoded(self, reduction: int = 1) -> Picture:
        """Upright, and in sRGB."""
        try:
            with opened(self.path) as file:
                if self._bits > 8:
                    return self._deep(file)
                file.draft(
                    None, (max(file.width // reduction, 1), max(file.height // reduction, 1))
                )
                return self._shallow(file)
        except NotAPicture:
            raise damaged(self.path, "it is no longer a picture") from None

    def _shallow(self, file: Image.Image) -> Picture:
        file.load()
        upright = self._turned_by_pillow or self._orientation == Orientation()
        return self._tags.shallow_as_srgb(file if upright else ImageOps.exif_transpose(file))

    def _deep(self, file: Image.Image) -> Picture:
        levels = depth.read_deep(file, self.path, self._bits)
        if not (self._turned_by_pillow and levels.shape[2] == 1):
            levels = self._orientation.apply(levels)
        return self._tags.deep_as_srgb(np.ascontiguousarray(levels))


@lru_cache(maxsize=2)
def _recently_decoded(still: Still, reduction: int) -> Picture:
    """So that resizing the preview does not read a transition's two pictures again."""
    return still.decoded(reduction)


def shown_for(seconds: float) -> float:
    """How long a browser shows a frame of an animated picture."""
    return seconds if seconds > 0.0105 else 0.1


def check_length(path: Path, frames: int, size: Size) -> None:
    """An animated picture is decoded whole when it is opened."""
    if frames * size[0] * size[1] > limits.ANIMATION_PIXELS:
        raise StudioError(
            f"{path} has over {limits.ANIMATION_PIXELS // 10**9} billion pixels in all its "
            "frames. Convert it to a video."
        )


_recently_fitted = lru_cache(maxsize=1)(Still.fit)


class Animation(Still):
    """WebP or AVIF."""

    def __init__(self, path: Path, fingerprint: str, image: Image.Image) -> None:
        super().__init__(path, fingerprint, image)
        check_length(path, getattr(image, "n_frames", 1), self.size)
        self.opaque, delays = True, []
        for frame in ImageSequence.Iterator(image):
            frame.load()
            if self.opaque and frame.mode == "RGBA":
                self.opaque = frame.getchannel("A").getextrema() == (255, 255)
            delays.append(shown_for(frame.info.get("duration", 0) / 1000))
        *self.times, self.duration = accumulate(delays, initial=0.0)

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        def start() -> Image.Image:
            return Image.open(io.BytesIO(self.path.read_bytes()), formats=_FORMATS)

        with _explained(self.path), reading(playhead, self, start) as file:
            file.seek(index)
            picture = self._shallow(file)
        return fit_picture(picture, window)
