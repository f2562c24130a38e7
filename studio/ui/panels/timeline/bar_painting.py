"""Drawing layers as bars, with their thumbnails, waveforms and transitions."""

import math
from pathlib import Path

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen

from studio.animation.easing import parse_easing
from studio.animation.values import is_animated
from studio.document import clip_time
from studio.document.layer import Adjustment, Footage, Group, Layer, Sound, Text, Transition
from studio.foundation.colour import Floats
from studio.ui.actions.played_files import file_of, rate_of
from studio.ui.panels.timeline.bar_contents import caption, is_chosen, title_of
from studio.ui.panels.timeline.previews import Facts, Previews
from studio.ui.panels.timeline.track_rows import NAMES, ROW, Axis, Bar, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme

_COLOURS: dict[type, QColor] = {
    Footage: QColor("#2f6f78"),
    Sound: QColor("#1f5546"),
    Text: QColor("#8a5a3c"),
    Group: QColor("#4d566b"),
    Adjustment: QColor("#7d4468"),
}
_GENERATOR, _MISSING = QColor("#5b4a9c"), QColor("#9c3542")
WAVEFORM = QColor("#5fe0b4")
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_TAG, _SOUND_STRIP = 15, 14  # pixels high
_READABLE = 56  # pixels of a caption that are enough to know it by
_SLIVER = 10  # pixels wide, below which a bar among others is only a block of colour


def paint_text(painter: QPainter, rect: QRectF, text: str, colour: QColor) -> None:
    painter.setPen(colour)
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, _LEFT, elided)


