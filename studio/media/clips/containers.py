"""Opening a clip or a sound file with FFmpeg."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition

from studio.foundation import limits
from studio.media.base import damaged

_OPTIONS = {
    # Playlists and the like can name other files and network addresses, so only these are read.
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,webm,avi,mpegts,mpeg,flv,ogg,mxf,gif,apng,"
    "mp3,aac,wav,w64,flac,aiff",
    "max_pixels": str(limits.PICTURE_PIXELS),
    "default_fps": "10",  # of an APNG's frames that have no delay, as in a browser
}


def open_container(path: Path) -> InputContainer:
    return av.open(f"file:{path.absolute()}", options=_OPTIONS, metadata_errors="replace")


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
