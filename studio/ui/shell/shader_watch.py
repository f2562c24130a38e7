"""Following the files of the user's shaders."""

from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer

from studio.foundation.errors import StudioError
from studio.library import user_folder
from studio.shaders.source_files import read_source
from studio.shaders.sources import edited
from studio.ui.actions.shader_source import change_source, files_of, latest_source
from studio.ui.state.editor import Editor


class ShaderWatch(QObject):
    """Reloads shaders that are edited elsewhere, and the library when its folder changes."""

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._watcher = QFileSystemWatcher(self)
        self._known: dict[Path, str] = {}
        self._listed: object = None
        # Editors save in several steps, so wait for the last.
        self._settle = QTimer(self, singleShot=True, interval=80)
        self._settle.timeout.connect(self._reload)
        for signal in (self._watcher.fileChanged, self._watcher.directoryChanged):
            signal.connect(lambda: self._settle.start())
        editor.shader_linked.connect(self._watch)

    def start(self) -> None:
        with suppress(OSError):
            user_folder.folder().mkdir(parents=True, exist_ok=True)
        self._listed = user_folder.library_files()
        self._watch()

    def _watch(self) -> None:
        """Folders too, since a file that is saved by renaming drops out of the watcher."""
        project, linked = self._editor.committed, self._editor.shader_files
        files = list(linked.values())
        for effect_id in linked.keys() & project.shaders.keys():
            files += files_of(latest_source(project, effect_id), linked[effect_id])
        for path in files:
            with suppress(StudioError):
                self._known.setdefault(path, read_source(path))
        wanted = {
            str(p) for p in (user_folder.folder(), *files, *(f.parent for f in files)) if p.exists()
        }
        if new := wanted - {*self._watcher.files(), *self._watcher.directories()}:
            self._watcher.addPaths(list(new))

    def _reload(self) -> None:
        editor = self._editor
        known = dict(self._known)  # two of the project's shaders may share a file
        for effect_id, own in editor.shader_files.items():
            if effect_id not in editor.committed.shaders:
                continue
            for path, (name, _) in files_of(
                latest_source(editor.committed, effect_id), own
            ).items():
                with suppress(StudioError):
                    if (text := read_source(path)) != known.get(path):
                        self._known[path] = text
                        source = edited(latest_source(editor.committed, effect_id), name, text)
                        fault = change_source(editor, editor.committed, effect_id, source, False)
                        editor.message.emit(fault or f"Reloaded {path.name}. Undo takes it back.")
        if (listed := user_folder.library_files()) != self._listed:
            self._listed = listed
            editor.presets_changed.emit()
        self._watch()
