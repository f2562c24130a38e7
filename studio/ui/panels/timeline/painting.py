"""Drawing the timeline."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPixmap

from studio.animation.easing import parse_easing
from studio.document.layer import Adjustment, Footage, Group, Part, Text, Transition
from studio.ui.panels.timeline.track_rows import NAMES, ROW, RULER, Axis, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme

FOLD, SOLO, EYE = (0, 22), (NAMES - 44, NAMES - 24), (NAMES - 24, NAMES - 2)  # spans of x
CACHE_STRIP = 2  # the bottom of the ruler, which shows the frames that are ready to play
RANGE_STRIP = 8  # the top of the ruler, where the loop range lies
_BARS: dict[type, QColor] = {
    Footage: QColor("#2f6f78"),
    Text: QColor("#8a5a3c"),
    Group: QColor("#4d566b"),
    Adjustment: QColor("#7d4468"),
}
_KINDS: dict[type, str] = {Group: "folder", Adjustment: "adjustment"}
_GENERATOR_BAR, _MISSING_BAR = QColor("#5b4a9c"), QColor("#9c3542")
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine


@cache
def _diamond(chosen: bool, ratio: float) -> QPixmap:
    picture = QPixmap(round(14 * ratio), round(14 * ratio))
    picture.setDevicePixelRatio(ratio)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.ACCENT if chosen else theme.GROUND, 1.5 if chosen else 1))
        painter.setBrush(QColor("white") if chosen else theme.KEY)
        painter.drawPolygon([QPointF(7, 1), QPointF(13, 7), QPointF(7, 13), QPointF(1, 7)])
    return picture


def _text(painter: QPainter, rect: QRectF, text: str, colour: QColor) -> None:
    painter.setPen(colour)
    elided = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(rect.width()))
    painter.drawText(rect, _LEFT, elided)


def paint_row(painter: QPainter, editor: Editor, axis: Axis, row: Row, width: int) -> None:
    """Paint a row with its top at y = 0."""
    if row.address:
        chosen = row.address == editor.focus
    else:
        chosen = row.layer.id in editor.also_selected or any(
            owner.id == editor.selected for owner in row.layer.owners
        )
    painter.fillRect(NAMES, 0, width, ROW, theme.WELL)
    end = max(axis.x(editor.project.duration), NAMES)
    painter.fillRect(QRectF(end, 0, width, ROW), theme.GROUND)
    painter.fillRect(0, ROW - 1, width, 1, theme.PANEL)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    if row.address is None:
        _paint_bar(painter, editor, axis, row, width, chosen)
    if row.shows_keys and row.tracks:
        _paint_keys(painter, editor, axis, row, width)
    painter.fillRect(0, 0, NAMES, ROW, theme.CHOSEN if chosen else theme.PANEL)
    if row.address:
        _text(
            painter,
            QRectF(34 + row.indent, 0, NAMES - 38 - row.indent, ROW),
            row.title,
            theme.TEXT if chosen else theme.DIM,
        )
        return
    left = FOLD[1] + row.indent
    if kind := "matte" if row.standing.is_matte else _KINDS.get(type(row.layer.content)):
        theme.icon(kind).paint(painter, left, 5, 14, 14)
        left += 19
    shade = theme.TEXT if row.standing.shown else theme.FAINT
    _text(painter, QRectF(left, 0, SOLO[0] - left, ROW), row.title, shade)
    if row.can_fold:
        theme.icon("right" if row.folded else "down").paint(painter, 6 + row.indent, 6, 12, 12)
    theme.icon("solo-on" if row.layer.solo else "solo").paint(painter, SOLO[0] + 2, 4, 16, 16)
    theme.icon("eye" if row.layer.visible else "eye-off").paint(painter, EYE[0] + 2, 4, 16, 16)


def _paint_bar(
    painter: QPainter, editor: Editor, axis: Axis, row: Row, width: int, chosen: bool
) -> None:
    layer, project = row.layer, editor.project

    def span(start: float, end: float) -> QRectF:
        left, right = max(axis.x(start), NAMES - 20), min(axis.x(end), width + 20)
        return QRectF(left, 2.5, max(right - left, 2), ROW - 6)

    def title(effect: str) -> str:
        return project.effect(effect).title if project.knows(effect) else effect

    bar = span(*row.span())
    if axis.x(row.span()[1]) < NAMES or bar.left() > width:
        return
    painter.setOpacity(1 if row.standing.shown else 0.35)
    painter.setPen(Qt.PenStyle.NoPen)
    own_colour = _BARS.get(type(layer.content), _GENERATOR_BAR)
    painter.setBrush(_MISSING_BAR if layer.file in editor.files.missing else own_colour)
    painter.drawRoundedRect(bar, 4, 4)
    free, unnamed = QRectF(bar), ""
    for transition in layer.transitions:
        leaving = transition is layer.transition_out
        times = row.span(transition)
        _paint_transition(
            painter, axis, times, transition, leaving, editor.selected == transition.id
        )
        box = span(*times)
        (free.setRight if leaving else free.setLeft)(box.left() if leaving else box.right())
        if not (row.folded and row.tracks) and box.width() > 80:
            _text(painter, box.adjusted(8, 0, -6, 0), title(transition.effect), theme.TEXT)
        elif not leaving:
            unnamed = f"{title(transition.effect)}: "
    if not (row.folded and row.tracks) and free.width() > 50:
        words = layer.content.values.get("text")
        content = path.name if (path := layer.file) else title(layer.content.effect)
        content = words if isinstance(words, str) else content
        if isinstance(layer.content, Group):
            content = f"Group of {len(layer.children)}" if layer.children else "Empty group"
        steps: list[Part] = [*layer.masks[:1], *layer.modifiers]
        chain = " › ".join([content, *(title(step.effect) for step in steps)]) + row.standing.links
        _text(painter, free.adjusted(8, 0, -6, 0), unnamed + chain, theme.faded(theme.TEXT, 0.85))
    if chosen:
        painter.setPen(theme.faded(theme.TEXT, 0.8))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(bar, 4, 4)
    painter.setOpacity(1)


def _paint_transition(
    painter: QPainter,
    axis: Axis,
    times: tuple[float, float],
    transition: Transition,
    leaving: bool,
    chosen: bool,
) -> None:
    """The part of the bar above the easing's curve is dimmed, like a fade in an editor."""
    left, right = axis.x(times[0]), axis.x(times[1])
    t = np.linspace(0, 1, 48)
    shown = np.clip(parse_easing(transition.easing)(t, transition.duration), 0, 1)
    heights = 2.5 + (ROW - 6) * (shown if leaving else 1 - shown)
    curve = QPainterPath()
    curve.addPolygon(
        [QPointF(x, y) for x, y in zip(left + (right - left) * t, heights, strict=True)]
    )
    above = QPainterPath(curve)
    above.lineTo(right if leaving else left, 2.5)
    painter.fillPath(above, theme.faded(theme.GROUND, 0.55 if transition.enabled else 0.15))
    painter.strokePath(curve, QPen(theme.CHANNELS[0] if chosen else theme.faded(theme.TEXT, 0.35)))
    painter.fillRect(QRectF((left if leaving else right) - 1, 5, 2, ROW - 11), theme.TEXT)


