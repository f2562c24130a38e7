"""Animated WebP. Pillow encodes each frame and this joins them, since its own writer holds all."""

import io
import struct
from collections.abc import Iterator
from pathlib import Path

from PIL import Image

from studio.export.parallel import ordered_map
from studio.export.session import Session, Steps
from studio.foundation.colour import Pixels
from studio.foundation.errors import StudioError

_OPTIONS = {
    "draft": {"quality": 70, "method": 0},
    "good": {"quality": 90, "method": 2},
    "best": {"lossless": True, "quality": 30, "method": 1},
}
_ANIMATED, _HAS_ALPHA, _REPLACES = 0x02, 0x10, b"\x02"


def _chunk(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data + b"\0" * (len(data) % 2)


def _three_bytes(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _picture_chunks(file: bytes) -> Iterator[bytes]:
    place = 12
    while place < len(file):
        kind, length = struct.unpack_from("<4sI", file, place)
        if kind in (b"ALPH", b"VP8 ", b"VP8L"):
            yield _chunk(kind, file[place + 8 : place + 8 + length])
        place += 8 + length + length % 2


def write_webp(session: Session, draft: Path) -> Steps:
    session.slow_to(90, "Browsers slow down a WebP's shortest frames")
    extent = _three_bytes(*(side - 1 for side in session.project.size))

    def encode(pixels: Pixels) -> bytes:
        still = io.BytesIO()
        Image.fromarray(pixels).save(still, "WEBP", **_OPTIONS[session.settings.quality])
        return b"".join(_picture_chunks(still.getvalue()))

    with draft.open("wb") as file:
        flags = struct.pack("<I", _ANIMATED | _HAS_ALPHA * session.alpha)
        file.write(
            b"RIFF\0\0\0\0WEBP" + _chunk(b"VP8X", flags + extent) + _chunk(b"ANIM", bytes(6))
        )
        for index, data in enumerate(ordered_map(encode, session.frames(), session.threads)):
            timing = _three_bytes(session.delay(index, 1000)) + _REPLACES
            file.write(_chunk(b"ANMF", _three_bytes(0, 0) + extent + timing + data))
            if file.tell() >= 1 << 32:
                raise StudioError("A WebP holds at most 4 GB. Export a video, or fewer frames.")
            yield
        length = file.tell() - 8
        file.seek(4)
        file.write(struct.pack("<I", length))
