"""Under the code: tools for the number, the colour or the variable at the caret."""

from PySide6.QtCore import QEvent, QObject, QPoint, QPointF, QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QIcon, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QColorDialog, QWidget

from studio.foundation import colour
from studio.foundation.errors import StudioError
from studio.language import literals
from studio.language.edits import Edit, applied
from studio.language.promotion import as_parameter
from studio.language.watching import Value, value_at
from studio.render.plan.watch import Watch
from studio.ui.panels.shader.session import Session
from studio.ui.widgets import theme
from studio.ui.widgets.code_edit import Command
from studio.ui.widgets.controls import Box, ElidedLabel, describe, row, tool
from studio.ui.widgets.keys import CTRL, SHIFT
from studio.ui.widgets.menus import literal

_Type = QEvent.Type
_HINT = "Click a number or a colour to tune it, or a variable to watch it."
_PROMOTE = "Make it a parameter"
_TITLE_BAR = 40  # pixels, with a gap


class Ruler(QWidget):
    """A scale that slides under the pointer."""

    def __init__(self) -> None:
        super().__init__()
        self.shift = 0.0
        self.setFixedSize(150, 22)
        self.setCursor(Qt.CursorShape.SizeHorCursor)
        hint = "Drag to change the number, with Shift for fine steps. Or Ctrl+drag the number."
        describe(self, "Change the number", hint)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.WELL)
            painter.drawRoundedRect(self.rect(), 4, 4)
            middle = self.width() // 2
            for x in range(4, self.width() - 4):
                mark = x - middle - round(self.shift)
                if mark % 10 == 0:
                    tall, fade = 10 if mark % 50 == 0 else 5, 1 - abs(x - middle) / middle
                    painter.fillRect(x, 11 - tall // 2, 1, tall, theme.faded(theme.DIM, fade**0.5))
            painter.setBrush(theme.KEY)
            painter.drawRoundedRect(QRectF(middle - 1, 3, 3, 16), 1.5, 1.5)


class ValueBar(Box):
    def __init__(self, session: Session) -> None:
        super().__init__("footer")
        self._session, self._code, self._editor = session, session.code, session.editor
        self._number: literals.Number | None = None
        self._colour: literals.Colour | None = None
        self._value: Value | None = None
        self._written: Edit | None = None  # by the drag or the picking that is under way
        self._grip: tuple[literals.Number, QPointF] | None = None
        self.hint, self.ruler = ElidedLabel(name="dim"), Ruler()
        self.swatch = tool("", "Pick another colour", self._pick, "Pick a colour")
        self.swatch.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.promote = tool(
            "plus", "Give it a control, which takes keyframes", self._promote, _PROMOTE
        )
        self.watch = tool("eye", "See this value as a picture (F9)", self._watch, "Watch")
        self.setLayout(
            row(self.ruler, self.swatch, self.hint, self.promote, self.watch, margins=(10, 3, 6, 3))
        )
        self.setFixedHeight(31)
        self._code.commands += [
            Command("Watch this value", "F9", self._watch),
            Command("Raise the number", "Alt+Up", lambda: self._step(1)),
            Command("Lower the number", "Alt+Down", lambda: self._step(-1)),
            Command(_PROMOTE, "Ctrl+P", self._promote),
        ]
        # After the key has been dealt with, so that typing never waits for this.
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._refresh)
        code = self._code
        for signal in (code.cursorPositionChanged, code.selectionChanged, session.changed):
            signal.connect(lambda: self._later.start())
        for widget in (self.ruler, code.viewport()):
            widget.installEventFilter(self)

    def _refresh(self) -> None:
        if self._session.is_dragging:
            return
        shader, (start, end) = self._session.shader, self._code.span
        self._number = self._colour = self._value = None
        if shader and not self._code.isReadOnly():
            number, picked = literals.number_at(shader, start), literals.colour_at(shader, start)
            self._number = number if number and end <= number.end else None
            self._colour = picked if picked and end <= picked.end else None
            self._value = None if self._number else value_at(shader, start, end)
        self.ruler.setVisible(bool(self._number))
        self.swatch.setVisible(bool(self._colour))
        self.promote.setVisible(bool(self._number or self._colour))
        self.watch.setVisible(bool(self._value))
        has_tools = self._number or self._colour or self._value
        self.hint.setText("" if has_tools or self._code.isReadOnly() else _HINT)
        if self._colour:
            self._show_colour(self._colour.hex)
        if self._value:
            short = self.fontMetrics().elidedText(
                self._value.text, Qt.TextElideMode.ElideRight, 160
            )
            self.watch.setText(f"Watch {literal(' '.join(short.split()))}")

    def _show_colour(self, hex: str) -> None:
        chip = QPixmap(32, 32)
        chip.fill(QColor(*colour.channels(hex)))
        self.swatch.setIcon(QIcon(chip))

    def _write(self, literal: literals.Number | literals.Colour, text: str) -> None:
        """A step of a drag. All of its steps are one in the undo of the text and of the project."""
        last = self._written
        if not last or text != last.text:
            self._session.is_dragging = True
            end = literal.start + len(last.text) if last else literal.end
            self._written = Edit(literal.start, end, text)
            self._code.edit([self._written], joins_last=bool(last))
            self._code.setTextCursor(self._code.cursor_over(literal.start + len(text)))

    def _finish(self) -> None:
        self._grip, self.ruler.shift = None, 0
        self.ruler.update()
        if self._written:
            self._written = None
            self._session.end_drag()

    def _step(self, steps: int) -> None:
        self._refresh()
        if number := self._number:
            self._write(number, number.stepped(steps))
            self._finish()

    def _pick(self) -> None:
        if not (literal := self._colour):
            return

        def show(chosen: QColor) -> None:
            hex = colour.from_levels(
                [chosen.redF(), chosen.greenF(), chosen.blueF(), chosen.alphaF()]
            )
            self._show_colour(hex)
            self._write(literal, literal.picked(hex))

        def take_back() -> None:
            if self._written:
                self._code.undo()
            self._finish()

        dialog = QColorDialog(self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setOption(QColorDialog.ColorDialogOption.ShowAlphaChannel, literal.has_alpha)
        dialog.setCurrentColor(QColor(*colour.channels(literal.hex)))
        dialog.currentColorChanged.connect(show)
        dialog.accepted.connect(self._finish)
        dialog.rejected.connect(take_back)
        self._place(dialog)
        dialog.open()

    def _place(self, dialog: QWidget) -> None:
        """Under the caret's line. In the middle of the window it would hide the picture."""
        code, room, size = self._code, self.screen().availableGeometry(), dialog.sizeHint()
        corner = code.mapToGlobal(QPoint(code.width() - size.width(), code.cursorRect().bottom()))
        x = max(min(corner.x(), room.right() - size.width()), room.left())
        y = max(
            min(corner.y() + _TITLE_BAR, room.bottom() - size.height() - _TITLE_BAR), room.top()
        )
        dialog.move(x, y)

    def _promote(self) -> None:
        """Inside a colour, the colour is meant, unless one of its numbers is selected."""
        self._refresh()
        shader, is_selected = self._session.shader, self._code.textCursor().hasSelection()
        literal = (self._number if is_selected else None) or self._colour or self._number
        if not (shader and literal):
            return
        try:
            name, edits = as_parameter(shader, literal)
            self._session.tried(applied(shader.text, edits))
        except StudioError as error:
            self._editor.message.emit(f"This cannot be a parameter. {error}")
            return
        self._code.edit(edits)
        self._session.apply()
        self._code.ensureCursorVisible()
        self._editor.message.emit(f"{name} is a parameter now, with a control of its own.")

    def _watch(self) -> None:
        self._refresh()
        inspection = self._editor.inspection
        wanted = Watch(self._session.use_id, self._value) if self._value else None
        inspection.start_watching(None if wanted == inspection.watch else wanted)

    def _number_under(self, event: QMouseEvent) -> literals.Number | None:
        if not event.modifiers() & CTRL or self._code.isReadOnly():
            return None
        shader, at = self._session.shader, self._code.offset_under(event.position().toPoint())
        return literals.number_at(shader, at) if shader and at is not None else None

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        place, is_ruler = event.globalPosition(), watched is self.ruler
        if self._grip and event.type() == _Type.MouseMove:
            number, start = self._grip
            self.ruler.shift = place.x() - start.x()
            self.ruler.update()
            finely = bool(event.modifiers() & SHIFT)
            if self.ruler.shift or self._written:
                self._write(number, number.dragged(self.ruler.shift, finely))
        elif self._grip and event.type() == _Type.MouseButtonRelease:
            self._finish()
        elif event.type() in (_Type.MouseButtonPress, _Type.MouseButtonDblClick):
            held = self._number if is_ruler else self._number_under(event)
            self._grip = (
                (held, place) if held and event.button() == Qt.MouseButton.LeftButton else None
            )
            return bool(self._grip)
        else:
            if not is_ruler:
                shapes = Qt.CursorShape
                shape = shapes.SizeHorCursor if self._number_under(event) else shapes.IBeamCursor
                self._code.viewport().setCursor(shape)
            return False
        return True
