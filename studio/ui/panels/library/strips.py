"""The library's strips of frames: which show the user's pictures, and which is drawn next."""

import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, QRect, QTimer, Signal
from PySide6.QtGui import QImageReader, QPixmap, QPixmapCache

from studio.document.entries import Entry
from studio.export import thumbnails
from studio.foundation.paths import SAMPLES
from studio.ui.state.editor import Editor
from studio.ui.state.workers import Worker

_SETTLE_MS, _IDLE_MS = 150, 20_000


def _source(entry: Entry) -> thumbnails.Source:
    return entry.source if isinstance(entry.source, Path) else entry.load()


class Strips(QObject):
    changed = Signal()

    def __init__(self, editor: Editor, wanted: Callable[[], Iterable[Entry]], parent: QObject):
        """`wanted` gives the entries that should have a strip, the most urgent first."""
        super().__init__(parent)
        self._editor, self._wanted = editor, wanted
        self._pictures: list[Path] = []
        self._paths: dict[Entry, Path] = {}
        self._ready: dict[str, Path] = {}  # by id. An old one stays until the new one is drawn
        self._ordered: set[Path] = set()  # one that fails is not ordered again
        self._worker: Worker | None = None
        self._is_on = self._is_busy = False
        self._settling = QTimer(self, interval=_SETTLE_MS, singleShot=True)
        self._settling.timeout.connect(self._order_next)
        self._idle = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._idle.timeout.connect(self._end_worker)
        editor.changed.connect(self.look_again)
        editor.files.changed.connect(self._forget)

    def start(self) -> None:
        self._is_on, self._pictures = True, self._users_pictures()
        self._forget()

    def stop(self) -> None:
        self._is_on = False
        self._end_worker()

    def look_again(self) -> None:
        self._settling.start()

    def strip(self, entry: Entry) -> Path | None:
        if self._ready.get(entry.id) != (path := self._path(entry)):
            with suppress(OSError):
                os.utime(path)  # the cache drops what was used longest ago
                self._ready[entry.id] = path
                self._ordered.discard(path)
        return self._ready.get(entry.id)

    def poster(self, entry: Entry) -> QPixmap | None:
        if not (path := self.strip(entry)):
            return None
        if not QPixmapCache.find(str(path), poster := QPixmap()):
            reader, (width, height) = QImageReader(str(path)), thumbnails.SIZE
            reader.setClipRect(QRect(0, thumbnails.POSTER * height, width, height))
            QPixmapCache.insert(str(path), poster := QPixmap.fromImageReader(reader))
        return None if poster.isNull() else poster

    def _path(self, entry: Entry) -> Path:
        if entry not in self._paths:
            self._paths[entry] = thumbnails.strip_path(_source(entry), self._pictures)
        return self._paths[entry]

    def _users_pictures(self) -> list[Path]:
        """The design's first two, or else those that effects were last tried on."""
        shown = [layer.file for layer in self._editor.committed.tree.layers if layer.file]
        for paths in (shown, self._editor.pictures):
            if own := [p for p in dict.fromkeys(paths) if p.parent != SAMPLES and p.is_file()]:
                return own[:2]
        return []

    def _forget(self) -> None:
        self._paths.clear()
        self.changed.emit()
        self.look_again()

    def _order_next(self) -> None:
        if not self._is_on or self._is_busy:
            return
        if (pictures := self._users_pictures()) != self._pictures:
            self._pictures = pictures
            self._forget()
        for entry in self._wanted():
            if (path := self._path(entry)) not in self._ordered and not path.exists():
                self._ordered.add(path)
                self._is_busy = True
                self._idle.stop()
                self._running_worker().send(thumbnails.order(_source(entry), self._pictures))
                return
        self._idle.start()

    def _running_worker(self) -> Worker:
        if not self._worker:
            self._worker = Worker(thumbnails.__name__, self)
            self._worker.reported.connect(self._drawn)
            self._worker.ended.connect(self._end_worker)
            self._worker.ended.connect(self.look_again)  # a shader crashed it
        return self._worker

    def _drawn(self) -> None:
        self._is_busy = False
        self.changed.emit()
        self._order_next()

    def _end_worker(self) -> None:
        worker, self._worker, self._is_busy = self._worker, None, False
        if worker:
            worker.discard()
