"""The passes of one effect: its own, and those of the pictures that it reads."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from studio.foundation.geometry import (
    Box,
    frame_to_pixels,
)
from studio.library.passes import shrink_of
from studio.media.fitting import Window, fitted_box, texture_size
from studio.media.outlines.field import field_table, tolerance_for
from studio.render.plan.derived import derive, is_blur, with_pace
from studio.render.plan.images import (
    Image,
    resampled,
    whole_pixel_shift,
)
from studio.render.plan.nodes import (
    NOTHING,
    Node,
    media_upload,
    table_upload,
    upload,
)
from studio.render.plan.passes import View, core_pass, make_pass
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
        density = abs(source.matrix.determinant) ** 0.5
        inputs = {**given, **self._pictures(applied, source, frame, density)}
        for name, (outline, unit) in applied.outlines.items():
            tolerance = tolerance_for(outline, 1 / max(unit * density, 1e-9))
            inputs[name] = upload(field_table, outline, tolerance)
        if effect.metal and effect.metal.samples_layer:
            shaded = "to" if applied.values.get("applies_to") == "incoming" else "from"
            shaded = "source" if effect.role == "filter" else shaded
            inputs["encoded"] = core_pass("encode", inputs[shaded], source.rect.size)
        if effect.passes:
            applied = with_pace(applied, density)
            inputs = derive(applied, inputs, source, frame, reach and max(reach))
            fused = [
                *fused,
                *(name for name in effect.passes if shrink_of(effect.passes, name) == 1),
            ]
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
        density = min(density, 8192 / max(frame.width, frame.height))
        size = max(round(frame.width * density), 1), max(round(frame.height * density), 1)
        rect, grid = Box(0, 0, *size), frame_to_pixels(size)
        repeat = self._supersample if all(side % self._supersample == 0 for side in size) else 1
        whole = fitted_box(picture.media.size, size, "cover")
        node = footage(picture, whole, rect, use, repeat)
        if whole_pixel_shift(grid, view.to_pixels) == (0, 0) and view.rect.size == size:
            return node
        return resampled(Image(node, rect), grid, view)
