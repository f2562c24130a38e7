"""The preview's frames. While pictures or clips are read, the last frame stays up."""

from concurrent.futures import Future, wait
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from time import perf_counter
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, QTimer, Signal
from vispy import gloo

from studio.document.layer import Generator, Layer
from studio.document.project import Project
from studio.foundation.background import Pending, without_waiting
from studio.foundation.colour import Pixels
from studio.foundation.errors import StudioError
from studio.foundation.fingerprints import fingerprint
from studio.foundation.geometry import Size
from studio.library.trial import vet
from studio.render.gl.context import Texture
from studio.render.gl.memory import CatchingUp
from studio.render.gl.renderer import Renderer
from studio.render.plan.nodes import NOTHING, Node, passes_of, uploads_of
from studio.render.plan.planner import plan_effect, plan_frame
from studio.render.plan.replanning import Replanner
from studio.ui.panels.preview import views, watching
from studio.ui.panels.preview.loader import Loader
from studio.ui.panels.preview.pace import WORTH_KEEPING, LoopCache, Pace
from studio.ui.state.editor import Editor

_GLIMPSING, _LONGEST_WAIT = 0.25, 0.5  # the share of the time, and seconds between two


@dataclass
class _Frame:
    plan: Node
    size: Size
    problems: list[str]
    time: float | None  # set if it may be kept for the next loop
    project: Project
    had_to_load: bool = False
    not_while: float | None = None  # it is read ahead, and waits for the playhead to leave this


