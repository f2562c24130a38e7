"""Slow work, such as opening a long clip, that the window must not wait for."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Generic, TypeVar

from studio.foundation.errors import StudioError

Result = TypeVar("Result")
_GRACE = 0.03  # seconds; most work is done by then, and so never shows as pending
_may_wait = ContextVar("may_wait", default=True)


class Pending(Exception):
    """A task is still running. Ask again once `future` is done."""

    def __init__(self, future: Future[Result]) -> None:
        super().__init__()
        self.future = future


@contextmanager
def without_waiting() -> Iterator[None]:
    """In this block, asking for the result of an unfinished task raises `Pending`."""
    token = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(token)


def may_wait() -> bool:
    return _may_wait.get()


class Task(Generic[Result]):
    """Starts at once, on a thread of its own."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self.future: Future[Result] = Future()
        self._overdue_at = time.monotonic() + _GRACE
        threading.Thread(target=self._run, args=(work,), daemon=True).start()

    def _run(self, work: Callable[[], Result]) -> None:
        try:
            self.future.set_result(work())
        except BaseException as error:
            self.future.set_exception(error)

    def result(self) -> Result:
        grace = max(self._overdue_at - time.monotonic(), 0)
        if not (_may_wait.get() or wait([self.future], grace).done):
            raise Pending(self.future)
        if isinstance(error := self.future.exception(), StudioError):
            raise error.with_traceback(None)  # which would grow at every asking
        return self.future.result()
