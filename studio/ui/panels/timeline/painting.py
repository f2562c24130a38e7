"""Drawing the rows of the timeline."""

from functools import cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from studio.animation.values import Driven, Noise, Oscillator
from studio.document.edits import Address
from studio.document.layer import Adjustment, Group, Sound
from studio.document.project import Project
from studio.ui.panels.timeline.bar_contents import is_chosen
from studio.ui.panels.timeline.bar_painting import BarPainter, paint_text
from studio.ui.panels.timeline.previews import Previews
from studio.ui.panels.timeline.track_rows import NAMES, ROW, Axis, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme

# Spans of x.
FOLD, LOCK = (0, 22), (NAMES - 62, NAMES - 43)
SOLO, EYE = (NAMES - 43, NAMES - 24), (NAMES - 24, NAMES - 2)
_KINDS: dict[type, str] = {Group: "folder", Adjustment: "adjustment", Sound: "note"}


@cache
def _diamond(chosen: bool, ratio: float) -> QPixmap:
    picture = theme.clear_pixmap(14, 14, ratio)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.ACCENT if chosen else theme.GROUND, 1.5 if chosen else 1))
        painter.setBrush(QColor("white") if chosen else theme.KEY)
        painter.drawPolygon([QPointF(7, 1), QPointF(13, 7), QPointF(7, 13), QPointF(1, 7)])
    return picture


def paint_row(
    painter: QPainter, editor: Editor, axis: Axis, row: Row, width: int, previews: Previews
) -> None:
    """Paint a row with its top at y = 0."""
    painter.fillRect(NAMES, 0, width, row.height, theme.WELL)
    end = max(axis.x(editor.project.duration), NAMES)
    painter.fillRect(QRectF(end, 0, width, row.height), theme.GROUND)
    painter.fillRect(0, row.height - 1, width, 1, theme.PANEL)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    BarPainter(painter, editor, axis, row, width, previews).paint()
    if row.is_driven and row.address:
        _paint_wave(painter, editor.project, row.address, axis, width)
    if row.shows_keys:
        _paint_keys(painter, editor, axis, row, width)
    painter.setFont(theme.font(11 if row.address else 12))
    if row.address:
        chosen = row.address == editor.focus
        painter.fillRect(0, 0, NAMES, ROW, theme.CHOSEN if chosen else theme.PANEL)
        box = QRectF(34 + row.indent, 0, NAMES - 38 - row.indent, ROW)
        paint_text(painter, box, row.title, theme.TEXT if chosen else theme.DIM)
    else:
        _paint_heading(painter, row, any(is_chosen(editor, layer) for layer in row.layers))


def _icon_of(row: Row) -> str | None:
    if row.is_storyline:
        return "film"
    return "matte" if row.standing.is_matte else _KINDS.get(type(row.layer.content))


def _paint_heading(painter: QPainter, row: Row, chosen: bool) -> None:
    def icon(name: str, x: int, side: int) -> None:
        theme.icon(name).paint(painter, x, (row.height - side) // 2, side, side)

    painter.fillRect(0, 0, NAMES, row.height, theme.CHOSEN if chosen else theme.PANEL)
    left, layers = FOLD[1] + row.indent, row.layers
    if kind := _icon_of(row):
        icon(kind, left, 14)
        left += 19
    shade = theme.TEXT if any(bar.standing.shown for bar in row.bars) else theme.FAINT
    paint_text(painter, QRectF(left, 0, LOCK[0] - left, row.height), row.title, shade)
    if row.can_fold:
        icon("right" if row.folded else "down", 6 + row.indent, 12)
    icon("lock" if all(layer.locked for layer in layers) else "unlocked", LOCK[0] + 2, 16)
    icon("solo-on" if any(layer.solo for layer in layers) else "solo", SOLO[0] + 2, 16)
    on, off = ("speaker", "speaker-off") if row.layer.is_sound else ("eye", "eye-off")
    icon(on if any(layer.visible for layer in layers) else off, EYE[0] + 2, 16)


def _paint_wave(
    painter: QPainter, project: Project, address: Address, axis: Axis, width: int
) -> None:
    """What an oscillator or noise adds to a parameter. Other drivers get a mere ripple."""
    layer, owner = project.tree.find(address.owner)
    value, (left, right) = owner.values.get(address.name), map(axis.x, project.tree.span(layer))
    xs = np.arange(max(left, NAMES), min(right, width), 2.0)
    ys = ROW / 2 + 3 * np.sin((xs - left) / 4)
    if isinstance(value, Driven) and isinstance(value.source, Oscillator | Noise) and len(xs):
        zero, speed = project.tree.clock(layer)
        times = (axis.time(xs[0]) + (xs - xs[0]) / axis.scale - zero) * speed
        param = project.effect(owner.effect).params[address.name]
        offsets = project.motion.offsets(owner, param, times)
        amounts = np.abs(np.atleast_1d(value.amount))
        ys = ROW / 2 - (ROW / 2 - 4) * offsets[:, amounts.argmax()] / (amounts.max() or 1)
    painter.setPen(QPen(theme.faded(theme.CHANNELS[0], 0.7), 1.2))
    painter.drawPolyline([QPointF(x, y) for x, y in zip(xs.tolist(), ys.tolist(), strict=True)])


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
    for lit, places in layers:
        diamond = _diamond(lit, painter.device().devicePixelRatioF())
        for x in np.unique(places[(places > NAMES - 7) & (places < width + 7)].round()).tolist():
            painter.drawPixmap(int(x) - 7, row.height // 2 - 7, diamond)
