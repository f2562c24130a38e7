"""The fields whose value is a file: a picture, a sound or a LUT."""

from pathlib import Path

from studio.animation.values import File
from studio.foundation.errors import StudioError
from studio.media.opening import open_media, required_sound
from studio.scene.shapes.outlines import drawing_at
from studio.ui.actions import media_import
from studio.ui.panels.parameters.fields import Field, field_button
from studio.ui.widgets.controls import row, tip
from studio.ui.widgets.waiting import in_background


class ImageField(Field):
    def _build(self) -> None:
        self.button = field_button()
        if self.param.prepare == "lut":
            self.button.clicked.connect(lambda: self._pick("Choose a LUT", media_import.CUBES))
        elif self.param.prepare == "outline":
            self.button.clicked.connect(lambda: self._pick("Choose an SVG", "Drawings (*.svg)"))
        else:
            self.button.clicked.connect(
                lambda: self._pick("Choose a picture", media_import.PICTURES)
            )
        self.setLayout(row(self.button))

    def show_value(self, value: File | str) -> None:
        path = value.path if isinstance(value, File) else None
        self.button.setText(path.name.replace("&", "&&") if path else "Choose…")
        self.button.setToolTip(tip(str(path or self.param.help)))

    def _open(self, path: Path) -> object:
        return drawing_at(path).traced() if self.param.prepare == "outline" else open_media(path)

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
