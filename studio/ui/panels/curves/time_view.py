"""Tracks against time, with their keys and handles. It takes no input."""

from typing import Any

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from studio.document.edits.keyframes import Selection
from studio.foundation.background import Pending, without_waiting
from studio.foundation.colour import Floats
from studio.ui.panels.curves.channels import Channel, Handle, channels_of
from studio.ui.panels.curves.items import Line
from studio.ui.panels.curves.plot import Plot
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.waiting import when_done

_MOST_CHANNELS, _ALL_HANDLES, _DENSE = 12, 8, 24
_DERIVATIVES = {
    1: ("Velocity", "/s", QColor("#5ccdf5")),
    2: ("Acceleration", "/s²", QColor("#ff7eb6")),
}
_NO_TRACKS = (
    "Nothing on this layer is animated yet. Click the diamond beside a parameter to set a "
    "keyframe, or right-click it to let it follow an oscillator or noise."
)


class _Playhead(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.PLAYHEAD)


class TimeView(Plot):
    refreshed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.channels: list[Channel] = []
        self.active: Channel | None = None
        self.orders: set[int] = set()  # of the derivatives that are shown
        self.compared: set[str] = set()
        self.pinned: dict[object, tuple[Floats, Floats]] = {}
        self.legend: list[tuple[str, QColor]] = []
        self._clicked: object = None  # the id of the channel that was chosen last
        self._axis_colour = theme.DIM
        self._scales: dict[object, tuple[float, float]] = {}
        self._moved_by_hand = False
        self._lines: list[Line] = []
        self._ghosts = self.add_line(theme.DIM, dashed=True, depth=-2)
        self._rates = {n: self.add_line(c, depth=-1) for n, (_, _, c) in _DERIVATIVES.items()}
        self._arms = self.add_line(theme.DIM, depth=3)
        self._other_keys = self.add_dots("d", 9, theme.FAINT, theme.GROUND, 2)
        self._keys = self.add_dots("d", 12, theme.KEY, theme.GROUND, 5)
        self._chosen = self.add_dots("d", 14, QColor("white"), theme.ACCENT, 6)
        self._knobs = self.add_dots("o", 8, theme.WELL, theme.TEXT, 4)
        # A widget rather than a plot item, so that moving it redraws a sliver and no more.
        self._playhead = _Playhead(self)
        self._playhead.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.box.sigRangeChangedManually.connect(lambda: setattr(self, "_moved_by_hand", True))
        for signal in (self.box.sigTransformChanged, self.box.sigResized, editor.playback.moved):
            signal.connect(self._place_playhead)
        editor.changed.connect(self.refresh)
        editor.selection_changed.connect(self.refresh)
        self.refresh()

    def height_of(self, channel: Channel, level: Any) -> Any:
        low, span = self._scales[channel.id]
        return (level - low) / span

    def chosen_indices(self, channel: Channel) -> list[int]:
        ids = self.editor.keys.get(channel.address, ())
        return [i for i, key in enumerate(channel.track.keys) if key.id in ids] if ids else []

    def easing_target(self) -> Selection:
        """The selected keys; or the move into a last key; or the move under the playhead."""
        if not ((channel := self.active) and channel.track.keys):
            return {}
        chosen, last = self.chosen_indices(channel), len(channel.times) - 1
        if chosen and chosen != [last]:
            return self.editor.keys
        under = (
            last if chosen else int(np.searchsorted(channel.times, self.editor.time, "right")) - 1
        )
        return channel.chosen(max(min(under, last - 1), 0))

    def handles(self) -> list[Handle]:
        if not (channel := self.active):
            return []
        few = len(channel.times) <= _ALL_HANDLES
        near = range(len(channel.times)) if few else self.chosen_indices(channel)[:_ALL_HANDLES]
        return channel.handles({index - back for index in near for back in (0, 1)})

    def activate(self, channel: Channel, keys: Selection | None = None) -> None:
        self._clicked = channel.id
        self.editor.select(channel.address.owner, channel.address, keys)
        self.refresh()

    def _pick_active(self, channels: list[Channel]) -> Channel | None:
        editor = self.editor

        def claim(channel: Channel) -> tuple[bool, ...]:
            address = channel.address
            focused, selected = address == editor.focus, address.owner == editor.selected
            moves, clicked = bool(np.ptp(channel.reached)), focused and channel.id == self._clicked
            return focused, address in editor.keys, clicked, moves, selected

        return max(channels, key=claim, default=None)

    def refresh(self) -> None:
        editor, before = self.editor, [channel.id for channel in self.channels]
        channels = channels_of(editor.project, editor.layer, editor.keys)
        hint = _NO_TRACKS if editor.layer else "Select a layer to see its curves."
        try:
            with without_waiting():
                for channel in channels:
                    channel.at(np.zeros(1))
        except Pending as pending:  # a driver follows sound that is still being measured
            channels, hint = [], "Listening to the sound…"
            when_done(pending.future, self, self.refresh)
        self.active = self._pick_active(channels)
        self.channels = channels[: _MOST_CHANNELS - 1]
        if self.active and self.active not in self.channels:
            self.channels.append(self.active)
        self.show_hint("" if self.active else hint)
        other_set = before != [channel.id for channel in self.channels]
        if other_set or not (self.drag.active or self._moved_by_hand or self._all_in_view()):
            self.fit()
        else:
            self._draw()

    def _bounds(self) -> tuple[float, float, float, float]:
        xs, ys = [0.0, self.editor.project.duration], [0.0, 1.0]
        if layer := self.editor.layer:
            xs = list(self.editor.project.tree.span(layer))
        for channel in self.channels:
            xs += [*channel.times[:1], *channel.times[-1:]]
            heights = self.height_of(channel, np.append(channel.segments()[1], channel.levels))
            ys += [heights.min(), heights.max()]
        if self.active:
            ys += [self.height_of(self.active, handle.level) for handle in self.handles()]
        return min(xs), max(xs), min(ys), max(ys)

    def _all_in_view(self) -> bool:
        (left, right), (bottom, top) = self.box.viewRange()
        x0, x1, y0, y1 = self._bounds()
        return bool(left <= x0 and x1 <= right < x1 + (x1 - x0) / 2 and bottom <= y0 and y1 <= top)

    def fit(self) -> None:
        self._moved_by_hand = False
        self._scales = {}
        for channel in self.channels:
            low, span = float(channel.reached.min()), float(np.ptp(channel.reached))
            flat = min(channel.param.max - channel.param.min, max(abs(low), 1) * 2) / 2
            self._scales[channel.id] = (low, span) if span > 1e-9 else (low - flat / 2, flat)
        x0, x1, y0, y1 = self._bounds()
        self.box.setRange(xRange=(x0, x1), padding=0.04)
        self.box.setRange(yRange=(y0, y1), padding=0.12)
        self._draw()

    def colour_of(self, channel: Channel) -> QColor:
        return theme.CHANNELS[self.channels.index(channel) % len(theme.CHANNELS)]

    def _draw(self) -> None:
        active, end = self.active, self.editor.project.duration
        self._lines += [self.add_line(theme.DIM) for _ in self.channels[len(self._lines) :]]
        for line in self._lines[len(self.channels) :]:
            line.erase()
        for line, channel in zip(self._lines, self.channels, strict=False):
            times, levels = channel.line(0, end)
            colour = theme.faded(self.colour_of(channel), 1 if channel is active else 0.55)
            # Qt strokes a thick line many times more slowly, and a dense curve reads better thin.
            width = 2 if channel is active and len(channel.times) <= _DENSE else 1
            line.set_curve(times, self.height_of(channel, levels), colour, width)
        points = [
            (c.times, self.height_of(c, c.levels), self.chosen_indices(c)) for c in self.channels
        ]
        others = [one for one, c in zip(points, self.channels, strict=True) if c is not active]
        self._other_keys.set_points([x for x, _, _ in others], [y for _, y, _ in others])
        self._chosen.set_points([x[i] for x, _, i in points], [y[i] for _, y, i in points])
        if active:
            self._draw_active(active, end)
        self._place_playhead()
        self.refreshed.emit()

    def _draw_active(self, channel: Channel, end: float) -> None:
        if (self.value_axis.low, self.value_axis.span) != self._scales[channel.id]:
            self.value_axis.low, self.value_axis.span = self._scales[channel.id]
            self.value_axis.setRange(*self.box.viewRange()[1])
        colour = self.colour_of(channel)
        if self._axis_colour != colour:  # the axis reads for this curve alone
            self._axis_colour = colour
            self.value_axis.setTextPen(colour)
        self._keys.set_points([channel.times], [self.height_of(channel, channel.levels)])
        handles = self.handles()
        tips = np.array([(h.time, self.height_of(channel, h.level)) for h in handles]).reshape(
            -1, 2
        )
        keys = [handle.segment + handle.side for handle in handles]
        roots = np.stack([channel.times[keys], self.height_of(channel, channel.levels[keys])], 1)
        self._arms.set_pieces([np.stack(pair, 1) for pair in zip(roots, tips, strict=True)])
        self._knobs.set_points([tips[:, 0]], [tips[:, 1]])

        ghosts = [channel.line(0, end, easing) for easing in self.compared]
        ghosts += [self.pinned[channel.id]] if channel.id in self.pinned else []
        self._ghosts.set_pieces([np.stack([x, self.height_of(channel, y)]) for x, y in ghosts])
        self.legend = []
        for order, (title, unit, colour) in _DERIVATIVES.items():
            if order not in self.orders:
                self._rates[order].erase()
            else:
                times, rates = channel.derivative(order)
                peak = float(np.abs(rates).max())
                self._rates[order].set_curve(times, 0.5 + 0.5 * rates / max(peak, 1e-6))
                self.legend.append((f"{title} peaks at {round(peak, 6):.3g}{unit}", colour))

    def pin(self) -> None:
        self.pinned = {c.id: c.line(0, self.editor.project.duration) for c in self.channels}
        self._draw()

    def _place_playhead(self) -> None:
        x, area = self.pixel_of(self.editor.time, 0).x(), self.box.sceneBoundingRect()
        self._playhead.setGeometry(round(x), 0, 1, round(area.bottom()))
        self._playhead.setVisible(bool(self.active) and area.left() <= x <= area.right())
