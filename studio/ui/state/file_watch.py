"""Notices when the project's files change, go missing or come back."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from studio.document.project import Project
from studio.foundation.background import Task
from studio.foundation.errors import StudioError
from studio.foundation.fingerprints import fingerprint
from studio.media.opening import is_missing, open_any
from studio.media.sound.soundtrack import Soundtrack
from studio.media.svg.links import NotAllowed
from studio.media.text import fonts

_SETTLE_MS = 80  # programs save in several steps, so wait for the last


@dataclass(frozen=True)
class FileState:
    version: object = None
    problems: tuple[str, ...] = ()
    needs_consent: Path | None = None
    sources: tuple[Path, ...] = ()
    has_sound: bool = False


def _state_of(path: Path) -> FileState:
    if is_missing(path):
        return FileState("missing")
    try:
        if path.suffix.lower() in fonts.SUFFIXES:
            font = fonts.located(path)
            return FileState(fingerprint(font), sources=(font,))
        media = open_any(path)
    except StudioError as error:
        return FileState(
            None, (str(error),), error.linked if isinstance(error, NotAllowed) else None
        )
    notes, sources = tuple(media.notes), tuple(media.files)
    if isinstance(media, Soundtrack):
        return FileState(media.files, notes, None, sources, has_sound=True)
    return FileState((media.files, len(media.times)), notes, None, sources, bool(media.sound))


class FileWatch(QObject):
    changed = Signal()
    looked = Signal()

    def __init__(self, project: Callable[[], Project], parent: QObject) -> None:
        super().__init__(parent)
        self._project = project
        self.states: dict[Path, FileState] = {}
        self.missing: list[Path] = []
        self._named: set[Path] = set()
        self._shown: set[Path] = set()
        self._looking: Task[dict[Path, FileState]] | None = None
        self._due = False
        self._timer = QTimer(self, interval=_SETTLE_MS)
        self._timer.timeout.connect(self._advance)
        self._watcher = QFileSystemWatcher(self)
        self._watcher.fileChanged.connect(self.look)
        self._watcher.directoryChanged.connect(self.look)
        # A network drive tells no watcher, so also look when the user comes back to the studio.
        if isinstance(application := QGuiApplication.instance(), QGuiApplication):
            application.applicationStateChanged.connect(self.look)

    @property
    def has_sound(self) -> bool:
        return any(state.has_sound for state in self.states.values())

    def has_sound_in(self, path: Path) -> bool:
        return path in self.states and self.states[path].has_sound

    def follow_project(self) -> None:
        """A missing file is named as soon as the project names it."""
        if (named := self._project().files()) != self._named:
            fresh = filter(is_missing, named - self._named)
            self.missing = sorted(named.intersection(self.missing).union(fresh))
            self._named = named
            self.states = {path: state for path, state in self.states.items() if path in named}
            self.look()

    def follow_frame(self, files: set[Path]) -> None:
        """Also watch these, such as the one frame of a sequence that is on show."""
        if files != self._shown:
            self._shown = files
            self._watch()

    def look(self) -> None:
        fonts.look_again()
        self._due = True
        if not self._timer.isActive():
            self._timer.start()

    def _advance(self) -> None:
        if self._looking:
            if not self._looking.future.done():
                return
            looking, self._looking = self._looking, None
            self._take(looking.result())
        if self._due:
            self._watch()
            paths, self._due = sorted(self._named), False
            self._looking = Task(lambda: {path: _state_of(path) for path in paths})
        else:
            self._timer.stop()

    def _take(self, states: dict[Path, FileState]) -> None:
        if states.keys() == self._named and states != self.states:
            self.states = states
            self.missing = [path for path, state in states.items() if state.version == "missing"]
            self._watch()
            self.changed.emit()
        self.looked.emit()

    def _watch(self) -> None:
        """Folders too, since a file that is saved by renaming drops out of the watcher."""
        files = self._named.union(self._shown, *(s.sources for s in self.states.values()))
        folders = {next(filter(os.path.isdir, path.parents), path) for path in files}
        wanted = {str(path) for path in files | folders if os.path.exists(path)}
        watched = {*self._watcher.files(), *self._watcher.directories()}
        if watched - wanted:
            self._watcher.removePaths(list(watched - wanted))
        if wanted - watched:
            self._watcher.addPaths(list(wanted - watched))
