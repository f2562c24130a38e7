"""The centre of the window: the picture, what is wrong with it, and a lesson's notes."""

from collections.abc import Mapping
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QToolButton

from studio.canvas.reshaping import SHAPES, is_same_shape
from studio.render.frame_times import with_frame_times
from studio.ui.actions import arranging
from studio.ui.panels.preview.align_bar import AlignBar
from studio.ui.panels.preview.banner import Banner
from studio.ui.panels.preview.overlay import Overlay
from studio.ui.panels.preview.screen import Screen
from studio.ui.state.editor import Editor
from studio.ui.state.inspection import View
from studio.ui.widgets.controls import Box, ElidedLabel, action_button, column, label, row, tool
from studio.ui.widgets.menus import live_menu, menu_item, passing_menu

_VIEWS: dict[View, str] = {
    "picture": "Picture",
    "alpha": "Alpha",
    "input": "A/B input",
    "snapshot": "A/B snapshot",
    "aliasing": "Aliasing",
}
_CONTEXT_MENU = [
    "cut copy paste duplicate delete-layer",
    "raise lower group ungroup hide lock",
    "flip-across flip-down crop anchor",
]


def _aligning(actions: Mapping[str, QAction]) -> list[QAction]:
    return [action for name, action in actions.items() if name.startswith(("align-", "space-"))]


def _chooser(hint: str, menu: QMenu, text: str) -> QToolButton:
    """A button with its arrow after its text."""
    button = tool("down", hint, menu, text)
    button.setLayoutDirection(Qt.LayoutDirection.RightToLeft)
    menu.setLayoutDirection(Qt.LayoutDirection.LeftToRight)  # or it would take the button's
    button.setIconSize(QSize(12, 16))
    return button


class PreviewPanel(Box):
    def __init__(self, editor: Editor, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self._editor = editor
        self.view = Screen(editor)
        self.view.setMinimumSize(240, 135)
        self.overlay = Overlay(editor, self.view)

        self.banner = Banner(editor, self)
        self.notes = label(wrap=True)
        self.notes.setContentsMargins(12, 8, 12, 8)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.drop_notes = tool("close", "Remove this note from the project", self._remove_notes)
        self._note_row = Box("", row(self.notes, self.drop_notes, margins=(0, 0, 6, 0)))
        self._notes_shown: str | None = None

        zooms = QMenu(self)
        menu_item(zooms, "Fit", lambda: self.view.set_zoom(None))
        for percent in (25, 50, 100, 200, 400, 1600):
            menu_item(zooms, f"{percent}%", partial(self.view.set_zoom, percent / 100))
        self._zoom = _chooser(
            "Zoom. Scroll to zoom, and drag with Space held to pan.", zooms, "Fit"
        )
        actions["zoom-in"].triggered.connect(lambda: self.view.set_zoom(self.view.zoom * 2))
        actions["zoom-out"].triggered.connect(lambda: self.view.set_zoom(self.view.zoom / 2))
        actions["zoom-fit"].triggered.connect(lambda: self.view.set_zoom(None))
        actions["actual"].triggered.connect(lambda: self.view.set_zoom(1))
        shapes = live_menu(self, lambda menu: arranging.fill_shapes(menu, editor))
        self.shape = _chooser(
            "The frame's shape. Titles and logos keep their places.", shapes, "Shape"
        )
        self._canvas = ElidedLabel(name="dim")
        self.timing = label(name="dim")
        self.timing.setToolTip("How long the last frame took to draw, at the size shown")
        self.views = _chooser(
            "Other ways to look at the frame", live_menu(self, self._fill_views), "Picture"
        )
        tools = [action_button(actions[name]) for name in ("crop", "safe", "loupe", "probe")]
        figures = row(self._canvas, self.timing)
        figures.setStretchFactor(self._canvas, 1)
        self.align_bar = AlignBar(editor, _aligning(actions), Box(layout=figures))
        footer = row(
            self.shape,
            self.align_bar,
            self.views,
            *tools,
            self._zoom,
            margins=(6, 1, 4, 1),
            gap=2,
        )
        footer.setStretchFactor(self.align_bar, 1)
        # A figure that changed at every frame could not be read, and would cost a layout each time.
        self._reading = QTimer(self, singleShot=True, interval=250)
        self._reading.timeout.connect(self._refresh)
        editor.inspection.measured.connect(
            lambda: self._reading.isActive() or self._reading.start()
        )
        editor.inspection.changed.connect(self._refresh)
        layout = column(self.banner, self.view, self._note_row, Box("footer", footer))
        layout.setStretchFactor(self.view, 1)
        self.setLayout(layout)

        self.view.frames.problems_changed.connect(
            self.banner.show_frame_problems, Qt.ConnectionType.QueuedConnection
        )
        self.view.view_changed.connect(self._refresh)
        editor.changed.connect(self._refresh)
        editor.opened.connect(lambda: self.view.set_zoom(None))
        self.overlay.menu_wanted.connect(lambda at: self._menu(actions).popup(at))
        self.overlay.space.tapped.connect(actions["play"].trigger)
        editor.canvas.changed.connect(lambda: actions["crop"].setChecked(editor.canvas.cropping))
        self._refresh()

    def _remove_notes(self) -> None:
        self._editor.commit("Remove note", replace(self._editor.committed, notes=""))

    def _menu(self, actions: Mapping[str, QAction]) -> QMenu:
        menu = passing_menu(self)
        for names in _CONTEXT_MENU:
            menu.addActions([actions[name] for name in names.split()])
            menu.addSeparator()
        menu.addMenu("Align").addActions(_aligning(actions))
        return menu

    def _refresh(self) -> None:
        project = self._editor.project
        size = "{} × {}".format(*project.size)
        self._canvas.setText(f"{size} · {project.fps:.5g} fps · {project.duration:.5g} s")
        fitting = (name for name, shape in SHAPES.items() if is_same_shape(shape, project.size))
        self.shape.setText(next(fitting, "Shape"))
        inspection = self._editor.inspection
        if inspection.view == "aliasing":
            self._canvas.setText(inspection.aliasing)
        self.timing.setText(f"{1000 * inspection.frame_seconds:.1f} ms ")
        if inspection.catching_up is not None:
            self.timing.setText(f"Catching up: {inspection.catching_up:.1f} s ")
        self.timing.setVisible(inspection.view != "aliasing")
        self.views.setText("Watch" if inspection.watch else _VIEWS[inspection.view])
        self._zoom.setText("Fit" if self.view.fitted else f"{self.view.zoom:.0%}")
        if project.notes != self._notes_shown:
            self._notes_shown = project.notes
            title, _, body = with_frame_times(project).partition("\n")
            self.notes.setText(body or title)
            self._note_row.setVisible(bool(project.notes))

    def _fill_views(self, menu: QMenu) -> None:
        editor, inspection = self._editor, self._editor.inspection

        def show(view: View) -> None:
            if view == "aliasing":
                editor.playback.pause()  # it takes many samples
            if view == "snapshot":
                inspection.snapshot = editor.project, editor.time
            inspection.show(view)

        for view, title in _VIEWS.items():
            menu_item(
                menu,
                f"{title} taken now" if view == "snapshot" else title,
                partial(show, view),
                view == inspection.view,
            )
