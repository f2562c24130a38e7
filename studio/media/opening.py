"""Opening any picture, clip or sound. What a file holds decides how it is read, not its name."""

import os
from bisect import bisect_right
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.files import unreadable
from studio.foundation.fingerprints import fingerprint, is_fresh
from studio.foundation.sequences import Numbering, files_of
from studio.media import cube
from studio.media.base import Media
from studio.media.pictures import stills
from studio.media.pictures.in_memory import InMemory
from studio.media.sound.soundtrack import OnlySound, Soundtrack
from studio.media.text import fonts

SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".avif", ".heic", ".heif", ".svg"),
    *(".gif", ".apng", ".bmp", ".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mts"),
    *(".m2ts", ".ts", ".mpg", ".flv"),
)


def open_media(path: Path) -> Media:
    """The same object for as long as the file, and any that it links to, stays the same."""
    if isinstance(path, InMemory):
        return path.media
    try:
        if not path.exists() and (numbering := Numbering.of_pattern(path)):
            return _open_sequence(path, numbering)
        if not (version := fingerprint(path)):
            if path.stat() and not path.is_file():
                pattern = path / "%04d.png"
                raise StudioError(f"{path} is not a file. For a sequence, write {pattern}.")
            path.open("rb").close()  # to learn why it cannot be read
    except OSError as error:
        raise unreadable(path, error) from None
    return _opening(path, version or "").result().current()


def open_any(path: Path) -> Media | Soundtrack:
    """As `open_media`, but a file that holds only sound is opened too."""
    try:
        return open_media(path)
    except OnlySound:
        return _opening_sound(path, fingerprint(path) or "").result()


def open_all(paths: Iterable[Path]) -> list[Media | Soundtrack]:
    """Several at a time, since opening a clip decodes its first frames."""
    with ThreadPoolExecutor(os.cpu_count()) as threads:
        return list(threads.map(open_any, paths))


def open_sound(path: Path) -> Soundtrack | None:
    """The sound of a sound file or of a clip. None for a picture, or a clip that has none."""
    opened = open_any(path)
    return opened.sound if isinstance(opened, Media) else opened


def required_sound(path: Path) -> Soundtrack:
    if sound := open_sound(path):
        return sound
    raise StudioError(f"{path} has no sound. Name a sound file, or a clip that has some.")


def is_missing(path: Path) -> bool:
    with suppress(StudioError):
        if path.suffix.lower() in fonts.SUFFIXES:
            path = fonts.located(path)
    return not files_of(path)


def check_readable(path: Path) -> None:
    """Check that a picture, a clip, a sound or a font can be read. Raises StudioError."""
    (fonts.open_font if path.suffix.lower() in fonts.SUFFIXES else open_any)(path)


@lru_cache(maxsize=2048)
def _opening(path: Path, version: str) -> Task[Media]:
    return Task(lambda: _open_file(path, version))


@lru_cache(maxsize=2048)
def _opening_sound(path: Path, version: str) -> Task[Soundtrack]:
    from studio.media.sound.probing import probe  # PyAV takes a while to import

    return Task(lambda: probe(path, version))


def _open_file(path: Path, version: str) -> Media:
    if path.suffix.lower() == cube.SUFFIX:
        return cube.Cube(path, version)
    with suppress(OSError):
        if not path.stat().st_size:
            raise StudioError(f"{path} is empty. Name a picture or a clip.")
    with suppress(stills.NotAPicture):
        return stills.open_picture(path, version)
    # These two are imported late, since most projects need neither.
    if path.suffix.lower() == ".svg":
        from studio.media.svg.drawing import Drawing

        return Drawing(path, version)
    from studio.media.clips.video import Video

    return Video(path, version)


def _open_sequence(path: Path, numbering: Numbering) -> Media:
    status = path.parent.stat()
    listing = _listing.__wrapped__ if is_fresh(status) else _listing
    if not (files := listing(numbering, status.st_mtime_ns, status.st_ctime_ns)):
        raise StudioError(f"No file fits {path}. Check the name and how many digits it has.")
    return Sequence(path, *files)


@lru_cache(maxsize=256)
def _listing(numbering: Numbering, *_cache_key: int) -> tuple[list[int], list[Path]] | None:
    found = numbering.existing()
    first = next(iter(found), 0)
    return ([number - first for number in found], list(found.values())) if found else None


class Sequence(Media):
    """Numbered pictures, each opened as a file of its own. A missing one holds the last."""

    def __init__(self, path: Path, numbers: list[int], frames: list[Path]) -> None:
        super().__init__(path, "")
        self.times, self._frames = numbers, frames
        first = open_media(frames[0])
        self.size, self.opaque = first.size, first.opaque

    def length(self, fps: float) -> float:
        return (self.times[-1] + 1) / fps

    def solid_sides(self) -> tuple[bool, bool]:
        return open_media(self._frames[0]).solid_sides()

    def frame_at(self, time: float, fps: float) -> tuple[Media, int]:
        index = max(bisect_right(self.times, time * fps + 0.01) - 1, 0)
        return open_media(self._frames[index]), 0
