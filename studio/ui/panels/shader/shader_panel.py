"""The selected effect's source, recompiled as it is typed."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent

from studio.foundation.errors import StudioError
from studio.library import user_folder
from studio.shaders.source_files import read_source, write_source
from studio.ui.actions import shader_import, shader_source
from studio.ui.panels.shader.assistant import Assistant
from studio.ui.panels.shader.channel_bar import ChannelBar
from studio.ui.panels.shader.find_bar import FindBar
from studio.ui.panels.shader.metal_bar import MetalBar
from studio.ui.panels.shader.session import Session
from studio.ui.panels.shader.tab_row import TabRow
from studio.ui.panels.shader.task_marks import TaskMarks
from studio.ui.panels.shader.value_bar import ValueBar
from studio.ui.panels.shader.watch_bar import WatchBar
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions
from studio.ui.widgets.code_edit import CodeEdit
from studio.ui.widgets.controls import Box, ElidedLabel, column, label, row, tool
from studio.ui.widgets.menus import live_menu


class ShaderPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.code = CodeEdit()
        self.code.setAccessibleName("Shader source")
        self.code.setPlaceholderText("Select an effect to see its source, or start a new one.")
        self.code.installEventFilter(self)
        self.session = session = Session(editor, self.code)
        self.finder = FindBar(self.code)
        self.assistant = Assistant(session)
        TaskMarks(session)
        self.values, self.watching = ValueBar(session), WatchBar(editor.inspection)
        self.bar, self.files, self.channels = (
            MetalBar(session),
            TabRow(session),
            ChannelBar(session),
        )

        self.name = ElidedLabel(name="dim")
        find = tool("search", "Find and replace (Ctrl+F)", self.finder.open)
        templates = live_menu(self, lambda menu: shader_import.fill_templates(menu, editor))
        self.new = tool("plus", "Start an effect from a template", templates, "New")
        self.keep = tool("", "Save this shader to its file, or to your library", self._save, "Save")
        top = row(self.name, find, self.new, self.keep, margins=(12, 3, 6, 3))
        self.status = label(wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.to_line = tool("right", "Go to that line", session.go_to_fault)
        status = row(self.status, self.to_line, margins=(10, 5, 4, 5))
        status.setStretchFactor(self.status, 1)
        self._banner = Box("problem", status)
        self._banner.hide()
        below = self._banner, self.watching, self.channels, self.values
        self.setLayout(column(top, self.bar, self.finder, self.files, self.code, *below))
        self.setMinimumWidth(150)  # or its bars would widen the library, whose place it shares
        session.changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.refresh()

    def _refresh(self) -> None:
        effect, fault = self.session.effect, self.session.fault
        self.keep.setEnabled(effect is not None and effect.custom)
        note = (effect.credit if effect.custom else "typing makes your own copy") if effect else ""
        self.name.setText(" · ".join(filter(None, (effect.id if effect else "", note))))
        self.status.setText(fault[:2000])
        self.to_line.setVisible(bool(self.session.fault_place[1]))
        self._banner.setVisible(bool(fault))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self.session.pause.isActive():
            self.session.refresh()
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            # With nothing of its own to undo or redo, as after a reload, the window has the key.
            text, keys = self.code.document(), QKeySequence.StandardKey
            return (event.matches(keys.Undo) and not text.isUndoAvailable()) or (
                event.matches(keys.Redo) and not text.isRedoAvailable()
            )
        return False

    def _save(self) -> None:
        editor = self._editor
        self.session.apply()
        if not (use := self.session.use):
            return
        source = shader_source.latest_source(editor.project, use.effect)
        path = editor.shader_files.get(use.effect)
        if path is None:
            path = user_folder.place_for(use.effect, source)
            if not questions.may_write(self, path):
                return
        try:
            for place, (_, text) in shader_source.files_of(source, path).items():
                if place == path or not place.is_file() or read_source(place) != text:
                    write_source(place, text)
        except StudioError as error:
            self.session.show_fault(str(error))
            return
        editor.link_shader(use.effect, path)
        editor.presets_changed.emit()
        editor.message.emit(f"Saved {path}")
