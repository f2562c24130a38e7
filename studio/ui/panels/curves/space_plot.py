"""An effect's profile in space. The line is read back from the GLSL that the pixels get."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QPointF, Signal
from PySide6.QtGui import QMouseEvent, QShowEvent

from studio import library
from studio.document.edits import Address
from studio.foundation import limits
from studio.foundation.colour import Floats
from studio.foundation.errors import StudioError
from studio.library.effect import Effect
from studio.library.parts import Profile
from studio.render.gl.headless import headless_renderer
from studio.render.plan.passes import make_pass
from studio.ui.panels.curves.plot import GRAB, Plot
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import Modifiers

_SAMPLES = 1024
_NO_PROFILE = (
    "Select a wipe, a shape or an alpha filter to shape its edge, or a grade for its tones."
)


@lru_cache(maxsize=4)
def profile_samples(kind: str, middle: float, width: float, curve: tuple[float, ...]) -> Floats:
    """The function at the middles of equal steps from 0 to 1."""
    values: Any = {"kind": kind, "middle": middle, "width": width, "curve": curve}
    node = make_pass(library.bundled("profile-plot"), values, {}, (_SAMPLES, 1))
    with headless_renderer() as renderer:
        return renderer.linear(node, node.size)[0, :, 0].astype(float)


@dataclass(frozen=True)
class Shown:
    owner: str
    effect: Effect
    names: Profile | None  # None for a bare curve, such as a tone curve, whose ends can move
    kind: str
    middle: float
    width: float
    curve: tuple[float, ...]

    @property
    def functions(self) -> tuple[str, ...]:
        return self.effect.params[self.names.function].choices if self.names else ()

    @property
    def points(self) -> Floats:
        """Those of a drawn curve, in the plot's units."""
        points = np.reshape(self.curve if self.kind == "curve" else (), (-1, 2)).astype(float)
        return np.asarray(points * (self.width, 1) + (self.middle - self.width / 2, 0))

    @property
    def knobs(self) -> Floats:
        """The x of both ends of the width, and of the middle if it can move."""
        if not self.names:
            return np.empty(0)
        places = np.array([-0.5, 0.5, 0] if self.names.middle else [-0.5, 0.5])
        return np.asarray(self.middle + self.width * places)


