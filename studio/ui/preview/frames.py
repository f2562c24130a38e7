"""The preview's frames. While pictures or clips are read, the last frame stays up."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass
from time import perf_counter

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from vispy import gloo

from studio.model.errors import StudioError
from studio.model.project import Layer, Project, Size, Use
from studio.render.nodes import NOTHING, Node, Pass, Upload, inputs_first
from studio.render.plan import plan_frame, plan_use
from studio.render.renderer import Renderer
from studio.ui.editor import Editor
from studio.ui.preview import views

_reader = ThreadPoolExecutor(1, "preview")


@dataclass
class _Frame:
    plan: Node
    size: Size
    problems: list[str]


class FrameSource(QObject):
    loaded = Signal()  # from the reading thread
    drawn = Signal()
    problems_changed = Signal(list)

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._problems: list[str] = []
        self._picture: gloo.Texture2D | None = None
        self._waiting: tuple[_Frame, Future[None]] | None = None
        self._failed = b""
        self._shown: object = None

    @property
    def busy(self) -> bool:
        return self._waiting is not None

    def reset(self) -> None:
        if self._waiting:
            wait([self._waiting[1]])
        self._picture = self._waiting = None

    def picture(self, renderer: Renderer, size: Size) -> gloo.Texture2D | None:
        """The frame at the playhead, or the latest whose pictures have been read."""
        if self._waiting:
            frame, reading = self._waiting
            if not reading.done():
                return self._picture
            self._waiting = None
            self._draw(renderer, frame)
        problems: list[str] = []
        plan = plan_frame(self._editor.project, self._editor.time, size, problems)
        frame = _Frame(views.viewed(self._editor, plan, size), size, problems)
        if frame.plan.key != self._failed and (uploads := renderer.lacks(frame.plan)):
            self._waiting = frame, _reader.submit(self._read, uploads)
            self._waiting[1].add_done_callback(lambda _: self.loaded.emit())
        elif frame.plan.key != self._failed:
            self._draw(renderer, frame)
        return self._picture

    def _read(self, uploads: list[Upload]) -> None:
        for upload in uploads:
            upload.load()  # a failure shows when the renderer tries again

    def _draw(self, renderer: Renderer, frame: _Frame) -> None:
        try:
            self._picture, self._failed = self._measured(renderer, frame), b""
        except StudioError as error:
            self._picture, self._failed = None, frame.plan.key
            frame.problems.append(str(error))
        self.report(frame.problems)
        self.drawn.emit()

    def _measured(self, renderer: Renderer, frame: _Frame) -> gloo.Texture2D:
        inspection = self._editor.inspection
        state = frame.plan.key, inspection.view, inspection.needs_true_pixels
        if self._picture is not None and state == self._shown:
            return self._picture
        start = perf_counter()
        picture = renderer.texture(frame.plan, frame.size)
        gloo.finish()
        inspection.frame_seconds = perf_counter() - start
        exact = inspection.needs_true_pixels and frame.size == self._editor.project.size
        inspection.pixels = renderer.pixels(frame.plan, frame.size) if exact else None
        if inspection.view == "aliasing" and inspection.pixels is not None:
            picture = renderer.texture(
                views.heat_map(self._editor, renderer, inspection.pixels), frame.size
            )
        self._shown = state
        QTimer.singleShot(0, inspection, inspection.measured.emit)  # not from inside a paint
        return picture

    def try_drawing(self, renderer: Renderer, project: Project, effect_id: str, size: Size) -> None:
        """Raises if the shader is broken. If not, the frame is ready for when it is asked for."""
        plan = plan_frame(project, self._editor.time, size, [])
        passes = (node for node in inputs_first(plan) if isinstance(node, Pass))
        if not any(node.variant.effect.id == effect_id for node in passes):  # not at the playhead
            use = Use(effect_id)
            layer = Layer(name="", duration=1.0, content=use)
            inputs = dict.fromkeys(project.effect(effect_id).inputs, NOTHING)
            plan = plan_use(replace(project, size=size), layer, use, 0, inputs, {})
        self._shown = None
        renderer.texture(plan, size)

    def report(self, problems: list[str]) -> None:
        if problems != self._problems:
            self._problems = problems
            self.problems_changed.emit(problems)
