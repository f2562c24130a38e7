"""Turns a project at a time into a graph of passes. It touches no GL."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from studio.media import pictures, text
from studio.model import library
from studio.model.errors import StudioError
from studio.model.project import Layer, Project, Size, Transition, Use
from studio.model.values import SAME_TIME, Constant, File, Track
from studio.render.derived import derive
from studio.render.nodes import NOTHING, Node, flat, make_pass, upload

_MOST_PIXELS = 4096 * 4096  # of a layer that is drawn large because it is scaled up


def plan_frame(
    project: Project, time: float, size: Size, problems: list[str] | None = None
) -> Node:
    """With a list for `problems`, what is missing is noted there and drawn as a placeholder."""
    stack: Node = flat(project.background)
    for layer in shown_layers(project):
        local = time - layer.start
        # A layer that runs to the end of the project is still there on the last frame.
        last = layer.duration + (SAME_TIME if layer.end > project.duration - 1e-4 else -SAME_TIME)
        if -SAME_TIME <= local <= last:
            stack = _LayerPlan(project, layer, max(local, 0.0), problems).onto(stack, size)
    return stack


def shown_layers(project: Project) -> list[Layer]:
    visible = [layer for layer in project.layers if layer.visible and layer.content.enabled]
    return [layer for layer in visible if layer.solo] or visible


def _picture(file: Constant, size: Size, fit: Constant) -> Node:
    if not isinstance(file, File):
        return NOTHING
    picture = pictures.Picture.at(file.path)
    opaque = pictures.facts(picture).opaque and fit != "contain"
    return upload(pictures.fitted, picture, size, fit, opaque=opaque)


@dataclass
class _LayerPlan:
    project: Project
    layer: Layer
    time: float
    problems: list[str] | None

    def onto(self, below: Node, size: Size) -> Node:
        layer = self.layer
        entering = self._progress(layer.transition_in, 0.0, 1.0)
        leaving = self._progress(layer.transition_out, layer.duration, 0.0)
        if entering <= 0 or leaving >= 1:
            return below
        stack = self._composited(below, size)
        if layer.transition_in and entering < 1:
            inputs = {"from": below, "to": stack}
            stack = self._use(layer.transition_in, inputs, size, entering)
        if layer.transition_out and leaving > 0:
            stack = self._use(layer.transition_out, {"from": stack, "to": below}, size, leaving)
        return stack

    def _progress(self, transition: Transition | None, edge: float, otherwise: float) -> float:
        if not (transition and transition.enabled):
            return otherwise
        return transition.progress(self.time - (edge and edge - transition.duration))

    def _composited(self, below: Node, size: Size) -> Node:
        values = self.project.values_at(self.layer, self.time)
        if values["opacity"] == 0 or values["scale"] == 0:
            return below
        moved = (values["position"], values["scale"], values["rotation"]) != ((0.5, 0.5), 1, 0)
        own_size = self._drawing_size(size) if moved else size
        node = self._use(self.layer.content, {}, own_size)
        for modifier in self.layer.modifiers:
            if modifier.enabled:
                node = self._use(modifier, {"source": node}, own_size)
        if moved:
            node = make_pass(library.bundled("place"), values, {"source": node}, size)
        covers = node.opaque and values["blend"] == "normal"
        if values["opacity"] == 1 and (covers or below.key == NOTHING.key):
            return node
        blending = {name: values[name] for name in ("opacity", "blend")}
        inputs = {"from": below, "to": node}
        return make_pass(library.bundled("layer"), blending, inputs, size, opaque=below.opaque)

    def _drawing_size(self, size: Size) -> Size:
        """Large enough to stay sharp at the layer's greatest scale."""
        scale: Any = self.layer.values.get("scale", 1.0)
        greatest: Any = max(key.value for key in scale.keys) if isinstance(scale, Track) else scale  # type: ignore[type-var]
        room = min(math.isqrt(_MOST_PIXELS // (size[0] * size[1])), 8192 // max(size))
        factor = max(min(math.ceil(greatest - 0.05), room), 1)
        return size[0] * factor, size[1] * factor

    def _use(self, use: Use, inputs: Mapping[str, Node], size: Size, progress: float = 0.0) -> Node:
        try:
            return self._pass(use, dict(inputs), size, progress)
        except StudioError as error:
            if self.problems is None:
                raise StudioError(f"Layer '{self.layer.name}': {error}") from None
            self.problems.append(str(error))
        if inputs:
            return inputs.get("source") or inputs["to" if progress >= 0.5 else "from"]
        return make_pass(library.bundled("missing"), {}, {}, size)

    def _pass(self, use: Use, inputs: dict[str, Node], size: Size, progress: float) -> Node:
        effect = self.project.effect(use.effect)
        values: dict[str, Any] = self.project.values_at(use, self.time)
        opaque = effect.kind == "wipe" and all(node.opaque for node in inputs.values())
        extra = {"progress": progress} | ({"time": self.time} if effect.reads_time else {})
        for name, param in effect.params.items():
            if param.type == "image":
                inputs[name] = _picture(values[name], size, values.get("fit", "cover"))
            elif param.accumulate:
                extra[f"{name}_total"] = param.total(use.values.get(name, param.default), self.time)
        for derived, name in effect.needs.items():
            inputs[derived] = derive(derived, inputs["source"], size, values.get(name, 0.0))
        if effect.id == "picture":
            return inputs["file"]
        if effect.id == "text":
            words = text.Lettering(**{k: v for k, v in values.items() if k != "color"})
            inputs["glyphs"] = upload(text.coverage, words, size)
        return make_pass(effect, values, inputs, size, extra, opaque=opaque)
