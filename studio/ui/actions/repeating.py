"""Giving a layer a repeater, from a menu."""

import math
from functools import partial

from PySide6.QtWidgets import QMenu

from studio.animation.values import Value
from studio.document import edits
from studio.document.layer import Layer, Repeater
from studio.document.project import Project
from studio.foundation.geometry import Box, frame_box
from studio.scene import Evaluator
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import menu_item
from studio.ui.widgets.waiting import when_ready

_ROOM = 1.25  # from one copy to the next, in copies
_STAGGER = 0.1  # seconds


def _fitted(layout: str, own: Box, frame: Box) -> dict[str, Value]:
    """As many as the frame has room for, within reason, and clear of each other."""
    across, down = (
        min(max(round(side * _ROOM, 3), 0.05), 20.0) for side in (own.width, own.height)
    )
    columns = float(min(max(frame.width // across, 3), 5))
    values: dict[str, Value] = {"layout": layout, "stagger": _STAGGER}
    if layout == "row":
        return values | {"count": columns, "spacing": across}
    if layout == "grid":
        rows = float(min(max(frame.height // down, 2), 3))
        return values | {"columns": columns, "rows": rows, "spacing": across, "row_spacing": down}
    radius = max(round(8 * max(across, down) / math.tau, 3), 0.15)
    return values | {"count": 8.0, "radius": min(radius, 0.4)}


def _size_of(project: Project, layer: Layer, time: float) -> Box:
    """Its box in the space where it is repeated. One that has shrunk away counts as unscaled."""
    own = when_ready(lambda: Evaluator(project, time, problems=[]).resolve(layer))
    if own.matrix.is_flat or own.carrier.is_flat:
        return own.box
    return own.box.mapped(own.carrier.inverse() @ own.matrix)


def repeat(editor: Editor, layout: str) -> None:
    """Give the selected layer a repeater, or give its repeater another layout."""
    if not (layer := editor.layer):
        return
    if layer.is_sound:
        editor.message.emit(f"A repeater works on a picture, and {layer.name} is a sound.")
        return
    project = editor.committed
    if layer.repeater:
        repeater = layer.repeater
        project = edits.put(project, edits.Address(repeater.id, "layout"), layout)
    else:
        size, frame = _size_of(project, layer, editor.time), frame_box(project.size)
        repeater = Repeater(_fitted(layout, size, frame))
        project = edits.update(project, layer.id, repeater=repeater)
    editor.commit(f"Repeat in a {layout}", project)
    editor.select(repeater.id)


def fill_layouts(menu: QMenu, editor: Editor) -> None:
    for layout in ("row", "grid", "ring"):
        menu_item(menu, f"In a {layout}", partial(repeat, editor, layout))
