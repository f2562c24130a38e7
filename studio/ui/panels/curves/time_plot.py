"""The plot of time with its mouse input."""

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent

from studio.document.edits import keyframes
from studio.ui.panels.curves.channels import Channel, Handle
from studio.ui.panels.curves.plot import GRAB
from studio.ui.panels.curves.time_view import TimeView
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, CTRL, SHIFT, Modifiers


class TimePlot(TimeView):
    def _level_of(self, channel: Channel, height: float) -> float:
        low, span = self._scales[channel.id]
        return low + height * span

    def _key_at(self, pixel: QPointF) -> tuple[Channel, int, float]:
        hits = [
            (c, *self.nearest(pixel, c.times, self.height_of(c, c.levels))) for c in self.channels
        ]
        return min(hits, key=lambda hit: hit[2] - (hit[0] is self.active))

    def _curve_at(self, pixel: QPointF) -> Channel | None:
        times = self.value_at(pixel)[0] + self.box.viewPixelSize()[0] * np.linspace(-GRAB, GRAB, 73)
        for channel in sorted(self.channels, key=lambda channel: channel is not self.active):
            if self.nearest(pixel, times, self.height_of(channel, channel.at(times)))[1] <= GRAB:
                return channel
        return None

    def grab_at(self, pixel: QPointF, modifiers: Modifiers) -> Gesture | None:
        assert self.active
        handles = self.handles()
        heights = [self.height_of(self.active, handle.level) for handle in handles]
        which, gap = self.nearest(pixel, [handle.time for handle in handles], heights)
        channel, index, key_gap = self._key_at(pixel)
        # A handle that lies on its key comes out when the key has nowhere to go, or with Alt.
        if gap <= GRAB and (gap < key_gap - 0.5 or channel.is_progress or modifiers & ALT):
            return self._bend(self.active, handles[which], pixel, modifiers)
        if key_gap <= GRAB:
            return self._move_key(channel, index, pixel, modifiers)
        playback = self.editor.playback
        on_axis = pixel.y() > self.box.sceneBoundingRect().bottom()
        if on_axis or abs(pixel.x() - self._playhead.x()) <= 3:
            playback.pause()
            playback.seek(self.value_at(pixel)[0])
            return Gesture(lambda point, _: playback.seek(self.value_at(point)[0]))
        if under := self._curve_at(pixel):
            index = int(np.searchsorted(under.times, self.value_at(pixel)[0])) - 1
            self.activate(under, under.chosen(max(index, 0)) if under.track.keys else None)
        return None

    def _offset(self, channel: Channel, start: QPointF, point: QPointF) -> tuple[float, float]:
        (x0, y0), (x1, y1) = self.value_at(start), self.value_at(point)
        return x1 - x0, self._level_of(channel, y1) - self._level_of(channel, y0)

    def _bend(
        self, channel: Channel, handle: Handle, start: QPointF, modifiers: Modifiers
    ) -> Gesture:
        editor, index = self.editor, handle.segment + handle.side
        linked = channel.track.keys[index].linked and not modifiers & ALT
        self.activate(channel, channel.chosen(index))

        def move(point: QPointF, held: Modifiers) -> None:
            later, higher = self._offset(channel, start, point)
            flat = held & SHIFT
            level = channel.levels[index] if flat else handle.level + higher
            project = channel.bent(editor.committed, handle, handle.time + later, level, linked)
            relink = lambda _, key: replace(key, linked=linked)  # noqa: E731
            editor.preview(keyframes.change_keys(project, channel.chosen(index), relink))

        return Gesture(move, "Bend curve")

    def _move_key(
        self, channel: Channel, index: int, start: QPointF, modifiers: Modifiers
    ) -> Gesture:
        editor, keys = self.editor, channel.chosen(index)
        if modifiers & SHIFT or index in self.chosen_indices(channel):
            ids = editor.keys.get(channel.address, frozenset()) | keys[channel.address]
            keys = {**editor.keys, channel.address: ids}
        self.activate(channel, keys)
        time, step = float(channel.times[index]), editor.project.frame_step

        def move(point: QPointF, held: Modifiers) -> None:
            later, higher = self._offset(channel, start, point)
            if not held & CTRL:
                later = round((time + later) / step) * step - time
            if held & SHIFT:  # along one axis only
                gap = point - start
                later, higher = (later, 0) if abs(gap.x()) > abs(gap.y()) else (0, higher)
            project = keyframes.retime_keys(editor.committed, keys, lambda old: old + later)
            ids = keys[channel.address]
            editor.preview(
                keyframes.raise_keys(project, channel.address, ids, higher, channel.component)
            )

        return Gesture(move, "Move keyframes")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        editor, at = self.editor, event.position()
        channel = self._curve_at(at) if self.active else None
        if channel and not channel.is_progress and self._key_at(at)[2] > GRAB:
            editor.playback.seek(self.value_at(at)[0])
            editor.commit(
                "Add keyframe", keyframes.toggle_key(editor.committed, channel.address, editor.time)
            )
        else:
            self.mousePressEvent(event)
