"""Open clips. Each layer keeps its own place in its file, for as long as it shows."""

import threading
from collections.abc import Callable, Container, Hashable, Iterator
from contextlib import closing, contextmanager
from typing import Any, Protocol, TypeVar


class _Closable(Protocol):
    def close(self) -> None: ...


Reader = TypeVar("Reader", bound=_Closable)


class Playhead:
    """Holds at most one open reader."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._media: object = None
        self._reader: Any = None

    @contextmanager
    def reading(self, media: object, start: Callable[[], Reader]) -> Iterator[Reader]:
        with self._lock:
            if media is not self._media:
                self.close()
                self._reader, self._media = start(), media
            try:
                yield self._reader
            except BaseException:
                self.close()  # its place is no longer known
                raise

    def close(self) -> None:
        with self._lock:
            if self._reader:
                self._reader.close()
            self._reader = self._media = None


@contextmanager
def reading(
    playhead: Playhead | None, media: object, start: Callable[[], Reader]
) -> Iterator[Reader]:
    """The playhead's reader of a file, or without a playhead one for this block alone."""
    with playhead.reading(media, start) if playhead else closing(start()) as reader:
        yield reader


class Playheads:
    def __init__(self) -> None:
        self._by_use: dict[Hashable, Playhead] = {}

    def of(self, use: Hashable) -> Playhead:
        return self._by_use.setdefault(use, Playhead())

    def keep_only(self, uses: Container[Hashable]) -> None:
        for use in list(self._by_use):
            if use not in uses and (playhead := self._by_use.pop(use, None)):
                playhead.close()

    def close(self) -> None:
        self.keep_only(())
