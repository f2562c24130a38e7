"""Commands that listen to the project's sound."""

from PySide6.QtWidgets import QWidget

from studio.animation.values import files_in
from studio.document import playing, storylines
from studio.document.edits import beats
from studio.document.layer import Layer
from studio.foundation.errors import StudioError
from studio.ui.actions import cutting
from studio.ui.state.editor import Editor
from studio.ui.widgets.questions import prefers
from studio.ui.widgets.waiting import in_background


def heard_layers(editor: Editor) -> list[Layer]:
    """The sound layers, and the clips that are known to have sound."""
    return [
        layer
        for layer in editor.project.tree.layers
        if layer.is_sound or (layer.file and editor.files.has_sound_in(layer.file))
    ]


def _music(editor: Editor) -> list[Layer]:
    """The selected sounds, or else the pieces of the longest sound, or else the selected clips."""
    if chosen := [layer for layer in editor.layers if layer.is_sound]:
        return chosen
    if sounds := playing.sound_layers(editor.committed):
        files = files_in(max(sounds, key=lambda layer: layer.duration).content.values)
        return [layer for layer in sounds if files_in(layer.content.values) == files]
    heard = heard_layers(editor)
    return [layer for layer in editor.layers if layer in heard] or heard[:1]


def mark_beats(editor: Editor, parent: QWidget) -> None:
    """Set a marker on each beat of the music, and offer to cut the show to them."""
    project, layers = editor.committed, _music(editor)
    if not layers:
        editor.message.emit("There is no sound to find beats in. Drop some music on the window.")
        return
    try:
        found = in_background(
            lambda: sorted({t for a in layers for t in beats.beats_of(project, a)})
        )
    except StudioError as error:
        editor.message.emit(str(error))
        return
    if not editor.attempt("Mark the beats", lambda p: beats.with_beats(p, layers, found)):
        return
    text = f"Marked {len(found)} beats, at {beats.tempo_of(found):.0f} a minute."
    editor.message.emit(text)
    question = f"{text}\n\nMove each cut of the show to its nearest beat?"
    if storylines.main_storyline(editor.committed) and prefers(
        parent, "Beats", question, "Cut to the beats", "Only mark them"
    ):
        cutting.cut_to_markers(editor)
