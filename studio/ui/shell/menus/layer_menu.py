"""The Layer menu."""

from functools import partial

from PySide6.QtWidgets import QMainWindow, QMenu

from studio.ui.actions import (
    add_menu,
    effect_commands,
    layer_commands,
    motion_menu,
    repeating,
    selecting,
    structure,
)
from studio.ui.shell.documents import Documents
from studio.ui.shell.menus import shape_menu
from studio.ui.shell.menus.entries import Entry, FixedSubmenu, Item, Submenu, on_layer
from studio.ui.state.editor import Editor


def entries(window: QMainWindow, editor: Editor, documents: Documents) -> list[Entry]:
    mask = partial(structure.add_mask, editor)
    restack = partial(layer_commands.restack, editor)
    neighbour = partial(selecting.select_neighbour, editor)

    def fill_mattes(menu: QMenu) -> None:
        if editor.layer:
            structure.fill_mattes(menu, editor, editor.layer.id)

    selections = [
        Item("above", "Select the layer above", "PgUp", lambda: neighbour(1)),
        Item("below", "Select the layer below", "PgDown", lambda: neighbour(-1)),
        Item("and-above", "Also select above", "Shift+PgUp", lambda: neighbour(1, True)),
        Item("and-below", "Also select below", "Shift+PgDown", lambda: neighbour(-1, True)),
        Item(
            "all-layers",
            "Select all layers",
            "Ctrl+L",
            lambda: selecting.select_all_layers(editor),
        ),
    ]
    masks = [
        on_layer("rectangle", "Add a rectangle mask", "Q", lambda: mask("rectangle")),
        on_layer("ellipse", "Add an ellipse mask", "Shift+Q", lambda: mask("ellipse")),
    ]
    return [
        Submenu("Add", lambda menu: add_menu.fill_add_menu(menu, editor, window)),
        FixedSubmenu("Select", selections),
        None,
        on_layer("group", "Group", "Ctrl+G", lambda: structure.group(editor)),
        on_layer("ungroup", "Ungroup", "Ctrl+Shift+G", lambda: structure.ungroup(editor, window)),
        Submenu("Parent", lambda menu: structure.fill_parents(menu, editor), needs_layer=True),
        Submenu("Matte", fill_mattes, needs_layer=True),
        FixedSubmenu("Shape", shape_menu.entries(window, editor)),
        FixedSubmenu("Mask", masks),
        Submenu("Repeat", lambda menu: repeating.fill_layouts(menu, editor), needs_layer=True),
        Submenu(
            "Motion", lambda menu: motion_menu.fill_for_selection(menu, editor), needs_layer=True
        ),
        on_layer("anchor", "Centre the anchor", "", lambda: structure.centre_anchor(editor)),
        None,
        on_layer(
            "duplicate", "Duplicate", "Ctrl+D", lambda: layer_commands.duplicate_layer(editor)
        ),
        on_layer("rename", "Rename…", "F2", lambda: layer_commands.rename_layer(editor, window)),
        on_layer(
            "hide", "Show or hide", "H", lambda: layer_commands.toggle_layer(editor, "visible")
        ),
        on_layer("solo", "Solo", "S", lambda: layer_commands.toggle_layer(editor, "solo")),
        on_layer("raise", "Move up", "Ctrl+]", lambda: restack(1)),
        on_layer("lower", "Move down", "Ctrl+[", lambda: restack(-1)),
        on_layer(
            "delete-layer", "Delete layer", "Shift+Del", lambda: layer_commands.delete_layer(editor)
        ),
        None,
        on_layer(
            "spread",
            "Use this transition on all layers",
            "",
            partial(effect_commands.spread_transition, editor),
        ),
        Item(
            "vary",
            "Vary all transitions",
            "",
            partial(effect_commands.vary_transitions, editor),
        ),
        None,
        on_layer(
            "preset",
            "Save effect as preset…",
            "",
            lambda: effect_commands.save_preset(editor, window),
        ),
        on_layer(
            "chain",
            "Save modifiers as preset…",
            "",
            lambda: effect_commands.save_preset(editor, window, True),
        ),
    ]
