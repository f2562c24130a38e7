"""Turns a project at a time into a graph of passes. It touches no GL."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from studio import library
from studio.animation.values import SAME_TIME, Constant, File
from studio.document.edits import keyframes
from studio.document.project import EffectInstance, Layer, Project
from studio.foundation.errors import StudioError
from studio.foundation.geometry import Size
from studio.media.opening import open_media
from studio.media.text import lettering
from studio.render.gl.trial import vet
from studio.render.plan.derived import derive
from studio.render.plan.extent import drawing_size, extent_of, is_placed
from studio.render.plan.nodes import (
    NOTHING,
    Node,
    Pass,
    core_pass,
    flat,
    laid_over,
    make_pass,
    media_upload,
    upload,
)


def plan_frame(
    project: Project,
    time: float,
    size: Size,
    problems: list[str] | None = None,
    supersample: int = 1,
    clip_time: float | None = None,
) -> Node:
    """With a list for `problems`, what is missing is noted there and drawn as a placeholder."""
    stack: Node = flat(project.background)
    beneath, top = stack, None  # the stack without its top layer, and that layer
    replacements = project.replacements()
    played = project.played_at(time if clip_time is None else clip_time)
    for layer in shown_layers(project):
        local = time - layer.start
        # A layer that runs to the end of the project is still there on the last frame.
        last = layer.duration + (SAME_TIME if layer.end > project.duration - 1e-4 else -SAME_TIME)
        if -SAME_TIME <= local <= last:
            plan = _LayerPlan(
                project, layer, max(local, 0.0), played - layer.start, problems, supersample
            )
            replaced = top and (
                replacements.get(layer.id) == top.id or _slides_out(project, top, layer)
            )
            stack, beneath = plan.onto(stack, beneath if replaced else stack, size), stack
            top = layer
    return stack


def _slides_out(project: Project, slide: Layer, above: Layer) -> bool:
    """A slide that ends with the next one's entrance leaves by it, where it would show."""
    arrives = above.start + above.transition_in.duration if above.transition_in else -1
    return abs(slide.end - arrives) < 1e-4 and slide.end < project.duration - 1e-4


def plan_use(
    project: Project,
    layer: Layer,
    use: EffectInstance,
    time: float,
    inputs: Mapping[str, Node],
    values: Mapping[str, Constant],
    progress: float = 0.5,
) -> Node:
    """One effect alone, with some of its values replaced."""
    return _LayerPlan(project, layer, time, time).effect(
        use, dict(inputs), project.size, progress, values
    )


def shown_layers(project: Project) -> list[Layer]:
    visible = [layer for layer in project.layers if layer.visible and layer.content.enabled]
    return [layer for layer in visible if layer.solo] or visible


