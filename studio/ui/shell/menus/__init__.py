"""The menus and their shortcuts, one file a menu. The window and the panels connect their own."""

from collections.abc import Mapping, Sequence

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from studio.ui.shell.documents import Documents
from studio.ui.shell.menus import (
    canvas_menu,
    edit_menu,
    file_menu,
    help_menu,
    layer_menu,
    learn_menu,
    play_menu,
    shader_menu,
    timeline_menu,
    view_menu,
)
from studio.ui.shell.menus.entries import Entry, FixedSubmenu, Item, Submenu
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.keys import spelt
from studio.ui.widgets.menus import live_menu, menu_item

_MENUS = {
    "&File": file_menu.entries,
    "&Edit": edit_menu.entries,
    "&Layer": layer_menu.entries,
    "&Canvas": canvas_menu.entries,
    "&Timeline": timeline_menu.entries,
    "&Shader": shader_menu.entries,
    "&Play": play_menu.entries,
    "&View": view_menu.entries,
    "Lea&rn": learn_menu.entries,
    "&Help": help_menu.entries,
}
# A Mac has these in the menu that bears the application's name.
_ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}


def shortcuts(actions: Mapping[str, QAction]) -> dict[str, list[tuple[str, str]]]:
    """For each menu, its commands and their keys."""
    listed: dict[str, list[tuple[str, str]]] = {}
    for action in actions.values():
        menu, text, keys = action.data()
        if keys:
            entry = text.removesuffix("…"), " or ".join(keys.split())
            listed.setdefault(menu.replace("&", ""), []).append(entry)
    return listed


def _action(menu: QMenu, title: str, item: Item) -> QAction:
    action = menu_item(menu, item.text, item.run, item.checked)
    action.setShortcuts([QKeySequence(keys) for keys in item.keys.split()])
    action.setToolTip(f"{item.text} ({spelt(item.keys)})" if item.keys else item.text)
    action.setData([title, item.text, item.keys])
    action.setMenuRole(_ROLES.get(item.name, action.menuRole()))
    action.setIconVisibleInMenu(False)
    if item.icon:
        action.setIcon(theme.icon(item.icon))
    return action


def build(window: QMainWindow, editor: Editor, documents: Documents) -> dict[str, QAction]:
    actions: dict[str, QAction] = {}
    on_layer: list[QAction] = []

    def fill(menu: QMenu, title: str, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, FixedSubmenu):
                fill(menu.addMenu(entry.text), title, entry.entries)
            else:
                if isinstance(entry, Submenu):
                    action = menu.addMenu(live_menu(menu, entry.fill, entry.text))
                else:
                    action = actions[entry.name] = _action(menu, title, entry)
                if entry.needs_layer:
                    on_layer.append(action)

    bar = window.menuBar()
    for title, entries in _MENUS.items():
        fill(bar.addMenu(title), title, entries(window, editor, documents))

    def refresh() -> None:
        history = editor.history
        for name, possible, text in (
            ("undo", history.canUndo(), history.undoText()),
            ("redo", history.canRedo(), history.redoText()),
        ):
            actions[name].setEnabled(possible)
            actions[name].setText(f"{name.capitalize()} {text[:1].lower()}{text[1:]}".strip())
        for name in ("loupe", "probe"):
            actions[name].setChecked(editor.inspection.tool == name)
        for action in on_layer:
            action.setEnabled(editor.selected is not None)

    editor.history.indexChanged.connect(refresh)
    editor.selection_changed.connect(refresh)
    editor.inspection.changed.connect(refresh)
    refresh()
    return actions