class FrameSource(QObject):
    stale = Signal()  # there may be a newer frame to show
    drawn = Signal()
    problems_changed = Signal(list)

    def __init__(self, editor: Editor, parent: QObject) -> None:
        super().__init__(parent)
        self._editor = editor
        self._problems: list[str] = []
        self._picture: gloo.Texture2D | None = None
        self._waiting: tuple[_Frame, Future[Any]] | None = None
        self._next_size: Size | None = None  # set while the next frame is to be read ahead
        self._sizes = (0, 0), (0, 0)  # the size on show, and that at which frames are drawn for it
        self._refitting: tuple[Size, list[Future[Any]]] | None = None
        self._failed = b""
        self._shown: object = None
        self.pace, self.loop = Pace(), LoopCache(editor.playback.set_cached)
        self._replayed: Texture | None = None
        self._loader, self.planner = Loader(), Replanner()
        self._opening: Future[Any] | None = None  # a file or a shader that the frame needs
        self._files_shown: dict[Path, str] = {}
        self._notes: list[str] = []
        # Other threads never signal, since the window may be gone when they finish.
        self._polling = QTimer(self, interval=2)
        self._polling.timeout.connect(self._poll)
        editor.files.changed.connect(self.stale)
        editor.files.looked.connect(self._check_files)
        self._moving = False
        self._next_glimpse = 0.0  # of feedback that is catching up
        self._rest = QTimer(self, singleShot=True, interval=180)
        self._rest.timeout.connect(self._come_to_rest)
        for signal in (editor.changed, editor.playback.moved, editor.playback.state_changed):
            signal.connect(self._note_motion)

    def _note_motion(self) -> None:
        """One change alone is not motion, and is drawn sharp at once."""
        self._moving = self._rest.isActive()
        self._rest.start()

    def _come_to_rest(self) -> None:
        self._moving = False
        self.stale.emit()

    def _poll(self) -> None:
        awaited = self._opening or (self._waiting and self._waiting[1])
        if not awaited or awaited.done():
            self._polling.stop()
            self.stale.emit()

    def _check_files(self) -> None:
        """The watch does not look inside sequences, so the frame's own files are checked here."""
        if any(fingerprint(path) != was for path, was in self._files_shown.items()):
            self.stale.emit()

    @property
    def busy(self) -> bool:
        loading = self._opening is not None or (self._waiting is not None and not self._is_early)
        return loading or (self._moving and not self._editor.playback.speed)

    @property
    def _is_early(self) -> bool:
        """Whether the frame that is being read is the next one of this playback."""
        if not (self._waiting and self._editor.playback.speed):
            return False
        frame, editor = self._waiting[0], self._editor
        return frame.not_while == editor.time and frame.project is editor.project

    def reset(self) -> None:
        if self._waiting:
            wait([self._waiting[1]])
        self._picture = self._waiting = self._replayed = None
        self._loader.keep_clips_of(None)

    def picture(self, renderer: Renderer, size: Size) -> gloo.Texture2D | None:
        """The frame at the playhead, or the latest whose pictures have been read."""
        self._opening = self._next_size = None
        with without_waiting():
            try:
                picture, reached = self._latest(renderer, size), None
            except Pending as pending:
                reached = pending.time if isinstance(pending, CatchingUp) else None
                if reached is not None:
                    self._draw_on_the_way(renderer, reached, size)
                picture, self._opening = self._picture, pending.future
                self._polling.start()
        self._editor.inspection.catch_up_to(reached)
        return picture

    def _draw_on_the_way(self, renderer: Renderer, time: float, size: Size) -> None:
        """While feedback catches up with the playhead, the frames that it passes are shown."""
        project, began = self._editor.project, perf_counter()
        if began < self._next_glimpse and not self._editor.playback.speed:
            return
        frame = project.frame_at(time % project.duration if project.loop else time)
        with suppress(Pending):
            self._draw(renderer, self._planned(project.frame_time(frame), size))
        self._next_glimpse = began + min((perf_counter() - began) / _GLIMPSING, _LONGEST_WAIT)

    def _latest(self, renderer: Renderer, size: Size) -> gloo.Texture2D | None:
        editor, playing, on_time = self._editor, bool(self._editor.playback.speed), False
        if self._waiting:
            frame, reading = self._waiting
            if self._is_early:
                return self._picture
            if not reading.done():
                self._polling.start()
                return self._picture
            self._waiting = None
            on_time = playing and frame.time == editor.time and frame.project is editor.project
            if frame.not_while is None or (playing and frame.not_while != editor.time):
                self._draw(renderer, frame)
        self.loop.showing((editor.project, size))

        def key_at(kept_size: Size) -> bytes:
            return plan_frame(editor.project, editor.time, kept_size, []).key

        if (
            self._is_looping
            and not on_time
            and (kept := self.loop.get(editor.time, key_at)) is not None
        ):
            return self._replay(kept)
        if (playing or self._moving) and not editor.inspection.needs_true_pixels:
            size = self._size_in_motion(renderer, size)
        else:
            self._sizes, self._refitting = (size, size), None
        if playing:
            with suppress(Pending):
                self._loader.look_ahead(editor, renderer, size)
        if on_time:
            self._next_size = size
        else:
            frame = self._planned(editor.time, size)
            if frame.plan.key != self._failed and self._start_reading(renderer, frame):
                self._polling.start()
            elif frame.plan.key != self._failed:
                self._draw(renderer, frame)
        return self._picture

    def _size_in_motion(self, renderer: Renderer, full: Size) -> Size:
        """It changes only once the pictures are fitted for that, so that nothing freezes."""
        editor, (last_full, last) = self._editor, self._sizes
        size = self.pace.size_in_motion(full, editor.project.fps)
        if size != last and full == last_full:
            if not (self._refitting and self._refitting[0] == size):
                plan = plan_frame(editor.project, editor.time, size, [])
                self._refitting = size, self._loader.load_stills_early(renderer, plan)
            if not all(load.done() for load in self._refitting[1]):
                return last
        self._sizes, self._refitting = (full, size), None
        return size

    @property
    def _is_looping(self) -> bool:
        return bool(self._editor.playback.speed) and self._editor.inspection.is_plain

    @property
    def _is_in_motion(self) -> bool:
        editor = self._editor
        return bool(editor.playback.speed) or self._moving or editor.project is not editor.committed

    def _planned(self, time: float, size: Size) -> _Frame:
        editor, problems = self._editor, list[str]()
        in_a_drag = editor.project is not editor.committed
        plan = self.planner.plan(editor.project, time, size, problems, in_a_drag)
        plan = views.viewed(editor, plan, size)
        self._files_shown = {p: v for one in uploads_of(plan) for p, v in one.files.items()}
        if not editor.playback.speed:
            editor.files.follow_frame(set(self._files_shown))
        self._loader.keep_clips_of(plan)
        return _Frame(plan, size, problems, time if self._is_looping else None, editor.project)

    def _start_reading(self, renderer: Renderer, frame: _Frame) -> bool:
        """Returns whether the frame lacks any pictures."""
        if loads := [self._loader.load(upload) for upload in renderer.lacks(frame.plan)]:
            self._waiting, frame.had_to_load = (frame, loads[-1]), True
        return bool(loads)

    def read_ahead(self, renderer: Renderer) -> None:
        """Read a playing clip one frame ahead, so that each frame takes one paint and not two."""
        editor, playback, size = self._editor, self._editor.playback, self._next_size
        if not (size and playback.speed == 1 and self._is_looping):
            return
        following = playback.frame + 1
        time = editor.project.frame_time(following)
        if following in islice(playback.frames_to_come(), 2) and time not in self.loop:
            with suppress(Pending), without_waiting():
                frame = self._planned(time, size)
                frame.not_while = editor.time
                self._start_reading(renderer, frame)

    def _replay(self, pixels: Pixels) -> gloo.Texture2D:
        if self._replayed is None or self._replayed.shape != pixels.shape:
            self._replayed = Texture(
                pixels.shape, "rgba", internalformat="rgba8", interpolation="linear"
            )
        self._replayed.write(pixels)
        self._picture, self._shown = self._replayed, None
        self.drawn.emit()
        return self._replayed

    def _draw(self, renderer: Renderer, frame: _Frame) -> None:
        try:
            self._picture, self._failed = self._measured(renderer, frame), b""
        except StudioError as error:
            self._picture, self._failed = None, frame.plan.key
            frame.problems.append(str(error))
        notes = [note for one in uploads_of(frame.plan) for note in one.notes]
        if frame.problems != self._problems or notes != self._notes:
            self._notes = notes
            self._editor.files.look()  # drawing has found out something about the files
        self.report(frame.problems)
        self.drawn.emit()

    def _measured(self, renderer: Renderer, frame: _Frame) -> gloo.Texture2D:
        inspection = self._editor.inspection
        # A heat map can take seconds, so the plain picture stands in while things move.
        view = (
            "picture" if inspection.view == "aliasing" and self._is_in_motion else inspection.view
        )
        state = frame.plan.key, view, inspection.watch, inspection.needs_true_pixels
        if self._picture is not None and state == self._shown:
            return self._picture
        start = perf_counter()
        renderer.catch_up(frame.plan)  # which costs the same at any size, so the pace leaves it out
        gloo.finish()
        caught_up = perf_counter()
        frame.plan = watching.measured(self._editor, renderer, frame.plan, frame.size)
        picture = renderer.texture(frame.plan, frame.size)
        gloo.finish()
        inspection.frame_seconds = perf_counter() - start
        self.pace.record(perf_counter() - caught_up, frame.size)
        costly = frame.had_to_load or inspection.frame_seconds > WORTH_KEEPING
        current = frame.project is self._editor.project and not frame.problems
        if frame.time is not None and costly and current and self.loop.has_room(frame.size):
            self.loop.put(frame.time, frame.plan.key, renderer.pixels(frame.plan, frame.size))
        exact = inspection.needs_true_pixels and frame.size == self._editor.project.size
        inspection.pixels = renderer.pixels(frame.plan, frame.size) if exact else None
        if view == "aliasing" and inspection.pixels is not None:
            picture = renderer.texture(
                views.heat_map(self._editor, renderer, inspection.pixels), frame.size
            )
        self._shown = state
        QTimer.singleShot(0, inspection, inspection.measured.emit)  # not from inside a paint
        return picture

    def try_drawing(self, renderer: Renderer, project: Project, effect_id: str, size: Size) -> None:
        """Draw a frame with a shader, to have it ready. Raises StudioError if it is broken."""
        vet(project.effect(effect_id))
        plan = plan_frame(project, self._editor.time, size, [])
        if not any(node.variant.effect.id == effect_id for node in passes_of(plan)):
            use = Generator(effect_id)  # it is not at the playhead, so it is drawn alone
            layer = Layer(name="", duration=1.0, content=use)
            inputs = dict.fromkeys(project.effect(effect_id).inputs, NOTHING)
            plan = plan_effect(
                replace(project, size=size, layers=(layer,)), layer, use, 0, inputs, {}
            )
        self._shown = None
        with suppress(CatchingUp):  # its first step has shown that it works
            renderer.texture(plan, size)

    def report(self, problems: list[str]) -> None:
        if problems != self._problems:
            self._problems = problems
            self.problems_changed.emit(problems)
