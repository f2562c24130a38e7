"""The library: search, thumbnails, and using what is picked."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QSettings, Qt
from PySide6.QtWidgets import QLineEdit, QPushButton, QToolButton

from studio.document import presets
from studio.document.edits import applying, shader_edits
from studio.document.entries import MY_PRESETS, Entry, all_entries, with_presets
from studio.document.presets import Preset
from studio.document.search import search
from studio.foundation.errors import StudioError
from studio.ui.actions import effect_commands, graphics
from studio.ui.panels.library.shelves import ALL, CHAPTER, FAVOURITES, RECENT, ROLES, Shelves
from studio.ui.panels.library.thumbnail_grid import Tile, TileGrid
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions, theme
from studio.ui.widgets.controls import Box, column, describe, label, row, tab_only, tool
from studio.ui.widgets.keys import leaves_export_key
from studio.ui.widgets.menus import menu_item, passing_menu

_HINTS = {
    ALL: "The whole library",
    "Transitions": "From one picture to another",
    "Looks": "Filters and colour",
    "Graphics": "Shapes and backgrounds",
    CHAPTER: "The effects of the chapter, its challenges and the tutorials",
}
_ICONS = {FAVOURITES: "star", RECENT: "clock"}
_WHEN_EMPTY = {
    FAVOURITES: "Point at an effect and click its star to keep it here.",
    RECENT: "The effects that you use will be here.",
}


class LibraryPanel(Box):
    def __init__(self, editor: Editor, settings: QSettings) -> None:
        super().__init__()
        self._editor, self._shelves = editor, Shelves(settings)
        self._entries: list[Entry] = []
        self._shelf, self._unfolded = ALL, ""
        self._tried: object = None
        self.search = QLineEdit(placeholderText="Search effects", clearButtonEnabled=True)
        self.search.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        leaves_export_key(self.search)
        self.search.textChanged.connect(self._show_from_top)
        self.search.returnPressed.connect(self._use_first)
        self.buttons = {name: self._button(name) for name in (*_ICONS, ALL, *ROLES, CHAPTER)}
        self.grid = TileGrid(editor)
        self.grid.itemClicked.connect(self._clicked)
        self.grid.itemActivated.connect(self._activated)
        self.grid.currentRowChanged.connect(self._refresh)
        self.grid.star_clicked.connect(self._toggle_favourite)
        self.grid.badge_clicked.connect(self._toggle_presets)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._show_menu)
        self.nothing = label(name="dim", wrap=True)
        self.nothing.setContentsMargins(10, 8, 10, 8)
        self.nothing.hide()
        self.add = tab_only(QPushButton("Add to project"))
        self.add.clicked.connect(self._add)
        describe(self.search, "Search effects", "Search by any word for it (Ctrl+F)")
        describe(self.grid, "Effects", "Click one to try it, or drag it onto a layer.")
        describe(self.add, "Add to project", "Add the chosen effect on or above the selected layer")
        footer = Box("footer", row(self.add, margins=(10, 6, 10, 6)))
        top = row(self.search, *map(self.buttons.get, _ICONS), margins=(10, 8, 8, 4), gap=3)
        shelves = row(*map(self.buttons.get, _HINTS), None, margins=(8, 0, 0, 2), gap=0)
        self.setLayout(column(top, shelves, self.nothing, self.grid, footer))
        self.setMinimumWidth(150)
        editor.presets_changed.connect(self.load)
        editor.preset_used.connect(self._note_use)
        editor.selection_changed.connect(self._refresh)
        self._refresh()

    def _button(self, shelf: str) -> QToolButton:
        show = partial(self._open_shelf, shelf)
        if shelf in _ICONS:
            button = tool(_ICONS[shelf], shelf, show)
        else:
            button = tab_only(tool("", _HINTS[shelf], show, shelf), "shelf")
        button.setCheckable(True)
        button.setChecked(shelf == self._shelf)
        return button

    def load(self) -> None:
        """Fill the grid, and have the thumbnails drawn that the cache lacks."""
        problems: list[str] = []
        self._entries = all_entries(problems)
        self.grid.strips.start()
        self._show()
        for problem in problems:
            self._editor.message.emit(problem)

    def stop(self) -> None:
        self.grid.strips.stop()

    def _show(self) -> None:
        """A search looks through the whole library, whichever shelf is open."""
        if text := self.search.text().strip():
            groups = [("Best matches first", search(self._entries, text))]
        else:
            groups = self._shelves.groups(self._shelf, self._entries)
        tiles = []
        for heading, entries in groups:
            tiles += [Tile(heading)] if entries else []
            for entry in entries:
                is_unfolded = entry.id == self._unfolded
                shown = (entry, *entry.presets) if is_unfolded else (entry,)
                tiles += [Tile(one.title, one, is_unfolded) for one in shown]
        self.grid.favourites = self._shelves.ids(FAVOURITES)
        self.grid.show_tiles(tiles)
        no_match = f"No effect matches.{graphics.advice_for(text)}"
        self.nothing.setText(no_match if text else _WHEN_EMPTY.get(self._shelf, ""))
        self.nothing.setVisible(not tiles)

    def _show_from_top(self) -> None:
        self._unfolded = ""
        self._show()
        self.grid.scrollToTop()

    def _open_shelf(self, shelf: str) -> None:
        self._shelf = shelf
        for name, button in self.buttons.items():  # Tab would skip those of an exclusive group
            button.setChecked(name == shelf)
        self.search.clear()
        self._show_from_top()

    def _toggle_favourite(self, entry: Entry) -> None:
        self._shelves.toggle_favourite(entry)
        self._show()

    def _toggle_presets(self, entry: Entry) -> None:
        self._unfolded = "" if self._unfolded == entry.id else entry.id
        self._show()
        unfolded = [row for row, tile in enumerate(self.grid.tiles) if tile.is_unfolded]
        if unfolded:
            self.grid.scrollToItem(self.grid.item(unfolded[-1]))
            self.grid.scrollToItem(self.grid.item(unfolded[0]))

    def _note_use(self, title: str, is_trial: bool) -> None:
        """It may also have come from a menu."""
        is_picked = self._picked and self._picked.title == title
        named = (entry for entry in with_presets(self._entries) if entry.title == title)
        if entry := self.grid.picked if is_picked else next(named, None):
            self._shelves.note_use(entry, is_trial)

    @property
    def _picked(self) -> Preset | None:
        try:
            return self.grid.picked.load() if self.grid.picked else None
        except StudioError as error:
            self._editor.message.emit(str(error))
            return None

    def _follow_file(self) -> None:
        """So that the shader reloads when its file is edited."""
        path = self.grid.picked and self.grid.picked.source
        if isinstance(path, Path) and self._picked:
            project, source = self._editor.project, self._picked.shaders[path.name]
            self._editor.link_shader(shader_edits.free_id(project, path.name, source), path)

    def _refresh(self) -> None:
        self.add.setEnabled(self._picked is not None)
        role = applying.role_of(self._picked) if self._picked else None
        texts = {"generator": "Add as a layer", "filter": "Add as a modifier"}
        self.add.setText(texts.get(role, "Use as transition in") if role else "Add to project")

    def _clicked(self) -> None:
        if self._picked and self._editor.is_untouched:
            if self._tried != (self.grid.picked, self._editor.project):  # as in a double-click
                effect_commands.try_preset(self._editor, self._picked)
                self._follow_file()
            self._tried = self.grid.picked, self._editor.project
        elif self._picked:
            self._editor.message.emit(
                "Double-click to add it to your design, or right-click to replace the design."
            )

    def _activated(self) -> None:
        if self._editor.is_untouched:
            self._clicked()
        else:
            self._add()

    def _add(self) -> None:
        if self._picked:
            effect_commands.add_preset(self._editor, self._picked)
            self._follow_file()

    def _use_first(self) -> None:
        for index, tile in enumerate(self.grid.tiles):
            if tile.entry:
                self.grid.setCurrentRow(index)
                self.search.clearFocus()
                self._activated()
                return

    def _show_menu(self, at: QPoint) -> None:
        entry = self.grid.picked
        if not (self.grid.indexAt(at).isValid() and entry and (preset := self._picked)):
            return
        menu, editor = passing_menu(self), self._editor
        menu_item(menu, self.add.text(), self._add)
        if applying.role_of(preset) == "transition":
            menu_item(
                menu,
                "Use as transition out",
                lambda: effect_commands.add_preset(editor, preset, None, True),
            )
        menu_item(
            menu, "Replace the design with it", lambda: effect_commands.try_preset(editor, preset)
        )
        menu.addSeparator()
        is_favourite = entry.id in self.grid.favourites
        menu_item(menu, "Favourite", partial(self._toggle_favourite, entry), is_favourite)
        if entry.presets:
            is_unfolded = entry.id == self._unfolded
            menu_item(menu, "Show its presets", partial(self._toggle_presets, entry), is_unfolded)
        if entry.group == MY_PRESETS and isinstance(entry.source, Preset):
            menu_item(menu, "Delete preset…", lambda: self._delete(preset))
        menu.popup(self.grid.viewport().mapToGlobal(at))

    def _delete(self, preset: Preset) -> None:
        if questions.confirm(self, "Delete preset", f"Delete {preset.title} for good?", "Delete"):
            presets.preset_path(preset).unlink(missing_ok=True)
            self.load()
