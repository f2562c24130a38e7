"""The transport controls over the tracks."""

from collections.abc import Mapping
from typing import get_args

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from studio.foundation import limits
from studio.ui.actions import add_menu, key_menu
from studio.ui.panels.timeline.tracks import Subject, Tracks
from studio.ui.state.editor import Editor
from studio.ui.state.playback import Mode
from studio.ui.widgets import theme
from studio.ui.widgets.controls import Box, action_button, column, describe, row, tool
from studio.ui.widgets.menus import live_menu
from studio.ui.widgets.number_box import NumberBox

_MENUS: dict[Subject, list[tuple[str, ...]]] = {
    "keys": [("cut", "copy", "paste", "delete")],
    "layers": [
        ("cut", "copy", "paste", "duplicate", "delete"),
        ("split", "speed", "backwards", "freeze", "pan-zoom"),
        ("group", "ungroup", "raise", "lower"),
        ("rename", "hide", "solo", "lock"),
    ],
    "markers": [
        ("marker", "name-marker", "delete-marker", "clear-markers"),
        ("cut-to-markers", "end-here"),
    ],
}
_BUTTONS = ("split", "freeze", "pan-zoom", "marker", "start", "back", "forward", "end")


class TimelinePanel(Box):
    def __init__(self, editor: Editor, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._editor, self._actions = editor, actions
        playback = editor.playback
        self.tracks = Tracks(editor, self._fill_menu)
        self.add = tool("plus", "Add a layer or an effect", live_menu(self, self._fill_add), "Add")
        self.play = tool("play", "Play or pause (Space)", playback.toggle)
        self.mode = tool("loop", "", self._next_mode)
        self.clock = NumberBox(0, limits.FRAMES * 20)
        self.clock.setFixedWidth(62)
        describe(self.clock, "Playhead", "Type a time to go there")
        describe(self.mode, "At the end")
        self.clock.valueChanged.connect(self._typed)
        self.unit = tool("", "Count in seconds or in frames", actions["frames"].toggle, "s")
        actions["frames"].toggled.connect(self._set_unit)
        actions["time-in"].triggered.connect(lambda: self.tracks.zoom_by(1.5))
        actions["time-out"].triggered.connect(lambda: self.tracks.zoom_by(1 / 1.5))
        names = (*_BUTTONS, "mute", "auto-key", "snap", "fit-timeline")
        self.buttons = buttons = {name: self._button(name) for name in names}
        # The window puts this in the panel's title bar, to leave the rows more height.
        self.controls = row(
            self.add,
            *(buttons["split"], buttons["freeze"], buttons["pan-zoom"], buttons["marker"]),
            None,
            *(buttons["start"], buttons["back"], self.play, buttons["forward"], buttons["end"]),
            *(self.mode, self.clock, self.unit, buttons["mute"]),
            None,
            *(buttons["auto-key"], buttons["snap"], buttons["fit-timeline"]),
            margins=(14, 0, 14, 0),
            gap=2,
        )
        self.setLayout(column(self.tracks))
        playback.moved_legibly.connect(self._show_time)
        playback.state_changed.connect(self._show_state)
        self._set_unit(actions["frames"].isChecked())
        self._show_state()

    def _button(self, name: str) -> QToolButton:
        button = action_button(self._actions[name])
        button.setAutoRepeat(name in ("back", "forward"))
        return button

    def _fill_add(self, menu: QMenu) -> None:
        add_menu.fill_add_menu(menu, self._editor, self)

    def _fill_menu(self, menu: QMenu, subject: Subject) -> None:
        if subject == "layers":
            self._fill_add(menu.addMenu("Add"))
        for names in _MENUS[subject]:
            menu.addSeparator()
            menu.addActions([self._actions[name] for name in names])
        if subject == "keys":
            menu.addSeparator()
            key_menu.fill(menu, self._editor, self._editor.focus, self._editor.keys)

    def _next_mode(self) -> None:
        modes, playback = get_args(Mode), self._editor.playback
        playback.set_mode(modes[(modes.index(playback.mode) + 1) % len(modes)])

    def _set_unit(self, in_frames: bool) -> None:
        self.tracks.in_frames = in_frames
        self.tracks.refresh()
        self.unit.setText("f" if in_frames else "s")
        self._show_time()

    def _typed(self, number: float) -> None:
        playback = self._editor.playback
        if self.tracks.in_frames:
            playback.step(round(number) - playback.frame)
        else:
            playback.stop_at(number)
        self._show_time()

    def _show_time(self) -> None:
        playback = self._editor.playback
        self.clock.show_value(playback.frame if self.tracks.in_frames else round(playback.time, 2))

    def _show_state(self) -> None:
        playback = self._editor.playback
        self.play.setIcon(theme.icon("pause" if playback.speed else "play"))
        self._actions["mute"].setIcon(theme.icon("speaker-off" if playback.muted else "speaker"))
        self.mode.setIcon(theme.icon(playback.mode))
        self.mode.setToolTip(f"At the end: {playback.mode}. Click to change.")
