"""The selected layer as a list of its parts, with the selected part open."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPlainTextEdit, QScrollArea

from studio.document.layer import (
    Layer,
    Part,
)
from studio.ui.actions import add_menu
from studio.ui.panels.parameters.canvas_form import CanvasForm
from studio.ui.panels.parameters.form import Form
from studio.ui.panels.parameters.owner_form import OwnerForm
from studio.ui.panels.parameters.part_header import PartHeader
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.controls import Box, ElidedLabel, column, label, row, tool
from studio.ui.widgets.menus import live_menu


class ParametersPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._layout_key: object = None
        self._last_layer: str | None = None
        self.headers: list[PartHeader] = []
        self.form: Form
        self._name = ElidedLabel(name="heading")
        effects = live_menu(self, lambda menu: add_menu.fill_layer_effects(menu, editor))
        self.add = tool(
            "plus", "Add a modifier, a transition or a mask to this layer", effects, "Effect"
        )
        self._list = column(margins=(8, 2, 6, 8), gap=3)
        self._page = Box(layout=self._list)
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._page)
        self.help = label(name="dim", wrap=True)
        self.help.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.help.setFont(theme.font(11))
        self.help.setFixedHeight(30)
        self._description = ""
        top = row(self._name, self.add, margins=(12, 4, 8, 2))
        footer = Box("footer", row(self.help, margins=(12, 5, 8, 3)))
        self.setLayout(column(top, self._scroll, footer))
        self.setMinimumWidth(316)
        for signal in (editor.changed, editor.selection_changed, editor.files.changed):
            signal.connect(self._refresh)
        editor.playback.moved_legibly.connect(self._refresh)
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
        else:
            self.form.refresh()
        more = f" and {len(editor.layers) - 1} more" if editor.layers[1:] else ""
        self._name.setText(layer.name + more if layer else "Project")

    def _clear(self) -> None:
        if (focused := self.window().focusWidget()) and self._page.isAncestorOf(focused):
            focused.clearFocus()  # or Qt would pass the focus along the widgets that go
        while item := self._list.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()  # it may be the sender of the event that is being handled

    def _rebuild(self, layer: Layer | None) -> None:
        """The page stays, since Qt styles a widget anew, with all in it, for each new parent."""
        editor, page = self._editor, self._page
        had_focus = any(header.hasFocus() for header in self.headers)
        selected = editor.selected
        self.form = OwnerForm(editor, selected, page) if selected else CanvasForm(editor, page)
        self.form.hovered.connect(self._show_help)
        self._clear()
        owners = layer.owners if layer else []
        self.headers = [PartHeader(editor, layer, owner) for owner in (*owners, None)]
        for header in self.headers:
            self._list.addWidget(header)
            header.show()
            if header.owner_id == selected:
                self._list.addWidget(self.form)
        self._list.addStretch()
        self.form.refresh()
        self.form.show()
        self._scroll.verticalScrollBar().setValue(0)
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
