"""The scrolling sheet of layers and keyframes: its view, and its drawing. It takes no input."""

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from studio.document.edits import keyframes
from studio.ui.panels.timeline import painting
from studio.ui.panels.timeline.track_rows import NAMES, PAD, ROW, RULER, Axis, Row, Rows
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme


class Sheet(QAbstractScrollArea):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.rows, self.axis = editor, Rows(), Axis()
        self.in_frames = False
        self.marquee: QRectF | None = None  # of a box selection, or of where a drop will land
        self._zoom = 1.0  # 1 shows everything
        self._extent = (0.0, 1.0)
        self._playhead = 0
        # Drawn rows are kept, so a step of a drag costs one row however many there are.
        self._drawn: dict[Row, QPixmap] = {}
        self._drawn_for: object = None
        self.setFrameShape(QAbstractScrollArea.Shape.NoFrame)
        self.setAccessibleName("Layers and keyframes")
        self.setMinimumSize(NAMES + 160, RULER + 2 * ROW)
        self.verticalScrollBar().setSingleStep(ROW // 2)
        self.horizontalScrollBar().setSingleStep(24)
        editor.changed.connect(self.refresh)
        editor.files.changed.connect(self.refresh)
        editor.history.indexChanged.connect(self.refresh)
        editor.selection_changed.connect(self._reveal_selection)
        editor.opened.connect(self.fit)
        editor.playback.moved.connect(self._move_playhead)
        editor.playback.cache_changed.connect(self._redraw_cache_strip)
        self.refresh()

    def refresh(self) -> None:
        project = self.editor.project
        self.rows.update(project)
        if project is self.editor.committed:  # the scale holds still under a drag
            spans = [row.span() for row in self.rows.all if row.address is None]
            keys = [row.times for row in self.rows.all if row.address is None and row.tracks]
            times = np.concatenate([[0, project.duration], *spans, *keys])
            self._extent = float(times.min()), float(times.max())
        room = max(self.viewport().width() - NAMES - 2 * PAD, 1)
        self.axis.scale = room * self._zoom / (self._extent[1] - self._extent[0])
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setRange(0, round(room * (self._zoom - 1)))
        across.setPageStep(room)
        down.setRange(0, RULER + ROW * len(self.rows.all) - self.viewport().height())
        down.setPageStep(self.viewport().height() - RULER)
        self.scrollContentsBy(0, 0)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.axis.first = self._extent[0] + self.horizontalScrollBar().value() / self.axis.scale
        self._playhead = round(self.axis.x(self.editor.time))
        self.viewport().update()

    def fit(self) -> None:
        self._zoom = 1.0
        self.refresh()

    def zoom_by(self, factor: float, about: float | None = None) -> None:
        x = self.axis.x(self.editor.time) if about is None else about
        time, most = self.axis.time(x), max(self.editor.project.frame_count / 8, 1)
        self._zoom = min(max(self._zoom * factor, 1), most, 1e5)
        self.refresh()
        bar = self.horizontalScrollBar()
        bar.setValue(round(bar.value() + self.axis.x(time) - x))

    def key_span(self) -> tuple[float, float] | None:
        """From the first selected key to the last. Dragging its ends scales them."""
        times = keyframes.selected_times(self.editor.project, self.editor.keys)
        return (min(times), max(times)) if len(set(times)) > 1 else None

    def toggle_fold(self, layer_id: str) -> None:
        self.rows.folded ^= {layer_id}
        self.refresh()

    def top_of(self, index: int) -> int:
        return RULER + index * ROW - self.verticalScrollBar().value()

    def index_at(self, y: float) -> int:
        return int((y - self.top_of(0)) // ROW)

    def row_at(self, y: float) -> Row | None:
        index = self.index_at(y)
        return self.rows.all[index] if y >= RULER and index < len(self.rows.all) else None

    def _reveal_selection(self) -> None:
        layer, bar = self.editor.layer, self.verticalScrollBar()
        groups = self.editor.project.tree.groups_of(layer) if layer else []
        if hiding := self.rows.folded & {group.id for group in groups}:
            self.rows.folded -= hiding
            self.refresh()
        self.rows.update(self.editor.project)
        tops = [self.top_of(i) for i, row in enumerate(self.rows.all) if row.layer is layer]
        if tops and not any(RULER - ROW < top < self.viewport().height() for top in tops):
            bar.setValue(bar.value() + tops[0] - RULER)
        self.viewport().update()

    def _move_playhead(self) -> None:
        x, view = round(self.axis.x(self.editor.time)), self.viewport()
        for place in (self._playhead, x):
            view.update(QRect(place - 6, 0, 14, view.height()))
        self._playhead = x
        if not NAMES <= x <= view.width() and not self.underMouse():
            bar = self.horizontalScrollBar()
            bar.setValue(bar.value() + x - NAMES - 2 * PAD)

    def _redraw_cache_strip(self) -> None:
        self.viewport().update(
            NAMES, RULER - painting.CACHE_STRIP, self.width(), painting.CACHE_STRIP
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        delta, modifiers = event.angleDelta(), event.modifiers()
        if modifiers & Qt.KeyboardModifier.ControlModifier or event.position().y() < RULER:
            self.zoom_by(1.002 ** delta.y(), max(event.position().x(), NAMES))
        elif modifiers & Qt.KeyboardModifier.ShiftModifier:
            bar = self.horizontalScrollBar()
            bar.setValue(bar.value() - (delta.y() or delta.x()) // 2)
        else:
            super().wheelEvent(event)

    def _picture_of(self, row: Row) -> QPixmap:
        width, ratio = self.viewport().width(), self.devicePixelRatioF()
        picture = QPixmap(round(width * ratio) + 1, round(ROW * ratio) + 1)
        picture.setDevicePixelRatio(ratio)
        picture.fill(theme.PANEL)
        with QPainter(picture) as painter:
            painter.setFont(theme.font(11 if row.address else 12))
            painting.paint_row(painter, self.editor, self.axis, row, width)
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, view = self.editor, self.viewport()
        looks = (self.axis.first, self.axis.scale, view.width(), self.devicePixelRatioF())
        chosen = editor.selected, editor.focus, editor.keys, editor.also_selected
        state = looks, editor.project.duration, chosen, editor.files.missing
        drawn = self._drawn if state == self._drawn_for else {}
        first = self.index_at(RULER)
        shown = self.rows.all[first : self.index_at(view.height()) + 1]
        self._drawn = {row: drawn.get(row) or self._picture_of(row) for row in shown}
        self._drawn_for = state
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), theme.WELL)
            painter.fillRect(0, 0, NAMES, view.height(), theme.PANEL)
            for index, row in enumerate(shown, first):
                painter.drawPixmap(0, self.top_of(index), self._drawn[row])
            painting.paint_ruler(painter, editor, self.axis, view.width(), self.in_frames)
            if not shown:
                painter.setPen(theme.DIM)
                hint = "Drop pictures or clips here, or click Add."
                painter.drawText(
                    view.rect().adjusted(NAMES, RULER, 0, 0), Qt.AlignmentFlag.AlignCenter, hint
                )
            if span := self.key_span():
                painting.paint_key_span(painter, self.axis, span)
            if self.marquee:
                painter.setPen(theme.CHANNELS[0])
                painter.setBrush(theme.faded(theme.ACCENT, 0.2))
                painter.drawRect(self.marquee)
            if self._playhead >= NAMES:
                painting.paint_playhead(painter, self._playhead, view.height())
