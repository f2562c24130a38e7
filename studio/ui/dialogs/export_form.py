"""The settings of an export, with presets named for what they are for."""

import os
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, cast, get_args

from msgspec.structs import replace
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QLineEdit, QPushButton, QWidget

from studio.document import overrides
from studio.document.edits import footage
from studio.document.project import Project
from studio.export.settings import ExportSettings, Quality
from studio.foundation import limits
from studio.foundation.geometry import Size
from studio.ui.actions import arranging
from studio.ui.dialogs.more_sizes import MoreSizes
from studio.ui.state.editor import Editor
from studio.ui.widgets.controls import ComboBox, describe, label, row
from studio.ui.widgets.number_box import NumberBox


@dataclass(frozen=True)
class Format:
    name: str  # how its output is named after a stem
    options: dict[str, Any] = field(default_factory=dict)

    def fits(self, path: Path) -> bool:
        typed, own = ExportSettings(path), ExportSettings(Path(self.name.format("name")))
        return (typed.suffix, bool(typed.numbering)) == (own.suffix, bool(own.numbering))


FORMATS = {
    "MP4 video": Format("{}.mp4"),
    "WebM video, with alpha": Format("{}.webm"),
    "ProRes 4444, with alpha": Format("{}.mov"),
    "GIF": Format("{}.gif"),
    "Animated PNG": Format("{}.apng"),
    "Animated WebP": Format("{}.webp"),
    "PNG sequence": Format("{}/%04d.png"),
    "PNG sequence, 16 bit": Format("{}/%04d.png", {"depth": 16}),
    "PNG still": Format("{}.png"),
    "PNG still, 16 bit": Format("{}.png", {"depth": 16}),
    "Sprite sheet and JSON atlas": Format("{}.json"),
    "OBS stinger, side by side": Format("{}.webm", {"obs": "side-by-side"}),
    "OBS stinger, mask only": Format("{}.webm", {"obs": "mask-only"}),
    "Kdenlive luma wipe": Format("{}.pgm"),
}
# The format, the longest side and the highest rate.
PRESETS = {
    "Web": ("MP4 video", 1920, 60),
    "Editing": ("ProRes 4444, with alpha", limits.FRAME_SIDE, limits.FPS),
    "Chat GIF": ("GIF", 480, 25),
    "Game sprite": ("Sprite sheet and JSON atlas", 256, 24),
    "OBS": ("OBS stinger, side by side", 1920, 60),
}
_BACKGROUNDS = {
    "As on the canvas": None,
    "Transparent": "transparent",
    "Black": "black",
    "White": "white",
}


def _combo(*items: str) -> ComboBox:
    box = ComboBox()
    box.addItems(items)
    return box


def stem_of(path: Path) -> Path:
    if ExportSettings(path).numbering:
        return path.parent
    return path.with_suffix("") if path.name else path


