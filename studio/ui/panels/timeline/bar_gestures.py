"""Dragging bars: trimming them, moving them, and reordering the slides of a storyline."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF

from studio.document import storylines
from studio.document.edits import linking, storyline, timing
from studio.document.layer import Footage, Layer
from studio.document.project import Project
from studio.ui.actions.played_files import unused_of
from studio.ui.panels.timeline.gestures import GRAB, Snapper, show
from studio.ui.panels.timeline.sheet import Sheet
from studio.ui.panels.timeline.track_rows import NAMES, Bar, Row
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import Modifiers

Edit = Callable[[Project], Project]
_LIFT = 10  # pixels above its row, from which a slide leaves the storyline


@dataclass(frozen=True)
class Edge:
    """An end of a bar or of a transition."""

    time: float
    bar: Bar
    owner_id: str
    label: str
    move_to: Callable[[Project, float], Project]


def _ends(sheet: Sheet, bar: Bar) -> Iterator[Edge]:
    layer, (start, end) = bar.layer, bar.span()
    shortest = min(sheet.editor.committed.frame_step, end - start)

    def trim_start(project: Project, time: float) -> Project:
        new = max(start + time - bar.left, start - unused_of(project, layer)[0])
        return storyline.trim(project, layer.id, min(new, end - shortest), end)

    def trim_end(project: Project, time: float) -> Project:
        new = min(end + time - bar.right, end + unused_of(project, layer)[1])
        return storyline.trim(project, layer.id, start, max(new, start + shortest))

    yield Edge(bar.left, bar, layer.id, "Trim", trim_start)
    yield Edge(bar.right, bar, layer.id, "Trim", trim_end)


def _transition_ends(bar: Bar) -> Iterator[Edge]:
    def resize(own: str, fixed: float, factor: float, project: Project, time: float) -> Project:
        return storyline.set_length(project, own, max((time - fixed) * factor, project.frame_step))

    for transition in bar.layer.transitions:
        start, end = bar.span(transition)
        if transition is bar.layer.transition_out:
            handles = [(start, end, -1)]
        elif bar.overlaps:  # it grows both ways from its cut
            handles = [(start, bar.left, -2), (end, bar.left, 2)]
        else:
            handles = [(end, start, 1)]
        for time, fixed, factor in handles if end > start else ():
            move_to = partial(resize, transition.id, fixed, factor)
            yield Edge(time, bar, transition.id, "Change transition length", move_to)


def edge_near(sheet: Sheet, row: Row, x: float, upper: bool) -> Edge | None:
    """The end under the pointer. Where two meet, the bar's upper half has the transition's."""
    time, reach = sheet.axis.time(x), GRAB / sheet.axis.scale
    edges: list[Edge] = []
    for bar in row.bars:
        start, end = bar.span()
        if start - reach <= time <= end + reach and not bar.standing.locked:
            edges += (a for a in _transition_ends(bar) if upper or not bar.overlaps)
            edges += _ends(sheet, bar)
    under = row.bar_at(time)
    if upper and any(bar.overlaps and is_on_entrance(bar, time) for bar in row.bars):
        edges = [edge for edge in edges if edge.label != "Trim"]

    def rank(edge: Edge) -> tuple[int, bool, bool]:
        distance = round(abs(sheet.axis.x(edge.time) - x))
        return distance, edge.bar is not under, (edge.label == "Trim") == upper

    nearest = min(edges, key=rank, default=None)
    return nearest if nearest and abs(nearest.time - time) <= reach else None


def is_on_entrance(bar: Bar, time: float) -> bool:
    start, end = bar.span(bar.layer.transition_in)
    return bar.layer.transition_in is not None and start <= time <= end


def gap_in(sheet: Sheet, row: Row, time: float) -> tuple[int, QRectF]:
    """The place among a row's slides that is nearest to a time, and a mark for it."""
    place = storyline.place_at(sheet.editor.committed, row.layers, time)
    cut = row.bars[place].left if row.bars[place:] else row.bars[-1].right
    return place, sheet.box_of(row, cut, cut).adjusted(-2, 0, 0, 0)


