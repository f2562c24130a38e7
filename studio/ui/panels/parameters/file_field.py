"""The field whose value is a file: a picture, a sound or a LUT."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from studio.animation.values import File
from studio.foundation.errors import StudioError
from studio.library.parameters import Param
from studio.media.opening import open_media, required_sound
from studio.scene.shapes.outlines import drawing_at
from studio.ui.actions import media_import
from studio.ui.panels.parameters.fields import Field, field_button
from studio.ui.widgets.controls import row, tip
from studio.ui.widgets.menus import literal
from studio.ui.widgets.waiting import in_background


class _Kind(NamedTuple):
    noun: str
    filter: str
    check: Callable[[Path], object]  # raises StudioError for a file that will not do


def _kind_of(param: Param) -> _Kind:
    if param.type == "sound":
        return _Kind("a sound", media_import.SOUNDS, required_sound)
    if param.prepare == "lut":
        return _Kind("a LUT", media_import.CUBES, open_media)
    if param.prepare == "outline":
        return _Kind("an SVG", "Drawings (*.svg)", lambda path: drawing_at(path).traced())
    return _Kind("a picture", media_import.PICTURES, open_media)


class FileField(Field):
    def _build(self) -> None:
        self.button = field_button()
        self.button.clicked.connect(self._pick)
        self.setLayout(row(self.button))

    def show_value(self, value: File | str) -> None:
        path = value.path if isinstance(value, File) else None
        self.button.setText(literal(path.name) if path else "Choose…")
        self.button.setToolTip(tip(str(path or self.param.help)))

    def _pick(self) -> None:
        kind = _kind_of(self.param)
        if paths := media_import.ask_for_files(self, f"Choose {kind.noun}", kinds=kind.filter):
            try:
                in_background(lambda: kind.check(paths[0]))
                self.edited.emit(File(paths[0]))
            except StudioError as error:
                self._editor.message.emit(str(error))
