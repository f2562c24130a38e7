"""Commands that tie layers together or limit them: groups, parents, mattes and masks."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from studio.canvas.picking import own_box
from studio.document import edits
from studio.document.edits import carrying, linking
from studio.document.layer import Group, Layer, Mask, Modifier
from studio.document.project import Project
from studio.foundation.geometry import IDENTITY, Affine, Box, fractions_in, frame_box
from studio.scene import Evaluator
from studio.ui.actions.selecting import added_layers
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import live_menu, menu_item
from studio.ui.widgets.questions import confirm
from studio.ui.widgets.waiting import when_ready

_NEW_MASK = 0.7  # of what shows of its layer


def _seen_box(project: Project, layer: Layer, time: float) -> Box:
    """What shows of a layer's content, in its own space."""
    resolved = when_ready(lambda: Evaluator(project, time, problems=[]).resolve(layer))
    frame = frame_box(project.size)
    to_layer: Affine = IDENTITY if resolved.matrix.is_flat else resolved.matrix.inverse()
    hugging = own_box(resolved)
    seen = hugging & frame.mapped(to_layer)
    return next(box for box in (seen, hugging, frame) if not box.is_empty)


def _with_anchor_centred(project: Project, layer: Layer, time: float) -> Project:
    middle = fractions_in(frame_box(project.size), _seen_box(project, layer, time).middle)
    return carrying.set_anchor(project, layer.id, middle, time)


def centre_anchor(editor: Editor) -> None:
    project = editor.committed
    for layer in editor.layers:
        project = _with_anchor_centred(project, project.tree.layer(layer.id), editor.time)
    editor.commit("Centre anchor", project)


def grouped(project: Project, layers: Sequence[Layer], time: float) -> tuple[Project, Layer]:
    """The group's anchor is in its middle, so that it scales and turns on the spot."""
    project, new = linking.group(project, layers)
    return _with_anchor_centred(project, new, time), new


def group(editor: Editor) -> None:
    layers, before = editor.layers, editor.committed
    if layers and editor.attempt("Group", lambda project: grouped(project, layers, editor.time)[0]):
        editor.select_layer(added_layers(before, editor.project)[0])


def ungroup(editor: Editor, parent: QWidget) -> None:
    groups = [layer for layer in editor.layers if isinstance(layer.content, Group)]
    if not groups:
        editor.message.emit("Select a group first.")
        return
    for layer in groups:
        if lost := linking.lost_by_ungrouping(editor.committed, layer):
            text = f"The layers of {layer.name} cannot take over its {', '.join(lost)}."
            if not confirm(parent, "Ungroup", text, "Ungroup without"):
                return

    def dissolve(project: Project) -> Project:
        for layer in groups:
            project = linking.ungroup(project, project.tree.layer(layer.id))
        return project

    children = [child for layer in groups for child in layer.children]
    done = editor.attempt("Ungroup", dissolve)
    if done and (freed := [child for child in children if child.id in editor.project.tree]):
        editor.select_layer(freed[-1], freed)


def _fill_layers(
    menu: QMenu,
    editor: Editor,
    own: Layer,
    current: str | None,
    choose: Callable[[str | None], None],
) -> None:
    """All the other pictures, as the timeline lists them."""
    tree = editor.project.tree
    menu.setStyleSheet("QMenu { menu-scrollable: 1 }")
    menu_item(menu, "None", partial(choose, None), current is None)
    for layer in reversed(tree.layers):
        if layer.id != own.id and not (layer.is_sound or own.is_sound):
            title = "    " * len(tree.groups_of(layer)) + layer.name
            menu_item(menu, title, partial(choose, layer.id), layer.id == current)


def fill_parents(menu: QMenu, editor: Editor) -> None:
    def choose(parent_id: str | None) -> None:
        def link(project: Project) -> Project:
            for layer in editor.layers:
                if layer.id != parent_id:
                    project = linking.set_parent(project, layer.id, parent_id, editor.time)
            return project

        editor.attempt("Change parent", link)

    if layer := editor.layer:
        _fill_layers(menu, editor, layer, layer.parent, choose)


def _holder(project: Project, owner_id: str) -> Layer | Modifier:
    """The modifier that a part is or belongs to, or else its layer."""
    layer, owner = edits.find(project, owner_id)
    found = (one for one in layer.modifiers if owner in (one, one.matte, *one.masks))
    return next(found, layer)


def fill_mattes(menu: QMenu, editor: Editor, owner_id: str) -> None:
    holder = _holder(editor.project, owner_id)

    def choose(source_id: str | None) -> None:
        if editor.attempt("Change matte", lambda p: linking.set_matte(p, holder.id, source_id)):
            matte = _holder(editor.project, holder.id).matte
            editor.select(matte.id if matte else holder.id)

    layer = editor.project.tree.layer(owner_id)
    _fill_layers(menu, editor, layer, holder.matte.layer if holder.matte else None, choose)


def add_mask(editor: Editor, shape: str, owner_id: str | None = None) -> None:
    """Add a mask to a layer or a modifier; by default, to the selected layer."""
    if not editor.layer:
        return
    project, holder_id = editor.committed, owner_id or editor.layer.id
    box = _seen_box(project, project.tree.layer(holder_id), editor.time)
    placing = {
        "center": fractions_in(frame_box(project.size), box.middle),
        "width": box.width * _NEW_MASK,
        "height": box.height * _NEW_MASK,
    }
    params = project.effect(Mask.effect).params
    values = {name: params[name].check(params[name].nearest(v)) for name, v in placing.items()}
    mask = Mask({"shape": shape, **values})
    if editor.attempt("Add mask", lambda before: edits.add_mask(before, holder_id, mask)):
        editor.select(mask.id)
        editor.message.emit("Drag the mask to move it, or drag beside it to draw it anew.")


def fill_limits(menu: QMenu, editor: Editor, owner_id: str) -> None:
    """What can limit where a layer shows, or where a modifier acts."""
    for shape in ("rectangle", "ellipse"):
        menu_item(menu, f"{shape.capitalize()} mask", partial(add_mask, editor, shape, owner_id))
    menu.addMenu(live_menu(menu, lambda sub: fill_mattes(sub, editor, owner_id), "Matte"))