class BarDrag:
    """Moves bars in time, or reorders slides. Joining or leaving a row waits for the release."""

    def __init__(self, sheet: Sheet, row: Row, bar: Bar, press: QPointF, snap: Snapper) -> None:
        self._sheet, self._row, self._bar, self._snap = sheet, row, bar, snap
        self._pressed_time = sheet.axis.time(press.x())
        editor = self._editor = sheet.editor
        project = self._project = editor.committed
        chosen = linking.outermost(project, editor.layers)
        self._moving = [layer for layer in chosen if not project.tree.is_locked(layer)]
        ids = {layer.id for layer in self._moving}
        self._slides = [layer for layer in row.layers if layer.id in ids]
        # All of a storyline, or some of it with other layers, moves in time like any layer.
        self._reorders = row.is_storyline and len(ids) == len(self._slides) < len(row.bars)
        self._index = sheet.rows.all.index(row)
        self.when_let_go: Edit | None = None

    @property
    def _top(self) -> int:
        return self._sheet.top_of(self._index)

    def gesture(self) -> Gesture:
        return Gesture(self._move, "Move slide" if self._reorders else "Move layer")

    def _move(self, point: QPointF, modifiers: Modifiers) -> None:
        sheet, bar = self._sheet, self._bar
        later = sheet.axis.time(point.x()) - self._pressed_time
        start, end = bar.span()
        self.when_let_go = None
        if self._reorders and point.y() > self._top - _LIFT:
            self._reorder(later)
            return
        new_start = self._snap(start + later, modifiers, end - start)
        if self._reorders:
            self._editor.cancel()
            self.when_let_go = lambda project: storyline.lift(project, bar.layer.id, new_start)
            self._outline(new_start, new_start + end - start, point.y() - self._row.height / 2)
        elif self._takes_them(sheet.row_at(point.y())):
            self._editor.cancel()
            self._aim_at(sheet.row_at(point.y()) or self._row, sheet.axis.time(point.x()))
        else:
            sheet.mark(None)
            show(self._editor, lambda: self._moved_by(new_start - start))

    def _outline(self, start: float, end: float, top: float) -> None:
        left, right = map(self._sheet.axis.x, (start, end))
        left = max(left, NAMES)
        self._sheet.mark(QRectF(left, top + 2, max(right - left, 0), self._row.height - 5))

    def _reorder(self, later: float) -> None:
        """A slide passes a neighbour once its leading end is half way along it."""
        bar, bars = self._bar, self._row.bars
        leading = (bar.right if later > 0 else bar.left) + later
        place = sum((other.left + other.right) / 2 < leading for other in bars)
        show(self._editor, lambda: storyline.reorder(self._project, self._slides, place))
        self._outline(bar.left + later, bar.right + later, self._top)

    def _takes_them(self, row: Row | None) -> bool:
        """Whether it is a storyline beside the dragged layers, which are pictures or clips."""
        if not (row and row.is_storyline) or row.standing.locked:
            return False
        tree, own = self._project.tree, {layer.id for layer in row.layers}
        return _are_footage(self._moving) and all(
            tree.group_of(a) is tree.group_of(row.layer)
            and a.id not in own
            and not storylines.storyline_of(self._project, a)
            for a in self._moving
        )

    def _aim_at(self, row: Row, time: float) -> None:
        place, mark = gap_in(self._sheet, row, time)
        self.when_let_go = lambda project: storyline.insert(project, self._moving, row.layer, place)
        self._sheet.mark(mark)

    def _moved_by(self, seconds: float) -> Project:
        project = self._project
        for layer in self._moving:
            project = timing.move(project, layer.id, self._project.tree.span(layer)[0] + seconds)
        return project


def _are_footage(layers: Sequence[Layer]) -> bool:
    return bool(layers) and all(isinstance(layer.content, Footage) for layer in layers)
