"""The Shader menu."""

from functools import partial

from PySide6.QtWidgets import QMainWindow

from studio.ui.actions import shader_import
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item, Submenu
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    collect = partial(shader_import.ask_for_collection, editor, window)
    return [
        Item("source", "Edit the source", "Ctrl+U"),
        Submenu("New effect", lambda menu: shader_import.fill_templates(menu, editor)),
        None,
        Item("folder", "Add a folder of shaders…", "", partial(collect, archive=False)),
        Item("archive", "Add an archive of shaders…", "", partial(collect, archive=True)),
        Item("own-folder", "Show my effects folder", "", shader_import.show_folder),
        None,
        Item(
            "loupe",
            "Pixel loupe",
            "Z",
            partial(editor.inspection.toggle, "loupe"),
            "search",
            False,
        ),
        Item(
            "probe",
            "Probe line",
            "P",
            partial(editor.inspection.toggle, "probe"),
            "probe",
            False,
        ),
        Item("check", "Check…", "Ctrl+T"),
    ]
