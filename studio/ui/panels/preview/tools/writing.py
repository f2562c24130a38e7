"""Typing in a text layer where it lies. All that is typed in one go is one step of undo."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QPointF, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QPainter, QPainterPath, QPolygonF
from PySide6.QtWidgets import QWidget

from studio.canvas.picking import holds_point
from studio.document.edits import Address, keyframes
from studio.document.layer import Layer, Text
from studio.foundation.geometry import Affine, Box
from studio.media.text import carets
from studio.media.text.layout import Layout
from studio.scene.resolved import Lettered
from studio.ui.panels.preview.stage import Stage
from studio.ui.panels.preview.tools import drawing
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_place, as_point
from studio.ui.panels.preview.tools.text_entry import TextEntry
from studio.ui.state.editor import OneStep
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ENTER, SHIFT, Modifiers


class Typing(Tool):
    def __init__(self, stage: Stage, canvas: QWidget) -> None:
        super().__init__(stage)
        self._canvas, self.entry = canvas, TextEntry(canvas)
        self._address: Address | None = None
        self._run = OneStep()
        self._is_lit = True
        self._blinking = QTimer(
            canvas, interval=QGuiApplication.styleHints().cursorFlashTime() // 2
        )
        self._blinking.timeout.connect(self._blink)
        self.entry.textChanged.connect(self._write)
        self.entry.composed.connect(self._compose)
        self.entry.cursorPositionChanged.connect(self._show_caret)
        self.entry.selectionChanged.connect(self._show_caret)
        self.entry.line_move_wanted.connect(self._move_by_line)
        for signal in (
            self.entry.finished,
            self.editor.selection_changed,
            self.editor.playback.moved,
        ):
            signal.connect(self.finish)
        self.editor.history.indexChanged.connect(self._follow_history)

    @property
    def is_active(self) -> bool:
        return self._address is not None

    @property
    def _set_text(self) -> tuple[Layout, Affine] | None:
        """The selected text's layout, and the matrix from its ems to the widget."""
        hold = self.stage.hold
        if not (hold and hold.only and isinstance(text := hold.only.content, Lettered)):
            return None
        matrix = self.stage.matrix @ hold.only.matrix @ text.matrix
        return None if matrix.is_flat else (text.layout, matrix)

    @property
    def _saved(self) -> object:
        project, address = self.editor.committed, self._address
        is_there = address and address.owner in project.tree
        return (
            keyframes.value_at(project, address, self.editor.time) if address and is_there else None
        )

    def begin(self) -> None:
        """With all of the selected layer's text selected."""
        editor = self.editor
        if not (editor.layer and isinstance(editor.layer.content, Text) and self._set_text):
            return
        editor.playback.pause()
        self._address, self._run = Address(editor.layer.content.id, "text"), OneStep()
        self.entry.setPlainText(str(self._saved))
        self.entry.selectAll()
        self.entry.show()
        self.entry.setFocus()
        self._canvas.setFocusProxy(self.entry)  # so that a click in the text keeps the focus
        self._show_caret()

    def finish(self) -> None:
        if not self.is_active:
            return
        had_focus = self.entry.hasFocus()
        if had_focus:
            QGuiApplication.inputMethod().commit()
        self._address, self.entry.composing = None, ""
        self.editor.cancel()
        self._blinking.stop()
        self._canvas.setFocusProxy(None)  # type: ignore[arg-type]
        if had_focus:
            self._canvas.setFocus()
        self.entry.hide()
        self._canvas.update()

    def _follow_history(self) -> None:
        if self.is_active and self._saved != self.entry.text:
            self.finish()

    def _write(self) -> None:
        if not self._address or self._saved == self.entry.text:
            return
        try:
            project = self.editor.with_value(self._address, self.entry.text)
        except ValueError as error:
            self.editor.message.emit(f"Text: {error}.")
            QTimer.singleShot(0, self.entry, self.entry.undo)
            return
        self.editor.commit("Change text", project, self._run)
        self._show_caret()

    def _compose(self) -> None:
        """What an input method is composing shows in place, and is no edit yet."""
        text, (_, caret) = self.entry.text, self.entry.ends
        self.editor.cancel()
        if self._address and self.entry.composing:
            with suppress(ValueError):  # it is too long, which is said once it is settled
                shown = text[:caret] + self.entry.composing + text[caret:]
                self.editor.preview(self.editor.with_value(self._address, shown))
        self._show_caret()

    def _caret(self, layout: Layout) -> Box:
        return carets.caret(layout, self.entry.ends[1] + len(self.entry.composing))

    def _show_caret(self) -> None:
        if self.is_active and (found := self._set_text):
            layout, matrix = found
            (x, top), (_, bottom) = (matrix(at) for at in self._caret(layout).corners[::3])
            self.entry.setGeometry(
                round(x), round(min(top, bottom)), 1, round(abs(bottom - top)) + 1
            )
            self._is_lit = True
            if self._blinking.interval():
                self._blinking.start()
            self._canvas.update()

    def _blink(self) -> None:
        self._is_lit = not self._is_lit
        self._canvas.update()

    def _move_by_line(self, way: str, selecting: bool) -> None:
        if not (found := self._set_text):
            return
        layout, caret = found[0], self.entry.ends[1]
        number = carets.line_of(layout, caret) + {"up": -1, "down": 1}.get(way, 0)
        if not 0 <= number < len(layout.lines):
            index = 0 if number < 0 else len(layout.text)
        else:
            line = layout.lines[number]
            x = carets.caret(layout, caret).left
            ends = {"start": line.start, "end": line.end}
            index = ends[way] if way in ends else carets.index_at(layout, (x, line.box.middle[1]))
        self.entry.move_caret(index, selecting)

    def _is_on_text(self, place: complex) -> bool:
        found, at = self._set_text, (place.real, place.imag)
        return bool(found and holds_point(found[0].box, found[1], at, GRAB))

    def _point_at(self, place: complex, selecting: bool) -> None:
        if found := self._set_text:
            layout, matrix = found
            index = carets.index_at(layout, matrix.inverse()((place.real, place.imag)))
            self.entry.move_caret(index, selecting)

    def press(self, place: complex) -> None:
        if self.is_active and not self._is_on_text(place):
            self.finish()

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        if self.is_active and self._is_on_text(place):
            return Target(Qt.CursorShape.IBeamCursor, partial(self._select, place, keys), place)
        return None

    def _select(self, start: complex, keys: Modifiers) -> Gesture:
        def move(point: QPointF, _: Modifiers) -> None:
            self._point_at(as_place(point), selecting=True)

        QGuiApplication.inputMethod().commit()
        self._point_at(start, bool(keys & SHIFT))
        return Gesture(move)

    def double_click(self, place: complex) -> bool:
        editor, leaf = self.editor, self.stage.layer_at(place)
        if self.is_active:
            self.entry.select_word()
        elif [leaf] == editor.layers:
            self.begin()
        elif leaf and isinstance(leaf.content, Text) and self._is_in_selected_group(leaf):
            editor.select(leaf.content.id, whole_layer=True)
            self.begin()
        return self.is_active

    def _is_in_selected_group(self, layer: Layer) -> bool:
        return [self.editor.project.tree.group_of(layer)] == self.editor.layers

    def key_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        is_return = event.key() in ENTER
        return self.begin if is_return and not self.is_active and self._set_text else None

    def paint(self, painter: QPainter) -> None:
        if not (self.is_active and (found := self._set_text)):
            return
        layout, matrix = found

        def corners(box: Box) -> list[complex]:
            return [complex(*matrix(corner)) for corner in box.corners]

        if not layout.box.is_empty:
            drawing.outline(painter, corners(layout.box), theme.ACCENT)
        first, last = sorted(self.entry.ends)
        chosen = QPainterPath()
        chosen.setFillRule(Qt.FillRule.WindingFill)
        for box in carets.selection(layout, first, last) if first < last else ():
            chosen.addPolygon(QPolygonF([as_point(place) for place in corners(box)]))
        painter.fillPath(chosen, theme.faded(theme.ACCENT, 0.45))
        composed = carets.selection(layout, last, last + len(self.entry.composing))
        lines = [corners(box)[2:] for box in composed if self.entry.composing]
        if self._is_lit and first == last:
            lines.append(corners(self._caret(layout))[::3])
        for _ in drawing.pens(painter, drawing.WHITE, 1.5):
            for ends in lines:
                painter.drawLine(*map(drawing.crisp, ends))
