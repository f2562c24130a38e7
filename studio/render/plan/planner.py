"""Turns a scene into a graph of passes. It touches no GL."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from studio.animation.values import Constant
from studio.document.layer import Layer, Part
from studio.document.project import Project
from studio.foundation.geometry import (
    EVERYWHERE,
    Box,
    Size,
    frame_box,
    frame_to_pixels,
)
from studio.render.plan.effects import EffectPlanner
from studio.render.plan.grids import BLEED, Canvas
from studio.render.plan.images import (
    Image,
    as_draw,
    has_loose_copies,
    is_large,
    laid_over,
    poured_over,
    shrunk_if_flat,
)
from studio.render.plan.lettering import plan_text
from studio.render.plan.masking import Masking, mixed
from studio.render.plan.nodes import (
    NOTHING,
    SUM,
    WHITE,
    Node,
    Stack,
    flat,
)
from studio.render.plan.overlap import with_opaque_sides
from studio.render.plan.passes import View
from studio.render.plan.placing import Placing
from studio.render.plan.stamping import plan_stamped
from studio.scene import Evaluator, Resolved, Scene, evaluate
from studio.scene.crowds import in_crowds
from studio.scene.resolved import (
    Adjusting,
    Applied,
    Filmed,
    Generated,
    Grouped,
    Lettered,
    Stamped,
    only_fades,
    only_mixes,
)


def plan_frame(
    project: Project, time: float, size: Size, problems: list[str] | None = None
) -> Node:
    """Plan a frame. Given a list for `problems`, what is missing becomes a placeholder."""
    return plan_scene(evaluate(project, time, size, problems))


def plan_scene(
    scene: Scene, supersample: int = 1, below: Node | None = None, rect: Box | None = None
) -> Node:
    """Plan a scene at `supersample` times its size.

    `below` takes the place of its background, and `rect` is the only pixels that are wanted.
    """
    width, height = (side * supersample for side in scene.size)
    matrix = frame_to_pixels((width, height))
    canvas = Canvas(matrix, rect or Box(0, 0, width, height), height)
    planner = _Planner(scene.size, supersample)
    return planner.stack(scene.layers, below or flat(scene.background), canvas)


def plan_effect(
    project: Project,
    layer: Layer,
    part: Part,
    time: float,
    inputs: Mapping[str, Node],
    values: Mapping[str, Constant],
    progress: float = 0.5,
) -> Node:
    """One effect alone over the whole frame, with some of its values replaced."""
    applied = Evaluator(project, time).applied(layer, part, progress)
    applied = replace(applied, values={**applied.values, **values})
    return EffectPlanner(frame_box(project.size)).plan(applied, inputs, View.of(project.size))


class _Planner:
    def __init__(self, size: Size, supersample: int = 1) -> None:
        self._frame = frame_box(size)
        self._effects = EffectPlanner(self._frame, supersample)
        self._masking = Masking(self._effects, lambda one, at: self.stack([one], NOTHING, at))
        self._placing = Placing(
            self._frame, supersample, self._effects, self._masking, self._content
        )
        self._changing: set[bytes] = set()  # the keys of passes that the next frame will not have

    def stack(self, layers: Sequence[Resolved], below: Node, canvas: Canvas) -> Node:
        """Layers over a node that fills the canvas."""
        layers = in_crowds(layers)
        beneath = below  # the stack without its top layer
        for count, layer in enumerate(layers, 1):
            before = below
            if layer.presence > 0 and self._fades_alone(layer, canvas):
                below = self._faded_onto(layer, below, canvas)
            elif layer.presence > 0:
                below = self._onto(layer, beneath if layer.replaces_below else below, canvas)
                told = with_opaque_sides(layers[:count], canvas)
                below = self._transitions(told, before, below, canvas)
            beneath = before
        return below

    def _fades_alone(self, layer: Resolved, canvas: Canvas) -> bool:
        """Whether a transition need only be drawn over the layer's own bounds."""
        if not ((layer.entering or layer.leaving) and layer.shows and only_fades(layer)):
            return False
        reached = layer.extent.bounds.mapped(canvas.matrix @ layer.matrix) & canvas.rect
        return not is_large(reached, canvas.rect)

    def _faded_onto(self, layer: Resolved, below: Node, canvas: Canvas) -> Node:
        if not (image := self._picture(layer, canvas)):
            return below
        faded = self._transitions(layer, NOTHING, image.node, canvas.within(image.rect))
        draw = as_draw(Image(faded, image.rect), canvas.rect, layer.opacity, "normal", True)
        return laid_over(below, canvas.rect, draw, below.key in self._changing)

    def _transitions(self, layer: Resolved, without: Node, with_it: Node, canvas: Canvas) -> Node:
        if layer.outer.is_flat:
            return with_it
        view = canvas.view(layer.outer)
        if layer.entering:
            with_it = self._transition(layer.entering, without, with_it, view)
        if layer.leaving:
            with_it = self._transition(layer.leaving, with_it, without, view)
        return with_it

    def _transition(self, applied: Applied, first: Node, second: Node, view: View) -> Node:
        """Past the frame of its group, one that draws anything of its own is a plain fade."""
        # What moves is placed by the pass that mixes it. What holds still is kept, placed.
        inputs, in_place = {"from": first, "to": second}, only_mixes(applied)
        if in_place:
            inputs = {name: shrunk_if_flat(node) for name, node in inputs.items()}
        fused = [name for name, node in inputs.items() if in_place and node.key in self._changing]
        if first.key == NOTHING.key and "from_nothing" in applied.effect.fixed:
            applied = replace(applied, values={**applied.values, "from_nothing": True})
        result = self._effects.plan(applied, inputs, view, fused=fused)
        self._changing.add(result.key)
        if in_place or self._frame.holds(view.seen):
            return result
        fade = mixed(first, second, WHITE, view, applied.clocks["progress"])
        return mixed(fade, result, WHITE, view, clip=self._frame)

    def _onto(self, layer: Resolved, below: Node, canvas: Canvas) -> Node:
        if not layer.shows:
            return below
        if layer.passes_through:
            return self._passed_through(layer, below, canvas)
        if not (image := self._picture(layer, canvas)):
            return below
        is_plain = layer.blend == "normal" and layer.opacity == 1
        if is_plain and layer.animated and has_loose_copies(image.node):
            return poured_over(below, canvas.rect, image.node.draws, image.rect)
        hides = layer.blend == "normal" and layer.covers(canvas.rect, canvas.matrix.inverse())
        if hides or (below.key == NOTHING.key and layer.opacity == 1):
            if image.rect == canvas.rect:
                if layer.animated:
                    self._changing.add(image.node.key)
                return image.node
            below = NOTHING
        draw = as_draw(image, canvas.rect, layer.opacity, layer.blend, layer.animated)
        return laid_over(below, canvas.rect, draw, below.key in self._changing)

    def _passed_through(self, layer: Resolved, below: Node, canvas: Canvas) -> Node:
        """What it makes of the stack takes the stack's place, wherever the layer shows."""
        clip = layer.crop
        if isinstance(layer.content, Grouped):
            result = self.stack(layer.content.layers, below, canvas)
        else:
            assert isinstance(layer.content, Adjusting)
            result, view = below, canvas.view(layer.outer)
            clip = self._frame & (clip or EVERYWHERE) if layer.content.placed else clip
            for one in layer.filters:
                filtered = self._effects.plan(
                    one.applied, {"source": result}, view, reach=one.reach
                )
                result = self._masking.limited(one, layer, result, filtered, canvas)
            if layer.blend != "normal":
                draw = as_draw(Image(result, canvas.rect), canvas.rect, 1.0, layer.blend, False)
                result = laid_over(below, canvas.rect, draw)
        coverage = self._masking.coverage(layer.masks, layer.cutter, layer.matrix, canvas)
        return mixed(below, result, coverage, canvas.view(layer.matrix), layer.opacity, clip)

    def _picture(self, layer: Resolved, canvas: Canvas) -> Image | None:
        """The layer alone on the canvas, before its opacity and its blend mode."""
        if layer.samples:
            return self._averaged(layer, canvas)
        matrix = canvas.matrix @ layer.matrix
        reached = layer.extent.bounds.mapped(matrix)
        bleed = 0 if isinstance(layer.content, Filmed) and not layer.filters else BLEED
        # An even corner keeps each pixel in the same block of four, over which slopes are taken.
        rect = reached.grown(bleed, bleed).outer_pixels(2) & canvas.rect
        if rect.is_empty or matrix.rounded().is_flat:
            return None
        if layer.filters or layer.counts_pixels or isinstance(layer.content, Filmed):
            image = self._placing.placed(layer, canvas, rect)
        else:
            image = Image(self._content(layer, canvas.within(rect)), rect)
        masks = () if layer.filters else layer.masks  # modifiers come after masks
        return self._masking.cut(image, masks, layer.cutter, layer, canvas) if image else None

    def _averaged(self, layer: Resolved, canvas: Canvas) -> Image | None:
        images = [self._picture(one, canvas) for one in layer.samples if one.shows]
        shown = [image for image in images if image]
        if not shown:
            return None
        if len(shown) == len(layer.samples) and len({(a.node.key, a.rect) for a in shown}) == 1:
            return shown[0]
        rect = shown[0].rect
        for image in shown:
            rect |= image.rect
        share = 1 / len(layer.samples)
        draws = tuple(as_draw(image, rect, share, SUM, True) for image in shown)
        return Image(Stack(NOTHING, draws, rect.size, "rgba32f").settled(), rect)

    def _content(self, layer: Resolved, canvas: Canvas) -> Node:
        """Cropped, over all of the canvas. Shapes and text are drawn through their matrix."""
        content, view, crop = layer.content, canvas.view(layer.matrix), layer.crop
        if isinstance(content, Generated):
            clip = self._frame & (crop or EVERYWHERE) if content.fills_frame else crop
            return self._effects.plan(content.applied, {}, view, clip=clip)
        if isinstance(content, Lettered):
            node = plan_text(content, view, self._effects)
        elif isinstance(content, Stamped):
            node = plan_stamped(content, view, self._effects, self._frame)
        else:
            assert isinstance(content, Grouped)
            node = self.stack(content.layers, NOTHING, canvas)
        return mixed(NOTHING, node, WHITE, view, clip=crop)
