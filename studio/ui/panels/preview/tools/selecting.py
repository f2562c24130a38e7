"""Choosing layers by a click or a box, and moving them by a drag or the arrow keys."""

from collections.abc import Callable, Sequence
from functools import cache, partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QPainter

from studio.canvas import moving
from studio.canvas.holding import Hold, hold_of
from studio.canvas.picking import at_open_level, is_backdrop, path_to
from studio.canvas.snapping import Snapper
from studio.document.edits import linking
from studio.document.layer import Layer, Text
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import EVERYWHERE, IDENTITY, Affine, Box
from studio.ui.actions import arranging
from studio.ui.actions.selecting import added_layers
from studio.ui.panels.preview.stage import Latest, Stage
from studio.ui.panels.preview.tools import drawing
from studio.ui.panels.preview.tools.base import GRAB, Target, Tool, as_place
from studio.ui.widgets import theme
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import ALT, CTRL, ENTER, SHIFT, Modifiers

_Key = Qt.Key
_ARROWS = {_Key.Key_Left: -1, _Key.Key_Right: 1, _Key.Key_Up: -1j, _Key.Key_Down: 1j}
_ARROW, _MOVING = Qt.CursorShape.ArrowCursor, Qt.CursorShape.SizeAllCursor
_BIG_NUDGE = 10  # pixels


