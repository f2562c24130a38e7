"""The Canvas menu."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PySide6.QtWidgets import QMainWindow, QMenu

from studio.ui.actions import arranging
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus.entries import Entry, Item, Submenu, on_layer
from studio.ui.state.canvas_options import Units
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item

# The name, the text, the key, the axis, and the share of the way along it.
_ALIGNMENTS = [
    ("left", "Align left", "A", 0, 0.0),
    ("across", "Centre across", "H", 0, 0.5),
    ("right", "Align right", "D", 0, 1.0),
    ("top", "Align top", "W", 1, 0.0),
    ("down", "Centre down", "V", 1, 0.5),
    ("bottom", "Align bottom", "S", 1, 1.0),
]


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    toggle = editor.canvas.toggle

    def choose_units(units: Units) -> None:
        editor.canvas.set(units=units)
        documents.settings.setValue("canvas/units", units)

    def fill_units(menu: QMenu) -> None:
        for units in get_args(Units):
            is_chosen = units == editor.canvas.units
            menu_item(menu, units.capitalize(), partial(choose_units, units), is_chosen)

    if (remembered := documents.settings.value("canvas/units")) in get_args(Units):
        editor.canvas.set(units=remembered)

    def placing(name: str, text: str, keys: str, run: Callable[..., None], *how: float) -> Item:
        return Item(name, text, keys, partial(run, editor, *how), name, needs_layer=True)

    return [
        *(
            placing(f"align-{name}", text, f"Alt+Shift+{key}", arranging.align, axis, share)
            for name, text, key, axis, share in _ALIGNMENTS
        ),
        None,
        placing("space-across", "Space evenly across", "Alt+Shift+X", arranging.distribute, 0),
        placing("space-down", "Space evenly down", "Alt+Shift+Y", arranging.distribute, 1),
        None,
        on_layer("flip-across", "Flip across", "Shift+H", partial(arranging.flip, editor, 0)),
        on_layer("flip-down", "Flip down", "Shift+V", partial(arranging.flip, editor, 1)),
        Item("crop", "Crop", "C", partial(toggle, "cropping"), "crop", False, True),
        None,
        Item("canvas", "Size, rate and duration", "Ctrl+K", lambda: editor.select(None)),
        Submenu("Shape", lambda menu: arranging.fill_shapes(menu, editor)),
        Submenu("Show lengths in", fill_units),
        Item("safe", "Safe areas", "'", partial(toggle, "safe_areas"), "safe-areas", False),
    ]
