"""The library: search, thumbnails, and using what is picked."""

import json
from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

from PySide6.QtCore import QPoint, QProcess, Qt
from PySide6.QtWidgets import QLineEdit, QListWidgetItem, QMenu, QPushButton

from studio import library
from studio.document import presets
from studio.document.edits import applying, shader_edits
from studio.document.presets import Preset
from studio.export import thumbnails
from studio.foundation.errors import StudioError
from studio.library import user_folder
from studio.library.headers import title_of
from studio.ui.actions import commands
from studio.ui.panels.library.thumbnail_grid import Tile, TileGrid
from studio.ui.state.editor import Editor
from studio.ui.widgets import questions, theme
from studio.ui.widgets.controls import (
    Box,
    column,
    describe,
    label,
    leaves_export_key,
    menu_item,
    row,
    start_worker,
    tab_only,
    tip,
)


def _tiles(heading: str, entries: list[Preset], own: bool = False) -> list[Tile]:
    tiles = [Tile(heading)] if entries else []
    for preset in entries:
        effects = [step.effect for step in preset.steps]
        words = [preset.title, preset.description, heading, applying.role_of(preset), *effects]
        strip = thumbnails.strip_path(preset)
        tiles.append(
            Tile(preset.title, preset, " ".join(words).lower(), preset.description, own, strip)
        )
    return tiles


def _shader_tiles(folder: Path, files: Iterable[Path]) -> list[Tile]:
    heading = "My effects" if folder == user_folder.folder() else folder.name
    tiles = [Tile(heading)]
    for path in files:
        title, credit = title_of(path.name), user_folder.summary(path)
        words = f"{title} {path.name} {heading} {credit}".lower()
        tiles.append(Tile(title, path, words, credit, strip=thumbnails.strip_path(path)))
    return tiles


class LibraryPanel(Box):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._worker: QProcess | None = None
        self._tried: object = None
        self.search = QLineEdit(placeholderText="Search effects", clearButtonEnabled=True)
        self.search.addAction(theme.icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        leaves_export_key(self.search)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._use_first)
        self.grid = TileGrid()
        self.grid.itemClicked.connect(self._clicked)
        self.grid.itemActivated.connect(self._activated)
        self.grid.currentRowChanged.connect(self._refresh)
        self.grid.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.grid.customContextMenuRequested.connect(self._show_menu)
        self._nothing = label("No effect matches.", "dim")
        self._nothing.setContentsMargins(10, 8, 10, 8)
        self._nothing.hide()
        self.add = tab_only(QPushButton("Add to project"))
        self.add.clicked.connect(self._add)
        describe(self.search, "Search effects", "Search by name or description (Ctrl+F)")
        describe(self.grid, "Effects", "Click one to try it, or drag it onto a layer.")
        describe(self.add, "Add to project", "Add the chosen effect on or above the selected layer")
        footer = Box("footer", row(self.add, margins=(10, 6, 10, 6)))
        search = row(self.search, margins=(10, 8, 10, 4))
        self.setLayout(column(search, self._nothing, self.grid, footer))
        self.setMinimumWidth(150)
        editor.presets_changed.connect(self.load)
        editor.selection_changed.connect(self._refresh)
        self._refresh()

    def load(self) -> None:
        """Fill the grid, and have the thumbnails drawn that the cache lacks."""
        problems: list[str] = []
        tiles = _tiles("My presets", presets.user_presets(problems), own=True)
        for name, heading in library.FAMILIES.items():
            effects = [effect for effect in library.all_effects() if effect.family == name]
            tiles += _tiles(heading, [presets.as_preset(effect) for effect in effects])
        tiles += _tiles("Presets", list(presets.bundled_presets().values()))
        for folder, files in groupby(user_folder.library_files(), user_folder.collection_of):
            place = 0 if folder == user_folder.folder() else len(tiles)
            tiles[place:place] = _shader_tiles(folder, files)
        self.grid.clear()
        self.grid.tiles = tiles
        for tile in tiles:
            item = QListWidgetItem(tile.title, self.grid)
            if tile.source:
                item.setToolTip(tip(tile.description))
            else:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
        self._filter()
        for problem in problems:
            self._editor.message.emit(problem)
        self.stop()
        if wanted := [
            thumbnails.order(tile.source)
            for tile in tiles
            if tile.source and tile.strip and not tile.strip.exists()
        ]:
            self._worker = start_worker(thumbnails.__name__, self)
            self._worker.readyReadStandardOutput.connect(self.grid.viewport().update)
            self._worker.write(json.dumps(wanted).encode() + b"\n")

    def stop(self) -> None:
        if self._worker:
            self._worker.kill()
            self._worker.waitForFinished()
            self._worker = None

    def _filter(self) -> None:
        words, any_below, any_at_all = self.search.text().lower().split(), False, False
        for index, tile in reversed(list(enumerate(self.grid.tiles))):
            shown = all(word in tile.words for word in words) if tile.source else any_below
            any_below = bool(tile.source) and (any_below or shown)
            any_at_all |= shown
            self.grid.setRowHidden(index, not shown)
        self._nothing.setVisible(not any_at_all)

    @property
    def _picked(self) -> Preset | None:
        index = self.grid.currentRow()
        try:
            return self.grid.tiles[index].preset if 0 <= index < len(self.grid.tiles) else None
        except StudioError as error:
            self._editor.message.emit(str(error))
            return None

    def _follow_file(self) -> None:
        """So that the shader reloads when its file is edited."""
        path = self.grid.tiles[self.grid.currentRow()].source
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
            if self._tried != (self._picked, self._editor.project):  # as in a double-click
                commands.try_preset(self._editor, self._picked)
                self._follow_file()
            self._tried = self._picked, self._editor.project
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
            commands.add_preset(self._editor, self._picked)
            self._follow_file()

    def _use_first(self) -> None:
        for index, tile in enumerate(self.grid.tiles):
            if tile.source and not self.grid.isRowHidden(index):
                self.grid.setCurrentRow(index)
                self.search.clearFocus()
                self._activated()
                return

    def _show_menu(self, at: QPoint) -> None:
        if not (self.grid.indexAt(at).isValid() and (preset := self._picked)):
            return
        menu, editor = QMenu(self), self._editor
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu_item(menu, self.add.text(), self._add)
        if applying.role_of(preset) == "transition":
            menu_item(
                menu,
                "Use as transition out",
                lambda: commands.add_preset(editor, preset, None, True),
            )
        menu_item(menu, "Replace the design with it", lambda: commands.try_preset(editor, preset))
        if self.grid.tiles[self.grid.currentRow()].own:
            menu_item(menu, "Delete preset…", lambda: self._delete(preset))
        menu.popup(self.grid.viewport().mapToGlobal(at))

    def _delete(self, preset: Preset) -> None:
        if questions.confirm(self, "Delete preset", f"Delete {preset.title} for good?", "Delete"):
            presets.preset_path(preset).unlink(missing_ok=True)
            self.load()
