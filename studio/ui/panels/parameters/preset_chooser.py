"""The Preset row of an effect: its ready-made values, and those that the user has saved."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMenu, QWidget

from studio.animation.values import File, Value
from studio.document import edits, presets
from studio.document.presets import Preset
from studio.library.effect import Effect
from studio.ui.actions import effect_commands
from studio.ui.panels.parameters.fields import field_button
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import literal, live_menu, menu_item


def _are_alike(first: Value, second: Value) -> bool:
    if isinstance(first, File) and isinstance(second, File):  # a preset has its own copy
        return first.path.name == second.path.name
    return first == second


class PresetChooser(QObject):
    def __init__(self, form: QWidget, editor: Editor, owner_id: str, effect: Effect) -> None:
        self._named = presets.named_values(effect)
        super().__init__(form)
        self._editor, self._id, self._effect = editor, owner_id, effect
        self._saved = presets.saved_for(effect)
        self.button = field_button()
        self.button.setMenu(live_menu(form, self._fill))
        editor.presets_changed.connect(self._reload)

    def refresh(self) -> None:
        self.button.setText(literal(self._in_use()))

    def _reload(self) -> None:
        self._saved = presets.saved_for(self._effect)
        if self._id in self._editor.project.tree:
            self.refresh()

    def _in_use(self) -> str:
        defaults = self._effect.defaults
        values = {**defaults, **edits.find(self._editor.project, self._id)[1].values}
        offered = [(one.title, {**defaults, **one.steps[0].values}) for one in self._saved]
        for title, own in (*offered, *self._named.items()):
            if all(name in values and _are_alike(values[name], own[name]) for name in own):
                return title
        return "Custom"

    def _use_named(self, title: str) -> None:
        editor = self._editor
        editor.commit(f"Use {title}", presets.with_named(editor.committed, self._id, title))

    def _use_saved(self, preset: Preset) -> None:
        editor = self._editor
        editor.commit(f"Use {preset.title}", presets.with_saved(editor.committed, self._id, preset))

    def _save(self) -> None:
        self._editor.select(self._id)
        effect_commands.save_preset(self._editor, self.button.window())

    def _fill(self, menu: QMenu) -> None:
        in_use = self._in_use()
        for title in self._named:
            menu_item(menu, title, partial(self._use_named, title), title == in_use)
        menu.addSeparator()
        for preset in self._saved:
            menu_item(menu, preset.title, partial(self._use_saved, preset), preset.title == in_use)
        menu_item(menu, "Save as preset…", self._save)
