"""Bringing users' shaders into the project, and following their files."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import get_args

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from studio.document import presets
from studio.document.edits import shader_edits
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.library import collections, user_folder
from studio.library.headers import Effect, Kind, parse_effect
from studio.shaders.source_files import read_source
from studio.ui.actions import commands
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import menu_item
from studio.ui.widgets.waiting import when_ready


def use(editor: Editor, effect: Effect, path: Path | None = None) -> None:
    preset = presets.as_preset(effect)
    effect_id = shader_edits.free_id(editor.committed, effect.id, effect.source)
    if editor.is_untouched:
        commands.try_preset(editor, preset)
        effect_id = effect.id
    else:
        commands.add_preset(editor, preset)
    if path:
        editor.link_shader(effect_id, path)


def use_file(editor: Editor, path: Path) -> None:
    try:
        use(editor, user_folder.read_shader(path), path)
    except StudioError as error:
        editor.message.emit(str(error))


def use_text(editor: Editor, source: str) -> None:
    try:
        use(editor, parse_effect("pasted.glsl", source.replace("\r\n", "\n")))
        editor.message.emit("Pasted a shader. Ctrl+U shows its source.")
    except StudioError as error:
        editor.message.emit(
            f"The clipboard holds no keyframes, picture or shader to paste. {error}"
        )


def fill_templates(menu: QMenu, editor: Editor) -> None:
    def start(kind: str) -> None:
        use(editor, user_folder.template(kind))
        editor.source_wanted.emit()

    for kind in get_args(Kind):
        menu_item(menu, kind.capitalize(), partial(start, kind))


def add_collection(editor: Editor, path: Path) -> None:
    try:
        folder, count = collections.add_collection(path)
    except StudioError as error:
        editor.message.emit(str(error))
        return
    editor.presets_changed.emit()
    editor.message.emit(f"Added {count} shaders to the library, under {folder.name}.")


def ask_for_collection(editor: Editor, parent: QWidget, archive: bool) -> None:
    if archive:
        name = QFileDialog.getOpenFileName(
            parent, "Add shaders", "", "Archives (*.tgz *.tar.gz *.zip)"
        )[0]
    else:
        name = QFileDialog.getExistingDirectory(parent, "Add shaders")
    if name:
        add_collection(editor, Path(name))


def show_folder() -> None:
    with suppress(OSError):
        user_folder.folder().mkdir(parents=True, exist_ok=True)
    QDesktopServices.openUrl(QUrl.fromLocalFile(user_folder.folder()))


def change_source(
    editor: Editor, project: Project, effect_id: str, source: str, typed: bool = True
) -> str:
    """Commit new source if it works, and otherwise as a draft. Returns what is wrong with it."""
    fault, stash = "", dict(editor.stash)
    try:
        changed = shader_edits.with_source(project, effect_id, source, stash)
        when_ready(lambda: editor.try_drawing(changed, effect_id))
        editor.stash = stash
    except StudioError as error:
        fault, changed = str(error), shader_edits.with_draft(project, effect_id, source)
    editor.commit(
        "Edit shader" if typed else "Reload shader", changed, effect_id if typed else None
    )
    return fault


class Watcher(QObject):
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
        files = list(self._editor.shader_files.values())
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
        for effect_id, path in editor.shader_files.items():
            with suppress(StudioError):
                source = read_source(path)
                if source != self._known.get(path) and effect_id in editor.committed.shaders:
                    self._known[path] = source
                    fault = change_source(editor, editor.committed, effect_id, source, False)
                    editor.message.emit(fault or f"Reloaded {path.name}. Undo takes it back.")
        if (listed := user_folder.library_files()) != self._listed:
            self._listed = listed
            editor.presets_changed.emit()
        self._watch()
