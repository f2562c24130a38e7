"""The heading of one part of a layer. A click opens the part."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel, QMenu

from studio.document import edits
from studio.document.layer import (
    Group,
    Layer,
    Mask,
    Matte,
    Modifier,
    Owner,
    Repeater,
    Sound,
    Transition,
)
from studio.ui.actions import effect_commands, layer_commands, structure
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import (
    Box,
    ElidedLabel,
    describe,
    finish_typing,
    label,
    row,
    tab_only,
    tool,
)
from studio.ui.widgets.keys import ENTER
from studio.ui.widgets.menus import live_menu, menu_item


class PartHeader(Box):
    def __init__(self, editor: Editor, layer: Layer | None, owner: Owner | None) -> None:
        super().__init__("part")
        self._editor, self.owner_id = editor, owner.id if owner else None
        is_open = self.owner_id == editor.selected
        self.setProperty("open", is_open)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedHeight(28)
        arrow = QLabel()
        arrow.setPixmap(theme.icon("down" if is_open else "right").pixmap(12, 12))
        title, kind = _names(editor, layer, owner)
        tab_only(self, "part")
        describe(self, f"{title} {kind}".strip(), f"Show the parameters of {title}")
        name = ElidedLabel(title, "heading")
        of_modifier = layer and owner and any(owner in (*m.masks, m.matte) for m in layer.modifiers)
        layout = row(arrow, name, label(kind, "dim"), margins=(22 if of_modifier else 6, 0, 4, 0))
        layout.setStretchFactor(name, 1)
        self.setLayout(layout)
        if layer and owner and not isinstance(owner, Layer):
            name.setEnabled(owner.enabled)
            if owner is not layer.content:
                self.bypass = tool("eye" if owner.enabled else "eye-off", "Bypass", self._bypass)
                layout.addWidget(self.bypass)
            self.more = tool("more", "More", live_menu(self, self._fill_menu))
            layout.addWidget(self.more)

    def _bypass(self) -> None:
        project, owner_id = self._editor.committed, str(self.owner_id)
        enabled = getattr(edits.find(project, owner_id)[1], "enabled", True)
        self._editor.commit("Bypass", edits.update(project, owner_id, enabled=not enabled))

    def _fill_menu(self, menu: QMenu) -> None:
        editor, owner_id, window = self._editor, str(self.owner_id), self.window()
        layer, owner = edits.find(editor.project, owner_id)

        def ungroup() -> None:
            editor.select_layer(layer)
            structure.ungroup(editor, window)

        def save(chain: bool) -> None:
            editor.select(owner_id)
            effect_commands.save_preset(editor, window, chain)

        if isinstance(owner, Group):
            menu_item(menu, "Ungroup", ungroup)
        elif not isinstance(owner, Mask | Matte | Repeater | Sound):
            menu_item(menu, "Save as preset…", lambda: save(False))
        if isinstance(owner, Modifier):
            menu_item(menu, "Save all modifiers as preset…", lambda: save(True))
            menu.addSeparator()
            for title, places, end in (("Apply earlier", -1, 0), ("Apply later", 1, -1)):
                item = menu_item(
                    menu, title, partial(effect_commands.move_modifier, editor, owner_id, places)
                )
                item.setEnabled(owner is not layer.modifiers[end])
            structure.fill_limits(menu.addMenu("Limit by"), editor, owner_id)
        menu.addSeparator()

        def delete_layer() -> None:
            editor.select_layer(layer)
            layer_commands.delete_layer(editor)

        if owner is layer.content:
            menu_item(menu, "Delete layer", delete_layer)
        else:
            menu_item(menu, "Remove", partial(effect_commands.remove_part, editor, owner_id))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        self._editor.select(self.owner_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in ENTER)
        if event.isAccepted():
            self._editor.select(self.owner_id)


def _names(editor: Editor, layer: Layer | None, owner: Owner | None) -> tuple[str, str]:
    if not (layer and owner):
        return "Canvas", ""
    if owner is layer:
        return "Timing" if layer.is_sound else "Transform and blend", ""
    project = editor.project
    title = project.effect(owner.effect).title if project.knows(owner.effect) else owner.effect
    if isinstance(owner, Transition):
        return title, "in" if owner is layer.transition_in else "out"
    return title, ""
