"""Video, streamed through PyAV. Seeking and playing give the same frame."""

import os
import threading
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import cast

import av
import numpy as np
from av.container import InputContainer
from av.video.reformatter import Interpolation, VideoReformatter
from PIL import Image

from studio.media import gamut
from studio.media.base import Media, damaged, too_large
from studio.media.fitting import Fitted, Placement, fit_image
from studio.model import limits
from studio.model.errors import StudioError
from studio.model.project import Size

# Playlists and the like can name other files and network addresses, so only these are read.
_CONTAINERS = "mov,matroska,webm,avi,mpegts,mpeg,flv,ogg,mxf"
_SAFE = {"protocol_whitelist": "file", "format_whitelist": _CONTAINERS}
_UNTAGGED, _BT709, _BT601 = 2, 1, 5
_EXACT = Interpolation.BICUBIC | Interpolation.ACCURATE_RND | Interpolation.FULL_CHR_H_INT


def open_container(path: Path) -> InputContainer:
    return av.open(f"file:{path.absolute()}", options=_SAFE, metadata_errors="replace")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except av.FFmpegError as error:
        raise damaged(path, error.strerror) from None


def _stamp(item: av.Packet | av.VideoFrame) -> int:  # type: ignore[type-arg]
    return next(stamp for stamp in (item.pts, item.dts, 0) if stamp is not None)


class Video(Media):
    def __init__(self, path: Path, version: object) -> None:
        super().__init__(path, version)
        self._one_at_a_time = threading.Lock()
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
            self.stream_index = stream.index
            self.has_sound = any(audio.codec_context for audio in container.streams.audio)
            tags = {name.lower(): value for name, value in stream.metadata.items()}
            self.side_alpha = tags.get("alpha_mode") == "1"
            aspect = float(stream.sample_aspect_ratio or 1)
            self._index(container, stream)
        first = _Reader(self).frame(0)
        self.opaque = not any(part.is_alpha for part in first.format.components)
        self._turns = round(first.rotation / 90) % 4
        size = round(first.width * aspect), first.height
        self.size = (size[1], size[0]) if self._turns % 2 else size

    def _index(self, container: InputContainer, stream: av.VideoStream) -> None:
        """When each frame shows and which can be sought to. Nothing is decoded for this."""
        stamps, self.keys, end = [], [], 0
        for packet in container.demux(stream):
            if packet.size and packet.is_keyframe:
                self.keys.append(_stamp(packet))
            if packet.size and not packet.is_discard:
                stamps.append(_stamp(packet))
                end = max(end, _stamp(packet) + (packet.duration or 0))
        if not (stamps and stream.time_base):
            raise damaged(self.path, "it has no frames")
        self.stamps, unit = sorted(stamps), float(stream.time_base)
        self.keys = sorted(self.keys) or self.stamps[:1]
        self.origin = self.stamps[0] * unit
        self.times = [stamp * unit - self.origin for stamp in self.stamps]
        self.duration = end * unit - self.origin

    def fitted(self, index: int, frame: Size, fit: str) -> Fitted:
        with self._one_at_a_time, explained(self.path):
            with _choosing:
                reader = _reader_for(self, index)
            picture = reader.frame(index)
            if not self.opaque:  # straight alpha cannot be scaled as it is
                pixels = self._upright(reader, picture, self.size)
                return fit_image(Image.fromarray(pixels), frame, fit)
            place = Placement.of(self.size, frame, fit)
            left, top, right, bottom = place.box
            across, down = place.size[0] / (right - left), place.size[1] / (bottom - top)
            whole = round(self.size[0] * across), round(self.size[1] * down)
            x, y = (whole[0] - place.size[0]) // 2, (whole[1] - place.size[1]) // 2
            pixels = self._upright(reader, picture, whole)
            return place.framed(pixels[y : y + place.size[1], x : x + place.size[0]])

    def _upright(self, reader: "_Reader", picture: av.VideoFrame, size: Size) -> Fitted:
        width, height = size[::-1] if self._turns % 2 else size
        matrix = None
        if picture.colorspace == _UNTAGGED:  # players go by the size
            matrix = _BT709 if picture.width >= 1280 or picture.height > 576 else _BT601
        rgba = reader.converter.reformat(
            picture, width, height, "rgba", matrix, None, _EXACT, picture.color_range
        )
        pixels = gamut.as_srgb(rgba.to_ndarray(), picture.color_trc, picture.color_primaries)
        return np.ascontiguousarray(np.rot90(pixels, self._turns))


class _Reader:
    """A position in one file."""

    def __init__(self, video: Video) -> None:
        self.video, self.converter = video, VideoReformatter()
        self._container = open_container(video.path)
        self._stream = cast(av.VideoStream, self._container.streams[video.stream_index])
        self._decoder = self._stream.codec_context
        if video.side_alpha:  # FFmpeg's own decoders drop it
            name = "libvpx-vp9" if self._decoder.name == "vp9" else "libvpx"
            self._decoder = cast(av.VideoCodecContext, av.CodecContext.create(name, "r"))
        self._decoder.thread_type, self._decoder.thread_count = "AUTO", min(os.cpu_count() or 1, 6)
        self._frames: Iterator[av.VideoFrame] = iter(())
        self._shown: av.VideoFrame | None = None
        self._next: av.VideoFrame | None = None

    def _decoded(self) -> Iterator[av.VideoFrame]:
        for packet in self._container.demux(self._stream):
            with suppress(av.InvalidDataError):  # a damaged frame holds the one before it
                yield from self._decoder.decode(packet if packet.size else None)

    @property
    def position(self) -> int:
        return _stamp(self._shown) if self._shown else 0

    def can_play_to(self, index: int) -> bool:
        """Whether carrying on from here is at least as quick as seeking."""
        if self._shown is None:
            return False
        here, target, keys = self.position, self.video.stamps[index], self.video.keys
        close = index - bisect_right(self.video.stamps, here) < 4
        return here <= target and (close or bisect_right(keys, here) == bisect_right(keys, target))

    def frame(self, index: int) -> av.VideoFrame:
        target, keys = self.video.stamps[index], self.video.keys
        if not self.can_play_to(index):
            # Some containers land late, so go back until a frame is early enough.
            place = max(bisect_right(keys, target) - 1, 0)
            for start in (keys[place], keys[max(place - 1, 0)], keys[0] - (1 << 30)):
                self._container.seek(start, stream=self._stream)
                self._decoder.flush_buffers()
                self._frames = self._decoded()
                self._shown, self._next = next(self._frames, None), None
                if self._shown and _stamp(self._shown) <= target:
                    break
        if self._shown is None:
            raise damaged(self.video.path, "no frame can be decoded")
        while _stamp(self._shown) < target:
            self._next = self._next or next(self._frames, None)
            if self._next is None or _stamp(self._next) > target:
                break
            self._shown, self._next = self._next, None
        return self._shown


_choosing = threading.Lock()
_readers: list[_Reader] = []  # the most recently used last
_MOST_READERS, _MOST_OF_ONE_FILE = 6, 3


def _reader_for(video: Video, index: int) -> _Reader:
    """Layers that show one file at different times each end up with a reader of their own."""
    own = [reader for reader in _readers if reader.video is video]
    ready = [reader for reader in own if reader.can_play_to(index)]
    if ready:
        reader = max(ready, key=lambda reader: reader.position)
    else:
        reader = own[0] if len(own) >= _MOST_OF_ONE_FILE else _Reader(video)
    _readers[:] = [*(other for other in _readers if other is not reader), reader][-_MOST_READERS:]
    return reader
