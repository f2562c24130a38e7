"""PNG, with simple filters and ISA-L's deflate: some ten times as fast as Pillow's writer."""

import json
import os
import struct
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
from isal import isal_zlib
from numpy.typing import NDArray
from PIL import Image

from studio.export.parallel import ordered_map
from studio.export.session import Session, Steps
from studio.foundation.files import replacing_together
from studio.foundation.geometry import Size

_SUB_FILTER, _UP_FILTER, _RGB, _RGBA = 1, 2, 2, 6
_BAND_PIXELS, _TRIAL_ROWS, _ADLER_PRIME = 260_000, 7, 65521
_LEVELS = {"draft": 1, "good": 3, "best": 3}
_WIDE_WINDOW, _NARROW_WINDOW = 15, 9  # in bits


def _chunk(kind: bytes, *pieces: bytes) -> list[bytes]:
    checksum = reduce(lambda so_far, piece: isal_zlib.crc32(piece, so_far), (kind, *pieces), 0)
    return [struct.pack(">I", sum(map(len, pieces))), kind, *pieces, struct.pack(">I", checksum)]


def _opening(session: Session, size: Size) -> list[bytes]:
    header = struct.pack(
        ">IIBBBBB", *size, session.settings.depth, _RGBA if session.alpha else _RGB, 0, 0, 0
    )
    return [b"\x89PNG\r\n\x1a\n", *_chunk(b"IHDR", header), *_chunk(b"sRGB", b"\0")]


_END = _chunk(b"IEND", b"")


def _trial(rows: NDArray[Any]) -> NDArray[Any]:
    return rows[len(rows) // 2 :][:_TRIAL_ROWS]


def _deflated(rows: NDArray[np.uint8], level: int, window: int = _WIDE_WINDOW) -> bytes:
    packer = isal_zlib.compressobj(level, wbits=-window)
    return packer.compress(rows.data) + packer.flush(isal_zlib.Z_FULL_FLUSH)


def _filtered(pixels: NDArray[Any], alpha: bool) -> NDArray[np.uint8]:
    """Its first row stands alone, so that bands of rows can be joined."""
    height, width, _ = pixels.shape
    if pixels.dtype == np.uint16:
        pixels = pixels[..., : 3 + alpha].astype(">u2").view(np.uint8)
    elif not alpha:
        packed = Image.fromarray(pixels).tobytes("raw", "RGB")  # numpy strides far more slowly
        pixels = np.frombuffer(packed, np.uint8)
    rows = pixels.reshape(height, -1)
    step = rows.shape[1] // width
    sizes = [len(_deflated(_differences(_trial(rows), step, s)[1:], 1)) for s in (True, False)]
    return _differences(rows, step, sideways=sizes[0] < 0.98 * sizes[1])


def _differences(rows: NDArray[Any], step: int, sideways: bool) -> NDArray[np.uint8]:
    """Each byte less the one to its left, or the one above."""
    filtered, n = np.empty((len(rows), rows.shape[1] + 1), np.uint8), len(rows) if sideways else 1
    filtered[:n, 0], filtered[n:, 0] = _SUB_FILTER, _UP_FILTER
    filtered[:n, 1 : 1 + step] = rows[:n, :step]
    np.subtract(rows[:n, step:], rows[:n, :-step], out=filtered[:n, 1 + step :])
    np.subtract(rows[n:], rows[n - 1 : -1], out=filtered[n:, 1:])
    return filtered


@dataclass(frozen=True)
class _Band:
    """Some rows, deflated on their own, so that the next frame can use them again."""

    data: bytes
    length: int
    checksum: int

    @classmethod
    def of(cls, session: Session, pixels: NDArray[Any]) -> "_Band":
        rows = _filtered(pixels, session.alpha)
        # In grain, a match from far back costs more bits than the bytes that it stands for.
        ways = ((_LEVELS[session.settings.quality], _WIDE_WINDOW), (1, _NARROW_WINDOW))
        best = min(ways, key=lambda way: len(_deflated(_trial(rows), *way)))
        return cls(_deflated(rows, *best), rows.nbytes, isal_zlib.adler32(rows.data))


def _joined(bands: Iterable[_Band]) -> list[bytes]:
    """One zlib stream, in pieces."""
    low, high, pieces = 1, 0, [b"\x78\x01"]
    for band in bands:
        high = (high + (band.checksum >> 16) + band.length * (low - 1)) % _ADLER_PRIME
        low = (low + (band.checksum & 0xFFFF) - 1) % _ADLER_PRIME
        pieces.append(band.data)
    return [*pieces, b"\x03\x00" + struct.pack(">HH", high, low)]


def _streams(session: Session) -> Iterator[list[bytes]]:
    """Each frame's compressed pixels. Only the bands that differ from the last are packed again."""
    width, height = session.project.size
    rows = max(_BAND_PIXELS // width, 8)
    spans = [slice(top, top + rows) for top in range(0, height, rows)]
    previous: NDArray[Any] | None = None
    bands: list[Future[_Band]] = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 16)) as pool:
        for pixels in session.frames(session.settings.depth):
            words, earlier = pixels.view(np.uint32), bands
            bands = [
                earlier[i]
                if previous is not None and np.array_equal(words[span], previous[span])
                else pool.submit(_Band.of, session, pixels[span])
                for i, span in enumerate(spans)
            ]
            previous = words
            if earlier:  # one frame behind, so that packing overlaps drawing
                yield _joined(band.result() for band in earlier)
        yield _joined(band.result() for band in bands)


