"""Reading users' files with clear errors, and writing them whole or not at all."""

import errno
import os
import shutil
import signal
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from studio.foundation.errors import StudioError

_PATIENCE = (0.01, 0.05, 0.2, 0.5)  # seconds between tries to replace a file that is in use


def named_path(name: str | os.PathLike[str]) -> Path:
    """A file's name as a user gave it. Raises ValueError if no file can have that name."""
    text = os.fspath(name)
    try:
        possible = b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        possible = False
    if not possible:
        raise ValueError(f"{text[:80]!a} has a character that a file's name cannot have")
    return Path(os.path.expanduser(text))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_fifo():  # opening it would wait for a writer
            raise StudioError(f"{path} is a pipe. Save it as a file first.")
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
    # Windows words one cause in two ways, by which call met it.
    is_missing = isinstance(error, FileNotFoundError)
    cause = os.strerror(errno.ENOENT) if is_missing else error.strerror or error
    return StudioError(f"Cannot read {path}: {cause}. Check the name and its folder.")


class ReadOnlyError(StudioError):
    """The file to be replaced is write-protected."""


def refuse_read_only(path: Path) -> None:
    """Renaming over a file ignores its permissions, and so does the administrator."""
    if path.is_file() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise ReadOnlyError(f"{path} is read-only. Choose another name.")


@contextmanager
def _staging_folder(target: Path) -> Iterator[Path]:
    """A hidden folder beside `target`, from which finished files can be renamed into place."""
    # On Windows, `tempfile` tries for ever in a folder that denies writes. Its mode of 0o700 also
    # makes a folder whose files stay private after they have left it.
    folder = target.parent / f".smoothstep-{os.urandom(6).hex()}"
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        folder.mkdir(0o740)
        try:
            yield folder
        finally:
            shutil.rmtree(folder, ignore_errors=True)
    except OSError as error:
        cause = "its folder is a file" if isinstance(error, FileExistsError) else error.strerror
        raise StudioError(
            f"Cannot write {target}: {cause or error}. Choose another place."
        ) from None


def _move(source: Path, destination: Path, name: Path) -> None:
    """Windows moves no file that is open, and a virus scanner opens each new one for a moment."""
    for seconds in _PATIENCE:
        with suppress(PermissionError):
            source.replace(destination)
            return
        time.sleep(seconds)
    raise StudioError(
        f"Cannot replace {name}: another program has it open, or it is someone else's. "
        "Close it there, or choose another name."
    )


@contextmanager
def replacing(target: Path) -> Iterator[Path]:
    """A path to write, which takes the place of `target` only if the block finishes."""
    target = Path(os.path.realpath(target))  # write through a link rather than over it
    with _staging_folder(target) as folder:
        refuse_read_only(target)
        draft = folder / target.name
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        _move(draft, target, target)


class Batch:
    """Files of one folder that replace the old ones all together, or not at all."""

    def __init__(self, staging: Path) -> None:
        self._staging = staging
        self._drafts: dict[Path, Path] = {}
        self._removed: set[Path] = set()

    def draft(self, target: Path) -> Path:
        """Where to write the file that will become `target`."""
        return self._drafts.setdefault(target, self._staging / f"new-{len(self._drafts)}")

    def remove(self, path: Path) -> None:
        self._removed.add(path)

    def commit(self) -> None:
        old = [path for path in {*self._drafts, *self._removed} if os.path.lexists(path)]
        for path in old:
            refuse_read_only(path)
            if path.is_dir():
                raise StudioError(f"{path} is a folder. Choose another name.")
        # All the old go before any new one comes, so that not even a power cut mixes them.
        moves = [(path, self._staging / f"old-{path.name}", path) for path in old]
        moves += [(draft, target, target) for target, draft in self._drafts.items()]
        done = []
        with _signals_deferred():
            try:
                for source, destination, name in moves:
                    _move(source, destination, name)
                    done.append((source, destination, name))
            except BaseException:
                for source, destination, name in reversed(done):
                    _move(destination, source, name)
                raise


@contextmanager
def replacing_together(beside: Path) -> Iterator[Batch]:
    """A batch for the folder of `beside`, committed only if the block finishes."""
    with _staging_folder(beside) as folder:
        batch = Batch(folder)
        yield batch
        batch.commit()


@contextmanager
def _signals_deferred() -> Iterator[None]:
    """Ctrl-C or a polite kill takes effect after the block."""
    if threading.current_thread() is not threading.main_thread():
        yield  # only the main thread is interrupted
        return
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield
    finally:
        for kind, handler in handlers.items():
            signal.signal(kind, handler)
        if received:
            signal.raise_signal(received[0])