class SpacePlot(Plot):
    refreshed = Signal()
    KNOB_HEIGHT = -0.13

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self.shown: Shown | None = None
        self.box.setMouseEnabled(x=False, y=False)
        self.box.setRange(yRange=(-0.24, 1.1), padding=0)
        self._guides = self.add_line(theme.FAINT, dashed=True)
        self.line = self.add_line(theme.CHANNELS[0], 2, depth=1)
        self._knobs = self.add_dots("o", 10, theme.ACCENT, theme.TEXT, 2)
        self._points = self.add_dots("o", 9, theme.KEY, theme.GROUND, 3)
        for signal in (editor.changed, editor.selection_changed, editor.playback.moved):
            signal.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self.refresh()

    def _read(self) -> Shown | None:
        editor = self.editor
        if not (editor.selection and editor.project.knows(editor.selection[1].effect)):
            return None
        layer, owner = editor.selection
        effect = editor.project.effect(owner.effect)
        values: Any = editor.project.values_at(owner, editor.local_time(layer))
        if not (names := effect.plot):
            has_curve = "curve" in effect.params and effect.params["curve"].type == "curve"
            return (
                Shown(owner.id, effect, None, "curve", 0.5, 1, values["curve"])
                if has_curve
                else None
            )
        numbers = (
            values.get(names.middle, 0.0),
            values[names.width],
            values.get("curve", (0, 0, 1, 1)),
        )
        return Shown(owner.id, effect, names, values[names.function], *numbers)

    def refresh(self) -> None:
        if not self.isVisible():
            return
        shown = self.shown = self._read()
        self.show_hint("" if shown else _NO_PROFILE)
        if shown:
            try:
                self._draw(shown)
            except StudioError as error:
                self.show_hint(str(error))
        self.refreshed.emit()

    def _draw(self, shown: Shown) -> None:
        if not self.drag.active:
            reach = max(shown.width * (0.62 if shown.kind == "curve" else 1), 0.02)
            whole = not shown.names or (shown.names.middle and shown.kind != "curve")
            span = (0, 1) if whole else (shown.middle - reach, shown.middle + reach)
            self.box.setRange(xRange=span, padding=0.03)
        left, right = self.box.viewRange()[0]
        span_of_view = right - left
        middle, width = (shown.middle - left) / span_of_view, shown.width / span_of_view
        xs = left + span_of_view * (np.arange(_SAMPLES) + 0.5) / _SAMPLES
        ys = profile_samples(shown.kind, middle, width, shown.curve)
        drawn = slice(None) if shown.names else (xs > 0) & (xs < 1)
        self.line.set_curve(xs[drawn], ys[drawn])
        self._guides.set_pieces([np.array([[x, x], [self.KNOB_HEIGHT, 1]]) for x in shown.knobs])
        self._knobs.set_points([shown.knobs], [np.full(len(shown.knobs), self.KNOB_HEIGHT)])
        self._points.set_points([shown.points[:, 0]], [shown.points[:, 1]])

    def grab_at(self, pixel: QPointF, modifiers: Modifiers) -> Gesture | None:
        editor, shown = self.editor, self.shown
        assert shown
        index, gap = self.nearest(pixel, *shown.points.T)
        if gap <= GRAB:
            return Gesture(lambda point, _: self._move_point(shown, index, point), "Shape profile")
        knob, gap = self.nearest(pixel, shown.knobs, self.KNOB_HEIGHT)
        if gap > GRAB or not shown.names:
            return None
        param = shown.effect.params[shown.names.middle if knob == 2 else shown.names.width]

        def move(point: QPointF, _: Modifiers) -> None:
            x = self.value_at(point)[0]
            value = param.clamp(round(x if knob == 2 else 2 * abs(x - shown.middle), 4))
            editor.preview(editor.with_value(Address(shown.owner, param.name), value))

        return Gesture(move, f"Change {param.title.lower()}")

    def _in_curve(self, shown: Shown, pixel: QPointF) -> list[float]:
        x, y = self.value_at(pixel)
        place = np.clip([(x - shown.middle) / max(shown.width, 1e-6) + 0.5, y], 0, 1)
        return [round(float(number), 3) for number in place]

    def _move_point(self, shown: Shown, index: int, pixel: QPointF) -> None:
        numbers, (x, y) = list(shown.curve), self._in_curve(shown, pixel)
        if shown.names and not 0 < index < len(numbers) // 2 - 1:
            return  # an edge starts at 0 and ends at 1
        before, _, after = [0.0, *numbers[::2], 1.0][index : index + 3]
        numbers[2 * index : 2 * index + 2] = min(max(x, before), after), y
        self.editor.preview(self.editor.with_value(Address(shown.owner, "curve"), tuple(numbers)))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Add a point, or remove the one under the pointer. The first turns to a drawn curve."""
        editor, shown = self.editor, self.shown
        if not shown or (shown.names and "curve" not in shown.functions):
            return
        points = np.reshape(
            shown.curve if shown.kind == "curve" else (0, 0, 1, 1), (-1, 2)
        ).tolist()
        index, gap = self.nearest(event.position(), *shown.points.T)
        if gap <= GRAB:
            points = [
                point for i, point in enumerate(points) if i != index or i in (0, len(points) - 1)
            ]
        elif len(points) < limits.CURVE_POINTS:
            x, y = self._in_curve(shown, event.position())
            x = min(max(x, points[0][0]), points[-1][0])
            points = [points[0], *sorted([*points[1:-1], [x, y]]), points[-1]]
        else:
            editor.message.emit(f"A drawn curve has at most {limits.CURVE_POINTS} points.")
        project = editor.with_value(Address(shown.owner, "curve"), tuple(np.ravel(points).tolist()))
        if shown.names:
            project = editor.with_value(
                Address(shown.owner, shown.names.function), "curve", project
            )
        editor.commit("Shape profile", project)
