"""The GPU surface: draws the current frame over a checkerboard, at any zoom."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from vispy import gloo

from studio.document.project import Project
from studio.foundation import limits
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.render.gl.context import GlooContext
from studio.render.gl.memory import Memory
from studio.render.gl.programs import screen_program
from studio.render.gl.renderer import Renderer
from studio.render.gl.stages import staged
from studio.ui.panels.preview.filler import Filler
from studio.ui.panels.preview.frame_source import FrameSource
from studio.ui.state.editor import Editor
from studio.ui.widgets import theme
from studio.ui.widgets.gl_widget import GlWidget

_MARGIN = 18  # pixels round a fitted frame, for handles and to start a box selection from
_PIXEL_ART = 64  # pixels along a frame's short side, at most
_IDLE_BYTES = 192 << 20
_SHOW = """
uniform sampler2D picture;
uniform vec4 place;  // the frame's left, top, width and height, in pixels of the screen
uniform float top;
uniform float square;
out vec4 color;

void main() {
    vec2 at = vec2(gl_FragCoord.x, top - gl_FragCoord.y) - place.xy;
    // Zooming in shows pixels as they are, but a frame that was only enlarged is smoothed.
    vec2 size = vec2(textureSize(picture, 0)), uv = at / place.zw;
    vec4 seen = SMOOTH ? textureLod(picture, uv, 0.0) : texelFetch(picture, ivec2(uv * size), 0);
    vec2 cell = floor(at / square);
    vec3 checks = vec3(0.125, 0.135, 0.16) + 0.045 * mod(cell.x + cell.y, 2.0);
    color = vec4(mix(checks, seen.rgb, seen.a), 1.0);
}
"""
_NUMBERS = ("place", "top", "square")
_SHOWS = {
    smooth: staged(f"#version 330 core\n#define SMOOTH {str(smooth).lower()}{_SHOW}", _NUMBERS)
    for smooth in (True, False)
}


class Screen(GlWidget):
    view_changed = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self._editor = editor
        self._zoom: float | None = None  # screen pixels to a project pixel; None fits
        self._pan = QPointF()
        self._drawing: tuple[GlooContext, Renderer, dict[bool, gloo.Program]] | None = None
        self.frames = FrameSource(editor, self)
        self.frames.stale.connect(self.update)
        self._drawn_at: Size | None = None
        self._spare: Renderer | None = None  # draws ahead, and leaves the frame on show alone
        self.filler = Filler(editor, self.frames.loop, self._spare_canvas, self)
        # Pictures are refitted for each new size, so that waits until the size holds still.
        self._settling = QTimer(self, singleShot=True, interval=150)
        self._settling.timeout.connect(self.update)
        editor.changed.connect(self.update)
        editor.inspection.changed.connect(self.update)
        editor.selection_changed.connect(self.update)
        editor.try_drawing = self._try_drawing
        editor.playback.moved.connect(self.update)

    @property
    def fitted(self) -> bool:
        return self._zoom is None

    @property
    def zoom(self) -> float:
        width, height = self._editor.project.size
        room = (self.width() - 2 * _MARGIN) / width, (self.height() - 2 * _MARGIN) / height
        return self._zoom or max(min(room) * self.devicePixelRatioF(), 1e-3)

    @property
    def _is_enlarged_to_fit(self) -> bool:
        """Such a frame is smoothed, unless it is so small that its pixels must be the point."""
        is_plain = self.fitted and not self._editor.inspection.needs_true_pixels
        return is_plain and self.zoom > 1 and min(self._editor.project.size) > _PIXEL_ART

    def frame_rect(self) -> QRectF:
        """Where the frame lies in the widget, on whole pixels of the screen."""
        ratio = self.devicePixelRatioF()
        width, height = (max(round(side * self.zoom), 1) for side in self._editor.project.size)
        middle = (QRectF(self.rect()).center() + self._pan) * ratio
        corner = QPointF(round(middle.x() - width / 2), round(middle.y() - height / 2))
        return QRectF(corner / ratio, QSizeF(width, height) / ratio)

    def set_zoom(self, zoom: float | None, about: QPointF | None = None) -> None:
        if zoom is None:
            self._pan = QPointF()
        else:
            zoom = min(max(zoom, 0.02), 64)
            anchor = QPointF() if about is None else about - QRectF(self.rect()).center()
            self._pan = anchor + (self._pan - anchor) * (zoom / self.zoom)
        self._zoom = zoom
        self._settling.start()
        self.pan_by(QPointF())

    def pan_by(self, offset: QPointF) -> None:
        if not offset.isNull():
            self._zoom = self.zoom
        size = self.frame_rect().size()
        across, down = (size.width() + self.width()) / 2, (size.height() + self.height()) / 2
        pan = self._pan + offset  # some of the frame always stays in view
        self._pan = QPointF(
            min(max(pan.x(), 40 - across), across - 40), min(max(pan.y(), 40 - down), down - 40)
        )
        self.view_changed.emit()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._settling.start()
        super().resizeEvent(event)
        self.view_changed.emit()

    def initializeGL(self) -> None:
        self._drawn_at = None
        self.stop()
        try:
            context = GlooContext()
            turns = limits.PREVIEW_TURNS * (1 if context.driver.is_software else 100)
            shows = {smooth: screen_program(stages) for smooth, stages in _SHOWS.items()}
            memory = Memory(context, turns, limits.CHECKPOINT_BYTES)
            self._drawing = context, Renderer(context, _IDLE_BYTES, turns, memory), shows
            self._spare = Renderer(context, 0, turns, memory)
        except StudioError as error:
            self.frames.report([str(error)])

    def stop(self) -> None:
        self.filler.stop()
        self.frames.reset()

    def _activate(self, project: Project) -> None:
        assert self._drawing
        self._drawing[0].activate(self.defaultFramebufferObject(), editing=bool(project.shaders))

    def _spare_canvas(self) -> tuple[Renderer, Size] | None:
        if not (self._drawing and self._spare and self._drawn_at and self.isVisible()):
            return None
        self.makeCurrent()
        self._activate(self._editor.project)
        return self._spare, self._drawn_at

    def spare_renderer(self) -> Renderer | None:
        return canvas[0] if (canvas := self._spare_canvas()) else None

    def _try_drawing(self, project: Project, effect_id: str) -> None:
        if self._drawing and self._drawn_at:
            self.makeCurrent()
            self._activate(project)
            self.frames.try_drawing(self._drawing[1], project, effect_id, self._drawn_at)

    def paintGL(self) -> None:
        if not self._drawing:
            return
        _, renderer, shows = self._drawing
        self._activate(self._editor.project)
        ratio, rect = self.devicePixelRatioF(), self.frame_rect()
        left, top, width, height = (
            round(value * ratio) for value in (rect.x(), rect.y(), rect.width(), rect.height())
        )
        if self._editor.inspection.needs_true_pixels:
            self._drawn_at = self._editor.project.size
        elif not (self._drawn_at and self._settling.isActive()):
            self._drawn_at = min((width, height), self._editor.project.size)
        picture = self.frames.picture(renderer, self._drawn_at)
        self.filler.wait_for_rest()

        full = self.size() * ratio  # rounded as Qt rounds its framebuffer
        full_width, full_height = full.width(), full.height()
        x, y = max(left, 0), max(full_height - top - height, 0)
        across, up = min(left + width, full_width) - x, min(full_height - top, full_height) - y
        gloo.clear(color=theme.GROUND.getRgbF(), depth=False, stencil=False)
        if picture is None:
            return
        gloo.set_viewport(x, y, max(across, 0), max(up, 0))
        is_smooth = picture.shape[1] < self._drawn_at[0] or self._is_enlarged_to_fit
        show, numbers = (
            shows[is_smooth],
            ((left, top, width, height), full_height, round(10 * ratio)),
        )
        show["picture"] = picture
        for name, value in zip(_NUMBERS, numbers, strict=True):
            show[_SHOWS[is_smooth].renamed[name]] = value
        show.draw()
        gloo.flush()  # so that a software renderer shades this while the next frame is planned
        self.frames.read_ahead(renderer)
