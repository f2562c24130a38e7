"""Opening a clip's file with FFmpeg."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer

from studio.foundation import limits
from studio.media.base import damaged

_OPTIONS = {
    # Playlists and the like can name other files and network addresses, so only these are read.
    "protocol_whitelist": "file",
    "format_whitelist": "mov,matroska,webm,avi,mpegts,mpeg,flv,ogg,mxf,gif,apng",
    "max_pixels": str(limits.PICTURE_PIXELS),
    "default_fps": "10",  # of an APNG's frames that have no delay, as in a browser
}


def open_container(path: Path) -> InputContainer:
    return av.open(f"file:{path.absolute()}", options=_OPTIONS, metadata_errors="replace")


def is_broadcast(container: InputContainer) -> bool:
    """MPEG's streams have no index, and their clocks may jump."""
    return container.format.name in ("mpegts", "mpeg")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except av.FFmpegError as error:
        raise damaged(path, error.strerror) from None
