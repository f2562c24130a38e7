"""PNG with the Up filter and ISA-L's deflate, some ten times as fast as Pillow's writer."""

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

from studio.export.job import Quality
from studio.render.renderer import Pixels

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_UP_FILTER, _RGB, _RGBA = 2, 2, 6
_LEVELS = {"draft": 0, "good": 1, "best": 3}


def _chunk(kind: bytes, data: bytes) -> list[bytes]:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return [struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)]


def encode_png(pixels: Pixels, alpha: bool, quality: Quality) -> bytes:
    height, width, _ = pixels.shape
    if not alpha:
        packed = Image.fromarray(pixels).tobytes("raw", "RGB")  # numpy strides far more slowly
        pixels = np.frombuffer(packed, np.uint8)
    rows = pixels.reshape(height, -1)
    filtered = np.empty((height, rows.shape[1] + 1), np.uint8)
    filtered[:, 0] = _UP_FILTER
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    header = struct.pack(">IIBBBBB", width, height, 8, _RGBA if alpha else _RGB, 0, 0, 0)
    return b"".join(
        [
            _SIGNATURE,
            *_chunk(b"IHDR", header),
            *_chunk(b"sRGB", b"\0"),
            *_chunk(b"IDAT", isal_zlib.compress(filtered.data, _LEVELS[quality])),
            *_chunk(b"IEND", b""),
        ]
    )
