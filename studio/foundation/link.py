"""A worker process's line to the window: orders come in and reports go out, as lines of JSON."""

import json
import os
import queue
import threading
from typing import Any, BinaryIO


class Dismissed(Exception):
    """The window has closed the line, or is gone."""


class Link:
    def __init__(self) -> None:
        """Takes the pipes off standard input and output.

        So nothing that a library prints is taken for a report. And on Windows, loading a library
        would wait for as long as a thread was reading standard input.
        """
        orders, self._reports = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb", 0)
        with open(os.devnull, "rb") as nothing:
            os.dup2(nothing.fileno(), 0)
        os.dup2(2, 1)
        self._orders: queue.SimpleQueue[bytes] = queue.SimpleQueue()
        threading.Thread(target=self._listen, args=(orders,), daemon=True).start()

    def _listen(self, orders: BinaryIO) -> None:
        with orders:
            for line in orders:
                self._orders.put(line)
        self._orders.put(b"")

    def order(self, seconds: float | None = None) -> Any:
        """The next order, or None if none comes in time. Raises Dismissed after the last."""
        try:
            line = self._orders.get(timeout=seconds)
        except queue.Empty:
            return None
        if not line.endswith(b"\n"):
            self._orders.put(b"")
            raise Dismissed
        return json.loads(line)

    def report(self, **fields: object) -> None:
        try:
            self._reports.write(json.dumps(fields).encode() + b"\n")
        except OSError:
            raise Dismissed from None
