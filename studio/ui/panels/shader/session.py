"""Keeps the text in the editor and the selected effect's source the same, in both directions."""

import re
from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import QObject, QTimer, Signal

from studio import library
from studio.document import edits
from studio.document.edits import shader_edits
from studio.document.layer import EffectInstance
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.language.complaints import explained
from studio.language.edits import without_comments
from studio.language.given import library_of
from studio.language.names import Shader
from studio.library.effect import Effect
from studio.library.parts import library_part
from studio.shaders.dialects.metal.source import MetalSource
from studio.shaders.sources import ShaderSource, edited, texts_of
from studio.ui.actions import shader_source
from studio.ui.state.editor import Editor
from studio.ui.widgets.code_edit import CodeEdit
from studio.ui.widgets.waiting import when_ready

PAUSE_MS = 250
_PLACE = re.compile(r"((?:(?!\(in )[^:])*), line (\d+):|.*\(at line (\d+)")


def _function(source: ShaderSource) -> str:
    return source.function if isinstance(source, MetalSource) else ""


def _first_line_of_code(text: str, function: str) -> int:
    """At the function that is used, or else past the header."""
    found = re.search(
        rf"\b{re.escape(function)}\s*\(" if function else r"\S", without_comments(text)
    )
    return text.count("\n", 0, found.start()) + 1 if found else 1


