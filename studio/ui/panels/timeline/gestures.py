"""What a press in the timeline takes hold of, and what dragging it does."""

from bisect import bisect_right
from collections.abc import Callable, Iterable

import numpy as np
from msgspec.structs import replace
from PySide6.QtCore import QPointF

from studio.document import edits, storylines
from studio.document.edits import Address, keyframes, linking
from studio.document.edits.keyframes import Selection
from studio.document.layer import Group, Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.ui.panels.timeline.sheet import Sheet
from studio.ui.panels.timeline.track_rows import Axis, Row
from studio.ui.state.editor import Editor
from studio.ui.widgets.dragging import Gesture
from studio.ui.widgets.keys import CTRL, Modifiers

GRAB = 6


def keys_between(row: Row, axis: Axis, left: float, right: float) -> Selection:
    found: dict[Address, frozenset[str]] = {}
    xs = axis.xs(row.times)
    for index in np.flatnonzero((xs >= left) & (xs <= right)) if row.shows_keys else ():
        address, key = row.keys[index]
        found[address] = found.get(address, frozenset()) | {key}
    return found


def key_near(row: Row, axis: Axis, x: float) -> float | None:
    """The time of the keyframe under the pointer."""
    if not row.shows_keys:
        return None
    time = float(row.times[np.abs(axis.xs(row.times) - x).argmin()])
    return time if abs(axis.x(time) - x) <= GRAB + 1 else None


def joined(first: Selection, second: Selection, toggle: bool = False) -> Selection:
    combine = frozenset.symmetric_difference if toggle else frozenset.union
    both = {
        a: combine(first.get(a, frozenset()), second.get(a, frozenset()))
        for a in {**first, **second}
    }
    return {address: ids for address, ids in both.items() if ids}


class Snapper:
    """Pulls a time to anything notable within a few pixels, and otherwise to a frame."""

    def __init__(self, editor: Editor, axis: Axis, others: Iterable[float]) -> None:
        self._axis, self._step = axis, editor.project.frame_step
        self._enabled = editor.canvas.snapping
        self._targets = np.array([0, editor.project.duration, editor.time, *others])

    def __call__(self, time: float, modifiers: Modifiers, also: float = 0.0) -> float:
        """`also` is the offset of a second point that moves along, such as a layer's end."""
        if self._enabled == bool(modifiers & CTRL):
            return time
        targets = np.concatenate([self._targets, self._targets - also])
        nearest = float(targets[np.abs(targets - time).argmin()])
        near = abs(nearest - time) * self._axis.scale <= GRAB
        return nearest if near else round(time / self._step) * self._step


def show(editor: Editor, edited: Callable[[], Project]) -> None:
    """Preview a step of a drag, or say why it cannot be taken."""
    try:
        editor.preview(edited())
    except StudioError as error:
        editor.message.emit(str(error))


def drag_time(
    editor: Editor,
    label: str,
    axis: Axis,
    press: QPointF,
    time: float,
    snap: Snapper,
    edit: Callable[[Project, float], Project],
    also: float = 0.0,
) -> Gesture:
    """Drag something that stands at `time`."""
    slack = time - axis.time(press.x())

    def move(point: QPointF, modifiers: Modifiers) -> None:
        target = snap(axis.time(point.x()) + slack, modifiers, also)
        show(editor, lambda: edit(editor.committed, target))

    return Gesture(move, label)


def key_edit(editor: Editor, held: float, scaling: bool) -> Callable[[Project, float], Project]:
    """Move the selected keys with the held one, or scale them about their far end."""
    keys, times = editor.keys, keyframes.selected_times(editor.project, editor.keys)
    pivot = max(min(times), max(times), key=lambda time: abs(time - held))

    def edit(project: Project, target: float) -> Project:
        if not scaling or pivot == held:
            return keyframes.retime_keys(project, keys, lambda time: time + target - held)
        factor = max((target - pivot) / (held - pivot), 0.01)
        return keyframes.retime_keys(project, keys, lambda time: pivot + (time - pivot) * factor)

    return edit


def range_edit(fixed: float) -> Callable[[Project, float], Project]:
    def edit(project: Project, time: float) -> Project:
        ends = sorted(min(max(end, 0.0), project.duration) for end in (fixed, time))
        return replace(project, play_range=tuple(ends) if ends[1] > ends[0] else None)

    return edit


def restack(editor: Editor, layer: Layer, sheet: Sheet) -> Gesture:
    """Drag rows up, down, and in and out of groups."""
    project, moving = editor.committed, editor.layers
    tree, ids = project.tree, {one.id for one in moving}
    rows, tops = sheet.rows.all, sheet.rows.tops  # as they were at the press

    def place_of(one: Layer) -> int:
        lanes = storylines.lanes(tree.siblings(one))
        return next(i for i, lane in enumerate(lanes) if any(other is one for other in lane))

    def dropped_at(y: float) -> Project:
        index = min(max(bisect_right(tops, y) - 1, 0), len(rows) - 1)
        row, share = rows[index], (y - tops[index]) / rows[index].height
        target, group = row.layer, tree.group_of(row.layer)
        if share >= 1 and group:  # below all the rows
            return linking.move_into(project, moving, None, None, editor.time)
        on_group = isinstance(target.content, Group) and target.id not in ids and not row.bars[1:]
        is_open = bool(target.children) and not row.folded
        if on_group and (row.address or share > 0.3) and (is_open or share < 0.7):
            top = next((a for a in reversed(target.children) if a.id not in ids), None)
            return linking.move_into(project, moving, target, top, editor.time)
        if group is tree.group_of(layer):
            return edits.restack(project, ids, place_of(target) - place_of(layer))
        above = row.address is None and share < 0.5
        lanes = storylines.lanes(tree.siblings(target))[: place_of(target) + (1 if above else 0)]
        below = next((a for lane in lanes[::-1] for a in lane[::-1] if a.id not in ids), None)
        return linking.move_into(project, moving, group, below, editor.time)

    def move(point: QPointF, _: Modifiers) -> None:
        show(editor, lambda: dropped_at(point.y() - sheet.top_of(0)))

    return Gesture(move, "Reorder layers")
