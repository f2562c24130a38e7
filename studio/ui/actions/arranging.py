"""Commands that place the selected layers on the canvas."""

from collections.abc import Callable

from studio.canvas import arranging, moving
from studio.canvas.holding import Hold, hold_of
from studio.canvas.moving import Changes
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Affine
from studio.ui.state.editor import Editor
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
