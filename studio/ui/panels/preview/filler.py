"""Fills the loop cache while the user does nothing, so that the first playback is smooth too."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from time import perf_counter
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from studio.foundation.background import Pending, without_waiting
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.render.gl.renderer import Renderer
from studio.render.plan.nodes import Node
from studio.render.plan.planner import plan_frame
from studio.ui.panels.preview import pace
from studio.ui.panels.preview.loader import Loader
from studio.ui.state.editor import Editor

IDLE_MS = 1000
_STEP_MS = 4
_LEAST_FPS = 12  # it draws on the window's thread, which must answer at least this often
_LONGEST = 0.5  # seconds; frames that are slower even than this are left alone
_MOST_CHEAP = 3  # frames in a row that are not worth keeping, before it gives up


class _Next(NamedTuple):
    time: float
    plan: Node
    size: Size
    loading: Future[Any] | None


class Filler(QObject):
    def __init__(
        self,
        editor: Editor,
        loop: pace.LoopCache,
        canvas: Callable[[], tuple[Renderer, Size] | None],
        parent: QObject,
    ) -> None:
        """`canvas` makes the GL context current, and gives a renderer and the size on show."""
        super().__init__(parent)
        self._editor, self._loop, self._canvas = editor, loop, canvas
        self._loader, self._pace = Loader(), pace.Pace()
        self._next: _Next | None = None
        self._cheap = 0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._step)

    def wait_for_rest(self) -> None:
        self._next, self._cheap = None, 0
        self._timer.start(IDLE_MS)

    def stop(self) -> None:
        self._timer.stop()
        if self._next and self._next.loading:
            wait([self._next.loading])
        self._next = None
        self._loader.keep_clips_of(None)

    def _is_at_rest(self) -> bool:
        editor, inspection = self._editor, self._editor.inspection
        if editor.playback.speed or editor.is_exporting or editor.project is not editor.committed:
            return False
        return (
            inspection.is_plain
            and inspection.frame_seconds < _LONGEST
            and not QApplication.activeModalWidget()
        )

    def _step(self) -> None:
        try:
            with without_waiting():
                going_on = self._is_at_rest() and self._fill()
        except (Pending, StudioError):  # the preview says what is wrong, when it gets there
            going_on = False
        if going_on:
            self._timer.start(_STEP_MS)
        else:
            self.stop()

    def _fill(self) -> bool:
        """Take one step. Returns whether there is more to do."""
        if not (canvas := self._canvas()):
            return False
        renderer, size = canvas
        self._loop.showing((self._editor.project, size))
        self._next = self._next or self._planned(renderer, size)
        if self._next is None:
            return False
        time, plan, size, loading = self._next
        if loading and not loading.done():
            return True
        start, self._next = perf_counter(), None
        pixels = renderer.pixels(plan, size)
        seconds = perf_counter() - start
        self._pace.record(seconds, size)
        self._loop.put(time, plan.key, pixels)
        self._cheap = 0 if loading or seconds > pace.WORTH_KEEPING else self._cheap + 1
        return self._cheap < _MOST_CHEAP and seconds < _LONGEST

    def _planned(self, renderer: Renderer, full: Size) -> _Next | None:
        """The next frame from the playhead on that the cache lacks."""
        editor, size = self._editor, self._pace.size_in_motion(full, _LEAST_FPS)
        times = map(editor.project.frame_time, editor.playback.frames_to_come())
        time = next((time for time in times if time not in self._loop), None)
        if time is None or not self._loop.has_room(size):
            return None
        problems: list[str] = []
        plan = plan_frame(editor.project, time, size, problems)
        if problems:
            return None
        self._loader.keep_clips_of(plan)
        loads = [self._loader.load(upload) for upload in renderer.lacks(plan)]
        return _Next(time, plan, size, loads[-1] if loads else None)
