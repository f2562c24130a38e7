"""Feedback: stepping each history on from the nearest state that is known of it."""

import math
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from time import perf_counter

import numpy as np
from vispy import gloo

from studio.foundation.background import Pending, may_wait
from studio.media.playheads import Playheads
from studio.render.gl.checkpoints import Checkpoints
from studio.render.gl.context import GlooContext
from studio.render.gl.graphs import Graphs
from studio.render.gl.painter import Painter
from studio.render.gl.surfaces import Pool, Surface
from studio.render.plan.nodes import Remembered, Upload, uploads_of
from studio.render.plan.steps import plan_step
from studio.scene.history import History

PATIENCE = 0.04  # seconds of stepping, before a window gets its turn
_SPARE_STATES = 2

_Place = tuple[bytes, int]  # a history's key, and a step


class CatchingUp(Pending):
    """Feedback has more steps left. The frame at `time`, if there is one, needs only the next."""

    def __init__(self, time: float | None) -> None:
        done: Future[None] = Future()
        done.set_result(None)
        super().__init__(done)
        self.time = time


class _Run:
    """What the steps of one history share."""

    def __init__(self, graphs: Graphs) -> None:
        self.graphs, self.playheads = graphs, Playheads()

    def take_in(self, uploads: Iterable[Upload]) -> None:
        for upload in uploads:
            self.graphs.take_in(upload, lambda one: one.make(self.playheads.of(one.use)))


class Memory:
    def __init__(self, context: GlooContext, most_turns: float, checkpoint_bytes: int) -> None:
        self._gl, self._pool = context, Pool(context.driver.largest_texture)
        self._painter = Painter(context, self._pool, most_turns)
        self.checkpoints = Checkpoints(checkpoint_bytes)
        self._states: OrderedDict[_Place, dict[str, Surface]] = OrderedDict()
        self._runs: dict[bytes, _Run] = {}
        self._goals: list[_Place] = []  # of this frame, and of the steps that are under way
        self._in_use: set[bytes] = set()
        self._deadline = math.inf
        self.steps_taken = 0

    def recall(self, leaves: Iterable[Upload]) -> dict[bytes, Surface]:
        """The textures of those leaves that are remembered, which last until the next call.

        Inside `without_waiting`, this raises CatchingUp rather than take long.
        """
        wanted = [one for one in leaves if isinstance(one, Remembered)]
        self._forget({(one.history.key, one.step) for one in wanted})
        self._deadline = math.inf if may_wait() else perf_counter() + PATIENCE
        return self._reach(wanted)

    def _forget(self, goals: set[_Place]) -> None:
        """All but the latest few states: those of this frame, the last, and one on the way."""
        keys = {key for key, _ in goals}
        room = 2 * max(len(self._in_use | keys), len(goals)) + _SPARE_STATES
        for place in [place for place in self._states if place not in goals][:-room]:
            self._drop(place)
        held = {key for key, _ in self._states}
        for key in list(self._runs):
            if key not in self._in_use | keys:
                self._runs[key].playheads.close()
            if key not in held:
                self._runs.pop(key).playheads.close()
        self._in_use = keys

    def _drop(self, place: _Place) -> None:
        for surface in set(self._states.pop(place).values()):
            self._pool.give_back(surface)

    def _reach(self, wanted: list[Remembered]) -> dict[bytes, Surface]:
        places = [(one.history.key, one.step) for one in wanted]
        depth, last_time = len(self._goals), math.inf
        self._goals += places
        self._in_use |= {key for key, _ in places}
        try:
            while behind := [one for one in wanted if not self._has(one)]:
                # The one that lags goes first, so that what one feeds another is still at hand.
                step, goal = min(
                    ((self._next_step(one), one) for one in behind),
                    key=lambda pair: pair[1].history.time_of(pair[0]),
                )
                time = goal.history.time_of(step)
                if time > last_time and self._is_overdue():
                    is_seen = not depth and time >= max(goal.history.shows_from, 0)
                    raise CatchingUp(time if is_seen else None)
                self._take(goal.history, step, whole=step == goal.step or len(set(places)) > 1)
                last_time = time
        finally:
            del self._goals[depth:]
        for place in places:
            self._states.move_to_end(place)
        return {one.key: self._states[one.history.key, one.step][one.name] for one in wanted}

    def _is_overdue(self) -> bool:
        if self._deadline < math.inf:
            gloo.finish()  # or the time of a GPU's work would not count
        return perf_counter() > self._deadline

    def _has(self, wanted: Remembered) -> bool:
        return wanted.name in self._states.get((wanted.history.key, wanted.step), ())

    def _next_step(self, goal: Remembered) -> int:
        key = goal.history.key
        known = [
            *(step for one, step in self._states if one == key),
            *self.checkpoints.steps_of(key),
        ]
        return 1 + max((step for step in known if step < goal.step), default=-1)

    def _take(self, history: History, step: int, whole: bool) -> None:
        key, last = history.key, (history.key, step - 1)
        if step and last not in self._states:
            self._states[last] = self._restored(*last)
        before = {
            name: Remembered.of(history, step - 1, name) for name in self._states.get(last, ())
        }
        lent = {node.key: self._states[last][name] for name, node in before.items()}
        plan = plan_step(history, step, before, whole)
        run = self._runs.setdefault(key, _Run(Graphs(self._pool, self._painter)))
        leaves = [one for one in run.graphs.leaves(plan) if one.key not in lent]
        lent |= self._reach([one for one in leaves if isinstance(one, Remembered)])
        run.take_in(leaves)
        textures = run.graphs.inputs_of(plan, lent)
        state = {name: textures[node.key] for name, node in plan.inputs.items()}
        for node in plan.sources:
            run.graphs.kept.pop(node.key, None)
        run.graphs.trim()
        run.playheads.keep_only({one.use for one in uploads_of(plan)})
        if (key, step) in self._states:
            self._drop((key, step))
        self._states[key, step] = state
        if last in self._states and last not in self._goals:
            self._drop(last)
        self._pool.end_frame()
        self.steps_taken += 1
        if (step + 1) % math.ceil(history.project.fps) == 0:
            self._save(history, step, state)

    def _save(self, history: History, step: int, state: Mapping[str, Surface]) -> None:
        if step in self.checkpoints.steps_of(history.key):
            return
        passes = history.project.effect(history.project.tree.find(history.use_id)[1].effect).passes
        pictures = {}
        for name, surface in state.items():
            if passes[name].feedback:
                with surface.framebuffer:
                    dtype = np.uint8 if surface.format == "rgba8" else np.float32
                    pictures[name] = surface.format, self._gl.read_pixels(surface.size, dtype)
        self.checkpoints.save(history.key, step, pictures, self._in_use)

    def _restored(self, key: bytes, step: int) -> dict[str, Surface]:
        loaded = self.checkpoints.load(key, step)
        return {
            name: self._pool.holding(pixels, format) for name, (format, pixels) in loaded.items()
        }
