"""Every menu and shortcut, as one table. The window and the panels connect their own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu

from studio.foundation.paths import EXAMPLES, LESSONS
from studio.ui.actions import clipboard, commands, media_import, selecting, shader_import, structure
from studio.ui.shell import drops
from studio.ui.shell.documents import Documents
from studio.ui.state.editor import Editor
from studio.ui.state.playback import Mode
from studio.ui.widgets import theme
from studio.ui.widgets.controls import live_menu, menu_item


@dataclass(frozen=True)
class Item:
    name: str
    text: str
    keys: str  # alternatives are parted by spaces
    run: Callable[[], object] = lambda: None
    icon: str = ""
    checked: bool | None = None
    needs_layer: bool = False


@dataclass(frozen=True)
class Submenu:
    text: str
    fill: Callable[[QMenu], None]
    needs_layer: bool = False


Entry = Item | Submenu | None  # None is a separator


def _table(window: QMainWindow, editor: Editor, documents: Documents) -> dict[str, list[Entry]]:
    play, history = editor.playback, editor.history

    def on_layer(name: str, text: str, keys: str, run: Callable[[], object]) -> Item:
        return Item(name, text, keys, run, needs_layer=True)

    mask = partial(structure.add_mask, editor)
    restack = partial(commands.restack, editor)
    neighbour = partial(selecting.select_neighbour, editor)

    def paste() -> None:
        drops.receive(editor, QGuiApplication.clipboard().mimeData(), window, documents.open)

    def fill_panels(menu: QMenu) -> None:
        docks = sorted(window.findChildren(QDockWidget), key=QDockWidget.windowTitle)
        menu.addActions([dock.toggleViewAction() for dock in docks])

    def fill_mattes(menu: QMenu) -> None:
        if editor.layer:
            structure.fill_mattes(menu, editor, editor.layer.id)

    def fill_modes(menu: QMenu) -> None:
        for mode in get_args(Mode):
            menu_item(menu, mode.capitalize(), partial(play.set_mode, mode), play.mode == mode)

    def import_pictures() -> None:
        media_import.place(
            editor, media_import.ask_for_files(window, "Import", several=True), window
        )

    collect = partial(shader_import.ask_for_collection, editor, window)

    def clear_range() -> None:
        editor.commit("Clear loop range", replace(editor.committed, play_range=None))

    def toggle_auto_key() -> None:
        editor.auto_key = not editor.auto_key

    return {
        "&File": [
            Item("new", "New", "Ctrl+N", documents.new),
            Item("open", "Open…", "Ctrl+O", documents.open),
            Submenu("Open recent", documents.fill_recent),
            Submenu("Open an example", partial(documents.fill_bundled, EXAMPLES)),
            None,
            Item("save", "Save", "Ctrl+S", documents.save),
            Item("save-as", "Save as…", "Ctrl+Shift+S", documents.save_as),
            Item("collect", "Collect files…", "", documents.collect),
            None,
            Item("import", "Import pictures or clips…", "Ctrl+I", import_pictures),
            Item("export", "Export…", "Ctrl+E"),
            Item("code", "Export as code…", "Ctrl+Shift+E"),
            None,
            Item("quit", "Quit", "Ctrl+Q", window.close),
        ],
        "&Edit": [
            Item("undo", "Undo", "Ctrl+Z", history.undo),
            Item("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", history.redo),
            None,
            Item("cut", "Cut", "Ctrl+X", lambda: clipboard.copy(editor, cut=True)),
            Item("copy", "Copy", "Ctrl+C", lambda: clipboard.copy(editor)),
            Item("paste", "Paste", "Ctrl+V", paste),
            Item("delete", "Delete", "Del Backspace", lambda: commands.delete(editor)),
            Item(
                "earlier",
                "Move keyframes a frame earlier",
                ",",
                partial(commands.nudge, editor, -1),
            ),
            Item("later", "Move keyframes a frame later", ".", partial(commands.nudge, editor, 1)),
            Item(
                "here",
                "Select keyframes at the playhead",
                "Ctrl+Shift+A",
                partial(selecting.select_keys_here, editor),
            ),
            Item(
                "all", "Select all keyframes", "Ctrl+A", lambda: selecting.select_all_keys(editor)
            ),
            None,
            Item("auto-key", "Auto-key", "A", toggle_auto_key, "record", checked=False),
            Item("snap", "Snap", "N", icon="magnet", checked=True),
            Item("canvas", "Canvas settings", "Ctrl+K", lambda: editor.select(None)),
        ],
        "&Layer": [
            Submenu("Add", lambda menu: commands.fill_add_menu(menu, editor, window)),
            None,
            Item("above", "Select the layer above", "PgUp", lambda: neighbour(1)),
            Item("below", "Select the layer below", "PgDown", lambda: neighbour(-1)),
            Item("and-above", "Also select above", "Shift+PgUp", lambda: neighbour(1, True)),
            Item("and-below", "Also select below", "Shift+PgDown", lambda: neighbour(-1, True)),
            Item(
                "all-layers",
                "Select all layers",
                "Ctrl+L",
                lambda: selecting.select_all_layers(editor),
            ),
            None,
            on_layer("group", "Group", "Ctrl+G", lambda: structure.group(editor)),
            on_layer(
                "ungroup", "Ungroup", "Ctrl+Shift+G", lambda: structure.ungroup(editor, window)
            ),
            Submenu("Parent", lambda menu: structure.fill_parents(menu, editor), needs_layer=True),
            Submenu("Matte", fill_mattes, needs_layer=True),
            on_layer("rectangle", "Add a rectangle mask", "Q", lambda: mask("rectangle")),
            on_layer("ellipse", "Add an ellipse mask", "Shift+Q", lambda: mask("ellipse")),
            on_layer("anchor", "Centre the anchor", "", lambda: structure.centre_anchor(editor)),
            None,
            on_layer("duplicate", "Duplicate", "Ctrl+D", lambda: commands.duplicate_layer(editor)),
            on_layer("rename", "Rename…", "F2", lambda: commands.rename_layer(editor, window)),
            on_layer("hide", "Show or hide", "H", lambda: commands.toggle_layer(editor, "visible")),
            on_layer("solo", "Solo", "S", lambda: commands.toggle_layer(editor, "solo")),
            on_layer("raise", "Move up", "Ctrl+]", lambda: restack(1)),
            on_layer("lower", "Move down", "Ctrl+[", lambda: restack(-1)),
            on_layer(
                "delete-layer", "Delete layer", "Shift+Del", lambda: commands.delete_layer(editor)
            ),
            None,
            on_layer(
                "spread",
                "Use this transition on all layers",
                "",
                partial(commands.spread_transition, editor),
            ),
            Item(
                "vary",
                "Vary all transitions",
                "",
                partial(commands.vary_transitions, editor),
            ),
            None,
            on_layer(
                "preset", "Save effect as preset…", "", lambda: commands.save_preset(editor, window)
            ),
            on_layer(
                "chain",
                "Save modifiers as preset…",
                "",
                lambda: commands.save_preset(editor, window, True),
            ),
        ],
        "&Shader": [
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
        ],
        "&Play": [
            Item("play", "Play or pause", "Space", play.toggle),
            Item("reverse", "Play backwards, then faster", "J", lambda: play.shuttle(-1)),
            Item("stop", "Stop", "K", play.pause),
            Item("shuttle", "Play forwards, then faster", "L", lambda: play.shuttle(1)),
            Submenu("At the end", fill_modes),
            None,
            Item("back", "Previous frame", "Left", lambda: play.step(-1), "left"),
            Item("forward", "Next frame", "Right", lambda: play.step(1), "right"),
            Item("back-ten", "Back ten frames", "Shift+Left", lambda: play.step(-10)),
            Item("forward-ten", "Forward ten frames", "Shift+Right", lambda: play.step(10)),
            Item(
                "last-key",
                "Previous keyframe",
                "Ctrl+Left",
                lambda: selecting.go_to_key(editor, -1),
            ),
            Item("next-key", "Next keyframe", "Ctrl+Right", lambda: selecting.go_to_key(editor, 1)),
            Item("start", "Go to start", "Home", lambda: play.step(-play.frame), "start"),
            Item("end", "Go to end", "End", lambda: play.step(editor.project.frame_count), "end"),
            None,
            Item("in", "Start loop range here", "I", lambda: commands.set_range_end(editor, 0)),
            Item("out", "End loop range here", "O", lambda: commands.set_range_end(editor, 1)),
            Item("no-range", "Clear loop range", "Shift+I", clear_range),
        ],
        "&View": [
            Item("zoom-in", "Zoom in", "Ctrl+= Ctrl++"),
            Item("zoom-out", "Zoom out", "Ctrl+-"),
            Item("zoom-fit", "Fit the preview", "Ctrl+0"),
            Item("actual", "Actual pixels", "Ctrl+1"),
            None,
            Item("time-in", "Zoom the timeline in", "= +"),
            Item("time-out", "Zoom the timeline out", "-"),
            Item("fit-timeline", "Fit the timeline and curves", "F", icon="fit"),
            Item("frames", "Count in frames", "", checked=False),
            None,
            Item("search", "Search the library", "Ctrl+F"),
            Submenu("Panels", fill_panels),
            Item("reset-layout", "Reset layout", ""),
        ],
        "&Help": [
            Item("keys", "Keyboard shortcuts", "F1"),
            Item("about", "About Smoothstep Studio", ""),
        ],
    }


def shortcuts(actions: Mapping[str, QAction]) -> dict[str, list[tuple[str, str]]]:
    """For each menu, its commands and their keys."""
    listed: dict[str, list[tuple[str, str]]] = {}
    for action in actions.values():
        menu, text, keys = action.data()
        if keys:
            entry = text.removesuffix("…"), " or ".join(keys.split())
            listed.setdefault(menu.replace("&", ""), []).append(entry)
    return listed


def _action(menu: QMenu, item: Item) -> QAction:
    action = menu_item(menu, item.text, item.run, item.checked)
    action.setShortcuts([QKeySequence(keys) for keys in item.keys.split()])
    action.setToolTip(f"{item.text} ({item.keys})" if item.keys else item.text)
    action.setData([menu.title(), item.text, item.keys])
    action.setIconVisibleInMenu(False)
    if item.icon:
        action.setIcon(theme.icon(item.icon))
    return action


def build(window: QMainWindow, editor: Editor, documents: Documents) -> dict[str, QAction]:
    actions: dict[str, QAction] = {}
    on_layer: list[QAction] = []
    bar = window.menuBar()
    for title, entries in _table(window, editor, documents).items():
        if title == "&Help":
            bar.addMenu(live_menu(window, partial(documents.fill_bundled, LESSONS), "Lea&rn"))
        menu = bar.addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
                continue
            if isinstance(entry, Submenu):
                action = menu.addMenu(live_menu(menu, entry.fill, entry.text))
            else:
                action = actions[entry.name] = _action(menu, entry)
            if entry.needs_layer:
                on_layer.append(action)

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
