"""What masks, mattes and crops leave of a picture."""

from collections.abc import Callable, Sequence

from studio import library
from studio.foundation.geometry import (
    Affine,
    Box,
)
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.grids import Canvas
from studio.render.plan.images import (
    Image,
)
from studio.render.plan.nodes import (
    NOTHING,
    WHITE,
    Node,
)
from studio.render.plan.passes import View, make_pass
from studio.scene import Resolved
from studio.scene.resolved import (
    Applied,
    Cutter,
    Filter,
)


def mixed(
    outside: Node,
    inside: Node,
    coverage: Node,
    view: View,
    opacity: float = 1.0,
    clip: Box | None = None,
) -> Node:
    """`inside` as far as the coverage, the opacity and the box reach, and `outside` elsewhere."""
    if clip and not clip.holds(view.seen):
        coverage = make_pass(library.bundled("copy"), {}, {"source": coverage}, view, clip=clip)
    if (coverage is WHITE and opacity == 1) or inside is outside:
        return inside
    inputs = {"from": outside, "to": inside, "coverage": coverage}
    return make_pass(library.bundled("stencil"), {"opacity": opacity}, inputs, view.rect.size)


class Masking:
    def __init__(self, effects: EffectPlanner, alone: Callable[[Resolved, Canvas], Node]) -> None:
        """`alone` plans a layer over nothing, for a matte to read."""
        self._effects, self._alone = effects, alone
        self._cutters: dict[tuple[Resolved, Canvas], Node] = {}

    def limited(
        self, one: Filter, layer: Resolved, source: Node, result: Node, canvas: Canvas
    ) -> Node:
        coverage = self.coverage(one.masks, one.cutter, layer.matrix, canvas)
        return mixed(source, result, coverage, canvas.view(layer.matrix))

    def coverage(
        self, masks: Sequence[Applied], cutter: Cutter | None, space: Affine, canvas: Canvas
    ) -> Node:
        """In its alpha: what masks, which lie in `space`, and a matte leave of each pixel."""
        coverage: Node = NOTHING if masks and masks[0].values["mode"] == "add" else WHITE
        for mask in masks:
            coverage = self._effects.plan(mask, {"source": coverage}, canvas.view(space))
        if cutter:
            other: Node = NOTHING
            if source := cutter.layer:
                if (source, canvas) not in self._cutters:
                    self._cutters[source, canvas] = self._alone(source, canvas)
                other = self._cutters[source, canvas]
            inputs = {"source": coverage, "cutter": other}
            coverage = make_pass(cutter.matte.effect, cutter.matte.values, inputs, canvas.rect.size)
        return coverage

    def cut(
        self,
        image: Image,
        masks: Sequence[Applied],
        cutter: Cutter | None,
        layer: Resolved,
        canvas: Canvas,
    ) -> Image:
        canvas = canvas.within(image.rect)
        coverage = self.coverage(masks, cutter, layer.matrix, canvas)
        return Image(mixed(NOTHING, image.node, coverage, canvas.view(layer.matrix)), image.rect)
