"""Reads the preview's pictures off the window's thread, and a slide before it is due."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from studio.foundation.geometry import Size
from studio.media.playheads import Playheads
from studio.render.gl.renderer import Renderer
from studio.render.plan.nodes import Node, Upload, uploads_of
from studio.render.plan.planner import plan_frame
from studio.ui.state.editor import Editor

_SECONDS_AHEAD, _MOST_EARLY = 1.5, 4
_now, _later = ThreadPoolExecutor(1, "preview"), ThreadPoolExecutor(1, "preview-ahead")


class Loader:
    def __init__(self) -> None:
        self._early: dict[bytes, Upload] = {}
        self._looked_at = -1
        self._playheads = Playheads()

    def load(self, upload: Upload) -> Future[Any]:
        """Loads finish in the order in which they were asked for."""
        if early := self._early.pop(upload.key, None):
            upload.make = lambda _: early.load()
        return upload.load_on(_now, self._playheads)

    def keep_clips_of(self, plan: Node | None) -> None:
        """Close the clips that this frame does not show."""
        uses = {upload.use for upload in uploads_of(plan)} if plan else set()
        self._playheads.keep_only(uses)

    def look_ahead(self, editor: Editor, renderer: Renderer, size: Size) -> None:
        if (half_second := int(2 * editor.time)) == self._looked_at:
            return
        self._looked_at = half_second
        time = (editor.time + _SECONDS_AHEAD * editor.playback.speed) % editor.project.duration
        self.load_stills_early(renderer, plan_frame(editor.project, time, size, []))

    def load_stills_early(self, renderer: Renderer, plan: Node) -> list[Future[Any]]:
        stills = (one for one in renderer.lacks(plan) if one.media and not one.media.is_clip)
        if new := {one.key: one for one in stills if one.key not in self._early}:
            kept = max(_MOST_EARLY, len(new))
            self._early = dict([*self._early.items(), *new.items()][-kept:])
        return [one.load_on(_later, self._playheads) for one in new.values()]
