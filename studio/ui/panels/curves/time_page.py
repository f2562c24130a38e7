"""The plot of time, with the controls for its keys and their easings."""

import html
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QPixmap
from PySide6.QtWidgets import QLabel, QLineEdit, QMenu, QWidget

from studio.document.edits import keyframes
from studio.foundation import limits
from studio.ui.actions import key_menu
from studio.ui.panels.curves.time_plot import TimePlot
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import (
    Box,
    ComboBox,
    column,
    describe,
    row,
    tool,
)
from studio.ui.widgets.easing_palette import easing_icon, fill_palette
from studio.ui.widgets.menus import live_menu, menu_item
from studio.ui.widgets.number_box import NumberBox

_COMPARABLE = ("linear", "smoothstep", "smootherstep", "ease-in-out")


class TimePage(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self.plot = plot = TimePlot(editor)
        plot.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        plot.customContextMenuRequested.connect(self._show_menu)
        self._legend = QLabel(plot, textFormat=Qt.TextFormat.RichText)
        self._legend.setFont(theme.font(10))
        self._legend.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._legend.move(46, 0)
        self._legend.setStyleSheet(f"background: {theme.WELL.name()}")

        self.channel = ComboBox()
        self.channel.activated.connect(lambda index: plot.activate(plot.channels[index]))
        self.rates = {
            1: tool("", "Plot the velocity", text="Vel."),
            2: tool("", "Plot the acceleration", text="Acc."),
        }
        for button in self.rates.values():
            button.setCheckable(True)
            button.toggled.connect(self._show_rates)
        self.ghosts = tool(
            "", "Compare with other curves", live_menu(self, self._fill_ghosts), "Ghost"
        )
        self.fit = tool("fit", "Fit to view", plot.fit)
        self.tools = Box(
            layout=row(self.channel, *self.rates.values(), self.ghosts, self.fit, gap=2)
        )
        self.tools.layout().setStretchFactor(self.channel, 1)  # type: ignore[union-attr]

        self.time = NumberBox(-limits.DURATION, limits.DURATION, unit="seconds")
        self.time.setToolTip("The time of the selected keyframe")
        self.time.valueChanged.connect(self._type_time)
        self.value = NumberBox(-1e6, 1e6, 4)
        self.value.setToolTip("The value of the selected keyframe")
        self.value.valueChanged.connect(self._type_value)
        self.link = tool(
            "link", "Keep the key's two handles in line. Alt-drag breaks them.", self._link
        )
        self.link.setCheckable(True)
        self.palette_button = tool("", "Choose an easing", live_menu(self, self._fill_palette))
        self.easing = QLineEdit()
        self.easing.setToolTip("The easing. Type or paste a name or CSS.")
        self.easing.editingFinished.connect(self._type_easing)
        self.more = tool(
            "more", "Copy as CSS or SwiftUI, repeat, and more", live_menu(self, self._fill_menu)
        )
        self._entries = Box(
            "footer",
            row(
                self.time,
                self.value,
                self.link,
                self.palette_button,
                self.easing,
                self.more,
                margins=(8, 3, 6, 3),
            ),
        )
        self.setLayout(column(plot, self._entries))
        describe(self.channel, "Curve", "The curve that the axis and the handles belong to")
        for entry, name in (
            (self.time, "Keyframe time"),
            (self.value, "Keyframe value"),
            (self.easing, "Easing"),
        ):
            describe(entry, name)
        self._titles: list[str] = []
        plot.refreshed.connect(self._refresh)
        editor.playback.moved_legibly.connect(self._show_easing)
        self._refresh()

    def _key_index(self) -> int | None:
        chosen = self.plot.chosen_indices(self.plot.active) if self.plot.active else []
        return chosen[0] if chosen else None

    def _refresh(self) -> None:
        plot, active, index = self.plot, self.plot.active, self._key_index()
        if (titles := [channel.title for channel in plot.channels]) != self._titles:
            self._titles = titles
            self.channel.clear()
            for channel in plot.channels:
                swatch = QPixmap(10, 3)
                swatch.fill(plot.colour_of(channel))
                self.channel.addItem(swatch, channel.title)
        widget: QWidget
        for widget in (self.tools, self._entries):
            widget.setEnabled(active is not None)
        movable = bool(active and index is not None and not active.is_progress)
        for widget in (self.palette_button, self.easing):
            widget.setEnabled(bool(active and active.track.keys))
        self.time.setEnabled(movable)
        self.link.setEnabled(movable)
        self.value.setEnabled(movable and bool(active and active.has_values))
        if active:
            self.channel.setCurrentIndex(plot.channels.index(active))
        if active and index is not None:
            self.time.show_value(float(active.times[index]))
            if active.has_values:
                self.value.take_values_of(active.param)
            self.value.show_value(float(active.levels[index]))
            self.link.setChecked(movable and active.track.keys[index].linked)
        else:
            self.time.clear()
            self.value.clear()
        lines = (f'<font color="{c.name()}">{html.escape(t)}</font>' for t, c in plot.legend)
        self._legend.setText(" &nbsp; ".join(lines) if active else "")
        self._legend.adjustSize()
        self._legend.setVisible(bool(self._legend.text()))
        plot.getPlotItem().setContentsMargins(
            0, self._legend.height() if self._legend.text() else 0, 0, 0
        )
        self._show_easing()

    def _current_easing(self) -> str:
        active = self.plot.active
        found = key_menu.easing_of(
            self._editor, active.address if active else None, self.plot.easing_target()
        )
        return found[0].text if found else ""

    def _show_easing(self) -> None:
        if (text := self._current_easing()) != self.easing.text() and not self.easing.isModified():
            self.easing.setText(text)
            self.easing.setCursorPosition(0)
            self.palette_button.setIcon(easing_icon(text or "linear"))

    def _set_easing(self, text: str) -> None:
        key_menu.set_easing(self._editor, self.plot.easing_target(), text)
        self._show_easing()

    def _type_easing(self) -> None:
        if self.easing.isModified():
            text = self.easing.text()
            self.easing.setText("")
            self.easing.clearFocus()
            self._set_easing(text)

    def _type_time(self, time: float) -> None:
        editor, active, index = self._editor, self.plot.active, self._key_index()
        if active and index is not None:
            later = time - active.times[index]
            moved = keyframes.retime_keys(editor.committed, editor.keys, lambda old: old + later)
            editor.commit("Move keyframes", moved, merge="key time")

    def _type_value(self, value: float) -> None:
        editor, active, index = self._editor, self.plot.active, self._key_index()
        if active and index is not None:
            ids, higher = editor.keys[active.address], value - active.levels[index]
            raised = keyframes.raise_keys(
                editor.committed, active.address, ids, higher, active.component
            )
            editor.commit("Change keyframes", raised, merge="key value")
            self._refresh()

    def _link(self) -> None:
        editor, linked = self._editor, self.link.isChecked()
        project = keyframes.change_keys(
            editor.committed, editor.keys, lambda _, key: replace(key, linked=linked)
        )
        editor.commit("Link handles" if linked else "Break handles", project)

    def _show_rates(self) -> None:
        self.plot.orders = {order for order, button in self.rates.items() if button.isChecked()}
        self.plot.refresh()

    def _fill_ghosts(self, menu: QMenu) -> None:
        plot = self.plot

        def compare(easing: str) -> None:
            plot.compared ^= {easing}
            plot.refresh()

        def clear() -> None:
            plot.compared, plot.pinned = set(), {}
            plot.refresh()

        menu_item(menu, "Pin the curves as they are now", plot.pin)
        for easing in _COMPARABLE:
            menu_item(
                menu, f"Compare with {easing}", partial(compare, easing), easing in plot.compared
            )
        menu_item(menu, "Clear ghosts", clear).setEnabled(bool(plot.compared or plot.pinned))

    def _fill_palette(self, menu: QMenu) -> None:
        fill_palette(menu, self._current_easing() or "linear", self._set_easing)

    def _fill_menu(self, menu: QMenu) -> None:
        if self.plot.active:
            key_menu.fill(menu, self._editor, self.plot.active.address, self.plot.easing_target())

    def _show_menu(self, at: QPoint) -> None:
        if self.plot.active and (menu := self.more.menu()):
            menu.popup(self.plot.mapToGlobal(at))
