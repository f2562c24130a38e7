"""Autosave. Each open window keeps a copy of unsaved work, under a lock that dies with it."""

import json
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from studio.animation.values import new_id
from studio.document import storage
from studio.foundation.errors import StudioError
from studio.foundation.files import replacing
from studio.foundation.paths import data_folder
from studio.ui.state.editor import Editor

_DELAY_MS = 1000


def _lock(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its owner frees it
    return lock


@dataclass(frozen=True)
class Orphan:
    """Work left by a window that did not close."""

    copy: Path

    @property
    def origin(self) -> Path | None:
        try:
            return Path(json.loads(self.copy.with_suffix(".origin").read_bytes()))
        except (OSError, ValueError, TypeError):
            return None

    @property
    def origin_fingerprint(self) -> str | None:
        """The fingerprint of the file when this work began from it."""
        try:
            return self.copy.with_suffix(".fingerprint").read_text()
        except (OSError, ValueError):
            return None

    def discard(self) -> None:
        for suffix in (storage.SUFFIX, ".origin", ".fingerprint"):
            self.copy.with_suffix(suffix).unlink(missing_ok=True)


def orphans() -> list[Orphan]:
    """The newest first."""
    found = []
    for copy in (data_folder() / "recovery").glob(f"*{storage.SUFFIX}"):
        if (lock := _lock(copy)).tryLock(0):
            found.append(Orphan(copy))
            lock.unlock()
    return sorted(found, key=lambda orphan: -orphan.copy.stat().st_mtime)


class Autosave(QObject):
    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._copy = data_folder() / "recovery" / f"{new_id()}{storage.SUFFIX}"
        self._lock = _lock(self._copy)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.save)
        editor.history.indexChanged.connect(self._schedule)
        editor.history.cleanChanged.connect(self._schedule)

    def _schedule(self) -> None:
        if not self._timer.isActive():  # not restarted, so that steady editing is saved too
            self._timer.start()

    def save(self) -> bool:
        editor = self._editor
        if editor.history.isClean():
            self.clear()
            return True
        try:
            with replacing(self._copy.with_suffix(".origin")) as draft:
                draft.write_text(json.dumps(editor.path and str(editor.path)))
            with replacing(self._copy.with_suffix(".fingerprint")) as draft:
                draft.write_text(editor.saved_as or "")
            if not self._lock.isLocked():
                self._lock.tryLock(0)
            with replacing(self._copy) as draft:
                draft.write_bytes(storage.dumps(editor.committed))
        except StudioError as error:
            editor.message.emit(f"Autosave failed. {error}")
            return False
        return True

    def clear(self) -> None:
        self._timer.stop()
        if self._lock.isLocked():
            Orphan(self._copy).discard()
            self._lock.unlock()
