"""The preview's frames. While pictures or clips are read, the last frame stays up."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal
from vispy import gloo

from studio.model.errors import StudioError
from studio.model.project import Size
from studio.render.nodes import Node, Upload
from studio.render.plan import plan_frame
from studio.render.renderer import Renderer
from studio.ui.editor import Editor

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
        frame = _Frame(
            plan_frame(self._editor.project, self._editor.time, size, problems), size, problems
        )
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
            self._picture, self._failed = renderer.texture(frame.plan, frame.size), b""
        except StudioError as error:
            self._picture, self._failed = None, frame.plan.key
            frame.problems.append(str(error))
        self.report(frame.problems)
        self.drawn.emit()

    def report(self, problems: list[str]) -> None:
        if problems != self._problems:
            self._problems = problems
            self.problems_changed.emit(problems)
