"""Cutting layers in time: splits, trims, speed and the like."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import reduce
from math import inf
from typing import Literal

from PySide6.QtWidgets import QInputDialog, QWidget

from studio.document import clip_time, storylines
from studio.document.edits import clips, panning, sounds, splitting, storyline, timing
from studio.document.layer import Footage, Group, Layer
from studio.document.project import Project
from studio.foundation.errors import StudioError
from studio.media.opening import open_media
from studio.ui.actions import selecting
from studio.ui.actions.played_files import unused_of
from studio.ui.state.editor import Editor
from studio.ui.widgets.waiting import in_background

_OUTSIDE = "Put the playhead inside a layer that is not locked."


def _unlocked(editor: Editor, layers: Sequence[Layer]) -> list[Layer]:
    return [layer for layer in layers if not editor.committed.tree.is_locked(layer)]


def _at_playhead(editor: Editor, fits: Callable[[Layer], bool]) -> list[Layer]:
    """The selected layers that fit, or else the slide that does, or the top picture or clip.

    A locked layer that fits was still what the user meant, so nothing is cut in its place.
    """
    project = editor.committed
    if chosen := list(filter(fits, editor.layers)):
        return _unlocked(editor, chosen)
    footage = [a for a in project.layers if isinstance(a.content, Footage) and a.visible]
    others = storylines.main_storyline(project) or footage
    return [layer for layer in _unlocked(editor, others) if fits(layer)][-1:]


def split(editor: Editor, every: bool = False) -> None:
    """The right piece is then selected, so that playing on and splitting again just works."""
    before, time = editor.committed, editor.time

    def fits(layer: Layer) -> bool:
        return splitting.can_split(before, layer, time)

    everything = list(filter(fits, _unlocked(editor, before.layers)))
    if not (layers := everything if every else _at_playhead(editor, fits)):
        editor.message.emit(_OUTSIDE)
    elif editor.attempt("Split", lambda project: splitting.split(project, layers, time)):
        editor.select_layer(selecting.added_layers(before, editor.project)[-1])


def trim_to_playhead(editor: Editor, side: Literal["start", "end"]) -> None:
    """A slide's cut comes to the playhead. Trimming its start leaves the playhead on that cut.

    A layer that the user chose, and that is no slide, also grows to reach the playhead.
    """
    before, time = editor.committed, editor.time

    def fits(layer: Layer) -> bool:
        left, right = storylines.between_cuts(before, layer)
        has_begun, goes_on = time > left + timing.SHORTEST, time < right - timing.SHORTEST
        is_chosen = editor.whole_layer and layer in editor.layers
        if is_chosen and not storylines.storyline_of(before, layer):
            return goes_on if side == "start" else has_begun
        return has_begun and goes_on

    def trim(project: Project, layer: Layer) -> Project:
        start, end = project.tree.span(layer)
        left, right = storylines.between_cuts(project, layer)
        earlier, later = unused_of(project, layer)
        if side == "start":
            return storyline.trim(project, layer.id, start + max(time - left, -earlier), end)
        return storyline.trim(project, layer.id, start, end + min(time - right, later))

    if not (layers := _at_playhead(editor, fits)):
        editor.message.emit(_OUTSIDE)
        return
    done = editor.attempt("Trim", lambda project: reduce(trim, layers[::-1], project))
    if done and side == "start":
        editor.playback.stop_at(storylines.between_cuts(editor.project, layers[0])[0])


def end_here(editor: Editor) -> None:
    """On the nearest whole frame, so that an export is exactly as long."""
    project = editor.committed
    frames = max(round(editor.time * project.rate), 1)
    editor.commit("End the project", sounds.ended_at(project, float(frames / project.rate)))


def _is_still(layer: Layer) -> bool:
    with suppress(StudioError):
        if path := layer.file:
            return not in_background(lambda: open_media(path)).is_clip
    return False


def _playing(editor: Editor, groups: bool = False) -> list[Layer]:
    """The selected clips and sounds."""
    layers = [
        layer
        for layer in _unlocked(editor, editor.layers)
        if (groups and isinstance(layer.content, Group))
        or (clip_time.plays_a_file(layer) and not _is_still(layer))
    ]
    if not layers:
        kinds = "a clip, a sound or a group" if groups else "a clip or a sound"
        editor.message.emit(f"Select {kinds} that is not locked.")
    return layers


def ask_for_speed(editor: Editor, parent: QWidget) -> None:
    if not (layers := _playing(editor, groups=True)):
        return
    now = clips.speed_of(editor.committed, layers[-1]) or 1.0
    speed, accepted = QInputDialog.getDouble(
        parent,
        "Speed",
        "Times as fast as normal",
        now,
        timing.SPEED.min,
        timing.SPEED.max,
        2,
        step=0.25,
    )
    if accepted:
        editor.attempt(
            "Change speed",
            lambda project: reduce(lambda p, a: clips.set_speed(p, a.id, speed), layers, project),
        )


def reverse(editor: Editor) -> None:
    ids = [layer.id for layer in _playing(editor)]
    editor.attempt("Reverse", lambda project: reduce(clips.reverse, ids, project))


def freeze(editor: Editor) -> None:
    before, time = editor.committed, editor.time

    def fits(layer: Layer) -> bool:
        start, end = before.tree.span(layer)
        return isinstance(layer.content, Footage) and start <= time <= end and not _is_still(layer)

    if not (layers := _at_playhead(editor, fits)):
        editor.message.emit("Put the playhead on the frame of a clip that you want to hold.")
    elif editor.attempt("Freeze frame", lambda p: clips.freeze(p, layers[-1].id, time)):
        editor.select_layer(selecting.added_layers(before, editor.project)[0])


def pan_and_zoom(editor: Editor) -> None:
    layers = _unlocked(editor, editor.layers)
    if editor.attempt("Pan and zoom", lambda project: panning.pan_and_zoom(project, layers)):
        editor.message.emit("Added a slow move. Do it again for another.")


def cut_to_markers(editor: Editor) -> None:
    """No clip is made longer than its file, where a marker can be found that spares it that."""
    project, longest = editor.committed, {}
    for layer in project.tree.layers:
        if layer.file and (after := unused_of(project, layer)[1]) < inf:
            start, end = project.tree.span(layer)
            longest[layer.id] = end - start + after
    editor.attempt("Cut to markers", lambda p: storyline.cut_to_markers(p, editor.layer, longest))


def go_to_cut(editor: Editor, direction: int) -> None:
    project = editor.project
    cuts = (cut for run in storylines.runs(project.layers) for cut in storylines.cuts(run))
    selecting.go_to_nearest(editor, cuts, direction)
