"""The field that chooses a typeface: its file, its face in a collection, and its weight."""

from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtWidgets import QMenu

from studio.animation.values import File
from studio.document import edits
from studio.foundation.errors import StudioError
from studio.media.text import fonts
from studio.scene.lettering import font_of
from studio.ui.actions import media_import
from studio.ui.panels.parameters.fields import Field, field_button
from studio.ui.widgets.controls import row, tip
from studio.ui.widgets.menus import literal, live_menu, menu_item
from studio.ui.widgets.waiting import in_background, when_ready


def idle_font_params(values: Mapping[str, Any]) -> set[str]:
    """Those that mean nothing for this font."""
    with suppress(StudioError):
        font = font_of(values)
        used = {"face": font.shaper.face.count > 1, "font_weight": font.has_weights}
        return {name for name, is_used in used.items() if not is_used}
    return set() if values["face"] else {"face", "font_weight"}


class FontField(Field):
    def _build(self) -> None:
        self.button = field_button()
        self.button.setMenu(live_menu(self, self._fill))
        self.setLayout(row(self.button))
        self._editor.changed.connect(self._show_title)  # the face is another parameter

    def show_value(self, value: File | str) -> None:
        self.button.setToolTip(tip(str(value.path) if isinstance(value, File) else self.param.help))
        self._show_title()

    def _show_title(self) -> None:
        editor = self._editor
        if not editor.selection or editor.selection[1].effect != "text":
            return
        layer, owner = editor.selection
        values: Any = editor.project.values_at(owner, editor.local_time(layer))
        try:
            title = font_of(values).title if values["font"] else "Inter"
        except StudioError:  # the preview says what is wrong
            title = values["font"].path.stem
        self.button.setText(literal(title))

    def _fill(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1 }")
        menu_item(menu, "Inter (built in)", partial(self._use, ""))
        menu_item(menu, "From a file…", self._pick)
        menu.addSeparator()
        for family, styles in when_ready(fonts.families).items():
            parent = menu.addMenu(literal(family)) if len(styles) > 1 else menu
            for one in styles.values():
                use = partial(self._use, File(one.path), one.face, one.weight)
                menu_item(parent, family if parent is menu else one.name, use)

    def _pick(self) -> None:
        if paths := media_import.ask_for_files(self, "Choose a font", kinds=media_import.FONTS):
            try:
                in_background(lambda: fonts.open_font(paths[0]))
                self._use(File(paths[0]))
            except StudioError as error:
                self._editor.message.emit(str(error))

    def _use(self, font: File | str, face: float = 0, weight: float = 0) -> None:
        editor, project = self._editor, self._editor.committed
        for name, value in (("font", font), ("face", float(face)), ("font_weight", float(weight))):
            project = editor.with_value(edits.Address(str(editor.selected), name), value, project)
        editor.commit("Change typeface", project)
