"""The selected effect's source, recompiled as it is typed."""

import re

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QKeySequence, QShowEvent, QTextCursor, QTextDocument
from PySide6.QtWidgets import QLineEdit, QMenu

from studio import library
from studio.document import edits
from studio.document.edits import shader_edits
from studio.document.layer import EffectInstance
from studio.foundation.errors import StudioError
from studio.library import user_folder
from studio.shaders.dialects.metal.source import MetalSource, ShaderSource, edited, texts_of
from studio.shaders.source_files import read_source, write_source
from studio.ui.actions import shader_import
from studio.ui.panels.shader.metal_bar import MetalBar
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


def _function(source: ShaderSource) -> str:
    return source.function if isinstance(source, MetalSource) else ""


def _first_line_of_code(text: str, function: str) -> int:
    """At the function that is used, or else past the header."""
    start = rf".*\b{re.escape(function)}\s*\(" if function else r"[ \t]*\S"
    found = re.search(rf"^(?![ \t]*//){start}", text, re.MULTILINE)
    return text.count("\n", 0, found.start()) + 1 if found else 1


class ShaderPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        # A use's id, and the source that the project has.
        self._shown: tuple[str, ShaderSource] | None = None
        self._file = ""  # which of a Metal shader's files is shown
        self._fault: tuple[str, int] = "", 0  # its file and its line
        self._is_applying = False
        self.bar = MetalBar()
        self.bar.file_chosen.connect(self._show_file)
        self.bar.use_chosen.connect(self._use_function)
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
        self.to_line = tool("right", "Go to that line", self._go_to_fault)
        status = row(self.status, self.to_line, margins=(10, 5, 4, 5))
        status.setStretchFactor(self.status, 1)
        self._banner = Box("problem", status)
        self._banner.hide()
        top = row(self.name, self.find_box, self.new, self.keep, margins=(12, 3, 6, 3))
        self.setLayout(column(top, self.bar, self.code, self._banner))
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
        if not self.isVisible() or self._is_applying:
            return
        project, use = self._editor.project, self._use()
        effect = project.effect(use.effect) if use else None
        self.code.setReadOnly(effect is None)
        self.keep.setEnabled(effect is not None and effect.custom)
        self.code.setPlaceholderText("Select an effect to see its source, or start a new one.")
        note = (effect.credit if effect.custom else "typing makes your own copy") if effect else ""
        self.name.setText(" · ".join(filter(None, (effect.id if effect else "", note))))
        shown = (use.id, project.drafts.get(effect.id, effect.source)) if use and effect else None
        if shown == self._shown:
            return
        (old_id, old), self._shown = self._shown or ("", ""), shown
        use_id, source = shown or ("", "")
        is_same = (use_id, _function(source)) == (old_id, _function(old))
        if not is_same or self._file not in texts_of(source):
            self._file = next(iter(texts_of(source)))
        self._show_text(keeps_place=is_same)
        self._show_fault("")
        if effect and effect.id in project.drafts:
            self._pause.start(0)  # to say again what is wrong with it

    def _show_text(self, keeps_place: bool) -> None:
        source = self._shown[1] if self._shown else ""
        text, place = texts_of(source)[self._file], self.code.verticalScrollBar().value()
        self.code.show_source(text, is_metal=isinstance(source, MetalSource))
        self._show_choices()
        self._pause.stop()
        if keeps_place:
            self.code.verticalScrollBar().setValue(place)
        else:
            self.code.go_to(_first_line_of_code(text, _function(source)))

    def _show_choices(self) -> None:
        use = self._use()
        functions = shader_import.metal_choices(self._editor.project, use.effect) if use else {}
        self.bar.show_source(self._shown[1] if self._shown else "", self._file, functions)

    def _show_file(self, name: str) -> None:
        self.apply()
        if self._shown and name != self._file and name in texts_of(self._shown[1]):
            self._file = name
            self._show_text(keeps_place=False)
            self._show_fault(self.status.text())

    def _go_to_fault(self) -> None:
        self._show_file(self._fault[0])
        self.code.go_to(self._fault[1])

    def _use_function(self, function: str, progress: str) -> None:
        self.apply()
        if self._shown:
            fault = shader_import.use_function(self._editor, self._shown[0], function, progress)
            self._show_choices()
            self._show_fault(fault)

    def _typed(self) -> None:
        self._pause.start(PAUSE_MS)

    def apply(self) -> None:
        self._pause.stop()
        editor, text = self._editor, self.code.document().toRawText().replace("\u2029", "\n")
        if not self._shown or self._shown[0] not in {o.id for _, o in editor.committed.owners()}:
            return
        use_id, source = self._shown[0], edited(self._shown[1], self._file, text)
        effect_id = edits.find(editor.committed, use_id)[1].effect
        if source == self._shown[1] and effect_id not in editor.committed.drafts:
            return
        project, effect_id = shader_edits.as_own_copy(editor.committed, use_id)
        # The edit may bring in files, and the text on show must stay as it is meanwhile.
        self._is_applying = True
        try:
            fault = shader_import.change_source(editor, project, effect_id, source)
        finally:
            self._is_applying = False
        self._shown = use_id, shader_import.latest_source(editor.committed, effect_id)
        self._show_choices()
        self._refresh()
        self._show_fault(fault)

    def _show_fault(self, message: str) -> None:
        message = message.removeprefix("The shader does not compile. ")
        line = re.match(r"((?:(?!\(in )[^:])*), line (\d+):|.*\(at line (\d+)", message)
        names = texts_of(self._shown[1]) if self._shown else {}
        name = line[1] if line and line[1] in names else self._file
        self._fault = name, int(line[2] or line[3]) if line else 0
        self.code.mark(self._fault[1] if name == self._file else 0)
        self.status.setText(message[:2000])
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
        source = shader_import.latest_source(editor.project, use.effect)
        path = editor.shader_files.get(use.effect)
        if path is None:
            path = user_folder.place_for(use.effect, source)
            if path.exists() and not questions.confirm(
                self, "Replace", f"{path} exists already.", "Replace"
            ):
                return
        try:
            for place, (_, text) in shader_import.files_of(source, path).items():
                if place == path or not place.is_file() or read_source(place) != text:
                    write_source(place, text)
        except StudioError as error:
            self._show_fault(str(error))
            return
        editor.link_shader(use.effect, path)
        editor.presets_changed.emit()
        editor.message.emit(f"Saved {path}")
