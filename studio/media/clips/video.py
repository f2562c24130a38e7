"""Video, streamed through PyAV, and shown as a player shows it."""

import math
import re
import struct
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from itertools import accumulate, pairwise
from pathlib import Path

import av
import numpy as np
from av.video.reformatter import ColorRange, Interpolation
from PIL import Image

from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Box, Size
from studio.media import gamut
from studio.media.base import USUAL_LAYOUT, Media, damaged, too_large
from studio.media.clips import filters, planes, resampling
from studio.media.clips.clip_index import ClipIndex
from studio.media.clips.clip_reader import ClipReader, Decoded, Probe
from studio.media.clips.containers import explained, open_container, picture_stream, sound_stream
from studio.media.clips.planes import Planes
from studio.media.fitting import Fitted, Window, fit_overlay, fit_picture, fitted_box, linear_levels
from studio.media.orientation import Orientation
from studio.media.pictures.colour_tags import ColourTags
from studio.media.pictures.stills import check_length, shown_for
from studio.media.playheads import Playhead, reading
from studio.media.sound.soundtrack import OnlySound, Soundtrack

_UNTAGGED, _BT601 = 2, 5
_CHROMA_REACH = 8  # pixels
_MOST_SLIP = 0.02  # of a pixel, between a part that is scaled alone and the whole


class Video(Media):
    def __init__(self, path: Path, fingerprint: str) -> None:
        super().__init__(path, fingerprint)
        try:
            container = open_container(path)
        except av.FFmpegError:
            raise StudioError(
                f"{path} is not a picture or a clip that can be read, or it is cut off. Use PNG, "
                "JPEG, WebP, TIFF, AVIF, HEIC, SVG, GIF, MP4, MOV or WebM, or for sound MP3, AAC, "
                "WAV, FLAC or Ogg."
            ) from None
        with container, explained(path):
            stream, has_sound = picture_stream(container), bool(sound_stream(container))
            if has_sound and not stream:
                raise OnlySound(f"{path} holds only sound. Name a picture or a clip here.")
            if not (stream and stream.codec_context):
                raise StudioError(f"{path} has no video that can be read. Name a clip.")
            if stream.width * stream.height > limits.PICTURE_PIXELS:
                raise too_large(path)
            self.index = ClipIndex(container, stream)
            self._start_reading = partial(ClipReader, path, Probe.of(stream), self.index)
        if not self.index.times:
            raise damaged(path, "it has no frames")
        self.times, self.duration = self.index.times, self.index.duration
        if has_sound:
            origin, offsets = self.index.origin, self.index.offsets
            self.sound = Soundtrack(path, fingerprint, self.duration, origin, offsets)
        if self.index.cut_off:
            self.note(f"{path} is cut off after {self.duration:.3g} s. Its last frame holds.")
        with explained(path), closing(self._start_reading(threads=1)) as reader:
            first = reader.frame(0)
        self.opaque = not _has_alpha(first.frame)
        self._orientation = _orientation_of(first.frame) or Orientation()
        self.size = self._size_of(first)
        self._is_plain = self._is_as_encoded(first)

    def _turn_of(self, frame: av.VideoFrame) -> Orientation:
        return _orientation_of(frame) or self._orientation

    def _size_of(self, decoded: Decoded) -> Size:
        width = min(max(round(decoded.frame.width * decoded.pixel_aspect), 1), 1 << 15)
        return self._turn_of(decoded.frame).size((width, decoded.frame.height))

    @contextmanager
    def _decoded(
        self, index: int, playhead: Playhead | None
    ) -> Iterator[tuple[ClipReader, Decoded]]:
        with explained(self.path), reading(playhead, self, self._start_reading) as reader:
            decoded = reader.frame(index)
            if reader.saw_damage and not self.index.cut_off:
                self.note(f"{self.path} is damaged. Frames that cannot be decoded are held.")
            yield reader, decoded

    def fitted(self, index: int, window: Window, playhead: Playhead | None = None) -> Fitted:
        with self._decoded(index, playhead) as (reader, decoded):
            return self._fit(reader, decoded, window)

    def _is_as_encoded(self, decoded: Decoded) -> bool:
        """Whether a frame has the clip's shape, and the colours that video is exported in."""
        frame = decoded.frame
        return (
            frame.format.name.startswith("yuv")
            and _has_alpha(frame) != self.opaque
            and (_matrix_of(frame) or frame.colorspace) == planes.BT709
            and gamut.is_srgb_video(frame.color_trc, frame.color_primaries)
            and self._size_of(decoded) == self.size
        )

    def has_planes(self, size: Size, layout: str) -> bool:
        # Straight alpha cannot be scaled as it is.
        keeps_alpha = self.opaque or (layout.startswith("yuva") and size == self.size)
        return self._is_plain and keeps_alpha and size[0] % 2 == size[1] % 2 == 0

    def planes(
        self, index: int, size: Size, layout: str, playhead: Playhead | None = None
    ) -> Planes:
        with self._decoded(index, playhead) as (reader, decoded):
            if not self._is_as_encoded(decoded):  # the clip changes part way
                pixels = self._in_own_shape(reader, decoded, size)
                return planes.planes_of(planes.from_rgba(pixels, layout, reader.packer))
            frame, turn = decoded.frame, self._turn_of(decoded.frame)
            frame = reader.scaler.reformat(
                frame,
                *turn.size(size),
                layout,
                interpolation=Interpolation.BICUBIC,
                src_color_range=frame.color_range,
                dst_color_range=ColorRange.MPEG if frame.color_range else None,
            )
            return [turn.apply(plane) for plane in planes.planes_of(frame)]

    def halved(self, index: int, size: Size, playhead: Playhead | None = None) -> Fitted:
        frame = resampling.halved(self.planes(index, size, USUAL_LAYOUT, playhead))
        with reading(playhead, self, self._start_reading) as reader:
            return _as_rgb(reader, frame, (frame.width, frame.height))

    def _fit(self, reader: ClipReader, decoded: Decoded, window: Window) -> Fitted:
        (across, down), (width, height) = map(round, window.whole_size), window.size
        if not self.opaque and (across, down) != self.size:
            return fit_overlay(self._in_own_shape(reader, decoded, self.size), window)
        x = min(int(window.part.left * across + 0.25), across - width)
        y = min(int(window.part.top * down + 0.25), down - height)
        if (width, height) != (across, down) and self._can_crop(decoded):
            pixels = self._part(
                reader, decoded.frame, (across, down), Box(x, y, x + width, y + height)
            )
        else:
            pixels = self._in_own_shape(reader, decoded, (across, down))
            pixels = pixels[y : y + height, x : x + width]
        if not self.opaque:
            return fit_overlay(np.ascontiguousarray(pixels), Window(window.size))
        return linear_levels(pixels) if pixels.dtype == np.uint16 else np.ascontiguousarray(pixels)

    def _can_crop(self, decoded: Decoded) -> bool:
        frame = decoded.frame
        return (
            re.match(r"yuv[aj]?4(20|22|44)p", frame.format.name) is not None
            and frame.width % 2 == frame.height % 2 == 0
            and (self._size_of(decoded), self._turn_of(frame)) == (self.size, self._orientation)
        )

    def _part(self, reader: ClipReader, frame: av.VideoFrame, size: Size, box: Box) -> Fitted:
        """A box of the frame at a size. Little more than that is converted."""
        whole = self._orientation.size((frame.width, frame.height))
        across, down = size[0] / whole[0], size[1] / whole[1]
        left, right = _run_for(box.left, box.right, whole[0], across)
        top, bottom = _run_for(box.top, box.bottom, whole[1], down)
        part = filters.part_of(
            frame, self._orientation.as_stored(Box(left, top, right, bottom), whole)
        )
        part.colorspace = _matrix_of(frame) or frame.colorspace  # which depends on its size
        x, y = round(left * across), round(top * down)
        pixels = self._upright(reader, part, (round(right * across) - x, round(bottom * down) - y))
        return pixels[box.shifted(-x, -y).slices]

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
        turn = self._turn_of(picture)
        pixels = _as_rgb(reader, picture, turn.size(size))
        words = pixels.view(f"u{4 * pixels.itemsize}")  # whole pixels turn far sooner than channels
        return np.ascontiguousarray(turn.apply(words[..., 0]))[..., None].view(pixels.dtype)


