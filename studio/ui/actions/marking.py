"""Setting markers and the loop range, and going to markers."""

from msgspec.structs import replace
from PySide6.QtWidgets import QInputDialog, QWidget

from studio.document.edits import markers
from studio.document.project import Marker
from studio.ui.actions import selecting
from studio.ui.state.editor import Editor


def _here(editor: Editor) -> Marker | None:
    return markers.near(editor.committed, editor.time, editor.project.frame_step / 2 + 1e-6)


def _required(editor: Editor) -> Marker | None:
    if not (marker := _here(editor)):
        editor.message.emit("There is no marker at the playhead. Click one first.")
    return marker


def add(editor: Editor, parent: QWidget) -> None:
    """At the playhead, which plays on, so that beats can be tapped. A second press names it."""
    if not (marker := _here(editor)):
        editor.attempt("Add marker", lambda project: markers.add(project, [editor.time]))
    elif not editor.playback.speed:
        rename(editor, parent, marker)


def rename(editor: Editor, parent: QWidget, marker: Marker | None = None) -> None:
    if marker := marker or _required(editor):
        name, accepted = QInputDialog.getText(parent, "Name marker", "Name", text=marker.name)
        if accepted:
            editor.commit("Name marker", markers.rename(editor.committed, marker.id, name.strip()))


def delete(editor: Editor) -> None:
    if marker := _required(editor):
        editor.commit("Delete marker", markers.remove(editor.committed, {marker.id}))


def clear(editor: Editor) -> None:
    every = {marker.id for marker in editor.committed.markers}
    editor.commit("Delete all markers", markers.remove(editor.committed, every))


def go_to(editor: Editor, direction: int) -> None:
    selecting.go_to_nearest(editor, (marker.time for marker in editor.project.markers), direction)


def set_range_end(editor: Editor, which: int) -> None:
    ends = list(editor.committed.play_range or (0.0, editor.committed.duration))
    ends[which] = editor.time
    if ends[0] >= ends[1]:
        ends[1 - which] = (editor.committed.duration, 0.0)[which]
    editor.commit("Set loop range", replace(editor.committed, play_range=tuple(ends)))
