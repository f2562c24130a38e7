"""Reading users' files with clear errors, and writing them whole or not at all."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from studio.model.errors import StudioError


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise unreadable(path, error) from None
    if len(data) > limit:
        raise StudioError(f"{path} is larger than the limit of {limit >> 10:,} KB.")
    if not data:
        raise StudioError(f"{path} is empty.")
    return data


def unreadable(path: Path, error: OSError) -> StudioError:
    return StudioError(f"Cannot read {path}: {error.strerror}. Check the name and its folder.")


@contextmanager
def staging_folder(target: Path) -> Iterator[Path]:
    """A hidden folder beside `target`, from which finished files can be renamed into place."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".smoothstep-", dir=target.parent) as folder:
            yield Path(folder)
    except OSError as error:
        cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StudioError(
            f"Cannot write {target}: {cause or error}. Choose another place."
        ) from None


@contextmanager
def replacing(target: Path, synced: bool = True) -> Iterator[Path]:
    """A path to write, which takes the place of `target` only if the block finishes."""
    target = Path(os.path.realpath(target))  # write through a link rather than over it
    with staging_folder(target) as folder:
        draft = folder / target.name
        yield draft
        if synced:
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
