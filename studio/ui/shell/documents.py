"""Opening and saving, without ever losing work."""

from datetime import datetime
from functools import partial
from itertools import count
from pathlib import Path
from typing import cast

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from studio import api
from studio.document import storage
from studio.document.project import Project
from studio.export import collecting
from studio.foundation.errors import StudioError
from studio.foundation.files import ReadOnlyError
from studio.foundation.fingerprints import fingerprint
from studio.library import user_folder
from studio.ui.actions import shader_import
from studio.ui.shell import recovery
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item
from studio.ui.widgets.questions import choose, confirm, may_write, tell
from studio.ui.widgets.waiting import in_background

_RECENT = 10
_PROJECTS = "Projects (*.smooth)"


class Documents:
    def __init__(self, editor: Editor, settings: QSettings, window: QWidget) -> None:
        self._editor, self.settings, self._window = editor, settings, window
        self.autosave = recovery.Autosave(editor, window)
        if editor.path:
            self._remember(editor.path)

    def may_leave(self) -> bool:
        """Ask about unsaved work. False if the user wants to stay with it."""
        editor = self._editor
        if editor.history.isClean():
            return True
        name = editor.path.name if editor.path else "this design"
        text = f"Save the changes to {name}?"
        answer = choose(self._window, "Unsaved changes", text, "Save", "Don't save", "Cancel")
        return self.save() if answer == "Save" else answer == "Don't save"

    def new(self) -> None:
        if self.may_leave():
            self._editor.playback.pause()
            self._editor.open(Project())

    def open(self, path: Path | None = None, as_copy: bool = False) -> None:
        if path is None:
            kinds = (
                "Projects and shaders (*.smooth *.glsl *.frag *.fs *.json *.metal);;All files (*)"
            )
            name = QFileDialog.getOpenFileName(self._window, "Open", self._folder(), kinds)[0]
            if not name:
                return
            path = Path(name)
        if not self.may_leave():  # first, since saving may change the very file that is opened
            return
        try:
            version = fingerprint(path)  # first, so that a change meanwhile is not missed
            project = api.load(path)
        except StudioError as error:
            if draft := shader_import.metal_draft(path):
                self._editor.open(Project())
                shader_import.use_draft(self._editor, draft, path)
            else:
                tell(self._window, "Cannot open", str(error)).exec()
            return
        is_own = path.suffix.lower() == storage.SUFFIX and not as_copy
        self._editor.open(project, path.absolute() if is_own else None)
        self._editor.saved_as = version
        self._editor.playback.play()
        if path.suffix.lower() in user_folder.SUFFIXES:
            self._editor.link_shader(path.name, path)
            shader_import.show_stray_light(self._editor)
        if is_own:
            self._remember(path.absolute())

    def save(self) -> bool:
        path = self._editor.path
        if not path:
            return self.save_as()
        if fingerprint(path) in (None, self._editor.saved_as):
            return self._save_to(path)
        names = (path.with_stem(f"{path.stem} {number}") for number in count(2))
        other = next(name for name in names if not name.exists())
        text = (
            f"{path.name} has changed on disk since it was opened here. "
            f"To keep both, this version is saved as {other.name}."
        )
        answer = choose(
            self._window, "The file has changed", text, "Keep both", "Replace", "Cancel"
        )
        return answer != "Cancel" and self._save_to(other if answer == "Keep both" else path)

    def save_as(self) -> bool:
        start = self._editor.path or Path(self._folder(), f"Untitled{storage.SUFFIX}")
        name, _ = QFileDialog.getSaveFileName(self._window, "Save", str(start), _PROJECTS)
        if not name or name.lower().endswith(storage.SUFFIX):
            return bool(name) and self._save_to(Path(name))
        path = Path(name + storage.SUFFIX)  # a name that the dialog has not asked about
        return may_write(self._window, path) and self._save_to(path)

    def _save_to(self, path: Path) -> bool:
        editor = self._editor
        project = editor.committed
        try:
            in_background(lambda: collecting.save(project, path))
        except ReadOnlyError:
            text = f"{path} is read-only. Save your changes under another name."
            return confirm(self._window, "Cannot save", text, "Save as…") and self.save_as()
        except StudioError as error:
            tell(self._window, "Cannot save", str(error)).exec()
            return False
        editor.path, editor.saved_as = path, fingerprint(path)
        editor.history.setClean()
        self.autosave.clear()
        self._remember(path)
        editor.saved.emit()
        editor.message.emit(f"Saved {path}")
        return True

    def collect(self) -> None:
        """Copy the project and all of its files to a folder. The window stays on the original."""
        editor, window, project = self._editor, self._window, self._editor.committed
        if not (folder := QFileDialog.getExistingDirectory(window, "Collect in", self._folder())):
            return
        name = editor.path.stem if editor.path else Path(folder).name or "Untitled"
        path = Path(folder, name + storage.SUFFIX)
        if not may_write(window, path):
            return
        editor.message.emit(f"Collecting in {folder}…")
        try:
            in_background(lambda: collecting.collect(project, path))
        except StudioError as error:
            editor.message.emit("")
            tell(window, "Cannot collect the files", str(error)).exec()
        else:
            editor.message.emit(f"Collected the project and its files in {folder}")

    def recent(self) -> list[str]:
        return cast(list[str], self.settings.value("recent", [], list))

    def _folder(self) -> str:
        return str(next((Path(name).parent for name in self.recent()), Path.home()))

    def _remember(self, path: Path) -> None:
        self.settings.setValue("recent", list(dict.fromkeys([str(path), *self.recent()]))[:_RECENT])

    def fill_recent(self, menu: QMenu) -> None:
        for path in map(Path, self.recent()):
            menu_item(menu, f"{path.name}\t{path.parent.name}", partial(self.open, path))
        if menu.isEmpty():
            menu.addAction("Nothing yet").setEnabled(False)

    def fill_bundled(self, folder: Path, menu: QMenu) -> None:
        paths = sorted(folder.glob("*.smooth"), key=lambda path: int(path.name.partition("-")[0]))
        for number, path in enumerate(paths, 1):
            title = storage.load(path).notes.partition("\n")[0]
            menu_item(menu, f"{number}.  {title}", partial(self.open, path, as_copy=True))

    def offer_recovery(self) -> None:
        for orphan in recovery.orphans():
            name = orphan.origin.name if orphan.origin else "an untitled design"
            when = datetime.fromtimestamp(orphan.copy.stat().st_mtime)
            text = f"The studio closed with unsaved changes to {name}, from {when:%d %B, %H:%M}."
            answer = choose(
                self._window, "Recover your work", text, "Recover", "Discard", "Ask next time"
            )
            if answer == "Discard":
                orphan.discard()
            elif answer != "Recover" or self._recover(orphan):
                return

    def _recover(self, orphan: recovery.Orphan) -> bool:
        try:
            self._editor.open(storage.load(orphan.copy), orphan.origin)
        except StudioError as error:
            tell(self._window, "Cannot recover", str(error)).exec()
            return False
        self._editor.saved_as = orphan.origin_fingerprint
        self._editor.history.resetClean()
        if self.autosave.save():
            orphan.discard()
        return True
