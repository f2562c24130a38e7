"""The settings of the whole project: its size, rate, duration and background."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from studio.document import edits
from studio.document.edits import markers, timing
from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.background import Pending, without_waiting
from studio.foundation.errors import StudioError
from studio.library.parameters import Param
from studio.media.opening import open_media
from studio.ui.actions import arranging
from studio.ui.panels.parameters.fields import field_button
from studio.ui.panels.parameters.form import Form, seconds_param
from studio.ui.panels.parameters.rows import Row
from studio.ui.state.editor import Editor
from studio.ui.widgets.menus import live_menu, menu_item

_FRAMES = {
    "Full HD": (1920, 1080),
    "4K": (3840, 2160),
    "720p": (1280, 720),
    "Square": (1080, 1080),
    "Portrait": (1080, 1920),
}
_WRAPS = Param(
    "wraps",
    "bool",
    True,
    "A layer that runs past one end of the loop comes round at the other.",
    "Wrap round",
)


class CanvasForm(Form):
    def __init__(self, editor: Editor, parent: QWidget) -> None:
        super().__init__(editor, parent)
        sizes = field_button()
        sizes.setText("Common sizes…")
        sizes.setMenu(live_menu(self, self._fill_sizes))
        self.stretch = QCheckBox()
        self.stretch.setChecked(True)

        def set_duration(project: Project, seconds: float) -> Project:
            if not self.stretch.isChecked():
                return timing.set_duration(project, seconds)
            if any(marker.name == markers.BEAT for marker in project.markers):
                editor.message.emit("Music keeps its speed. Press Shift+B to cut to it again.")
            return edits.retime(project, seconds)

        size = Param(
            "size", "point", 0, "The frame, in pixels.", min=1, max=limits.FRAME_SIDE, unit="pixels"
        )
        self._setting(
            size,
            lambda p: p.size,
            lambda _, new: arranging.resized(editor, (int(new[0]), int(new[1]))),
        )
        self._add(Row("", "Pick a common size, or that of a picture.", sizes))
        rate = Param(
            "fps",
            "float",
            60,
            "Frames in a second.",
            "Frame rate",
            min=0.01,
            max=limits.FPS,
            unit="fps",
        )
        self._setting(rate, lambda p: p.fps, lambda p, new: replace(p, fps=new))
        self._setting(
            seconds_param("duration", "How long the animation is."),
            lambda p: p.duration,
            set_duration,
        )
        self._add(
            Row(
                "Stretch to fit",
                "Whether layers and keyframes stretch with a new duration. Clips keep their speed.",
                self.stretch,
            )
        )
        loop = Param(
            "loop",
            "bool",
            False,
            "A loop leaves out its last frame, which repeats the first.",
            "Seamless loop",
        )
        self._setting(loop, lambda p: p.loop, lambda p, new: replace(p, loop=new))
        self._setting(_WRAPS, lambda p: p.wraps, lambda p, new: replace(p, wraps=new))
        ground = Param("background", "color", "#00000000", "The colour behind all layers.")
        self._setting(ground, lambda p: p.background, lambda p, new: replace(p, background=new))

    def refresh(self) -> None:
        super().refresh()
        self.rows[_WRAPS.name].setVisible(self._editor.project.loop)

    def _fill_sizes(self, menu: QMenu) -> None:
        editor, sizes = self._editor, dict(_FRAMES)
        for path in [layer.file for layer in editor.project.tree.layers if layer.file][:4]:
            # The preview says what is wrong with a file.
            with suppress(StudioError, Pending), without_waiting():
                sizes[path.name] = open_media(path).size
        for title, size in sizes.items():
            resize = partial(arranging.resize, editor, size)
            item = menu_item(menu, f"{title}\t{size[0]} × {size[1]}", resize)
            item.setEnabled(max(size) <= limits.FRAME_SIDE)
