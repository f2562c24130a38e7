"""The sheet with its mouse input."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Literal

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent
from PySide6.QtWidgets import QMenu, QToolTip

from studio.document.edits import keyframes, markers
from studio.document.edits.keyframes import Selection
from studio.document.layer import Layer, Part, Transition
from studio.document.project import Marker
from studio.ui.actions import layer_commands, marking, selecting
from studio.ui.panels.timeline import bar_gestures, gestures
from studio.ui.panels.timeline.auto_scroll import AutoScroll
from studio.ui.panels.timeline.bar_contents import caption, title_of
from studio.ui.panels.timeline.bar_gestures import BarDrag, Edge
from studio.ui.panels.timeline.drop_target import DropTarget
from studio.ui.panels.timeline.gestures import GRAB, drag_time
from studio.ui.panels.timeline.painting import EYE, FOLD, LOCK, SOLO
from studio.ui.panels.timeline.ruler_painting import RANGE_STRIP
from studio.ui.panels.timeline.track_rows import NAMES, RULER, Bar, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import tip
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, CTRL, SHIFT, Modifiers
from studio.ui.widgets.menus import passing_menu

Subject = Literal["keys", "layers", "markers"]


class Tracks(DropTarget):
    def __init__(self, editor: Editor, fill_menu: Callable[[QMenu, Subject], None]) -> None:
        """`fill_menu` adds the commands for what was right-clicked."""
        super().__init__(editor)
        self._fill_menu = fill_menu
        self._scrolling = AutoScroll(self)
        self._bar_drag: BarDrag | None = None
        self._on_layer = False
        self.viewport().setMouseTracking(True)

    def _marker_at(self, at: QPointF) -> Marker | None:
        if at.x() < NAMES or at.y() > RANGE_STRIP + 2:
            return None
        return markers.near(self.editor.project, self.axis.time(at.x()), GRAB / self.axis.scale)

    def _on_marker(self, marker: Marker, at: QPointF) -> Gesture:
        self.editor.playback.stop_at(marker.time)
        snap = self.snapper(to_markers=False)
        return drag_time(
            self.editor,
            "Move marker",
            self.axis,
            at,
            marker.time,
            snap,
            lambda project, time: markers.move(project, marker.id, max(time, 0)),
        )

    def _on_ruler(self, at: QPointF, modifiers: Modifiers) -> Gesture:
        editor, axis = self.editor, self.axis
        ends = list(editor.project.play_range or ())
        held = next((end for end in ends if abs(axis.x(end) - at.x()) <= GRAB), None)
        if held is not None and at.y() <= RANGE_STRIP + 2:
            edit = gestures.range_edit(ends[ends[0] == held])
            return drag_time(editor, "Set loop range", axis, at, held, self.snapper(), edit)
        if marker := self._marker_at(at):
            return self._on_marker(marker, at)
        for end in (self.key_span() or ()) if at.y() >= RULER - RANGE_STRIP else ():
            if abs(axis.x(end) - at.x()) <= GRAB:
                edit = gestures.key_edit(editor, end, scaling=True)
                return drag_time(editor, "Scale keyframes", axis, at, end, self.snapper(), edit)
        if modifiers & SHIFT:
            snap, time = self.snapper(), axis.time(at.x())
            edit = gestures.range_edit(snap(time, modifiers))
            return drag_time(editor, "Set loop range", axis, at, time, snap, edit)
        editor.playback.pause()
        editor.playback.seek(axis.time(at.x()))
        return Gesture(lambda point, _: editor.playback.seek(axis.time(point.x())))

    def _on_name(self, row: Row, at: QPointF, modifiers: Modifiers) -> Gesture | None:
        editor, x = self.editor, at.x()
        if row.address:
            editor.select(row.address.owner, row.address)
        elif x < FOLD[1] + row.indent and row.can_fold:
            self.toggle_fold(row.layer.id)
        elif LOCK[0] <= x < EYE[1]:
            field = "locked" if x < LOCK[1] else "solo" if x < SOLO[1] else "visible"
            held = editor.held_with(row.layer)
            layer_commands.toggle_layer(
                editor, field, row.layers if row.bars[1:] else held or row.layers
            )
        elif modifiers & SHIFT:
            selecting.select_up_to(editor, row.layers[-1])
            editor.select_layer(row.layer, [*editor.layers, *row.layers])
        elif modifiers & CTRL:
            for layer in row.layers:
                selecting.toggle_selected(editor, layer)
        else:
            whole = row.layers if row.bars[1:] else []
            editor.select_layer(row.layer, [*editor.held_with(row.layer), *whole])
            self._on_layer, self._scrolling.down = not whole, True
            return gestures.restack(editor, row.layer, self)
        return None

    def _on_key(self, row: Row, time: float, at: QPointF, modifiers: Modifiers) -> Gesture | None:
        editor, x = self.editor, self.axis.x(time)
        keys = hit = gestures.keys_between(row, self.axis, x - 0.01, x + 0.01)
        if modifiers & SHIFT:
            keys = gestures.joined(editor.keys, hit, toggle=True)
        elif gestures.joined(editor.keys, hit) == editor.keys:
            keys = editor.keys
        focus = next(iter(hit))
        editor.select(focus.owner, focus, keys)
        if row.standing.locked or not keyframes.selected_times(editor.project, keys):
            return None
        edit = gestures.key_edit(editor, time, bool(modifiers & ALT))
        return drag_time(editor, "Move keyframes", self.axis, at, time, self.snapper(), edit)

    def _is_upper(self, row: Row, at: QPointF) -> bool:
        return at.y() - self.top_of(self.index_at(at.y())) < row.height / 2

    def _edge_at(self, row: Row | None, at: QPointF) -> Edge | None:
        if row is None or at.x() < NAMES:
            return None
        return bar_gestures.edge_near(self, row, at.x(), self._is_upper(row, at))

    def _part_at(self, row: Row | None, at: QPointF) -> tuple[Bar, Part] | None:
        """The bar under the pointer, and its transition there or else what is most worth tuning."""
        time = self.axis.time(at.x())
        if not (row and at.x() >= NAMES and (bar := row.bar_at(time))):
            return None
        for other in row.bars if self._is_upper(row, at) else ():
            if other.overlaps and bar_gestures.is_on_entrance(other, time):
                return other, other.layer.transitions[0]
        own = bar.layer.transitions[bar.overlaps :]
        under = (t for t in own if (span := bar.span(t))[0] < time < span[1])
        return bar, next(under, (bar.layer.modifiers or bar.layer.effects)[0])

    def _on_edge(self, row: Row, edge: Edge, at: QPointF) -> Gesture:
        layer = edge.bar.layer
        self.editor.select(edge.owner_id, whole_layer=edge.owner_id == layer.id)
        rippling = row.layers[row.bars.index(edge.bar) :] if row.is_storyline else [layer]
        snap = self.snapper(*rippling)
        return drag_time(self.editor, edge.label, self.axis, at, edge.time, snap, edge.move_to)

    def _on_bar(
        self, row: Row, bar: Bar, part: Part, at: QPointF, modifiers: Modifiers
    ) -> Gesture | None:
        editor, whole = self.editor, not isinstance(part, Transition)
        if modifiers & SHIFT:
            selecting.select_up_to(editor, bar.layer)
            return None
        if modifiers & CTRL and row.bars[1:]:
            selecting.toggle_selected(editor, bar.layer)
            return None
        editor.select(part.id, also=editor.held_with(bar.layer), whole_layer=whole)
        self._on_layer = True
        if bar.standing.locked:
            editor.message.emit(f"{bar.layer.name} is locked.")
            return None
        self._bar_drag = BarDrag(self, row, bar, at, self.snapper(*editor.layers))
        self._scrolling.down = True
        return self._bar_drag.gesture()

    def _box_select(self, row: Row | None, at: QPointF, modifiers: Modifiers) -> Gesture:
        """Select the keys in a box, or if it has none, the bars that it touches."""
        editor = self.editor
        before: Selection = editor.keys if modifiers & SHIFT else {}
        focus = row.address if row else None
        editor.select(focus.owner if focus else editor.selected, focus, before)

        rows, tops = self.rows.all, self.rows.tops  # selecting a slide may open more of them
        pressed_time, depth = self.axis.time(at.x()), at.y() - self.top_of(0)
        self._scrolling.down = True

        def move(point: QPointF, _: Modifiers) -> None:
            corner = QPointF(self.axis.x(pressed_time), self.top_of(0) + depth)
            box, keys = QRectF(corner, point).normalized(), before
            first, last = (
                bisect_right(tops, y - self.top_of(0)) for y in (box.top(), box.bottom())
            )
            start, end = map(self.axis.time, (box.left(), box.right()))
            layers: list[Layer] = []
            for row in rows[max(first - 1, 0) : last]:
                keys = gestures.joined(
                    keys, gestures.keys_between(row, self.axis, box.left(), box.right())
                )
                layers += (bar.layer for bar in row.bars if bar.left < end and bar.right > start)
            if layers and not (keys or focus):
                editor.select_layer(layers[0], layers)
            else:
                editor.select(editor.selected, editor.focus, keys)
            self.mark(box & QRectF(NAMES, RULER, self.width(), self.height()))

        return Gesture(move)

    def _pan(self, at: QPointF) -> Gesture:
        bars = self.horizontalScrollBar(), self.verticalScrollBar()
        origin = QPointF(bars[0].value(), bars[1].value()) + at

        def move(point: QPointF, _: Modifiers) -> None:
            bars[0].setValue(round(origin.x() - point.x()))
            bars[1].setValue(round(origin.y() - point.y()))

        return Gesture(move)

    def _grab(self, at: QPointF, modifiers: Modifiers) -> Gesture | None:
        row = self.row_at(at.y())
        if at.x() < NAMES:
            return self._on_name(row, at, modifiers) if row else None
        if at.y() < RULER:
            return self._on_ruler(at, modifiers)
        if row and (time := gestures.key_near(row, self.axis, at.x())) is not None:
            return self._on_key(row, time, at, modifiers)
        if row and (edge := self._edge_at(row, at)):
            return self._on_edge(row, edge, at)
        if row and (found := self._part_at(row, at)):
            return self._on_bar(row, *found, at, modifiers)
        return self._box_select(row, at, modifiers)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self.drag.active:
            return
        if event.button() == Qt.MouseButton.LeftButton:
            is_held = self.drag.begin(self._grab(at, event.modifiers()), at)
            self._scrolling.across = is_held and at.x() >= NAMES
        elif event.button() == Qt.MouseButton.MiddleButton:
            self.drag.begin(self._pan(at), at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self.drag.move(event):
            on_edge = self._edge_at(self.row_at(event.position().y()), event.position())
            self.viewport().setCursor(
                Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.ArrowCursor
            )
        elif self.drag.moved:
            self._scrolling.follow(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._on_layer and not self.drag.moved:  # a click picks one layer out of several
            self.editor.select(self.editor.selected, whole_layer=self.editor.whole_layer)
        last_step = self.drag.active and self._bar_drag and self._bar_drag.when_let_go
        if last_step:
            gestures.show(self.editor, lambda: last_step(self.editor.committed))
        self._on_layer, self._bar_drag = False, None
        self.drag.finish()
        self.mark(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        editor, at = self.editor, event.position()
        row = self.row_at(at.y())
        on_name = row and len(row.bars) == 1 and FOLD[1] + row.indent <= at.x() < LOCK[0]
        if marker := self._marker_at(at):
            marking.rename(editor, self, marker)
        elif on_name:
            layer_commands.rename_layer(editor, self)
        elif row and row.address and at.x() >= NAMES:
            held = gestures.key_near(row, self.axis, at.x())
            editor.playback.seek(self.axis.time(at.x()) if held is None else held)
            if held is None:
                editor.commit(
                    "Add keyframe", keyframes.toggle_key(editor.committed, row.address, editor.time)
                )
        else:
            self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = QPointF(event.pos())
        row = self.row_at(at.y())
        time = gestures.key_near(row, self.axis, at.x()) if row and at.x() >= NAMES else None
        subject: Subject = "keys" if time is not None or (row and row.address) else "layers"
        if at.y() < RULER and at.x() >= NAMES:
            marker, subject = self._marker_at(at), "markers"
            self.editor.playback.stop_at(marker.time if marker else self.axis.time(at.x()))
        elif row and time is not None:
            self._on_key(row, time, at, Modifiers.NoModifier)
        elif row and row.address:
            self.editor.select(row.address.owner, row.address, self.editor.keys)
        elif found := self._part_at(row, at):
            bar, part = found
            if bar.overlaps and part is bar.layer.transition_in:
                self.editor.select(part.id)
            else:
                self.editor.select_layer(bar.layer, self.editor.held_with(bar.layer))
        elif row:
            whole = row.layers if row.bars[1:] else self.editor.held_with(row.layer)
            self.editor.select_layer(row.layer, whole)
        menu = passing_menu(self)
        self._fill_menu(menu, subject)
        menu.popup(event.globalPos())

    def hint_at(self, at: QPointF) -> str:
        """In full, what may have had no room to be written out."""
        row, project = self.row_at(at.y()), self.editor.project
        if marker := self._marker_at(at):
            return f"{marker.name or 'Marker'}, at {marker.time:.2f} s"
        if found := self._part_at(row, at):
            bar, part = found
            if isinstance(part, Transition):
                return f"{title_of(project, part)}, {part.duration:.3g} s"
            return f"{caption(project, bar, named=True)}, {bar.right - bar.left:.3g} s"
        if not row or at.x() >= NAMES:
            return ""
        if row.address or at.x() < LOCK[0]:
            return row.title
        last = "Mute" if row.layer.is_sound else "Show or hide"
        return "Lock" if at.x() < LOCK[1] else "Solo" if at.x() < SOLO[1] else last

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tip(self.hint_at(QPointF(event.pos()))), self)
            return True
        return super().viewportEvent(event)
