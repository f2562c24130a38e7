"""Giving a layer a repeater, from a menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from studio.animation.values import Value
from studio.document import edits
from studio.document.layer import Layer, Repeater
from studio.document.project import Project
from studio.foundation.geometry import Box, frame_box
from studio.scene import Evaluator
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item
from studio.ui.widgets.waiting import when_ready

_ROOM = 1.25  # from one copy to the next, in copies
_RING = 1.6  # its radius in copies, which leaves eight of them clear of each other
_RING_COPIES = 8.0
_STAGGER = 0.1  # seconds
_SMALLEST = 0.04  # frame heights that a copy is taken to have
_FILLED = 0.92  # of the frame, at most


def _pattern(layout: str, width: float, height: float) -> tuple[dict[str, Value], float, float]:
    """The values for copies of a size, and the width and height of all of them."""
    across, down, side = _ROOM * width, _ROOM * height, max(width, height)
    if layout == "ring":
        whole = (2 * _RING + 1) * side
        return {"count": _RING_COPIES, "radius": round(_RING * side, 3)}, whole, whole
    spacings: dict[str, Value] = {"spacing": round(across, 3), "row_spacing": round(down, 3)}
    if layout == "row":
        return {"count": 3.0, **spacings}, 2 * across + width, height
    return {"columns": 4.0, "rows": 3.0, **spacings}, 3 * across + width, 2 * down + height


def _box_of(project: Project, layer: Layer, time: float) -> Box:
    """In the space where it is repeated. One that has shrunk away counts as unscaled."""
    own = when_ready(lambda: Evaluator(project, time, problems=[]).resolve(layer))
    if own.matrix.is_flat or own.carrier.is_flat:
        return own.box
    return own.box.mapped(own.carrier.inverse() @ own.matrix)


def _with_repeater(project: Project, layer: Layer, layout: str, time: float) -> Project:
    """The layer is made smaller, where its copies would not fit in the frame."""
    box, frame = _box_of(project, layer, time), frame_box(project.size)
    size = max(box.width, _SMALLEST), max(box.height, _SMALLEST)
    _, width, height = _pattern(layout, *size)
    shrink = min(_FILLED * frame.width / width, _FILLED * frame.height / height, 1)
    if shrink < 1:
        scale = layer.values.get("scale", (1.0, 1.0))
        smaller = edits.mapped(scale, lambda sides: tuple(round(a * shrink, 3) for a in sides))
        project = edits.put(project, edits.Address(layer.id, "scale"), smaller)
    values, _, _ = _pattern(layout, size[0] * shrink, size[1] * shrink)
    stagger = _STAGGER
    if layout == "ring" and project.loop:  # so that a wave goes evenly round, and meets itself
        stagger = round(project.duration * project.tree.clock(layer).speed / _RING_COPIES, 6)
    repeater = Repeater({"layout": layout, "stagger": stagger, **values})
    return edits.update(project, layer.id, repeater=repeater)


def repeat(editor: Editor, layout: str) -> None:
    """Give the selected layer a repeater, or give its repeater another layout."""
    if not (layer := editor.layer):
        return
    if layer.is_sound:
        editor.message.emit(f"A repeater works on a picture, and {layer.name} is a sound.")
        return
    if layer.repeater:
        project = edits.put(editor.committed, edits.Address(layer.repeater.id, "layout"), layout)
    else:
        project = _with_repeater(editor.committed, layer, layout, editor.time)
    editor.commit(f"Repeat in a {layout}", project)
    if repeater := project.tree.layer(layer.id).repeater:
        editor.select(repeater.id)


def fill_layouts(menu: QMenu, editor: Editor) -> None:
    for layout in ("row", "grid", "ring"):
        menu_item(menu, f"In a {layout}", partial(repeat, editor, layout))
