"""Opening any picture or clip. What a file holds decides how it is read, not its name."""

from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from studio.media import fonts, pictures
from studio.media.base import Media
from studio.model.errors import StudioError
from studio.model.files import unreadable
from studio.model.sequences import Numbering, files_of

SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".webp", ".tif", ".tiff", ".avif", ".heic", ".heif", ".svg"),
    *(".gif", ".apng", ".bmp", ".mp4", ".m4v", ".mov", ".webm", ".mkv", ".avi", ".mts"),
    *(".mpg", ".flv"),
)


def open_media(path: Path) -> Media:
    """The same object for as long as the file stays the same."""
    try:
        numbering = None if path.exists() else Numbering.of_pattern(path)
        status = (path.parent if numbering else path).stat()
    except OSError as error:
        raise unreadable(path, error) from None
    if not (numbering or path.is_file()):
        raise StudioError(f"{path} is not a file. For a sequence, write {path / '%04d.png'}.")
    if not (numbering or status.st_size):
        raise StudioError(f"{path} is empty. Name a picture or a clip.")
    return _opened(path, (status.st_mtime_ns, status.st_size), numbering)


def is_missing(path: Path) -> bool:
    with suppress(StudioError):
        if path.suffix.lower() in fonts.SUFFIXES:
            path = fonts.located(path)
    return not files_of(path)


def check_readable(path: Path) -> None:
    """Of any file that a project can name."""
    (fonts.open_font if path.suffix.lower() in fonts.SUFFIXES else open_media)(path)


@lru_cache(maxsize=2048)
def _opened(path: Path, version: object, numbering: Numbering | None) -> Media:
    if numbering:
        if not (files := numbering.existing()):
            raise StudioError(f"No file fits {path}. Check the name and how many digits it has.")
        return pictures.Sequence(path, version, files)
    try:
        return pictures.open_picture(path, version)
    except pictures.NotAPicture:
        pass
    # These two are imported late, since most projects need neither.
    if path.suffix.lower() == ".svg":
        from studio.media.drawings import Drawing

        return Drawing(path, version)
    from studio.media.video import Video

    return Video(path, version)
