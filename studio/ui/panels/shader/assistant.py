"""Help with names: completion, the signature of a call, help on hover, and go to definition."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip

from studio.language.edits import Edit
from studio.language.header_edits import using
from studio.language.names import Shader
from studio.language.symbols import Symbol
from studio.ui.panels.shader.cards import CompletionCard, SignatureCard, described
from studio.ui.panels.shader.session import Session
from studio.ui.widgets.code_edit import Command
from studio.ui.widgets.keys import CTRL, ENTER, Modifiers

_Key, _Type = Qt.Key, QEvent.Type
_STEPS = {_Key.Key_Down: 1, _Key.Key_Up: -1}
_ACCEPTS = (*ENTER, _Key.Key_Tab)


class Assistant(QObject):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self._code = session, session.code
        self.completions, self.signature = CompletionCard(self._code), SignatureCard(self._code)
        self.completions.clicked.connect(self._accept)
        session.is_mid_word = self._is_mid_word
        self._trail: list[tuple[str, int]] = []  # the places that Go back returns to
        self._code.commands += [
            Command("Complete the name", "Alt+/ Ctrl+Space", lambda: self._offer(asked=True)),
            Command("Go to the definition", "F12", lambda: self._go_to(self._code.caret)),
            Command("Go back", "Ctrl+[", self._go_back),
        ]
        session.editor.selection_changed.connect(self._trail.clear)
        self._code.cursorPositionChanged.connect(self._dismiss)
        self._code.verticalScrollBar().valueChanged.connect(self._dismiss)
        self._code.installEventFilter(self)
        self._code.viewport().installEventFilter(self)
        self._viewport = self._code.viewport()

    def _is_mid_word(self) -> bool:
        return self.completions.isVisible() and not self._is_typed_out(_Key.Key_Return)

    def _dismiss(self) -> None:
        self.completions.hide()
        self.signature.hide()

    def _offer(self, asked: bool = False, completes: bool = True) -> None:
        """Show what the name at the caret may become, or else what the call round it takes."""
        shader, at = self._session.shader, self._code.caret
        if not shader or self._code.isReadOnly():
            return
        start = shader.word_at(at)[0]
        is_begun = completes and (start < at or shader.text[:at].endswith("."))
        found = shader.completions(at) if asked or is_begun else []
        if found and (asked or [one.name for one in found] != [shader.text[start:at]]):
            self.signature.hide()
            self.completions.offer(found, start)
        elif not shader.is_in_comment(at) and (call := shader.call_at(at)):
            self.signature.offer(described(call.overloads, call.argument), at)

    def _accept(self) -> None:
        shader, symbol, at = self._session.shader, self.completions.chosen, self._code.caret
        if shader:
            name = Edit(shader.word_at(at)[0], at, symbol.name)
            self._code.edit([name, *using(shader, symbol)])
        self._dismiss()
        self._offer(completes=False)

    def _press(self, event: QKeyEvent) -> bool:
        """Returns whether the key has been dealt with."""
        key, is_open = _Key(event.key()), self.completions.isVisible()
        is_plain = not event.modifiers() & ~Modifiers.KeypadModifier
        if key == _Key.Key_Escape and (is_open or self.signature.isVisible()):
            self._dismiss()
        elif is_open and is_plain and key in _STEPS:
            self.completions.step(_STEPS[key])
        elif is_open and is_plain and key in _ACCEPTS and not self._is_typed_out(key):
            self._accept()
        elif key == _Key.Key_Backspace or (event.text() and event.text().isprintable()):
            before = self._code.document().revision()
            self._code.keyPressEvent(event)
            if self._code.document().revision() != before:
                self._offer(completes=is_open or key != _Key.Key_Backspace)
        else:
            return False
        return True

    def _is_typed_out(self, key: Qt.Key) -> bool:
        """Enter after a whole name is meant as a new line."""
        shader, symbol, at = self._session.shader, self.completions.chosen, self._code.caret
        if key == _Key.Key_Tab or not shader or using(shader, symbol):
            return False
        return shader.text[shader.word_at(at)[0] : at] == symbol.name

    def _meanings(self, at: int | None) -> list[Symbol]:
        shader: Shader | None = self._session.shader
        found = shader.meanings(at) if shader and at is not None else []
        return [one for one in found if one.type or one.help or one.start >= 0]

    def _go_to(self, at: int | None) -> bool:
        if not (found := self._meanings(at)):
            return False
        symbol = found[0]
        if symbol.start < 0:
            self.signature.offer(described(found), at or 0)  # a built-in has only its help
        else:
            self._trail.append((self._session.file, at or 0))
            self._show(symbol.file, symbol.start, len(symbol.name))
        return True

    def _go_back(self) -> None:
        if self._trail:
            self._show(*self._trail.pop())

    def _show(self, file: str, start: int, length: int = 0) -> None:
        self._session.show_file(file)
        self._code.setTextCursor(self._code.cursor_over(start, start + length))
        self._code.centerCursor()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == _Type.FocusOut:
            self._dismiss()
        elif event.type() == _Type.KeyPress and isinstance(event, QKeyEvent):
            return self._press(event)
        elif event.type() == _Type.ToolTip and isinstance(event, QHelpEvent):
            found = self._meanings(self._code.offset_under(event.pos()))
            QToolTip.showText(event.globalPos(), described(found) if found else "", self._viewport)
            return True
        elif event.type() == _Type.MouseButtonPress and isinstance(event, QMouseEvent):
            is_link = event.modifiers() & CTRL
            return bool(is_link) and self._go_to(
                self._code.offset_under(event.position().toPoint())
            )
        return False
