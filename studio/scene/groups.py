"""A group as the content of its layer: whether it is drawn apart, and how far it reaches."""

from collections.abc import Sequence

from studio.document.layer import Adjustment, Layer
from studio.document.shapes import combines
from studio.document.tree import with_descendants
from studio.foundation.geometry import NOWHERE, Affine, Box
from studio.scene.bounds import NO_EXTENT, SOFT, SOLID
from studio.scene.instant import Instant
from studio.scene.resolved import Adjusting, Extent, Found, Grouped, Resolved, is_opaque
from studio.scene.shapes.combining import with_shapes_combined


def meet_below(layers: Sequence[Resolved]) -> bool:
    """Whether any of some layers is mixed with what is below them, rather than laid over it.

    If none is, they look the same drawn apart, at less cost.
    """
    return any(
        one.passes_through or one.blend != "normal" or one.entering or one.leaving for one in layers
    )


def ever_meet_below(layers: tuple[Layer, ...]) -> bool:
    """Whether `meet_below` may hold at any time. It is for choices that must not flicker."""
    return any(
        isinstance(one.content, Adjustment) or "blend" in one.values or one.transitions
        for one in with_descendants(layers)
    )


def grouped(
    now: Instant, layer: Layer, children: list[Resolved], matrix: Affine, moves: bool
) -> Found:
    """`children` are those that show, and `matrix` is the group's own."""
    project, frame, time = now.project, now.frame, now.local_time(layer)
    if uncombined := children if combines(layer) and not matrix.is_flat else []:
        own = project.values_at(layer.content, time)
        with now.noting_problems(layer):
            children = with_shapes_combined(children, own, matrix, frame)
    modifiers = [modifier for modifier in layer.modifiers if modifier.enabled]
    is_apart = bool(modifiers) or project.value_at(layer, "blend", time) != "normal"
    content = Grouped(children, is_apart or not meet_below(children), uncombined)
    if matrix.is_flat:
        return content, NOWHERE, NO_EXTENT
    to_group = matrix.inverse()
    box, reached = _boxes(children, to_group, frame)
    if reached.is_finite and is_opaque(children, False, reached, matrix):
        return content, box, Extent(reached, SOLID if reached.holds(frame) else SOFT, reached)
    if not is_opaque(children, False, frame, matrix):
        return content, box, Extent(reached, SOFT, NOWHERE)
    # A blur needs one rectangle whose sides it can repeat, or the frame's edges would fade.
    effects = (project.effect(m.effect) for m in modifiers if project.knows(m.effect))
    hides_the_rest = not moves and frame.holds(frame.mapped(to_group))
    if hides_the_rest and any(effect.edges == "repeat" for effect in effects):
        return content, box, Extent(frame, SOLID, frame)
    return content, box, Extent(reached, SOFT, frame)


def _boxes(children: Sequence[Resolved], to_group: Affine, frame: Box) -> tuple[Box, Box]:
    """The box that hugs a group's layers, and that of all that they paint."""
    box = reached = NOWHERE
    for child in children:
        if isinstance(child.content, Adjusting):
            for one in child.filters:
                reached = reached.grown(*one.reach) if one.reach else reached | frame
            continue
        box |= child.box.mapped(to_group @ child.matrix)
        for sample in child.samples or [child]:
            reached |= sample.extent.bounds.mapped(to_group @ sample.matrix)
        if child.entering or child.leaving:
            reached |= frame.mapped(to_group @ child.outer)
    return box, reached
