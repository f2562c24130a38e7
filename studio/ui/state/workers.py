"""One of the studio's modules, run as a child process. `foundation/link.py` is the child's side."""

import json
import queue
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import IO

from PySide6.QtCore import QObject, QTimer, Signal

_POLL_MS = 10


def _read(pipe: IO[bytes], take: Callable[[bytes], None]) -> None:
    with pipe:
        for line in pipe:
            take(line)


def _write(pipe: IO[bytes], lines: Iterable[bytes]) -> None:
    with suppress(OSError), pipe:  # the process has ended, which `ended` says
        for line in lines:
            pipe.write(line)
            pipe.flush()


def _on_a_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread


class Worker(QObject):
    """This is no QProcess, because on Windows a Python child cannot read from one's pipes."""

    reported = Signal(str)  # a line of its output
    ended = Signal()  # after its last line

    def __init__(self, module: str, parent: QObject, *arguments: str) -> None:
        super().__init__(parent)
        # -P keeps the working folder, which may hold anyone's files, off the import path.
        command, pipe = [sys.executable, "-P", "-m", module, *arguments], subprocess.PIPE
        self._process = process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe)
        self._orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        self._lines: deque[bytes] = deque()
        self._complaints: deque[bytes] = deque(maxlen=1)
        _on_a_thread(_write, process.stdin, iter(self._orders.get, b""))
        self._readers = [
            _on_a_thread(_read, process.stdout, self._lines.append),
            _on_a_thread(_read, process.stderr, self._complaints.append),
        ]
        self._timer = QTimer(self, interval=_POLL_MS)
        self._timer.timeout.connect(self.catch_up)
        self._timer.start()

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    @property
    def crashed(self) -> bool:
        """Whether it ended otherwise than by Python's own exit."""
        return self._process.returncode not in (None, 0, 1)

    @property
    def last_words(self) -> str:
        """The last line of its errors."""
        return b"".join(self._complaints).decode(errors="replace").strip()

    def send(self, order: object) -> None:
        self._orders.put(json.dumps(order).encode() + b"\n")

    def dismiss(self) -> None:
        """Close its input, so that it tidies up and ends."""
        self._orders.put(b"")

    def catch_up(self) -> None:
        """Signal what has happened since the last time."""
        has_ended = not (self.is_running or any(reader.is_alive() for reader in self._readers))
        while self._lines and self._timer.isActive():
            self.reported.emit(self._lines.popleft().decode(errors="replace"))
        if has_ended and self._timer.isActive():
            self._timer.stop()
            self.dismiss()
            self.ended.emit()

    def end_within(self, seconds: float) -> None:
        """Wait for it to end, kill it if it does not, and signal its end."""
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(seconds)
        self._kill()
        for reader in self._readers:
            reader.join()
        self.catch_up()

    def discard(self) -> None:
        """Kill it, with no more signals."""
        self._timer.stop()
        self._kill()
        self.deleteLater()

    def _kill(self) -> None:
        self.dismiss()
        self._process.kill()
        self._process.wait()
