"""The File menu."""

from functools import partial

from PySide6.QtWidgets import QMainWindow

from studio.foundation.paths import EXAMPLES
from studio.ui.actions import media_import
from studio.ui.shell import drops
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item, Submenu
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    def import_files() -> None:
        files = media_import.ask_for_files(window, "Import", True, media_import.IMPORTS)
        drops.receive_files(editor, files, window, documents.open)

    return [
        Item("new", "New", "Ctrl+N", documents.new),
        Item("templates", "New from a template…", "Ctrl+Shift+N"),
        Item("open", "Open…", "Ctrl+O", documents.open),
        Submenu("Open recent", documents.fill_recent),
        Submenu("Open an example", partial(documents.fill_bundled, EXAMPLES)),
        None,
        Item("save", "Save", "Ctrl+S", documents.save),
        Item("save-as", "Save as…", "Ctrl+Shift+S", documents.save_as),
        Item("collect", "Collect files…", "", documents.collect),
        None,
        Item("import", "Import media or shaders…", "Ctrl+I", import_files),
        Item("export", "Export…", "Ctrl+E"),
        Item("code", "Export as code…", "Ctrl+Shift+E"),
        None,
        Item("quit", "Quit", "Ctrl+Q", window.close),
    ]
