"""The scrolling sheet of layers and keyframes: its view, and its drawing. It takes no input."""

from bisect import bisect_right

import numpy as np
from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QAbstractScrollArea

from studio.document.edits import keyframes
from studio.ui.panels.timeline import painting, ruler_painting
from studio.ui.panels.timeline.previews import Previews
from studio.ui.panels.timeline.row_list import Rows
from studio.ui.panels.timeline.track_rows import NAMES, PAD, ROW, RULER, Axis, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Drag
from studio.ui.widgets.keys import CTRL, SHIFT

_MOST_UNFOLDED = 12  # rows


class Sheet(QAbstractScrollArea):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor, self.rows, self.axis = editor, Rows(), Axis()
        self.previews = Previews(self)
        self.in_frames = False
        self.drag = Drag(editor, self)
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
        editor.files.changed.connect(lambda: self.previews.follow(editor.files.states))
        editor.files.changed.connect(self.refresh)
        self.previews.arrived.connect(self.viewport().update)
        editor.history.indexChanged.connect(self.refresh)
        editor.selection_changed.connect(self._reveal_selection)
        editor.opened.connect(self._fold_if_long)
        editor.opened.connect(self.fit)
        editor.fold_wanted.connect(self._fold)
        editor.playback.moved.connect(self._move_playhead)
        editor.playback.cache_changed.connect(self._redraw_cache_strip)
        self.refresh()
        self._fold_if_long()

    def refresh(self) -> None:
        project = self.editor.project
        settled = project is self.editor.committed
        self.rows.update(project, self._opened_layers(), dragging=not settled)
        if settled:  # the scale holds still under a drag
            spans = [(bar.left, bar.right) for row in self.rows.all for bar in row.bars]
            keys = [row.times for row in self.rows.all if row.bars and row.tracks]
            times = np.concatenate([[0, project.duration], *spans, *keys])
            self._extent = float(times.min()), float(times.max())
        room = max(self.viewport().width() - NAMES - 2 * PAD, 1)
        self.axis.scale = room * self._zoom / (self._extent[1] - self._extent[0])
        across, down = self.horizontalScrollBar(), self.verticalScrollBar()
        across.setRange(0, round(room * (self._zoom - 1)))
        across.setPageStep(room)
        down.setRange(0, RULER + self.rows.tops[-1] - self.viewport().height())
        down.setPageStep(self.viewport().height() - RULER)
        self.scrollContentsBy(0, 0)

    def _opened_layers(self) -> set[str]:
        """Those with the selected part or keys, and the groups that hold them."""
        editor, tree = self.editor, self.editor.project.tree
        owners = [editor.selected, *(address.owner for address in editor.keys)]
        layers = [tree.layer(owner) for owner in owners if owner and owner in tree]
        return {one.id for layer in layers for one in (layer, *tree.groups_of(layer))}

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

    def _fold(self, *layer_ids: str) -> None:
        self.rows.folded |= set(layer_ids)
        self.refresh()

    def _fold_if_long(self) -> None:
        """Open a long project on its layers, rather than on the insides of its top groups."""
        if len(self.rows.all) > _MOST_UNFOLDED:
            self._fold(*(row.layer.id for row in self.rows.all if row.layer.children))
            self._reveal_selection()

    def top_of(self, index: int) -> int:
        """Above and below the rows, it goes on as if there were plain ones."""
        nearest = min(max(index, 0), len(self.rows.all))
        top = self.rows.tops[nearest] + (index - nearest) * ROW
        return RULER + top - self.verticalScrollBar().value()

    def index_at(self, y: float) -> int:
        return bisect_right(self.rows.tops, y - self.top_of(0)) - 1

    def row_at(self, y: float) -> Row | None:
        index = self.index_at(y)
        return self.rows.all[index] if y >= RULER and index < len(self.rows.all) else None

    def rows_in_view(self) -> list[Row]:
        return self.rows.all[self.index_at(RULER) : self.index_at(self.viewport().height()) + 1]

    def box_of(self, row: Row, start: float, end: float) -> QRectF:
        """Where a span of time lies in a row."""
        left, top = max(self.axis.x(start), NAMES), self.top_of(self.rows.all.index(row))
        return QRectF(left, top, max(self.axis.x(end) - left, 2), row.height - 1)

    def mark(self, box: QRectF | None) -> None:
        self.marquee = box
        self.viewport().update()

    def _reveal_selection(self) -> None:
        layer, bar = self.editor.layer, self.verticalScrollBar()
        self.rows.unfold(self.editor.project.tree.groups_of(layer) if layer else [])
        self.refresh()
        own = (i for i, row in enumerate(self.rows.all) if any(a is layer for a in row.layers))
        spans = [(self.top_of(index), self.top_of(index + 1)) for index in own]
        if spans and not any(low > RULER and top < self.viewport().height() for top, low in spans):
            bar.setValue(bar.value() + spans[0][0] - RULER)

    def _move_playhead(self) -> None:
        x, view = round(self.axis.x(self.editor.time)), self.viewport()
        for place in (self._playhead, x):
            view.update(QRect(place - 6, 0, 14, view.height()))
        self._playhead = x
        if not NAMES <= x <= view.width() and not (self.underMouse() or self.drag.active):
            bar = self.horizontalScrollBar()
            bar.setValue(bar.value() + x - NAMES - 2 * PAD)

    def _redraw_cache_strip(self) -> None:
        self.viewport().update(
            NAMES, RULER - ruler_painting.CACHE_STRIP, self.width(), ruler_painting.CACHE_STRIP
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refresh()

    def wheelEvent(self, event: QWheelEvent) -> None:
        delta, modifiers = event.angleDelta(), event.modifiers()
        if modifiers & CTRL or event.position().y() < RULER:
            self.zoom_by(1.002 ** delta.y(), max(event.position().x(), NAMES))
        elif modifiers & SHIFT:
            bar = self.horizontalScrollBar()
            bar.setValue(bar.value() - (delta.y() or delta.x()) // 2)
        else:
            super().wheelEvent(event)

    def _picture_of(self, row: Row) -> QPixmap:
        width, ratio = self.viewport().width(), self.devicePixelRatioF()
        picture = QPixmap(round(width * ratio) + 1, round(row.height * ratio) + 1)
        picture.setDevicePixelRatio(ratio)
        picture.fill(theme.PANEL)
        with QPainter(picture) as painter:
            painter.setFont(theme.font(11 if row.address else 12))
            painting.paint_row(painter, self.editor, self.axis, row, width, self.previews)
        return picture

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, view = self.editor, self.viewport()
        looks = (self.axis.first, self.axis.scale, view.width(), self.devicePixelRatioF())
        chosen = editor.selected, editor.focus, editor.keys, editor.also_selected
        canvas = editor.project.duration, editor.project.loop, editor.project.wraps
        state = looks, canvas, chosen, editor.files.missing, self.previews.version
        drawn = self._drawn if state == self._drawn_for else {}
        if not drawn:
            self.previews.forget_wishes()
        first, shown = self.index_at(RULER), self.rows_in_view()
        self._drawn = {row: drawn.get(row) or self._picture_of(row) for row in shown}
        self._drawn_for = state
        with QPainter(view) as painter:
            painter.fillRect(view.rect(), theme.WELL)
            painter.fillRect(0, 0, NAMES, view.height(), theme.PANEL)
            for index, row in enumerate(shown, first):
                painter.drawPixmap(0, self.top_of(index), self._drawn[row])
            ruler_painting.paint_ruler(painter, editor, self.axis, view.width(), self.in_frames)
            ruler_painting.paint_markers(painter, editor, self.axis, view.width(), view.height())
            if not shown:
                painter.setPen(theme.DIM)
                hint = "Drop pictures, clips or music here, or click Add."
                painter.drawText(
                    view.rect().adjusted(NAMES, RULER, 0, 0), Qt.AlignmentFlag.AlignCenter, hint
                )
            if span := self.key_span():
                ruler_painting.paint_key_span(painter, self.axis, span)
            if self.marquee:
                painter.setPen(theme.CHANNELS[0])
                painter.setBrush(theme.faded(theme.ACCENT, 0.2))
                painter.drawRect(self.marquee)
            if self._playhead >= NAMES:
                ruler_painting.paint_playhead(painter, self._playhead, view.height())
