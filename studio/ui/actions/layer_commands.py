"""Commands on the selected layers."""

from collections.abc import Sequence

from PySide6.QtWidgets import QInputDialog, QWidget

from studio.document import edits
from studio.document.edits import (
    keyframes,
    linking,
    naming,
    storyline,
)
from studio.document.layer import Layer
from studio.ui.actions import effect_commands
from studio.ui.actions.selecting import added_layers
from studio.ui.state.editor import Editor


def duplicate_layer(editor: Editor) -> None:
    layers, before = editor.layers, editor.committed
    if layers and editor.attempt("Duplicate", lambda project: storyline.duplicate(project, layers)):
        copies = linking.outermost(editor.project, added_layers(before, editor.project))
        editor.select_layer(copies[-1], copies)


def rename_layer(editor: Editor, parent: QWidget) -> None:
    if layer := editor.layer:
        name, accepted = QInputDialog.getText(parent, "Rename layer", "Name", text=layer.name)
        if accepted:
            editor.commit("Rename layer", naming.rename(editor.committed, layer.id, name))


def toggle_layer(editor: Editor, field: str, layers: Sequence[Layer] = ()) -> None:
    """Switch `visible`, `solo` or `locked` on layers, all alike: by default the selected ones."""
    layers, project = layers or editor.layers, editor.committed
    states = [getattr(layer, field) for layer in layers]
    on = not (all(states) if field == "locked" else any(states))
    for layer in layers:
        project = edits.update(project, layer.id, **{field: on})
    editor.commit({"solo": "Solo", "locked": "Lock or unlock"}.get(field, "Show or hide"), project)


def restack(editor: Editor, places: int) -> None:
    ids = {layer.id for layer in editor.layers}
    editor.commit("Reorder layers", edits.restack(editor.committed, ids, places))


def delete_layer(editor: Editor) -> None:
    layers = editor.layers
    if locked := next(filter(editor.committed.tree.is_locked, layers), None):
        editor.message.emit(f"{locked.name} is locked. Unlock it first.")
        return
    editor.select(None)  # or a second Delete would take a layer that the user never chose
    editor.attempt("Delete layer", lambda project: storyline.remove(project, layers, editor.time))


def delete(editor: Editor) -> None:
    """The selected keyframes, or without any the selected effect or layers."""
    if editor.keys:
        editor.commit("Delete keyframes", keyframes.delete_keys(editor.committed, editor.keys))
        editor.select(editor.selected, editor.focus or next(iter(editor.keys)))
    elif editor.focus:
        return
    elif part := editor.selected_part:
        effect_commands.remove_part(editor, part.id)
    else:
        delete_layer(editor)
