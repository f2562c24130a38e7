"""The Play menu."""

from functools import partial
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QMainWindow, QMenu

from studio.ui.actions import marking, selecting
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item, Submenu
from studio.ui.state.editor import Editor
from studio.ui.state.playback import Mode
from studio.ui.widgets.menus import menu_item


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    play = editor.playback

    def fill_modes(menu: QMenu) -> None:
        for mode in get_args(Mode):
            menu_item(menu, mode.capitalize(), partial(play.set_mode, mode), play.mode == mode)

    def clear_range() -> None:
        editor.commit("Clear loop range", replace(editor.committed, play_range=None))

    return [
        Item("play", "Play or pause", "Space", play.toggle),
        Item("reverse", "Play backwards, then faster", "J", lambda: play.shuttle(-1)),
        Item("stop", "Stop", "K", play.pause),
        Item("shuttle", "Play forwards, then faster", "L", lambda: play.shuttle(1)),
        Submenu("At the end", fill_modes),
        Item("mute", "Mute", "Ctrl+Shift+M", play.toggle_mute, "speaker", checked=False),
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
        Item("in", "Start loop range here", "I", lambda: marking.set_range_end(editor, 0)),
        Item("out", "End loop range here", "O", lambda: marking.set_range_end(editor, 1)),
        Item("no-range", "Clear loop range", "Shift+I", clear_range),
    ]
