"""Every menu and shortcut, as one table."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, get_args

from msgspec.structs import replace
from PySide6.QtGui import QAction, QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu

from studio.foundation.paths import EXAMPLES, LESSONS
from studio.ui.actions import clipboard, commands, media_import, shader_import
from studio.ui.state.playback import Mode
from studio.ui.widgets import theme
from studio.ui.widgets.controls import live_menu, menu_item

if TYPE_CHECKING:
    from studio.ui.shell.window import Window


@dataclass(frozen=True)
class Item:
    name: str
    text: str
    keys: str  # alternatives are parted by spaces
    run: Callable[[], object]
    icon: str = ""
    checked: bool | None = None
    needs_layer: bool = False


@dataclass(frozen=True)
class Submenu:
    text: str
    fill: Callable[[QMenu], None]


Entry = Item | Submenu | None  # None is a separator


def _table(window: "Window") -> dict[str, list[Entry]]:
    editor, documents = window.editor, window.documents
    play, history = editor.playback, editor.history

    def on_layer(name: str, text: str, keys: str, run: Callable[[], object]) -> Item:
        return Item(name, text, keys, run, needs_layer=True)

    restack = partial(commands.restack, editor)
    neighbour = partial(commands.select_neighbour, editor)

    def select_all_layers() -> None:
        if layers := editor.project.layers:
            editor.select_layer(editor.layer or layers[-1], layers)

    def zoom(factor: float) -> None:
        window.preview.view.set_zoom(window.preview.view.zoom * factor)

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
            Item("export", "Export…", "Ctrl+E", window.show_export),
            Item("code", "Export as code…", "Ctrl+Shift+E", window.show_code),
            None,
            Item("quit", "Quit", "Ctrl+Q", window.close),
        ],
        "&Edit": [
            Item("undo", "Undo", "Ctrl+Z", history.undo),
            Item("redo", "Redo", "Ctrl+Shift+Z Ctrl+Y", history.redo),
            None,
            Item("cut", "Cut", "Ctrl+X", lambda: clipboard.copy(editor, cut=True)),
            Item("copy", "Copy", "Ctrl+C", lambda: clipboard.copy(editor)),
            Item(
                "paste",
                "Paste",
                "Ctrl+V",
                lambda: window.receive(QGuiApplication.clipboard().mimeData()),
            ),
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
                partial(commands.select_keys_here, editor),
            ),
            Item("all", "Select all keyframes", "Ctrl+A", lambda: commands.select_all_keys(editor)),
            None,
            Item("auto-key", "Auto-key", "A", toggle_auto_key, "record", checked=False),
            Item("snap", "Snap", "N", lambda: None, "magnet", checked=True),
            Item("canvas", "Canvas settings", "Ctrl+K", lambda: editor.select(None)),
        ],
        "&Layer": [
            Submenu("Add", lambda menu: commands.fill_add_menu(menu, editor, window)),
            None,
            Item("above", "Select the layer above", "PgUp", lambda: neighbour(1)),
            Item("below", "Select the layer below", "PgDown", lambda: neighbour(-1)),
            Item("and-above", "Also select above", "Shift+PgUp", lambda: neighbour(1, True)),
            Item("and-below", "Also select below", "Shift+PgDown", lambda: neighbour(-1, True)),
            Item("all-layers", "Select all layers", "Ctrl+L", select_all_layers),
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
                partial(commands.spread_transitions, editor, False),
            ),
            Item(
                "vary",
                "Vary all transitions",
                "",
                partial(commands.spread_transitions, editor, True),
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
            Item("source", "Edit the source", "Ctrl+U", window.show_shader),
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
            Item("check", "Check…", "Ctrl+T", window.show_check),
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
                "last-key", "Previous keyframe", "Ctrl+Left", lambda: commands.go_to_key(editor, -1)
            ),
            Item("next-key", "Next keyframe", "Ctrl+Right", lambda: commands.go_to_key(editor, 1)),
            Item("start", "Go to start", "Home", lambda: play.step(-play.frame), "start"),
            Item("end", "Go to end", "End", lambda: play.step(editor.project.frame_count), "end"),
            None,
            Item("in", "Start loop range here", "I", lambda: commands.set_range_end(editor, 0)),
            Item("out", "End loop range here", "O", lambda: commands.set_range_end(editor, 1)),
            Item("no-range", "Clear loop range", "Shift+I", clear_range),
        ],
        "&View": [
            Item("zoom-in", "Zoom in", "Ctrl+= Ctrl++", lambda: zoom(2)),
            Item("zoom-out", "Zoom out", "Ctrl+-", lambda: zoom(0.5)),
            Item(
                "zoom-fit", "Fit the preview", "Ctrl+0", lambda: window.preview.view.set_zoom(None)
            ),
            Item("actual", "Actual pixels", "Ctrl+1", lambda: window.preview.view.set_zoom(1)),
            None,
            Item(
                "time-in",
                "Zoom the timeline in",
                "= +",
                lambda: window.timeline.tracks.zoom_by(1.5),
            ),
            Item(
                "time-out",
                "Zoom the timeline out",
                "-",
                lambda: window.timeline.tracks.zoom_by(1 / 1.5),
            ),
            Item("fit-timeline", "Fit the timeline and curves", "F", window.fit_time, "fit"),
            Item("frames", "Count in frames", "", lambda: None, checked=False),
            None,
            Item("search", "Search the library", "Ctrl+F", window.search_library),
            Submenu("Panels", window.fill_panels),
            Item("reset-layout", "Reset layout", "", window.reset_layout),
        ],
        "&Help": [
            Item("keys", "Keyboard shortcuts", "F1", window.show_shortcuts),
            Item("about", "About Smoothstep Studio", "", window.show_about),
        ],
    }


def shortcuts(window: "Window") -> dict[str, list[tuple[str, str]]]:
    """For each menu, its commands and their keys."""
    return {
        title.replace("&", ""): [
            (entry.text.removesuffix("…"), " or ".join(entry.keys.split()))
            for entry in entries
            if isinstance(entry, Item) and entry.keys
        ]
        for title, entries in _table(window).items()
    }


def build(window: "Window") -> dict[str, QAction]:
    actions: dict[str, QAction] = {}
    on_layer: list[QAction] = []
    bar, editor = window.menuBar(), window.editor
    for title, entries in _table(window).items():
        if title == "&Help":
            bar.addMenu(
                live_menu(window, partial(window.documents.fill_bundled, LESSONS), "Lea&rn")
            )
        menu = bar.addMenu(title)
        for entry in entries:
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Submenu):
                menu.addMenu(live_menu(menu, entry.fill, entry.text))
            else:
                action = actions[entry.name] = menu_item(menu, entry.text, entry.run, entry.checked)
                action.setShortcuts([QKeySequence(keys) for keys in entry.keys.split()])
                action.setToolTip(f"{entry.text} ({entry.keys})" if entry.keys else entry.text)
                action.setIconVisibleInMenu(False)
                if entry.icon:
                    action.setIcon(theme.icon(entry.icon))
                on_layer += [action] * entry.needs_layer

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
