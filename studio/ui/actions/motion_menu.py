"""Commands that make a parameter move without keys, or shape the path of its keys."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu

from studio.animation.values import Heading, Link, Loudness, Noise, Oscillator, Source
from studio.document import edits
from studio.document.edits import Address, drivers, keyframes, paths
from studio.document.layer import Layer
from studio.document.project import Project
from studio.ui.actions import music
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import literal, live_menu, menu_item


def _edit(
    editor: Editor, address: Address, label: str, edit: Callable[..., Project], *given: object
) -> None:
    if editor.attempt(label, lambda project: edit(project, address, *given)):
        editor.select(address.owner, address)


def title_of(project: Project, source: Source) -> str:
    if isinstance(source, Loudness) and source.layer in project.tree:
        return f"Loudness of {project.tree.layer(source.layer).name}"
    if not isinstance(source, Link):
        return drivers.KINDS[type(source)].title
    if not (followed := project.motion.followed(source)):
        return "A parameter that has gone"
    return f"{followed[1].full_title} of {project.tree.layer(source.owner).name}"


def _fill_parameters(editor: Editor, address: Address, layer: Layer, menu: QMenu) -> None:
    project = editor.project
    for owner in (layer, *layer.parts):
        if not project.knows(owner.effect):
            continue
        effect, values = project.effect(owner.effect), project.values_at(owner, 0)
        offered = [one for one in effect.params.values() if one.is_numeric and one.applies(values)]
        if offered:
            menu.addSection(effect.title)
        for param in offered:
            other = Address(owner.id, param.name)
            follow = partial(_edit, editor, address, "Follow a parameter", drivers.link, other)
            menu_item(menu, param.full_title, follow).setEnabled(other != address)


def _fill_layers(editor: Editor, address: Address, menu: QMenu) -> None:
    for layer in reversed(editor.project.tree.layers):
        fill = partial(_fill_parameters, editor, address, layer)
        menu.addMenu(live_menu(menu, fill, literal(layer.name)))


def _fill_sounds(editor: Editor, address: Address, menu: QMenu) -> None:
    driver = drivers.driver_of(editor.project, address)
    current = driver.source.layer if driver and isinstance(driver.source, Loudness) else None
    titles = {layer.id: layer.name for layer in reversed(music.heard_layers(editor))}
    for layer_id, title in ({"": "All the music"} | titles).items() if titles else ():
        follow = partial(_edit, editor, address, "Follow loudness", drivers.listen, layer_id)
        menu_item(menu, title, follow, layer_id == current)
    if not titles:
        menu_item(menu, "Add a sound to the project first", lambda: None).setEnabled(False)


def fill_drivers(menu: QMenu, editor: Editor, address: Address) -> None:
    owner = edits.find(editor.project, address.owner)[1]
    param = keyframes.param_of(editor.project, owner, address.name)
    driver = drivers.driver_of(editor.project, address)
    sources: list[Source] = [Oscillator(), Noise()]
    if param.type == "angle":
        sources.append(Heading())
    for source in sources:
        title = title_of(editor.project, source)
        follow = partial(_edit, editor, address, f"Follow {title.lower()}", drivers.drive, source)
        menu_item(menu, title, follow, bool(driver and isinstance(driver.source, type(source))))
    fill = partial(_fill_layers, editor, address)
    menu.addMenu(live_menu(menu, fill, drivers.KINDS[Link].title))
    menu.addMenu(live_menu(menu, partial(_fill_sounds, editor, address), "Loudness"))
    menu.addSeparator()
    for label, edit in (("Bake to keyframes", drivers.bake), ("Stop following", drivers.release)):
        menu_item(menu, label, partial(_edit, editor, address, label, edit)).setEnabled(
            bool(driver)
        )


def fill_path(menu: QMenu, editor: Editor, address: Address) -> None:
    for label, edit in (
        ("Smooth the path", paths.smooth),
        ("Straighten the path", paths.straighten),
        ("Travel at an even speed", paths.even_speed),
    ):
        menu_item(menu, label, partial(_edit, editor, address, label, edit))
    layer, owner = edits.find(editor.project, address.owner)
    if owner is layer and address.name == "position":
        rotation, label = Address(layer.id, "rotation"), "Turn along the path"
        driver = drivers.driver_of(editor.project, rotation)
        turns = bool(driver and isinstance(driver.source, Heading))
        edit_with = (drivers.release,) if turns else (drivers.drive, Heading())
        menu_item(menu, label, partial(_edit, editor, rotation, label, *edit_with), turns)


def add_to(menu: QMenu, editor: Editor, address: Address) -> None:
    """Add the submenus that suit a parameter."""
    layer, owner = edits.find(editor.project, address.owner)
    param = keyframes.param_of(editor.project, owner, address.name)
    if param.is_numeric and param is not keyframes.PROGRESS:
        menu.addMenu(live_menu(menu, lambda sub: fill_drivers(sub, editor, address), "Follow"))
    track = keyframes.track_of(layer, owner, address.name)
    if param.type == "point" and track and track.keys[1:]:
        menu.addMenu(live_menu(menu, lambda sub: fill_path(sub, editor, address), "Path"))


def fill_for_selection(menu: QMenu, editor: Editor) -> None:
    """For the parameter that was clicked last, or else for the selected layer's position."""
    if address := editor.focus or (editor.layer and Address(editor.layer.id, "position")):
        owner = edits.find(editor.project, address.owner)[1]
        title = keyframes.param_of(editor.project, owner, address.name).full_title
        menu_item(menu, title, lambda: None).setEnabled(False)
        add_to(menu, editor, address)
