"""What floats over the code: the list of completions, and the signature of a call."""

import html
import re

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QLabel, QWidget

from studio.language.given import library_of
from studio.language.symbols import Symbol
from studio.ui.widgets import theme
from studio.ui.widgets.code_colours import COLOURS
from studio.ui.widgets.code_edit import CodeEdit, code_font

_ROW, _ROWS, _WIDTH, _PAD = 20, 8, 440, 8
_COLOURS: dict[str, QColor] = {
    "function": COLOURS["call"],
    "parameter": theme.CHANNELS[1],
    **COLOURS,
}
_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap


def about(symbol: Symbol) -> str:
    """Its help, and where it comes from."""
    origin = f"In the library {name}." if (name := library_of(symbol.file)) else ""
    origin = "A parameter." if symbol.kind == "parameter" else origin
    return f"{symbol.help[:400]} {origin}".strip()


def described(overloads: list[Symbol], argument: int | None = None) -> str:
    """The signatures and the help as rich text, with one argument picked out."""

    def signature(symbol: Symbol) -> str:
        parts = [html.escape(one) for one in symbol.arguments or ()]
        if argument is not None and argument < len(parts):
            parts[argument] = f'<b style="color: {theme.KEY.name()}">{parts[argument]}</b>'
        listed = "" if symbol.arguments is None else f"({', '.join(parts)})"
        kind = f'<span style="color: {COLOURS["type"].name()}">{html.escape(symbol.type)}</span>'
        return f"{kind} {symbol.name}{listed}"

    lines = "<br>".join(map(signature, overloads[:4]))
    words = re.sub(r"`([^`]*)`", r"<i>\1</i>", html.escape(about(overloads[0])))
    help = f'<div style="color: {theme.DIM.name()}; margin-top: 3px">{words}</div>' if words else ""
    wrapping = "pre" if all(len(one.signature) < 56 for one in overloads) else "normal"
    style = f"font-family: '{code_font().family()}'; white-space: {wrapping}"
    return f'<div style="{style}">{lines}</div>{help}'


def _place(card: QWidget, code: CodeEdit, at: int, prefers_above: bool) -> None:
    """Beside a place in the text, and inside the editor."""
    line = code.cursorRect(code.cursor_over(at)).translated(code.viewport().pos())
    above, below = line.top() - card.height() - 3, line.bottom() + 3
    fits_below = below + card.height() <= code.height()
    goes_above = above >= 0 and (prefers_above or not fits_below)
    left = max(min(line.left() - _PAD, code.width() - card.width() - 12), 2)
    card.move(left, above if goes_above else below)
    card.show()
    card.raise_()


class SignatureCard(QLabel):
    def __init__(self, code: CodeEdit) -> None:
        super().__init__(code, textFormat=Qt.TextFormat.RichText)
        self._code = code
        self.setObjectName("card")
        self.setFont(theme.font())
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def offer(self, text: str, at: int) -> None:
        self.setText(text)
        self.setWordWrap(False)
        width = min(self.sizeHint().width(), _WIDTH, self._code.width() - 16)
        self.setWordWrap(True)
        self.resize(width, self.heightForWidth(width))
        _place(self, self._code, at, prefers_above=True)


class CompletionCard(QWidget):
    clicked = Signal()

    def __init__(self, code: CodeEdit) -> None:
        super().__init__(code)
        self._code, self._at = code, 0
        self.symbols: list[Symbol] = []
        self._index = self._top = 0
        self.setFont(theme.font())
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self.hide()

    @property
    def chosen(self) -> Symbol:
        return self.symbols[self._index]

    @property
    def _list_height(self) -> int:
        return min(len(self.symbols), _ROWS) * _ROW + 6

    def offer(self, symbols: list[Symbol], at: int) -> None:
        self.symbols, self._at, self._index, self._top = symbols, at, 0, 0
        self.step(0)

    def step(self, rows: int) -> None:
        self._index = (self._index + rows) % len(self.symbols)
        self._top = min(max(self._top, self._index - _ROWS + 1), self._index)
        width, words = min(_WIDTH, self._code.width() - 16), about(self.chosen)
        room = QRect(0, 0, width - 2 * _PAD, 0)
        help = self.fontMetrics().boundingRect(room, _WRAPPED, words).height() + 12 if words else 0
        self.resize(width, self._list_height + help)
        self.setAccessibleName(f"{self.chosen.signature}. {words}")
        _place(self, self._code, self._at, prefers_above=False)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.LINE)
            painter.setBrush(theme.RAISED)
            painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            if words := about(self.chosen):
                painter.fillRect(1, self._list_height, self.width() - 2, 1, theme.LINE)
                painter.setPen(theme.DIM)
                place = self.rect().adjusted(_PAD, self._list_height + 6, -_PAD, 0)
                painter.drawText(place, _WRAPPED, words.replace("`", ""))
            painter.setFont(code_font())
            for row, symbol in enumerate(self.symbols[self._top : self._top + _ROWS]):
                box = QRect(3, 3 + row * _ROW, self.width() - 6, _ROW)
                if symbol is self.chosen:
                    painter.fillRect(box, theme.CHOSEN)
                self._paint_row(painter, box.adjusted(_PAD - 3, 0, 3 - _PAD, 0), symbol)

    def _paint_row(self, painter: QPainter, box: QRect, symbol: Symbol) -> None:
        metrics, middle = painter.fontMetrics(), Qt.AlignmentFlag.AlignVCenter
        painter.setPen(_COLOURS.get(symbol.kind, theme.TEXT))
        painter.drawText(box, middle, symbol.name)
        painter.setPen(theme.DIM)
        painter.drawText(box, middle | Qt.AlignmentFlag.AlignRight, symbol.type)
        rest = box.adjusted(
            metrics.horizontalAdvance(symbol.name),
            0,
            -metrics.horizontalAdvance(symbol.type + " "),
            0,
        )
        arguments = symbol.signature.partition(f"{symbol.name}(")[2]
        listed = f"({arguments}" if arguments else ""
        painter.drawText(
            rest, middle, metrics.elidedText(listed, Qt.TextElideMode.ElideRight, rest.width())
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (y := event.position().y()) < self._list_height - 3:
            self._index = self._top + max(int(y) - 3, 0) // _ROW
            self.clicked.emit()

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.angleDelta().y():
            self.step(-1 if event.angleDelta().y() > 0 else 1)
