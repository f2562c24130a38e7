"""The one identity of a file's contents. Caches, saving and exports all compare this."""

import ctypes
import hashlib
import os
import stat
import sys
import time
from functools import lru_cache
from pathlib import Path

from studio.foundation.errors import StudioError

_READ_WHOLE = 32 << 20
_READ_OF_EACH_END = 1 << 20
_WINDOWS_1970 = 116_444_736_000_000_000
_CLOCK_TICK = 0.05  # seconds within which a file can change again and keep its timestamps


def fingerprint(path: Path) -> str | None:
    """Equal for as long as the file holds the same bytes. None if it cannot be read."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            return None
        touched = _touched_at(path, status)
        digest = _digest.__wrapped__ if is_fresh(status) or _is_recent(touched) else _digest
        return digest(path, status.st_size, status.st_mtime_ns, (status.st_ino, touched))
    except OSError:
        return None


def changed(path: Path) -> StudioError:
    return StudioError(f"{path} changed while it was being read. Try again.")


def is_fresh(status: os.stat_result) -> bool:
    """Whether it changed so lately that its timestamps cannot vouch for it."""
    return _is_recent(max(status.st_mtime_ns, status.st_ctime_ns))


def _is_recent(nanoseconds: int) -> bool:
    return abs(time.time() - nanoseconds / 1e9) < _CLOCK_TICK


def _touched_at(path: Path, status: os.stat_result) -> int:
    """When a file last changed, in nanoseconds, even if its time of writing was then put back."""
    if sys.platform == "win32":  # where `st_ctime` is when it was made
        import msvcrt

        times = (ctypes.c_int64 * 5)()  # FILE_BASIC_INFO
        with path.open("rb", buffering=0) as file:
            handle = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno()))
            ctypes.windll.kernel32.GetFileInformationByHandleEx(handle, 0, times, 40)
        return (times[3] - _WINDOWS_1970) * 100
    return status.st_ctime_ns


@lru_cache(maxsize=1 << 16)
def _digest(path: Path, size: int, modified: int, _cache_key: object) -> str:
    with path.open("rb") as file:
        if size <= _READ_WHOLE:
            return hashlib.file_digest(file, "sha256").hexdigest()[:32]
        # A long clip would take too long to read, so its time of writing stands for its middle.
        head = file.read(_READ_OF_EACH_END)
        file.seek(size - _READ_OF_EACH_END)
        return hashlib.sha256(b"%d %d" % (size, modified) + head + file.read()).hexdigest()[:32]
