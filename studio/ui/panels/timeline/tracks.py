"""The sheet with its mouse input and drops."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
)
from PySide6.QtWidgets import QMenu

from studio.document.edits import applying, keyframes, linking, timing
from studio.document.edits.keyframes import Selection
from studio.document.layer import Layer, Transition
from studio.document.project import Project
from studio.document.tree import with_descendants
from studio.ui.actions import clipboard, commands, media_import, selecting
from studio.ui.panels.timeline import gestures
from studio.ui.panels.timeline.gestures import GRAB, Modifiers, Snapper, drag_time
from studio.ui.panels.timeline.painting import EYE, FOLD, RANGE_STRIP, SOLO
from studio.ui.panels.timeline.sheet import Sheet
from studio.ui.panels.timeline.track_rows import NAMES, ROW, RULER, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets.dragging import Drag, Gesture


class Tracks(Sheet):
    def __init__(self, editor: Editor, fill_menu: Callable[[QMenu, bool], None]) -> None:
        """`fill_menu` adds the commands for keyframes, or else those for layers."""
        super().__init__(editor)
        self.snapping = True
        self._fill_menu = fill_menu
        self._drag = Drag(editor, self)
        self._on_layer = False
        self.viewport().setMouseTracking(True)
        self.setAcceptDrops(True)

    def _snapper(self, *moving: Layer) -> Snapper:
        editor, view, tree = self.editor, self.viewport(), self.editor.project.tree
        ids = {layer.id for layer in with_descendants(moving)}
        others = [time for a in tree.layers if a.id not in ids for time in tree.span(a)]
        if not self.in_frames:
            others += [
                time for time, labelled in self.axis.ticks(view.width(), 1, False) if labelled
            ]
        for row in self.rows.all[self.index_at(RULER) : self.index_at(view.height()) + 1]:
            if row.layer.id not in ids and row.shows_keys:
                pairs = zip(row.times.tolist(), row.keys, strict=True)
                others += [
                    t for t, (address, key) in pairs if key not in editor.keys.get(address, ())
                ]
        return Snapper(editor, self.axis, others, self.snapping)

    def _on_ruler(self, at: QPointF, modifiers: Modifiers) -> Gesture:
        editor, axis = self.editor, self.axis
        ends = list(editor.project.play_range or ())
        held = next((end for end in ends if abs(axis.x(end) - at.x()) <= GRAB), None)
        if held is not None and at.y() <= RANGE_STRIP + 2:
            edit = gestures.range_edit(ends[ends[0] == held])
            return drag_time(editor, "Set loop range", axis, at, held, self._snapper(), edit)
        for end in (self.key_span() or ()) if at.y() >= RULER - RANGE_STRIP else ():
            if abs(axis.x(end) - at.x()) <= GRAB:
                edit = gestures.key_edit(editor, end, scaling=True)
                return drag_time(editor, "Scale keyframes", axis, at, end, self._snapper(), edit)
        if modifiers & Modifiers.ShiftModifier:
            snap, time = self._snapper(), axis.time(at.x())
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
        elif SOLO[0] <= x < EYE[1]:
            commands.toggle_layer(editor, "solo" if x < SOLO[1] else "visible", row.layer.id)
        elif modifiers & Modifiers.ShiftModifier:
            selecting.select_up_to(editor, row.layer)
        elif modifiers & Modifiers.ControlModifier:
            selecting.toggle_selected(editor, row.layer)
        else:
            editor.select_layer(row.layer, editor.held_with(row.layer))
            self._on_layer = True
            rows = self.rows.all
            return gestures.reorder(editor, row.layer, rows, lambda y: (y - self.top_of(0)) / ROW)
        return None

    def _on_key(self, row: Row, time: float, at: QPointF, modifiers: Modifiers) -> Gesture | None:
        editor, x = self.editor, self.axis.x(time)
        keys = hit = gestures.keys_between(row, self.axis, x - 0.01, x + 0.01)
        if modifiers & Modifiers.ShiftModifier:
            keys = gestures.joined(editor.keys, hit, toggle=True)
        elif gestures.joined(editor.keys, hit) == editor.keys:
            keys = editor.keys
        focus = next(iter(hit))
        editor.select(focus.owner, focus, keys)
        if not keyframes.selected_times(editor.project, keys):
            return None
        edit = gestures.key_edit(editor, time, bool(modifiers & Modifiers.AltModifier))
        return drag_time(editor, "Move keyframes", self.axis, at, time, self._snapper(), edit)

    def _edge_at(self, row: Row | None, at: QPointF) -> gestures.Edge | None:
        if row is None or row.address or at.x() < NAMES:
            return None
        upper = (at.y() - self.top_of(0)) % ROW < ROW / 2
        return gestures.edge_near(row, self.axis, at.x(), upper)

    def _on_bar(self, row: Row, at: QPointF, modifiers: Modifiers) -> Gesture | None:
        editor, layer, time = self.editor, row.layer, self.axis.time(at.x())
        if modifiers & Modifiers.ShiftModifier:
            selecting.select_up_to(editor, layer)
            return None
        under = (t for t in layer.transitions if (span := row.span(t))[0] <= time <= span[1])
        part = next(under, (layer.modifiers or layer.effects)[0])
        whole = not isinstance(part, Transition)
        editor.select(part.id, also=editor.held_with(layer), whole_layer=whole)
        moving, self._on_layer = linking.outermost(editor.project, editor.layers), True
        start, end = row.span()

        def edit(project: Project, new_start: float) -> Project:
            for one in moving:
                lead = editor.committed.tree.span(one)[0] - start
                project = timing.move(project, one.id, new_start + lead)
            return project

        snap = self._snapper(*moving)
        return drag_time(editor, "Move layer", self.axis, at, start, snap, edit, end - start)

    def _box_select(self, row: Row | None, at: QPointF, modifiers: Modifiers) -> Gesture:
        editor = self.editor
        before: Selection = editor.keys if modifiers & Modifiers.ShiftModifier else {}
        focus = row.address if row else None
        editor.select(focus.owner if focus else editor.selected, focus, before)

        def move(point: QPointF, _: Modifiers) -> None:
            self.marquee = box = QRectF(at, point).normalized()
            keys = before
            for row in self.rows.all[
                max(self.index_at(box.top()), 0) : self.index_at(box.bottom()) + 1
            ]:
                keys = gestures.joined(
                    keys, gestures.keys_between(row, self.axis, box.left(), box.right())
                )
            editor.select(editor.selected, editor.focus, keys)
            self.viewport().update()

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
            self.editor.select(edge.owner_id)
            snap = self._snapper(row.layer)
            return drag_time(self.editor, edge.label, self.axis, at, edge.time, snap, edge.move_to)
        if row and not row.address and row.span()[0] <= self.axis.time(at.x()) <= row.span()[1]:
            return self._on_bar(row, at, modifiers)
        return self._box_select(row, at, modifiers)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = event.position()
        if self._drag.active:
            return
        if event.button() == Qt.MouseButton.LeftButton:
            self._drag.begin(self._grab(at, event.modifiers()), at)
        elif event.button() == Qt.MouseButton.MiddleButton:
            self._drag.begin(self._pan(at), at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._drag.move(event):
            on_edge = self._edge_at(self.row_at(event.position().y()), event.position())
            self.viewport().setCursor(
                Qt.CursorShape.SizeHorCursor if on_edge else Qt.CursorShape.ArrowCursor
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._on_layer and not self._drag.moved:  # a click picks one layer out of several
            self.editor.select(self.editor.selected, whole_layer=self.editor.whole_layer)
        self._on_layer = False
        self._drag.finish()
        self._mark(None)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        editor, at = self.editor, event.position()
        row = self.row_at(at.y())
        if row and not row.address and FOLD[1] + row.indent <= at.x() < SOLO[0]:
            commands.rename_layer(editor, self)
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
        if row and time is not None:
            self._on_key(row, time, at, Modifiers.NoModifier)
        elif row and row.address:
            self.editor.select(row.address.owner, row.address, self.editor.keys)
        elif row:
            self.editor.select_layer(row.layer, self.editor.held_with(row.layer))
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._fill_menu(menu, time is not None or bool(row and row.address))
        menu.popup(event.globalPos())

    def _mark(self, rect: QRectF | None) -> None:
        self.marquee = rect
        self.viewport().update()

    def _leaving_at(self, row: Row, x: float) -> bool:
        """A transition dropped on the last third of a layer takes it out."""
        start, end = row.span()
        return x >= NAMES and self.axis.time(x) > end - (end - start) / 3

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        data = event.mimeData()
        pictures = media_import.has_files(data) and all(
            map(media_import.is_media, media_import.named_files(data))
        )
        event.setAccepted(pictures or event.mimeData().hasFormat(clipboard.PRESET_MIME))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        at, preset = event.position(), clipboard.preset_in(event.mimeData())
        row = self.row_at(at.y())
        if not preset:
            self._mark(QRectF(max(at.x(), self.axis.x(0)), RULER, 2, self.height()))
        elif row:
            index = next(i for i, other in enumerate(self.rows.all) if other.layer is row.layer)
            start, end = row.span()
            if applying.role_of(preset) == "transition":
                third = (end - start) / 3
                start, end = (
                    (end - third, end) if self._leaving_at(row, at.x()) else (start, start + third)
                )
            left = max(self.axis.x(start), NAMES)
            self._mark(QRectF(left, self.top_of(index), max(self.axis.x(end) - left, 2), ROW - 1))
        else:
            self._mark(None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._mark(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self._mark(None)
        at, row = event.position(), self.row_at(event.position().y())
        if preset := clipboard.preset_in(event.mimeData()):
            leaving = bool(row and self._leaving_at(row, at.x()))
            commands.add_preset(self.editor, preset, row.layer.id if row else None, leaving)
        else:
            start = self._snapper()(max(self.axis.time(at.x()), 0), Modifiers.NoModifier)
            media_import.add(
                self.editor, media_import.files_in(event.mimeData(), self.editor), self, start
            )
        event.acceptProposedAction()