def _paint_keys(painter: QPainter, editor: Editor, axis: Axis, row: Row, width: int) -> None:
    xs = axis.xs(row.times)
    if row.address:
        painter.setPen(QPen(theme.faded(theme.KEY, 0.35), 2))
        first, last = (min(max(x, NAMES), width) for x in (xs[0], xs[-1]))
        painter.drawLine(QPointF(first, ROW / 2), QPointF(last, ROW / 2))
        if row.tracks[row.address].after != "hold":
            painter.setPen(QPen(theme.faded(theme.KEY, 0.35), 2, Qt.PenStyle.DotLine))
            painter.drawLine(QPointF(last, ROW / 2), QPointF(width, ROW / 2))
    layers = [(False, xs)]
    if not editor.keys.keys().isdisjoint(row.tracks):
        chosen = [key in editor.keys.get(address, ()) for address, key in row.keys]
        layers.append((True, xs[chosen]))
    for is_chosen, places in layers:
        diamond = _diamond(is_chosen, painter.device().devicePixelRatioF())
        for x in np.unique(places[(places > NAMES - 7) & (places < width + 7)].round()).tolist():
            painter.drawPixmap(int(x) - 7, ROW // 2 - 7, diamond)


def paint_ruler(painter: QPainter, editor: Editor, axis: Axis, width: int, in_frames: bool) -> None:
    project = editor.project
    painter.fillRect(0, 0, width, RULER, theme.PANEL)
    painter.setFont(theme.font(10))
    painter.setClipRect(NAMES, 0, width, RULER)
    if project.play_range:
        left, right = map(axis.x, project.play_range)
        painter.fillRect(QRectF(left, 0, right - left, RULER), theme.faded(theme.ACCENT, 0.18))
        painter.fillRect(QRectF(left, 0, right - left, 4), theme.ACCENT)
        for x in (left, right):
            painter.fillRect(QRectF(x - 2, 0, 4, RANGE_STRIP), theme.CHANNELS[0])
    unit = project.frame_step if in_frames else 1.0
    for number, labelled in axis.ticks(width, unit, in_frames):
        x = round(axis.x(number * unit))
        painter.fillRect(x, RULER - (12 if labelled else 4), 1, 12, theme.FAINT)
        if labelled:
            text = f"{round(number, 6):g}" + ("" if in_frames else " s")
            length = painter.fontMetrics().horizontalAdvance(text)
            painter.setPen(theme.DIM)
            painter.drawText(x + 4 if x + 4 + length < width else x - 4 - length, RULER - 8, text)
    times, step = np.sort(list(editor.playback.cached)), project.frame_step
    for run in (
        np.split(times, np.flatnonzero(np.diff(times) > 1.5 * step) + 1) if len(times) else ()
    ):
        left, right = axis.x(run[0]), axis.x(min(run[-1] + step, project.duration))
        painter.fillRect(
            QRectF(left, RULER - CACHE_STRIP, right - left, CACHE_STRIP), theme.CHANNELS[1]
        )
    painter.setClipping(False)


def paint_key_span(painter: QPainter, axis: Axis, span: tuple[float, float]) -> None:
    left, right = (max(axis.x(time), NAMES) for time in span)
    painter.fillRect(QRectF(left, RULER - 3, right - left, 3), theme.KEY)
    for x in (left, right):
        painter.fillRect(QRectF(x - 3, RULER - RANGE_STRIP, 6, RANGE_STRIP), theme.KEY)


def paint_playhead(painter: QPainter, x: int, height: int) -> None:
    painter.fillRect(x, RULER - 8, 1, height, theme.PLAYHEAD)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.PLAYHEAD)
    corners = ((-5, -13), (5, -13), (5, -6), (0, -1), (-5, -6))
    painter.drawPolygon([QPointF(x + 0.5 + dx, RULER + dy) for dx, dy in corners])