class BarPainter:
    """Paints the bars of a row whose top is at y = 0."""

    def __init__(
        self,
        painter: QPainter,
        editor: Editor,
        axis: Axis,
        row: Row,
        width: int,
        previews: Previews,
    ) -> None:
        self._painter, self._editor, self._project = painter, editor, editor.project
        self._axis, self._row, self._width, self._previews = axis, row, width, previews

    def _box(self, start: float, end: float) -> QRectF:
        left, right = max(self._axis.x(start), NAMES - 20), min(self._axis.x(end), self._width + 20)
        return QRectF(left, 2.5, max(right - left, 2), self._row.height - 6)

    def _in_view(self, start: float, end: float) -> bool:
        return self._axis.x(end) >= NAMES and self._axis.x(start) <= self._width

    def paint(self) -> None:
        painter, bars = self._painter, self._row.bars
        for bar in bars:
            self._paint_wrapped(bar)
        roomy, reach = [], _SLIVER / self._axis.scale
        for bar in bars:
            if bar.right - bar.left >= reach or len(bars) == 1:
                roomy += [bar] if self._in_view(*bar.span()) else []
            elif self._in_view(bar.left, bar.right):
                chosen = is_chosen(self._editor, bar.layer)
                painter.fillRect(
                    self._own_box(bar), theme.TEXT if chosen else self._colour(bar.layer)
                )
        for step in (
            self._paint_body,
            self._paint_outline,
            self._paint_transitions,
            self._paint_caption,
        ):
            for bar in roomy:
                painter.setOpacity(1 if bar.standing.shown else 0.35)
                step(bar)
        painter.setOpacity(1)

    def _colour(self, layer: Layer) -> QColor:
        missing = file_of(layer) in self._editor.files.missing
        return _MISSING if missing else _COLOURS.get(type(layer.content), _GENERATOR)

    def _paint_wrapped(self, bar: Bar) -> None:
        """In a loop, what runs past one end shows at the other."""
        length = self._project.duration
        for lap in (-length, length) if self._project.loop and self._project.wraps else ():
            start, end = max(bar.left + lap, 0), min(bar.right + lap, length)
            if end - start > 1e-4 and self._in_view(start, end):
                self._painter.setPen(Qt.PenStyle.NoPen)
                self._painter.setBrush(theme.faded(self._colour(bar.layer), 0.4))
                self._painter.drawRoundedRect(self._box(start, end), 4, 4)

    def _own_box(self, bar: Bar) -> QRectF:
        box = self._box(bar.left, bar.right)
        gap = min(box.width() / 8, 1.5)  # or a cut would be lost among the thumbnails
        return box.adjusted(gap, 0, -gap, 0) if len(self._row.bars) > 1 else box

    def _paint_body(self, bar: Bar) -> None:
        painter, layer, box = self._painter, bar.layer, self._own_box(bar)
        shape = QPainterPath()
        shape.addRoundedRect(box, 4, 4)
        painter.fillPath(shape, self._colour(layer))
        path = file_of(layer) if box.width() > 3 else None
        if path and (facts := self._previews.facts(path, rate_of(self._project, layer))):
            painter.setClipPath(shape)
            strip = box.height() if layer.is_sound else _SOUND_STRIP if facts.has_sound else 0
            if not layer.is_sound:
                self._paint_thumbnails(bar, path, facts, box.adjusted(0, 0, 0, -strip))
            if strip:
                self._paint_waveform(bar, path, box.adjusted(0, box.height() - strip, 0, 0))
            painter.setClipping(False)
        if bar.standing.locked:
            painter.fillPath(
                shape, QBrush(theme.faded(theme.GROUND, 0.8), Qt.BrushStyle.BDiagPattern)
            )

    def _positions(self, bar: Bar, xs: Floats) -> Floats:
        """The places in a layer's file. A ramp is followed closely enough for the eye."""
        layer, clock = bar.layer, bar.standing.clock
        steady = not any(map(is_animated, layer.content.values.values()))
        known = np.linspace(xs[0], xs[-1], 2 if steady else 24)
        times = (clock.local(self._axis.time(x)) for x in known.tolist())
        return np.interp(xs, known, [clip_time.position(self._project, layer, t) for t in times])

    def _paint_thumbnails(self, bar: Bar, path: Path, facts: Facts, box: QRectF) -> None:
        across, start = box.height() * facts.aspect, self._axis.x(bar.left)
        first = start + across * math.floor((box.left() - start) / across)
        edges = np.arange(first, box.right() + across, across)
        times = np.clip(self._positions(bar, edges), 0, facts.length).tolist()
        self._painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        for x, time, following in zip(edges.tolist(), times, times[1:], strict=False):
            rate, within = rate_of(self._project, bar.layer), abs(following - time) / 2
            if picture := self._previews.picture(path, time, within, rate):
                self._painter.drawImage(QRectF(x, box.top(), across, box.height()), picture)

    def _paint_waveform(self, bar: Bar, path: Path, box: QRectF) -> None:
        xs = np.arange(math.floor(box.left()), math.ceil(box.right()) + 1, dtype=float)
        levels = self._previews.waveform(path, self._positions(bar, xs)) * self._gains(bar, xs[1:])
        halves, middle = np.clip(levels, 0, 1) * (box.height() / 2 - 1), box.center().y()
        pairs = zip((xs[:-1] + 0.5).tolist(), np.maximum(halves, 0.3).tolist(), strict=True)
        self._painter.fillRect(box, _COLOURS[Sound])
        self._painter.setPen(QPen(WAVEFORM, 1, c=Qt.PenCapStyle.FlatCap))
        self._painter.drawLines([QLineF(x, middle - half, x, middle + half) for x, half in pairs])

    def _gains(self, bar: Bar, xs: Floats) -> Floats:
        """Its volume and its fades."""
        layer, clock = bar.layer, bar.standing.clock
        known = np.linspace(xs[0], xs[-1], min(len(xs) // 12 + 2, 64))
        times = (clock.local(self._axis.time(x)) for x in known.tolist())
        return np.interp(
            xs, known, [clip_time.own_gain(self._project, layer, time) for time in times]
        )

    def _caption(self, bar: Bar) -> str:
        return caption(self._project, bar, named=len(self._row.bars) > 1)

    def _caption_room(self, bar: Bar) -> QRectF:
        """In a plain row: between its transitions, or else over them, or else after the bar."""
        whole = self._own_box(bar)
        whole.setLeft(max(whole.left(), NAMES))
        between, after = QRectF(whole), whole.translated(whole.width() - 3, 0)
        if entrance := bar.layer.transition_in:
            between.setLeft(max(self._box(*bar.span(entrance)).right(), NAMES))
        if leaving := bar.layer.transition_out:
            between.setRight(self._box(*bar.span(leaving)).left())
        starts = (self._axis.x(other.left) for other in self._row.bars if other.left > bar.left)
        after.setRight(next(starts, self._width))
        length = self._painter.fontMetrics().horizontalAdvance(self._caption(bar))
        rooms = [room.adjusted(7, 0, -4, 0) for room in (between, whole, after)]
        fitting = (room for room in rooms if room.width() > min(length, _READABLE))
        return next(fitting, max(rooms, key=QRectF.width))

    def _paint_caption(self, bar: Bar) -> None:
        box = self._own_box(bar)
        if self._row.height > ROW and not self._row.shows_keys:
            left = max(box.left(), NAMES) + 3
            room = QRectF(left, box.bottom() - _TAG - 2, box.right() - left - 3, _TAG)
            self._paint_tag(room, self._caption(bar))
        elif not self._row.shows_keys:
            colour = theme.faded(theme.TEXT, 0.85)
            paint_text(self._painter, self._caption_room(bar), self._caption(bar), colour)

    def _paint_tag(self, room: QRectF, text: str) -> None:
        """Words on a dark ground, so that they can be read over any picture."""
        painter = self._painter
        painter.setFont(theme.font(11))
        length = painter.fontMetrics().horizontalAdvance(text) + 10
        if room.width() >= min(length, 44):
            box = QRectF(room.left(), room.top(), min(length, room.width()), room.height())
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.faded(theme.GROUND, 0.75))
            painter.drawRoundedRect(box, 3, 3)
            paint_text(painter, box.adjusted(4, 0, -3, 0), text, theme.TEXT)

    def _has_room_for(self, transition: Transition, box: QRectF) -> bool:
        title = title_of(self._project, transition)
        return box.width() > self._painter.fontMetrics().horizontalAdvance(title) + 16

    def _paint_transitions(self, bar: Bar) -> None:
        for transition in bar.layer.transitions:
            start, end = bar.span(transition)
            if end <= start or not self._in_view(start, end):
                continue
            box = self._box(start, end)
            if bar.overlaps and transition is bar.layer.transition_in:
                self._paint_chip(transition, box)
                continue
            self._paint_fade(bar, transition, box)
            title = title_of(self._project, transition)
            if self._row.shows_keys or not self._has_room_for(transition, box):
                continue
            if self._row.height > ROW:
                length = self._painter.fontMetrics().horizontalAdvance(title) + 12
                self._paint_tag(
                    QRectF(box.right() - length - 2, box.top() + 2, length, _TAG), title
                )
            elif not self._caption_room(bar).intersects(box):
                paint_text(self._painter, box.adjusted(8, 0, -6, 0), title, theme.TEXT)

    def _paint_chip(self, transition: Transition, span: QRectF) -> None:
        """A transition between two slides lies over their cut, for as long as it takes."""
        painter, chosen = self._painter, self._editor.selected == transition.id
        chosen = chosen and not self._editor.whole_layer
        box = QRectF(span.left(), span.top() + 3, span.width(), _TAG + 3)
        painter.setPen(QPen(theme.TEXT if chosen else theme.faded(theme.TEXT, 0.55)))
        painter.setBrush(theme.ACCENT if chosen else theme.faded(theme.RAISED, 0.92))
        painter.drawRoundedRect(box, 4, 4)
        painter.setFont(theme.font(10))
        if self._has_room_for(transition, box.adjusted(-5, 0, 5, 0)):
            painter.setPen(theme.TEXT if transition.enabled else theme.FAINT)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, title_of(self._project, transition))
        elif box.width() >= 16:
            x, y = box.center().x(), box.center().y()
            theme.icon("transition").paint(painter, round(x - 6), round(y - 6), 12, 12)

    def _paint_fade(self, bar: Bar, transition: Transition, box: QRectF) -> None:
        """The part of the bar above the easing's curve is dimmed, like a fade in an editor."""
        painter, leaving = self._painter, transition is bar.layer.transition_out
        whole = map(bar.standing.clock.project_time, bar.layer.span_of(transition))
        xs = np.linspace(box.left(), box.right(), 48)
        t = np.interp(xs, [self._axis.x(time) for time in whole], [0, 1])
        shown = np.clip(parse_easing(transition.easing)(t, transition.duration), 0, 1)
        heights = box.top() + box.height() * (shown if leaving else 1 - shown)
        curve = QPainterPath()
        curve.addPolygon([QPointF(x, y) for x, y in zip(xs, heights, strict=True)])
        above = QPainterPath(curve)
        above.lineTo(box.topRight())
        above.lineTo(box.topLeft())
        painter.fillPath(above, theme.faded(theme.GROUND, 0.55 if transition.enabled else 0.15))
        chosen = self._editor.selected == transition.id
        painter.strokePath(
            curve, QPen(theme.CHANNELS[0] if chosen else theme.faded(theme.TEXT, 0.35))
        )
        x = box.left() if leaving else box.right()
        tick = QRectF(x - 1, 5, 2, box.height() - 5)
        if self._row.height == ROW and self._caption_room(bar).intersects(tick):
            tick = QRectF(x - 1, box.bottom() - 3, 2, 3)  # under the words
        painter.fillRect(tick, theme.TEXT)

    def _paint_outline(self, bar: Bar) -> None:
        if is_chosen(self._editor, bar.layer):
            tall = self._row.height > ROW
            self._painter.setPen(
                QPen(theme.TEXT if tall else theme.faded(theme.TEXT, 0.8), 1 + tall)
            )
            self._painter.setBrush(Qt.BrushStyle.NoBrush)
            self._painter.drawRoundedRect(self._own_box(bar), 4, 4)
