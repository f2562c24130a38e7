"""The fields whose value is a file: a picture, a sound, a LUT or a typeface."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from studio.animation.values import File
from studio.foundation.errors import StudioError
from studio.media.opening import open_media, required_sound
from studio.media.text import fonts
from studio.ui.actions import media_import
from studio.ui.panels.parameters.fields import Field, field_button
from studio.ui.widgets.controls import live_menu, menu_item, row, tip
from studio.ui.widgets.waiting import in_background, when_ready


class ImageField(Field):
    def _build(self) -> None:
        self.button = field_button()
        if self.param.prepare == "lut":
            self.button.clicked.connect(lambda: self._pick("Choose a LUT", media_import.CUBES))
        else:
            self.button.clicked.connect(
                lambda: self._pick("Choose a picture", media_import.PICTURES)
            )
        self.setLayout(row(self.button))

    def show_value(self, value: File | str) -> None:
        path = value.path if isinstance(value, File) else None
        self.button.setText(self._title(path).replace("&", "&&"))
        self.button.setToolTip(tip(str(path or self.param.help)))

    def _title(self, path: Path | None) -> str:
        return path.name if path else "Choose…"

    def _open(self, path: Path) -> object:
        return open_media(path)

    def _pick(self, title: str, kinds: str) -> None:
        if paths := media_import.ask_for_files(self, title, kinds=kinds):
            try:
                in_background(lambda: self._open(paths[0]))
                self.edited.emit(File(paths[0]))
            except StudioError as error:
                self._editor.message.emit(str(error))


class SoundField(ImageField):
    def _build(self) -> None:
        self.button = field_button()
        self.button.clicked.connect(lambda: self._pick("Choose a sound", media_import.SOUNDS))
        self.setLayout(row(self.button))

    def _open(self, path: Path) -> object:
        return required_sound(path)


class FontField(ImageField):
    def _build(self) -> None:
        self.button = field_button()
        self.button.setMenu(live_menu(self, self._fill))
        self.setLayout(row(self.button))

    def _open(self, path: Path) -> object:
        return fonts.open_font(path)

    def _title(self, path: Path | None) -> str:
        return path.stem if path else "Inter"

    def _fill(self, menu: QMenu) -> None:
        menu.setStyleSheet("QMenu { menu-scrollable: 1 }")
        menu_item(menu, "Inter (built in)", partial(self.edited.emit, ""))
        menu_item(menu, "From a file…", partial(self._pick, "Choose a font", media_import.FONTS))
        menu.addSeparator()
        for family, styles in when_ready(fonts.families).items():
            parent = menu.addMenu(family.replace("&", "&&")) if len(styles) > 1 else menu
            for style, path in styles.items():
                title = family if parent is menu else style
                menu_item(parent, title, partial(self.edited.emit, File(path)))
