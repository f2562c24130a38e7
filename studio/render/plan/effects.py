"""The passes of one effect: its own, and those of the pictures that it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from studio.foundation.geometry import Box
from studio.library.passes import has_own_grid
from studio.media.fitting import Window, fitted_box, texture_size
from studio.render.plan.calls import Call, is_noted, size_of
from studio.render.plan.channels import textures
from studio.render.plan.derived import derive, is_blur, with_pace
from studio.render.plan.images import moved
from studio.render.plan.nodes import NOTHING, Node, media_upload, table_upload
from studio.render.plan.passes import View, core_pass, make_pass
from studio.render.plan.tables import table_node
from studio.scene.resolved import Applied, Frame


def footage(frame: Frame, whole: Box, rect: Box, use: object, repeat: int = 1) -> Node:
    """The part in `rect` of a picture that lies over `whole`."""
    window = Window.onto(whole, rect)
    small = replace(window, size=(window.size[0] // repeat, window.size[1] // repeat))
    node = media_upload(frame.media, frame.number, small, use)
    return node if repeat == 1 else core_pass("repeat", node, rect.size, factor=float(repeat))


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
        if is_noted(call):
            return NOTHING
        if effect.programs and effect.passes:
            return moved(*self._last_pass(call), view, clip)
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
        call = call.at_step(step).over_frame(density)
        pictures = self._derived(call, before)
        return {name: pictures[name] for name in call.applied.effect.passes}

    def _last_pass(self, call: Call) -> tuple[Node, View]:
        """The result of a shader whose passes are all programs, and the view that it fills."""
        effect = call.applied.effect
        if effect.has_feedback:
            _, passes, whole = call.remembered()
        else:
            call = call.over_frame(call.density)
            passes, whole = self._derived(call), call.source
        last, has_alpha = passes[[*effect.passes][-1]], effect.dialect != "shadertoy"
        return core_pass("from-browser", last, whole.rect.size, has_alpha=has_alpha), whole

    def _inputs(self, call: Call) -> tuple[Applied, dict[str, Node]]:
        """The pictures of the effect's own pass, and the effect as that pass has it."""
        applied = call.applied
        if applied.effect.has_channels:
            call = call.over_frame(call.density)
            return applied, textures(applied, "", call.given, call.source.rect.size)
        if not applied.effect.has_feedback:
            return applied, self._derived(call)
        step, passes, whole = call.remembered()
        seen = {name: moved(node, whole, call.source) for name, node in passes.items()}
        return call.at_step(step).applied, self._given(call) | seen

    def _derived(self, call: Call, before: Mapping[str, Node] | None = None) -> dict[str, Node]:
        applied, pictures = call.applied, self._given(call)
        if not applied.effect.passes:
            return pictures
        return derive(applied, pictures, call.source, call.frame, call.reach, before)

    def _given(self, call: Call) -> dict[str, Node]:
        """All its pictures but those of its passes."""
        applied, source, density = call.applied, call.source, call.density
        effect = applied.effect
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
        size = size_of(frame, density)
        repeat = self._supersample if all(side % self._supersample == 0 for side in size) else 1
        whole = fitted_box(picture.media.size, size, "cover")
        return moved(footage(picture, whole, Box(0, 0, *size), use, repeat), View.of(size), view)
