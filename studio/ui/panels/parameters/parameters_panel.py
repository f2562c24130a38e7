"""The selected layer as a list of its parts, with the selected part open."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QLabel, QMenu, QPlainTextEdit, QScrollArea, QWidget

from studio.document import edits
from studio.document.layer import (
    Group,
    Layer,
    Mask,
    Matte,
    Modifier,
    Owner,
    Part,
    Repeater,
    Sound,
    Transition,
)
from studio.ui.actions import commands, structure
from studio.ui.panels.parameters.forms import CanvasForm, Form, OwnerForm
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import (
    Box,
    ElidedLabel,
    column,
    describe,
    finish_typing,
    label,
    live_menu,
    menu_item,
    row,
    tab_only,
    tool,
)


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
            commands.save_preset(editor, window, chain)

        if isinstance(owner, Group):
            menu_item(menu, "Ungroup", ungroup)
        elif not isinstance(owner, Mask | Matte | Repeater | Sound):
            menu_item(menu, "Save as preset…", lambda: save(False))
        if isinstance(owner, Modifier):
            menu_item(menu, "Save all modifiers as preset…", lambda: save(True))
            menu.addSeparator()
            for title, places, end in (("Apply earlier", -1, 0), ("Apply later", 1, -1)):
                item = menu_item(
                    menu, title, partial(commands.move_modifier, editor, owner_id, places)
                )
                item.setEnabled(owner is not layer.modifiers[end])
            structure.fill_limits(menu.addMenu("Limit by"), editor, owner_id)
        menu.addSeparator()

        def delete_layer() -> None:
            editor.select_layer(layer)
            commands.delete_layer(editor)

        if owner is layer.content:
            menu_item(menu, "Delete layer", delete_layer)
        else:
            menu_item(menu, "Remove", partial(commands.remove_part, editor, owner_id))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        finish_typing()
        self._editor.select(self.owner_id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter))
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


class ParametersPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._layout_key: object = None
        self._last_layer: str | None = None
        self.headers: list[PartHeader] = []
        self.form: Form
        self._name = ElidedLabel(name="heading")
        effects = live_menu(self, lambda menu: commands.fill_layer_effects(menu, editor))
        self.add = tool(
            "plus", "Add a modifier, a transition or a mask to this layer", effects, "Effect"
        )
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.help = label(name="dim", wrap=True)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setFont(theme.font(11))
        self.help.setFixedHeight(30)
        self._description = ""
        top = row(self._name, self.add, margins=(12, 4, 8, 2))
        footer = Box("footer", row(self.help, margins=(12, 5, 8, 3)))
        self.setLayout(column(top, self._scroll, footer))
        self.setMinimumWidth(316)
        for signal in (
            editor.changed,
            editor.selection_changed,
            editor.playback.moved,
            editor.files.changed,
        ):
            signal.connect(self._refresh)
        editor.text_wanted.connect(self._start_typing)
        self._refresh()

    def _start_typing(self) -> None:
        if entry := self.form.findChild(QPlainTextEdit):
            entry.setFocus()
            entry.selectAll()

    def _shown_layer(self) -> Layer | None:
        """While the canvas is open, the layer that was shown stays listed above it."""
        tree, last = self._editor.project.tree, self._last_layer
        layer = self._editor.layer or (tree.layer(last) if last and last in tree else None)
        self._last_layer = layer.id if layer else None
        return layer

    def _signature(self, use: Part) -> object:
        project = self._editor.project
        effect = project.effect(use.effect) if project.knows(use.effect) else None
        shown = effect and (effect.title, effect.description, effect.params, effect.presets)
        return use.id, use.enabled, shown

    def _refresh(self) -> None:
        editor, layer = self._editor, self._shown_layer()
        parts = [self._signature(use) for use in layer.parts] if layer else []
        # Widgets are rebuilt only when the parts change, since rebuilding would break a drag.
        if (key := (editor.selected, parts)) != self._layout_key:
            self._layout_key = key
            self._rebuild(layer)
        more = f" and {len(editor.layers) - 1} more" if editor.layers[1:] else ""
        self._name.setText(layer.name + more if layer else "Project")
        self.form.refresh()

    def _rebuild(self, layer: Layer | None) -> None:
        editor = self._editor
        page = Box(layout=(layout := column(margins=(8, 2, 6, 8), gap=3)))
        self.form = OwnerForm(editor, editor.selected) if editor.selected else CanvasForm(editor)
        self.form.hovered.connect(self._show_help)
        owners = layer.owners if layer else []
        self.headers = [PartHeader(editor, layer, owner) for owner in (*owners, None)]
        for header in self.headers:
            layout.addWidget(header)
            if header.owner_id == editor.selected:
                layout.addWidget(self.form)
        layout.addStretch()
        had_focus = any(header.hasFocus() for header in self._scroll.findChildren(PartHeader))
        old: QWidget | None = self._scroll.takeWidget()
        if old:
            old.setParent(self)  # it may be the sender of the event that is being handled
            old.hide()
            old.deleteLater()
        self._scroll.setWidget(page)
        if had_focus:
            next(header for header in self.headers if header.owner_id == editor.selected).setFocus()
        self.add.setEnabled(bool(editor.layer and not editor.layer.is_sound))
        effect = editor.selection[1].effect if editor.selection else ""
        known = editor.project.knows(effect)
        shown = editor.project.effect(effect) if known else None
        self._description = f"{shown.description} {shown.credit}" if shown else ""
        self._show_help("")

    def _show_help(self, text: str) -> None:
        self.help.setText(text or self._description)
