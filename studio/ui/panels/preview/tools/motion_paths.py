"""Moving the keys of a path, and bending it by their handles."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from studio.canvas.trails import Trail, trails_of
from studio.document.edits import keyframes, paths
from studio.ui.panels.preview.stage import Latest, Stage
from studio.ui.panels.preview.tools import drawing
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_place, as_point
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, Modifiers

_DIAMOND = (5.5, 5.5j, -5.5, -5.5j)


class MotionPaths(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._trails = Latest(self._new_trails)

    @property
    def trails(self) -> list[Trail]:
        editor, matrix = self.editor, self.stage.matrix
        if not editor.selection or editor.also_selected or editor.canvas.cropping:
            return []
        return self._trails.of(editor.project, editor.time, matrix, editor.selected) or []

    def _new_trails(self) -> list[Trail]:
        editor = self.editor
        assert editor.selection
        if editor.project.tree.is_locked(editor.selection[0]):
            return []
        return list(trails_of(editor.project, *editor.selection, editor.time, self.stage.matrix))

    def _chosen(self, trail: Trail) -> list[int]:
        ids = self.editor.keys.get(trail.address, ())
        return [index for index in trail.shown if trail.track.keys[index].id in ids]

    def _targets(self) -> Iterator[Target]:
        cursor = Qt.CursorShape.CrossCursor
        for trail in self.trails:
            for index, place in trail.keys.items():
                yield Target(cursor, partial(self._move, trail, index), place, "Keyframe")
            for index in self._chosen(trail):
                for side, place in trail.handles(index).items():
                    yield Target(cursor, partial(self._bend, trail, index, side), place, "Bend")

    def target_at(self, place: complex, keys: Modifiers) -> Target | None:
        gaps = ((abs((one.handle or 0) - place), one) for one in self._targets())
        gap, nearest = min(gaps, key=lambda pair: pair[0], default=(GRAB + 1, None))
        return nearest if gap <= GRAB else None

    def _move(self, trail: Trail, index: int) -> Gesture:
        editor, stage = self.editor, self.stage
        chosen = {trail.address: frozenset([trail.track.keys[index].id])}
        editor.select(editor.selected, trail.address, chosen, whole_layer=editor.whole_layer)
        slack = trail.keys[index] - (stage.pointer or 0)
        snapper = stage.snapper([editor.project.tree.layer(trail.address.owner)])

        def move(point: QPointF, keys: Modifiers) -> None:
            at = stage.snapped(snapper, stage.point(as_place(point) + slack), keys)
            to = tuple(round(part, 4) for part in trail.space.fractions(stage.place(at)))
            editor.preview(
                keyframes.change_keys(
                    editor.committed, chosen, lambda _, key: replace(key, value=to)
                )
            )

        return Gesture(move, "Move keyframe")

    def _bend(self, trail: Trail, index: int, side: int) -> Gesture:
        def move(point: QPointF, keys: Modifiers) -> None:
            to, linked = trail.space.fractions(as_place(point)), not keys & ALT
            self.editor.preview(
                paths.bend(self.editor.committed, trail.address, index, side, to, linked)
            )

        return Gesture(move, "Bend path")

    def paint(self, painter: QPainter) -> None:
        for trail in self.trails:
            line, chosen = QPainterPath(as_point(trail.curves[0][0])), self._chosen(trail)
            for _, first, second, end in trail.curves:
                line.cubicTo(as_point(first), as_point(second), as_point(end))
            for _ in drawing.pens(painter, theme.faded(theme.KEY, 0.75)):
                painter.drawPath(line)
            painter.setPen(QPen(theme.KEY, 3, c=Qt.PenCapStyle.RoundCap))
            painter.drawPoints([as_point(place) for place in trail.dots])
            for index in chosen:
                for place in trail.handles(index).values():
                    for _ in drawing.pens(painter, drawing.WHITE):
                        painter.drawLine(as_point(trail.keys[index]), as_point(place))
                    drawing.dot(painter, place, 3.5, theme.GROUND, drawing.WHITE)
            painter.setPen(QPen(theme.GROUND, 1))
            for index, place in trail.keys.items():
                painter.setBrush(drawing.WHITE if index in chosen else theme.KEY)
                painter.drawPolygon([as_point(place + corner) for corner in _DIAMOND])