@dataclass
class _LayerPlan:
    project: Project
    layer: Layer
    time: float
    clip_time: float
    problems: list[str] | None = None
    supersample: int = 1
    extent: tuple[float, float] = (1.0, 1.0)

    def onto(self, below: Node, staying: Node, size: Size) -> Node:
        layer = self.layer
        entering, leaving = layer.progress_at(self.time)
        if entering <= 0 or leaving >= 1:
            return below
        stack = self._composited(staying, size)
        if layer.transition_in and entering < 1:
            inputs = {"from": below, "to": stack}
            stack = self._use(layer.transition_in, inputs, size, entering)
        if layer.transition_out and leaving > 0:
            stack = self._use(layer.transition_out, {"from": stack, "to": below}, size, leaving)
        return stack

    def _media(self, file: Constant, size: Size, values: Mapping[str, Any], use: Hashable) -> Node:
        if not isinstance(file, File):
            return NOTHING
        media, fit = open_media(file.path), values.get("fit", "cover")
        time = self.clip_time + values.get("clip_start", 0)
        media, index = media.frame_at(time, values.get("sequence_fps") or self.project.fps)
        # Supersampling is for edges. Pixels are repeated, so that a plain picture is unchanged.
        factor = 1 if self.layer.modifiers or is_placed(self.layer) else self.supersample
        small = size[0] // factor, size[1] // factor
        node = media_upload(media, index, small, fit, use)
        if factor == 1:
            return node
        return replace(core_pass("repeat", node, size, factor=float(factor)), opaque=node.opaque)

    def _composited(self, below: Node, size: Size) -> Node:
        values = self.project.values_at(self.layer, self.time)
        if values["opacity"] == 0 or values["scale"] == 0:
            return below
        extent = self.extent = extent_of(self.project, self.layer, self.time)
        placed = is_placed(self.layer)
        own_size = drawing_size(self.layer, size, extent, self.supersample) if placed else size
        node = self._use(self.layer.content, {}, own_size)
        for modifier in self.layer.modifiers:
            if modifier.enabled:
                node = self._use(modifier, {"source": node}, own_size)
        if placed:
            values |= {"across": extent[0], "down": extent[1]}
            node = make_pass(library.bundled("place"), values, {"source": node}, size)
        covers = node.opaque and values["blend"] == "normal"
        if values["opacity"] == 1 and (covers or below.key == NOTHING.key):
            return node
        # A layer that holds still is better drawn once, and kept.
        if values["blend"] == "normal" and isinstance(node, Pass) and self._moves(node):
            return laid_over(node, below, float(str(values["opacity"])))
        blending = {name: values[name] for name in ("opacity", "blend")}
        inputs = {"from": below, "to": node}
        return make_pass(library.bundled("layer"), blending, inputs, size, opaque=below.opaque)

    def _moves(self, last: Pass) -> bool:
        effect = last.variant.effect
        keyed = (
            owner is not self.layer or name != "opacity"
            for owner, name, _ in keyframes.tracks(self.layer)
        )
        runs = effect.reads_time or any(param.accumulate for param in effect.params.values())
        return not effect.discards and (runs or any(keyed))

    def _use(
        self, use: EffectInstance, inputs: Mapping[str, Node], size: Size, progress: float = 0.0
    ) -> Node:
        try:
            return self.effect(use, dict(inputs), size, progress, {})
        except StudioError as error:
            if self.problems is None:
                raise StudioError(f"Layer '{self.layer.name}': {error}") from None
            self.problems.append(str(error))
        if inputs:
            return inputs.get("source") or inputs["to" if progress >= 0.5 else "from"]
        return make_pass(library.bundled("missing"), {}, {}, size)

    def effect(
        self,
        use: EffectInstance,
        inputs: dict[str, Node],
        size: Size,
        progress: float,
        given: Mapping[str, Constant],
    ) -> Node:
        effect = self.project.effect(use.effect)
        vet(effect)
        values: dict[str, Any] = {**self.project.values_at(use, self.time), **given}
        opaque = effect.kind == "wipe" and all(node.opaque for node in inputs.values())
        extra = {"progress": progress, "ss_fps": self.project.fps} | (
            {"time": self.time} if effect.reads_time else {}
        )
        for name, param in effect.params.items():
            if param.type == "image":
                inputs[param.glsl] = self._media(
                    values[name], size, values if name == "file" else {}, (use.id, name)
                )
            elif param.accumulate:
                extra[f"{param.glsl}_total"] = param.total(
                    use.values.get(name, param.default), self.time
                )
        for derived, name in effect.needs.items():
            inputs[derived] = derive(derived, inputs["source"], size, values.get(name, 0.0))
        if effect.id == "picture":
            return inputs["file"]
        if effect.id == "text":
            words = lettering.Lettering.of(values).within(self.extent)
            font = {words.font: words.font_fingerprint}
            inputs["glyphs"] = replace(upload(lettering.coverage, words, size), files=font)
        return make_pass(effect, values, inputs, size, extra, opaque=opaque)
