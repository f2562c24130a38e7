"""Choosing layers and keyframes, and going to them."""

from collections.abc import Iterable

from studio.animation.values import SAME_TIME
from studio.document import edits
from studio.document.edits import keyframes
from studio.document.layer import Layer
from studio.document.project import Project
from studio.ui.state.editor import Editor


def added_layers(before: Project, after: Project) -> list[Layer]:
    """At every depth, bottom first."""
    return [layer for layer in after.tree.layers if layer.id not in before.tree]


def select_all_layers(editor: Editor) -> None:
    """Those that share a group with the selected one."""
    project, layer = editor.project, editor.layer
    if layers := project.tree.siblings(layer) if layer else project.layers:
        editor.select_layer(layer or layers[-1], layers)


def select_all_keys(editor: Editor) -> None:
    keys = {
        edits.Address(owner.id, name): frozenset(key.id for key in track.keys)
        for layer in editor.layers or editor.project.tree.layers
        for owner, name, track in keyframes.tracks(layer)
    }
    editor.select(editor.selected, editor.focus, keys)


def select_keys_here(editor: Editor) -> None:
    if layer := editor.layer:
        under = (
            (
                edits.Address(owner.id, name),
                keyframes.key_under(editor.project, layer, track, editor.time),
            )
            for owner, name, track in keyframes.tracks(layer)
        )
        keys = {address: frozenset([key.id]) for address, key in under if key}
        editor.select(
            editor.selected, editor.focus if editor.focus in keys else next(iter(keys), None), keys
        )


def select_neighbour(editor: Editor, places: int, adding: bool = False) -> None:
    if layers := editor.project.tree.layers:
        index = layers.index(editor.layer) + places if editor.layer else len(layers) - 1
        layer = layers[min(max(index, 0), len(layers) - 1)]
        editor.select_layer(layer, [layer, *editor.layers] if adding else [])


def select_up_to(editor: Editor, layer: Layer) -> None:
    layers = editor.project.tree.layers
    low, high = sorted(map(layers.index, (layer, editor.layer or layer)))
    editor.select_layer(layer, [*layers[low : high + 1], *editor.layers])


def toggle_selected(editor: Editor, layer: Layer) -> None:
    others = [other for other in editor.layers if other.id != layer.id]
    if len(others) == len(editor.layers):
        editor.select_layer(layer, [*others, layer])
    elif others:
        editor.select_layer(others[-1], others)


def go_to_key(editor: Editor, direction: int) -> None:
    times = (
        keyframes.time_of(editor.project, layer, key)
        for layer in editor.layers or editor.project.tree.layers
        for _, _, track in keyframes.tracks(layer)
        for key in track.keys
    )
    go_to_nearest(editor, times, direction)


def go_to_nearest(editor: Editor, times: Iterable[float], direction: int) -> None:
    """The first of some times that lies ahead of the playhead, or with -1 behind it."""
    gaps = ((time - editor.time) * direction for time in times)
    nearest = min((gap for gap in gaps if gap > SAME_TIME), default=0)
    editor.playback.stop_at(editor.time + direction * nearest)
