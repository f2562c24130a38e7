"""The Timeline menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMainWindow

from studio.ui.actions import clipboard, cutting, layer_commands, marking, music
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item, on_layer
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    trim, split = partial(cutting.trim_to_playhead, editor), partial(cutting.split, editor)
    to_marker, to_cut = partial(marking.go_to, editor), partial(cutting.go_to_cut, editor)

    def paste_here() -> None:
        data = QGuiApplication.clipboard().mimeData()
        if data and data.hasFormat(clipboard.LAYERS_MIME):
            clipboard.paste_layers(editor, data, at_playhead=True)
        else:
            editor.message.emit("Copy a layer first.")

    return [
        Item("split", "Split", "Ctrl+B", split, "split"),
        Item("split-all", "Split all layers", "Ctrl+Shift+B", lambda: split(every=True)),
        Item("trim-start", "Trim the start to the playhead", "[", lambda: trim("start")),
        Item("trim-end", "Trim the end to the playhead", "]", lambda: trim("end")),
        Item(
            "end-here",
            "End the project at the playhead",
            "Shift+E",
            lambda: cutting.end_here(editor),
        ),
        Item("paste-here", "Paste at the playhead", "Ctrl+Shift+V", paste_here),
        None,
        on_layer("speed", "Speed…", "Ctrl+R", lambda: cutting.ask_for_speed(editor, window)),
        on_layer("backwards", "Reverse", "Shift+R", lambda: cutting.reverse(editor)),
        Item("freeze", "Freeze frame", "Shift+F", lambda: cutting.freeze(editor), "freeze"),
        Item(
            "pan-zoom",
            "Pan and zoom",
            "Shift+P",
            lambda: cutting.pan_and_zoom(editor),
            "pan-zoom",
            needs_layer=True,
        ),
        on_layer(
            "lock",
            "Lock or unlock",
            "Ctrl+Shift+L",
            lambda: layer_commands.toggle_layer(editor, "locked"),
        ),
        None,
        Item("marker", "Add a marker", "M", lambda: marking.add(editor, window), "marker"),
        Item("name-marker", "Name the marker…", "Shift+M", lambda: marking.rename(editor, window)),
        Item("delete-marker", "Delete the marker", "Alt+M", lambda: marking.delete(editor)),
        Item("clear-markers", "Delete all markers", "", lambda: marking.clear(editor)),
        Item("beats", "Mark the beats", "Shift+B", lambda: music.mark_beats(editor, window)),
        Item(
            "cut-to-markers",
            "Cut the show to the markers",
            "Shift+C",
            lambda: cutting.cut_to_markers(editor),
        ),
        None,
        Item("last-marker", "Previous marker", "Ctrl+Up", lambda: to_marker(-1)),
        Item("next-marker", "Next marker", "Ctrl+Down", lambda: to_marker(1)),
        Item("last-cut", "Previous cut", "Ctrl+Shift+Up", lambda: to_cut(-1)),
        Item("next-cut", "Next cut", "Ctrl+Shift+Down", lambda: to_cut(1)),
    ]