class Selecting(Tool):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._marquee: Box | None = None
        self._caught: list[Layer] = []
        self._offered: Layer | None = None  # what a click would select
        self._outline = Latest(self._hold_offered)

    def _choose(self, layers: Sequence[Layer]) -> None:
        also = layers if layers[1:] else ()
        if not layers:
            self.editor.select(None)
        elif isinstance(layers[-1].content, Text):  # its words, and not the way that they come in
            self.editor.select(layers[-1].content.id, also=also, whole_layer=True)
        else:
            self.editor.select_layer(layers[-1], also)

    def _picked(self, leaf: Layer, keys: Modifiers) -> Layer:
        """Ctrl reaches into groups."""
        editor = self.editor
        return leaf if keys & CTRL else at_open_level(editor.committed, leaf, editor.layers)

    def _takes_selection(self, hold: Hold, leaf: Layer | None, place: complex) -> bool:
        """Whether a press is on what the selection draws, or in its box with nothing on top."""
        project, ids = self.editor.committed, {one.id for one in hold.layers}
        if leaf and not ids.isdisjoint(one.id for one in path_to(project, leaf)):
            return True
        if not hold.holds(self.stage.point(place)) or is_backdrop(hold.upright, self.stage.frame):
            return False
        if leaf is None or is_backdrop(self.stage.box_of(leaf), self.stage.frame):
            return True
        order = (one.id for one in project.tree.layers if one.id in ids or one.id == leaf.id)
        return bool(hold.only) and next(order) == leaf.id

    def _takes_anchor(self, hold: Hold, leaf: Layer | None, place: complex) -> bool:
        """An anchor moves a layer that is covered, but takes no press from one that it lies on."""
        stage = self.stage
        if not hold.only or abs(stage.place(hold.anchor) - place) > GRAB:
            return False
        is_its_own = hold.holds(hold.anchor) and not is_backdrop(hold.upright, stage.frame)
        return is_its_own or not leaf or is_backdrop(stage.box_of(leaf), stage.frame)

    def target_at(self, place: complex, keys: Modifiers) -> Target:
        stage, hold = self.stage, self.stage.hold
        move = partial(self._move, place, bool(keys & ALT))
        if self.editor.playback.speed and not stage.pressing:  # what lies here changes all the time
            return Target(_ARROW, lambda: None)
        leaf = stage.layer_at(place)
        picked = self._picked(leaf, keys) if leaf else None
        if hold and self._takes_anchor(hold, leaf, place):
            hint = "Move · Alt moves the anchor alone"
            return Target(_MOVING, move, stage.place(hold.anchor), hint, passes_clicks=True)
        if hold and self._takes_selection(hold, leaf, place):
            return Target(_MOVING, move, about=picked)
        if picked and not keys & CTRL:
            return Target(_ARROW, partial(move, picked, bool(keys & SHIFT)), about=picked)
        return Target(_ARROW, partial(self._box_select, place, keys), about=picked)

    def click(self, place: complex, keys: Modifiers) -> bool:
        leaf, chosen = self.stage.layer_at(place), self.editor.layers
        picked = [self._picked(leaf, keys)] if leaf else []
        if keys & SHIFT:
            picked = [one for one in (*chosen, *picked) if (one in chosen) != (one in picked)]
        self._choose(picked)
        return True

    def select_for_menu(self, place: complex) -> None:
        """A menu is for the layer under the pointer, with all that is selected with it."""
        hold, leaf = self.stage.hold, self.stage.layer_at(place)
        if leaf and not (hold and self._takes_selection(hold, leaf, place)):
            self._choose([self._picked(leaf, Modifiers.NoModifier)])

    def double_click(self, place: complex) -> bool:
        """Go one level into the selected group."""
        editor, leaf = self.editor, self.stage.layer_at(place)
        path = path_to(editor.project, leaf) if leaf else []
        if editor.layer in path[:-1]:
            self._choose([path[path.index(editor.layer) + 1]])
        return bool(leaf)

    def _move(
        self, start: complex, copying: bool, picked: Layer | None = None, adding: bool = False
    ) -> Gesture:
        """Drag the selection, or a layer that the drag selects."""
        editor, stage = self.editor, self.stage

        @cache  # at the first step, so that a click costs nothing
        def take_hold() -> tuple[Project, Hold | None, Snapper]:
            if picked:
                self._choose([*editor.layers, picked] if adding else [picked])
            project, layers = editor.committed, editor.layers
            snapper = stage.snapper([] if copying else layers)
            if copying:
                project, layers = self._with_copies(layers)
                copies.extend(layers)
            return project, hold_of(project, layers, editor.time), snapper

        def move(point: QPointF, keys: Modifiers) -> None:
            project, hold, snapper = take_hold()
            if hold:
                shift = self._shift(hold, snapper, as_place(point) - start, keys)
                changes = moving.carried(project, hold.layers, shift, editor.time)
                editor.preview(editor.with_values(changes, project))

        def select_copies() -> None:
            if copies and copies[0].id in editor.project.tree:
                self._choose(copies)

        copies: list[Layer] = []
        return Gesture(move, "Duplicate" if copying else "Move", select_copies)

    def _with_copies(self, layers: list[Layer]) -> tuple[Project, list[Layer]]:
        before = self.editor.committed
        try:
            project = linking.duplicate(before, layers)
        except StudioError as error:
            self.editor.message.emit(str(error))
            return before, []
        return project, linking.outermost(project, added_layers(before, project))

    def _shift(self, hold: Hold, snapper: Snapper, run: complex, keys: Modifiers) -> Affine:
        """By whole pixels of the project, unless it snaps. Shift keeps it to one axis."""
        stage, height = self.stage, self.editor.project.size[1]
        free = [True, True]
        if keys & SHIFT:
            free[abs(run.real) >= abs(run.imag)] = False
        way = [round(side * stage.pixel * height) / height for side in (run.real, run.imag)]
        box = hold.upright if hold.has_box else Box.around(hold.anchor, 0, 0)
        pull = snapper.shift(box.shifted(*way), stage.reach(keys))
        shift = [way[axis] + pull[axis] if free[axis] else 0.0 for axis in (0, 1)]
        box = box.shifted(*shift)
        stage.show_guides(snapper, box, keys)
        stage.report(box.left - stage.frame.left, box.top - stage.frame.top)
        return Affine.translation(*shift)

    def _box_select(self, start: complex, keys: Modifiers) -> Gesture:
        stage, first = self.stage, self.stage.point(start)
        before = self.editor.layers if keys & SHIFT else []

        def move(point: QPointF, _: Modifiers) -> None:
            xs, ys = zip(first, stage.point(as_place(point)), strict=True)
            self._marquee = Box(min(xs), min(ys), max(xs), max(ys))
            self._caught = stage.picker.within(self._marquee) if stage.picker else []

        def choose() -> None:
            if self._marquee:
                self._choose_within(self._marquee, before)

        self._marquee = None
        return Gesture(move, done=choose)

    def _choose_within(self, box: Box, beside: Sequence[Layer]) -> None:
        caught = picker.within(box) if (picker := self.stage.picker) else []
        picked = (at_open_level(self.editor.project, one, beside) for one in caught)
        self._choose(list({one.id: one for one in (*beside, *picked)}.values()))

    def key_action(self, event: QKeyEvent) -> Callable[[], object] | None:
        editor, keys = self.editor, event.modifiers() & ~Modifiers.KeypadModifier
        if event.matches(QKeySequence.StandardKey.SelectAll):
            return partial(self._choose_within, EVERYWHERE, [])
        if not editor.layer or keys & ~SHIFT:
            return None
        if (way := _ARROWS.get(_Key(event.key()))) and self.stage.hold:
            run = way * (_BIG_NUDGE if keys else 1)
            return partial(arranging.nudge, editor, run.real, run.imag)
        if event.key() == _Key.Key_Escape:
            return partial(self._choose, editor.project.tree.groups_of(editor.layer)[:1])
        if event.key() in ENTER and editor.layer.children:
            return partial(self._choose, editor.layer.children)
        return None

    def _hold_offered(self) -> Hold | None:
        layers = [self._offered] if self._offered else []
        return hold_of(self.editor.committed, layers, self.editor.time)

    def paint(self, painter: QPainter) -> None:
        stage, editor = self.stage, self.editor
        if not stage.dragging:
            self._marquee, about = None, stage.target and stage.target.about
            self._offered = (
                about if isinstance(about, Layer) and about is not editor.layer else None
            )
            hold = self._outline.of(self._offered, editor.committed, editor.time)
            if hold and hold.has_box and not is_backdrop(hold.upright, stage.frame):
                drawing.outline(
                    painter, stage.corners(hold.box, hold.matrix), theme.CHANNELS[0], 1.6
                )
        elif self._marquee:
            for layer in self._caught:
                drawing.outline(
                    painter, stage.corners(stage.box_of(layer), IDENTITY), theme.CHANNELS[0]
                )
            first, _, last, _ = map(drawing.crisp, stage.corners(self._marquee, IDENTITY))
            painter.setPen(theme.CHANNELS[0])
            painter.setBrush(theme.faded(theme.ACCENT, 0.18))
            painter.drawRect(QRectF(first, last))
