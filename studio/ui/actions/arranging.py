"""Commands that place the selected layers on the canvas, and that change its shape."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from studio.canvas import arranging, moving
from studio.canvas.holding import Hold, hold_of
from studio.canvas.moving import Changes
from studio.canvas.reshaping import SHAPES, is_same_shape, reshaped, size_in_shape
from studio.document.edits import footage
from studio.document.layer import Generator
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine, Size
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item
from studio.ui.widgets.waiting import when_ready


def _arrange(
    editor: Editor, label: str, work: Callable[[Project, Hold], Changes], merge: object = None
) -> None:
    project = editor.committed
    try:
        if not (hold := when_ready(lambda: hold_of(project, editor.layers, editor.time))):
            raise StudioError("Select a layer that is there at the playhead, and not locked.")
        editor.commit(label, editor.with_values(work(project, hold)), merge)
    except StudioError as error:
        editor.message.emit(str(error))


def nudge(editor: Editor, across: float, down: float) -> None:
    """By pixels of the project. A run of nudges is one step of undo."""
    height = editor.project.size[1]
    shift = Affine.translation(across / height, down / height)
    merge = "nudge", editor.selected, editor.also_selected
    _arrange(
        editor, "Nudge", lambda p, hold: moving.carried(p, hold.layers, shift, editor.time), merge
    )


def align(editor: Editor, axis: int, share: float) -> None:
    _arrange(editor, "Align", lambda p, hold: arranging.aligned(p, hold, axis, share, editor.time))


def distribute(editor: Editor, axis: int) -> None:
    _arrange(
        editor, "Space evenly", lambda p, hold: arranging.distributed(p, hold, axis, editor.time)
    )


def flip(editor: Editor, axis: int) -> None:
    """Mirror the layers where they stand."""

    def mirrored(project: Project, hold: Hold) -> Changes:
        own = moving.about(hold.box.middle, Affine(d=-1) if axis else Affine(a=-1))
        matrix = hold.matrix @ own @ hold.matrix.inverse() if hold.has_box else Affine()
        return moving.carried(project, hold.layers, matrix, editor.time)

    _arrange(editor, "Flip", mirrored)


def resized(editor: Editor, size: Size) -> Project:
    """The design at another size. An effect that is only being tried has no layout to keep."""
    project = editor.committed
    is_generator = [type(layer.content) for layer in project.layers] == [Generator]
    if editor.is_untouched and (is_generator or footage.slots(project)):
        return replace(project, size=size)
    return when_ready(lambda: reshaped(project, size))


def resize(editor: Editor, size: Size) -> None:
    editor.commit("Change size", resized(editor, size))


def fill_shapes(menu: QMenu, editor: Editor) -> None:
    now = editor.project.size
    for name, shape in SHAPES.items():
        is_current = is_same_shape(now, shape)
        width, height = size = now if is_current else size_in_shape(now, shape)
        menu_item(menu, f"{name}\t{width} × {height}", partial(resize, editor, size), is_current)
