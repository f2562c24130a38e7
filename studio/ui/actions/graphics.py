"""Adding a template's graphics, such as a lower third, to the project that is open."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QMenu

from studio.canvas.reshaping import reshaped
from studio.document import edits, storage
from studio.document.edits import linking
from studio.document.layer import Layer
from studio.document.project import Project
from studio.foundation.paths import TEMPLATES
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import menu_item
from studio.ui.widgets.waiting import when_ready

GRAPHICS = {"Title": "3-title", "Lower third": "4-lower-third"}
_LEFT_OUT = "Backdrop"


def _group_for(project: Project, name: str) -> Layer:
    """The template's layers as a group, laid out for the project's shape and no longer than it."""
    template = storage.load(TEMPLATES / f"{GRAPHICS[name]}.smooth")
    layers = edits.renewed([layer for layer in template.layers if layer.name != _LEFT_OUT])
    template, _ = linking.group(replace(template, layers=tuple(layers)), layers)
    template = edits.retime(template, min(template.duration, project.duration))
    (group,) = reshaped(template, project.size).layers
    return replace(group, name=name)


def add_graphic(editor: Editor, name: str) -> None:
    """On top, from the playhead or as near to it as leaves time to finish."""
    project = editor.committed
    group = when_ready(lambda: _group_for(project, name))
    group = replace(group, start=max(min(editor.time, project.duration - group.duration), 0))
    if editor.attempt(f"Add {name}", lambda project: edits.add_above(project, [group], None)):
        editor.fold_wanted.emit(group.id)
        editor.select_layer(group, [group])
        if not editor.playback.speed:  # it has not come in yet at its start
            editor.playback.seek(group.start + group.duration / 2)
        editor.message.emit(f"Added {name}. Double-click its words to type your own.")


def fill_graphics(menu: QMenu, editor: Editor) -> None:
    for name in GRAPHICS:
        menu_item(menu, name, partial(add_graphic, editor, name))


def advice_for(search: str) -> str:
    """Where to find the graphic that someone looks for among the effects, if they do."""
    found = (name for name in GRAPHICS if search.strip().lower() in name.lower())
    return "".join(f" Use Add > {name} in the timeline." for name in found)
