"""Opening a clip or a sound file with FFmpeg."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from studio.foundation import limits
from studio.foundation.files import unreadable
from studio.foundation.fingerprints import changed, fingerprint
from studio.media.base import damaged

_OPTIONS = {
    # Playlists and the like can name other files and network addresses, so only these are read.
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,webm,avi,mpegts,mpeg,flv,ogg,mxf,gif,apng,"
    "mp3,aac,wav,w64,flac,aiff",
    "max_pixels": str(limits.PICTURE_PIXELS),
    "default_fps": "10",  # of an APNG's frames that have no delay, as in a browser
}
_READ_BYTES = 128 << 10


class _UnheldFile:
    """A file that is open only during each read. Windows lets nobody replace one that is held."""

    def __init__(self, path: Path) -> None:
        self._path, self._version, self._place = path, fingerprint(path), 0
        self._size = path.stat().st_size
        self.name = f"file:{path}"  # FFmpeg takes the suffix as a hint

    def read(self, size: int) -> bytes:
        if fingerprint(self._path) != self._version:
            raise changed(self._path)
        if not 0 <= self._place < self._size:
            return b""
        try:
            with self._path.open("rb", buffering=0) as file:
                file.seek(self._place)
                data = file.read(size)
        except OSError as error:
            raise unreadable(self._path, error) from None
        self._place += len(data)
        return data

    def seek(self, offset: int, whence: int) -> int:
        self._place = offset + {os.SEEK_CUR: self._place, os.SEEK_END: self._size}.get(whence, 0)
        return self._place

    def tell(self) -> int:
        return self._place


def open_container(path: Path, probed: bool = True) -> InputContainer:
    """Unless it is `probed`, no picture is decoded, and its stream says only what headers do."""
    try:
        file = _UnheldFile(path.absolute())
    except OSError as error:
        raise unreadable(path, error) from None
    options = _OPTIONS if probed else {**_OPTIONS, "skip_frame": "all"}
    return av.open(file, "r", options=options, metadata_errors="replace", buffer_size=_READ_BYTES)


def sound_stream(container: InputContainer) -> av.AudioStream | None:
    """The sound that a player would pick."""
    streams = container.streams.best("audio"), *container.streams.audio
    return next((s for s in streams if isinstance(s, av.AudioStream) and s.codec_context), None)


def picture_stream(container: InputContainer) -> av.VideoStream | None:
    """The picture that a player would pick. Cover art is none."""
    streams = container.streams.best("video"), *container.streams.video
    pictures = (stream for stream in streams if isinstance(stream, av.VideoStream))
    return next((s for s in pictures if Disposition.attached_pic not in s.disposition), None)


def is_broadcast(container: InputContainer) -> bool:
    """MPEG's streams have no index, and their clocks may jump."""
    return container.format.name in ("mpegts", "mpeg")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except av.FFmpegError as error:
        raise damaged(path, error.strerror) from None