class ExportForm(QWidget):
    def __init__(self, editor: Editor, settings: QSettings) -> None:
        super().__init__()
        self._editor, self._settings = editor, settings
        self._canvas: object = None
        self.preset = _combo("Custom", *PRESETS)
        self.format = _combo(*FORMATS)
        self.output = QLineEdit()
        self.output.setMinimumWidth(320)
        browse = QPushButton("Browse…", autoDefault=False)
        self.sides = [NumberBox(1, limits.FRAME_SIDE, 0, "pixels") for _ in "wh"]
        self.keep_shape = QCheckBox("Keep the shape")
        self.keep_shape.setChecked(True)
        self.more_sizes = MoreSizes()
        self.fps = NumberBox(0.01, limits.FPS, unit="fps")
        self.span = _combo("All frames", "Loop range", "These frames")
        self.span.setMinimumWidth(130)
        self.ends = [NumberBox(0, 20 * limits.FRAMES, 0) for _ in "ab"]
        self.background = _combo(*_BACKGROUNDS)
        self.quality = _combo(*(name.capitalize() for name in get_args(Quality)))
        self.supersample = _combo("Off", "2 × 2", "3 × 3", "4 × 4")
        self.shutter = NumberBox(0, 720, 0, "degrees")
        self._remembered = {
            "preset": self.preset,
            "format": self.format,
            "background": self.background,
            "quality": self.quality,
            "supersample": self.supersample,
        }
        for name, box in self._remembered.items():
            box.setCurrentText(str(settings.value(f"export/{name}", "Good")))
        self.shutter.setValue(cast(float, settings.value("export/shutter", 0.0, float)))

        form = QFormLayout(self, horizontalSpacing=14, verticalSpacing=8)
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("For", self.preset)
        form.addRow("Format", self.format)
        form.addRow("Save as", row(self.output, browse, gap=6))
        form.addRow(
            "Size",
            row(self.sides[0], label("×", "dim"), self.sides[1], self.keep_shape, None, gap=6),
        )
        form.addRow("Also in", self.more_sizes)
        form.addRow("Frame rate", self.fps)
        form.addRow(
            "Range", row(self.span, self.ends[0], label("to", "dim"), self.ends[1], None, gap=6)
        )
        form.addRow("Background", self.background)
        form.addRow("Quality", self.quality)
        form.addRow("Supersampling", self.supersample)
        form.addRow(
            "Motion blur",
            row(self.shutter, label("shutter angle; 180 is usual", "dim"), None, gap=6),
        )

        for widget, name, hint in (
            (self.preset, "Preset", "Settings that suit a purpose"),
            (self.format, "Format", "The kind of file"),
            (self.output, "Save as", "Its ending picks the format"),
            (browse, "Browse", "Pick where to save"),
            (self.sides[0], "Width", "In pixels"),
            (self.sides[1], "Height", "In pixels"),
            (self.keep_shape, "Keep the shape", "Change one side with the other"),
            (self.fps, "Frame rate", "Frames in a second"),
            (self.span, "Range", "Which frames to write"),
            (self.ends[0], "First frame", "Counted from 0"),
            (self.ends[1], "Last frame", "It is included"),
            (self.background, "Background", "MP4 has no transparency, and shows it as black"),
            (self.quality, "Quality", "How hard the encoder works"),
            (self.supersample, "Supersampling", "Smooths shaders that have jagged edges"),
            (self.shutter, "Shutter angle", "360 blurs over the whole of a frame's time"),
        ):
            describe(widget, name, hint)
        browse.clicked.connect(self._browse)
        self.preset.activated.connect(self._use_preset)
        self.format.activated.connect(self._use_format)
        self.output.textEdited.connect(self._follow_name)
        self.span.activated.connect(self.refresh)
        for index, number in enumerate(self.sides):
            number.valueChanged.connect(partial(self._resize, index))
        self.fps.valueChanged.connect(self._customised)
        editor.history.indexChanged.connect(self.refresh)
        editor.opened.connect(self._use_preset)
        for signal in (editor.opened, editor.saved):
            signal.connect(self._name_after_project)
        self._name_after_project()

    def _name_after_project(self) -> None:
        path = self._editor.path
        folder = (
            path.parent if path else Path(str(self._settings.value("export/folder", Path.home())))
        )
        self._name(folder / (path.stem if path else "smoothstep"))
        self.refresh()

    def _name(self, stem: Path) -> None:
        self.output.setText(str(Path(FORMATS[self.format.currentText()].name.format(stem))))

    def _size_for_preset(self) -> None:
        project = self._editor.committed
        _, longest, fastest = PRESETS.get(self.preset.currentText(), PRESETS["Editing"])
        scale = min(longest / max(project.size), 1)
        for box, side in zip(self.sides, project.size, strict=True):
            box.show_value(round(side * scale))
        self.fps.show_value(min(project.fps, fastest))

    def refresh(self) -> None:
        """Follow the canvas, but keep what was typed here for as long as that stays the same."""
        canvas = self._editor.committed
        if (canvas.size, canvas.fps) != self._canvas:
            self._canvas = canvas.size, canvas.fps
            self._size_for_preset()
        self.more_sizes.follow(self._size)
        moving = not ExportSettings(Path(FORMATS[self.format.currentText()].name)).is_still
        for widget in (self.span, self.fps):
            widget.setEnabled(moving)
        project, typed = replace(canvas, fps=self.fps.value()), self.span.currentIndex() == 2
        span = (self.span.currentIndex() == 1 and canvas.play_range) or (0, canvas.duration)
        for box, time in zip(self.ends, sorted(span), strict=True):
            box.setEnabled(moving and typed)
            if not typed:
                box.setValue(project.frame_at(time))

    def _use_preset(self) -> None:
        if self.preset.currentText() in PRESETS:
            title = PRESETS[self.preset.currentText()][0]
            # A transition between two pictures is a matte. Anything else is the stinger itself.
            if "obs" in FORMATS[title].options and len(footage.slots(self._editor.project)) != 2:
                title = "WebM video, with alpha"
            self.format.setCurrentText(title)
            self._name(stem_of(Path(self.output.text())))
        self._size_for_preset()
        self.refresh()

    def _use_format(self) -> None:
        self._name(stem_of(Path(self.output.text())))
        self._customised()

    def _resize(self, index: int, side: float) -> None:
        size = self._editor.committed.size
        if self.keep_shape.isChecked():
            self.sides[1 - index].show_value(round(side * size[1 - index] / size[index]))
        self._customised()

    def _customised(self) -> None:
        self.preset.setCurrentIndex(0)
        self.refresh()

    def _follow_name(self) -> None:
        """The name picks the format, as it does on the command line."""
        path, current = Path(self.output.text()), FORMATS[self.format.currentText()]
        if current.fits(path) or (
            "obs" in current.options and ExportSettings(path).suffix in (".mov", ".mp4")
        ):
            return
        if title := next((title for title, one in FORMATS.items() if one.fits(path)), None):
            self.format.setCurrentText(title)
            self._customised()

    def _browse(self) -> None:
        options = QFileDialog.Option.DontConfirmOverwrite
        if name := QFileDialog.getSaveFileName(
            self, "Export to", self.output.text(), options=options
        )[0]:
            self.output.setText(name)
            self._follow_name()

    @property
    def _size(self) -> Size:
        return int(self.sides[0].value()), int(self.sides[1].value())

    def orders(self) -> list[tuple[Project, ExportSettings]]:
        """One for each size. Those after the first have their size in their name."""
        found = [self.order(self._size)]
        for size in self.more_sizes.chosen(self._size):
            project, job = self.order(size)
            stem = stem_of(job.output)
            named = stem.with_name("{}-{}x{}".format(stem.name, *size))
            output = (
                named / job.output.name if job.numbering else Path(f"{named}{job.output.suffix}")
            )
            found.append((project, replace(job, output=output)))
        return found

    def order(self, size: Size) -> tuple[Project, ExportSettings]:
        project = replace(arranging.resized(self._editor, size), fps=self.fps.value())
        if background := _BACKGROUNDS[self.background.currentText()]:
            project = overrides.with_background(project, background)
        if not Path(self.output.text().strip()).suffix:
            self._name(Path(self.output.text().strip() or "smoothstep"))
        chosen = ExportSettings(
            Path(os.path.expanduser(self.output.text().strip())).absolute(),
            quality=get_args(Quality)[self.quality.currentIndex()],
            supersample=self.supersample.currentIndex() + 1,
            shutter=self.shutter.value(),
            **FORMATS[self.format.currentText()].options,
        )
        if chosen.is_still and chosen.suffix == ".png":
            chosen = replace(chosen, time=self._editor.time)
        elif self.span.currentIndex() and not chosen.is_still:
            chosen = replace(chosen, frames=tuple(int(box.value()) for box in self.ends))
        return project, chosen

    def remember(self, chosen: ExportSettings) -> None:
        for name, box in self._remembered.items():
            self._settings.setValue(f"export/{name}", box.currentText())
        self._settings.setValue("export/shutter", self.shutter.value())
        self._settings.setValue("export/folder", str(stem_of(chosen.output).parent))
