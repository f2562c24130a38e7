"""The menus that add layers, and effects to a layer."""

from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QMenu, QWidget

from studio import library
from studio.document import presets
from studio.library.listing import listings
from studio.library.parts import Role
from studio.ui.actions import graphics, media_import, repeating, structure
from studio.ui.actions.effect_commands import add_preset
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item


def _fill_effects(menu: QMenu, editor: Editor, role: Role, leaving: bool = False) -> None:
    """A submenu for each family."""

    def add(effect_id: str) -> None:
        add_preset(editor, presets.as_preset(library.bundled(effect_id)), None, leaving)

    fitting = (effect for effect in listings() if effect.role == role)
    for family, effects in groupby(fitting, lambda effect: effect.family):
        submenu = menu.addMenu(library.FAMILIES[family])
        for effect in effects:
            menu_item(submenu, effect.title, partial(add, effect.id))


def fill_add_menu(menu: QMenu, editor: Editor, parent: QWidget) -> None:
    def pick() -> None:
        media_import.add(
            editor,
            media_import.ask_for_files(parent, "Add pictures, clips or sound", several=True),
            parent,
        )

    def pick_sound() -> None:
        paths = media_import.ask_for_files(parent, "Add sound", True, media_import.SOUNDS)
        media_import.add(editor, paths, parent)

    menu_item(menu, "Pictures or clips…", pick)
    menu_item(menu, "Sound…", pick_sound)
    menu_item(menu, "Image sequence…", partial(media_import.add_sequence, editor, parent))
    for name in ("text", "color", "adjustment"):
        preset = presets.as_preset(library.bundled(name))
        menu_item(menu, preset.title, partial(add_preset, editor, preset))
    graphics.fill_graphics(menu, editor)
    _fill_effects(menu, editor, "generator")
    menu.addSeparator()
    fill_layer_effects(menu, editor)


def fill_layer_effects(menu: QMenu, editor: Editor) -> None:
    kinds: list[tuple[str, Role, bool]] = [
        ("Modifier", "filter", False),
        ("Transition in", "transition", False),
        ("Transition out", "transition", True),
    ]
    for title, role, leaving in kinds:
        submenu = menu.addMenu(title)
        submenu.setEnabled(bool(editor.layer and not editor.layer.is_sound))
        _fill_effects(submenu, editor, role, leaving)
    if (layer := editor.layer) and not layer.is_sound:
        repeating.fill_layouts(menu.addMenu("Repeat"), editor)
        menu.addSeparator()
        structure.fill_limits(menu, editor, layer.id)
