"""What the canvas's tools share: where the frame lies, what is in it, and what a drag shows."""

import math
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QTimer

from studio.canvas.holding import Hold, carriers_of, hold_of
from studio.canvas.picking import Picker, is_backdrop
from studio.canvas.snapping import Guide, Snapper, safe_areas
from studio.document.layer import Layer, Mask
from studio.foundation.background import Pending, without_waiting
from studio.foundation.geometry import IDENTITY, NOWHERE, Affine, Box, Point, frame_box
from studio.scene import Resolved, evaluate
from studio.ui.panels.preview.coverage import Coverage
from studio.ui.panels.preview.screen import Screen
from studio.ui.state.editor import Editor
from studio.ui.widgets.keys import CTRL, Modifiers
from studio.ui.widgets.waiting import when_ready

if TYPE_CHECKING:
    from studio.ui.panels.preview.tools.base import Target

Found = TypeVar("Found")
_RETRY_MS = 50
_PICK, _SNAP = 3, 6  # pixels by which a click may miss, and from which a drag snaps


class Latest(Generic[Found]):
    """Keeps a result for as long as it is asked about the very same things.

    It is None while a file that it needs is still being opened.
    """

    def __init__(self, work: Callable[[], Found]) -> None:
        self._work = work
        self._kept: tuple[tuple[object, ...], Found] | None = None

    def of(self, *things: object) -> Found | None:
        if not (self._kept and all(a is b for a, b in zip(things, self._kept[0], strict=True))):
            self._kept = None
            with suppress(Pending), without_waiting():
                self._kept = things, self._work()
        return self._kept[1] if self._kept else None


class Stage:
    """A place is a complex number, in pixels of the widget. A point is in frame space."""

    def __init__(self, editor: Editor, screen: Screen) -> None:
        self.editor, self.screen = editor, screen
        self.pointer: complex | None = None
        self.target: Target | None = None  # under the pointer, or being dragged
        self.dragging = False
        self.pressing = False  # answers must be exact, even if that takes a wait
        # A drag sets these, and they are drawn until it ends.
        self.guides: list[Guide] = []
        self.readout = ""
        self._matrix = IDENTITY
        self._coverage = Coverage(screen.spare_renderer)
        self._hold = Latest(self._new_hold)
        self._picker = Latest(self._new_picker)
        screen.frames.drawn.connect(self._prepare_picker)

    @property
    def frame(self) -> Box:
        return frame_box(self.editor.project.size)

    @property
    def matrix(self) -> Affine:
        """From frame space to the widget. It is the same object until it changes."""
        rect = self.screen.frame_rect()
        middle = rect.center()
        now = Affine(rect.width() / self.frame.width, 0, 0, rect.height(), middle.x(), middle.y())
        if now != self._matrix:
            self._matrix = now
        return self._matrix

    @property
    def pixel(self) -> float:
        """One pixel of the widget, in frame heights."""
        return 1 / self.screen.frame_rect().height()

    def place(self, point: Point) -> complex:
        return complex(*self.matrix(point))

    def point(self, place: complex) -> Point:
        return self.matrix.inverse()((place.real, place.imag))

    def corners(self, box: Box, space: Affine) -> list[complex]:
        matrix = self.matrix @ space
        return [complex(*matrix(corner)) for corner in box.corners]

    @property
    def hold(self) -> Hold | None:
        """The box round the selected layers. A selected mask is edited without it."""
        editor = self.editor
        if isinstance(editor.selected_part, Mask):
            return None
        chosen = editor.selected, editor.also_selected
        return self._hold.of(editor.project, editor.time, editor.files.states, *chosen)

    def _new_hold(self) -> Hold | None:
        try:
            return hold_of(self.editor.project, self.editor.layers, self.editor.time)
        except Pending:
            QTimer.singleShot(_RETRY_MS, self.screen, self.screen.update)
            raise

    @property
    def picker(self) -> Picker | None:
        """Of the project as it was before the drag."""
        editor = self.editor
        return self._picker.of(editor.committed, editor.time, editor.files.states)

    def _new_picker(self) -> Picker:
        project, time = self.editor.committed, self.editor.time
        scene = self.screen.frames.planner.scene_of(project, time)
        return Picker(project, scene or evaluate(project, time, problems=[]))

    def _prepare_picker(self) -> None:
        """With each still frame, from its scene, so that no hit test has to wait for that."""
        editor, planner = self.editor, self.screen.frames.planner
        if not editor.playback.speed and planner.scene_of(editor.committed, editor.time):
            _ = self.picker

    def layer_at(self, place: complex) -> Layer | None:
        """The top layer that is drawn at a place."""
        exact = partial(self._coverage.alpha_in, self.editor.project.size)

        def soon(layer: Resolved, spot: Box) -> float:
            with suppress(Pending):
                return exact(layer, spot)
            return 1.0

        if self.pressing and not self.picker:
            when_ready(self._new_picker)
        if not (picker := self.picker):
            return None
        find = partial(picker.at, self.point(place), _PICK * self.pixel)
        return when_ready(partial(find, exact)) if self.pressing else find(soon)

    def box_of(self, layer: Layer) -> Box:
        """The upright box of a layer that the picker has found."""
        return self.picker.boxes[layer.id] if self.picker else NOWHERE

    def snapper(self, moving: Iterable[Resolved | Layer] = ()) -> Snapper:
        """To the frame, the safe areas if they show, and the layers that do not move."""
        project, ids = self.editor.committed, {one.id for one in moving}

        def stays(layer_id: str) -> bool:
            carriers = carriers_of(project, project.tree.layer(layer_id))
            return layer_id not in ids and ids.isdisjoint(one.id for one in carriers)

        boxes: dict[str, Box] = {}
        with suppress(Pending), without_waiting():  # anew, since the preview's shape is rounded
            boxes = Picker(project, evaluate(project, self.editor.time, problems=[])).boxes
        others = (box for i, box in boxes.items() if stays(i) and not is_backdrop(box, self.frame))
        safe = safe_areas(self.frame) if self.editor.canvas.safe_areas else []
        return Snapper([self.frame, *safe, *others])

    def reach(self, keys: Modifiers) -> float:
        """How far a drag snaps. Ctrl frees it."""
        is_free = keys & CTRL or not self.editor.canvas.snapping
        return 0.0 if is_free else _SNAP * self.pixel

    def show_guides(self, snapper: Snapper, box: Box, keys: Modifiers) -> None:
        self.guides = snapper.guides(box) if self.reach(keys) else []

    def snapped(self, snapper: Snapper, point: Point, keys: Modifiers) -> Point:
        """Where a dragged point comes to lie. The lines that it meets are shown."""
        spot = Box.around(point, 0, 0)
        spot = spot.shifted(*snapper.shift(spot, self.reach(keys)))
        self.show_guides(snapper, spot, keys)
        return spot.middle

    def report_size(self, box: Box, matrix: Affine) -> None:
        a, b, c, d, _, _ = matrix
        self.report(box.width * math.hypot(a, b), box.height * math.hypot(c, d), " ×")

    def report(self, across: float, down: float, sign: str = ",") -> None:
        """Show two lengths of frame space beside the pointer."""
        width, height = self.editor.project.size
        if self.editor.canvas.units == "percent":
            self.readout = f"{across * height / width:.1%}{sign} {down:.1%}"
        else:
            self.readout = f"{round(across * height)}{sign} {round(down * height)} px"
