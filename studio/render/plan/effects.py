"""The passes of one effect: its own, and those of the pictures that it reads."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from typing import NamedTuple

from studio.foundation import limits
from studio.foundation.geometry import (
    Box,
    Size,
    frame_box,
)
from studio.library.passes import has_own_grid
from studio.media.fitting import Window, fitted_box, texture_size
from studio.render.plan.channels import textures
from studio.render.plan.derived import derive, is_blur, with_pace
from studio.render.plan.images import (
    Image,
    resampled,
    whole_pixel_shift,
)
from studio.render.plan.nodes import (
    NOTHING,
    Node,
    Remembered,
    media_upload,
    table_upload,
)
from studio.render.plan.passes import View, core_pass, make_pass
from studio.render.plan.tables import table_node
from studio.scene.history import history_at
from studio.scene.resolved import (
    Applied,
    Frame,
)


def footage(frame: Frame, whole: Box, rect: Box, use: object, repeat: int = 1) -> Node:
    """The part in `rect` of a picture that lies over `whole`."""
    window = Window.onto(whole, rect)
    small = replace(window, size=(window.size[0] // repeat, window.size[1] // repeat))
    node = media_upload(frame.media, frame.number, small, use)
    return node if repeat == 1 else core_pass("repeat", node, rect.size, factor=float(repeat))


class Call(NamedTuple):
    """An effect, and the pictures that it is given, which lie in `source`."""

    applied: Applied
    given: Mapping[str, Node]
    source: View
    frame: Box
    reach: float | None = None

    @property
    def density(self) -> float:
        return math.sqrt(abs(self.source.matrix.determinant))

    @property
    def time(self) -> float:
        return self.applied.moment.time if self.applied.moment else 0.0

    def over_frame(self, density: float) -> "Call":
        """The same, with its pictures exactly over its frame."""
        whole = View.of(size := _size_of(self.frame, density))
        given = {name: _moved(node, self.source, whole) for name, node in self.given.items()}
        return self._replace(given=given, source=whole, frame=frame_box(size))


_noted: ContextVar[tuple[str, list[Call]] | None] = ContextVar("noted", default=None)


@contextmanager
def noting_calls(use_id: str) -> Iterator[list[Call]]:
    """In this block one use of an effect is not planned, and what it is given is noted."""
    calls: list[Call] = []
    token = _noted.set((use_id, calls))
    try:
        yield calls
    finally:
        _noted.reset(token)


def _size_of(frame: Box, density: float) -> Size:
    density = min(density, limits.FRAME_SIDE / max(frame.width, frame.height))
    return max(round(frame.width * density), 1), max(round(frame.height * density), 1)


def _moved(node: Node, source: View, view: View, clip: Box | None = None) -> Node:
    """A picture that lies in `source`, as it is seen in another view."""
    is_there = whole_pixel_shift(source.to_pixels, view.to_pixels) == (0, 0)
    if is_there and view.rect.size == source.rect.size and (not clip or clip.holds(view.seen)):
        return node
    return resampled(Image(node, source.rect), source.matrix, view, clip)


def _at_step(applied: Applied, step: int) -> Applied:
    return replace(applied, clocks={**applied.clocks, "frame_index": step})


class EffectPlanner:
    def __init__(self, frame: Box, supersample: int = 1) -> None:
        self._frame, self._supersample = frame, supersample

    def plan(
        self,
        applied: Applied,
        given: Mapping[str, Node],
        view: View,
        source: View | None = None,
        frame: Box | None = None,
        clip: Box | None = None,
        reach: tuple[float, float] | None = None,
        fused: Sequence[str] = (),
    ) -> Node:
        """The pass of an effect, with its own and its derived pictures put in `source`."""
        effect, source, frame = applied.effect, source or view, frame or self._frame
        call = Call(applied, given, source, frame, reach and max(reach))
        if effect.passes:
            call = call._replace(applied=with_pace(applied, call.density))
        if (noted := _noted.get()) and noted[0] == applied.id:
            noted[1].append(call)
            return NOTHING
        if effect.programs and effect.passes:
            node, whole = self._shown(call, [*effect.passes][-1])
            return _moved(node, whole, view, clip)
        applied, inputs = self._inputs(call)
        fused = [*fused, *(name for name in effect.passes if not has_own_grid(effect.passes, name))]
        if is_blur(effect):
            inputs["source"] = NOTHING  # so that it need not be made at its full size
        return make_pass(
            effect,
            applied.values,
            inputs,
            view,
            applied.clocks,
            frame=frame,
            source=source,
            clip=clip,
            fused=() if effect.custom else fused,
            sizes=applied.sizes,
        )

    def step(
        self, call: Call, density: float, step: int, before: Mapping[str, Node]
    ) -> dict[str, Node]:
        """The passes of one step of feedback, which lie over the frame whatever is seen of it."""
        call = call._replace(applied=_at_step(call.applied, step)).over_frame(density)
        pictures = self._derived(call, before)
        return {name: pictures[name] for name in call.applied.effect.passes}

    def pass_alone(self, call: Call, name: str, size: Size) -> Node:
        node, whole = self._shown(call, name)
        return _moved(node, View.of(whole.rect.size), View.of(size))

    def _shown(self, call: Call, name: str) -> tuple[Node, View]:
        """One pass in linear light, and the view of the whole frame that it fills."""
        applied, effect = call.applied, call.applied.effect
        if effect.has_feedback:
            _, passes, whole = self._remembered(call)
        else:
            call = call.over_frame(call.density)
            passes, whole = self._derived(call), call.source
        size, has_alpha = whole.rect.size, effect.dialect != "shadertoy"
        if applied.effect.programs:
            return core_pass("from-browser", passes[name], size, has_alpha=has_alpha), whole
        return core_pass("resample", passes[name], size, reads="one"), whole

    def _remembered(self, call: Call) -> tuple[int, dict[str, Node], View]:
        """Feedback is drawn at the project's size, so that a preview has the export's past."""
        applied = call.applied
        assert applied.moment
        history, step = history_at(applied.moment, applied.id)
        passes: dict[str, Node] = {
            name: Remembered.of(history, step, name) for name in applied.effect.passes
        }
        return step, passes, View.of(_size_of(call.frame, history.project.size[1]))

    def _inputs(self, call: Call) -> tuple[Applied, dict[str, Node]]:
        """The pictures of the effect's own pass, and the effect as that pass has it."""
        applied = call.applied
        if applied.effect.has_channels:
            call = call.over_frame(call.density)
            return applied, textures(applied, "", call.given, call.source.rect.size)
        if not applied.effect.has_feedback:
            return applied, self._derived(call)
        step, passes, whole = self._remembered(call)
        moved = {name: _moved(node, whole, call.source) for name, node in passes.items()}
        return _at_step(applied, step), self._given(call) | moved

    def _derived(self, call: Call, before: Mapping[str, Node] | None = None) -> dict[str, Node]:
        applied, pictures = call.applied, self._given(call)
        if not applied.effect.passes:
            return pictures
        return derive(applied, pictures, call.source, call.frame, call.reach, before)

    def _given(self, call: Call) -> dict[str, Node]:
        """All its pictures but those of its passes."""
        applied, effect, source, density = (
            call.applied,
            call.applied.effect,
            call.source,
            call.density,
        )
        if effect.has_channels:
            return dict(call.given)
        inputs = {**call.given, **self._pictures(applied, source, call.frame, density)}
        for name, table in applied.tables.items():
            inputs[name] = table_node(table, density, lambda one, at: self.plan(one, {}, at))
        if effect.metal and effect.metal.samples_layer:
            shaded = "to" if applied.values.get("applies_to") == "incoming" else "from"
            shaded = "source" if effect.role == "filter" else shaded
            inputs["encoded"] = core_pass("encode", inputs[shaded], source.rect.size)
        return inputs

    def _pictures(
        self, applied: Applied, view: View, frame: Box, density: float
    ) -> dict[str, Node]:
        """Those that its parameters name."""
        found: dict[str, Node] = {}
        preparations = {one.glsl: one.prepare for one in applied.effect.special_params}
        for name, picture in applied.pictures.items():
            use = applied.id, name
            if not picture:
                found[name] = NOTHING
            elif preparations[name]:
                size = round(frame.width * density), round(frame.height * density)
                found[name] = table_upload(preparations[name], picture.media, picture.number, size)
            elif applied.effect.metal:  # it reads a picture in its own pixels
                whole = Box(0, 0, *texture_size(picture.media.size))
                found[name] = footage(picture, whole, whole, use)
            else:
                found[name] = self._map(picture, view, frame, density, use)
        return found

    def _map(self, picture: Frame, view: View, frame: Box, density: float, use: object) -> Node:
        """A parameter's picture, which covers the frame."""
        size = _size_of(frame, density)
        repeat = self._supersample if all(side % self._supersample == 0 for side in size) else 1
        whole = fitted_box(picture.media.size, size, "cover")
        return _moved(footage(picture, whole, Box(0, 0, *size), use, repeat), View.of(size), view)