def _as_rgb(reader: ClipReader, picture: av.VideoFrame, size: Size) -> Fitted:
    """RGBA in sRGB, of 16 bits if the clip has more than 8."""
    tags = picture.color_trc, picture.color_primaries
    plain = gamut.is_srgb_video(*tags)
    deep = plain and picture.format.components[0].bits > 8
    # By way of planes the pixels are the same, and take a third of the time.
    layout = "rgba64le" if deep else "gbrap" if _has_alpha(picture) else "gbrp"
    rgb = reader.converter.reformat(
        picture, *size, layout, _matrix_of(picture), None, planes.EXACT, picture.color_range
    )
    if deep:
        return np.ascontiguousarray(planes.at_full_scale(rgb.to_ndarray(), picture))
    pixels = reader.packer.reformat(rgb, format="rgba", interpolation=planes.EXACT).to_ndarray()
    return np.ascontiguousarray(pixels if plain else gamut.frame_as_srgb(pixels, *tags))


def _run_for(start: float, end: float, length: int, scale: float) -> tuple[int, int]:
    """The run of a frame's pixels that, scaled alone, gives those from `start` to `end` of all."""

    def first_fit(edges: range, last: int) -> int:
        return next((e for e in edges if abs(e * scale - round(e * scale)) <= _MOST_SLIP), last)

    reach = _CHROMA_REACH / min(scale, 1)
    before, after = 2 * int((start / scale - reach) // 2), 2 * math.ceil((end / scale + reach) / 2)
    return first_fit(range(before, 0, -2), 0), first_fit(range(after, length, 2), length)


def _matrix_of(frame: av.VideoFrame) -> int | None:
    """For a frame with no tag, what players take its matrix to be, by its size."""
    if frame.colorspace != _UNTAGGED:
        return None
    return planes.BT709 if frame.width >= 1280 or frame.height > 576 else _BT601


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
