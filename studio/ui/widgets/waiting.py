"""Slow work that a command needs before it can go on. The window keeps drawing meanwhile."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from typing import Any, TypeVar

from PySide6.QtCore import QEventLoop, QObject, Qt, QTimer
from PySide6.QtWidgets import QApplication

from studio.foundation.background import Pending, Task, without_waiting

Result = TypeVar("Result")
_LOOK_MS = 50


def wait_for(future: Future[Any]) -> None:
    if wait([future], 0.05).done:
        return
    QApplication.setOverrideCursor(Qt.CursorShape.BusyCursor)
    try:
        while not wait([future], 0.01).done:
            # Clicks and keys are held back, so that no second command starts inside this one.
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    finally:
        QApplication.restoreOverrideCursor()


def when_done(future: Future[Any], owner: QObject, then: Callable[[], object]) -> None:
    """Call `then` later, on the window's thread, unless `owner` has gone by then."""

    def look() -> None:
        if future.done():
            then()
        else:
            when_done(future, owner, then)

    QTimer.singleShot(_LOOK_MS, owner, look)


def in_background(work: Callable[[], Result]) -> Result:
    task = Task(work)
    wait_for(task.future)
    return task.result()


def when_ready(work: Callable[[], Result]) -> Result:
    """Do work on the window's thread, once the slow tasks that it needs have finished."""
    while True:
        try:
            with without_waiting():
                return work()
        except Pending as pending:
            wait_for(pending.future)
