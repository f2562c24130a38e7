"""Drawing the ruler, and what hangs from it: markers and the playhead."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter

from studio.document.edits import markers
from studio.ui.panels.timeline.track_rows import NAMES, RULER, Axis
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme

CACHE_STRIP = 2  # the bottom of the ruler, which shows the frames that are ready to play
RANGE_STRIP = 8  # the top of the ruler, where the loop range and the markers lie
MARKER = theme.CHANNELS[4]
_ROOMY = 9  # pixels between markers, below which their lines would hide the bars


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
            painter.drawText(x + 4 if x + 4 + length < width else x - 4 - length, RULER - 9, text)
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
    painter.fillRect(x, RULER - 4, 1, height, theme.PLAYHEAD)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.PLAYHEAD)
    corners = ((-5.5, -7), (5.5, -7), (5.5, -5), (0, 1), (-5.5, -5))  # below the ruler's labels
    painter.drawPolygon([QPointF(x + 0.5 + dx, RULER + dy) for dx, dy in corners])


def paint_markers(painter: QPainter, editor: Editor, axis: Axis, width: int, height: int) -> None:
    in_view = markers.between(editor.project, axis.time(NAMES), axis.time(width))
    named = [marker for marker in in_view if marker.name not in ("", markers.BEAT)]
    in_view = in_view[:: 6 * len(in_view) // width + 1]  # no more could be told apart
    xs = [round(axis.x(marker.time)) for marker in in_view]
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setFont(theme.font(10))
    for x, following in pairwise([*xs, width + _ROOMY]):
        if following - x >= _ROOMY:
            painter.fillRect(x, RULER, 1, height, theme.faded(MARKER, 0.22))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(MARKER)
        corners = ((-3.5, 0), (3.5, 0), (3.5, 4), (0, RANGE_STRIP), (-3.5, 4))
        painter.drawPolygon([QPointF(x + 0.5 + dx, dy) for dx, dy in corners])
    # Names lie over the beats, which would leave them no room.
    xs = [round(axis.x(marker.time)) for marker in named]
    for marker, (x, following) in zip(named, pairwise([*xs, width + _ROOMY]), strict=True):
        length = painter.fontMetrics().horizontalAdvance(marker.name[:80]) + 8
        if (room := min(length, following - x - 10)) >= min(length, 40):
            painter.setPen(Qt.PenStyle.NoPen)
            box = QRectF(x + 5, 0, room, 13)
            painter.setBrush(theme.RAISED)
            painter.drawRoundedRect(box, 3, 3)
            painter.setPen(MARKER)
            text = painter.fontMetrics().elidedText(
                marker.name, Qt.TextElideMode.ElideRight, room - 4
            )
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
