"""The selected effect's source, recompiled as it is typed."""

import re
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QMenu

from studio import library
from studio.document import edits
from studio.document.edits import shader_edits
from studio.document.layer import EffectInstance
from studio.foundation.errors import StudioError
from studio.library import user_folder
from studio.shaders.source_files import write_source
from studio.ui.actions import shader_import
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions
from studio.ui.widgets.code_edit import CodeEdit
from studio.ui.widgets.controls import (
    Box,
    ElidedLabel,
    column,
    describe,
    label,
    live_menu,
    row,
    tool,
)

PAUSE_MS = 250


class ShaderPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._shown: tuple[str, str] | None = None  # a use's id, and the text that the project has
        self.code = CodeEdit()
        self.code.installEventFilter(self)
        self._pause = QTimer(self, singleShot=True, interval=PAUSE_MS)
        self._pause.timeout.connect(self.apply)
        self.code.textChanged.connect(self._typed)
        self.name = ElidedLabel(name="dim")
        self.new = tool(
            "plus", "Start an effect from a template", live_menu(self, self._fill_new), "New"
        )
        self.keep = tool("", "Save this shader to its file, or to your library", self._save, "Save")
        self.find_box = QLineEdit(placeholderText="Find", clearButtonEnabled=True)
        self.find_box.setFixedWidth(110)
        describe(self.find_box, "Find", "Enter finds the next, and Shift+Enter the one before.")
        self.code.setAccessibleName("Shader source")
        self.find_box.installEventFilter(self)
        self.find_box.textEdited.connect(lambda: self._find(again=False))
        self.status = label(wrap=True)
        self.status.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.to_line = tool(
            "right", "Go to that line", lambda: self.code.go_to(self.code.faulty_line)
        )
        status = row(self.status, self.to_line, margins=(10, 5, 4, 5))
        status.setStretchFactor(self.status, 1)
        self._banner = Box("problem", status)
        self._banner.hide()
        top = row(self.name, self.find_box, self.new, self.keep, margins=(12, 3, 6, 3))
        self.setLayout(column(top, self.code, self._banner))
        editor.changed.connect(self._refresh)
        editor.selection_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _fill_new(self, menu: QMenu) -> None:
        shader_import.fill_templates(menu, self._editor)

    def _use(self) -> EffectInstance | None:
        editor = self._editor
        owner = editor.selection[1] if editor.selection else None
        if isinstance(owner, EffectInstance) and editor.project.knows(owner.effect):
            return None if library.is_core(owner.effect) else owner
        return None

    def _refresh(self) -> None:
        if self._pause.isActive():
            self.apply()
        if not self.isVisible():
            return
        project, use = self._editor.project, self._use()
        effect = project.effect(use.effect) if use else None
        self.code.setReadOnly(effect is None)
        self.keep.setEnabled(effect is not None and effect.custom)
        self.code.setPlaceholderText("Select an effect to see its source, or start a new one.")
        note = (effect.credit if effect.custom else "typing makes your own copy") if effect else ""
        self.name.setText(" · ".join(filter(None, (effect.id if effect else "", note))))
        shown = (use.id, project.drafts.get(effect.id, effect.source)) if use and effect else None
        if shown != self._shown:
            other_use = not (shown and self._shown and shown[0] == self._shown[0])
            self._shown, place = shown, self.code.verticalScrollBar().value()
            self.code.setPlainText(shown[1] if shown else "")
            self._pause.stop()
            self._show_fault("")
            if other_use and shown:
                self.code.go_to(len(re.match(r"(\s*//.*\n)*", shown[1])[0].split("\n")) + 1)  # type: ignore[index]
            else:
                self.code.verticalScrollBar().setValue(place)
            if effect and effect.id in project.drafts:
                self._pause.start(0)  # to say again what is wrong with it

    def _typed(self) -> None:
        self._pause.start(PAUSE_MS)

    def apply(self) -> None:
        self._pause.stop()
        editor, source = self._editor, self.code.document().toRawText().replace("\u2029", "\n")
        if not self._shown or self._shown[0] not in {o.id for _, o in editor.committed.owners()}:
            return
        use_id = self._shown[0]
        effect_id = edits.find(editor.committed, use_id)[1].effect
        if source == self._shown[1] and effect_id not in editor.committed.drafts:
            return
        self._shown = use_id, source
        project, effect_id = shader_edits.as_own_copy(editor.committed, use_id)
        self._show_fault(shader_import.change_source(editor, project, effect_id, source))

    def _show_fault(self, message: str) -> None:
        line = re.match(
            r"[^(:]*, line (\d+):|.*\(at line (\d+)",
            message.removeprefix("The shader does not compile. "),
        )
        self.code.mark(int(line[1] or line[2]) if line else 0)
        self.status.setText(message.removeprefix("The shader does not compile. ")[:2000])
        self.to_line.setVisible(bool(line))
        self._banner.setVisible(bool(message))

    def _find(self, again: bool = True, backwards: bool = False) -> None:
        code, words = self.code, self.find_box.text()
        flags = QTextDocument.FindFlag.FindBackward if backwards else QTextDocument.FindFlag(0)
        cursor = code.textCursor()
        if not again:
            cursor.setPosition(cursor.selectionStart())
        wrapped = QTextCursor(code.document())
        wrapped.movePosition(
            QTextCursor.MoveOperation.End if backwards else QTextCursor.MoveOperation.Start
        )
        matches = (code.document().find(words, start, flags) for start in (cursor, wrapped))
        found = next((match for match in matches if not match.isNull()), None)
        code.setTextCursor(found or cursor)
        self.find_box.setStyleSheet("" if found or not words else "color: #ffb4ad")

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut and self._pause.isActive():
            self.apply()
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        if event.matches(QKeySequence.StandardKey.Find):
            event.accept()  # which takes the shortcut from the window
            self.find_box.setFocus()
            self.find_box.selectAll()
            return True
        if watched is self.code and event.type() == QEvent.Type.ShortcutOverride:
            # With nothing of its own to undo or redo, as after a reload, the window has the key.
            text, keys = self.code.document(), QKeySequence.StandardKey
            return (event.matches(keys.Undo) and not text.isUndoAvailable()) or (
                event.matches(keys.Redo) and not text.isRedoAvailable()
            )
        if watched is self.find_box and event.type() == QEvent.Type.KeyPress:
            if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
                self._find(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
            elif event.key() == Qt.Key.Key_Escape:
                self.code.setFocus()
        return False

    def _save(self) -> None:
        editor = self._editor
        if not (use := self._use()):
            return
        source = editor.project.drafts.get(use.effect, editor.project.shaders[use.effect])
        path = editor.shader_files.get(use.effect)
        if path is None:
            path = user_folder.folder() / Path(use.effect).name
            path = (
                path if path.suffix in user_folder.SUFFIXES else path.with_name(f"{path.name}.glsl")
            )
            if path.exists() and not questions.confirm(
                self, "Replace", f"{path} exists already.", "Replace"
            ):
                return
        try:
            write_source(path, source)
        except StudioError as error:
            self._show_fault(str(error))
            return
        editor.link_shader(use.effect, path)
        editor.presets_changed.emit()
        editor.message.emit(f"Saved {path}")
