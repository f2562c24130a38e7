"""The Shape submenu of the Layer menu."""

from functools import partial

from PySide6.QtWidgets import QMainWindow

from studio import library
from studio.animation.values import Value
from studio.document import presets
from studio.document.shapes import DRAW_ON
from studio.ui.actions import effect_commands, shapes
from studio.ui.shell.menus.entries import Entry, on_layer
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor) -> list[Entry]:
    def combining(how: str) -> Entry:
        label = how.capitalize()
        return on_layer(how, label, "", partial(shapes.combine, editor, label, {"combine": how}))

    def draw_on() -> None:
        effect_commands.add_preset(editor, presets.as_preset(library.bundled(DRAW_ON)))

    melting: dict[str, Value] = {"combine": "unite", "melt": shapes.MELT}
    turn = partial(shapes.turn_into_shapes, editor, window)
    return [
        on_layer("outline", "Turn into a shape", "Ctrl+Shift+O", turn),
        on_layer("draw-on", "Draw on", "", draw_on),
        on_layer(
            "morph", "Morph from the layer below", "", lambda: shapes.morph_from_below(editor)
        ),
        None,
        on_layer(
            "melt", "Melt together", "Ctrl+Shift+U", lambda: shapes.combine(editor, "Melt", melting)
        ),
        *map(combining, ("unite", "subtract", "intersect")),
    ]
