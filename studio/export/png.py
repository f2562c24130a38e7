"""PNG, with the Up filter and ISA-L's deflate: some ten times as fast as Pillow's writer."""

import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from studio.export.pipeline import behind
from studio.export.work import Steps, Work
from studio.model.files import replacing, staging_folder
from studio.model.project import Size

_UP_FILTER, _RGB, _RGBA = 2, 2, 6
_LEVELS = {"draft": 0, "good": 1, "best": 3}


def _chunk(kind: bytes, data: bytes) -> list[bytes]:
    checksum = isal_zlib.crc32(data, isal_zlib.crc32(kind))
    return [struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)]


def _opening(work: Work, size: Size) -> list[bytes]:
    header = struct.pack(">IIBBBBB", *size, work.job.depth, _RGBA if work.alpha else _RGB, 0, 0, 0)
    return [b"\x89PNG\r\n\x1a\n", *_chunk(b"IHDR", header), *_chunk(b"sRGB", b"\0")]


_END = _chunk(b"IEND", b"")


def _filtered(pixels: NDArray[Any], alpha: bool) -> NDArray[np.uint8]:
    """Its first row stands alone, so that bands of rows can be joined."""
    height = len(pixels)
    if pixels.dtype == np.uint16:
        pixels = pixels[..., : 3 + alpha].astype(">u2").view(np.uint8)
    elif not alpha:
        packed = Image.fromarray(pixels).tobytes("raw", "RGB")  # numpy strides far more slowly
        pixels = np.frombuffer(packed, np.uint8)
    rows = pixels.reshape(height, -1)
    filtered = np.empty((height, rows.shape[1] + 1), np.uint8)
    filtered[0, 0], filtered[1:, 0] = 0, _UP_FILTER
    filtered[0, 1:] = rows[0]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    return filtered


def _compressed(work: Work, pixels: NDArray[Any]) -> bytes:
    return isal_zlib.compress(_filtered(pixels, work.alpha).data, _LEVELS[work.job.quality])


def _write_picture(work: Work, pixels: NDArray[Any], path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(_opening(work, work.project.size))
        file.writelines(_chunk(b"IDAT", _compressed(work, pixels)) + _END)


def write_still(work: Work, draft: Path) -> Steps:
    (pixels,) = work.frames(work.job.depth)
    _write_picture(work, pixels, draft)
    yield


def write_sequence(work: Work) -> Steps:
    job, numbering, indices = work.job, work.job.numbering, work.job.indices(work.project)
    assert numbering
    with staging_folder(job.output) as folder:

        def write(numbered: tuple[int, NDArray[Any]]) -> None:
            _write_picture(work, numbered[1], folder / str(numbered[0]))

        yield from behind(write, zip(indices, work.frames(job.depth), strict=True), work.threads)
        stale = set(job.replaced_files(work.project)) if job.overwrite else set()
        for index in indices:
            stale.discard((folder / str(index)).replace(numbering.path(index)))
        for path in stale:
            path.unlink()


def write_animation(work: Work, draft: Path) -> Steps:
    """Each frame replaces the whole of the last, so nothing leaves a trail."""
    work.slow_to(90, "Browsers slow down an APNG's shortest frames")
    delay = (1 / work.rate).limit_denominator(min(int(65535 * work.rate), 65535))
    size = work.project.size
    with draft.open("wb") as file:
        file.writelines(
            _opening(work, size) + _chunk(b"acTL", struct.pack(">II", len(work.times), 0))
        )
        frames = behind(lambda pixels: _compressed(work, pixels), work.frames(), work.threads)
        for index, data in enumerate(frames):
            number = max(2 * index - 1, 0)
            control = struct.pack(">5I2H2B", number, *size, 0, 0, *delay.as_integer_ratio(), 0, 0)
            file.writelines(_chunk(b"fcTL", control))
            numbered = struct.pack(">I", number + 1) + data
            file.writelines(_chunk(b"fdAT", numbered) if index else _chunk(b"IDAT", data))
            yield
        file.writelines(_END)


def write_sheet(work: Work, draft: Path) -> Steps:
    """A grid of frames, and an atlas in the "JSON array" form that game engines read."""
    (width, height), (columns, rows) = work.project.size, work.job.grid(work.project)
    count, packer = len(work.times), isal_zlib.compressobj(_LEVELS[work.job.quality])
    band = np.zeros((height, columns * width, 4), np.uint8)
    with replacing(work.job.sheet) as sheet, sheet.open("wb") as file:
        file.writelines(_opening(work, (columns * width, rows * height)))
        for index, pixels in enumerate(work.frames()):
            band[:, index % columns * width :][:, :width] = pixels
            if (index + 1) % columns == 0 or index + 1 == count:
                file.writelines(_chunk(b"IDAT", packer.compress(_filtered(band, work.alpha).data)))
                band[:] = 0
            yield
        file.writelines(_chunk(b"IDAT", packer.flush()) + _END)
        draft.write_text(json.dumps(_atlas(work, columns, rows), indent=1), "utf-8")


def _atlas(work: Work, columns: int, rows: int) -> dict[str, object]:
    width, height = work.project.size
    size, stem = {"w": width, "h": height}, work.job.output.stem
    frames = [
        {
            "filename": f"{stem}-{index:04d}",
            "frame": {"x": index % columns * width, "y": index // columns * height, **size},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, **size},
            "sourceSize": size,
            "duration": work.delay(index, 1000),
        }
        for index in range(len(work.times))
    ]
    meta = {
        "app": "Smoothstep Studio",
        "image": work.job.sheet.name,
        "size": {"w": columns * width, "h": rows * height},
        "scale": "1",
        "frameRate": float(work.rate),
    }
    return {"frames": frames, "meta": meta}