class Session(QObject):
    changed = Signal()  # the effect, its source, the file on show, or the fault

    def __init__(self, editor: Editor, code: CodeEdit) -> None:
        super().__init__(code)
        self.editor, self.code = editor, code
        self.use_id = ""
        self.source: ShaderSource = ""  # as the project has it
        self.file = ""  # one of the shader's, or of the library's
        self.fault = ""
        self.fault_place = "", 0  # a file and a line
        self.is_dragging = False
        self.is_mid_word: Callable[[], bool] = lambda: False
        self._is_applying = False
        self._carets: dict[str, int] = {}  # in the files that are not on show
        self.pause = QTimer(self, singleShot=True)
        self.pause.timeout.connect(self._rest)
        code.textChanged.connect(lambda: self.pause.start(0 if self.is_dragging else PAUSE_MS))
        editor.changed.connect(self.refresh)
        editor.selection_changed.connect(self.refresh)

    @property
    def use(self) -> EffectInstance | None:
        """The selected effect. It stays while the canvas is open, or its layer's transform."""
        project, selection = self.editor.project, self.editor.selection
        owner = selection[1] if selection else None
        if not isinstance(owner, EffectInstance) and self.use_id in project.tree:
            layer, last = project.tree.find(self.use_id)
            owner = last if owner is None or owner is layer else owner
        if isinstance(owner, EffectInstance) and project.knows(owner.effect):
            return None if library.is_core(owner.effect) else owner
        return None

    @property
    def effect(self) -> Effect | None:
        return self.editor.project.effect(use.effect) if (use := self.use) else None

    @property
    def is_in_library(self) -> bool:
        return self.file not in texts_of(self.source)

    @property
    def shader(self) -> Shader | None:
        """What is typed so far."""
        texts = {**texts_of(self.source), self.file: self.code.source}
        return Shader(effect, texts, self.file) if (effect := self.effect) else None

    def refresh(self) -> None:
        if self._is_applying or self.is_dragging:
            return
        if self.pause.isActive():
            self.apply()
        if not self.code.isVisible():
            return
        project, use, effect = self.editor.project, self.use, self.effect
        use_id = use.id if use else ""
        source = project.drafts.get(effect.id, effect.source) if effect else ""
        if (use_id, source) != (self.use_id, self.source):
            is_same = (use_id, _function(source)) == (self.use_id, _function(self.source))
            self.use_id, self.source = use_id, source
            if not is_same or self.is_in_library:
                self.file, self._carets, is_same = next(iter(texts_of(source))), {}, False
            self._show_text(keeps_place=is_same)
            self.show_fault("")
            if effect and effect.id in project.drafts:
                self.pause.start(0)  # to say again what is wrong with it
        self.code.setReadOnly(effect is None or self.is_in_library)
        self.changed.emit()

    def _show_text(self, keeps_place: bool) -> None:
        code, is_ours = self.code, self.is_in_library
        text = (
            library_part(library_of(self.file)).code
            if is_ours
            else texts_of(self.source)[self.file]
        )
        place, caret = code.verticalScrollBar().value(), code.caret
        code.show_source(text, isinstance(self.source, MetalSource) and not is_ours)
        self.pause.stop()
        if keeps_place:
            code.setTextCursor(code.cursor_over(caret))
            code.verticalScrollBar().setValue(place)
        elif self.file in self._carets:
            code.setTextCursor(code.cursor_over(self._carets[self.file]))
            code.centerCursor()
        else:
            code.go_to(_first_line_of_code(text, _function(self.source)))

    def show_file(self, name: str) -> None:
        if self.pause.isActive():
            self.apply()
        if name != self.file and (name in texts_of(self.source) or library_of(name)):
            self._carets[self.file], self.file = self.code.caret, name
            self.code.setReadOnly(self.is_in_library)
            self._show_text(keeps_place=False)
            self.show_fault(self.fault)

    def _typed(self) -> ShaderSource:
        if self.is_in_library:
            return self.source
        return edited(self.source, self.file, self.code.source)

    def _rest(self) -> None:
        if self.is_dragging:
            with suppress(StudioError):  # the next step of the drag may work again
                self.editor.preview(self.tried(self.code.source))
        elif self.is_mid_word():
            self.pause.start(PAUSE_MS)  # half a name is no error worth telling of
        else:
            self.apply()

    def tried(self, text: str) -> Project:
        """The project with this text in the file on show. Raises StudioError if it is broken."""
        project, effect_id = shader_edits.as_own_copy(self.editor.committed, self.use_id)
        source, stash = edited(self.source, self.file, text), dict(self.editor.stash)
        project = shader_edits.with_source(project, effect_id, source, stash)
        when_ready(lambda: self.editor.try_drawing(project, effect_id))
        return project

    def end_drag(self) -> None:
        """Commit all that was previewed since `is_dragging` was set."""
        self.apply()
        self.editor.cancel()  # in case the drag ended where it began
        self.is_dragging = False
        self.refresh()

    def apply(self) -> None:
        self.change(lambda source: source)

    def change(self, change: Callable[[ShaderSource], ShaderSource]) -> None:
        """Commit what is typed, after a change to the whole source."""
        self.pause.stop()
        editor = self.editor
        if self.use_id not in {owner.id for _, owner in editor.committed.owners()}:
            return
        source = change(self._typed())
        effect_id = edits.find(editor.committed, self.use_id)[1].effect
        if source == self.source and editor.committed.drafts.get(effect_id) != source:
            return  # nothing is new, and it is no draft that has to be tried again
        project, effect_id = shader_edits.as_own_copy(editor.committed, self.use_id)
        # The edit may bring in files, and the text on show must stay as it is meanwhile.
        self._is_applying = True
        try:
            fault = shader_source.change_source(editor, project, effect_id, source)
        finally:
            self._is_applying = False
        latest = shader_source.latest_source(editor.committed, effect_id)
        if self.is_in_library or texts_of(latest).get(self.file) == self.code.source:
            self.source = latest
        self.refresh()
        effect = self.effect
        self.show_fault(explained(effect, latest, fault) if effect and fault else fault)

    def show_fault(self, message: str) -> None:
        self.fault = message.removeprefix("The shader does not compile. ")
        found, names = _PLACE.match(self.fault), list(texts_of(self.source))
        name = found[1] if found and found[1] in names else names[0]
        self.fault_place = name, int(found[2] or found[3]) if found else 0
        self.code.mark(self.fault_place[1] if name == self.file else 0)
        self.changed.emit()

    def go_to_fault(self) -> None:
        name, line = self.fault_place
        self.show_file(name)
        self.code.go_to(line)
        self.code.setFocus()