def _write_picture(session: Session, stream: list[bytes], path: Path) -> None:
    with path.open("wb") as file:
        file.writelines(_opening(session, session.project.size) + _chunk(b"IDAT", *stream) + _END)


def write_still(session: Session, draft: Path) -> Steps:
    (stream,) = _streams(session)
    _write_picture(session, stream, draft)
    yield


def write_sequence(session: Session) -> Steps:
    settings, numbering, indices = (
        session.settings,
        session.settings.numbering,
        session.settings.indices(session.project),
    )
    assert numbering
    with replacing_together(settings.output) as batch:

        def write(numbered: tuple[int, list[bytes]]) -> None:
            _write_picture(session, numbered[1], batch.draft(numbering.path(numbered[0])))

        yield from ordered_map(write, zip(indices, _streams(session), strict=True), threads=1)
        replaced = settings.replaced_files(session.project) if settings.overwrite else []
        stale = set(replaced) - set(map(numbering.path, indices))
        for path in stale:
            batch.remove(path)
        if stale:
            session.notes.append(
                f"Frames left over from a longer sequence were removed: {len(stale)}."
            )


def write_animation(session: Session, draft: Path) -> Steps:
    """Each frame replaces the whole of the last, so nothing leaves a trail."""
    session.slow_to(90, "Browsers slow down an APNG's shortest frames")
    delay = (1 / session.rate).limit_denominator(min(int(65535 * session.rate), 65535))
    size = session.project.size
    with draft.open("wb") as file:
        file.writelines(
            _opening(session, size) + _chunk(b"acTL", struct.pack(">II", len(session.times), 0))
        )
        for index, stream in enumerate(_streams(session)):
            number = max(2 * index - 1, 0)
            control = struct.pack(">5I2H2B", number, *size, 0, 0, *delay.as_integer_ratio(), 0, 0)
            file.writelines(_chunk(b"fcTL", control))
            numbered = [struct.pack(">I", number + 1), *stream]
            file.writelines(_chunk(b"fdAT", *numbered) if index else _chunk(b"IDAT", *stream))
            yield
        file.writelines(_END)


def write_sheet(session: Session) -> Steps:
    """A grid of frames, and an atlas in the "JSON array" form that game engines read."""
    (width, height), (columns, rows) = session.project.size, session.settings.grid(session.project)
    count, packer = len(session.times), isal_zlib.compressobj(_LEVELS[session.settings.quality])
    band = np.zeros((height, columns * width, 4), np.uint8)
    atlas = session.settings.output
    with replacing_together(atlas) as batch, batch.draft(session.settings.sheet).open("wb") as file:
        file.writelines(_opening(session, (columns * width, rows * height)))
        for index, pixels in enumerate(session.frames()):
            band[:, index % columns * width :][:, :width] = pixels
            if (index + 1) % columns == 0 or index + 1 == count:
                file.writelines(
                    _chunk(b"IDAT", packer.compress(_filtered(band, session.alpha).data))
                )
                band[:] = 0
            yield
        file.writelines(_chunk(b"IDAT", packer.flush()) + _END)
        batch.draft(atlas).write_text(json.dumps(_atlas(session, columns, rows), indent=1), "utf-8")


def _atlas(session: Session, columns: int, rows: int) -> dict[str, object]:
    width, height = session.project.size
    size, stem = {"w": width, "h": height}, session.settings.output.stem
    frames = [
        {
            "filename": f"{stem}-{index:04d}",
            "frame": {"x": index % columns * width, "y": index // columns * height, **size},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, **size},
            "sourceSize": size,
            "duration": session.delay(index, 1000),
        }
        for index in range(len(session.times))
    ]
    meta = {
        "app": "Smoothstep Studio",
        "image": session.settings.sheet.name,
        "size": {"w": columns * width, "h": rows * height},
        "scale": "1",
        "frameRate": float(session.rate),
    }
    return {"frames": frames, "meta": meta}
