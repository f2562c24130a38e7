"""Video, streamed through PyAV, and shown as a player shows it."""

import struct
from contextlib import closing
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import Interpolation
from PIL import Image

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Size
from studio.media import gamut
from studio.media.base import Media, damaged, too_large
from studio.media.clips.clip_index import ClipIndex
from studio.media.clips.clip_reader import ClipReader, Decoded
from studio.media.clips.containers import explained, open_container
from studio.media.fitting import Fitted, Window, fit_picture, fitted_box, linear_levels
from studio.media.orientation import Orientation
from studio.media.pictures.colour_tags import ColourTags
from studio.media.pictures.stills import check_length, shown_for
from studio.media.playheads import Playhead, reading

_UNTAGGED, _BT709, _BT601 = 2, 1, 5
_EXACT = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


class Video(Media):
    def __init__(self, path: Path, fingerprint: str) -> None:
        super().__init__(path, fingerprint)
        try:
            container = open_container(path)
        except av.FFmpegError:
            raise StudioError(
                f"{path} is not a picture or a clip that can be read, or it is cut off. Use PNG, "
                "JPEG, WebP, TIFF, AVIF, HEIC, SVG, GIF, MP4, MOV or WebM."
            ) from None
        with container, explained(path):
            stream = container.streams.best("video")
            if not isinstance(stream, av.VideoStream) or not stream.codec_context:
                raise StudioError(f"{path} has no video that can be read. Name a clip.")
            if stream.width * stream.height > limits.PICTURE_PIXELS:
                raise too_large(path)
            self.has_sound = any(audio.codec_context for audio in container.streams.audio)
            self.index = ClipIndex(container, stream)
            self._start_reading = partial(ClipReader, path, stream.index, self.index)
        if not self.index.times:
            raise damaged(path, "it has no frames")
        self.times, self.duration = self.index.times, self.index.duration
        if self.index.cut_off:
            self.note(f"{path} is cut off after {self.duration:.3g} s. Its last frame holds.")
        with explained(path), closing(self._start_reading()) as reader:
            first = reader.frame(0)
        self.opaque = not _has_alpha(first.frame)
        self._orientation = _orientation_of(first.frame) or Orientation()
        self.size = self._size_of(first)

    def _turn_of(self, frame: av.VideoFrame) -> Orientation:
        return _orientation_of(frame) or self._orientation

    def _size_of(self, decoded: Decoded) -> Size:
        width = min(max(round(decoded.frame.width * decoded.pixel_aspect), 1), 1 << 15)
        return self._turn_of(decoded.frame).size((width, decoded.frame.height))

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        with explained(self.path), reading(playhead, self, self._start_reading) as reader:
            decoded = reader.frame(index)
            if reader.saw_damage and not self.index.cut_off:
                self.note(f"{self.path} is damaged. Frames that cannot be decoded are held.")
            return self._fit(reader, decoded, window)

    def _fit(self, reader: ClipReader, decoded: Decoded, window: Window) -> Fitted:
        if not self.opaque:  # straight alpha cannot be scaled as it is
            pixels = self._in_own_shape(reader, decoded, self.size)
            return fit_picture(
                pixels if pixels.dtype == np.uint16 else Image.fromarray(pixels), window
            )
        (across, down), (width, height) = map(round, window.whole_size), window.size
        x = min(int(window.part.left * across + 0.25), across - width)
        y = min(int(window.part.top * down + 0.25), down - height)
        pixels = self._in_own_shape(reader, decoded, (across, down))[y : y + height, x : x + width]
        return linear_levels(pixels) if pixels.dtype == np.uint16 else np.ascontiguousarray(pixels)

    def _in_own_shape(self, reader: ClipReader, decoded: Decoded, size: Size) -> Fitted:
        """A frame whose shape is not the first one's gets bars, as in a player."""
        place = fitted_box(self._size_of(decoded), self.size, "contain")
        if place.width > self.size[0] - 3 and place.height > self.size[1] - 3:
            return self._upright(reader, decoded.frame, size)
        scaling = Affine.scaling(size[0] / self.size[0], size[1] / self.size[1])
        left, top, right, bottom = map(int, place.mapped(scaling).outer_pixels())
        inner = self._upright(reader, decoded.frame, (right - left, bottom - top))
        pixels = np.zeros((size[1], size[0], 4), inner.dtype)
        pixels[..., 3] = np.iinfo(inner.dtype).max if self.opaque else 0
        pixels[top:bottom, left:right] = inner
        return pixels

    def _upright(self, reader: ClipReader, picture: av.VideoFrame, size: Size) -> Fitted:
        """RGBA in sRGB, of 16 bits if the clip has more than 8."""
        turn, matrix = self._turn_of(picture), None
        if picture.colorspace == _UNTAGGED:  # players go by the size
            matrix = _BT709 if picture.width >= 1280 or picture.height > 576 else _BT601
        tags = picture.color_trc, picture.color_primaries
        plain = gamut.is_srgb_video(*tags)
        layout = "rgba64le" if plain and picture.format.components[0].bits > 8 else "rgba"
        pixels = reader.converter.reformat(
            picture, *turn.size(size), layout, matrix, None, _EXACT, picture.color_range
        ).to_ndarray()
        return np.ascontiguousarray(
            turn.apply(pixels if plain else gamut.frame_as_srgb(pixels, *tags))
        )


def _has_alpha(frame: av.VideoFrame) -> bool:
    return frame.format.has_palette or any(part.is_alpha for part in frame.format.components)


def _orientation_of(frame: av.VideoFrame) -> Orientation | None:
    if (matrix := frame.side_data.get("DISPLAYMATRIX")) is None:
        return None
    a, b, _, c, d = struct.unpack_from("=5i", bytes(matrix))
    return Orientation.of_matrix(a, b, c, d)


class AnimatedPicture(Video):
    """GIF or APNG, timed and coloured as in a browser."""

    def __init__(self, path: Path, fingerprint: str, tags: ColourTags) -> None:
        super().__init__(path, fingerprint)
        self._tags = tags
        self.index.keyframes.clear()  # each frame builds on all before it
        check_length(path, len(self.times), self.size)
        delays = (shown_for(b - a) for a, b in pairwise([*self.times, self.duration]))
        *self.times, self.duration = accumulate(delays, initial=0.0)
        with explained(path), closing(self._start_reading()) as reader:
            frames = (_as_rgba(reader, reader.frame(i)) for i in range(len(self.times)))
            self.opaque = self.opaque or all(frame[..., 3].min() == 255 for frame in frames)

    def _fit(self, reader: ClipReader, decoded: Decoded, window: Window) -> Fitted:
        image = Image.fromarray(_as_rgba(reader, decoded))
        picture = self._tags.shallow_as_srgb(image.convert("RGB") if self.opaque else image)
        return fit_picture(picture, window)


def _as_rgba(reader: ClipReader, decoded: Decoded) -> Fitted:
    return reader.converter.reformat(decoded.frame, format="rgba").to_ndarray()
